"""Time and memory of importing, checking and playing ever larger maps of hexes.

Each map is a hexagon of rolling hills with woods and lakes, as a Hexoscape file. Each size has its own
process. Times are CPU time, for bots the mean of up to 80 decisions. Memory is the peak of the process.
With `--painting`, it measures a stroke in the editor instead.
"""

import json
import math
import resource
import subprocess
import sys
import time
from pathlib import Path
from random import Random

sys.path.insert(0, str(Path(__file__).parents[1]))

import wartable
from wartable.formats.sources import Source
from wartable.hexgrid.coordinates import ORIGIN
from wartable.workshop import kinds

RADII = (29, 58, 90)
DECISIONS = 80
STEPS = 30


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


def painting() -> None:
    """The browser's processor time, software painting included, for each step of a brush to the next hex."""
    from benchmarks.browsing import browsing

    parcel, counts, _ = kinds.read(Source("hills.json", hills(RADII[1])))
    with browsing() as (server, page, spent):
        page.goto(f"{server.url}/workshop/{server.http.post('/api/library', content=parcel.text()).json()}")
        page.wait_for_selector(".play button", timeout=120_000)
        page.get_by_role("button", name="Snow", exact=True).click()
        page.mouse.move(700, 450)
        page.mouse.down()
        page.wait_for_timeout(1000)
        start = spent()
        for step in range(1, STEPS + 1):
            page.mouse.move(700 + 10 * step, 450)
            page.evaluate("new Promise(requestAnimationFrame)")
        moved = spent()
        page.mouse.up()
        page.evaluate("new Promise(requestAnimationFrame).then(() => new Promise(requestAnimationFrame))")
        step_ms, end_ms = 1000 * (moved - start) / STEPS, 1000 * (spent() - moved)
        print(f"{counts['positions']} hexes: {step_ms:.0f} ms a step, {end_ms:.0f} ms at the stroke's end")


if __name__ == "__main__":
    if sys.argv[1:] == ["--painting"]:
        painting()
    elif sys.argv[1:]:
        measure(int(sys.argv[1]))
    else:
        for size in RADII:
            subprocess.run([sys.executable, __file__, str(size)], check=True)
