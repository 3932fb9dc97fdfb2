"""RisiKo in Chromium, by clicking what the page offers."""

import json
import re

import pytest
from playwright.sync_api import expect

import wartable
from tests.positions import skirmish
from tests.screens import PHONE, audit, play_on


@pytest.fixture
def page(new_page):
    """A small window is painted in half the time."""
    return new_page(viewport={"width": 1000, "height": 640})


def counter(page, place):
    return page.locator(f'.counter[data-place="{place}"]')


def near_victory(options=None, **position):
    """Red needs one more whole Quadrant, and lacks a single territory in each."""
    holdings = dict.fromkeys(("Fjalsund", "Menkesh", "Chagrun", "Halunoa", "Aldwold"), (1, 1))
    position = {"territories": holdings | {"Hrimvold": [0, 30]}, "rest": [0, 1], **position}
    return wartable.new_game("risiko", 2, 1, options, position=position)


def sit(page, server, game, bots=(None, "random")):
    page.goto(f"/table/{server.seat(game, bots)}")


def compose_a_board(page):
    """Bad seams and the count show as Quadrants are turned and dragged. Gives the last count."""
    verdict, slots = page.locator(".verdict"), page.locator("[data-slot]")
    expect(verdict).to_contain_text("48 territories")
    slots.nth(1).click()
    expect(verdict).to_contain_text("Land faces sea")
    assert page.locator(".clash").count()
    audit(page)
    page.get_by_role("button", name="Start the game").click()
    expect(page.locator("p.failure")).to_contain_text("RM-9")
    page.locator('[data-key="Iota"]').drag_to(slots.nth(4))
    expect(verdict).to_contain_text("44 territories")
    slots.nth(0).press("Delete")
    expect(slots.nth(0)).to_have_accessible_name("Place 1: empty")
    expect(slots.nth(0)).to_be_focused()
    page.get_by_label("Ready board").select_option(label="Narrow Seas")
    expect(verdict).to_contain_text("36 territories")
    page.get_by_role("button", name="Random board").click()
    expect(page.get_by_label("Ready board")).to_have_value(re.compile(","))
    expect(verdict).to_contain_text("Every seam fits")
    return int(verdict.inner_text().split()[0])


def test_from_the_home_page_a_board_is_composed_and_a_placement_undone(page):
    page.goto("/")
    page.locator('[data-game="risiko"]').get_by_role("link", name="Set up").click()
    page.get_by_role("group", name="Number of players").get_by_role("button", name="2").click()
    page.get_by_label("Name of Red").fill("<b>Ada</b>")
    page.get_by_label("Who plays Blue").select_option("random")
    page.get_by_role("button", name="Dealt").click()
    count = compose_a_board(page)
    page.get_by_role("button", name="Start the game").click()
    expect(page.locator(".counter")).to_have_count(count)
    prompt = page.locator(".bar.mine .prompt")
    expect(prompt).to_contain_text("Place")
    before = prompt.inner_text()
    page.locator(".counter.open").first.click()
    expect(page.locator('[data-event="reinforced"]').last).to_contain_text("<b>Ada</b> places 1 tank")
    expect(prompt).not_to_have_text(before)
    page.get_by_role("button", name="Undo").click()
    expect(prompt).to_have_text(before)


def test_a_phone_closes_in_on_the_play_and_a_game_ends_by_touch_in_italian(new_page, server):
    page = new_page(**PHONE, locale="it-IT")
    sit(page, server, near_victory({"level": "expert"}, stage="fortify", hands=[["cannon"] * 3]))
    source = page.locator("[data-next]")
    expect(source).to_have_accessible_name("Hrimvold: Red, 30 carri armati")
    expect(source).to_be_in_viewport(ratio=1)
    assert source.bounding_box()["width"] >= 24
    source.tap()
    expect(page.locator(".board-note")).to_contain_text("Vale")
    audit(page)
    page.get_by_role("button", name="Fine turno").tap()
    page.get_by_role("button", name="Tutto", exact=True).tap()
    assert play_on(page, 100, touch=True)
    expect(page.locator("dialog.ending h2")).to_contain_text("Red")
    audit(page)


def test_a_phone_shows_the_way_to_a_target_round_the_back_of_the_board(new_page, server):
    page = new_page(**PHONE)
    position = {"territories": {"Skorvald": [0, 9]}, "rest": [1, 2], "stage": "attack"}
    sit(page, server, wartable.new_game("risiko", 2, 1, position=position))
    page.locator("[data-next]").tap()
    way = page.locator(".exit.open", has_text="Oru")
    expect(way).to_be_in_viewport(ratio=0.9)
    assert way.bounding_box()["height"] >= 24
    way.tap()
    expect(page.get_by_role("button", name="Oruhine: Blue")).to_be_in_viewport(ratio=1)
    expect(page.locator(".bar .attack")).to_have_text("Attack Oruhine from Skorvald")


def test_a_winning_conquest_by_keyboard_shows_its_odds_its_dice_and_the_end_screen(new_page, server):
    page = new_page(color_scheme="dark")
    sit(page, server, near_victory(stage="attack"))
    expect(page.locator("[data-next]")).to_have_count(1)
    for key in ("b", "Enter", "ArrowUp", "Enter"):
        page.keyboard.press(key)
    expect(page.get_by_role("button", name="Fjalsund")).to_be_focused()
    expect(page.locator(".odds").first).to_have_text("You lose 0: 66% · 1: 34%")
    expect(page.locator(".conquest")).to_have_text(">99.9%")
    audit(page)
    page.get_by_role("button", name="Attack until").press("Enter")
    expect(page.locator("dialog.ending h2")).to_have_text("Victory for Red")
    expect(page.locator('[data-event="throw"]').last.locator(".die")).to_have_count(4)
    expect(page.locator('[data-event="conquered"]')).to_have_text("Red conquers Fjalsund.")


