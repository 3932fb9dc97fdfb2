"""The table's shell for everyone: keys, speech, tips, language and look."""

import re

import pytest
from playwright.sync_api import expect

from tests.positions import skirmish
from tests.screens import PHONE, audit
from wartable.core.language import speaking
from wartable.server import etiquette, presentation
from wartable.server.opening import seated
from wartable.server.seating import Player, Seating
from wartable.server.store import Store
from wartable.server.table import Table


def test_a_turn_is_played_by_keys_and_read_out_and_a_phone_changes_its_look_and_language(new_page, server):
    page = new_page(**PHONE)
    page.goto(f"/table/{server.seat(skirmish('reinforce', reserve=1), [None, 'easy', 'easy'])}")
    heard = page.locator("[aria-live].narrator")
    expect(heard).to_contain_text(re.compile(r"Place 1 tank.*Choices: 7, on the board"))
    page.keyboard.press("l")
    page.keyboard.type("FJÀL")
    expect(page.locator(".choice-list li")).to_have_count(1)
    audit(page)
    page.keyboard.press("Enter")
    expect(page.locator(".choices .primary")).to_be_focused()
    page.keyboard.press("Enter")
    expect(heard).to_contain_text(re.compile(r"Red places 1 tank on Fjalsund\. Attack.*Choices: End attacks"))
    expect(page.locator("[data-next]:focus")).to_have_count(1)
    page.keyboard.press("Enter")
    expect(heard).to_contain_text(re.compile(r"^Choices: Attack \w+ from"))
    page.keyboard.press("Escape")
    page.keyboard.press("c")
    expect(page.get_by_role("button", name="End attacks")).to_be_focused()

    page.get_by_role("button", name="Undo").hover()
    expect(page.locator(".tip")).to_contain_text("Take back your last action")
    board, scale = page.locator(".board > svg"), "(picture) => picture.getScreenCTM().a"
    page.get_by_role("button", name="Zoom in").tap()
    before = board.evaluate(scale)
    page.set_viewport_size({"width": 390, "height": 420})
    page.evaluate("new Promise((done) => requestAnimationFrame(() => setTimeout(done)))")
    assert board.evaluate(scale) == pytest.approx(before, rel=0.02)
    page.set_viewport_size(PHONE["viewport"])

    page.locator(".players [aria-description]").first.tap()
    expect(page.locator(".tip")).to_be_in_viewport(ratio=1)

    for command in ("Seats and links", "Language and look"):
        page.keyboard.press("Escape")
        page.get_by_role("button", name="Table", exact=True).tap()
        if command == "Seats and links":
            audit(page)
        page.get_by_role("button", name=command).tap()
        audit(page)
    page.get_by_role("button", name="Dark").tap()
    page.get_by_role("button", name="Italiano").tap()
    expect(page.locator(".prompt")).to_contain_text("Attacco")
    expect(page.get_by_role("button", name="Tavolo")).to_be_visible()
    expect(page.locator("html")).to_have_attribute("lang", "it")
    expect(page.locator("html")).to_have_css("color-scheme", "dark")


def test_each_reader_gets_the_tables_notes_and_prompts_in_his_own_language():
    store = Store(":memory:")
    table = seated(store, skirmish(), Seating((Player(invited=True),) * 3)).table
    with speaking("it"):
        etiquette.hand_over(table, 1, "easy")
    table = Table.load(store, table.id)
    store.close()

    def read():
        return presentation.chat(table, 0, 0)[0].text, bytes(table.phrases().parts("refusal.over", {}))

    assert read() == ("Blue lets a bot play.", b'["The game is over."]')
    with speaking("it"):
        assert read() == ("Blue fa giocare un bot.", '["La partita è finita."]'.encode())


def test_states_that_come_before_a_frame_are_shown_as_the_last_with_all_their_events(page):
    page.goto("/rules/classic")
    shown = page.evaluate("""async () => {
        const { Throttle } = await import("/web/table/throttle.js");
        const shown = [];
        await new Promise((done) => {
            const throttle = new Throttle((state) => shown.push(state) === 2 && done());
            for (const n of [1, 2, 3]) throttle.add({ view: n, events: [n], chat: [-n] });
        });
        return shown;
    }""")
    assert shown == [
        {"view": 1, "events": [1], "chat": [-1]},
        {"view": 3, "events": [2, 3], "chat": [-2, -3]},
    ]
