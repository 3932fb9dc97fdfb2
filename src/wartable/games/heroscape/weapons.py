"""Normal and special attacks, and whom each may target (HS-20, HS-26, HS-48, HS-58 to HS-61)."""

from collections.abc import Sequence
from functools import lru_cache

from msgspec import Struct

from wartable.core.errors import IllegalAction
from wartable.games.heroscape.actions import NORMAL, Attack
from wartable.games.heroscape.bits import few_members
from wartable.games.heroscape.cards import Card
from wartable.games.heroscape.figures import (
    adjacent,
    beside,
    card_of,
    engaged,
    holds,
    side_of,
    standing,
    unit_card,
)
from wartable.games.heroscape.sight import distance, sees
from wartable.games.heroscape.state import NOBODY, Figure, Heroscape, Survey, Turn
from wartable.games.heroscape.survey import worked_out_once
from wartable.games.heroscape.terrain import Stance
from wartable.hexgrid.grid import NOWHERE, Space


class Weapon(Struct, frozen=True):
    name: str
    range: int
    dice: int
    shots: int = 1
    spreads: bool = False
    """Whether each shot must be at a different figure."""


SPECIALS = {
    weapon.name: weapon
    for weapon in (
        Weapon("machine_pistol", 7, 2, 4),
        Weapon("quick_release", 4, 4, 2),
        Weapon("shield_throw", 5, 4, 3, spreads=True),
        Weapon("ice_shard_breath", 5, 4, 3, spreads=True),
        Weapon("web", 4, 3),
        Weapon("frost_breath", 6, 4),
        Weapon("quick_stab", 1, 2),
        Weapon("stomp", 1, 3),
        Weapon("cosmic_blast", 6, 6),
        Weapon("poison_sting", 1, 4),
    )
}
IVOR_RANGE = 4
"""What the glyph adds to a Range of at least as much (HS-28)."""
_SPECIAL_POWERS = frozenset(SPECIALS)
OBJECTIONS = {
    "engaged": "HS-20",
    "not-adjacent": "HS-16",
    "range": "HS-20",
    "sight": "HS-21",
    "thorian": "HS-73",
    "same-target": "HS-58",
}


@lru_cache(maxsize=512)
def _weapons(reach: int, dice: int, powers: tuple[str, ...]) -> tuple[Weapon, ...]:
    shots = 3 if "triple_attack" in powers else 2 if "double_attack" in powers else 1
    return (Weapon(NORMAL, reach, dice, shots), *[SPECIALS[power] for power in powers if power in SPECIALS])


def card_weapons(card: Card, on_ivor: bool = False) -> tuple[Weapon, ...]:
    return _weapons(card.range + IVOR_RANGE * on_ivor, card.attack, card.powers)


def weapons_of(play: Heroscape, figure: Figure) -> tuple[Weapon, ...]:
    card = card_of(play, figure)
    return card_weapons(card, card.range >= IVOR_RANGE and holds(play, side_of(play, figure), "ivor"))


def _usable(play: Heroscape, turn: Turn, figure: Figure) -> Sequence[Weapon]:
    """A figure attacks with one weapon, and takes all its shots before the next figure attacks."""
    weapons = weapons_of(play, figure)
    if not (turn.shots or turn.used):
        return weapons
    fired = [shot for shot in turn.shots if shot.figure == figure]
    if not fired:
        return [each for each in weapons if each.name != "stomp" or "super_leap" not in turn.used]
    if turn.shots[-1].figure != figure:
        return []
    return [each for each in weapons if each.name == fired[0].weapon and len(fired) < each.shots]


def may_act(play: Heroscape, turn: Turn) -> list[Figure]:
    """The figures of a turn: any of the card's, until as many have acted as one card has (HS-2)."""
    if len(turn.active) >= turn.quota:
        return sorted(filter(play.state.stances.__getitem__, turn.active))
    figures = standing(play, turn.unit)
    return figures if turn.pool is None else [figure for figure in figures if figure in turn.pool]


