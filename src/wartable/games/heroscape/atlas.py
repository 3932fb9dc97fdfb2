"""Tables of a battlefield with which the bots weigh every space at once.

They take all figures to be of a usual Height, and leave out ruins and other figures. A bot checks the places
that it likes best against the rules.
"""

from functools import lru_cache
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from wartable.games.heroscape.cards import Card
from wartable.games.heroscape.footing import Footing, brinks, build_from, footing
from wartable.games.heroscape.sight import cells_crossed, skyline
from wartable.games.heroscape.terrain import Terrain, shortest_ways
from wartable.hexgrid.bits import Bits
from wartable.hexgrid.grid import Space

Array: TypeAlias = NDArray[Any]
Square: TypeAlias = Any
"""An array with an entry for each two spaces; on a wide field, a `wide.Matrix`."""

USUAL_HEIGHT = 4
FARTHEST = 14
"""The distance that stands for all that are out of sight, or out of any usual Range."""
RISES = 3
"""An attack is from below, from the same level, or from above."""
NO_WAY = 25
"""What is added to the straight distance where no walk leads."""
LADDER = 6
WINGS = frozenset(["flying", "stealth_flying", "super_leap", "swing_line"])


def _in_sight(terrain: Terrain, near: Array) -> Array:
    """Between the spaces that are near each other. Lines of one offset are tried together."""
    sky = skyline(terrain, ())
    cells, grounds = np.array(sky.cells), np.array(sky.grounds)
    eyes = np.array(terrain.levels) + USUAL_HEIGHT - 0.5
    grounds[cells[list(terrain.doors)]] = np.inf
    offsets = cells - cells[:, None]
    starts, ends = np.nonzero(near & (offsets > 0))
    order = np.argsort(offsets[starts, ends], kind="stable")
    kinds, firsts = np.unique(offsets[starts, ends][order], return_index=True)
    seen = np.zeros_like(near)
    for offset, pairs in zip(kinds.tolist(), np.split(order, firsts[1:]), strict=False):
        start, end = starts[pairs], ends[pairs]
        eye, rise = eyes[start, None], (eyes[end] - eyes[start])[:, None]
        for line in cells_crossed(offset):
            crossed, enter, leave = np.array(line)[1:-1].T
            lowest = eye + np.minimum(rise * enter, rise * leave)
            seen[start, end] |= (lowest >= grounds[cells[start, None] + crossed.astype(int)]).all(axis=1)
    return np.asarray(seen | seen.T)


class Atlas:
    def __init__(self, terrain: Terrain) -> None:
        spaces = terrain.grid.spaces
        self.terrain = terrain
        self.levels = np.array(terrain.levels)
        self.open = np.array(terrain.headroom) >= USUAL_HEIGHT
        self.hot = np.array([space in terrain.lava or space in terrain.lava_fields for space in spaces])
        self._tabulate()

    def _tabulate(self) -> None:
        terrain, spaces = self.terrain, self.terrain.grid.spaces
        self.far: Square = np.array([list(terrain.round_gaps[space]) for space in spaces], dtype=np.int16)
        self.rise: Square = (np.sign(self.levels[:, None] - self.levels) + 1).astype(np.uint8)
        """Of an attack from one space on another."""
        self.shot: Square = np.where(
            _in_sight(terrain, self.far < FARTHEST), np.maximum(self.far, 2), FARTHEST
        )
        """Its distance, which is 1 only between adjacent figures."""
        for space in spaces:
            for near in terrain.grid.around[space]:
                if terrain.touch(space, USUAL_HEIGHT, near, USUAL_HEIGHT):
                    self.shot[space, near] = 1
        self.angles_on: Square = (self.shot * RISES + self.rise).T.astype(np.uint8, order="C")
        """For a target's space and the attacker's, both in one number: the index of a duel's table."""

    def walks(self, card: Card) -> Square:
        """The Move that it takes from one space to another, with more for water, falls and doors."""
        return _walks_of(self, card)

    def walks_to(self, card: Card, goals: list[Space]) -> Array:
        """The same from each space to the nearest of these."""
        return np.asarray(self.walks(card)[:, goals].min(axis=1))


@lru_cache(maxsize=16)
def atlas_of(terrain: Terrain) -> Atlas:
    from wartable.games.heroscape.wide_atlas import WideAtlas  # which builds on this module

    return (WideAtlas if terrain.is_wide else Atlas)(terrain)


class Walker(NamedTuple):
    """All of a figure that decides what its walks cost."""

    footing: Footing
    falls: Bits
    fireproof: bool
    ladders: bool


def walker(terrain: Terrain, card: Card) -> Walker:
    build, ladders = build_from(card.height, 1, card.has), bool(terrain.ladders) and not card.is_big
    return Walker(footing(terrain, build, False), brinks(terrain, build.climb), build.fireproof, ladders)


def step_costs(terrain: Terrain, walks: Walker) -> dict[tuple[Space, Space], int]:
    found, falls, fireproof, ladders = walks
    costs = {}
    for space in terrain.grid.spaces:
        for end, cost in found.steps[space]:
            if fireproof or end not in terrain.lava:
                fall = falls >> space & 1 and all(back != space for back, _ in found.steps[end])
                costs[space, end] = (
                    cost + 2 * (found.halts >> end & 1) + 4 * fall + 2 * (end in terrain.doors)
                )
    for foot, top in terrain.ladders if ladders else ():
        costs[foot, top] = costs[top, foot] = LADDER
    return costs


@lru_cache(maxsize=512)
def _walks_of(atlas: Atlas, card: Card) -> Square:
    return _walks(atlas, walker(atlas.terrain, card)) if WINGS.isdisjoint(card.has) else atlas.far


@lru_cache(maxsize=128)
def _walks(atlas: Atlas, walks: Walker) -> Array:
    unknown = 10_000
    costs = np.full(atlas.far.shape, unknown, dtype=np.int16)
    np.fill_diagonal(costs, 0)
    for step, cost in step_costs(atlas.terrain, walks).items():
        costs[step] = cost
    costs = shortest_ways(costs)
    return np.where(costs < unknown, costs, atlas.far + NO_WAY)
