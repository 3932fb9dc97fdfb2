"""Choosing Generals, the first tokens and initiative (RS-2 to RS-6)."""

from collections.abc import Sequence

from wartable.core.actions import Action, Place, Seat
from wartable.core.errors import IllegalAction
from wartable.core.legality import permitted
from wartable.core.messages import Message, message
from wartable.core.procedure import STAY, Ask, Do, Flow
from wartable.core.variant import Query
from wartable.games.riskape.state import Campaign, team
from wartable.territory.actions import Claim
from wartable.territory.state import NOBODY, check_known
from wartable.territory.world import TerritoryId

STARTING_TOKENS = 20
TOKENS_PER_RIVAL = 2
NEUTRAL_HOMELAND, NEUTRAL_TERRITORY = 10, 2


@Query
def generals_each(play: Campaign) -> int:
    return 1


def _neutral_homelands(play: Campaign) -> list[TerritoryId]:
    return [home for home in play.content.homelands.values() if play.state.owners[home] == NOBODY]


@Query
def starting_tokens(play: Campaign, seat: Seat, home: TerritoryId) -> int:
    """20, 1 for each Neutral Homeland, and 2 for each unfriendly neighbour if there are at least two."""
    friendly = (NOBODY, *team(play, seat))
    rivals = sum(play.state.owners[near] not in friendly for near in play.content.approaches[home])
    return STARTING_TOKENS + len(_neutral_homelands(play)) + (TOKENS_PER_RIVAL * rivals if rivals > 1 else 0)


def neutral_tokens(play: Campaign, territory: TerritoryId) -> int:
    return NEUTRAL_HOMELAND if play.content.generals[territory] else NEUTRAL_TERRITORY


class ChooseGeneral(Ask[Campaign]):
    """In turn, each picks a General by his Homeland."""

    name = "pick-general"
    takes = (Claim,)
    rule = "RS-2"

    def seats(self, play: Campaign) -> tuple[Seat, ...]:
        state = play.state
        return (state.turn,) if len(state.homes[state.turn]) < generals_each(play) else ()

    def choices(self, play: Campaign, seat: Seat) -> Sequence[Action]:
        return [Claim(home) for home in _neutral_homelands(play)]

    def label(self, play: Campaign, seat: Seat, action: Claim) -> Message:
        general = play.content.generals[action.territory]
        return message("action.pick-general", general=general, territory=action.territory)

    def routine(self, play: Campaign, seat: Seat) -> Action:
        return next(action for action in self.choices(play, seat) if permitted(play, seat, action))

    def check(self, play: Campaign, seat: Seat, action: Claim) -> None:
        if check_known(play, action.territory) not in _neutral_homelands(play):
            raise IllegalAction("refusal.pick-general", "RS-2", territory=action.territory)

    def meant(self, play: Campaign, seat: Seat, places: Sequence[Place]) -> Action:
        return Claim(check_known(play, places[0]))

    def apply(self, play: Campaign, seat: Seat, action: Claim) -> Flow:
        state, home = play.state, action.territory
        state.homes[seat] += (home,)
        state.owners[home] = seat
        state.turn = (seat + 1) % play.rules.players
        play.announce("event.picked-general", seat=seat, general=play.content.generals[home], territory=home)
        return STAY


class Deal(Do[Campaign]):
    """Where the set-up is dealt, lots answer the stage that follows, which then waits for nobody."""

    def __init__(self, stage: Ask[Campaign]) -> None:
        self.name = f"deal-{stage.name}"
        self.stage = stage

    def run(self, play: Campaign) -> Flow:
        if play.content.terms.setup != "dealt" or not (seats := self.stage.seats(play)):
            return None
        seat = seats[0]
        lots = [action for action in self.stage.choices(play, seat) if permitted(play, seat, action)]
        self.stage.apply(play, seat, lots[play.draw(seat, range(len(lots)))])
        return STAY


class Deploy(Do[Campaign]):
    name = "deploy"

    def run(self, play: Campaign) -> Flow:
        state = play.state
        for territory, owner in enumerate(state.owners):
            if owner == NOBODY:
                state.armies[territory] = neutral_tokens(play, territory)
            else:
                state.armies[territory] = tokens = starting_tokens(play, owner, territory)
                play.announce("event.deployed", seat=owner, territory=territory, amount=tokens)
        return None


class RollForStart(Do[Campaign]):
    """The highest d20 starts. Tied leaders roll again."""

    name = "roll-for-start"

    def run(self, play: Campaign) -> Flow:
        play.state.first = highest_d20(play, range(play.rules.players))
        play.announce("event.starts-campaign", seat=play.state.first)
        return None


def highest_d20(play: Campaign, seats: Sequence[Seat]) -> Seat:
    while len(seats) > 1:
        rolls = {seat: play.roll(seat, 1, 20)[0] for seat in seats}
        for seat, face in rolls.items():
            play.announce("event.rolled-d20", seat=seat, face=face)
        seats = [seat for seat in seats if rolls[seat] == max(rolls.values())]
    return seats[0]
