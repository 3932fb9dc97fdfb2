"""Elimination, victory and resigning."""

import pytest

import wartable
from tests.risiko.positions import (
    ALFA,
    BRENMARK,
    DELTA,
    DROVGARD,
    EPSILON,
    FJALSUND,
    OMEGA,
    SIGMA,
    TAU,
    board,
    conquer,
    duel,
    each,
    end_turn,
    hand,
    happened,
    offered,
    position,
    refused,
    roll,
    seen,
    tanks,
)
from wartable import Result
from wartable.core.actions import Done
from wartable.territory.actions import Attack, Defend, PlaySet

CANNONS = ["cannon"] * 3
TWO_QUADRANTS_AND_24_TERRITORIES = (ALFA, SIGMA, TAU[:-1], OMEGA[2:6])
TWO_QUADRANTS_AND_88_POINTS = (ALFA, EPSILON, [8, 14, 36, 10])


def last_stand(**details):
    """Brenmark is all that seat 1 has."""
    return duel(4, 1, rest=(2, 1), hands=[["joker"], CANNONS], **details)


def after_conquest(groups, **details):
    """Seat 0 holds these territories once it has taken Brenmark."""
    mine = each(*groups) | {DROVGARD: 4}
    game = position(mine, {BRENMARK: (1, 1)}, stage="attack", **details)
    assert game.result is None
    conquer(game, DROVGARD, BRENMARK)
    return game


def standing(game):
    player = seen(game, "players")[0]
    return len(player["quadrants"]), player["territories"], player["points"]


@pytest.mark.rule("RM-28")
def test_at_base_level_a_player_is_out_even_in_round_one_and_the_cards_are_discarded():
    game = last_stand()
    conquer(game, DROVGARD, BRENMARK)
    assert (hand(game, 0), hand(game, 1), seen(game, "discards")) == (["joker"], [], CANNONS)
    assert [player["in_play"] for player in seen(game, "players")] == [True, False, True]
    end_turn(game)
    assert game.to_act() == (2,)


@pytest.mark.rule("RM-28", "RM-38")
@pytest.mark.parametrize("level", ["base", "expert"])
def test_a_player_with_a_territory_left_keeps_the_cards(level):
    game = duel(4, 1, hands=[[], CANNONS], level=level)
    conquer(game, DROVGARD, BRENMARK)
    assert hand(game, 1) == CANNONS


@pytest.mark.rule("RM-29")
def test_half_of_the_territories_with_two_quadrants_win_at_once():
    game = after_conquest(TWO_QUADRANTS_AND_24_TERRITORIES)
    assert (standing(game)[:2], game.result, game.to_act()) == ((2, 24), Result((0,), "territories"), ())


@pytest.mark.rule("RM-29")
@pytest.mark.parametrize(
    ("groups", "held"),
    [((ALFA, SIGMA, TAU[:-1], OMEGA[:3]), (2, 23)), ((ALFA, DELTA[1:], TAU[1:], EPSILON[1:]), (1, 32))],
)
def test_one_territory_or_one_quadrant_short_is_no_victory(groups, held):
    game = after_conquest(groups)
    assert (standing(game)[:2], game.result) == (held, None)


@pytest.mark.rule("RM-29")
def test_half_of_an_odd_number_of_territories_is_rounded_up():
    games = (wartable.new_game("risiko", 5, seed, {"board": "random"}) for seed in range(50))
    game = next(game for game in games if len(board(game).territories) == 45)
    assert seen(game, "goals")["territories"] == 23


@pytest.mark.rule("RM-29")
def test_the_last_player_left_wins():
    game = last_stand()
    game.resign(2)
    conquer(game, DROVGARD, BRENMARK)
    assert game.result == Result((0,), "last player")


@pytest.mark.rule("RM-37")
@pytest.mark.parametrize("level", ["expert", "master"])
def test_a_last_territory_is_safe_until_round_five(level):
    for number in 1, 4:
        assert refused(last_stand(level=level, round=number), Attack(DROVGARD, BRENMARK, 3)) == "RM-37"
    game = last_stand(level=level, round=5)
    conquer(game, DROVGARD, BRENMARK)
    assert happened(game, "eliminated") == [{"seat": 0, "defender": 1}]


@pytest.mark.rule("RM-37")
def test_the_last_territory_but_one_may_fall_early():
    theirs = {BRENMARK: (1, 1), ALFA[-1]: (1, 1)}
    game = position({DROVGARD: 4}, theirs, rest=(2, 1), level="expert", stage="attack")
    conquer(game, DROVGARD, BRENMARK)
    assert refused(game, Attack(BRENMARK, ALFA[-1], 2)) == "RM-37"


@pytest.mark.rule("RM-38")
def test_the_conqueror_takes_the_cards_in_secret_and_plays_them_next_turn():
    game = last_stand(level="expert", round=5)
    conquer(game, DROVGARD, BRENMARK)
    assert (hand(game, 0), hand(game, 1), seen(game, "discards")) == ([*CANNONS, "joker"], [], [])
    assert "cannon" not in str(game.events(2))
    refused(game, PlaySet(tuple(CANNONS)))
    end_turn(game)
    game.apply(2, game.legal_actions(2)[0].replace(territory=EPSILON[0]))
    end_turn(game)
    assert PlaySet(tuple(CANNONS)) in offered(game, PlaySet)


