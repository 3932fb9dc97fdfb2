"""The exact odds of a battle in which no card or module takes part.

The battle's own stages say which dice an army has, and what a Hit or a Flee leaves of it.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from functools import cache
from itertools import product
from typing import NamedTuple

import numpy as np

from wartable.core.calculator import Ending
from wartable.games.vikings.combat import fighters, strike
from wartable.games.vikings.factions import ALLIES, ENEMY, VIKINGS, Face, Side, Troops
from wartable.games.vikings.roll import ChooseCasualty, Flee, dice_for
from wartable.games.vikings.state import Vikings, battle_of, seat_of

UNDECIDED = 1e-13
"""Rolls are added until the chance that both sides still stand is less than this."""
NEGLIGIBLE = 1e-19


class Army(NamedTuple):
    troops: Troops
    fyrd: int
    bloodied: bool


def _army_of(play: Vikings, side: Side) -> Army:
    battle = battle_of(play)
    elite, common = (play.state.units[faction][battle.shire] for faction in ALLIES[side])
    return Army((elite, common), battle.fyrd[side], side == VIKINGS and battle.bloodied)


@cache
def _results(faces: tuple[Face, ...], dice: int) -> list[tuple[int, int, float]]:
    """Each number of Hits and of Flees, with its chance."""
    ways = Counter((fall.count("hit"), fall.count("flee")) for fall in product(faces, repeat=dice))
    return [(hits, flees, count / ways.total()) for (hits, flees), count in ways.items()]


class Host:
    """Every army to which a side can dwindle, and the chances of going from one to another."""

    def __init__(self, play: Vikings, side: Side, starts: Iterable[Army]) -> None:
        self.play, self.side = play.copy(), side
        self.armies = list(dict.fromkeys(starts))
        self.numbers = {army: number for number, army in enumerate(self.armies)}
        standing, dice, after_hit = [], [], []
        self._after_flee: list[dict[str, int]] = []
        for army in self.armies:  # which grows meanwhile
            self._field(army, side)
            standing.append(bool(fighters(self.play, side)))
            dice.append(dice_for(self.play, side))
            self._after_flee.append({kind: self._fled(army, kind) for kind in dice[-1]})
            after_hit.append(self._hit(army) if standing[-1] else self.numbers[army])
        self.standing = np.array(standing)
        most, size = max(sum(own.values()) for own in dice), len(self.armies)
        self.after_hit = np.array(after_hit)
        """What one Hit leaves of each army."""
        self.rolls = np.zeros((most + 1, size, size))
        """For each number of Hits rolled: from each army to what the roll's Flees leave of it."""
        for number, own in enumerate(dice):
            for (hits, left), chance in self._roll(number, own).items():
                self.rolls[hits, number, left] = chance

    def _field(self, army: Army, roller: Side) -> None:
        battle = battle_of(self.play)
        for faction, count in zip(ALLIES[self.side], army.troops, strict=True):
            self.play.state.units[faction][battle.shire] = count
        battle.fyrd[self.side], battle.bloodied = army.fyrd, army.bloodied
        battle.roller, battle.lines = roller, ()

    def _left(self) -> int:
        army = _army_of(self.play, self.side)
        if army not in self.numbers:
            self.numbers[army] = len(self.armies)
            self.armies.append(army)
        return self.numbers[army]

    def _fled(self, army: Army, kind: str) -> int:
        self._field(army, self.side)
        battle_of(self.play).dice = ((kind, "flee"),)
        Flee().run(self.play)
        return self._left()

    def _hit(self, army: Army) -> int:
        self._field(army, ENEMY[self.side])
        casualty = ChooseCasualty().routine(self.play, seat_of(self.play, self.side))
        strike(self.play, self.side, casualty.to_json()["option"])
        return self._left()

    def _roll(self, number: int, dice: dict[str, int]) -> dict[tuple[int, int], float]:
        outcomes = {(0, number): 1.0}
        for kind, count in dice.items():
            before, outcomes = outcomes, defaultdict(float)
            results = _results(self.play.content.box.units[kind].faces, count)
            for ((so_far, army), chance), (hits, flees, likelihood) in product(before.items(), results):
                left = army
                for _ in range(flees):
                    left = self._after_flee[left][kind]
                outcomes[so_far + hits, left] += chance * likelihood
        return outcomes


def endings(openings: Sequence[Vikings]) -> list[Ending]:
    """From equally likely plays that all wait for the first roll of the battle."""
    battle = battle_of(openings[0])
    roller, target = (
        Host(openings[0], side, (_army_of(play, side) for play in openings))
        for side in (battle.roller, ENEMY[battle.roller])
    )
    # Both tables have a row for each army of the target, and a column for each of the roller.
    going = np.zeros((len(target.armies), len(roller.armies)))
    ended = np.zeros_like(going)
    for play in openings:
        row, column = (host.numbers[_army_of(play, host.side)] for host in (target, roller))
        going[row, column] += 1 / len(openings)
    while going.sum() > UNDECIDED or roller.side == battle.attacker:
        rows, columns = (np.flatnonzero(going.sum(axis=axis) > NEGLIGIBLE) for axis in (1, 0))
        live, after = going[np.ix_(rows, columns)], np.zeros_like(going)
        for roll in roller.rolls:  # each has one Hit more than the last
            struck, places = np.unique(rows, return_inverse=True)
            live, rows = np.equal.outer(np.arange(len(struck)), places) @ live, target.after_hit[struck]
            after[struck] += live @ roll[columns]
        going = after * np.outer(target.standing, roller.standing)
        roller, target, going, ended = target, roller, going.T, (ended + (after - going)).T

    attack, defence = target, roller
    found: dict[tuple[int, int, bool], float] = defaultdict(float)
    for mine, theirs in np.argwhere(ended > 0).tolist():
        left = sum(attack.armies[mine].troops), sum(defence.armies[theirs].troops)
        found[*left, bool(attack.standing[mine])] += float(ended[mine, theirs])
    return [Ending(*ending, chance) for ending, chance in found.items()]
