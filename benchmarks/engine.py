"""Random play through the public interface, and the cost of a copy, beside Catanatron in the same run.

    pip install -r requirements/benchmarks.txt    # Catanatron is GPL, and no part of wartable
    python benchmarks/engine.py [GAME ...] [--seconds S] [--json]

The two take turns in short slices of CPU time, and each figure is the median of the slices.
With `classic`, a last line counts whole games of four `normal` bots, each deciding on its own sample.
"""

import argparse
import itertools
import json
import statistics
import time
from collections.abc import Callable, Iterator
from functools import partial
from random import Random
from typing import Any

from catanatron import Color, RandomPlayer
from catanatron import Game as Catan

import wartable
from wartable.bots.match import play_out

SLICES = 7
ROUNDS = 100
SETUPS: dict[str, list[dict[str, Any]]] = {
    "risiko": [{}, {"level": "expert"}, {"level": "master"}],
    "vikings": [{}, {"modules": "all"}],
}
"""The options to measure, where they are not just the defaults."""


def catan_games() -> Iterator[tuple[int, int]]:
    for seed in itertools.count(1):
        game = Catan([RandomPlayer(colour) for colour in Color], seed=seed)
        game.play()
        yield len(game.state.actions), game.state.num_turns // 4


def random_game(game_id: str, options: dict[str, Any], seed: int, rounds: int) -> Iterator[wartable.Game]:
    """Yields the game before each action."""
    game = wartable.new_game(game_id, seed=seed, options={**options, "max_rounds": rounds})
    choose = Random(seed).choice
    while seats := game.to_act():
        yield game
        game.apply(seats[0], choose(game.legal_actions(seats[0])))


def our_games(game_id: str, options: dict[str, Any]) -> Iterator[tuple[int, int]]:
    for seed in itertools.count(1):
        game = wartable.new_game(game_id, seed=seed, options={**options, "max_rounds": ROUNDS})
        choose, actions = Random(seed).choice, 0
        while seats := game.to_act():
            game.apply(seats[0], choose(game.legal_actions(seats[0])))
            actions += 1
        yield actions, game.round


def pace(games: Iterator[tuple[int, int]], seconds: float) -> tuple[float, float]:
    """Actions and rounds a second, over whole games with their set-up."""
    began, actions, rounds = time.process_time(), 0, 0
    while (spent := time.process_time() - began) < seconds:
        played = next(games)
        actions, rounds = actions + played[0], rounds + played[1]
    return actions / spent, rounds / spent


def microseconds(call: Callable[[], object]) -> float:
    began = time.process_time()
    for _ in range(1000):
        call()
    return (time.process_time() - began) * 1000


def mid_games(game_id: str, options: dict[str, Any]) -> tuple[wartable.Game, Catan]:
    """Each halfway through a random game."""
    game = partial(random_game, game_id, options, 1, ROUNDS)
    ours = next(itertools.islice(game(), sum(1 for _ in game()) // 2, None))
    catan = Catan([RandomPlayer(colour) for colour in Color], seed=1)
    for _ in range(500):
        catan.play_tick()
    return ours, catan


def normal_games() -> Iterator[None]:
    for seed in itertools.count(1):
        game = wartable.new_game("classic", 4, seed)
        play_out(game, [wartable.bot("normal", 4 * seed + seat) for seat in range(4)])
        yield


def games_a_second(games: Iterator[object], seconds: float) -> float:
    return pace(((1, 0) for _ in games), seconds)[0]


def measure_bots(seconds: float) -> dict[str, Any]:
    """Whole games of `classic` by four `normal` bots, against whole games by Catanatron's random players."""
    ours, theirs, slices = normal_games(), catan_games(), []
    for _ in range(SLICES):
        games, peer = games_a_second(ours, seconds / SLICES), games_a_second(theirs, seconds / SLICES)
        slices.append((games, peer, games / peer))
    medians = map(statistics.median, zip(*slices, strict=True))
    names = ("games", "peer_games", "games_ratio")
    return {"game": "classic", "bot": "normal", **dict(zip(names, medians, strict=True))}


def measure(game_id: str, options: dict[str, Any], seconds: float) -> dict[str, Any]:
    ours, theirs, (game, catan) = our_games(game_id, options), catan_games(), mid_games(game_id, options)
    slices = []
    for _ in range(SLICES):
        (actions, rounds), (peer, _) = pace(ours, seconds / SLICES), pace(theirs, seconds / SLICES)
        copy, peer_copy = microseconds(game.copy), microseconds(catan.copy)
        slices.append((actions, peer, actions / peer, rounds, copy, peer_copy, copy / peer_copy))
    names = ("actions", "peer_actions", "actions_ratio", "rounds", "copy_us", "peer_copy_us", "copy_ratio")
    medians = map(statistics.median, zip(*slices, strict=True))
    return {"game": game_id, "options": options, **dict(zip(names, medians, strict=True))}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("games", nargs="*", default=wartable.games())
    parser.add_argument("--seconds", type=float, default=3, help="of play for each line and each engine")
    parser.add_argument("--json", action="store_true")
    given = parser.parse_args()
    rows = [
        measure(game, options, given.seconds) for game in given.games for options in SETUPS.get(game, [{}])
    ]
    bots = [measure_bots(given.seconds)] if "classic" in given.games else []
    if given.json:
        print(json.dumps(rows + bots))
        return
    print(f"{'':22}{'actions/s':>10}{'Catanatron':>12}{'ratio':>7}{'rounds/s':>10}{'copy µs':>9}{'ratio':>7}")
    for row in rows:
        name = " ".join(
            [row["game"], *(value for value in row["options"].values() if isinstance(value, str))]
        )
        figures = "{actions:10,.0f}{peer_actions:12,.0f}{actions_ratio:7.2f}"
        figures += "{rounds:10,.0f}{copy_us:9.1f}{copy_ratio:7.2f}"
        print(f"{name:22}" + figures.format(**row))
    for row in bots:
        print(f"{'':22}{'games/s':>10}{'Catanatron':>12}{'ratio':>7}")
        print(f"{'classic, 4 normal':22}" + "{games:10.1f}{peer_games:12.1f}{games_ratio:7.2f}".format(**row))


if __name__ == "__main__":
    main()
