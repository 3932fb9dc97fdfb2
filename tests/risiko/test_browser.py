"""RisiKo in Chromium, by clicking what the page offers."""

import re

from playwright.sync_api import expect

import wartable
from tests.positions import skirmish
from tests.screens import PHONE, audit, play_on


def settle(page):
    page.wait_for_function("() => !document.body.ariaBusy")


def counter(page, place):
    return page.locator(f'.counter[data-place="{place}"]')


def strongest(page, selector):
    """The place of the counter with the most tanks, among these."""
    tanks = page.locator(selector).evaluate_all(
        "all => all.map(c => [+c.querySelector('.count').textContent, +c.dataset.place])"
    )
    return max(tanks)[1]


def test_from_the_home_page_through_a_conquest_to_the_end_screen(page):
    page.goto("/")
    page.locator('[data-game="risiko"]').get_by_role("link", name="Set up").click()
    page.get_by_role("group", name="Number of players").get_by_role("button", name="2").click()
    page.get_by_label("Name of Red").fill("<b>Ada</b>")
    page.get_by_label("Who plays Blue").select_option("random")
    page.get_by_label("Ready board").select_option("narrow-seas")
    expect(page.locator(".verdict")).to_contain_text("36 territories")
    page.get_by_role("button", name="Dealt").click()
    page.get_by_role("button", name="Start the game").click()

    prompt, ending, conquests = page.locator(".prompt"), page.locator("dialog.ending"), 0
    page.get_by_role("button", name="All", exact=True).click()
    while conquests < 3:
        settle(page)
        page.locator(".bar.mine, dialog.ending").first.wait_for()
        if ending.count():
            break
        asked = prompt.inner_text()
        if asked.startswith("Place"):
            counter(page, strongest(page, ".counter.open")).click()
        elif asked.startswith("Attack") and page.locator(".counter.open").count():
            counter(page, strongest(page, ".counter.open")).click()
            page.locator(".counter.open").first.click()
            expect(page.locator(".conquest")).to_contain_text("%")
            page.get_by_role("button", name="Attack until").click()
            settle(page)
            page.keyboard.press("Escape")
        else:
            page.locator('[data-action="advance"], [data-action="done"]').click()
        conquests = page.locator('[data-event="conquered"]', has_text="<b>Ada</b> conquers").count()
    assert conquests

    page.get_by_role("button", name="Seats").click()
    page.get_by_label("Who plays <b>Ada</b>").select_option("normal")
    expect(ending.get_by_role("heading")).to_have_text(
        re.compile("Victory for (<b>Ada</b>|Blue)"), timeout=120_000
    )
    ending.get_by_role("link", name="Home").click()
    page.get_by_text("Finished games").click()
    expect(page.locator(".tables li", has_text="<b>Ada</b>")).to_contain_text("Won by")


def near_victory(server, options=None, **position):
    """Red needs one more whole Quadrant, and lacks a single territory in each."""
    holdings = dict.fromkeys(("Fjalsund", "Menkesh", "Chagrun", "Halunoa", "Aldwold"), (1, 1))
    position = {"territories": holdings | {"Hrimvold": [0, 30]}, "rest": [0, 1], **position}
    game = wartable.new_game("risiko", 2, 1, options, position=position)
    return f"/table/{server.seat(game, [None, 'random'])}"


def test_a_phone_closes_in_on_the_play_and_a_game_ends_by_touch_in_italian(new_page, server):
    page = new_page(**PHONE, locale="it-IT")
    page.goto(near_victory(server, {"level": "expert"}, stage="fortify", hands=[["cannon"] * 3]))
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


def test_a_winning_conquest_by_keyboard_shows_its_odds_its_dice_and_the_end_screen(new_page, server):
    page = new_page(color_scheme="dark")
    page.goto(near_victory(server, stage="attack"))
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


