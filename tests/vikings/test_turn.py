"""Reinforcements and movement."""

import pytest

from tests.vikings.scenes import AT, Scene, battle, held, moving
from wartable.core.game import play_of
from wartable.games.vikings import VIKINGS
from wartable.games.vikings.actions import March


@pytest.mark.rule("VK-10")
def test_vikings_control_only_shires_with_their_units_and_a_contested_one_keeps_its_controller():
    scene = moving({"York": "3N", "Lincoln": "1T"}).march("York", "Lincoln", 3)
    assert (scene.holder("York"), scene.holder("Lincoln")) == ("english", "english")
    assert scene.roll("FFF").holder("Lincoln") == "vikings"
    attacked = moving({"York": "1N", "Ripon": "2H"}, turn="housecarl").march("Ripon", "York", 2)
    assert attacked.holder("York") == "vikings"


@pytest.mark.rule("VK-14")
def test_an_english_faction_places_its_marks_in_the_cities_that_it_controls():
    scene = Scene(held("York"), turn="housecarl")
    assert [scene.at(city) for city in ("Winchester", "London", "York", "Lincoln")] == ["2H", "1H", "1N", ""]


@pytest.mark.rule("VK-14")
def test_a_faction_that_is_short_picks_the_cities():
    scene = Scene({"Ripon": "18H"}, turn="housecarl")
    scene.refuses("VK-14", "deploy", shire="London", amount=2).refuses("VK-14", "done")
    scene.do("deploy", shire="London", amount=1).refuses("VK-14", "deploy", shire="London", amount=1)
    assert scene.do("deploy", shire="York", amount=1).stage == "card"


@pytest.mark.rule("VK-15")
def test_only_the_first_viking_faction_of_a_round_draws_an_invasion():
    assert Scene({}, turn="berserker", before=["thegn"], invasions=["ivar"]).view["fleets"]
    assert not Scene({}, turn="berserker", before=["norsemen"], invasions=["ivar"]).view["fleets"]


@pytest.mark.rule("VK-16")
def test_leaderless_reinforcements_go_where_fled_vikings_may_or_else_to_the_fled_space():
    assert Scene(held("York", "Ripon"), invasions=["reinforcements"]).at("York") == "2B 10N"
    assert Scene(held("Ripon"), invasions=["reinforcements"]).fled() == "2B 9N"


@pytest.mark.rule("VK-17")
def test_alfred_enters_once_from_round_five_in_an_english_city():
    assert Scene({}, turn="thegn", round=4).stage == "card"
    assert Scene({}, turn="thegn", round=5, fallen=["alfred"]).stage == "card"
    scene = Scene(held("York"), turn="thegn", round=5).refuses("VK-17", "pick", shire="York").pick("Lincoln")
    assert (scene.where("alfred"), scene.at("Lincoln")) == ("Lincoln", "4H 8T")
    assert Scene({"Ripon": "20H 39T", "Durham": "1T"}, turn="thegn", round=5).offered("pick") == {"Durham"}


@pytest.mark.rule("VK-18")
def test_the_active_factions_fled_units_return_or_wait():
    fled = {"norsemen": 3, "berserker": 1}
    scene = Scene(held("York", "Ripon", "Leek"), leaders={"ivar": "Leek"}, fled=fled, invasions=["rollo"])
    assert scene.offered("deploy") == {"York", "Leek"}
    scene.do("embark", amount=1).do("deploy", shire="York", amount=2)
    assert (scene.fled(), scene.at("York"), scene.view["fleets"][0]["troops"]) == ("1B", "3N", [4, 12])
    assert Scene(held("Ripon"), fled=fled).fled() == "1B 3N"
    english = Scene({"Leek": "1T", "York": "1N"}, turn="thegn", leaders={"alfred": "Leek"}, fled={"thegn": 1})
    assert {"Leek", "London", "Selsey"} <= english.offered("deploy")
    assert not {"York", "Lincoln"} & english.offered("deploy")


@pytest.mark.rule("VK-19")
def test_one_movement_card_must_be_played_and_sets_the_armies_and_their_reach():
    scene = Scene(
        held("Durham", "York", "Leek"),
        hands={"norsemen": ["norsemen-07", "norsemen-02"]},
        decks={f: [] for f in ("norsemen", "housecarl", "thegn")},
    )
    scene.refuses("VK-19", "done").play("norsemen-07").do("muster", shire="Durham")
    scene.refuses("VK-19", "march", shire="Flixborough", amount=1).do("march", shire="Whitby", amount=1)
    assert scene.march("York", "Ripon", 1).view["active"] != "norsemen"


