"""What is in the box: the map, pieces, dice and cards, read from data and an owner's overrides."""

from collections.abc import Iterable
from functools import cache, cached_property, lru_cache
from importlib.resources import files
from typing import Annotated, Any, Literal, TypeAlias, TypeVar, get_args

import msgspec
from msgspec import Meta, Struct

from wartable.core.datafiles import DataFile
from wartable.core.errors import quoted, require
from wartable.games.vikings.factions import FACTIONS, FYRD, SIDE, Face, Shire
from wartable.games.vikings.roads import Roads
from wartable.territory.world import Name, Point, Region, Route, Territory, World

T = TypeVar("T")
Few: TypeAlias = Annotated[int, Meta(ge=0, le=99)]
Sea: TypeAlias = Literal["North Sea", "English Channel", "Severn Sea", "Irish Sea"]
Kingdom: TypeAlias = Literal["Northumbria", "Mercia", "East Anglia", "Wessex"]
Phase: TypeAlias = Literal["reinforcements", "movement", "battle", "roll"]

SEAS: tuple[Sea, ...] = get_args(Sea)
KINGDOMS: tuple[Kingdom, ...] = get_args(Kingdom)


class Printed(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """Something printed on a component."""


class Unit(Printed, frozen=True):
    pieces: Few
    dice: Annotated[int, Meta(ge=1, le=6)]
    faces: tuple[Face, Face, Face, Face, Face, Face]

    def __post_init__(self) -> None:
        require("hit" in self.faces, "a die needs a hit among its faces")


class Leader(Printed, frozen=True):
    name: Name
    units: tuple[Few, Few]
    tier: Literal["", "A", "B", "C"] = ""
    """Without one, the card is not in the Invasion deck."""
    seas: tuple[Sea, ...] = ()
    leads: bool = True


class Card(Printed, frozen=True):
    deck: str
    kind: Literal["treaty", "movement", "event"]
    armies: Annotated[int, Meta(ge=0, le=9)] = 0
    moves: Annotated[int, Meta(ge=0, le=9)] = 0
    event: str = ""
    turn: Literal["own", "side", "enemy", "any"] = "own"
    phase: Phase | None = None
    advanced: bool = False


class Land(Printed, frozen=True):
    kingdom: Kingdom
    at: tuple[Annotated[float, Meta(ge=49, le=57)], Annotated[float, Meta(ge=-7, le=3)]]
    name: Name = ""
    """Shown in place of the name that files use."""
    city: bool = False
    swamp: bool = False
    seas: tuple[Sea, ...] = ()
    marks: tuple[Few, Few] = (0, 0)
    start: tuple[Few, Few] = (0, 0)


class Box(Printed, frozen=True):
    units: dict[str, Unit]
    leaders: dict[str, Leader]
    fyrd: dict[str, Few]
    cards: dict[str, Card]
    shires: dict[str, Land]
    borders: dict[str, tuple[str, ...]]
    modules: dict[str, Any]
    """Values that each module reads for itself."""


class Scenery(Struct, frozen=True):
    abroad: str
    """The land beyond the shires, as an SVG path."""
    seas: dict[str, Point]


class Drawing(Struct, frozen=True):
    """What scripts/draw_england.py makes."""

    size: Point
    projection: tuple[float, float, float, float]
    """x is [0] + [1] * longitude, and y is [2] + [3] * latitude."""
    outlines: dict[str, str]
    spots: dict[str, Point]
    kingdoms: dict[str, tuple[str, Point]]
    scenery: Scenery


class England(World, frozen=True, dict=True):
    """The content of a game. A shire's number is its place in `box.shires`."""

    box: Box
    scenery: Scenery
    walls: tuple[tuple[Shire, Shire], ...] = ()
    """Shires whose outlines touch, and whose border an owner has removed."""

    def __post_init__(self) -> None:
        super().__post_init__()
        require(len(self.box.shires) == len(self.territories), "the shires do not fit the map")
        require(set(self.box.units) == {*FACTIONS, FYRD}, "the kinds of unit are not those of the game")

    @cached_property
    def lands(self) -> tuple[Land, ...]:
        return tuple(self.box.shires.values())

    @cached_property
    def numbers(self) -> dict[str, Shire]:
        """Shires by the names that files use, which an owner's own names do not change."""
        return {name: shire for shire, name in enumerate(self.box.shires)}

    @cached_property
    def cities(self) -> tuple[Shire, ...]:
        return tuple(shire for shire, land in enumerate(self.lands) if land.city)

    @cached_property
    def swamps(self) -> frozenset[Shire]:
        return frozenset(shire for shire, land in enumerate(self.lands) if land.swamp)

    @cached_property
    def roads(self) -> Roads:
        return Roads(self.neighbours, self.swamps)

    @cached_property
    def events_by_phase(self) -> dict[Phase, frozenset[str]]:
        cards = self.box.cards
        return {when: frozenset(c for c in cards if cards[c].phase == when) for when in get_args(Phase)}

    @cached_property
    def cities_of(self) -> dict[Kingdom, tuple[Shire, ...]]:
        return {name: tuple(s for s in self.cities if self.lands[s].kingdom == name) for name in KINGDOMS}

    @cached_property
    def coasts(self) -> dict[Sea, tuple[Shire, ...]]:
        return {sea: tuple(s for s, land in enumerate(self.lands) if sea in land.seas) for sea in SEAS}

    @cached_property
    def _read(self) -> dict[str, Any]:
        return {}

    def values(self, module: str, kind: type[T]) -> T:
        """A module's own part of the box."""
        if module not in self._read:
            self._read[module] = msgspec.convert(self.box.modules.get(module), kind)
        found: T = self._read[module]
        return found

    def are_shires(self, numbers: Iterable[int]) -> bool:
        return all(0 <= number < len(self.lands) for number in numbers)

    def shire(self, name: object) -> Shire:
        """The shire with this name in files or on the map, or with this number."""
        return self.numbers[name] if isinstance(name, str) and name in self.numbers else self.find(name)


@cache
def _data(name: str) -> Any:
    return DataFile(name, (files(__package__) / "data" / name).read_text(encoding="utf-8")).data()


def _overridden(ours: Any, theirs: Any, path: str = "") -> Any:
    """Tables are merged key by key, in any letter case. Every other value is replaced whole."""
    if not (isinstance(ours, dict) and isinstance(theirs, dict)):
        return theirs
    merged, known = dict(ours), {key.casefold(): key for key in ours}
    for given, value in theirs.items():
        key = known.get(given.strip().casefold(), given.strip())
        is_table = all(isinstance(entry, dict) for entry in ours.values()) or path in (".fyrd", "")
        require(key in ours or not is_table, f"there is no {quoted(given)} in {path[1:] or 'the box'}")
        merged[key] = _overridden(ours.get(key), value, f"{path}.{key}")
    return merged


def _check_cards(box: Box, usual: Box) -> None:
    phases = {card.event: card.phase for card in usual.cards.values() if card.deck in SIDE and card.event}
    for name, card in box.cards.items():
        require(card.deck == usual.cards[name].deck, f"the card {name} cannot change decks")
        if card.deck not in SIDE:
            require(card == usual.cards[name], f"the card {name} cannot be changed")
        elif card.kind == "event":
            require(card.event in phases, f"the card {name} has the unknown Event {quoted(card.event)}")
            require(card.phase == phases[card.event], f"the card {name} needs the phase {phases[card.event]}")
        else:
            moves_armies = card.armies and card.moves and not card.phase
            require(moves_armies, f"the card {name} needs armies and moves, and no phase")


def _check_invasions(box: Box, usual: Box) -> None:
    for name, card in box.leaders.items():
        require(usual.leaders[name].tier or not card.tier, f"{name} cannot be in the Invasion deck")
    for sea in SEAS:
        has_shore = any(sea in land.seas and not land.swamp for land in box.shires.values())
        require(has_shore, f"there is no shire to land in on the {sea}")


def _borders(box: Box) -> set[tuple[Shire, Shire]]:
    numbers = {name.casefold(): shire for shire, name in enumerate(box.shires)}
    borders = set()
    for name, others in box.borders.items():
        for other in others:
            for end in (name, other):
                require(end.strip().casefold() in numbers, f"a border names the unknown shire {quoted(end)}")
            one, two = sorted(numbers[end.strip().casefold()] for end in (name, other))
            borders.add((one, two))
    return borders


@lru_cache(maxsize=16)
def england(overrides: DataFile | None = None) -> England:
    """The game's content, with an owner's values in the place of ours."""
    drawing, usual = msgspec.convert(_data("england.json"), Drawing), msgspec.convert(_data("box.toml"), Box)
    box = msgspec.convert(_overridden(_data("box.toml"), overrides.data()), Box) if overrides else usual
    _check_cards(box, usual)
    _check_invasions(box, usual)
    left, across, top, down = drawing.projection
    territories = []
    for name, land in box.shires.items():
        moved = (round(left + across * land.at[1]), round(top + down * land.at[0]))
        spot = drawing.spots[name] if land.at == usual.shires[name].at else moved
        shown, region = land.name or name, KINGDOMS.index(land.kingdom)
        territories.append(Territory(shown, shown, int(land.city), region, spot, drawing.outlines[name]))
    regions = [
        Region(name, 0, drawing.kingdoms[name][1], coast=drawing.kingdoms[name][0]) for name in KINGDOMS
    ]
    borders = _borders(box)
    undrawn = [
        Route((a, b), "land", "M{} {}L{} {}".format(*territories[a].capital, *territories[b].capital))
        for a, b in sorted(borders - _borders(usual))
    ]
    return England(
        drawing.size,
        tuple(regions),
        tuple(territories),
        tuple(sorted(borders)),
        tuple(undrawn),
        box,
        drawing.scenery,
        tuple(sorted(_borders(usual) - borders)),
    )
