"""The memory of `wartable simulate` at 1,000 and 10,000 games, and how much faster two workers are than one.

python benchmarks/simulation.py [memory] [speed]
"""

import contextlib
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

import psutil

DUEL = """
name = "Duel"
map = "0 0 0 0 0"
portals = ["A1", "E1"]
armies = [["thorn-archer"], ["snow-hunter"]]
"""
"""Its games are over in a few actions and have a winner, so they fill every table and the heat map."""
SHORT = "banners --bots random,random --option scenario_file=duel.toml"
USUAL = "risiko --bots normal,normal,normal --option setup=random"
GAMES = 300


class Cost(NamedTuple):
    seconds: float
    main: float
    """The most memory that the command itself held, in MB."""
    workers: float


def simulate(flags: str, games: int, workers: int, pause: float) -> Cost:
    with tempfile.TemporaryDirectory() as folder:
        command = [sys.executable, "-m", "wartable", "simulate", *flags.split(), "--games", str(games)]
        command += ["--workers", str(workers), "--journal", "journal.jsonl"]
        (Path(folder) / "duel.toml").write_text(DUEL, encoding="utf-8")
        began, main, others = time.perf_counter(), 0, 0
        process = psutil.Popen(command, stdout=subprocess.DEVNULL, cwd=folder)
        while process.poll() is None:
            with contextlib.suppress(psutil.Error):
                main = max(main, process.memory_info().rss)
                others = max(others, sum(child.memory_info().rss for child in process.children(True)))
                process.wait(pause)
        if process.wait():
            sys.exit("the simulation failed")
        return Cost(time.perf_counter() - began, main / 2**20, others / 2**20)


def memory() -> None:
    for games in (1_000, 10_000):
        cost = simulate(SHORT, games, workers=1, pause=0.05)
        print(
            f"{games:,} games: {cost.main:.1f} MB in the command, {cost.workers:.1f} MB in its worker",
            flush=True,
        )


def speed() -> None:
    one, two = (simulate(USUAL, GAMES, workers, pause=1).seconds for workers in (1, 2))
    print(f"{GAMES} games: {one:.1f} s with one worker, {two:.1f} s with two; {one / two:.2f} times")


if __name__ == "__main__":
    parts = {"memory": memory, "speed": speed}
    for part in sys.argv[1:] or parts:
        parts[part]()
