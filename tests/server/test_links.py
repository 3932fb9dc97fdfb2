"""Keys, what they allow, and what people do at an online table."""

import contextlib
import json
from pathlib import Path

import pytest
from websockets.exceptions import ConnectionClosed

import wartable
from tests.positions import skirmish
from tests.serving import Server, said
from wartable.cli.commands import run


def bearer(key):
    return {"Authorization": f"Bearer {key}"}


def turned_away(server, table, key):
    with pytest.raises(ConnectionClosed, match=r"440[134]") as closed, server.client(table, key):
        pass
    return closed.value.rcvd.reason


def test_a_link_opens_its_own_seat_on_any_number_of_devices_and_no_other(server):
    table, _, keys = server.share(skirmish("reinforce", reserve=5), [None] * 3)
    with server.client(table, keys[0]) as phone, server.client(table, keys[0]) as laptop:
        phone.act("reinforce", amount=1)
        laptop.until(lambda state: state["view"]["reserve"] == 4)
        for request in ({"kind": "sit", "seat": 1}, {"kind": "hand-over", "seat": 1, "bot": "normal"}):
            assert "not yours" in said(phone.ask(**request))
        for kind in ("invite", "revoke", "seat-here"):
            assert "Only the host" in said(phone.ask(kind, seat=1))
    assert server.http.delete(f"/api/tables/{table}", headers=bearer(keys[0])).status_code == 403
    assert server.http.get(f"/api/tables/{table}/export?seat=1", headers=bearer(keys[0])).status_code == 403


def test_an_online_table_needs_a_key_even_on_the_servers_machine(server):
    table, host, _ = server.online("risiko", [None, None])
    assert "needs your link" in turned_away(server, table, None)
    assert "no longer works" in turned_away(server, table, "guess")
    assert server.http.get(f"/api/tables/{table}/export").status_code == 403
    assert table not in server.http.post("/api/my-games", json={table: ["guess"]}).text
    with server.client(table, host) as client:
        assert "not yours" in said(client.ask("sit", seat=0))


def test_a_table_without_links_is_closed_to_requests_that_a_proxy_passed_on(server):
    table, passed_on = server.new("risiko", [None, None]), {"X-Forwarded-For": "192.0.2.7"}
    assert table in server.http.post("/api/my-games", json={}).text
    assert server.http.post("/api/my-games", json={}, headers=passed_on).json() == []
    assert server.http.get(f"/api/tables/{table}/export", headers=passed_on).status_code == 403


def test_a_revoked_link_stops_at_once_and_the_seat_can_go_to_another(server):
    table, host_key, keys = server.online("risiko", [None, None])
    with server.client(table, host_key) as host, server.client(table, keys[1]) as guest:
        host.ask("revoke", seat=1)
        with pytest.raises(ConnectionClosed, match="no longer works"):
            guest.until(lambda state: False)
        key = host.ask("invite", seat=1, name="Bea")["value"]["key"]
    with server.client(table, key) as heir:
        assert (heir.state["seat"], heir.state["players"][1]["name"]) == (1, "Bea")
        assert [line["text"] for line in heir.chat] == [
            "The host revokes the link of Blue.",
            "The host makes a new link for the seat of Bea.",
        ]
    assert turned_away(server, table, keys[1])


def test_keys_are_neither_stored_nor_logged(tmp_path):
    with (tmp_path / "log").open("w") as log, Server(tmp_path / "tables.db", log=log) as server:
        table, host, keys = server.online("risiko", [None, None])
        with server.client(table, keys[0]) as client:
            client.ask("say", text="hello")
        server.http.get(f"/api/tables/{table}/export?seat=0", headers=bearer(keys[0])).raise_for_status()
    kept = b"".join(path.read_bytes() for path in Path(tmp_path).iterdir())
    assert b"hello" in kept
    assert all(len(key) >= 22 and key.encode() not in kept for key in (host, *keys.values()))


def test_my_games_says_whose_move_it_is(server):
    table, _, keys = server.share(skirmish(), [None] * 3)
    for seat in (0, 1):
        listed = server.http.post("/api/my-games", json={table: [keys[seat]]}).json()
        (row,) = (row for row in listed if row["id"] == table)
        assert (row["seats"], row["to_act"], row["host"]) == ([seat], [0], False)


def test_chat_reaches_its_audience_alone_and_a_spectator_only_listens(server):
    table, host_key, keys = server.share(skirmish(), [None] * 3)
    with server.client(table, host_key) as host:
        spectators = host.ask("invite", seat=None)["value"]["key"]
    with server.client(table, keys[0]) as red, server.client(table, keys[2]) as green:
        before = len(green.received)
        red.ask("say", text="a plot", to=[1])
        assert "1 to 500" in said(red.ask("say", text="x" * 501))
        red.ask("say", text="good luck")
        green.receive()
        assert (len(green.received), green.chat[-1]["text"]) == (before + 1, "good luck")
    for key, heard in (
        (keys[1], ["a plot", "good luck"]),
        (keys[2], ["good luck"]),
        (spectators, ["good luck"]),
    ):
        with server.client(table, key) as client:
            assert [line["text"] for line in client.chat if line["seat"] == 0] == heard
    with server.client(table, spectators) as client:
        assert "only watching" in said(client.ask("say", text="boo"))


