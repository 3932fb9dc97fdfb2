"""A Heroscape battle, by itself or within a campaign. A hex has the same position on every battlefield."""

from collections.abc import Iterable, Sequence
from typing import Any

from wartable.env.encoding import View
from wartable.env.forms import Form, Key
from wartable.env.layout import (
    FLAG,
    NUMBER,
    By,
    Each,
    Node,
    OneOf,
    Record,
    Remembered,
    Rows,
    Several,
    Via,
    at,
    bag,
)
from wartable.env.names import YES_OR_NO, Names, Places, numbered
from wartable.games.heroscape import actions
from wartable.games.heroscape.abilities import ABILITIES
from wartable.games.heroscape.battlefields import Battlefield, HouseRules
from wartable.games.heroscape.cards import PERMANENT_GLYPHS, TREASURE_GLYPHS, Card
from wartable.games.heroscape.state import FACE_DOWN, MARKERS, NOBODY, SIDES
from wartable.games.heroscape.terrain import GROUNDS, OBSTACLES, Terrain, terrain_of
from wartable.games.heroscape.weapons import SPECIALS
from wartable.hexgrid.coordinates import Hex
from wartable.hexgrid.grid import NOWHERE

BOTH = Names(SIDES)
TREASURES = Names(TREASURE_GLYPHS)
GLYPHS = Names((FACE_DOWN, *PERMANENT_GLYPHS), ("face down", *PERMANENT_GLYPHS))
CARD_NUMBERS = ("life", "move", "range", "attack", "defense", "height", "hexes", "figures", "points")
LEFT_OUT = {
    "format": "constant",
    "field.name": "follows from field.id",
    "field.land": "follows from field.id",
    "field.spaces.0": "the column, which the position along the axis gives",
    "field.spaces.1": "the row, likewise",
    "field.spaces.3": "the name, likewise",
    **{
        f"units.card.{name}": "follows from units.card.name"
        for name in Card.__struct_fields__
        if name not in ("name", *CARD_NUMBERS)
    },
}


def _labels(terrain: Terrain) -> list[str]:
    """`C4` is the ground of that hex, and `C4+` the bridge above it."""
    grid = terrain.grid
    return [hex_.label() + "+" * grid.stacks[hex_].index(space) for space, hex_ in enumerate(grid.hexes)]


