"""The drawing of a user's map. It reads no names or values, so that changing those draws nothing anew."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np
import shapely

from wartable.territory.maps import lands
from wartable.territory.maps.routes import Router, arrow, whole
from wartable.territory.maps.spacing import Points, Shapes, pitch, spread
from wartable.territory.world import Pair, Point, Route

LEAST_ROOM = 110
"""A board is enlarged until each territory has so much, since its drawing is in whole units."""
ROOM_PER_UNIT = 138


class Figure(NamedTuple):
    size: Point
    places: tuple[Point, ...]
    members: tuple[tuple[int, ...], ...]
    label_letters: tuple[int, ...]
    borders: tuple[Pair, ...]
    one_way: tuple[Pair, ...]


class Drawing(NamedTuple):
    size: Point
    unit: float
    capitals: list[Point]
    outlines: list[str]
    coasts: list[str]
    labels: list[Point]
    routes: list[Route]


def disc(centre: Point, radius: float) -> str:
    return lands.path(shapely.Point(centre).buffer(radius, quad_segs=6))


@lru_cache(maxsize=8)
def generated(figure: Figure) -> Drawing:
    count = len(figure.places)
    scale = max(1.0, LEAST_ROOM / pitch(figure.size, count))
    size = whole(np.multiply(figure.size, scale))
    room = pitch(size, count)
    unit = min(room / ROOM_PER_UNIT, max(size[0], 1.5 * size[1]) / 1500)
    points = spread(np.array(figure.places) * scale, size, room)
    shapes = lands.shapes(points, figure.borders, size, room)
    router = Router(points, shapes, size, room)
    routes = [
        router.round_the_back(ends, unit, False) if router.wraps(ends) else router.route(ends)
        for ends in figure.borders
        if not router.touch(*ends)
    ]
    routes += [
        router.round_the_back(ends, unit, True)
        if router.wraps(ends)
        else arrow(ends, points[list(ends)], unit)
        for ends in figure.one_way
    ]
    coasts = [lands.coast([shapes[land] for land in members], room) for members in figure.members]
    widths = [min((14 * letters + 30) * unit, size[0]) for letters in figure.label_letters]
    return Drawing(
        size,
        unit,
        [*map(whole, points)],
        [*map(lands.path, shapes)],
        [*map(lands.path, coasts)],
        router.labels(figure.members, widths, 44 * unit),
        routes,
    )


def over_a_picture(figure: Figure, outlines: list[str]) -> Drawing:
    """The picture shows the borders, so only those that run one way are drawn."""
    points: Points = np.array(figure.places, float)
    unit = _picture_unit(points, max(figure.size[0], 1.5 * figure.size[1]) / 1900)
    return Drawing(
        figure.size,
        unit,
        list(figure.places),
        [outline or disc(place, 44 * unit) for outline, place in zip(outlines, figure.places, strict=True)],
        [""] * len(figure.members),
        [whole(points[list(members)].mean(axis=0)) for members in figure.members],
        [arrow(ends, points[list(ends)], unit) for ends in figure.one_way],
    )


def _picture_unit(points: Points, largest: float) -> float:
    """Counters as large as most of the gaps between capitals allow."""
    marks: Shapes = shapely.points(np.unique(points, axis=0))
    gaps = shapely.STRtree(marks).query_nearest(marks, exclusive=True, return_distance=True)[1]
    return float(np.clip(np.quantile(gaps, 0.15) / 68, largest / 6, largest)) if len(gaps) else largest
