"""The changes of Expert level to combat and the strategic move. Master level keeps them."""

import pytest

import wartable
from tests.risiko.positions import (
    ALFA,
    BRENMARK,
    DROVGARD,
    FJALSUND,
    HRIMVOLD,
    KOLVMARK,
    ULVROST,
    conquer,
    duel,
    each,
    end_turn,
    offered,
    position,
    refused,
    roll,
    seen,
    tanks,
)
from wartable.core.actions import Done, Supply
from wartable.territory.actions import Advance, Attack, Defend, Fortify, PlaySet, Reinforce

pytestmark = pytest.mark.parametrize("level", ["expert", "master"])


def in_alfa(level, stage, **details):
    """Six tanks on each territory of Alfa. Only Brenmark and Drovgard border no enemy."""
    return position(each(ALFA, tanks=6), level=level, stage=stage, **details)


def lose_a_throw(game):
    game.apply(0, Attack(FJALSUND, 7, 1))
    roll(game, [1], [6])


@pytest.mark.rule("RM-31")
@pytest.mark.parametrize(("defenders", "dice"), [(2, 2), (3, 3), (9, 3)])
def test_the_defender_is_not_asked_and_rolls_all_dice(level, defenders, dice):
    game = duel(9, defenders, level=level)
    game.apply(0, Attack(DROVGARD, BRENMARK, 3))
    refused(game, Defend(1), seat=1)
    roll(game, [1, 1, 1])
    refused(game, Supply((6,) * (dice - 1)), seat=1)
    roll(game, [6] * dice)
    assert tanks(game, DROVGARD) == (9 - dice,)


@pytest.mark.rule("RM-32", "RM-X4")
@pytest.mark.parametrize(
    ("attackers", "defenders", "dice"),
    [(3, 3, []), (2, 2, []), (3, 2, [2]), (4, 9, [3]), (9, 2, [2, 3]), (9, 1, [1, 2, 3])],
)
def test_the_attacker_never_rolls_fewer_dice_than_the_defender(level, attackers, defenders, dice):
    game = duel(attackers, defenders, level=level)
    listed = [attack for attack in offered(game, Attack) if attack.target == BRENMARK]
    assert [amount for attack in listed for amount in game.amounts(0, attack)] == dice
    for amount in set(range(1, min(attackers, 4))) - set(dice):
        assert refused(game, Attack(DROVGARD, BRENMARK, amount)) == "RM-32"


@pytest.mark.rule("RM-33")
def test_three_armies_placed_oblige_to_one_attack_even_if_it_fails(level):
    game = in_alfa(level, "reinforce", reserve=3)
    for territory in ALFA[:3]:
        game.apply(0, Reinforce(territory, 1))
    assert refused(game, Done()) == "RM-33"
    lose_a_throw(game)
    game.apply(0, Done())
    assert seen(game, "stage") == "fortify"


@pytest.mark.rule("RM-33")
def test_the_duty_counts_armies_from_sets_and_outlasts_an_early_move(level):
    centres = [BRENMARK] if level == "master" else []
    game = in_alfa(level, "reinforce", hands=[["cannon"] * 3], centres=centres)
    game.apply(0, PlaySet(("cannon",) * 3))
    game.apply(0, Reinforce(BRENMARK, 8))
    game.apply(0, Fortify(BRENMARK, DROVGARD, 1))
    game.apply(0, Done())
    assert refused(game, Done()) == "RM-33"


@pytest.mark.rule("RM-33")
def test_two_armies_placed_bring_no_duty_and_neither_does_base_level(level):
    for game in in_alfa(level, "attack", placed=2), in_alfa("base", "attack", placed=9):
        assert Done() in game.legal_actions(0)
        game.apply(0, Done())


@pytest.mark.rule("RM-33")
def test_the_duty_lapses_when_no_attack_is_legal(level):
    game = position({BRENMARK: 3}, rest=(1, 3), level=level, stage="attack", placed=3)
    assert game.legal_actions(0) == [Done()]
    game.apply(0, Done())


