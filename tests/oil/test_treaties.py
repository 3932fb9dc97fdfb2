"""Pacts, alliances and both kinds of surrender."""

import pytest

from tests.oil.scenes import Scene, alliance, at, force, pact, refused, term
from wartable.core.game import play_of
from wartable.core.legality import routine

FRONT = {"Ukraine": [0, 9], "Ural": [1, 5]}


def thrown(held=FRONT, **more):
    return Scene(held, **more).attack("Ukraine", "Ural").roll(111, 33)


@pytest.mark.rule("OP-43", "OP-45")
def test_a_pact_is_public_and_binds_both_parties():
    scene = Scene(FRONT, treaties=[pact(0, 1)], guests=[["Ukraine", 1, 1]], icbms=[["Ural", 1, 1]])
    assert scene.game.view(None)["treaties"][0]["parties"] == [0, 1]
    assert 1 not in {attack["defender"] for attack in scene.listed(0, "attack")}
    for target in ("Ural", "Ukraine"):
        with refused("OP-45"):
            scene.attack("Ukraine", target, defender=1)
    with refused("OP-45"):
        scene.do(1, "launch", source="Ural", target="Japan")
    with refused("OP-43"):
        scene.do(0, "end-pact", treaty=1)
    with refused("OP-43"):
        Scene(stage=8).offer(0, "pact", [1], concealed=True)


@pytest.mark.rule("OP-45")
def test_a_pact_holds_when_an_ally_attacks_the_partner():
    held = {"Ukraine": [0, 5], "Ural": [1, 1], "China": [2, 5]}
    scene = Scene(held, treaties=[alliance(0, 2), pact(1, 2)], orders=["lend-armies"])
    with refused("OP-21"):
        scene.attack("Ukraine", "Ural", support=[force(2, "China", 1)])
    with refused("OP-30"):
        scene.attack("Ukraine", "Ural").roll(555, 2).do(0, "invite", ally=2)


@pytest.mark.rule("OP-45")
def test_nobody_advances_into_a_pact_partners_territory():
    scene = Scene(FRONT, treaties=[pact(0, 1)], guests=[["Ural", 2, 1]])
    assert scene.attack("Ukraine", "Ural", defender=2).roll(555, 2).asking == ("attack", 0)


@pytest.mark.rule("OP-44", "OP-12")
def test_an_agreement_lasts_two_to_five_turns_and_ends_as_step_eight_opens():
    scene = Scene(stage=8)
    for turns in (1, 6):
        with refused("OP-44"):
            scene.offer(0, "pact", [1], turns=turns)
    scene.deal(0, "pact", [1], turns=2).deal(0, "pact", [2], turns=5)
    assert len(scene.until("goods-trades", turn=3).treaties()) == 2
    assert scene.until("agreements").treaties() == [("pact", (0, 2), 6)]


@pytest.mark.rule("OP-44")
def test_outside_step_eight_agreements_are_made_only_right_after_a_throw():
    for scene in (
        Scene(FRONT),
        Scene(stage=5),
        thrown().do(0, "done"),
        Scene(FRONT).attack("Ukraine", "Ural").roll(555, 33).do(0, "done"),
    ):
        with refused("OP-44"):
            scene.offer(1, "pact", [0])
    with refused("OP-44"):
        Scene(FRONT, asks=["pay-oil"]).attack("Ukraine", "Ural").offer(1, "pact", [0])
    scene = thrown().offer(1, "pact", [0])
    assert scene.asking == ("parley", 0)
    assert (scene.answer(0).treaties(), scene.asking) == ([("pact", (0, 1), 3)], ("attack", 0))


