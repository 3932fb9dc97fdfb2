"""Oil & Politics in Chromium, by clicking what the page offers."""

import pytest
from playwright.sync_api import expect

import wartable
from tests.oil.scenes import HOMES, Scene, alliance, at, term
from tests.screens import PHONE, audit, play_on
from wartable.core.registry import game_type

USUAL_ORDERS = game_type("oil").usual_orders
# The player builds on the first site picked, and throws at least once before ending the attacks.
TOO_SOON = 'body:not(:has([data-event^=throw])) .bar:has([href$="OP-20"]) :is([data-action=done], .arm)'
PASSED_OVER = f".quiet, .more-odds, [aria-pressed], [data-action=offer], {TOO_SOON}"
ON_OFFER = f".bar .choices button:enabled:not({PASSED_OVER}), main:not(:has([data-action=build])) [data-next]"


@pytest.fixture
def page(new_page):
    """The smallest window with the panels beside the map, since painting takes most of the time."""
    return new_page(viewport={"width": 900, "height": 600})


def prepared(territories, options=None, **position):
    """Blue and Green hold little, and Yellow all that is not named."""
    position = {"territories": HOMES | territories, "rest": [3, 1], "food": [9, 0, 0, 99], **position}
    game = wartable.new_game("oil", 4, 1, options, position=position)
    for seat in range(4):
        game.set_orders(seat, USUAL_ORDERS)
    return game


def sit(page, server, game):
    """Red is the person. The easy bots make no offers that could get in the way."""
    page.goto(f"/table/{server.seat(game, [None, 'easy', 'easy', 'easy'])}")


def counter(page, name):
    return page.locator(f'.counter[data-place="{at(name)}"]')


def click(page, *names):
    for name in names:
        page.wait_for_function("() => !document.body.ariaBusy")
        counter(page, name).click()


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def test_a_last_turn_with_weapons_is_played_to_its_end_by_touch_in_italian(new_page, server):
    page = new_page(**PHONE, locale="it-IT")
    held = {"Asia": [0, 1], "Australia": [0, 1], "Peru": [0, 3], "Brazil": [0, 1], "Egypt": [0, 20]}
    position = {"territories": held, "rest": [1, 1], "oil": [0, 2], "round": 2}
    game = wartable.new_game("oil", 2, 1, {"last_turn": 2, "nuclear_turn": 1}, position=position)
    for seat in range(2):
        game.set_orders(seat, USUAL_ORDERS)
    page.goto(f"/table/{server.seat(game, [None, 'easy'])}")
    page.get_by_role("button", name="Proponi uno scambio").tap()
    page.get_by_role("button", name="Di più").first.tap()
    expect(page.locator(".read-back")).to_have_text("Red dà a Blue 1 di cibo.")
    expect(page.get_by_label("Difesa di Jacuzia")).to_be_attached()
    audit(page)
    page.get_by_role("button", name="Invia l'offerta").tap()
    assert play_on(page, 150, offered=ON_OFFER, touch=True)
    expect(page.locator("[data-event^=throw]").first).to_contain_text("Red attacca")
    expect(page.locator("dialog.ending")).to_contain_text("più territori di tutti dopo l'ultimo turno")
    audit(page)


def test_an_icbm_is_launched_and_the_answer_answered_by_keyboard(new_page, server):
    page = new_page(color_scheme="dark")
    silos = [["Peru", 0, 2], ["Ukraine", 1, 1]]
    game = Scene({"Peru": [0, 5], "Ukraine": [1, 20]}, icbms=silos).game
    game.set_orders(1, ["strike-back"])
    sit(page, server, game)
    page.get_by_role("button", name="Launch an ICBM…").press("Enter")
    expect(page.locator("[data-next]:focus")).to_have_count(1)
    page.get_by_role("button", name="Ukraine: Blue, 20 armies").press("Enter")
    expect(page.locator(".strike-order")).to_contain_text(
        "with 20 armies. Its owner can first launch the 1 ICBM"
    )
    audit(page)
    page.keyboard.press("Enter")
    expect(page.locator(".prompt")).to_contain_text("An ICBM is about to hit Peru")
    expect(page.locator(".trails > g")).to_have_count(2)
    for key in ("ArrowUp", "Enter", "Enter"):
        page.keyboard.press(key)
    expect(page.locator(".wasteland")).to_have_count(3)


