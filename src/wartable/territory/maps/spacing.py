"""Where the territories stand on a drawn board: near their given places, with room for each."""

from collections.abc import Sequence
from math import ceil, sqrt
from typing import Any, TypeAlias

import numpy as np
import shapely
from numpy.typing import NDArray

from wartable.territory.reach import steps_from
from wartable.territory.world import Pair, Point, links

Points: TypeAlias = NDArray[np.float64]
Shapes: TypeAlias = Any
"""A NumPy array of geometries."""

ROOM = 0.62
"""The least distance between two capitals, as a share of that in a grid which fills the board."""
PIVOTS = 24


def index(points: Points) -> shapely.STRtree:
    marks: Shapes = shapely.points(points)
    return shapely.STRtree(marks)


def pitch(size: Sequence[float], count: int) -> float:
    """The room that each of so many territories gets on a board."""
    return ROOM * min(sqrt(size[0] * size[1] / max(count, 10)), min(size) / 2)


def laid_out(places: Sequence[Point | None], pairs: Sequence[Pair]) -> tuple[Point, list[Point]]:
    """A board's size, and the places on it. Those given may be in any unit, missing, equal or in a line."""
    points = _completed(places, pairs) if is_usable(places) else _from_borders(len(places), pairs)
    points -= points.min(axis=0)
    extent = points.max(axis=0).clip(1e-9)
    shape = float(np.clip(extent[0] / extent[1], 1.3, 1.9))
    height = sqrt(max(len(places), 30) * 240**2 / shape)
    size = round(height * shape), round(height)
    margin = 1.2 * pitch(size, len(places))
    points = margin + points / extent * (np.array(size) - 2 * margin)
    points = spread(points, size, 1.05 * pitch(size, len(places)), shore=1.05)
    return size, [(round(x), round(y)) for x, y in points]


def is_usable(places: Sequence[Point | None]) -> bool:
    """Whether most places are given and distinct, and they do not lie in a line."""
    known = sorted({place for place in places if place})
    if len(known) < max(3, 0.6 * len(places)):
        return False
    narrow, wide = np.linalg.eigvalsh(np.cov(np.array(known, float).T))
    return bool(narrow > wide / 200)


def _completed(places: Sequence[Point | None], pairs: Sequence[Pair]) -> Points:
    """A territory without a place goes between its neighbours."""
    known = {territory: np.array(place, float) for territory, place in enumerate(places) if place}
    middle, around = np.mean([*known.values()], axis=0), links(len(places), pairs)
    for territory in steps_from([*known], around):
        if territory not in known:
            known[territory] = np.mean([known[near] for near in around[territory] if near in known], axis=0)
    return np.array([known.get(territory, middle) for territory in range(len(places))])


def _from_borders(count: int, pairs: Sequence[Pair]) -> Points:
    """Places whose distances follow the steps between territories (pivot MDS, by Brandes and Pich)."""
    around, columns = links(count, pairs), []
    nearest = np.full(count, np.inf)
    for _ in range(min(count, PIVOTS)):
        steps = steps_from([int(nearest.argmax())], around)
        beyond = max(*steps.values(), sqrt(count) / 2) + 2
        columns.append([steps.get(territory, beyond) for territory in range(count)])
        nearest = np.minimum(nearest, columns[-1])
    squares = np.array(columns, float).T ** 2
    centred = squares - squares.mean(axis=0) - squares.mean(axis=1, keepdims=True) + squares.mean()
    axes, weights, _ = np.linalg.svd(centred, full_matrices=False)
    if len(weights) > 1 and weights[1] > weights[0] / 30:
        return np.array(axes[:, :2] * np.sqrt(weights[:2]))
    # A chain winds to and fro.
    width = ceil(sqrt(1.5 * count))
    row, column = np.divmod(axes[:, 0].argsort().argsort(), width)
    return np.stack([np.where(row % 2, width - 1 - column, column), 1.2 * row], axis=1)


def spread(given: Points, size: Point, room: float, shore: float = 0.6) -> Points:
    """Crowded points push each other apart, and all keep so many rooms off the edge."""
    random = np.random.default_rng(0)
    low, high = shore * room, np.array(size) - shore * room
    points = _thinned(given.astype(float), size, room).clip(low, high)
    for _ in range(150):
        marks: Shapes = shapely.points(points)
        one, other = shapely.STRtree(marks).query(marks, "dwithin", 0.96 * room)
        one, other = one[one != other], other[one != other]
        if not len(one):
            break
        apart = points[one] - points[other] + random.normal(0, room / 200, (len(one), 2))
        distance = np.hypot(*apart.T)[:, None]
        pushes = np.zeros_like(points)
        np.add.at(pushes, one, 0.55 * apart / distance * (room - distance))
        points = (points + pushes.clip(-room / 2, room / 2)).clip(low, high)
        points += random.normal(0, room / 1000, points.shape)  # or two could meet in a corner
    return points


def _thinned(points: Points, size: Point, room: float) -> Points:
    """A dense heap would take long to push apart, so the points are then dealt into rows, in their order."""
    if np.unique(points // room, axis=0, return_counts=True)[1].max() <= 12:
        return points
    rows = max(1, round(sqrt(len(points) * size[1] / size[0])))
    for row, members in enumerate(np.array_split(points[:, 1].argsort(kind="stable"), rows)):
        ranks = points[members, 0].argsort(kind="stable").argsort()
        points[members, 0] = (ranks + 0.5) / max(1, len(members)) * size[0]
        points[members, 1] = (row + 0.5) / rows * size[1]
    return points
