"""Who starts, the claiming of territories, and positions from data."""

from itertools import groupby

import pytest

import wartable
from tests.risiko.positions import ALFA, DELTA, SIGMA, board, end_turn, happened, offered, refused, roll, seen
from wartable.territory.actions import Claim


def opening(*throws):
    game = wartable.new_game("risiko", 3, 1, {"board": "meridian"}, supply="dice")
    roll(game, *throws)
    return game


def seat_1_starts():
    return opening([6, 1, 1], [4, 4, 4], [5, 5, 1])


def claim(game, territories):
    for territory in territories:
        game.apply(game.to_act()[0], Claim(territory))


@pytest.mark.rule("RM-11")
def test_the_highest_total_of_three_dice_starts():
    assert seat_1_starts().to_act() == (1,)


@pytest.mark.rule("RM-11")
def test_only_the_tied_leaders_roll_again():
    game = opening([4, 4, 4], [5, 5, 1], [6, 5, 1], [1, 1, 1], [1, 1, 2])
    assert [event["seat"] for event in happened(game, "rolled")] == [0, 1, 2, 0, 2]
    assert (seen(game, "stage"), game.to_act()) == ("claim", (2,))


@pytest.mark.rule("RM-11", "RM-12")
def test_claims_of_two_tanks_and_then_turns_go_round_the_table_from_the_starter():
    game = seat_1_starts()
    claim(game, range(48))
    assert seen(game, "owners") == [1, 2, 0] * 16
    assert seen(game, "armies") == [2] * 48
    order = []
    for _ in range(4):
        order.append((game.round, *game.to_act()))
        end_turn(game)
    assert order == [(1, 1), (1, 2), (1, 0), (2, 1)]


@pytest.mark.rule("RM-12")
def test_a_territory_is_claimed_once_and_in_turn():
    game = seat_1_starts()
    claim(game, [0])
    assert refused(game, Claim(0), seat=2) == "RM-12"
    refused(game, Claim(1), seat=1)


@pytest.mark.rule("RM-13")
def test_an_entered_quadrant_is_filled_before_the_next_player_picks_another():
    game = seat_1_starts()
    claim(game, SIGMA[:1])
    assert refused(game, Claim(ALFA[0]), seat=2) == "RM-13"
    claim(game, SIGMA[1:-1])
    assert offered(game, Claim, 2) == [Claim(SIGMA[-1])]
    assert refused(game, Claim(ALFA[0]), seat=2) == "RM-13"
    claim(game, SIGMA[-1:])
    assert len(offered(game, Claim, 0)) == 48 - len(SIGMA)


@pytest.mark.rule("RM-12", "RM-13")
def test_a_deal_fills_one_quadrant_at_a_time_and_differs_by_seed():
    deals = set()
    for seed in range(5):
        game = wartable.new_game("risiko", 4, seed, {"setup": "random"})
        picks = happened(game, "claimed")
        regions = [board(game).territories[pick["territory"]].region for pick in picks]
        assert len(list(groupby(regions))) == 6
        assert [pick["seat"] for pick in picks] == [(seen(game, "first") + n) % 4 for n in range(48)]
        assert seen(game, "armies") == [2] * 48
        deals.add(tuple(pick["territory"] for pick in picks))
    assert len(deals) == 5


def arranged(level="base", **details):
    data = {"territories": {"Alfa": [0, 2]}, "rest": [1, 1], **details}
    return wartable.new_game("risiko", 2, 1, {"board": "meridian", "level": level}, position=data)


def test_a_position_names_quadrants_and_territories_in_any_letter_case():
    game = arranged(territories={" BRENMARK": [1, 5], "alfa": [0, 2], "da": [0, 6], 7: [0, 7]})
    assert seen(game, "owners")[:9] == [1, 0, 0, 0, 0, 0, 0, 0, 1]
    assert seen(game, "armies")[:9] == [5, 6, 2, 2, 2, 2, 2, 7, 1]


@pytest.mark.parametrize(
    ("details", "cause"),
    [
        ({"territories": {"Atlantis": [0, 1]}}, "no territory 'atlantis'"),
        ({"territories": {"Alfa": [0, 0]}}, "Brenmark cannot have 0 tanks"),
        ({"territories": {"Alfa": [0, -1]}}, ">= 0"),
        ({"territories": {"Brenmark": [0, 1], "ba": [0, 2]}}, "named twice"),
        ({"rest": None}, "nobody holds Ashkemet"),
        ({"rest": [2, 1]}, "the owner of Ashkemet is unknown"),
        ({"rest": [0, 1]}, "fewer than two players"),
        ({"territories": {}}, "the player to move holds no territory"),
        ({"first": 2}, "a seat is unknown"),
        ({"hands": [["dragon"]]}, "no card 'dragon'"),
        ({"hands": [["joker"], ["joker"]], "discards": ["joker"]}, "only 2 of joker"),
        ({"hands": [[], [], []]}, "more hands than players"),
        ({"centres": [0]}, "only Master level has Centres"),
        ({"level": "master", "centres": [0, "Brenmark"]}, "two Centres"),
        ({"level": "master", "centres": [*ALFA, *DELTA, SIGMA[0]]}, "more than 15 Centres"),
        ({"stage": "lunch"}, "lunch"),
        ({"round": 0}, "round"),
        ({"armies": 3}, "unknown field `armies`"),
    ],
)
def test_a_bad_position_is_refused_with_its_cause(details, cause):
    with pytest.raises(ValueError, match=f"bad position: .*{cause}"):
        arranged(**details)
