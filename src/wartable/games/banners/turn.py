"""A player's turn: units are activated one at a time, and each may move, then attack (BB-8 to BB-11)."""

from collections.abc import Sequence
from functools import lru_cache

from msgspec import Struct

from wartable.core.actions import Action, Done, Place, Seat
from wartable.core.errors import IllegalAction
from wartable.core.messages import Message, message
from wartable.core.procedure import RETURN, STAY, Ask, Call, Do, Flow, Procedure
from wartable.games.banners import abilities, combat, movement
from wartable.games.banners.actions import Activate, Attack, Move, Use
from wartable.games.banners.effects import fire, settle
from wartable.games.banners.harm import suffer_poison
from wartable.games.banners.state import NO_UNIT, NOT_SLIPPING, Banners, Unit, card_of, life
from wartable.games.banners.victory import judge_turn
from wartable.hexgrid.coordinates import COMPASS
from wartable.hexgrid.grid import NOWHERE, Space

DONE = Done()


class OpenTurn(Do[Banners]):
    name = "open"

    def run(self, play: Banners) -> Flow:
        seat = play.state.turn
        play.announce("event.turn", seat=seat)
        judge_turn(play, seat)
        if play.result:
            return RETURN
        fire(play, "turn-start", play.state.army(seat))
        settle(play)
        return None


def _at_cap(play: Banners) -> bool:
    cap = play.content.activations
    return cap is not None and len(play.state.activated) >= cap


def waiting_units(play: Banners, seat: Seat) -> list[Unit]:
    """Those that may still be activated. Past the cap, only Slipping ones (BB-22)."""
    state = play.state
    at, activated = state.at, state.activated
    fresh = [unit for unit in _enlisted(state.owners, seat) if unit not in activated and at[unit] != NOWHERE]
    return still_to_slide(play, fresh) if play.content.activations and _at_cap(play) else fresh


@lru_cache(maxsize=256)
def _enlisted(owners: tuple[Seat, ...], seat: Seat) -> list[Unit]:
    return [unit for unit, owner in enumerate(owners) if owner == seat]


def still_to_slide(play: Banners, waiting: list[Unit]) -> list[Unit]:
    slipping = play.state.slipping
    if slipping.count(NOT_SLIPPING) == len(slipping):
        return []
    return [unit for unit in waiting if slipping[unit] != NOT_SLIPPING]


def finish_activation(play: Banners) -> None:
    state = play.state
    if state.active != NO_UNIT and state.stunned[state.active]:
        state.stunned[state.active] -= 1
    state.active, state.may_move, state.may_attack, state.dash = NO_UNIT, False, False, 0


def activate(play: Banners, unit: Unit) -> None:
    state = play.state
    finish_activation(play)
    state.active, state.may_move, state.may_attack = unit, True, not _at_cap(play)
    state.activated += (unit,)


class Order(Struct, frozen=True):
    """An action whose dice are about to be rolled."""

    action: Move | Attack | Use


class Resolve(Do[Banners]):
    name = "resolve"

    def run(self, play: Banners) -> Flow:
        action, state = play.locals.action, play.state
        try:
            if play.resigned:  # a resignation may have taken units away while the dice were awaited
                Command().check(play, state.turn, action)
        except IllegalAction:
            return None
        if isinstance(action, Move):
            movement.carry_out(play, movement.moves(play)[action])
        elif isinstance(action, Attack):
            combat.carry_out(play, action)
        else:
            abilities.carry_out(play, action)
        return None


ORDER = Procedure("order", Resolve(), locals=Order)


