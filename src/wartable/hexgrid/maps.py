"""A user's map of hexes: the data of a parcel of the kind `hex-map`. See docs/workshop/hex-maps.md."""

import re
from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property, lru_cache
from typing import Annotated, Any, Literal, NamedTuple, TypeAlias

import msgspec
from msgspec import Meta, Struct, field

from wartable.core.actions import plain
from wartable.core.datafiles import DataFile
from wartable.core.errors import quoted, require
from wartable.core.parcels import Parcel
from wartable.hexgrid.coordinates import Hex

KIND = "hex-map"
MOST_HEXES = 25_000
LONGEST_SIDE = 256
HIGHEST = 99
MOST_MARKS = 1000
MOST_ZONES = 8
UPPER = "+"
"""After a hex's name, it means the bridge there."""

TERRAINS = {
    "g": "grass",
    "r": "rock",
    "s": "sand",
    "n": "snow",
    "m": "swamp",
    "d": "road",
    "f": "lava-field",
    "W": "wall",
    "w": "water",
    "x": "swamp-water",
    "l": "lava",
    "i": "ice",
    "p": "poison",
    "T": "tree",
    "J": "palm",
    "R": "boulder",
    "I": "glacier",
}
DRY, OBSTACLES = "grsnmdfW", "TJRI"

Glyph: TypeAlias = Literal["?", "astrid", "gerda", "ivor", "valda", "dagmar", "crevcor", "ulaniva"]
Name: TypeAlias = Annotated[str, Meta(max_length=8)]
Names: TypeAlias = Annotated[tuple[Name, ...], Meta(max_length=MOST_MARKS)]
Pairs: TypeAlias = Annotated[tuple[tuple[Name, Name], ...], Meta(max_length=MOST_MARKS)]
Row: TypeAlias = Annotated[str, Meta(max_length=5 * LONGEST_SIDE)]


class Surface(NamedTuple):
    at: Hex
    terrain: str
    """Its letter."""
    level: int

    @property
    def token(self) -> str:
        return f"{self.terrain}{self.level}"


class HexMap(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True, dict=True):
    rows: Annotated[tuple[Row, ...], Meta(max_length=LONGEST_SIDE)]
    about: Annotated[str, Meta(max_length=300)] = ""
    bridges: Annotated[dict[Name, Name], Meta(max_length=MOST_MARKS)] = field(default_factory=dict)
    ruins: Pairs = ()
    ladders: Pairs = ()
    doors: Names = ()
    castle: Names = ()
    hives: Annotated[tuple[Names, ...], Meta(max_length=2)] = ()
    zones: Annotated[tuple[Names, ...], Meta(max_length=MOST_ZONES)] = ()
    glyphs: Annotated[dict[Name, Glyph], Meta(max_length=MOST_MARKS)] = field(default_factory=dict)
    portals: Annotated[tuple[Name, ...], Meta(max_length=4)] = ()
    crystals: Annotated[dict[Name, str], Meta(max_length=20)] = field(default_factory=dict)
    terms: dict[str, Any] = field(default_factory=dict)
    """The rest of a scenario of Blood & Banners, which that game checks."""

    @cached_property
    def surfaces(self) -> dict[str, Surface]:
        """By name: the ground row by row, and then the bridges."""
        rows = [row.split() for row in self.rows]
        require(all(len(row) <= LONGEST_SIDE for row in rows), f"a row has at most {LONGEST_SIDE} hexes")
        count = sum(len(row) - row.count(".") for row in rows)
        require(count, "it has no hexes")
        require(count <= MOST_HEXES, f"it has {count:,} hexes, and the limit is {MOST_HEXES:,}")
        found = {}
        for number, row in enumerate(rows):
            for column, token in enumerate(row):
                if token != ".":
                    at = Hex.from_offset(column, number)
                    found[at.label()] = _surface(at, token)
        for name, token in self.bridges.items():
            require(name in found and UPPER not in name, f"bridges: there is no hex {quoted(name)}")
            found[name + UPPER] = _surface(found[name].at, token)
        return found

    def _marks(self) -> Iterator[tuple[str, Iterable[str]]]:
        for part in ("doors", "castle", "glyphs", "portals", "crystals"):
            yield part, getattr(self, part)
        for part in ("ruins", "ladders", "hives", "zones"):
            yield from ((part, group) for group in getattr(self, part))

    def check(self) -> None:
        surfaces = self.surfaces
        for part, names in self._marks():
            for name in names:
                require(name in surfaces, f"{part}: there is no hex {quoted(name)}")
        for part, pairs in (("ruins", self.ruins), ("ladders", self.ladders)):
            for one, other in pairs:
                beside = surfaces[one].at.distance(surfaces[other].at) == 1
                require(beside, f"{part}: {one} and {other} are not neighbours")

    def plain(self) -> dict[str, Any]:
        data: dict[str, Any] = plain(self)
        return data


def _surface(at: Hex, token: str) -> Surface:
    if token[:1] not in TERRAINS or not re.fullmatch("[0-9]{1,2}", token[1:]):
        raise ValueError(f"{quoted(token)} at {at.label()} is not a terrain's letter and a level")
    return Surface(at, token[0], int(token[1:]))


def rows_of(tokens: Mapping[Hex, str], gap: str = ".") -> tuple[str, ...]:
    """The hexes written in rows from A1, with the gap's sign for each that is missing."""
    columns, rows = zip(*map(Hex.offset, tokens), strict=True)
    return tuple(
        " ".join([tokens.get(Hex.from_offset(column, row), gap) for column in range(max(columns) + 1)])
        for row in range(max(rows) + 1)
    )


def hex_map_of(parcel: Parcel) -> HexMap:
    require(parcel.kind == KIND, f"it is of the kind {parcel.kind}, and not a map of hexes")
    drawn = msgspec.convert(parcel.data, HexMap)
    drawn.check()
    return drawn


@lru_cache(maxsize=2)
def hex_map_in(file: DataFile) -> tuple[str, HexMap]:
    """Its name, and the map."""
    if (parcel := file.parcel()) is None:
        raise ValueError(f"{file.name} is not a VirtualScape, Hexoscape or wartable map of hexes")
    return parcel.name, hex_map_of(parcel)
