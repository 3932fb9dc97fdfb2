"""Users' territory maps: time and memory by size, refusals past the limits, and a click in Chromium.

python benchmarks/territory_maps.py [--clicks] [--pictures FOLDER]
"""

import argparse
import json
import statistics
import sys
import time
import tracemalloc
from collections.abc import Callable
from functools import partial
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1]))

import wartable
from tests.workshop.territory_files import conquest, domination, imported, lattice, option
from wartable.territory.maps import drawing
from wartable.territory.maps.board import world_of
from wartable.territory.maps.sheet import sheet_of

CLICKS = 6
CLICK = """async (place) => {
  const counter = document.querySelector(`.counter[data-place="${place}"]`);
  const [before, start] = [counter.ariaLabel, performance.now()];
  counter.dispatchEvent(new MouseEvent("click", { bubbles: true }));
  while (counter.ariaLabel === before) await new Promise(requestAnimationFrame);
  await new Promise(requestAnimationFrame);
  return performance.now() - start;
}"""


def seconds(work: Callable[[], object]) -> float:
    start = time.process_time()
    work()
    return time.process_time() - start


def megabytes(work: Callable[[], object]) -> float:
    """The peak of Python's and NumPy's memory."""
    tracemalloc.start()
    work()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / 2**20


def drawn(text: str) -> object:
    drawing.generated.cache_clear()
    return world_of(sheet_of(imported(text).parcel), "Lattice")


def refused(text: str) -> None:
    try:
        imported(text)
    except ValueError:
        return
    raise AssertionError("it was read")


def sizes() -> None:
    drawn(conquest(*lattice(9)))
    print("territories  Domination s  Conquest s  read and drawn s  peak MB")
    for count in (255, 1000, 2000):
        one, other = domination(*lattice(count)), conquest(*lattice(count))
        reading = [seconds(partial(imported, text)) for text in (one, other)]
        whole = seconds(partial(drawn, one)), megabytes(partial(drawn, one))
        print(f"{count:11}  {reading[0]:12.2f}  {reading[1]:10.2f}  {whole[0]:16.2f}  {whole[1]:7.1f}")
    small = domination(*lattice(9))
    for name, text in (
        ("10,000 territories", domination(*lattice(10_000))),
        ("15 MB", small + " " * 15 * 2**20),
    ):
        print(f"refusing {name}: {seconds(partial(refused, text)):.2f} s")


def clicks(pictures: Path | None) -> None:
    """From a click that places an army to the frame after the one that shows it, by the wall clock.

    The browser's processor time, painting included, says more on a busy machine.
    """
    from benchmarks.browsing import browsing

    maps = {"our 42": None, "255": option(imported(domination(*lattice(255))).parcel.data)}
    with browsing() as (server, page, spent):
        for name, file in maps.items():
            lands = json.loads(wartable.new_game("classic", 2, 1, {"map": file}).dumps())["content"][
                "territories"
            ]
            halves = {at: (at % 2, 3) for at in range(len(lands))}
            game = wartable.new_game("classic", 2, 1, {"map": file}, position={"territories": halves})
            own = list(range(0, 2 * min(CLICKS, game.view(0)["reserve"] - 2), 2))
            page.goto(f"{server.url}/table/{server.seat(game, [None, 'easy'])}")
            page.wait_for_selector(".counter.open")
            if pictures:
                page.screenshot(path=pictures / f"{name}.png")
            page.evaluate(CLICK, own[0])
            before = spent()
            times = [page.evaluate(CLICK, place) for place in own]
            each = 1000 * (spent() - before) / len(times)
            median, worst = statistics.median(times), max(times)
            print(
                f"{name} territories: median {median:.0f} ms, worst {worst:.0f} ms, processor {each:.0f} ms"
            )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--clicks", action="store_true", help="measure clicks instead of sizes")
    parser.add_argument("--pictures", type=Path, help="a folder for screenshots of the boards")
    asked = parser.parse_args()
    if asked.clicks:
        clicks(asked.pictures)
    else:
        sizes()
