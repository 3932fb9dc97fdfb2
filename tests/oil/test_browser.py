"""Oil & Politics in Chromium, by clicking what the page offers."""

from playwright.sync_api import expect

import wartable
from tests.oil.scenes import HOMES, Scene, alliance, at
from tests.screens import OFFERED, PHONE, audit, play_on
from wartable.core.registry import game_type

ON_OFFER = OFFERED.replace(".quiet", ".quiet, .more-odds") + ", .offer-form footer button:not(.primary)"


def sit(page, server, territories, offer=None, options=None, **position):
    """Red is the person. Blue and Green hold little, and Yellow all that is not named."""
    position = {"territories": HOMES | territories, "rest": [3, 1], "food": [9, 0, 0, 99], **position}
    game = wartable.new_game("oil", 4, 1, options, position=position)
    for seat in range(4):
        game.set_orders(seat, game_type("oil").usual_orders)
    if offer:
        game.apply(1, offer)
    page.goto(f"/table/{server.seat(game, [None, 'normal', 'normal', 'normal'])}")


def click(page, *names):
    for name in names:
        page.wait_for_function("() => !document.body.ariaBusy")
        page.locator(f'.counter[data-place="{at(name)}"]').click()


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def test_a_last_turn_with_weapons_is_played_to_its_end_by_touch_in_italian(new_page, server):
    page = new_page(**PHONE, locale="it-IT")
    held = {"Asia": [0, 1], "Australia": [0, 1], "Peru": [0, 3], "Brazil": [0, 1], "Egypt": [0, 20]}
    position = {"territories": held, "rest": [1, 1], "oil": [0, 2], "round": 2}
    game = wartable.new_game("oil", 2, 1, {"last_turn": 2, "nuclear_turn": 1}, position=position)
    for seat in range(2):
        game.set_orders(seat, game_type("oil").usual_orders)
    page.goto(f"/table/{server.seat(game, [None, 'easy'])}")
    page.get_by_role("button", name="Proponi uno scambio").tap()
    page.get_by_role("button", name="Di più").first.tap()
    expect(page.locator(".read-back")).to_have_text("Red dà a Blue 1 di cibo.")
    audit(page)
    page.get_by_role("button", name="Invia l'offerta").tap()
    assert play_on(page, 150, offered=ON_OFFER, touch=True)
    expect(page.locator("dialog.ending")).to_contain_text("più territori di tutti dopo l'ultimo turno")
    audit(page)


def test_an_icbm_is_launched_and_the_answer_answered_by_keyboard(new_page, server):
    page = new_page(color_scheme="dark")
    silos = [["Peru", 0, 2], ["Ukraine", 1, 1]]
    game = Scene({"Peru": [0, 5], "Ukraine": [1, 20]}, icbms=silos).game
    game.set_orders(1, ["strike-back"])
    page.goto(f"/table/{server.seat(game, [None, 'normal', 'normal', 'normal'])}")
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


def test_an_offer_is_countered_read_back_and_accepted_and_talks_stay_text(page, server):
    greedy = {"type": "offer", "kind": "trade", "to": [0]}
    greedy["terms"] = [{"giver": 0, "taker": 1, "good": "food", "amount": 20}]
    sit(page, server, {"Peru": [1, 1], "Brazil": [1, 1]}, greedy, stage=2)
    expect(page.locator(".offer-card")).to_contain_text("Red gives Blue 20 food.")
    expect(page.get_by_role("button", name="Accept")).to_be_disabled()
    press(page, "Counter…")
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


def test_an_attack_from_two_territories_and_a_civil_war(page, server):
    held = {"Ukraine": [0, 9], "China": [0, 40]}
    sit(page, server, held, stage="attack", oil=[30, 0, 0, 0], guests=[["Peru", 0, 4]])
    click(page, "Ukraine", "Ural")
    expect(page.locator(".odds")).to_contain_text("8 against 1: >99.9% to win")
    page.get_by_label("+39 from China").check()
    expect(page.locator(".odds")).to_contain_text("47 against 1: about 99% to win")
    press(page, "Press on")
    press(page, "Move in")
    expect(page.locator(f'.counter[data-place="{at("Ural")}"]')).to_have_attribute("data-owner", "0")

    page.keyboard.press("Escape")
    press(page, "Claim Peru for Red")
    expect(page.locator('[data-event="challenged"]')).to_be_visible()
    page.get_by_role("button", name="Attack Yellow inside Peru").click()
    press(page, "Throw once")
    expect(page.locator(f'.counter[data-place="{at("Peru")}"]')).to_have_attribute("data-owner", "0")


def test_a_surrender_goes_on_the_treaty_board(page, server):
    sit(page, server, {"Peru": [0, 3], "Egypt": [0, 1]}, stage="attack")
    press(page, "Surrender…")
    press(page, "Surrender unconditionally to Yellow")
    expect(page.locator(".treaties")).to_contain_text("Red surrendered to Yellow")
    page.get_by_text("3 payments each turn").click()
    expect(page.locator(".treaties")).to_contain_text("Red pays Yellow 1/2 of each turn's oil production.")


def test_orders_ahead_and_the_reason_why_an_offer_cannot_be_made(page, server):
    held = {"Peru": [0, 1], "Brazil": [0, 1], "Egypt": [0, 1]}
    sit(page, server, held, options={"steps": "ahead", "nuclear_turn": 1}, stage=2, food=[2, 0, 0, 99])
    press(page, "Offer…")
    page.get_by_label("Red gives food: now").fill("3")
    expect(page.locator(".read-back")).to_have_text("You do not have all that you would give.")
    press(page, "Close")
    page.get_by_text("Defence orders").click()
    page.get_by_label("Defence of Peru").select_option("retreat")
    click(page, "Peru")
    press(page, "Build ICBMs in Peru")
    expect(page.get_by_text("How many")).to_be_visible()
    press(page, "Build ICBMs in Peru")
    expect(page.locator(".ahead")).to_contain_text("Build ICBMs in Peru: 2.")
    page.reload()
    expect(page.get_by_label("Defence of Peru")).to_have_value("retreat")


def test_victors_divide_the_spoils_unevenly(page, server):
    scene = Scene(treaties=[alliance(0, 1)], oil=[0, 0, 16, 0]).do(2, "surrender", to=0)
    scene.do(1, "divide", parts=[3, 1])
    page.goto(f"/table/{server.seat(scene.game, [None, 'normal', 'normal', 'normal'])}")
    page.get_by_label("Parts for Red").fill("3")
    press(page, "Divide so")
    expect(page.locator('[data-stock="oil"] b')).to_have_text("6")
