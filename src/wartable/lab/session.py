"""A run from the command line: its journal, its progress bar, its crashed games and its files."""

import contextlib
import json
import shlex
import sys
from collections.abc import Callable, Collection, Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple, TextIO

from rich.console import Console
from rich.progress import MofNCompleteColumn, Progress

from wartable.bots.workers import cores
from wartable.core.errors import require
from wartable.lab import report, spreadsheets, terminal
from wartable.lab.crew import Crew
from wartable.lab.experiment import Experiment, letter
from wartable.lab.journal import Journal
from wartable.lab.outcome import Outcome
from wartable.lab.simulation import Findings, Results, rows
from wartable.lab.tally import LISTED_CRASHES
from wartable.lab.worker import Plan

STANDARD_OUTPUT = Path("-")


class Means(NamedTuple):
    """How a run is carried out. None of it changes the results."""

    workers: int | None
    scheduler: str | None
    journal: Path | None
    crashes: Path
    timeout: int


class Outputs(NamedTuple):
    json: bool
    html: Path | None
    csv: Path | None
    games_csv: Path | None

    def check(self, journal: Path | None) -> None:
        """Find out now, and not after the games, that a file cannot be written."""
        require(journal != STANDARD_OUTPUT, "a journal is read again, so it needs a file and not -")
        paths = [path for path in (self.html, self.csv, self.games_csv, journal) if path]
        paths += [STANDARD_OUTPUT] * self.json
        require(
            len({path.resolve() for path in paths}) == len(paths), "two outputs cannot go to the same place"
        )
        for path in set(paths) - {STANDARD_OUTPUT}:
            was_there = path.exists()
            with written(path, "a"):
                pass
            if not was_there:
                path.unlink()

    def deliver(self, results: Results) -> None:
        if self.csv:
            with written(self.csv) as file:
                spreadsheets.write_figures(file, results)
        if self.html:
            page = report.document(results)
            with written(self.html) as file:
                file.write(page.encode("ascii", "xmlcharrefreplace").decode())
        if self.json:
            print(json.dumps(spreadsheets.as_json(results)))
        elif STANDARD_OUTPUT not in self:
            terminal.show(results)


@contextlib.contextmanager
def written(path: Path, mode: str = "w") -> Iterator[TextIO]:
    if path == STANDARD_OUTPUT:
        yield sys.stdout
        return
    try:
        with path.open(mode, encoding="utf-8", newline="") as file:
            yield file  # type: ignore[misc]
    except OSError as error:
        raise ValueError(f"cannot write {path}: {error.strerror}") from None


def conduct(
    settings: Sequence[Experiment], games: int, means: Means, outputs: Outputs, measures: Collection[str] = ()
) -> None:
    require(not (means.workers and means.scheduler), "give --workers or --scheduler, not both")
    outputs.check(means.journal)
    console = Console(stderr=True, markup=False, highlight=False, emoji=False, soft_wrap=True)
    crew, findings = Crew(Plan(tuple(settings), means.timeout)), Findings(settings)
    with contextlib.ExitStack() as stack:
        stack.callback(crew.dismiss)
        journal = stack.enter_context(contextlib.closing(Journal(settings, means.journal)))
        if log := outputs.games_csv and stack.enter_context(written(outputs.games_csv)):
            spreadsheets.write_games_heading(log)
        advance = stack.enter_context(_progress_bar(console, games * len(settings)))
        played = rows(crew, games, means.workers or cores(), means.scheduler, journal)
        try:
            for row in stack.enter_context(contextlib.closing(played)):
                findings.add(row)
                if journal.found and row[0].number == journal.found + 1:
                    console.print(f"Going on after game {journal.found}, from {journal.path}")
                for setting, outcome in enumerate(row):
                    is_new = outcome.crash and outcome.crash.details
                    if is_new and findings.tallies[setting].crashed <= LISTED_CRASHES:
                        console.print(_kept(crew, setting, outcome, means.crashes, journal.name))
                if log:
                    spreadsheets.write_games(log, settings, row)
                advance(len(row))
        except KeyboardInterrupt:
            later = " The same command goes on from there." * journal.lasts
            console.print(f"Stopped after game {findings.tallies[0].games}.{later}")
            raise
    outputs.deliver(findings.results(measures))
    journal.done()


@contextlib.contextmanager
def _progress_bar(console: Console, games: int) -> Iterator[Callable[[int], None]]:
    columns, hidden = (*Progress.get_default_columns(), MofNCompleteColumn()), not console.is_terminal
    with Progress(*columns, console=console, transient=True, disable=hidden, redirect_stdout=False) as bar:
        yield partial(bar.advance, bar.add_task("Playing", total=games))


def replayed(experiment: Experiment, number: int, timeout: int) -> str:
    """The save of the game with that number."""
    crew = Crew(Plan((experiment,), timeout))
    try:
        return crew.save(0, number)
    finally:
        crew.dismiss()


def _kept(crew: Crew, setting: int, outcome: Outcome, folder: Path, run: str) -> str:
    """Save a crashed game and what is known of its crash. Returns what to tell the user."""
    assert outcome.crash
    name = f"{letter(setting)}{outcome.number}" if len(crew.plan.settings) > 1 else outcome.number
    path, said = folder / f"{run}-game-{name}.json", f"Game {name} crashed: {outcome.crash.cause}."
    again = crew.plan.settings[setting].replay_command(outcome.number)
    try:
        folder.mkdir(parents=True, exist_ok=True)
        notes = f"{said}\n{outcome.crash.details}\nTo play it again: {again}\n"
        path.with_suffix(".txt").write_text(notes, encoding="utf-8")
        path.write_text(crew.save(setting, outcome.number, outcome.crash.moves), encoding="utf-8")
    except (OSError, ValueError) as error:
        return f"{said} It is not saved: {error}"
    return f"{said} See it with: wartable replay {shlex.quote(str(path))}"
