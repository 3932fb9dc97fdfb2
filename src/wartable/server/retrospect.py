"""Looking back at a game: its charts, a rematch, and a new game from any point of it. See docs/replay.md."""

import asyncio
import secrets
from collections.abc import Sequence
from typing import Annotated

from fastapi import APIRouter, Request
from fastapi.responses import Response
from msgspec import Meta, Struct
from msgspec.structs import replace

from wartable.core.actions import Seat
from wartable.core.chance import Chance
from wartable.core.errors import require
from wartable.core.game import Game, begun, play_of
from wartable.core.language import LANGUAGES, speaking
from wartable.core.legality import AnyPlay
from wartable.core.play import Play
from wartable.core.standing import standing_of
from wartable.server import history
from wartable.server.clock import Clock
from wartable.server.http import (
    OurRooms,
    access_to,
    bearer_key,
    created,
    json_response,
    may_create,
    parsed,
    spend,
)
from wartable.server.opening import Opened, seated
from wartable.server.seating import Access, Denied, Player, Seating, usual_names
from wartable.server.table import Notice, Table
from wartable.server.words import say

routes = APIRouter()


class Rematch(Struct, forbid_unknown_fields=True, kw_only=True):
    key: str | None = None
    """To the finished game. The header has the server's key for new tables."""


class PlayOn(Rematch):
    events: Annotated[int, Meta(ge=0)]
    """The point of the game, as the count of events that `seat` had seen."""
    take: Seat
    seat: Seat | None = None
    """The asker's own in the finished game."""


@routes.get("/api/tables/{table_id}/charts")
async def get_charts(table_id: str, request: Request, rooms: OurRooms, seat: int | None = None) -> Response:
    spend(request, 10)
    async with rooms.entered(table_id) as room, room.lock:
        access_to(request, room.table.seating, bearer_key(request), seat)
        return json_response(await asyncio.to_thread(history.charts, room.table, seat))


@routes.post("/api/tables/{table_id}/rematch")
async def post_rematch(table_id: str, request: Request, rooms: OurRooms) -> Response:
    await may_create(request, rooms, cost=10)
    asked = await parsed(request, Rematch)

    def as_host(table: Table) -> Opened:
        if not access_to(request, table.seating, asked.key).host:
            raise Denied(say("denied.host"))
        return rematch(table, asked.key)

    async with rooms.entered(table_id) as room:
        return created(await room.change(as_host))


@routes.post("/api/tables/{table_id}/play-on")
async def post_play_on(table_id: str, request: Request, rooms: OurRooms) -> Response:
    await may_create(request, rooms, cost=10)
    asked = await parsed(request, PlayOn)
    async with rooms.entered(table_id) as room, room.lock:
        access = access_to(request, room.table.seating, asked.key, asked.seat)
        return created(await asyncio.to_thread(play_on, room.table, access, asked))


def rematch(table: Table, host_key: str | None = None) -> Opened:
    """The same players on the same board, even if that was dealt at random.

    An online table has one rematch, of which all are told, and which their links open too.
    """
    _check_finished(table)
    was, old = table.seating, play_of(table.game)
    require(not (was.rematch and table.store.summaries([was.rematch], 0)), say("rematch.open"))
    play = Play(old.rules, old.content, old.rules.type.first_state(old.rules, old.content), _new_dice(old))
    players = [
        # One who has lent his seat to a bot can take it back.
        Player(player.name, player.bot, seat in was.keys.seats or (player.invited and not player.bot))
        for seat, player in enumerate(was.players)
    ]
    game, seating = _resumed(table, play, players, range(len(players)))
    if not was.online:
        return seated(table.store, game, seating)
    seating = replace(seating, keys=was.keys, emails=was.emails, languages=was.languages)
    opened = seated(table.store, game, seating, host_key)
    with table.changing():
        table.seating = replace(was, rematch=opened.table.id)
        table.note("rematch")
        table.notices += [Notice(seat, "rematch") for seat in was.keys.seats]
    return opened


def play_on(table: Table, access: Access, asked: PlayOn) -> Opened:
    """The asker hosts it. If he takes another's seat, that player gets his."""
    _check_finished(table)
    past = history.past_of(table)
    (then,) = past.plays(past.steps_from(asked.seat, asked.events, 1))
    require(then.result is None, say("play-on.over"))
    require(asked.take in range(table.game.players), say("bad.seat", seat=asked.take))
    require(asked.take not in then.resigned, say("play-on.resigned"))
    standing_of(table.type).resume(then.state)
    play = then.copy(_new_dice(then))
    if play.round:
        play.announce("event.round", round=play.round)

    origins: list[Seat | None] = list(range(table.game.players))
    if asked.take not in access.seats:
        origins[asked.take] = asked.seat
        if asked.seat is not None:
            origins[asked.seat] = asked.take
    players = []
    for seat, origin in enumerate(origins):
        name = _name(table, origin, seat)
        bot = None if origin is None or seat == asked.take else table.seating.players[origin].bot
        players.append(Player(name, bot, invited=not bot and origin not in (None, *access.seats)))
    return seated(table.store, *_resumed(table, play, players, origins))


def _check_finished(table: Table) -> None:
    """A new game from an unfinished one would show its secrets."""
    require(not table.seating.view_only, say("denied.view-only"))
    require(table.game.result is not None, say("play-on.unfinished"))


def _new_dice(play: AnyPlay) -> Chance:
    return Chance.seeded(secrets.randbits(128), "play", play.chance.supply)


def _name(table: Table, origin: Seat | None, seat: Seat) -> str:
    """A player's own name goes with him to another seat, and a seat's usual name stays."""
    if origin is None:
        return ""
    for code in LANGUAGES if origin != seat else ():
        with speaking(code):
            names = usual_names(table.type, table.game.players)
        if table.name(origin) == names[origin]:
            return names[seat]
    return table.name(origin)


def _resumed(
    table: Table, play: AnyPlay, players: Sequence[Player], origins: Sequence[Seat | None]
) -> tuple[Game, Seating]:
    """A game whose log begins with this play. People keep the standing orders that they had given."""
    kind, was = table.type, table.seating
    play.put_orders(((),) * len(players))
    game = begun(play)
    for seat, (player, origin) in enumerate(zip(players, origins, strict=True)):
        if player.bot:
            game.set_orders(seat, kind.bot_orders)
        elif origin is None or was.players[origin].bot:
            game.set_orders(seat, kind.usual_orders)
        else:
            game.set_orders(seat, play_of(table.game).orders[origin])
    clock = Clock(was.clock.rules) if was.clock else None
    return game, Seating(tuple(players), clock=clock, hints=was.hints)
