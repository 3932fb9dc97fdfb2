"""The one source of legality: what a seat may do now, and why it may not do something else."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any, TypeAlias

from msgspec import to_builtins
from msgspec.structs import replace

from wartable.core.actions import Action, Place, Seat, Supply
from wartable.core.errors import IllegalAction
from wartable.core.messages import Message, message
from wartable.core.play import Play
from wartable.core.procedure import Ask, Decision

AnyPlay: TypeAlias = Play[Any, Any]


def being_played(play: AnyPlay) -> AnyPlay:
    """The game itself, or the one that is nested in it now."""
    while play.guest:
        play = play.guest
    return play


def innermost(play: AnyPlay, seat: Seat | None) -> tuple[AnyPlay, Seat | None]:
    """The game being played, and the seat's side in it, if it has one."""
    side = seat
    while guest := play.guest:
        side, play = _side(play, guest, side), guest
    return play, side


def _side(host: AnyPlay, guest: AnyPlay, seat: Seat | None) -> Seat | None:
    """The seat's first side in the guest that is waited for, or else its first, if it has one."""
    if len(guest.waiting) == 1 and host.sides[guest.waiting[0]] == seat:
        return guest.waiting[0]  # the commonest answer, and the quickest
    first = None
    for side, player in enumerate(host.sides):
        if player == seat:
            if side in guest.waiting:
                return side
            if first is None:
                first = side
    return first


def legal_actions(play: AnyPlay, seat: Seat) -> Sequence[Action]:
    while guest := play.guest:
        if (side := _side(play, guest, seat)) is None:
            return ()
        play, seat = guest, side
    if play.result or seat in play.resigned:
        return ()
    if play.request:
        return (Supply(play.request.values[:1] * play.request.count),) if seat in play.waiting else ()
    step = play.step
    actions: Sequence[Action] = step.choices(play, seat) if seat in play.waiting else ()
    for interrupt in step.allows:
        actions = [*actions, *interrupt.choices(play, seat)]
    return unforbidden(play, seat, actions) if play.rules.guards else actions


def unforbidden(play: AnyPlay, seat: Seat, actions: Sequence[Action]) -> Sequence[Action]:
    """Those that are `permitted`."""
    for kind, guards in play.rules.guards.items():
        for guard in guards:
            if (guard.sift is None or guard.sift(play)) and kind in map(type, actions):
                kept, objects = [], guard.function
                for action in actions:
                    if type(action) is not kind or not objects(play, seat, action):
                        kept.append(action)
                actions = kept
    return actions


def permitted(play: AnyPlay, seat: Seat, action: Action) -> bool:
    """Whether no variant forbids the action."""
    for guard in play.rules.guards.get(type(action), ()):  # noqa: SIM110 (a generator is slower)
        if guard.function(play, seat, action):
            return False
    return True


def checked(play: AnyPlay, seat: Seat | None, action: Action) -> Decision[Any] | None:
    """The decision that takes this legal action, or `None` for a supplied result. Changes nothing."""
    if play.result:
        raise IllegalAction("refusal.over")
    if seat in play.resigned:
        raise IllegalAction("refusal.resigned")
    if seat is None:
        raise IllegalAction("refusal.not-your-turn")
    if play.request:
        _check_supply(play, seat, action)
        return None
    stage = play.step.stage
    assert isinstance(stage, Ask)
    kind = type(action)
    decision = stage if seat in play.waiting and kind in stage.takes else _interrupt(play, stage, seat, kind)
    decision.check(play, seat, action)
    if kind in play.rules.guards:
        for guard in play.rules.guards[kind]:
            if objection := guard.function(play, seat, action):
                raise IllegalAction(objection.key, guard.rule, **objection.values)
    return decision


def _interrupt(play: AnyPlay, stage: Ask[Any], seat: Seat, kind: type[Action]) -> Decision[Any]:
    """The interrupt that takes an action which the stage itself does not; or raise why there is none."""
    for interrupt in stage.allows:
        if kind in interrupt.takes:
            return interrupt
    if seat not in play.waiting:
        raise IllegalAction("refusal.not-your-turn")
    key = f"refusal.not-now.{kind.__struct_config__.tag}"
    if key in play.rules.type.words():
        raise IllegalAction(key)
    raise IllegalAction("refusal.not-now", stage.rule)


