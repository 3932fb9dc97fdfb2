"""The geometry of sight. What blocks a line is each game's own rule."""

from collections.abc import Callable
from functools import lru_cache
from math import hypot, sqrt
from typing import NamedTuple

from wartable.hexgrid.coordinates import ORIGIN, Hex


class Stretch(NamedTuple):
    """A part of a line, from `enter` to `leave`, which are fractions of its length."""

    hexes: tuple[Hex, ...]
    """The one hex that it crosses, or the two along whose shared edge it runs."""
    enter: float
    leave: float


def line(start: Hex, end: Hex, shift: float = 0) -> list[Stretch]:
    """The stretches of the line between two centres, in order, with those of its two end hexes.

    A hex that the line touches only at a corner is not among them. `shift` moves the whole line to its
    right by that part of a hex's width, or to its left if negative; a shifted line follows no edge,
    and passes from each stretch to the next over the edge between their hexes.
    """
    return [
        Stretch(tuple(at.plus(start) for at in stretch.hexes), stretch.enter, stretch.leave)
        for stretch in line_from_origin(end.minus(start), shift)
    ]


@lru_cache(maxsize=8192)
def line_from_origin(end: Hex, shift: float = 0) -> tuple[Stretch, ...]:
    """The same from the origin, worked out once: add the start to each hex."""
    length = ORIGIN.distance(end)
    if not length:
        return (Stretch((ORIGIN,), 0.0, 1.0),)
    scale = shift / (sqrt(3) * hypot(end.q + end.r / 2, end.r * sqrt(3) / 2))
    start = (-(end.q + 2 * end.r) * scale, (2 * end.q + end.r) * scale)
    samples = (Hex(round(end.q * n / length), round(end.r * n / length)) for n in range(length + 1))
    parts: dict[tuple[float, float], list[Hex]] = {}
    for at in sorted({near for sample in samples for near in sample.within(2)}):
        enter, leave = _clipped((start[0] - at.q, start[1] - at.r), end)
        if enter < leave:
            parts.setdefault((enter, leave), []).append(at)
    return tuple(Stretch(tuple(parts[span]), *span) for span in sorted(parts))


def _clipped(start: tuple[float, float], course: Hex) -> tuple[float, float]:
    """The part of a line that lies in the origin's hex, which is where three strips overlap."""
    enter, leave = 0.0, 1.0
    for q, r in ((1, -1), (1, 2), (2, 1)):
        across, speed = q * start[0] + r * start[1], q * course.q + r * course.r
        if speed:
            first, last = sorted(((-1 - across) / speed, (1 - across) / speed))
            enter, leave = max(enter, first), min(leave, last)
        elif abs(across) > 1:
            return 0.0, 0.0
    return enter, leave


def obstruction(start: Hex, end: Hex, blocks: Callable[[Hex], bool]) -> tuple[Hex, ...]:
    """The first hex between two centres that blocks, or the pair that both do along an edge; or nothing."""
    for stretch in line(start, end)[1:-1]:
        if all(map(blocks, stretch.hexes)):
            return stretch.hexes
    return ()
