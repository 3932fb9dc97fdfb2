import csv
import gzip
import json
from pathlib import Path
from random import Random

import pytest

from tests.workshop.hex_files import KIND, board_hexes, drawn, hexoscape, hsc, imported, lawn, tile
from wartable.formats.sources import Source
from wartable.workshop import kinds

SAMPLES = Path(__file__).parents[3] / "shared" / "samples" / "hsc"


@pytest.mark.where_present(SAMPLES)
def test_each_sample_gives_its_counts_and_suits_all_three_games():
    rows = list(csv.DictReader((SAMPLES / "expected.tsv").read_text("utf-8").splitlines(), delimiter="\t"))
    assert rows
    for row in rows:
        parcel, counts, _ = kinds.read(Source.read(SAMPLES / row.pop("file")))
        del row["source_repo"]
        assert {name: str(count) for name, count in counts.items()} == row
        assert [use.objection for use in kinds.uses(parcel)] == [None] * 3


@pytest.mark.parametrize("version", range(1, 8))
def test_every_version_of_virtualscape_is_read_with_either_kind_of_text(version):
    for tiles, wide in ((1, True), (2, False), (3, True)):
        parcel, counts, notes = imported(hsc(lawn(3, 2, tiles), version, "Forêt", wide))
        assert parcel.data == {"rows": ["g1 g1 g1"] * 2}
        assert (parcel.name, parcel.credit) == (("Forêt", "Me") if version > 1 else ("mine", ""))
        assert (counts["version"], counts["hex_count"], notes) == (version / 10_000, 6, [])


def test_a_turned_tile_hangs_from_the_left_of_its_top_row():
    assert drawn(hsc([tile(1003, 4, 4), tile(2001, 4, 4, 1)])).rows == ("r2 g1", "g1 .")
    assert drawn(hsc([tile(1003, 4, 4, rotation=1), tile(2001, 4, 4, 1)])).rows == (". r2", "g1 g1")
    assert drawn(hsc([tile(1002, -7, -3, rotation=5), tile(2001, -7, -3, 1)])).rows == (". r2", "g1 .")


def test_stacks_become_columns_and_bridges_and_what_is_lost_is_counted():
    floors = [tile(8001, 0, 0, 5), tile(8001, 0, 0, 10), tile(2001, 1, 0, 2), tile(4001, 2, 0, 1)]
    others = [tile(18001, 0, 0), tile(18002, 0, 0), tile(16301, 0, 0), tile(99001, 0, 0), tile(17000, 9, 0)]
    parcel, counts, notes = imported(hsc([*lawn(3, 1), *floors, *others]) + b"\0\0")
    assert parcel.data["rows"][0].startswith("g1 r3 w1 .")
    assert parcel.data["bridges"] == {"A1": "d11"}
    assert [counts[name] for name in ("tile_count", "hex_count", "highest_level", "positions")] == [
        12,
        7,
        10,
        3,
    ]
    assert notes == [
        "Simplified to rock: 1 custom tile.",
        "Simplified to solid ground, down to the table: 1 overhang.",
        "Left out: 2 figures, 1 battlement, 1 unknown piece, 2 trailing bytes, 1 middle floor hex.",
    ]


def test_a_castle_keeps_its_walls_door_and_ladder():
    wall = [tile(16101, 3, 0, 1), tile(16201, 3, 0, 2), tile(16001, 3, 0, 11)]
    rungs = [tile(16402, 4, 0, z, rotation=4) for z in range(1, 12, 2)]
    castle = drawn(hsc([*lawn(6, 2), tile(16401, 0, 0, 1), *wall, *rungs, tile(10011, 5, 0, 1)]))
    assert castle.rows[0] == "W11 g1 W11 W12 g1 T1"
    assert (castle.bridges, castle.doors, castle.ladders) == ({"B1": "W11"}, ("B1",), (("E1", "D1"),))


def test_a_ruin_runs_along_its_hexes_and_round_one_end():
    ruins = drawn(hsc([*lawn(), tile(11002, 2, 2, 1)])).ruins
    assert ruins == (("C3", "B3"), ("C3", "B4"), ("C3", "C4"), ("D3", "C4"), ("D3", "D4"))


@pytest.mark.parametrize("version", [1, 2, 3])
def test_start_zones_are_told_apart_by_colour_name_or_place(version):
    marks = [tile(15001, x, y, 1, version=version, zone=str(x), colour=x) for x in (0, 9) for y in (0, 1)]
    zones = drawn(hsc([*lawn(), *marks])).zones
    assert sorted(map(sorted, zones)) == [["A1", "A2"], ["J1", "J2"]]


