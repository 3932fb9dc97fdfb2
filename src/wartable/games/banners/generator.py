"""Fair maps from a seed: the field looks the same from every Portal, and the armies are alike."""

from collections.abc import Iterator

from wartable.core.chance import Chance
from wartable.games.banners.pack import Pack
from wartable.games.banners.scenario import GROUND, ICE, LARGEST_ARMY, OBSTACLE, POISON, WATER, Scenario
from wartable.hexgrid.coordinates import ORIGIN, Hex
from wartable.hexgrid.paths import cheapest

RADIUS = 6
FIELD = ORIGIN.within(RADIUS)
CENTRE = Hex.from_offset(RADIUS, RADIUS)
HOMES = {2: Hex(-5, 0), 3: Hex(-5, 0), 4: Hex(-2, -4)}
BUDGETS = {2: 100, 3: 80, 4: 70}
HILLS = 5
PATCHES = {WATER: 7, ICE: 8, POISON: 3, OBSTACLE: 2}
"""The hexes in a patch of each terrain. A map for two has two of each; more players share smaller ones."""


def images(at: Hex, players: int) -> list[Hex]:
    """The hex as each seat has it: turned about the centre for two or three, mirrored for four."""
    if players < 4:
        return [at.turned(seat * 6 // players) for seat in range(players)]
    mirrored = Hex(-at.q - at.r, at.r)
    return [at, mirrored, at.turned(3), mirrored.turned(3)]


def generated(pack: Pack, players: int, budget: int | None, chance: Chance) -> Scenario:
    budget = budget or BUDGETS[players]
    portals = images(HOMES[players], players)
    while True:
        levels = _hills(players, chance)
        terrain = _patches(players, levels, chance)
        walkable = _walkable(portals[0], levels, terrain)
        sites = [at for at in walkable if min(map(at.distance, portals)) >= 3 and at != ORIGIN]
        if {ORIGIN, *portals} <= walkable.keys() and len(walkable) > len(FIELD) // 2 and sites:
            break
    kinds = chance.shuffled(list(pack.crystals))
    groups = ([ORIGIN], images(sites[chance.below(len(sites))], players))
    return Scenario(
        name="Uncharted Land",
        summary="A new map that is the same from every Portal.",
        map=_drawn(levels, terrain),
        portals=tuple(at.plus(CENTRE).label() for at in portals),
        crystals={
            at.plus(CENTRE).label(): kind for kind, group in zip(kinds, groups, strict=False) for at in group
        },
        armies=(_army(pack, budget, chance),) * players,
        budget=budget,
        biome=chance.sample(list(pack.biomes), 1)[0],
    )


def _somewhere(chance: Chance) -> Hex:
    return FIELD[chance.below(len(FIELD))]


def _hills(players: int, chance: Chance) -> dict[Hex, int]:
    """Cones that overlap, so that no two neighbours differ by more than a level."""
    peaks = [(_somewhere(chance), 2 + chance.below(2)) for _ in range(HILLS - players // 2)]
    return {
        at: max(0, *(top - image.distance(peak) for peak, top in peaks for image in images(at, players)))
        for at in FIELD
    }


def _patches(players: int, levels: dict[Hex, int], chance: Chance) -> dict[Hex, str]:
    """Each patch wanders over one level, and keeps away from the Portals."""
    terrain = dict.fromkeys(FIELD, GROUND)
    portals = images(HOMES[players], players)
    free = [at for at in FIELD if min(map(at.distance, portals)) > 2]
    for kind, size in PATCHES.items():
        starts = [at for at in free if kind != WATER or not levels[at]] or free
        at = starts[chance.below(len(starts))]
        for _ in range(size * 2 // players + 1):
            terrain |= dict.fromkeys(images(at, players), kind)
            onward = [near for near in at.neighbours() if near in free and levels[near] == levels[at]]
            at = onward[chance.below(len(onward))] if onward else at
    return terrain


def _walkable(start: Hex, levels: dict[Hex, int], terrain: dict[Hex, str]) -> dict[Hex, int]:
    """The ground that can be reached on dry feet."""

    def steps(at: Hex) -> Iterator[tuple[Hex, int]]:
        for near in at.neighbours():
            if terrain.get(near) == GROUND and abs(levels[near] - levels[at]) <= 1:
                yield near, 1

    return cheapest([start], steps).costs


def _drawn(levels: dict[Hex, int], terrain: dict[Hex, str]) -> str:
    span = range(2 * RADIUS + 1)
    rows = ([Hex.from_offset(column, row).minus(CENTRE) for column in span] for row in span)
    return "\n".join(
        " ".join(f"{levels[at]}{terrain[at]}" if at in levels else "-" for at in row) for row in rows
    )


def _army(pack: Pack, budget: int, chance: Chance) -> tuple[str, ...]:
    """Different units as far as the budget goes, with those that fight hand to hand in front."""
    army: list[str] = []
    left = budget
    for name in chance.shuffled(list(pack.units)):
        if pack.units[name].cost <= left and len(army) < LARGEST_ARMY:
            army.append(name)
            left -= pack.units[name].cost
    return tuple(sorted(army, key=lambda name: pack.units[name].range))
