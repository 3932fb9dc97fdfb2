from playwright.sync_api import expect

from tests.workshop.territory_files import box, lattice, painting, sheet
from wartable.core.parcels import Parcel

HOSTILE = "<img src=x onerror=alert(1)>"


def opened(page, server, kind, data):
    """Opens the editor. Returns the piece's id, and a function that gives its data once it is saved."""
    item = server.http.post("/api/library", content=Parcel(kind=kind, name="Mine", data=data).text()).json()
    page.goto(f"/workshop/{item}")

    def saved():
        expect(page.locator(".saved")).to_have_text("Saved")
        return server.http.get(f"/api/library/{item}").json()["data"]

    return item, saved


def pin(page, number):
    return page.locator(f'.pin[data-id="{number}"] .reach')


def test_a_faulty_map_is_mended_over_a_picture_and_played_with_its_names_as_text(page, server):
    data = sheet("ABCD", "AB BC")
    data["territories"][3]["name"], data["continents"][0]["name"] = "a", HOSTILE
    _, saved = opened(page, server, "territory-map", data)
    expect(page.locator(".findings")).to_contain_text("Two territories are called")
    pin(page, 3).click()
    page.get_by_label("Territory's name").fill(HOSTILE)
    expect(page.locator(".findings")).to_contain_text(f"no border joins the rest to {HOSTILE}")
    page.get_by_label("One-way").click()
    pin(page, 2).drag_to(pin(page, 3))
    with page.expect_file_chooser() as chooser:
        page.get_by_text("Use a picture").click()
    art = painting(lattice(12)[0], lambda n: "tan")
    chooser.value.set_files({"name": "art.png", "mimeType": "image/png", "buffer": art})
    page.get_by_label("Outline").click()
    pin(page, 0).click()
    for corner in ((300, 350), (420, 350), (360, 450)):
        page.mouse.click(*corner)
    page.get_by_role("button", name="Finish").click()
    data = saved()
    assert data["one_way"] == [[2, 3]]
    assert data["territories"][0]["outline"].count("L") == 2
    assert not page.locator("img[src=x]").count()

    page.get_by_text("Play it in Classic Risk").click()
    page.locator(".counter").last.hover()
    expect(page.locator(".board-note")).to_have_text(f"{HOSTILE} in {HOSTILE} (+0)One way from C")
    expect(page.locator(".route.by-one-way .head")).to_have_count(1)
    expect(page.locator("image.plate")).to_have_count(1)
    assert not page.locator("img[src=x]").count()


def test_a_quadrant_is_edited_by_keyboard_and_laid_in_the_composer(page, server):
    data = box()
    data["quadrants"][0] |= {"name": '"<img src=x>', "lanes": "broken"}
    item, saved = opened(page, server, "quadrants", data)
    page.get_by_role("button", name="New territory").press("Enter")
    page.keyboard.type("Isle")
    page.get_by_label("Add a border").select_option(label="East")
    page.get_by_label("North 1").press("Enter")
    page.keyboard.press("Enter")
    page.locator('.pin[data-id="0"]').press("Delete")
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
    page.get_by_role("button", name="Start the game").click()
    expect(page.locator(".counter")).to_have_count(12)
    expect(page.locator(".quadrant-label text", has_text="<img src=x>")).to_have_count(1)
    assert not page.locator("img[src=x]").count()
