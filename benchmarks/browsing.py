"""A server and a page of Chromium, for the benchmarks of the client."""

import os
import shutil
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import Page, sync_playwright

from tests.serving import Server


@contextmanager
def browsing() -> Iterator[tuple[Server, Page, Callable[[], float]]]:
    """With a function that gives the processor seconds that the browser has spent, painting included."""
    found = map(shutil.which, ("chromium-headless-shell", "chromium", "chromium-browser"))
    path = os.environ.get("CHROMIUM") or next(filter(None, found), None)
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        os.environ["WARTABLE_LIBRARY"] = folder
        with (
            Server(Path(folder) / "tables.db") as server,
            playwright.chromium.launch(executable_path=path) as browser,
        ):
            page = browser.new_page(viewport={"width": 1440, "height": 900}, reduced_motion="reduce")
            session = browser.new_browser_cdp_session()

            def spent() -> float:
                return sum(one["cpuTime"] for one in session.send("SystemInfo.getProcessInfo")["processInfo"])

            yield server, page, spent
