"""Fit the planner's weights for `classic` or `risiko` by self-play.

    python scripts/tuning/conquest.py GAME [--normal N] [--games N] [--hold NAME,NAME] [--draft] [--write]

It plays cheap games of four `normal` bots, and games in which the planner with its present weights takes one
seat. The end of every turn is a position. Its target is a blend of the winner and of the fit's own opinion of
the later positions (TD(λ)), which takes much of the dice's noise out. Run it again to learn from better play.

`--draft` plays only set-ups, and judges them by the weights that have been fitted.
"""

import argparse
import json
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

import wartable
from wartable.core.game import play_of
from wartable.core.registry import game_type
from wartable.core.strategy import Strategist, Weights

sys.path.insert(0, str(Path(__file__).parents[1]))
from tune import Candidate, deal, regression

PLAYERS = 4
DRAFT_STEPS = {"claim_size": 1, "claim_share": 4, "claim_inner": 0.25, "claim_outer": 0.25}
FORESIGHT = 0.8
"""λ: how much of a position's target is the next position's target, and not the opinion of it."""


class Played(NamedTuple):
    turns: list[list[Weights]]
    """Each seat's features at the end of each turn."""
    planners: Sequence[int]
    winner: int


def played(given: argparse.Namespace, number: int, planners: Sequence[int]) -> Played | None:
    game, turns = deal(given, number), {}
    play, strategist = play_of(game), game_type(given.game).strategist
    bots = [wartable.bot("hard" if seat in planners else "normal", number + seat) for seat in range(PLAYERS)]
    while seats := game.to_act():
        if game.round and (game.round, play.state.turn) not in turns:
            turns[game.round, play.state.turn] = [strategist.features(play, seat) for seat in range(PLAYERS)]
        game.apply(seats[0], bots[seats[0]].choose(game, seats[0]))
    return Played([*turns.values()], planners, *game.result.winners) if game.result.winners else None


def measures(game: Played, names: Sequence[str]) -> np.ndarray:
    """Two more features take up what no position shows: that a seat is out, and who plays it."""
    return np.array(
        [
            [
                [*(own[name] for name in names), own["territories"] == 0, seat in game.planners]
                for seat, own in enumerate(turn)
            ]
            for turn in game.turns
        ]
    )


def targets(features: np.ndarray, winner: int, weights: np.ndarray | None) -> np.ndarray:
    blended = np.tile(np.eye(PLAYERS)[winner], (len(features), 1))
    if weights is not None:
        odds = np.exp(features @ weights)
        opinions = odds / odds.sum(axis=1, keepdims=True)
        for turn in range(len(features) - 2, -1, -1):
            blended[turn] = FORESIGHT * blended[turn + 1] + (1 - FORESIGHT) * opinions[turn + 1]
    return blended


def fitted(games: Sequence[Played], names: Sequence[str], ridge: float) -> Weights:
    features, weights = [measures(game, names) for game in games], None
    for _ in range(3):
        wanted = [targets(own, game.winner, weights) for own, game in zip(features, games, strict=True)]
        weights = regression(np.concatenate(features), np.concatenate(wanted), ridge)
    return {name: float(f"{weight:.3g}") for name, weight in zip(names, weights, strict=False)}


def opening_lead(given: argparse.Namespace, strategist: Strategist) -> float:
    """The planner's mean lead over three `normal` bots when the claims are over, by its own appraisal."""
    lead, weights = 0.0, strategist.weights
    for number in range(given.games):
        game, own = deal(given, number), number % PLAYERS
        bots = [wartable.bot("normal", number)] * PLAYERS
        bots[own] = Candidate(strategist, number)
        while not game.round:
            game.apply(seat := game.to_act()[0], bots[seat].choose(game, seat))
        for seat in range(PLAYERS):
            score = sum(
                weights[name] * size for name, size in strategist.features(play_of(game), seat).items()
            )
            lead += score if seat == own else -score / (PLAYERS - 1)
    return lead / given.games


def drafted(given: argparse.Namespace, strategist: Strategist) -> Weights:
    """Move each weight of the draft up or down, for as long as that lengthens the lead."""
    weights, best = dict(strategist.weights), opening_lead(given, strategist)
    for name, size in DRAFT_STEPS.items():
        for step in (size, -size):
            while True:
                tried = weights | {name: round(weights[name] + step, 3)}
                if (lead := opening_lead(given, type(strategist)(tried))) <= best:
                    break
                weights, best = tried, lead
                print(f"{name} {weights[name]}: a lead of {best:.3f}", file=sys.stderr)
    return weights


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("game", choices=["classic", "risiko"])
    parser.add_argument("--normal", type=int, default=500, help="games without the planner")
    parser.add_argument("--games", type=int, default=200, help="games with it")
    parser.add_argument("--hold", type=lambda names: names.split(","), default=[], help="weights to keep")
    parser.add_argument("--draft", action="store_true", help="tune the claims of the set-up instead")
    parser.add_argument("--ridge", type=float, default=30)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--write", action="store_true", help="replace the game's weights file")
    parser.set_defaults(players=PLAYERS, option=[])
    given = parser.parse_args()
    strategist = game_type(given.game).strategist
    if given.draft:
        tuned = drafted(given, strategist)
    else:
        seatings = [()] * given.normal + [(number % PLAYERS,) for number in range(given.games)]
        games = [game for number, seats in enumerate(seatings) if (game := played(given, number, seats))]
        tuned = fitted(games, [name for name in games[0].turns[0][0] if name not in given.hold], given.ridge)
    text = json.dumps({**strategist.weights, **tuned}, indent=2) + "\n"
    print(text, end="")
    if given.write:
        Path(str(strategist.weights_file)).write_text(text, encoding="utf-8")


if __name__ == "__main__":
    main()
