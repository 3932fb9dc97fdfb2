"""The editors of units, in Chromium."""

import io

from PIL import Image
from playwright.sync_api import expect

from wartable.workshop.library import Library

HOSTILE = "<img src=x onerror=alert(1)>"


def opened(page, server, kind, data):
    parcel = {"format": "wartable-content", "version": 1, "kind": kind, "name": f"Test {kind}", "data": data}
    item = server.http.post("/api/library", json=parcel).raise_for_status().json()
    page.goto(f"/workshop/{item}")
    return item


def add_picture(page):
    Image.new("RGB", (8, 8), "red").save(file := io.BytesIO(), "PNG")
    with page.expect_file_chooser() as chooser:
        page.get_by_role("button", name="Add a picture").click()
    chooser.value.set_files({"name": "a.png", "mimeType": "image/png", "buffer": file.getvalue()})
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
    page.get_by_role("button", name="Play it in Blood & Banners").click()
    page.wait_for_url("**/table/*")

    (unit,) = Library().get(item).parcel.data["units"].values()
    assert (unit["name"], unit["hp"], unit["cost"]) == (HOSTILE, 5, 21)
    assert unit["powers"][0]["target"] == {"who": "one", "side": "enemy", "within": 1}
    assert unit["powers"][0]["effects"] == [{"do": "push"}]
    page.locator(".hex-board").get_by_label(HOSTILE).first.hover(force=True)
    expect(page.locator(".bb-card:has(img.portrait) h3")).to_have_text(HOSTILE)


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
    page.get_by_role("button", name="Play it in Heroscape").click()
    expect(page.locator(".hs-armies .hs-card:has(img.portrait) .hs-name b").first).to_have_text(HOSTILE)
