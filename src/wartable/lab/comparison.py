"""Whether settings differ, from pairs of games with the same seeds. docs/lab.md gives the method."""

from collections.abc import Collection, Sequence
from math import ceil, erfc, floor, log10, sqrt
from typing import NamedTuple

from msgspec import Struct

from wartable.core.errors import quoted, require
from wartable.lab.experiment import Experiment, letter
from wartable.lab.intervals import Estimate, margin, z_for
from wartable.lab.outcome import Outcome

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


class PairedSums(Struct):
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
        self._sums: dict[Measure, PairedSums] = {}

    def add(self, base: Outcome, other: Outcome) -> None:
        self.games += 1
        same = (base.winners, base.actions, base.held) == (other.winners, other.actions, other.held)
        self._alike += same and not (base.crash or other.crash)
        after = _measured(self._other, other)
        for measure, before in _measured(self._base, base).items():
            if measure in after:
                self._sums.setdefault(measure, PairedSums()).add(before, after[measure])

    def unchanged(self) -> bool:
        return self._alike == self.games

    def tested(self, asked: Collection[str]) -> dict[Measure, PairedSums]:
        """Each further test weakens the others, so by default those that tell nothing new are left out."""
        idle = set()
        if len({*self._base.bots, *self._other.bots}) == 1:
            idle.add("bots")
        if any(measure.kind == "sides" for measure in self._sums):
            idle.add("seats")
        if (unfinished := self._sums.get(Measure("unfinished"))) and not unfinished.before + unfinished.after:
            idle.add("unfinished")
        tested: dict[Measure, PairedSums] = {}
        for kind in MEASURES:
            if kind in asked or not (asked or kind in idle):
                measures = sorted(measure for measure in self._sums if measure.kind == kind)
                mirrored = len(measures) == 2 and (
                    kind == "sides" or len(self._base.bots) == len(self._other.bots)
                )
                tested |= {
                    measure: self._sums[measure] for measure in (measures[:1] if mirrored else measures)
                }
        return tested

    def name(self, measure: Measure) -> str:
        kind, which = measure
        if kind == "bots":
            bots = dict.fromkeys(setting.bots[int(which)] for setting in (self._base, self._other))
            return f"Wins of bot {int(which) + 1} ({', then '.join(bots)})"
        if kind == "seats":
            return f"Wins of the seat {self._base.seat_names()[int(which)]}"
        fixed = {"first": "Wins of the first player", "rounds": "Length", "unfinished": "Unfinished games"}
        return fixed.get(kind, f"Wins of {which}")


def compared(pairings: Sequence[Pairing], asked: Collection[str] = ()) -> Comparison:
    tested = [(pairing, pairing.tested(asked)) for pairing in pairings]
    tests = sum(len(sums) for _, sums in tested)
    verdicts, differences = [], []
    for pairing, sums in tested:
        found = [_difference(pairing, measure, sums[measure], tests) for measure in sums]
        verdicts.append(_verdict(pairing, found))
        differences += found
    return Comparison(any(difference.real for difference in differences), verdicts, differences)


def _difference(pairing: Pairing, measure: Measure, sums: PairedSums, tests: int) -> Difference:
    """The score test on the pairs' differences, which for wins is McNemar's."""
    pairs, total, z = sums.pairs, sums.after - sums.before, z_for(tests)
    mean, scatter = total / pairs, sums.squares - total**2 / pairs + CAUTION
    estimate = Estimate.about(mean, margin(scatter, pairs, z))
    p = min(1.0, tests * erfc(abs(total) / sqrt(2 * (sums.squares + CAUTION))))
    real = estimate.against(0) != 0
    before, after = sums.before / pairs, sums.after / pairs
    in_rounds = measure.kind == "rounds"
    small = SMALL_PART_OF_LENGTH * max(1, before) if in_rounds else SMALL_SHARE

    def games_for(errors: float, size: float) -> int:
        """Until the size is so many standard errors. Not every game gives a pair."""
        return _roughly((errors**2 * scatter / pairs / size**2 + z**2 + 1) * pairing.games / pairs)

    needed = games_for(z + Z_POWER, mean) if real or abs(mean) >= small else None
    sure = games_for(z, small)
    said = _words(in_rounds, estimate, real, needed, sure, small, pairing.games)
    name, said = pairing.name(measure), "The same in every game." if pairing.unchanged() else said
    return Difference(
        pairing.setting, measure.kind, name, pairs, before, after, estimate, p, real, needed, sure, said
    )


def _roughly(games: float) -> int:
    """Rounded up to two digits."""
    step = int(10 ** max(0, floor(log10(games)) - 1))
    return ceil(games / step) * step


def amount(value: float, in_rounds: bool, sign: str = "") -> str:
    return f"{value:{sign}.2f} rounds" if in_rounds else f"{100 * value:{sign}.1f} points"


def _words(
    in_rounds: bool, found: Estimate, real: bool, needed: int | None, sure: int, small: float, games: int
) -> str:
    if real:
        size = f"{amount(abs(found.value), in_rounds)} {'more' if found.value > 0 else 'fewer'}"
        return f"Real: {size}. About {needed:,} games of each show a difference of that size."
    if sure <= games and found.low is not None and found.high is not None:
        return f"None seen. If there is one, it is {amount(max(-found.low, found.high), in_rounds)} at most."
    if needed:
        return (
            f"Could be chance. If it is as large as it looks, about {needed:,} games of each would show it."
        )
    return f"None seen. About {sure:,} games of each would settle it to within {amount(small, in_rounds)}."


def _verdict(pairing: Pairing, differences: Sequence[Difference]) -> str:
    other = letter(pairing.setting)
    if not differences:
        return f"{other} cannot be compared with A: no pair of games gave what was to be measured."
    if real := [found.name[0].lower() + found.name[1:] for found in differences if found.real]:
        return f"{other} really differs from A in: {'; '.join(real)}."
    if pairing.unchanged():
        return f"Every game of {other} went just as in A: the change made no difference to these bots."
    said = f"{pairing.games:,} games of each show no real difference between {other} and A"
    needs = [found.games_needed for found in differences if found.games_needed]
    if not needs:
        return f"{said}."
    return (
        f"{said}, but are too few to rule one out. It would take about {min(needs):,} to test the clearest."
    )
