"""How the three bots play RisiKo."""

import pytest

import wartable
from tests.risiko.positions import (
    ALFA,
    BRENMARK,
    DELTA,
    DROVGARD,
    EPSILON,
    OMEGA,
    SIGMA,
    TAU,
    duel,
    each,
    position,
)
from tests.territory.bots import fingerprint, first_step, hint, hinted_play, play_turn
from wartable.bots.match import play_out
from wartable.core.actions import Done
from wartable.games.risiko.master import Build
from wartable.territory.actions import Attack


def test_the_normal_bot_is_frozen():
    game = wartable.new_game("risiko", 4, 1, {"level": "master", "max_rounds": 6})
    assert fingerprint(game, "normal") == (266, "bc7ab28df30f")


def nearly_won():
    """Seat 0 has two Quadrants and 22 territories. Tau is the Quadrant to go for, but too strong to take."""
    theirs = dict.fromkeys(TAU[2:], (1, 9))
    return position(each(ALFA, DELTA, SIGMA, TAU[:2]), theirs, supply="none")


def test_hard_takes_the_last_territories_that_it_needs_to_win():
    assert hint(nearly_won())[1] == "hint.place.win"
    assert play_turn(nearly_won(), "hard").result.winners == (0,)


def test_hard_breaks_the_quadrant_of_a_player_who_is_about_to_win():
    theirs = dict.fromkeys((*ALFA, *DELTA, *TAU[2:]), (1, 3)) | dict.fromkeys(OMEGA, (2, 3))
    game = position(each(SIGMA, EPSILON, tanks=2) | {SIGMA[2]: 9}, theirs, stage="attack", conquered=True)
    assert hint(game)[1] == "hint.attack.break"


def test_hard_makes_the_attack_that_it_owes_and_no_other():
    assert hint(duel(4, 9, level="expert", placed=3))[0].source == DROVGARD
    walled = {territory: (1, 9) for territory in ALFA if territory != DROVGARD}
    for placed, key in ((3, "hint.attack.forced"), (2, "hint.stop")):
        assert hint(position({DROVGARD: 4}, walled, level="expert", stage="attack", placed=placed))[1] == key


def test_hard_builds_a_centre_for_tanks_that_have_no_room():
    game = position({DROVGARD: 3, BRENMARK: 1}, level="master", stage="reinforce", reserve=14)
    assert hint(game)[0] == Build(DROVGARD)


def test_easy_attacks_at_bad_odds_because_it_counts_tanks():
    game = position({DROVGARD: 7}, {near: (1, 6) for near in ALFA if near != DROVGARD}, stage="attack")
    assert isinstance(first_step(game, "easy"), Attack)
    assert first_step(game, "normal") == Done()


@pytest.mark.parametrize("level", ["base", "master"])
def test_easy_beats_random_bots(level):
    for seat in range(3):
        game = wartable.new_game("risiko", 3, seat, {"level": level, "max_rounds": 100})
        play_out(game, [wartable.bot("easy" if other == seat else "random", seat) for other in range(3)])
        assert game.result.winners == (seat,)


@pytest.mark.parametrize(
    ("players", "options"),
    [(2, {}), (5, {"level": "expert", "victory": "points", "board": "random"}), (3, {"level": "master"})],
)
def test_every_hint_is_legal_and_has_words(players, options):
    keys = hinted_play(wartable.new_game("risiko", players, 3, options), decisions=120)
    assert {key.split(".")[1] for key in keys} >= {"claim", "place", "attack", "advance"}


def test_hard_breaks_a_long_stand_off_with_an_attack_that_it_would_not_make_early():
    thirds = {territory: (territory // 16, 20) for territory in range(48)} | {SIGMA[0]: (0, 40)}
    early, late = (first_step(position({}, thirds, stage="attack", round=n), "hard") for n in (5, 30))
    assert (early, late.source) == (Done(), SIGMA[0])
