"""A stack of armies on its way through a chain of battles, with the exact chance of each size."""

from functools import cache, lru_cache
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from wartable.territory.dice import Dice, throw_odds
from wartable.territory.odds import TABLE_SIZE, quick_odds

Numbers: TypeAlias = NDArray[Any]
SIZES = np.arange(TABLE_SIZE + 1.0)
KEPT = 2**14


class Force:
    """Never changes. Past `TABLE_SIZE` armies, only its mean is followed."""

    __slots__ = ("armies", "chance", "dice", "spread")

    def __init__(self, dice: Dice, armies: float, spread: Numbers | None, chance: float = 1) -> None:
        self.dice = dice
        self.armies = armies
        """The mean, with the one that must stay behind."""
        self.spread = spread
        self.chance = chance
        """Of having won its last battle."""


@lru_cache(maxsize=KEPT)
def stack(armies: int, dice: Dice) -> Force:
    return Force(dice, armies, np.equal(SIZES, armies) * 1.0 if armies <= TABLE_SIZE else None)


@lru_cache(maxsize=KEPT)
def victors(force: Force, defenders: int) -> Force:
    """All who can move in, if the force beats so many defenders."""
    if force.spread is None or defenders > TABLE_SIZE:
        attackers = round(force.armies) - 1
        chance, lost = quick_odds(attackers, defenders, force.dice)
        left = stack(max(1, round((attackers - lost) / max(chance, 0.1))), force.dice)
        return Force(force.dice, left.armies, left.spread, chance)
    spread = force.spread @ _aftermath(defenders, force.dice)
    chance = float(spread.sum())
    if not chance:
        return Force(force.dice, 1, stack(1, force.dice).spread, 0)
    spread /= chance
    return Force(force.dice, float(spread @ SIZES), spread, min(1, chance))


@lru_cache(maxsize=KEPT)
def without(force: Force, detached: int) -> Force:
    """What is left when so many have been detached. It is one army at least."""
    if force.spread is None:
        return stack(max(1, round(force.armies) - detached), force.dice)
    spread = np.bincount(np.maximum(1, SIZES - detached).astype(int), force.spread, len(SIZES))
    return Force(force.dice, float(spread @ SIZES), spread)


@cache
def _aftermath(defenders: int, dice: Dice) -> Numbers:
    """By the armies on the attacking territory, the chance to win with each number free to move in."""
    if not defenders:
        return np.eye(len(SIZES), k=-1)
    table = np.zeros((len(SIZES), len(SIZES)))
    for armies in range(2, len(SIZES)):
        if thrown := dice.thrown(armies - 1, defenders):
            for (lost, killed), chance in throw_odds(*thrown).items():
                later = _aftermath(defenders - killed, dice) if killed else table
                table[armies] += float(chance) * later[armies - lost]
    return table


@cache
def _tolls(dice: Dice) -> tuple[list[float], list[float]]:
    tolls = [quick_odds(TABLE_SIZE, defenders, dice)[1] for defenders in (0, 1, 2, 3, 20)]
    return [0, 1, 2, 3, 20, 2e10], [*tolls, 1e9 * tolls[-1]]


def toll(defenders: Numbers, dice: Dice) -> Numbers:
    """The mean losses of a large stack against so many defenders."""
    return np.interp(defenders, *_tolls(dice))
