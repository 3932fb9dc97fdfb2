"""Tune the weights of Oil & Politics' `hard` bot on short games.

    python scripts/tuning/oil.py [--games N] [--seed S] [--against normal|hard] [--only NAME,NAME] [--write]

A won or lost game says little about fifty weights, so scripts/tune.py would need hours. Here a game stops
after a few turns, and scores the seat's share of the strength on the board. Every weight is nudged up or
down at once, each deal is played with the nudges and with their opposites, and a weight moves as far as its
effect stands out from the noise. Its deals share no seed with benchmarks/strength.py, which should confirm
any new weights.
"""

import argparse
import json
from pathlib import Path
from random import Random

import numpy as np

import wartable
from wartable.core.chance import Chance
from wartable.core.game import play_of
from wartable.core.legality import perform
from wartable.core.samples import redealt
from wartable.core.strategy import Weights
from wartable.games.oil import OIL, bot
from wartable.games.oil.state import Oil
from wartable.games.oil.strategy import Statesman
from wartable.games.oil.strategy.means import Economy, means_of

PLAYERS = 4
JUDGE = Economy({"oil_share": 0.35, "base": 1, "urgency": 0, "barter": 0.1}, turns=2, hungry=False)
LAND, EDGE = 1, 3.3
"""A fixed yardstick: the chance to win goes with this power of a seat's strength and territories."""
BARGAINING = ("food-trades", "goods-trades", "agreements")
FIXED = ("depth", "width", "strike", "tactical", "blast", "crowd", "daring")
"""The size of the search, what matters only after a short game has stopped, and what keeps a game lively."""
SHIFTS = {"pick_food": 1.5, "pick_oil": 1.5, "pick_armies": 1.5, "oil_share": 0.05}
"""These are nudged by so much, and the others by a factor."""


def share(play: Oil, seat: int) -> float:
    powers = [
        JUDGE.strength(means_of(play, other, known=True)) + LAND * play.state.owners.count(other)
        for other in range(PLAYERS)
    ]
    return powers[seat] ** EDGE / sum(power**EDGE for power in powers)


def score(given: argparse.Namespace, weights: Weights, deal: int) -> float:
    seed = Chance.seeded(given.seed, f"tuning {deal}").below(2**64)
    play = play_of(wartable.new_game("oil", PLAYERS, seed, {"setup": "draft" if deal % 3 else "random"}))
    own, candidate, random = deal % PLAYERS, Statesman(weights), Random(seed)
    while play.waiting and (play.round <= given.turns or play.step.stage.name != "goods-trades"):
        seat = play.waiting[0]
        # Only in bargaining does a bot look at what a sample redraws.
        seen = redealt(play, seat, random.getrandbits(64)) if play.step.stage.name in BARGAINING else play
        if seat == own or given.against == "hard":
            action = (candidate if seat == own else OIL.strategist).advise(seen, seat, random).action
        else:
            action = bot.normal(seen, seat, random)
        perform(play, seat, action)
        play.news.clear()
    return share(play, own)


def nudged(weights: Weights, steps: dict[str, float], factor: float) -> Weights:
    moved = {
        name: weights[name] + step * SHIFTS[name] if name in SHIFTS else weights[name] * factor**step
        for name, step in steps.items()
    }
    return {**weights, **moved}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--games", type=int, default=400)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--turns", type=int, default=4, help="that a game lasts")
    parser.add_argument("--against", choices=["normal", "hard"], default="normal")
    parser.add_argument("--factor", type=float, default=1.5, help="of a nudge")
    parser.add_argument("--only", type=lambda names: names.split(","), help="change no other weight")
    parser.add_argument("--write", action="store_true", help="replace the game's weights file")
    given = parser.parse_args()
    weights = OIL.strategist.weights
    names = given.only or [name for name in weights if name not in FIXED]
    signs = np.random.default_rng(given.seed).choice((-1, 1), (given.games // 2, len(names)))

    def played(deal: int, steps: np.ndarray) -> float:
        return score(
            given, nudged(weights, dict(zip(names, steps.tolist(), strict=True)), given.factor), deal
        )

    scores = np.array([(played(deal, steps), played(deal, -steps)) for deal, steps in enumerate(signs)])
    leads = (scores[:, 0] - scores[:, 1]) / 2
    effects = np.linalg.lstsq(signs, leads)[0]
    noise = (leads - signs @ effects).std(ddof=len(names)) / (len(leads) - len(names)) ** 0.5
    print(f"mean share {scores.mean():.3f}; an effect's standard error {noise:.4f}")
    sureness = dict(zip(names, (effects / noise).tolist(), strict=True))
    print(", ".join(f"{name} {sureness[name]:+.1f}" for name in sorted(names, key=sureness.__getitem__)))
    steps = {name: max(-1, min(1, sure * abs(sure) / 6)) for name, sure in sureness.items()}
    tuned = {name: float(f"{value:.3g}") for name, value in nudged(weights, steps, given.factor).items()}
    if given.write:
        Path(str(OIL.strategist.weights_file)).write_text(
            json.dumps(tuned, indent=2) + "\n", encoding="utf-8"
        )


if __name__ == "__main__":
    main()
