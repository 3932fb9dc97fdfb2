"""Shapes for territories that have only a capital: lands that touch only where they border.

Each territory gets the cell round its capital, and round a few outposts toward its neighbours. Land is laid
along the borders, and water wherever two cells meet that must not. Then the whole is bent by one smooth
noise, which keeps what touches what.
"""

from collections.abc import Collection, Sequence
from typing import Any, NamedTuple

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from wartable.territory.maps.spacing import Points, Shapes, index
from wartable.territory.world import Pair, Point

STRAIT = 0.1
"""Half the width of the water between two lands. Like all lengths here, it is a share of the room."""
LONGEST_BORDER = 2.9
"""Capitals that are further apart are joined by a route."""
RIPPLES = ((1.7, 0.05), (0.7, 0.027), (0.3, 0.013), (0.14, 0.0055))
"""Wavelengths, each with its height."""
WAVES = 5
"""Of each length."""


class Rim(NamedTuple):
    """Where land must meet the edge of the board: which territory, and from where to where."""

    territory: int
    start: Point
    end: Point


def shapes(
    points: Points, borders: Sequence[Pair], size: Point, room: float, rims: Sequence[Rim] = ()
) -> list[BaseGeometry]:
    joined = _joinable(points, borders, room)
    sites, owners = _sites(points, joined, rims, room)
    board = shapely.box(0, 0, *size)
    diagram = shapely.voronoi_polygons(shapely.multipoints(sites), extend_to=board, ordered=True)
    pieces = shapely.get_parts(diagram) if len(sites) > 1 else np.array([board])
    pieces = shapely.intersection(shapely.make_valid(pieces), board)
    cells = np.array([shapely.union_all(pieces[own]) for own in _groups(owners, len(points))])
    ground = _ground(points, joined, room).intersection(board.buffer(-0.22 * room))
    ground = shapely.union_all([ground, *(_causeway(points[rim.territory], rim, room) for rim in rims)])
    ground = ground.intersection(board).difference(_straits(cells, set(borders), room))
    rounded = ground.buffer(-0.13 * room, quad_segs=2).buffer(0.125 * room, quad_segs=3)
    ground = rounded.union(ground.difference(board.buffer(-0.2 * room))) if rims else rounded

    lines = shapely.union_all([*shapely.boundary(cells), ground.boundary], grid_size=room / 1000)
    faces = shapely.get_parts(shapely.polygonize(shapely.get_parts(lines)))
    shapely.prepare(ground)
    faces = faces[shapely.contains(ground, shapely.point_on_surface(faces))]
    site, face = shapely.STRtree(faces).query(shapely.points(sites), "within")
    lands = []
    for point, own in zip(points, _groups(owners[site], len(points)), strict=True):
        land = shapely.union_all(faces[np.unique(face[own])])
        lands.append(shapely.Point(point).buffer(0.2 * room, quad_segs=3) if land.is_empty else land)
    bent = shapely.transform(shapely.segmentize(lands, room / 17), lambda xy: _bent(xy, size, room))
    return _kept_apart(shapely.make_valid(bent, method="structure", keep_collapsed=False), set(borders), room)


def _groups(owners: Any, count: int) -> list[Any]:
    """For each owner, its places in the list."""
    return np.split(owners.argsort(kind="stable"), np.bincount(owners, minlength=count).cumsum()[:-1])


def _joinable(points: Points, borders: Sequence[Pair], room: float) -> list[Pair]:
    """The borders that can be drawn on land: short, clear of other capitals, and crossing no shorter one."""
    lengths = {pair: float(np.hypot(*(points[pair[0]] - points[pair[1]]))) for pair in borders}
    short = sorted(
        (pair for pair in borders if lengths[pair] < LONGEST_BORDER * room), key=lengths.__getitem__
    )
    if not short:
        return []
    lines: Shapes = shapely.linestrings(points[np.array(short)])
    passed = index(points).query(lines, "dwithin", 0.45 * room)[0]
    kept = np.bincount(passed, minlength=len(short)) <= 2
    for line, other in shapely.STRtree(lines).query(lines, "crosses").T:
        if other < line and kept[other]:
            kept[line] = False
    return [pair for pair, keep in zip(short, kept, strict=True) if keep]


