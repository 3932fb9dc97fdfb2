"""What a game tells the lab about a game between bots. See docs/lab.md.

A game's package may have a module `census` with a subclass of `Census` named `CENSUS`.
"""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from typing import Any, Generic, NamedTuple

from wartable.core.actions import Action, Seat
from wartable.core.game_type import NOTHING, C, GameType, S
from wartable.core.options import Options
from wartable.core.play import Event, Play
from wartable.core.registry import own_module

CENTS = 100
"""Harm is counted in hundredths of a point, so that its sums are exact."""


class Shape(NamedTuple):
    name: str
    path: str
    """In SVG."""
    centre: tuple[float, float]
    label: str = ""
    """A few letters to write at the centre."""
    transform: str = ""


class Picture(NamedTuple):
    """A board, for a heat map."""

    name: str
    box: tuple[float, float, float, float]
    """Left, top, width and height."""
    places: Sequence[Shape]
    borders: Sequence[Shape] = ()
    """Heavier lines to draw over the places, such as round regions."""


class Fielded(NamedTuple):
    """One copy of a kind of unit."""

    seat: Seat
    name: str
    cost: int


class Market(NamedTuple):
    """A seat's turn in a draft, which `Done` ends."""

    budget: int
    spent: int
    prices: Mapping[Action, int]


class Census(Generic[S, C]):
    """Follows one play from its start, and never changes it."""

    draft_options: Options = NOTHING
    """The options with which the players buy their armies, if `market` tells of that."""

    def __init__(self, play: Play[S, C]) -> None:
        self.play = play
        self.destroyed: Counter[str] = Counter()
        """By the name of a kind of unit, the `CENTS` of enemy units that its copies have destroyed."""

    def watch(self, action: Action | None) -> None:
        """Called before each action, and with `None` after the last."""

    def picture(self) -> Picture | None:
        return None

    def holders(self) -> Sequence[Seat]:
        """Who holds each place of the picture now; a negative number is nobody."""
        return ()

    def market(self, seat: Seat) -> Market | None:
        """What the seat can buy, if it is asked to now."""
        return None

    # Asked when the game is over

    def order(self, events: Iterable[Event]) -> Sequence[Seat]:
        """The seats in the order of their first turns."""
        return ()

    def sides(self, seat: Seat) -> Sequence[str]:
        """The names of what the seat has played as. A message `side.NAME`, in lower case, translates one."""
        return ()

    def fielded(self) -> Sequence[Fielded]:
        return ()

    def round_the_table(self, first: Seat) -> list[Seat]:
        players = self.play.rules.players
        return [(first + later) % players for later in range(players)]


@cache
def census_of(kind: GameType[Any, Any]) -> type[Census[Any, Any]]:
    """The game's own census, or else one that tells nothing."""
    module = own_module(kind, "census")
    return module.CENSUS if module else Census
