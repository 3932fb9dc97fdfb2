from playwright.sync_api import expect

from tests.heroscape.field import Fight
from tests.screens import PHONE, audit, play_on

SMALL = {"width": 1000, "height": 640}
"""Wide enough for the desktop's layout, and quick to paint."""


def seated(page, server, *armies, **ground):
    """Returns a function from a hex's name to what is drawn on it, last of all a figure."""
    fight = Fight(*armies, supply="none", **ground)
    page.goto(f"/table/{server.seat(fight.game, [None, 'normal'])}")
    return lambda name: page.locator(f'[data-place="{fight.space(name)}"]').last


def test_an_army_is_drafted_placed_and_marked(new_page, server):
    page = new_page(viewport=SMALL)
    table = server.new("heroscape", [None, "normal"], {"battlefield": "ford", "points": 60})
    page.goto(f"/table/{table}")
    expect(page.locator('[data-card="Charos"]')).to_be_disabled()
    page.locator('[data-card="Charos"]').press("Enter")
    expect(page.locator(".refusal")).to_contain_text("Charos costs more than the 60 points")
    page.locator('[data-card="Zetacron"]').click()
    for _ in range(2):
        page.locator('[data-next="reach"]').first.press("Enter")
    expect(page.locator(".prompt")).to_contain_text("turn 1")
    page.keyboard.press("l")
    page.get_by_role("dialog").get_by_role("button", name="Zetacron").press("Enter")
    with server.client(table) as host:  # a new state must not drop what waits to be confirmed
        host.ask("allow-hints", allowed=False)
    expect(page.locator("button[hidden]", has_text="Hint")).to_have_count(1)
    page.locator(".bar.mine .primary").press("Enter")
    for marker in ("turn 2", "turn 3", "X marker"):
        expect(page.locator(".prompt")).to_contain_text(marker)
        page.locator(".bar.mine").get_by_role("button", name="Zetacron").click()
    expect(page.get_by_role("region", name="Log")).to_contain_text("Red places Zetacron on A1–B1.")
    expect(page.get_by_role("region", name="Log")).to_contain_text("has the initiative")


def test_a_battle_is_played_to_its_end_by_touch_in_italian(new_page, server):
    page = new_page(**PHONE, locale="it-IT")
    seated(page, server, "Zetacron@E3 F3!1", "Kaemon Awa@J3")
    assert not play_on(page, 1, touch=True)
    page.locator('[data-figure][aria-label^="Kaemon Awa"]').tap()
    expect(page.locator(".board-note")).to_contain_text("Attacco speciale: Gittata 4, 4 dadi, due colpi.")
    assert page.locator(".hex-top").first.bounding_box()["width"] > 34
    audit(page)
    assert play_on(page, 1000, touch=True)
    audit(page)


def click_past_a_cliff_a_bridge_and_a_ruin(page, at):
    log = page.get_by_role("region", name="Log")
    page.get_by_role("button", name="J6: Grass").click(trial=True)
    page.locator(".hex-tag", has_text="Below").click()
    expect(log).to_contain_text("Izumi Samurai moves to K5/1.")
    at("O2").click()
    expect(log).to_contain_text("Izumi Samurai moves to O2.")


def confirm_a_risky_move_and_read_an_attacks_odds_by_keyboard(page, at):
    focus = page.locator(":focus")

    def press(*keys):
        for key in keys:
            page.keyboard.press(key)

    expect(page.locator('.hex-board [tabindex="0"]')).to_have_count(1)
    at("G3").focus()
    press("Shift+ArrowRight", "Enter")
    expect(focus).to_have_accessible_name("H3: Grass, level 1")
    expect(page.locator(".refusal")).to_contain_text("cannot get there with Move 5")
    press(*["ArrowLeft"] * 4, "Enter")
    expect(focus).to_have_accessible_name("D3: Grass, level 2. Picked.")
    expect(page.locator(".bar.mine")).to_contain_text("Strike for leaving: 1 die")
    press("Enter")
    expect(page.locator(".prompt")).to_contain_text("Attack with Kaemon Awa")
    expect(focus).to_have_attribute("data-figure", "0")
    press("PageDown", "Enter")
    expect(page.locator(".bar.mine")).to_contain_text("5 dice (Attack 4, Height +1) against 0 dice")
    expect(page.locator(".bar.mine")).to_contain_text("Destroys 96.9%")
    expect(page.locator(".hex-voice")).to_contain_text("Destroys 96.9%")
    page.locator(".hs-unit summary").first.press("Enter")
    press("Tab", "ArrowRight", "ArrowRight")
    expect(focus).to_have_accessible_description("Life: the wounds that destroy a figure.")
    audit(page)
    page.get_by_role("button", name="Quick Release at G3").press("Enter")
    expect(page.get_by_role("region", name="Log")).to_contain_text(
        "Kaemon Awa at D3 attacks with Quick Release"
    )


def test_awkward_spaces_are_clicked_risky_orders_are_keyed_and_both_are_replayed(new_page, server):
    """The enemy's markers lie on a fallen card, so the samurai's turn is followed by Kaemon Awa's."""
    page = new_page(viewport=SMALL, color_scheme="dark")
    at = seated(
        page,
        server,
        "Kaemon Awa@B3; Izumi Samurai@I5,M1",
        "Walker@A3; Venoc Vipers@G3; Archer@",
        position={"markers": [[1, 0, 0, 0], [2] * 4]},
        tiles={"D3": "g2", "J7": "r9", "K7": "r9"},
        bridges=[["K5", "d9"]],
        ruins=[["O2", "O3"]],
    )
    click_past_a_cliff_a_bridge_and_a_ruin(page, at)
    expect(page.locator(".prompt")).to_contain_text("Move Kaemon Awa")
    confirm_a_risky_move_and_read_an_attacks_odds_by_keyboard(page, at)
    page.get_by_role("button", name="Table", exact=True).click()
    page.get_by_role("button", name="Replay the game").click()
    expect(page.locator(".bar.replay")).to_be_visible()
    expect(page.locator(".hs-unit.acting")).to_have_count(1)
