"""Range and line of sight (HS-20 to HS-22)."""

from functools import lru_cache
from math import inf
from typing import TypeAlias

from wartable.games.heroscape.figures import adjacent, card_of
from wartable.games.heroscape.state import NOBODY, Figure, Heroscape
from wartable.games.heroscape.terrain import Stance, Terrain
from wartable.hexgrid.coordinates import Hex
from wartable.hexgrid.grid import Space
from wartable.hexgrid.sight import line_from_origin

Screens: TypeAlias = tuple[tuple[Space, float], ...]
"""What blocks sight and may go away, with its height: shut doors, and Hives."""

SHIFTS = (-0.001, 0.001)
ROW = 1024
"""Hexes are numbered as cells in rows so long that a difference of cells names one offset."""


def distance(terrain: Terrain, one: Stance, other: Stance) -> int:
    """Hexes by the shortest path round gaps, from and to either end."""
    if len(one) == len(other) == 1:
        return terrain.round_gaps[one[0]][other[0]]
    return min([terrain.round_gaps[start][end] for start in one for end in other])


def _screens(play: Heroscape) -> Screens:
    terrain, state = play.content.terrain, play.state
    found: Screens = ()
    for door in state.shut:
        found += ((door, terrain.headroom[door]),)
    for site in terrain.hives:
        figure = state.occupants[site[0]] if site else NOBODY
        if figure != NOBODY and (card := card_of(play, figure)).is_hive:
            found += tuple([(space, card.height) for space in site])
    return found


@lru_cache(maxsize=8192)
def _crossings(q: int, r: int, shift: float) -> list[tuple[int, int, float, float]]:
    """Each hex on a line from the origin, with where the line enters and leaves it.

    The geometry is slow, so it is worked out for a sixth of the compass and turned for the rest.
    """
    if r >= 0 and (q > 0 or q == r == 0):
        return [(at.q, at.r, enter, leave) for (at,), enter, leave in line_from_origin(Hex(q, r), shift)]
    return [(a + b, -a, enter, leave) for a, b, enter, leave in _crossings(-r, q + r, shift)]


@lru_cache(maxsize=8192)
def cells_crossed(offset: int) -> list[list[tuple[int, float, float]]]:
    """The same for both shifts, with hexes numbered as cells."""
    r, q = divmod(offset + ROW // 2, ROW)
    lines = [_crossings(q - ROW // 2, r, shift) for shift in SHIFTS]
    return [[(across + ROW * down, enter, leave) for across, down, enter, leave in line] for line in lines]


class Skyline:
    """Answers for most lines from two heights a hex: that of its ground, and of all that stands on it."""

    def __init__(self, terrain: Terrain, in_the_way: Screens) -> None:
        self.terrain, self.in_the_way, self.levels = terrain, in_the_way, terrain.levels
        self.cells = [q + ROW * (r + 2) for q, r in terrain.grid.hexes]
        self.grounds = [-inf] * (max(self.cells) + 2 * ROW)
        self.tops = self.grounds[:]
        for (q, r), solids in terrain.columns.items():
            self.grounds[q + ROW * (r + 2)], self.tops[q + ROW * (r + 2)] = solids[0].top, solids[-1].top
        others = [(q + ROW * (r + 2), wall.top + 0.0) for ((q, r), _), wall in terrain.walls.items()]
        for cell, top in others + [(self.cells[at], self.levels[at] + tall) for at, tall in in_the_way]:
            self.tops[cell] = max(self.tops[cell], top)

    def clear(self, start: Space, height: float, end: Space, end_height: float) -> bool:
        """Whether an eye over one space sees a target over another. Ground that hides its top hides all."""
        origin, tops, doubtful = self.cells[start], self.tops, False
        eye = self.levels[start] + height - 0.5
        rise = self.levels[end] + end_height - 0.5 - eye
        lowest = eye + rise if rise < 0 else eye
        for line in cells_crossed(self.cells[end] - origin):
            touched = False
            for cell, enter, leave in line:
                if tops[origin + cell] > lowest:
                    low = eye + rise * (leave if rise < 0 else enter)
                    if low < self.grounds[origin + cell]:
                        break
                    touched |= low < tops[origin + cell]
            else:
                if not touched:
                    return True
                doubtful = True
        return doubtful and clear_line(self.terrain, start, height, end, end_height, self.in_the_way)


skyline = lru_cache(maxsize=128)(Skyline)


@lru_cache(maxsize=1 << 16)
def clear_line(
    terrain: Terrain, start: Space, height: float, end: Space, end_height: float, in_the_way: Screens
) -> bool:
    """Whether an eye over one space sees any of the three points of a target over another."""
    hexes, levels = terrain.grid.hexes, terrain.levels
    eye, base = levels[start] + height - 0.5, levels[end]
    points = (base + end_height - 0.5, base + end_height / 2, base + 0.5)
    lowest = min(eye, base + 0.5)
    columns = terrain.columns
    extra = {hexes[s]: (levels[s], levels[s] + tall) for s, tall in in_the_way if s not in (start, end)}
    q, r = hexes[start]
    for shift in SHIFTS:
        solids: list[tuple[float, float, float, float]] = []
        last = (q, r)
        for across, down, enter, leave in _crossings(hexes[end].q - q, hexes[end].r - r, shift):
            at = (q + across, r + down)
            for bottom, top in columns.get(at, ()):
                if top > lowest:
                    solids.append((enter, leave, bottom, top))
            if at in extra:
                solids.append((enter, leave, *extra[at]))
            if wall := terrain.walls.get((last, at)):
                solids.append((enter, enter, *wall))
            last = at
        if not solids or any(not any(_pierces(eye, point, *solid) for solid in solids) for point in points):
            return True
    return False


def _pierces(eye: float, point: float, enter: float, leave: float, bottom: float, top: float) -> bool:
    first, last = eye + (point - eye) * enter, eye + (point - eye) * leave
    return (first < top or last < top) and (first > bottom or last > bottom)


def sees(play: Heroscape, figure: Figure, target: Stance, height: float) -> bool:
    clear, own = skyline(play.content.terrain, _screens(play)).clear, card_of(play, figure).height
    for start in play.state.stances[figure]:
        for end in target:
            if clear(start, own, end, height):
                return True
    return False


def within_sight(play: Heroscape, figure: Figure, other: Figure, hexes: int = 1000) -> bool:
    """Whether the other is within so many hexes and in sight. Adjacent figures always see each other."""
    stances = play.state.stances
    if distance(play.content.terrain, stances[figure], stances[other]) > hexes:
        return False
    return sees(play, figure, stances[other], card_of(play, other).height) or other in adjacent(play, figure)
