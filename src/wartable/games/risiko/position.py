"""Positions from data, and the audit that every position and save must pass. See docs/games/risiko.md."""

from collections.abc import Iterable, Mapping
from typing import Annotated, Any, Literal

import msgspec
from msgspec import Meta

from wartable.core.actions import Seat
from wartable.core.errors import quoted, require
from wartable.games.risiko.cards import DECK
from wartable.games.risiko.expert import Gathering
from wartable.games.risiko.master import MOST_CENTRES
from wartable.games.risiko.state import Risiko
from wartable.territory.holdings import Holdings, Placed, audit_board
from wartable.territory.piles import Cards, audit_cards, minus, plus
from wartable.territory.turns import in_play


class Position(Holdings):
    hands: tuple[list[str], ...] = ()
    discards: tuple[str, ...] = ()
    centres: tuple[int | str, ...] = ()
    first: Seat = 0
    turn: Seat = 0
    round: Annotated[int, Meta(ge=1, le=10**6)] = 1
    stage: Literal["muster", "reinforce", "attack", "fortify"] = "muster"
    reserve: Placed = 0
    placed: Placed = 0
    conquered: bool = False


def arrange(play: Risiko, data: Mapping[str, Any]) -> None:
    given, state, board = msgspec.convert(data, Position), play.state, play.content
    state.owners, state.armies = map(list, zip(*given.on(board), strict=True))
    require(len(given.hands) <= play.rules.players, "there are more hands than players")
    for seat, hand in enumerate(given.hands):
        state.hands[seat] = _from_deck(play, hand)
    state.discards = _from_deck(play, given.discards)
    require(not given.centres or play.rules.options["level"] == "master", "only Master level has Centres")
    state.centres = tuple(board.find(name) for name in given.centres)
    state.first, state.turn, play.round = given.first, given.turn, given.round
    state.reserve, state.placed = given.reserve, given.placed
    state.attacked = state.conquered = given.conquered
    require(state.turn in state.owners, "the player to move holds no territory")
    play.stand_at(("game", "turn", None), ("turn", given.stage, None))


def _from_deck(play: Risiko, names: Iterable[str]) -> Cards:
    cards = [name.strip().lower() for name in names]
    for card in cards:
        require(card in DECK, f"there is no card {quoted(card)}")
        require(card in play.state.deck, f"the deck has only {DECK.count(card)} of {card}")
        play.state.deck = minus(play.state.deck, [card])
    return plus((), cards)


def audit(play: Risiko) -> None:
    state, lands = play.state, play.content.territories
    audit_board(play, "tanks")
    require(len(state.hands) == play.rules.players > state.first >= 0, "a seat is unknown")
    audit_cards(DECK, state.deck, state.discards, *state.hands)
    require(len(set(state.centres)) == len(state.centres), "a territory has two Centres")
    require(len(state.centres) <= MOST_CENTRES, f"there are more than {MOST_CENTRES} Centres")
    gathered = [play.locals.target] if isinstance(play.locals, Gathering) else []
    require(all(0 <= named < len(lands) for named in (*state.centres, *gathered)), "a territory is unknown")
    require(play.result or len(in_play(play)) > 1, "fewer than two players hold territories")
