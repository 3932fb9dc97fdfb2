"""The state of a game of ordinary Risk."""

from typing import Self, TypeAlias

from msgspec.structs import replace

from wartable.core.actions import Seat
from wartable.core.play import Play
from wartable.territory.opening import ReserveState
from wartable.territory.piles import Cards
from wartable.territory.state import Armies
from wartable.territory.world import World


class State(ReserveState):
    hands: list[Cards]
    deck: Cards
    discards: Cards = ()
    sets_traded: Armies = 0
    first: Seat = 0
    # This turn so far:
    conquered: bool = False
    pictured: bool = False

    def copy(self) -> Self:
        return replace(
            self, owners=self.owners[:], armies=self.armies[:], reserves=self.reserves[:], hands=self.hands[:]
        )


Classic: TypeAlias = Play[State, World]
