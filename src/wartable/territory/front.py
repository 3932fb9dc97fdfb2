"""The exact course of an attack through one territory or a chain of them, under any dice.

A position is the attackers alive, and the kills so far in all the territories. Each territory taken keeps
one attacker out of the fight. Every throw that counts adds to the fallen of both sides, so the positions
with as many fallen are worked out together, as one wave.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import product
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

FULL = 3
"""No side throws more dice than this, so larger armies throw alike."""
SIZES = FULL + 1
NEGLIGIBLE = 1e-30
ROUNDING = 1e-12

Throw: TypeAlias = Callable[[int, int], Mapping[tuple[int, int], float]]
"""From the attackers and the defenders, the chance of each pair of losses; empty if no throw is allowed."""
Tally: TypeAlias = Callable[[int, int], float]
"""From the attackers and the defenders, the mean of something that a throw with losses brings about."""
Counts: TypeAlias = NDArray[np.int64]
Chances: TypeAlias = NDArray[np.float64]


class Course(NamedTuple):
    endings: dict[tuple[int, int], float]
    """By the attackers and the defenders left."""
    tallies: list[float]
    """The mean sum of each over the whole attack."""
    won_within: list[float]
    """If the throws are limited: the chance to have won after 0, 1, 2 and so on."""


class Prospects(NamedTuple):
    chances: list[float]
    """The chance to win from the start, for each number of attackers."""
    needed: Counts
    """By the kills so far, the fewest attackers from which on the chance is enough."""


class Wave(NamedTuple):
    alive: int
    """On both sides together."""
    low: int
    high: int
    """Its positions have from `low` up to, but without, `high` attackers."""
    kills: slice
    odds: Chances
    """The table's column for each position."""


