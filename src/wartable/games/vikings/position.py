"""Positions from data. See docs/games/vikings.md."""

from collections.abc import Mapping
from typing import Annotated, Any, Literal

import msgspec
from msgspec import Meta, Struct

from wartable.core.errors import quoted, require
from wartable.games.vikings.box import SEAS, Few
from wartable.games.vikings.factions import ENGLISH, FACTIONS, NORSEMEN, VIKINGS, Faction
from wartable.games.vikings.hands import hand_limit
from wartable.games.vikings.pieces import count, outposts, stands
from wartable.games.vikings.reinforcements import recruit
from wartable.games.vikings.state import Fleet, Vikings, active_side

MAX_DEPTH = 8


class Position(Struct, forbid_unknown_fields=True):
    shires: dict[str, dict[Faction, Few]] = {}
    leaders: dict[str, str] = {}
    """The shire of each, or `sea` for one who waits there with the units of his card."""
    fallen: list[str] = []
    fled: dict[Faction, Few] = {}
    hands: dict[Faction, list[str]] = {}
    """A faction that is not named holds its first cards."""
    decks: dict[Faction, list[str]] = {}
    """Where it is given, the faction's other cards are out of the game."""
    discards: dict[Faction, list[str]] = {}
    treaties: list[str] = []
    invasions: list[str] | None = None
    fyrd: list[str] = []
    modules: dict[str, dict[str, Any]] = {}
    round: Annotated[int, Meta(ge=1, le=7)] = 1
    before: list[Faction] = []
    """The factions that have had their turn this round."""
    turn: Faction = NORSEMEN
    stage: Literal["round", "cities", "card", "leaders", "armies", "battles", "draw", "victory"] = "cities"
    card: str | None = None
    """The Movement card that has been played this turn."""


def _with_shires(play: Vikings, value: Any, depth: int = 0) -> Any:
    """The value with each shire's name replaced by its number."""
    require(depth < MAX_DEPTH, "a module's state is nested too deeply")
    if isinstance(value, dict):
        return {key: _with_shires(play, item, depth + 1) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [_with_shires(play, item, depth + 1) for item in value]
    return play.content.numbers.get(value, value) if isinstance(value, str) else value


def _arrange_cards(play: Vikings, given: Position) -> None:
    state = play.state
    piles = (given.hands, given.decks, given.discards)
    piled = [card for pile in piles for cards in pile.values() for card in cards]
    named = {*given.treaties, given.card, *piled}
    state.treaties, state.card = tuple(given.treaties), given.card
    for faction in FACTIONS:
        rest = [card for card in state.decks[faction] if card not in named]
        hand = given.hands.get(faction, rest[: hand_limit(play, faction)])
        deck = given.decks.get(faction, [card for card in rest if card not in hand])
        state.hands[faction], state.decks[faction] = tuple(sorted(hand)), tuple(sorted(deck))
        state.discards[faction] = tuple(given.discards.get(faction, ()))
        state.boxed[faction] = tuple(card for card in state.boxed[faction] if card not in named)
    if given.card:
        card = play.content.box.cards.get(given.card)
        if card is None or card.kind == "event":
            raise ValueError(f"there is no Movement card {quoted(given.card)}")
        state.armies = card.armies
        if card.kind == "treaty":
            state.treaties += (given.card,)
        else:
            state.discards[given.turn] += (given.card,)


def _arrange_pieces(play: Vikings, given: Position) -> None:
    state, content = play.state, play.content
    for name, units in given.shires.items():
        for faction, number in units.items():
            state.units[faction][content.shire(name)] += number
            state.stock[faction] -= number
    for faction, number in given.fled.items():
        state.fled[faction] = number
        state.stock[faction] -= number
    for leader, where in given.leaders.items():
        require(leader in content.box.leaders, f"there is no leader {quoted(leader)}")
        card = content.box.leaders[leader]
        if where == "sea":
            state.fleets += (Fleet(leader, card.seas or SEAS, recruit(play, card.units)),)
        else:
            state.leaders[leader] = content.shire(where)
    state.fallen = tuple(given.fallen)
    unused = [name for name in state.invasions if name not in (*given.leaders, *given.fallen)]
    state.invasions = tuple(unused if given.invasions is None else given.invasions)
    state.fyrd_deck = tuple(given.fyrd)


def arrange(play: Vikings, data: Mapping[str, Any]) -> None:
    given, state = msgspec.convert(data, Position), play.state
    state.active, state.order, play.round = given.turn, (*given.before, given.turn), given.round
    _arrange_pieces(play, given)
    for key, fields in given.modules.items():
        require(key in state.records, f"the module {quoted(key)} is not in play, or keeps no state")
        state.records[key] = msgspec.convert(_with_shires(play, fields), type(state.records[key]))
    for shire in range(len(state.control)):
        is_viking = stands(play, VIKINGS, shire) or shire in outposts(play)
        if is_viking and (not count(play, ENGLISH, shire) or active_side(play) == ENGLISH):
            state.control[shire] = VIKINGS
    _arrange_cards(play, given)
    if given.stage in ("round", "victory"):
        play.round -= given.stage == "round"
        play.stand_at(("game", given.stage, None))
        play.step = play.rules.entrance("game", given.stage)
    else:
        play.stand_at(("game", "turn", None), ("turn", given.stage, None))
        play.step = play.rules.entrance("turn", given.stage)