def test_a_glyph_goes_by_its_letter_and_lies_on_the_floor_that_it_was_put_on():
    glyphs = [tile(14000, 0, 0, 6, letter="a"), tile(14000, 1, 0, 1, letter="K"), tile(14000, 30, 0, 1)]
    parcel, _, notes = imported(hsc([*lawn(), tile(8001, 0, 0, 5), *glyphs, tile(14071, 2, 0, 1, version=1)]))
    assert parcel.data["glyphs"] == {"A1+": "astrid", "B1": "?", "C1": "gerda"}
    assert notes[-1] == "Left out: 1 stray glyph."


def test_hexoscape_gives_surfaces_zones_and_glyphs():
    hexes = board_hexes(4, 1)
    hexes["0,0,0"] |= {
        "startzonePlayerIDs": ["1"],
        "terrain": "lavaField",
        "altitude": 3,
        "isUnitTail": False,
    }
    hexes["1,0,-1"] |= {"terrain": "empty", "altitude": 0}
    hexes["2,0,-2"] |= {"terrain": "water", "altitude": 0}
    hexes["3,0,-3"] |= {"startzonePlayerIDs": ["0"], "terrain": "asphalt"}
    about = {
        "name": "Mine",
        "glyphs": {"2,0,-2": {"hexID": "2,0,-2", "glyphID": "move", "isRevealed": False}},
    }
    parcel, counts, notes = imported(hexoscape(hexMap=about, boardHexes=hexes), "mine.json")
    assert parcel.data == {"rows": ["f3 . w0 d1"], "zones": [["D1"], ["A1"]], "glyphs": {"C1": "valda"}}
    assert (counts["hex_count"], notes) == (3, ["Simplified to road: 1 asphalt hex."])


def test_hexoscape_pieces_read_alike_keyed_listed_gzipped_and_with_a_byte_order_mark():
    pieces = [
        (0, 2, 0, 3, "g2"),
        (1, 2, 0, 0, "sw1"),
        (0, 3, 0, 0, "ws1"),
        (1, 1, 0, 0, "y0"),
        (2, 2, 0, 1.5, "lwr"),
    ]
    keyed = hexoscape(boardPieces={"~".join(map(str, piece)): piece[-1] for piece in pieces})
    listed = [
        {"inventoryID": code, "altitude": z, "rotation": turns, "pieceCoords": {"q": q, "r": r, "s": -q - r}}
        for z, q, r, turns, code in pieces
    ]
    texts = hexoscape(boardPieces=["~".join(map(str, piece)) for piece in pieces])
    for data in (keyed, gzip.compress(keyed), b"\xef\xbb\xbf" + keyed, hexoscape(boardPieces=listed), texts):
        parcel, counts, notes = imported(data, "mine.gz")
        assert parcel.data == {"rows": ["g1 m2 x0"], "glyphs": {"A1": "?"}}
        assert (counts["tile_count"], counts["hex_count"], notes) == (5, 4, ["Left out: 1 thin wall."])


def placed(*pieces):
    return imported(hexoscape(boardPieces=pieces), "mine.json")


def test_hexoscapes_later_pieces_leave_no_holes_and_named_glyphs_lie_face_up():
    ground = [f"0~{q}~0~0~{code}" for q, code in enumerate(("at1", "x1", "xw1", "wd2"))]
    things = ("1~0~0~0~m7", "1~1~0~0~sb", "1~1~0~0~y13", "1~3~0~0~y30", "1~4~0~0~y7", "1~4~0~0~om11")
    parcel, _, notes = placed(*things, *ground)
    assert parcel.data == {"rows": ["T1 r1 p0 d1 d1"], "glyphs": {"B1": "astrid", "E1": "?"}}
    assert notes[-1] == "Left out: 1 piece of a ship, 1 treasure glyph, 1 marker."


def test_a_wall_of_hexoscape_is_as_high_with_its_base_as_without():
    parcel, _, _ = placed("0~0~0~0~cws", "1~1~0~0~cws", "0~1~0~0~cbs", "10~2~0~0~cws", "0~2~0~0~cws")
    assert parcel.data["rows"] == ["W10 W10 W19"]


def test_named_and_custom_tiles_are_what_their_names_say():
    named = ("core.snow_tree_10", "custom.aoa_short_wall", "custom.toxic_water_1", "custom.novelty")
    tiles = [tile(28000 + x, x, 0, 1, name=name) for x, name in enumerate(named)]
    custom = ("AoA Pillar", "Wellspring", "LavaField1")
    tiles += [tile(17000, x, 0, 1, name=name, hexes=1) for x, name in enumerate(custom, 4)]
    marker, sand = tile(15101, 0, 0, 1), tile(28096, 7, 0, name="core.sand_2")
    parcel, _, notes = imported(hsc([*lawn(7, 1), *tiles, marker, sand]))
    assert parcel.data == {"rows": ["T1 g1 p1 g1 R1 w1 f2 s1 s1"]}
    assert notes[-1] == "Left out: 1 thin wall, 1 unknown piece, 1 marker."


