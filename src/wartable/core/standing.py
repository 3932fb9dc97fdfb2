"""What a game tells those who look back at it. See docs/replay.md.

A game's package may have a module `standing` with a subclass of `Standing` named `STANDING`.
"""

from collections.abc import Mapping, Sequence
from functools import cache
from typing import Any, Generic, Literal, TypeAlias

from wartable.core.game_type import C, GameType, S
from wartable.core.registry import own_module

Measure: TypeAlias = Literal[
    "territories", "cities", "ground", "crystals", "armies", "tanks", "tokens", "units", "points"
]  # fmt: skip
"""The client has a title and an explanation for each."""
Figures: TypeAlias = Mapping[Measure, Sequence[float]]
"""For each measure, a figure for each seat."""
View: TypeAlias = Mapping[str, Any]


class Standing(Generic[S, C]):
    def figures(self, view: View, content: C) -> Figures:
        """Each seat's territory, then its strength. They come from a view, so they can tell no secret."""
        return {}

    def resume(self, state: S) -> None:
        """The state is taken up again in a new game, perhaps years later."""


def column(view: View, name: str) -> list[float]:
    """For a view with a row for each seat under `players`."""
    return [row[name] for row in view["players"]]


@cache
def standing_of(kind: GameType[Any, Any]) -> Standing[Any, Any]:
    """The game's own, or else one that tells nothing."""
    module = own_module(kind, "standing")
    return module.STANDING() if module else Standing()
