"""What the ground allows, whoever stands on it: single steps (BB-14 to BB-19, BB-30) and sight (BB-41)."""

from functools import cached_property, lru_cache
from typing import NamedTuple, TypeAlias

from wartable.core.errors import IllegalAction
from wartable.games.banners.scenario import GROUND, ICE, OBSTACLE, POISON, WATER
from wartable.hexgrid.bits import Bits, layout
from wartable.hexgrid.coordinates import Direction, Hex
from wartable.hexgrid.grid import NOWHERE, Grid, Space
from wartable.hexgrid.sight import obstruction

Exit: TypeAlias = tuple[Space, Direction, int]
"""Where a step leads, in which direction, and how many levels it rises."""


class Gait(NamedTuple):
    """How a unit gets about."""

    flies: bool = False
    swims: bool = False
    skates: bool = False
    wades: bool = False
    """Whether poison does not end its move."""


class Slopes:
    """The steps that the levels allow. No power changes those, so a field has one table for each gait."""

    def __init__(self, grid: Grid, flies: bool) -> None:
        self.layout, levels = layout(grid), grid.levels
        self.exits: list[list[Exit]] = [[] for _ in grid.spaces]
        self.open = [0] * 6
        """By direction, the hexes that can be left that way."""
        for here in grid.spaces:
            for way, to in enumerate(grid.ahead[here]):
                if to != NOWHERE and not _objection(flies, GROUND, GROUND, levels[to] - levels[here]):
                    self.exits[here].append((to, way, levels[to] - levels[here]))
                    self.open[way] |= self.layout.bit[here]

    def step(self, bits: Bits) -> Bits:
        """The hexes that are one step from these."""
        east, south_east, south_west, west, north_west, north_east = self.open
        south = (bits & south_east) << 1 | bits & south_west
        north = bits & north_west | (bits & north_east) << 1
        width = self.layout.width
        return (bits & east) << 1 | (bits & west) >> 1 | south << width - 1 | north >> width


slopes = lru_cache(maxsize=64)(Slopes)


class Footing:
    """The field as units of one gait find it."""

    def __init__(self, grid: Grid, terrain: str, gait: Gait) -> None:
        self.grid, self.gait, self.slopes = grid, gait, slopes(grid, gait.flies)
        self.layout = self.slopes.layout
        if gait.flies or gait.swims:
            terrain = terrain.replace(WATER, GROUND)
        if gait.flies or gait.skates:
            terrain = terrain.replace(ICE, GROUND)
        if gait.wades:
            terrain = terrain.replace(POISON, GROUND)
        self.terrain = terrain
        """Terrain that the gait ignores counts as ground (BB-18)."""
        self.ground, self.ice, self.obstacles = self.layout.lettered(terrain, GROUND + ICE + OBSTACLE)

    def ways_out(self, pool: Space) -> tuple[list[Exit], list[Exit]]:
        """From a hex of water, the steps into more water, and those ashore, which cost two (BB-16)."""
        exits = self.slopes.exits[pool]
        wet = [step for step in exits if self.terrain[step[0]] == WATER]
        return wet, [step for step in exits if step not in wet and step[2] <= 0]

    def reach(self, start: Space, steps: int, enemies: Bits, through: Bits = 0) -> Bits:
        """The hexes that a move can enter. It goes on only from ground, and from those of `through`."""
        free, onward, step = ~(enemies | self.obstacles), self.ground | through, self.slopes.step
        entered = front = self.layout.bit[start]
        if self.terrain[start] == WATER and steps:
            wet, dry = (free & self.layout.of(to for to, _, _ in exits) for exits in self.ways_out(start))
            dry *= steps > 1
            entered, front, steps = entered | wet | dry, dry & onward, steps - 2
        free &= ~entered
        for _ in range(steps):
            if not (front := step(front) & free):
                break
            entered |= front
            free ^= front
            front &= onward
        return entered

    @cached_property
    def leads_from(self) -> list[list[Space]]:
        """For each hex, those from which a step leads to it."""
        around = enumerate(self.grid.around)
        return [[near for near in nears if not self.objection(near, here)] for here, nears in around]

    def objection(self, here: Space, to: Space) -> IllegalAction | None:
        rise = self.grid.levels[to] - self.grid.levels[here]
        return _objection(self.gait.flies, self.terrain[here], self.terrain[to], rise)


def _objection(flies: bool, left: str, entered: str, rise: int) -> IllegalAction | None:
    """Why a step from one terrain to the next cannot be made, if it cannot."""
    if entered == OBSTACLE:
        return IllegalAction("refusal.obstacle", "BB-13")
    if flies:
        return IllegalAction("refusal.too-high", "BB-19") if rise > 2 else None
    if abs(rise) > 1:
        return IllegalAction("refusal.too-steep", "BB-14")
    if rise > 0 and left == WATER != entered:
        return IllegalAction("refusal.bank", "BB-16")
    if rise > 0 and entered == ICE:
        return IllegalAction("refusal.up-onto-ice", "BB-30")
    return None


footing = lru_cache(maxsize=128)(Footing)


@lru_cache(maxsize=1 << 16)
def screen(grid: Grid, terrain: str, one: Space, other: Space) -> tuple[Space, ...]:
    """The terrain that hides two hexes from each other: an obstacle, or a hex higher than both."""
    eye = max(grid.levels[one], grid.levels[other])
    cells, inner = layout(grid), grid.distances(one)[other] - 1
    if not _taller(grid, terrain, eye) & cells.disc(one, inner) & cells.disc(other, inner):
        return ()

    def blocks(at: Hex) -> bool:
        return bool(cells.bit[grid.top(at)] & _taller(grid, terrain, eye))

    return tuple(grid.top(at) for at in obstruction(grid.hexes[one], grid.hexes[other], blocks))


@lru_cache(maxsize=256)
def _taller(grid: Grid, terrain: str, eye: int) -> Bits:
    return layout(grid).of(at for at in grid.spaces if terrain[at] == OBSTACLE or grid.levels[at] > eye)
