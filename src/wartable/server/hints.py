"""Hints: what the `hard` bot would do in a person's place, and why."""

from typing import Any

from wartable.core.actions import Seat
from wartable.core.errors import require
from wartable.core.game import play_of
from wartable.core.legality import being_played
from wartable.server import presentation, thinkers
from wartable.server.table import Table
from wartable.server.words import say


def question(table: Table, seat: Seat, prompt_id: str) -> str:
    """The game as the seat knows it, for a worker."""
    table.check_prompt(seat, prompt_id)
    require(table.seating.hints, say("hint.off"))
    require(table.type.strategist, say("hint.none"))
    rolling = being_played(play_of(table.game)).request
    require(seat in table.game.to_act() and not rolling, say("hint.nothing"))
    return thinkers.problem(table.game, seat)


def answer(table: Table, seat: Seat, prompt_id: str, hint: thinkers.Hint) -> dict[str, Any]:
    """A choice as the client lists them, and its reason."""
    table.check_prompt(seat, prompt_id)
    action = being_played(play_of(table.game)).rules.action(hint.action)
    words = table.phrases()
    key, values = hint.reason
    reason = words.parts(key, {"sides": play_of(table.game).sides, **values})
    return {"choice": presentation.choice(table, seat, action, words), "reason": reason}
