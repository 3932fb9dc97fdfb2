"""The past of a game as one seat saw it, for playing back. It is rebuilt from patches, and runs no rule."""

from typing import Any

from wartable.core.actions import Seat
from wartable.core.game import Game, patched_log, play_of
from wartable.core.log import Command, readable
from wartable.core.snapshot import Snapshot, apply_patch, restore
from wartable.server.table import Table

FRAMES_AT_ONCE = 120


def last_acted(table: Table, seat: Seat) -> int:
    """How many events the seat had seen when it had last been played by its person."""
    seen = acted = 0
    for entry in patched_log(table.game).since(None)[: table.seating.bot_from.get(seat)]:
        seen += sum(1 for _ in readable([entry], seat))
        if entry.seat == seat and not isinstance(entry.action, Command):
            acted = seen
    return acted


def frames(table: Table, seat: Seat | None, since: int) -> list[dict[str, Any]]:
    """Views from just before the seat's event with that number on, each with the count of events by then.

    A step that showed the seat no event has no frame, so that others' secret moves cannot be counted.
    """
    play, seen = play_of(table.game), 0
    entries = patched_log(table.game).since(None)
    counts = [seen := seen + sum(1 for _ in readable([entry], seat)) for entry in entries]
    steps = [number for number, count in enumerate(counts) if not number or count > counts[number - 1]]
    first = max(0, sum(counts[number] <= since for number in steps) - 1)
    wanted = set(steps[first : first + FRAMES_AT_ONCE])
    taken: Snapshot = {}
    shown = []
    for number, entry in enumerate(entries[: max(wanted) + 1]):
        apply_patch(taken, entry.patch or [])
        if number in wanted:
            then = Game(restore(play.rules, play.content, taken), entry)
            shown.append({"events": counts[number], "view": then.view(seat)})
    return shown
