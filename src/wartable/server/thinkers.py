"""Bots think in worker processes, on samples, so that they neither hold up the server nor see secrets."""

import asyncio
import faulthandler
import secrets
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from random import Random
from typing import Any, NamedTuple, TypeVar
from zlib import crc32

from wartable import loads
from wartable.bots import NAMES, STAND_IN, advice, bot, stand_in
from wartable.bots.dice import thrown
from wartable.bots.workers import cores, worker_pool
from wartable.core import saves
from wartable.core.actions import Seat
from wartable.core.game import Game, play_of
from wartable.core.legality import being_played, routine
from wartable.core.messages import Message
from wartable.core.samples import redealt
from wartable.server.settings import BOT_SECONDS

T = TypeVar("T")

ROUTINE = "routine"
"""In place of a bot that keeps failing: the passive answer that a resigned seat would give."""
MAX_WORKERS = 4
IDLE_SECONDS = 60
"""Workers that have had nothing to do for so long are ended, to give their memory back."""


class Hint(NamedTuple):
    action: dict[str, Any]
    reason: Message


def problem(game: Game, seat: Seat, name: str = "hard") -> str:
    """The game as the seat knows it, for a worker. Only a user's own bot may want the events too."""
    if name not in (*NAMES, STAND_IN):
        return game.sample(seat, secrets.randbits(64)).dumps()
    return saves.written(redealt(play_of(game), seat, secrets.randbits(64)))


def think(save: str, seat: Seat, name: str) -> dict[str, Any]:
    game = loads(save)
    play, seed = play_of(game), crc32(save.encode())  # the sample's own seed is in it
    if name == ROUTINE:
        return (thrown(game, Random(seed)) if being_played(play).request else routine(play, seat)).to_json()
    chooser = stand_in(play.rules.type, seed) if name == STAND_IN else bot(name, seed)
    return chooser.choose(game, seat).to_json()


def advise(save: str, seat: Seat) -> Hint:
    """With a fixed seed, so that asking again gives the same hint."""
    game = loads(save)
    strategist = play_of(game).rules.type.strategist
    assert strategist
    action, reason = advice(game, seat, strategist, Random(0))
    return Hint(action.to_json(), reason)


def _in_time(work: Callable[..., T], *arguments: object) -> T:
    faulthandler.dump_traceback_later(BOT_SECONDS, exit=True)
    try:
        return work(*arguments)
    finally:
        faulthandler.cancel_dump_traceback_later()


class Thinkers:
    """Each worker is a pool of its own, since one that dies fails all the work of its pool."""

    def __init__(self) -> None:
        self._turns = asyncio.Semaphore(min(MAX_WORKERS, cores()))
        self._free: list[ProcessPoolExecutor] = []
        self._idle: asyncio.TimerHandle | None = None

    async def choose(self, save: str, seat: Seat, name: str) -> dict[str, Any]:
        return await self._run(think, save, seat, name)

    async def advise(self, save: str, seat: Seat) -> Hint:
        return await self._run(advise, save, seat)

    async def _run(self, work: Callable[..., T], *arguments: object) -> T:
        loop = asyncio.get_running_loop()
        async with self._turns:
            worker = self._free.pop() if self._free else worker_pool(1)
            try:
                return await loop.run_in_executor(worker, _in_time, work, *arguments)
            except BrokenProcessPool:
                worker.shutdown(wait=False)
                worker = worker_pool(1)
                raise
            finally:
                self._free.append(worker)
                if self._idle:
                    self._idle.cancel()
                self._idle = loop.call_later(IDLE_SECONDS, self.close)

    def close(self) -> None:
        while self._free:
            self._free.pop().shutdown(wait=False)
