"""Fit the model by which the `hard` bot of 878 Vikings foresees the fate of each city.

    python scripts/tuning/vikings.py [--games N] [--seed S] [--write]

A game has one winner, but 17 cities in each of some 20 turns. So where `scripts/tune.py fit` learns from who
wins, this learns from which cities change hands, by logistic regression. `hard` plays itself, and `normal`
from either side, in turn. The other weights are for `scripts/tune.py vikings climb --only NAMES`.
"""

import argparse
import json
from collections.abc import Iterable, Sequence
from pathlib import Path

import numpy as np

import wartable
from wartable.bots import Bot
from wartable.bots.match import play_out
from wartable.core.chance import Chance
from wartable.core.game import start
from wartable.core.options import Options
from wartable.core.procedure import Do, Flow
from wartable.core.strategy import Weights
from wartable.games.vikings import Vikings878
from wartable.games.vikings.factions import ENEMY, SIDES, VIKINGS
from wartable.games.vikings.hooks import Module
from wartable.games.vikings.procedures import TURN
from wartable.games.vikings.state import Vikings
from wartable.games.vikings.strategy import Warlord
from wartable.games.vikings.strategy.board import board_of
from wartable.games.vikings.strategy.clock import HORIZON, clock
from wartable.games.vikings.strategy.judge import CHANGING, STEADY

PAIRINGS = (("hard", "hard"), ("hard", "normal"), ("normal", "hard"))
RIDGE = 1.0


class Watch(Do[Vikings]):
    """Keeps the position after each turn."""

    name = "watch"

    def __init__(self) -> None:
        self.ends: list[Vikings] = []

    def run(self, play: Vikings) -> Flow:
        self.ends.append(play.copy())
        return None


class Watched(Vikings878):
    watch = Watch()

    def variants(self, options: Options) -> Sequence[Module]:
        module = Module("watch")
        module.after(TURN, "draw", self.watch)
        return (*super().variants(options), module)


WATCHED = Watched()


def turn_ends(game: wartable.Game, bots: Sequence[Bot]) -> list[Vikings]:
    WATCHED.watch.ends = []
    play_out(game, bots)
    return WATCHED.watch.ends


def regression(features: np.ndarray, fell: np.ndarray) -> np.ndarray:
    """Newton's method on the logistic likelihood."""
    weights = np.zeros(features.shape[1])
    for _ in range(12):
        chances = 1 / (1 + np.exp(-features @ weights))
        curve = (features.T * chances * (1 - chances)) @ features + RIDGE * np.eye(len(weights))
        weights += np.linalg.solve(curve, features.T @ (fell - chances) - RIDGE * weights)
    return weights


def fit(games: Iterable[list[Vikings]], weights: Weights) -> dict[str, float]:
    rows: dict[str, list[np.ndarray]] = {side: [] for side in SIDES}
    for ends in games:
        for number, end in enumerate(ends[:-1]):
            board = board_of(end, VIKINGS, weights, time := clock(end))
            later, cities = ends[min(number + HORIZON, len(ends) - 1)], end.content.cities
            changing = board.judge.changing(board.measures[:, None])
            for side in SIDES:
                fell = [later.state.control[city] != side for city in cities]
                table = np.column_stack([*board.judge.steady(side), *(f[0] for f in changing[side]), fell])
                if getattr(time, ENEMY[side]):
                    rows[side].append(table[[end.state.control[city] == side for city in cities]])
    fitted = {}
    for side in SIDES:
        table = np.concatenate(rows[side])
        for name, weight in zip(STEADY + CHANGING, regression(table[:, :-1], table[:, -1]), strict=True):
            fitted[f"{side}.{name}"] = round(float(weight), 3)
    return fitted


def played(seed: int, number: int) -> list[Vikings]:
    seeds = Chance.seeded(seed, f"tuning {number}")
    game = start(WATCHED, 2, seeds.below(2**64))
    return turn_ends(
        game, [wartable.bot(name, seeds.below(2**64)) for name in PAIRINGS[number % len(PAIRINGS)]]
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--games", type=int, default=150)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--write", action="store_true", help="replace the game's weights file")
    given, strategist = parser.parse_args(), Warlord()
    fitted = fit((played(given.seed, number) for number in range(given.games)), strategist.weights)
    text = json.dumps({**strategist.weights, **fitted}, indent=2) + "\n"
    print(text, end="")
    if given.write:
        Path(str(strategist.weights_file)).write_text(text, encoding="utf-8")


if __name__ == "__main__":
    main()