@pytest.mark.rule("OP-46", "OP-47")
def test_a_conditional_pact_pays_units_and_fractions_as_the_trade_steps_open():
    held = {"Egypt": [0, 1], "Peru": [0, 1], "China": [0, 1], "India": [0, 1]}
    terms = [
        term(0, 1, "food", 2, "each-turn"),
        term(0, 1, "oil", 1, "each-turn", 2),
        term(0, 1, "armies", 2, "each-turn", 3),
    ]
    scene = Scene(held, stage=8, oil=[20, 0]).deal(0, "pact", [1], *terms).until("food-trades")
    assert (scene.state.food[:2], scene.state.oil[1]) == ([4, 4], 0)
    scene.until("goods-trades")
    assert (scene.state.oil[:2], scene.state.reserves[:2]) == ([22, 1], [1, 2])


@pytest.mark.rule("OP-47")
def test_the_oldest_debt_is_paid_first_and_a_shorted_player_may_end_the_pact():
    def shorted():
        treaties = [pact(0, taker, terms=[term(0, taker, "oil", 3, "each-turn")]) for taker in (2, 1)]
        return Scene(stage=5, oil=[4, 0, 0], treaties=treaties)

    assert (shorted().state.oil[:3], shorted().asking) == ([0, 1, 3], ("goods-defaults", 1))
    assert shorted().do(1, "end-pact", treaty=2).treaties() == [("pact", (0, 2), 4)]
    kept = shorted().do(1, "done")
    assert len(kept.treaties()) == 2
    with refused("OP-43"):
        kept.do(1, "end-pact", treaty=2)


@pytest.mark.rule("OP-48", "OP-56")
def test_a_surrender_trades_an_alliance_for_a_unilateral_pact_and_a_pact_with_the_victors():
    scene = Scene(treaties=[alliance(1, 2, 3, until=2)]).deal(1, "surrender", [0], turns=4)
    assert scene.treaties() == [
        ("alliance", (2, 3), 2),
        ("unilateral", (1, 2, 3), 2),
        ("surrender", (1, 0), 5),
    ]
    assert scene.state.peace[1] == (0, 1, 2, 3)


@pytest.mark.rule("OP-49")
def test_a_former_ally_may_break_the_unilateral_pact_and_the_loser_may_then_join_the_victors():
    scene = Scene(treaties=[alliance(0, 3, until=5), alliance(1, 2)]).deal(1, "surrender", [0])
    (number,) = [treaty.number for treaty in scene.state.treaties if treaty.kind == "unilateral"]
    with refused("OP-43"):
        scene.do(1, "end-pact", treaty=number)
    assert scene.do(2, "end-pact", treaty=number).asking == ("parley", 0, 1, 3)
    assert scene.state.peace[2] == (2,)
    assert ("alliance", (0, 1, 3), 5) in scene.answer(1).answer(0).answer(3).treaties()


@pytest.mark.rule("OP-49")
def test_a_broken_unilateral_pact_ends_for_all_former_allies():
    scene = Scene(treaties=[alliance(1, 2, 3)]).deal(1, "surrender", [0])
    scene.game.apply(2, scene.listed(2, "end-pact")[0])
    assert scene.state.peace[1] == (0, 1)


@pytest.mark.rule("OP-50", "OP-51")
def test_joining_needs_every_member_and_takes_the_alliances_end():
    scene = (
        Scene(FRONT, stage=8, treaties=[alliance(1, 2, until=3)]).offer(0, "alliance", [2], turns=5).answer(2)
    )
    assert scene.treaties() == [("alliance", (1, 2), 3)]
    assert scene.answer(1).treaties() == [("alliance", (0, 1, 2), 3)]
    with refused("OP-45"):
        scene.until("attack", seat=0).attack("Ukraine", "Ural")
    assert scene.until("agreements", turn=3).state.peace[0] == (0,)


@pytest.mark.rule("OP-50")
def test_a_player_is_in_one_alliance_and_in_war_only_the_attacked_may_join():
    with refused("OP-50"):
        Scene(stage=8, treaties=[alliance(0, 1), alliance(2, 3)]).offer(0, "alliance", [2])
    with refused("OP-50"):
        Scene(FRONT).offer(1, "alliance", [2])
    with refused("OP-50"):
        thrown().offer(2, "alliance", [3])
    assert thrown().deal(1, "alliance", [2]).treaties() == [("alliance", (1, 2), 3)]


