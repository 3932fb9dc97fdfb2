"""Generals: each player's General takes the field, and must not fall (RS-47 to RS-50)."""

from collections.abc import Sequence
from functools import cache
from importlib.resources import files
from typing import Any

from msgspec import Struct

from wartable.core.actions import Action, Done, Place, Seat
from wartable.core.datafiles import DataFile
from wartable.core.errors import IllegalAction
from wartable.core.messages import Message, message
from wartable.core.procedure import STAY, Ask, Call, Do, Flow, Procedure
from wartable.core.variant import Variant
from wartable.games.heroscape.hosting import Card, Library
from wartable.games.riskape.fortify import linked
from wartable.games.riskape.procedures import ASSAULT, GAME, TURN
from wartable.games.riskape.risk import RISK
from wartable.games.riskape.setup import Deal
from wartable.games.riskape.state import Campaign, Leader, mover, strength, turn_neutral
from wartable.games.riskape.variants.leaders import (
    March,
    leaders_of,
    lose_leader,
    march,
    may_leave,
    place_leader,
)
from wartable.territory.state import NOBODY, check_known
from wartable.territory.world import TerritoryId


class Enthrone(Action, frozen=True):
    """With two Generals: the Homeland whose General takes the field."""

    territory: TerritoryId

    def places(self) -> tuple[Place, ...]:
        return (self.territory,)


class Withdraw(Action, frozen=True):
    """Which of the nearest territories a General leaves for."""

    territory: TerritoryId

    def places(self) -> tuple[Place, ...]:
        return (self.territory,)


@cache
def general_cards() -> tuple[Card, ...]:
    text = (files("wartable.games.riskape") / "data" / "generals.toml").read_text(encoding="utf-8")
    return DataFile("generals.toml", text).parsed(Library).cards


def card_of(play: Campaign, home: TerritoryId) -> Card:
    return play.content.library.card(f"General {play.content.generals[home]}")


def _general_of(play: Campaign, seat: Seat) -> Leader | None:
    return next((leader for leader in leaders_of(play, seat) if leader.home is not None), None)


class ChooseThrone(Ask[Campaign]):
    name = "pick-throne"
    takes = (Enthrone,)
    rule = "RS-31"

    def seats(self, play: Campaign) -> tuple[Seat, ...]:
        homes = play.state.homes
        return tuple(seat for seat, own in enumerate(homes) if len(own) > 1 and not _general_of(play, seat))

    def choices(self, play: Campaign, seat: Seat) -> Sequence[Action]:
        return [Enthrone(home) for home in play.state.homes[seat]]

    def apply(self, play: Campaign, seat: Seat, action: Enthrone) -> Flow:
        place_leader(play, card_of(play, action.territory), action.territory, is_general=True)
        return STAY


class TakeCommand(Do[Campaign]):
    name = "take-command"

    def run(self, play: Campaign) -> Flow:
        for seat, homes in enumerate(play.state.homes):
            if not _general_of(play, seat):
                place_leader(play, card_of(play, homes[0]), homes[0], is_general=True)
        return None


# A General is never destroyed in a Risk battle (RS-48).


class Flight(Struct, frozen=True):
    seat: Seat


def _nearest(play: Campaign, general: Leader) -> list[TerritoryId]:
    """His player's other territories that are fewest borders away."""
    owners, seen, ring = play.state.owners, {general.territory}, {general.territory}
    while ring := {near for territory in ring for near in play.content.neighbours[territory]} - seen:
        if own := sorted(territory for territory in ring if owners[territory] == owners[general.territory]):
            return own
        seen |= ring
    return []


def _withdraw(play: Campaign, seat: Seat, general: Leader, refuges: Sequence[TerritoryId]) -> None:
    if refuges:
        march(play, seat, March(general.card, general.territory, refuges[0]))
    else:
        lose_leader(play, general)
    if seat == play.state.turn and not strength(play, general.territory):
        play.state.owners[general.territory] = NOBODY
        play.announce("event.left-empty", target=general.territory)


class ChooseRefuge(Ask[Campaign]):
    name = "withdraw"
    takes = (Withdraw,)
    order = "withdraw-to-strongest"
    rule = "RS-48"

    def seats(self, play: Campaign) -> tuple[Seat, ...]:
        return (play.locals.seat,)

    def choices(self, play: Campaign, seat: Seat) -> Sequence[Action]:
        general = _general_of(play, seat)
        assert general
        return [Withdraw(territory) for territory in _nearest(play, general)]

    def routine(self, play: Campaign, seat: Seat) -> Action:
        general = _general_of(play, seat)
        assert general
        return Withdraw(max(_nearest(play, general), key=lambda refuge: strength(play, refuge)))

    def apply(self, play: Campaign, seat: Seat, action: Withdraw) -> Flow:
        general = _general_of(play, seat)
        assert general
        _withdraw(play, seat, general, [action.territory])
        return None


