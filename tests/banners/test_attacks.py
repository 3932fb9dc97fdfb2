from itertools import combinations
from random import Random

import pytest

from tests.banners.skirmish import PLAIN, Skirmish, active
from wartable.core.game import play_of
from wartable.games.banners import BANNERS
from wartable.games.banners.sight import blockers

rule = pytest.mark.rule
ARCHER = {"A1": "archer"}


def holding(crystal, at="C1"):
    return {"scenario": {"crystals": {at: crystal}}}


@rule("BB-39")
def test_a_target_must_be_in_range_and_range_one_within_a_level():
    assert active("0 0 0 0 0", ARCHER, "E1").targets() == {"E1"}
    assert active("0 0 0 0 0 0", ARCHER, "F1").refusal("attack", target="F1") == "BB-39"
    assert active("1 0 2", "B1", "A1 C1").targets() == {"A1"}
    assert active("0 5", ARCHER, "B1").targets() == {"B1"}
    assert active("0 0", "A1 B1").refusal("attack", target="B1") == "BB-39"


@rule("BB-40")
def test_units_block_a_straight_line_but_not_a_way_round():
    assert active("0 0 0 / 0 0", ARCHER | {"B1": "walker"}, "C1 B2").targets() == {"B2"}
    field = active("0 0 0 / 0 0", ARCHER | {"B1": "walker"}, "A2 B2")
    assert field.refusal("attack", target="B2") == "BB-40"
    assert {field.grid.name(space) for space in field.attack_on("B2")["blocked"]} == {"B1", "A2"}


@rule("BB-41")
@pytest.mark.parametrize(
    ("rows", "target", "seen"),
    [
        ("0 1 0", "C1", False),
        ("0 1 1", "C1", True),
        ("2 0x 2", "C1", False),
        ("0 1 / 0 0", "B2", True),
        ("0 1 / 0x 0", "B2", False),
    ],
)
def test_terrain_blocks_if_it_is_an_obstacle_or_above_both_ends(rows, target, seen):
    field = active(rows, ARCHER, target)
    assert field.targets() == {target} if seen else field.refusal("attack", target=target) == "BB-41"


def test_sight_is_symmetric():
    random = Random(1)
    for _ in range(60):
        taken = random.sample(range(36), random.randint(4, 10))
        cells = random.choices(["0", "0", "0", "1", "2", "0x", "-"], k=36)
        cells = [cell[0].replace("-", "0") if index in taken else cell for index, cell in enumerate(cells)]
        rows = " / ".join(" ".join(cells[start : start + 6]) for start in range(0, 36, 6))
        play = play_of(Skirmish(rows, " ".join(f"{'ABCDEF'[at % 6]}{at // 6 + 1}" for at in taken)).game)
        for one, other in combinations(play.state.at, 2):
            assert blockers(play, one, other)[1] == blockers(play, other, one)[1]


@rule("BB-42", "BB-X5")
def test_swords_beyond_the_shields_are_wounds():
    assert active("0 0", "A1", "B1").attack("B1", "sss", "ds").unit("B1")["wounds"] == 2
    assert active("0 0", "A1", "B1").attack("B1", "sd-", "dd").unit("B1")["wounds"] == 0


@rule("BB-42", "BB-X4")
def test_modifiers_add_up_by_name_and_power_stops_at_zero():
    field = active("0w 0", {"A1": {"stunned": True}}, "B1")
    assert field.attack_on("B1")["power"] == {
        "base": 3,
        "modifiers": [{"name": "In water", "amount": -1}, {"name": "Stunned", "amount": -2}],
        "dice": 0,
    }
    assert field.attack("B1", "--").unit("B1")["wounds"] == 0
    assert active("0w 0", {"A1": {"card": "owl-scout", "stunned": True}}, "B1").dice_against("B1") == (0, 2)


