"""A battlefield worked out into spaces, walls and zones. It never changes, so games share it."""

import re
from collections.abc import Iterable, Sequence
from functools import cached_property, lru_cache
from math import inf
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from wartable.core.errors import quoted, require
from wartable.games.heroscape.battlefields import OWN_ID, Battlefield, HouseRules
from wartable.games.heroscape.bits import Pairs, Recent, Spread, Table, bits, up_to
from wartable.games.heroscape.cards import HIVE_HEXES
from wartable.games.heroscape.wide import WIDE, Rows, WidePairs, detour_rows, straight_rows
from wartable.hexgrid.bits import Bits
from wartable.hexgrid.coordinates import Hex
from wartable.hexgrid.grid import Grid, Space
from wartable.hexgrid.maps import LONGEST_SIDE

Stance: TypeAlias = tuple[Space, ...]
"""The spaces that a figure covers, in ascending order. It is empty off the field."""

GROUNDS = {
    "g": "grass",
    "r": "rock",
    "s": "sand",
    "n": "snow",
    "m": "swamp",
    "d": "road",
    "w": "water",
    "x": "swamp-water",
    "l": "lava",
    "f": "lava-field",
    "W": "wall",
}
OBSTACLES = {
    "T": ("tree", "grass", 10),
    "J": ("palm", "grass", 12),
    "R": ("boulder", "rock", 6),
    "I": ("ice", "snow", 8),
}
"""Each with the ground under it and its height."""
WATERS = ("water", "swamp-water")
RUIN_HEIGHT = 6
BATTLEMENT_HEIGHT = 2
MOST_ROWS = 30
LEAST_ZONE = 12
DISCS_KEPT = 256


class Solid(NamedTuple):
    """The levels between which a column or a wall stands."""

    bottom: float
    top: int


def shortest_ways(costs: NDArray[np.int16]) -> NDArray[np.int16]:
    """From the costs of single steps, by Floyd and Warshall's method."""
    for space in range(len(costs)):
        costs = np.minimum(costs, costs[:, space, None] + costs[space])
    return costs


