"""A room is a table in use: its lock, those who watch it, and the task that moves its bots."""

import asyncio
import contextlib
import logging
import time
from collections.abc import Callable
from typing import TypeVar

from wartable.bots import STAND_IN
from wartable.core.actions import Seat
from wartable.core.errors import IllegalAction
from wartable.core.messages import Message, message
from wartable.server import lessons, thinkers
from wartable.server.notices import Notifier
from wartable.server.store import LEASE_SECONDS, Outdated, StoreError
from wartable.server.table import NoTable, Notice, Table

log = logging.getLogger(__name__)

T = TypeVar("T")

RETRIES = 5
LEASE_POLL_SECONDS = 1
KEEP_SECONDS = 60
"""How long a room that nobody uses stays in memory."""
SET_UP_HASTE = 0.4
"""Bots' pauses are this much shorter during set-up, where there is little to follow."""


class Watcher:
    """One client's part in a room."""

    def __init__(self, key: str | None) -> None:
        self.key = key
        self.looking = True
        self.steers = False
        """Whether it has a say in the bots' pace, as a spectator has not."""
        self.pause: float | None = 0.6
        """The seconds that it wants before each move of a bot; `None` holds the bots."""
        self.skipping = False
        """Bots move without a pause until a person is waited for."""
        self.seats: tuple[Seat, ...] = ()
        """The seats of a client that is in view, which need not be told that it is their move."""
        self.changed = asyncio.Event()


