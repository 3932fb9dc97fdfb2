from playwright.sync_api import expect

from tests.screens import audit
from tests.workshop.editing import HOSTILE, opened, press, start
from tests.workshop.hex_files import meadow, parcel
from wartable.hexgrid.maps import hex_map_of


def on_easel(page, server, piece):
    """Returns a function that gives the map once it is saved."""
    _, saved = opened(page, server, piece)
    return lambda: hex_map_of(parcel(saved()))


def drag(page, *names):
    for name in names:
        box = page.locator(f'[data-name="{name}"] .hex-top').bounding_box()
        page.mouse.move(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        if name == names[0]:
            page.mouse.down()
    page.mouse.up()


def test_a_faulty_map_is_painted_in_a_mirror_grown_and_played_with_its_names_as_text(page, server):
    data = meadow(8, 6, {(0, 0): HOSTILE.replace(" ", "")}).data
    faults = {"about": HOSTILE, "zones": 7, "portals": ["Z9", None], "terms": {"armies": [[HOSTILE]]}}
    saved = on_easel(page, server, parcel(data | faults, HOSTILE))
    expect(page.locator(".findings .failure")).to_be_visible()
    page.get_by_label("Mirror").select_option("turn")
    drag(page, "B1", "D1")
    press(page, "Water")
    drag(page, "A1")
    drag(page, "A2", "C2")
    press(page, "Undo")
    press(page, "Portal")
    drag(page, "A3")
    drawn = saved()
    assert (drawn.rows[0], drawn.rows[5]) == ("w1 g2 g2 g2 g1 g1 g1 g1", "g1 g1 g1 g1 g2 g2 g2 w1")
    assert (drawn.rows[1], drawn.portals) == ("g1 g1 g1 g1 g1 g1 g1 g1", ("A3", "H4"))

    press(page, "Map")
    press(page, "Grow at the top")
    press(page, "Scenario")
    expect(page.locator(".hx-chips").first).to_contain_text(HOSTILE)
    page.get_by_label("The players draft them").check()
    page.get_by_label("Budget").fill("45")
    page.get_by_label("Survive", exact=True).check()
    drawn = saved()
    assert (len(drawn.rows), drawn.portals) == (8, ("A5", "H6"))
    assert drawn.terms == {
        "budget": 45,
        "goals": [{"goal": "portal"}, {"goal": "survive", "seat": 1, "rounds": 8}],
    }
    assert not page.locator("main img").count()
    audit(page)
    start(page, "Play it in Blood & Banners")
    expect(page.locator(".bb-briefing")).to_contain_text(HOSTILE)
    assert not page.locator('img[src="x"]').count()


def test_a_large_map_is_painted_by_keyboard_and_replaced_by_a_mirrored_battlefield(page, server):
    saved = on_easel(page, server, meadow(40, 30))
    press(page, "Lava")
    page.get_by_role("application").focus()
    for key in ("Enter", "Shift+ArrowRight"):
        page.keyboard.press(key)
    assert saved().rows[15].split()[19:23] == ["g1", "l1", "l1", "g1"]
    expect(page.locator(".hx-status")).to_have_text("V16: Lava, level 1")
    expect(page.locator(".hex-plain .terrain-lava")).to_have_count(1)
    assert not page.locator(".hx-easel [data-place]").count()

    press(page, "Snow")
    page.get_by_role("application").hover()
    page.mouse.down()
    expect(page.locator(".hx-wet .terrain-snow")).to_have_count(1)
    page.mouse.up()
    expect(page.locator(".hex-plain .terrain-snow")).to_have_count(1)
    assert not page.locator(".hx-wet > *").count()

    press(page, "Map")
    press(page, "Aunstrom Gorge")
    page.get_by_label("Mirror").select_option("across")
    press(page, "Copy the left half")
    drawn = saved()
    looks = {(2 * it.at.q + it.at.r, it.at.r, it.token) for it in drawn.surfaces.values()}
    assert looks == {(30 - x, y, token) for x, y, token in looks}
    assert drawn.bridges
    assert len(drawn.zones[0]) == len(drawn.zones[1]) == 24
