"""What people do at a table besides playing: links, seats, chat, clocks and taking a move back.

Whatever could favour someone is noted in the chat, where all can read it.
"""

import re
import time
from collections.abc import Sequence

from msgspec.structs import replace

from wartable.core.actions import Seat
from wartable.core.errors import IllegalAction, quoted, require
from wartable.core.game import patched_log, play_of, take_back, worded
from wartable.server.clock import Clock, ClockRules
from wartable.server.seating import TakeBack, checked_players, digest, new_key
from wartable.server.settings import MAX_CHAT_CHARACTERS, MAX_CHAT_LINES
from wartable.server.store import Line
from wartable.server.table import Notice, Table

EMAIL = re.compile(r"[\w.+'-]{1,64}@[a-z0-9-]{1,63}(\.[a-z0-9-]{1,63}){1,6}", re.ASCII | re.IGNORECASE)


def invite(table: Table, seat: Seat | None, name: str | None = None) -> str:
    """A new key for a seat, or for spectators. The one before stops working."""
    key = new_key()
    with table.changing():
        if seat is None:
            table.seating = replace(table.seating, keys=replace(table.seating.keys, spectators=digest(key)))
        else:
            _reseat(
                table, seat, digest(key), bot=None, invited=True, **({} if name is None else {"name": name})
            )
            table.note(f"The host makes a new link for the seat of {table.name(seat)}.")
        table.seating = replace(table.seating, online=True)
    return key


def revoke(table: Table, seat: Seat | None) -> None:
    """End a link. Nobody can play the seat until it gets a new one, or a bot."""
    with table.changing():
        if seat is None:
            table.seating = replace(table.seating, keys=replace(table.seating.keys, spectators=""))
        else:
            _reseat(table, seat, None)
            table.note(f"The host revokes the link of {table.name(seat)}.")


def seat_at_host(table: Table, seat: Seat) -> None:
    with table.changing():
        _reseat(table, seat, None, bot=None, invited=False)
        if table.seating.online:
            table.note(f"The seat of {table.name(seat)} is now played at the host's screen.")


def _reseat(table: Table, seat: Seat, key_digest: str | None, **changes: object) -> None:
    seating = table.seating.with_player(seat, away=False, **changes)
    seats = {other: known for other, known in seating.keys.seats.items() if other != seat}
    table.seating = replace(
        seating,
        players=checked_players(table.type, seating.players),
        keys=replace(seating.keys, seats=seats | ({seat: key_digest} if key_digest else {})),
        emails={other: address for other, address in seating.emails.items() if other != seat},
    )


def renew_host_key(table: Table) -> str:
    key = new_key()
    with table.changing():
        table.seating = replace(table.seating, keys=replace(table.seating.keys, host=digest(key)))
    return key


def hand_over(table: Table, seat: Seat, bot: str | None) -> None:
    """Give a seat to a bot, or back to its person. Its link stays."""
    with table.changing():
        seating = table.seating.with_player(seat, bot=bot, away=False)
        table.seating = replace(seating, players=checked_players(table.type, seating.players))
        if seating.online:
            table.note(
                f"A bot plays for {table.name(seat)}." if bot else f"{table.name(seat)} has the seat again."
            )


def set_email(table: Table, seat: Seat, address: str) -> None:
    address = address.strip()
    require(not address or EMAIL.fullmatch(address), f"{quoted(address)} is not an e-mail address")
    with table.changing():
        table.seating = replace(table.seating, emails=table.seating.emails | {seat: address})


def say(table: Table, seat: Seat, text: str, to: Sequence[Seat] | None) -> None:
    """To the whole table and its spectators, or to these seats alone."""
    if rule := table.type.silence(play_of(table.game)):
        raise IllegalAction("refusal.silence", rule)
    text = " ".join(text.split())
    require(0 < len(text) <= MAX_CHAT_CHARACTERS, f"a message has 1 to {MAX_CHAT_CHARACTERS} characters")
    require(len(table.chat) < MAX_CHAT_LINES, f"a table's chat ends at {MAX_CHAT_LINES:,} lines")
    require(all(0 <= other < table.game.players for other in to or ()), "a message goes to an unknown seat")
    with table.changing():
        table.chat.append(
            Line(seat, text, int(time.time()), None if to is None else tuple(sorted({seat, *to})))
        )


def set_clock(table: Table, rules: ClockRules | None) -> None:
    with table.changing():
        table.seating = replace(table.seating, clock=rules and Clock(rules))
        table.note("The host sets the clock anew." if rules else "The host takes the clock away.")


def allow_hints(table: Table, allowed: bool) -> None:
    with table.changing():
        table.seating = replace(table.seating, hints=allowed)
        if table.seating.online:
            table.note(f"The host switches hints {'on' if allowed else 'off'}.")


def pause_clock(table: Table, paused: bool, who: str) -> None:
    clock = table.seating.clock
    if clock is None:
        raise ValueError("this table has no clock")
    with table.changing():
        table.seating = replace(table.seating, clock=clock.pausing(paused, table.store.now()))
        table.note(f"{who} {'pauses' if paused else 'starts'} the clock.")


def ask_to_take_back(table: Table, seat: Seat, prompt_id: str) -> None:
    table.check_prompt(seat, prompt_id)
    if table.game.result or not patched_log(table.game).agreed_span(seat):
        raise worded(table.game, IllegalAction("refusal.take-back"))
    require(table.seating.take_back is None, "a wish to take a move back is still open")
    with table.changing():
        table.note(f"{table.name(seat)} asks to take back their last move.")
        table.notices += [Notice(other, "take-back") for other in _voters(table) if other != seat]
        _agree(table, TakeBack(seat, (seat,)))


def answer_take_back(table: Table, seat: Seat, agree: bool) -> None:
    wish = table.seating.take_back
    if wish is None:
        raise ValueError("nobody is asking to take a move back")
    with table.changing():
        if agree:
            _agree(table, TakeBack(wish.seat, tuple({*wish.agreed, seat})))
        else:
            table.seating = replace(table.seating, take_back=None)
            table.note(f"{table.name(seat)} says no, and the move stands.")


def _voters(table: Table) -> list[Seat]:
    return [seat for seat in table.seating.people() if seat not in play_of(table.game).resigned]


def _agree(table: Table, wish: TakeBack) -> None:
    """Bots always agree."""
    unanimous = set(_voters(table)) <= set(wish.agreed)
    table.seating = replace(table.seating, take_back=None if unanimous else wish)
    if unanimous:
        take_back(table.game, wish.seat)