class Command(Ask[Banners]):
    """Activating a unit finishes with the one before, and `Done` ends the turn."""

    name = "command"
    takes = (Activate, Move, Attack, Use, Done)
    rule = "BB-8"

    def seats(self, play: Banners) -> tuple[Seat, ...]:
        return () if play.state.turn in play.state.out else (play.state.turn,)

    def choices(self, play: Banners, seat: Seat) -> Sequence[Action]:
        state = play.state
        found: list[Action] = [*movement.moves(play)] if state.may_move or state.dash else []
        if state.activated:
            found += abilities.uses(play)
            if movement.must_slide(play):
                return found
            found += combat.attacks(play)
        waiting = waiting_units(play, seat)
        for unit in waiting:
            found.append(Activate(state.at[unit]))
        if not still_to_slide(play, waiting):
            found.append(DONE)
        return found

    def check(self, play: Banners, seat: Seat, action: Action) -> None:
        if type(action) is Use:
            return abilities.check(play, _own_unit(play, seat, action.source), action)
        if play.state.active == NO_UNIT and type(action) in (Move, Attack):
            raise IllegalAction("refusal.none-active", "BB-8")
        if type(action) is Move:
            if action not in movement.moves(play):
                _known(play, action.to)
                raise movement.objection(play, action)
        elif movement.must_slide(play):
            raise IllegalAction("refusal.must-slide", "BB-22")
        elif type(action) is Activate:
            _check_activation(play, seat, _own_unit(play, seat, action.at))
        elif type(action) is Attack:
            _check_attack(play, seat, action)
        elif sliding := still_to_slide(play, waiting_units(play, seat)):
            raise IllegalAction("refusal.still-slipping", "BB-22", unit=card_of(play, sliding[0]).name)
        return None

    def apply(self, play: Banners, seat: Seat, action: Activate | Move | Attack | Use | Done) -> Flow:
        if isinstance(action, Activate):
            activate(play, play.state.at.index(action.at))
            return STAY
        return None if isinstance(action, Done) else Call(ORDER, Order(action))

    def prompt(self, play: Banners, seat: Seat) -> Message:
        state = play.state
        if movement.must_slide(play):
            key = "prompt.slide"
        elif movement.moves(play):
            key = "prompt.move" if state.may_attack else "prompt.move-on"
        elif combat.attacks(play):
            key = "prompt.attack"
        else:
            return message("prompt.command" if waiting_units(play, seat) else "prompt.end-turn")
        return message(key, unit=card_of(play, state.active).name)

    def label(self, play: Banners, seat: Seat, action: Action) -> Message | None:
        def name(space: Space) -> str:
            unit = play.state.unit_at(space)
            return "" if unit == NO_UNIT else card_of(play, unit).name

        if isinstance(action, Activate):
            return message("action.activate", unit=name(action.at), at=action.at)
        if isinstance(action, Attack):
            key = "action.special" if action.special else "action.attack"
            return message(key, unit=name(action.target), at=action.target, power=action.special)
        if isinstance(action, Use):
            key = "action.use" if action.target is None else "action.use-on"
            return message(key, unit=name(action.source), power=action.ability, target=action.target)
        if isinstance(action, Move):
            route = movement.every_route(play)[action]
            ending = "collide" if route.struck >= 0 else "slide" if route.slipping >= 0 else "walk"
            key = f"action.move.{route.choice or 'plain'}.{ending}"
            return message(key, to=action.to, direction=COMPASS[route.slipping], other=name(route.struck))
        return None

    def meant(self, play: Banners, seat: Seat, places: Sequence[Place]) -> Action:
        space = _known(play, places[-1])
        unit = play.state.unit_at(space)
        if unit == NO_UNIT:
            return Move(space)
        return Activate(space) if play.state.owners[unit] == seat else Attack(space)


def _known(play: Banners, place: Place) -> Space:
    if not isinstance(place, int) or place not in play.content.grid.spaces:
        raise IllegalAction("refusal.no-hex", "BB-1")
    return place


def _own_unit(play: Banners, seat: Seat, space: Space) -> Unit:
    unit = play.state.unit_at(_known(play, space))
    if unit == NO_UNIT or play.state.owners[unit] != seat:
        raise IllegalAction("refusal.not-yours", "BB-8", at=space)
    return unit


def _check_activation(play: Banners, seat: Seat, unit: Unit) -> None:
    if unit in play.state.activated:
        raise IllegalAction("refusal.activated", "BB-8", unit=card_of(play, unit).name)
    if _at_cap(play) and unit not in waiting_units(play, seat):
        raise IllegalAction("refusal.cap", "BB-8", cap=play.content.activations)


def _check_attack(play: Banners, seat: Seat, attack: Attack) -> None:
    state, card = play.state, card_of(play, play.state.active)
    target, special = state.unit_at(_known(play, attack.target)), card.named(attack.special, "special")
    if state.active in state.attacked and special not in combat.weapons(play, state.active):
        raise IllegalAction("refusal.attacked", "BB-9", unit=card.name)
    if not state.may_attack:
        raise IllegalAction("refusal.only-slides", "BB-22")
    if target == NO_UNIT or state.owners[target] == seat:
        raise IllegalAction("refusal.no-enemy", "BB-39", at=attack.target)
    if attack.special is not None and special is None:
        raise IllegalAction("refusal.no-power", "BB-10", unit=card.name)
    if refusal := combat.objection(play, state.active, target, special):
        raise refusal


class CloseTurn(Do[Banners]):
    """Poison works on each of the player's units, activated or not (BB-37)."""

    name = "close"

    def run(self, play: Banners) -> Flow:
        state = play.state
        finish_activation(play)
        army = state.army(state.turn)
        for unit in army:
            suffer_poison(play, unit)
        fire(play, "turn-end", (unit for unit in army if life(play, unit)))
        settle(play)
        state.activated, state.attacked, state.used, state.moved = (), (), (), [0] * len(state.at)
        state.boosts = tuple(boost for boost in state.boosts if boost.lasts != "turn")
        return None


TURN = Procedure("turn", OpenTurn(), Command(), CloseTurn())
