"""The odds calculator on its page and at a table, and its routes."""

import asyncio
from concurrent.futures import ThreadPoolExecutor

import pytest
from playwright.sync_api import expect

from tests.positions import first, skirmish
from tests.risiko.positions import duel
from tests.screens import PHONE, audit
from wartable.core.calculator import Question
from wartable.lab import odds as lab_odds
from wartable.server import odds as odds_routes
from wartable.server.settings import TooFast


def test_on_a_phone_in_italian_the_page_answers_its_address_follows_the_form_and_names_a_mistake(new_page):
    page = new_page(**PHONE, locale="it-IT", color_scheme="dark")
    page.goto("/odds?rules=RiSkape&attackers=10&defenders=8")
    expect(page.locator(".verdict")).to_have_text("72,4% di vincere (calcolo esatto)")
    expect(page.locator('[data-chart="wins"] rect')).to_have_count(10)
    expect(page.locator(".footings tr").last).to_have_text("Continua con87655432")
    page.locator('[data-chart="wins"] g').last.tap()
    expect(page.locator(".tip")).to_have_text("Attaccanti rimasti: 10. Probabilità: 1,9%.")
    page.get_by_label("Poi").fill("2, x")
    expect(page.get_by_role("alert")).to_have_text("Poi: x non è un numero intero")
    page.get_by_label("Poi").fill("0")
    expect(page.get_by_role("alert")).to_have_text("Ogni territorio successivo deve avere un difensore")

    page.get_by_label("Poi").fill("2, 1")
    expect(page.get_by_label("Regole")).to_have_value("riskape")
    page.get_by_label("Regole").select_option("oil")
    page.get_by_text("Opzioni", exact=True).tap()
    page.get_by_label("Petrolio in attacco").fill("5")
    expect(page.locator(".chain li").last).to_have_text("0%Territorio 3, difeso da 1")
    expect(page.get_by_text("Petrolio speso in attacco, in media")).to_be_visible()
    assert "oil=5" in page.url
    audit(page)
    page.get_by_label("Petrolio in attacco").fill("201")
    expect(page.get_by_role("alert")).to_have_text("Petrolio in attacco: indica un numero da 1 a 200")
    page.get_by_label("Petrolio in attacco").fill("")
    page.get_by_label("Attaccanti", exact=True).fill("5001")
    expect(page.get_by_role("alert")).to_contain_text("da 1 a 5000")


def test_at_a_table_the_whole_odds_are_those_of_the_attack_in_hand(page, server):
    game = duel(9, 4, level="expert", supply="none")
    page.goto(f"/table/{server.seat(game, [None, 'random', 'random'])}")
    page.get_by_role("button", name="Drovgard").click()
    page.get_by_role("button", name="Brenmark").click()
    page.get_by_label("Stop when this many are left").fill("3")
    chance = f"{lab_odds.odds(Question('risiko-expert', 6, 4))['p_win']:.1%}"
    expect(page.locator(".conquest")).to_have_text(chance)
    page.get_by_role("button", name="More odds").click()
    expect(page.locator("dialog .verdict")).to_have_text(f"{chance} to win (exact)")
    audit(page)
    page.keyboard.press("Escape")
    expect(page.get_by_role("button", name="Attack until")).to_be_visible()


def test_only_a_seat_s_holder_learns_its_question_and_only_for_a_legal_attack(server):
    game = skirmish()
    attack = first(game, "attack").to_json()
    route = f"/api/tables/{server.seat(game, [None, 'random', 'random'])}/odds"
    asked = {"seat": 0, "action": attack}
    assert server.http.post(route, json=asked).json()["attackers"] == 4
    assert server.http.post(route, json={"seat": 0, "action": {"type": "done"}}).json() is None
    assert server.http.post(route, json={"seat": 0, "action": attack | {"source": 900}}).status_code == 400
    assert server.http.post(route, json=asked | {"seat": 7}).status_code == 403
    assert server.http.post(route, json=asked, headers={"X-Forwarded-For": "192.0.2.1"}).status_code == 403


@pytest.mark.parametrize(
    ("wrong", "cause"),
    [
        ({"attackers": 10**15}, "from 1 to 5000"),
        ({"attackers": "many"}, "attackers"),
        ({"rules": "chess"}, "unknown rules"),
        ({"then": [1] * 10_000}, "at most 20 territories"),
        ({"options": {"stop_below": [50]}}, "from 1 to 99"),
    ],
)
def test_the_route_names_what_it_refuses(server, wrong, cause):
    reply = server.http.post("/api/odds", json={"rules": "classic", "attackers": 3, "defenders": 2} | wrong)
    assert reply.status_code == 400
    assert cause in reply.json()["error"]


def test_questions_beyond_the_queue_are_turned_away(monkeypatch):
    monkeypatch.setattr(odds_routes, "worker_pool", lambda workers: None)  # the loop's own threads

    async def crowd():
        reckoner = odds_routes.Reckoner()
        asked = [reckoner.answer(Question("classic", 1, 1)) for _ in range(odds_routes.MOST_WAITING + 1)]
        return await asyncio.gather(*asked, return_exceptions=True)

    with ThreadPoolExecutor(1) as thread:  # Playwright keeps a loop running in this one
        *answered, last = thread.submit(asyncio.run, crowd()).result()
    assert [found["p_win"] for found in answered] == pytest.approx([15 / 36] * odds_routes.MOST_WAITING)
    assert isinstance(last, TooFast)