class Battles:
    """For battles on any of the fields, with room for so many units and figures."""

    def __init__(
        self,
        cards: Sequence[Card],
        fields: Sequence[Battlefield],
        house: HouseRules,
        units: int,
        figures: int,
    ) -> None:
        terrains = [terrain_of(field, house) for field in fields]
        offsets = [hex_.offset() for terrain in terrains for hex_ in terrain.grid.hexes]
        columns, rows = (range(max(values) + 1) for values in zip(*offsets, strict=True))
        ground = [Hex.from_offset(column, row).label() for row in rows for column in columns]
        bridges = {label for terrain in terrains for label in _labels(terrain)}.difference(ground)
        self.spaces = Places([*ground, *sorted(bridges)])
        self.cards, self.fields = Names(card.name for card in cards), Names(field.id for field in fields)
        self.units, self.figures = numbered(units), numbered(figures)
        self._terrain: Terrain | None = None

    def follow(self, terrain: Terrain) -> None:
        if terrain is not self._terrain:
            self._terrain = terrain
            self.spaces.renumber(_labels(terrain))

    def _field(self) -> Node:
        spaces, obstacles = self.spaces, Names(name for name, _, _ in OBSTACLES.values())
        return Record(
            id=OneOf(self.fields),
            spaces=Rows(spaces, Several(level=at(2, NUMBER), ground=at(4, OneOf(Names(GROUNDS.values()))))),
            bridges=bag(spaces),
            obstacles=Each(By(0, spaces, at(1, OneOf(obstacles)))),
            walls=Each(By(0, spaces, By(1, numbered(6), at(2, NUMBER)))),
            ladders=Each(Rows(2, OneOf(spaces))),
            zones=Rows(BOTH, bag(spaces)),
        )

    def view(self) -> Node:
        spaces = self.spaces
        unit = Record(
            card=Record(name=OneOf(self.cards), **dict.fromkeys(CARD_NUMBERS, NUMBER)),
            side=OneOf(BOTH),
            reserve=NUMBER,
            destroyed=NUMBER,
            markers=bag(Names((*MARKERS, "?"))),
        )
        acting = Record(
            unit=OneOf(self.units, blank=NOBODY),
            figure=OneOf(self.figures, blank=NOBODY),
            moved=bag(self.figures),
            attacked=bag(self.figures),
        )
        treasure = Record(
            side=OneOf(BOTH), bearer=OneOf(self.figures, blank=NOBODY), space=OneOf(spaces, blank=NOWHERE)
        )
        record = Record(
            field=Remembered(self._field()),
            last_round=NUMBER,
            turn=OneOf(BOTH),
            spent=Rows(BOTH, NUMBER),
            scores=Rows(BOTH, NUMBER),
            budgets=Rows(BOTH, NUMBER),
            units=Several(Rows(self.units, unit), figures=Via(_units_of_figures, Rows(self.figures, NUMBER))),
            wounds=Rows(self.figures, NUMBER),
            acting=acting,
            glyphs=Each(By(0, spaces, at(1, OneOf(GLYPHS)))),
            treasures=Each(By("glyph", TREASURES, treasure)),
            doors=Each(By("space", spaces, Record(shut=FLAG, life=NUMBER))),
        )
        planes = Record(side=OneOf(BOTH), figure=NUMBER, unit=NUMBER, life=NUMBER, acting=FLAG)
        return Several(record, stances=Via(_occupants, Rows(spaces, planes)))

    def forms(self, prefix: str = "") -> list[Form]:
        spaces, weapons = self.spaces, Names((actions.NORMAL, *SPECIALS))

        def target() -> Key:
            return Key("target", spaces, none=NOWHERE)

        forms = [
            *(Form(kind, Key("unit")) for kind in (actions.Give, actions.Choose, actions.Mark)),
            Form(actions.Lead, Key("side", BOTH)),
            Form(actions.Put, Key("to", spaces, many=True), Key("unit")),
            Form(actions.Deploy),
            Form(actions.Select, Key("space", spaces)),
            Form(
                actions.Move,
                Key("to", spaces, many=True),
                Key("leap", YES_OR_NO),
                Key("via", spaces, none=NOWHERE),
            ),
            Form(actions.Drop, Key("glyph", TREASURES)),
            Form(actions.Door, Key("space", spaces)),
            Form(actions.Swipe),
            Form(actions.Attack, Key("source", spaces), target(), Key("weapon", weapons)),
            Form(actions.Use, Key("power", Names(ABILITIES)), target(), Key("unit", none=NOBODY)),
        ]
        for form in forms:
            form.name = prefix + form.name
        return forms


def _units_of_figures(units: list[dict[str, Any]]) -> dict[int, int]:
    return {figure: number for number, unit in enumerate(units, 1) for figure in unit["figures"]}


def _occupants(view: View) -> dict[int, dict[str, int]]:
    """What stands on each space. Figures and units count from 1 here, so that 0 is an empty space."""
    found, stances, wounds, acting = {}, view["stances"], view["wounds"], view["acting"]["figure"]
    for number, unit in enumerate(view["units"], 1):
        for figure in unit["figures"]:
            for space in stances[figure]:
                found[space] = {
                    "side": unit["side"],
                    "figure": figure + 1,
                    "unit": number,
                    "life": unit["card"]["life"] - wounds[figure],
                    "acting": figure == acting,
                }
    return found


def lines(view: View) -> Iterable[str]:
    spaces, stances, wounds = view["field"]["spaces"], view["stances"], view["wounds"]
    yield view["field"]["name"]
    for number, unit in enumerate(view["units"]):
        figures = (spaces[stances[one][0]][3] + "*" * wounds[one] for one in unit["figures"] if stances[one])
        yield f"Side {unit['side']}, unit {number}, {unit['card']['name']}: {' '.join(figures) or '-'}"
