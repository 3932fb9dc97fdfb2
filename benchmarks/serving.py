"""What the server's benchmarks share: a server process on loopback, and tables that play over WebSockets."""

import asyncio
import re
import subprocess
import sys
import time
from random import Random
from typing import Any

import httpx
import msgspec
import psutil
from websockets.asyncio.client import ClientConnection, connect

from wartable.server.store import Marks, Store


class Server:
    def __init__(self, database: str) -> None:
        command = [sys.executable, "-m", "wartable", "--port", "0", "--db", database, "--no-browser"]
        self.process = subprocess.Popen(command, stdout=subprocess.PIPE, text=True)
        self.url = re.search(r"http://[^/]+", self.process.stdout.readline())[0]
        self.http = httpx.Client(base_url=self.url, timeout=120, trust_env=False)

    def __enter__(self) -> "Server":
        return self

    def __exit__(self, *_: object) -> None:
        self.http.close()
        self.process.kill()
        self.process.wait()
        self.process.stdout.close()

    def megabytes(self) -> float:
        """The resident memory of the server and of its child processes."""
        server = psutil.Process(self.process.pid)
        return sum(process.memory_info().rss for process in (server, *server.children(recursive=True))) / 1e6

    def socket(self, table: str) -> connect:
        address = f"{self.url.replace('http', 'ws')}/api/tables/{table}/socket"
        return connect(address, proxy=None, max_size=None, ping_interval=None, open_timeout=120)


class Party:
    """Four people who play RisiKo at random, each on his own connection."""

    def __init__(self, server: Server, seed: int) -> None:
        players = [{"invited": True}] * 4
        asked = {"game": "risiko", "players": players, "options": {"setup": "random"}}
        opened = server.http.post("/api/tables", json=asked).raise_for_status().json()
        self.table, self.keys = opened["id"], list(opened["seat_keys"].values())
        self.random = Random(seed)
        self.acknowledged: list[list[Any]] = []
        """The seat and the action, in order."""
        self.latencies: list[float] = []
        self.delays: list[float] = []
        """From a move being sent to each seat's state arriving."""
        self._sent: float | None = None
        self._sockets: list[ClientConnection] = []
        self._states: dict[int, Any] = {}
        self._readers: list[asyncio.Task[None]] = []

    async def sit_down(self, server: Server) -> None:
        self._sockets, self._states, self._news = [], {}, asyncio.Event()
        self._reply: asyncio.Queue[Any] = asyncio.Queue()
        for seat, key in enumerate(self.keys):
            socket = await server.socket(self.table)
            await socket.send(msgspec.json.encode({"type": "hello", "key": key}), text=True)
            await socket.recv()
            self._states[seat] = self._latest = msgspec.json.decode(await socket.recv())
            self._sockets.append(socket)
            self._readers.append(asyncio.create_task(self._read(seat, socket)))

    async def _read(self, seat: int, socket: ClientConnection) -> None:
        async for text in socket:
            message = msgspec.json.decode(text)
            if message["type"] == "reply":
                self._reply.put_nowait(message)
            else:
                self._states[seat] = message
                self.delays += [time.perf_counter() - self._sent] if self._sent else []
                self._news.set()

    async def act(self) -> bool:
        """Make one move and wait for its acknowledgement. False once the game is over."""
        view = self._latest["view"]
        if view["result"]:
            return False
        seat = view["to_act"][0]
        while self._states[seat]["view"]["to_act"] != view["to_act"]:
            self._news.clear()
            await self._news.wait()
        state = self._states[seat]
        action = self.random.choice(state["choices"])["action"]
        sent = self._sent = time.perf_counter()
        request = {"type": "act", "prompt": state["prompt"]["id"], "action": action}
        await self._sockets[seat].send(msgspec.json.encode(request), text=True)
        if "refusal" not in await self._reply.get():
            self.latencies.append(time.perf_counter() - sent)
            self.acknowledged.append([seat, action])
        self._latest = self._states[seat]
        return True

    async def leave(self) -> None:
        for reader in self._readers:
            reader.cancel()
        await asyncio.gather(*self._readers, return_exceptions=True)
        for socket in self._sockets:
            socket.transport.abort()
        self._readers = []

    def lost(self, store: Store) -> int:
        """How many acknowledged actions the database lacks. One that it has beyond them is adopted."""
        stored = [[record.seat, record.action] for record in store.load(self.table, Marks()).save.log]
        stored = [move for move in stored if "type" in move[1]]
        kept = sum(one == other for one, other in zip(self.acknowledged, stored, strict=False))
        lost, self.acknowledged = len(self.acknowledged) - kept, stored
        return lost