class Terrain:
    def __init__(self, field: Battlefield, house: HouseRules) -> None:
        self.house = house
        tiles = _tiles(field, house)
        self.grid = grid = Grid([tile.at for tile in tiles], [tile.level for tile in tiles])
        self.levels = grid.levels
        self.grounds = tuple(tile.ground for tile in tiles)
        self.names = tuple(grid.name(space) for space in grid.spaces)
        self.singles = tuple((space,) for space in grid.spaces)
        """The stance of a one-hex figure on each space."""
        self.everywhere: Bits = (1 << len(tiles)) - 1
        self.is_wide = len(tiles) > WIDE
        steps = ((1 << at, near - at, 1) for at, ring in enumerate(grid.around) for near in ring)
        self.next_to = Recent(Spread(len(tiles), steps).step, 64)
        """The spaces next to these."""
        self._discs = Table(self._discs_of)
        self.roads = bits(space for space in grid.spaces if self.grounds[space] == "road")
        self.obstacles = {space: tile.obstacle for space, tile in enumerate(tiles) if tile.obstacle}
        self.columns: dict[tuple[int, int], tuple[Solid, ...]] = {}
        self.headroom = [0 if tile.obstacle else inf for tile in tiles]
        for at, (ground, *bridges) in grid.stacks.items():
            self.columns[at] = (Solid(-inf, tiles[ground].top),)
            for bridge in bridges:
                underside = self.levels[bridge] - 1
                self.columns[at] += (Solid(underside, self.levels[bridge]),)
                self.headroom[ground] = min(self.headroom[ground], underside - self.levels[ground])

        self.water = frozenset(space for space in grid.spaces if self.grounds[space] in WATERS)
        self.lava = frozenset(space for space in grid.spaces if self.grounds[space] == "lava")
        self.lava_fields = frozenset(space for space in grid.spaces if self.grounds[space] == "lava-field")
        self.zones = tuple(self._open(zone, "a start zone") for zone in field.zones)
        self.zone_bits = tuple(map(bits, self.zones))
        self.roomy: Table[int, Bits] = Table(
            lambda height: bits(at for at in grid.spaces if self.headroom[at] >= height)
        )
        """For a Height, the spaces with headroom for it."""
        self.glyph_sites = self._open(field.glyph_sites, "a glyph")
        self.doors = self._open(field.doors, "a door")
        self.hives = tuple(tuple(sorted(self._open(site, "a Hive"))) for site in field.hives)
        self.castle = frozenset(self._spaces(field.castle))
        self.ladders = tuple(self._neighbours(ends, "a ladder") for ends in field.ladders)
        self.walls: dict[tuple[tuple[int, int], tuple[int, int]], Solid] = {}
        """By the hexes on its two sides, in both orders."""
        self._build_walls(field)
        self._check()
        face_up = [glyph for glyph in field.glyphs if glyph != "?"]
        require(len(set(face_up)) == len(face_up), "no glyph can be there twice")

    def _spaces(self, names: Iterable[str]) -> tuple[Space, ...]:
        found: dict[Space, None] = {}
        for name in names:
            first, block, last = name.partition(":")
            if not block:
                found[self.grid.find(name)] = None
                continue
            (left, top), (right, bottom) = _hex(first).offset(), _hex(last).offset()
            for space, at in enumerate(self.grid.hexes):
                if left <= at.offset()[0] <= right and top <= at.r <= bottom:
                    found[space] = None
        return tuple(found)

    def _open(self, names: Iterable[str], what: str) -> tuple[Space, ...]:
        spaces = self._spaces(names)
        for space in spaces:
            blocked = space in self.obstacles or space in self.lava
            require(not blocked, f"{what} cannot be on the obstacle or lava at {self.names[space]}")
        return spaces

    def _neighbours(self, names: tuple[str, str], what: str) -> tuple[Space, Space]:
        one, other = map(self.grid.find, names)
        require(other in self.grid.around[one], f"{what} needs neighbouring hexes, not {' and '.join(names)}")
        return one, other

    def _build_walls(self, field: Battlefield) -> None:
        """Ruins stand where they are listed, and a battlement on each outer edge of a castle wall."""
        grid, walls = self.grid, []
        for ends in field.ruins:
            one, other = self._neighbours(ends, "a ruin")
            walls.append((one, other, Solid(-inf, max(self.levels[one], self.levels[other]) + RUIN_HEIGHT)))
        for space in sorted(self.castle):
            if self.grounds[space] == "wall":
                battlement = Solid(self.levels[space], self.levels[space] + BATTLEMENT_HEIGHT)
                walls += [(space, near, battlement) for near in grid.around[space] if near not in self.castle]
        for one, other, solid in walls:
            self.walls[grid.hexes[one], grid.hexes[other]] = solid
            self.walls[grid.hexes[other], grid.hexes[one]] = solid

    def _check(self) -> None:
        for zone in self.zones:
            require(len(zone) >= LEAST_ZONE, f"a start zone needs at least {LEAST_ZONE} spaces")
        parts = [*self.zones, *self.hives, self.glyph_sites, self.doors]
        require(
            len({space for part in parts for space in part}) == sum(map(len, parts)),
            "start zones, Hives, glyphs and doors must not overlap",
        )
        for site in filter(None, self.hives):
            level = len({self.levels[space] for space in site}) == 1
            require(len(site) == HIVE_HEXES and level, f"a Hive needs {HIVE_HEXES} hexes of one level")
        require(all(self.headroom[door] < inf for door in self.doors), "a door needs a bridge above it")
        require(self.castle.isdisjoint(self.zones[0]), "the attacker's start zone is inside the castle")

    @cached_property
    def pairs(self) -> Pairs | WidePairs:
        return (WidePairs if self.is_wide else Pairs)(self.level_around)

    @cached_property
    def straight(self) -> list[bytes] | Rows[bytes]:
        """The hexes between any two spaces in a straight line; at most 255."""
        rows = straight_rows(self.grid)
        return rows if self.is_wide else [rows[space] for space in self.grid.spaces]

    @cached_property
    def round_gaps(self) -> list[bytes] | Rows[bytes]:
        """The same by the shortest way over the field."""
        across, down = zip(*[at.offset() for at in self.grid.stacks], strict=True)
        if len(down) == (max(across) + 1) * (max(down) + 1):
            return self.straight
        rows = detour_rows(self.grid)
        return rows if self.is_wide else [rows[space] for space in self.grid.spaces]

    def _discs_of(self, hexes: int) -> Sequence[Bits] | Recent[Space, Bits]:
        """For each space, those at most so many hexes from it."""
        rows = self.round_gaps
        if isinstance(rows, Rows):
            return Recent(lambda space: up_to(rows[space], hexes), DISCS_KEPT)
        near = np.frombuffer(b"".join(rows), np.uint8).reshape(len(rows), -1) <= hexes
        return [int.from_bytes(row, "little") for row in np.packbits(near, axis=1, bitorder="little")]

    def within(self, stance: Stance, hexes: int) -> Bits:
        """The spaces at most so many hexes from any part of the stance."""
        discs, found = self._discs[hexes], 0
        for space in stance:
            found |= discs[space]
        return found

    def wall_top(self, one: Space, other: Space) -> float:
        """The top of the wall between two spaces. A battlement is not between spaces that are below it."""
        wall = self.walls.get((self.grid.hexes[one], self.grid.hexes[other])) if self.walls else None
        return wall.top if wall and max(self.levels[one], self.levels[other]) >= wall.bottom else -inf

    def touch(self, one: Space, height: float, other: Space, other_height: float) -> bool:
        """Whether figures so tall on these neighbouring spaces are adjacent (HS-16)."""
        base, other_base = self.levels[one], self.levels[other]
        lower_top = min(base + height, other_base + other_height)
        return base < lower_top > other_base and self.wall_top(one, other) < lower_top

    def stances(self, spaces: Iterable[Space], hexes: int, height: int) -> list[Stance]:
        """The ways in which a figure of one or two hexes can stand on these spaces."""
        roomy = [space for space in spaces if self.headroom[space] >= height]
        if hexes == 1:
            return [(space,) for space in roomy]
        within = set(roomy)
        return [
            (space, near)
            for space in roomy
            for near in self.level_around[space]
            if near > space and near in within
        ]

    @cached_property
    def level_around(self) -> tuple[tuple[Space, ...], ...]:
        """For each space, the neighbours with which it can bear a two-hex figure."""
        levels = self.levels
        return tuple(
            tuple(
                near
                for near in around
                if levels[near] == levels[space] and self.wall_top(space, near) == -inf
            )
            for space, around in enumerate(self.grid.around)
        )

    def name(self, stance: Stance) -> str:
        if len(stance) == 1:
            return self.names[stance[0]]
        return "–".join([self.names[space] for space in stance[:2]])


