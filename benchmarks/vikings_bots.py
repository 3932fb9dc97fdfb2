"""How often the Vikings win between bots: `python benchmarks/vikings_bots.py --help`."""

import argparse
import time
from collections import Counter

import wartable
from wartable.games.vikings.modules import MODULES


def outcome(bots: tuple[str, str], modules: str, seed: int) -> tuple[bool, str]:
    """Whether the Vikings win one game, and how it ends."""
    game = wartable.new_game("vikings", 2, seed, {"modules": modules})
    players = [wartable.bot(name, 2 * seed + seat) for seat, name in enumerate(bots)]
    while game.result is None:
        seat = game.to_act()[0]
        game.apply(seat, players[seat].choose(game, seat))
    return game.result.winners == (0,), game.result.reason


def report(bots: tuple[str, str], modules: str, seeds: range) -> None:
    began = time.process_time()
    games = [outcome(bots, modules, seed) for seed in seeds]
    wins, reasons = sum(won for won, _ in games), Counter(reason for _, reason in games)
    print(
        f"{bots[0]} Vikings, {bots[1]} English, modules {modules}: Vikings win {wins} of {len(games)}"
        f" ({wins / len(games):.0%}) {dict(reasons)} in {time.process_time() - began:.0f} CPU s",
        flush=True,
    )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("what", choices=("balance", "modules", "strength"))
    parser.add_argument("--games", type=int, default=400)
    parser.add_argument("--seed", type=int, default=0, help="of the first game")
    parser.add_argument("--bot", default="normal", choices=("easy", "normal", "hard"))
    given = parser.parse_args()
    seeds = range(given.seed, given.seed + given.games)
    if given.what == "strength":
        for modules in ("none", "all"):
            report((given.bot, "random"), modules, seeds)
            report(("random", given.bot), modules, seeds)
    else:
        for modules in ("none",) if given.what == "balance" else (*MODULES, "all"):
            report((given.bot, given.bot), modules, seeds)
