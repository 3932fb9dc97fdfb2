"""Powers that bring a destroyed figure back, and the one that costs a figure (HS-65, HS-82 to HS-85)."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from wartable.core.actions import Action, Done, Seat
from wartable.core.messages import Message, message
from wartable.core.procedure import Ask, Do, Flow, Goto, Procedure
from wartable.games.heroscape.actions import Put, Select
from wartable.games.heroscape.figures import (
    beside,
    destroy,
    fallen,
    free,
    level_of,
    named,
    stand,
    standing,
    turn_up_glyphs,
    unit_card,
)
from wartable.games.heroscape.scoring import end_if_beaten
from wartable.games.heroscape.state import Figure, Heroscape, Side, UnitId


class Revival(Struct, frozen=True):
    power: str
    side: Side
    units: tuple[UnitId, ...]
    """Those whose figures may return."""
    hosts: tuple[tuple[Figure, ...], ...]
    """For each figure that may return, those beside one of which it must stand."""


class Sacrifice(Struct, frozen=True):
    unit: UnitId


def _returns(play: Heroscape, revival: Revival) -> list[Put]:
    terrain, hosts, found = play.content.terrain, revival.hosts[0], []
    near = {space for host in hosts for own in play.state.stances[host] for space in terrain.grid.around[own]}
    for unit in revival.units:
        card = unit_card(play, unit)
        if card.is_hive or not fallen(play, unit):
            continue
        spaces = (
            near if card.hexes == 1 else {far for space in near for far in terrain.grid.around[space]} | near
        )
        for stance in terrain.stances(free(play, sorted(spaces)), card.hexes, card.height):
            level = revival.power != "water_clone" or terrain.levels[stance[0]] == level_of(play, hosts[0])
            if level and any(other in hosts for other in beside(play, stance, card.height)):
                found.append(Put(unit, stance))
    return found


class ChooseReturn(Ask[Heroscape]):
    name = "hex-revive"
    takes = (Put, Done)

    def seats(self, play: Heroscape) -> tuple[Seat, ...]:
        return (play.locals.side,) if _returns(play, play.locals) else ()

    def prompt(self, play: Heroscape, seat: Seat) -> Message:
        return message("prompt.hex.revive", power=play.locals.power)

    def choices(self, play: Heroscape, seat: Seat) -> Sequence[Action]:
        return [*_returns(play, play.locals), Done()]

    def label(self, play: Heroscape, seat: Seat, action: Action) -> Message:
        return put_label(play, action) if isinstance(action, Put) else message("action.hex.decline")

    def apply(self, play: Heroscape, seat: Seat, action: Action) -> Flow:
        if isinstance(action, Put):
            figure = fallen(play, action.unit)[0]
            play.state.wounds[figure] = 0
            stand(play.state, figure, action.to)
            play.announce("event.hex.revived", **named(play, figure))
        return None


def put_label(play: Heroscape, put: Put) -> Message:
    return message(
        "action.hex.put", name=unit_card(play, put.unit).name, to=play.content.terrain.name(put.to)
    )


class NextReturn(Do[Heroscape]):
    name = "hex-revived"

    def run(self, play: Heroscape) -> Flow:
        turn_up_glyphs(play)
        play.locals = replace(play.locals, hosts=play.locals.hosts[1:])
        return Goto("hex-revive") if play.locals.hosts else None


class ChooseSacrifice(Ask[Heroscape]):
    name = "hex-sacrifice"
    takes = (Select,)
    rule = "HS-65"

    def seats(self, play: Heroscape) -> tuple[Seat, ...]:
        return (play.state.units[play.locals.unit].side,)

    def prompt(self, play: Heroscape, seat: Seat) -> Message:
        return message("prompt.hex.sacrifice", name=unit_card(play, play.locals.unit).name)

    def choices(self, play: Heroscape, seat: Seat) -> Sequence[Action]:
        return [Select(play.state.stances[figure][0]) for figure in standing(play, play.locals.unit)]

    def label(self, play: Heroscape, seat: Seat, action: Select) -> Message:
        return message("action.hex.sacrifice", **named(play, play.state.occupants[action.space]))

    def apply(self, play: Heroscape, seat: Seat, action: Select) -> Flow:
        destroy(play, play.state.occupants[action.space])
        end_if_beaten(play)
        return None


REVIVE = Procedure("revive", ChooseReturn(), NextReturn(), locals=Revival)
SACRIFICE = Procedure("sacrifice", ChooseSacrifice(), locals=Sacrifice)
