"""The kinds of Heroscape's ground and obstacles, and how to know them by the names that editors give them."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from wartable.formats.tiles import Table
from wartable.hexgrid.coordinates import Hex


class Ground(NamedTuple):
    letter: str
    stand_in: str = ""
    """What it counts as, if the games lack it."""


GROUNDS = {
    "lavafield": Ground("f"),
    "swampwater": Ground("x"),
    "toxicwater": Ground("p", "poison"),
    "wellspring": Ground("w", "water"),
    "wallwalk": Ground("W"),
    "grass": Ground("g"),
    "rock": Ground("r"),
    "sand": Ground("s"),
    "road": Ground("d"),
    "snow": Ground("n"),
    "swamp": Ground("m"),
    "water": Ground("w"),
    "lava": Ground("l"),
    "asphalt": Ground("d", "road"),
    "concrete": Ground("d", "road"),
    "wood": Ground("d", "road"),
    "dungeon": Ground("r", "rock"),
    "shadow": Ground("r", "rock"),
    "ancient": Ground("r", "rock"),
    "toxic": Ground("r", "rock"),
    "ice": Ground("i"),
}
"""A name that contains another comes first."""
OBSTACLES = {
    "tree": "T",
    "shroom": "T",
    "palm": "J",
    "brush": "J",
    "glacier": "I",
    "outcrop": "R",
    "hive": "R",
    "pillar": "R",
}
_WORDS = {
    "wallwalk": "wallwalk",
    "pillarbase": "marker",
    "wall": "wall",
    "treasure": "treasure",
    "shov": "ship",
    "void": "marker",
    "bush": "brush",
    "pylon": "pillar",
    **{kind: kind for kind in (*OBSTACLES, *GROUNDS)},
}


def kind_named(name: str) -> str | None:
    """Of a piece with a name such as `core.snow_tree_10`, `LavaField24` or `swampWater`."""
    letters = re.sub("[^a-z]", "", name[:200].lower())
    return next((kind for word, kind in _WORDS.items() if word in letters), None)


def lay(table: Table, kind: str, hexes: Sequence[Hex], z: int, flat: bool = False, own: bool = False) -> None:
    """Any other kind than ground or an obstacle is left out. A tile of a user's `own` is in no count."""
    if kind in GROUNDS:
        letter, stand_in = GROUNDS[kind]
        (table.lay if own else table.ground)(hexes, z, letter, 0 if flat or kind == "shadow" else 1)
        if stand_in:
            table.simplified[stand_in][kind] += len(hexes)
    elif kind in OBSTACLES:
        table.obstacle(hexes, z, OBSTACLES[kind])
        table.simplified["obstacle"][kind] += 1
    else:
        table.left_out[kind] += 1
