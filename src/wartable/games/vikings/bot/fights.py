"""Exact odds of a battle without cards, in which nobody leaves by a Command and the cheapest units die first.

One table holds every pair of armies up to `LIMITS`. It is filled from the smallest armies up, one kind of
dice at a time. Larger armies are first cut down to its size.
"""

from functools import lru_cache
from itertools import product
from math import prod
from operator import gt
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from wartable.games.vikings.box import England, Unit
from wartable.games.vikings.factions import ENGLISH, FACTIONS, FYRD, VIKINGS, Side, Troops

Array: TypeAlias = NDArray[Any]

KINDS = (*FACTIONS, FYRD)
LIMITS = (7, 12, 6, 11, 5)
SHAPE = (2, *(limit + 1 for limit in LIMITS))
"""A state: whether a Viking has been Hit, and the pieces of each kind."""
ROLLS = (2, 3, 4, 0, 1)
"""The kinds in the order in which they roll: the English, then the Vikings."""
FIRST = {ENGLISH: 0, VIKINGS: 3}
"""Where in `ROLLS` each side starts."""
WIN, LEFT, FLED, MEASURES = 0, 1, 5, 7
"""Columns of the table: a Viking win, the survivors of four factions, and the fled units of two sides."""
FYRD_CARDS = (2, 3, 4, 5)
TRADE = 1.6
"""About how many English two great armies lose for each Viking."""
FLIGHT = (0.2, 0.33)
"""The share of those losses that flee: of the Vikings and of the English."""
OUTMATCHED = 7
"""An army of this size or less cannot expect to beat one that is too large for the table."""


class Outcome(NamedTuple):
    chance: float
    """That the Vikings win."""
    vikings: tuple[float, float]
    """Their survivors, if they do."""
    english: tuple[float, float]
    """The English survivors, if not."""
    fled: tuple[float, float]
    """Of the Vikings and of the English."""
    overrun: float
    """The chance that the side that rolls second wins by its first roll."""


def _throws(unit: Unit) -> dict[tuple[int, int], Array]:
    """The chance of so many Hits and Flees, by the number of dice."""
    chances: dict[tuple[int, int], Array] = {}
    for dice in range(unit.dice + 1):
        for faces in product(unit.faces, repeat=dice):
            result = faces.count("hit"), faces.count("flee")
            chances.setdefault(result, np.zeros(unit.dice + 1, np.float32))[dice] += 6**-dice
    return chances


class Dice:
    """What one kind's dice do to the state of a battle."""

    def __init__(self, kind: int, unit: Unit, pieces: Array, struck: Array) -> None:
        throws = _throws(unit)
        hits, flees = np.array(list(throws)).T
        self.dice = np.minimum(pieces, unit.dice)
        self.chances = np.array(list(throws.values())).T
        self.fled = self.chances @ flees * (KINDS[kind] != FYRD)
        self.column = FLED + (kind > 1)
        after = [np.arange(len(pieces), dtype=np.int32)]
        for _ in range(unit.dice):
            after.append(struck[after[-1]])
        self._after, self._hits = np.stack(after, axis=1), hits
        self._flights = (flees * prod(SHAPE[kind + 2 :])).astype(np.int32)

    def results(self, states: Array) -> tuple[Array, Array]:
        """For each state, the states that can follow, and their chances."""
        following = np.maximum(self._after[states][:, self._hits] - self._flights, 0)
        return following, self.chances[self.dice[states]]


def _struck(states: Array) -> dict[Side, Array]:
    """The state after each side has taken one Hit (VK-31, VK-32)."""
    bloodied, berserkers, norsemen, housecarls, thegns, fyrd = states
    elite = (berserkers > 0) & ((bloodied == 0) | (norsemen == 0))
    vikings = (bloodied | 1, berserkers - elite, norsemen - (~elite & (norsemen > 0)), *states[3:])
    last = (fyrd + thegns == 0) & (housecarls > 0)
    english = (*states[:3], housecarls - last, thegns - ((fyrd == 0) & (thegns > 0)), fyrd - (fyrd > 0))
    same, is_empty = np.arange(len(fyrd)), berserkers + norsemen == 0
    return {
        VIKINGS: np.where(is_empty, same, np.ravel_multi_index(vikings, SHAPE)).astype(np.int32),
        ENGLISH: np.ravel_multi_index(english, SHAPE).astype(np.int32),
    }


