"""Reads Hexoscape's maps, plain or gzipped: as a surface for each hex, or as the pieces that were placed."""

import json
import re
import zlib
from collections.abc import Iterator
from typing import Annotated, Any, TypeAlias, TypeVar

import msgspec
from msgspec import Meta, Struct, field

from wartable.core.datafiles import decoded
from wartable.core.errors import quoted, require
from wartable.formats.sources import MAX_BYTES, Imported, Source
from wartable.formats.tiles import FLOORS, LINES, MOST_TILES, SHAPES, WALL_HEIGHT, Table, title, turned
from wartable.hexgrid.coordinates import Hex
from wartable.hexgrid.maps import Glyph

T = TypeVar("T")
Whole: TypeAlias = Annotated[int, Meta(ge=-100_000, le=100_000)]

GZIP = b"\x1f\x8b"
GROUNDS = {
    "grass": ("g", "g"), "rock": ("r", "r"), "sand": ("s", "s"), "road": ("rd", "d"), "snow": ("sn", "n"),
    "lavafield": ("lf", "f"), "swamp": ("sw", "m"), "water": ("w", "w"), "lava": ("l", "l"),
    "ice": ("i", "i"), "swampwater": ("ws", "x"), "wallwalk": ("cg", "W"), "asphalt": ("a", "d"),
    "concrete": ("c", "d"), "dungeon": ("d", "r"), "shadow": ("sh", "r"),
    "wellspringwater": ("ww", "w"),
}  # fmt: skip
"""By terrain, its pieces' code and our letter."""
TERRAIN_OF = {code: terrain for terrain, (code, _) in GROUNDS.items()}
STAND_INS = {
    "asphalt": "road",
    "concrete": "road",
    "dungeon": "rock",
    "shadow": "rock",
    "wellspringwater": "water",
}
OBSTACLES = {
    "tr": "T", "str": "T", "tp": "J", "lp": "J", "tb": "J", "sb": "J", "lb": "J",
    "o": "R", "ol": "R", "og": "I", "h": "R", "lwp": "R", "lwt": "R",
}  # fmt: skip
UNPLAYED = {
    "rw": "road wall",
    "bt": "battlement",
    "rm": "building",
    "lw": "Laur wall",
    "y1": "treasure glyph",
}
GLYPHS: dict[str, Glyph] = {
    "attack": "astrid",
    "defense": "gerda",
    "move": "valda",
    "range": "ivor",
    "initiative": "dagmar",
}


class _Place(Struct):
    q: Whole
    r: Whole
    s: Whole | None = None

    def hex(self) -> Hex:
        require(self.s in (None, -self.q - self.r), "q, r and s do not sum to 0")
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
    except zlib.error as error:
        raise ValueError(f"its gzip data is damaged: {error}") from None
    require(len(plain) <= MAX_BYTES, f"it unpacks to more than {MAX_BYTES >> 20} MB")
    require(stream.eof, "its gzip data is cut short")
    return plain


def _converted(value: object, kind: type[T]) -> T:
    """Numbers may come as text."""
    return msgspec.convert(value, kind, strict=False)


def _entries(table: dict[str, Any] | list[Any]) -> Iterator[tuple[str | int, Any]]:
    require(len(table) <= MOST_TILES, f"it has {len(table):,} tiles, and the limit is {MOST_TILES:,}")
    yield from table.items() if isinstance(table, dict) else enumerate(table)


def _ground(table: Table, terrain: str, hexes: list[Hex], z: int, height: int) -> None:
    table.ground(hexes, z, GROUNDS[terrain][1], height)
    if terrain in STAND_INS:
        table.simplified[f"{terrain.removesuffix('water')} hex", STAND_INS[terrain]] += len(hexes)


def _lay_hex(table: Table, _: str | int, value: Any) -> None:
    given = _converted(value, _Hex)
    at, terrain = given.hex(), re.sub("[ _-]", "", given.terrain.lower())
    if terrain in ("empty", "void"):
        return
    if terrain not in GROUNDS:
        table.simplified["unknown terrain hex", "grass"] += 1
    _ground(table, terrain if terrain in GROUNDS else "grass", [at], given.altitude, 0)
    for player in dict.fromkeys(map(str, given.players or ())):
        table.zones[player].append((at, given.altitude))