def test_a_building_leaves_its_concrete_in_both_formats():
    one, other = imported(hsc([tile(11006, 4, 4)])), placed("0~5~5~0~c6", "1~5~5~0~rm")
    assert one.parcel.data == other.parcel.data == {"rows": ["d1 d1 . .", "d1 d1 d1 d1"]}
    assert one.notes == other.notes == ["Simplified to road: 6 concrete hexes.", "Left out: 1 building."]


BROKEN = {
    r"offset \d+, tile 2 of 2: the file is cut short": hsc(lawn(2, 1))[:-3],
    "in the header: it has 2,000,000,000 tiles": hsc([], count=2 * 10**9),
    "tile 1 of 1: its version is 0.0009": hsc([tile(1001, 0, 0, version=9)]),
    "version 0.0008 is newer": hsc([], version=8),
    "offset 0: it does not start with a version": b"not a map at all",
    "it has no ground": hsc([]),
    "it is 1,000,000,001 hexes wide": hsc([tile(1001, 0, 0), tile(1001, 10**9, 0)]),
    "it is 101 levels high": hsc([tile(1001, 0, 0, 100)]),
    "covers more than 25,000 hexes": hsc([tile(1024, 8 * (n % 50), 6 * (n // 50)) for n in range(1100)]),
    r"line 3, column \d+": hexoscape(boardHexes={})[:25],
    r"boardHexes\['a'\]: q, r and s": hexoscape(
        boardHexes={"a": {"q": 1, "r": 1, "s": 1, "terrain": "rock"}}
    ),
    r"boardPieces\['0~g1'\]: a piece's key": hexoscape(boardPieces={"0~g1": "g1"}),
    "unpacks to more than 16 MB": gzip.compress(bytes(17 * 2**20), 1),
    "gzip data is cut short": gzip.compress(hexoscape(boardHexes=board_hexes()))[:-20],
    "nested too deeply": b'{"hexMap":' + b"[" * 100_000,
}


@pytest.mark.parametrize("cause", BROKEN)
def test_a_broken_file_is_refused_with_the_place_and_the_cause(cause):
    with pytest.raises(ValueError, match=cause):
        imported(BROKEN[cause])


def seeds():
    kinds_ = (1024, 4001, 11003, 14000, 15001, 15001, 16401, 16402, 16201, 10004, 17000, 18001, 8005)
    tiles = [tile(kind, 1 + at % 7, at % 4, 1 + at % 5, at % 6, colour=at) for at, kind in enumerate(kinds_)]
    codes = ("g24", "rs2", "z1", "z2", "ca", "ld", "og6", "y0", "cwc")
    pieces = {f"{at % 3}~{at}~2~{at}~{code}": "" for at, code in enumerate(codes)}
    tiles += [tile(28001, 2, 2, name="core.ice_3"), tile(17000, 5, 5, name="pillar")]
    castle = {"format": "wartable-content", "version": 1, "kind": "hex-map", "name": "Mine"}
    supplies = KIND.tools["supplies"]({})
    return [
        hsc([tile(1024, 3, 0), tile(1024, 8, 0), *tiles]),
        hexoscape(boardHexes=board_hexes(7, 5)),
        hexoscape(boardPieces={"0~0~0~0~g24": "", "0~5~0~0~g24": "", **pieces}),
        json.dumps({**castle, "data": supplies["battlefields"]["Castle Siege"]}).encode(),
        json.dumps({**castle, "data": supplies["scenarios"]["Three Banners"]}).encode(),
    ]


def mutated(data, random):
    """Mostly, a sign gives way to another of its sort, so that the file still parses."""
    data, sorts = bytearray(data), (b"0123456789", b"grswxlipWTR.", b"ABCDEFGHIJKL", bytes(range(8)))
    for _ in range(random.choice((1, 2, 6, 20))):
        at = random.randrange(len(data))
        if random.random() < 0.03:
            data[at : at + random.randrange(4)] = random.randbytes(random.randrange(4))
        elif sort := next((sort for sort in sorts if data[at] in sort), None):
            data[at] = random.choice(sort)
    return bytes(data)


def fuzzed(seed, rounds):
    """How many of the files pass the check. Each of those must start a game."""
    random, files, passed = Random(seed), seeds(), 0
    for _ in range(rounds):
        try:
            parcel = imported(mutated(random.choice(files), random)).parcel
            KIND.check(parcel)
        except ValueError:
            continue
        assert not all(use.objection for use in kinds.uses(parcel))
        passed += 1
    return passed


def test_a_mangled_file_is_refused_or_can_be_played():
    assert 5 < fuzzed(1, 40) < 40
