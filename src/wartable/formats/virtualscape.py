"""Reads VirtualScape's `.hsc` files, of versions 0.0001 to 0.0007."""

import re
import struct
from typing import Any, NamedTuple, get_args

from wartable.formats import pieces
from wartable.formats.sources import Imported, Source
from wartable.formats.tiles import (
    BUILDING,
    FLOORS,
    LINES,
    MOST_TILES,
    SHAPES,
    WALL_HEIGHT,
    Table,
    title,
    turned,
)
from wartable.formats.words import grouped, need, say
from wartable.hexgrid.coordinates import Hex
from wartable.hexgrid.maps import Glyph

NEWEST, NEWEST_TILE = 7, 3
PRINT_SETTINGS = {1: 0, 2: 3, 3: 3, 4: 3, 5: 4, 6: 4, 7: 5}
WIDE_TEXT = b"\xff\xfe\xff"

GROUNDS = {
    1: "grass", 2: "rock", 3: "sand", 4: "water", 5: "ice", 6: "lava", 7: "lavafield", 8: "road", 9: "snow",
    19: "swampwater", 20: "swamp", 21: "concrete", 22: "asphalt", 25: "shadow", 26: "dungeon",
}  # fmt: skip
"""By family: a type is its family times 1000, and a number."""
OBSTACLES = {10: "tree", 13: "glacier", 23: "hive", 24: "palm", 27: "outcrop"}
RUIN, GLYPH, START, CASTLE, CUSTOM, FIGURE = 11, 14, 15, 16, 17, 18
NAMED = 28
"""Later builds add pieces in this family, each with a name."""
UNPLAYED = {12: "road-wall", START: "marker", FIGURE: "figure", 16301: "battlement", 16403: "flag"}
GLYPHS: dict[str, Glyph] = {name[0].upper(): name for name in get_args(Glyph)}


class Tile(NamedTuple):
    type: int
    rotation: int
    at: Hex
    z: int
    letter: str
    zone: object
    """What the tiles of one start zone have in common."""
    name: str
    hexes: int
    """These two are of a custom or a named tile."""


class _Bytes:
    def __init__(self, data: bytes) -> None:
        self.data, self.offset = data, 0

    def take(self, count: int) -> bytes:
        left = len(self.data) - self.offset
        if not 0 <= count <= left:
            raise ValueError(say("virtualscape.short", n=grouped(count), left=grouped(left)))
        self.offset += count
        return self.data[self.offset - count : self.offset]

    def numbers(self, form: str) -> tuple[Any, ...]:
        return struct.unpack("<" + form, self.take(struct.calcsize("<" + form)))

    def text(self) -> str:
        wide = self.data.startswith(WIDE_TEXT, self.offset)
        self.offset += len(WIDE_TEXT) * wide
        for form, longer in (("B", 0xFF), ("H", 0xFFFF), ("I", None)):
            if (length := self.numbers(form)[0]) != longer:
                break
        return self.take(length * (1 + wide)).decode("utf-16-le" if wide else "cp1252", errors="replace")


def _version(number: float) -> int:
    """From 1 up; or 0 if the number is no version."""
    return next((version for version in range(1, 21) if abs(number * 10_000 - version) < 0.001), 0)


def _tile(file: _Bytes) -> Tile:
    kind, written, rotation, x, y, z = file.numbers("idiiii")
    version = _version(written)
    need(1 <= version <= NEWEST_TILE, "virtualscape.tile-version", version=written)
    letter, zone = chr(kind % 1000), ()
    if version >= 2:
        letter, _, name = file.take(1).decode("latin-1"), file.text(), file.text()
        zone = file.take(4)[:3] if version >= 3 else name  # type: ignore[assignment]
    name, hexes = _particulars(file, kind) if version >= 3 else ("", 0)
    return Tile(kind, rotation % 6, Hex.from_offset(x, y), z, letter, zone, name, hexes)


def _particulars(file: _Bytes, kind: int) -> tuple[str, int]:
    """What follows some kinds of tile: a name, and a number of hexes."""
    if kind == CUSTOM * 1000:
        (hexes,) = file.numbers("i")
        _top, _side, _letter, name = (file.text() for _ in range(4))
        return name, hexes
    if kind // 1000 == NAMED:
        size = re.search(r"_([0-9]{1,2})\Z", name := file.text())
        return name, int(size[1]) if size else 1
    if kind // 1000 == FIGURE:
        _name, _model = file.text(), file.text()
    return "", 0


