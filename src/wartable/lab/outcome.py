"""What is kept of one simulated game."""

from typing import Any, TypeAlias

from msgspec import Struct

from wartable.core.actions import Seat

Move: TypeAlias = tuple[Seat, dict[str, Any]]
"""A seat, and its action in JSON form."""

UNFINISHED = ("round limit", "action limit")
MOMENTS = ("start", "longest", "end")
"""Who held a place as round 1 began, at the end of the most rounds, and when the game was over."""
WINNER, LOSER, NOBODY = "w", "l", "."


class UnitRecord(Struct, frozen=True, array_like=True):
    name: str
    cost: int
    copies: tuple[int, ...]
    """By seat."""
    destroyed: int
    """In hundredths of a point."""


class Crash(Struct, frozen=True, omit_defaults=True):
    cause: str
    details: str = ""
    moves: tuple[Move, ...] = ()
    """Those that were carried out before it."""


class Outcome(Struct, frozen=True, omit_defaults=True):
    number: int
    reason: str
    rounds: int = 0
    actions: int = 0
    winners: tuple[Seat, ...] = ()
    order: tuple[Seat, ...] = ()
    """The seats in the order of their first turns."""
    sides: tuple[tuple[str, ...], ...] = ()
    """By seat."""
    board: str = ""
    """The same for games on the same board."""
    held: tuple[str, ...] = ()
    """For each of `MOMENTS`, a letter for each place: `WINNER`, `LOSER` or `NOBODY`."""
    units: tuple[UnitRecord, ...] = ()
    crash: Crash | None = None

    @property
    def finished(self) -> bool:
        return not self.crash and self.reason not in UNFINISHED

    def sides_won(self) -> dict[str, bool]:
        """The sides that took part, and whether each won."""
        won = {side for seat in self.winners if self.sides for side in self.sides[seat]}
        return {side: side in won for sides in self.sides for side in sides}


def crashed(number: int, crash: Crash) -> Outcome:
    return Outcome(number, "crash", crash=crash)
