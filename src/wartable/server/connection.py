"""One client at a table, over a WebSocket: what its key allows, and what it is sent."""

import asyncio
import contextlib
import logging
import time
from collections.abc import Callable
from typing import Any, TypeVar

import msgspec
from fastapi import WebSocket, WebSocketDisconnect

from wartable.core import legality
from wartable.core.actions import Seat
from wartable.core.errors import IllegalAction
from wartable.core.game import play_of
from wartable.server import companion, etiquette, hints, history, presentation, votes
from wartable.server import requests as asks
from wartable.server.feed import Feed
from wartable.server.room import Room, Watcher
from wartable.server.seating import (
    Access,
    Correction,
    DeadKey,
    Denied,
    NoKey,
    Seating,
    TakeBack,
    digest,
    new_key,
)
from wartable.server.settings import MAX_CONNECTIONS_ON_A_LINK, Allowance, Settings, TooFast
from wartable.server.store import StoreError
from wartable.server.table import NoTable, Table
from wartable.server.words import say

log = logging.getLogger(__name__)

T = TypeVar("T")

GONE = 4404
CLOSE_CODES: dict[type[Exception], int] = {NoKey: 4401, DeadKey: 4403}
"""After any of these codes, a client does not connect again."""
FRAME_SECONDS = 0.04
"""Changes that come faster than this are sent together."""


async def turn_away(socket: WebSocket, reason: Exception) -> None:
    await socket.close(
        CLOSE_CODES.get(type(reason), GONE), str(reason).encode()[:120].decode(errors="ignore")
    )


