"""A battle's odds as `easy` and `normal` read them: from the attacker's side, with the usual dice."""

from functools import lru_cache
from typing import NamedTuple

from wartable.games.vikings.bot.fights import fights
from wartable.games.vikings.box import england
from wartable.games.vikings.factions import ENEMY, VIKINGS, Side, Troops


class Odds(NamedTuple):
    chance: float
    """That the attacker wins."""
    survivors: float
    """The attacker's units after a win."""
    dead: float
    """The attacker's, on average."""
    slain: float


@lru_cache(maxsize=50_000)
def odds(side: Side, attackers: Troops, defenders: Troops, fyrd: bool) -> Odds:
    """With `fyrd`, English defenders draw a Fyrd card."""
    vikings, english = (attackers, defenders) if side == VIKINGS else (defenders, attackers)
    end = fights(england()).outcome(vikings, english, ENEMY[side], levy=fyrd and side == VIKINGS)
    vikings_dead = sum(vikings) - end.chance * sum(end.vikings) - end.fled[0]
    english_dead = sum(english) - (1 - end.chance) * sum(end.english) - end.fled[1]
    if side == VIKINGS:
        figures = end.chance, sum(end.vikings), vikings_dead, english_dead
    else:
        figures = 1 - end.chance, sum(end.english), english_dead, vikings_dead
    return Odds(*[round(figure, 3) for figure in figures])  # the last digits differ between machines
