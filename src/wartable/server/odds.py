"""The routes of the odds calculator. It works in a process of its own, so that no table waits for it."""

import asyncio
import contextlib
from collections.abc import AsyncIterator
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from typing import Any

from fastapi import APIRouter, FastAPI, HTTPException, Request
from fastapi.responses import FileResponse, Response
from msgspec import Struct

from wartable.bots.workers import worker_pool
from wartable.core import legality
from wartable.core.actions import Seat
from wartable.core.calculator import Question
from wartable.core.game import play_of
from wartable.core.language import language
from wartable.lab import odds as lab_odds
from wartable.lab.words import say
from wartable.server.http import OurRooms, access_to, bearer_key, json_response, parsed, spend
from wartable.server.presentation import WEB
from wartable.server.settings import TooFast
from wartable.server.table import Table

MOST_WAITING = 8
IDLE_SECONDS = 300
ARMIES_FOR_ONE = 100
"""So many armies cost an address as much of its allowance as one request."""


class Reckoner:
    """One worker, started when it is needed, and a short queue."""

    def __init__(self) -> None:
        self._pool: ProcessPoolExecutor | None = None
        self._idle: asyncio.TimerHandle | None = None
        self._waiting = 0

    async def answer(self, question: Question) -> dict[str, Any]:
        if self._waiting >= MOST_WAITING:
            raise TooFast
        loop = asyncio.get_running_loop()
        self._pool = pool = self._pool or worker_pool(1)
        if self._idle:
            self._idle.cancel()
        self._idle = loop.call_later(IDLE_SECONDS, self.close)
        self._waiting += 1
        try:
            return await loop.run_in_executor(pool, lab_odds.odds, question, language())
        except BrokenProcessPool:
            if pool is self._pool:
                self.close()
            raise HTTPException(503, say("odds.refusal.failed")) from None
        finally:
            self._waiting -= 1

    def close(self) -> None:
        if self._pool:
            self._pool.shutdown(wait=False, cancel_futures=True)
        self._pool = None


@contextlib.asynccontextmanager
async def _lifespan(app: FastAPI) -> AsyncIterator[None]:
    app.state.reckoner = reckoner = Reckoner()
    yield
    reckoner.close()


routes = APIRouter(lifespan=_lifespan)


@routes.get("/odds")
async def page() -> Response:
    return FileResponse(WEB / "index.html")


@routes.get("/api/odds")
def rule_sets() -> Response:
    return json_response([lab_odds.described(rules) for rules in lab_odds.rule_sets()])


@routes.post("/api/odds")
async def odds(request: Request) -> Response:
    question = await asyncio.to_thread(lab_odds.settled, await parsed(request, Question))
    spend(request, (question.attackers + question.defenders + sum(question.then)) / ARMIES_FOR_ONE)
    return json_response(await request.app.state.reckoner.answer(question))


class _Intent(Struct, forbid_unknown_fields=True):
    seat: Seat
    action: dict[str, Any]


def _question(table: Table, intent: _Intent) -> Question | None:
    play, side = legality.innermost(play_of(table.game), intent.seat)
    action = play.rules.action(intent.action)
    try:
        legality.checked(play, side, action)
    except ValueError:
        raise ValueError(say("odds.refusal.not-now")) from None
    assert side is not None
    return lab_odds.question_at(play, side, action)


@routes.post("/api/tables/{table_id}/odds")
async def question_at_table(table_id: str, request: Request, rooms: OurRooms) -> Response:
    """The question that a seat's attack puts, or null if the calculator has no rules for it."""
    intent = await parsed(request, _Intent)
    async with rooms.entered(table_id) as room, room.lock:
        access_to(request, room.table.seating, bearer_key(request), intent.seat)
        return json_response(await asyncio.to_thread(_question, room.table, intent))