FLIGHT = Procedure("flight", ChooseRefuge(), locals=Flight)


class LeaveTheField(Do[Campaign]):
    """A General with no army left leaves for the nearest territory. His player breaks ties."""

    name = "generals-leave"

    def run(self, play: Campaign) -> Flow:
        for seat in (play.locals.defender, play.state.turn):
            general = None if seat == NOBODY else _general_of(play, seat)
            fought = general and general.territory in (play.locals.source, play.locals.target)
            if general and fought and not may_leave(play, general):
                if len(refuges := _nearest(play, general)) > 1:
                    return Call(FLIGHT, Flight(seat))
                _withdraw(play, seat, general, refuges)
        return None

    def resume(self, play: Campaign, value: None) -> Flow:
        return STAY


class LeaveUnfought(LeaveTheField):
    name = "general-alone"


class Depose(Do[Campaign]):
    """A player whose General has fallen, or whose Homeland is taken, loses. His territories turn neutral."""

    name = "depose"

    def _has_lost(self, play: Campaign, seat: Seat) -> bool:
        general = _general_of(play, seat)
        if general is None or general.home is None:
            return True
        return play.state.owners[general.home] != seat and strength(play, general.home) > 0

    def run(self, play: Campaign) -> Flow:
        for seat in [seat for seat in sorted({*play.state.owners} - {NOBODY}) if self._has_lost(play, seat)]:
            turn_neutral(play, seat)
        return None


# His own moves (RS-50).


class ChooseMarch(Ask[Campaign]):
    """A Fortify move of his own, through own and friendly territories."""

    name = "march"
    takes = (March, Done)
    rule = "RS-50"

    def marches(self, play: Campaign, seat: Seat) -> list[March]:
        general = _general_of(play, seat)
        if general is None or not may_leave(play, general):
            return []
        return [March(general.card, general.territory, target) for target in linked(play, general.territory)]

    def seats(self, play: Campaign) -> tuple[Seat, ...]:
        return tuple(seat for seat in mover(play) if self.marches(play, seat))

    def choices(self, play: Campaign, seat: Seat) -> Sequence[Action]:
        return [*self.marches(play, seat), Done()]

    def check(self, play: Campaign, seat: Seat, action: Any) -> None:
        if isinstance(action, March) and action not in self.marches(play, seat):
            raise IllegalAction("refusal.march", "RS-50")

    def meant(self, play: Campaign, seat: Seat, places: Sequence[Place]) -> Action:
        return March("", check_known(play, places[0]), check_known(play, places[-1]))

    def apply(self, play: Campaign, seat: Seat, action: Any) -> Flow:
        if isinstance(action, March):
            march(play, seat, action)
        return None


class ChooseRecall(ChooseMarch):
    """The same move, to his Homeland, before it is attacked."""

    name = "recall"
    order = "always-recall"

    def marches(self, play: Campaign, seat: Seat) -> list[March]:
        home = play.locals.target
        return [move for move in super().marches(play, seat) if move.target == home in play.state.homes[seat]]

    def seats(self, play: Campaign) -> tuple[Seat, ...]:
        defender = play.locals.defender
        return (defender,) if defender != NOBODY and self.marches(play, defender) else ()

    def prompt(self, play: Campaign, seat: Seat) -> Message:
        return message("prompt.recall", seat=play.state.turn, target=play.locals.target)

    def routine(self, play: Campaign, seat: Seat) -> Action:
        return Done() if seat in play.resigned else self.marches(play, seat)[0]


GENERALS = Variant("generals", (FLIGHT,))
GENERALS.after(GAME, "deploy", Deal(ChooseThrone()))
GENERALS.after(GAME, "deploy", ChooseThrone())
GENERALS.after(GAME, "deploy", TakeCommand())
GENERALS.before(RISK, "meet", LeaveUnfought())
GENERALS.after(RISK, "losses", LeaveTheField())
GENERALS.before(ASSAULT, "engage", ChooseRecall())
GENERALS.before(ASSAULT, "reckon", Depose())
GENERALS.before(TURN, "end-turn", ChooseMarch())