def _check_supply(play: AnyPlay, seat: Seat, action: Action) -> None:
    request = play.request
    assert request
    if seat != request.seat:
        raise IllegalAction("refusal.not-your-turn")
    if not (
        isinstance(action, Supply)
        and len(action.values) == request.count
        and all(value in request.values for value in action.values)
    ):
        raise IllegalAction(f"refusal.{request.kind}", count=request.count, sides=len(request.values))


def perform(play: AnyPlay, seat: Seat, action: Action, is_listed: bool = False) -> None:
    """Apply an action and run on to the next prompt, or raise `IllegalAction` and change nothing.

    One that `legal_actions` has just listed needs no second check.
    """
    if guest := play.guest:
        side = _side(play, guest, seat)
        if side is None:
            raise IllegalAction("refusal.not-your-turn")
        guest.uses = play.uses
        perform(guest, side, action, is_listed)
        if guest.result:
            play.proceed()
        else:
            play.hear(guest)
    elif is_listed and play.step.is_plain:
        play.proceed(play.step.apply(play, seat, action))
    elif decision := checked(play, seat, action):
        play.proceed(decision.apply(play, seat, action))
    else:
        assert isinstance(action, Supply)
        play.chance.supplied += ((seat, action.values),)
        play.barrier = True
        play.proceed()


def amounts(host: AnyPlay, seat: Seat, action: Action) -> range | None:
    """The legal values of a legal action's `amount`, or `None` if it has none."""
    play, side = innermost(host, seat)
    decision = checked(play, side, action)
    assert side is not None
    span = decision.amounts(play, side, action) if decision else None
    while span and not permitted(play, side, replace(action, amount=span[0])):
        span = span[1:]
    while span and not permitted(play, side, replace(action, amount=span[-1])):
        span = span[:-1]
    return span


def routine(host: AnyPlay, seat: Seat) -> Action:
    """The stage's passive answer for a seat that is waited for, or else its first legal action."""
    play, side = innermost(host, seat)
    actions, stage = legal_actions(host, seat), play.step.stage
    if isinstance(stage, Ask) and side is not None:
        with suppress(IllegalAction):
            checked(play, side, action := stage.routine(play, side))
            return action
    return actions[0]


def check_clicks(host: AnyPlay, seat: Seat, places: Sequence[Place]) -> None:
    """Raise the reason why clicks on these places choose no legal action."""
    play, side = innermost(host, seat)
    stage = play.step.stage
    if play.result:
        raise IllegalAction("refusal.over")
    if side is None or side not in play.waiting:
        raise IllegalAction("refusal.not-your-turn")
    if isinstance(stage, Ask) and (action := stage.meant(play, side, places)):
        checked(play, side, action)
    raise IllegalAction("refusal.nothing-here")


def label(host: AnyPlay, seat: Seat, action: Action) -> Message:
    """The words for a listed action: `action.KIND.STAGE` if there is such a message, else `action.KIND`."""
    play, side = innermost(host, seat)
    stage = play.step.stage
    own = stage.label(play, side, action) if isinstance(stage, Ask) and side is not None else None
    if own is None:
        values = to_builtins(action)
        key = f"action.{values['type']}"
        own = Message(
            f"{key}.{stage.name}" if f"{key}.{stage.name}" in play.rules.type.words() else key, values
        )
    return Message(own.key, {**own.values, "sides": host.sides}) if host.guest else own


def prompt(host: AnyPlay, seat: Seat | None) -> tuple[Message, str | None]:
    """What the game is waiting for, as the seat or a spectator reads it, and the rule behind it."""
    if result := host.result:
        key = "event.won" if result.winners else "event.drawn"
        return message(key, winners=result.winners, reason=result.reason), None
    play, side = innermost(host, seat)
    stage = play.step.stage
    if request := play.request:
        if side == request.seat:
            return message(f"prompt.{request.kind}", count=request.count), None
        return message("waiting.supply", seats=host.waiting), None
    assert isinstance(stage, Ask)
    citations = play.rules.type.citations
    rule = stage.rule or citations.get(f"prompt.{stage.name}")
    if side is not None and side in play.waiting:
        asked = stage.prompt(play, side)
        rule = citations.get(asked.key, rule)
        return (Message(asked.key, {**asked.values, "sides": host.sides}) if host.guest else asked), rule
    return message(f"waiting.{stage.name}", seats=host.waiting), rule
