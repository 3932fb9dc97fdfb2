"""Heroscape's pieces as map editors place them, and the map of hexes that they come to."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Sequence
from functools import cache
from itertools import combinations
from typing import NamedTuple

from wartable.core.parcels import Parcel
from wartable.formats.sources import Imported
from wartable.formats.words import grouped, need, say, tallied
from wartable.hexgrid import maps
from wartable.hexgrid.coordinates import STEPS, Hex
from wartable.hexgrid.maps import UPPER, Glyph, HexMap

MOST_TILES = 200_000
MOST_LAID = 400_000
"""Of hexes, the buried ones included."""
HEADROOM = 3
"""Under less, nobody can stand."""
WALL_HEIGHT = 9
LADDER_HEIGHT = 2
FLAT = "wxlip"
ROWS = {
    1: [(0, 0)],
    2: [(0, 1)],
    3: [(0, 1), (0, 0)],
    4: [(0, 1), (0, 1)],
    5: [(0, 4)],
    6: [(0, 2), (-1, 1)],
    7: [(0, 1), (-1, 1), (-1, 0)],
    24: [(0, 1), (-1, 1), (-1, 1), (-2, 2), (-2, 2), (-3, 2)],
}
"""The shapes by their hexes: for each row, the first and the last q."""
FLOOR_ROWS = {1: [(0, 0)], 7: [(0, 3), (0, 2)], 9: [(0, 4), (0, 3)]}


def _shape(rows: list[tuple[int, int]]) -> tuple[Hex, ...]:
    return tuple(Hex(q, r) for r, (first, last) in enumerate(rows) for q in range(first, last + 1))


SHAPES = {size: _shape(rows) for size, rows in ROWS.items()}
FLOORS = {size: _shape(rows) for size, rows in FLOOR_ROWS.items()}
LINES = {size: _shape([(0, size - 1)]) for size in (2, 3)}
BUILDING = _shape([(-1, 0), (-1, 2)])
"""The concrete on which it stands."""


@cache
def turned(shape: tuple[Hex, ...], rotation: int) -> tuple[Hex, ...]:
    return tuple(at.turned(rotation) for at in shape)


class Floor(NamedTuple):
    """A surface, and the level at which what bears it starts."""

    level: int
    bottom: int
    terrain: str


class Table:
    """What has been laid so far. Each `z` is the level of the surface on which a piece is put."""

    def __init__(self) -> None:
        self.stacks = defaultdict[Hex, list[Floor]](list)
        self.obstacles: dict[Hex, tuple[int, str]] = {}
        self.zones = defaultdict[Hashable, list[tuple[Hex, int]]](list)
        self.glyphs: list[tuple[Hex, int, Glyph]] = []
        self.ruins: list[tuple[Hex, Hex]] = []
        self.ladders = defaultdict[tuple[Hex, int], list[int]](list)
        """The levels of their pieces, by the hex and the direction of the wall."""
        self.doors: list[tuple[Hex, int]] = []
        self.left_out = Counter[str]()
        self.simplified = defaultdict[str, Counter[str]](Counter)
        """By what the things became."""
        self.laid = self.hex_count = 0
        self.positions: set[Hex] = set()
        self.heights: set[int] = set()

    def lay(self, hexes: Sequence[Hex], z: int, terrain: str, height: int = 1) -> None:
        self.laid += len(hexes)
        if self.laid > MOST_LAID:
            raise ValueError(say("hexes.most-laid", most=grouped(MOST_LAID)))
        floor = Floor(z + height * (terrain not in FLAT), z, terrain)
        for at in hexes:
            self.stacks[at].append(floor)
        if len(self.stacks) > maps.MOST_HEXES:
            raise ValueError(say("hexes.most-covered", most=grouped(maps.MOST_HEXES)))

    def ground(self, hexes: Sequence[Hex], z: int, terrain: str, height: int = 1) -> None:
        """As `lay`, for what the file's counts call ground."""
        self.lay(hexes, z, terrain, height)
        self.hex_count += len(hexes)
        self.positions.update(hexes)
        self.heights.add(z)

    def obstacle(self, hexes: Sequence[Hex], z: int, letter: str) -> None:
        self.lay([at for at in hexes if at not in self.stacks], z, "r", 0)
        for at in hexes:
            self.obstacles[at] = max(self.obstacles.get(at, (z, letter)), (z, letter))

    def arch(self, hexes: Sequence[Hex], z: int, door: bool) -> None:
        """Two columns, and a lintel over the hex between them."""
        self.lay(hexes[::2], z, "W", WALL_HEIGHT + 1)
        self.lay(hexes[1:2], z + WALL_HEIGHT, "W")
        self.doors += [(hexes[1], z)] * door

    def ruin(self, hexes: Sequence[Hex], rotation: int) -> None:
        """It runs along one side of a line of hexes, and round the end of the first."""
        edges = [(hexes[0], 3), *((at, way) for at in hexes for way in (2, 1))]
        self.ruins += [(at, at.plus(STEPS[(way + rotation) % 6])) for at, way in edges]
        self.simplified["wall"]["ruin"] += 1

    def imported(
        self, name: str, credit: str, counts: dict[str, int | float | str], about: str = ""
    ) -> Imported:
        need(self.stacks, "hexes.no-ground")
        drawn = _Survey(self).hex_map(" ".join(about.split())[:300])
        drawn.check()
        notes = [
            note for made, things in self.simplified.items() for note in tallied(f"simplified.{made}", things)
        ]
        notes += tallied("left-out", self.left_out)
        tally = {
            "hex_count": self.hex_count,
            "highest_level": max(self.heights, default=0),
            "positions": len(self.positions),
        }
        parcel = Parcel(
            kind=maps.KIND, name=_printable(name)[:100], credit=_printable(credit)[:500], data=drawn.plain()
        )
        return Imported(parcel, {**counts, **tally}, notes)


