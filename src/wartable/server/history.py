"""The past of a game as one seat saw it, for playing back. It is rebuilt from patches, and runs no rule."""

from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from math import ceil
from typing import Any, NamedTuple
from weakref import WeakKeyDictionary

from msgspec import Raw, json

from wartable.core.actions import Seat
from wartable.core.game import patched_log, play_of, view_of
from wartable.core.legality import AnyPlay
from wartable.core.log import Command, Entry, readable
from wartable.core.snapshot import Snapshot, apply_patch, restore
from wartable.core.standing import View, standing_of
from wartable.core.verification import luck
from wartable.server.table import Table

FRAMES_AT_ONCE = 120
BYTES_AT_ONCE = 200_000
FEWEST_FRAMES = 30
"""More than the client asks for ahead of the frame that it wants."""
CHART_POINTS = 200
LANDMARK_EVERY = 250


class Step(NamedTuple):
    """An entry that showed a seat something. Others' secret moves are no steps, and so cannot be counted."""

    entry: int
    events: int
    """How many the seat had seen by then."""
    luck: tuple[float, ...]


class Past:
    """An index of one table's log, which only ever grows."""

    def __init__(self, play: AnyPlay) -> None:
        self._rules, self._content = play.rules, play.content
        self.entries: list[Entry] = []
        self._landmarks = [b"{}"]
        """The snapshot before every `LANDMARK_EVERY`th entry, as far as any has been asked for."""
        self._steps: dict[Seat | None, list[Step]] = {}

    def steps(self, seat: Seat | None) -> list[Step]:
        steps = self._steps.setdefault(seat, [])
        last = steps[-1] if steps else Step(-1, 0, (0.0,) * self._rules.players)
        for number, entry in enumerate(self.entries[last.entry + 1 :], last.entry + 1):
            if (seen := _seen(entry, seat)) or not number:
                totals = last.luck
                if gained := luck(self._rules.type, entry.events):
                    totals = tuple([total + gained.get(at, 0) for at, total in enumerate(totals)])
                steps.append(last := Step(number, last.events + seen, totals))
        return steps

    def steps_from(self, seat: Seat | None, events: int, count: int) -> list[Step]:
        """From the last by which the seat had seen at most so many events."""
        steps = self.steps(seat)
        first = max(0, bisect_right(steps, events, key=lambda step: step.events) - 1)
        return steps[first : first + count]

    def plays(self, steps: Iterable[Step]) -> Iterator[AnyPlay]:
        """The play after each of these steps, which are in order."""
        taken: Snapshot = {}
        applied = 0
        for step in steps:
            landmark = min(step.entry // LANDMARK_EVERY, len(self._landmarks) - 1)
            if landmark * LANDMARK_EVERY > applied:
                taken, applied = json.decode(self._landmarks[landmark]), landmark * LANDMARK_EVERY
            for entry in self.entries[applied : step.entry + 1]:
                apply_patch(taken, entry.patch or [])
                applied += 1
                if applied == len(self._landmarks) * LANDMARK_EVERY:
                    self._landmarks.append(json.encode(taken))
            yield restore(self._rules, self._content, taken)


_pasts: WeakKeyDictionary[Table, Past] = WeakKeyDictionary()


def past_of(table: Table) -> Past:
    past = _pasts.setdefault(table, Past(play_of(table.game)))
    past.entries += patched_log(table.game).since(past.entries[-1] if past.entries else None)
    return past


def _seen(entry: Entry, seat: Seat | None) -> int:
    return sum(1 for _ in readable([entry], seat))


def last_acted(table: Table, seat: Seat) -> int:
    """How many events the seat had seen when it had last been played by its person."""
    seen = acted = 0
    for entry in patched_log(table.game).since(None)[: table.seating.bot_from.get(seat)]:
        seen += _seen(entry, seat)
        if entry.seat == seat and not isinstance(entry.action, Command):
            acted = seen
    return acted


def frames(table: Table, seat: Seat | None, since: int) -> list[dict[str, Any]]:
    """Views from just before the seat's event with that number on, each with the count of events by then."""
    past = past_of(table)
    steps = past.steps_from(seat, since, FRAMES_AT_ONCE)
    shown: list[dict[str, Any]] = []
    size = 0
    for step, play in zip(steps, past.plays(steps), strict=True):
        view = view_of(play, seat)
        encoded = json.encode(view)
        shown.append({"events": step.events, "view": Raw(encoded), "figures": _figures(play, view, step)})
        size += len(encoded)
        if size > BYTES_AT_ONCE and len(shown) >= FEWEST_FRAMES:
            break
    return shown


def charts(table: Table, seat: Seat | None) -> dict[str, Any]:
    """The game's measures and luck at evenly spaced steps. A measure that never leaves 0 is left out."""
    past = past_of(table)
    steps = past.steps(seat)
    stride = ceil(len(steps) / CHART_POINTS)
    steps = [*steps[:-1:stride], steps[-1]]
    series: dict[str, list[Any]] = {}
    for step, play in zip(steps, past.plays(steps), strict=True):
        for measure, figures in _figures(play, view_of(play, seat), step).items():
            series.setdefault(measure, []).append(figures)
    return {
        "events": [step.events for step in steps],
        "measures": {name: points for name, points in series.items() if any(map(any, points))},
    }


def _figures(play: AnyPlay, view: View, step: Step) -> dict[str, Sequence[float]]:
    own = standing_of(play.rules.type).figures(view, play.content)
    return dict([*own.items(), ("luck", [round(total, 1) for total in step.luck])])
