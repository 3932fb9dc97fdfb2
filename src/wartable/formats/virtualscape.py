"""Reads VirtualScape's `.hsc` files, of versions 0.0001 to 0.0007."""

import struct
from typing import Any, NamedTuple, get_args

from wartable.core.errors import require
from wartable.formats.sources import Imported, Source
from wartable.formats.tiles import FLOORS, LINES, MOST_TILES, SHAPES, WALL_HEIGHT, Table, title, turned
from wartable.hexgrid.coordinates import Hex
from wartable.hexgrid.maps import Glyph

NEWEST, NEWEST_TILE = 7, 3
PRINT_SETTINGS = {1: 0, 2: 3, 3: 3, 4: 3, 5: 4, 6: 4, 7: 5}
WIDE_TEXT = b"\xff\xfe\xff"

GROUNDS = {1: "g", 2: "r", 3: "s", 4: "w", 5: "i", 6: "l", 7: "f", 8: "d", 9: "n", 19: "x", 20: "m"}
"""By family: a type is its family times 1000, and a number."""
STAND_INS = {
    21: ("concrete tile", "d", "road", 1),
    22: ("asphalt tile", "d", "road", 1),
    25: ("shadow tile", "r", "rock", 0),
    26: ("dungeon tile", "r", "rock", 1),
}
OBSTACLES = {
    10: ("tree", "T", "a pine"),
    13: ("glacier", "I", "a glacier"),
    23: ("hive", "R", "a boulder"),
    24: ("jungle plant", "J", "a palm"),
    27: ("outcrop", "R", "a boulder"),
}
UNPLAYED = {11: "building", 12: "road wall", 18: "figure", 16301: "battlement", 16403: "flag"}
GLYPHS: dict[str, Glyph] = {name[0].upper(): name for name in get_args(Glyph)}


class Tile(NamedTuple):
    type: int
    rotation: int
    at: Hex
    z: int
    letter: str
    zone: object
    """What the tiles of one start zone have in common."""
    hexes: int
    """Of a custom tile."""


class _Bytes:
    def __init__(self, data: bytes) -> None:
        self.data, self.offset = data, 0

    def take(self, count: int) -> bytes:
        left = len(self.data) - self.offset
        if not 0 <= count <= left:
            raise ValueError(
                f"the file is cut short or damaged: {count:,} bytes are wanted, with {left:,} left"
            )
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
    if not 1 <= version <= NEWEST_TILE:
        raise ValueError(f"its version is {written:g}, and not 0.0001 to 0.0003")
    letter, zone, hexes = chr(kind % 1000), (), 0
    if version >= 2:
        letter, _, name = file.take(1).decode("latin-1"), file.text(), file.text()
        zone = file.take(4)[:3] if version >= 3 else name  # type: ignore[assignment]
    if version >= 3 and kind == 17_000:
        (hexes,) = file.numbers("i")
    for _ in range(0 if version < 3 else 4 if kind == 17_000 else 2 if kind // 1000 == 18 else 0):
        file.text()
    return Tile(kind, rotation % 6, Hex.from_offset(x, y), z, letter, zone, hexes)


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


def _lay(table: Table, tile: Tile) -> bool:
    """Whether the tile has a part in the games."""
    family, number = divmod(tile.type, 1000)
    if family in GROUNDS and number in SHAPES:
        table.ground(_covered(tile, SHAPES[number]), tile.z, GROUNDS[family])
    elif family in STAND_INS and number in SHAPES:
        thing, letter, outcome, height = STAND_INS[family]
        table.ground(_covered(tile, SHAPES[number]), tile.z, letter, height)
        table.simplified[thing, outcome] += 1
    elif family in OBSTACLES:
        thing, letter, outcome = OBSTACLES[family]
        table.obstacle(_covered(tile, SHAPES.get(1 if family == 24 else number, SHAPES[1])), tile.z, letter)
        table.simplified[thing, f"{outcome} of the usual height on each hex"] += 1
    elif family == 11 and number in LINES:
        table.ruin(_covered(tile, LINES[number]), tile.rotation)
    elif family == 14:
        table.glyphs.append((tile.at, tile.z, GLYPHS.get(tile.letter.upper(), "?")))
        table.simplified["unknown glyph", "one that lies face down"] += tile.letter.upper() not in GLYPHS
    elif family == 15:
        table.zones[tile.zone].append((tile.at, tile.z))
    elif family == 17 and tile.hexes in SHAPES:
        table.lay(_covered(tile, SHAPES[tile.hexes]), tile.z, "r")
        table.simplified["custom tile", "rock"] += 1
    else:
        return family == 16 and _lay_castle(table, tile, number)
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
    require(0 <= count <= MOST_TILES, f"it claims {count:,} tiles, and the limit is {MOST_TILES:,}")
    return name, author, count


def read(source: Source) -> Imported | None:
    file, table = _Bytes(source.data), Table()
    version = _version(file.numbers("d")[0]) if len(source.data) >= 8 else 0
    if not version and not source.name.lower().endswith(".hsc"):
        return None
    require(version, "offset 0: it does not start with a version of VirtualScape")
    require(
        version <= NEWEST, f"offset 0: version {version / 10_000:g} is newer than 0.0007, the last one known"
    )
    try:
        name, author, count = _header(file, version)
    except ValueError as error:
        raise ValueError(f"offset {file.offset}, in the header: {error}") from None
    for number in range(1, count + 1):
        start = file.offset
        try:
            tile = _tile(file)
            if not _lay(table, tile):
                table.left_out[
                    UNPLAYED.get(tile.type) or UNPLAYED.get(tile.type // 1000, "unknown tile")
                ] += 1
        except ValueError as error:
            raise ValueError(f"offset {start}, tile {number} of {count}: {error}") from None
    table.left_out["trailing byte"] = len(source.data) - file.offset
    counts: dict[str, int | float | str] = {
        "map_name": name,
        "tile_count": count,
        "version": version / 10_000,
    }
    return table.imported(title(name, source.title), author, counts)
