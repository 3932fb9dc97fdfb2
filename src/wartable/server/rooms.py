"""The rooms of one server process, and the loops that keep them in step with the database."""

import asyncio
import contextlib
import logging
import threading
import time
from collections.abc import AsyncIterator

from wartable.server.notices import Notifier
from wartable.server.room import Room
from wartable.server.settings import Settings
from wartable.server.store import CHANNEL, Store, StoreError
from wartable.server.table import NoTable, Table
from wartable.server.thinkers import Thinkers

log = logging.getLogger(__name__)

POLL_SECONDS = 1.0


class Rooms:
    def __init__(self, store: Store, settings: Settings) -> None:
        self.store = store
        self.settings = settings
        self.turnstile = asyncio.Lock()
        """Updates that nobody has asked for pass it one by one, so that a busy server answers moves first."""
        self._bots = Thinkers()
        self._notifier = Notifier(settings)
        self._rooms: dict[str, Room] = {}
        self._broken: set[str] = set()
        self._closed = threading.Event()

    @contextlib.asynccontextmanager
    async def entered(self, table_id: str) -> AsyncIterator[Room]:
        if not table_id.isascii() or not table_id.isprintable():
            raise NoTable
        if (room := self._rooms.get(table_id)) and self.store.shared:
            await room.refresh()
        if room is None or room.deleted:
            table = await asyncio.to_thread(Table.load, self.store, table_id)
            if self._rooms.get(table_id, room) is room:
                self._rooms[table_id] = Room(table, self._bots, self._notifier)
        room = self._rooms.setdefault(table_id, room) if room else self._rooms[table_id]
        room.users += 1
        try:
            yield room
        finally:
            room.users -= 1
            room.used = time.monotonic()

    async def delete(self, table_id: str) -> None:
        await asyncio.to_thread(self.store.delete, table_id)
        await self._refresh(table_id)

    async def tend(self) -> None:
        """For ever: beat the pulse, take up the bots and clocks that are due, and drop idle rooms."""
        if self.store.shared:
            threading.Thread(target=self._listen, args=[asyncio.get_running_loop()], daemon=True).start()
        while True:
            with contextlib.suppress(StoreError):
                await asyncio.to_thread(self.store.now)
                known = {table_id: room.table.version for table_id, room in self._rooms.items()}
                versions, due = await asyncio.to_thread(self.store.survey, list(known))
                for table_id, room in list(self._rooms.items()):
                    stored = versions.get(table_id)
                    if table_id in known and (
                        stored is None or not known[table_id] <= stored <= room.table.version
                    ):
                        await self._refresh(table_id)
                for table_id in set(due) - self._broken:
                    await self._wake(table_id)
            self._rooms = {
                table_id: room for table_id, room in self._rooms.items() if not (room.idle() or room.deleted)
            }
            await asyncio.sleep(POLL_SECONDS)

    async def _wake(self, table_id: str) -> None:
        try:
            async with self.entered(table_id) as room:
                room.wake()
        except (StoreError, NoTable):
            pass
        except Exception:
            log.exception("table %s cannot be opened", table_id)
            self._broken.add(table_id)

    async def _refresh(self, table_id: str) -> None:
        try:
            if room := self._rooms.get(table_id):
                await room.refresh()
        except Exception as error:
            log.warning("table %s cannot be read again: %s", table_id, error)

    def _listen(self, loop: asyncio.AbstractEventLoop) -> None:
        """Hear at once of other servers' commits. What is missed while this reconnects, `tend` finds."""
        import psycopg

        address = self.store.url.set(drivername="postgresql").render_as_string(hide_password=False)
        while not self._closed.is_set():
            with contextlib.suppress(psycopg.Error), psycopg.connect(address, autocommit=True) as connection:
                connection.execute(f"LISTEN {CHANNEL}")
                while not self._closed.is_set():
                    for heard in connection.notifies(timeout=POLL_SECONDS):
                        sender, _, table_id = heard.payload.partition(" ")
                        if sender != self.store.name and not self._closed.is_set():
                            asyncio.run_coroutine_threadsafe(self._refresh(table_id), loop)
            self._closed.wait(POLL_SECONDS)

    async def close(self) -> None:
        self._closed.set()
        for room in list(self._rooms.values()):
            await room.close()
        self._bots.close()
        self._notifier.close()
