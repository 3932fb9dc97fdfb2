"""Positions from data, and the audit that every position and save must pass. See docs/games/banners.md."""

from collections.abc import Mapping
from typing import Annotated, Any, Literal

import msgspec
from msgspec import Meta, Struct

from wartable.core.actions import Seat
from wartable.core.errors import quoted, require
from wartable.games.banners.scenario import ICE, LARGEST_ARMY, LETTERS, OBSTACLE
from wartable.games.banners.state import NO_UNIT, NOT_SLIPPING, Banners, Unit, card_of, in_play
from wartable.hexgrid.coordinates import COMPASS
from wartable.hexgrid.grid import NOWHERE


class Piece(Struct, forbid_unknown_fields=True):
    card: str
    seat: Seat
    wounds: int = 0
    poisoned: bool = False
    stunned: bool = False
    slipping: str | None = None


class Position(Struct, forbid_unknown_fields=True):
    units: Annotated[dict[str, Piece], Meta(max_length=4 * LARGEST_ARMY)]
    """By the name of the hex."""
    first: Seat = 0
    turn: Seat = 0
    round: Annotated[int, Meta(ge=1, le=10**6)] = 1
    last_wound: int | None = None
    points: tuple[int, ...] = ()
    stage: Literal["open", "command"] = "command"


def arrange(play: Banners, data: Mapping[str, Any]) -> None:
    given, state = msgspec.convert(data, Position), play.state
    state.cards, state.owners, state.drafting = (), (), ()
    for column in state.columns():
        column.clear()
    for name, piece in given.units.items():
        unit = state.enlist(piece.card.strip().lower(), piece.seat)
        state.at[unit], state.wounds[unit] = play.content.grid.find(name), piece.wounds
        state.poisoned[unit], state.stunned[unit] = piece.poisoned, int(piece.stunned)
        if piece.slipping is not None:
            way = piece.slipping.strip().lower()
            require(way in COMPASS, f"slipping must be one of {', '.join(COMPASS)}, not {quoted(way)}")
            state.slipping[unit] = COMPASS.index(way)
    state.first, state.turn, play.round = given.first, given.turn, given.round
    state.last_wound = given.round - 1 if given.last_wound is None else given.last_wound
    state.points = given.points or state.points
    state.out = tuple(seat for seat in range(play.rules.players) if seat not in state.owners)
    require(state.turn in state.owners, "the player to move has no unit")
    play.stand_at(("game", "turn", None), ("turn", given.stage, None))


def audit(play: Banners) -> None:
    state, content, seats = play.state, play.content, range(play.rules.players)
    columns = (*state.columns(), state.owners)
    require(all(len(column) == len(state.cards) for column in columns), "the lists of units differ in length")
    require(len(content.portals) == len(state.points) == len(seats), "the position does not fit the players")
    named = {state.turn, state.first, *state.owners, *state.out, *state.drafting}
    require(named <= set(seats), "a seat is unknown")
    require(
        len(state.terrain) == len(content.hexes) and set(state.terrain) <= set(LETTERS.values()),
        "the terrain does not fit the map",
    )
    for unit, card in enumerate(state.cards):
        require(card in content.cards, f"there is no unit {quoted(card)}")
        if state.at[unit] != NOWHERE:
            _audit_unit(play, unit)
    standing = state.standing()
    require(len({state.at[unit] for unit in standing}) == len(standing), "two units share a hex")
    mentioned = {*state.activated, *(boost.unit for boost in state.boosts)}
    require(mentioned <= set(range(len(state.cards))), "a unit is unknown")
    if state.active == NO_UNIT:
        require(not (state.may_move or state.may_attack or state.dash), "no unit is active")
    else:
        require(state.active in state.army(state.turn) and state.dash >= 0, "the active unit cannot act")
    if play.round and not play.result:
        require(len(in_play(play)) > 1, "fewer than two players have units")
        require(all(state.army(seat) for seat in in_play(play)), "a player without units is still in play")


def _audit_unit(play: Banners, unit: Unit) -> None:
    state, card, space = play.state, card_of(play, unit), play.state.at[unit]
    require(space in play.content.grid.spaces, f"{card.name} is off the map")
    who = f"{card.name} at {play.content.grid.name(space)}"
    require(state.terrain[space] != OBSTACLE, f"{who} is on an obstacle")
    require(state.owners[unit] not in state.out, f"{who} belongs to a player who is out")
    require(0 <= state.wounds[unit] < card.hp, f"{who} cannot have {state.wounds[unit]} wounds")
    if state.slipping[unit] != NOT_SLIPPING:
        slides = state.terrain[space] == ICE and not card.flying and not state.stunned[unit]
        require(slides and state.slipping[unit] in range(6), f"{who} cannot be Slipping")
