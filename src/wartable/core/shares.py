"""How sure a share of sampled games or battles is."""

from math import sqrt

Z95 = 1.959964


def wilson(successes: float, trials: int, z: float = Z95) -> tuple[float, float]:
    """Wilson's 95% interval for a share, which holds near 0 and 1 too."""
    if not trials:
        return 0.0, 1.0
    share, spread = successes / trials, z**2 / trials
    middle = (share + spread / 2) / (1 + spread)
    half = sqrt(spread * (share * (1 - share) + spread / 4)) / (1 + spread)
    return max(0.0, middle - half), min(1.0, middle + half)