class Front:
    def __init__(self, territories: Sequence[tuple[int, Throw]], tallies: Sequence[Tally] = ()) -> None:
        """Each territory, in the order of attack, is its defenders and the throw against them."""
        self.places = [
            (at, left) for at, (count, _) in enumerate(territories) for left in range(count, 0, -1)
        ]
        """By the kills so far: the territory under attack, and the defenders left in it."""
        self.defenders = len(self.places)
        self._behind, standing = np.array([*self.places, (len(territories) - 1, 0)]).T
        self._first_kind = SIZES**2 * self._behind + np.minimum(standing, FULL)

        kinds = len(territories) * SIZES**2
        chances: dict[tuple[int, int], Chances] = defaultdict(lambda: np.zeros(kinds))
        means, over = np.zeros((len(tallies), kinds)), np.ones(kinds)
        for kind, ((_, throw), *armies) in enumerate(product(territories, range(SIZES), range(SIZES))):
            if outcomes := throw(*armies) if all(armies) else {}:
                means[:, kind], over[kind] = [tally(*armies) for tally in tallies], 0
            for (lost, killed), chance in outcomes.items():
                if lost or killed:
                    chances[lost, min(killed, armies[1])][kind] += chance / (1 - outcomes.get((0, 0), 0))
        self._losses, self._tallies = list(chances), len(tallies)
        self._table = np.array([*chances.values(), *means, over])
        """A column for each kind of position: the chance of each pair of losses, the tallies, and last
        whether the attack ends there, as it does in kind 0."""

    def _kinds(self, attackers: Counts, kills: Counts) -> Counts:
        kinds: Counts = self._first_kind[kills] + SIZES * np.clip(attackers - self._behind[kills], 0, FULL)
        return kinds

    def _waves(self, attackers: int, order: int) -> Iterator[Wave]:
        """By the armies alive, upward or downward."""
        # With `few` attackers or more, the kind of a position depends on the kills alone.
        few, everyone = int(self._behind[-1]) + FULL, np.arange(attackers + self.defenders + 1)
        usual = self._table.take(self._first_kind + SIZES * FULL, 1)
        kills = self.defenders - everyone[:, None] + np.arange(few)
        scarce = self._kinds(np.arange(few), np.clip(kills, 0, self.defenders))
        for alive in everyone[::order].tolist():
            low, high = max(0, alive - self.defenders), min(attackers, alive) + 1
            span = slice(self.defenders - alive + low, self.defenders - alive + high)
            odds = usual[:, span].copy()
            if low < few:
                odds[:, : few - low] = self._table.take(scarce[alive, low:high], 1)
            yield Wave(alive, low, high, span, odds)

    def course(self, attackers: int, needed: Counts | None = None) -> Course:
        """If the attacker goes on while he may, and has the attackers that are `needed`."""
        # reach[alive][FULL + a] is the chance of ever having a attackers against alive - a defenders.
        reach: dict[int, Chances] = defaultdict(lambda: np.zeros(FULL + attackers + 1))
        reach[attackers + self.defenders][FULL + attackers] = 1
        endings, tallies, counts = {}, np.zeros(self._tallies), np.arange(attackers + 1)
        for alive, low, high, kills, odds in self._waves(attackers, -1):
            here = reach[alive][FULL + low : FULL + high]
            del reach[alive]
            odds *= here if needed is None else here * (counts[low:high] >= needed[kills])
            ended = odds[-1] if needed is None else np.where(counts[low:high] < needed[kills], here, odds[-1])
            for at in (ended > 0).nonzero()[0].tolist():
                endings[low + at, alive - low - at] = float(ended[at])
            for row, (lost, killed) in enumerate(self._losses):
                later = reach[alive - lost - killed][FULL + low - lost : FULL + high - lost]
                later += odds[row]
            if self._tallies:
                tallies += odds[len(self._losses) : -1].sum(axis=1)
        return Course(endings, tallies.tolist(), [])

    def limited_course(self, attackers: int, throws: int, needed: Counts | None = None) -> Course:
        """The same within so many throws. Positions of a `NEGLIGIBLE` chance are dropped on the way."""
        mine, kills, here = np.array([attackers]), np.array([0]), np.ones(1)
        lost, killed = np.array(self._losses).T[:, :, None]
        endings: dict[tuple[int, int], float] = defaultdict(float)
        won_within: list[float] = []
        tallies, won = np.zeros(self._tallies), 0.0
        while len(here):
            going = len(won_within) < throws and (needed is None or mine >= needed[kills])
            odds = self._table.take(self._kinds(mine, kills) * going, 1) * here
            won += float(here[kills == self.defenders].sum())
            won_within.append(min(1.0, won))
            for at in odds[-1].nonzero()[0]:
                endings[int(mine[at]), self.defenders - int(kills[at])] += float(here[at])
            tallies += odds[len(self._losses) : -1].sum(axis=1)
            moved = odds[: len(self._losses)]
            kept, keys = moved > NEGLIGIBLE, (mine - lost) * (self.defenders + 1) + kills + killed
            positions, numbers = np.unique(keys[kept], return_inverse=True)
            mine, kills = np.divmod(positions, self.defenders + 1)
            here = np.bincount(numbers, moved[kept]).astype(float)
        return Course(dict(endings), tallies.tolist(), won_within)

    def prospects(self, attackers: int, enough: float) -> Prospects:
        """For up to so many attackers, who go on while they may."""
        # value[alive][FULL + a] is the chance that a attackers beat alive - a defenders.
        value: dict[int, Chances] = defaultdict(lambda: np.zeros(FULL + attackers + 1))
        chances, needed, counts = [], np.zeros(self.defenders + 1, np.int64), np.arange(attackers + 2)
        for alive, low, high, kills, odds in self._waves(attackers, 1):
            for row, (lost, killed) in enumerate(self._losses):
                odds[row] *= value[alive - lost - killed][FULL + low - lost : FULL + high - lost]
            here = odds[: len(self._losses)].sum(axis=0, out=value[alive][FULL + low : FULL + high])
            if alive <= attackers:
                here[-1] = 1  # no defender is left
            if alive >= self.defenders:
                chances.append(min(1.0, float(here[0])))
            np.copyto(needed[kills], counts[low + 1 : high + 1], where=here < enough - ROUNDING)
            value.pop(alive - 2 * FULL, None)
        return Prospects(chances, needed)
