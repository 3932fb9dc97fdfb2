"""878 Vikings in Chromium, by clicking what the page offers."""

import re
from urllib.parse import urlparse

from playwright.sync_api import expect

import wartable
from tests.screens import OFFERED, PHONE, audit, play_on
from tests.vikings.scenes import AT, Scene

OWN_BOX = """
borders.Dorchester = ["Twynham", "Wilton", "London"]
cards.norsemen-03 = { armies = 3, moves = 1 }
"""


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


def test_the_set_up_page_starts_a_game_with_the_chosen_modules(page, server):
    page.goto("/new/vikings")
    page.get_by_label("Viking Ships").check()
    page.get_by_label("Ragnar Lodbrok").check()
    page.get_by_role("button", name="By chance").click()
    audit(page)
    page.route("**/table/*", lambda route: route.fulfill(content_type="text/html", body=""))
    page.get_by_role("button", name="Start the game").click()
    page.wait_for_url("**/table/*")
    with server.client(urlparse(page.url).path.split("/")[-1]) as client:
        view = client.state["view"]
    assert (view["fleets"][0]["leader"], list(view["modules"])) == ("ragnar", ["ships"])


def read_the_table(page):
    expect(page.locator(".vk-fleet")).to_contain_text("Ragnar")
    expect(page.locator(".vk-wall, .vk-road")).to_have_count(2)
    expect(stack(page, "York").locator(".vk-church")).to_be_visible()
    expect(page.locator(".vk-score")).to_have_attribute("aria-description", re.compile("hold no city"))
    expect(page.get_by_label("Hand of the Berserkers").locator("button")).to_have_count(0)
    expect(page.get_by_label("Hand of the Thegns")).to_have_count(0)
    page.get_by_role("button", name="Kingdoms").click()
    expect(page.locator(".vk-kingdoms")).to_contain_text("Wessex: English")
    expect(page.locator(".vk-drawers")).to_be_in_viewport(ratio=1)
    page.get_by_role("button", name="Pieces").click()
    expect(page.locator(".vk-drawers")).to_be_in_viewport(ratio=1)
    mark, figure = (page.locator(f".players {kind}").first for kind in (".seat-mark path", ".vk-berserker"))
    assert re.sub(r"[\d.]", "", mark.get_attribute("d")) == re.sub(r"\d", "", figure.get_attribute("d"))


def land_two_invaders(page):
    page.locator("button.vk-card").first.click()
    page.get_by_role("button", name="Lagertha joins").click()
    page.get_by_role("button", name="Fewer Norsemen").click()
    page.get_by_role("button", name="More Berserkers").click()
    page.get_by_role("button", name="Lagertha joins").click()
    expect(page.locator(".vk-fleet").last.locator(".vk-count")).to_have_text(["4", "6"])
    shire(page, "Craven").click()
    expect(page.locator(".refusal")).to_contain_text("VK-22")
    shire(page, "Whitby").click()
    expect(page.locator(".vk-forecast")).to_contain_text(["Ragnar Lodbrok: About", "Lagertha: About"])
    page.get_by_role("button", name="Land Lagertha").click()
    expect(page.locator(".prompt")).to_contain_text("Ragnar Lodbrok will land")
    shire(page, "Louth").click()
    expect(page.locator(".vk-forecast")).to_contain_text("% to win")
    page.locator('[data-action="invade"]').click()
    expect(page.locator(".vk-army.vikings")).to_contain_text("Ragnar Lodbrok")
    expect(page.locator(".vk-battle .vk-roll").first).to_be_visible()
    expect(page.locator(".vk-fold")).to_have_attribute("aria-expanded", "true")
    expect(page.locator(".vk-stack .vk-ship")).to_have_count(2)
    expect(page.locator(".prompt")).to_contain_text("Pick an army")


def split_an_army_by_keyboard(page):
    tab_to(page, shire(page, "Ripon"), "Shift+Tab")
    page.keyboard.press("Enter")
    expect(page.locator(".prompt")).to_contain_text("Where to from Ripon?")
    audit(page)
    tab_to(page, page.get_by_role("button", name="Fewer Berserkers"))
    page.keyboard.press("Enter")
    expect(page.get_by_role("button", name="Fewer Berserkers")).to_be_focused()
    tab_to(page, page.locator('.counter[tabindex="0"]'), "Shift+Tab")
    tab_to(page, shire(page, "York"), "PageDown")
    expect(page.locator(".board-note")).to_contain_text("The Vikings plunder it")
    page.keyboard.press("Enter")
    expect(shire(page, "York")).to_have_attribute("aria-label", "York: 1 Berserker, 3 Norsemen")


def test_two_invaders_land_and_an_army_plunders_the_last_church_on_a_low_dark_screen(new_page, server):
    scene = Scene(
        {"Ripon": "2B 3N", "Whitby": "1T", "Louth": "1T"},
        on=["churches", "kingdoms", "ships", "ragnar", "lagertha"],
        modules={"churches": {"standing": ["York"]}},
        box=OWN_BOX,
        invasions=["halfdan"],
        supply="none",
    )
    page = new_page(color_scheme="dark", viewport={"width": 1280, "height": 800})
    page.goto(f"/table/{server.seat(scene.game, [None, 'random'])}")
    read_the_table(page)
    land_two_invaders(page)
    split_an_army_by_keyboard(page)
    expect(page.locator("dialog.ending")).to_contain_text("every Church is plundered")
    expect(page.locator(".vk-score")).to_have_attribute("aria-description", re.compile("^1 city: York"))

    page.locator("dialog.ending").get_by_role("button", name="Replay").click()
    expect(page.locator(".vk-battle")).to_contain_text("No battle yet")
    expect(page.locator(".vk-stack .vk-ship")).to_have_count(0)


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
