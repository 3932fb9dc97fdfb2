"""The map as a plan would leave it, and what changes to it are worth to one side."""

from collections.abc import Sequence
from functools import cached_property
from math import erf, sqrt
from typing import TypeAlias

import numpy as np
from msgspec.structs import replace

from wartable.core.strategy import Weights
from wartable.games.vikings.bot.fights import Array
from wartable.games.vikings.factions import (
    ALLIES,
    ENGLISH,
    FACTIONS,
    SIDE,
    VIKINGS,
    Faction,
    Shire,
    Side,
    Troops,
)
from wartable.games.vikings.pieces import strongholds
from wartable.games.vikings.state import Vikings, active_side
from wartable.games.vikings.strategy.clock import Clock, clock
from wartable.games.vikings.strategy.goals import goals
from wartable.games.vikings.strategy.judge import Camp, Judge, judge

Change: TypeAlias = tuple[tuple[Shire, Camp], ...]

BATCH = 200
"""Boards judged at once. More would set NumPy's matrix library starting threads."""
EMPTY = Camp()


def joined(camp: Camp, side: Side, coming: Troops, leader: str | None = None) -> Camp:
    elite, common = camp.troops(side)
    leaders = (*camp.leaders, leader) if leader else camp.leaders
    if side == VIKINGS:
        return replace(camp, vikings=(elite + coming[0], common + coming[1]), leaders=leaders)
    return replace(camp, english=(elite + coming[0], common + coming[1]), leaders=leaders)


def left(camp: Camp, side: Side, going: Troops, leader: str | None = None) -> Camp:
    camp = joined(camp, side, (-going[0], -going[1]))
    return replace(camp, leaders=tuple(name for name in camp.leaders if name != leader)) if leader else camp


def moved(
    camps: Sequence[Camp], side: Side, source: Shire, target: Shire, going: Troops, leader: str | None = None
) -> Change:
    here, there = left(camps[source], side, going, leader), joined(camps[target], side, going, leader)
    return (source, here), (target, there)


def troops_of(faction: Faction, number: int) -> Troops:
    return (number, 0) if faction == ALLIES[SIDE[faction]][0] else (0, number)


class Board:
    def __init__(self, judge: Judge, side: Side, camps: list[Camp], measures: Array | None = None) -> None:
        self.judge, self.side, self.camps = judge, side, camps
        if measures is None:
            measures = np.array([judge.measures(*camp) for camp in enumerate(camps)]).T
        self.measures = measures

    def after(self, change: Change) -> "Board":
        camps, measures = self.camps[:], self.measures.copy()
        for shire, camp in change:
            camps[shire], measures[:, shire] = camp, self.judge.measures(shire, camp)
        return Board(self.judge, self.side, camps, measures)

    @cached_property
    def hostile(self) -> frozenset[Shire]:
        if self.side == VIKINGS:
            return frozenset([shire for shire, camp in enumerate(self.camps) if camp.english != (0, 0)])
        return frozenset([s for s, camp in enumerate(self.camps) if camp.vikings != (0, 0) or camp.fort])

    def _values(self, changes: Sequence[Change]) -> Array:
        numbers: dict[tuple[Shire, Camp], int] = {}
        picks = [numbers.setdefault(part, len(numbers)) for change in changes for part in change]
        boards = np.repeat(self.measures[:, None], len(changes), axis=1)
        if picks:
            owners = np.repeat(np.arange(len(changes)), [len(change) for change in changes])
            shires = np.array([shire for shire, _ in numbers])[picks]
            boards[:, owners, shires] = np.array([self.judge.measures(*part) for part in numbers])[picks].T
        return self.judge.values(boards)

    def gains(self, changes: Sequence[Change]) -> list[float]:
        """What each change is worth to the side. Rounded, since the last digits differ between machines."""
        changes = [(), *changes]
        batches = [self._values(changes[at : at + BATCH]) for at in range(0, len(changes), BATCH)]
        values = np.concatenate(batches) * (1 if self.side == VIKINGS else -1)
        gains: list[float] = (values[1:] - values[0]).round(4).tolist()
        return gains

    def best(self, changes: Sequence[Change]) -> tuple[int, float]:
        """The number of the change that gains most, and its gain. With none, nothing is gained."""
        gains = self.gains(changes) if changes else [0.0]
        return gains.index(max(gains)), max(gains)

    def chance_at(self, shire: Shire, camp: Camp) -> float:
        """That the side wins the battle there."""
        chance = self.judge.outcome(shire, camp).chance
        return chance if self.side == VIKINGS else 1 - chance

    def chance_of_peace(self, drift: float = 0) -> float:
        """That the score at the horizon, and so many more cities for the Vikings, wins for the side."""
        boards = self.measures[:, None]
        lead, doubt = self.judge.lead(boards, self.judge.prospects(boards))
        chance = 0.5 + 0.5 * erf((lead[0] + drift) / sqrt(2 * (doubt[0] ** 2 + abs(drift))))
        return round(1 - chance if self.side == ENGLISH else chance, 4)


def board_of(play: Vikings, side: Side, weights: Weights, time: Clock | None = None) -> Board:
    state, forts = play.state, strongholds(play)
    camps = [
        Camp(units[:2], units[2:]) if any(units) else EMPTY
        for units in zip(*(state.units[faction] for faction in FACTIONS), strict=True)
    ]
    for leader, shire in sorted(state.leaders.items()):
        camps[shire] = replace(camps[shire], leaders=(*camps[shire].leaders, leader))
    for shire in forts:
        camps[shire] = replace(camps[shire], fort=True)
    time = time or clock(play, unmoved=state.card is None)
    return Board(judge(play.content, weights, time, goals(play, side), active_side(play)), side, camps)
