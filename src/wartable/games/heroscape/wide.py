"""Tables for a field so large that one with an entry for each two spaces would not fit: rows on demand."""

from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from typing import Any, Generic, TypeVar

import numpy as np

from wartable.hexgrid.bits import Bits
from wartable.hexgrid.grid import Grid, Space

Row = TypeVar("Row")

WIDE = 900
"""A field with more spaces is wide."""
CELLS_KEPT = 4_000_000
FARTHEST = 255


class Rows(Generic[Row]):
    """Keeps the rows that were last asked for."""

    def __init__(self, width: int, work_out: Callable[[Space], Row]) -> None:
        self.row = lru_cache(maxsize=CELLS_KEPT // width)(work_out)

    def __getitem__(self, space: Space) -> Row:
        return self.row(space)


class Matrix(Rows[Any]):
    """Answers as a square array does to a row's number, a list or a mask of rows, or a row and a column."""

    def __getitem__(self, key: Any) -> Any:
        if isinstance(key, tuple):
            return self.row(key[0])[key[1]]
        if isinstance(key, int):
            return self.row(key)
        spaces = key if isinstance(key, list) else np.flatnonzero(key).tolist()
        return np.array([self.row(space) for space in spaces or [0]])[: len(spaces)]


def straight_rows(grid: Grid) -> Rows[bytes]:
    return Rows(
        len(grid.spaces), lambda space: np.minimum(grid.reach(space), FARTHEST).astype(np.uint8).tobytes()
    )


def detour_rows(grid: Grid) -> Rows[bytes]:
    def row(start: Space) -> bytes:
        found, front = bytearray([FARTHEST]) * len(grid.spaces), list(grid.stacks[grid.hexes[start]])
        for space in front:
            found[space] = 0
        for space in front:
            further = found[space] + 1
            for near in grid.around[space]:
                if found[near] > further:
                    found[near] = further
                    front.append(near)
        return bytes(found)

    return Rows(len(grid.spaces), row)


class WidePairs:
    """As `bits.Pairs`, whose lanes would be too many here. It numbers only the stances that there are."""

    def __init__(self, partners: Sequence[Iterable[Space]]) -> None:
        self.width = len(partners)
        self.stances: list[tuple[Space, ...]] = [
            (space, other) for space, others in enumerate(partners) for other in others if other > space
        ]
        self._lower, self._upper = np.array(self.stances, dtype=np.intp).reshape(-1, 2).T

    def _flags(self, spaces: Bits) -> Any:
        packed = (spaces & (1 << self.width) - 1).to_bytes(self.width // 8 + 1, "little")
        return np.unpackbits(np.frombuffer(packed, np.uint8), bitorder="little")

    def between(self, one: Bits, other: Bits) -> Bits:
        first, second = self._flags(one), self._flags(other)
        found = first[self._lower] & second[self._upper] | second[self._lower] & first[self._upper]
        return int.from_bytes(np.packbits(found, bitorder="little").tobytes(), "little")
