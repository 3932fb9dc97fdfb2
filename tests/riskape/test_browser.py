"""RiSkape in Chromium: from the map into a hex battle and back, on screen and with real miniatures."""

import pytest
from playwright.sync_api import expect

from tests.riskape.helpers import GENERALS, at, campaign
from tests.screens import OFFERED, PHONE, audit, play_on

SMALL = {"width": 1000, "height": 640}
HEAT = {"battle_format": "heat-of-battle"}
"""The armies meet at once."""


@pytest.fixture
def page(new_page):
    return new_page(viewport=SMALL)


def counter(page, territory):
    return page.locator(f'.counter[data-place="{at(territory)}"]')


def press(page, name):
    page.get_by_role("button", name=name).click()


def storm(page, server, bots, attackers, defenders):
    lands = {"Upper Bleakewoode": (0, attackers), "Bleakewoode": (1, defenders)}
    page.goto(f"/table/{server.seat(campaign(lands, GENERALS[:3], HEAT, supply='none'), bots)}")
    for name in ("Upper Bleakewoode", "Bleakewoode"):
        counter(page, name).press("Enter")
    page.keyboard.press("Tab")
    expect(page.get_by_role("button", name="Storm Bleakewoode")).to_be_focused()
    page.keyboard.press("Enter")


def test_a_campaign_is_won_by_touch_in_italian(new_page, server):
    lands = {"Upper Bleakewoode": (0, 9), "Bleakewoode": (1, 1), "Ekstrom": (None, 1)}
    page = new_page(**PHONE, locale="it-IT")
    game = campaign(lands, options=HEAT, supply="none", rest=(0, 1))
    page.goto(f"/table/{server.seat(game, [None, 'easy'])}")
    expect(page.locator(".panel")).to_contain_text("segnata da una torre")
    audit(page)
    for name in ("Upper Bleakewoode", "Bleakewoode"):
        counter(page, name).tap()
    page.get_by_role("button", name="Assalta").tap()
    expect(page.locator(".rs-council [data-next]").last).to_be_in_viewport()
    audit(page)
    # Heroscape's own test plays a battle by touch.
    by_bot = f':is({OFFERED}):not([data-action="fight"]:nth-child(odd))'
    assert play_on(page, 200, offered=by_bot, touch=True)
    expect(page.locator("dialog.ending h2")).to_contain_text("Red")
    audit(page)


def test_a_preset_is_changed_and_a_bad_combination_is_refused_on_the_set_up_page(page):
    page.goto("/new/riskape")
    page.get_by_label("Preset").select_option("first-game")
    expect(page.get_by_label("Rounds to play")).to_have_value("4")
    page.get_by_label("Endgame").select_option("homelands")
    expect(page.locator('[name="supply_lines"]')).to_be_checked()
    page.locator('[name="supply_lines"]').uncheck()
    page.locator('[name="two_generals"]').check()
    page.locator('[name="good_vs_evil"]').check()
    press(page, "Start the game")
    expect(page.locator(".failure")).to_contain_text("combines with Two Generals only for 2")
    audit(page)
    page.locator('[name="two_generals"]').uncheck()
    press(page, "Start the game")
    press(page, "Jandar")
    expect(page.locator(".panel")).to_contain_text("marked by a tower")
    expect(page.locator(".panel")).to_contain_text("Good vs Evil")
    expect(page.locator(".panel")).not_to_contain_text("Supply Lines")
    expect(page.locator('[data-event="picked-general"]').first).to_contain_text("leads Jandar")


def test_a_battle_is_taken_over_from_a_bot_drafted_and_handed_back(page, server):
    storm(page, server, [None, "normal", "normal"], 9, 1)
    page.get_by_label("Bots' speed").select_option("Paused")
    press(page, "Leave it to a bot")
    press(page, "Take over")
    expect(page.get_by_role("button", name="Hand over to a bot")).to_be_visible()
    page.get_by_label("Bots' speed").select_option("Instant")
    press(page, "Draft Nilfheim")
    expect(page.locator(".hs-battle")).to_be_visible()
    page.reload()
    press(page, "Map")
    expect(counter(page, "Bleakewoode")).to_be_visible()
    counter(page, "Bleakewoode").click()
    expect(page.locator(".board-note:visible")).to_contain_text("The Homeland of Utgar")
    press(page, "Hand over to a bot")
    expect(page.locator('[data-event="battle-decided"]')).to_contain_text("Red wins", timeout=90_000)
    expect(counter(page, "Bleakewoode")).to_have_attribute("data-owner", "0")


def test_a_real_table_prints_its_sheet_and_enters_its_survivors(new_page, server):
    page = new_page(viewport=SMALL, color_scheme="dark")
    page.add_init_script("window.print = () => {}")
    storm(page, server, [None] * 3, 4, 5)
    for waited in ("Red", "Blue"):
        expect(page.locator(".players li", has_text="you")).to_contain_text(waited)
        press(page, "Play it with real miniatures")
    expect(page.get_by_role("button", name="Castle Siege")).to_contain_text("one door")
    press(page, "Castle Siege")
    press(page, "Print the battle sheet")
    page.emulate_media(media="print")
    expect(page.locator(".rs-council")).to_be_hidden()
    for text in ("Budget: 100 points", "Budget: 125 points", "Zetacron", "Krug"):
        expect(page.locator(".rs-battle-sheet")).to_contain_text(text, use_inner_text=True)
    page.emulate_media(media="screen")

    audit(page)
    press(page, "Draft Krug")
    press(page, "Draft Omnicron Snipers")
    page.get_by_label("Left of Omnicron Snipers").fill("2")
    audit(page)
    press(page, "Enter these survivors")
    page.get_by_label("Left of Krug").fill("0")
    press(page, "Enter these survivors")
    for waited in ("Blue", "Red"):
        expect(page.locator(".players li", has_text="you")).to_contain_text(waited)
        press(page, "Confirm")
    expect(counter(page, "Bleakewoode")).to_have_attribute("aria-label", "Bleakewoode: Red, 2 tokens")
