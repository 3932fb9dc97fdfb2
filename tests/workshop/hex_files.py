"""Maps of hexes in each format, made for the tests."""

import json
import struct

import wartable
from wartable.core.parcels import Parcel
from wartable.formats.sources import Source
from wartable.hexgrid.maps import hex_map_of
from wartable.workshop import kinds

KIND = kinds.KINDS["hex-map"]


def text(words, wide=True):
    length = bytes([len(words)]) if len(words) < 255 else b"\xff" + struct.pack("<H", len(words))
    return b"\xff\xfe\xff" + length + words.encode("utf-16-le") if wide else length + words.encode("cp1252")


def tile(kind, x, y, z=0, rotation=0, version=3, letter="?", zone="", colour=0, name="", hexes=7):
    data = struct.pack("<idiiii", kind, version / 10_000, rotation, x, y, z)
    if version >= 2:
        data += letter.encode() + text("") + text(zone)
    if version >= 3:
        data += struct.pack("<I", colour)
        data += struct.pack("<i", hexes) + text("top.bmp") * 3 + text(name) if kind == 17_000 else b""
        data += text(name) if kind // 1000 == 28 else b""
        data += text("Krug") * 2 if kind // 1000 == 18 else b""
    return data


def hsc(tiles, version=7, name="Mine", wide=True, count=None):
    data = struct.pack("<d", version / 10_000)
    data += text(name, wide) + text("Me", wide) if version >= 2 else b""
    data += text("2", wide) if version >= 3 else b""
    data += (
        text("Fight! " * 50, wide)
        if version == 3
        else struct.pack("<i", 6) + b"{\\rtf}"
        if version > 3
        else b""
    )
    data += bytes(4 * (0, 0, 3, 3, 3, 4, 4, 5)[min(7, version)])
    return data + struct.pack("<i", len(tiles) if count is None else count) + b"".join(tiles)


def lawn(columns=10, rows=6, version=3):
    return [tile(1001, x, y, version=version) for y in range(rows) for x in range(columns)]


def board_hexes(columns=10, rows=6):
    places = [(x - y // 2, y) for y in range(rows) for x in range(columns)]
    return {
        f"{q},{r},{-q - r}": {"q": q, "r": r, "s": -q - r, "altitude": 1, "terrain": "grass"}
        for q, r in places
    }


def hexoscape(**parts):
    return json.dumps({"hexMap": {"name": "Mine"}, **parts}, indent=1).encode()


def imported(data, name="mine.hsc"):
    return kinds.read(Source(name, data))


def drawn(data, name="mine.hsc"):
    return hex_map_of(imported(data, name).parcel)


def meadow(columns=14, rows=9, changes=(), **parts):
    """`changes` gives tokens by column and row."""
    tokens = dict(changes)
    lines = [" ".join(tokens.get((x, y), "g1") for x in range(columns)) for y in range(rows)]
    return parcel({"rows": lines, **parts})


def parcel(data, name="Mine"):
    return Parcel(kind="hex-map", name=name, data=data)


def game_on(piece, game_id, players=2, **options):
    option = "battlefield" if game_id == "riskape" else "map"
    file = {"name": piece.name, "text": piece.text()}
    return wartable.new_game(game_id, players=players, seed=1, options={**options, option: file})


def played(game, bots, decisions=10_000, until=lambda game: False):
    players = [wartable.bot(name, seed=1) for name in bots]
    for _ in range(decisions):
        if game.result or until(game):
            break
        seat = game.to_act()[0]
        game.apply(seat, players[seat].choose(game, seat))
    return game
