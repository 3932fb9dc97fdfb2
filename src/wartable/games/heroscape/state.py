"""The content and the state of a battle, and the locals of a turn."""

from functools import cached_property
from typing import Any, Self, TypeAlias

from msgspec import Struct
from msgspec.structs import replace

from wartable.core.play import Play
from wartable.games.heroscape.actions import Use
from wartable.games.heroscape.battlefields import Battlefield, HouseRules
from wartable.games.heroscape.cards import Card
from wartable.games.heroscape.terrain import Stance, Terrain, terrain_of
from wartable.hexgrid.bits import Bits
from wartable.hexgrid.grid import NOWHERE, Space

Side: TypeAlias = int
Figure: TypeAlias = int
UnitId: TypeAlias = int

ATTACKER, DEFENDER = SIDES = (0, 1)
NOBODY = -1
MARKERS = ("1", "2", "3", "X")
FACE_DOWN = ""


class Terms(Struct, frozen=True):
    """What a host game changes in a battle. See `hosting.Battle`."""

    round_limit: int | None = None
    margin: int = 1
    valkyries: tuple[str, str] = ("", "")


class Survey(Struct, frozen=True):
    """See survey.py."""

    stances: list[Stance]
    setting: tuple[Any, ...]
    """All else that it is of, which seldom changes."""
    held: list[Bits]
    """The spaces that each side covers."""
    glyphs: Bits
    answers: dict[object, tuple[object, Any]]


class Content(Struct, frozen=True, dict=True):
    cards: tuple[Card, ...]
    battlefield: Battlefield
    house_rules: HouseRules
    terms: Terms | None = None

    @cached_property
    def terrain(self) -> Terrain:
        return terrain_of(self.battlefield, self.house_rules)

    @cached_property
    def powers(self) -> frozenset[str]:
        """Those that any of the cards has."""
        return frozenset([power for card in self.cards for power in card.powers])

    @cached_property
    def last_survey(self) -> list[Survey]:
        return [Survey([], (), [0, 0], 0, {})]


class Unit(Struct, frozen=True):
    """A card in an army, or all its copies of a common card."""

    card: int
    drafter: Side
    side: Side
    figures: tuple[Figure, ...]
    borrowed: bool = False
    """Whether the side has it for one turn only (HS-80)."""

    @property
    def keeper(self) -> Side:
        return 1 - self.side if self.borrowed else self.side


class Treasure(Struct, frozen=True):
    """It is carried, or lies on a space, or else waits for the side that brought it to give it out."""

    glyph: str
    side: Side
    bearer: Figure = NOBODY
    space: Space = NOWHERE


class State(Struct):
    occupants: list[Figure]
    """For each space."""
    units: tuple[Unit, ...] = ()
    unit_of: tuple[UnitId, ...] = ()
    """For each figure, as are the stances and the wounds. One alive and off the field is in reserve."""
    stances: list[Stance] = []
    wounds: list[int] = []
    markers: tuple[tuple[UnitId, ...], ...] = ((), ())
    """For each side, the unit under each of `MARKERS`, or `NOBODY` once that marker is removed."""
    spent: tuple[int, ...] = (0, 0)
    """How many markers each side has played this round."""
    first: Side = 0
    turn: Side = 0
    passed: tuple[Side, ...] = ()
    """In the draft."""
    anchors: tuple[Space, ...] = (NOWHERE, NOWHERE)
    """Each side's first placement."""
    glyphs: tuple[tuple[Space, str], ...] = ()
    """A glyph that lies `FACE_DOWN` is drawn when it is turned up."""
    treasures: tuple[Treasure, ...] = ()
    shut: tuple[Space, ...] = ()
    door_wounds: tuple[int, ...] = ()
    last_wound: int = 0
    """The round in which it was dealt."""
    overextended: tuple[UnitId, ...] = ()

    def copy(self) -> Self:
        return replace(self, occupants=self.occupants[:], stances=self.stances[:], wounds=self.wounds[:])


class Shot(Struct, frozen=True):
    figure: Figure
    weapon: str
    target: Figure


class Turn(Struct, frozen=True, omit_defaults=True):
    unit: UnitId
    side: Side
    marked: bool = False
    """Whether the unit's own order marker gave it this turn."""
    pool: tuple[Figure, ...] | None = None
    """The only figures that may act (HS-83)."""
    quota: int = 0
    """How many figures may act."""
    active: tuple[Figure, ...] = ()
    """Those that have moved or attacked."""
    moved: tuple[Figure, ...] = ()
    selected: Figure = NOBODY
    shots: tuple[Shot, ...] = ()
    used: tuple[str, ...] = ()
    """The powers used so far."""
    using: Use | None = None
    drained: bool = False
    """Whether `stinger_drain` has given its die."""
    ceased: bool = False
    """Whether a power has taken the place of the attacks."""
    borrowed: UnitId = NOBODY
    """The enemy hero that is taking a turn for this card (HS-80)."""


Heroscape: TypeAlias = Play[State, Content]


def empty_state(content: Content) -> State:
    terrain = content.terrain
    return State([NOBODY] * len(terrain.levels), shut=terrain.doors, door_wounds=(0,) * len(terrain.doors))


def enlist(state: State, content: Content, side: Side, card_id: int) -> UnitId:
    """Add a card to an army, in reserve. Copies of a common card pool their figures (HS-2)."""
    card, units = content.cards[card_id], list(state.units)
    figures = tuple(range(len(state.unit_of), len(state.unit_of) + card.figures))
    twins = [number for number, unit in enumerate(units) if (unit.card, unit.drafter) == (card_id, side)]
    if twins and card.rarity == "common":
        number = twins[0]
        units[number] = replace(units[number], figures=units[number].figures + figures)
    else:
        number = len(units)
        units.append(Unit(card_id, side, side, figures))
    state.units = tuple(units)
    state.unit_of += (number,) * card.figures
    state.stances += [()] * card.figures
    state.wounds += [0] * card.figures
    return number


def drafted(play: Heroscape, side: Side) -> list[Card]:
    """The side's cards, with one for each copy."""
    held = [(play.content.cards[unit.card], unit) for unit in play.state.units if unit.drafter == side]
    return [card for card, unit in held for _ in range(len(unit.figures) // card.figures)]


def for_side(values: tuple[int, ...], side: Side, value: int) -> tuple[int, ...]:
    """The pair with that side's value changed."""
    return (values[0], value) if side else (value, values[1])