@pytest.mark.rule("RM-39", "RM-X3")
@pytest.mark.parametrize("level", ["expert", "master"])
def test_of_175_points_88_win_and_87_do_not(level):
    game = after_conquest(TWO_QUADRANTS_AND_88_POINTS, level=level)
    assert sum(player["points"] for player in seen(game, "players")) == 175
    assert (standing(game), game.result) == ((2, 22, 88), Result((0,), "points"))
    game = after_conquest((ALFA, EPSILON, [8, 14, 36, 9]), level=level)
    assert (standing(game), game.result) == ((2, 22, 87), None)


@pytest.mark.rule("RM-39")
def test_points_do_not_win_with_one_quadrant_or_at_base_level():
    game = after_conquest((ALFA, DELTA[1:], EPSILON[1:]), level="expert")
    assert (standing(game), game.result) == ((1, 24, 93), None)
    assert after_conquest(TWO_QUADRANTS_AND_88_POINTS).result is None


@pytest.mark.rule("RM-39")
def test_exactly_half_of_an_even_total_is_not_enough():
    options = {"board": "random", "level": "expert"}
    games = [wartable.new_game("risiko", 2, seed, options) for seed in range(10)]
    totals = [sum(land.value for land in board(game).territories) for game in games]
    assert {total % 2 for total in totals} == {0, 1}
    for game, total in zip(games, totals, strict=True):
        assert 2 * seen(game, "goals")["points"] - total in (1, 2)


@pytest.mark.rule("RM-40")
@pytest.mark.parametrize(
    ("options", "wins"),
    [
        ({}, [True, True]),
        ({"victory": "territories"}, [True, False]),
        ({"victory": "points"}, [False, True]),
    ],
)
def test_either_victory_counts_unless_the_option_picks_one(options, wins):
    holdings = TWO_QUADRANTS_AND_24_TERRITORIES, TWO_QUADRANTS_AND_88_POINTS
    games = [after_conquest(groups, level="expert", options=options) for groups in holdings]
    assert [game.result is not None for game in games] == wins


def test_a_resigned_players_tanks_stay_and_defend_with_all_dice_and_the_cards_are_discarded():
    game = duel(9, 5, hands=[[], CANNONS])
    before = seen(game, "owners"), seen(game, "armies")
    game.resign(1)
    assert (seen(game, "owners"), seen(game, "armies")) == before
    assert (hand(game, 1), seen(game, "discards")) == ([], CANNONS)
    game.apply(0, Attack(DROVGARD, BRENMARK, 3))
    roll(game, [1, 1, 1])
    assert tanks(game, DROVGARD, BRENMARK) == (6, 5)
    end_turn(game)
    assert game.to_act() == (2,)
    assert [event["seat"] for event in happened(game, "turn")] == [2]


def test_a_defender_who_resigns_when_asked_defends_with_all_dice():
    game = duel(9, 5)
    game.apply(0, Attack(DROVGARD, BRENMARK, 3))
    game.resign(1)
    roll(game, [1, 1, 1])
    assert tanks(game, DROVGARD) == (6,)


@pytest.mark.parametrize("level", ["base", "expert", "master"])
@pytest.mark.parametrize("stage", ["muster", "attack", "fortify"])
def test_resigning_in_ones_own_turn_moves_no_tank_and_draws_no_card(level, stage):
    game = position(each(ALFA, tanks=6), level=level, stage=stage, placed=3, conquered=stage == "fortify")
    before = seen(game, "armies")
    game.resign(0)
    assert (seen(game, "armies"), seen(game, "deck"), game.to_act()) == (before, 44, (1,))


def test_resigning_ends_an_attack_until_a_limit_after_the_announced_throw():
    game = duel(20, 20)
    game.apply(0, Attack(DROVGARD, BRENMARK, 3, until=1))
    game.resign(0)
    game.apply(1, Defend(1))
    roll(game, [6])
    assert (tanks(game, DROVGARD), seen(game, "turn")) == ((19,), 1)


@pytest.mark.rule("RM-37")
def test_the_last_territory_of_a_resigned_player_is_not_protected():
    game = last_stand(level="expert")
    game.resign(1)
    game.apply(0, Attack(DROVGARD, BRENMARK, 3))
    assert game.to_act() == (0,)
    assert seen(game, "stage") == "throw"


@pytest.mark.rule("RM-29")
def test_the_last_player_who_has_not_resigned_wins_even_during_set_up():
    for game in position({FJALSUND: 1}), wartable.new_game("risiko", 3, 1):
        game.resign(1)
        assert game.result is None
        game.resign(2)
        assert game.result == Result((0,), "last player")
        refused(game, Done())


def test_a_throw_that_falls_after_resigning_wins_neither_the_game_nor_cards():
    mine = each(*TWO_QUADRANTS_AND_24_TERRITORIES) | {DROVGARD: 4}
    holdings = {territory: (0, count) for territory, count in mine.items()}
    data = {
        "territories": {**holdings, BRENMARK: (1, 1), 47: (3, 1)},
        "rest": (2, 1),
        "hands": [[], CANNONS],
        "stage": "attack",
        "round": 5,
    }
    game = wartable.new_game("risiko", 4, 1, {"level": "expert"}, position=data, supply="dice")
    game.apply(0, Attack(DROVGARD, BRENMARK, 3))
    game.resign(0)
    roll(game, [1])
    assert (standing(game)[:2], game.result) == ((2, 24), None)
    assert (hand(game, 0), seen(game, "discards")) == ([], CANNONS)
