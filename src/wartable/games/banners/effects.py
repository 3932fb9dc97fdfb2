"""Carries out powers, and removes the units that an action has defeated."""

from collections.abc import Iterable, Iterator

from wartable.games.banners import harm
from wartable.games.banners.essences import QUIET, Moment, holds, is_ready, reached, size, triggered
from wartable.games.banners.roster import roster
from wartable.games.banners.scenario import LETTERS
from wartable.games.banners.state import NO_UNIT, Banners, Boost, Unit, life, tell
from wartable.games.banners.victory import remove_the_beaten
from wartable.games.banners.vocabulary import (
    Bonus,
    Cure,
    Dash,
    Dice,
    Effect,
    Heal,
    Poison,
    Power,
    Pull,
    Push,
    Reshape,
    Stun,
    Summon,
    Swap,
    Teleport,
    Trigger,
    Wound,
)
from wartable.hexgrid.grid import NOWHERE, Space


def outcomes(play: Banners, source: Unit, power: Power, moment: Moment) -> Iterator[tuple[Effect, Unit]]:
    """Each effect that applies, with each unit that it reaches. An Ability's pick is the other unit."""
    for effect in power.effects:
        target = power.target_of(effect)
        if target.who != "hex" and holds(play, effect.condition, source, moment):
            for unit in (
                [moment.other] if target.who == "one" else reached(play, target, source, moment.other)
            ):
                if life(play, unit) and (play.state.wounds[unit] or not isinstance(effect, Heal)):
                    yield effect, unit


def invoke(play: Banners, source: Unit, power: Power, moment: Moment, space: Space = NOWHERE) -> None:
    """Carry out the power's effects in order. `space` is the hex that an Ability has picked."""
    state = play.state
    if power.uses:
        state.spent += ((source, power.name),)
    if power.roll and not _succeeds(play, source, power):
        return
    for change in power.effects if space != NOWHERE else ():
        if holds(play, change.condition, source, moment):
            _affect_hex(play, source, change, space)
    for effect, unit in outcomes(play, source, power, moment):
        _affect(play, source, power, effect, unit, moment)


def _succeeds(play: Banners, source: Unit, power: Power) -> bool:
    faces = harm.roll(play, source, power.roll, "event.worked")
    luck = [(play.state.owners[source], play.content.die.surplus(faces, "sword"))]
    event = "event.worked" if "sword" in faces else "event.failed"
    tell(play, event, source, power=power.name, dice=faces, luck=luck)
    return "sword" in faces


def _affect_hex(play: Banners, source: Unit, effect: Effect, space: Space) -> None:
    state = play.state
    match effect:
        case Reshape(into=into):
            state.terrain = state.terrain[:space] + LETTERS[into] + state.terrain[space + 1 :]
            play.announce("event.reshaped", at=space, into=into)
        case Teleport() if space not in state.at:
            tell(play, "event.teleported", source, to=space)
            harm.arrive(play, source, space)
        case Summon(unit=card) if space not in state.at:
            unit = state.enlist(card, state.owners[source])
            state.at[unit] = space
            tell(play, "event.deployed", unit)
            harm.arrive(play, unit, space)


def _affect(play: Banners, source: Unit, power: Power, effect: Effect, unit: Unit, moment: Moment) -> None:
    state = play.state
    match effect:
        case Bonus(stat=stat, lasts=lasts) if amount := size(play, effect, source, moment.other):
            state.boosts += (Boost(unit, power.name, stat, amount, lasts, state.owners[source]),)
            tell(play, "event.boosted", unit, stat=stat, amount=f"{amount:+}", lasts=lasts)
        case Wound(amount=amount):
            tell(play, "event.wounded", unit, wounds=amount)
            harm.wound(play, unit, amount)
        case Dice(amount=amount):
            harm.take_dice(play, unit, amount, "event.struck")
        case Heal(amount=amount):
            healed = min(amount, state.wounds[unit])
            state.wounds[unit] -= healed
            tell(play, "event.healed", unit, healed=healed)
        case Poison():
            harm.poison(play, unit)
        case Stun():
            harm.stun(play, unit)
        case Cure() if ailments := harm.curable(play, unit, effect):
            if "poison" in ailments:
                state.poisoned[unit] = False
            if "stun" in ailments:
                state.stunned[unit] = 0
            tell(play, "event.cured", unit)
        case Push(amount=amount):
            harm.push(play, unit, source, amount)
        case Pull(amount=amount):
            harm.push(play, unit, source, -amount)
        case Swap() if unit != source and life(play, source):
            here, there = state.at[source], state.at[unit]
            tell(play, "event.swapped", unit, to=here)
            harm.arrive(play, source, there)
            harm.arrive(play, unit, here)
        case Dash(amount=amount) if unit == state.active:
            state.dash += amount


def fire(play: Banners, when: Trigger, units: Iterable[Unit], moment: Moment = QUIET) -> None:
    """Set off these units' Essences of that trigger, whoever's turn it is (BB-12)."""
    if when not in roster(play).triggers:
        return
    due = [(unit, power) for unit in units for power in triggered(play, when, unit)]
    for unit, power in due:
        if is_ready(play, unit, power, moment) and any(outcomes(play, unit, power, moment)):
            tell(play, "event.essence", unit, power=power.name)
            invoke(play, unit, power, moment)


def settle(play: Banners) -> None:
    """A unit is defeated when its wounds reach its HP (BB-43). Its last act may defeat others."""
    state = play.state
    while (unit := _fallen(play)) != NO_UNIT:
        tell(play, "event.defeated", unit)
        fire(play, "defeated", [unit])
        fire(
            play, "another-defeated", [other for other in state.standing() if life(play, other)], Moment(unit)
        )
        state.remove(unit)
        if _fallen(play) == NO_UNIT:
            remove_the_beaten(play)


def _fallen(play: Banners) -> Unit:
    state, members = play.state, roster(play)
    for unit, wounds in enumerate(state.wounds):
        if wounds and wounds >= members[unit].card.hp and state.at[unit] != NOWHERE:
            return unit
    return NO_UNIT