def test_a_bot_takes_a_seat_over_and_wins_and_the_home_page_lists_that_and_shows_bots_at_play(page, server):
    save = json.loads(near_victory(stage="attack").dumps())
    save["table"] = {"players": [{"name": "<i>Bo</i>"}, {"bot": "random"}]}
    page.goto(f"/table/{server.http.post('/api/imports', json=save).json()['id']}")
    page.get_by_role("button", name="Seats").click()
    page.get_by_label("Who plays <i>Bo</i>").select_option("normal")
    ending = page.locator("dialog.ending")
    expect(ending.locator("h2")).to_have_text("Victory for <i>Bo</i>")
    ending.get_by_role("link", name="Home").click()
    page.get_by_text("Finished games").click()
    expect(page.locator(".tables li", has_text="<i>Bo</i>")).to_contain_text("Won by")

    page.evaluate("localStorage['wartable.pace'] = 'Normal'")
    page.locator('[data-game="risiko"]').get_by_role("button", name="Watch bots").click()
    page.locator('[data-event="reinforced"]').first.wait_for(state="attached")
    expect(page.get_by_role("button", name="Undo")).to_be_hidden()


def test_a_curtain_hides_each_hand_until_its_owner_lifts_it(page, server):
    game = skirmish("fortify", hands=[["joker"], ["cannon", "cannon", "cannon+2"]])
    sit(page, server, game, [None, None, "normal"])
    page.get_by_role("button", name="I am Red").click()
    expect(page.locator(".card")).to_have_text(["Joker"])
    page.get_by_role("button", name="End turn").click()
    expect(page.locator(".curtain")).to_be_visible()
    expect(page.locator(".card")).to_have_count(0)
    page.get_by_role("button", name="I am Blue").click()
    expect(page.locator(".card.best")).to_have_count(3)
    page.get_by_role("button", name="Play your best set: +10").click()
    expect(page.locator('[data-event="set"]')).to_contain_text("for 10 tanks")


def test_a_drag_pans_without_clicking_and_a_refused_click_links_to_its_rule(page, server):
    sit(page, server, skirmish(), [None, "normal", "normal"])
    board = page.locator(".territory-board")
    page.get_by_role("button", name="Zoom in").click()
    zoomed = board.get_attribute("viewBox").split()
    page.mouse.move(300, 300)
    page.mouse.down()
    page.mouse.move(400, 300, steps=2)
    page.mouse.up()
    panned = board.get_attribute("viewBox").split()
    assert float(panned[0]) < float(zoomed[0])
    assert float(panned[2]) == float(zoomed[2]) < 2400
    expect(page.locator(".refusal")).to_be_empty()

    page.locator(".zoom button").last.click()
    counter(page, 20).click()
    expect(page.locator(".refusal")).to_contain_text("is not yours")
    page.locator(".refusal a").click()
    expect(page.locator(".reference .wanted")).to_contain_text("One tank always stays behind")


def test_a_game_outlives_its_server_and_goes_to_a_file_and_back(page, server, tmp_path):
    sit(page, server, skirmish("reinforce", reserve=3), [None, "normal", "normal"])
    prompt, step = page.locator(".prompt"), page.get_by_role("group", name="Each click places")
    counter(page, 0).click()
    expect(prompt).to_contain_text("Place 2 tanks")
    expect(step).to_be_visible()
    server.kill()
    expect(page.locator(".offline")).to_be_visible()
    server.start()
    expect(page.locator(".offline")).to_be_hidden()
    counter(page, 0).click()
    expect(prompt).to_contain_text("Place 1 tank")
    expect(step).to_be_hidden()  # as in a guided game, the amount is settled

    page.get_by_role("button", name="Table").click()
    with page.expect_download() as download:
        page.get_by_role("button", name="Export to a file").click()
    saved = download.value.path()
    (tmp_path / "cut.json").write_bytes(saved.read_bytes()[:5000])
    page.goto("/")
    page.locator("input[type=file]").set_input_files(tmp_path / "cut.json")
    expect(page.get_by_role("alert")).to_contain_text("The save is damaged")
    page.get_by_role("button", name="Close").click()
    page.locator("input[type=file]").set_input_files(saved)
    expect(prompt).to_contain_text("Place 1 tank")


def strongest(page):
    """The counter with the most tanks, among those on offer."""
    tanks = page.locator(".counter.open").evaluate_all(
        "all => all.map(c => [+c.querySelector('.count').textContent, +c.dataset.place])"
    )
    return counter(page, max(tanks)[1])


def test_quick_play_goes_on_through_the_bots_turns_and_three_conquests(page):
    page.goto("/")
    page.locator('[data-game="risiko"]').get_by_role("button", name="Quick play").click()
    page.get_by_role("button", name="All", exact=True).click()
    conquests = page.locator('[data-event="conquered"]', has_text="Red conquers")
    while conquests.count() < 3 or page.locator('[data-event="round"]').count() < 2:
        page.wait_for_function("() => !document.body.ariaBusy && document.querySelector('.bar.mine')")
        asked = page.locator(".prompt").inner_text()
        if asked.startswith("Place"):
            strongest(page).click()
        elif asked.startswith("Attack") and conquests.count() < 3 and page.locator(".counter.open").count():
            strongest(page).click()
            page.locator(".counter.open").first.click()
            expect(page.locator(".conquest")).to_contain_text("%")
            page.get_by_role("button", name="Attack until").click()
            page.wait_for_function("() => !document.body.ariaBusy")
            page.keyboard.press("Escape")
        else:
            page.locator('[data-action="advance"], [data-action="done"]').click()
    expect(page.locator(".round")).not_to_contain_text("Round 1")
