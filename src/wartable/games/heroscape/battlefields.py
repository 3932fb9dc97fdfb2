"""Battlefields and house rules as they are written down."""

from typing import Annotated, Literal, TypeAlias

from msgspec import Meta, Struct

from wartable.games.heroscape.cards import Name
from wartable.hexgrid.maps import Glyph

OWN_ID = "own-map"
"""Of the battlefield made from a user's map of hexes, which may be far larger than a pack's."""

Land: TypeAlias = Literal[
    "plains", "forest", "hills", "tundra", "swamp", "jungle", "volcanic", "wasteland", "marr", "castle"
]
Hexes: TypeAlias = Annotated[tuple[str, ...], Meta(max_length=1000)]
"""Names such as `C4`, or blocks such as `A1:B12`."""
Pairs: TypeAlias = Annotated[tuple[tuple[str, str], ...], Meta(max_length=1000)]


class Battlefield(Struct, frozen=True, forbid_unknown_fields=True, kw_only=True):
    """`terrain.Terrain` is what the rules work out from it."""

    id: Annotated[str, Meta(pattern="^[a-z0-9-]{1,40}$")]
    name: Name
    land: Land = "plains"
    about: Annotated[str, Meta(max_length=300)] = ""
    map: Annotated[str, Meta(max_length=300_000)]
    zones: tuple[Hexes, Hexes]
    """The attacker's start zone, and the defender's."""
    glyph_sites: Hexes = ()
    glyphs: Annotated[tuple[Glyph, ...], Meta(max_length=4)] = ()
    """What lies on the first sites, `?` face down, with nothing on the rest. Without any, all are `?`."""
    bridges: Pairs = ()
    """A hex, and a second space above its ground."""
    ruins: Pairs = ()
    """Two neighbouring hexes with a wall between them."""
    castle: Hexes = ()
    """The walls and all within them."""
    doors: Hexes = ()
    ladders: Pairs = ()
    hives: tuple[Hexes, Hexes] = ((), ())
    """Where each side's Marro Hive would stand."""


class HouseRules(Struct, frozen=True, forbid_unknown_fields=True):
    """The figures that a table may override, because printings differ or no source confirms them."""

    extreme_fall: Annotated[int, Meta(ge=11, le=100)] = 20
    swamp_water_stops: bool = False
    great_height_dice: Annotated[int, Meta(ge=1, le=5)] = 2
    storey: Annotated[int, Meta(ge=7, le=30)] = 10
    door_life: Annotated[int, Meta(ge=1, le=30)] = 10
    door_defense: Annotated[int, Meta(ge=0, le=20)] = 4
    reinforced_door: bool = False
