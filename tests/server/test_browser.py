"""Friends in separate browsers."""

import re

from playwright.sync_api import expect

import wartable
from tests.positions import skirmish


def test_a_host_invites_a_friend_who_plays_and_chats_until_his_link_is_revoked(new_page):
    host, friend = new_page(), new_page()
    host.goto("/new/risiko")
    host.get_by_role("group", name="Number of players").get_by_role("button", name="2").click()
    host.get_by_label("Who plays Blue").select_option("link")
    host.get_by_role("button", name="By post").click()
    host.get_by_role("button", name="Start the game").click()
    link = host.get_by_label("Link for Blue").input_value()
    host.get_by_role("button", name="QR code").first.click()
    expect(host.get_by_role("img", name="QR code")).to_be_visible()
    for _ in range(2):
        host.get_by_role("button", name="Close").last.click()

    friend.goto(link)
    expect(friend.locator(".players li").nth(1)).to_contain_text("you")
    expect(friend.locator("[data-deadline]")).to_have_text(re.compile("(2 days|1 day 23 h) left"))
    assert "key" not in friend.url
    for page in (host, friend):
        page.get_by_role("button", name="Chat").click()
    friend.get_by_label("Message").fill("<img src=x onerror=alert(1)>")
    friend.get_by_role("button", name="Send").click()
    expect(host.locator(".chat li").last).to_have_text("Blue: <img src=x onerror=alert(1)>")

    mover, other = (host, friend) if host.locator(".bar.mine").count() else (friend, host)
    expect(mover).to_have_title(re.compile("^Your move"))
    mover.locator(".counter.open").first.click()
    expect(mover.get_by_role("button", name="Undo")).to_be_enabled()
    mover.get_by_role("button", name="Table").click()
    mover.get_by_role("button", name="Ask to take my move back").click()
    other.get_by_role("button", name="Agree").click()
    expect(mover.locator('[data-event="taken-back"]')).to_have_count(1)

    host.get_by_role("button", name="Seats").click()
    host.get_by_role("button", name="Revoke").click()
    expect(friend.get_by_role("heading", name="This link no longer works")).to_be_visible()


def test_a_returning_player_finds_his_move_and_sees_what_he_missed_played_back(page, server):
    thirds = {territory: (territory % 3, 3) for territory in range(48)}
    game = wartable.new_game(
        "risiko", 3, 1, position={"territories": thirds, "stage": "reinforce", "reserve": 1}
    )
    game.set_orders(0, ["defend-with-all"])
    table, _, keys = server.share(game, [None, "normal", None])
    with server.client(table, keys[0]) as red, server.client(table, keys[2]) as green:
        red.ask("pace", pause=0)
        green.ask("hand-over", seat=2, bot="random")
        for kind in ("reinforce", "done", "done"):
            red.act(kind)
        red.until(lambda state: state["view"]["round"] == 2)
    page.goto("/healthz")  # a page of the server's, whose storage the home page shares
    page.evaluate("async (held) => (await import('/web/lib/keys.js')).holdKey(...held)", [table, keys[0]])
    page.goto("/")
    page.locator(".first li", has_text="Your move").get_by_role("link", name="Resume").click()
    page.get_by_role("button", name="Play back").click()
    expect(page.locator(".round")).to_have_text("Round 1 (replay)")
    page.get_by_role("button", name="To the present").click()
    expect(page.locator(".bar.mine .prompt")).to_contain_text("Place")


def test_a_notice_tells_a_strange_browser_what_to_do_and_the_seat_follows_to_a_rematch(new_page, server):
    table, host_key, keys = server.share(skirmish(), [None] * 3)
    with server.client(table, host_key) as host:
        spectators = host.ask("invite", seat=None)["value"]["key"]
    page = new_page(viewport={"width": 390, "height": 800})
    page.goto(f"/table/{table}#seat=0")
    expect(page.get_by_role("heading", name="Open your invitation first")).to_be_visible()
    page.get_by_label("Your invitation").fill(f"https://elsewhere.example/table/{table}#key={spectators}")
    page.get_by_role("button", name="Open").click()
    expect(page.locator(".round")).to_contain_text("(watching)")
    page.goto(f"/table/{table}#key={keys[0]}")
    expect(page.locator(".bar.mine")).to_be_visible()

    page.evaluate("sessionStorage.clear()")  # as in a new tab, where the spectators' key is the oldest
    page.goto(f"/table/{table}#seat=1")
    expect(page.locator(".strips")).to_contain_text("That notice was for Blue")
    page.get_by_role("button", name="End attacks").click()
    end_turn = page.get_by_role("button", name="End turn")
    end_turn.dispatch_event("click", {"detail": 2})  # the second half of a double click
    assert page.evaluate("document.body.ariaBusy") is None
    expect(end_turn).to_be_visible()

    for seat in (1, 2):
        with server.client(table, keys[seat]) as other:
            other.ask("resign")
    again = server.http.post(f"/api/tables/{table}/rematch", json={"key": host_key}).json()["id"]
    expect(page.locator(".strips")).to_contain_text("The host has opened a rematch")
    page.locator(".ending").get_by_role("button", name="Join the rematch").click()
    page.wait_for_url(f"/table/{again}")
    expect(page.locator(".top .own")).to_have_text("Red")
