import gc
import os
import shutil
from importlib.metadata import EntryPoint

import pytest
from hypothesis import settings

from tests.serving import Server
from wartable.core import registry

pytest.register_assert_rewrite("tests.secrecy", "tests.screens")
settings.register_profile("quick", derandomize=True, max_examples=60, deadline=None, database=None)
settings.load_profile("quick")


def pytest_collection_modifyitems(items):
    """Others' files only add to the tests on files of our own, which cover the same quirks."""
    items[:] = [
        item for item in items if all(mark.args[0].exists() for mark in item.iter_markers("where_present"))
    ]


def pytest_collection_finish():
    """Thousands of collected tests live to the end, and need not be searched for cycles again and again."""
    gc.freeze()
    gc.set_threshold(20_000)


@pytest.fixture(scope="session", autouse=True)
def library_folder(tmp_path_factory):
    """No test, and no server that one starts, touches the user's own library."""
    os.environ["WARTABLE_LIBRARY"] = str(folder := tmp_path_factory.mktemp("library"))
    return folder


@pytest.fixture
def toy_game(monkeypatch):
    """Registers the game `bids`, as an outside package would."""
    points = {**registry._entry_points(), "bids": EntryPoint("bids", "tests.toys:BIDS", "wartable.games")}
    monkeypatch.setattr(registry, "_entry_points", lambda: points)


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    """Its dice and its bots repeat. A test of seeds starts a `Server` of its own."""
    running = Server(tmp_path_factory.mktemp("server") / "tables.db", program="tests.seeded")
    yield running
    running.kill()


@pytest.fixture(scope="session")
def browser():
    """The system's Chromium if there is one, and else Playwright's own."""
    from playwright.sync_api import sync_playwright

    found = map(shutil.which, ("chromium-headless-shell", "chromium", "chromium-browser"))
    path = os.environ.get("CHROMIUM") or next(filter(None, found), None)
    with sync_playwright() as playwright:
        chromium = playwright.chromium.launch(executable_path=path, args=["--disable-background-networking"])
        yield chromium
        chromium.close()


@pytest.fixture
def page(new_page):
    return new_page()


@pytest.fixture
def new_page(browser, server):
    """Opens a page in a profile of its own, with instant bots. An error in a script fails the test."""
    from playwright.sync_api import expect

    expect.set_options(timeout=30_000)
    contexts, errors = [], []
    # The browser itself logs refused requests and lost connections, which some tests bring about.
    own = ("status of 400", "status of 401", "WebSocket connection to")

    def logged(line):
        if line.type == "error" and not any(part in line.text for part in own):
            errors.append(line.text)

    def opened(**settings):
        usual = {
            "base_url": server.url,
            "viewport": {"width": 1440, "height": 900},
            "reduced_motion": "reduce",
        }
        contexts.append(browser.new_context(**usual | settings))
        contexts[-1].add_init_script("localStorage['wartable.pace'] ??= 'Instant'")
        tab = contexts[-1].new_page()
        tab.on("pageerror", lambda error: errors.append(str(error)))
        tab.on("console", logged)
        return tab

    yield opened
    for context in contexts:
        context.close()
    assert not errors
