"""A user's map of hexes as a battlefield. What it lacks is added, and the rest may be simplified."""

from collections import Counter
from collections.abc import Iterable
from functools import lru_cache
from math import inf
from typing import NamedTuple

from wartable.core.datafiles import DataFile
from wartable.core.messages import Message, message
from wartable.formats.words import need
from wartable.games.heroscape.battlefields import OWN_ID, Battlefield, HouseRules
from wartable.games.heroscape.cards import HIVE_HEXES
from wartable.games.heroscape.scoring import QUIET_ROUNDS
from wartable.games.heroscape.terrain import LEAST_ZONE, OBSTACLES
from wartable.hexgrid import maps
from wartable.hexgrid.grid import Grid, Space
from wartable.hexgrid.maps import DRY, UPPER, Glyph, HexMap, Surface
from wartable.hexgrid.sites import Walks

MOST_GLYPHS = 4
USUAL_ZONE = 24
USUAL_HEIGHT = 4
RADIUS = 10
"""Added start zones lie so near the middle, so that the armies meet before HS-9 ends the battle."""
FAR = 40
STAND_INS = {"i": "n", "p": "x"}


class Adapted(NamedTuple):
    field: Battlefield
    notes: list[Message]
    left_out: dict[str, int]


def _token(surface: Surface) -> str:
    """A battlefield counts a wall's level from its foot."""
    storey = HouseRules().storey
    if surface.terrain == "W":
        return f"W{surface.level - storey}" if surface.level >= storey else f"r{surface.level}"
    return f"{STAND_INS.get(surface.terrain, surface.terrain)}{surface.level}"


