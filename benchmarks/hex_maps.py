"""Time and memory of importing, checking and playing ever larger maps of hexes.

Each map is a hexagon of rolling hills with woods and lakes, as a Hexoscape file. Each size has its own
process. Times are CPU time, for bots the mean of up to 80 decisions. Memory is the peak of the process.
"""

import json
import math
import resource
import subprocess
import sys
import time
from random import Random

import wartable
from wartable.formats.sources import Source
from wartable.hexgrid.coordinates import ORIGIN
from wartable.workshop import kinds

RADII = (29, 58, 90)
DECISIONS = 80


def hills(radius: int) -> bytes:
    random, pieces = Random(1), []
    for q, r in ORIGIN.within(radius):
        height = round(2 + 1.3 * math.sin(q / 3) + 1.3 * math.cos(r / 4 + q / 9))
        pieces += [f"{z}~{q}~{r}~0~g1" for z in range(height)] or [f"0~{q}~{r}~0~w1"]
        pieces += [f"{height}~{q}~{r}~0~tr10"] * (height > 0 and random.random() < 0.04)
    return json.dumps({"hexMap": {"name": "Hills"}, "boardPieces": dict.fromkeys(pieces, "")}).encode()


def per_decision(game_id: str, options: dict[str, object], bot: str) -> float:
    game, player = wartable.new_game(game_id, players=2, seed=1, options=options), wartable.bot(bot, seed=1)
    start, made = time.process_time(), 0
    while made < DECISIONS and not game.result:
        seat = game.to_act()[0]
        game.apply(seat, player.choose(game, seat))
        made += 1
    return (time.process_time() - start) / made


def measure(radius: int) -> None:
    source, start = Source("hills.json", hills(radius)), time.process_time()
    parcel, counts, _ = kinds.read(source)
    read = time.process_time()
    kinds.kind_of(parcel.kind).check(parcel)
    figures = [
        f"{counts['positions']:6} hexes: read {read - start:.2f} s, check {time.process_time() - read:.2f} s"
    ]
    file = {"name": "hills", "text": parcel.text()}
    for game_id, options in (("heroscape", {"armies": "suggested"}), ("banners", {})):
        times = [
            f"{bot} {1000 * per_decision(game_id, {**options, 'map': file}, bot):.0f}"
            for bot in ("normal", "hard")
        ]
        figures.append(f"{game_id} {', '.join(times)} ms")
    print("; ".join(figures), f"{resource.getrusage(resource.RUSAGE_SELF).ru_maxrss >> 10} MB", sep="; ")


if __name__ == "__main__":
    if sys.argv[1:]:
        measure(int(sys.argv[1]))
    for size in () if sys.argv[1:] else RADII:
        subprocess.run([sys.executable, __file__, str(size)], check=True)
