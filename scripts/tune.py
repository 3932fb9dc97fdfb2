"""Tune the weights of a game's `hard` bot by self-play.

    python scripts/tune.py GAME fit|climb [--games N] [--players P] [--only NAME,NAME] [--write]

`fit` records the strategist's features once a round, and fits their weights by logistic regression: a seat's
chance to win is the softmax of all seats' weighted sums. A few hundred games are enough. `--bot normal`
gives a first fit before there is a search to play with.

`climb` is simultaneous perturbation (SPSA), for weights that are no features, such as thresholds. Two
opposite perturbations meet on the same deal from both sides, and the weights move toward the winner's.

Its deals share no seed with benchmarks/strength.py, which should confirm any new weights.
"""

import argparse
import json
from collections.abc import Iterator, Sequence
from pathlib import Path
from random import Random

import numpy as np

import wartable
from wartable.bots import advice
from wartable.bots.match import play_out
from wartable.core.chance import Chance
from wartable.core.game import play_of
from wartable.core.registry import game_type
from wartable.core.strategy import Strategist, Weights

MAX_ROUNDS = 100


class Candidate:
    def __init__(self, strategist: Strategist, seed: int) -> None:
        self.strategist, self.random = strategist, Random(seed)

    def choose(self, game: wartable.Game, seat: int) -> wartable.Action:
        return advice(game, seat, self.strategist, self.random).action


def deal(given: argparse.Namespace, number: int) -> wartable.Game:
    seed = Chance.seeded(given.seed, f"tuning {number}").below(2**64)
    options = {"max_rounds": MAX_ROUNDS, **dict(pair.split("=", 1) for pair in given.option)}
    return wartable.new_game(given.game, given.players, seed, options)


def positions(
    given: argparse.Namespace, strategist: Strategist
) -> Iterator[tuple[list[Weights], list[bool]]]:
    """Each seat's features at the start of a round, and whether it went on to win."""
    for number in range(given.games):
        game, seen = deal(given, number), {}
        bots = [wartable.bot(given.bot, number * game.players + seat) for seat in range(game.players)]
        while seats := game.to_act():
            if game.round and game.round not in seen:
                seen[game.round] = [strategist.features(play_of(game), seat) for seat in range(game.players)]
            game.apply(seats[0], bots[seats[0]].choose(game, seats[0]))
        if game.result.winners:
            won = [seat in game.result.winners for seat in range(game.players)]
            yield from ((features, won) for features in seen.values())


def regression(features: np.ndarray, won: np.ndarray, ridge: float) -> np.ndarray:
    """Newton's method on the softmax likelihood. The features' shape is (positions, seats, names)."""
    spread = (features - features.mean(axis=1, keepdims=True)).std(axis=(0, 1))
    scale = np.where(spread > 0, spread, 1)
    scaled, target = features / scale, won / won.sum(axis=1, keepdims=True)
    weights = np.zeros(features.shape[2])
    for _ in range(30):
        scores = scaled @ weights
        chances = np.exp(scores - scores.max(axis=1, keepdims=True))
        chances /= chances.sum(axis=1, keepdims=True)
        centred = scaled - np.einsum("ps,psn->pn", chances, scaled)[:, None]
        slope = np.einsum("ps,psn->n", target - chances, scaled) - ridge * weights
        curve = np.einsum("ps,psn,psm->nm", chances, centred, centred) + ridge * np.eye(len(weights))
        weights += np.linalg.solve(curve, slope)
    return weights / scale


def fit(given: argparse.Namespace, strategist: Strategist) -> Weights:
    rows, won = zip(*positions(given, strategist), strict=True)
    names = list(rows[0][0])
    features = np.array([[[seat[name] for name in names] for seat in row] for row in rows], dtype=float)
    return dict(zip(names, regression(features, np.array(won, dtype=float), given.ridge), strict=True))


def margin(given: argparse.Namespace, rivals: Sequence[Strategist], number: int) -> float:
    """The first's wins less the second's, over one deal played from both sides."""
    lead = 0
    for turn in range(2):
        game = deal(given, number)
        sides = [(seat + turn) % 2 for seat in range(game.players)]
        play_out(game, [Candidate(rivals[side], number + seat) for seat, side in enumerate(sides)])
        lead += sum({1 - 2 * sides[seat] for seat in game.result.winners})
    return lead / 2


def climb(given: argparse.Namespace, strategist: Strategist) -> Weights:
    weights, random = dict(strategist.weights), Random(given.seed)
    reach = {name: given.reach * (abs(weights[name]) or 1) for name in given.only or weights}
    for number in range(given.games // 2):
        nudge = {name: random.choice((-size, size)) for name, size in reach.items()}
        rivals = [
            type(strategist)({name: value + sign * nudge.get(name, 0) for name, value in weights.items()})
            for sign in (1, -1)
        ]
        step = given.rate * margin(given, rivals, number)
        weights = {name: value + step * nudge.get(name, 0) for name, value in weights.items()}
    return weights


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("game")
    parser.add_argument("method", choices=["fit", "climb"])
    parser.add_argument("--games", type=int, default=200)
    parser.add_argument("--players", type=int)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--option", action="append", default=[], metavar="NAME=VALUE")
    parser.add_argument("--only", type=lambda names: names.split(","), help="change no other weight")
    parser.add_argument("--bot", default="hard", help="fit: who plays")
    parser.add_argument("--ridge", type=float, default=10, help="fit: the pull toward zero")
    parser.add_argument(
        "--reach", type=float, default=0.3, help="climb: a perturbation, as a share of a weight"
    )
    parser.add_argument("--rate", type=float, default=0.1, help="climb: a step, as a share of a perturbation")
    parser.add_argument("--write", action="store_true", help="replace the game's weights file")
    given = parser.parse_args()
    strategist = game_type(given.game).strategist
    tuned = {"fit": fit, "climb": climb}[given.method](given, strategist)
    changed = {name: float(f"{tuned[name]:.4g}") for name in given.only or tuned}
    text = json.dumps({**strategist.weights, **changed}, indent=2) + "\n"
    print(text, end="")
    if given.write:
        Path(str(strategist.weights_file)).write_text(text, encoding="utf-8")


if __name__ == "__main__":
    main()