def test_a_throw_is_taken_back_when_all_agree_and_its_dice_are_not_rolled_again(server):
    game = skirmish(options={"level": "expert"}, round=5)
    table, _, keys = server.share(game, [None, None, "normal"])
    with server.client(table, keys[0]) as red, server.client(table, keys[1]) as blue:
        before = red.state["view"]
        red.act("attack")
        assert not red.state["can_undo"]
        for agree in (False, True):
            assert red.state["view"] != before
            red.ask("ask-take-back", prompt=red.state["prompt"]["id"])
            blue.ask("answer-take-back", agree=agree)
            red.until(lambda state: not state["take_back"])
        assert red.state["view"] == before
        red.act("attack")
    first, second = (event["values"] for event in red.events if event["key"] == "event.throw")
    assert first != second


def test_two_tabs_that_send_one_answer_apply_it_once(server):
    table, _, keys = server.share(skirmish("reinforce", reserve=5), [None] * 3)
    with server.client(table, keys[0]) as one, server.client(table, keys[0]) as other:
        action = {**one.state["choices"][0]["action"], "amount": 1}
        request = json.dumps({"type": "act", "prompt": one.state["prompt"]["id"], "action": action})
        for client in (one, other, one):
            client.socket.send(request)
        replies = [one.reply(), one.reply(), other.reply()]
    assert sum("refusal" not in reply for reply in replies) == 1
    assert one.state["view"]["reserve"] == 4


def test_a_returning_player_gets_the_views_since_his_last_move(server):
    table, _, keys = server.share(skirmish("fortify"), [None, "normal", "normal"])
    with server.client(table, keys[0]) as red:
        red.ask("pace", pause=0)
        red.ask("orders", orders=["defend-with-all"])
        red.act("done")
        left = len(red.events)
        red.until(lambda state: state["view"]["to_act"] == [0] or state["view"]["result"])
    with server.client(table, keys[0]) as red:
        frames = red.ask("history", since=red.state["last_acted"])["value"]
    assert frames[0]["events"] == red.state["last_acted"] <= left
    assert (frames[-1]["events"], frames[-1]["view"]) == (len(red.events), red.state["view"])


def test_the_seed_is_committed_to_at_the_start_and_checks_every_roll_at_the_end(server, tmp_path, capsys):
    table, _, keys = server.online("risiko", [None, "normal", "normal"], {"max_rounds": 2})
    export, file = f"/api/tables/{table}/export?seat=0", tmp_path / "game.json"
    with server.client(table, keys[0]) as red:
        assert red.state["seed"] is None
        file.write_bytes(early := server.http.get(export, headers=bearer(keys[0])).content)
        assert run(["verify", str(file)]) == 2
        red.ask("pace", pause=0)
        red.ask("hand-over", seat=0, bot="normal")
        red.until(lambda state: state["seed"])
    assert sum(red.state["luck"]) == pytest.approx(0, abs=0.2)
    file.write_bytes(server.http.get(export, headers=bearer(keys[0])).content)
    save = json.loads(file.read_bytes())
    assert save["snapshot"]["chance"]["key"].encode() not in early
    assert wartable.loads(early).view(0)["seat"] == 0
    assert run(["verify", str(file), "--hash", red.table["seed_hash"]]) == 0
    printed = capsys.readouterr().out
    assert red.state["seed"] in printed
    assert "from a position" not in printed
    assert run(["verify", str(file), "--hash", "0" * 64]) == 1


def test_a_flood_of_requests_is_refused(server):
    with server.client(server.seat(skirmish(), [None, "normal", "normal"])) as client:
        for _ in range(40):
            client.socket.send(json.dumps({"type": "say", "text": ""}))
        assert any("Too many requests" in text for text in [said(client.reply()) for _ in range(40)])


def test_a_request_that_cannot_be_read_is_refused_under_its_id(server):
    with server.client(server.seat(skirmish(), [None] * 3)) as host:
        reply = host.ask("set-clock", id=7, rules={"move": 60, "zone": "Mars/Olympus"})
    assert (reply["id"], "time zone" in said(reply)) == (7, True)


def test_the_hosts_key_outlives_a_refused_invitation_and_the_first_link(server):
    opened = server.http.post("/api/imports", content=skirmish().dumps()).json()
    with server.client(opened["id"], opened["host_key"]) as host:
        assert "at most 24" in said(host.ask("invite", seat=1, name="x" * 25))
        assert host.ask("invite", seat=1)["value"]["host_key"] == opened["host_key"]
    with server.client(opened["id"], opened["host_key"]) as host:
        assert host.state["host"]


def test_spectators_who_fill_their_link_do_not_shut_the_players_out(server):
    table, host_key, keys = server.share(skirmish(), [None] * 3)
    with contextlib.ExitStack() as stack:
        key = stack.enter_context(server.client(table, host_key)).ask("invite", seat=None)["value"]["key"]
        for _ in range(64):
            stack.enter_context(server.client(table, key))
        assert "at most 64" in turned_away(server, table, key)
        assert stack.enter_context(server.client(table, keys[0])).state["seat"] == 0


def test_an_operator_can_ask_for_a_key_and_limit_the_tables(tmp_path):
    asked = {"game": "risiko", "players": [{}, {}]}
    with Server(tmp_path / "tables.db", "--create-key", "sesame", "--max-tables", "1") as server:
        assert server.http.post("/api/imports", content=skirmish().dumps()).status_code == 401
        tries = [
            server.http.post("/api/tables", json=asked, headers=bearer(key))
            for key in ("x", "sesame", "sesame")
        ]
    assert [response.status_code for response in tries] == [401, 201, 429]