class Room:
    def __init__(self, table: Table, bots: thinkers.Thinkers, notifier: Notifier) -> None:
        self.table = table
        self.lock = asyncio.Lock()
        """Held to read the table too, so that nobody sees a change before it is stored."""
        self.watchers: set[Watcher] = set()
        self.trouble: Message | None = None
        """Why the bots are not moving, if they should be."""
        self.deleted = False
        self.users = 0
        self.used = time.monotonic()
        self.notifier = notifier
        self.bots = bots
        self._lease_until = 0.0
        self._driver: asyncio.Task[None] | None = None
        self._nudge = asyncio.Event()

    async def change(self, edit: Callable[[Table], T], brief: bool = False) -> T:
        """A `brief` edit, such as one move, takes no longer in a long game."""
        # A client that leaves in mid-commit must not free the lock while the thread still writes.
        return await asyncio.shield(self._change(edit, brief))

    async def _change(self, edit: Callable[[Table], T], brief: bool) -> T:
        async with self.lock:
            try:
                if brief and self.table.store.commits_at_once():
                    with self.table.store.patience.spent():
                        outcome = self._edit(edit)
                else:
                    outcome = await asyncio.to_thread(self._edit, edit)
            except NoTable:
                self.deleted = True
                raise
            finally:
                self.announce()
            self.trouble = None
            if self.table.waiting_bot() is None:
                for watcher in self.watchers:
                    watcher.skipping = False
            notices, self.table.notices = self.table.notices, []
            for notice in notices:
                self._send(notice)
        return outcome

    def _send(self, notice: Notice) -> None:
        """A tab may be in view with nobody before it, so the clock's notices go in any case."""
        in_view = any(notice.seat in watcher.seats for watcher in self.watchers)
        try:
            if not in_view or notice.kind in ("deadline", "away"):
                self.notifier.send(self.table, notice)
        except Exception:  # the move is stored, and must be acknowledged
            log.exception("table %s cannot word a notice", self.table.id)

    def _edit(self, edit: Callable[[Table], T]) -> T:
        """An edit that fails may have met a table that another server had changed, so it is tried on that."""
        for _ in range(RETRIES):
            version = self.table.version
            try:
                return edit(self.table)
            except (Outdated, IllegalAction) as error:
                if isinstance(error, Outdated) or self.table.store.shared:
                    self.table = self.table.refreshed()
                if self.table.version == version:
                    raise
        return edit(self.table)

    async def refresh(self) -> None:
        """Take in what another process has stored."""

        def reread(table: Table) -> None:
            self.table = table.refreshed()

        with contextlib.suppress(NoTable):
            await self.change(reread)

    def announce(self) -> None:
        for watcher in self.watchers:
            watcher.changed.set()
        if self.table.waiting_bot() is not None:  # clocks are taken up when the stored table is due
            self.wake()

    def wake(self) -> None:
        """Have the bots look again at whether, and how fast, they should move."""
        self._nudge.set()
        if self._driver is None or self._driver.done():
            self._driver = asyncio.create_task(self._drive())

    def idle(self) -> bool:
        driving = self._driver and not self._driver.done()
        return not (self.users or driving) and time.monotonic() - self.used > KEEP_SECONDS

    async def close(self) -> None:
        if self._driver:
            self._driver.cancel()
            await asyncio.wait([self._driver])
        async with self.lock:
            pass

    def _pause(self) -> float | None:
        """The wait before a bot's move: the shortest that a watcher wants. Bots alone need a watcher.

        At an online table, a tab that was left out of view holds up nobody.
        """
        watchers = [watcher for watcher in self.watchers if watcher.looking or not self.table.seating.online]
        if not watchers:
            return 0 if self.table.present() else None
        steering = [watcher for watcher in watchers if watcher.steers] or watchers
        wanted = [0 if watcher.skipping else watcher.pause for watcher in steering]
        pause = min((seconds for seconds in wanted if seconds is not None), default=None)
        return pause and pause * (1 if self.table.game.round else SET_UP_HASTE)

    async def _drive(self) -> None:
        failures = faults = 0
        while not self.deleted:
            try:
                if not await self._step(faults):
                    return
                failures = faults = 0
            except Exception as error:
                if not failures:
                    log.exception("table %s cannot make a bot's move", self.table.id)
                failures += 1
                faults += not isinstance(error, StoreError)  # a full disk is not the bot's doing
                stored = isinstance(error, StoreError)
                self.trouble = (
                    message("trouble.store", cause=str(error)) if stored else message("trouble.fault")
                )
                for watcher in self.watchers:
                    watcher.changed.set()
                await asyncio.sleep(min(30, 0.1 * 2 ** min(failures, 10)))

    async def _leased(self) -> bool:
        """Whether this server is the one to move the bots. Versions keep a second from doing harm."""
        store = self.table.store
        if store.shared and time.monotonic() > self._lease_until:
            if not await asyncio.to_thread(store.lease, self.table.id):
                return False
            self._lease_until = time.monotonic() + LEASE_SECONDS / 2
        return True

    async def _step(self, faults: int) -> bool:
        """Make one move for a clock or a bot, if one is due."""
        began = time.monotonic()
        async with self.lock:
            table = self.table
            alarm = await asyncio.to_thread(table.alarm) if table.seating.clock else table.alarm()
            seat = table.waiting_bot()
            ringing = bool(alarm and alarm <= time.time())
            if not ringing and (seat is None or self._pause() is None):
                return False
            if seat is not None:
                name, prompt_id = table.bot_for(seat), table.prompt_id(seat)
                problem, version = thinkers.problem(table.game, seat, name or ""), table.version
                scripted = lessons.scripted(table, seat) if table.seating.scene and not faults else None
        if ringing or seat is None or name is None:
            await self.change(Table.ring)
            return True
        if not await self._leased():
            await asyncio.sleep(LEASE_POLL_SECONDS)
            return True
        action = scripted or await self.bots.choose(problem, seat, _after_faults(name, faults))
        while (pause := self._pause()) is not None and (left := began + pause - time.monotonic()) > 0:
            self._nudge.clear()
            with contextlib.suppress(TimeoutError):
                await asyncio.wait_for(self._nudge.wait(), left)
        if pause is not None:
            await self.change(lambda table: _move(table, version, seat, prompt_id, action))
        return True


def _after_faults(name: str, faults: int) -> str:
    """Who chooses once a bot has failed so often at one move. Never chance, for a person who is away."""
    others = (thinkers.ROUTINE, STAND_IN) if name == STAND_IN else (thinkers.ROUTINE, STAND_IN, "random")
    return name if faults < 2 else others[(faults - 2) % len(others)]


def _move(table: Table, version: int, seat: Seat, prompt_id: str, action: dict[str, object]) -> None:
    """A move that was overtaken while the bot thought is dropped, and the bot thinks again."""
    try:
        if table.bot_for(seat):
            table.act(seat, prompt_id, action)
    except IllegalAction:
        if table.version == version:
            raise
