"""Which cards an army may have (RS-16, RS-18 to RS-20)."""

from collections.abc import Iterator
from math import inf

from msgspec.structs import replace

from wartable.core.actions import Seat
from wartable.core.procedure import Do, Flow
from wartable.core.variant import Query
from wartable.games.heroscape.hosting import Card
from wartable.games.riskape.battle.engagement import Cards
from wartable.games.riskape.state import TOKEN_POINTS, Campaign
from wartable.territory.world import TerritoryId

MARR = "Marr"


@Query
def in_sets(play: Campaign, card: Card) -> bool:
    """Whether the card is of a set that the table allows."""
    return play.content.terms.c3v if card.set == "c3v" else card.set not in ("marvel", "generals")


@Query
def available(play: Campaign, card: Card) -> bool:
    """Whether anyone can draft the card now."""
    return in_sets(play, card) and not card.is_hive


@Query
def retinue(play: Campaign, territory: TerritoryId, defending: bool) -> Cards:
    """The cards that the territory's army must field, and gets for nothing."""
    return ()


@Query
def stays_dead(play: Campaign, card: Card) -> bool:
    """Whether the card is gone for good once it is destroyed."""
    return False


def bury(play: Campaign, name: str) -> None:
    if name not in play.state.dead and stays_dead(play, play.content.library.card(name)):
        play.state.dead += (name,)
        play.announce("event.dead-for-good", card=name)


def patrons(play: Campaign, seat: Seat) -> list[str]:
    """A player drafts from his own General, and from the General of each Homeland that he holds."""
    state, homelands = play.state, play.content.homelands
    return [
        name for name, home in homelands.items() if state.owners[home] == seat or home in state.homes[seat]
    ]


def lacks_swamp(play: Campaign, seat: Seat, card: Card) -> bool:
    """Marro units need the Marr swamp."""
    return card.species == "Marro" and play.state.owners[play.content.homelands[MARR]] != seat


def roster(play: Campaign, seat: Seat, points: float = inf) -> Iterator[Card]:
    """The cards that the seat may draft, each for at most so many points."""
    for general in patrons(play, seat):
        for card in play.content.followers[general]:
            if card.points <= points and available(play, card) and not lacks_swamp(play, seat, card):
                yield card


def can_field(play: Campaign, territory: TerritoryId, defending: bool) -> bool:
    points = play.state.armies[territory] * TOKEN_POINTS
    can_draft = any(roster(play, play.state.owners[territory], points))
    return can_draft or bool(retinue(play, territory, defending))


class Muster(Do[Campaign]):
    name = "muster"

    def run(self, play: Campaign) -> Flow:
        source, target = play.locals.grounds
        play.locals = replace(play.locals, free=(retinue(play, source, False), retinue(play, target, True)))
        return None