@pytest.mark.rule("OP-52")
def test_whoever_joins_an_alliance_that_has_moved_goes_next_and_nobody_moves_twice():
    scene = Scene({"Ukraine": [1, 9], "Ural": [3, 5]}, turn=1).attack("Ukraine", "Ural", seat=1).roll(111, 33)
    assert scene.deal(3, "alliance", [0]).until("food-trades").movers() == [3, 2]


@pytest.mark.rule("OP-52")
def test_a_joiner_moves_with_his_new_alliance():
    held = {"Ukraine": [0, 9], "Ural": [3, 5]}
    assert thrown(held).deal(3, "alliance", [2]).until("food-trades").movers() == [2, 3, 1]


@pytest.mark.rule("OP-53")
def test_terms_are_offered_to_the_moving_side_and_every_victor_must_accept():
    scene = Scene(treaties=[alliance(0, 2)])
    with refused("OP-53"):
        scene.offer(1, "surrender", [3])
    with refused("OP-53"):
        Scene(stage=8).offer(1, "surrender", [0])
    assert len(scene.offer(1, "surrender", [0]).answer(0).answer(2, "decline").treaties()) == 1
    assert scene.deal(1, "surrender", [0]).state.peace[1] == (0, 1, 2)


@pytest.mark.rule("OP-54", "OP-56", "OP-65")
def test_terms_give_stocks_production_and_territories():
    scene = Scene(FRONT | {"China": [1, 2]}, produced=[0, 3], icbms=[["Ural", 1, 2]])
    with refused("OP-54"):
        scene.offer(1, "surrender", [0], cede=[[at(name), 0] for name in ("Ural", "China", "New Guinea")])
    terms = term(1, 0, "oil", 4), term(1, 0, "armies", 1), term(1, 0, "food", 1, "each-turn")
    scene.deal(1, "surrender", [0], *terms, cede=[[at("Ural"), 0]])
    with refused("OP-54"):
        scene.do(0, "annex", territory="Ural", source="Japan", amount=1)
    scene.do(0, "annex", territory="Ural", source="Ukraine", amount=2).do(
        1, "reinforce", territory="China", amount=5
    )
    assert (scene.owner("Ural"), scene.stacks("Ural"), scene.stacks("China")) == (0, {0: 2}, {1: 7})
    assert (scene.state.oil[:2], scene.state.reserves[:2], scene.weapons("Ural")) == (
        [13, 5],
        [1, 2],
        {0: (2, 0)},
    )
    assert [payment.good for payment in scene.state.treaties[0].terms] == ["food"]


@pytest.mark.rule("OP-54")
def test_a_victor_with_no_army_to_put_in_takes_no_territory():
    assert Scene({"Ural": [1, 5]}).deal(1, "surrender", [0], cede=[[at("Ural"), 0]]).owner("Ural") == 1


@pytest.mark.rule("OP-55")
def test_four_destroyed_armies_give_one_with_new_production_or_at_once():
    def rewarded(heir):
        scene = Scene({"Ural": [1, 12]}, treaties=[alliance(0, 2)])
        return scene.deal(1, "surrender", [0], disband=[[at("Ural"), 11]], heir=heir)

    assert (rewarded(2).state.reserves, rewarded(2).asking) == ([0, 0, 2, 0], ("attack", 0))
    scene = rewarded(0).do(0, "reinforce", territory="Japan", amount=2)
    assert (scene.stacks("Japan"), scene.stacks("Ural"), scene.asking) == ({0: 3}, {1: 1}, ("attack", 0))


@pytest.mark.rule("OP-57")
def test_an_unconditional_surrender_goes_to_an_enemy_once_a_turn_and_once_a_game():
    scene = Scene(treaties=[pact(1, 3, until=2)])
    with refused("OP-57"):
        scene.do(1, "surrender", to=3)
    assert scene.do(1, "surrender", to=2).state.peace[1] == (1, 2, 3)
    with refused("OP-57"):
        scene.do(1, "surrender", to=0)
    scene.until("attack", turn=3)
    assert (scene.state.peace[1], [way["to"] for way in scene.listed(1, "surrender")]) == ((1,), [0, 3])


