"""Classic Risk in Chromium."""

import re

from playwright.sync_api import expect

import wartable
from tests.screens import OFFERED, PHONE, audit, play_on
from wartable.territory.earth import earth


def counter(page, name):
    return page.locator(f'.counter[data-place="{earth().find(name)}"]')


def last_stand(server, **position):
    lands = {"Japan": [1, 1], "Madagascar": [1, 1], "Mongolia": [0, 30], "South Africa": [0, 30]}
    game = wartable.new_game("classic", 2, 1, position={"territories": lands, "rest": [0, 1], **position})
    return f"/table/{server.seat(game, [None, 'normal'])}"


def test_a_set_is_traded_and_the_world_conquered_by_touch_in_italian(new_page, server):
    page = new_page(**PHONE, locale="it-IT")
    page.goto(last_stand(server, hands=[["Alberta cavalry", "Brazil cavalry", "wild"]]))
    expect(page.locator(".hand .best")).to_contain_text(["Alberta", "Brasile", "jolly"])
    expect(page.locator(".tally > :last-child").first).to_have_accessible_description(
        "Rinforzi, allo stato attuale: 27 13 per 40 territori "
        "+5 per Nord America +2 per Sud America +5 per Europa +2 per Oceania"
    )
    expect(counter(page, "Yakutsk")).to_have_accessible_name(re.compile("^Jacuzia: "))
    page.locator('[data-action="play-set"]').tap()
    expect(page.locator(".prompt")).to_contain_text("Piazza 31 armate")
    audit(page)
    page.get_by_role("button", name="Tutto", exact=True).tap()
    # With no way to stop, the board must find the second front at the other end of the world.
    assert play_on(page, 60, offered=f':is({OFFERED}):not([data-action="done"])', touch=True)
    expect(page.locator("dialog.ending h2")).to_contain_text("Red")
    audit(page)


def test_the_keyboard_has_one_stop_on_the_board_and_arrows_reach_every_place_on_offer(new_page, server):
    page = new_page(color_scheme="dark")
    page.goto(last_stand(server, stage="attack"))
    expect(page.locator("[data-next]")).to_have_count(2)
    expect(page.locator('.territory-board [tabindex="0"]')).to_have_count(1)
    page.keyboard.press("b")
    expect(counter(page, "South Africa")).to_be_focused()
    for key, reached in (
        ("Shift+ArrowUp", "Congo"),
        ("ArrowRight", "Mongolia"),
        ("PageDown", "South Africa"),
    ):
        page.keyboard.press(key)
        expect(counter(page, reached)).to_be_focused()
    for key in ("Enter", "ArrowRight", "Enter"):
        page.keyboard.press(key)
    expect(page.locator(".conquest")).to_be_visible()
    assert len({tool.bounding_box()["y"] for tool in page.locator(".bar-tool:visible").all()}) == 1
    audit(page)
    page.keyboard.press("Tab")
    expect(page.get_by_role("button", name="Throw once")).to_be_focused()
    page.keyboard.press("Enter")
    expect(page.locator('[data-event="throw"]')).to_contain_text("South Africa attacks Madagascar")
    expect(page.locator('[data-event="throw"] .dice-run .die')).to_have_count(3)
    expect(page.locator(".dice-tray")).to_have_class("dice-tray")  # its corner hides neither territory
