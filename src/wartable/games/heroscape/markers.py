"""Order markers (HS-6): placing them, what the other side sees of them, and losing them."""

from collections.abc import Sequence

from wartable.core.actions import Action, Seat
from wartable.core.chance import Chance
from wartable.core.errors import IllegalAction
from wartable.core.messages import Message, message
from wartable.core.procedure import STAY, Ask, Flow
from wartable.games.heroscape.actions import Mark
from wartable.games.heroscape.figures import standing, unit_card, units_of
from wartable.games.heroscape.state import MARKERS, NOBODY, SIDES, Heroscape, Side, State, Survey, UnitId
from wartable.games.heroscape.survey import survey, worked_out_once


def set_markers(state: State, side: Side, markers: Sequence[UnitId]) -> None:
    state.markers = (state.markers[0], tuple(markers)) if side else (tuple(markers), state.markers[1])


def unrevealed(state: State, side: Side) -> tuple[UnitId, ...]:
    return state.markers[side][state.spent[side] :]


@worked_out_once
def markable(play: Heroscape, side: Side, seen: Survey) -> list[UnitId]:
    return [unit for unit in units_of(play, side) if standing(play, unit)]


def is_marking(play: Heroscape) -> bool:
    return isinstance(play.step.stage, ChooseMarkers)


def lose_marker(play: Heroscape, chooser: Side, unit: UnitId) -> None:
    """Remove a random unrevealed marker from the card. Only its owner learns which."""
    state, side = play.state, play.state.units[unit].keeper
    markers = list(state.markers[side])
    slots = [slot for slot in range(state.spent[side], len(markers)) if markers[slot] == unit]
    if slots:
        slot = slots[play.draw(chooser, range(1, len(slots) + 1)) - 1]
        markers[slot] = NOBODY
        set_markers(state, side, markers)
        play.announce("event.hex.marker-removed", seat=side, name=unit_card(play, unit).name)


def has_secrets(play: Heroscape, side: Side) -> bool:
    return bool(unrevealed(play.state, side)) and play.result is None


def redeal(play: Heroscape, seat: Seat | None, chance: Chance) -> None:
    """Markers that are still being placed could be anywhere. After that, only their order is secret."""
    state = play.state
    for side in SIDES:
        if side != seat and (hidden := unrevealed(state, side)):
            if is_marking(play):
                units = markable(play, side)
                drawn = [units[chance.below(len(units))] for _ in hidden]
            else:
                drawn = chance.shuffled(sorted(hidden))
            set_markers(state, side, [*state.markers[side][: state.spent[side]], *drawn])


class ChooseMarkers(Ask[Heroscape]):
    """Both sides at once, one marker after another."""

    name = "hex-markers"
    takes = (Mark,)
    rule = "HS-6"

    def seats(self, play: Heroscape) -> tuple[Seat, ...]:
        seats: tuple[Seat, ...] = ()
        for side, placed in enumerate(play.state.markers):
            if len(placed) < len(MARKERS) and (placed or survey(play).held[side]):
                seats += (side,)
        return seats

    def prompt(self, play: Heroscape, seat: Seat) -> Message:
        marker = MARKERS[len(play.state.markers[seat])]
        return message("prompt.hex.bluff" if marker == "X" else "prompt.hex.marker", marker=marker)

    def choices(self, play: Heroscape, seat: Seat) -> Sequence[Action]:
        return list(map(Mark, markable(play, seat)))

    def check(self, play: Heroscape, seat: Seat, action: Mark) -> None:
        if action.unit not in markable(play, seat):
            raise IllegalAction("refusal.hex.marker", self.rule)

    def label(self, play: Heroscape, seat: Seat, action: Mark) -> Message:
        return message("action.hex.card", name=unit_card(play, action.unit).name)

    def apply(self, play: Heroscape, seat: Seat, action: Mark) -> Flow:
        set_markers(play.state, seat, (*play.state.markers[seat], action.unit))
        return STAY
