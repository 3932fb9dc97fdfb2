"""878 Vikings in Chromium, by clicking what the page offers."""

import re

from playwright.sync_api import expect

import wartable
from tests.screens import OFFERED, PHONE, audit, play_on
from tests.vikings.scenes import AT, Scene


def shire(page, name):
    return page.locator(f'.counter[data-place="{AT[name]}"]')


def tab_to(page, element, key="Tab"):
    for _ in range(30):
        if element.evaluate("element => element === document.activeElement"):
            break
        page.keyboard.press(key)
    expect(element).to_be_focused()


def stack(page, name):
    return page.locator(f'.vk-stack[data-place="{AT[name]}"]')


def test_the_set_up_page_starts_a_game_with_the_chosen_modules(page):
    page.goto("/")
    page.locator('[data-game="vikings"]').get_by_role("link", name="Set up").click()
    page.get_by_label("Viking Ships").check()
    page.get_by_label("Ragnar Lodbrok").check()
    page.get_by_role("button", name="By chance").click()
    audit(page)
    page.get_by_role("button", name="Start the game").click()

    expect(page.locator(".vk-fleet")).to_contain_text("Ragnar")
    expect(page.get_by_label("Hand of the Berserkers").locator(".vk-card:enabled")).to_have_count(0)
    expect(page.get_by_label("Hand of the Thegns")).to_have_count(0)


def test_a_landing_is_forecast_fought_and_replayed(page, server):
    game = Scene({"York": "2T"}, on=["ships", "ragnar"], invasions=["halfdan"], supply="none").game
    page.goto(f"/table/{server.seat(game, [None, 'normal'])}")
    page.locator(".vk-card:enabled:not(.event)").first.click()
    expect(page.locator(".prompt")).to_contain_text("Ragnar Lodbrok will land")
    shire(page, "Ripon").click()
    expect(page.locator(".refusal")).to_contain_text("VK-22")
    shire(page, "York").click()
    expect(page.locator(".vk-forecast")).to_contain_text("% to win")
    page.locator('[data-action="invade"]').click()
    expect(page.locator(".vk-battle .vk-roll").first).to_be_visible()
    expect(page.locator(".vk-army.vikings")).to_contain_text("Ragnar Lodbrok")
    expect(page.locator(".vk-stack .vk-ship")).to_have_count(1)

    page.get_by_role("button", name="Table", exact=True).click()
    page.get_by_role("button", name="Replay the game").click()
    expect(page.locator(".vk-battle")).to_contain_text("No battle yet")
    expect(page.locator(".vk-stack .vk-ship")).to_have_count(0)


def test_lagertha_takes_the_units_that_are_set_on_a_map_with_an_owners_borders(page, server):
    box = 'borders.Dorchester = ["Twynham", "Wilton", "London"]'
    game = Scene({"York": "2T"}, on=["lagertha"], box=box, invasions=["bjorn"], supply="none").game
    game.apply(0, {"type": "play-card", "card": "norsemen-03"})
    page.goto(f"/table/{server.seat(game, [None, 'normal'])}")
    expect(page.locator(".vk-wall, .vk-road")).to_have_count(2)
    page.get_by_role("button", name="Lagertha joins").click()
    page.get_by_role("button", name="Fewer Norsemen").click()
    page.get_by_role("button", name="More Berserkers").click()
    page.get_by_role("button", name="Lagertha joins").click()
    expect(page.locator(".vk-fleet").last.locator(".vk-count")).to_have_text(["2", "5"])
    shire(page, "York").click()
    expect(page.locator(".vk-forecast")).to_contain_text(["Björn Ironside: About", "Lagertha: About"])


def test_an_army_is_split_by_keyboard_plunders_the_last_church_and_wins(new_page, server):
    position = {
        "shires": {"Craven": {"berserker": 2, "norsemen": 3}},
        "modules": {"churches": {"standing": ["York"]}},
        "stage": "armies",
        "card": "norsemen-02",
    }
    game = wartable.new_game("vikings", 2, 1, {"modules": "all"}, position=position)
    page = new_page(color_scheme="dark")
    page.goto(f"/table/{server.seat(game, [None, 'random'])}")
    expect(stack(page, "York").locator(".vk-church")).to_be_visible()
    expect(page.locator(".vk-kingdoms:visible")).to_contain_text("Wessex: English")
    expect(page.locator(".vk-score")).to_have_attribute("aria-description", re.compile("hold no city"))
    tab_to(page, shire(page, "Craven"))
    page.keyboard.press("Enter")
    expect(page.locator(".prompt")).to_contain_text("Where to from Craven?")
    audit(page)
    tab_to(page, page.get_by_role("button", name="Fewer Berserkers"))
    page.keyboard.press("Enter")
    expect(page.get_by_role("button", name="Fewer Berserkers")).to_be_focused()
    tab_to(page, page.locator('.counter[tabindex="0"]'), "Shift+Tab")
    tab_to(page, shire(page, "York"), "PageDown")
    expect(page.locator(".board-note")).to_contain_text("The Vikings plunder it")
    page.keyboard.press("Enter")
    expect(page.locator("dialog.ending")).to_contain_text("every Church is plundered")
    expect(shire(page, "York")).to_have_attribute("aria-label", "York: 1 Berserker, 3 Norsemen")
    expect(page.locator(".vk-score")).to_have_attribute("aria-description", re.compile("^1 city: York"))


def test_the_last_round_with_all_modules_is_played_by_touch_in_italian(new_page, server):
    position = {
        "shires": {
            "York": {"berserker": 2, "norsemen": 4},
            "Lincoln": {"housecarl": 1, "thegn": 2},
            "Durham": {"thegn": 1},
            "London": {"housecarl": 2, "thegn": 2},
        },
        "modules": {"churches": {"standing": ["Lincoln", "London", "Exeter"]}},
        "invasions": ["bjorn"],
        "round": 7,
        "before": ["berserker"],
        "turn": "norsemen",
    }
    game = wartable.new_game("vikings", 2, 1, {"modules": "all"}, position=position)
    page = new_page(**PHONE, locale="it-IT")
    page.goto(f"/table/{server.seat(game, [None, 'random'])}")
    expect(page.locator(".vk-round")).to_contain_text("Round 7, l'ultimo")
    expect(page.locator(".choices")).to_contain_text(re.compile(r"Gioca Movimento \d×\d\d armat"))
    moves = f":is({OFFERED}):not(.vk-stepper button)"
    assert not play_on(page, 6, offered=moves, touch=True)
    audit(page)
    assert play_on(page, 300, offered=moves, touch=True)
    expect(page.locator("dialog.ending")).to_contain_text(re.compile("Trattato di Wedmore|stati scacciati"))
    expect(page.locator(".vk-battle .vk-roll").first).to_be_attached()
    audit(page)
