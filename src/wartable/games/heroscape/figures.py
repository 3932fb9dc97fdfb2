"""What the rules ask about a figure, and the wounding and placing of one."""

from collections.abc import Iterable

from msgspec.structs import replace

from wartable.games.heroscape.cards import PERMANENT_GLYPHS, Card
from wartable.games.heroscape.state import FACE_DOWN, NOBODY, Figure, Heroscape, Side, State, UnitId
from wartable.games.heroscape.terrain import Stance
from wartable.hexgrid.grid import NOWHERE, Space

GRANTED = {
    "brooch_of_shielding": "disengage",
    "oceanstrider_amulet": "slither",
    "giant_hunter_stone": "fearless_advantage",
}
"""The powers that treasures give their bearers (HS-30)."""


def card_of(play: Heroscape, figure: Figure) -> Card:
    state = play.state
    return play.content.cards[state.units[state.unit_of[figure]].card]


def unit_card(play: Heroscape, unit: UnitId) -> Card:
    return play.content.cards[play.state.units[unit].card]


def side_of(play: Heroscape, figure: Figure) -> Side:
    state = play.state
    return state.units[state.unit_of[figure]].side


def carried(play: Heroscape, figure: Figure) -> list[str]:
    return [treasure.glyph for treasure in play.state.treasures if treasure.bearer == figure]


def powers_of(play: Heroscape, figure: Figure) -> frozenset[str]:
    own = card_of(play, figure).has
    if not play.state.treasures:
        return own
    return own.union(GRANTED[glyph] for glyph in carried(play, figure) if glyph in GRANTED)


def standing(play: Heroscape, unit: UnitId) -> list[Figure]:
    """The unit's figures on the field."""
    stances, found = play.state.stances, []
    for figure in play.state.units[unit].figures:
        if stances[figure]:
            found.append(figure)
    return found


def waiting(play: Heroscape, unit: UnitId) -> list[Figure]:
    """The unit's figures in reserve."""
    state = play.state
    return [f for f in state.units[unit].figures if not state.stances[f] and not state.wounds[f]]


def fallen(play: Heroscape, unit: UnitId) -> list[Figure]:
    life, wounds = unit_card(play, unit).life, play.state.wounds
    return [figure for figure in play.state.units[unit].figures if wounds[figure] >= life]


def units_of(play: Heroscape, side: Side) -> list[UnitId]:
    return [number for number, unit in enumerate(play.state.units) if unit.side == side]


def army(play: Heroscape, side: Side) -> list[Figure]:
    """The side's figures on the field."""
    stances = play.state.stances
    return [f for unit in play.state.units if unit.side == side for f in unit.figures if stances[f]]


def level_of(play: Heroscape, figure: Figure) -> int:
    return play.content.terrain.levels[play.state.stances[figure][0]]


def beside(play: Heroscape, stance: Stance, height: float) -> list[Figure]:
    """The figures adjacent to something so tall that stands there (HS-16)."""
    terrain, occupants, found = play.content.terrain, play.state.occupants, []
    for space in stance:
        for near in terrain.grid.around[space]:
            other = occupants[near]
            if (
                other != NOBODY
                and other not in found
                and near not in stance
                and terrain.touch(space, height, near, card_of(play, other).height)
            ):
                found.append(other)
    return found


def adjacent(play: Heroscape, figure: Figure) -> list[Figure]:
    return beside(play, play.state.stances[figure], card_of(play, figure).height)


def engaged(play: Heroscape, figure: Figure) -> list[Figure]:
    """The enemies adjacent to it."""
    side = side_of(play, figure)
    return [other for other in adjacent(play, figure) if side_of(play, other) != side]


def free(play: Heroscape, spaces: Iterable[Space]) -> list[Space]:
    """Those on which a figure may be placed: empty, and neither molten lava nor a shut door."""
    state, lava = play.state, play.content.terrain.lava
    return [s for s in spaces if state.occupants[s] == NOBODY and s not in lava and s not in state.shut]


def holds(play: Heroscape, side: Side, glyph: str) -> bool:
    """Whether one of the side's figures stands on that permanent glyph (HS-27)."""
    for space, name in play.state.glyphs:
        if name == glyph and (figure := play.state.occupants[space]) != NOBODY:
            return side_of(play, figure) == side
    return False


def named(play: Heroscape, figure: Figure) -> dict[str, object]:
    """The values with which a message speaks of a figure."""
    state = play.state
    stance, unit, content = state.stances[figure], state.units[state.unit_of[figure]], play.content
    return {
        "seat": unit.side,
        "name": content.cards[unit.card].name,
        "space": stance[0] if stance else NOWHERE,
        "at": content.terrain.names[stance[0]] if len(stance) == 1 else content.terrain.name(stance),
    }


def stand(state: State, figure: Figure, stance: Stance) -> None:
    for space in state.stances[figure]:
        state.occupants[space] = NOBODY
    for space in stance:
        state.occupants[space] = figure
    state.stances[figure] = stance


def turn_up_glyphs(play: Heroscape) -> None:
    """A glyph is turned face up by the figure that comes to stand on it."""
    state = play.state
    for space, name in state.glyphs:
        if name == FACE_DOWN and (figure := state.occupants[space]) != NOBODY:
            seen = [glyph for _, glyph in state.glyphs]
            drawn = play.draw(side_of(play, figure), [each for each in PERMANENT_GLYPHS if each not in seen])
            state.glyphs = tuple((at, drawn if at == space else glyph) for at, glyph in state.glyphs)
            play.reveal("event.hex.glyph", **named(play, figure), glyph=drawn)


def heal(play: Heroscape, figure: Figure, wounds: int) -> None:
    if healed := min(wounds, play.state.wounds[figure]):
        play.state.wounds[figure] -= healed
        play.announce("event.hex.healed", **named(play, figure), wounds=healed)


def wound(play: Heroscape, figure: Figure, wounds: int, by: Figure = NOBODY, at: Space = NOWHERE) -> None:
    """A figure is destroyed when its wounds reach its Life. It drops its treasures where it is, or `at`."""
    if wounds <= 0:
        return
    state, life = play.state, card_of(play, figure).life
    state.wounds[figure] = min(life, state.wounds[figure] + wounds)
    state.last_wound = play.round
    if state.wounds[figure] < life:
        play.announce("event.hex.wounded", **named(play, figure), wounds=wounds)
        return
    play.announce("event.hex.destroyed", **named(play, figure))
    where = state.stances[figure][0] if at == NOWHERE else at
    state.treasures = tuple(
        [
            replace(each, bearer=NOBODY, space=where) if each.bearer == figure else each
            for each in state.treasures
        ]
    )
    stand(state, figure, ())
    if by != NOBODY and "life_drain" in card_of(play, by).has:
        heal(play, by, 1)


def destroy(play: Heroscape, figure: Figure, by: Figure = NOBODY, at: Space = NOWHERE) -> None:
    wound(play, figure, card_of(play, figure).life, by, at)