def test_in_one_visit_an_offer_is_countered_talks_stay_text_and_orders_are_given_ahead(page, server):
    held = {name: [0, 1] for name in ("Venezuela", "Argentina", "Egypt")} | {"Peru": [1, 1], "Brazil": [1, 1]}
    game = prepared(held, {"steps": "ahead", "nuclear_turn": 1}, stage=2)
    game.apply(1, {"type": "offer", "kind": "trade", "to": [0], "terms": [term(0, 1, "food", 20)]})
    for bot in (1, 2, 3):
        game.apply(bot, {"type": "done"})
    sit(page, server, game)
    expect(page.locator(".offer-card")).to_contain_text("Red gives Blue 20 food.")
    expect(page.get_by_role("button", name="Accept")).to_be_disabled()
    press(page, "Counter…")
    expect(page.locator(".read-back")).to_have_text("You do not have all that you would give.")
    page.get_by_label("Red gives food: now").fill("2")
    page.get_by_label("Blue gives oil: now").fill("2")
    page.get_by_label("Conceal it").check()
    expect(page.locator(".read-back")).to_have_text(
        "Red gives Blue 2 food. Blue gives Red 2 oil. Nobody else will know."
    )
    press(page, "Send the offer")
    expect(page.locator('[data-stock="oil"] b')).to_have_text("8")

    page.get_by_text("Private talks").click()
    page.locator(".talks").get_by_label("Green").check()
    page.get_by_label("Remark").fill("<i>Friends?</i>")
    press(page, "Say")
    expect(page.locator('[data-event="said"]')).to_have_text("Red to Green: <i>Friends?</i>")

    page.get_by_text("Defence orders").click()
    page.get_by_label("Defence of Venezuela").select_option("retreat")
    click(page, "Venezuela")
    press(page, "Build ICBMs in Venezuela")
    expect(page.get_by_text("How many")).to_be_visible()
    press(page, "Build ICBMs in Venezuela")
    expect(page.locator(".ahead")).to_contain_text("Build ICBMs in Venezuela: 2.")
    # Each new state sets the list to what the server holds.
    expect(page.get_by_label("Defence of Venezuela")).to_have_value("retreat")


def test_a_military_step_with_spoils_an_insurgent_a_joint_attack_a_civil_war_and_a_surrender(page, server):
    stocks = {"oil": [30, 0, 16, 0], "produced": [4], "guests": [["Peru", 0, 3]]}
    held = {"Ukraine": [0, 6], "China": [0, 40]}
    game = prepared(held, stage="reinforce", treaties=[alliance(0, 1)], **stocks)
    for victor in (0, 1):
        game.set_orders(victor, set(USUAL_ORDERS) - {"split-evenly"})
    game.apply(2, {"type": "surrender", "to": 0})
    game.apply(1, {"type": "divide", "parts": [3, 1]})
    sit(page, server, game)
    page.get_by_label("Parts for Red").fill("3")
    press(page, "Divide so")
    expect(page.locator('[data-stock="oil"] b')).to_have_text("36")

    expect(page.locator(".counter[data-next]")).to_have_count(3)
    press(page, "An insurgent…")
    expect(page.locator('.counter[data-next][data-owner="3"]')).to_have_count(37)
    click(page, "Peru")
    press(page, "Place an insurgent in Peru")
    press(page, "All")
    click(page, "Ukraine")
    expect(page.locator(".prompt")).to_contain_text("Attack")

    click(page, "Ukraine", "Ural")
    expect(page.locator(".odds")).to_contain_text("8 against 1: >99.9% to win")
    page.get_by_label("+39 from China").check()
    expect(page.locator(".odds")).to_contain_text("47 against 1: about 99% to win")
    press(page, "Press on")
    press(page, "Move in")
    expect(counter(page, "Ural")).to_have_attribute("data-owner", "0")

    page.keyboard.press("Escape")
    press(page, "Claim Peru for Red")
    expect(page.locator('[data-event="challenged"]')).to_be_visible()
    page.get_by_role("button", name="Attack Yellow inside Peru").click()
    press(page, "Throw once")
    expect(counter(page, "Peru")).to_have_attribute("data-owner", "0")

    press(page, "Surrender…")
    press(page, "Surrender unconditionally to Yellow")
    peace = page.locator(".treaties li", has_text="Red surrendered to Yellow")
    peace.get_by_text("3 payments each turn").click()
    expect(peace).to_contain_text("Red pays Yellow 1/2 of each turn's oil production.")


def test_the_guide_puts_the_forms_away_until_it_is_left(page, server):
    table = server.http.post("/api/scenes", json={"game": "oil", "scene": "guide"}).json()["id"]
    page.goto(f"/table/{table}")
    forms = page.locator('[data-action="counter"], .deeds, .defence, .talks').filter(visible=True)
    expect(page.get_by_role("button", name="Accept")).to_be_visible()
    expect(forms).to_have_count(0)
    press(page, "Leave the guide")
    expect(forms).to_have_count(4)
