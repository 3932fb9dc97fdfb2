"""Dice with symbols for faces, and their exact odds."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from fractions import Fraction
from functools import lru_cache
from math import comb
from typing import TypeAlias

from msgspec import Struct

Odds: TypeAlias = tuple[Fraction, ...]
"""The chance of exactly 0, 1, 2 and so on."""


class Die(Struct, frozen=True):
    """Each face shows one symbol. A roll is made of face numbers, from 1: `play.roll(seat, n, die.sides)`."""

    faces: tuple[str, ...]

    @property
    def sides(self) -> int:
        return len(self.faces)

    def symbols(self, roll: Iterable[int]) -> tuple[str, ...]:
        return tuple([self.faces[number - 1] for number in roll])

    def chance(self, symbol: str) -> Fraction:
        return Fraction(self.faces.count(symbol), self.sides)

    def surplus(self, shown: Sequence[str], symbol: str) -> float:
        """How many more of the dice show the symbol than could be expected."""
        return shown.count(symbol) - len(shown) * self.faces.count(symbol) / len(self.faces)


@lru_cache(maxsize=1024)
def count_odds(die: Die, dice: int, symbol: str) -> Odds:
    """How many of so many dice show the symbol."""
    chance = die.chance(symbol)
    return tuple(comb(dice, n) * chance**n * (1 - chance) ** (dice - n) for n in range(dice + 1))


def unblocked(hits: int, shields: int) -> int:
    """Each hit beyond the shields is a wound."""
    return max(0, hits - shields)


@lru_cache(maxsize=4096)
def wound_odds(die: Die, attack: int, defence: int, hit: str) -> Odds:
    """The wounds of so many attack dice against so many defence dice."""
    chances: dict[int, Fraction] = defaultdict(Fraction)
    for hits, hit_chance in enumerate(count_odds(die, attack, hit)):
        for shields, shield_chance in enumerate(count_odds(die, defence, "shield")):
            chances[unblocked(hits, shields)] += hit_chance * shield_chance
    return tuple(chances[count] for count in range(max(chances) + 1))


def at_least(odds: Odds, count: int) -> Fraction:
    return sum(odds[max(0, count) :], Fraction())


def capped(odds: Odds, most: int) -> Odds:
    """The odds when more than `most` counts as `most`, as wounds beyond a figure's life do."""
    return odds if len(odds) <= most + 1 else (*odds[:most], at_least(odds, most))


def mean(odds: Odds) -> Fraction:
    return sum((count * chance for count, chance in enumerate(odds)), Fraction())
