"""Territories' outlines, traced from the pictures that come with a map."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import shapely
from PIL import Image

from wartable.territory.maps.lands import path
from wartable.territory.world import Point

LONGEST = 1400
"""A larger picture is traced at this size."""
MOST_EDGES = 250_000
"""A picture with more changes of colour is a photograph or the like, and has no areas to trace."""
LARGEST_SHARE = 0.3
"""An area that takes more of the picture is its background."""
LONGEST_PATH = 6000


def by_shade(
    mask: Image.Image, size: Point, ids: Sequence[int], places: Sequence[Point], scale: float
) -> list[str]:
    """Domination's mask shows each territory in the grey of its id. Gives nothing if this one does not."""
    shades, step = _pixels(mask, size)
    shades = np.where(np.isin(shades & 255, ids) & (shades != 0xFFFFFF), shades & 255, -1)
    under = [_at(shades, x / step, y / step) for x, y in places]
    if 2 * sum(shade == own for shade, own in zip(under, ids, strict=True)) < len(ids):
        return []
    areas = _areas(shades)
    inside = shapely.get_coordinates(shapely.point_on_surface(areas)).astype(int)
    owners = shades[inside[:, 1], inside[:, 0]]
    return [_outline(areas[owners == own], step * scale) for own in ids] if len(areas) else []


def by_filling(picture: Image.Image, places: Sequence[Point], scale: float) -> list[str]:
    """In Conquest's bitmap a territory is the area of one colour round its place, if it is alone in it."""
    colours, step = _pixels(picture, picture.size)
    points = np.array(places) / step
    areas = _areas(np.where(np.isin(colours, [_at(colours, x, y) for x, y in points]), colours, -1))
    territories, found = shapely.STRtree(areas).query(shapely.points(points // 1 + 0.5), "within")
    sharing, outlines = np.bincount(found, minlength=len(areas)), [""] * len(places)
    for territory, area in zip(territories, found, strict=True):
        if sharing[area] == 1 and 30 < areas[area].area < LARGEST_SHARE * colours.size:
            outlines[territory] = _outline(areas[[area]], step * scale)
    return outlines


def _pixels(image: Image.Image, size: Point) -> tuple[Any, float]:
    """Each colour as one number, and how many pixels of that size go to one here."""
    step = max(1, max(size) / LONGEST)
    small = max(1, round(size[0] / step)), max(1, round(size[1] / step))
    channels = np.asarray(image.resize(small, Image.Resampling.NEAREST).convert("RGB"), np.int32)
    return channels[..., 0] << 16 | channels[..., 1] << 8 | channels[..., 2], step


def _at(pixels: Any, x: float, y: float) -> int:
    return int(pixels[min(int(y), pixels.shape[0] - 1), min(int(x), pixels.shape[1] - 1)])


def _areas(labels: Any) -> Any:
    """Every stretch of pixels with one label, as a polygon."""
    framed = np.pad(labels, 1, constant_values=-2)
    upright = np.argwhere(framed[1:-1, 1:] != framed[1:-1, :-1])[:, ::-1]
    level = np.argwhere(framed[1:, 1:-1] != framed[:-1, 1:-1])[:, ::-1]
    if len(upright) + len(level) > MOST_EDGES:
        return np.array([], object)
    ends = [np.stack([starts, starts + way], axis=1) for starts, way in ((upright, (0, 1)), (level, (1, 0)))]
    edges: Any = shapely.linestrings(np.concatenate(ends))
    return shapely.get_parts(shapely.polygonize(edges))


def _outline(areas: Any, scale: float) -> str:
    """Without specks, and without the small holes that lettering leaves."""
    kept = [
        shapely.Polygon(area.exterior, [hole for hole in area.interiors if shapely.Polygon(hole).area > 150])
        for area in areas[shapely.area(areas) > 5]
    ]
    for tolerance in (0.9, 2, 4):
        text = path(shapely.transform(shapely.MultiPolygon(kept).simplify(tolerance), lambda xy: xy * scale))
        if len(text) <= LONGEST_PATH:
            return text
    return ""
