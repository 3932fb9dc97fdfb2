"""Attacks: range, sight, dice and wounds (BB-39 to BB-42, BB-49)."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from wartable.core.errors import IllegalAction
from wartable.games.banners import harm
from wartable.games.banners.actions import Attack
from wartable.games.banners.effects import fire, invoke, settle
from wartable.games.banners.essences import (
    Modifier,
    Moment,
    added,
    bonuses,
    endurance,
    ignores,
    is_ready,
    is_unsteady,
    reached,
)
from wartable.games.banners.roster import roster
from wartable.games.banners.scenario import WATER
from wartable.games.banners.sight import blockers
from wartable.games.banners.state import Banners, Unit, card_of, life, tell
from wartable.games.banners.vocabulary import MOST_DICE, Power
from wartable.hexgrid.dice import unblocked
from wartable.hexgrid.grid import NOWHERE


def weapons(play: Banners, unit: Unit) -> Sequence[Power | None]:
    """The normal attack, which is `None`, and the special ones (BB-10). One that is begun must go on."""
    member = roster(play)[unit]
    if unit in play.state.attacked:
        return [power for power in member.volleys if 0 < _made(play, unit, power) < power.times]
    return member.weapons


def _made(play: Banners, unit: Unit, special: Power) -> int:
    """How many of its `times` the special attack has been made this turn."""
    return play.state.used.count((unit, special.name))


def range_of(play: Banners, unit: Unit, special: Power | None = None) -> int:
    if special and special.range:
        return special.range
    return max(1, card_of(play, unit).range + added(play, unit, "range"))


def element_of(play: Banners, unit: Unit, special: Power | None) -> str | None:
    """The attack's own, else its card's, else its biome's (BB-49)."""
    card = card_of(play, unit)
    return (special and special.element) or card.element or play.content.biomes[card.biome].element


def objection(play: Banners, unit: Unit, target: Unit, special: Power | None) -> IllegalAction | None:
    """Why the unit cannot attack that enemy, if it cannot."""
    grid, here, there = play.content.grid, play.state.at[unit], play.state.at[target]
    reach, distance = range_of(play, unit, special), grid.distances(here)[there]
    if distance > reach:
        return IllegalAction("refusal.out-of-range", "BB-39", distance=distance, range=reach)
    if reach == 1 and abs(grid.levels[here] - grid.levels[there]) > 1:
        return IllegalAction("refusal.out-of-reach", "BB-39")
    if special is None or special.sight:
        hexes, rule = blockers(play, here, there)
        if hexes:
            return IllegalAction("refusal.unseen", rule, hexes=list(hexes))
    element = element_of(play, unit, special)
    if (
        special
        and not _made(play, unit, special)
        and not is_ready(play, unit, special, Moment(target, element))
    ):
        return IllegalAction("refusal.not-ready", "BB-10", power=special.name, text=special.text)
    if ward := ignores(play, target, "attacks", Moment(unit, element)):
        return IllegalAction("refusal.warded", "BB-12", power=ward.name, text=ward.text)
    return None


def openings(play: Banners, unit: Unit) -> list[tuple[Unit, Power | None]]:
    """Each enemy that the unit can attack from where it stands, with each attack."""
    state, member = play.state, roster(play)[unit]
    at, distances = state.at, play.content.grid.distances(state.at[unit])
    furthest, near = member.range + abs(added(play, unit, "range")), []
    for rival in member.rivals:
        if distances[at[rival]] <= furthest and at[rival] != NOWHERE:
            near.append(rival)
    found = []
    for special in weapons(play, unit) if near else ():
        reach = range_of(play, unit, special)
        for enemy in near:
            if distances[at[enemy]] <= reach and not objection(play, unit, enemy, special):
                found.append((enemy, special))
    return found


def attacks(play: Banners) -> list[Attack]:
    """The active unit's."""
    state = play.state
    if not (state.may_attack and (found := openings(play, state.active))):
        return []
    return [Attack(state.at[enemy], special.name if special else None) for enemy, special in found]


