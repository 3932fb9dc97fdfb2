from random import Random

import pytest

import wartable
from tests.banners.skirmish import PLAIN, Skirmish, bots_turn, file
from tests.banners.test_blind_units import BLIND, CHOSEN
from wartable.bots import advice
from wartable.core.game import play_of, wording
from wartable.games.banners import BANNERS
from wartable.games.banners.hard.odds import summary
from wartable.games.banners.hard.orders import standing_order
from wartable.games.banners.hard.planner import Planner
from wartable.games.banners.hard.strategist import Captain
from wartable.hexgrid.dice import Die

DIE = Die(("sword", "sword", "sword", "shield", "shield", "blank"))


def turn_of(name, *layout, **more):
    field = Skirmish(*layout, **more)
    bots_turn(field, name)
    return field


def hint(field):
    action, reason = advice(field.game, 0, BANNERS.strategist, Random(1))
    return action.to_json(), wording(field.game).text(*reason)


def targets(field):
    return [line.split(" at ")[1][:2] for line in field.log() if " attacks " in line]


def feared(ours, theirs):
    """The loss that it expects from the reply, if nobody of its own acts."""
    planner = Planner(play_of(Skirmish("0 0 0 0 0 0", ours, theirs).game), BANNERS.strategist.weights)
    plan = [standing_order(planner.threats, unit) for unit in planner.survey.army]
    return planner.scales.reply.loss(plan, [1.0] * len(theirs))


def test_the_odds_of_several_attacks_are_exact():
    """Two dice with no defence, then one that a shield stops: 3 wounds need all three, at 1/4 of 1/3."""
    assert summary(DIE, 3, ((2, 0, 24), (1, 1, 24))) == pytest.approx((1 + 1 / 3, 1 / 12))


def test_it_plans_two_attacks_on_the_enemy_that_neither_could_defeat_alone():
    units = {"weak": PLAIN | {"power": 2}, "prize": PLAIN | {"cost": 20, "defense": 0, "hp": 3}}
    theirs = {"B1": "prize", "D1": {"card": "weak", "wounds": 3}}
    field = Skirmish("0 0 0 0", {"A1": "weak", "C1": "weak"}, theirs, pack={"units": units})
    assert "as one of 2 attacks: together about 1.9 wounds, and 31% to defeat it" in hint(field)[1]


def test_it_waits_beyond_the_reach_of_a_stronger_enemy_where_normal_walks_into_it():
    layout = ("0 " * 12, "C1", {"K1": "magma-brute"})
    assert turn_of("hard", *layout).unit("E1")
    assert turn_of("normal", *layout).unit("G1")


@pytest.mark.parametrize("helper", ["forge-priest", "owl-scout"])
def test_it_fears_a_weak_enemy_that_aids_another_more_than_a_stronger_one_that_does_not(helper):
    brute = {"B1": "magma-brute"}
    assert feared("A1", brute | {"C1": helper}) > feared("A1", brute | {"C1": "walker"})


def test_it_fears_more_for_a_unit_alone_than_for_two_together():
    assert feared("A1", {"B1": "magma-brute"}) > feared("A1 C1", {"B1": "magma-brute"}) > 0


def test_it_stops_waiting_when_the_game_stands_still():
    assert turn_of("hard", "0 " * 12, "C1", {"K1": "magma-brute"}, round=8, last_wound=1).unit("G1")


def test_it_marks_the_enemy_that_a_friend_then_attacks_where_normal_marks_another():
    layout = (
        "0 0 - 0 - 0",
        {"A1": "magma-brute", "D1": "owl-scout"},
        {"B1": "bog-troll", "F1": "mire-serpent"},
    )
    log = turn_of("hard", *layout).log()
    assert log.index("Bog Troll has -2 Defense this turn.") < log.index(
        "Magma Brute attacks Bog Troll at B1."
    )
    assert "Mire Serpent has -2 Defense this turn." in turn_of("normal", *layout).log()


def test_it_first_sends_its_weakest_unit_to_a_crystal_that_normal_passes_by():
    ours = {"F1": "cinder-imp", "G1": "magma-brute", "H1": "magma-brute"}
    layout, scenario = (
        ("0 " * 13, ours, {"J1": "oak-warden", "K1": "stag-lancer"}),
        {"crystals": {"A1": "fire"}},
    )
    assert turn_of("hard", *layout, scenario=scenario).log()[0] == "Cinder Imp moves from F1 to A1."
    assert not turn_of("normal", *layout, scenario=scenario).unit("A1")


def test_it_does_not_set_off_a_burst_beside_a_dying_unit_as_normal_does():
    layout = ("0 0 0 0 0 0", {"A1": "archer", "F1": {"card": "frost-giant", "wounds": 5, "stunned": True}})
    theirs = {"E1": {"card": "cinder-imp", "stunned": True}, "C1": {"card": "kingfisher", "stunned": True}}
    assert turn_of("hard", *layout, theirs).unit("F1")
    assert not turn_of("normal", *layout, theirs).unit("F1")


def test_it_takes_a_portal_from_which_nobody_can_drive_it():
    field = Skirmish(
        "0 0 0 0 0 - 0", "A1", "G1", scenario={"portals": ["A1", "E1"], "goals": [{"goal": "portal"}]}
    )
    assert hint(field)[1].endswith("Portal at E1, and holds it until your next turn about 100% of the time.")
    bots_turn(field, "hard")
    assert field.end().game.result.winners == (0,)


def test_it_blocks_its_portal_against_a_raider_that_it_could_not_defeat():
    scenario = {"portals": ["E1", "L1"], "goals": [{"goal": "portal"}]}
    assert turn_of("hard", "0 " * 12, "A1", {"I1": "frost-giant"}, scenario=scenario).unit("E1")


def test_it_strikes_an_enemy_on_its_portal_before_an_easier_one():
    scenario = {"portals": ["A1", "G1"], "goals": [{"goal": "portal"}]}
    field = turn_of("hard", "0 " * 7, "B1", {"A1": {}, "C1": {"wounds": 3}}, scenario=scenario)
    assert targets(field) == ["A1"]


@pytest.mark.parametrize("power", CHOSEN)
def test_it_uses_a_packs_power_where_it_helps(power):
    rows, ours, theirs, _ = CHOSEN[power]
    field = Skirmish(rows, ours, theirs, pack=BLIND | {"units": BLIND["units"] | {"ox": PLAIN | {"hp": 12}}})
    assert power in [action.get("ability") or action.get("special") for action in bots_turn(field, "hard")]


@pytest.mark.parametrize(
    ("players", "options"),
    [
        (2, {"scenario": "frozen-falls", "free_attack": "wound"}),
        (2, {"scenario": "ashen-crown"}),
        (3, {"armies": "draft", "placement": "players", "budget": 50}),
        (4, {"scenario": "random", "budget": 40, "pack": file("blind.json", **BLIND)}),
    ],
)
def test_its_advice_is_legal_and_worded_and_owes_nothing_to_its_last_plan(players, options):
    game, other = (
        wartable.new_game("banners", players, 1, {**options, "max_rounds": 3}),
        wartable.bot("easy", 1),
    )
    while seats := game.to_act():
        if seats[0]:
            game.apply(seats[0], other.choose(game, seats[0]))
            continue
        given = advice(game, 0, BANNERS.strategist, Random(1))
        if play_of(game).state.may_move:
            assert given == advice(game, 0, Captain(), Random(1))
        assert given.reason.key.startswith("hint.")
        assert wording(game).text(*given.reason).endswith(".")
        game.apply(0, given.action)
