from playwright.sync_api import expect

import wartable
from tests.banners.skirmish import Skirmish
from tests.banners.test_blind_units import BLIND
from tests.screens import PHONE, audit, play_on


def seated(page, server, *layout, **more):
    """Returns a function from a hex's name to what is drawn on it, last of all a unit."""
    field = Skirmish(*layout, supply="none", **more)
    page.goto(f"/table/{server.seat(field.game, [None, 'normal'])}")
    return lambda name: page.locator(f'[data-place="{field.grid.find(name)}"]').last


def test_a_turn_shows_what_a_shot_a_slide_and_a_summons_lead_to(new_page, server):
    page = new_page(color_scheme="dark")
    rows = "0w 0 0 / 0x / - 0 / - / - / - / 2i 2i 2i 2i 0i / - - 2i / - - - 2i / - / 0 0"
    ours = {"A1": "archer", "A7": {"slipping": "east"}, "C7": {}, "A11": "necromancer"}
    at = seated(page, server, rows, ours, {"C1": {"wounds": 2}, "B3": {}}, pack=BLIND)
    shoot_by_keyboard_after_reading_sight_lines_odds_and_a_card(page, at)
    slide_into_a_friend_with_three_choices_and_a_fall(page, at)
    summon_a_unit_and_replay_from_before_it(page, at)


def shoot_by_keyboard_after_reading_sight_lines_odds_and_a_card(page, at):
    at("A1").press("Enter")
    expect(page.locator('[data-next="target"]')).to_have_accessible_name(
        "Walker (Blue), 2 of 4 HP. C1: Ground, level 0. Can be attacked."
    )
    expect(page.locator(":focus")).to_have_attribute("data-next", "picked")
    expect(page.locator(".hex-voice")).to_contain_text("Archer: pick a lit hex or a target.")
    page.keyboard.press("ArrowDown")
    page.keyboard.press("Enter")
    expect(page.locator(".bar.mine")).to_contain_text("The line of sight is blocked at A2.")
    expect(page.locator(".hex-sight.cross")).to_have_count(1)
    page.keyboard.press("PageUp")
    page.keyboard.press("Enter")
    expect(page.locator(".bar.mine")).to_contain_text("Power 2 (3, In water −1) against Defense 2")
    expect(page.locator(".bar.mine .defeat")).to_contain_text("11.1%")
    expect(page.locator(".hex-voice")).to_contain_text("against Defense 2")
    page.locator('.bb-reading [tabindex="0"]').press("ArrowRight")
    expect(page.locator(".tip")).to_have_text("Move: how many hexes it can go.")
    audit(page)
    page.keyboard.press("c")
    expect(page.get_by_role("button", name="Attack Walker at C1")).to_be_focused()
    page.keyboard.press("Enter")
    expect(page.get_by_role("region", name="Log")).to_contain_text("Archer attacks Walker at C1.")


def slide_into_a_friend_with_three_choices_and_a_fall(page, at):
    at("A7").click()
    for choice in ("Go through", "Stop short", "Swing"):
        expect(page.locator(".hex-tag", has_text=choice).first).to_be_visible()
    at("E7").click()
    expect(page.locator(".bar.mine")).to_contain_text("Falls: 2 dice")
    expect(page.locator(".hex-path.slide")).to_have_count(4)
    page.get_by_role("button", name="Turn left").click()
    page.get_by_role("button", name="Flat view").click()
    at("D9").click()
    at("D9").click()
    expect(page.get_by_role("region", name="Log")).to_contain_text("Walker swings round a friend to D9.")


def summon_a_unit_and_replay_from_before_it(page, at):
    skeleton = page.locator('[data-figure][aria-label^="Skeleton"]')
    at("A11").click()
    page.locator('[data-ability="Raise Dead"]').press("Enter")
    expect(page.locator(":focus")).to_have_attribute("data-next", "aid")
    at("B11").click()
    at("B11").click()
    skeleton.hover()
    expect(page.locator(".bb-reading")).to_contain_text("Skeleton")
    page.evaluate("window.setInterval = () => 0")  # holds the replay on its first frame
    page.get_by_role("button", name="Table", exact=True).click()
    page.get_by_text("Replay the game").click()
    expect(skeleton).to_have_count(0)
    at("A11").click()
    page.get_by_role("button", name="To the present").click()
    expect(skeleton).to_have_count(1)


def test_a_game_is_drafted_placed_and_played_with_an_ability(page, server):
    options = {"scenario": "first-blood", "armies": "draft", "placement": "players", "budget": 35}
    page.goto(f"/table/{server.seat(wartable.new_game('banners', 2, 2, options), [None, 'normal'])}")
    page.get_by_text("How to read a card").press("Enter")
    expect(page.get_by_text("Move: how many hexes it can go.")).to_be_visible()
    page.locator('[data-card="forge-priest"]').click()
    page.locator('[data-card="owl-scout"]').click()
    for name in ("Forge Priest", "Owl Scout"):
        page.locator(".bar.mine").get_by_role("button", name=name).click()
        page.locator('[data-next="reach"]').first.press("Enter")
        expect(page.get_by_role("region", name="Log")).to_contain_text(f"Red places {name}")
    page.locator('[data-figure][data-lit="ready"][aria-label^="Forge Priest"]').click()
    page.locator('[data-ability="Temper"]').click()
    page.locator('[data-figure][data-lit="aid"]').click()
    page.locator('.bar [data-action="use"]').click()
    expect(page.get_by_role("region", name="Log")).to_contain_text("Owl Scout has +2 Power this turn.")
    page.get_by_role("button", name="End turn").click()
    expect(page.locator(".round")).to_have_text("Round 2")


def test_a_game_is_played_to_its_end_by_touch_in_italian(new_page, server):
    page = new_page(**PHONE, locale="it-IT")
    ours = {"A1": {"card": "owl-scout", "wounds": 2}}
    at = seated(page, server, "0 0 0i 0i 0 0 / 1 0w 0 0p 0 1", ours, {"F2": "magma-brute"})
    at("F2").tap()
    expect(page.locator(".board-note")).to_contain_text(
        "Poi ogni nemico adiacente subisce un dado di attacco."
    )
    assert not play_on(page, 2, touch=True)
    audit(page)
    assert play_on(page, 1000, touch=True)
    audit(page)
