"""The lab on a server, and its page."""

import time
from contextlib import closing
from types import SimpleNamespace

import psutil
import pytest
from playwright.sync_api import expect

from tests.lab.helpers import DUEL, in_process
from wartable.server.settings import Settings
from wartable.server.store import Store

QUICK = {"pack": {"name": "duel.toml", "text": DUEL}}


def job(games=4, bots=("random", "random"), options=QUICK, settings=1):
    return {"game": "banners", "games": games, "settings": [{"bots": bots, "options": options}] * settings}


def until(http, job_id, reached):
    deadline = time.monotonic() + 60
    while not reached(status := http.get(f"/api/lab/jobs/{job_id}").json()):
        assert time.monotonic() < deadline, status
        time.sleep(0.1)
    return status


@pytest.mark.parametrize(
    ("asked", "cause"),
    [
        (job(bots=["random", "tests/lab/helpers.py:Loud"]), "unknown bot"),
        (job(bots=["random", "random:Random"]), "unknown bot"),
        (job(options={"pack": "pyproject.toml"}), "option pack must be"),
        (job(options={"max_rounds": 201}), "at most 200 rounds"),
        (job(games=5001, settings=2), "1 to 5,000 games"),
        (job(games=0), "from 1 to"),
        (job(settings=5), "1 to 4 settings"),
        ({**job(), "measures": ["fun"]}, "unknown measure"),
    ],
)
def test_a_browser_may_name_no_path_and_ask_for_no_more_than_the_limits(server, asked, cause):
    answer = server.http.post("/api/lab/jobs", json=asked)
    assert (answer.status_code, cause in answer.json()["error"]) == (400, True)


def test_jobs_need_the_key_run_two_at_once_beside_tables_and_stop_with_their_games_so_far(tmp_path):
    key, before = {"Authorization": "Bearer sesame"}, set(psutil.Process().children())
    with (
        closing(Store(str(tmp_path / "db"))) as store,
        in_process(store, Settings(create_key="sesame")) as http,
    ):
        assert http.post("/api/lab/jobs", json=job()).status_code == 401
        answers = [http.post("/api/lab/jobs", json=job(10_000), headers=key) for _ in range(3)]
        assert [answer.status_code for answer in answers] == [201, 201, 429]
        first, second = (answer.json()["id"] for answer in answers[:2])
        assert http.post(f"/api/lab/jobs/{second}/stop").status_code == 401
        http.post(f"/api/lab/jobs/{second}/stop", headers=key)
        http.served.state.pricings["other"] = SimpleNamespace(state="running")
        assert http.post("/api/lab/jobs", json=job(), headers=key).status_code == 429
        http.served.state.pricings.clear()
        table = {"game": "risiko", "players": [{}, {}]}
        assert http.post("/api/tables", json=table, headers=key).status_code == 201
        assert until(http, first, lambda status: status["played"])["state"] == "running"
        http.post(f"/api/lab/jobs/{first}/stop", headers=key)

        stopped = until(http, first, lambda status: status["state"] != "running")
        assert stopped["state"] == "stopped"
        assert http.get(f"/api/lab/jobs/{first}/report.json").json()["games"] == stopped["played"] < 10_000
        until(http, second, lambda status: status["state"] == "stopped")
        assert set(psutil.Process().children()) <= before
        wanted = {"setting": 0, "number": 10_001}
        assert http.post(f"/api/lab/jobs/{first}/tables", json=wanted).status_code == 401
        assert http.post(f"/api/lab/jobs/{first}/tables", json=wanted, headers=key).status_code == 400
        assert http.get("/api/lab/jobs/unknown").status_code == 404


def test_a_designer_compares_two_levels_and_opens_a_game_in_the_replay(page):
    page.goto("/")
    page.get_by_role("link", name="Lab").click()
    page.get_by_label("Games", exact=True).fill("2")
    first, second = (page.get_by_role("region", name=f"Setting {letter}") for letter in "AB")
    first.get_by_role("button", name="2", exact=True).click()
    first.get_by_label("Bot 2").select_option("random")
    second.get_by_role("button", name="Copy A").click()
    second.get_by_role("button", name="Change this option").click()
    second.get_by_role("button", name="Expert").click()
    page.get_by_role("button", name="Compare").click()

    expect(page.get_by_role("heading", name="B: level=expert, against A: level=base")).to_be_visible()
    expect(page.locator(".headline")).to_contain_text("no real difference")
    expect(page.locator(".card").first).to_have_css("border-top-style", "solid")
    expect(page.locator(".heat").first).to_be_visible()
    with page.expect_download() as download:
        page.get_by_role("link", name="HTML").click()
    assert "<style>" in download.value.path().read_text("utf-8")

    page.get_by_role("button", name="Game 1").last.click()
    expect(page.get_by_role("dialog", name="Red (normal) wins")).to_be_visible()
    page.get_by_role("button", name="Replay", exact=True).click()
    expect(page.get_by_label("Timeline")).to_be_visible()
