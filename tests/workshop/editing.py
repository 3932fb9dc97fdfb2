"""What the tests of the editors share."""

import json

from playwright.sync_api import expect

HOSTILE = "<img src=x onerror=alert(1)>"


def opened(page, server, piece):
    """Opens the editor. Returns the piece's id, and a function that gives its data once it is saved."""
    item = server.http.post("/api/library", content=piece.text()).raise_for_status().json()
    page.goto(f"/workshop/{item}")

    def saved():
        expect(page.locator(".saved")).to_have_text("Saved")
        return server.http.get(f"/api/library/{item}").json()["data"]

    return item, saved


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def give(page, control, name, data):
    with page.expect_file_chooser() as chooser:
        page.get_by_role("button", name=control).click()
    chooser.value.set_files({"name": name, "mimeType": "application/octet-stream", "buffer": data})


def start(page, name):
    """People take the bots' seats, so that the game stays as it began. Returns the seats as asked for."""
    bots = []

    def without_bots(route):
        asked = route.request.post_data_json
        bots.extend(player.pop("bot") for player in asked["players"])
        route.continue_(post_data=json.dumps(asked))

    page.route("**/api/tables", without_bots, times=1)
    press(page, name)
    page.wait_for_url("**/table/*")
    return bots
