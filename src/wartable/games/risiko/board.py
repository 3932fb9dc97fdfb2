"""Turns a layout of Quadrants into a map, with its drawing."""

from collections.abc import Mapping
from functools import cache, cached_property, lru_cache

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from wartable.games.risiko.layout import (
    EAST,
    SECTORS,
    Crossing,
    Layout,
    Quadrant,
    Seam,
    Spot,
    data_file,
)
from wartable.territory.world import Look, Pair, Plate, Point, Region, Route, Territory, World

SIDE = 800
"""A Quadrant's side, in the units of its drawing."""


class Drawing(Struct, frozen=True):
    outlines: tuple[str, ...]
    capitals: tuple[Point, ...]
    coast: str
    lanes: tuple[str, ...]
    shores: tuple[tuple[Point | None, ...], ...]
    """For each coast sector, where a sea route to it leaves the land."""
    label: Point
    picture: str | None = None


class DrawnQuadrant(Quadrant, frozen=True):
    """A user's."""

    drawing: Drawing
    one_way: tuple[Pair, ...]


class Board(World, frozen=True):
    layout: str

    @cached_property
    def value(self) -> int:
        return sum(territory.value for territory in self.territories)


@cache
def drawings() -> Mapping[str, Drawing]:
    return msgspec.json.decode(data_file("drawings.json"), type=dict[str, Drawing])


def drawing_of(quadrant: Quadrant) -> Drawing:
    return quadrant.drawing if isinstance(quadrant, DrawnQuadrant) else drawings()[quadrant.name]


def _frame(layout: Layout, number: int) -> tuple[int, int, int, int, int, int]:
    """The SVG matrix that turns a tile's drawing and moves it to its place."""
    row, column = divmod(number, layout.width)
    cos, sin, x, y = ((1, 0, 0, 0), (0, 1, 1, 0), (-1, 0, 1, 1), (0, -1, 0, 1))[layout.placed()[number].turns]
    return cos, sin, -sin, cos, (column + x) * SIDE, (row + y) * SIDE


def _on_board(layout: Layout, number: int, point: Point) -> Point:
    a, b, c, d, e, f = _frame(layout, number)
    return a * point[0] + c * point[1] + e, b * point[0] + d * point[1] + f


def on_seam(layout: Layout, seam: Seam, sector: float) -> Point:
    """The point so many sectors along the seam, clockwise round its first tile."""
    row, column = divmod(seam.tile, layout.width)
    along = round(sector * SIDE / SECTORS)
    if seam.facing == EAST:
        return (column + 1) * SIDE, row * SIDE + along
    return (column + 1) * SIDE - along, (row + 1) * SIDE


def _route(layout: Layout, crossing: Crossing, ends: tuple[int, int]) -> Route:
    seam = crossing.seam
    x, y = on_seam(layout, seam, crossing.sector + 0.5)
    exits = ((x, y), (0, y)) if seam.wraps else ()
    if crossing.kind == "land":
        return Route(ends, "land", "", exits)
    shores = []
    for number, facing, sector in (
        (seam.tile, seam.facing, crossing.sector),
        (seam.other, seam.facing + 2, SECTORS - 1 - crossing.sector),
    ):
        tile = layout.placed()[number]
        shore = drawing_of(tile.quadrant).shores[tile.own_side(facing)][sector]
        assert shore
        shores.append("{} {}".format(*_on_board(layout, number, shore)))
    path = f"M{shores[0]}L{x} {y}M0 {y}L{shores[1]}" if seam.wraps else f"M{shores[0]}L{x} {y}L{shores[1]}"
    return Route(ends, "sea", path, exits)


@lru_cache(maxsize=64)
def build_board(layout: Layout) -> Board:
    ids: dict[Spot, int] = {}
    regions: list[Region] = []
    territories: list[Territory] = []
    borders = set()
    for number, (quadrant, _) in layout.placed().items():
        drawing = drawing_of(quadrant)
        for own, land in enumerate(quadrant.territories):
            ids[number, own] = len(territories)
            capital = _on_board(layout, number, drawing.capitals[own])
            initials = land.name[0] + quadrant.name[0]
            territories.append(
                Territory(land.name, initials, land.value, len(regions), capital, drawing.outlines[own])
            )
        label = _on_board(layout, number, drawing.label)
        regions.append(
            Region(quadrant.name, quadrant.bonus, label, _frame(layout, number), drawing.coast, drawing.lanes)
        )
        borders |= {
            (ids[number, one], ids[number, other]) for one, other in quadrant.borders + quadrant.lanes
        }

    between: dict[tuple[Seam, tuple[int, int]], list[Crossing]] = {}
    for crossing in layout.crossings():
        ends = ids[crossing.ends[0]], ids[crossing.ends[1]]
        between.setdefault((crossing.seam, ends), []).append(crossing)
    routes = []
    for (seam, ends), crossings in between.items():
        borders.add(ends)
        by_land = [crossing for crossing in crossings if crossing.kind == "land"]
        if seam.wraps or not by_land:
            shown = by_land or crossings
            routes.append(_route(layout, shown[len(shown) // 2], ends))
    size = layout.width * SIDE, len(layout.tiles) // layout.width * SIDE
    pairs = tuple(sorted({(min(pair), max(pair)) for pair in borders}))
    board = Board(size, tuple(regions), tuple(territories), pairs, tuple(routes), str(layout))
    return _with_own_parts(board, layout)


def _with_own_parts(board: Board, layout: Layout) -> Board:
    """Adds the one-way borders and the pictures of a user's Quadrants."""
    own = [tile.quadrant for tile in layout.placed().values() if isinstance(tile.quadrant, DrawnQuadrant)]
    if not own:
        return board
    from wartable.territory.maps.routes import arrow

    plates, one_way = [], []
    for region, (quadrant, ids) in enumerate(zip(own, board.members, strict=True)):
        one_way += [(ids[source], ids[target]) for source, target in quadrant.one_way]
        if quadrant.drawing.picture:
            plates.append(Plate(region, (SIDE, SIDE), quadrant.drawing.picture))
    arrows = (arrow(ends, [board.territories[end].capital for end in ends], 1) for ends in one_way)
    look = Look("", 1, tuple(plates))
    return replace(board, routes=(*board.routes, *arrows), one_way=tuple(one_way), look=look)
