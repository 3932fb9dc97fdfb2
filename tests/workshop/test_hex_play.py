from random import Random

import numpy as np
import pytest

import wartable
from tests.workshop.hex_files import KIND, game_on, hsc, lawn, meadow, parcel, played
from wartable.core.datafiles import DataFile
from wartable.games.banners import own_battlefield as banners
from wartable.games.banners.pack import standard_pack
from wartable.games.banners.scenario import parse_map
from wartable.games.heroscape.atlas import FARTHEST, Atlas
from wartable.games.heroscape.battlefields import HouseRules
from wartable.games.heroscape.bits import Pairs
from wartable.games.heroscape.own_battlefield import battlefield_from
from wartable.games.heroscape.packs import library
from wartable.games.heroscape.terrain import terrain_of
from wartable.games.heroscape.wide import WidePairs
from wartable.games.heroscape.wide_atlas import HORIZON, WideAtlas
from wartable.hexgrid.bits import members

SUPPLIES = KIND.tools["supplies"]({})


def file_of(piece):
    return DataFile(piece.name, piece.text())


def terrain(piece):
    return terrain_of(battlefield_from(file_of(piece)), HouseRules())


def notes(piece):
    return " ".join(KIND.check(piece).notes)


def test_each_of_our_battlefields_is_the_same_when_it_comes_back_from_the_editor():
    parts = (
        "names",
        "grounds",
        "obstacles",
        "zones",
        "glyph_sites",
        "walls",
        "doors",
        "ladders",
        "castle",
        "hives",
    )
    for field in library().battlefields:
        ours, back = terrain_of(field, HouseRules()), terrain(parcel(SUPPLIES["battlefields"][field.name]))
        assert [getattr(back, part) for part in parts] == [getattr(ours, part) for part in parts]


def test_each_of_our_scenarios_is_the_same_when_it_comes_back_from_the_editor():
    for name, scenario in standard_pack().scenarios.items():
        players, piece = len(scenario.portals), parcel(SUPPLIES["scenarios"][scenario.name], scenario.name)
        ours = wartable.new_game("banners", players=players, seed=1, options={"scenario": name})
        assert game_on(piece, "banners", players).view(0) == ours.view(0)
        back = banners.own_scenario(file_of(piece), standard_pack(), players)
        assert parse_map(back.map).grid.levels == parse_map(scenario.map).grid.levels
        assert (back.goals, back.crystals, back.budget) == (
            scenario.goals,
            scenario.crystals,
            scenario.budget,
        )


def test_added_start_zones_mirror_each_other_on_a_symmetric_map():
    field = terrain(parcel(KIND.starter()))
    one, other = ([field.grid.hexes[space] for space in zone] for zone in field.zones)
    assert len(one) >= 12
    assert {(10 - q, 8 - r) for q, r in one} == set(other)
    assert min(at.distance(far) for at in one for far in other) >= 7
    for site in field.glyph_sites:
        gaps = [min(map(field.grid.hexes[site].distance, zone)) for zone in (one, other)]
        assert abs(gaps[0] - gaps[1]) <= 1


def test_nothing_is_added_beyond_a_cliff():
    piece = meadow(18, 9, {(x, y): "r9" for x in range(13, 18) for y in range(9)})
    field = terrain(piece)
    assert {field.levels[at] for part in (*field.zones, field.glyph_sites) for at in part} == {1}
    for players in (2, 3, 4):
        scenario = banners.own_scenario(file_of(piece), standard_pack(), players)
        grid = parse_map(scenario.map).grid
        portals = [grid.find(name) for name in scenario.portals]
        assert [grid.levels[portal] for portal in portals] == [1] * players
        assert min(grid.distances(a)[b] for a in portals for b in portals if a != b) >= 5


def test_a_small_zone_grows_a_missing_one_is_added_and_a_blocked_hex_is_dropped():
    piece = meadow(changes={(0, 0): "T1"}, zones=[["A1", "A2", "A3"]])
    field = terrain(piece)
    assert list(map(len, field.zones)) == [12, 12]
    assert field.grid.find("A2") in field.zones[0]
    assert all(words in notes(piece) for words in ("1 start zone grew", "was added", "1 misplaced start hex"))


def test_named_glyphs_lie_face_up_and_no_others_are_added():
    piece = meadow(glyphs={"G1": "astrid", "G5": "?", "G9": "astrid"})
    glyphs = game_on(piece, "heroscape").view(0)["glyphs"]
    assert [name for _, name in glyphs] == ["astrid", "", ""]


