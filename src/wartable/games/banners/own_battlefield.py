"""A user's map of hexes as a scenario. What it lacks is added, and what the game cannot use is simplified."""

from collections.abc import Sized
from functools import lru_cache
from math import inf
from typing import Any, ClassVar, NamedTuple

from wartable.core.datafiles import DataFile
from wartable.core.errors import quoted
from wartable.core.messages import Message, message
from wartable.formats.words import need
from wartable.games.banners.pack import Pack, checked_scenario
from wartable.games.banners.scenario import GROUND, ICE, OBSTACLE, POISON, WATER, Scenario
from wartable.hexgrid import maps
from wartable.hexgrid.grid import Grid, Space
from wartable.hexgrid.maps import DRY, UPPER, HexMap
from wartable.hexgrid.sites import Walks

TERMS = ("armies", "budget", "activations", "goals", "quiet_rounds", "biome")
LETTERS = {
    **dict.fromkeys(DRY, GROUND),
    **dict.fromkeys(maps.OBSTACLES, OBSTACLE),
    **dict.fromkeys("wx", WATER),
    **dict.fromkeys("lp", POISON),
    "i": ICE,
}
TOP = 9
RADIUS = 7
"""Added Portals lie so near the middle."""
FLATTENINGS = (1, 2, 3, 4)


class WideScenario(Scenario, frozen=True):
    longest_side: ClassVar[int] = maps.LONGEST_SIDE


class Adapted(NamedTuple):
    fields: dict[str, Any]
    """Of a scenario."""
    notes: list[Message]
    left_out: dict[str, int]


def _walks(grid: Grid, terrain: str) -> Walks:
    levels = grid.levels

    def joined(one: Space, other: Space) -> bool:
        """BB-13, BB-14, BB-16 and BB-30, both ways."""
        low, high = (one, other) if levels[one] < levels[other] else (other, one)
        if OBSTACLE in (terrain[one], terrain[other]) or levels[high] > levels[low] + 1:
            return False
        return levels[low] == levels[high] or not (
            terrain[high] == ICE or terrain[low] == WATER != terrain[high]
        )

    return Walks(grid, terrain, {space for space in grid.spaces if terrain[space] == GROUND}, joined)


def _with_fords(grid: Grid, terrain: str) -> list[int]:
    """Nobody can climb a bank (BB-16), so water that lies below all its banks rises to the lowest."""
    levels, left = list(grid.levels), {space for space in grid.spaces if terrain[space] == WATER}
    while left:
        pool = [left.pop()]
        for space in pool:
            joining = [near for near in grid.around[space] if near in left and levels[near] == levels[space]]
            left.difference_update(joining)
            pool.extend(joining)
        banks = [
            levels[near] for at in pool for near in grid.around[at] if terrain[near] not in (WATER, OBSTACLE)
        ]
        if min(banks, default=0) == levels[pool[0]] + 1:
            for space in pool:
                levels[space] += 1
    return levels


class _Adapter:
    def __init__(self, drawn: HexMap) -> None:
        self.drawn, self.notes = drawn, list[Message]()
        surfaces = drawn.surfaces
        kept = {
            name: surfaces.get(name + UPPER, ground) if ground.terrain not in DRY else ground
            for name, ground in surfaces.items()
            if not name.endswith(UPPER)
        }
        self.names, self.spaces = list(kept), {name: space for space, name in enumerate(kept)}
        self.terrain = terrain = "".join(LETTERS[surface.terrain] for surface in kept.values())
        self.grid = grid = Grid([it.at for it in kept.values()], [it.level for it in kept.values()])
        levels = _with_fords(grid, terrain)
        if raised := sum(new != old for new, old in zip(levels, grid.levels, strict=True)):
            self.notes.append(message("banners.raised", n=raised))
        if lava := sum(surface.terrain == "l" for surface in kept.values()):
            self.notes.append(message("banners.lava", n=lava))
        if drawn.bridges:
            self.notes.append(message("banners.bridges", n=len(drawn.bridges)))
        self.walks = self._levelled(levels)

    def _levelled(self, levels: list[int]) -> Walks:
        """A map that was not made for this game is flattened until most of its ground can be walked."""
        floor, tries = min(levels) if max(levels) > TOP else 0, []
        for part in FLATTENINGS[:1] if self.drawn.portals else FLATTENINGS:
            lowered = [-(-(level - floor) // part) for level in levels]
            walks = _walks(self.grid.with_levels([min(TOP, level) for level in lowered]), self.terrain)
            tries.append((walks, part, sum(level > TOP for level in lowered)))
            if 2 * len(walks.mainland) > len(walks.dry):
                break
        walks, part, capped = max(tries, key=lambda tried: len(tried[0].mainland))
        if part > 1:
            self.notes.append(message("banners.flattened", n=part))
        if capped:
            self.notes.append(message("banners.capped", top=TOP, n=capped))
        return walks

    def _space(self, name: str) -> Space:
        return self.spaces[name.removesuffix(UPPER)]

    def _portals(self, players: int) -> list[Space]:
        """The map's own; else in its start zones; else wherever is fair."""
        walks, given = self.walks, [self._space(name) for name in self.drawn.portals]
        if len(given) > 1:
            need(len(given) == players, "banners.players", n=len(given), players=players)
            return given
        mainland = set(walks.mainland)
        zones = [[at for at in map(self._space, zone) if at in mainland] for zone in self.drawn.zones]
        hearts = list(dict.fromkeys(walks.heart(zone) for zone in zones if zone))
        portals = walks.homes(given or hearts[:players] * (len(hearts) >= players), players, RADIUS)
        need(len(portals) == players, "banners.no-room", n=players)
        added = [self.names[space] for space in portals if space not in given]
        key = "banners.portal-added" if len(added) == 1 else "banners.portals-added"
        self.notes.append(message(key, at=added, players=players))
        return portals

    def adapted(self, name: str, players: int) -> Adapted:
        drawn, grid, portals = self.drawn, self.walks.grid, self._portals(players)
        for term in drawn.terms:
            need(term in TERMS, "banners.term", name=quoted(term), known=TERMS)
        if self.walks.gap([[portal] for portal in portals]) == inf:
            self.notes.append(message("banners.apart"))
        unused: dict[str, Sized] = {
            "ruined-edge": drawn.ruins,
            "ladder": drawn.ladders,
            "door": drawn.doors,
            "glyph": drawn.glyphs,
        }
        tokens = {grid.hexes[at]: f"{grid.levels[at]}{self.terrain[at]}" for at in grid.spaces}
        fields = {
            "name": name[:60],
            "summary": drawn.about,
            "map": "\n".join(maps.rows_of(tokens, gap="-")),
            "portals": [self.names[space] for space in portals],
            "crystals": {at.removesuffix(UPPER): crystal for at, crystal in drawn.crystals.items()},
        }
        return Adapted(
            {**drawn.terms, **fields}, self.notes, {thing: len(marks) for thing, marks in unused.items()}
        )


@lru_cache(maxsize=4)
def adapted(file: DataFile, players: int) -> Adapted:
    """Raises `ValueError` at a map that so many cannot play on."""
    name, drawn = maps.hex_map_in(file)
    return _Adapter(drawn).adapted(name, players)


def own_scenario(file: DataFile, pack: Pack, players: int) -> Scenario:
    return checked_scenario(adapted(file, players).fields, pack, WideScenario)
