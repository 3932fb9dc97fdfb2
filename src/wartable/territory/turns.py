"""Turns round the table, until one player is left."""

from typing import Any

from wartable.core.actions import Seat
from wartable.core.play import Play
from wartable.core.procedure import STAY, Call, Do, Flow, Goto, Procedure
from wartable.territory.state import TerritoryPlay

_NEW_ROUND = Goto("round")


def in_play(play: TerritoryPlay) -> list[Seat]:
    """The seats that have neither resigned nor lost their last territory."""
    seats = [seat for seat in range(play.rules.players) if seat not in play.resigned]
    return [seat for seat in seats if seat in play.state.owners or not play.round]


def end_if_one_is_left(play: TerritoryPlay) -> None:
    if len(left := in_play(play)) == 1:
        play.finish(left, "last player")


class TakeTurn(Do[Play[Any, Any]]):
    """Play goes round the table, and back to the stage `round` when it reaches the state's seat `first`."""

    name = "turn"

    def __init__(self, turn: Procedure) -> None:
        self.turn = turn

    def run(self, play: Play[Any, Any]) -> Flow:
        seat = play.state.turn
        playing = seat in play.state.owners and seat not in play.resigned
        return Call(self.turn) if playing else self.resume(play, None)

    def resume(self, play: Play[Any, Any], value: None) -> Flow:
        state = play.state
        state.turn = (state.turn + 1) % play.rules.players
        return _NEW_ROUND if state.turn == state.first else STAY
