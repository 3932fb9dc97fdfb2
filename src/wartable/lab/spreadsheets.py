"""Results as JSON and CSV."""

import csv
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, TextIO

import msgspec

from wartable.core.shares import wilson
from wartable.lab import phrases
from wartable.lab.experiment import Experiment, letter
from wartable.lab.intervals import Estimate
from wartable.lab.journal import Row
from wartable.lab.simulation import Results
from wartable.lab.tally import Report

FIGURE_COLUMNS = ("setting", "table", "name", "count", "of", "value", "low", "high", "verdict")
GAME_COLUMNS = ("setting", "game", "ending", "rounds", "actions", "seat", "bot", "side", "turn_order", "won")


def as_json(results: Results) -> dict[str, Any]:
    reports: list[dict[str, Any]] = msgspec.to_builtins(results.reports, str_keys=True)
    if results.comparison is None:
        return reports[0]
    settings = [{"label": label, **report} for label, report in zip(results.labels, reports, strict=True)]
    shared = {key: reports[0][key] for key in ("game", "seed", "games")}
    return {**shared, **msgspec.to_builtins(results.comparison), "settings": settings}


def _write(file: TextIO, lines: Iterable[Sequence[object]]) -> None:
    """A text that a spreadsheet would take for a formula gets an apostrophe before it."""
    csv.writer(file, lineterminator="\n").writerows(
        [
            f"'{cell}" if isinstance(cell, str) and cell.startswith(tuple("=+-@\t\r")) else cell
            for cell in line
        ]
        for line in lines
    )


def _ends(found: Estimate) -> tuple[float | None, ...]:
    return tuple(None if end is None else round(end, 6) for end in (found.value, found.low, found.high))


def _figures(report: Report) -> Iterator[tuple[object, ...]]:
    for key, rows in phrases.contests(report).items():
        for row in rows:
            share = Estimate(row.share, row.low, row.high)
            yield key, row.name, row.wins, row.games, *_ends(share), row.verdict
    for reason, count in report.endings.items():
        share = Estimate(count / report.games, *wilson(count, report.games))
        yield "endings", reason, count, report.games, *_ends(share), ""
    if report.length:
        yield "length", "rounds", None, report.finished, *_ends(report.length.mean), ""
    for unit in report.units:
        yield "unit cost", unit.name, unit.copies, unit.games, *_ends(Estimate(unit.cost)), ""
        yield "unit destroys", unit.name, unit.copies, unit.games, *_ends(unit.destroyed), ""
        if unit.worth:
            yield "unit worth", unit.name, unit.copies, unit.games, *_ends(unit.worth), unit.verdict


def write_figures(file: TextIO, results: Results) -> None:
    """A line for each figure."""
    _write(file, [FIGURE_COLUMNS])
    for label, report in zip(results.labels, results.reports, strict=True):
        _write(file, ((label, *figure) for figure in _figures(report)))
    for found in results.comparison.differences if results.comparison else ():
        figure = (found.name, None, found.pairs, *_ends(found.difference), "real" * found.real)
        _write(file, [(results.labels[found.setting], "difference from A", *figure)])


def write_games_heading(file: TextIO) -> None:
    _write(file, [GAME_COLUMNS])


def write_games(file: TextIO, settings: Sequence[Experiment], row: Row) -> None:
    """A line for each seat of each game."""
    for setting, (experiment, outcome) in enumerate(zip(settings, row, strict=True)):
        game = (letter(setting), outcome.number, outcome.reason, outcome.rounds, outcome.actions)
        for seat, place in enumerate(experiment.sitting(outcome.number)):
            side = " and ".join(outcome.sides[seat]) if outcome.sides else ""
            turn = outcome.order.index(seat) + 1 if seat in outcome.order else None
            won = int(seat in outcome.winners) if outcome.finished else None
            _write(file, [(*game, seat, experiment.bots[place], side, turn, won)])
