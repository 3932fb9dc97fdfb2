"""What an attack is worth to a bot, in points, by its exact odds."""

from collections.abc import Callable
from functools import lru_cache
from typing import TypeAlias

import numpy as np
from msgspec import Struct

from wartable.games.heroscape.actions import NORMAL, Attack
from wartable.games.heroscape.atlas import FARTHEST, RISES, Array
from wartable.games.heroscape.attacking import terms_of
from wartable.games.heroscape.cards import Card
from wartable.games.heroscape.combat import (
    Clash,
    card_clash,
    clash,
    defence_against,
    defence_dice,
    edge_against,
    total,
)
from wartable.games.heroscape.figures import adjacent, card_of, side_of
from wartable.games.heroscape.odds import sense_of, wound_chances
from wartable.games.heroscape.state import ATTACKER, NOBODY, Figure, Heroscape, Turn
from wartable.games.heroscape.weapons import SPECIALS, Weapon, card_weapons, weapons_of
from wartable.hexgrid.grid import NOWHERE

DOOR_WOUND = 3.0
LAST_WOUND = 0.2
"""A wounded hero fights on, so the last wound counts for this much more than its share."""


class Fighter(Struct, frozen=True, cache_hash=True):
    """A figure apart from its place."""

    card: Card
    wounds: int
    worth: float
    """Unwounded."""
    attack: int = 0
    """More dice, from glyphs and auras; and likewise `defence`."""
    defence: int = 0
    on_ivor: bool = False

    def harm(self, wounds: int) -> float:
        life = self.card.life
        left = life - self.wounds
        return self.worth * ((1 - LAST_WOUND) * min(wounds, left) / life + LAST_WOUND * (wounds >= left))


Sizing: TypeAlias = Callable[[Figure], Fighter]


def worth(card: Card) -> float:
    return card.points / card.figures


def at_face_value(play: Heroscape) -> Sizing:
    return lambda figure: Fighter(card := card_of(play, figure), play.state.wounds[figure], worth(card))


@lru_cache(maxsize=8192)
def _shares(dice: int, defence: int, terms: Clash, sense: int, life: int, wounds: int) -> tuple[float, float]:
    """The share of the target's worth that it loses, and the wounds that it strikes back."""
    dealt = suffered = 0.0
    for count, chance in wound_chances(dice, defence, terms, sense).items():
        if count > 0:
            left = life - wounds
            dealt += chance * ((1 - LAST_WOUND) * min(count, left) / life + LAST_WOUND * (count >= left))
        else:
            suffered -= chance * count
    return dealt, suffered


def _expected(attacker: Fighter, target: Fighter, dice: int, defence: int, terms: Clash) -> float:
    card = target.card
    dealt, suffered = _shares(dice, defence, terms, sense_of(card), card.life, target.wounds)
    return dealt * target.worth - (suffered and min(suffered, 0.7 * attacker.card.life) * attacker.harm(1))


def _volley(weapon: Weapon) -> float:
    """What the shots that follow, and poison, make of the first shot's value."""
    shots = 1 + (weapon.shots - 1) * (0.4 if weapon.spreads else 0.85)
    return shots * (1.5 if weapon.name == "poison_sting" else 1)


def attack_value(play: Heroscape, turn: Turn, attack: Attack, sized: Sizing) -> float:
    """With the shots that would follow from the same weapon."""
    state, weapon = play.state, attack.weapon
    figure = state.occupants[attack.source]
    if attack.target == NOWHERE:
        value = 0.0
        for other in adjacent(play, figure):
            defence = total(defence_dice(play, other, figure, weapon))
            terms = clash(play, figure, weapon, other, True)
            blow = _expected(sized(figure), sized(other), SPECIALS[weapon].dice, defence, terms)
            value += -blow if side_of(play, other) == turn.side else blow
        return value
    dice, shields, terms = terms_of(play, turn, attack)
    target = state.occupants[attack.target]
    if target == NOBODY:
        return DOOR_WOUND * total(dice) / 4 * (turn.side == ATTACKER)
    used = next(each for each in weapons_of(play, figure) if each.name == weapon)
    return _expected(sized(figure), sized(target), total(dice), total(shields), terms) * _volley(used)


def _by_rise(attacker: Fighter, target: Fighter, weapon: Weapon, close: bool) -> list[float]:
    card, victim, normal = attacker.card, target.card, weapon.name == NORMAL
    dice, terms = weapon.dice, card_clash(card, weapon.name, victim, close)
    if normal:
        dice += attacker.attack + _total_of(edge_against(card, attacker.wounds, victim, close))
    defence = victim.defense + target.defence + _total_of(defence_against(victim, card, weapon.name))
    if weapon.name == "quick_stab" and not victim.is_big:
        defence = -1
    throws = ((dice, defence + 1), (dice, defence), (dice + normal, defence))
    return [_volley(weapon) * _expected(attacker, target, max(0, a), max(0, d), terms) for a, d in throws]


def _total_of(dice: list[tuple[str, int]]) -> int:
    return sum([count for _, count in dice])


@lru_cache(maxsize=16384)
def duel(attacker: Fighter, target: Fighter) -> Array:
    """The value of the best weapon at each angle: see `Atlas.angles_on`."""
    table = [[0.0] * RISES] * (FARTHEST + 1)
    for weapon in card_weapons(attacker.card, attacker.on_ivor):
        table[1] = list(map(max, table[1], _by_rise(attacker, target, weapon, close=True)))
        if weapon.range > 1 and not (weapon.name == NORMAL and "thorian_speed" in target.card.has):
            values = _by_rise(attacker, target, weapon, close=False)
            for hexes in range(2, min(weapon.range + 1, FARTHEST)):
                table[hexes] = list(map(max, table[hexes], values))
    return np.array(table, dtype=np.float32).ravel()