def _piece(key: str | int, value: Any) -> _Piece:
    if isinstance(key, int) or isinstance(value, dict):
        return _converted(value, _Piece)
    parts = key.split("~")
    require(len(parts) == 5, "a piece's key is altitude~q~r~rotation~piece")
    altitude, q, r, rotation, code = parts
    fields = {
        "altitude": altitude,
        "pieceCoords": {"q": q, "r": r},
        "rotation": rotation,
        "inventoryID": code,
    }
    return _converted(fields, _Piece)


def _lay_piece(table: Table, key: str | int, value: Any) -> None:
    piece = _piece(key, value)
    at, z, rotation, code = (
        piece.place.hex(),
        int(piece.altitude),
        int(piece.rotation) % 6,
        piece.code.lower(),
    )
    family = code.rstrip("0123456789")
    number = int(code[len(family) :][:4] or 0)

    def covered(shape: tuple[Hex, ...]) -> list[Hex]:
        return [at.plus(part) for part in turned(shape, rotation)]

    if family in TERRAIN_OF and number in (shapes := FLOORS if family == "cg" else SHAPES):
        _ground(table, TERRAIN_OF[family], covered(shapes[number]), z, family != "sh")
    elif family in OBSTACLES:
        size = {"h": 6, "tr15": 4}.get(code, number if family.startswith("o") else 1)
        table.obstacle(covered(SHAPES.get(size, SHAPES[1])), z, OBSTACLES[family])
        table.simplified["obstacle", "a tree, palm, boulder or glacier of the usual height"] += 1
    elif family == "z":
        table.zones[number].append((at, z))
    elif code.startswith("y") and code != "y1":
        table.glyphs.append((at, z, "?"))
    elif family == "rs" and number in LINES:
        table.ruin(covered(LINES[number]), rotation)
    elif code[:2] in ("cb", "cw"):
        table.lay([at], z, "W", WALL_HEIGHT if code[1] == "w" else 1)
    elif code in ("ca", "cab"):
        table.arch(covered(LINES[3]), z, door=code == "ca")
    elif code == "ld":
        table.ladders[at, rotation].append(z)
    else:
        table.left_out[UNPLAYED.get(code[:2], "unknown piece")] += 1


def _lay_glyphs(table: Table, glyphs: dict[str, _Glyph]) -> None:
    for key, glyph in glyphs.items():
        found = re.match(r"\s*(-?[0-9]{1,6})\s*,\s*(-?[0-9]{1,6})\s*,", glyph.place or key)
        if not found:
            raise ValueError(f"hexMap.glyphs[{quoted(key)}]: a hex's id is q,r,s")
        name = glyph.name.strip().lower()
        table.glyphs.append((Hex(int(found[1]), int(found[2])), 0, GLYPHS.get(name, "?")))
        table.simplified["unknown glyph", "one that lies face down"] += name not in GLYPHS


def _parsed(text: str) -> Any:
    try:
        return json.loads(text)
    except json.JSONDecodeError as error:
        raise ValueError(f"line {error.lineno}, column {error.colno}: {error.msg}") from None
    except RecursionError:
        raise ValueError("it is nested too deeply") from None


def read(source: Source) -> Imported | None:
    text = decoded(_unzipped(source.data) if source.data.startswith(GZIP) else source.data)
    if not text.lstrip().startswith("{") or not re.search(r'"(hexMap|boardHexes|boardPieces)"\s*:', text):
        return None
    values = _parsed(text)
    if "format" in values and "kind" in values:
        return None
    file, table = _converted(values, _File), Table()
    part, lay = ("boardPieces", _lay_piece) if file.pieces else ("boardHexes", _lay_hex)
    entries = file.pieces or file.hexes or {}
    require(entries, "it has neither boardHexes nor boardPieces")
    for key, value in _entries(entries):
        try:
            lay(table, key, value)
        except ValueError as error:
            raise ValueError(f"{part}[{quoted(key)}]: {error}") from None
    _lay_glyphs(table, file.about.glyphs or {})
    table.zones = type(table.zones)(list, sorted(table.zones.items()))
    name = file.about.name or ""
    counts: dict[str, int | float | str] = {
        "map_name": title(name, " ") if name.strip() else "",
        "tile_count": len(entries) if file.pieces else table.hex_count,
    }
    return table.imported(title(name, source.title), file.about.author or "", counts, file.about.notes or "")