def test_banners_raises_sunken_water_and_flattens_terraces():
    piece = meadow(
        changes={(x, y): f"g{2 * (x // 3) + 1}" for x in range(14) for y in range(9)} | {(1, 1): "w0"}
    )
    grid = parse_map(banners.own_scenario(file_of(piece), standard_pack(), 2).map).grid
    assert [grid.levels[grid.find(name)] for name in ("A1", "B2", "D1", "N1")] == [1, 1, 2, 5]
    assert "Heights were divided by 2" in notes(piece)


def test_sides_that_cannot_meet_are_warned_of():
    gulf = {(7, y): "." for y in range(9)}
    said = notes(meadow(changes=gulf, portals=["A5", "N5"]))
    assert "cannot walk from one start zone" in said
    assert "cannot get from each Portal" in said


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        ({"rows": ["g1 q1"]}, "'q1' at B1 is not a terrain"),
        ({"rows": [". ."]}, "it has no hexes"),
        ({"rows": ["g1"] * 257}, "length <= 256"),
        ({"rows": ["g1 " * 256] * 100}, "25,600 hexes"),
        ({"rows": ["g1"], "portals": ["B9"]}, "portals: there is no hex 'B9'"),
        ({"rows": ["g1 g1 g1"], "ruins": [["A1", "C1"]]}, "A1 and C1 are not neighbours"),
        ({"rows": ["w1 w1"]}, "Heroscape cannot play it: .* Blood & Banners cannot play it"),
    ],
)
def test_a_faulty_map_is_refused_with_its_cause(data, cause):
    with pytest.raises(ValueError, match=cause):
        KIND.check(parcel(data))


def test_banners_refuses_wrong_terms_and_a_wrong_number_of_players():
    with pytest.raises(ValueError, match="there is no unit 'nobody'"):
        game_on(meadow(terms={"armies": [["nobody"]] * 2}), "banners")
    with pytest.raises(ValueError, match="for 2 players, not 3"):
        game_on(meadow(portals=["A1", "N9"]), "banners", 3)


@pytest.mark.parametrize(("game_id", "small"), [("heroscape", {"points": 150}), ("banners", {"budget": 40})])
def test_bots_finish_a_game_on_a_raw_file(game_id, small, tmp_path):
    (path := tmp_path / "lawn.hsc").write_bytes(hsc(lawn(12, 8)))
    game = wartable.new_game(game_id, players=2, seed=1, options={"map": path, **small})
    assert played(game, ["easy", "normal"]).result.winners


def test_riskape_fights_on_the_map_and_its_save_carries_it():
    options = {"setup": "dealt", "hex_least": 1, "hex_gap_percent": 100, "hex_consent": False}
    game = game_on(meadow(), "riskape", **options)
    played(game, ["normal"] * 2, 400, until=lambda game: game.view(0).get("guest"))
    assert wartable.loads(game.dumps()).view(0)["guest"]["field"]["name"] == "Mine"


@pytest.mark.parametrize(("game_id", "small"), [("heroscape", {"points": 200}), ("banners", {"budget": 40})])
def test_bots_fight_on_a_wide_map_with_holes_and_its_save_opens(game_id, small):
    random = Random(1)
    rough = {
        (random.randrange(150), random.randrange(9)): random.choice([".", "g2", "T1"]) for _ in range(150)
    }
    game = played(game_on(meadow(150, 9, rough), game_id, **small), ["hard", "normal"], 110)
    assert any(".attack" in event["key"] for event in game.events(0))
    assert wartable.loads(game.dumps()).view(0) == game.view(0)


def test_the_tables_of_a_wide_field_agree_with_the_square_ones():
    field = terrain_of(library().battlefield("gorge"), HouseRules())
    square, wide, spaces = Atlas(field), WideAtlas(field), list(range(0, len(field.levels), 5))
    assert (wide.rise[spaces] == square.rise[spaces]).all()
    assert (wide.angles_on[spaces] == np.minimum(square.angles_on[spaces], 3 * FARTHEST + 2)).all()
    for card in map(library().card, ("Krug", "Nilfheim", "Marro Warriors")):
        assert (
            np.minimum(wide.walks(card)[spaces], HORIZON) == np.minimum(square.walks(card)[spaces], HORIZON)
        ).all()
        assert (wide.walks_to(card, [3, 99]) == square.walks_to(card, [3, 99])).all()
    one, other = Random(1).getrandbits(190), Random(2).getrandbits(190)
    lanes, listed = Pairs(field.level_around), WidePairs(field.level_around)
    found = [sorted(members(pairs.between(one, other), pairs.stances)) for pairs in (lanes, listed)]
    assert found[0] == found[1] != []
