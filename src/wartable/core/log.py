"""The log: an append-only chain of entries, newest first, that copies of a game share."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Any, Literal

from msgspec import Struct

from wartable.core.actions import Seat
from wartable.core.chance import Use
from wartable.core.play import Event
from wartable.core.snapshot import Patch, Snapshot, apply_patch


class Command(Struct, frozen=True, omit_defaults=True):
    """Something done at the table that is no action of the game."""

    command: Literal["start", "resign", "orders", "undo", "take-back", "clock", "correct"]
    orders: tuple[str, ...] = ()
    seconds: int = 0
    span: int = 0
    """How many of the entries before it an undo or a take-back makes void."""
    thing: int = 0
    values: tuple[tuple[str, int], ...] = ()
    """What a correction gives the thing."""


class Entry(Struct, eq=False):
    previous: Entry | None
    seat: Seat | None
    action: Any
    """A command or an action; in an entry that came from a save, an action is in its JSON form."""
    events: Sequence[Event]
    undoable: bool = False
    patch: Patch | None = None
    """Worked out when a save or an undo first needs it, since search and simulation never do.

    The first entry's patch sets every key of an empty snapshot.
    """
    uses: Sequence[Use] = ()
    """Worked out with the patch."""

    def since(self, earlier: Entry | None) -> list[Entry]:
        """The entries after that one, up to and with this one, oldest first."""
        entries = []
        entry: Entry | None = self
        while entry is not None and entry is not earlier:
            entries.append(entry)
            entry = entry.previous
        return entries[::-1]

    def replayed(self) -> Snapshot:
        """The snapshot after this entry, from patches alone."""
        taken: Snapshot = {}
        for entry in self.since(None):
            assert entry.patch is not None
            apply_patch(taken, entry.patch)
        return taken

    def standing(self) -> Iterator[tuple[int, Entry]]:
        """The entries that have not been made void, newest first, each with the span that would void it."""
        entry: Entry | None = self
        span = void = 0
        while entry is not None:
            span += 1
            if void:
                void -= 1
            elif isinstance(entry.action, Command) and entry.action.span:
                void = entry.action.span
            else:
                yield span, entry
            entry = entry.previous

    def undoable_span(self, seat: Seat) -> int:
        """The span that voids the seat's last action, or 0 if something since bars that."""
        span, entry = next(self.standing(), (0, self))
        return span if entry.undoable and entry.seat == seat else 0

    def agreed_span(self, seat: Seat) -> int:
        """The span that voids the seat's last action and all since; 0 if a resignation has followed."""
        for span, entry in self.standing():
            if entry.action == RESIGN:
                break
            if entry.seat == seat and not isinstance(entry.action, Command):
                return span
        return 0


START = Command("start")
RESIGN = Command("resign")


def readable(entries: Sequence[Entry], seat: Seat | None) -> Iterator[Event]:
    for entry in entries:
        for event in entry.events:
            if event[2] is None or seat in event[2]:
                yield event


class Memory(Sequence[Event]):
    """All that one seat has read of a log, as the first events of a sample. Filtered only if it is read."""

    def __init__(self, last: Entry, seat: Seat | None) -> None:
        self._source = (last, seat)
        self._events: list[Event] | None = None

    def _read(self) -> list[Event]:
        if self._events is None:
            last, seat = self._source
            self._events = list(readable(last.since(None), seat))
        return self._events

    def __getitem__(self, index: Any) -> Any:
        return self._read()[index]

    def __iter__(self) -> Iterator[Event]:
        return iter(self._read())

    def __len__(self) -> int:
        return len(self._read())
