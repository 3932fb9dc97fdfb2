"""878 Vikings at a real table: the factions' dice, and the units in each shire."""

from collections.abc import Mapping

from wartable.core.chance import Request
from wartable.core.errors import IllegalAction
from wartable.core.messages import message
from wartable.core.steward import Die, Figure, Steward, Thing, Values
from wartable.games.vikings import pieces
from wartable.games.vikings.box import England
from wartable.games.vikings.factions import FACTIONS, Shire
from wartable.games.vikings.roll import other_faces
from wartable.games.vikings.state import State, Vikings


class VikingsSteward(Steward[State, England]):
    calm = frozenset({"card", "leaders", "armies"})

    def die(self, play: Vikings, request: Request, number: int) -> Die:
        if not request.dice:
            return Die(faces=other_faces(play))
        kind = request.dice[number]
        return Die(f"unit.{kind}", [f"die-face.{face}" for face in play.content.box.units[kind].faces])

    def things(self, play: Vikings) -> Mapping[int, Thing]:
        shires = range(len(play.content.lands))
        return {shire: _thing(play, shire) for shire in shires if shire not in play.content.swamps}

    def correct(self, play: Vikings, thing: int, values: Values) -> None:
        """Units come from the stockpile, and go back to it."""
        was_contested = thing in pieces.contested(play)
        for faction in FACTIONS:
            more = values[faction] - play.state.units[faction][thing]
            pieces.add(play, faction, thing, max(0, more))
            pieces.remove(play, faction, thing, max(0, -more))
        if thing in pieces.contested(play) and not was_contested:
            raise IllegalAction("refusal.correct.both-sides", shire=thing)
        pieces.lose_lone_leaders(play)
        pieces.settle(play, thing)


def _thing(play: Vikings, shire: Shire) -> Thing:
    there = {faction: play.state.units[faction][shire] for faction in FACTIONS}
    figures = [
        Figure(each, count, range(count + play.state.stock[each] + 1)) for each, count in there.items()
    ]
    return Thing(message("correct.shire", shire=shire), shire, figures)


STEWARD = VikingsSteward
