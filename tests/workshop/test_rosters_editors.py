"""The editors of units, in Chromium."""

import io

from PIL import Image
from playwright.sync_api import expect

from tests.screens import PHONE, audit
from tests.workshop import editing
from tests.workshop.editing import HOSTILE, give, press, start
from wartable.core.parcels import Parcel
from wartable.workshop.library import Library


def opened(page, server, kind, data):
    return editing.opened(page, server, Parcel(kind=kind, name=f"Test {kind}", data=data))[0]


def add_picture(page):
    Image.new("RGB", (8, 8), "red").save(file := io.BytesIO(), "PNG")
    give(page, "Add a picture", "a.png", file.getvalue())
    expect(page.locator(".roster-card img.portrait")).to_be_visible()


def test_a_unit_is_built_in_a_form_priced_and_played(page, server):
    item = opened(page, server, "banners-units", {"units": {"broken": {"name": 7, "powers": [None]}}})
    expect(page.locator(".roster-list .faulty")).to_have_count(1)
    page.get_by_role("button", name="Remove", exact=True).click()
    page.get_by_role("dialog").get_by_role("button", name="Remove").click()
    expect(page.locator(".roster-list button")).to_have_count(0)
    page.get_by_role("button", name="New unit").click()
    page.keyboard.type(HOSTILE[:4])
    expect(page.locator(".roster-card h3")).to_have_text(HOSTILE[:4])
    page.get_by_role("main").get_by_label("Name", exact=True).fill(HOSTILE)
    page.get_by_label("More HP").click()
    page.get_by_role("button", name="New power").click()
    page.get_by_label("Works").select_option("ability")
    page.get_by_label("Add a detail").select_option("target")
    page.get_by_label("who").select_option("one")
    page.get_by_label("Add an effect").select_option("push")
    add_picture(page)

    price = {"games": 900, "fair": {"value": 21.2, "low": 20, "high": 23}, "unused": []}
    answer = {"id": "1", "state": "done", "games": 900, "failure": "", "words": [HOSTILE], "price": price}
    page.route("**/api/lab/prices", lambda route: route.fulfill(json=answer))
    page.get_by_role("button", name="Ask the lab").click()
    expect(page.locator(".fair-cost")).to_contain_text(HOSTILE)
    page.get_by_role("button", name="Make it 21").click()
    audit(page)
    start(page, "Play it in Blood & Banners")

    (unit,) = Library().get(item).parcel.data["units"].values()
    assert (unit["name"], unit["hp"], unit["cost"]) == (HOSTILE, 5, 21)
    assert unit["powers"][0]["target"] == {"who": "one", "side": "enemy", "within": 1}
    assert unit["powers"][0]["effects"] == [{"do": "push"}]
    page.locator(".hex-board").get_by_label(HOSTILE).first.hover(force=True)
    expect(page.locator(".hex-board .bb-card:has(img.portrait) h3")).to_have_text(HOSTILE)


def test_a_card_starts_from_a_built_in_one_and_shows_its_picture_at_the_table(page, server):
    opened(page, server, "heroscape-cards", {"cards": []})
    page.get_by_label("Start from a built-in card").select_option(label="Syvarris (100)")
    page.get_by_role("main").get_by_label("Name", exact=True).fill(HOSTILE)
    page.get_by_label("Find a power").fill("stealth fly")
    page.locator(".power-shelf button").click()
    expect(page.locator(".roster-card")).to_contain_text("Stealth Flying")
    page.get_by_role("button", name="Undo").click()
    expect(page.locator(".roster-card")).not_to_contain_text("Stealth Flying")
    add_picture(page)
    start(page, "Play it in Heroscape")
    expect(page.locator(".hs-armies .hs-card:has(img.portrait) .hs-name b").first).to_have_text(HOSTILE)


def test_a_phone_on_another_machine_keeps_its_own_library_in_italian(new_page, server):
    page = new_page(**PHONE, locale="it-IT", extra_http_headers={"Via": "1.1 proxy"})
    headings = "name,general,species,kind,rarity,move,attack,defense,points\n"
    page.goto("/workshop")
    for row, count in (("Tom", "1 carta"), ("Ada", "2 carte")):
        give(
            page, "Importa file", "Altrove.csv", f"{headings}{row},Einar,Human,hero,unique,5,4,3,90".encode()
        )
        expect(page.get_by_role("dialog")).to_contain_text(count)
        press(page, "Chiudi")
    expect(page.locator(".pieces li")).to_have_count(1)
    audit(page)

    page.get_by_role("link", name="Modifica").tap()
    page.get_by_label("Attacco", exact=True).fill("99")
    expect(page.locator(".findings")).to_contain_text("Carta 1, Attacco: il massimo è")
    page.reload()
    expect(page.get_by_label("Attacco", exact=True)).to_have_value("99")
    assert "Altrove" not in server.http.get("/api/library").text

    page.goto("/workshop")
    press(page, "Elimina")
    page.get_by_role("dialog").get_by_role("button", name="Elimina").tap()
    expect(page.get_by_text("Qui non c'è ancora niente.")).to_be_visible()
