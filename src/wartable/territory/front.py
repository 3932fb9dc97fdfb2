"""The exact course of an attack through one territory or a chain of them, under any dice.

A position is the attackers alive and the defenders left in all the territories. Each territory taken
keeps one attacker out of the fight. Every throw that counts lowers the sum of the two, so the positions
with one sum can be worked out together.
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
Counts: TypeAlias = NDArray[np.int64]
Chances: TypeAlias = NDArray[np.float64]


class Course(NamedTuple):
    endings: dict[tuple[int, int], float]
    """By the attackers and the defenders left."""
    throws: dict[tuple[int, int], float]
    """The mean number of throws with losses, by the armies of each side, counted up to `FULL`."""
    won_within: list[float]
    """If the throws are limited: the chance to have won after 0, 1, 2 and so on."""


class Prospects(NamedTuple):
    chances: list[float]
    """The chance to win from the start, for each number of attackers."""
    needed: Counts
    """For each number of defenders left, the fewest attackers from which on the chance is enough."""


class Front:
    def __init__(self, territories: Sequence[tuple[int, Throw]]) -> None:
        """Each territory, in the order of attack, is its defenders and the throw against them."""
        places = [(at, left) for at, (count, _) in enumerate(territories) for left in range(count, 0, -1)]
        self.defenders = len(places)
        self.places = [(len(territories) - 1, 0), *places[::-1]]
        """By the defenders left in all: the territory under attack, and its own defenders."""
        self._behind, standing = np.array(self.places).T
        self._first_kind = SIZES**2 * self._behind + np.minimum(standing, FULL)

        kinds = len(territories) * SIZES**2
        table: dict[tuple[int, int], Chances] = defaultdict(lambda: np.zeros(kinds))
        sizes = product(territories, range(SIZES), range(SIZES))
        for kind, ((_, throw), attackers, defenders) in enumerate(sizes):
            outcomes = throw(attackers, defenders) if attackers and defenders else {}
            decisive = 1 - outcomes.get((0, 0), 0)
            for (lost, killed), chance in outcomes.items():
                if lost or killed:
                    table[lost, min(killed, defenders)][kind] += chance / decisive
        self._losses = list(table)
        self._chances = np.array(list(table.values())).reshape(len(table), kinds)
        """For each pair of losses, its chance in each kind of position. Kind 0 is one where all is over."""
        self._over = ~self._chances.any(axis=0)

    def _kinds(self, attackers: Counts, defenders: Counts, needed: Counts | None = None) -> Counts:
        able = np.minimum(np.maximum(attackers - self._behind[defenders], 0), FULL)
        kinds: Counts = self._first_kind[defenders] + SIZES * able
        return kinds if needed is None else kinds * (attackers >= needed[defenders])

    def _sums(self, attackers: int, order: int) -> Iterator[tuple[int, int, int]]:
        """Each sum of the two sides, with the range of attackers that it can have."""
        for total in range(attackers + self.defenders + 1)[::order]:
            yield total, max(0, total - self.defenders), min(attackers, total) + 1

    def _throws(self, visits: Chances) -> dict[tuple[int, int], float]:
        by_size = (visits * ~self._over).reshape(-1, SIZES, SIZES).sum(axis=0)
        return {(a, d): float(by_size[a, d]) for a, d in product(range(1, SIZES), repeat=2)}

    def course(self, attackers: int, needed: Counts | None = None) -> Course:
        """If the attacker goes on while he may, and has the attackers that are `needed`."""
        # reach[total][FULL + a] is the chance of ever having a attackers against total - a defenders.
        reach: dict[int, Chances] = defaultdict(lambda: np.zeros(FULL + attackers + 1))
        reach[attackers + self.defenders][FULL + attackers] = 1
        endings, visits = {}, np.zeros(len(self._over))
        for total, low, high in self._sums(attackers, -1):
            here, mine = reach[total][FULL + low : FULL + high], np.arange(low, high)
            del reach[total]
            kinds = self._kinds(mine, total - mine, needed)
            visits += np.bincount(kinds, here, len(visits))
            for at in (here * self._over[kinds]).nonzero()[0].tolist():
                endings[low + at, total - low - at] = float(here[at])
            for (lost, killed), moved in zip(self._losses, self._chances.take(kinds, 1) * here, strict=True):
                reach[total - lost - killed][FULL + low - lost : FULL + high - lost] += moved
        return Course(endings, self._throws(visits), [])

    def limited_course(self, attackers: int, throws: int, needed: Counts | None = None) -> Course:
        """The same within so many throws. Positions of a `NEGLIGIBLE` chance are dropped on the way."""
        mine, theirs, here = np.array([attackers]), np.array([self.defenders]), np.ones(1)
        lost, killed = np.array(self._losses).T[:, :, None]
        endings: dict[tuple[int, int], float] = defaultdict(float)
        visits, won, won_within = np.zeros(len(self._over)), 0.0, []
        while len(here):
            kinds = self._kinds(mine, theirs, needed) * (len(won_within) < throws)
            visits += np.bincount(kinds, here, len(visits))
            won += float(here[theirs == 0].sum())
            won_within.append(min(1.0, won))
            for at in self._over[kinds].nonzero()[0]:
                endings[int(mine[at]), int(theirs[at])] += float(here[at])
            moved = self._chances.take(kinds, 1) * here
            kept = moved > NEGLIGIBLE
            keys = (mine - lost) * len(self.places) + theirs - killed
            positions, numbers = np.unique(keys[kept], return_inverse=True)
            mine, theirs = np.divmod(positions, len(self.places))
            here = np.bincount(numbers, moved[kept]).astype(float)
        return Course(dict(endings), self._throws(visits), won_within)

    def prospects(self, attackers: int, enough: float) -> Prospects:
        """For up to so many attackers, who go on while they may."""
        # value[total][FULL + a] is the chance that a attackers beat total - a defenders.
        value: dict[int, Chances] = defaultdict(lambda: np.zeros(FULL + attackers + 1))
        chances, needed = [], np.zeros(len(self.places), np.int64)
        for total, low, high in self._sums(attackers, 1):
            here, mine = value[total][FULL + low : FULL + high], np.arange(low, high)
            theirs = total - mine
            here[-1] = total <= attackers  # the last position has no defender
            odds = self._chances.take(self._kinds(mine, theirs), 1)
            for (lost, killed), chance in zip(self._losses, odds, strict=True):
                here += chance * value[total - lost - killed][FULL + low - lost : FULL + high - lost]
            short = (here < enough - ROUNDING) | (here == 0)
            needed[theirs[short]] = mine[short] + 1
            if total >= self.defenders:
                chances.append(min(1.0, float(here[0])))
            value.pop(total - 2 * FULL, None)
        return Prospects(chances, needed)
