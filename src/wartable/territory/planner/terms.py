"""What a game tells the planner about its rules and the turn so far. All of it is public."""

from collections.abc import Sequence
from typing import NamedTuple

from wartable.territory.dice import Dice


class Victory(NamedTuple):
    """So many whole regions win, with either the territories or the points."""

    regions: int
    territories: float
    points: float


class Terms(NamedTuple):
    dice: Dice
    hands: Sequence[int]
    """How many cards each seat holds."""
    set_value: float
    """The armies that the next set is expected to give."""
    conquered: bool
    """Whether this turn's card is earned already."""
    least_levy: int = 3
    plunder: bool = True
    """Whether an eliminated player's cards go to the conqueror."""
    full_hand: int | None = None
    """A conqueror who then holds more cards than this trades at once."""
    truce: bool = False
    """Whether a player's last territory is safe."""
    victory: Victory | None = None
    """Without it, only the last player left wins."""
    room: Sequence[int] | None = None
    """How many new armies each territory takes, if not all."""
    depot_price: int | None = None
    """The armies that it costs to lift that limit from a territory, if that can be done now."""
