"""What the campaign keeps about a hex battle. Pairs hold the attacker's part, then the defender's."""

from fractions import Fraction
from typing import Annotated, Literal, TypeAlias, TypeVar

from msgspec import Meta, Struct

from wartable.core.actions import Seat
from wartable.games.heroscape.hosting import ATTACKER, DEFENDER, Ending
from wartable.games.riskape.state import TOKEN_POINTS, Campaign
from wartable.territory.state import Armies
from wartable.territory.world import TerritoryId

T = TypeVar("T")
Side: TypeAlias = Annotated[int, Meta(ge=0, le=1)]
Cards: TypeAlias = tuple[str, ...]
Way: TypeAlias = Literal["hand", "bot", "table"]


class Remnant(Struct, frozen=True):
    """What is left of a card: `left` parts, of which `whole` make one card (HS-10)."""

    card: str
    side: Side
    """Who controls it."""
    left: Armies
    whole: Annotated[int, Meta(ge=1)]


class Engagement(Struct, frozen=True):
    """The locals of a hex battle."""

    grounds: tuple[TerritoryId, TerritoryId]
    seats: tuple[Seat, Seat]
    ways: tuple[Way | None, Way | None] = (None, None)
    battlefield: str = ""
    free: tuple[Cards, Cards] = ((), ())
    """Cards that cost nothing and come back as no tokens."""
    bought: tuple[Cards, Cards] = ((), ())
    drafter: Side = ATTACKER
    passed: tuple[bool, bool] = (False, False)
    reports: tuple[tuple[Remnant, ...] | None, tuple[Remnant, ...] | None] = (None, None)
    """What became of each side's cards."""
    confirmed: tuple[bool, bool] = (False, False)
    winner: Side = DEFENDER
    ending: Ending = "destroyed"

    @property
    def at_table(self) -> bool:
        """Whether it is played with real miniatures."""
        return self.ways == ("table", "table")

    @property
    def remnants(self) -> list[Remnant]:
        return [remnant for report in self.reports for remnant in report or ()]

    def side(self, seat: Seat) -> int:
        return self.seats.index(seat)

    def army(self, side: int) -> Cards:
        return self.free[side] + self.bought[side]


def with_side(pair: tuple[T, T], side: int, value: T) -> tuple[T, T]:
    return (value, pair[1]) if side == ATTACKER else (pair[0], value)


def engagement(play: Campaign) -> Engagement | None:
    """The hex battle that is being prepared, fought or settled, if any."""
    return play.locals if isinstance(play.locals, Engagement) and not play.result else None


def budget(play: Campaign, side: int) -> int:
    """Each token is 25 points (RS-18)."""
    fight: Engagement = play.locals
    return play.state.armies[fight.grounds[side]] * TOKEN_POINTS


def unspent(play: Campaign, side: int) -> int:
    prices = play.content.prices
    return budget(play, side) - sum([prices[name] for name in play.locals.bought[side]])


def score(play: Campaign, side: int, without: Cards = ()) -> Fraction:
    """The points of the survivors that the side controls, by partial card scoring."""
    points = (
        Fraction(play.content.library.card(remnant.card).points * remnant.left, remnant.whole)
        for remnant in play.locals.remnants
        if remnant.side == side and remnant.card not in without
    )
    return sum(points, Fraction())
