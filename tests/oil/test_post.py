"""Orders given ahead, and the stand-in for a person who is away."""

from collections import Counter
from random import Random

import pytest

import wartable
from tests.oil.scenes import Scene, alliance, at, force, pact, refused, term
from wartable.bots import STAND_IN, JudgingBot
from wartable.core.registry import game_type

OIL = game_type("oil")
MIXED = {name: [0, 1] for name in ("Peru", "Brazil", "Argentina", "Egypt", "Congo")}


def visit(territories=MIXED, options=(), **position):
    return Scene(territories, stage=2, options={"steps": "ahead", **dict(options)}, **position)


def all_done(scene):
    for seat in scene.game.to_act():
        scene.do(seat, "done")
    return scene


@pytest.mark.rule("OP-76")
def test_one_visit_trades_food_and_this_turns_production_and_then_the_war_begins():
    scene = visit(food=[2, 9, 0, 99], options={"nuclear_turn": 1}, asks=["skip-talks"])
    assert scene.asking == ("orders", 0, 1, 2, 3)
    scene.deal(0, "trade", [1], term(1, 0, "food", 3), term(0, 1, "armies", 4, "promised"))
    all_done(scene)
    assert (scene.state.hungry, scene.state.reserves[:2]) == ((), [5, 4])
    assert scene.game.view(None)["step"] in ("order", "military")


@pytest.mark.rule("OP-77")
def test_a_treaty_agreed_ahead_binds_and_is_secret_until_it_is_signed():
    scene = visit().offer(0, "pact", [1])
    offer = scene.game.view(0)["offers"][0]["offer"]
    scene.answer(1)
    with pytest.raises(wartable.IllegalAction):
        scene.do(0, "decline", sender=0, offer=offer)
    knows = ["clause.pact" in str(scene.game.view(seat)) for seat in range(3)]
    assert (scene.treaties(), knows) == ([], [True, True, False])
    assert all_done(scene).treaties() == [("pact", (0, 1), 3)]


@pytest.mark.rule("OP-77")
def test_an_alliance_that_is_due_can_be_followed_by_another_and_a_second_one_lapses():
    scene = visit(treaties=[alliance(0, 1, until=1)]).deal(0, "alliance", [2]).deal(0, "alliance", [3])
    assert all_done(scene).treaties() == [("alliance", (0, 2), 3)]
    assert "event.lapsed" in [event["key"] for event in scene.game.events(3)]


@pytest.mark.rule("OP-78")
def test_hunger_follows_the_order():
    assert all_done(visit(food=[2, 0, 0, 99])).state.reserves[0] == 6
    scene = all_done(visit(food=[2, 0, 0, 99]).do(0, "feed", first="oil"))
    assert (scene.state.reserves[0], scene.state.oil[0]) == (0, 15)


@pytest.mark.rule("OP-78")
def test_builds_are_ordered_in_secret_and_made_as_far_as_production_allows():
    with refused("OP-78"):
        visit().do(0, "build", territory="Peru", weapon="icbms", amount=1)
    scene = visit(food=[2, 0, 0, 99], options={"nuclear_turn": 1})
    before = scene.game.view(1)
    scene.do(0, "build", territory="Peru", weapon="icbms", amount=4)
    scene.do(0, "build", territory="Congo", weapon="tactical", amount=16)
    for amount in (0, 1):
        with refused("OP-78"):
            scene.do(0, "build", territory="Peru", weapon="icbms", amount=amount)
    assert scene.game.view(1) == before
    assert scene.game.sample(1, 0).view(0)["ahead"] == [{"key": "clause.feed", "values": {"first": "armies"}}]
    all_done(scene)
    assert (scene.weapons("Peru"), scene.weapons("Congo")) == ({0: (4, 0)}, {0: (0, 4)})


def under_attack(stance):
    scene = Scene({"Ukraine": [0, 9], "Ural": [1, 3], "China": [1, 4], "Siberia": [1, 2]})
    before = scene.game.view(0)
    scene.do(1, "take-stance", territory="Ural", stance=stance)
    assert scene.game.view(0) == before
    assert not scene.game.sample(0, 0).view(1)["stances"]
    return scene


@pytest.mark.rule("OP-79")
def test_each_territory_is_defended_as_ordered():
    assert under_attack("rally").attack("Ukraine", "Ural").stacks("Ural") == {1: 7}
    assert under_attack("retreat").attack("Ukraine", "Ural").roll(111, 66).stacks("China") == {1: 7}
    assert under_attack("save-oil").attack("Ukraine", "Ural").state.oil[1] == 9
    scene = under_attack("save-oil").do(1, "take-stance", territory="Ural", stance="stand")
    scene.do(1, "take-stance", territory="China", stance="rally").attack("Ukraine", "Ural")
    assert (scene.stacks("Ural"), scene.state.oil[1]) == ({1: 3}, 8)
    with refused("OP-79"):
        under_attack("stand").do(1, "take-stance", territory="Ukraine", stance="rally")


