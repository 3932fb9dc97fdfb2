import json
from zlib import crc32

import pytest
from msgspec import to_builtins

import wartable
from tests.banners.skirmish import PLAIN, Skirmish, bots_turn
from wartable.games.banners.pack import standard_pack

PORTALS = {"portals": ["A1", "G1"], "goals": [{"goal": "portal"}]}


def after_bots_turn(*layout, **more):
    field = Skirmish(*layout, **more)
    bots_turn(field)
    return field


def finished(names, seed, scenario, **more):
    game = wartable.new_game("banners", len(names), seed, {"scenario": scenario, "max_rounds": 30, **more})
    bots = [wartable.bot(name, seed) for name in names]
    while game.result is None:
        game.apply(game.to_act()[0], bots[game.to_act()[0]].choose(game, game.to_act()[0]))
    return game


@pytest.mark.parametrize("scenario", standard_pack().scenarios)
def test_normal_beats_random(scenario):
    others = ["random"] * (len(standard_pack().scenarios[scenario].portals) - 1)
    assert finished(["normal", *others], 1, scenario).result.winners == (0,)


def test_it_waits_for_an_archer_behind_cover():
    field = after_bots_turn("- - 0 0x - - 0 / - - 0", {"C2": "walker"}, {"G1": "thorn-archer"})
    assert field.unit("C1")


def test_it_takes_the_crystal_that_counts_against_this_enemy():
    scenario = {"crystals": {"A1": "fire", "E1": "water"}}
    for enemy, crystal in (("forest", "A1"), ("lava", "E1")):
        field = after_bots_turn(
            "0 0 0 0 0 / - / - / - / - / - / - - 0", "C1", {"C7": enemy}, scenario=scenario
        )
        assert field.unit(crystal)


def test_it_pushes_an_enemy_onto_ice_that_leads_over_a_cliff():
    field = after_bots_turn("3 3 3 3i 3i 3i 0", {"A1": "gale-spirit"}, {"B1": "bog-troll"})
    assert "Bog Troll is Slipping." in field.log()


def test_it_does_not_slide_over_a_cliff_to_get_nearer():
    assert after_bots_turn("9 9i 9i 0 - - 0", "A1", "G1").unit("A1")


def test_it_strikes_an_enemy_on_its_portal_before_an_easier_one():
    field = after_bots_turn("0 0 0 0 0 0 0", "B1", {"A1": {}, "C1": {"wounds": 3}}, scenario=PORTALS)
    assert "Walker attacks Walker at A1." in field.log()


def test_it_follows_a_packs_die():
    """A strong blow is wasted on heavy armour, unless the die has no shields."""
    units = {"tank": PLAIN | {"defense": 12, "cost": 12}}
    for die, target in ((["sword", "shield"], "C1"), (["sword", "blank"], "A1")):
        field = after_bots_turn("0 0 0", "B1", {"A1": "tank", "C1": {}}, pack={"units": units, "die": die})
        assert f"Walker attacks Walker at {target}." in field.log()


def test_among_several_enemies_it_turns_on_the_strongest():
    field = after_bots_turn("0 0 0 - 0 - 0", "B1", {"A1": {"wounds": 1}}, "C1 E1 G1")
    assert "Walker attacks Walker at C1." in field.log()


def test_normal_is_frozen_as_the_yardstick_of_the_other_bots():
    """With Portals of its own, so that balancing the scenario's leaves the pin alone."""
    field = to_builtins(standard_pack().scenarios["border-ford"]) | {"portals": ["B5", "N6"]}
    game = finished(
        ["normal", "normal"], 1, "auto", scenario_file={"name": "pin.json", "text": json.dumps(field)}
    )
    story = json.dumps([event for event in game.events(None) if "luck" not in event["values"]])
    assert (game.result.winners, game.round, crc32(story.encode())) == ((0,), 8, 3499075254)


def test_easy_strikes_the_nearest_enemy_where_normal_finishes_off_another():
    for name, target in (("easy", "B1"), ("normal", "B2")):
        field = Skirmish("0 0 / - 0", {"A1": "archer"}, {"B1": "frost-giant", "B2": {"wounds": 3}})
        bots_turn(field, name)
        assert any(" attacks " in line and target in line for line in field.log())


def test_easy_beats_random_and_loses_to_normal():
    assert finished(["easy", "random"], 1, "border-ford").result.winners == (0,)
    assert finished(["easy", "normal"], 1, "border-ford").result.winners == (1,)
