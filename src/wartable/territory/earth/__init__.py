"""The world of 42 territories in six continents. scripts/draw_world.py draws it.

Its names are English wherever they are kept. A catalogue words them as `place.NAME` and `region.NAME`,
and `short.NAME` stands on the board where a name is too long.
"""

from functools import cache
from importlib.resources import files

import msgspec

from wartable.core.messages import catalogue
from wartable.territory.world import TerritoryId, World


@cache
def earth() -> World:
    return msgspec.json.decode((files("wartable.territory") / "data" / "world.json").read_bytes(), type=World)


def worded_name(world: World, territory: TerritoryId) -> str:
    """In the reader's language. A user's map keeps the names that its maker gave."""
    name = world.territories[territory].name
    return name if world.look else catalogue((__name__,)).get(f"place.{name}", name)