class Pool(NamedTuple):
    """The dice of one side. Modifiers add up, and never take it below 0 (BB-42)."""

    base: int
    modifiers: list[Modifier]

    @property
    def dice(self) -> int:
        return max(0, min(MOST_DICE, self.base + sum([amount for _, amount in self.modifiers])))


def handicaps(play: Banners, unit: Unit) -> list[Modifier]:
    """What water (BB-17), ice (BB-21) and stun (BB-38) take from Power. Their names are message keys."""
    state, found = play.state, []
    if state.terrain[state.at[unit]] == WATER and not ignores(play, unit, "water"):
        found.append(("modifier.water", -1))
    if is_unsteady(play, unit):
        found.append(("modifier.unsteady", -1))
    if state.stunned[unit]:
        found.append(("modifier.stunned", -2))
    return found


def pools(play: Banners, unit: Unit, target: Unit, special: Power | None) -> tuple[Pool, Pool]:
    """The attacker's and the defender's."""
    element = element_of(play, unit, special)
    power = card_of(play, unit).power if special is None or special.power is None else special.power
    pierced = [(special.name, -special.pierce)] if special and special.pierce else []
    return (
        Pool(power, handicaps(play, unit) + bonuses(play, unit, "power", Moment(target, element))),
        Pool(
            card_of(play, target).defense, bonuses(play, target, "defense", Moment(unit, element)) + pierced
        ),
    )


def most_wounds(play: Banners, unit: Unit, target: Unit, special: Power | None) -> int:
    return endurance(play, target, Moment(unit, element_of(play, unit, special))) or MOST_DICE


def victims(play: Banners, unit: Unit, target: Unit, special: Power | None) -> list[Unit]:
    """The target, then the others that the attack catches. The attacker is never one."""
    if special is None or special.also is None:
        return [target]
    moment = Moment(unit, element_of(play, unit, special))
    caught = [other for other in reached(play, special.also, unit, target) if other not in (unit, target)]
    return [target, *[other for other in caught if not ignores(play, other, "attacks", moment)]]


def carry_out(play: Banners, attack: Attack) -> None:
    """Every roll comes before any power that follows from one."""
    state, unit = play.state, play.state.active
    target, special = state.unit_at(attack.target), card_of(play, unit).named(attack.special, "special")
    struck = {other: _strike(play, unit, other, special) for other in victims(play, unit, target, special)}
    again = unit in state.attacked
    state.attacked += (unit,)
    if special and special.times > 1:
        state.used += ((unit, special.name),)
    state.may_move, state.may_attack, state.dash = False, bool(weapons(play, unit)), 0

    if special:
        invoke(play, unit, replace(special, uses=None) if again else special, struck[target])
    for other, moment in struck.items():
        fire(play, "attacks", [unit], moment)
        fire(play, "attacked", [other], moment._replace(other=unit))
        if not life(play, other):
            fire(play, "defeats", [unit], moment)
    settle(play)


def _strike(play: Banners, unit: Unit, target: Unit, special: Power | None) -> Moment:
    state, die = play.state, play.content.die
    power, defense = pools(play, unit, target, special)
    swords = harm.roll(play, unit, power.dice, "event.attacked")
    shields = harm.roll(play, target, defense.dice, "event.defended")
    wounds = unblocked(swords.count("sword"), shields.count("shield"))
    wounds = wounds and min(wounds, most_wounds(play, unit, target, special))
    event, name = ("event.special", special.name) if special else ("event.attacked", None)
    tell(play, event, unit, target=state.at[target], other=card_of(play, target).name, power=name)
    luck = [
        (state.owners[unit], die.surplus(swords, "sword")),
        (state.owners[target], die.surplus(shields, "shield")),
    ]
    tell(play, "event.defended", target, attack=swords, defence=shields, wounds=wounds, luck=luck)
    harm.wound(play, target, wounds)
    return Moment(target, element_of(play, unit, special), wounds > 0)
