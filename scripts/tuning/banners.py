"""Tune the weights of Blood & Banners' `hard` bot by self-play.

    python scripts/tuning/banners.py [--games N] [--seed S] [--reach R] [--against normal] [--write]

Its weights steer a search, and few are features of a position, so they are fitted to whole games. Each side
plays with every weight nudged up or down at random, and the games' margins are regressed on the nudges.
A margin is the cost left on the field, less what the luck of the dice explains: it says far more than a win.
Each weight then moves toward its better side, by as much of a nudge as the evidence bears.
"""

import argparse
import json
import sys
from pathlib import Path
from random import Random

import numpy as np

sys.path.insert(0, str(Path(__file__).parents[1]))
from tune import MAX_ROUNDS, Candidate

import wartable
from wartable.bots.match import play_out
from wartable.core.chance import Chance
from wartable.core.game import play_of
from wartable.games.banners.hard.strategist import Captain
from wartable.games.banners.victory import strength

SCENARIOS = "border-ford,first-blood,border-ford,witchmire,border-ford,frozen-falls"
CEILINGS = {"last_wound": 0.9, "delay": 0.9, "company": 0.3}
"""Past these, a share would be more than the whole."""
UNTRIED = ("distraction", "bystander")
"""Weights that count only among three or four players."""


def outcome(game: wartable.Game) -> tuple[float, float]:
    """Seat 0's margin, in which a win counts as 40 and the loser's army as nothing, and its luck in hits."""
    play, sign = play_of(game), (1, -1)
    margin = sum(sign[seat] * (40 + strength(play, seat) / 2) for seat in game.result.winners)
    rolls = [roll for event in game.events(None) for roll in event["values"].get("luck", ())]
    return margin, sum(sign[seat] * hits for seat, hits in rolls)


def nudged(weights: dict[str, float], nudges: dict[str, float], reach: float) -> dict[str, float]:
    changed = {name: weights[name] * (1 + reach) ** nudge for name, nudge in nudges.items()}
    return weights | {name: min(it, CEILINGS.get(name, it)) for name, it in changed.items()}


def trial(given: argparse.Namespace, weights: dict[str, float], names: list[str], number: int) -> list[float]:
    """Seat 0's nudges less seat 1's; who had the better bot; the scenario and the starter; luck; margin."""
    seed = Chance.seeded(given.seed, f"tuning {number}").below(2**64)
    random, scenario = Random(seed), given.scenarios[number // 2 % len(given.scenarios)]
    game = wartable.new_game("banners", 2, seed, {"scenario": scenario, "max_rounds": MAX_ROUNDS})
    tuned = [given.against == "hard" or seat == number % 2 for seat in range(2)]
    nudges = [{name: random.choice((-1, 1)) * tuned[seat] for name in names} for seat in range(2)]
    bots = [
        Candidate(Captain(nudged(weights, nudges[seat], given.reach)), seed)
        if tuned[seat]
        else wartable.bot(given.against, seed)
        for seat in range(2)
    ]
    play_out(game, bots)
    margin, luck = outcome(game)
    setting = [
        (scenario, play_of(game).state.first) == (name, first)
        for name in sorted(set(given.scenarios))
        for first in range(2)
    ]
    return [*(nudges[0][it] - nudges[1][it] for it in names), tuned[0] - tuned[1], *setting, luck, margin]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--games", type=int, default=300)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--reach", type=float, default=0.5, help="a nudge, as a share of a weight")
    parser.add_argument("--against", choices=("hard", "normal"), default="hard")
    parser.add_argument("--scenarios", type=lambda names: names.split(","), default=SCENARIOS)
    parser.add_argument("--write", action="store_true", help="replace the game's weights file")
    given = parser.parse_args()
    weights = dict(Captain().weights)
    names = [name for name in weights if name not in UNTRIED]
    rows = np.array([trial(given, weights, names, number) for number in range(given.games)], dtype=float)
    causes, margins = rows[:, :-1], rows[:, -1]
    slopes = np.linalg.lstsq(causes, margins)[0]
    errors = np.sqrt(np.diag(np.linalg.pinv(causes.T @ causes))) * (margins - causes @ slopes).std()
    steps = {}
    for name, slope, error in zip([*names, "(being hard)"], slopes, errors, strict=False):
        print(f"{name:14}{slope:+6.1f} ± {error:.1f}", file=sys.stderr)
        if name in weights:
            steps[name] = float(np.clip(slope / error / 3, -1, 1))
    tuned = {name: float(f"{value:.3g}") for name, value in nudged(weights, steps, given.reach).items()}
    text = json.dumps(tuned, indent=2) + "\n"
    print(text, end="")
    if given.write:
        Path(str(Captain().weights_file)).write_text(text, encoding="utf-8")


if __name__ == "__main__":
    main()
