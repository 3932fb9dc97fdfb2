"""The exact odds of several attacks on one unit."""

from functools import lru_cache
from typing import TypeAlias

from wartable.games.banners.vocabulary import MOST_DICE
from wartable.hexgrid import dice

Blow: TypeAlias = tuple[int, int, int]
"""The attack dice, the defence dice, and the most wounds that it can deal."""
Blows: TypeAlias = tuple[Blow, ...]
ONE_DIE: Blows = ((1, 0, 1),)


@lru_cache(maxsize=1024)
def _dealt(die: dice.Die, power: int, defense: int, most: int) -> list[float]:
    return list(map(float, dice.capped(dice.wound_odds(die, power, defense, "sword"), most)))


@lru_cache(maxsize=1 << 15)
def _wounds_after(die: dice.Die, life: int, blows: Blows) -> list[float]:
    """The chance of each number of wounds, from none to the `life` that defeats the unit."""
    if not blows:
        return [1.0] + [0.0] * life
    chances = [0.0] * (life + 1)
    for before, chance in enumerate(_wounds_after(die, life, blows[:-1])):
        for more, likelihood in enumerate(_dealt(die, *blows[-1])):
            chances[min(life, before + more)] += chance * likelihood
    return chances


@lru_cache(maxsize=1 << 15)
def summary(die: dice.Die, life: int, blows: Blows) -> tuple[float, float]:
    """The wounds to expect, and the chance of defeat."""
    chances = _wounds_after(die, life, tuple(sorted(blows)))
    return sum(count * chance for count, chance in enumerate(chances)), chances[-1]


@lru_cache(maxsize=4096)
def defended(blows: Blows, more: int) -> Blows:
    """The same blows against so many more defence dice, or fewer."""
    return tuple((power, max(0, min(MOST_DICE, defense + more)), most) for power, defense, most in blows)


class Toll(dict[Blows, tuple[float, float]]):
    """For one unit and any blows: the worth that it can expect to lose, and its chance to stand."""

    def __init__(self, die: dice.Die, life: int, wound: float, defeat: float) -> None:
        self.die, self.life, self.wound, self.defeat = die, life, wound, defeat

    def __missing__(self, blows: Blows) -> tuple[float, float]:
        wounds, defeat = summary(self.die, self.life, blows)
        self[blows] = found = wounds * self.wound + defeat * self.defeat, 1 - defeat
        return found
