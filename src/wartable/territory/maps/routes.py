"""The lines for borders that the shapes do not show, and the places of the continents' names."""

from collections.abc import Sequence

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from wartable.territory.maps.spacing import Points, index
from wartable.territory.world import Pair, Point, Route

BENDS = (0.08, -0.08, 0.2, -0.2, 0.36, -0.36)
ROUND_THE_BACK = 0.68
"""A border that spans this share of the board's width leaves at one side and comes in at the other."""
LARGE = 12
"""A map with fewer territories has no back."""
NEAR = 4
"""Only routes of so many rooms at most look for the best way."""


def whole(point: Sequence[float] | Points) -> Point:
    return round(point[0]), round(point[1])


def _curve(start: Points, end: Points, bend: float) -> Points:
    """The three points of a quadratic curve."""
    along = end - start
    return np.array([start, (start + end) / 2 + bend * np.array([-along[1], along[0]]), end])


def _path(curve: Points) -> str:
    return "M{} {}Q{} {} {} {}".format(*curve.round().astype(int).ravel())


def arrow(ends: Pair, capitals: Sequence[Point] | Points, unit: float) -> Route:
    """From the rim of one counter to that of the other."""
    start, end = np.array(capitals, float)
    step = (end - start) / max(np.hypot(*(end - start)) / (38 * unit), 3)
    return Route(ends, "one-way", _path(_curve(start + step, end - step, 0.12)))


class Router:
    def __init__(self, points: Points, lands: Sequence[BaseGeometry], size: Point, room: float) -> None:
        self.points, self.lands, self.size, self.room = points, lands, size, room
        self.tree, self.capitals = shapely.STRtree(lands), index(points)
        self.exits: set[tuple[int, int]] = set()

    def touch(self, one: int, other: int) -> bool:
        """Whether their shared border is long enough to be seen."""
        mine, theirs = (shapely.get_coordinates(self.lands[end]) @ (1, 1j) for end in (one, other))
        return int((abs(mine[:, None] - theirs).min(axis=1) < self.room / 100).sum()) > 4

    def wraps(self, ends: Pair) -> bool:
        span = abs(self.points[ends[0]][0] - self.points[ends[1]][0])
        return len(self.points) >= LARGE and bool(span > ROUND_THE_BACK * self.size[0])

    def round_the_back(self, ends: Pair, unit: float, one_way: bool) -> Route:
        halves, exits = [], []
        for own, other in (ends, ends[::-1]):
            x, y = whole(self.points[own])
            side, row = (0 if x < self.points[other][0] else self.size[0]), round(y / (40 * unit))
            while (side, row) in self.exits:
                row += 1
            self.exits.add((side, row))
            exits.append((side, min(self.size[1], round(row * 40 * unit))))
            halves.append((x + round(38 * unit) * (1 if side else -1), y))
        path = "M{} {}L{} {}M{} {}L{} {}".format(*halves[0], *exits[0], *exits[1], *halves[1])
        return Route(ends, "one-way" if one_way else "sea", path, tuple(exits))

    def route(self, ends: Pair) -> Route:
        """From a little inside one shore to the other, bent to keep off other lands and capitals."""
        shores = shapely.get_coordinates(shapely.shortest_line(*(self.lands[end] for end in ends)))
        start, end = (
            shore + 0.42 * (self.points[own] - shore) for shore, own in zip(shores, ends, strict=True)
        )
        if np.hypot(*(end - start)) > NEAR * self.room:
            return Route(ends, "sea", _path(self._inside(_curve(start, end, 0.2))))
        curves = [self._inside(_curve(start, end, bend)) for bend in BENDS]
        return Route(ends, "sea", _path(min(curves, key=self._hindrance)))

    def _inside(self, curve: Points) -> Points:
        return curve.clip(0, self.size)

    def _hindrance(self, curve: Points) -> int:
        share = np.linspace(0.15, 0.85, 7)[:, None]
        way = shapely.points(
            (1 - share) ** 2 * curve[0] + 2 * share * (1 - share) * curve[1] + share**2 * curve[2]
        )
        on_land = self.tree.query(way, "intersects").shape[1]
        return int(on_land + 3 * self.capitals.query(way, "dwithin", 0.35 * self.room).shape[1])

    def labels(self, members: Sequence[Sequence[int]], widths: Sequence[float], height: float) -> list[Point]:
        """For each group of territories a place for its name: at sea beside it, or else clear of capitals."""
        turns = np.linspace(0, 2 * np.pi, 12, endpoint=False)
        ring = np.stack([np.cos(turns), np.sin(turns)], axis=1)
        offsets = np.concatenate([ring * self.room * reach for reach in (0.6, 1.05, 1.5, 2)])
        placed: list[Point] = []
        for own, width in zip(members, widths, strict=True):
            half, capitals = np.array([width, height]) / 2, self.points[list(own[:: 1 + len(own) // 30])]
            spots = (capitals[:, None] + offsets).reshape(-1, 2).clip(half, np.array(self.size) - half)
            boxes = shapely.box(*(spots - half).T, *(spots + half).T)
            cost = np.hypot(*(spots - capitals.mean(axis=0)).T) / self.room / 4
            np.add.at(cost, self.tree.query(boxes, "intersects")[0], 2)
            np.add.at(cost, self.capitals.query(boxes, "dwithin", 0.45 * self.room)[0], 12)
            spot, nearest = self.capitals.query_nearest(shapely.points(spots))
            np.add.at(cost, spot, 3 * ~np.isin(nearest, own))
            for other in placed:
                cost += 20 * (abs(spots - other) < (1.2 * width, 1.2 * height)).all(axis=1)
            placed.append(whole(spots[cost.argmin()]))
        return placed