@pytest.mark.rule("VK-20")
def test_an_army_needs_a_unit_of_the_active_faction_and_avoids_swamps():
    scene = moving({"Lincoln": "2B 1N", "York": "2B"}).refuses("VK-20", "muster", shire="York")
    scene.do("muster", shire="Lincoln").refuses("VK-20", "march", shire="Louth", amount=2, elite=2)
    scene.refuses("VK-20", "march", shire="Spalding", amount=3).do("march", shire="Louth", amount=2)
    assert (scene.at("Louth"), scene.at("Lincoln")) == ("1B 1N", "1B")


@pytest.mark.rule("VK-21")
def test_a_leader_moves_first_counts_as_an_army_and_picks_up_and_drops_units():
    scene = moving({"Craven": "3N", "Ripon": "2B", "Leek": "1N"}, leaders={"ivar": "Craven"})
    scene.refuses("VK-21", "muster", shire="Leek").march("Craven", "Ripon", 2, "ivar")
    scene.do("march", shire="York", amount=3).done()
    assert [scene.at(shire) for shire in ("Craven", "Ripon", "York")] == ["1N", "1N", "2B 1N"]
    assert (scene.where("ivar"), scene.view["armies"], scene.offered("muster")) == (
        "York",
        1,
        {"Craven", "Leek"},
    )


@pytest.mark.rule("VK-22")
def test_an_invader_must_land_on_his_coast_for_one_move_whichever_units_he_has():
    scene = moving({}, leaders={"ivar": "sea"}).refuses("VK-22", "done")
    scene.refuses("VK-22", "invade", shire="Exeter", leader="ivar").refuses(
        "VK-20", "invade", shire="Lynn", leader="ivar"
    )
    assert scene.do("invade", shire="Whitby", leader="ivar").view["army"]["moves"] == 3
    without_norsemen = moving({"Leek": "40N"}, leaders={"ivar": "sea"}).do(
        "invade", shire="Whitby", leader="ivar"
    )
    assert (without_norsemen.at("Whitby"), without_norsemen.stage) == ("6B", "armies")


@pytest.mark.rule("VK-23")
@pytest.mark.parametrize(("rolls", "moves"), [(["C", "HCC"], 3), (["F"], 3), (["C", "CCC", "C", "HCC"], 2)])
def test_a_leader_fights_at_once_and_loses_a_move_unless_his_first_roll_wins(rolls, moves):
    scene = moving({"Craven": "3N", "Ripon": "1T"}, leaders={"ivar": "Craven"}).march(
        "Craven", "Ripon", 3, "ivar"
    )
    assert scene.roll(*rolls).view["army"]["moves"] == moves


@pytest.mark.rule("VK-24")
def test_other_armies_stay_as_they_are_stop_at_enemies_and_move_once():
    scene = moving({"Holderness": "3N", "Bridlington": "1N", "York": "1T", "Whitby": "1T"}, orders=())
    scene.do("muster", shire="Holderness")
    assert scene.offered("march") == {"Bridlington", "York", "Whitby"}
    scene.do("march", shire="Bridlington", amount=3)
    scene.refuses("VK-24", "march", shire="York", amount=4).refuses(
        "VK-24", "march", shire="York", amount=2
    ).done()
    scene.do("muster", shire="Bridlington").refuses("VK-24", "march", shire="York", amount=2)


@pytest.mark.rule("VK-25")
def test_a_leader_left_alone_is_lost():
    scene = moving({"Craven": "2N"}, leaders={"ivar": "Craven"}).done().march("Craven", "Ripon", 2)
    assert scene.view["fallen"] == ["ivar"]
    assert battle("1N 1T", leaders={"ivar": "Ripon"}).roll("H").view["fallen"] == ["ivar"]


@pytest.mark.rule("VK-25")
def test_a_leader_may_leave_a_battle_by_a_command_which_ends_his_movement():
    scene = moving({"Craven": "3N", "Ripon": "1T"}, leaders={"ivar": "Craven"}, orders=())
    scene.march("Craven", "Ripon", 2, "ivar").roll("C", "CH")
    scene.do("command", shire="Craven", faction="norsemen", leader="ivar")
    assert (scene.where("ivar"), scene.stage) == ("Craven", "armies")


def test_the_forecast_agrees_with_the_odds_and_changes_nothing():
    scene = moving({"Craven": "1N", "Ripon": "1T", "Leek": "3N", "Nottingham": "1T"}).march(
        "Leek", "Nottingham", 3
    )
    before = scene.do("muster", shire="Craven").game.dumps()
    forecast = VIKINGS.preview(play_of(scene.game), 0, March(AT["Ripon"], 1))
    # The Thegn flees (1/3), or stands (1/3) and is Hit (1/2), or both stand (1/3) and it starts again.
    assert forecast["p_win"] == pytest.approx((1 / 3 + 1 / 6) / (1 - 1 / 9), abs=1e-12)
    assert forecast["exact"]
    assert VIKINGS.preview(play_of(scene.game), 0, March(AT["Wharfedale"], 1)) is None
    assert scene.game.dumps() == before
