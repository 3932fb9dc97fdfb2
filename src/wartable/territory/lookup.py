"""`quick_odds` as tables, for bots that ask many thousand times."""

from functools import cache

from wartable.territory.dice import Dice
from wartable.territory.odds import quick_odds

KEPT = 200
"""Chances for larger armies are worked out each time."""


class Against(dict[int, float]):
    """The chance to beat so many defenders, by the attackers able to fight."""

    def __init__(self, defenders: int, dice: Dice) -> None:
        self.defenders, self.dice = defenders, dice

    def __missing__(self, attackers: int) -> float:
        chance = quick_odds(attackers, self.defenders, self.dice)[0]
        if attackers <= KEPT:
            self[attackers] = chance
        return chance


class Chances(dict[int, Against]):
    """`chances[defenders][attackers]`."""

    def __init__(self, dice: Dice) -> None:
        self.dice = dice

    def __missing__(self, defenders: int) -> Against:
        row = Against(defenders, self.dice)
        if defenders <= KEPT:
            self[defenders] = row
        return row


@cache
def chances(dice: Dice) -> Chances:
    return Chances(dice)
