"""Reads Hexoscape's maps, plain or gzipped: as a surface for each hex, or as the pieces that were placed."""

import json
import re
import zlib
from collections.abc import Callable
from typing import Annotated, Any, TypeAlias, TypeVar, get_args

import msgspec
from msgspec import Meta, Struct, field

from wartable.core.datafiles import decoded
from wartable.core.errors import quoted
from wartable.formats import pieces
from wartable.formats.sources import MAX_BYTES, Imported, Source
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

T = TypeVar("T")
Whole: TypeAlias = Annotated[int, Meta(ge=-100_000, le=100_000)]

GZIP = b"\x1f\x8b"
GROUNDS = {
    "g": "grass", "r": "rock", "s": "sand", "rd": "road", "sn": "snow", "lf": "lavafield", "sw": "swamp",
    "w": "water", "l": "lava", "i": "ice", "ws": "swampwater", "ww": "wellspring", "xw": "toxicwater",
    "a": "asphalt", "c": "concrete", "d": "dungeon", "sh": "shadow", "x": "toxic", "at": "ancient",
    "wd": "wood", "cg": "wallwalk",
}  # fmt: skip
"""By the letters of a piece's code. Its number counts the hexes, and an obstacle's is mostly a height."""
OBSTACLES = {
    "tr": "tree", "str": "tree", "m": "shroom", "tp": "palm", "lp": "palm", "tb": "brush", "sb": "brush",
    "lb": "brush", "o": "outcrop", "ol": "outcrop", "og": "glacier", "h": "hive", "lwp": "pillar",
    "lwt": "pillar",
}  # fmt: skip
UNPLAYED = {
    "rw": "road-wall", "bt": "battlement", "rm": "building", "lw": "wall", "fw": "wall", "om": "marker",
    "sl": "ship", "sb": "ship", "cn": "ship", "rl": "ship",
}  # fmt: skip
TREASURES = (1, *range(28, 50))
GLYPHS: dict[str, Glyph] = {
    "attack": "astrid", "y13": "astrid",
    "defense": "gerda", "y14": "gerda",
    "move": "valda", "y15": "valda",
    "range": "ivor", "y16": "ivor",
    "initiative": "dagmar", "y17": "dagmar",
    "commonattack": "crevcor", "y21": "crevcor",
    "uniqueattack": "ulaniva", "y24": "ulaniva",
    "y0": "?",
    **{name: name for name in get_args(Glyph)},
}  # fmt: skip


class _Place(Struct):
    q: Whole
    r: Whole
    s: Whole | None = None

    def __post_init__(self) -> None:
        need(self.s in (None, -self.q - self.r), "hexoscape.cube")

    def hex(self) -> Hex:
        return Hex(self.q, self.r)


class _Hex(_Place, kw_only=True):
    terrain: str
    altitude: Whole = 0
    players: list[str | int] | None = field(name="startzonePlayerIDs", default=None)


class _Piece(Struct):
    code: str = field(name="inventoryID")
    place: _Place = field(name="pieceCoords")
    altitude: Annotated[float, Meta(ge=-100_000, le=100_000)]
    rotation: Annotated[float, Meta(ge=-360, le=360)] = 0


class _Glyph(Struct):
    name: str = field(name="glyphID", default="")
    place: str = field(name="hexID", default="")


class _About(Struct):
    name: str | None = None
    author: str | None = None
    notes: str | None = field(name="mapNotes", default=None)
    glyphs: dict[str, _Glyph] | None = None


class _File(Struct):
    about: _About = field(name="hexMap", default_factory=_About)
    hexes: dict[str, Any] | list[Any] | None = field(name="boardHexes", default=None)
    pieces: dict[str, Any] | list[Any] | None = field(name="boardPieces", default=None)


def _unzipped(data: bytes) -> bytes:
    stream = zlib.decompressobj(16 + zlib.MAX_WBITS)
    try:
        plain = stream.decompress(data, MAX_BYTES + 1)
    except zlib.error:
        raise ValueError(say("file.gzip-damaged")) from None
    need(len(plain) <= MAX_BYTES, "file.unpacks", n=MAX_BYTES >> 20)
    need(stream.eof, "file.gzip-short")
    return plain


def _converted(value: object, kind: type[T]) -> T:
    """Numbers may come as text."""
    return msgspec.convert(value, kind, strict=False)


def _entries(part: str, table: dict[str, Any] | list[Any], read: Callable[[str | int, Any], T]) -> list[T]:
    need(len(table) <= MOST_TILES, "hexes.most-tiles", n=grouped(len(table)), most=grouped(MOST_TILES))
    found = []
    for key, value in table.items() if isinstance(table, dict) else enumerate(table):
        try:
            found.append(read(key, value))
        except ValueError as error:
            raise ValueError(f"{part}[{quoted(key)}]: {error}") from None
    return found