class _Tile(NamedTuple):
    at: Hex
    ground: str
    level: int
    top: int
    obstacle: str = ""


def _hex(name: str) -> Hex:
    found = re.fullmatch(r"([A-Z]{1,2})([0-9]{1,3})", name.strip().upper())
    if not found:
        raise ValueError(f"there is no hex {quoted(name)}")
    column = sum((ord(letter) - ord("A") + 1) * 26**place for place, letter in enumerate(found[1][::-1]))
    return Hex.from_offset(column - 1, int(found[2]) - 1)


def _tile(at: Hex, token: str, house: HouseRules) -> _Tile:
    letter, digits = token[:1], token[1:]
    known = (letter in GROUNDS or letter in OBSTACLES) and re.fullmatch("[0-9]{1,2}", digits)
    require(known, f"{quoted(token)} at {at.label()} is not a terrain's letter and a level")
    level = int(digits) + house.storey * (letter == "W")
    if letter in GROUNDS:
        return _Tile(at, GROUNDS[letter], level, level)
    obstacle, ground, height = OBSTACLES[letter]
    return _Tile(at, ground, level, level + height, obstacle)


def _tiles(field: Battlefield, house: HouseRules) -> list[_Tile]:
    rows = [line.split() for line in field.map.splitlines() if line.strip()]
    most = LONGEST_SIDE if field.id == OWN_ID else MOST_ROWS
    require(max([len(rows), *map(len, rows)]) <= most, f"a map has at most {most} rows of {most} hexes")
    tiles = [
        _tile(Hex.from_offset(column, row), token, house)
        for row, tokens in enumerate(rows)
        for column, token in enumerate(tokens)
        if token != "."
    ]
    tops = {tile.at: tile.top for tile in tiles}
    for name, token in field.bridges:
        bridge = _tile(_hex(name), token, house)
        clear = bridge.level > tops.pop(bridge.at, inf) + 1 and not bridge.obstacle
        require(clear, f"the bridge at {name} must be the only one, and 2 or more levels above the ground")
        tiles.append(bridge)
    return tiles


_usual, _own = lru_cache(maxsize=64)(Terrain), lru_cache(maxsize=3)(Terrain)


def terrain_of(field: Battlefield, house: HouseRules) -> Terrain:
    """Raises `ValueError` at a battlefield whose parts do not fit together."""
    try:
        return (_own if field.id == OWN_ID else _usual)(field, house)
    except ValueError as error:
        raise ValueError(f"battlefield {field.id}: {error}") from None
