"""Production Centres."""

import pytest

from tests.risiko.positions import (
    ALFA,
    BRENMARK,
    DROVGARD,
    EPSILON,
    FJALSUND,
    TAU,
    conquer,
    each,
    end_turn,
    happened,
    offered,
    position,
    refused,
    seen,
    tanks,
)
from wartable.core.actions import Done
from wartable.games.risiko.master import Build
from wartable.territory.actions import PlaySet, Reinforce


def placing(reserve, level="master", **details):
    return position({BRENMARK: 4, DROVGARD: 4}, level=level, stage="reinforce", reserve=reserve, **details)


@pytest.mark.rule("RM-41")
def test_a_territory_takes_one_tank_and_a_centre_any_number():
    game = placing(9, centres=[DROVGARD])
    assert offered(game, Reinforce) == [Reinforce(BRENMARK, 1), Reinforce(DROVGARD, 9)]
    assert refused(game, Reinforce(BRENMARK, 2)) == "RM-41"
    game.apply(0, Reinforce(BRENMARK, 1))
    assert refused(game, Reinforce(BRENMARK, 1)) == "RM-41"
    game.apply(0, Reinforce(DROVGARD, 3))
    game.apply(0, Reinforce(DROVGARD, 5))
    assert tanks(game, BRENMARK, DROVGARD) == (5, 12)


@pytest.mark.rule("RM-41")
def test_a_set_gives_a_territory_no_new_room_but_the_next_turn_does():
    game = placing(1, hands=[["cannon"] * 3], rest=(1, 1))
    game.apply(0, Reinforce(BRENMARK, 1))
    game.apply(0, PlaySet(("cannon",) * 3))
    assert refused(game, Reinforce(BRENMARK, 1)) == "RM-41"
    game = position({BRENMARK: 1}, rest=(1, 9), level="master")
    end_turn(game)
    while game.to_act() == (1,) and offered(game, Reinforce, 1):
        game.apply(1, offered(game, Reinforce, 1)[0])
    end_turn(game)
    assert offered(game, Reinforce) == [Reinforce(BRENMARK, 1)]


@pytest.mark.rule("RM-42")
def test_a_centre_costs_three_unplaced_tanks_and_works_at_once():
    game = placing(9)
    game.apply(0, Reinforce(DROVGARD, 1))
    game.apply(0, Build(DROVGARD))
    assert (seen(game, "reserve"), seen(game, "centres"), tanks(game, DROVGARD)) == (5, [DROVGARD], (5,))
    game.apply(0, Reinforce(DROVGARD, 5))
    assert tanks(game, DROVGARD) == (10,)


@pytest.mark.rule("RM-42")
def test_a_centre_needs_an_own_territory_without_one_the_price_and_the_phase():
    game = placing(3, centres=[DROVGARD])
    assert offered(game, Build) == [Build(BRENMARK)]
    assert refused(game, Build(DROVGARD)) == refused(game, Build(FJALSUND)) == "RM-42"
    game.apply(0, Reinforce(DROVGARD, 1))
    assert refused(game, Build(BRENMARK)) == "RM-42"
    game.apply(0, Reinforce(DROVGARD, 2))
    assert refused(game, Build(BRENMARK)) == "RM-42"
    for level in "base", "expert":
        assert refused(placing(9, level), Build(BRENMARK)) == "RM-42"


@pytest.mark.rule("RM-33", "RM-42")
def test_the_price_of_a_centre_brings_no_duty_to_attack():
    game = placing(5)
    game.apply(0, Build(DROVGARD))
    game.apply(0, Reinforce(DROVGARD, 2))
    game.apply(0, Done())
    assert seen(game, "stage") == "fortify"


@pytest.mark.rule("RM-43")
def test_a_conquered_centre_stands_and_serves_its_new_holder():
    others = {ALFA[-1]: (1, 1)}
    game = position(
        {DROVGARD: 4},
        {**others, BRENMARK: (1, 1)},
        rest=(2, 1),
        level="master",
        stage="attack",
        centres=[BRENMARK],
    )
    game.resign(2)
    conquer(game, DROVGARD, BRENMARK)
    end_turn(game)
    refused(game, Reinforce(BRENMARK, 1), seat=1)
    end_turn(game)
    assert seen(game, "centres") == [BRENMARK]
    assert offered(game, Reinforce) == [Reinforce(BRENMARK, 2), Reinforce(DROVGARD, 1)]


@pytest.mark.rule("RM-44")
def test_the_fifteenth_centre_of_the_game_is_the_last():
    game = placing(9, centres=[*EPSILON, *TAU[:3]])
    game.apply(0, Build(DROVGARD))
    assert (seen(game, "centres_left"), refused(game, Build(BRENMARK))) == (0, "RM-44")


@pytest.mark.rule("RM-16", "RM-45")
def test_tanks_without_a_place_are_lost_if_the_player_will_not_build():
    game = placing(7)
    game.apply(0, Reinforce(BRENMARK, 1))
    assert refused(game, Done()) == "RM-16"
    game.apply(0, Reinforce(DROVGARD, 1))
    assert set(game.legal_actions(0)) == {Done(), Build(BRENMARK), Build(DROVGARD)}
    game.apply(0, Done())
    assert happened(game, "unplaced") == [{"seat": 0, "tanks": 5}]
    assert (seen(game, "reserve"), seen(game, "centres"), tanks(game, BRENMARK, DROVGARD)) == (0, [], (5, 5))


@pytest.mark.rule("RM-45")
def test_tanks_that_can_neither_be_placed_nor_build_are_lost_without_a_question():
    game = position(each(ALFA[:1]), level="master", stage="reinforce", reserve=3)
    game.apply(0, Reinforce(BRENMARK, 1))
    assert (seen(game, "stage"), seen(game, "reserve")) == ("attack", 0)
