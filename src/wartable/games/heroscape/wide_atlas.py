"""The bots' tables of a wide field. Time and memory grow with its spaces, and not with their square."""

from collections.abc import Mapping, Sequence
from functools import cache, lru_cache, partial
from heapq import heapify, heappop, heappush
from math import inf
from typing import TypeAlias

import numpy as np

from wartable.games.heroscape.atlas import (
    FARTHEST,
    NO_WAY,
    RISES,
    USUAL_HEIGHT,
    WINGS,
    Array,
    Atlas,
    Square,
    Walker,
    step_costs,
    walker,
)
from wartable.games.heroscape.cards import Card
from wartable.games.heroscape.sight import ROW, cells_crossed, skyline
from wartable.games.heroscape.wide import Matrix
from wartable.hexgrid.coordinates import ORIGIN
from wartable.hexgrid.grid import NOWHERE, Space

Links: TypeAlias = Sequence[Sequence[tuple[Space, int]]]

HORIZON = 25
"""Up to so much Move, walks from a space are exact. Beyond, they are estimated from the straight line."""


@cache
def _lines() -> tuple[Array, Array, Array, Array]:
    """The offsets in sight; and by offset and shift, the cells between and where the line crosses each."""
    offsets = [q + ROW * r for q, r in ORIGIN.within(FARTHEST - 1) if q or r]
    table = np.zeros((len(offsets), 2, 2 * FARTHEST, 3))
    for number, offset in enumerate(offsets):
        for shift, line in enumerate(cells_crossed(offset)):
            table[number, shift, : len(line) - 2] = np.array(line)[1:-1]
    return np.array(offsets), table[..., 0].astype(int), table[..., 1], table[..., 2]


def _spread(links: Links, starts: Mapping[Space, float], most: float = inf) -> list[float]:
    """The least cost of each space from starts that have costs of their own."""
    costs, queue = [inf] * len(links), [(cost, space) for space, cost in starts.items()]
    for cost, space in queue:
        costs[space] = cost
    heapify(queue)
    while queue:
        spent, space = heappop(queue)
        if spent <= min(costs[space], most):
            for near, cost in links[space]:
                if spent + cost < costs[near]:
                    costs[near] = spent + cost
                    heappush(queue, (spent + cost, near))
    return costs


class _Gait:
    """The steps of figures that walk alike."""

    def __init__(self, atlas: "WideAtlas", costs: Mapping[tuple[Space, Space], int], flies: bool) -> None:
        self.atlas, spaces = atlas, atlas.terrain.grid.spaces
        self.out: list[list[tuple[Space, int]]] = [[] for _ in spaces]
        self.into: list[list[tuple[Space, int]]] = [[] for _ in spaces]
        for (start, end), cost in costs.items():
            self.out[start].append((end, cost))
            self.into[end].append((start, cost))
        self.walks = atlas.far if flies else Matrix(len(spaces), self._walks_from)

    def _walks_from(self, space: Space) -> Array:
        near = np.array(_spread(self.out, {space: 0}, HORIZON))
        return np.where(near < inf, near, self.atlas.terrain.grid.reach(space) + NO_WAY).astype(np.int16)

    def to(self, goals: Mapping[Space, float]) -> Array:
        found = np.array(_spread(self.into, goals))
        reach = self.atlas.terrain.grid.reach
        best = sorted(goals, key=goals.__getitem__)[:FARTHEST]
        return np.where(
            found < inf, found, np.min([reach(goal) + goals[goal] for goal in best], axis=0) + NO_WAY
        )


class WideAtlas(Atlas):
    def _tabulate(self) -> None:
        terrain, width = self.terrain, len(self.levels)
        sky, margin = skyline(terrain, ()), (FARTHEST + 1) * ROW
        self._cells = np.array(sky.cells) + margin
        self._grounds = np.pad(np.array(sky.grounds), margin, constant_values=-inf)
        self._grounds[self._cells[list(terrain.doors)]] = inf
        self._floors = np.full((2, len(self._grounds)), NOWHERE)
        for stack in terrain.grid.stacks.values():
            self._floors[: len(stack), self._cells[stack[0]]] = stack

        matrix = partial(Matrix, width)
        self.far = matrix(lambda at: np.frombuffer(terrain.round_gaps[at], np.uint8).astype(np.int16))
        self.rise = matrix(lambda at: (np.sign(self.levels[at] - self.levels) + 1).astype(np.uint8))
        self.shot = matrix(self._shots_from)
        self.angles_on = matrix(lambda at: self.shot[at] * RISES + (RISES - 1 - self.rise[at]))
        self._gait = lru_cache(maxsize=16)(self._gait_of)

    def _shots_from(self, start: Space) -> Array:
        """Gaps in the field are taken not to lengthen a shot."""
        terrain, (offsets, crossed, enter, leave) = self.terrain, _lines()
        floor, line = np.nonzero(self._floors[:, self._cells[start] + offsets] != NOWHERE)
        ends = self._floors[floor, self._cells[start] + offsets[line]]
        rise = (self.levels[ends] - self.levels[start])[:, None, None]
        lowest = self.levels[start] + USUAL_HEIGHT - 0.5 + np.minimum(rise * enter[line], rise * leave[line])
        clear = (lowest >= self._grounds[self._cells[start] + crossed[line]]) | (crossed[line] == 0)
        seen = ends[clear.all(axis=2).any(axis=1)]
        shots = np.full(len(self.levels), FARTHEST, dtype=np.uint8)
        shots[seen] = np.maximum(terrain.grid.reach(start)[seen], 2)
        for near in terrain.grid.around[start]:
            if terrain.touch(start, USUAL_HEIGHT, near, USUAL_HEIGHT):
                shots[near] = 1
        return shots

    def _gait_of(self, walks: Walker | None) -> _Gait:
        if walks is None:
            flights = {(at, near): 1 for at, ring in enumerate(self.terrain.grid.around) for near in ring}
            return _Gait(self, flights, flies=True)
        return _Gait(self, step_costs(self.terrain, walks), flies=False)

    def _gait_for(self, card: Card) -> _Gait:
        return self._gait(walker(self.terrain, card) if WINGS.isdisjoint(card.has) else None)

    def walks(self, card: Card) -> Square:
        return self._gait_for(card).walks

    def walks_to(self, card: Card, goals: list[Space]) -> Array:
        return self._gait_for(card).to(dict.fromkeys(goals, 0))

    def best_within_reach(self, card: Card, goals: Array, values: Array, price: float) -> Array:
        """For each space, the most that a goal is worth, less the price of each point of Move to it."""
        starts = dict(zip(np.flatnonzero(goals).tolist(), (-values / price).tolist(), strict=True))
        return -price * self._gait_for(card).to(starts)