class _Adapter:
    def __init__(self, drawn: HexMap) -> None:
        self.drawn, self.notes, self.left_out = drawn, list[Message](), Counter[str]()
        kept = {name: surface for name, surface in drawn.surfaces.items() if self._stands(name)}
        self.left_out["low-bridge"] = len(drawn.surfaces) - len(kept)
        self.spaces = {name: space for space, name in enumerate(kept)}
        self.surfaces = surfaces = list(kept.values())
        self.grid = grid = Grid([it.at for it in surfaces], [it.level for it in surfaces])
        self.ceilings = {stack[0]: grid.levels[stack[1]] - 1 for stack in grid.stacks.values() if stack[1:]}
        self.blocked = {space for space, it in enumerate(surfaces) if it.terrain in maps.OBSTACLES + "l"}
        self.taken: set[Space] = set()
        self.doors = self._claim([name for name in drawn.doors if name + UPPER in kept], "door")
        self.left_out["door"] += sum(name + UPPER not in kept for name in drawn.doors)
        self.ruins = self._pairs(drawn.ruins, "ruined-edge")
        self.ladders = self._pairs(drawn.ladders, "ladder")
        self._fences = {frozenset(grid.hexes[end] for end in ends) for ends in self.ruins}
        dry = {
            space
            for space, it in enumerate(surfaces)
            if it.terrain in DRY.replace("f", "i")
            and self.ceilings.get(space, inf) - it.level >= USUAL_HEIGHT
        }
        self.walks = Walks(grid, [it.terrain for it in surfaces], dry, self._joined)

    def _stands(self, name: str) -> bool:
        """A bridge must clear what is under it."""
        if not name.endswith(UPPER):
            return True
        ground, bridge = self.drawn.surfaces[name[:-1]], self.drawn.surfaces[name]
        top = ground.level + (OBSTACLES[ground.terrain][2] if ground.terrain in OBSTACLES else 0)
        return bridge.level > top + 1 and bridge.terrain not in OBSTACLES

    def _joined(self, one: Space, other: Space) -> bool:
        levels, hexes, ceilings = self.grid.levels, self.grid.hexes, self.ceilings
        if abs(levels[one] - levels[other]) >= USUAL_HEIGHT or one in self.blocked or other in self.blocked:
            return False
        room = min(ceilings.get(one, inf), ceilings.get(other, inf)) - max(levels[one], levels[other])
        fenced = self._fences and frozenset((hexes[one], hexes[other])) in self._fences
        return room >= USUAL_HEIGHT and not fenced and one not in self.doors and other not in self.doors

    def _pairs(self, pairs: Iterable[tuple[str, str]], thing: str) -> list[tuple[Space, Space]]:
        found = [(self.spaces.get(one, -1), self.spaces.get(other, -1)) for one, other in pairs]
        blocked = {-1} | (self.blocked if thing == "ladder" else set())
        kept = [ends for ends in found if blocked.isdisjoint(ends)]
        self.left_out[thing] += len(found) - len(kept)
        return kept

    def _claim(self, names: Iterable[str], thing: str) -> dict[Space, str]:
        """Those of the spaces that are open and not yet used for something else, with their names."""
        found = {}
        for name in dict.fromkeys(names):
            if (space := self.spaces.get(name)) is None or space in self.blocked or space in self.taken:
                self.left_out[f"misplaced-{thing}"] += 1
            else:
                found[space] = name
        self.taken.update(found)
        return found

    def _hives(self) -> list[list[Space]]:
        sites = [list(self._claim(site, "hive")) for site in self.drawn.hives]
        fit = [len(site) == HIVE_HEXES and len({self.grid.levels[at] for at in site}) == 1 for site in sites]
        self.left_out["uneven-hive"] += sum(bool(site) for site in sites) - sum(fit)
        return [*(site * fits for site, fits in zip(sites, fit, strict=True)), [], []][:2]

    def _zones(self) -> list[list[Space]]:
        """The map's first two; else round its Portals; else wherever is fair. Small ones grow in turn."""
        walks, drawn = self.walks, [zone for zone in self.drawn.zones if zone]
        self.left_out["further-zone"] = len(drawn[2:])
        zones = [zone for names in drawn[:2] if (zone := list(self._claim(names, "start")))]
        given = len(zones)
        portals = [self.spaces.get(name, -1) for name in dict.fromkeys(self.drawn.portals)]
        portals = [space for space in portals if space in walks.dry]
        seeds = [walks.heart(zone) for zone in zones] or portals[:: max(1, len(portals) // 2)][:2]
        homes = walks.homes(seeds, 2, RADIUS)
        need(len(homes) == 2, "heroscape.no-room")
        sizes = [max(LEAST_ZONE, len(zone)) for zone in zones]
        sizes += sizes[:1] or [max(LEAST_ZONE, min(USUAL_ZONE, len(walks.mainland) // 6))] * 2
        zones += [[] for _ in homes[given:]]
        if small := sum(len(zone) < LEAST_ZONE for zone in zones[:given]):
            self.notes.append(message("heroscape.grown", n=small, least=LEAST_ZONE))
        self._grow(zones, homes, sizes[:2], mirrored=not given)
        if given < 2:
            one, other = map(self.grid.name, homes)
            key = "heroscape.zone-added" if given else "heroscape.zones-added"
            self.notes.append(message(key, n=len(zones[1]), one=one, other=other))
        return zones

    def _grow(self, zones: list[list[Space]], homes: list[Space], sizes: list[int], mirrored: bool) -> None:
        walks, twins = self.walks, self.walks.twins
        room = sum(sizes) + len(self.taken)
        queues = [
            walks.nearest(zone or [home], room, self.taken) for zone, home in zip(zones, homes, strict=True)
        ]
        if mirrored and twins and twins[homes[0]] == homes[1]:
            queues[1] = [twins[space] for space in queues[0]]
        pending = [iter(queue) for queue in queues]
        for _ in range(max(sizes)):
            for zone, size, queue in zip(zones, sizes, pending, strict=True):
                free = (space for space in queue if space not in self.taken)
                if len(zone) < size and (space := next(free, None)) is not None:
                    zone.append(space)
                    self.taken.add(space)
        for zone, home in zip(zones, homes, strict=True):
            is_large = len(zone) >= LEAST_ZONE
            need(is_large, "heroscape.small-zone", least=LEAST_ZONE, at=self.grid.name(home), n=len(zone))

    def _glyphs(self, own: dict[Space, str], zones: list[list[Space]]) -> tuple[list[Space], list[Glyph]]:
        """Four sites, since a host may need them; and the glyphs that lie on the first of them."""
        one, other = (self.walks.steps(zone) for zone in zones)
        fairest = sorted(own, key=lambda space: abs(one.get(space, 0) - other.get(space, 0)))[:MOST_GLYPHS]
        sites = [space for space in own if space in fairest]
        self.left_out["further-glyph"] = len(own) - len(sites)
        names = [self.drawn.glyphs[own[space]] for space in sites]
        glyphs: list[Glyph] = ["?" if name in names[:place] else name for place, name in enumerate(names)]
        if repeated := glyphs.count("?") - names.count("?"):
            self.notes.append(message("heroscape.glyph-twice", n=repeated))
        sites += self.walks.between(zones, MOST_GLYPHS - len(sites), self.taken, sites)
        need(sites, "heroscape.no-glyph")
        if not own:
            self.notes.append(message("heroscape.glyphs-added", at=self._names(sites)))
        return sites, glyphs

    def _warn(self, zones: list[list[Space]]) -> None:
        """Here doors and ladders count as ways."""
        ways = [*self.ladders, *((door, near) for door in self.doors for near in self.grid.around[door])]
        for one, other in ways:
            self.walks.links[one].append(other)
            self.walks.links[other].append(one)
        gap = self.walks.gap(zones)
        if gap == inf:
            self.notes.append(message("heroscape.apart", height=USUAL_HEIGHT))
        elif gap > FAR:
            self.notes.append(message("heroscape.far", n=gap, rounds=QUIET_ROUNDS))

    def _names(self, spaces: Iterable[Space]) -> tuple[str, ...]:
        """A wall's level follows the house rules, so spaces that share a hex go by their order."""
        grid = self.grid
        return tuple(grid.hexes[at].label() + self._floor(at) for at in spaces)

    def _floor(self, space: Space) -> str:
        stack = self.grid.stacks[self.grid.hexes[space]]
        return "" if len(stack) == 1 else "/low" if space == stack[0] else "/top"

    def adapted(self, name: str) -> Adapted:
        drawn, names = self.drawn, self._names
        glyphs, hives = self._claim(drawn.glyphs, "glyph"), self._hives()
        zones = self._zones()
        sites, lying = self._glyphs(glyphs, zones)
        castle = [self.spaces[name] for name in drawn.castle if name in self.spaces]
        if set(castle) & set(zones[0]):
            self.left_out["taken-castle"], castle = 1, []
        self._warn(zones)
        terrains = Counter(surface.terrain for surface in self.surfaces)
        for letter in filter(terrains.get, STAND_INS):
            self.notes.append(message(f"heroscape.{maps.TERRAINS[letter]}", n=terrains[letter]))
        ground = len(self.grid.stacks)
        field = Battlefield(
            id=OWN_ID,
            name=name[:60],
            land="castle" if castle else "marr" if all(hives) else "plains",
            about=drawn.about,
            map="\n".join(maps.rows_of({it.at: _token(it) for it in self.surfaces[:ground]})),
            zones=(names(zones[0]), names(zones[1])),
            glyph_sites=names(sites),
            glyphs=tuple(lying),
            bridges=tuple((it.at.label(), _token(it)) for it in self.surfaces[ground:]),
            ruins=tuple((one, other) for one, other in map(names, self.ruins)),
            castle=names(castle),
            doors=names(self.doors),
            ladders=tuple((one, other) for one, other in map(names, self.ladders)),
            hives=(names(hives[0]), names(hives[1])),
        )
        return Adapted(field, self.notes, self.left_out)


@lru_cache(maxsize=4)
def adapted(file: DataFile) -> Adapted:
    """Raises `ValueError` at a map on which no battle can be fought."""
    name, drawn = maps.hex_map_in(file)
    return _Adapter(drawn).adapted(name)


def battlefield_from(file: DataFile) -> Battlefield:
    return adapted(file).field