def _covered(tile: Tile, shape: tuple[Hex, ...]) -> list[Hex]:
    """The leftmost hex of the turned shape's top row lies at the tile's place."""
    hexes = turned(shape, tile.rotation)
    shift = tile.at.minus(min(hexes, key=lambda at: (at.r, at.q)))
    return [at.plus(shift) for at in hexes]


def _lay_castle(table: Table, tile: Tile, number: int) -> bool:
    if number in FLOORS:
        table.ground(_covered(tile, FLOORS[number]), tile.z, "W")
    elif number in (101, 102, 103, 201, 202, 203):
        table.lay([tile.at], tile.z, "W", WALL_HEIGHT if number > 200 else 1)
    elif number in (401, 404):
        table.arch(_covered(tile, LINES[3]), tile.z, door=number == 401)
    elif number == 402:
        table.ladders[tile.at, (tile.rotation - 1) % 6].append(tile.z)
    else:
        return False
    return True


def _lay_by_name(table: Table, tile: Tile, custom: bool) -> bool:
    """A name may end in a height, and not in a number of hexes."""
    kind, shape = pieces.kind_named(tile.name), SHAPES.get(tile.hexes)
    if kind:
        pieces.lay(table, kind, _covered(tile, shape or SHAPES[1]), tile.z, own=custom)
    elif custom and shape:
        table.lay(_covered(tile, shape), tile.z, "r")
        table.simplified["rock"]["custom"] += 1
    else:
        return False
    return True


def _lay(table: Table, tile: Tile) -> bool:
    """Whether the tile has been dealt with."""
    family, number = divmod(tile.type, 1000)
    if family in GROUNDS and number in SHAPES:
        pieces.lay(table, GROUNDS[family], _covered(tile, SHAPES[number]), tile.z)
    elif family in OBSTACLES:
        kind = "brush" if tile.type == 24_002 else OBSTACLES[family]
        pieces.lay(table, kind, _covered(tile, SHAPES.get(1 if family == 24 else number, SHAPES[1])), tile.z)
    elif family == RUIN and number in LINES:
        table.ruin(_covered(tile, LINES[number]), tile.rotation)
    elif family == RUIN:
        pieces.lay(table, "concrete", _covered(tile, BUILDING), tile.z, own=True)
        table.left_out["building"] += 1
    elif family == GLYPH:
        letter = tile.letter.upper()
        table.glyphs.append((tile.at, tile.z, GLYPHS.get(letter, "?")))
        table.simplified["face-down"]["unknown-glyph"] += letter not in GLYPHS
    elif family == START and number < 100:
        table.zones[tile.zone].append((tile.at, tile.z))
    elif family in (CUSTOM, NAMED):
        return _lay_by_name(table, tile, family == CUSTOM)
    else:
        return family == CASTLE and _lay_castle(table, tile, number)
    return True


def _header(file: _Bytes, version: int) -> tuple[str, str, int]:
    """The name, the author and the number of tiles."""
    name, author = (file.text(), file.text()) if version >= 2 else ("", "")
    if version >= 3:
        file.text()
    if version == 3:
        file.text()
    elif version >= 4:
        file.take(file.numbers("i")[0])
    file.take(4 * PRINT_SETTINGS[version])
    (count,) = file.numbers("i")
    need(0 <= count <= MOST_TILES, "hexes.most-tiles", n=grouped(count), most=grouped(MOST_TILES))
    return name, author, count


def read(source: Source) -> Imported | None:
    file, table = _Bytes(source.data), Table()
    version = _version(file.numbers("d")[0]) if len(source.data) >= 8 else 0
    if not version and not source.name.lower().endswith(".hsc"):
        return None
    need(version, "virtualscape.foreign")
    need(version <= NEWEST, "virtualscape.newer", version=version / 10_000)
    try:
        name, author, count = _header(file, version)
    except ValueError as error:
        raise ValueError(say("at.header", offset=file.offset, cause=error)) from None
    for number in range(1, count + 1):
        start = file.offset
        try:
            tile = _tile(file)
            if not _lay(table, tile):
                table.left_out[UNPLAYED.get(tile.type) or UNPLAYED.get(tile.type // 1000, "unknown")] += 1
        except ValueError as error:
            raise ValueError(say("at.tile", offset=start, n=number, count=count, cause=error)) from None
    table.left_out["byte"] = len(source.data) - file.offset
    counts: dict[str, int | float | str] = {
        "map_name": name,
        "tile_count": count,
        "version": version / 10_000,
    }
    return table.imported(title(name, source.title), author, counts)
