"""The home page, the set-up page and a guided game, in a browser."""

import re

from playwright.sync_api import expect

import wartable
from tests.screens import PHONE, audit, play_on
from tests.server.pages import next_game
from tests.serving import Server


def card(page, game):
    return page.locator(f'[data-game="{game}"]')


def test_the_home_page_shows_every_game_without_its_module_and_asks_for_a_servers_key(new_page, tmp_path):
    with Server(tmp_path / "tables.db", "--create-key", "apriti sésamo") as server:
        page, loaded = new_page(base_url=server.url, color_scheme="dark"), []
        page.on("request", lambda request: loaded.append(request.url))
        page.goto("/")
        expect(page.locator(".game .emblem svg:not(svg svg)")).to_have_count(7)
        expect(page.get_by_role("button", name="Learn to play")).to_have_count(7)
        assert [url for url in loaded if re.search(r"/web/games/\w+\.js", url)] == []
        audit(page)

        with page.expect_request("/api/tables") as sent:
            card(page, "risiko").get_by_role("button", name="Quick play").click()
        page.get_by_role("button", name="Cancel").click()
        quick = sent.value.post_data_json
        assert [player["bot"] for player in quick["players"]] == [None, "normal", "normal", "normal"]
        assert wartable.new_game(quick["game"], 4, 1, quick["options"]).view(0)["round"] == 1

        card(page, "classic").get_by_role("button", name="A kill for four cards").press("Enter")
        page.get_by_label("The key, from whoever").fill("apriti sésamo")
        page.get_by_role("button", name="OK", exact=True).click()
        expect(page.locator(".coach")).to_contain_text("A rival is down to two territories")
        expect(page.locator('.bar [data-action="done"]')).to_be_visible()  # which the step does not ask for


def test_a_newcomer_leaves_a_guide_comes_back_wins_by_touch_and_plays_again(new_page, server):
    page = new_page(**PHONE, locale="it-IT")
    page.goto("/")
    card(page, "risiko").get_by_role("button", name="Impara a giocare").tap()
    coach = page.locator(".coach")
    expect(coach).to_contain_text("Passo 1 di 11")
    expect(page.locator("[data-next]")).to_have_count(1)
    expect(coach.locator(".pointer")).to_be_visible()
    page.locator('.counter[data-place="6"]').dispatch_event("keydown", {"key": "Enter"})
    coach.get_by_role("button", name="Falla per me").tap()
    expect(coach).to_contain_text("Passo 2 di 11")
    expect(page.locator(".narrator")).to_contain_text(coach.locator(".speech b").last.inner_text())
    coach.get_by_role("button", name="Esci dalla guida").tap()
    expect(coach).to_be_hidden()
    expect(page.locator('.bar [data-action="done"]')).to_be_visible()
    assert page.locator("[data-next]").count() > 1

    page.evaluate("sessionStorage.clear()")  # as in a new tab
    page.reload()
    expect(coach).to_contain_text("Passo 2 di 11")
    for key in ("b", "Enter", "PageDown", "Enter"):
        page.keyboard.press(key)
    expect(page.locator('.bar [data-action="attack"]')).to_be_focused()
    assert play_on(page, 60, touch=True)
    expect(page.locator(".ending .farewell")).to_contain_text("Hai vinto")
    rematch = next_game(server, page.get_by_role("button", name="Rivincita"))
    assert rematch["snapshot"]["round"] == 0


def test_a_real_table_seats_people_and_asks_for_a_companion(new_page):
    page = new_page(**PHONE)
    page.goto("/new/classic")
    page.get_by_label("Name of Blue").fill("Bea")
    page.get_by_role("button", name="At a real table").tap()
    expect(page.get_by_label("Who plays Blue")).to_have_value("")
    page.get_by_role("button", name="On screen").tap()
    expect(page.get_by_label("Who plays Blue")).to_have_value("normal")
    page.get_by_role("button", name="At a real table").tap()
    page.get_by_role("button", name="A phone each").tap()
    expect(page.get_by_role("button", name="By post")).to_be_hidden()
    audit(page)
    with page.expect_request("/api/tables") as sent:
        page.get_by_role("button", name="Start the game").tap()
    asked = sent.value.post_data_json
    assert asked["companion"] is True
    assert asked["players"] == [{"name": name, "bot": None, "invited": True} for name in ("", "Bea", "", "")]
