from playwright.sync_api import expect

from tests.screens import audit
from tests.workshop.editing import HOSTILE, give, opened, press, start
from tests.workshop.territory_files import box, lattice, painting, sheet
from wartable.core.parcels import Parcel


def pin(page, number):
    return page.locator(f'.pin[data-id="{number}"] .reach')


def test_a_faulty_map_is_mended_over_a_picture_and_played_with_its_names_as_text(page, server):
    data = sheet("ABCD", "AB BC")
    data["territories"][3]["name"], data["continents"][0]["name"] = "a", HOSTILE
    _, saved = opened(page, server, Parcel(kind="territory-map", name="Mine", data=data))
    expect(page.locator(".findings")).to_contain_text("Two territories are called")
    pin(page, 3).click()
    page.get_by_label("Territory's name").fill(HOSTILE)
    page.locator(".notes").click()
    expect(page.get_by_role("dialog")).to_contain_text(f"no border joins the rest to {HOSTILE}")
    press(page, "Close")
    untouched = pin(page, 0).element_handle()
    press(page, "One-way")
    pin(page, 2).drag_to(pin(page, 3))
    assert untouched.evaluate("pin => pin.isConnected")
    give(page, "Use a picture", "art.png", painting(lattice(12)[0], lambda n: "tan"))
    press(page, "Outline")
    pin(page, 0).click()
    for corner in ((300, 350), (420, 350), (360, 450)):
        page.mouse.click(*corner)
    press(page, "Finish")
    data = saved()
    assert data["one_way"] == [[2, 3]]
    assert data["territories"][0]["outline"].count("L") == 2
    assert not page.locator("img[src=x]").count()

    assert start(page, "Play it in Classic Risk") == [None, "normal"]
    page.locator(".counter").last.hover()
    expect(page.locator(".board-note")).to_have_text(f"{HOSTILE} in {HOSTILE} (+0)One way from C")
    expect(page.locator(".route.by-one-way .head")).to_have_count(1)
    expect(page.locator("image.plate")).to_have_count(1)
    assert not page.locator("img[src=x]").count()


def test_a_quadrant_is_edited_by_keyboard_and_laid_in_the_composer(new_page, server):
    page, data = new_page(color_scheme="dark"), box()
    data["quadrants"][0] |= {"name": '"<img src=x>', "lanes": "broken"}
    # To check each half-made box, the server would search for a board that it cannot lay.
    page.route("**/workshop/check", lambda route: route.fulfill(json={"counts": {}, "notes": [], "uses": []}))
    item, saved = opened(page, server, Parcel(kind="quadrants", name="Mine", data=data))
    page.get_by_role("button", name="New territory").press("Enter")
    page.keyboard.type("Isle")
    page.get_by_label("Add a border").select_option(label="East")
    page.get_by_label("North 1").press("Enter")
    page.keyboard.press("Enter")
    assert page.locator(".board [role=button][tabindex='0']").count() == 2
    pin(page, 1).press("ArrowLeft")
    expect(pin(page, 0)).to_be_focused()
    audit(page)
    page.keyboard.press("Delete")
    expect(pin(page, 0)).to_be_focused()
    quadrant = saved()["quadrants"][0]
    assert [land["name"] for land in quadrant["territories"]] == ["East", "Isle"]
    assert (quadrant["borders"], quadrant["one_way"]) == ([[1, 0]], [])
    assert quadrant["sides"][0] == ["c1", *"~~~~~~~"]
    for _ in range(6):
        page.keyboard.press("Control+z")
    assert len(saved()["quadrants"][0]["territories"]) == 2

    page.goto("/new/risiko")
    page.get_by_label("Your own Quadrants or map, from your library").select_option(item)
    expect(page.locator(".composer .verdict")).to_contain_text("12 territories, 3 for each player")
    start(page, "Start the game")
    expect(page.locator(".counter")).to_have_count(12)
    expect(page.locator(".quadrant-label text", has_text="<img src=x>")).to_have_count(1)
    assert not page.locator("img[src=x]").count()
