"""The lab on a server, and its page."""

import re
import threading
import time
from contextlib import closing
from types import SimpleNamespace

import psutil
import pytest
from fastapi import HTTPException
from playwright.sync_api import expect

from tests.lab.helpers import DUEL, in_process
from tests.screens import PHONE, audit
from wartable.server import lab_runs
from wartable.server.settings import Settings
from wartable.server.store import Store

QUICK = {"pack": {"name": "duel.toml", "text": DUEL}}


def job(games=4, bots=("random", "random"), options=QUICK, settings=1):
    return {"game": "banners", "games": games, "settings": [{"bots": bots, "options": options}] * settings}


class Idle(lab_runs.Run):
    """A run of another kind, which lasts until it is stopped."""

    def __init__(self):
        super().__init__(SimpleNamespace(games=1))
        self.stopping = threading.Event()

    def play(self):
        return not self.stopping.wait()

    def stop(self):
        self.stopping.set()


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
        assert http.post(f"/api/lab/jobs/{second}/stop", headers=key).json()["state"] == "stopped"
        http.served.state.runs.start(other := Idle())
        assert http.post("/api/lab/jobs", json=job(), headers=key).status_code == 429
        assert http.get(f"/api/lab/jobs/{other.id}").status_code == 404
        assert http.get(f"/api/lab/prices/{first}").status_code == 404
        assert [run["id"] for run in http.post("/api/lab/my-jobs", json=[other.id, first]).json()] == [first]
        other.end()
        table = {"game": "risiko", "players": [{}, {}]}
        assert http.post("/api/tables", json=table, headers=key).status_code == 201
        assert until(http, first, lambda status: status["played"])["state"] == "running"

        stopped = http.post(f"/api/lab/jobs/{first}/stop", headers=key).json()
        assert stopped["state"] == "stopped"
        assert http.get(f"/api/lab/jobs/{first}/report.json").json()["games"] == stopped["played"] < 10_000
        italian = {"accept-language": "it"}
        for form, word in (("fragment", "Vittorie per posto"), ("json", '"Red"'), ("csv", "seats,Red")):
            assert word in http.get(f"/api/lab/jobs/{first}/report.{form}", headers=italian).text
        assert set(psutil.Process().children()) <= before
        wanted = {"setting": 0, "number": 10_001}
        assert http.post(f"/api/lab/jobs/{first}/tables", json=wanted).status_code == 401
        assert http.post(f"/api/lab/jobs/{first}/tables", json=wanted, headers=key).status_code == 400
        assert http.get("/api/lab/jobs/unknown").status_code == 404


def test_a_new_run_pushes_out_only_the_oldest_finished_run_of_its_own_kind(monkeypatch):
    monkeypatch.setattr(lab_runs, "MAX_KEPT", 2)
    runs = [type("Other", (Idle,), {})(), Idle(), Idle(), Idle()]
    with closing(lab_runs.Runs()) as jobs:
        for run in runs:
            jobs.start(run)
            if run is not runs[1]:
                run.end()
        assert list(jobs.by_id.values()) == [runs[0], runs[1], runs[3]]
        with pytest.raises(HTTPException, match="no such run"):
            jobs.find(runs[2].id, Idle)
    assert runs[1].state == "stopped"


def change(setting, option):
    setting.get_by_label("Option to change").select_option(option)
    setting.get_by_role("button", name="Change this option").click()


def test_a_designer_compares_two_settings_of_a_pack_and_a_phone_reads_the_report_in_italian(new_page):
    page = new_page(color_scheme="dark")
    page.goto("/")
    page.get_by_role("link", name="Lab").click()
    page.get_by_label("Game", exact=True).select_option("banners")
    expect(page.get_by_label("Buy the armies by lot")).to_be_visible()
    page.get_by_label("Games", exact=True).fill("4")
    first, second = (page.get_by_role("region", name=f"Setting {letter}") for letter in "AB")
    page.get_by_role("button", name="Compare with another setting").click()
    expect(second.get_by_label("Option to change")).to_be_focused()
    change(first, "pack")
    duel = {"name": "duel.toml", "mimeType": "text/plain", "buffer": DUEL.encode()}
    first.locator("[type=file]").set_input_files(duel)
    page.evaluate("document.querySelector('[type=file]').files[0].arrayBuffer()")  # as the page reads it
    first.get_by_label("Bot 2").select_option("random")
    copy = second.get_by_role("button", name="Copy A")
    copy.click()
    expect(second.locator("[type=file]")).to_have_value(re.compile("duel.toml"))
    expect(copy).to_be_focused()
    page.get_by_role("button", name="Compare", exact=True).click()
    expect(page.get_by_role("alert")).to_contain_text("Settings A and B are alike")
    change(second, "free_attack")
    second.get_by_role("button", name="A sure wound").click()
    wide = page.viewport_size
    page.set_viewport_size(PHONE["viewport"])
    audit(page)
    page.set_viewport_size(wide)
    page.get_by_role("button", name="Compare", exact=True).click()

    against = "B: Free attack = A sure wound, against A: Free attack = One die"
    expect(page.get_by_role("heading", name=against)).to_be_visible()
    expect(page.locator(".headline")).to_contain_text("went just as in A")
    expect(page.locator(".card").first).to_have_css("border-top-style", "solid")
    expect(page.locator(".heat").first).to_be_visible()
    audit(page)
    with page.expect_download() as download:
        page.get_by_role("link", name="HTML").click()
    assert "<style>" in download.value.path().read_text("utf-8")

    report = page.url
    page.get_by_role("button", name="Game 1").last.click()
    expect(page.get_by_role("dialog", name=re.compile(r"Victory for \w+ \(\w+\)"))).to_be_visible()
    page.get_by_role("button", name="Replay", exact=True).click()
    expect(page.get_by_label("Timeline")).to_be_visible()
    page.close()

    phone = new_page(**PHONE, locale="it-IT")
    phone.goto(report)
    expect(phone.get_by_role("status")).to_have_text("Prova conclusa: 4 partite per configurazione.")
    phone.get_by_role("row", name="Rosso").get_by_text(re.compile(r"\d,\d–\d+,\d%")).first.tap()
    expect(phone.locator(".tip")).to_contain_text("La percentuale in queste partite")
    expect(phone.locator("main :is(title, [title])")).to_have_count(0)
    audit(phone)
