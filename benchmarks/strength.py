"""How often each bot beats the one below it, and how long it thinks.

    python benchmarks/strength.py [GAME]... [--line hard|normal] [--games N] [--seed S] [--workers W]

One bot of the line's name plays against the next weaker: three of them, or one in games for two sides. Seats
rotate, and each deal is played once from every seat. A game that reaches the round limit is not won.
Seed 0 is kept for the published figures: try other seeds while you work on a bot.

Times are CPU seconds. A turn is all that the bot decides in one round, or in one round of a nested battle.
"""

import argparse
import json
import time
from collections import Counter
from functools import partial
from typing import Any, NamedTuple

import numpy as np

import wartable
from wartable.bots.workers import worker_pool
from wartable.core.chance import Chance
from wartable.core.game import play_of
from wartable.core.shares import wilson

PLAYERS = {"risiko": 4, "classic": 4, "oil": 4, "riskape": 4, "banners": 2, "heroscape": 2, "vikings": 2}
WEAKER = {"hard": "normal", "normal": "easy"}
MAX_ROUNDS = 200


class Played(NamedTuple):
    won: bool
    unfinished: bool
    rounds: int
    decisions: list[float]
    turns: list[float]
    seconds: float


def play(game_id: str, line: str, options: dict[str, str], seed: int, number: int) -> Played:
    players, began = PLAYERS[game_id], time.process_time()
    deal, own = divmod(number, players)
    seeds = Chance.seeded(seed, f"strength {deal}")
    game = wartable.new_game(game_id, players, seeds.below(2**64), {"max_rounds": MAX_ROUNDS, **options})
    bots = [
        wartable.bot(line if seat == own else WEAKER[line], seeds.below(2**64)) for seat in range(players)
    ]
    decisions: list[float] = []
    turns: Counter[object] = Counter()
    battles, fighting = 0, False
    while seats := game.to_act():
        seat, guest, before = seats[0], play_of(game).guest, time.process_time()
        battles, fighting = battles + (bool(guest) and not fighting), bool(guest)
        action = bots[seat].choose(game, seat)
        if seat == own:
            decisions.append(time.process_time() - before)
            turns[game.round, guest and (battles, guest.round)] += decisions[-1]
        game.apply(seat, action)
    unfinished, seconds = game.result.reason == "round limit", time.process_time() - began
    return Played(own in game.result.winners, unfinished, game.round, decisions, [*turns.values()], seconds)


def figures(played: list[Played]) -> dict[str, Any]:
    wins = sum(game.won for game in played)
    return {
        "games": len(played),
        "wins": wins,
        "share": round(wins / len(played), 3),
        "interval": [round(end, 3) for end in wilson(wins, len(played))],
        "unfinished": sum(game.unfinished for game in played),
        "median_rounds": float(np.median([game.rounds for game in played])),
        "decision_p95": round(float(np.quantile([t for game in played for t in game.decisions], 0.95)), 3),
        "turn_p95": round(float(np.quantile([t for game in played for t in game.turns], 0.95)), 3),
        "seconds_a_game": round(sum(game.seconds for game in played) / len(played), 2),
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("ids", nargs="*", metavar="GAME", default=list(PLAYERS))
    parser.add_argument("--line", choices=list(WEAKER), action="append")
    parser.add_argument("--games", type=int, default=200)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--workers", type=int, default=1)
    parser.add_argument("--option", action="append", default=[], metavar="NAME=VALUE")
    given = parser.parse_args()
    options = dict(pair.split("=", 1) for pair in given.option)
    with worker_pool(given.workers) as pool:
        each = pool.map if given.workers > 1 else map
        for game_id in given.ids:
            for line in given.line or WEAKER:
                played = list(each(partial(play, game_id, line, options, given.seed), range(given.games)))
                print(json.dumps({"game": game_id, "bot": line, **figures(played)}), flush=True)


if __name__ == "__main__":
    main()
