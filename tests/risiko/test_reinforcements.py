"""New tanks, and the cards."""

from collections import Counter

import pytest

from tests.risiko.positions import (
    ALFA,
    BRENMARK,
    DROVGARD,
    EPSILON,
    FJALSUND,
    SIGMA,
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
from wartable.core.actions import Done
from wartable.territory.actions import Attack, PlaySet, Reinforce

FIGURES = ("cannon", "cavalry", "infantry")
DECK = [figure + extra for figure in FIGURES for extra in [""] * 8 + ["+1"] * 4 + ["+2"] * 2] + ["joker"] * 2
CANNONS = ("cannon",) * 3


def scattered(count):
    """So many territories, and no whole Quadrant."""
    return each(range(1, 2 * count, 2))


def new_tanks(game):
    return (happened(game, "turn") + happened(game, "turn-with-bonus"))[0]["tanks"]


@pytest.mark.rule("RM-14", "RM-30", "RM-X1")
@pytest.mark.parametrize(
    ("territories", "base", "expert"),
    [(1, 0, 1), (2, 0, 2), (3, 1, 3), (8, 2, 3), (9, 3, 3), (11, 3, 3), (12, 4, 4), (20, 6, 6)],
)
def test_territories_give_a_third_rounded_down_with_a_minimum_from_expert_level(territories, base, expert):
    for level, expected in ("base", base), ("expert", expert), ("master", expert):
        game = position(scattered(territories), level=level)
        assert new_tanks(game) == seen(game, "reserve") == expected


@pytest.mark.rule("RM-15")
def test_each_whole_quadrant_adds_its_bonus():
    assert seen(position(each(ALFA[:-1])), "reserve") == 2
    assert seen(position(each(ALFA)), "reserve") == 2 + 4
    assert seen(position(each(ALFA, SIGMA)), "reserve") == 4 + 4 + 3


@pytest.mark.rule("RM-30")
def test_bonuses_and_sets_come_on_top_of_the_minimum():
    game = position(each(SIGMA), level="expert", hands=[CANNONS])
    game.apply(0, PlaySet(CANNONS))
    assert seen(game, "reserve") == 3 + 3 + 8


@pytest.mark.rule("RM-16")
@pytest.mark.parametrize("level", ["base", "expert"])
def test_all_reinforcements_go_on_own_territories_in_any_split(level):
    game = position(each(ALFA), level=level, stage="reinforce", reserve=6)
    assert offered(game, Reinforce) == [Reinforce(territory, 6) for territory in ALFA]
    assert game.amounts(0, Reinforce(BRENMARK, 6)) == range(1, 7)
    for wrong in Reinforce(EPSILON[0], 1), Reinforce(BRENMARK, 7), Reinforce(BRENMARK, 0):
        assert refused(game, wrong) == "RM-16"
    game.apply(0, Reinforce(BRENMARK, 2))
    game.apply(0, Reinforce(FJALSUND, 3))
    assert refused(game, Done()) == "RM-16"
    refused(game, Attack(FJALSUND, 7, 3))
    game.apply(0, Reinforce(BRENMARK, 1))
    assert (tanks(game, BRENMARK, FJALSUND), seen(game, "stage")) == ((4, 4), "attack")


@pytest.mark.rule("RM-17")
def test_the_deck_is_44_cards_and_a_hand_may_hold_them_all():
    assert seen(duel(2, 1), "deck") == 44
    game = duel(2, 1, hands=[DECK])
    assert (Counter(hand(game, 0)), seen(game, "deck")) == (Counter(DECK), 0)


@pytest.mark.rule("RM-17")
def test_others_see_the_size_of_a_hand_but_not_its_cards():
    one, other = duel(2, 1, hands=[CANNONS]), duel(2, 1, hands=[["joker", "cavalry", "infantry"]])
    for seat in 1, None:
        assert one.view(seat) == other.view(seat)
        assert one.view(seat)["players"][0]["cards"] == 3


@pytest.mark.rule("RM-17")
def test_the_end_of_reinforcements_does_not_tell_whether_three_cards_are_a_set():
    for cards in CANNONS, ["cannon", "cannon", "cavalry"]:
        assert seen(position({DROVGARD: 2}, hands=[cards]), "stage") == "reinforce"


@pytest.mark.rule("RM-18", "RM-19", "RM-X5")
@pytest.mark.parametrize(
    ("cards", "value"),
    [
        *(((figure,) * 3, 8) for figure in FIGURES),
        (FIGURES, 10),
        (("infantry", "infantry", "joker"), 12),
        (("cannon", "cannon+2", "joker"), 14),
        (("cavalry", "cavalry+1", "cavalry+1"), 10),
        (("cannon+2", "cavalry+1", "infantry+2"), 15),
    ],
)
def test_a_set_gives_its_value_and_the_tanks_that_its_cards_show(cards, value):
    game = position({DROVGARD: 1}, hands=[cards])
    assert (offered(game, PlaySet), seen(game, "reserve")) == ([PlaySet(cards)], 0)
    game.apply(0, PlaySet(cards[::-1]))
    assert seen(game, "reserve") == value


@pytest.mark.rule("RM-18", "RM-19")
@pytest.mark.parametrize(
    "cards",
    [("cannon", "cannon+2", "cavalry"), ("cannon", "cavalry", "joker"), ("cannon+1", "joker", "joker")],
)
def test_nothing_else_is_a_set(cards):
    game = position({DROVGARD: 1}, hands=[cards])
    assert refused(game, PlaySet(cards)) == "RM-18"
    refused(game, {"type": "play-set", "cards": cards[:1]})


@pytest.mark.rule("RM-18")
def test_a_set_needs_every_one_of_its_cards_in_the_hand():
    refused(position({DROVGARD: 1}, hands=[["cannon", "cannon", "cannon+1"]]), PlaySet(CANNONS))


@pytest.mark.rule("RM-20", "RM-21")
def test_several_sets_are_played_in_one_phase_and_discarded_face_up():
    game = position({DROVGARD: 1}, hands=[[*CANNONS, *FIGURES, "joker"]])
    game.apply(0, PlaySet(CANNONS))
    game.apply(0, Reinforce(DROVGARD, 8))
    game.apply(0, PlaySet(FIGURES))
    assert (seen(game, "reserve"), hand(game, 0), seen(game, "deck")) == (10, ["joker"], 37)
    assert seen(game, "discards") == sorted(CANNONS + FIGURES)


@pytest.mark.rule("RM-20")
def test_a_set_may_be_kept_and_then_waits_for_the_next_reinforcements():
    game = position({DROVGARD: 2}, hands=[CANNONS, FIGURES])
    refused(game, PlaySet(FIGURES), seat=1)
    for stage in "attack", "fortify":
        game.apply(0, Done())
        assert (seen(game, "stage"), refused(game, PlaySet(CANNONS))) == (stage, "RM-20")


@pytest.mark.rule("RM-21")
@pytest.mark.parametrize(
    ("held", "discards", "drawn", "deck_left", "discards_left"),
    [
        ([], DECK[:-1], ["joker"], 0, 43),
        (DECK[:-2], DECK[-2:], ["joker"], 1, 0),
        (DECK, [], [], 0, 0),
    ],
)
def test_discards_return_only_when_the_deck_is_empty(held, discards, drawn, deck_left, discards_left):
    game = duel(4, 1, hands=[[], held], discards=discards)
    conquer(game, DROVGARD, BRENMARK)
    end_turn(game)
    assert (hand(game, 0), seen(game, "deck"), len(seen(game, "discards"))) == (
        drawn,
        deck_left,
        discards_left,
    )


@pytest.mark.rule("RM-17", "RM-27")
@pytest.mark.parametrize("level", ["base", "expert"])
def test_two_conquests_earn_one_secret_card_as_the_turn_ends(level):
    game = duel(4, 1, level=level)
    conquer(game, DROVGARD, BRENMARK)
    conquer(game, BRENMARK, ALFA[-1], dice=2)
    game.apply(0, Done())
    assert hand(game, 0) == []
    game.apply(0, Done())
    assert (len(hand(game, 0)), seen(game, "deck"), game.to_act()) == (1, 43, (1,))
    assert [len(happened(game, "card", seat)) for seat in (0, 1, None)] == [1, 0, 0]
    assert not game.can_undo(0)


@pytest.mark.rule("RM-27")
def test_no_card_is_drawn_without_a_conquest_in_that_turn():
    game = duel(4, 1)
    game.apply(0, Attack(DROVGARD, BRENMARK, 1))
    roll(game, [1], [6])
    end_turn(game)
    assert seen(game, "deck") == 44
    game = duel(4, 1, conquered=True)
    for _ in range(4):
        end_turn(game)
    assert seen(game, "deck") == 43
