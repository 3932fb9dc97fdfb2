"""Plays Blood & Banners between bots, and prints a line for each scenario, for docs/balance.md.

python benchmarks/banners_balance.py [SCENARIO ...] [--games N] [--seed S] [--against random] [--pack FILE]

Brackets are 95% intervals. A shared win counts for nobody.
"""

import argparse
from collections import Counter
from pathlib import Path
from statistics import median

import wartable
from wartable.core.datafiles import DataFile
from wartable.core.shares import wilson
from wartable.games.banners.pack import chosen_pack

ROUND_LIMIT = 100


def played(names: list[str], seed: int, options: dict[str, object]) -> wartable.Game:
    game = wartable.new_game("banners", len(names), seed, {**options, "max_rounds": ROUND_LIMIT})
    bots = [wartable.bot(name, seed * len(names) + seat) for seat, name in enumerate(names)]
    while game.result is None:
        seat = game.to_act()[0]
        game.apply(seat, bots[seat].choose(game, seat))
    return game


def row(scenario: str, players: int, arguments: argparse.Namespace) -> str:
    """Against `random`, the `normal` bot takes each seat in turn."""
    wins, by_turn, reasons, rounds = Counter(), Counter(), Counter(), []
    for seed in range(arguments.seed, arguments.seed + arguments.games):
        names = ["normal" if seat == seed % players else arguments.against for seat in range(players)]
        game = played(names, seed, {"scenario": scenario, "pack": arguments.pack})
        if len(game.result.winners) == 1:
            winner = game.result.winners[0]
            wins.update([winner, names[winner]])
            by_turn[(winner - game.view(None)["first"]) % players] += 1
        reasons[game.result.reason] += 1
        rounds.append(game.round)

    def share(count: int) -> str:
        low, high = wilson(count, arguments.games)
        return f"{count / arguments.games:.1%} ({100 * low:.0f}-{100 * high:.0f})"

    sides = range(players) if arguments.against == "normal" else ["normal"]
    cells = (
        scenario,
        " / ".join(share(wins[side]) for side in sides),
        " / ".join(share(by_turn[place]) for place in range(players)),
        f"{median(rounds):g}",
        share(sum(count <= 30 for count in rounds)),
        ", ".join(f"{reason} {count}" for reason, count in reasons.most_common()),
    )
    return f"| {' | '.join(cells)} |"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("scenarios", nargs="*")
    parser.add_argument("--games", type=int, default=200)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--against", choices=("normal", "random"), default="normal")
    parser.add_argument("--pack", type=Path)
    arguments = parser.parse_args()
    scenarios = chosen_pack(arguments.pack and DataFile.read(arguments.pack)).scenarios
    print("| Scenario | Wins | Wins in turn order | Median rounds | Over by round 30 | Endings |")
    print("|---|---|---|---|---|---|")
    for name in arguments.scenarios or [*scenarios, "random"]:
        print(row(name, len(scenarios[name].portals) if name in scenarios else 2, arguments), flush=True)


if __name__ == "__main__":
    main()