def test_quick_play_is_one_click_and_a_placement_can_be_undone(page):
    page.goto("/")
    page.locator('[data-game="risiko"]').get_by_role("button", name="Quick play").click()
    prompt = page.locator(".bar.mine .prompt")
    expect(prompt).to_contain_text("Place")
    before = prompt.inner_text()
    page.locator(".counter.open").first.click()
    expect(prompt).not_to_have_text(before)
    page.get_by_role("button", name="Undo").click()
    expect(prompt).to_have_text(before)


def test_watching_bots_shows_their_moves(page):
    page.goto("/")
    page.locator('[data-game="risiko"]').get_by_role("button", name="Watch bots").click()
    page.locator('[data-event="conquered"]').first.wait_for()
    expect(page.get_by_role("button", name="Undo")).to_be_hidden()


def test_a_refused_click_says_why_and_links_to_the_rule(page, server):
    page.goto(f"/table/{server.seat(skirmish(), [None, 'normal', 'normal'])}")
    counter(page, 20).click()
    expect(page.locator(".refusal")).to_contain_text("is not yours")
    page.locator(".refusal a").click()
    expect(page.locator(".reference .wanted")).to_contain_text("One tank always stays behind")


def test_a_curtain_hides_each_hand_until_its_owner_lifts_it(page, server):
    game = skirmish("fortify", hands=[["joker"], ["cannon", "cannon", "cannon+2"]])
    page.goto(f"/table/{server.seat(game, [None, None, 'normal'])}")
    page.get_by_role("button", name="I am Red").click()
    expect(page.locator(".card")).to_have_text(["Joker"])
    page.get_by_role("button", name="End turn").click()
    expect(page.locator(".curtain")).to_be_visible()
    expect(page.locator(".card")).to_have_count(0)
    page.get_by_role("button", name="I am Blue").click()
    expect(page.locator(".card.best")).to_have_count(3)
    page.get_by_role("button", name="Play your best set: +10").click()
    expect(page.locator('[data-event="set"]')).to_contain_text("for 10 tanks")


def test_the_composer_shows_bad_seams_and_the_count_as_quadrants_are_turned_and_dragged(page):
    page.goto("/new/risiko")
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
    page.get_by_role("button", name="Random board").click()
    expect(verdict).to_contain_text("Every seam fits")
    count = int(verdict.inner_text().split()[0])
    page.get_by_role("button", name="Start the game").click()
    expect(page.locator(".counter")).to_have_count(count)


def test_the_board_zooms_and_a_drag_pans_without_clicking(page, server):
    page.goto(f"/table/{server.seat(skirmish(), [None, 'normal', 'normal'])}")
    board = page.locator(".territory-board")
    page.get_by_role("button", name="Zoom in").click()
    zoomed = board.get_attribute("viewBox").split()
    page.mouse.move(500, 400)
    page.mouse.down()
    page.mouse.move(600, 400, steps=4)
    page.mouse.up()
    panned = board.get_attribute("viewBox").split()
    assert float(panned[0]) < float(zoomed[0])
    assert float(panned[2]) == float(zoomed[2]) < 2400
    expect(page.locator(".refusal")).to_be_empty()


def test_a_game_goes_to_a_file_and_back_and_a_damaged_file_is_explained(page, server, tmp_path):
    page.goto(f"/table/{server.seat(skirmish('reinforce', reserve=7), [None, 'normal', 'normal'])}")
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
    expect(page.locator(".prompt")).to_contain_text("Place 7 tanks")


def test_an_open_page_goes_on_after_the_server_is_killed_and_started(page, server):
    page.goto(f"/table/{server.seat(skirmish('reinforce', reserve=7), [None, 'normal', 'normal'])}")
    counter(page, 0).click()
    expect(page.locator(".prompt")).to_contain_text("Place 6 tanks")
    server.kill()
    expect(page.locator(".offline")).to_be_visible()
    server.start()
    expect(page.locator(".offline")).to_be_hidden()
    counter(page, 0).click()
    expect(page.locator(".prompt")).to_contain_text("Place 5 tanks")
