"""Results as tables for a terminal."""

from collections.abc import Iterable, Sequence

from rich.console import Console
from rich.table import Column, Table

from wartable.lab import phrases
from wartable.lab.comparison import Comparison
from wartable.lab.experiment import Experiment, letter
from wartable.lab.simulation import Results
from wartable.lab.tally import Report
from wartable.lab.words import say


def show(results: Results) -> None:
    # Without markup, since names from users' files may hold brackets.
    console = Console(markup=False, highlight=False, emoji=False)
    for label, experiment, report in zip(results.labels, results.settings, results.reports, strict=True):
        console.print(label if results.comparison else experiment.title(), style="bold")
        console.print(phrases.conditions(experiment))
        _report(console, experiment, report)
        console.print()
    if results.comparison:
        _comparison(console, results.labels, results.comparison)
    if any(report.finished for report in results.reports):
        console.print(say("marks"), style="dim")


def _table(console: Console, heads: Sequence[str], rows: Iterable[Sequence[str]]) -> None:
    """The first column is names, and the others figures."""
    figures = (Column(head, justify="right") for head in heads[1:])
    table = Table(Column(heads[0], min_width=12, overflow="fold"), *figures, box=None, pad_edge=False)
    for row in rows:
        table.add_row(*row)
    console.print()
    console.print(table)


def _report(console: Console, experiment: Experiment, report: Report) -> None:
    console.print(phrases.counts(report))
    console.print(phrases.length(report))
    for key, rows in phrases.contests(report).items():
        _table(
            console, (say(f"contest.{key}"), "Wins", "Share", "Interval", ""), map(phrases.wins_cells, rows)
        )
    endings = [
        (reason, f"{count:,}", f"{count / report.games:.1%}") for reason, count in report.endings.items()
    ]
    _table(console, ("Ending", "Games", "Share"), endings)
    if experiment.random_armies and report.units:
        units = [
            (unit.name, str(unit.cost), *map(phrases.estimate, (unit.destroyed, unit.worth)), unit.verdict)
            for unit in report.units
        ]
        _table(console, ("Unit", "Cost", "Destroys", "Worth", ""), units)
        console.print(say("units.destroys"))
        console.print(phrases.missing_worth(experiment, report) or say("units.worth"))
    if report.crashes:
        console.print()
    for crash in report.crashes:
        console.print(f"Game {crash.number} crashed: {crash.what}")


def _comparison(console: Console, labels: Sequence[str], comparison: Comparison) -> None:
    for setting, verdict in enumerate(comparison.verdicts, 1):
        console.print(say("compare.against", other=labels[setting], base=labels[0]), style="bold")
        for found in comparison.differences:
            if found.setting == setting:
                before, after, *cells = phrases.difference_cells(found)
                change = phrases.with_interval(*cells)
                console.print(f"{found.name}: {before} in A, {after} in {letter(setting)}; {change}")
                console.print(f"  {found.words}", style="green" if found.real else "dim")
        console.print(verdict, style="bold")
        console.print()
    if comparison.differences:
        console.print(say("compare.allowance", tests=len(comparison.differences)), style="dim")
