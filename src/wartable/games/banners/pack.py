"""Reads packs and scenario files. A mistake names the file, the field and the cause."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager
from functools import cache, lru_cache
from importlib.resources import files
from typing import Annotated, Any, Literal, NamedTuple, TypeVar

import msgspec
from msgspec import Meta, Struct

from wartable.core.datafiles import DataFile
from wartable.core.errors import quoted, require
from wartable.games.banners.scenario import GROUND, OBSTACLE, Goal, Hold, Scenario, Slay, Survive, parse_map
from wartable.games.banners.vocabulary import Biome, Card, Crystal, Name, Record, Text

T = TypeVar("T")
MOST_ENTRIES = 200
Table = Annotated[dict[Name, Any], Meta(max_length=MOST_ENTRIES)]
Faces = Annotated[tuple[Literal["sword", "shield", "blank"], ...], Meta(min_length=2, max_length=20)]

PROSE = ("name", "text", "role", "summary", "credit", "emblem", "picture", "map")
"""The fields whose letter case is kept."""
DEEPEST = 12


class PackFile(Record, frozen=True):
    replace: bool = False
    """Whether it stands alone. If not, it adds to the standard pack and overrides entries of the same id."""
    credit: Text = ""
    die: Faces | None = None
    elements: tuple[Name, ...] = ()
    biomes: Table | None = None
    crystals: Table | None = None
    units: Table | None = None
    scenarios: Table | None = None


class Pack(NamedTuple):
    credit: str
    die: tuple[str, ...]
    elements: tuple[str, ...]
    biomes: dict[str, Biome]
    crystals: dict[str, Crystal]
    units: dict[str, Card]
    scenarios: dict[str, Scenario]


EMPTY = Pack("", (), (), {}, {}, {}, {})


@cache
def standard_pack() -> Pack:
    pack = EMPTY
    for name in ("world.toml", "units.toml", "scenarios.toml"):
        text = (files("wartable.games.banners") / "data" / name).read_text(encoding="utf-8")
        pack = _read(DataFile(name, text), pack)
    return pack


@lru_cache(maxsize=16)
def chosen_pack(file: DataFile | None) -> Pack:
    if file is None:
        return standard_pack()
    pack = _read(file, standard_pack())
    require(pack.units, f"{file.name}: units: a pack that replaces the standard one needs a unit")
    return pack


def read_scenario(file: DataFile, pack: Pack) -> Scenario:
    data = file.data()
    with blamed(file.name):
        return checked_scenario(data, pack)


def checked_scenario(data: Any, pack: Pack, kind: type[Scenario] = Scenario) -> Scenario:
    scenario = converted(folded(data), kind)
    _check_scenario(scenario, pack)
    return scenario


@contextmanager
def blamed(where: str) -> Iterator[None]:
    try:
        yield
    except ValueError as error:
        raise ValueError(f"{where}: {error}") from None


def _read(file: DataFile, base: Pack) -> Pack:
    data = file.data()
    with blamed(file.name):
        given = converted(folded(data), PackFile)
        base = EMPTY if given.replace else base
        scenarios = _entries("scenarios", given.scenarios, Scenario)
        pack = Pack(
            credit=given.credit or base.credit,
            die=given.die or base.die,
            elements=(*base.elements, *given.elements),
            biomes=base.biomes | _entries("biomes", given.biomes, Biome),
            crystals=base.crystals | _entries("crystals", given.crystals, Crystal),
            units=base.units | _entries("units", given.units, Card),
            scenarios=scenarios | base.scenarios | scenarios,  # its own come first
        )
        require({"sword"} < set(pack.die), "die: it needs a face with a sword and a face without")
        for table in ("biomes", "crystals", "units"):
            for name, entry in getattr(pack, table).items():
                _check_names(entry, pack, f"{table}.{name}")
        for name, scenario in scenarios.items():
            with blamed(f"scenarios.{name}"):
                require(name not in ("auto", "random"), "that id is taken by the scenario option")
                _check_scenario(scenario, pack)
    return pack


def folded(value: Any, depth: int = 0) -> Any:
    """The data with its keys and ids in lower case."""
    require(depth <= DEEPEST, "it is nested too deeply")
    if isinstance(value, dict):
        fields = {}
        for key, item in value.items():
            name = key.strip().lower()
            require(name not in fields, f"{quoted(name)} is given twice")
            fields[name] = item if name in PROSE and isinstance(item, str) else folded(item, depth + 1)
        return fields
    if isinstance(value, list):
        return [folded(item, depth + 1) for item in value]
    return value.strip().lower() if isinstance(value, str) else value


def converted(data: object, kind: type[T]) -> T:
    try:
        return msgspec.convert(data, kind)
    except msgspec.ValidationError as error:
        cause, _, where = str(error).partition(" - at `$")
        raise ValueError(f"{where.strip('.`')}: {cause[:200]}" if where else cause[:200]) from None


def _entries(table: str, given: dict[str, Any] | None, kind: type[T]) -> dict[str, T]:
    entries = {}
    for name, data in (given or {}).items():
        with blamed(f"{table}.{name}"):
            entries[name] = converted(data, kind)
    return entries


def _check_known(name: str, known: Collection[str], kind: str) -> None:
    require(name in known, f"there is no {kind} {quoted(name)}; there are: {', '.join(known) or 'none'}")


def _check_names(value: object, pack: Pack, where: str) -> None:
    """Every biome, element and unit that the value names, however deep, is one of the pack's."""
    known: dict[str, Collection[str]] = {"biome": pack.biomes, "element": pack.elements, "unit": pack.units}
    if isinstance(value, tuple):
        for index, item in enumerate(value):
            _check_names(item, pack, f"{where}[{index}]")
    elif isinstance(value, Struct):
        for field, key in zip(value.__struct_fields__, value.__struct_encode_fields__, strict=True):
            item = getattr(value, field)
            if item and key in known:
                with blamed(f"{where}: {key}"):
                    for name in [item] if isinstance(item, str) else item:
                        _check_known(name, known[key], key)
            elif item:
                _check_names(item, pack, f"{where}.{key}")


