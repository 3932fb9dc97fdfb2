"""The exact odds of a whole battle, in which both sides throw all the dice that they can."""

from collections import defaultdict
from functools import lru_cache
from typing import NamedTuple

from wartable.core.errors import require
from wartable.territory.dice import Dice, throw_odds

MAX_ARMIES = 5000


class BattleOdds(NamedTuple):
    p_win: float
    attackers_left: float
    """The mean number of attackers left, won or lost."""
    defenders_left: float
    survivors: dict[int, float]
    """The chance of winning with exactly so many attackers left."""


@lru_cache(maxsize=512)
def battle_odds(attackers: int, defenders: int, dice: Dice) -> BattleOdds:
    """Attackers are the armies able to fight, without the one that stays behind."""
    import numpy as np  # loaded here, so that a game without odds starts faster

    for side, count in (("attackers", attackers), ("defenders", defenders)):
        require(1 <= count <= MAX_ARMIES, f"{side} must be from 1 to {MAX_ARMIES}, not {count}")
    # Every throw lowers the armies' sum. reach[total][a] is the chance of ever having a against total - a.
    reach = defaultdict(lambda: np.zeros(attackers + 1), {attackers + defenders: np.zeros(attackers + 1)})
    reach[attackers + defenders][attackers] = 1
    ends: dict[tuple[int, int], float] = {}
    for total in range(attackers + defenders, 0, -1):
        if (chances := reach.pop(total, None)) is None:
            continue
        fewest, most = max(0, total - defenders), min(attackers, total)
        # Between these both sides throw all their dice, so one step moves them all.
        low, high = max(fewest, dice.attack), min(most, total - dice.defence)
        spans = [(low, high)] if low <= high else []
        rest = (*range(fewest, low), *range(high + 1, most + 1)) if spans else range(fewest, most + 1)
        for first, last in spans + [(left, left) for left in rest]:
            if thrown := dice.thrown(first, total - first):
                for (lost, killed), chance in throw_odds(*thrown).items():
                    moved = chances[first : last + 1] * float(chance)
                    reach[total - lost - killed][first - lost : last + 1 - lost] += moved
            elif chances[first]:
                ends[first, total - first] = float(chances[first])
    survivors = {left: chance for (left, standing), chance in sorted(ends.items()) if not standing}
    return BattleOdds(
        p_win=min(1.0, sum(survivors.values(), 0.0)),
        attackers_left=sum(left * chance for (left, _), chance in ends.items()),
        defenders_left=sum(standing * chance for (_, standing), chance in ends.items()),
        survivors=survivors,
    )


TABLE_SIZE = 80


def quick_odds(attackers: int, defenders: int, dice: Dice) -> tuple[float, float]:
    """The chance to win and the attackers' mean losses, for bots. Exact while both sides fit the table."""
    if attackers <= TABLE_SIZE >= defenders:
        return _table(dice)[attackers][defenders]
    scale = max(attackers, defenders) / TABLE_SIZE
    chance, lost = _table(dice)[round(attackers / scale)][round(defenders / scale)]
    return chance, lost * scale


@lru_cache
def _table(dice: Dice) -> list[list[tuple[float, float]]]:
    throws = {
        (attack, defence): [(*lost, float(chance)) for lost, chance in throw_odds(attack, defence).items()]
        for attack in range(1, dice.attack + 1)
        for defence in range(1, dice.defence + 1)
    }
    table: list[list[tuple[float, float]]] = []
    for attackers in range(TABLE_SIZE + 1):
        table.append([])
        for defenders in range(TABLE_SIZE + 1):
            win, cost = float(not defenders), 0.0
            thrown = dice.thrown(attackers, defenders)
            for lost, killed, chance in throws[thrown] if thrown else ():
                later_win, later_cost = table[attackers - lost][defenders - killed]
                win += chance * later_win
                cost += chance * (lost + later_cost)
            table[attackers].append((win, cost))
    return table