@pytest.mark.rule("OP-58")
def test_half_of_production_is_split_among_the_victors_for_two_turns():
    held = {name: [1, 1] for name in ("Egypt", "Congo", "Ukraine", "Iceland", "Madagascar")}
    scene = Scene(held, oil=[0, 0, 0], treaties=[alliance(0, 2, until=9)], orders=["split-evenly"]).do(
        1, "surrender", to=0
    )
    scene.state.food[1] = 99
    paid = [scene.until("goods-trades", turn=turn).state.oil[:3] for turn in (2, 3, 4)]
    assert paid == [[4, 8, 3], [8, 16, 6], [8, 31, 6]]
    assert scene.state.peace[1] == (1,)


@pytest.mark.rule("OP-59")
@pytest.mark.parametrize(
    ("wishes", "oil", "armies"),
    [(([0, 1], [1, 0]), [3, 6, 2], [3, 0, 2]), (([1, 4], [1, 4]), [1, 6, 4], [1, 0, 4])],
)
def test_half_of_the_stocks_and_all_unplaced_armies_go_evenly_or_as_agreed(wishes, oil, armies):
    scene = Scene(food=[0, 3], oil=[0, 11, 0], produced=[0, 5], treaties=[alliance(0, 2)]).do(
        1, "surrender", to=2
    )
    scene.do(0, "divide", parts=wishes[0]).do(2, "divide", parts=wishes[1])
    assert (scene.state.food[:2], scene.state.oil[:3], scene.state.reserves[:3]) == ([1, 2], oil, armies)


@pytest.mark.rule("OP-60")
def test_the_losers_armies_abroad_are_destroyed():
    assert Scene(guests=[["Peru", 1, 8]]).do(1, "surrender", to=0).stacks("Peru") == {3: 1}


@pytest.mark.rule("OP-61")
def test_the_victors_claim_half_of_the_territories_in_turn():
    names = ("Egypt", "Congo", "Ukraine", "Iceland", "Peru", "Brazil")
    held = {name: [1, 1] for name in names} | {"Japan": [0, 5], "Siam": [2, 5]}
    scene = Scene(held, treaties=[alliance(0, 2, 3)], orders=["split-evenly"]).do(1, "surrender", to=0)
    for seat, source, name in ((0, "Japan", "Peru"), (2, "Siam", "Egypt"), (0, "Japan", "Congo")):
        assert scene.asking == ("annex", seat)  # seat 3 has no army to spare, and passes
        scene.do(seat, "annex", territory=name, source=source, amount=1)
    assert (scene.asking, scene.state.owners.count(1)) == (("resettle", 1), 4)


@pytest.mark.rule("OP-62", "OP-X5")
def test_the_loser_halves_each_stack_and_a_victor_agreed_or_drawn_is_rewarded():
    def surrendered(*heirs):
        scene = Scene({"Ural": [1, 3], "China": [1, 7]}, treaties=[alliance(2, 3)]).do(1, "surrender", to=2)
        return scene.do(2, "divide", parts=[1, 1], heir=heirs[0]).do(3, "divide", parts=[1, 1], heir=heirs[1])

    scene = surrendered(2, 2)
    assert [scene.stacks(name)[1] for name in ("Ural", "New Guinea", "China")] == [2, 1, 4]
    assert scene.state.reserves == [0, 0, 1, 0]
    assert surrendered(2, 3).roll(1, 6).state.reserves == [0, 0, 0, 1]


def test_the_passive_answer_to_a_parley_declines():
    scene = thrown().offer(1, "pact", [0])
    scene.game.apply(0, routine(play_of(scene.game), 0))
    assert (scene.treaties(), scene.asking) == ([], ("attack", 0))
    left = thrown().offer(1, "pact", [2])
    left.game.resign(2)
    assert (left.treaties(), left.asking) == ([], ("attack", 0))
