import time
from datetime import datetime
from zoneinfo import ZoneInfo

import pytest

import wartable
from tests.positions import first, skirmish
from wartable.server import etiquette
from wartable.server.clock import Clock, ClockRules
from wartable.server.opening import seated
from wartable.server.seating import Player, Seating
from wartable.server.table import Table

HOUR = 3600


def rome(text):
    return datetime.fromisoformat(text).replace(tzinfo=ZoneInfo("Europe/Rome")).timestamp()


@pytest.fixture
def wait(store, monkeypatch):
    """Lets time pass, with a server running or not."""
    now = [time.time()]
    monkeypatch.setattr(time, "time", lambda: now[0])

    def passes(seconds, running=True):
        for _ in range(seconds // 2):
            now[0] += 2
            if running:
                store.beat()

    return passes


@pytest.fixture
def table(store, wait):
    seating = Seating((Player(),) * 3, clock=Clock(ClockRules(move=40)))
    return seated(store, skirmish("reinforce", reserve=5), seating).table


def away(table):
    table.ring()
    return table.seating.players[0].away


@pytest.mark.parametrize(
    ("quiet", "start", "hours", "end"),
    [
        ((22, 8), "2026-06-01 20:00", 1, "2026-06-01 21:00"),
        ((22, 8), "2026-06-01 20:00", 3, "2026-06-02 09:00"),
        ((22, 8), "2026-06-02 03:00", 15, "2026-06-03 09:00"),
        ((1, 7), "2026-06-01 00:00", 2, "2026-06-01 08:00"),
        ((22, 8), "2026-03-28 21:00", 2, "2026-03-29 09:00"),  # the night is an hour short
    ],
)
def test_a_clock_stands_still_in_quiet_hours(quiet, start, hours, end):
    rules = ClockRules(HOUR, quiet=quiet, zone="Europe/Rome")
    assert rules.after(rome(start), hours * HOUR) == rome(end)
    assert rules.between(rome(start), rome(end)) == hours * HOUR


@pytest.mark.parametrize("wrong", [{"zone": "Mars/Olympus"}, {"zone": "../etc"}, {"quiet": (3, 3)}])
def test_a_clock_that_cannot_run_is_refused(wrong):
    with pytest.raises(ValueError, match=r"time zone|all day"):
        ClockRules(HOUR, **wrong)


def test_a_player_is_warned_then_replaced_and_can_come_back(store, table, wait):
    wait(32)
    assert store.survey([])[1] == [table.id]
    assert not away(table)
    wait(10)
    assert away(table)
    assert [notice.kind for notice in table.notices] == ["deadline", "away"]
    assert (table.waiting_bot(), table.bot_for(0)) == (0, "stand-in")
    etiquette.hand_over(table, 0, None)
    wait(30)
    assert (away(table), table.waiting_bot()) == (False, None)


def test_a_move_gives_the_full_time_again(table, wait):
    wait(30)
    table.act(0, table.prompt_id(0), first(table.game, "reinforce").replace(amount=1))
    wait(30)
    assert not away(table)


def test_a_pause_keeps_the_time_that_was_left(table, wait):
    wait(20)
    etiquette.pause_clock(table, True, 0)
    wait(60)
    etiquette.pause_clock(table, False, 0)
    wait(18)
    assert not away(table)
    wait(4)
    assert away(table)


def test_a_clock_stops_while_no_server_runs(store, table, wait):
    wait(20)
    wait(5 * HOUR, running=False)
    table = Table.load(store, table.id)
    assert not away(table)
    wait(18)
    assert not away(table)
    wait(4)
    assert away(table)


def test_bots_finish_a_nested_battle_that_is_past_its_deadline(store, wait, toy_game):
    seating = Seating((Player(),) * 2, clock=Clock(ClockRules(move=HOUR, battle=10)))
    table = seated(store, wartable.new_game("bids", 2, seed=1), seating).table

    def move():
        seat = table.game.to_act()[0]
        table.act(seat, table.prompt_id(seat), table.game.legal_actions(seat)[0])

    while "guest" not in table.game.view(None):
        move()
    wait(12)
    table.ring()
    while "guest" in table.game.view(None):
        assert table.waiting_bot() is not None
        move()
    assert table.waiting_bot() is None
