"""The home page, the set-up page and a guided game, in a browser."""

import re

from playwright.sync_api import expect

from tests.screens import PHONE, audit, play_on


def card(page, game):
    return page.locator(f'[data-game="{game}"]')


def test_the_home_page_shows_every_game_without_loading_its_module(new_page):
    page, loaded = new_page(color_scheme="dark"), []
    page.on("request", lambda request: loaded.append(request.url))
    page.goto("/")
    expect(page.locator(".game .emblem svg:not(svg svg)")).to_have_count(7)
    expect(page.get_by_role("button", name="Learn to play")).to_have_count(7)
    assert [url for url in loaded if re.search(r"/web/games/\w+\.js", url)] == []
    audit(page)

    card(page, "classic").get_by_role("button", name="A kill for four cards").press("Enter")
    expect(page.locator(".coach")).to_contain_text("A rival is down to two territories")
    expect(page.locator('.bar [data-action="done"]')).to_be_visible()  # which the step does not ask for


def test_a_newcomer_wins_a_guided_game_by_touch_and_may_leave_the_next(new_page):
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
    page.reload()
    expect(coach).to_contain_text("Passo 2 di 11")
    assert play_on(page, 60, touch=True)
    expect(coach).to_contain_text("Hai vinto")

    opened = page.request.post("/api/scenes", data={"game": "risiko", "scene": "guide"}).json()
    page.goto(f"/table/{opened['id']}")
    coach.get_by_role("button", name="Esci dalla guida").tap()
    expect(coach).to_be_hidden()
    expect(page.locator("[data-next]")).to_have_count(21)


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
