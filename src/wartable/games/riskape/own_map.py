"""A user's map as Valhalla. What it does not say of Homelands and kinds of land is filled in."""

from functools import lru_cache
from typing import get_args

from msgspec.structs import asdict

from wartable.core.datafiles import DataFile
from wartable.formats.words import need
from wartable.games.riskape.valhalla import Valhalla
from wartable.territory.maps.board import by_continent, own_world
from wartable.territory.maps.sheet import General, Ground, listed, parcel_in, sheet_of
from wartable.territory.reach import circuits, steps_from
from wartable.territory.world import World

GENERALS: tuple[str, ...] = get_args(General)
GROUNDS: tuple[str, ...] = tuple(ground for ground in get_args(Ground) if ground != "marr")


@lru_cache(maxsize=4)
def own_valhalla(file: DataFile) -> Valhalla:
    lands, world = by_continent(sheet_of(parcel_in(file))).territories, own_world(file)
    generals = _with_every_general(world, [land.general or "" for land in lands])
    grounds = [
        land.land or ("marr" if general == "Marr" else GROUNDS[land.continent % len(GROUNDS)])
        for land, general in zip(lands, generals, strict=True)
    ]
    return Valhalla(**asdict(world), lands=tuple(grounds), generals=tuple(generals))


def _with_every_general(world: World, generals: list[str]) -> list[str]:
    """A General without a Homeland gets the territory that is furthest from the others'."""
    main = circuits(world.neighbours, world.approaches)[0]
    need(len(main) >= len(GENERALS), "riskape.few", n=len(GENERALS))
    strays = [world.territories[at].name for at, general in enumerate(generals) if general and at not in main]
    need(not strays, "riskape.strays", names=listed(strays))
    for general in GENERALS:
        if general not in generals:
            homes = [territory for territory in main if generals[territory]] or main[:1]
            steps = steps_from(homes, world.neighbours)
            generals[max(main, key=steps.__getitem__)] = general
    return generals
