from hashlib import sha256
from random import Random

import pytest

import wartable
from tests.heroscape.field import Fight
from wartable.bots import advice
from wartable.core.game import play_of, wording
from wartable.games.heroscape import HEROSCAPE, hosting
from wartable.games.heroscape.actions import Draft, Mark, Move, Select, Use
from wartable.games.heroscape.state import drafted


def chosen(fight, name, seed=1):
    return wartable.bot(name, seed).choose(fight.game, fight.seat)


def hint(game, seat, seed=1):
    action, (key, values) = advice(game, seat, HEROSCAPE.strategist, Random(seed))
    assert key.startswith("hint.")
    return action, wording(game).text(key, values)


def hexes_from(fight, move, name):
    return fight.terrain.straight[move.to[0]][fight.space(name)]


def test_normal_plays_as_it_did_when_hard_was_tuned_against_it():
    game, choices = wartable.new_game("heroscape", 2, 3, {"battlefield": "ford", "points": 250}), []
    bot = wartable.bot("normal", 3)
    while seats := game.to_act():
        choices.append(bot.choose(game, seats[0]))
        game.apply(seats[0], choices[-1])
    assert (len(choices), sha256(repr(choices).encode()).hexdigest()[:12]) == (115, "508d9fb3d7c7")


def test_hard_shoots_from_beyond_a_vipers_reach_and_normal_does_not():
    fight = Fight("Syvarris@D4", "Venoc Vipers@K4")
    reach = 8
    assert reach < hexes_from(fight, chosen(fight, "hard"), "K4") <= 9
    assert hexes_from(fight, chosen(fight, "normal"), "K4") <= reach
    assert "out of reach" in hint(fight.game, 0)[1]


def test_hard_shoots_the_card_that_holds_the_markers():
    for marked, target in ((0, "D1"), (1, "C3")):
        position = {"markers": [[0] * 4, [marked] * 4]}
        fight = Fight("Archer@A1", "Walker@D1; Walker@C3", position=position).stay()
        assert chosen(fight, "hard") == fight.blow("A1", target)


def test_hard_gives_up_the_stinger_that_is_of_least_use():
    fight = Fight("Marro Stingers@A1,C1,D4", "Walker@E1", position={"glyphs": {"D4": "astrid"}}).stay()
    assert chosen(fight, "hard") != Use("stinger_drain")
    fight.use("stinger_drain").roll(1)
    assert chosen(fight, "hard") != Select(fight.space("D4")) == chosen(fight, "normal")


def test_a_hint_gives_the_exact_chance_of_an_attack():
    fight = Fight("Archer@A1", "Walker@D1!8").stay()
    chance = round(100 * fight.odds("A1", "D1")["destroy"])
    assert hint(fight.game, 0) == (fight.blow("A1", "D1"), f"This destroys Walker with a {chance}% chance.")


def test_hard_drafts_a_stronger_army_than_normal_by_its_own_ratings():
    game = wartable.new_game("heroscape", 2, 1)
    while game.view(None)["stage"] == "hex-draft":
        seat = game.to_act()[0]
        game.apply(seat, wartable.bot(("hard", "normal")[seat], 1).choose(game, seat))
    ours, theirs = (
        sum(c.points * hosting.rating(c) for c in drafted(play_of(game), side)) for side in (0, 1)
    )
    assert ours > 1.1 * theirs


def test_easy_walks_its_archer_past_a_hill_and_up_to_the_enemy():
    fight = Fight("Archer@A3", "Walker@E3", tiles={"A2": "g2"})
    assert hexes_from(fight, chosen(fight, "easy"), "E3") == 1
    assert chosen(fight, "normal") == Move(fight.stance("A2"))


def test_easy_gives_every_card_a_turn_however_far_from_the_fight():
    fight = Fight("Walker@A1; Walker@A2; Walker@O8", position={"markers": None})
    for _ in range(3):
        fight.game.apply(0, wartable.bot("easy", 1).choose(fight.game, 0))
    assert sorted(fight.play.state.markers[0]) == [0, 1, 2]
    assert chosen(Fight("Walker@A1; Walker@A2; Walker@O8", position={"markers": None}), "hard") == Mark(2)


@pytest.mark.parametrize(
    "options",
    [
        {"battlefield": "castle", "treasures": 2, "points": 300},
        {"battlefield": "marr", "format": "heat", "treasures": 4, "marvel": True, "c3v": True, "points": 900},
    ],
)
def test_hard_words_every_choice_and_ends_a_battle_with_easy(options):
    game, random = wartable.new_game("heroscape", 2, 2, options), Random(2)
    easy = wartable.bot("easy", 2)
    while seats := game.to_act():
        action, reason = hint(game, seats[0], random.getrandbits(32))
        assert reason.endswith(".") and action in game.legal_actions(seats[0])
        if isinstance(action, Draft):  # so that it meets cards that it would not choose
            action = random.choice([each for each in game.legal_actions(seats[0]) if isinstance(each, Draft)])
        game.apply(seats[0], easy.choose(game, 1) if seats[0] and game.round else action)
    assert game.result.reason == "army destroyed"