def _printable(text: str) -> str:
    return " ".join("".join(sign if sign.isprintable() else " " for sign in text).split())


def title(name: str, fallback: str) -> str:
    return _printable(name) or _printable(fallback) or "Untitled"


class _Survey:
    """Finds the one or two surfaces of each hex on which a figure can stand, and what lies on them."""

    def __init__(self, table: Table) -> None:
        self.table = table
        top = min(at.r for at in table.stacks)
        self.corner = Hex(min(at.minus((0, top)).offset()[0] for at in table.stacks), top)
        self.floors: dict[Hex, list[Floor]] = {}
        self.bridges = 0
        self.base = min(0, *(floor.bottom for stack in table.stacks.values() for floor in stack))
        for at, stack in table.stacks.items():
            self.floors[at] = self._open_floors(at, sorted(stack))

    def _open_floors(self, at: Hex, stack: list[Floor]) -> list[Floor]:
        table, floors = self.table, stack[:1]
        hollow = 0 < stack[0].bottom < stack[0].level
        for floor in stack[1:]:
            room = floor.bottom - floors[-1].level
            if room < HEADROOM:
                floors.pop()
                hollow |= room > 1 or (room == 1 and floor.terrain not in FLAT + "W")
            floors.append(floor)
        if at in table.obstacles:
            z, letter = table.obstacles[at]
            under = min(floors, key=lambda floor: abs(floor.level - z))
            table.left_out["overhanging"] += sum(floor.level > under.level for floor in floors)
            hollow |= under is not floors[0]
            floors = [under._replace(terrain=letter)]
        if len(floors) > 1 and self.bridges == maps.MOST_MARKS:
            floors, hollow = floors[-1:], True
        self.bridges += len(floors) > 1
        table.left_out["middle-floor"] += len(floors[1:-1])
        table.simplified["column"]["overhang"] += hollow
        return floors[:1] + floors[1:][-1:]

    def name(self, at: Hex, z: int) -> str:
        """Of the surface there that is nearest that level."""
        floors = self.floors[at]
        upper = abs(floors[-1].level - z) < abs(floors[0].level - z)
        return at.minus(self.corner).label() + UPPER * upper

    def _names(self, marks: Iterable[tuple[Hex, int]], thing: str) -> tuple[str, ...]:
        names = [self.name(at, z) if at in self.floors else "" for at, z in marks]
        kept = tuple(dict.fromkeys(filter(None, names)))[: maps.MOST_MARKS]
        self.table.left_out[thing] += len(names) - len(kept)
        return kept

    def _zones(self) -> tuple[tuple[str, ...], ...]:
        """The two that are furthest apart come first. With only one colour, each patch is a zone."""
        groups = list(self.table.zones.values())
        groups = _patches(groups[0]) if len(groups) == 1 else groups
        groups.sort(key=len, reverse=True)
        self.table.left_out["further-zone"] += len(groups[maps.MOST_ZONES :])
        groups = groups[: maps.MOST_ZONES]

        def merit(pair: tuple[list[tuple[Hex, int]], ...]) -> tuple[int, int]:
            return min(12, *map(len, pair)), pair[0][0][0].distance(pair[1][0][0])

        first = max(combinations(groups, 2), key=merit, default=())
        order = [zone for zone in self.table.zones.values() if zone in first] or list(first)
        zones = (self._names(zone, "stray-start") for zone in order + [g for g in groups if g not in first])
        return tuple(filter(None, zones))

    def _ladders(self) -> list[tuple[str, str]]:
        """Rungs above each other lead from the ground to the neighbour that is level with their top."""
        found: dict[tuple[str, str], None] = {}
        for (at, rotation), rungs in self.table.ladders.items():
            top = max(rungs) + LADDER_HEIGHT
            ends = [
                (abs(floor.level - top), way != rotation, near, floor.level)
                for way, near in enumerate(at.neighbours())
                for floor in self.floors.get(near, ())
                if floor.level > min(rungs) + 1
            ]
            if at in self.floors and ends and min(ends)[0] <= LADDER_HEIGHT and len(found) < maps.MOST_MARKS:
                found[self.name(at, min(rungs)), self.name(*min(ends)[2:])] = None
            else:
                self.table.left_out["ladder-piece"] += len(rungs)
        self.table.simplified["climb"]["ladder"] += len(found)
        return list(found)

    def hex_map(self, about: str) -> HexMap:
        table, floors = self.table, {at.minus(self.corner): floors for at, floors in self.floors.items()}
        columns, rows = (max(axis) + 1 for axis in zip(*map(Hex.offset, floors), strict=True))
        fits = max(columns, rows) <= maps.LONGEST_SIDE
        need(fits, "hexes.wide", columns=grouped(columns), rows=grouped(rows), most=maps.LONGEST_SIDE)
        highest = max(both[-1].level for both in floors.values()) - self.base
        need(highest <= maps.HIGHEST, "hexes.high", n=grouped(highest), most=maps.HIGHEST)
        tokens = {at: [f"{it.terrain}{it.level - self.base}" for it in both] for at, both in floors.items()}
        edges = [ends for ends in dict.fromkeys(table.ruins) if all(at in self.floors for at in ends)]
        table.left_out["ruined-edge"] += len(edges[maps.MOST_MARKS :])
        glyphs = {self.name(at, z): glyph for at, z, glyph in table.glyphs if at in self.floors}
        sites = self._names([(at, z) for at, z, _ in table.glyphs], "stray-glyph")
        doors = [(at, z) for at, z in table.doors if len(self.floors[at]) > 1]
        table.left_out["door"] += len(table.doors) - len(doors)
        return HexMap(
            rows=maps.rows_of({at: both[0] for at, both in tokens.items()}),
            about=_printable(about),
            bridges={at.label(): both[1] for at, both in tokens.items() if len(both) > 1},
            ruins=tuple(
                (one.minus(self.corner).label(), other.minus(self.corner).label())
                for one, other in edges[: maps.MOST_MARKS]
            ),
            ladders=tuple(self._ladders()),
            doors=self._names(doors, "door"),
            zones=self._zones(),
            glyphs={name: glyphs[name] for name in sites},
        )


def _patches(marks: list[tuple[Hex, int]]) -> list[list[tuple[Hex, int]]]:
    """The groups of marks with at most one hex between each and the next."""
    left, patches = dict(marks[: maps.MOST_HEXES]), []
    while left:
        patches.append(patch := [left.popitem()])
        for at, _ in patch:
            patch.extend([(near, left.pop(near)) for near in at.within(2) if near in left])
    return patches
