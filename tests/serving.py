"""A real server process on loopback, for tests."""

import contextlib
import json
import re
import subprocess
import sys

import httpx
from websockets.sync.client import connect


class Server:
    def __init__(self, database, *flags, folder=None, log=None, program="wartable"):
        self.database, self.flags, self.folder, self.log = database, flags, folder, log
        self.port, self.program = 0, program
        self.start()

    def start(self):
        flags = ["--port", str(self.port), "--db", str(self.database), "--no-browser", *self.flags]
        self.process = subprocess.Popen(
            [sys.executable, "-m", self.program, "serve", *flags],
            stdout=subprocess.PIPE,
            stderr=self.log,
            text=True,
            cwd=self.folder,
        )
        self.url, self.port = re.search(r"(http://127.0.0.1:(\d+))/", self.process.stdout.readline()).groups()
        self.http = httpx.Client(base_url=self.url, timeout=60, trust_env=False)
        assert self.http.get("/healthz").status_code == 200

    def kill(self):
        self.http.close()
        self.process.kill()
        self.process.wait()
        self.process.stdout.close()

    def seat(self, game, bots):
        """Put a game on a table, with a bot's name or `None` for each seat. Returns the table's id."""
        seating = {"players": [{"bot": bot} for bot in bots]}
        save = {**json.loads(game.dumps()), "table": seating}
        return self.http.post("/api/imports", json=save).raise_for_status().json()["id"]

    def new(self, game_id, bots, options=None):
        asked = {"game": game_id, "players": [{"bot": bot} for bot in bots], "options": options or {}}
        return self.http.post("/api/tables", json=asked).raise_for_status().json()["id"]

    def online(self, game_id, bots, options=None, **more):
        """A table at which every person has a link. Returns its id, the host's key and the seats' keys."""
        players = [{"bot": bot, "invited": bot is None} for bot in bots]
        asked = {"game": game_id, "players": players, "options": options or {}, **more}
        opened = self.http.post("/api/tables", json=asked).raise_for_status().json()
        return opened["id"], opened["host_key"], {int(seat): key for seat, key in opened["seat_keys"].items()}

    def share(self, game, bots):
        """The same for a game that has begun."""
        table = self.seat(game, bots)
        with self.client(table) as host:
            links = {seat: host.ask("invite", seat=seat)["value"] for seat, bot in enumerate(bots) if not bot}
        return table, links[min(links)]["host_key"], {seat: link["key"] for seat, link in links.items()}

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.kill()

    @contextlib.contextmanager
    def client(self, table, key=None, **settings):
        url = f"{self.url.replace('http', 'ws')}/api/tables/{table}/socket"
        with connect(url, proxy=None, max_size=None, max_queue=None, **settings) as socket:
            socket.send(json.dumps({"type": "hello", "key": key}))
            yield Client(socket)


def said(reply):
    """The text of a refusal."""
    return "".join(part if isinstance(part, str) else part["text"] for part in reply["refusal"]["parts"])


class Client:
    """What the page does over its WebSocket."""

    def __init__(self, socket):
        self.socket, self.state, self.events, self.received = socket, None, [], []
        self.chat = []
        self.table = self.receive()
        self.receive()

    def receive(self):
        self.received.append(self.socket.recv(timeout=60))
        message = json.loads(self.received[-1])
        if message["type"] == "state":
            self.state = message
            self.events = ([] if message["afresh"] else self.events) + message["events"]
            self.chat = ([] if message["afresh"] else self.chat) + message["chat"]
        return message

    def reply(self):
        while (message := self.receive())["type"] != "reply":
            pass
        return message

    def ask(self, kind, **fields):
        self.socket.send(json.dumps({"type": kind, **fields}))
        return self.reply()

    def act(self, kind, **changes):
        """Send the first choice of that kind."""
        action = next(
            choice["action"] for choice in self.state["choices"] if choice["action"]["type"] == kind
        )
        return self.ask("act", prompt=self.state["prompt"]["id"], action={**action, **changes})

    def until(self, reached):
        while not reached(self.state):
            self.receive()
