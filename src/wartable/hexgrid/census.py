"""What games on hexes tell the lab."""

from collections.abc import Mapping, Sequence
from math import sqrt
from types import MappingProxyType

from wartable.core.actions import Action
from wartable.core.census import CENTS, Census, Fielded, Picture, Shape
from wartable.core.game_type import C, S
from wartable.core.play import Play
from wartable.hexgrid.grid import Grid, Space

RADIUS = 30
CORNERS = ((0, -1), (0.866, -0.5), (0.866, 0.5), (0, 1), (-0.866, 0.5), (-0.866, -0.5))
BRIDGE = 0.6
"""A space above another is drawn so much smaller, and after it."""


def field_picture(name: str, grid: Grid, grounds: Sequence[str], labels: Mapping[Space, str]) -> Picture:
    places = []
    for space, at in enumerate(grid.hexes):
        x, y = round(RADIUS * sqrt(3) * (at.q + at.r / 2)), round(RADIUS * 1.5 * at.r)
        size = RADIUS * BRIDGE ** grid.stacks[at].index(space)
        path = "M" + "L".join(f"{x + size * across:.0f} {y + size * down:.0f}" for across, down in CORNERS)
        title = f"{grid.name(space)} ({grounds[space]}, level {grid.levels[space]})"
        places.append(Shape(title, path + "Z", (x, y), labels.get(space, "")))
    xs, ys = zip(*(place.centre for place in places), strict=True)
    left, top = min(xs) - RADIUS, min(ys) - RADIUS
    return Picture(name, (left, top, max(xs) + RADIUS - left, max(ys) + RADIUS - top), places)


class BattleCensus(Census[S, C]):
    """Credits the unit that acts with the wounds that its enemies suffer meanwhile, at their cost."""

    draft_options = MappingProxyType({"armies": "draft"})

    def __init__(self, play: Play[S, C]) -> None:
        super().__init__(play)
        self._wounds: Sequence[int] = ()
        self._actor: Fielded | None = None

    def wounds(self) -> Sequence[int]:
        """For each figure."""
        raise NotImplementedError

    def victim(self, figure: int) -> tuple[Fielded, int, int]:
        """The figure's unit, its own life, and the life of a whole copy of the unit."""
        raise NotImplementedError

    def actor(self, action: Action) -> Fielded | None:
        raise NotImplementedError

    def watch(self, action: Action | None) -> None:
        wounds = tuple(self.wounds())
        if self._actor and wounds != self._wounds:
            for figure, (before, now) in enumerate(zip(self._wounds, wounds, strict=False)):
                if now > before:
                    unit, life, whole = self.victim(figure)
                    if unit.seat != self._actor.seat:
                        taken = min(now, life) - min(before, life)
                        self.destroyed[self._actor.name] += round(CENTS * unit.cost * taken / whole)
        self._wounds, self._actor = wounds, None if action is None else self.actor(action)
