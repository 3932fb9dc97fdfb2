"""Draws a user's Quadrant, so that its land meets the edge in just its land sectors."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from wartable.games.risiko.board import SIDE, Drawing, DrawnQuadrant
from wartable.games.risiko.layout import SECTORS, Land
from wartable.games.risiko.own_quadrants import Entry
from wartable.territory.maps import lands
from wartable.territory.maps.board import derived_value
from wartable.territory.maps.drawing import disc
from wartable.territory.maps.routes import Router, whole
from wartable.territory.maps.sheet import sorted_borders, tidy
from wartable.territory.maps.spacing import pitch, spread
from wartable.territory.world import Pair, Point, links

SQUARE = SIDE, SIDE
LABEL = 176, 48
Sides = tuple[tuple[str, ...], ...]


def _on_edge(side: int, sectors: float) -> Point:
    """The point so many sectors along a side, clockwise."""
    along = round(sectors * SIDE / SECTORS)
    return ((along, 0), (SIDE, along), (SIDE - along, SIDE), (0, SIDE - along))[side]


def drawn(entry: Entry) -> DrawnQuadrant:
    spots = entry.territories
    both, one_way = sorted_borders(entry.borders + entry.lanes, entry.one_way)
    by_sea = set(sorted_borders(entry.lanes, ())[0])
    borders, lanes = (tuple(pair for pair in both if (pair in by_sea) == wet) for wet in (False, True))
    places = tuple(spot.at for spot in spots)
    if entry.picture:
        outlines = tuple(spot.outline or disc(spot.at, 46) for spot in spots)
        shores = _shores([shapely.Point(place).buffer(46) for place in places], entry.sides)
        drawing = Drawing(outlines, places, "", (), shores, (SIDE // 2, SIDE - LABEL[1]), entry.picture)
    else:
        drawing = _generated(places, borders, lanes, entry.sides)
    around = links(len(spots), both + one_way)
    territories = tuple(
        Land(tidy(spot.name), spot.value or derived_value(len(near)))
        for spot, near in zip(spots, around, strict=True)
    )
    total = sum(land.value for land in territories)
    return DrawnQuadrant(
        tidy(entry.name), total, entry.bonus, territories, borders, lanes, entry.sides, drawing, one_way
    )


@lru_cache(maxsize=64)
def _generated(
    places: tuple[Point, ...], borders: tuple[Pair, ...], lanes: tuple[Pair, ...], sides: Sides
) -> Drawing:
    room = pitch(SQUARE, len(places))
    points = spread(np.array(places, float), SQUARE, 0.8 * room)
    rims = [
        lands.Rim(int(sector[1:]), _on_edge(side, at), _on_edge(side, at + 1))
        for side, sectors in enumerate(sides)
        for at, sector in enumerate(sectors)
        if sector[0] == "L"
    ]
    shapes = lands.shapes(points, borders, SQUARE, room, rims)
    router = Router(points, shapes, SQUARE, room)
    routed = [*lanes, *(ends for ends in borders if not router.touch(*ends))]
    return Drawing(
        tuple(map(lands.path, shapes)),
        tuple(map(whole, points)),
        lands.path(lands.coast(shapes, room)),
        tuple(router.route(ends).path for ends in routed),
        _shores(shapes, sides),
        router.labels([range(len(places))], [LABEL[0]], LABEL[1])[0],
    )


def _shores(shapes: Sequence[BaseGeometry], sides: Sides) -> tuple[tuple[Point | None, ...], ...]:
    def shore(side: int, at: int, sector: str) -> Point | None:
        if sector[0] != "c":
            return None
        way = shapely.shortest_line(shapes[int(sector[1:])], shapely.Point(_on_edge(side, at + 0.5)))
        return whole(shapely.get_coordinates(way)[0])

    return tuple(tuple(shore(side, *pair) for pair in enumerate(row)) for side, row in enumerate(sides))
