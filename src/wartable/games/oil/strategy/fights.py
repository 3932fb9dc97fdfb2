"""What a battle is expected to cost both sides, when the defender may or may not have oil."""

from functools import lru_cache
from typing import NamedTuple

from wartable.games.oil.battle import ATTACK_DICE, DEFENCE_DICE
from wartable.games.oil.odds import throw_outcomes

EXACT_UP_TO = 30
"""Battles against more defenders are scaled down to this size."""


class Fight(NamedTuple):
    chance: float
    lost: float
    killed: float
    throws: float


@lru_cache(maxsize=200_000)
def _exact(attackers: int, defenders: int, oil: int, fuelled: bool) -> Fight:
    if not (attackers and defenders and oil):
        return Fight(float(not defenders), 0, 0, 0)
    chance = all_lost = all_killed = throws = 0.0
    dice = min(ATTACK_DICE, attackers), min(DEFENCE_DICE, defenders)
    for lost, killed, odds in throw_outcomes(*dice, fuelled):
        later = _bounded(attackers - lost, defenders - killed, oil - 1, fuelled)
        chance += odds * later.chance
        all_lost += odds * (lost + later.lost)
        all_killed += odds * (killed + later.killed)
        throws += odds * (1 + later.throws)
    return Fight(chance, all_lost, all_killed, throws)


def _bounded(attackers: int, defenders: int, oil: int, fuelled: bool) -> Fight:
    """Oil and armies beyond what a battle could well use would only fill the cache."""
    oil = min(oil, attackers + defenders, 2 * defenders + 8)
    return _exact(min(attackers, 2 * oil + 1), defenders, oil, fuelled)


@lru_cache(maxsize=200_000)
def fight(attackers: int, defenders: int, oil: int, dry: float) -> Fight:
    """The attacker throws until a side or his oil is gone. `dry` is the chance of a defence without oil."""
    scale = max(1, defenders / EXACT_UP_TO)
    counts = (max(0, round(attackers / scale)), round(defenders / scale), max(0, round(oil / scale)))
    mixed = zip(_bounded(*counts, True), _bounded(*counts, False), strict=True)
    chance, lost, killed, throws = (with_oil * (1 - dry) + without * dry for with_oil, without in mixed)
    return Fight(chance, lost * scale, killed * scale, throws * scale)
