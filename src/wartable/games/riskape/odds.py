"""The exact odds of a Risk battle between two armies on the map, with their d8s and leaders."""

from collections import Counter, defaultdict
from collections.abc import Callable
from functools import cache, lru_cache
from itertools import product
from typing import Any, NamedTuple, TypeAlias

from wartable.core.variant import Query
from wartable.games.riskape.risk import boons, most_defence
from wartable.games.riskape.state import Campaign, leaders_in, strength
from wartable.territory.actions import Attack
from wartable.territory.dice import losses
from wartable.territory.fortify import spare

MOST_TOKENS = 120
Outcomes: TypeAlias = dict[tuple[int, int], float]
"""The chance of each pair of losses, the attacker's first."""
Thrower: TypeAlias = Callable[[int, int, int, int], Outcomes]
"""From the dice of the attack and of the defence, and the boons of each."""


@cache
def _throws(dice: int, eights: int) -> Counter[tuple[int, ...]]:
    faces = [range(1, 9 if die < eights else 7) for die in range(dice)]
    return Counter(tuple(sorted(throw, reverse=True)) for throw in product(*faces))


@cache
def numbered_dice(attack: int, defence: int, attack_boons: int, defence_boons: int) -> Outcomes:
    ways: Counter[tuple[int, int]] = Counter()
    for mine, count in _throws(attack, attack_boons).items():
        for theirs, other_count in _throws(defence, defence_boons).items():
            ways[losses(mine, theirs)] += count * other_count
    return {lost: count / ways.total() for lost, count in sorted(ways.items())}


@Query
def thrower(play: Campaign) -> Thrower:
    return numbered_dice


class Match(NamedTuple):
    """All that the odds depend on, apart from the tokens."""

    thrower: Thrower
    attack: int
    defence: int
    boons: tuple[int, int]
    stiffening: int
    """The dice that the defender's leaders add to his lives."""

    def throw(self, attackers: int, lives: int) -> Outcomes:
        defence = min(self.defence, lives + self.stiffening)
        return self.thrower(min(self.attack, attackers), defence, *self.boons)


def match(play: Campaign, attack: Attack) -> tuple[Match, int, int]:
    """The match, the tokens that attack, and the losses that beat the defender."""
    source, target, armies = attack.source, attack.target, play.state.armies
    lives = armies[target] + sum(leader.home is None for leader in leaders_in(play, target))
    blessed = (min(3, boons(play, source)), min(3, boons(play, target)))
    terms = Match(thrower(play), attack.amount, most_defence(play), blessed, strength(play, target) - lives)
    return terms, armies[source] - attack.until if attack.until else spare(play, source), lives


@lru_cache(maxsize=200_000)
def _conquest(terms: Match, attackers: int, lives: int) -> tuple[float, float]:
    """The chance to beat the defender, who throws all his dice, and the attacker's mean losses."""
    if attackers <= 0 or lives <= 0:
        return float(lives <= 0), 0.0
    outcomes = terms.throw(attackers, lives)
    decisive, chance, cost = 1 - outcomes.get((0, 0), 0), 0.0, 0.0
    for (lost, killed), likelihood in outcomes.items():
        if lost or killed:
            later_chance, later_cost = _conquest(terms, attackers - lost, lives - killed)
            chance += likelihood / decisive * later_chance
            cost += likelihood / decisive * (lost + later_cost)
    return min(1.0, chance), cost


def preview(play: Campaign, attack: Attack) -> dict[str, Any]:
    """The odds of the first throw, and of conquest if the attack is pressed to its limit."""
    terms, attackers, lives = match(play, attack)
    outcomes = terms.throw(attackers, lives) if lives else {(0, 0): 1.0}
    pressed = _conquest(terms, attackers, lives) if max(attackers, lives) <= MOST_TOKENS else None
    by_loss: dict[int, float] = defaultdict(float)
    for (lost, _), chance in outcomes.items():
        by_loss[lost] += chance
    return {
        "throw": [{"lost": lost, "chance": chance} for lost, chance in by_loss.items()],
        "conquest": pressed and {"chance": pressed[0], "lost": pressed[1]},
    }
