"""The kind `hex-map`: battlefields for Heroscape and RiSkape, and scenarios for Blood & Banners."""

from collections.abc import Iterable
from types import MappingProxyType
from typing import get_args

import msgspec

from wartable.core.errors import require
from wartable.core.parcels import Parcel
from wartable.core.registry import game_type
from wartable.formats.hex_option import READERS
from wartable.formats.words import worded
from wartable.games.banners import own_battlefield as banners
from wartable.games.banners.pack import standard_pack
from wartable.games.banners.scenario import Scenario, parse_map
from wartable.games.heroscape import own_battlefield as heroscape
from wartable.games.heroscape.battlefields import Battlefield, HouseRules
from wartable.games.heroscape.packs import library
from wartable.games.heroscape.terrain import GROUNDS, OBSTACLES, terrain_of
from wartable.hexgrid.grid import Space
from wartable.hexgrid.maps import KIND, UPPER, Glyph, HexMap, hex_map_in, rows_of
from wartable.workshop.kind import Data, Kind, Report, file_of
from wartable.workshop.words import plainly, say

STARTER = (
    ".  g1 g1 g1 g1 g1 g1 g1 g1 g1 g1 g1 g1 g1 .",
    "g1 g1 g1 g1 g2 g2 g1 g1 g1 T1 g1 g1 g1 g1 .",
    "g1 g1 g1 g1 g2 g3 g2 g1 g1 g1 g1 g1 g1 g1 g1",
    "g1 g1 g1 g1 g2 g2 g1 w1 w1 g1 g1 g1 g1 g1 .",
    "g1 g1 g1 g1 g1 g1 g1 s1 g1 g1 g1 g1 g1 g1 g1",
    "g1 g1 g1 g1 g1 w1 w1 g1 g2 g2 g1 g1 g1 g1 .",
    "g1 g1 g1 g1 g1 g1 g1 g1 g2 g3 g2 g1 g1 g1 g1",
    "g1 g1 g1 g1 T1 g1 g1 g1 g2 g2 g1 g1 g1 g1 .",
    ".  g1 g1 g1 g1 g1 g1 g1 g1 g1 g1 g1 g1 g1 .",
)
BANNERS_LETTERS = {"x": "R"}


def from_battlefield(field: Battlefield) -> HexMap:
    terrain = terrain_of(field, HouseRules())
    grid, ground = terrain.grid, len(terrain.grid.stacks)
    letters = {name: letter for letter, name in GROUNDS.items()} | {it[0]: at for at, it in OBSTACLES.items()}
    tokens = [
        f"{letters[terrain.obstacles.get(space, terrain.grounds[space])]}{grid.levels[space]}"
        for space in grid.spaces
    ]

    def name(space: Space) -> str:
        return grid.hexes[space].label() + UPPER * (space >= ground)

    def names(spaces: Iterable[Space]) -> tuple[str, ...]:
        return tuple(map(name, spaces))

    return HexMap(
        rows=rows_of(dict(zip(grid.hexes[:ground], tokens, strict=False))),
        about=field.about,
        bridges={grid.hexes[space].label(): tokens[space] for space in grid.spaces[ground:]},
        ruins=field.ruins,
        ladders=tuple((name(foot), name(top)) for foot, top in terrain.ladders),
        doors=names(terrain.doors),
        castle=names(sorted(terrain.castle)),
        hives=tuple(map(names, filter(None, terrain.hives))),
        zones=tuple(map(names, terrain.zones)),
        glyphs=dict.fromkeys(names(terrain.glyph_sites), "?"),
    )


def from_scenario(scenario: Scenario) -> HexMap:
    grid, terrain = parse_map(scenario.map)
    tokens = (f"{BANNERS_LETTERS.get(it, it)}{level}" for it, level in zip(terrain, grid.levels, strict=True))
    written = msgspec.to_builtins(scenario)
    terms = {term: written[term] for term in banners.TERMS if term in written}
    for goal in terms.get("goals", ()):
        if "hexes" in goal:
            goal["hexes"] = [name.upper() for name in goal["hexes"]]
    return HexMap(
        rows=rows_of(dict(zip(grid.hexes, tokens, strict=True))),
        about=scenario.summary,
        portals=tuple(name.upper() for name in scenario.portals),
        crystals={name.upper(): crystal for name, crystal in scenario.crystals.items()},
        terms=terms,
    )


def _supplies(_: Data) -> Data:
    """What the editor offers: our own maps to start from, and the things that a scenario can name."""
    pack, words = standard_pack(), {**game_type("banners").words(), **game_type("heroscape").words()}

    def said(text: str) -> str:
        return words.get(f"standard.{text}", text)

    def described(drawn: HexMap, key: str) -> Data:
        return drawn.plain() | {"about": words.get(key, drawn.about)}

    return {
        "battlefields": {
            it.name: described(from_battlefield(it), f"option.battlefield.{it.id}.meaning")
            for it in library().battlefields
        },
        "scenarios": {
            it.name: described(from_scenario(it), f"standard.{it.summary}") for it in pack.scenarios.values()
        },
        "units": {unit: {"name": card.name, "cost": card.cost} for unit, card in pack.units.items()},
        "biomes": {biome: said(it.name) for biome, it in pack.biomes.items()},
        "glyphs": {name: words[f"glyph-text.{name}"] for name in get_args(Glyph) if name != "?"},
        "crystals": {
            crystal: {
                "name": said(it.name),
                "colour": it.colour,
                "text": " ".join(said(p.text) for p in it.powers),
            }
            for crystal, it in pack.crystals.items()
        },
    }


class HexMaps(Kind):
    id = KIND
    icon = (
        "M7.5 2l4.5 2.6v5.2l-4.5 2.6L3 9.8V4.6zM16.5 2L21 4.6v5.2l-4.5 2.6L12 9.8V4.6z"
        "M7.5 12.4v5.2l4.5 2.6 4.5-2.6v-5.2"
    )
    readers = READERS
    tools = MappingProxyType({"supplies": _supplies})

    def starter(self) -> Data:
        return {"rows": [" ".join(row.split()) for row in STARTER]}

    def check(self, parcel: Parcel) -> Report:
        """One game that can play it is enough. Each of the others gives its own objection."""
        file = file_of(parcel)
        _, drawn = hex_map_in(file)
        players = max(2, len(drawn.portals))
        notes: list[str] = []
        faults = []
        try:
            field, remarks, left_out = heroscape.adapted(file)
            terrain_of(field, HouseRules())
            notes += [say("hexes.heroscape", note=note) for note in worded(remarks, left_out)]
        except ValueError as error:
            faults.append(say("use.objection", game="Heroscape", cause=plainly(error)))
        try:
            banners.own_scenario(file, standard_pack(), players)
            _, remarks, left_out = banners.adapted(file, players)
            notes += [say("hexes.banners", note=note) for note in worded(remarks, left_out)]
        except ValueError as error:
            faults.append(say("use.objection", game="Blood & Banners", cause=plainly(error)))
        require(len(faults) < 2, ". ".join(faults))
        surfaces = drawn.surfaces.values()
        counts = {"hexes": len(surfaces) - len(drawn.bridges), "top_level": max(it.level for it in surfaces)}
        return Report(counts, notes)


KINDS: tuple[Kind, ...] = (HexMaps(),)
