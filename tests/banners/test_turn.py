import pytest

from tests.banners.skirmish import Skirmish, active
from wartable.core.game import play_of, wording
from wartable.games.banners.companion import BannersSteward

rule = pytest.mark.rule
PORTALS = {"portals": ["A1", "E1"], "goals": [{"goal": "portal"}]}


def result(field):
    return field.game.result and (field.game.result.winners, field.game.result.reason)


@rule("BB-8")
def test_each_unit_is_activated_once_and_finishes_before_the_next():
    field = Skirmish("0 0 / - / 0 0", "A1 A3")
    assert field.refusal("move", to="B1") == "BB-8"
    assert field.activate("A1").activate("A3").reach() == {"B3"}
    assert field.refusal("activate", at="A1") == "BB-8"
    assert field.end().end().activate("A1").reach() == {"B1"}


@rule("BB-8")
def test_a_scenario_may_cap_the_activations():
    field = active("0 0 0", "A1 B1 C1", scenario={"activations": 2}).activate("B1")
    assert field.refusal("activate", at="C1") == "BB-8"
    assert not field.legal("activate")


@rule("BB-9")
def test_a_unit_moves_once_then_attacks_once():
    field = active("0 0 0", "A1", "C1").move("B1")
    assert field.refusal("move", to="A1") == "BB-9"
    assert field.attack("C1", "---", "--").refusal("attack", target="C1") == "BB-9"
    assert active("0 0 0", "B1", "C1").attack("C1", "---", "--").refusal("move", to="A1") == "BB-9"


@rule("BB-10")
def test_a_special_attack_replaces_the_normal_one():
    field = active("0 0 0 0", {"A1": "frost-giant"}, "B1")
    assert [attack.special for attack in field.legal("attack")] == [None, "Hurl"]
    assert field.attack("B1", "s--", "--", special="Hurl").unit("D1")["wounds"] == 1
    field = active("0 0", {"A1": "frost-giant"}, "B1").attack("B1", "---", "--", special="Hurl")
    assert not field.legal("attack")


@rule("BB-11")
def test_an_ability_is_used_once_at_any_time_after_its_units_activation():
    field = Skirmish("0 0 0", {"A1": "forge-priest", "B1": "walker"}, "C1")
    temper = {"source": "A1", "ability": "Temper", "target": "B1"}
    assert field.refusal("use", **temper) == "BB-11"
    assert field.activate("A1").activate("B1").do("use", **temper).dice_against("C1") == (5, 2)
    assert field.refusal("use", **temper) == "BB-11"
    assert field.end().game.legal_actions(0) == ()
    assert field.end().activate("B1").dice_against("C1") == (3, 2)


@rule("BB-12")
def test_an_essence_works_in_the_enemys_turn_without_an_activation():
    assert active("0 0 0", "A1", {"B1": "walker", "C1": "oak-warden"}).dice_against("B1") == (3, 3)
    field = active("0 0 0", "A1", {"B1": "cinder-imp", "C1": "walker"}).attack("B1", "sss", "-", "ss")
    assert field.unit("A1")["wounds"] == 2


@rule("BB-7")
def test_the_last_player_left_wins_and_if_all_fall_nobody_does():
    assert result(active("0 0", "A1", {"B1": {"wounds": 3}}).attack("B1", "s--", "--")) == (
        (0,),
        "army defeated",
    )
    field = active("0i 0i", {"A1": {"wounds": 3, "slipping": "east"}}, {"B1": {"wounds": 3}})
    assert result(field.move("A1", "s", "s")) == ((), "army defeated")


@rule("BB-7", "BB-2")
def test_a_portal_falls_to_an_enemy_that_starts_its_turn_there():
    field = active("0 0 0 0 0", "D1", "B1", scenario=PORTALS).move("E1").end()
    assert result(field) is None
    assert result(field.end()) == ((0,), "portal taken")


@rule("BB-7")
def test_a_beaten_players_units_are_removed_and_the_others_play_on():
    scenario = PORTALS | {"portals": ["A1", "E1", "G1"]}
    field = Skirmish("0 0 0 0 0 0 0", "E1", "C1", "G1", scenario=scenario, stage="open")
    assert field.unit("C1") is None
    assert field.end().game.to_act() == (2,)


@rule("BB-7")
def test_after_ten_rounds_without_a_wound_the_most_cost_wins_and_ties_are_shared():
    assert result(Skirmish("0 0", "A1 B1", round=10, last_wound=1).end().end()) is None
    assert result(Skirmish("0 0", "A1 B1", round=11, last_wound=1).end().end()) == ((0,), "standstill")
    assert result(Skirmish("0", "A1", round=10, last_wound=0).end().end()) == ((0, 1), "standstill")
    field = active("0 0", "A1", "B1", round=10, last_wound=0).attack("B1", "s--", "--")
    assert result(field.end().end()) is None


@rule("BB-7")
def test_a_scenario_may_set_other_goals():
    hold = {"goals": [{"goal": "hold", "hexes": ["A1", "B1", "C1"], "count": 2, "points": 2}]}
    assert Skirmish("0 0 0", "A1", scenario=hold, stage="open").game.view(0)["players"][0]["points"] == 0
    assert result(Skirmish("0 0 0", "A1 C1", scenario=hold, stage="open").end().end()) == (
        (0,),
        "ground held",
    )
    slay = {"goals": [{"goal": "slay", "unit": "archer"}]}
    field = active("0 0 0", "A1", {"B1": {"card": "archer", "wounds": 3}, "C1": {}}, scenario=slay)
    assert result(field.attack("B1", "s--", "--")) == ((0,), "leader slain")
    field = Skirmish("0", "A1", scenario={"goals": [{"goal": "survive", "seat": 1, "rounds": 2}]})
    assert result(field.end().end()) is None
    assert result(field.end().end()) == ((1,), "survived")


def test_an_attack_on_a_player_who_resigns_before_the_roll_comes_to_nothing():
    field = Skirmish("0 0 0", "A1", "B1", "C1").activate("A1")
    field.game.apply(0, field.form("attack", target="B1"))
    field.game.resign(1)
    assert field.reach() == {"B1"}


def test_each_real_roll_says_whose_it_is_and_what_for():
    field = active("0 0 0p / 0", "B1", {"A1": {}, "A2": "archer"} | {"K4": {}})
    game, asked = field.game, []
    for order in (field.form("move", to="C1"), {"type": "done"}, field.form("activate", at="A2")):
        game.apply(game.to_act()[0], order)
        asked += purposes(game)
    game.apply(1, field.form("attack", target="C1"))
    assert asked + purposes(game) == [
        "Walker at B1 takes a free attack:",
        "Walker at B1 takes a free attack:",
        "Poison works on Walker at C1:",
        "Archer at A2 attacks:",
        "Walker at C1 defends:",
    ]


def purposes(game):
    """What each roll that is waited for says of itself. All of them come up blank."""
    play, said = play_of(game), []
    while request := play.request:
        said.append(wording(game).text(*BannersSteward().purpose(play, request)))
        game.apply(request.seat, {"type": "supply", "values": [6] * request.count})
    return said