def _lay_hex(table: Table, given: _Hex) -> None:
    if given.terrain.strip().lower() in ("empty", "void"):
        return
    at, kind = given.hex(), pieces.kind_named(given.terrain) or ""
    if kind not in pieces.GROUNDS and kind not in pieces.OBSTACLES:
        kind = "grass"
        table.simplified["grass"]["unknown-terrain"] += 1
    pieces.lay(table, kind, [at], given.altitude, flat=True)
    for player in dict.fromkeys(map(str, given.players or ())):
        table.zones[player].append((at, given.altitude))


def _piece(key: str | int, value: Any) -> _Piece:
    """A record; or a text, which is the key in a table and the entry in a list."""
    text = value if isinstance(key, int) else key
    if isinstance(value, dict) or not isinstance(text, str):
        return _converted(value, _Piece)
    parts = text.split("~")
    need(len(parts) == 5, "hexoscape.key")
    altitude, q, r, rotation, code = parts
    fields = {"altitude": altitude, "rotation": rotation, "inventoryID": code}
    return _converted({**fields, "pieceCoords": {"q": q, "r": r}}, _Piece)


def _lay_piece(table: Table, piece: _Piece) -> None:
    at, z, code = piece.place.hex(), int(piece.altitude), piece.code.lower()
    family, rotation = code.rstrip("0123456789"), int(piece.rotation) % 6
    number = int(code[len(family) :][:4] or 0)

    def covered(shape: tuple[Hex, ...]) -> list[Hex]:
        return [at.plus(part) for part in turned(shape, rotation)]

    if family in GROUNDS and number in (shapes := FLOORS if family == "cg" else SHAPES):
        pieces.lay(table, GROUNDS[family], covered(BUILDING if code == "c6" else shapes[number]), z)
    elif family in OBSTACLES and code != "sb":
        size = {"h": 6, "tr15": 4}.get(code, number if family.startswith("o") else 1)
        pieces.lay(table, OBSTACLES[family], covered(SHAPES.get(size, SHAPES[1])), z)
    elif family == "z":
        table.zones[number].append((at, z))
    elif family == "y" and number in TREASURES:
        table.left_out["treasure"] += 1
    elif family == "y":
        _lay_glyph(table, at, z, code)
    elif family == "rs" and number in LINES:
        table.ruin(covered(LINES[number]), rotation)
    elif code[:2] in ("cb", "cw"):
        _lay_castle(table, at, z, is_wall=code[1] == "w")
    elif code in ("ca", "cab"):
        table.arch(covered(LINES[3]), z, door=code == "ca")
    elif code == "ld":
        table.ladders[at, rotation].append(z)
    else:
        table.left_out[UNPLAYED.get(code[:2], "unknown")] += 1


def _lay_castle(table: Table, at: Hex, z: int, is_wall: bool) -> None:
    """A wall brings its own base, unless it stands on one or on another wall."""
    under = table.stacks.get(at, ())[-1:]
    is_based = any((floor.level, floor.terrain) == (z, "W") for floor in under)
    table.lay([at], z, "W", WALL_HEIGHT + (not is_based) if is_wall else 1)


def _lay_glyph(table: Table, at: Hex, z: int, name: str) -> None:
    table.glyphs.append((at, z, GLYPHS.get(name, "?")))
    table.simplified["face-down"]["unknown-glyph"] += name not in GLYPHS


def _lay_glyphs(table: Table, glyphs: dict[str, _Glyph]) -> None:
    for key, glyph in glyphs.items():
        found = re.match(r"\s*(-?[0-9]{1,6})\s*,\s*(-?[0-9]{1,6})\s*,", glyph.place or key)
        if not found:
            raise ValueError(say("hexoscape.glyph", key=quoted(key)))
        _lay_glyph(table, Hex(int(found[1]), int(found[2])), 0, glyph.name.strip().lower())


def _parsed(text: str) -> Any:
    try:
        return json.loads(text)
    except json.JSONDecodeError as error:
        raise ValueError(say("at.column", line=error.lineno, column=error.colno, cause=error.msg)) from None
    except RecursionError:
        raise ValueError(say("file.nested")) from None


def read(source: Source) -> Imported | None:
    text = decoded(_unzipped(source.data) if source.data.startswith(GZIP) else source.data)
    if not text.lstrip().startswith("{") or not re.search(r'"(hexMap|boardHexes|boardPieces)"\s*:', text):
        return None
    values = _parsed(text)
    if "format" in values and "kind" in values:
        return None
    file, table = _converted(values, _File), Table()
    if file.pieces:
        for piece in sorted(_entries("boardPieces", file.pieces, _piece), key=lambda piece: piece.altitude):
            _lay_piece(table, piece)
    else:
        need(file.hexes, "hexoscape.empty")
        for given in _entries("boardHexes", file.hexes or {}, lambda _, value: _converted(value, _Hex)):
            _lay_hex(table, given)
    _lay_glyphs(table, file.about.glyphs or {})
    table.zones = type(table.zones)(list, sorted(table.zones.items()))
    name = file.about.name or ""
    counts: dict[str, int | float | str] = {
        "map_name": title(name, " ") if name.strip() else "",
        "tile_count": len(file.pieces) if file.pieces else table.hex_count,
    }
    return table.imported(title(name, source.title), file.about.author or "", counts, file.about.notes or "")
