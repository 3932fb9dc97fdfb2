"""Steps a second of each game's environment, beside PettingZoo's Connect Four in the same run.

    pip install -r requirements/benchmarks.txt    # Connect Four imports pygame
    python benchmarks/env.py [GAME ...] [--seconds S] [--json]

A step is `last()`, a uniform choice from the mask, and `step()`; resets count toward the time. The two take
turns in short slices of CPU time. Each figure is the total over the slices.
"""

import argparse
import json
import time
from collections.abc import Iterator
from random import Random
from typing import Any

from pettingzoo import AECEnv
from pettingzoo.classic.connect_four import connect_four

import wartable
from wartable.env import env

SLICES = 10


def random_steps(table: AECEnv, barred: list[int]) -> Iterator[None]:
    choose = Random(1).choice
    table.reset(seed=1)
    while True:
        for _ in table.agent_iter():
            seen, _, terminated, truncated, _ = table.last()
            if terminated or truncated:
                table.step(None)
                continue
            allowed = seen["action_mask"].nonzero()[0].tolist()
            table.step(choose([index for index in allowed if index not in barred] if barred else allowed))
            yield
        table.reset()


def timed(steps: Iterator[None], seconds: float) -> tuple[int, float]:
    began, count = time.process_time(), 0
    while (spent := time.process_time() - began) < seconds:
        for _ in range(20):
            next(steps)
        count += 20
    return count, spent


def measure(game: str, seconds: float) -> dict[str, Any]:
    table = env(game)
    actions = int(table.action_space("player_0").n)
    # A battle that is left to a bot would measure the bot.
    barred = [index for index in range(actions) if str(table.meaning(index)) == "fight: way = bot"]
    both = random_steps(table, barred), random_steps(connect_four.env(), [])
    slices = [[timed(steps, seconds / SLICES) for steps in both] for _ in range(SLICES)]
    ours, peer = (
        sum(count for count, _ in own) / sum(spent for _, spent in own) for own in zip(*slices, strict=True)
    )
    entries = table.observation_space("player_0")["observation"].shape[0]
    sizes = {"players": table.players, "entries": entries, "actions": actions}
    return {"game": game, **sizes, "steps": ours, "peer_steps": peer, "ratio": ours / peer}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("games", nargs="*", default=wartable.games())
    parser.add_argument(
        "--seconds", type=float, default=4, help="for each game, and for Connect Four beside it"
    )
    parser.add_argument("--json", action="store_true")
    given = parser.parse_args()
    rows = [measure(game, given.seconds) for game in given.games]
    if given.json:
        print(json.dumps(rows))
        return
    print(f"{'':10}{'players':>8}{'entries':>9}{'indices':>9}{'steps/s':>9}{'Connect Four':>14}{'ratio':>7}")
    line = "{game:10}{players:8}{entries:9,}{actions:9,}{steps:9,.0f}{peer_steps:14,.0f}{ratio:7.2f}"
    for row in rows:
        print(line.format(**row))


if __name__ == "__main__":
    main()
