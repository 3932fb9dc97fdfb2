import csv
import re
from io import BytesIO
from pathlib import Path
from random import Random
from zipfile import ZIP_DEFLATED, ZipFile

import pytest
import shapely

import wartable
from tests.workshop.territory_files import conquest, domination, imported, lattice, mutated, option, painting
from wartable.formats.sources import Source
from wartable.territory.maps.board import world_of
from wartable.territory.maps.sheet import sheet_of
from wartable.workshop.kinds import read

SAMPLES = Path(__file__).parents[3] / "shared/samples/maps"
PLACES, LINKS = lattice(12)
DOMINATION, CONQUEST = domination(PLACES, LINKS), conquest(PLACES, LINKS)


def world(text, beside=None):
    return world_of(sheet_of(imported(text, beside).parcel), "Test")


def shape(path):
    rings = [[*map(int, re.findall(r"\d+", ring))] for ring in path.split("Z")[:-1]]
    polygons = [
        shapely.make_valid(shapely.Polygon(zip(ring[::2], ring[1::2], strict=True))) for ring in rings
    ]
    return max(polygons, key=lambda polygon: polygon.area)


@pytest.mark.where_present(SAMPLES)
def test_every_sample_gives_its_counts():
    rows = list(csv.DictReader((SAMPLES / "expected.tsv").read_text("utf-8").splitlines(), delimiter="\t"))
    assert rows
    for row in rows:
        found = read(Source.read(SAMPLES / row["file"]))
        wanted = {key: row[key] for key in ("format", "territories", "continents", "borders", "one_way")}
        assert {key: str(value) for key, value in found.counts.items()} == wanted
        assert any("unwinnable" in note for note in found.notes) == ("cannot reach" in row["quirks"])


def test_both_formats_give_the_same_map_with_its_title_and_author():
    one, other = imported(DOMINATION).parcel, imported(CONQUEST).parcel
    assert one.data == other.data
    assert (one.name, other.name, other.credit) == ("Lattice", "test", "A tester")
    assert [land["name"] for land in one.data["territories"]] == [f"Land {n}" for n in range(12)]
    assert one.data["borders"] == sorted([n, at] for n, near in enumerate(LINKS) for at in near if n < at)


@pytest.mark.parametrize("text", [DOMINATION, CONQUEST], ids=["domination", "conquest"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "latin-1", "utf-16"])
@pytest.mark.parametrize("ending", ["\r\n", "\r", " \t\n\n"])
def test_a_file_reads_alike_however_it_was_saved(text, encoding, ending):
    text = text.replace("Land", "Länd")
    assert imported(text.replace("\n", ending).encode(encoding)).parcel == imported(text).parcel


@pytest.mark.parametrize(
    "text",
    [
        CONQUEST.replace(",", " , ").replace("=", " = "),
        CONQUEST.replace(",Land", ",LAND").replace(",Realm", ",realm").replace("Territories", "TERRITORIES"),
        CONQUEST.replace(",Land 1,", ",Land 1,Land 1,,"),
        CONQUEST.replace("\n", ",,\n"),
        DOMINATION.replace(" red", ""),
        DOMINATION.replace(" red", " 16711680"),
        DOMINATION.replace("Realm_", "Realm ").replace(" ", "\t"),
        DOMINATION.replace("[borders]", "[notes]\nnothing\n[Borders]\n1 1"),
    ],
    ids=range(8),
)
def test_quirks_change_nothing(text):
    assert imported(text).parcel.data == imported(DOMINATION).parcel.data


def test_a_bonus_below_zero_counts_as_none():
    for text in (DOMINATION.replace("Realm_0 3", "Realm_0 -3"), CONQUEST.replace("Realm 0=3", "Realm 0=-3")):
        found = imported(text)
        assert [continent["bonus"] for continent in found.parcel.data["continents"]] == [0, 3]
        assert "A bonus below 0 counts as 0: Realm 0." in found.notes


def zipped(files):
    with ZipFile(file := BytesIO(), "w", ZIP_DEFLATED) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return Source("test.zip", file.getvalue())


def test_a_zip_file_brings_a_map_with_its_pictures():
    art = painting(PLACES, lambda n: "tan", "BMP")
    files = {"maps/a.MAP": CONQUEST, "__MACOSX/maps/._a.MAP": "", "maps/ART.bmp": art, "a.cards": ""}
    assert read(zipped(files)) == imported(CONQUEST, {"art.bmp": art})
    for source, cause in (
        (zipped({"a.map": CONQUEST, "b.map": CONQUEST}), r"several maps \('a.map', 'b.map'\)"),
        (zipped({"art.bmp": art}), "holds no .map"),
        (zipped({"a.map": bytes(17 * 2**20)}), "larger than 16 MB"),
        (Source("test.zip", zipped(files).data[:-30]), "damaged"),
    ):
        with pytest.raises(ValueError, match=cause):
            read(source)


