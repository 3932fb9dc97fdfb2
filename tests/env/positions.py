"""Positions of every game, at each stage that some seeded play reaches, shared by the environments' tests."""

from functools import cache
from random import Random

import pytest

import wartable
from wartable.core.game import play_of
from wartable.core.legality import innermost
from wartable.env.episode import Episode, Limits
from wartable.env.games import encoding_for

CAMPAIGN = {
    "variants": "supply_lines,exploration,marro_hive,dead_is_dead,marvel,commanders,generals,heroscape_dice",
    "battle_rounds": 1,
    "hex_least": 4,
    "hex_gap_percent": 60,
}
CASES = {
    "classic": ("classic", 3, {"setup": "random"}),
    "risiko-master": ("risiko", 3, {"level": "master", "board": "random", "setup": "random"}),
    "banners": ("banners", 3, {"scenario": "random", "armies": "draft", "placement": "players"}),
    "heroscape": ("heroscape", 2, {"points": 250, "treasures": 2}),
    "riskape": ("riskape", 3, CAMPAIGN),
    "oil": ("oil", 3, {"setup": "random", "nuclear_turn": 1}),
    "oil-ahead": ("oil", 4, {"setup": "random", "nuclear_turn": 1, "steps": "ahead"}),
    "vikings": ("vikings", 4, {"modules": "all", "advanced": True, "setup": "quick"}),
}
every_case = pytest.mark.parametrize("case", CASES)
ACTIONS = {"banners": 70, "heroscape": 100}


def stops(game, random, actions):
    """Copies of the game in random play, whenever the stage or the kinds of action on offer are new."""
    seen = set()
    for number in range(actions):
        if game.result:
            break
        seat = random.choice(game.to_act())
        by_kind = {}
        for action in game.legal_actions(seat):
            by_kind.setdefault(type(action), []).append(action)
        sign = (innermost(play_of(game), seat)[0].step, frozenset(by_kind))
        if sign not in seen or number % 60 == 0:
            seen.add(sign)
            yield game.copy()
        kinds = [kind for kind in by_kind if kind.__name__ != "Surrender" or random.random() < 0.1]
        game.apply(seat, random.choice(by_kind[random.choice(kinds)]))
    yield game


@cache
def positions(case):
    game_id, players, options = CASES[case]
    return list(stops(wartable.new_game(game_id, players, 1, options), Random(1), ACTIONS.get(case, 300)))


def at_stage(case, stage):
    return next(game for game in positions(case) if game.view(0)["stage"] == stage and game.to_act())


@cache
def encoding(case):
    return encoding_for(play_of(positions(case)[0]))


def episode_at(encoded, game, interrupts=False):
    """An episode that goes on from a copy of the position, in which no bot stands in."""
    twin = game.copy()
    for seat in range(game.players) if game.id == "riskape" and not game.result else ():
        twin.set_orders(seat, [])
    return Episode(encoded, twin, Limits(interrupts, None), {}, 0)
