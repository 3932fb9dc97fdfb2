"""The `easy` and `hard` bots, and `normal` as their yardstick."""

import json
import zlib
from random import Random

import pytest

import wartable
from tests.oil.scenes import Scene, alliance, at, force, pact, term
from wartable.bots import advice
from wartable.core.game import play_of, wording
from wartable.games.oil import OIL
from wartable.games.oil.odds import outlook
from wartable.games.oil.strategy.fights import fight

HUNGRY = {name: [1, 1] for name in ("Peru", "Brazil", "Argentina", "Egypt", "Congo")}


def choice(scene, bot, seat=0):
    return wartable.bot(bot, 1).choose(scene.game, seat).to_json()


def hint(game, seat=0):
    action, reason = advice(game, seat, OIL.strategist, Random(1))
    return action, wording(game).text(*reason)


def test_normal_plays_as_it_did_when_hard_was_tuned_against_it():
    game = wartable.new_game("oil", 4, 1, {"max_rounds": 4, "nuclear_turn": 3})
    bots, chosen = [wartable.bot("normal", seat) for seat in range(4)], []
    while seats := game.to_act():
        chosen.append(bots[seats[0]].choose(game, seats[0]).to_json())
        game.apply(seats[0], chosen[-1])
    assert (len(chosen), zlib.crc32(json.dumps(chosen).encode())) == (606, 974400845)


def test_easy_burns_its_last_oil_on_a_battle_that_it_cannot_finish():
    scene = Scene({"Argentina": [0, 10], "Peru": [3, 7], "Brazil": [3, 7]}, oil=[1, 9, 9, 9])
    assert [choice(scene, bot)["type"] for bot in ("easy", "normal", "hard")] == ["attack", "done", "done"]


def test_easy_leaves_a_territory_to_fall_beside_an_idle_army():
    held = {name: [1, 1] for name in ("Ural", "Yakutsk", "Irkutsk", "Mongolia", "China")}
    scene = Scene(held | {"Ukraine": [0, 4], "Siberia": [1, 8]}, asks=["never-rally"])
    scene.attack("Ukraine", "Ural")
    assert [choice(scene, bot, 1)["type"] for bot in ("easy", "normal", "hard")] == ["done", "rally", "rally"]


@pytest.mark.parametrize(("attackers", "defenders", "oil"), [(3, 1, 1), (8, 5, 4), (30, 4, 9), (12, 12, 18)])
@pytest.mark.parametrize("dry", [0, 1])
def test_hard_plans_with_the_exact_odds(attackers, defenders, oil, dry):
    odds, exact = fight(attackers, defenders, oil, dry), [*outlook(attackers, defenders, oil, not dry)]
    assert (odds.chance, odds.lost, odds.throws) == pytest.approx(exact, rel=1e-4)


def test_hard_breaks_through_a_guard_to_the_lone_armies_behind_it_and_normal_does_not():
    held = {"India": [0, 12], "Siam": [2, 4], "Afghanistan": [2, 3], "Peru": [1, 1]}
    held |= {name: [2, 1] for name in ("Indonesia", "New Guinea", "Western Australia")}
    scene = Scene(held, treaties=[pact(0, 3, until=11), pact(0, 1, until=11)], round=6)
    action, reason = hint(scene.game)
    assert (action.target, choice(scene, "normal")["target"]) == (at("Siam"), at("Afghanistan"))
    assert "goes on to Indonesia" in reason


def test_hard_pays_oil_for_two_dice_even_where_it_cannot_hold():
    scene = Scene({"Ukraine": [0, 30], "Ural": [1, 2], "Peru": [1, 60]}, asks=["pay-oil"])
    assert choice(scene.attack("Ukraine", "Ural"), "hard", 1) == {"type": "fuel", "payer": 1}


@pytest.mark.parametrize(
    ("terms", "answer"),
    [
        ([term(0, 1, "food", 3), term(1, 0, "oil", 3)], "accept"),
        ([term(1, 0, "oil", 1)], "decline"),
        ([term(0, 1, "oil", 1), term(1, 0, "food", 1)], "decline"),
        ([term(0, 1, "food", 1), term(1, 0, "armies", 50, "promised")], "decline"),
        ([term(0, 1, "armies", 99, "promised"), term(1, 0, "oil", 2)], "decline"),
    ],
)
def test_hard_takes_a_good_trade_and_no_bad_one_nor_an_empty_promise(terms, answer):
    scene = Scene(HUNGRY, stage=2, food=[9, 1]).offer(0, "trade", [1], *terms)
    assert choice(scene, "hard", 1)["type"] == answer


def test_hard_counters_a_dear_offer_but_not_a_counter_offer():
    dear = term(0, 1, "food", 1), term(1, 0, "oil", 6)
    scene = Scene(HUNGRY, stage=2, food=[9, 1]).offer(0, "trade", [1], *dear)
    counter = choice(scene, "hard", 1)
    assert (counter["counters"], counter["terms"][0]["amount"]) == (0, 1)
    assert counter["terms"][1]["amount"] < 6
    scene.game.apply(1, counter)
    assert choice(scene.offer(0, "trade", [1], *dear, counters=1), "hard", 1)["type"] == "decline"


