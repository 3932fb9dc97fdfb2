"""A run: the same numbered games under one or more settings, with the seats rotated."""

import contextlib
from collections.abc import Collection, Generator, Sequence
from itertools import islice
from typing import NamedTuple

from wartable.lab.cluster import on_cluster
from wartable.lab.comparison import Comparison, Pairing, compared
from wartable.lab.crew import Crew
from wartable.lab.dispatch import on_this_machine
from wartable.lab.experiment import Experiment, labels
from wartable.lab.journal import Journal, Row
from wartable.lab.outcome import Crash, Outcome, crashed
from wartable.lab.tally import Report, Tally


def rows(
    crew: Crew, games: int, workers: int = 1, scheduler: str | None = None, journal: Journal | None = None
) -> Generator[Row, None, None]:
    """The games in the order of their numbers, wherever and whenever each was played.

    A crash comes with its details and moves only when it is new, and is journalled once it has been taken.
    """
    done = 0
    for row in islice(journal.rows(), games) if journal else ():
        done += 1
        yield row
    if done == games:
        return
    numbers = range(done + 1, games + 1)
    played = on_cluster(crew, numbers, scheduler) if scheduler else on_this_machine(crew, numbers, workers)
    with contextlib.closing(played):
        for _ in numbers:
            row = tuple(islice(played, len(crew.plan.settings)))
            yield row
            if journal:
                journal.add(tuple(map(_without_details, row)))


def _without_details(game: Outcome) -> Outcome:
    return crashed(game.number, Crash(game.crash.cause)) if game.crash else game


class Results(NamedTuple):
    settings: Sequence[Experiment]
    labels: list[str]
    reports: list[Report]
    comparison: Comparison | None
    """With two or more settings."""


class Findings:
    def __init__(self, settings: Sequence[Experiment]) -> None:
        self.settings = settings
        self.tallies = [Tally(setting) for setting in settings]
        self._pairings = [Pairing(at, settings[0], settings[at]) for at in range(1, len(settings))]

    def add(self, row: Row) -> None:
        for tally, outcome in zip(self.tallies, row, strict=True):
            tally.add(outcome)
        for pairing in self._pairings:
            pairing.add(row[0], row[pairing.setting])

    def results(self, measures: Collection[str] = ()) -> Results:
        comparison = compared(self._pairings, measures) if self._pairings else None
        reports = [tally.report() for tally in self.tallies]
        return Results(self.settings, labels(self.settings), reports, comparison)
