"""What a game tells the lab so that it can price a unit. See docs/workshop/units.md.

A game's package may have a module `proving` with a subclass of `ProvingGround` named `GROUND`.
"""

from collections.abc import Mapping, Sequence
from random import Random
from typing import Any, NamedTuple

from wartable.core.actions import Action, Seat
from wartable.core.datafiles import DataFile
from wartable.core.game_type import GameType
from wartable.core.options import Options
from wartable.core.play import Play
from wartable.core.registry import own_module

ON_TRIAL = "unit on trial"
"""The unit's name in the lab's games, where it may meet the card that it replaces."""


class Profile(NamedTuple):
    name: str
    cost: int
    numbers: tuple[float, ...]
    """What units are likened by. Never the cost."""
    powers: frozenset[object]
    family: str
    """Such as its General."""
    copies: int
    """The most in an army."""
    is_common_stock: bool = True
    """Whether armies that are drawn by lot may have it."""


class ProvingGround:
    """Two-player games that begin with a draft, in which any army can be bought."""

    spread: float
    """One side gets up to this share of an army more than the other: enough to tell in its results."""
    pairs_below: int
    """A unit that costs less comes in two copies, if it may."""
    costs: range
    """Those that the lab can tell apart."""
    largest_army: int

    unit: Profile
    powers: Sequence[str]
    """The titles of the unit's."""
    built_in: Mapping[str, Profile]
    """By the name under which each is drafted."""
    partners: Sequence[str] = ()
    """Units without which one of its powers is idle."""

    def __init__(self, pack: DataFile, unit: str) -> None:
        """Raise `ValueError` if the pack is faulty, or lacks the unit."""
        raise NotImplementedError

    def company(self, cost: int) -> float:
        """What the rest of an army costs, beside a unit of that cost."""
        raise NotImplementedError

    def pack(self, cost: int, without: int | None) -> DataFile:
        """One that has the unit as `ON_TRIAL`, at that cost, and perhaps without one of its powers."""
        raise NotImplementedError

    def options(self, armies: Sequence[Sequence[str]], random: Random) -> Options:
        """All but the pack, with a field drawn by lot."""
        raise NotImplementedError

    def draft(self, name: str) -> Action:
        raise NotImplementedError

    def share_left(self, play: Play[Any, Any], seat: Seat) -> float:
        """Of the seat's army, by cost."""
        raise NotImplementedError


def proving_ground(kind: GameType[Any, Any], pack: DataFile, unit: str) -> ProvingGround:
    module = own_module(kind, "proving")
    if module is None:
        raise ValueError(f"the lab cannot price the units of {kind.id}")
    ground: ProvingGround = module.GROUND(pack, unit)
    return ground