@pytest.mark.rule("RM-33", "RM-36")
def test_each_turn_has_its_own_duty_and_its_own_move(level):
    mine = {DROVGARD: 9, FJALSUND: 9}
    game = position(
        mine, {BRENMARK: (1, 9), ULVROST: (1, 1)}, rest=(2, 1), level=level, stage="attack", placed=3
    )
    game.apply(0, Fortify(DROVGARD, FJALSUND, 6))
    lose_a_throw(game)
    end_turn(game)
    game.apply(1, Reinforce(BRENMARK, 1))
    game.apply(1, Reinforce(ULVROST, 1))
    assert Done() in game.legal_actions(1)
    assert offered(game, Fortify, 1) == [Fortify(BRENMARK, ULVROST, 7)]


@pytest.mark.rule("RM-34")
@pytest.mark.parametrize("stage", ["attack", "fortify"])
@pytest.mark.parametrize(("source", "most"), [(FJALSUND, 3), (BRENMARK, 5)])
def test_a_move_leaves_three_next_to_an_enemy_and_one_elsewhere(level, stage, source, most):
    game = in_alfa(level, stage)
    move = Fortify(source, DROVGARD, most)
    assert move in game.legal_actions(0)
    assert game.amounts(0, move) == range(1, most + 1)
    assert refused(game, move.replace(amount=most + 1)) == ("RM-34" if most == 3 else "RM-26")
    game.apply(0, move)
    assert tanks(game, source, DROVGARD) == (6 - most, 6 + most)


@pytest.mark.rule("RM-34")
def test_moving_into_a_conquest_may_leave_one_next_to_an_enemy(level):
    game = duel(8, 1, level=level)
    conquer(game, DROVGARD, BRENMARK)
    game.apply(0, Advance(7))
    assert tanks(game, DROVGARD) == (1,)


@pytest.mark.rule("RM-34", "RM-35")
@pytest.mark.parametrize("stage", ["attack", "fortify"])
def test_the_move_gathers_from_any_neighbours_and_never_spreads(level, stage):
    game = in_alfa(level, stage)
    game.apply(0, Fortify(BRENMARK, DROVGARD, 2))
    assert {move.target for move in offered(game, Fortify)} == {DROVGARD}
    assert refused(game, Fortify(BRENMARK, ULVROST, 1)) == "RM-35"
    assert refused(game, Fortify(DROVGARD, FJALSUND, 1)) == "RM-35"
    assert refused(game, Fortify(FJALSUND, DROVGARD, 4)) == "RM-34"
    refused(game, Fortify(KOLVMARK, DROVGARD, 1))
    for source in FJALSUND, HRIMVOLD, ULVROST:
        game.apply(0, Fortify(source, DROVGARD, 3))
    assert tanks(game, *ALFA) == (4, 17, 3, 3, 6, 6, 3)


@pytest.mark.rule("RM-36")
def test_an_early_move_follows_reinforcements_and_is_the_only_one(level):
    game = in_alfa(level, "reinforce", reserve=1)
    move = Fortify(BRENMARK, DROVGARD, 1)
    refused(game, move)
    game.apply(0, Reinforce(BRENMARK, 1))
    game.apply(0, move)
    game.apply(0, Done())
    assert (offered(game, Fortify), refused(game, move)) == ([], "RM-36")
    lose_a_throw(game)
    game.apply(0, Done())
    assert game.to_act() == (1,)


@pytest.mark.rule("RM-36")
def test_after_the_first_attack_the_move_waits_and_then_ends_the_turn(level):
    game = in_alfa(level, "attack")
    move = Fortify(BRENMARK, DROVGARD, 1)
    lose_a_throw(game)
    assert (offered(game, Fortify), refused(game, move)) == ([], "RM-36")
    for action in Done(), move, Done():
        game.apply(0, action)
    assert game.to_act() == (1,)


@pytest.mark.rule("RM-33")
def test_the_early_move_cannot_dodge_the_duty_to_attack(level):
    holdings = {"Drovgard": [0, 9], "Brenmark": [0, 1], "Ulvrost": [0, 1]}
    data = {"territories": holdings, "rest": [1, 3], "stage": "attack", "placed": 5}
    game = wartable.new_game("risiko", 2, 1, {"level": level}, position=data)
    assert Fortify(DROVGARD, BRENMARK, 5) in game.legal_actions(0)
    with pytest.raises(wartable.IllegalAction, match="RM-33"):
        game.apply(0, Fortify(DROVGARD, BRENMARK, 6))
