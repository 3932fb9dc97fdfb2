"""How sure a figure from sampled games is."""

from math import inf, sqrt
from statistics import NormalDist

from msgspec import Struct

from wartable.core.shares import Z95


def z_for(tests: int) -> float:
    """So many intervals of this many standard errors all hold at once 95% of the time (Bonferroni)."""
    return NormalDist().inv_cdf(1 - 0.025 / max(1, tests))


def margin(scatter: float, count: int, z: float = Z95) -> float | None:
    """Half the interval of a mean, from the sum of squares about it; `None` if the values are too few.

    It inverts the score test, and so is wider than Student's where there are few values.
    """
    return z * sqrt(max(0, scatter) / (count * (count - z**2))) if count > z**2 + 1 else None


class Estimate(Struct, frozen=True):
    """A figure with its interval, if there were games enough for one."""

    value: float
    low: float | None = None
    high: float | None = None

    @classmethod
    def about(cls, value: float, half: float | None, least: float = -inf, most: float = inf) -> "Estimate":
        """The interval stops at the least and the most that the figure can be."""
        return cls(value) if half is None else cls(value, max(least, value - half), min(most, value + half))

    def against(self, par: float) -> int:
        """1 if the whole interval is above par, -1 if it is below, and else 0."""
        if self.low is None or self.high is None:
            return 0
        return (self.low > par) - (self.high < par)