def test_by_post_nobody_is_waited_for_to_fire_vote_permit_or_judge_a_default():
    def scene(**position):
        return Scene({"Ukraine": [0, 9], "China": [1, 5]}, orders=OIL.post_orders, **position)

    armed = scene(tactical=[["Ural", 3, 2]]).attack("Ukraine", "Ural")
    assert (armed.asking, armed.stacks("Ukraine")) == (("roll", 0), {0: 7})
    assert scene(guests=[["Peru", 0, 2]]).do(0, "challenge", territory="Peru", owner=0).asking == (
        "civil-war",
        0,
    )
    allied = scene(treaties=[alliance(0, 1)]).attack("Ukraine", "Ural", support=[force(1, "China", 2)])
    assert (allied.asking, allied.state.unwilling) == (("attack", 0), (1,))
    owing = scene(stage=1, treaties=[pact(0, 1, terms=[term(0, 1, "food", 9, "each-turn")])]).roll(1)
    assert (owing.asking[0], len(owing.treaties())) == ("food-trades", 1)


def test_bots_trade_and_sign_by_post():
    game = wartable.new_game("oil", 5, 1, {**OIL.post_options, "last_turn": 4, "nuclear_turn": 3})
    bot = wartable.bot("normal", 1)
    while game.result is None:
        game.apply(game.to_act()[0], bot.choose(game, game.to_act()[0]))
    keys = {event["key"] for event in game.events(None)}
    assert {"event.deal.trade", "event.deal.pact", "event.deal.alliance", "event.built.icbms"} <= keys


def test_in_whole_games_a_stand_in_never_signs_offers_surrenders_or_strikes_first():
    grave, could, did = ("accept", "offer", "surrender", "end-pact", "launch"), Counter(), Counter()
    for seed, steps in enumerate(["live", "ahead", "live"]):
        options = {"setup": "random", "steps": steps, "nuclear_turn": 1, "last_turn": 5}
        game, random = wartable.new_game("oil", 4, seed, options), Random(seed)
        bots = [JudgingBot(STAND_IN, seed)] * 2 + [wartable.bot(name, seed) for name in ("normal", "random")]
        while game.result is None:
            seat = random.choice(game.to_act())
            action = bots[seat].choose(game, seat)
            if seat < 2 and game.view(None)["stage"] != "answer":
                could.update({listed.to_json()["type"] for listed in game.legal_actions(seat)})
                did[action.to_json()["type"]] += 1
            game.apply(seat, action)
    assert all(could[kind] for kind in ("accept", "offer", "surrender", "launch"))
    assert did["attack"] and did["decline"] and not any(did[kind] for kind in grave)


def test_a_stand_in_answers_an_icbm_and_keeps_a_pact_that_is_paid_short():
    bot = JudgingBot(STAND_IN, 1)
    scene = Scene({"Ural": [0, 30]}, icbms=[["Japan", 0, 1], ["New Guinea", 1, 1]])
    scene.do(0, "launch", source="Japan", target="New Guinea")
    assert bot.choose(scene.game, 1).to_json()["target"] == at("Ural")
    owed = [pact(0, 1, terms=[term(0, 1, "food", 9, "each-turn")])]
    scene = Scene({"Ural": [0, 1], "China": [1, 30]}, stage=1, treaties=owed).roll(1)
    assert wartable.bot("normal", 1).choose(scene.game, 1).to_json()["type"] == "end-pact"
    assert bot.choose(scene.game, 1).to_json()["type"] == "done"


@pytest.mark.parametrize(("ruins", "struck"), [(0, {"Ural", "China"}), (10, {"Ural"}), (11, set())])
def test_by_post_an_icbm_is_answered_at_its_launcher_but_never_so_that_the_world_ends(ruins, struck):
    held, icbms = {"Ural": [0, 9], "China": [0, 5], "Siam": [3, 30]}, [["Japan", 0, 1], ["New Guinea", 1, 2]]
    scene = Scene(held, icbms=icbms, ruins=list(range(ruins)), orders=OIL.post_orders)
    scene.do(0, "launch", source="Japan", target="New Guinea")
    assert set(scene.state.ruins) == {*range(ruins), *map(at, {"New Guinea", *struck})}
    assert scene.asking == ("attack", 0)