def test_hard_seeks_peace_with_a_strong_neighbour_but_not_with_the_leader_until_the_end():
    held = {"Africa": [0, 2], "Europe": [3, 6], "Asia": [1, 1], "South America": [2, 1]}
    offer = choice(Scene(held, stage=8), "hard")
    assert (offer["kind"], offer["to"]) == ("pact", [3])
    assert choice(Scene(held, stage=8, round=11).offer(3, "pact", [0]), "hard")["type"] == "decline"


def test_hard_gives_nothing_to_a_weakling_and_agrees_to_no_end_while_it_trails():
    for kind, to, more in (("surrender", [1], {"cede": [[at("Peru"), 0]]}), ("end", [], {})):
        assert choice(Scene(HUNGRY).offer(0, kind, to, **more), "hard", 1)["type"] == "decline"


def test_hard_lends_an_ally_what_it_can_spare():
    def granted(armies):
        held = {"Ukraine": [0, 2], "China": [1, 30], "Siam": [3, 9], "Africa": [1, 3]}
        scene = Scene(held, treaties=[alliance(0, 1)]).attack(
            "Ukraine", "Ural", support=[force(1, "China", armies)]
        )
        return choice(scene, "hard", 1)["granted"]

    assert (granted(3), granted(29)) == (True, False)


def test_hard_launches_at_a_large_army_unless_the_answer_could_end_the_world():
    def target(ruins, answers):
        icbms = [["Japan", 0, 1], *[["Ural", 3, answers]] * bool(answers)]
        scene = Scene(
            {"Ural": [3, 60], "North America": [0, 4]}, icbms=icbms, ruins=list(range(13, 13 + ruins))
        )
        return choice(scene, "hard").get("target")

    assert target(0, 0) == target(11, 0) == target(9, 2) == at("Ural")
    assert at("Ural") not in (target(12, 0), target(10, 2))


def test_hard_lets_no_alliance_stretch_a_pact_with_the_leader_to_the_end():
    scene = Scene({"Africa": [0, 2]}, stage=8, round=10, treaties=[pact(0, 3, until=11)])
    assert choice(scene.offer(3, "alliance", [0], turns=4), "hard")["type"] == "decline"


def test_hard_signs_no_more_pacts_once_a_game_drags_on():
    def answer(turn):
        held = {"Africa": [0, 2], "Europe": [3, 6], "Asia": [1, 1], "South America": [2, 1]}
        scene = Scene(held, stage=8, round=turn, options={"last_turn": 0})
        return choice(scene.offer(3, "pact", [0]), "hard")["type"]

    assert (answer(5), answer(16)) == ("accept", "decline")


def test_hard_signs_no_pact_once_armies_have_piled_up():
    def answer(idle):
        held = {"Africa": [0, 2], "Europe": [3, 6], "Asia": [1, 1], "South America": [2, 1]}
        scene = Scene(held | {"Eastern Australia": [2, idle]}, stage=8, round=5)
        return choice(scene.offer(3, "pact", [0]), "hard")["type"]

    assert (answer(1), answer(200)) == ("accept", "decline")


def test_hard_fights_a_costly_battle_once_armies_have_piled_up():
    def order(idle):
        held = {"Argentina": [0, 20], "Peru": [3, 7], "Brazil": [3, 7], "Eastern Australia": [2, idle]}
        return choice(Scene(held, oil=[20, 9, 9, 9], round=5), "hard")["type"]

    assert (order(1), order(200)) == ("done", "attack")


@pytest.mark.parametrize("stage", [2, 5, 8, "reinforce", "attack", "move"])
def test_hard_reads_no_stock_but_its_own(stage):
    def advised(theirs):
        held = HUNGRY | {"Europe": [0, 3], "Quebec": [0, 4], "Ontario": [0, 2]}
        scene = Scene(held, stage=stage, produced=[6], food=[1, *theirs], oil=[9, *theirs])
        return OIL.strategist.advise(play_of(scene.game), 0, Random(1))

    assert advised([0, 0, 0]) == advised([50, 50, 50])


@pytest.mark.parametrize(
    ("names", "options"),
    [
        (["hard", "easy"], {"setup": "random", "last_turn": 2, "nuclear": "never"}),
        (["hard", "hard", "random"], {"last_turn": 3, "nuclear_turn": 2}),
        (["hard", "hard", "normal", "random"], {"setup": "random", "steps": "ahead", "nuclear_turn": 2}),
        (["hard", "easy", "random"] * 2, {"setup": "random", "nuclear": "historical", "nuclear_turn": 1}),
    ],
)
def test_hard_and_easy_play_every_option_legally_and_hard_gives_its_reasons(names, options):
    game = wartable.new_game("oil", len(names), 1, {"max_rounds": 4, **options})
    bots = [wartable.bot(name, seat) for seat, name in enumerate(names)]
    while seats := game.to_act():
        if names[seats[0]] == "hard":
            action, reason = hint(game, seats[0])
            assert reason.endswith(".")
        else:
            action = bots[seats[0]].choose(game, seats[0])
        game.apply(seats[0], action)
    assert game.result.reason != "nuclear winter"
