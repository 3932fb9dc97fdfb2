"""The steps that a build of figure can take on a terrain, and how far they lead (HS-11 to HS-15)."""

from collections import defaultdict
from functools import lru_cache
from typing import NamedTuple, TypeAlias

from msgspec import Struct

from wartable.games.heroscape.bits import Recent, Spread, Table, bits
from wartable.games.heroscape.terrain import Stance, Terrain
from wartable.hexgrid.bits import Bits
from wartable.hexgrid.grid import Space

Effort: TypeAlias = tuple[int, float]
"""The levels up in a step, over any wall between, and the headroom there."""

WAVES_KEPT = 1024


class Build(NamedTuple):
    """All of a figure that decides which steps it can take."""

    height: int
    climb: int
    """Its Height for climbing and falling."""
    hexes: int
    slithers: bool
    fireproof: bool


@lru_cache(maxsize=256)
def build_from(height: int, hexes: int, powers: frozenset[str]) -> Build:
    climb = height * (3 if "climb_x3" in powers else 2 if "climb_x2" in powers else 1)
    return Build(height, climb, hexes, "slither" in powers, "lava_resistant" in powers)


class Flood(Struct, frozen=True, gc=False):
    waves: list[Bits]
    """For each amount of Move, the spaces that the leading end first reaches with it."""
    halts: Bits
    reached: Bits
    trails: Bits
    """The spaces from which there is Move left for a step."""

    def cost(self, space: Space) -> int | None:
        bit = 1 << space
        for spent, wave in enumerate(self.waves):
            if wave & bit:
                return spent
        return None


class Edges:
    """Every step that there is on a terrain."""

    def __init__(self, terrain: Terrain) -> None:
        levels, around = terrain.levels, terrain.grid.around
        ceilings = [level + room for level, room in zip(levels, terrain.headroom, strict=True)]
        self.efforts: list[dict[Space, Effort]] = [{} for _ in levels]
        """From each space to the next ones."""
        self.sources = defaultdict[tuple[Effort, int], Bits](int)
        """By the effort, and by what the step adds to a space's number."""
        for start, ring in enumerate(around):
            for end in ring:
                highest = max(levels[start], levels[end], terrain.wall_top(start, end))
                effort = int(highest - levels[start]), min(ceilings[start], ceilings[end]) - highest
                self.efforts[start][end] = effort
                self.sources[effort, end - start] |= 1 << start


_edges = lru_cache(maxsize=64)(Edges)


def _origins(ends: Bits, gap: int) -> Bits:
    """The spaces from which a step that adds so much leads to these."""
    return ends >> gap if gap > 0 else ends << -gap


class Footing:
    """Many builds can take the same steps, and so share one."""

    def __init__(
        self, terrain: Terrain, able: frozenset[Effort], hexes: int, stops: Bits, road: bool
    ) -> None:
        self._efforts, self._able = _edges(terrain).efforts, able
        self._everywhere = terrain.everywhere
        self._allowed = terrain.roads if road else terrain.everywhere
        self.halts = stops if hexes == 1 else 0
        """Where a one-hex figure's move ends."""
        self.mires = stops if hexes == 2 else 0
        """A two-hex figure's move ends with a step from one of these to another."""
        self.steps = Table(self._steps_from)
        """For each space, the next ones and what each costs."""
        self._into = Table(self._steps_into)
        onward = [
            (
                starts & _origins(self._allowed, gap) & ~(self.mires & _origins(self.mires, gap)),
                gap,
                1 + effort[0],
            )
            for (effort, gap), starts in _edges(terrain).sources.items()
            if effort in able
        ]
        self._ahead = Recent(Spread(len(self._efforts), onward).step, WAVES_KEPT)

    def _steps_from(self, start: Space) -> list[tuple[Space, int]]:
        ahead, allowed = self._efforts[start].items(), self._allowed
        return [(end, 1 + effort[0]) for end, effort in ahead if effort in self._able and allowed >> end & 1]

    def _steps_into(self, end: Space) -> list[tuple[int, Bits]]:
        """For each cost, the spaces from which the step leads on."""
        efforts = self._efforts
        starts: dict[int, Bits] = {}
        for start in efforts[end]:
            if (effort := efforts[start][end]) in self._able:
                starts[1 + effort[0]] = starts.get(1 + effort[0], 0) | 1 << start
        if self.mires >> end & 1:
            starts = {cost: spaces & ~self.mires for cost, spaces in starts.items()}
        return sorted(starts.items())

    def flood(self, starts: Bits, move: int, barred: Bits, halts: Bits) -> Flood:
        """Each point of Move uses up a lane of the steps ahead."""
        width, after = len(self._efforts), self._ahead
        unreached = open_ground = self._everywhere ^ (barred | starts)
        waves, wave, going_on, ahead = [starts], starts, self._everywhere ^ halts, 0
        for _ in range(move):
            ahead = ahead >> width | after[wave]
            wave = ahead & unreached
            unreached ^= wave
            waves.append(wave)
            wave &= going_on
        entered = open_ground ^ unreached
        return Flood(waves, halts, entered | starts, (entered & going_on | starts) ^ wave)

    def way(self, flood: Flood, end: Stance) -> list[Space]:
        """The leading end's shortest path to a stance at which the flood can end."""
        path, waves, trails = list(end), flood.waves, flood.trails
        if len(end) == 2 and min([(flood.cost(at), at) for at in end if trails >> at & 1])[1] == end[0]:
            path.reverse()
        spent, into = flood.cost(space := path[-1]), self._into
        while spent:
            for cost, starts in into[space]:
                if cost <= spent and (before := starts & waves[spent - cost] & trails):
                    path.append(space := before.bit_length() - 1)
                    spent -= cost
                    break
        path.reverse()
        return path


_shared = lru_cache(maxsize=128)(Footing)


@lru_cache(maxsize=512)
def footing(terrain: Terrain, build: Build, road: bool) -> Footing:
    wet = [at for at in terrain.water if terrain.house.swamp_water_stops or terrain.grounds[at] == "water"]
    stops = (0 if build.slithers else bits(wet)) | (0 if build.fireproof else bits(terrain.lava))
    able = [each for each, _ in _edges(terrain).sources if each[0] < build.climb and each[1] >= build.height]
    return _shared(terrain, frozenset(able), build.hexes, stops, road)


@lru_cache(maxsize=256)
def brinks(terrain: Terrain, climb: int) -> Bits:
    """The spaces from which a step may be a fall: the way back is too steep."""
    found = 0
    for ((rise, _), gap), starts in _edges(terrain).sources.items():
        if rise >= climb:
            found |= _origins(starts, -gap)
    return found
