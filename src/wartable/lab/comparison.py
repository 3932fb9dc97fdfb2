"""Whether settings differ, from pairs of games with the same seeds. docs/lab.md gives the method."""

from collections.abc import Collection, Sequence
from math import ceil, erfc, floor, inf, log10, sqrt
from typing import NamedTuple

from msgspec import Struct

from wartable.core.errors import quoted, require
from wartable.lab.experiment import Experiment, letter
from wartable.lab.intervals import Estimate, margin, z_for
from wartable.lab.outcome import Outcome
from wartable.lab.words import digits, named, say

MEASURES = ("bots", "first", "seats", "sides", "rounds", "unfinished")
Z_POWER = 0.841621
"""For four chances in five of finding a difference that is there."""
CAUTION = 2
"""Added to the squared differences, as if one more pair had differed each way. So few pairs prove little."""
SMALL_SHARE = 0.02
SMALL_PART_OF_LENGTH = 0.02


class Measure(NamedTuple):
    kind: str
    which: int | str = 0


class Difference(Struct, frozen=True):
    setting: int
    """It is compared with the first."""
    measure: str
    name: str
    pairs: int
    before: float
    after: float
    difference: Estimate
    """Its interval and `p` allow for all the comparisons that were made."""
    p: float
    real: bool
    games_needed: int | None
    """For each setting, to show a difference of the size that was seen, unless that is small."""
    games_to_be_sure: int
    """For each setting, to know the difference to within a small amount."""
    words: str


class Comparison(Struct, frozen=True):
    real: bool
    """Whether any difference is."""
    verdicts: list[str]
    """One for each setting after the first."""
    differences: list[Difference]


class _PairedSums(Struct):
    pairs: int = 0
    before: int = 0
    after: int = 0
    squares: int = 0

    def add(self, before: int, after: int) -> None:
        self.pairs += 1
        self.before += before
        self.after += after
        self.squares += (after - before) ** 2


def checked_measures(names: Sequence[str]) -> tuple[str, ...]:
    for name in names:
        require(name in MEASURES, f"unknown measure {quoted(name)}; the measures are {', '.join(MEASURES)}")
    return tuple(names)


def _measured(experiment: Experiment, outcome: Outcome) -> dict[Measure, int]:
    if not outcome.finished:
        return {} if outcome.crash else {Measure("unfinished"): 1}
    found = {Measure("unfinished"): 0, Measure("rounds"): outcome.rounds}
    for seat, place in enumerate(experiment.sitting(outcome.number)):
        found[Measure("bots", place)] = found[Measure("seats", seat)] = seat in outcome.winners
    if outcome.order:
        found[Measure("first")] = outcome.order[0] in outcome.winners
    return found | {Measure("sides", side): won for side, won in outcome.sides_won().items()}


class Pairing:
    """One setting against the first."""

    def __init__(self, setting: int, base: Experiment, other: Experiment) -> None:
        self.setting, self._base, self._other = setting, base, other
        self.games = self._alike = 0
        self._sums: dict[Measure, _PairedSums] = {}

    def add(self, base: Outcome, other: Outcome) -> None:
        self.games += 1
        same = (base.winners, base.actions, base.held) == (other.winners, other.actions, other.held)
        self._alike += same and not (base.crash or other.crash)
        after = _measured(self._other, other)
        for measure, before in _measured(self._base, base).items():
            if measure in after:
                self._sums.setdefault(measure, _PairedSums()).add(before, after[measure])

    def unchanged(self) -> bool:
        return self._alike == self.games

    def tested(self, asked: Collection[str]) -> dict[Measure, _PairedSums]:
        """Each further test weakens the others, so by default those that tell nothing new are left out."""
        idle = set()
        if len({*self._base.bots, *self._other.bots}) == 1:
            idle.add("bots")
        if any(measure.kind == "sides" for measure in self._sums):
            idle.add("seats")
        if (unfinished := self._sums.get(Measure("unfinished"))) and not unfinished.before + unfinished.after:
            idle.add("unfinished")
        tested: dict[Measure, _PairedSums] = {}
        for kind in MEASURES:
            if kind in asked or not (asked or kind in idle):
                measures = sorted(measure for measure in self._sums if measure.kind == kind)
                needed = measures[:1] if self._mirrored(measures) else measures
                tested |= {measure: self._sums[measure] for measure in needed}
        return tested

    def _mirrored(self, measures: Sequence[Measure]) -> bool:
        """Whether they are two, and each game was won by one of them. With draws, each tells its own."""
        if len(measures) != 2:
            return False
        one, other = (self._sums[measure] for measure in measures)
        return one.pairs == other.pairs == one.before + other.before == one.after + other.after

    def name(self, measure: Measure) -> str:
        kind, which = measure
        if kind == "bots":
            bot, other = (named("bot", setting.bots[int(which)]) for setting in (self._base, self._other))
            key = "measure.bots" if bot == other else "measure.bots.changed"
            return say(key, number=int(which) + 1, bot=bot, other=other)
        if kind == "seats":
            return say("measure.seats", seat=self._base.seat_names()[int(which)])
        if kind == "sides":
            return say("measure.sides", side=self._base.side_name(str(which)))
        return say(f"measure.{kind}")


