"""Quadrants, and the rules by which six of them make a board (RM-4 to RM-10)."""

from collections.abc import Iterator, Mapping
from functools import cache
from importlib.resources import files
from typing import Literal, NamedTuple, TypeAlias

import msgspec
from msgspec import Struct

from wartable.core.chance import Chance
from wartable.core.errors import quoted, require
from wartable.core.messages import speaker

say = speaker("wartable.games.risiko")

NORTH, EAST, SOUTH, WEST = range(4)
SECTORS = 8
QUADRANTS_ON_A_BOARD = 6


class Land(Struct, frozen=True):
    name: str
    value: int


class Quadrant(Struct, frozen=True, cache_hash=True):
    name: str
    total: int
    bonus: int
    territories: tuple[Land, ...]
    borders: tuple[tuple[int, int], ...]
    lanes: tuple[tuple[int, int], ...]
    sides: tuple[tuple[str, ...], ...]
    """Clockwise from the north. A sector is `~` open sea, `L3` land of territory 3, or `c3` its coast."""


class ReadyBoard(Struct, frozen=True):
    id: str
    layout: str


class Tile(NamedTuple):
    """A Quadrant on the table, turned clockwise by quarter turns."""

    quadrant: Quadrant
    turns: int

    def own_side(self, facing: int) -> int:
        return (facing - self.turns) % 4

    def side(self, facing: int) -> tuple[str, ...]:
        return self.quadrant.sides[self.own_side(facing)]


Spot: TypeAlias = tuple[int, int]
"""A territory, as its tile's number and its own number within that Quadrant."""


class Seam(NamedTuple):
    """Where one tile's east or south side meets another tile."""

    tile: int
    facing: int
    other: int
    wraps: bool


class Crossing(NamedTuple):
    """Two territories that face each other across a seam, at a sector of the seam's first tile."""

    seam: Seam
    sector: int
    kind: Literal["land", "sea"]
    ends: tuple[Spot, Spot]


class Layout(NamedTuple):
    """Tiles in reading order. A place is empty only while a board is being composed."""

    width: int
    tiles: tuple[Tile | None, ...]

    def __str__(self) -> str:
        cells = [f"{tile.quadrant.name}:{tile.turns}" if tile else "-" for tile in self.tiles]
        return "/".join(",".join(cells[at : at + self.width]) for at in range(0, len(cells), self.width))

    def placed(self) -> dict[int, Tile]:
        return {number: tile for number, tile in enumerate(self.tiles) if tile}

    def territory_count(self) -> int:
        return sum(len(tile.quadrant.territories) for tile in self.placed().values())

    def seams(self) -> Iterator[Seam]:
        """The outer east and west edges form a seam; north and south do not."""
        placed = self.placed()
        for number in placed:
            wraps = number % self.width == self.width - 1
            east = number + 1 - self.width * wraps
            for seam in Seam(number, EAST, east, wraps), Seam(number, SOUTH, number + self.width, False):
                if seam.other in placed:
                    yield seam

    def facing(self, seam: Seam) -> Iterator[tuple[str, str]]:
        """The pairs of sectors that face each other. Both sides run clockwise, so one is read backward."""
        one, other = self.tiles[seam.tile], self.tiles[seam.other]
        assert one and other
        return zip(one.side(seam.facing), reversed(other.side(seam.facing + 2)), strict=True)

    def clashes(self, seam: Seam) -> list[int]:
        """The sectors at which land faces water."""
        return [n for n, (one, other) in enumerate(self.facing(seam)) if (one[0] == "L") != (other[0] == "L")]

    def with_tile(self, number: int, tile: Tile) -> "Layout":
        return Layout(self.width, (*self.tiles[:number], tile, *self.tiles[number + 1 :]))

    def misfits(self, number: int) -> int:
        """How many of a tile's seams have a clash."""
        return sum(bool(self.clashes(seam)) for seam in self.seams() if number in (seam.tile, seam.other))

    def crossings(self) -> Iterator[Crossing]:
        """Land that faces land is a land border, and coast that faces coast is a sea border."""
        for seam in self.seams():
            for sector, (one, other) in enumerate(self.facing(seam)):
                if one[0] == other[0] != "~":
                    ends = (seam.tile, int(one[1:])), (seam.other, int(other[1:]))
                    if ends[0] != ends[1]:
                        yield Crossing(seam, sector, "land" if one[0] == "L" else "sea", ends)

    def cut_off(self) -> list[Tile]:
        """The tiles that cannot be reached from the first. Within a Quadrant every territory can."""
        placed = self.placed()
        links = {(crossing.seam.tile, crossing.seam.other) for crossing in self.crossings()}
        reached = set(list(placed)[:1])
        for _ in placed:
            reached |= {end for link in links if reached.intersection(link) for end in link}
        return [tile for number, tile in placed.items() if number not in reached]

    def faults(self, players: int) -> list[tuple[str, str]]:
        """Why this is no board for so many players, each with its rule."""
        placed = self.placed()
        names = [tile.quadrant.name for tile in placed.values()]
        faults = []
        if len(set(names)) != QUADRANTS_ON_A_BOARD:
            faults.append((say("fault.six"), "RM-8"))
        for seam in self.seams():
            if self.clashes(seam):
                one, other = placed[seam.tile].quadrant.name, placed[seam.other].quadrant.name
                faults.append(
                    (say("fault.edges" if seam.wraps else "fault.seam", one=one, other=other), "RM-9")
                )
        if len(placed) == QUADRANTS_ON_A_BOARD:
            if lost := ", ".join(tile.quadrant.name for tile in self.cut_off()):
                faults.append((say("fault.cut-off", start=names[0], lost=lost), "RM-9"))
            if self.territory_count() % players:
                count = self.territory_count()
                faults.append((say("fault.uneven", count=count, players=players), "RM-10"))
        return faults


