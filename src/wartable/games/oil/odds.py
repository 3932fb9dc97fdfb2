"""The odds of an attack that is limited by oil, against a defence with or without oil."""

from collections import Counter
from collections.abc import Mapping
from functools import cache, lru_cache
from itertools import product
from typing import Any, NamedTuple

from wartable.core.errors import require
from wartable.games.oil.battle import ATTACK_DICE, DEFENCE_DICE, DRY_DEFENCE
from wartable.territory.dice import losses, throw_odds

EXACT_UP_TO = 40
"""Larger battles are scaled down to this size, so their odds are estimates."""


class Outlook(NamedTuple):
    chance: float
    lost: float
    """The attacker's mean losses."""
    oil: float
    """The mean number of throws."""


@cache
def throw_outcomes(attack: int, defence: int, fuelled: bool) -> list[tuple[int, int, float]]:
    """For so many dice: the armies lost and killed, and the chance of that."""
    if fuelled:
        return [(*outcome, float(chance)) for outcome, chance in throw_odds(attack, defence).items()]
    rolls = (sorted(faces, reverse=True) for faces in product(range(1, 7), repeat=attack))
    counts = Counter(losses(faces, DRY_DEFENCE[defence]) for faces in rolls)
    return [(*outcome, count / 6**attack) for outcome, count in counts.items()]


def luck(thrown: Mapping[str, Any], fuelled: bool) -> list[tuple[int, float]]:
    """From the event of a throw: how many more armies each side destroyed than it could expect."""
    attack, defence = len(thrown["attack"]), len(thrown["defence"])
    # A damaged save must not set off an endless count.
    require(attack <= ATTACK_DICE and defence <= DEFENCE_DICE, "a throw has too many dice")
    odds = throw_outcomes(attack, defence, fuelled)
    surplus = thrown["killed"] - sum(killed * chance for _, killed, chance in odds)
    return [(thrown["seat"], surplus), (thrown["defender"], -surplus)]


@lru_cache(maxsize=100_000)
def _exact(attackers: int, defenders: int, oil: int, fuelled: bool) -> Outlook:
    if not (attackers and defenders and oil):
        return Outlook(float(not defenders), 0, 0)
    chance = cost = throws = 0.0
    dice = min(ATTACK_DICE, attackers), min(DEFENCE_DICE, defenders)
    for lost, killed, odds in throw_outcomes(*dice, fuelled):
        left, standing = attackers - lost, defenders - killed
        later = _exact(left, standing, min(oil - 1, left + standing), fuelled)
        chance += odds * later.chance
        cost += odds * (lost + later.lost)
        throws += odds * (1 + later.oil)
    return Outlook(chance, cost, throws)


@lru_cache(maxsize=100_000)
def outlook(attackers: int, defenders: int, oil: int, fuelled: bool = True) -> Outlook:
    """If the attacker throws until the defenders, his armies or so much oil are gone."""
    scale = max(1, max(attackers, defenders) / EXACT_UP_TO)
    attackers, defenders, oil = (-int(-count // scale) for count in (attackers, defenders, oil))
    chance, lost, throws = _exact(attackers, defenders, min(oil, attackers + defenders), fuelled)
    return Outlook(chance, lost * scale, throws * scale)