class Table:
    def __init__(self, units: tuple[Unit, ...]) -> None:
        states = np.indices(SHAPE, dtype=np.int8).reshape(len(SHAPE), -1)
        struck = _struck(states)
        self.rolls = [
            Dice(kind, units[kind], states[kind + 1], struck[ENGLISH if kind < 2 else VIKINGS])
            for kind in ROLLS
        ]
        vikings, english = states[1:3].sum(axis=0), states[3:].sum(axis=0)
        self.over = (vikings == 0) | (english == 0)
        self.ends = np.zeros((len(vikings), MEASURES), np.float32)
        self.ends[:, WIN], self.ends[:, LEFT:FLED] = vikings > 0, states[1:5].T
        values = np.zeros((len(ROLLS), *self.ends.shape), np.float32)
        sizes = vikings + english
        for size in range(sizes.max() + 1):
            self._solve(values, np.flatnonzero(sizes == size))
        self.values = {side: values[step].copy() for side, step in FIRST.items()}
        self._overruns: dict[Side, Array] = {}

    def _solve(self, values: Array, states: Array) -> None:
        """Fill in the states of one size. Dice that change nothing pass the same state on, in a circle."""
        known, idle, over = [], [], self.over[states]
        for step, roll in enumerate(self.rolls):
            following, chances = roll.results(states)
            # The rows of these states are still zero, so only changes count here.
            worth = (chances[:, None] @ values[(step + 1) % len(ROLLS)].take(following, axis=0))[:, 0]
            worth[:, roll.column] += roll.fled[roll.dice[states]]
            stays = (chances * (following == states[:, None])).sum(axis=1, keepdims=True)
            if step in FIRST.values():
                worth[over], stays[over] = self.ends[states[over]], 0
            known.append(worth)
            idle.append(stays)
        circle = np.zeros_like(known[0])
        for worth, stays in zip(known[::-1], idle[::-1], strict=True):
            circle = worth + stays * circle
        value = circle / (1 - np.prod(idle, axis=0))
        for step in reversed(range(len(ROLLS))):
            values[step, states] = value = known[step] + idle[step] * value

    def overruns(self, roller: Side) -> Array:
        """By state, the chance that the other side has won once each has rolled."""
        if roller not in self._overruns:
            states = np.arange(len(self.over))
            won = (self.over & (self.ends[:, WIN] == (roller == ENGLISH))).astype(np.float32)
            chance = won
            for turn in reversed(range(len(ROLLS))):
                step = (FIRST[roller] + turn) % len(ROLLS)
                following, chances = self.rolls[step].results(states)
                chance = np.einsum("sr,sr->s", chances, chance[following])
                chance = np.where(self.over, won, chance) if step in FIRST.values() else chance
            self._overruns[roller] = chance
        return self._overruns[roller]


def after_hits(army: Troops, hits: int) -> Troops:
    """The common units go first."""
    return max(0, min(army[0], sum(army) - hits)), max(0, army[1] - hits)


def _worn(army: Troops, losses: int, limit: int) -> Troops:
    """The army after losses, which fall first on elite units that the table has no room for."""
    excess = min(losses, max(0, army[0] - limit))
    return after_hits((army[0] - excess, army[1]), losses - excess)


def _cut(vikings: Troops, english: Troops) -> tuple[Troops, Troops]:
    """Two great armies wear each other down until they fit the table, or one is outmatched."""
    armies, losses = (vikings, english), 0
    while min(map(sum, armies)) > OUTMATCHED and any(map(gt, (*armies[0], *armies[1]), LIMITS)):
        losses += 1
        armies = _worn(vikings, losses, LIMITS[0]), _worn(english, round(TRADE * losses), LIMITS[2])
    return armies


class Fights:
    """The odds for one set of dice."""

    def __init__(self, units: tuple[Unit, ...]) -> None:
        self._table = Table(units)

    @lru_cache(maxsize=50_000)  # noqa: B019 (bounded, as is the number of instances)
    def outcome(
        self,
        vikings: Troops,
        english: Troops,
        roller: Side,
        fyrd: int = 0,
        levy: bool = False,
        bloodied: bool = False,
    ) -> Outcome:
        """The roller is next to roll. With `levy`, the English are yet to draw a Fyrd card."""
        before = sum(vikings), sum(english)
        vikings, english = _cut(vikings, english)
        armies = (*vikings, *english)
        fighting = [min(units, limit) for units, limit in zip(armies, LIMITS, strict=False)]
        state = int(bloodied)
        for units, size in zip((*fighting, 0), SHAPE[1:], strict=True):
            state = state * size + units
        states = [state + min(fyrd + card, LIMITS[-1]) for card in (FYRD_CARDS if levy else (0,))]
        row = (self._table.values[roller][states].sum(axis=0) / len(states)).tolist()
        overrun = float(self._table.overruns(roller)[states].sum()) / len(states)
        chance = min(1.0, row[WIN])
        shares = (chance, chance, 1 - chance, 1 - chance)
        left = [
            min(fighting[kind], row[LEFT + kind] / max(share, 1e-4)) + armies[kind] - fighting[kind]
            for kind, share in enumerate(shares)
        ]
        fled = (
            row[FLED] + FLIGHT[0] * (before[0] - sum(vikings)),
            row[FLED + 1] + FLIGHT[1] * (before[1] - sum(english)),
        )
        return Outcome(chance, (left[0], left[1]), (left[2], left[3]), fled, overrun)


@lru_cache(maxsize=2)
def _fights(units: tuple[Unit, ...]) -> Fights:
    return Fights(units)


def fights(content: England) -> Fights:
    return _fights(tuple(content.box.units[kind] for kind in KINDS))