def data_file(name: str) -> bytes:
    return (files("wartable.games.risiko") / "data" / name).read_bytes()


@cache
def quadrants() -> Mapping[str, Quadrant]:
    return {
        found.name: found for found in msgspec.json.decode(data_file("quadrants.json"), type=list[Quadrant])
    }


@cache
def ready_boards() -> Mapping[str, ReadyBoard]:
    return {found.id: found for found in msgspec.json.decode(data_file("boards.json"), type=list[ReadyBoard])}


def parse_layout(text: str, stock: Mapping[str, Quadrant] | None = None) -> Layout:
    """Read `Alfa:0,Beta:1,Tau/Zeta:2,-,Iota:3`: rows of Quadrants with their quarter turns; `-` is empty."""
    rows = [[_tile(cell.strip(), stock or quadrants()) for cell in row.split(",")] for row in text.split("/")]
    tiles = tuple(tile for row in rows for tile in row)
    rectangle = len(tiles) == QUADRANTS_ON_A_BOARD and len({len(row) for row in rows}) == 1
    require(rectangle, "a board is a rectangle of six Quadrants (RM-8)")
    return Layout(len(rows[0]), tiles)


def _tile(cell: str, stock: Mapping[str, Quadrant]) -> Tile | None:
    if cell == "-":
        return None
    name, _, turns = (part.strip() for part in cell.partition(":"))
    known = {title.casefold(): quadrant for title, quadrant in stock.items()}
    require(name.casefold() in known, f"there is no Quadrant {quoted(name)}; they are {', '.join(stock)}")
    require(turns in ("", "0", "1", "2", "3"), f"a Quadrant takes 0 to 3 quarter turns, not {quoted(turns)}")
    return Tile(known[name.casefold()], int(turns or 0))


def completed(layout: Layout, players: int, chance: Chance, tries: int) -> Layout | None:
    """A valid board with the placed tiles. Each gap takes a random tile that fits; a dead end starts over."""
    every = [Tile(quadrant, turns) for quadrant in quadrants().values() for turns in range(4)]
    for _ in range(tries):
        trial = layout
        for gap in (number for number, tile in enumerate(layout.tiles) if tile is None):
            used = {tile.quadrant.name for tile in trial.placed().values()}
            pool = [tile for tile in every if tile.quadrant.name not in used]
            while pool and not trial.tiles[gap]:
                filled = trial.with_tile(gap, pool.pop(chance.below(len(pool))))
                trial = trial if filled.misfits(gap) else filled
            if not trial.tiles[gap]:
                break
        if not trial.faults(players):
            return trial
    return None


def random_layout(players: int, chance: Chance, width: int = 3) -> Layout:
    layout = completed(Layout(width, (None,) * QUADRANTS_ON_A_BOARD), players, chance, tries=100_000)
    assert layout, "valid boards exist for every player count"
    return layout


@cache
def _first_ready(players: int) -> Layout:
    layouts = (parse_layout(board.layout) for board in ready_boards().values())
    return next(layout for layout in layouts if layout.territory_count() % players == 0)


def chosen_layout(
    option: str, players: int, chance: Chance, stock: Mapping[str, Quadrant] | None = None
) -> Layout:
    """The board that the option `board` asks for."""
    ready = ready_boards()
    if option == "random":
        return random_layout(players, chance)
    if option == "auto":
        return _first_ready(players)
    known = option in ready or "," in option or "/" in option
    require(known, f"unknown board {quoted(option)}; give auto, random, {', '.join(ready)} or a layout")
    layout = parse_layout(ready[option].layout if option in ready else option, stock)
    if faults := layout.faults(players):
        raise ValueError(say("fault.board", causes="; ".join(f"{cause} ({rule})" for cause, rule in faults)))
    return layout