def _check_scenario(scenario: Scenario, pack: Pack) -> None:
    players = len(scenario.portals)
    with blamed("map"):
        grid, terrain = parse_map(scenario.map, scenario.longest_side)
        room = terrain.count(GROUND) - players
        require(
            room >= max(players, sum(map(len, scenario.armies))), "it has too little ground for the armies"
        )
    with blamed("portals"):
        portals = {grid.find(name) for name in scenario.portals}
        require(len(portals) == players, "two Portals share a hex")
        for portal in portals:
            require(terrain[portal] == GROUND, f"{grid.name(portal)} is not ground")
    with blamed("crystals"):
        for name, crystal in scenario.crystals.items():
            _check_known(crystal, pack.crystals, "crystal")
            require(terrain[grid.find(name)] != OBSTACLE, f"{name.upper()} is an obstacle")
    with blamed("armies"):
        require(len(scenario.armies) in (0, players), f"{players} Portals need {players} armies, or none")
        for army in scenario.armies:
            for unit in army:
                _check_known(unit, pack.units, "unit")
    with blamed("biome"):
        if scenario.biome:
            _check_known(scenario.biome, pack.biomes, "biome")
    with blamed("goals"):
        require(sum(isinstance(goal, Hold) for goal in scenario.goals) <= 1, "only one goal can be hold")
        for goal in scenario.goals:
            _check_goal(goal, scenario, pack)


def _check_goal(goal: Goal, scenario: Scenario, pack: Pack) -> None:
    if isinstance(goal, Hold):
        grid, terrain = parse_map(scenario.map, scenario.longest_side)
        prizes = {grid.find(name) for name in goal.hexes or scenario.crystals}
        open_hexes = sum(terrain[space] != OBSTACLE for space in prizes)
        require(goal.count <= open_hexes, f"count is {goal.count}, with {open_hexes} hexes to hold")
    elif isinstance(goal, Slay):
        _check_known(goal.unit, pack.units, "unit")
    elif isinstance(goal, Survive):
        require(goal.seat < len(scenario.portals), f"there is no seat {goal.seat}: seats count from 0")
