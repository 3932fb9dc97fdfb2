"""What holds throughout games played by the bots."""

from collections import Counter
from random import Random

import pytest

import wartable
from tests.risiko.positions import BRENMARK, DROVGARD, happened, position, seen
from wartable.territory.actions import PlaySet


def tanks_by_events(events):
    """What the events alone say: each seat's tanks on the board, and the new tanks not accounted for."""
    on_board, unspent = Counter(), 0
    for event in events:
        values = event["values"]
        match event["key"].removeprefix("event."):
            case "claimed":
                on_board[values["seat"]] += 2
            case "turn" | "turn-with-bonus" | "set":
                unspent += values["tanks"]
            case "reinforced":
                on_board[values["seat"]] += values["amount"]
                unspent -= values["amount"]
            case "built":
                unspent -= 3
            case "unplaced":
                unspent -= values["tanks"]
            case "throw":
                on_board[values["seat"]] -= values["lost"]
                on_board[values["defender"]] -= values["killed"]
    return on_board, unspent


@pytest.mark.parametrize("level", ["base", "expert", "master"])
@pytest.mark.parametrize("players", [2, 5])
def test_the_tanks_on_the_board_are_those_that_the_events_account_for(level, players):
    game = wartable.new_game("risiko", players, players, {"level": level, "board": "random"})
    random, on_board, unspent, read = Random(1), Counter(), 0, 0
    for _ in range(800):
        if game.result:
            break
        seat = game.to_act()[0]
        action = random.choice(game.legal_actions(seat))
        if amounts := game.amounts(seat, action):
            action = action.replace(amount=random.choice(amounts))
        if hasattr(action, "until") and random.random() < 0.3:
            action = action.replace(until=1)
        game.apply(seat, action)
        events, view = game.events(None, read), game.view(None)
        change, more = tanks_by_events(events)
        on_board.update(change)
        unspent, read = unspent + more, read + len(events)
        assert [player["armies"] for player in view["players"]] == [on_board[n] for n in range(players)]
        assert view["reserve"] == unspent
        assert game.round == 0 or min(view["armies"]) >= 1
    assert happened(game, "conquered")
    assert happened(game, "moved")


@pytest.mark.parametrize("level", ["base", "expert", "master"])
def test_normal_bots_play_sets_build_centres_at_master_level_and_finish_the_game(level):
    game = wartable.new_game("risiko", 4, 2, {"level": level, "setup": "random"})
    bot = wartable.bot("normal", 1)
    while not game.result:
        seat = game.to_act()[0]
        game.apply(seat, bot.choose(game, seat))
    assert game.result.reason in ("territories", "points")
    assert happened(game, "set")
    assert bool(seen(game, "centres")) == (level == "master")


def test_the_normal_bot_plays_its_best_set():
    game = position({BRENMARK: 2, DROVGARD: 2}, hands=[["cannon", "cannon", "cannon+2", "joker"]])
    assert wartable.bot("normal", 1).choose(game, 0) == PlaySet(("cannon", "cannon+2", "joker"))
