"""A field of numbered spaces, and the tables that rules look things up in."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from copy import copy
from functools import cached_property, lru_cache
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from wartable.core.errors import quoted
from wartable.hexgrid.coordinates import STEPS, Direction, Hex

Space: TypeAlias = int
"""A surface on which a figure can stand: a hex and a level. Spaces count from 0."""

NOWHERE: Space = -1
UNREACHABLE = 10_000
DISTANCES_KEPT = 4_000_000


class Grid:
    """Never changes, so games share it. A hex may hold several spaces, as under a bridge."""

    def __init__(self, hexes: Iterable[tuple[int, int]], levels: Iterable[int]) -> None:
        self.hexes = tuple(Hex(*at) for at in hexes)
        self.levels = tuple(levels)
        self.spaces = range(len(self.hexes))
        self.stacks: dict[Hex, tuple[Space, ...]] = {}
        """The spaces of each hex, from the lowest up."""
        for space in sorted(self.spaces, key=self.levels.__getitem__):
            self.stacks[self.hexes[space]] = (*self.stacks.get(self.hexes[space], ()), space)
        stacks: Mapping[tuple[int, int], tuple[Space, ...]] = self.stacks  # type: ignore[assignment]
        rings = [[stacks.get((q + across, r + down), ()) for across, down in STEPS] for q, r in self.hexes]
        self.ahead = tuple([tuple([stack[-1] if stack else NOWHERE for stack in ring]) for ring in rings])
        """For each space and direction, the top space of the next hex, or `NOWHERE`."""
        self.around = tuple([tuple([space for stack in ring for space in stack]) for ring in rings])
        """For each space, every space of the neighbouring hexes, whatever its level."""
        rows_kept = DISTANCES_KEPT // max(1, len(self.hexes))
        self.distances: Callable[[Space], Sequence[int]] = lru_cache(maxsize=rows_kept)(self._distances)
        """The hexes from a start to each space, in a straight line."""

    def with_levels(self, levels: Iterable[int]) -> "Grid":
        """The same field with other levels, which keep each hex's spaces in their order."""
        other = copy(self)
        other.levels = tuple(levels)
        vars(other).pop("_named", None)
        return other

    def top(self, at: Hex) -> Space:
        """The highest space of the hex, or `NOWHERE`."""
        return self.stacks[at][-1] if at in self.stacks else NOWHERE

    def direction(self, start: Space, neighbour: Space) -> Direction:
        return STEPS.index(self.hexes[neighbour].minus(self.hexes[start]))

    @cached_property
    def _axes(self) -> NDArray[np.int16]:
        return np.array([(q, r, q + r) for q, r in self.hexes], dtype=np.int16).T.copy()

    def reach(self, start: Space) -> NDArray[np.int16]:
        """`distances` as an array, worked out anew."""
        return np.asarray(abs(self._axes - self._axes[:, start, None]).max(axis=0))

    def _distances(self, start: Space) -> Sequence[int]:
        return list(self.reach(start).tolist())

    def name(self, space: Space) -> str:
        """Such as `C4`; where a hex has several spaces, with the level, as `C4/10`."""
        at = self.hexes[space]
        return at.label() if len(self.stacks[at]) == 1 else f"{at.label()}/{self.levels[space]}"

    @cached_property
    def _named(self) -> dict[str, Space]:
        named = {self.name(space): space for space in self.spaces}
        for at, stack in self.stacks.items():
            if len(stack) > 1:
                named |= {f"{at.label()}/LOW": stack[0], f"{at.label()}/TOP": stack[-1]}
        return named

    def find(self, name: object) -> Space:
        """The space of that name, in any letter case, or of that number. A level may be `low` or `top`."""
        if type(name) is int and name in self.spaces:
            return name
        if (label := str(name).strip().upper()) not in self._named:
            raise ValueError(f"there is no hex {quoted(name)}")
        return self._named[label]
