"""Clocks. They stand still in quiet hours, in a pause, and while no server runs."""

from collections.abc import Collection, Iterator
from datetime import datetime, time, timedelta
from typing import Annotated, NamedTuple
from zoneinfo import ZoneInfo

from msgspec import Meta, Struct
from msgspec.structs import replace

from wartable.core.errors import quoted, require
from wartable.server.words import say

Seconds = Annotated[int, Meta(ge=1, le=30 * 86_400)]
Hour = Annotated[int, Meta(ge=0, le=23)]
BATTLE = -1
"""Stands for a seat in the timer of a nested battle."""
WARNING_SHARE = 0.75


class Now(NamedTuple):
    wall: float
    downtime: float
    """All the seconds for which no server has run on this database."""


class ClockRules(Struct, frozen=True, forbid_unknown_fields=True):
    move: Seconds
    battle: Seconds | None = None
    """For the whole of a nested battle, after which bots finish it."""
    quiet: tuple[Hour, Hour] | None = None
    zone: Annotated[str, Meta(max_length=64)] = "UTC"

    def __post_init__(self) -> None:
        require(not self.quiet or self.quiet[0] != self.quiet[1], say("bad.quiet"))
        try:
            ZoneInfo(self.zone)
        except (KeyError, ValueError, OSError):
            raise ValueError(say("bad.zone", zone=quoted(self.zone))) from None

    def _running(self, start: float) -> Iterator[tuple[float, float]]:
        """The stretches, from that time on, in which a clock runs."""
        if not self.quiet:
            yield start, float("inf")
            return
        zone, (falls, lifts) = ZoneInfo(self.zone), self.quiet
        day = datetime.fromtimestamp(start, zone).date() - timedelta(days=1)
        while True:
            begin = datetime.combine(day, time(lifts), zone).timestamp()
            end = datetime.combine(day + timedelta(days=falls < lifts), time(falls), zone).timestamp()
            if end > start:
                yield max(begin, start), end
            day += timedelta(days=1)

    def after(self, start: float, seconds: float) -> float:
        """When a clock started then has run for so long."""
        for begin, end in self._running(start):
            if seconds <= end - begin:
                break
            seconds -= end - begin
        return begin + seconds

    def between(self, start: float, stop: float) -> float:
        run = 0.0
        for begin, end in self._running(start):
            if begin >= stop:
                break
            run += min(end, stop) - begin
        return run


class Timer(Struct, frozen=True):
    left: float
    since: Now
    warned: bool = False

    def start(self, now: Now) -> float:
        """When it would have started, had no server been down since."""
        return self.since.wall + now.downtime - self.since.downtime


class Clock(Struct, frozen=True):
    rules: ClockRules
    paused: bool = False
    timers: dict[int, Timer] = {}
    """For each person who is waited for, and for `BATTLE`."""
    battle_overdue: bool = False

    def following(self, waited: Collection[int], moved: Collection[int], battle: bool, now: Now) -> "Clock":
        """After a change. A seat's time starts when it is waited for, and again when it moves."""
        timers = {
            seat: self.timers[seat]
            if seat in self.timers and seat not in moved
            else Timer(self.rules.move, now)
            for seat in waited
        }
        if battle and self.rules.battle and not self.battle_overdue:
            timers[BATTLE] = self.timers.get(BATTLE) or Timer(self.rules.battle, now, warned=True)
        return replace(self, timers=timers, battle_overdue=battle and self.battle_overdue)

    def pausing(self, paused: bool, now: Now) -> "Clock":
        if paused == self.paused:
            return self
        run = {
            seat: self.rules.between(timer.start(now), now.wall) * paused
            for seat, timer in self.timers.items()
        }
        timers = {
            seat: replace(timer, left=max(0, timer.left - run[seat]), since=now)
            for seat, timer in self.timers.items()
        }
        return replace(self, paused=paused, timers=timers)

    def deadlines(self, now: Now) -> dict[int, float]:
        running = {} if self.paused else self.timers
        return {seat: self.rules.after(timer.start(now), timer.left) for seat, timer in running.items()}

    def warnings(self, now: Now) -> dict[int, float]:
        """When each seat that has not been warned will be."""
        last_part = self.rules.move * (1 - WARNING_SHARE)
        return {
            seat: self.rules.after(timer.start(now), max(0, timer.left - last_part))
            for seat, timer in self.timers.items()
            if not timer.warned and not self.paused
        }

    def having_warned(self, seats: Collection[int]) -> "Clock":
        return replace(
            self, timers=self.timers | {seat: replace(self.timers[seat], warned=True) for seat in seats}
        )