def compared(pairings: Sequence[Pairing], asked: Collection[str] = ()) -> Comparison:
    tested = [(pairing, pairing.tested(asked)) for pairing in pairings]
    tests = sum(len(sums) for _, sums in tested)
    verdicts, differences = [], []
    for pairing, sums in tested:
        found = [_difference(pairing, measure, sums[measure], tests) for measure in sums]
        verdicts.append(_verdict(pairing, found))
        differences += found
    return Comparison(any(difference.real for difference in differences), verdicts, differences)


def _difference(pairing: Pairing, measure: Measure, sums: _PairedSums, tests: int) -> Difference:
    """The score test on the pairs' differences, which for wins is McNemar's."""
    pairs, total, z = sums.pairs, sums.after - sums.before, z_for(tests)
    mean, scatter = total / pairs, sums.squares - total**2 / pairs + CAUTION
    in_rounds = measure.kind == "rounds"
    reach = inf if in_rounds else 1.0
    estimate = Estimate.about(mean, margin(scatter, pairs, z), -reach, reach)
    p = min(1.0, tests * erfc(abs(total) / sqrt(2 * (sums.squares + CAUTION))))
    real = estimate.against(0) != 0
    before, after = sums.before / pairs, sums.after / pairs
    small = SMALL_PART_OF_LENGTH * max(1, before) if in_rounds else SMALL_SHARE

    def games_for(errors: float, size: float) -> int:
        """Until the size is so many standard errors. Not every game gives a pair."""
        return _roughly((errors**2 * scatter / pairs / size**2 + z**2 + 1) * pairing.games / pairs)

    needed = games_for(z + Z_POWER, mean) if real or abs(mean) >= small else None
    sure = games_for(z, small)
    said = _words(in_rounds, estimate, real, needed, sure, small, pairing.games)
    name, said = pairing.name(measure), say("difference.same") if pairing.unchanged() else said
    return Difference(
        pairing.setting, measure.kind, name, pairs, before, after, estimate, p, real, needed, sure, said
    )


def _roughly(games: float) -> int:
    """Rounded up to two digits."""
    step = int(10 ** max(0, floor(log10(games)) - 1))
    return ceil(games / step) * step


def bare_amount(value: float, in_rounds: bool, sign: str = "") -> str:
    """In rounds, or in points of a share."""
    return digits(value, f"{sign}.2f") if in_rounds else digits(100 * value, f"{sign}.1f")


def amount(value: float, in_rounds: bool, sign: str = "") -> str:
    return say("amount.rounds" if in_rounds else "amount.points", amount=bare_amount(value, in_rounds, sign))


def _words(
    in_rounds: bool, found: Estimate, real: bool, needed: int | None, sure: int, small: float, games: int
) -> str:
    if real:
        key = "difference.more" if found.value > 0 else "difference.fewer"
        return say(key, size=amount(abs(found.value), in_rounds), games=needed)
    if sure <= games and found.low is not None and found.high is not None:
        return say("difference.small", size=amount(max(-found.low, found.high), in_rounds))
    if needed:
        return say("difference.chance", games=needed)
    return say("difference.open", games=sure, size=amount(small, in_rounds))


def _verdict(pairing: Pairing, differences: Sequence[Difference]) -> str:
    other, games = letter(pairing.setting), pairing.games
    if not differences:
        return say("verdict.nothing", other=other)
    if real := [found.name[0].lower() + found.name[1:] for found in differences if found.real]:
        return say("verdict.real", other=other, measures="; ".join(real))
    if pairing.unchanged():
        return say("verdict.same", other=other)
    if needs := [found.games_needed for found in differences if found.games_needed]:
        return say("verdict.unclear", other=other, games=games, needed=min(needs))
    sure = max(found.games_to_be_sure for found in differences)
    return say("verdict.open" if sure > games else "verdict.none", other=other, games=games, needed=sure)
