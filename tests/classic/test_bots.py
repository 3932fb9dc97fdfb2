"""How the three bots play ordinary Risk."""

import pytest

import wartable
from tests.territory.bots import fingerprint, first_step, hint, hinted_play, play_turn
from wartable.bots.match import play_out
from wartable.core.actions import Done
from wartable.core.game import play_of
from wartable.territory.actions import Attack
from wartable.territory.earth import earth

at = earth().find
HAND = ["Alaska infantry", "Argentina infantry", "Alberta cavalry", "Brazil cavalry"]


def game_at(territories, seed=1, **more):
    return wartable.new_game(
        "classic", 3, seed, position={"territories": territories, "rest": [1, 2], **more}
    )


def hunt(seed=1):
    """Seat 2 has four cards, and only Madagascar, three conquests away from Brazil."""
    territories = {"South America": [0, 1], "Brazil": [0, 14], "Venezuela": [0, 12], "Madagascar": [2, 3]}
    territories |= {"Europe": [1, 4], "Africa": [1, 3], "Central America": [1, 1]}
    hands = [["Peru artillery", "wild"], [], HAND]
    return game_at(territories, seed, hands=hands, sets_traded=8)


def test_the_normal_bot_is_frozen():
    assert fingerprint(wartable.new_game("classic", 4, 1, {"max_rounds": 8}), "normal") == (
        497,
        "ca666e098962",
    )


def test_hard_crosses_a_third_players_land_to_take_a_weak_players_cards():
    action, key, _ = hint(hunt())
    assert (action.territory, key) == (at("Brazil"), "hint.place.eliminate")
    assert not play_turn(hunt(), "hard").view(0)["players"][2]["in_play"]
    assert play_turn(hunt(), "normal").view(0)["players"][2]["in_play"]


def test_hard_ends_a_won_game_in_one_turn():
    position = {"territories": {"Africa": [1, 1], "Japan": [1, 2]}, "rest": [0, 2]}
    assert play_turn(wartable.new_game("classic", 2, 1, position=position), "hard").result.winners == (0,)


def test_hard_explains_the_conquest_that_completes_a_continent():
    game = game_at(
        {"Australia": [0, 1], "Indonesia": [0, 7], "New Guinea": [2, 1], "Peru": [2, 9]}, stage="attack"
    )
    action, _, text = hint(game)
    assert action == Attack(at("Indonesia"), at("New Guinea"), 3, until=1)
    assert text == "Takes New Guinea with a 99% chance, in a plan that completes Australia (99% in all)."


def test_easy_attacks_at_bad_odds_because_it_counts_armies():
    game = game_at({"Japan": [0, 3], "Peru": [2, 9]}, stage="attack")
    assert first_step(game, "easy").source == at("Japan")
    assert first_step(game, "normal") == Done()


def test_easy_bots_end_a_game_in_which_sets_have_grown_huge():
    game = game_at({"Asia": [0, 30], "Africa": [2, 60], "Europe": [1, 50]}, sets_traded=60)
    play_of(game).round = 60
    play_out(game, [wartable.bot("easy", seat) for seat in range(3)])
    assert game.round < 80


def test_easy_beats_random_bots():
    for seat in range(3):
        game = wartable.new_game("classic", 3, seat, {"max_rounds": 100})
        play_out(game, [wartable.bot("easy" if other == seat else "random", seat) for other in range(3)])
        assert game.result.winners == (seat,)


@pytest.mark.parametrize(("players", "options"), [(2, {"cards": "fixed"}), (6, {"setup": "random"})])
def test_every_hint_is_legal_and_has_words(players, options):
    keys = hinted_play(wartable.new_game("classic", players, 3, options), decisions=150)
    assert {key.split(".")[1] for key in keys} >= {"place", "attack", "advance", "move"}
