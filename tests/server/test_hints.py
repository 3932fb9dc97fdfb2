"""Hints, and users' own bots, at a table."""

import pytest
from playwright.sync_api import expect

import wartable
from tests.serving import Server, said
from tests.test_bots import BULLY, moments


def attacking(game_id="classic"):
    """Seat 0 is about to attack."""
    return next(
        game
        for game, seat in moments(game_id, 1, 2000)
        if seat == 0 and wartable.bot("hard", 1).choose(game, 0).to_json()["type"] == "attack"
    )


@pytest.mark.parametrize("game_id", wartable.games())
def test_a_hint_is_a_legal_action_with_a_reason_and_changes_nothing(server, game_id):
    *_, (game, seat) = moments(game_id, 20, 3)
    with server.client(server.seat(game, [None] * game.players)) as client:
        seat = game.to_act()[0]
        client.ask("sit", seat=seat)
        before = client.state
        hint = client.ask("hint", prompt=before["prompt"]["id"])["value"]
        assert client.ask("hint", prompt=before["prompt"]["id"])["value"] == hint
        assert hint["reason"] and hint["choice"]["label"]
        assert client.state == before
        assert "refusal" not in client.ask(
            "act", prompt=before["prompt"]["id"], action=hint["choice"]["action"]
        )


def test_only_the_host_switches_hints_and_only_a_seat_that_must_decide_gets_one(server):
    table, host_key, keys = server.online("classic", [None] * 3, hints=False)
    with server.client(table, host_key) as host:
        seat = host.state["view"]["to_act"][0]
        with server.client(table, keys[seat]) as mover, server.client(table, keys[(seat + 1) % 3]) as other:
            prompt = mover.state["prompt"]["id"]
            assert not mover.state["hints"]
            assert "switched off" in said(mover.ask("hint", prompt=prompt))
            assert "Only the host" in said(mover.ask("allow-hints", allowed=True))
            host.ask("allow-hints", allowed=True)
            mover.until(lambda state: state["hints"])
            assert mover.chat[-1]["text"] == "The host switches hints on."
            assert mover.ask("hint", prompt=prompt)["value"]["reason"]
            assert mover.ask("hint", prompt="old")["refusal"]["key"] == "refusal.stale"
            assert "nothing to decide" in said(other.ask("hint", prompt=other.state["prompt"]["id"]))
            assert "only watching" in said(host.ask("hint", prompt=prompt))


def test_a_hint_shows_on_the_board_and_can_be_played(server, page):
    game = attacking()
    page.goto(f"/table/{server.seat(game, [None, *['normal'] * (game.players - 1)])}")
    page.get_by_role("button", name="Hint").click()
    expect(page.locator(".bar .hint")).to_contain_text("Hint: ")
    expect(page.locator(".stage .picked")).not_to_have_count(0)
    page.get_by_role("button", name="I will choose").click()
    expect(page.locator(".stage .picked")).to_have_count(0)
    page.get_by_role("button", name="Hint").click()
    lines = page.locator(".log li").count()
    page.locator(".bar .hint + .primary").click()
    expect(page.locator(".log li")).not_to_have_count(lines)
    page.get_by_role("button", name="Table").click()
    page.get_by_label("Players may ask").uncheck()
    expect(page.get_by_role("button", name="Hint", include_hidden=True)).to_be_hidden()


def test_an_offered_bot_sits_at_a_table_and_a_browser_cannot_name_a_file(tmp_path):
    (tmp_path / "bully.py").write_text(
        BULLY + "\nclass Broken:\n    def choose(self, game, seat): return 1\n"
    )
    flags = ("--bot", "bully.py:Bully", "--bot", "bully.py:Broken")
    with Server(tmp_path / "tables.db", *flags, folder=tmp_path) as server:
        asked = {"game": "classic", "players": [{}, {"bot": "bully.py:Bully"}, {}]}
        assert "unknown bot" in server.http.post("/api/tables", json=asked).json()["error"]
        with server.client(server.seat(attacking(), ["Bully", None, None, None])) as client:
            assert client.table["game"]["bots"][-2:] == ["Bully", "Broken"]
            known = len(client.events)
            client.ask("pace", pause=0)
            client.until(lambda state: len(client.events) > known)
            assert client.state["trouble"] is None
        with server.client(server.seat(attacking(), ["Broken", None, None, None])) as client:
            client.ask("pace", pause=0)
            client.until(lambda state: state["view"]["turn"] == 1)
