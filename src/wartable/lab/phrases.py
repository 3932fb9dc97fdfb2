"""The words and the tables' cells that the terminal and the HTML report share."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from wartable.lab.comparison import Difference, amount
from wartable.lab.experiment import Experiment
from wartable.lab.intervals import Estimate
from wartable.lab.tally import Report, Wins

BOT_GAMES = "These are games between bots. People may play differently."
MARKS = "Strong and weak mark a share that is too far from even to be chance."
DESTROYS = "Destroys: the cost of the enemy units that one copy destroys in a battle."
WORTH = "Worth: the cost at which a copy would do as much for winning as the other units do."


class Contest(NamedTuple):
    key: str
    title: str
    rows: Sequence[Wins]


def contests(report: Report) -> Iterator[Contest]:
    listed = (
        Contest("bots", "Bot", report.bots),
        Contest("seats", "Seat", report.seats),
        Contest("order", "Turn order", report.order),
        Contest("sides", "Side", report.sides),
    )
    return (contest for contest in listed if contest.rows and report.finished)


def counted(count: int, one: str) -> str:
    return f"{count:,} {one}{'' if count == 1 else 's'}"


def conditions(experiment: Experiment) -> str:
    parts = [
        ", ".join(experiment.bots),
        *(f"{name}={value}" for name, value in experiment.shown_options().items()),
    ]
    return " · ".join([*parts, *["random armies"] * experiment.random_armies, f"seed {experiment.seed}"])


def counts(report: Report) -> str:
    drawn = f" ({report.drawn:,} without a winner)" if report.drawn else ""
    crashed = f", {report.crashed:,} crashed" if report.crashed else ""
    parts = f"{report.finished:,} finished{drawn}, {report.unfinished:,} unfinished{crashed}"
    return f"{counted(report.games, 'game')}: {parts}." + " Shares are of the finished games." * (
        0 < report.finished < report.games
    )


def length(report: Report) -> str:
    if not report.length:
        return "No game was finished."
    rounds = report.length.games_by_rounds
    spread = f"median {report.length.median}, from {min(rounds)} to {max(rounds)}"
    return f"A game takes {estimate(report.length.mean)} rounds on average; {spread}."


def estimate(found: Estimate | None) -> str:
    if found is None:
        return ""
    return f"{found.value:.1f}" + ("" if found.low is None else f" ({found.low:.1f} to {found.high:.1f})")


def wins_cells(row: Wins) -> list[str]:
    interval = f"{row.low:.1%} to {row.high:.1%}"
    return [row.name, f"{row.wins:,} of {row.games:,}", f"{row.share:.1%}", interval, row.verdict]


def difference_cells(found: Difference) -> list[str]:
    """The first setting's figure, the other's, and the difference with its interval."""
    in_rounds, change = found.measure == "rounds", found.difference
    figures = [f"{value:.2f}" if in_rounds else f"{value:.1%}" for value in (found.before, found.after)]
    said = amount(change.value, in_rounds, "+")
    if change.low is not None and change.high is not None:
        low, high = (amount(end, in_rounds, "+").split()[0] for end in (change.low, change.high))
        said += f" ({low} to {high})"
    return [*figures, said]


def allowance(differences: Sequence[Difference]) -> str:
    made = counted(len(differences), "comparison")
    return (
        f"The settings played the same seeds. The intervals allow for {made}: "
        "where nothing differs, a real difference is claimed in at most 1 run of 20."
    )


def missing_worth(experiment: Experiment, report: Report, can_draft: bool) -> str:
    """Why the units have no worth, if a run could give one."""
    if any(unit.worth for unit in report.units) or not can_draft:
        return ""
    if experiment.random_armies:
        return "These games are too few to tell what each unit is worth: try 1,000."
    return "To learn what each unit is worth in points, play with random armies (--random-armies)."
