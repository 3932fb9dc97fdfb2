"""What each kind of unit does and is worth, against what it costs. docs/lab.md gives the method."""

from collections import Counter
from math import sqrt

import numpy as np
from msgspec import Struct

from wartable.core.census import CENTS
from wartable.core.shares import Z95
from wartable.lab.intervals import Estimate, margin, z_for
from wartable.lab.outcome import Outcome

FEWEST_GAMES = 10
"""A unit that was in fewer gets no interval."""
SURE_RATE = 3
"""The standard errors by which spending more must be seen to win more, before wins can be put in points."""


class UnitValue(Struct, frozen=True):
    name: str
    cost: int
    games: int
    copies: int
    destroyed: Estimate
    """The cost of what one copy destroys in a battle."""
    worth: Estimate | None = None
    """The cost at which one copy would do as much for winning as the other units do. Needs random armies."""
    verdict: str = ""
    """`cheap` or `dear`, if its worth differs from its cost even with so many units tested."""


class _Sums(Struct):
    cost: int
    games: int = 0
    copies: int = 0
    destroyed: int = 0
    copies_squared: int = 0
    destroyed_squared: int = 0
    products: int = 0

    def add(self, copies: int, destroyed: int) -> None:
        self.games += 1
        self.copies += copies
        self.destroyed += destroyed
        self.copies_squared += copies**2
        self.destroyed_squared += destroyed**2
        self.products += copies * destroyed

    def per_copy(self) -> Estimate:
        """The copies in one game share their luck, so the interval counts games."""
        mean = self.destroyed / self.copies
        scatter = self.destroyed_squared - 2 * mean * self.products + mean**2 * self.copies_squared
        half = margin(scatter, self.games) if self.games >= FEWEST_GAMES else None
        if half is None:
            return Estimate(mean / CENTS)
        return Estimate.about(mean / CENTS, half * self.games / self.copies / CENTS, least=0)


class UnitTally:
    def __init__(self, random_armies: bool) -> None:
        self._random_armies = random_armies
        self._sums: dict[str, _Sums] = {}
        # The normal equations of the first seat's lead in wins over the second, on its lead in each unit.
        # The name None is the constant, which takes up any advantage of the seat itself.
        self._cross: Counter[tuple[str | None, str | None]] = Counter()
        self._with_result: Counter[str | None] = Counter()
        self._result_squared = 0

    def add(self, outcome: Outcome) -> None:
        for unit in outcome.units:
            self._sums.setdefault(unit.name, _Sums(unit.cost)).add(sum(unit.copies), unit.destroyed)
        if self._random_armies and outcome.units:
            result = (0 in outcome.winners) - (1 in outcome.winners)
            leads: dict[str | None, int] = {None: 1}
            leads.update((unit.name, unit.copies[0] - unit.copies[1]) for unit in outcome.units)
            self._result_squared += result**2
            for name, lead in leads.items():
                self._with_result[name] += lead * result
                self._cross.update({(name, other): lead * its for other, its in leads.items()})

    def values(self) -> list[UnitValue]:
        worths = self._worths()
        widening = z_for(len(worths)) / Z95
        values = []
        for name, sums in sorted(self._sums.items(), key=lambda named: (named[1].cost, named[0])):
            worth, verdict = None, ""
            if name in worths:
                value, half = worths[name]
                worth = Estimate.about(value, half)
                verdict = ("", "cheap", "dear")[Estimate.about(value, half * widening).against(sums.cost)]
            values.append(
                UnitValue(name, sums.cost, sums.games, sums.copies, sums.per_copy(), worth, verdict)
            )
        return values

    def _worths(self) -> dict[str, tuple[float, float]]:
        """Each unit's effect on the result over that of an average point, with half its interval."""
        names = sorted(name for name in self._sums if self._cross[name, name])
        terms, games = [*names, None], self._cross[None, None]
        if not names or games < 2 * len(terms):
            return {}
        cross = np.array([[self._cross[one, other] for other in terms] for one in terms], dtype=float)
        if np.linalg.matrix_rank(cross) < len(terms):
            return {}
        with_result, inverse = np.array([self._with_result[term] for term in terms]), np.linalg.inv(cross)
        effects = inverse @ with_result
        covariance = inverse * max(0, self._result_squared - effects @ with_result) / (games - len(terms))

        points = sum(self._sums[name].copies * self._sums[name].cost for name in names)
        weights = np.array([*(self._sums[name].copies / points for name in names), 0])
        rate = weights @ effects
        if rate <= SURE_RATE * sqrt(max(0, weights @ covariance @ weights)):
            return {}
        worths = {}
        for place, name in enumerate(names):
            if self._sums[name].games >= FEWEST_GAMES:
                worth = effects[place] / rate
                slope = -worth * weights / rate  # of the worth, by each effect
                slope[place] += 1 / rate
                worths[name] = float(worth), Z95 * sqrt(max(0, slope @ covariance @ slope))
        return worths
