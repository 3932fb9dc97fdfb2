"""The public interface: what it gives, and how it takes mistakes."""

import json
import subprocess
import sys
from collections import Counter
from hashlib import sha256

import pytest

import wartable
from tests.positions import first, skirmish
from wartable.core.chance import Chance


def test_games_stays_a_function_once_a_game_is_loaded():
    code = "import wartable; wartable.new_game('risiko', 2); print(wartable.games())"
    assert "risiko" in subprocess.check_output([sys.executable, "-c", code], text=True)


@pytest.mark.parametrize("game_id", wartable.games())
def test_every_option_has_a_type_a_default_and_a_meaning(game_id):
    options = json.loads(json.dumps(wartable.options(game_id)))
    assert "max_rounds" in options
    assert all(option["type"] and option["meaning"] and "default" in option for option in options.values())


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"game_id": "chess"}, "unknown game 'chess'"),
        ({"game_id": ["risiko"]}, "unknown game"),
        ({"players": 7}, "2 to 6 players, not 7"),
        ({"players": "3"}, "2 to 6 players"),
        ({"seed": "one"}, "a seed is a whole number"),
        ({"options": {"levle": "base"}}, "unknown option 'levle'"),
        ({"options": {"level": "hard"}}, "one of base, expert, master, not 'hard'"),
        ({"options": {"level": ["base"]}}, "one of base"),
        ({"options": {"max_rounds": 0}}, "from 1 to"),
        ({"options": {"max_rounds": True}}, "whole number"),
        ({"options": {"board": "x" * 5000}}, "at most 2000"),
        ({"options": ["level"]}, "must map names"),
        ({"supply": True}, "none, dice or all"),
        ({"position": {"rest": [9, 1]}}, "bad position"),
        ({"position": {"rest": [0, 10**7]}}, "<= 1000000"),
        ({"position": {"territories": {"Brenmark": [0, 1], "ba": [1, 1]}}}, "named twice"),
    ],
)
def test_a_bad_argument_raises_value_error_with_its_cause(arguments, cause):
    with pytest.raises(ValueError, match=cause):
        wartable.new_game(**{"game_id": "risiko", "players": 3, **arguments})


def test_options_may_come_as_text_in_any_letter_case():
    options = wartable.new_game("risiko", options={"level": " Expert", "max_rounds": "7"}).options
    assert (options["level"], options["max_rounds"]) == ("expert", 7)


@pytest.mark.parametrize(
    "form",
    [None, 3, "", "{", "[" * 50_000, {}, {"type": "fly"}, {"type": "attack"}, {"type": "done", "x": 1}],
)
def test_something_that_is_no_action_is_refused(form):
    with pytest.raises(wartable.IllegalAction, match="not an action of this game"):
        skirmish().apply(0, form)


@pytest.mark.parametrize("seat", [-1, 3, None, True, "0"])
def test_an_unknown_seat_is_refused(seat):
    with pytest.raises(wartable.IllegalAction, match="no seat"):
        skirmish().apply(seat, {"type": "done"})
    with pytest.raises(ValueError, match="no seat"):
        skirmish().legal_actions(seat)


def test_replace_gives_a_new_action_and_checks_its_fields():
    attack = first(skirmish(), "attack")
    assert (attack.replace(amount=1).amount, attack.amount) == (1, 3)
    for fields in ({"amount": 1.5}, {"amount": "2"}, {"tanks": 2}):
        with pytest.raises(wartable.IllegalAction):
            attack.replace(**fields)
    with pytest.raises(AttributeError):
        attack.amount = 2


def test_a_refusal_names_the_place_and_the_rule():
    game = skirmish()
    with pytest.raises(wartable.IllegalAction, match=r"^[A-Z][a-z]+ attacks with .* \(RM-22\)$"):
        game.apply(0, first(game, "attack").replace(amount=4))


def test_changing_a_view_or_an_event_does_not_change_the_game():
    game = skirmish(stage="muster")
    before = game.dumps()
    game.view(0)["armies"].clear()
    game.events(0)[0]["values"].clear()
    assert game.dumps() == before
    assert game.view(0)["armies"]


def test_a_copy_rolls_the_same_dice_and_a_sample_others():
    game = skirmish()
    twins = [game, game.copy(), *(game.sample(0, seed) for seed in range(4))]
    for twin in twins:
        twin.set_orders(1, ["defend-with-all"])
        twin.apply(0, first(twin, "attack"))
    throws = [str(twin.events(0)) for twin in twins]
    assert throws[0] == throws[1]
    assert len(set(throws)) == 5


def test_dice_are_fair_and_the_same_on_every_machine():
    faces = Chance.seeded(1).dice(60_000)
    assert (
        sum((count - 10_000) ** 2 / 10_000 for count in Counter(faces).values()) < 20.5
    )  # chi-squared, 0.1%
    assert set(faces) == {1, 2, 3, 4, 5, 6}
    assert sha256(bytes(faces)).hexdigest()[:12] == "554865f90e55"


def test_a_position_past_the_round_limit_ends_with_its_round():
    game = skirmish("fortify", {"max_rounds": 2}, round=5, first=1)
    game.apply(0, {"type": "done"})
    assert game.result.reason == "round limit"


@pytest.mark.parametrize(("resigning", "throws"), [(1, 1), (2, 0)])
def test_a_supplied_roll_outlasts_another_seats_resignation(resigning, throws):
    game = skirmish(options={"level": "expert"}, supply="dice")
    game.apply(0, first(game, "attack"))
    game.apply(0, {"type": "supply", "values": [6, 5, 4]})
    game.resign(resigning)
    thrown = [event["values"]["attack"] for event in game.events(0) if event["key"] == "event.throw"]
    assert (thrown, game.to_act()) == ([[6, 5, 4]] * throws, (0,) if throws else (1,))


def test_an_unknown_bot_is_refused():
    with pytest.raises(ValueError, match="unknown bot 'genius'"):
        wartable.bot("genius")


def test_a_very_long_log_is_freed_without_overflowing_the_stack():
    game = skirmish()
    for _ in range(100_000):
        game.set_orders(0, ())
    assert game.events(0) == []
    del game
