"""A room's bots and notices, with no transport."""

import asyncio
import contextlib
import os
import time
from concurrent.futures import ThreadPoolExecutor
from concurrent.futures.process import BrokenProcessPool

import pytest

from tests.positions import first, skirmish
from wartable.bots import STAND_IN
from wartable.server import thinkers
from wartable.server.notices import Notifier
from wartable.server.opening import seated
from wartable.server.room import Room, Watcher
from wartable.server.seating import Player, Seating
from wartable.server.settings import Settings
from wartable.server.store import Store, StoreError
from wartable.server.table import Notice

FRIEND = Player(invited=True)


def run(work):
    """In a thread, since Playwright may hold this one's loop."""
    with ThreadPoolExecutor(1) as thread:
        return thread.submit(asyncio.run, asyncio.wait_for(work, 30)).result()


class Bots:
    """Thinks in this process. Those named in `failing` raise."""

    def __init__(self, *failing):
        self.failing, self.asked = failing, []

    async def choose(self, save, seat, name):
        self.asked.append(name)
        if name in self.failing:
            raise RuntimeError("a fault in the bot")
        return thinkers.think(save, seat, name)


class Outbox(Notifier):
    def __init__(self):
        super().__init__(Settings(webhook="http://127.0.0.1/unused", link_base="http://127.0.0.1"))
        self.kinds = []

    def _post(self, payload):
        self.kinds.append(payload["kind"])

    def _later(self, way, deliver):
        deliver()


@pytest.fixture
def room_for():
    with contextlib.closing(Store(":memory:")) as store:

        def opened(mover, bots=None):
            table = seated(store, skirmish("fortify"), Seating((mover, FRIEND, FRIEND))).table
            return Room(table, bots or Bots(), Outbox())

        yield opened


async def bots_move(room):
    room.wake()
    while room.table.waiting_bot() is not None:
        await asyncio.sleep(0.01)
    await room.close()


def test_a_full_disk_does_not_turn_a_bots_move_into_a_passive_one(room_for, monkeypatch):
    def commit(*arguments):
        if len(room.bots.asked) < 3:
            raise StoreError("the disk is full")
        stores(*arguments)

    room = room_for(Player(bot="normal"))
    stores = room.table.store.commit
    monkeypatch.setattr(room.table.store, "commit", commit)
    run(bots_move(room))
    assert set(room.bots.asked) == {"normal"}


def test_a_table_goes_on_where_a_failing_bot_has_no_routine_answer(room_for):
    room = room_for(Player(bot="normal"), Bots("normal", thinkers.ROUTINE))
    run(bots_move(room))
    assert room.bots.asked[:4] == ["normal", "normal", thinkers.ROUTINE, STAND_IN]


def test_a_tab_that_was_left_out_of_view_does_not_hold_the_bots(room_for):
    room, tab = room_for(Player(bot="normal")), Watcher("key")
    tab.pause, tab.looking, tab.steers = None, False, True
    room.watchers.add(tab)
    run(bots_move(room))
    assert room.table.game.to_act() == (1,)


def test_a_worker_that_dies_fails_its_own_work_alone():
    async def both():
        bots = thinkers.Thinkers()
        try:
            work = [bots._run(os._exit, 1), bots._run(time.sleep, 0.3)]
            return await asyncio.gather(*work, return_exceptions=True)
        finally:
            bots.close()

    crashed, other = run(both())
    assert (type(crashed), other) == (BrokenProcessPool, None)


def test_a_tab_in_view_gets_the_clocks_notices_and_an_offer_goes_to_no_channel(room_for):
    room, tab = room_for(FRIEND), Watcher("key")
    tab.seats = (0,)
    room.watchers.add(tab)
    notices = [Notice(0, "turn"), Notice(0, "deadline"), Notice(0, "away"), Notice(1, "offer")]
    run(room.change(lambda table: table.notices.extend(notices)))
    assert room.notifier.kinds == ["deadline", "away"]


def test_a_notice_that_fails_does_not_make_a_stored_move_look_refused(room_for, monkeypatch):
    room = room_for(FRIEND)
    monkeypatch.setattr(room.notifier, "send", lambda table, notice: 1 / 0)
    run(room.change(lambda table: table.act(0, table.prompt_id(0), first(table.game, "done"))))
    assert room.table.game.to_act() == (1,)