def _objection(
    play: Heroscape, turn: Turn, figure: Figure, weapon: Weapon, target: Space, foes: list[Figure]
) -> str | None:
    """Why a figure, engaged with these foes, may not attack the enemy or the door there."""
    terrain, victim = play.content.terrain, play.state.occupants[target]
    if weapon.spreads and any((shot.figure, shot.target) == (figure, victim) for shot in turn.shots):
        return "same-target"
    if foes:
        return None if victim in foes else "engaged"
    stance: Stance = (target,)
    if victim == NOBODY:
        height = terrain.headroom[target]
        if figure in beside(play, stance, height):
            return None
    else:
        stance, height = play.state.stances[victim], card_of(play, victim).height
    if weapon.range == 1:
        return "not-adjacent"
    if distance(terrain, play.state.stances[figure], stance) > weapon.range:
        return "range"
    if weapon.name == NORMAL and victim != NOBODY and "thorian_speed" in card_of(play, victim).has:
        return "thorian"
    return None if sees(play, figure, stance, height) else "sight"


def attacks_by(play: Heroscape, turn: Turn, figure: Figure, seen: Survey) -> list[Attack]:
    """Only where the survey has the enemy matters."""
    state, terrain, enemy = play.state, play.content.terrain, 1 - turn.side
    stance, found = state.stances[figure], []
    front = terrain.next_to[seen.held[enemy]]
    pressed = (front >> stance[0] | front >> stance[-1]) & 1 or len(stance) > 2
    foes = engaged(play, figure) if pressed else []
    for weapon in _usable(play, turn, figure):
        if weapon.name == "stomp":
            found += [Attack(stance[0], NOWHERE, weapon.name)] * bool(adjacent(play, figure))
            continue
        near = foes
        if not foes and weapon.range > 1:
            covered = terrain.within(stance, weapon.range) & seen.held[enemy]
            near = sorted(set(few_members(covered, state.occupants))) if covered else near
        for target in (*[state.stances[each][0] for each in near], *state.shut) if near else state.shut:
            if not _objection(play, turn, figure, weapon, target, foes):
                found.append(Attack(stance[0], target, weapon.name))
    return found


@worked_out_once
def attacks(play: Heroscape, turn: Turn, seen: Survey) -> list[Attack]:
    state, terrain, card = play.state, play.content.terrain, unit_card(play, turn.unit)
    foes, reach = seen.held[1 - turn.side], card.range
    found: list[Attack] = []
    anyone = state.shut or not _SPECIAL_POWERS.isdisjoint(card.has)
    if reach >= IVOR_RANGE and seen.glyphs & seen.held[turn.side] and holds(play, turn.side, "ivor"):
        reach += IVOR_RANGE
    for figure in () if turn.ceased else may_act(play, turn):
        if anyone or terrain.within(state.stances[figure], reach) & foes:
            found += attacks_by(play, turn, figure, seen)
    return found


def check_attack(play: Heroscape, turn: Turn, attack: Attack) -> None:
    state, spaces = play.state, play.content.terrain.grid.spaces
    figure = state.occupants[attack.source] if attack.source in spaces else NOBODY
    if turn.ceased or figure not in may_act(play, turn):
        raise IllegalAction("refusal.hex.not-acting", "HS-8")
    weapon = next((each for each in _usable(play, turn, figure) if each.name == attack.weapon), None)
    if weapon is None:
        raise IllegalAction("refusal.hex.no-shots", "HS-8")
    if weapon.name == "stomp":
        if attack.target != NOWHERE or not adjacent(play, figure):
            raise IllegalAction("refusal.hex.stomp", "HS-59")
        return
    victim = state.occupants[attack.target] if attack.target in spaces else NOBODY
    if attack.target not in state.shut and (victim == NOBODY or side_of(play, victim) == turn.side):
        raise IllegalAction("refusal.hex.no-target", "HS-20")
    if reason := _objection(play, turn, figure, weapon, attack.target, engaged(play, figure)):
        raise IllegalAction(f"refusal.hex.{reason}", OBJECTIONS[reason], range=weapon.range)