class Connection:
    def __init__(self, socket: WebSocket, room: Room, hello: asks.Hello, turnstile: asyncio.Lock) -> None:
        self._turnstile = turnstile
        self.socket = socket
        self.room = room
        self.key = hello.key
        self.seat: Seat | None = None
        self.watcher = Watcher(hello.key)
        self.allowance = Allowance(burst=400, per_second=100)
        self._feed = Feed()
        self._pushed = 0.0
        self._granted: tuple[Seating, Access] | None = None
        self._sending = asyncio.Lock()

    def access(self, table: Table) -> Access:
        """Asked anew for every message either way, so that a revoked link stops at once."""
        granted, seating = self._granted, table.seating
        if granted is None or granted[0] is not seating:
            granted = self._granted = (seating, seating.access(self.key, self.socket.scope["local"]))
        return granted[1]

    async def serve(self, settings: Settings) -> None:
        room = self.room
        async with room.lock:
            seats = self.access(room.table).seats
            # Counted by link, so that a crowd of spectators cannot shut the players out.
            key = self.key if room.table.seating.online else None
            if sum(key in (None, other.key) for other in room.watchers) >= MAX_CONNECTIONS_ON_A_LINK:
                raise Denied(say("limit.connections", most=MAX_CONNECTIONS_ON_A_LINK))
            self.seat = seats[0] if len(seats) == 1 else None
            introduction = msgspec.json.encode(presentation.introduction(room.table, settings))
            room.watchers.add(self.watcher)
        pusher = None
        try:
            await self._send(introduction)
            self.watcher.changed.set()
            room.wake()
            pusher = asyncio.create_task(self._push_changes())
            while (received := await self.socket.receive())["type"] != "websocket.disconnect":
                reply = await self._reply(received.get("text") or received.get("bytes") or "")
                await self._send(msgspec.json.encode(reply))
                await asyncio.sleep(0)  # a flood of cheap requests must not keep the other tables waiting
        finally:
            if pusher:
                pusher.cancel()
            room.watchers.discard(self.watcher)
            room.wake()

    async def _send(self, message: bytes) -> None:
        try:
            await self.socket.send_text(message.decode())
        except RuntimeError:  # Starlette's word for a socket that has been closed
            raise WebSocketDisconnect from None

    async def _push_changes(self) -> None:
        with contextlib.suppress(WebSocketDisconnect):
            while await self.watcher.changed.wait():
                if (early := self._pushed + FRAME_SECONDS - time.monotonic()) > 0:
                    await asyncio.sleep(early)
                async with self._turnstile:
                    await asyncio.sleep(0)
                try:
                    await self._push()
                except (Denied, NoTable) as error:
                    await turn_away(self.socket, error)
                    break

    async def _push(self) -> None:
        async with self._sending:
            async with self.room.lock:
                if self.room.deleted:
                    raise NoTable
                if not self.watcher.changed.is_set():
                    return
                access = self.access(self.room.table)
                self.watcher.changed.clear()
                try:
                    message = self._news(self.room.table, access)
                except Exception:
                    log.exception("table %s cannot be shown", self.room.table.id)
                    message = b'{"type":"fault"}'
            if message:
                self._pushed = time.monotonic()
                await self._send(message)

    def _news(self, table: Table, access: Access) -> bytes | None:
        seat = self.seat = self.seat if self.seat in access.seats else None
        self.watcher.seats = access.seats if self.watcher.looking else ()
        self.watcher.steers = access.host or bool(access.seats)
        for own in self.watcher.seats:
            self.room.notifier.seen(table.id, own)
        return self._feed.news(table, seat, access, self.room.trouble)

    async def _reply(self, text: str | bytes) -> dict[str, Any]:
        """Carry out a request. The state that it leads to is sent before its reply."""
        reply: dict[str, Any] = {"type": "reply", "id": None}
        try:
            request = asks.DECODER.decode(text)
            reply["id"] = request.id
            self.allowance.spend(request.cost)
            reply["value"] = await self._carry_out(request)
        except IllegalAction as error:
            reply["refusal"] = presentation.refusal(self.room.table, error)
        except (ValueError, NoTable, RecursionError, Denied, TooFast) as error:
            reply["refusal"] = _failure(str(error))
            reply["id"] = asks.id_in(text) if reply["id"] is None else reply["id"]
        except StoreError as error:
            reply["refusal"] = _failure(say("fault.store", cause=error))
        except Exception:
            log.exception("table %s failed on a request", self.room.table.id)
            reply["refusal"] = _failure(say("fault.request"))
        if self.watcher.changed.is_set():
            with contextlib.suppress(Denied, NoTable):
                await self._push()
        return reply

    async def _carry_out(self, request: asks.Request) -> object:
        room, watcher = self.room, self.watcher
        access = self.access(room.table)
        match request:
            case asks.Sit(seat=seat):
                _allow(seat is None or seat in access.seats, "denied.seat")
                self.seat = seat
                watcher.changed.set()
            case asks.Attend(looking=looking):
                watcher.looking = looking
                watcher.changed.set()
                room.wake()
            case asks.Pace() | asks.Skip():
                if access.host or access.seats:
                    watcher.pause = request.pause if isinstance(request, asks.Pace) else watcher.pause
                    watcher.skipping = isinstance(request, asks.Skip) and room.table.waiting_bot() is not None
                    room.wake()
            case asks.History(since=since):
                return await self._read(lambda table: history.frames(table, self._own_seat(table), since))
            case asks.Why(places=places):
                await self._read(
                    lambda table: legality.check_clicks(play_of(table.game), self._playing(table), places)
                )
            case asks.Preview(action=action):
                return await self._read(
                    lambda table: presentation.preview(table, self._playing(table), action)
                )
            case asks.Correctable():
                _allow(access.host, "denied.host")
                return await self._read(companion.things)
            case asks.Hint(prompt=prompt):
                return await self._hint(prompt)
            case _:
                return await room.change(
                    lambda table: self._edit(table, request), isinstance(request, asks.Act)
                )
        return None

    async def _hint(self, prompt_id: str) -> object:
        """The table goes on while a worker thinks."""
        seat = self._playing(self.room.table)
        problem = await self._read(lambda table: hints.question(table, seat, prompt_id))
        hint = await self.room.bots.advise(problem, seat)
        return await self._read(lambda table: hints.answer(table, self._playing(table), prompt_id, hint))

    async def _read(self, question: Callable[[Table], T]) -> T:
        async with self.room.lock:
            return await asyncio.to_thread(question, self.room.table)

    def _own_seat(self, table: Table) -> Seat | None:
        return self.seat if self.seat in self.access(table).seats else None

    def _seated(self, table: Table) -> Seat:
        seat = self._own_seat(table)
        if seat is None:
            raise Denied(say("denied.watching"))
        return seat

    def _playing(self, table: Table) -> Seat:
        seat = self._seated(table)
        player = table.seating.players[seat]
        _allow(not (player.bot or player.away), "denied.bot")
        return seat

    def _edit(self, table: Table, request: asks.Request) -> object:
        """Runs under the room's lock, so the key is checked against the table as it is then."""
        access = self.access(table)
        _allow(access.host or not isinstance(request, asks.HostRequest), "denied.host")
        match request:
            case asks.Act(prompt=prompt, action=action):
                table.act(self._playing(table), prompt, action)
            case asks.Undo(prompt=prompt):
                table.undo(self._playing(table), prompt)
            case asks.Resign():
                table.resign(self._seated(table))
            case asks.Orders(orders=orders):
                table.set_orders(self._playing(table), orders)
            case asks.Say(text=text, to=to):
                etiquette.chat(table, self._seated(table), text, to)
            case asks.AskTakeBack(prompt=prompt):
                votes.ask_to_take_back(table, self._playing(table), prompt)
            case asks.AnswerTakeBack(agree=agree):
                votes.answer(table, TakeBack, self._seated(table), agree)
            case asks.Correct(thing=thing, values=values):
                votes.propose_correction(table, thing, values, access.seats)
            case asks.AnswerCorrection(agree=agree):
                voter = None if access.host and not agree else self._seated(table)
                votes.answer(table, Correction, voter, agree)
            case asks.Email(address=address):
                etiquette.set_email(table, self._seated(table), address)
            case asks.HandOver(seat=seat, bot=bot):
                _allow(access.host or seat in access.seats, "denied.seat")
                etiquette.hand_over(table, seat, bot, access.host)
            case asks.PauseClock(paused=paused):
                etiquette.pause_clock(table, paused, None if access.host else self._seated(table))
            case asks.SetClock(rules=rules):
                etiquette.set_clock(table, rules)
            case asks.AllowHints(allowed=allowed):
                etiquette.allow_hints(table, allowed)
            case asks.Revoke(seat=seat):
                etiquette.revoke(table, seat)
            case asks.SeatHere(seat=seat):
                etiquette.seat_at_host(table, seat)
            case asks.Invite(seat=seat, name=name):
                # A host who came without his key will need one from now on.
                fresh = None if digest(self.key or "") == table.seating.keys.host else new_key()
                key = etiquette.invite(table, seat, name, fresh)
                self.key = fresh or self.key
                return {"key": key, "host_key": self.key}
        return None


def _allow(condition: object, refusal: str) -> None:
    if not condition:
        raise Denied(say(refusal))


def _failure(text: str) -> dict[str, Any]:
    return {"key": "failure", "parts": [text[:1].upper() + text[1:300]], "rule": None}
