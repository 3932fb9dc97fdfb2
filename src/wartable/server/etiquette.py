"""What people do at a table besides playing: links, seats, chat and clocks.

Whatever could favour someone is noted in the chat, where all can read it.
"""

import re
import time
from collections.abc import Sequence

from msgspec.structs import replace

from wartable.core.actions import Seat
from wartable.core.errors import IllegalAction, quoted, require
from wartable.core.game import play_of
from wartable.core.language import language
from wartable.server import votes
from wartable.server.clock import Clock, ClockRules
from wartable.server.seating import checked_players, digest, new_key
from wartable.server.settings import MAX_CHAT_CHARACTERS, MAX_CHAT_LINES
from wartable.server.store import Line
from wartable.server.table import Table
from wartable.server.words import say

EMAIL = re.compile(r"[\w.+'-]{1,64}@[a-z0-9-]{1,63}(\.[a-z0-9-]{1,63}){1,6}", re.ASCII | re.IGNORECASE)


def invite(table: Table, seat: Seat | None, name: str | None = None, host_key: str | None = None) -> str:
    """A new key for a seat, or for spectators. The one before stops working.

    A `host_key` becomes the host's, for one who has so far needed none.
    """
    key = new_key()
    with table.changing():
        if host_key:
            table.seating = replace(table.seating, keys=replace(table.seating.keys, host=digest(host_key)))
        if not (table.keeps_secrets() or table.game.result):
            table.seating = replace(table.seating, imported=True)
        if not table.seating.online and table.seating.imported:
            table.note("began-here")
        if seat is None:
            table.seating = replace(table.seating, keys=replace(table.seating.keys, spectators=digest(key)))
            table.note("spectators-linked")
        else:
            _reseat(
                table, seat, digest(key), bot=None, invited=True, **({} if name is None else {"name": name})
            )
            table.note("linked", name=table.name(seat))
        table.seating = replace(table.seating, online=True)
    return key


def revoke(table: Table, seat: Seat | None) -> None:
    """End a link. Nobody can play the seat until it gets a new one, or a bot."""
    with table.changing():
        if seat is None:
            table.seating = replace(table.seating, keys=replace(table.seating.keys, spectators=""))
            table.note("spectators-revoked")
        else:
            _reseat(table, seat, None)
            table.note("revoked", name=table.name(seat))


def seat_at_host(table: Table, seat: Seat) -> None:
    with table.changing():
        _reseat(table, seat, None, bot=None, invited=False)
        if table.seating.online:
            table.note("seated-here", name=table.name(seat))


def _reseat(table: Table, seat: Seat, key_digest: str | None, **changes: object) -> None:
    seating = table.seating.with_player(seat, away=False, **changes)
    new_hands = table.seating.players[seat].invited or seating.players[seat].invited
    seats = {other: known for other, known in seating.keys.seats.items() if other != seat}
    table.seating = replace(
        seating,
        players=checked_players(table.type, seating.players),
        keys=replace(seating.keys, seats=seats | ({seat: key_digest} if key_digest else {})),
        emails={other: address for other, address in seating.emails.items() if other != seat},
        chat_from=seating.chat_from | ({seat: len(table.chat)} if new_hands else {}),
    )


def hand_over(table: Table, seat: Seat, bot: str | None, by_host: bool = False) -> None:
    """Give a seat to a bot, or back to its person. Its link stays."""
    seating = table.seating.with_player(seat, bot=bot, away=False)
    if seating == table.seating:
        return
    if bot:
        news = "given-to-bot" if by_host else "lent-to-bot"
    elif seating.players[seat].invited or table.seating.players[seat].away:
        news = "back"
    else:
        news = "seated-here"
    with table.changing():
        table.seating = replace(seating, players=checked_players(table.type, seating.players))
        if seating.online:
            table.note(news, name=table.name(seat))
        if seating.motion:
            votes.count(table, seating.motion)


def set_email(table: Table, seat: Seat, address: str) -> None:
    address = address.strip()
    require(not address or EMAIL.fullmatch(address), say("bad.email", address=quoted(address)))
    with table.changing():
        emails = table.seating.emails | {seat: address}
        languages = table.seating.languages | {seat: language()}
        table.seating = replace(table.seating, emails=emails, languages=languages)


def chat(table: Table, seat: Seat, text: str, to: Sequence[Seat] | None) -> None:
    """To the whole table and its spectators, or to these seats alone."""
    if rule := table.type.silence(play_of(table.game)):
        raise IllegalAction("refusal.silence", rule)
    text = " ".join(text.split())
    require(0 < len(text) <= MAX_CHAT_CHARACTERS, say("limit.message", most=MAX_CHAT_CHARACTERS))
    require(len(table.chat) < MAX_CHAT_LINES, say("limit.chat", most=f"{MAX_CHAT_LINES:,}"))
    require(all(0 <= other < table.game.players for other in to or ()), say("bad.reader"))
    with table.changing():
        table.chat.append(
            Line(seat, text, int(time.time()), None if to is None else tuple(sorted({seat, *to})))
        )


def set_clock(table: Table, rules: ClockRules | None) -> None:
    paused = bool(table.seating.clock and table.seating.clock.paused)
    with table.changing():
        table.seating = replace(table.seating, clock=rules and Clock(rules, paused))
        table.note("clock-set" if rules else "clock-removed")


def allow_hints(table: Table, allowed: bool) -> None:
    with table.changing():
        table.seating = replace(table.seating, hints=allowed)
        if table.seating.online:
            table.note("hints-on" if allowed else "hints-off")


def pause_clock(table: Table, paused: bool, seat: Seat | None) -> None:
    """With no seat, it is the host who does it."""
    clock = table.seating.clock
    if clock is None:
        raise ValueError(say("bad.no-clock"))
    if clock.paused == paused:
        return
    with table.changing():
        table.seating = replace(table.seating, clock=clock.pausing(paused, table.store.now()))
        if seat is None:
            table.note("host-pauses" if paused else "host-starts")
        else:
            table.note("pauses" if paused else "starts", name=table.name(seat))