def _sites(points: Points, joined: Sequence[Pair], rims: Sequence[Rim], room: float) -> tuple[Points, Any]:
    """The capitals and the outposts, and whose each is."""
    sites = {(round(x, 2), round(y, 2)): territory for territory, (x, y) in enumerate(points.tolist())}
    ways = [(own, points[other], 0.36) for pair in joined for own, other in (pair, pair[::-1])]
    for territory, start, end in rims:
        along = np.subtract(end, start)
        gate = np.add(start, along / 2) + np.array([-along[1], along[0]]) / 5
        ways += [(territory, gate, share) for share in (0.25, 0.5, 0.75, 1)]
    for territory, toward, share in ways:
        x, y = points[territory] + share * (toward - points[territory])
        sites.setdefault((round(x, 2), round(y, 2)), territory)
    return np.array([*sites]), np.array([*sites.values()])


def _ground(points: Points, joined: Sequence[Pair], room: float) -> BaseGeometry:
    """Land round each capital and along each border, with the small seas between them filled."""
    lines = [shapely.LineString(points[list(pair)]) for pair in joined]
    radii = room * np.random.default_rng(1).uniform(0.66, 0.9, len(points))
    enclosed = shapely.get_parts(shapely.polygonize(lines))
    return shapely.union_all(
        [
            *shapely.buffer(shapely.points(points), radii, quad_segs=4),
            *(line.buffer(0.52 * room, quad_segs=2) for line in lines),
            *enclosed[shapely.area(enclosed) < 3.5 * room**2],
        ]
    )


def _causeway(capital: Points, rim: Rim, room: float) -> BaseGeometry:
    """Rims run clockwise round the board, so that inland is to their right."""
    along = np.subtract(rim.end, rim.start)
    inland = np.array([-along[1], along[0]]) * 0.3
    gate = [rim.start, rim.end, rim.end + inland, rim.start + inland]
    return shapely.Polygon(gate).union(
        shapely.MultiPoint([*gate[2:], capital]).convex_hull.buffer(0.1 * room)
    )


def _straits(cells: Shapes, borders: Collection[Pair], room: float) -> BaseGeometry:
    grown: Shapes = shapely.buffer(cells, STRAIT * room, quad_segs=2)
    pairs = shapely.STRtree(grown).query(grown, "intersects").T.tolist()
    apart = [(one, other) for one, other in pairs if one < other and (one, other) not in borders]
    return shapely.union_all([grown[one].intersection(grown[other]) for one, other in apart])


def _bent(points: Points, size: Point, room: float) -> Points:
    """Shear upon shear, so that nothing folds. They die away at the edge, where Quadrants must meet."""
    random, (x, y) = np.random.default_rng(2), points.T
    strength = (np.minimum(points, np.array(size) - points).min(axis=1) / (0.4 * room)).clip(0, 1)
    for wavelength, height in RIPPLES:
        for turn in range(WAVES):
            heading, phase = np.pi * (turn + random.random()) / WAVES, random.uniform(0, 2 * np.pi)
            pace = 2 * np.pi / (wavelength * room * random.uniform(0.75, 1.35))
            shift = (
                height * room * strength * np.sin(pace * (x * np.cos(heading) + y * np.sin(heading)) + phase)
            )
            x, y = x - shift * np.sin(heading), y + shift * np.cos(heading)
    return np.stack([x, y], axis=1).clip(0, size)


def _kept_apart(lands: Shapes, borders: Collection[Pair], room: float) -> list[BaseGeometry]:
    """Widens the straits that the bending has narrowed."""
    for one, other in shapely.STRtree(lands).query(lands, "dwithin", STRAIT * room).T.tolist():
        if one < other and (one, other) not in borders:
            narrows = lands[other].buffer(STRAIT * room, quad_segs=2)
            if not (trimmed := lands[one].difference(narrows)).is_empty:
                lands[one] = trimmed
    return list(lands)


def path(shape: BaseGeometry) -> str:
    """As an SVG path, in whole units."""
    parts = shapely.get_parts(shape)
    rings = shapely.get_rings(parts[shapely.get_type_id(parts) == shapely.GeometryType.POLYGON])
    corners = (shapely.get_coordinates(ring)[:-1].round().astype(int).tolist() for ring in rings)
    return "".join("M" + "L".join(f"{x} {y}" for x, y in ring) + "Z" for ring in corners if len(ring) > 2)


def coast(lands: Sequence[BaseGeometry], room: float) -> BaseGeometry:
    """Their outline together, without the cracks that rounding leaves between them."""
    hair = room / 150
    whole = shapely.union_all(shapely.buffer(lands, hair, join_style="bevel"))
    return whole.buffer(-hair, join_style="bevel").simplify(hair / 2)
