"""Two Generals: each player drafts two, with 10 tokens on each Homeland (RS-31)."""

from wartable.core.actions import Seat
from wartable.core.errors import require
from wartable.core.variant import Variant
from wartable.games.riskape.setup import generals_each, starting_tokens
from wartable.games.riskape.state import Campaign
from wartable.games.riskape.terms import Terms, say
from wartable.territory.world import TerritoryId

TWO_GENERALS = Variant("two_generals")


def check(terms: Terms, players: int) -> None:
    require(players <= 4, say("setup.two-generals", players=players))


@TWO_GENERALS.modifies(generals_each, rule="RS-31")
def two(generals: int, play: Campaign) -> int:
    return 2


@TWO_GENERALS.modifies(starting_tokens, rule="RS-31")
def ten_on_each(tokens: int, play: Campaign, seat: Seat, home: TerritoryId) -> int:
    return 10
