"""Each game in Chromium: the bytes of its first load, and the time from a click to its effect."""

import argparse
import statistics
import sys
from pathlib import Path
from random import Random
from typing import Any

sys.path.insert(0, str(Path(__file__).parents[1]))

from playwright.sync_api import Browser, Page

from benchmarks.browsing import browsing
from tests.screens import OFFERED
from tests.serving import Server

# Clicks one of the things on offer, and waits until the page has changed and a frame has been drawn. For a
# move, that is the server's answer, and not the bar going grey.
TIMED_CLICK = """async ([offered, luck]) => {
    const pause = () => new Promise((done) => setTimeout(done, 150));
    while (!document.querySelector(".bar.mine, dialog.ending")) await pause();
    await pause();
    const all = [...document.querySelectorAll(offered)].filter((element) => element.checkVisibility());
    const target = all.find((element) => element.matches(".primary")) ?? all[Math.floor(luck * all.length)];
    if (!target || document.querySelector("dialog.ending")) return null;
    const began = performance.now();
    target.dispatchEvent(new MouseEvent("click", { bubbles: true }));
    if (document.body.ariaBusy)
        await new Promise((done) => new MutationObserver(done).observe(document.body, { attributes: true }));
    await new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
    return performance.now() - began;
}"""
FETCHED = """performance.getEntries().reduce((sum, entry) => sum + (entry.transferSize ?? 0), 0)"""


def first_load(page: Page, address: str) -> tuple[int, int]:
    """The bytes that came over HTTP, with headers; and those of the socket, which is not compressed."""
    frames: list[str] = []
    page.on("websocket", lambda socket: socket.on("framereceived", lambda frame: frames.append(str(frame))))
    page.goto(address)
    page.wait_for_selector(".players")
    page.wait_for_load_state("networkidle")
    return page.evaluate(FETCHED), sum(len(frame.encode()) for frame in frames[:2])


def measure(browser: Browser, server: Server, game: dict[str, Any], clicks: int) -> str:
    players = [{"bot": "easy" if seat else None} for seat in range(game["usual_players"])]
    asked = {"game": game["id"], "players": players, "options": game["quick_options"]}
    table = server.http.post("/api/tables", json=asked).raise_for_status().json()["id"]
    page = browser.new_page(viewport={"width": 1440, "height": 900}, reduced_motion="reduce")
    page.add_init_script("localStorage['wartable.pace'] = 'Instant'")
    fetched, pushed = first_load(page, f"{server.url}/table/{table}")
    random = Random(0)
    times = sorted(
        filter(None, (page.evaluate(TIMED_CLICK, [OFFERED, random.random()]) for _ in range(clicks)))
    )
    page.close()
    usual, slow = statistics.median(times), times[int(0.9 * len(times))]
    return f"| `{game['id']}` | {(fetched + pushed) / 1000:.0f} KB | {usual:.0f} ms | {slow:.0f} ms |"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", nargs="*")
    parser.add_argument("--clicks", type=int, default=40)
    given = parser.parse_args()
    with browsing() as (server, page, _):
        print("| Game | First load | A click, median | 90% within |\n|---|---|---|---|")
        for game in server.http.get("/api/games").json():
            if game["id"] in given.games or not given.games:
                print(measure(page.context.browser, server, game, given.clicks), flush=True)


if __name__ == "__main__":
    main()
