"""Sums up one setting's games as they come. All sums are whole numbers, and none grows with the games."""

from collections import Counter
from collections.abc import Iterable, Mapping
from itertools import accumulate
from typing import Generic, TypeVar

from msgspec import Struct

from wartable.core.shares import wilson
from wartable.lab.experiment import Experiment
from wartable.lab.heat import Heat, HeatTally
from wartable.lab.intervals import Estimate, margin, z_for
from wartable.lab.outcome import Outcome
from wartable.lab.units import UnitTally, UnitValue
from wartable.lab.words import named, say

Key = TypeVar("Key", int, str)
LISTED_CRASHES = 20
ORDINALS = 8


class Wins(Struct, frozen=True):
    name: str
    wins: int
    games: int
    """The finished games in which it took part."""
    share: float
    low: float
    high: float
    even: float
    """The share if all in its list won equally often."""
    verdict: str
    """`strong` or `weak`, if it differs from even with the whole list tested at once."""


class Length(Struct, frozen=True):
    """Of the finished games, in rounds."""

    mean: Estimate
    median: int
    games_by_rounds: dict[int, int]


class Example(Struct, frozen=True):
    number: int
    what: str


class Report(Struct, frozen=True):
    game: str
    options: dict[str, str]
    seed: int
    games: int
    finished: int
    drawn: int
    """Finished without a winner, or with a win that all seats share."""
    unfinished: int
    crashed: int
    bots: list[Wins]
    seats: list[Wins]
    order: list[Wins]
    sides: list[Wins]
    mean_rounds: float
    """With the unfinished games."""
    length: Length | None
    endings: dict[str, int]
    examples: list[Example]
    crashes: list[Example]
    units: list[UnitValue]
    boards: list[Heat]


class _Contest(Generic[Key]):
    def __init__(self) -> None:
        self.games: Counter[Key] = Counter()
        self.wins: Counter[Key] = Counter()

    def add(self, won: Iterable[tuple[Key, bool]]) -> None:
        for key, has_won in won:
            self.games[key] += 1
            self.wins[key] += has_won

    def rows(self, names: Mapping[Key, str]) -> list[Wins]:
        even = self.wins.total() / max(1, self.games.total())
        z = z_for(1 if len(names) == 2 else len(names))  # of two, each is the other's mirror
        rows = []
        for key, name in names.items():
            wins, games = self.wins[key], self.games[key]
            share = wins / max(1, games)
            standing = Estimate(share, *wilson(wins, games, z)).against(even) if 0 < even < 1 else 0
            verdict = ("", "strong", "weak")[standing]
            rows.append(Wins(name, wins, games, share, *wilson(wins, games), even, verdict))
        return rows


class Tally:
    def __init__(self, experiment: Experiment) -> None:
        self.experiment = experiment
        self.games = self.crashed = self.drawn = self._all_rounds = 0
        self._bots, self._seats, self._order = _Contest[int](), _Contest[int](), _Contest[int]()
        self._sides = _Contest[str]()
        self._rounds: Counter[int] = Counter()
        self._endings: Counter[str] = Counter()
        self._first_to_end: dict[str, int] = {}
        self._first_to_last: dict[int, int] = {}
        self._crashes: list[Example] = []
        self._units = UnitTally(experiment.random_armies)
        self._heat = HeatTally(experiment)

    def add(self, outcome: Outcome) -> None:
        self.games += 1
        self._endings[outcome.reason] += 1
        if outcome.crash:
            self.crashed += 1
            if self.crashed <= LISTED_CRASHES:
                self._crashes.append(Example(outcome.number, outcome.crash.cause))
            return
        self._all_rounds += outcome.rounds
        self._first_to_end.setdefault(outcome.reason, outcome.number)
        if not outcome.finished:
            return
        won = [seat in outcome.winners for seat in range(len(self.experiment.bots))]
        self.drawn += not outcome.winners
        self._seats.add(enumerate(won))
        self._bots.add(zip(self.experiment.sitting(outcome.number), won, strict=True))
        self._order.add(enumerate(won[seat] for seat in outcome.order))
        self._sides.add(outcome.sides_won().items())
        self._rounds[outcome.rounds] += 1
        self._first_to_last.setdefault(outcome.rounds, outcome.number)
        self._units.add(outcome)
        self._heat.add(outcome)

    def report(self) -> Report:
        experiment, finished = self.experiment, self._rounds.total()
        turns = {turn: _ordinal(turn) for turn in sorted(self._order.games)}
        return Report(
            game=experiment.game,
            options=experiment.shown_options(),
            seed=experiment.seed,
            games=self.games,
            finished=finished,
            drawn=self.drawn,
            unfinished=self.games - finished - self.crashed,
            crashed=self.crashed,
            bots=self._bots.rows({place: named("bot", name) for place, name in enumerate(experiment.bots)}),
            seats=self._seats.rows(dict(enumerate(experiment.seat_names()))),
            order=self._order.rows(turns),
            sides=self._sides.rows({side: experiment.side_name(side) for side in sorted(self._sides.games)}),
            mean_rounds=self._all_rounds / max(1, self.games - self.crashed),
            length=self._length() if finished else None,
            endings=dict(self._endings.most_common()),
            examples=self._examples(),
            crashes=self._crashes,
            units=self._units.values(),
            boards=self._heat.heats(),
        )

    def _length(self) -> Length:
        counts, games = dict(sorted(self._rounds.items())), self._rounds.total()
        total = sum(rounds * count for rounds, count in counts.items())
        scatter = sum(rounds**2 * count for rounds, count in counts.items()) - total**2 / games
        running = zip(counts, accumulate(counts.values()), strict=True)
        median = next(rounds for rounds, so_far in running if 2 * so_far >= games)
        return Length(Estimate.about(total / games, margin(scatter, games), least=0), median, counts)

    def _examples(self) -> list[Example]:
        examples = [
            Example(number, say("example.ending", reason=self.experiment.ending(reason)))
            for reason, number in self._first_to_end.items()
        ]
        if len(lengths := self._first_to_last) > 1:
            examples.append(Example(lengths[min(lengths)], say("example.shortest", round=min(lengths))))
            examples.append(Example(lengths[max(lengths)], say("example.longest", round=max(lengths))))
        return examples


def _ordinal(turn: int) -> str:
    return say(f"ordinal.{turn + 1}" if turn < ORDINALS else "ordinal", number=turn + 1)
