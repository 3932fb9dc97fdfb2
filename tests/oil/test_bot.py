"""The `normal` bot's dealings."""

from collections import Counter

import pytest

import wartable
from tests.oil.scenes import Scene, alliance, at, force, term

HUNGRY = {name: [1, 1] for name in ("Peru", "Brazil", "Argentina", "Egypt", "Congo")}


def choice(scene, seat=1):
    return wartable.bot("normal", 1).choose(scene.game, seat).to_json()


@pytest.mark.parametrize(
    ("terms", "answer"),
    [
        ([term(0, 1, "food", 3), term(1, 0, "oil", 3)], "accept"),
        ([term(0, 1, "oil", 1)], "accept"),
        ([term(1, 0, "oil", 1)], "decline"),
        ([term(0, 1, "oil", 1), term(1, 0, "food", 1)], "decline"),
        ([term(0, 1, "food", 1), term(1, 0, "oil", 9)], "decline"),
        ([term(0, 1, "food", 1), term(1, 0, "armies", 50, "promised")], "decline"),
        ([term(0, 1, "armies", 99, "promised"), term(1, 0, "oil", 2)], "decline"),
    ],
)
def test_it_takes_a_good_trade_and_no_bad_one_nor_an_empty_promise(terms, answer):
    scene = Scene(HUNGRY, stage=2, food=[9, 1]).offer(0, "trade", [1], *terms)
    assert choice(scene)["type"] == answer


def test_it_pays_for_no_peace_that_it_does_not_need_and_surrenders_to_no_weakling():
    tribute = term(1, 0, "armies", 1, "each-turn", 2)
    assert choice(Scene(HUNGRY, stage=8).offer(0, "pact", [1], tribute))["type"] == "decline"
    assert choice(Scene(HUNGRY).offer(0, "surrender", [1], cede=[[at("Peru"), 0]]))["type"] == "decline"
    assert choice(Scene(HUNGRY).offer(0, "end", []))["type"] == "decline"


def test_it_asks_for_food_when_short_and_does_not_ask_again_after_a_refusal():
    scene = Scene(HUNGRY | {"Asia": [0, 1]}, stage=1).roll(4)
    offer = choice(scene)
    assert (offer["to"], offer["terms"][-1]["good"]) == ([0], "food")
    scene.game.apply(1, offer)
    assert choice(scene.answer(0, "decline"))["type"] == "done"
    assert choice(scene.until("food-trades", turn=2)).get("to") != [0]


def test_it_allies_against_the_leader():
    offer = choice(Scene(stage=8))
    assert (offer["kind"], 3 in offer["to"]) == ("alliance", False)


def test_it_lends_an_ally_no_more_than_it_can_spare():
    scene = Scene({"Ukraine": [0, 2], "China": [1, 20]}, treaties=[alliance(0, 1)])
    assert choice(scene.attack("Ukraine", "Ural", support=[force(1, "China", 19)])) == {
        "type": "permit",
        "granted": False,
    }


def test_facing_ruin_it_offers_terms_and_then_surrenders():
    held = {
        "Ukraine": [0, 30],
        "Siberia": [0, 30],
        "Ural": [1, 1],
        "China": [1, 1],
        "Afghanistan": [1, 1],
        "Egypt": [0, 1],
    }
    scene = Scene(held, oil=[20, 0], asks=["fight-on"]).attack("Ukraine", "Ural").roll(555)
    offer = choice(scene.do(0, "advance", source="Ukraine", amount=15))
    assert offer["kind"] == "surrender"
    scene.game.apply(1, offer)
    assert choice(scene.answer(0, "decline")) == {"type": "surrender", "to": 0}


def test_it_launches_at_a_large_army_but_never_brings_on_the_end_of_the_world():
    def scene(ruins):
        return Scene(
            {"Ural": [3, 30]},
            stage="reinforce",
            turn=1,
            produced=[0, 1],
            icbms=[["New Guinea", 1, 1]],
            ruins=ruins,
        )

    assert choice(scene([]))["target"] == at("Ural")
    assert choice(scene(list(range(12))))["type"] == "reinforce"


def played(names, seed):
    game = wartable.new_game("oil", len(names), seed, {"setup": "random"})
    bots = [wartable.bot(name, seed + seat) for seat, name in enumerate(names)]
    while game.result is None:
        seat = game.to_act()[0]
        game.apply(seat, bots[seat].choose(game, seat))
    return game


def test_it_beats_three_random_players():
    assert sum(played(["normal", *["random"] * 3], seed).result.winners == (0,) for seed in range(5)) >= 4


def test_bots_make_deals_among_themselves():
    events = Counter(event["key"] for event in played(["normal"] * 4, 1).events(None))
    assert all(events[f"event.deal.{kind}"] for kind in ("trade", "pact", "alliance"))


@pytest.mark.parametrize("bot", ["easy", "normal", "hard"])
def test_a_player_without_a_territory_can_still_weigh_an_offer_and_a_strike_on_the_last_turn(bot):
    def landless(**more):
        return Scene({"New Guinea": [3, 1]}, guests=[["Peru", 1, 2]], round=12, **more)

    asked = landless(stage=8).offer(0, "alliance", [1])
    asked.game.apply(1, wartable.bot(bot, 1).choose(asked.game, 1))
    assert not asked.state.proposals
    armed = landless(stage="reinforce", turn=1, produced=[0, 4], icbms=[["Peru", 1, 1]])
    assert wartable.bot(bot, 1).choose(armed.game, 1) in armed.game.legal_actions(1)
