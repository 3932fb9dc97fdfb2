"""Scenarios as packs write them: a map, Portals, crystals, armies and goals (BB-1, BB-7)."""

import re
from functools import lru_cache
from typing import Annotated, ClassVar, NamedTuple, TypeAlias

from msgspec import Meta

from wartable.core.actions import dashed
from wartable.core.errors import quoted, require
from wartable.games.banners.vocabulary import Amount, Name, Record, Text
from wartable.hexgrid.coordinates import Hex
from wartable.hexgrid.grid import Grid

GROUND, WATER, ICE, POISON, OBSTACLE = "gwipx"
LETTERS = {"ground": GROUND, "water": WATER, "ice": ICE, "poison": POISON, "obstacle": OBSTACLE}
SURFACES = {letter: name for name, letter in LETTERS.items()}
LARGEST_MAP = 26
LARGEST_ARMY = 12

Rounds: TypeAlias = Annotated[int, Meta(ge=1, le=1000)]


class Goal(Record, frozen=True, tag_field="goal", tag=dashed):
    """A way to win or lose, beside the defeat of a whole army."""


class Portal(Goal, frozen=True):
    """A player is out when an enemy stands on his Portal at the start of that enemy's turn."""


class Hold(Goal, frozen=True):
    """Starting a turn on `count` of the hexes scores a point. With no hexes named, they are the crystals'."""

    points: Rounds
    count: Amount = 1
    hexes: Annotated[tuple[Name, ...], Meta(max_length=20)] = ()


class Slay(Goal, frozen=True):
    """A player is out when a unit of his of this kind is defeated."""

    unit: Name


class Survive(Goal, frozen=True):
    """The seat wins if it is still in play when this round ends."""

    seat: Annotated[int, Meta(ge=0, le=3)]
    rounds: Rounds


Goals: TypeAlias = Annotated[tuple[Portal | Hold | Slay | Survive, ...], Meta(max_length=8)]
Army: TypeAlias = Annotated[tuple[Name, ...], Meta(min_length=1, max_length=LARGEST_ARMY)]


class Scenario(Record, frozen=True):
    name: Name
    map: str
    portals: Annotated[tuple[Name, ...], Meta(min_length=2, max_length=4)]
    summary: Text = ""
    crystals: Annotated[dict[str, Name], Meta(max_length=20)] = {}  # noqa: RUF012 (msgspec copies it)
    armies: tuple[Army, ...] = ()
    """One for each Portal. Without them, the players draft."""
    budget: Annotated[int, Meta(ge=1, le=10_000)] = 100
    activations: Amount | None = None
    goals: Goals = (Portal(),)
    quiet_rounds: Rounds = 10
    biome: Name | None = None
    """Tints the ground."""
    longest_side: ClassVar[int] = LARGEST_MAP


class Map(NamedTuple):
    grid: Grid
    terrain: str
    """A letter for each space."""


@lru_cache(maxsize=2)
def parse_map(text: str, longest: int = LARGEST_MAP) -> Map:
    """Rows of hexes, each a level and perhaps a terrain's letter, or a dash for none."""
    rows = [line.split() for line in text.splitlines() if line.strip()]
    require(rows, "it has no hexes")
    require(max(len(rows), *map(len, rows)) <= longest, f"it has more than {longest} rows or columns")
    hexes, levels, terrain = [], [], ""
    for row, cells in enumerate(rows):
        for column, cell in enumerate(cells):
            at = Hex.from_offset(column, row)
            if cell == "-":
                continue
            require(
                re.fullmatch("[0-9][gwipx]?", cell.lower()),
                f"{at.label()} is {quoted(cell)}, but a hex is a level from 0 to 9, "
                "then w (water), i (ice), p (poison), x (obstacle) or nothing; or a dash",
            )
            hexes.append(at)
            levels.append(int(cell[0]))
            terrain += cell[1:].lower() or GROUND
    return Map(Grid(hexes, levels), terrain)
