"""The words and the tables' cells that the terminal, the HTML report and the lab page share."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from wartable.core.census import census_of
from wartable.core.registry import game_type
from wartable.lab.comparison import Difference, amount, bare_amount
from wartable.lab.experiment import Experiment, distinctions, letter, typed
from wartable.lab.intervals import Estimate
from wartable.lab.tally import Report, Wins
from wartable.lab.words import digits, named, say


def contests(report: Report) -> dict[str, list[Wins]]:
    """The lists of wins that it has."""
    listed = {"bots": report.bots, "seats": report.seats, "order": report.order, "sides": report.sides}
    return {key: rows for key, rows in listed.items() if rows and report.finished}


def _worded(experiment: Experiment, values: Mapping[str, Any]) -> Iterator[str]:
    """Bots and options, in the words of the form on which they are chosen."""
    words = game_type(experiment.game).words()
    for name, value in values.items():
        if name == "bots":
            yield f"{say('setting.bots')} = {', '.join(named('bot', bot) for bot in experiment.bots)}"
        elif isinstance(value, bool):
            yield f"{words[f'option.{name}']} = {say('setting.on' if value else 'setting.off')}"
        else:
            yield f"{words[f'option.{name}']} = {words.get(f'option.{name}.{typed(value)}', typed(value))}"


def titles(settings: Sequence[Experiment]) -> list[str]:
    """For each setting, its letter and what sets it apart, in words."""
    worded = (" · ".join(_worded(*pair)) for pair in zip(settings, distinctions(settings), strict=True))
    return [f"{letter(number)}: {text or say('setting.usual')}" for number, text in enumerate(worded)]


def conditions(experiment: Experiment, in_words: bool = False) -> str:
    options = [f"{name}={value}" for name, value in experiment.shown_options().items()]
    parts = [
        ", ".join(named("bot", bot) for bot in experiment.bots),
        *(_worded(experiment, experiment.options) if in_words else options),
        *[say("setting.random-armies")] * experiment.random_armies,
        say("setting.seed", seed=str(experiment.seed)),
    ]
    return " · ".join(parts)


def counts(report: Report) -> str:
    said = [say("counts", games=report.games, finished=report.finished, unfinished=report.unfinished)]
    if report.crashed:
        said.append(say("counts.crashed", crashed=report.crashed))
    if report.drawn:
        said.append(say("counts.drawn", drawn=report.drawn))
    if 0 < report.finished < report.games:
        said.append(say("counts.shares"))
    return " ".join(said)


def length(report: Report) -> str:
    if not report.length:
        return say("length.none")
    rounds, mean = report.length.games_by_rounds, estimate(report.length.mean)
    return say("length", mean=mean, median=report.length.median, least=min(rounds), most=max(rounds))


def span(low: float, high: float, form: str) -> str:
    return say("span", low=digits(low, form), high=digits(high, form))


def interval(found: Estimate) -> str:
    return "" if found.low is None or found.high is None else span(found.low, found.high, ".1f")


def with_interval(figure: str, ends: str) -> str:
    return f"{figure} ({ends})" if ends else figure


def estimate(found: Estimate | None) -> str:
    return with_interval(digits(found.value, ".1f"), interval(found)) if found else ""


def wins_cells(row: Wins) -> list[str]:
    wins = say("part", count=row.wins, all=row.games)
    return [row.name, wins, digits(row.share, ".1%"), span(row.low, row.high, ".1%"), row.verdict]


def difference_cells(found: Difference) -> list[str]:
    """The first setting's figure, the other's, the difference, and its interval if it has one."""
    in_rounds, change = found.measure == "rounds", found.difference
    figures = [digits(value, ".2f" if in_rounds else ".1%") for value in (found.before, found.after)]
    ends = ""
    if change.low is not None and change.high is not None:
        low, high = (bare_amount(end, in_rounds, "+") for end in (change.low, change.high))
        ends = say("span", low=low, high=high)
    return [*figures, amount(change.value, in_rounds, "+"), ends]


def missing_worth(experiment: Experiment, report: Report) -> str:
    """Why the units have no worth, if a run could give one."""
    can_draft = census_of(game_type(experiment.game)).draft_options
    if any(unit.worth for unit in report.units) or not can_draft:
        return ""
    return say("units.too-few" if experiment.random_armies else "units.by-lot")
