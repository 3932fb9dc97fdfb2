"""The state of a game of Blood & Banners, and what can be read straight from it."""

from typing import Any, Literal, Self, TypeAlias

from msgspec import Struct
from msgspec.structs import replace

from wartable.core.actions import Seat
from wartable.core.play import Play
from wartable.games.banners.battlefield import Battlefield
from wartable.games.banners.vocabulary import Card, Stat
from wartable.hexgrid.coordinates import Direction
from wartable.hexgrid.grid import NOWHERE, Space

Unit: TypeAlias = int
"""Units count from 0, in the order in which they joined their armies."""

NO_UNIT: Unit = -1
NOT_SLIPPING: Direction = -1


class Boost(Struct, frozen=True):
    """A bonus that a power has left on a unit. One for a round lasts until `seat`'s next turn."""

    unit: Unit
    name: str
    stat: Stat
    amount: int
    lasts: Literal["turn", "round", "game"]
    seat: Seat


class State(Struct):
    terrain: str
    points: tuple[int, ...]
    # One entry for each unit:
    at: list[Space] = []
    """`NOWHERE` before it is placed and after it is defeated."""
    wounds: list[int] = []
    slipping: list[Direction] = []
    poisoned: list[bool] = []
    stunned: list[int] = []
    """The activations whose end it must wait for."""
    moved: list[int] = []
    """Hexes, this turn."""
    cards: tuple[str, ...] = ()
    owners: tuple[Seat, ...] = ()

    boosts: tuple[Boost, ...] = ()
    spent: tuple[tuple[Unit, str], ...] = ()
    """The once-a-game powers that have been used."""
    drafting: tuple[Seat, ...] = ()
    out: tuple[Seat, ...] = ()
    first: Seat = 0
    turn: Seat = 0
    last_wound: int = 0
    """The round of the latest wound."""
    # This turn so far:
    activated: tuple[Unit, ...] = ()
    attacked: tuple[Unit, ...] = ()
    used: tuple[tuple[Unit, str], ...] = ()
    active: Unit = NO_UNIT
    may_move: bool = False
    may_attack: bool = False
    dash: int = 0
    """Steps that a power has given the active unit."""

    def copy(self) -> Self:
        return replace(
            self,
            at=self.at[:],
            wounds=self.wounds[:],
            slipping=self.slipping[:],
            poisoned=self.poisoned[:],
            stunned=self.stunned[:],
            moved=self.moved[:],
        )

    def columns(self) -> tuple[list[Any], ...]:
        """The lists that have an entry for each unit."""
        return self.at, self.wounds, self.slipping, self.poisoned, self.stunned, self.moved

    def enlist(self, card: str, seat: Seat) -> Unit:
        self.cards += (card,)
        self.owners += (seat,)
        self.at.append(NOWHERE)
        self.wounds.append(0)
        self.slipping.append(NOT_SLIPPING)
        self.poisoned.append(False)
        self.stunned.append(0)
        self.moved.append(0)
        return len(self.cards) - 1

    def remove(self, unit: Unit) -> None:
        self.at[unit], self.slipping[unit] = NOWHERE, NOT_SLIPPING
        self.poisoned[unit], self.stunned[unit] = False, 0
        if unit == self.active:
            self.active, self.may_move, self.may_attack, self.dash = NO_UNIT, False, False, 0

    def unit_at(self, space: Space) -> Unit:
        return self.at.index(space) if space >= 0 and space in self.at else NO_UNIT

    def standing(self) -> list[Unit]:
        return [unit for unit, space in enumerate(self.at) if space != NOWHERE]

    def army(self, seat: Seat) -> list[Unit]:
        """The seat's units on the field."""
        at = self.at
        return [unit for unit, owner in enumerate(self.owners) if owner == seat and at[unit] != NOWHERE]

    def enemies(self, seat: Seat) -> list[Unit]:
        at = self.at
        return [unit for unit, owner in enumerate(self.owners) if owner != seat and at[unit] != NOWHERE]


Banners: TypeAlias = Play[State, Battlefield]


def card_of(play: Banners, unit: Unit) -> Card:
    return play.content.cards[play.state.cards[unit]]


def life(play: Banners, unit: Unit) -> int:
    """The wounds that would defeat it."""
    return card_of(play, unit).hp - play.state.wounds[unit]


def in_play(play: Banners) -> list[Seat]:
    return [seat for seat in range(play.rules.players) if seat not in play.state.out]


def tell(play: Banners, key: str, unit: Unit, **values: object) -> None:
    """Announce an event about a unit, with its owner, its name and its hex."""
    state = play.state
    play.announce(key, seat=state.owners[unit], unit=card_of(play, unit).name, at=state.at[unit], **values)
