"""Notices, against a mail server and a web server of the tests' own."""

import email
import email.policy
import json
import queue
import socket
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest
from aiosmtpd.controller import Controller

from tests.positions import skirmish
from tests.serving import Server, said


@pytest.fixture
def inbox():
    class Handler:
        async def handle_DATA(self, server, session, envelope):
            mails.put(email.message_from_bytes(envelope.content, policy=email.policy.default))
            return "250 OK"

    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    mails, controller = (
        queue.Queue(),
        Controller(Handler(), "127.0.0.1", port, server_hostname="tests", ready_timeout=30),
    )
    controller.start()
    yield f"smtp://127.0.0.1:{port}", mails
    controller.stop()


@pytest.fixture
def hook():
    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            posts.put(json.loads(self.rfile.read(int(self.headers["Content-Length"]))))
            self.send_response(204)
            self.end_headers()

    posts, listener = queue.Queue(), HTTPServer(("127.0.0.1", 0), Handler)
    threading.Thread(target=listener.serve_forever, daemon=True).start()
    yield f"http://127.0.0.1:{listener.server_port}/hook", posts
    listener.shutdown()
    listener.server_close()


def test_an_absent_player_hears_of_his_turn_his_deadline_and_his_stand_in(tmp_path, inbox, hook):
    flags = ["--smtp", inbox[0], "--mail-from", "table@example.org", "--webhook", hook[0]]
    with Server(tmp_path / "tables.db", *flags, "--public-url", "https://games.example.org") as server:
        opened = server.http.post("/api/imports", content=skirmish("fortify").dumps()).json()
        table = opened["id"]
        with server.client(table, opened["host_key"]) as host:
            key = host.ask("invite", seat=1)["value"]["key"]
            with server.client(table, key, additional_headers={"Accept-Language": "it"}) as blue:
                assert "non è un indirizzo" in said(
                    blue.ask("email", address="a@example.org\nBcc: b@example.org")
                )
                blue.ask("email", address="blue@example.org")
                blue.ask("attend", looking=False)
            host.ask("sit", seat=0)
            host.act("done")
            host.ask("set-clock", rules={"move": 6})
            mail, posts = inbox[1].get(timeout=30), [hook[1].get(timeout=30) for _ in range(3)]
            host.until(lambda state: any(event["key"] == "event.reinforced" for event in host.events))
    link = f"https://games.example.org/table/{table}#seat=1"
    assert (mail["To"], mail["Subject"]) == ("blue@example.org", "Blue, tocca a te in RisiKo! Master")
    assert posts[0]["text"].startswith("Blue, it is your move in RisiKo! Master")
    assert link in mail.get_content()
    assert [(post["kind"], post["link"]) for post in posts] == [
        (kind, link) for kind in ("turn", "deadline", "away")
    ]


def test_discord_gets_names_as_text_and_a_player_who_has_looked_in_is_called_again(tmp_path, hook):
    with Server(tmp_path / "tables.db", "--webhook", hook[0], "--discord") as server:
        table, host_key, keys = server.share(skirmish("fortify"), [None] * 3)
        with server.client(table, host_key) as host:
            key = host.ask("invite", seat=1, name="@everyone **hi**")["value"]["key"]
            host.ask("hand-over", seat=2, bot="normal")
        with server.client(table, keys[0]) as red, server.client(table, key) as blue:
            for _ in range(2):
                blue.ask("attend", looking=False)
                red.act("done")
                post = hook[1].get(timeout=30)
                blue.ask("attend", looking=True)
                red.ask("ask-take-back", prompt=red.state["prompt"]["id"])
                blue.ask("answer-take-back", agree=True)
                red.until(lambda state: not state["take_back"])
    assert post["content"].startswith(r"\@everyone \*\*hi\*\*, it is your move")
    assert post["allowed_mentions"] == {"parse": []}
