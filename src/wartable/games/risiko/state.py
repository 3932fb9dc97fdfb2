"""The state of a game of RisiKo! Master."""

from typing import Self, TypeAlias

from msgspec.structs import replace

from wartable.core.actions import Seat
from wartable.core.play import Play
from wartable.games.risiko.board import Board
from wartable.territory.piles import Cards
from wartable.territory.state import Armies, TerritoryState
from wartable.territory.world import TerritoryId


class State(TerritoryState):
    hands: list[Cards]
    deck: Cards
    discards: Cards = ()
    first: Seat = 0
    centres: tuple[TerritoryId, ...] = ()
    # This turn so far:
    reserve: Armies = 0
    placed: Armies = 0
    reinforced: tuple[TerritoryId, ...] = ()
    attacked: bool = False
    conquered: bool = False
    moved: bool = False

    def copy(self) -> Self:
        return replace(self, owners=self.owners[:], armies=self.armies[:], hands=self.hands[:])


Risiko: TypeAlias = Play[State, Board]