def test_territories_of_one_name_are_numbered():
    found = imported(DOMINATION.replace("Land_1 ", "land_0 "))
    assert found.parcel.data["territories"][1]["name"] == "land 0 2"
    assert "Some territories share a name, so they were numbered: land 0 2." in found.notes


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (DOMINATION + "\n3 77", "line 36: no country has the id 77"),
        (DOMINATION.replace("2 Land_1 1", "1 Land_1 1"), "line 12: two countries have the id 1"),
        (DOMINATION.replace("2 Land_1 1", "2 Land_1 9"), "line 12: 'Land 1' is in continent 9, but"),
        (DOMINATION.replace("2 Land_1 1", "2 Land_1"), "line 12: a country is an id, a name"),
        (DOMINATION.replace("Realm_0 3", "Realm_0 2.5"), "line 8: the bonus of Realm 0 must be a whole"),
        (CONQUEST + ",Lnad 3", "line 20: there is no territory 'Lnad 3'; is 'land 3' meant?"),
        (CONQUEST + "\nland 3,1,1,Realm 0", "line 21: two territories are called 'land 3'"),
        (CONQUEST + "\nMu,1,x,Realm 0", "line 21: '1 x' is no x and y"),
        (CONQUEST + "\nMu,1,1,Atlantis", "line 21: there is no continent 'Atlantis'"),
        (CONQUEST.replace("Realm 0=3", "Realm 0"), "line 6: a continent is name=bonus"),
        (CONQUEST.replace("[Territories]", "[Teritories]"), "has neither of the sections"),
        (conquest(*lattice(3)), "a map needs 4 territories, and this one has 3"),
        (conquest(*lattice(2001)), "a map has 2000 territories at most"),
        (CONQUEST + "\n" * 2**20, "a map's file has 1 MB at most"),
    ],
    ids=range(14),
)
def test_a_broken_file_is_refused_with_the_line_and_the_cause(text, cause):
    with pytest.raises(ValueError, match=re.escape(cause)):
        imported(text)


def test_territories_out_of_reach_are_named():
    found = imported(conquest(PLACES[:7], [[1], [0, 2], [1, 3], [], [0], [6], [5]]))
    assert found.counts["one_way"] == 2
    assert found.parcel.data["one_way"] == [[2, 3], [4, 0]]
    said = " ".join(found.notes)
    assert "no border joins the rest to Land 5 and Land 6." in said
    assert "nobody can ever attack Land 4." in said
    assert "no way back to the rest from Land 3." in said


@pytest.mark.parametrize(
    "text",
    [
        conquest(*lattice(30)),
        conquest([(0, 0)] * 30, lattice(30)[1]),
        conquest([(30 + n, 30 + n) for n in range(30)], lattice(30)[1]),
        re.sub(r",\d+,\d+,", ",", conquest(*lattice(30))),
        conquest([(0, 0)] * 9, [[(n + 1) % 9, n - 1 if n else 8] for n in range(9)]),
        conquest(PLACES[:6], [[at for at in range(6) if at != n] for n in range(6)]),
    ],
    ids=["placed", "equal", "in a line", "missing", "a ring", "no plane holds it"],
)
def test_lands_touch_only_where_they_border_and_every_other_border_has_a_route(text):
    board = world(text)
    lands, routed = [shape(land.outline) for land in board.territories], {r.ends for r in board.routes}
    for one, land in enumerate(board.territories):
        assert lands[one].contains(shapely.Point(land.capital))
        for other in range(one):
            gap, counter = lands[one].distance(lands[other]), 60 * board.look.unit
            assert (
                shapely.Point(land.capital).distance(shapely.Point(board.territories[other].capital))
                > counter
            )
            if (other, one) in board.borders:
                assert gap < 2 or (other, one) in routed
            else:
                assert gap > 5


@pytest.mark.parametrize(
    ("text", "beside"),
    [
        (
            DOMINATION,
            {
                "art.png": painting(PLACES, lambda n: "tan"),
                "mask.png": painting(PLACES, lambda n: (n + 1,) * 3),
            },
        ),
        (CONQUEST, {"art.bmp": painting(PLACES, lambda n: "tan", "BMP")}),
    ],
    ids=["domination", "conquest"],
)
def test_a_map_with_its_pictures_is_played_on_them(text, beside):
    board = world(text, beside)
    scale = board.size[0] / (max(x for x, _ in PLACES) + 40)
    assert board.look.plates[0].picture.startswith("data:image/webp")
    for land in board.territories:
        x, y = PLACES[int(land.name.split()[1])]
        square = [scale * side for side in (x - 10, y - 10, x + 10, y + 10)]
        assert shape(land.outline).bounds == pytest.approx(square, abs=1)


def test_a_picture_that_does_not_fit_is_only_noted():
    art = painting(PLACES, lambda n: "tan")
    assert "The mask does not fit" in imported(DOMINATION, {"art.png": art, "mask.png": art}).notes[0]
    assert "damaged" in imported(DOMINATION, {"art.png": art[:60]}).notes[0]
    small = imported(DOMINATION, {"art.png": painting(PLACES[:2], lambda n: "tan")})
    assert "do not fit it" in small.notes[0]
    assert "picture" not in small.parcel.data


def test_a_path_to_a_raw_file_is_an_option(tmp_path):
    (tmp_path / "mine.map").write_text(CONQUEST, "utf-8")
    game = wartable.new_game("classic", 2, 1, {"map": tmp_path / "mine.map"})
    (tmp_path / "mine.map").unlink()
    assert len(wartable.loads(game.dumps()).view(0)["owners"]) == 12


def test_a_damaged_file_is_refused_or_starts_a_game():
    random, outcomes = Random(1), set()
    for text in [domination(*lattice(5)), conquest(*lattice(5))] * 25:
        try:
            data = imported(mutated(text, random)).parcel.data
        except ValueError:
            outcomes.add("refused")
        else:
            outcomes.add(wartable.new_game("classic", 2, 1, {"map": option(data)}).id)
    assert outcomes == {"refused", "classic"}
