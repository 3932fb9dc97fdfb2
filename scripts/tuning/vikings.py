"""Tune the `hard` bot of 878 Vikings by self-play.

    python scripts/tuning/vikings.py [--games N] [--seed S] [--write]

A game has only one winner, which is all that scripts/tune.py learns from. This gets two things more out of
the same games:

- The model of which cities change hands is fitted, by logistic regression, to every city in every turn.
- Each side of each game plays with the weights of `NUDGED` raised or lowered at random. The score after five
  rounds is regressed on those choices, and a weight moves as far as the evidence for it goes.
"""

import argparse
import json
import sys
from collections.abc import Iterable, Sequence
from pathlib import Path

import numpy as np

sys.path.insert(0, str(Path(__file__).parent.parent))
from tune import Candidate

import wartable
from wartable.bots import Bot
from wartable.bots.match import play_out
from wartable.core.chance import Chance
from wartable.core.game import start
from wartable.core.options import Options
from wartable.core.procedure import Do, Flow
from wartable.core.strategy import Weights
from wartable.games.vikings import Vikings878
from wartable.games.vikings.factions import ENEMY, FACTIONS, SIDES, VIKINGS
from wartable.games.vikings.hooks import Module
from wartable.games.vikings.procedures import TURN
from wartable.games.vikings.state import Vikings
from wartable.games.vikings.strategy import Warlord
from wartable.games.vikings.strategy.board import board_of
from wartable.games.vikings.strategy.clock import HORIZON, clock
from wartable.games.vikings.strategy.judge import CHANGING, STEADY
from wartable.games.vikings.victory import FIRST_TREATY_ROUND, score

NUDGED = ("losses", "kills", "hope", "mark", "remote", "doom", "event", "embark")
NUDGE = 1.5
SIGNS = {"guard": -1, "force": 1, "odds": 1, "foes": 1, "friends": -1}
"""Whether more of a feature can only make a city likelier to fall, or only less likely."""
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


def sensible_regression(features: np.ndarray, fell: np.ndarray) -> np.ndarray:
    """Leaves out features with the wrong sign: a search would exploit them."""
    signs = np.array([SIGNS.get(name, 0) for name in STEADY + CHANGING])
    while ((weights := regression(features, fell)) * signs).min() < 0:
        features = features * (np.arange(len(signs)) != np.argmin(weights * signs))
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
        for name, weight in zip(
            STEADY + CHANGING, sensible_regression(table[:, :-1], table[:, -1]), strict=True
        ):
            fitted[f"{side}.{name}"] = round(float(weight), 3)
    return fitted


def nudged(weights: Weights, steps: Iterable[float]) -> dict[str, float]:
    changed = {name: round(weights[name] * NUDGE**step, 3) for name, step in zip(NUDGED, steps, strict=True)}
    return {**weights, **changed}


def played(weights: Weights, seed: int, number: int) -> tuple[np.ndarray, list[Vikings]]:
    """Each side's nudges, and the position after each turn."""
    seeds = Chance.seeded(seed, f"tuning {number}")
    steps = np.array([[2 * seeds.below(2) - 1 for _ in NUDGED] for _ in SIDES])
    bots = [Candidate(Warlord(nudged(weights, own.tolist())), number) for own in steps]
    return steps, turn_ends(start(WATCHED, 2, seeds.below(2**64)), bots)


def climb(steps: np.ndarray, games: Sequence[list[Vikings]], weights: Weights) -> dict[str, float]:
    """A whole nudge needs an effect of three standard errors."""
    scores = np.array([score(ends[: len(FACTIONS) * FIRST_TREATY_ROUND][-1]) for ends in games])
    design = np.column_stack([steps[:, 0] - steps[:, 1], np.ones(len(games))])
    effects = np.linalg.lstsq(design, scores)[0][:-1]
    error = scores.std() / np.sqrt(2 * len(games))
    for name, effect in zip(NUDGED, effects, strict=True):
        print(f"{name}: {effect:+.2f} ± {error:.2f} cities for a nudge up")
    return nudged(weights, np.clip(effects / (3 * error), -1, 1).tolist())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--games", type=int, default=150)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--write", action="store_true", help="replace the game's weights file")
    given, strategist = parser.parse_args(), Warlord()
    weights = strategist.weights
    steps, games = zip(*(played(weights, given.seed, number) for number in range(given.games)), strict=True)
    text = json.dumps({**climb(np.array(steps), games, weights), **fit(games, weights)}, indent=2) + "\n"
    print(text, end="")
    if given.write:
        Path(str(strategist.weights_file)).write_text(text, encoding="utf-8")


if __name__ == "__main__":
    main()
