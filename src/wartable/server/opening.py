"""Tables that are opened new or from a file, and their export to one."""

import secrets
from collections.abc import Sequence
from typing import Annotated, Any, NamedTuple

import msgspec
from msgspec import Meta, Struct
from msgspec.structs import replace

from wartable.core import saves
from wartable.core.actions import Seat
from wartable.core.chance import Supplied
from wartable.core.errors import require
from wartable.core.game import Game, patched_log, play_of, start
from wartable.core.registry import game_type
from wartable.server.clock import Clock, ClockRules
from wartable.server.seating import Keys, Player, Seating, checked_players, digest, new_key
from wartable.server.store import Store
from wartable.server.table import Table


class NewTable(Struct, forbid_unknown_fields=True):
    game: str
    players: Annotated[list[Player], Meta(max_length=64)]
    options: dict[str, Any] = {}
    clock: ClockRules | None = None
    hints: bool = True
    companion: bool = False
    """The players roll real dice, and enter them."""
    by_post: bool = False
    """Seats start with the standing orders that spare the most waiting."""


class Opened(NamedTuple):
    """A new table, and the keys of its links. This is the only time that they are known."""

    table: Table
    host_key: str
    seat_keys: dict[Seat, str]


class Exported(Struct):
    """What a save says of the table that wrote it."""

    players: Sequence[Player]
    view_only: bool = False
    viewer: Seat | None = None


def new_table(store: Store, asked: NewTable) -> Opened:
    kind = game_type(asked.game)
    supply: Supplied = "dice" if asked.companion else "none"
    game = start(kind, len(asked.players), secrets.randbits(128), asked.options, supply=supply)
    orders = (*kind.usual_orders, *(kind.post_orders if asked.by_post else ()))
    for seat, player in enumerate(asked.players):
        if given := kind.bot_orders if player.bot else orders:
            game.set_orders(seat, given)
    players = tuple(
        Player(player.name, player.bot, player.invited and not player.bot) for player in asked.players
    )
    clock = Clock(asked.clock) if asked.clock else None
    return seated(store, game, Seating(players, clock=clock, hints=asked.hints))


def imported(store: Store, data: bytes) -> Opened:
    """A save that no table exported seats people everywhere."""
    save = saves.parsed(data)
    game = Game(*saves.unpacked(save))
    try:
        was = msgspec.convert(save.table or {"players": [{}] * game.players}, Exported)
        require(len(was.players) == game.players, "it seats the wrong number of players")
        require(was.viewer in (None, *range(game.players)), "its viewer has no seat")
    except ValueError as error:
        raise saves.damaged(error) from None
    players = tuple(Player(player.name, player.bot) for player in was.players)
    return seated(store, game, Seating(players, was.view_only, was.viewer, imported=True))


def seated(store: Store, game: Game, seating: Seating, host_key: str | None = None) -> Opened:
    """An invited seat gets a new key, unless the seating brings one."""
    players = checked_players(play_of(game).rules.type, seating.players)
    invited = [seat for seat, player in enumerate(players) if player.invited]
    host_key, kept = host_key or new_key(), seating.keys
    seat_keys = {seat: new_key() for seat in invited if seat not in kept.seats}
    seats = {seat: kept.seats.get(seat) or digest(seat_keys[seat]) for seat in invited}
    keys = Keys(digest(host_key), kept.spectators, seats)
    seating = replace(seating, players=players, keys=keys, online=bool(seats or keys.spectators))
    table = Table(store, secrets.token_urlsafe(9), game, seating)
    table.follow(())
    store.create(table.id, saves.packed(play_of(game), patched_log(game).since(None)), table.status())
    return Opened(table, host_key, seat_keys)


def exported(table: Table, seat: Seat | None) -> bytes:
    """The save with its seats. While secrets must be kept, only what the seat has seen, and no seed."""
    game, seating = table.game, table.seating
    was = Exported(
        [Player(player.name, player.bot) for player in seating.players], seating.view_only, seating.viewer
    )
    if table.keeps_secrets() and not seating.view_only:
        game = game.copy()
        # Whether another player would strike back or retreat is his secret.
        play = play_of(game)
        play.put_orders(tuple(given if other == seat else () for other, given in enumerate(play.orders)))
        game, was = game.sample(seat, 0), replace(was, view_only=True, viewer=seat)
    save = saves.packed(play_of(game), patched_log(game).since(None))
    return msgspec.json.encode(replace(save, table=msgspec.to_builtins(was)))