@rule("BB-43")
def test_a_unit_is_defeated_when_its_wounds_reach_its_hp():
    theirs = {"B1": {"wounds": 2}, "C1": {}}
    assert active("0 0 0", "A1", theirs).attack("B1", "s--", "--").unit("B1")
    assert not active("0 0 0", "A1", theirs).attack("B1", "ss-", "--").unit("B1")


@rule("BB-6")
def test_the_odds_are_those_of_three_swords_two_shields_and_a_blank():
    field = active("0 0", "A1", {"B1": {"wounds": 2}})
    assert field.attack_on("B1")["wounds"] == pytest.approx([27 / 72, 25 / 72, 20 / 72])
    assert field.attack_on("B1")["defeat"] == pytest.approx(20 / 72)


def test_luck_is_the_swords_and_shields_beyond_the_expected():
    event = active("0 0", "A1", "B1").attack("B1", "sss", "--").game.events(None)[-1]
    assert BANNERS.luck(event["key"], event["values"]) == [(0, 1.5), (1, pytest.approx(-2 / 3))]


def test_a_sword_on_a_die_with_no_defence_is_bad_luck():
    event = active("0 0 0", "B1", "A1").move("C1", "s").game.events(None)[-1]
    assert BANNERS.luck(event["key"], event["values"]) == [(0, -0.5)]


def test_the_odds_follow_a_packs_die():
    field = active("0 0", "A1", {"B1": {"wounds": 1}}, pack={"die": ["sword", "blank", "blank"]})
    assert field.attack_on("B1")["defeat"] == pytest.approx(1 / 27)


@rule("BB-44", "BB-46")
def test_the_fire_crystal_serves_a_whole_army_at_once_against_forest():
    field = active(
        "0 0 0 0 / 0", {"D1": "walker", "A1": "archer"}, {"A2": "forest", "B1": "river"}, **holding("fire")
    )
    field.move("C1").activate("A1")
    assert (field.dice_against("A2"), field.dice_against("B1")) == ((5, 2), (3, 2))
    assert "Seat 0 captures the Fire Crystal." in field.log()


@rule("BB-45")
def test_a_crystal_is_lost_by_leaving_or_defeat_and_stays_for_the_next():
    field = active("0 0 0 0", "C1 A1", {"B1": {"card": "forest", "stunned": True}}, **holding("fire"))
    assert field.move("D1").activate("A1").dice_against("B1") == (3, 2)
    ours, theirs = {"B1": "river", "A1": "river"}, {"C1": {"wounds": 3}, "D1": {"card": "forest"}}
    field = active("0 0 0 0", ours, theirs, **holding("forest")).attack("C1", "sss", "------")
    assert field.activate("A1").move("C1").dice_against("D1") == (3, 2)
    assert [player["crystals"] for player in field.game.view(0)["players"]] == [["Forest Crystal"], []]


@rule("BB-47", "BB-49")
@pytest.mark.parametrize(("attacker", "defense"), [("river", 6), ("lava", 2), ("walker", 2)])
def test_the_forest_crystal_defends_against_water(attacker, defense):
    assert active("0 0 0", {"A1": attacker}, "B1 C1", **holding("forest")).dice_against("B1") == (3, defense)


@rule("BB-48", "BB-49")
@pytest.mark.parametrize(("biome", "power", "defense"), [("lava", 4, 4), ("fire", 4, 4), ("river", 3, 2)])
def test_the_water_crystal_attacks_and_defends_against_fire(biome, power, defense):
    field = active("0 0 0", "B1 C1", {"A1": biome}, **holding("water"))
    assert field.dice_against("A1") == (power, 2)
    assert field.end().activate("A1").dice_against("B1") == (3, defense)


@rule("BB-49")
def test_an_attack_has_the_element_that_its_card_names():
    steam = {"name": "Steam", "text": "", "when": "special", "element": "water"}
    pack = {"units": {"geyser": PLAIN | {"biome": "river", "element": "fire", "powers": [steam]}}}
    attacks = active("0 0", {"A1": "geyser"}, "B1", pack=pack).outlook()["attacks"]
    assert [attack["element"] for attack in attacks] == ["fire", "water"]
