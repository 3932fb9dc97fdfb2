"""What shires and marches are worth to the bot, counted in cities."""

from functools import lru_cache
from math import exp, sqrt

from wartable.games.vikings.bot.odds import Odds, odds
from wartable.games.vikings.factions import (
    ALLIES,
    ENEMY,
    ENGLISH,
    FACTIONS,
    SIDE,
    SIDES,
    VIKINGS,
    Shire,
    Side,
    Troops,
)
from wartable.games.vikings.pieces import (
    cities_held,
    count,
    defended,
    leaders_in,
    occupied,
    strongholds,
    troops,
)
from wartable.games.vikings.state import Vikings
from wartable.games.vikings.victory import LAST_ROUND, is_last_round

UNIT = 0.05
LEADER = 0.3
REACH: dict[Side, tuple[float, ...]] = {VIKINGS: (1, 1, 0.8, 0.5, 0.3), ENGLISH: (1, 1, 0.85, 0.35)}
"""How much of an army of the side counts as a threat, by its distance."""
INVASION = 4.0
"""The threat to every English city from leaders still to come."""
FYRD_WORTH = 2.5
RISK: dict[Side, float] = {VIKINGS: 0.47, ENGLISH: 0.25}
"""The chance that the side loses a city that it cannot defend."""
NEXT_TURN = 0.4
"""What a capture is worth that must wait for another turn."""
THIS_TURN = 0.85
CAPTURE = 0.6
HORIZON = 6


@lru_cache(maxsize=100_000)
def _outweighs(strength: float, other: float) -> float:
    return 1 / (1 + exp(min(30, (other - strength) / (0.5 + 0.2 * other))))


def _strength(side: Side, units: float) -> float:
    """The attackers that a city's garrison is a match for."""
    return 1.3 * units if side == VIKINGS else 0.8 * (units + FYRD_WORTH * (units > 0))


class Outlook:
    """One side's reading of the board as it stands."""

    def __init__(self, play: Vikings, side: Side) -> None:
        self.play, self.side, self.enemy = play, side, ENEMY[side]
        self.lands = play.content.lands
        self.distance = play.content.roads.distances
        self.hostile = defended(play, self.enemy)
        coming = [faction for faction in FACTIONS if faction not in play.state.order]
        self.will_move = {
            one: not is_last_round(play) or any(SIDE[f] == one for f in coming) for one in SIDES
        }
        self.armies = {
            one: {shire: count(play, one, shire) for shire in occupied(play, one)} for one in SIDES
        }
        self.prizes = {
            city: 1 + _strength(self.enemy, self.armies[self.enemy].get(city, 0))
            for city in cities_held(play, self.enemy)
        }
        self._reaches: dict[tuple[Shire, int], list[tuple[float, float]]] = {}
        self._threats: dict[tuple[Side, Shire], float] = {}
        self._pulls: dict[tuple[Shire, int, int], float] = {}
        self._arrivals: dict[tuple[Shire, Troops, int], float] = {}

    def threat(self, side: Side, shire: Shire) -> float:
        """The strength that the side's enemy can bring against the shire."""
        if (side, shire) not in self._threats:
            enemy, away = ENEMY[side], self.distance[shire]
            reach = REACH[enemy]
            near = [(units, away[at]) for at, units in self.armies[enemy].items() if at != shire]
            # A Viking army leaves one unit to hold its city.
            forces = [
                (units - (enemy == VIKINGS)) * reach[steps] for units, steps in near if steps < len(reach)
            ]
            forces.append(1.0 if side == VIKINGS else INVASION * (self.play.round < LAST_ROUND))
            self._threats[side, shire] = sqrt(sum(force * force for force in forces))
        return self._threats[side, shire]

    def holding(self, side: Side, shire: Shire, units: float) -> float:
        """The chance that a city ends up the side's, if it leaves so many units there."""
        if not self.lands[shire].city:
            return 0.0
        if side == VIKINGS and not units:
            return 1 - self.holding(ENGLISH, shire, 0)
        if not self.will_move[ENEMY[side]]:
            return 1.0
        return 1 - RISK[side] * (1 - _outweighs(_strength(side, units), self.threat(side, shire)))

    def garrison(self, shire: Shire, change: int) -> float:
        """What more or fewer units do for the chance to keep a city."""
        if not self.lands[shire].city:
            return 0.0
        walls = 2 * (self.side == VIKINGS and shire in strongholds(self.play))
        units = self.armies[self.side].get(shire, 0) + walls
        return self.holding(self.side, shire, units + change) - self.holding(self.side, shire, units)

    def _in_reach(self, shire: Shire, moves: int) -> list[tuple[float, float]]:
        """For each enemy city near the shire, how soon an army could be there, and how strong the city is."""
        if (shire, moves) not in self._reaches:
            away, later = self.distance[shire], NEXT_TURN * self.will_move[self.side]
            self._reaches[shire, moves] = [
                (THIS_TURN * 0.9**steps if steps <= moves else later * 0.7 ** (steps - 1), strength)
                for city, strength in self.prizes.items()
                if 0 < (steps := away[city]) <= HORIZON
            ]
        return self._reaches[shire, moves]

    def pull(self, shire: Shire, units: int, moves: int = 0) -> float:
        """What an army there could take next: with the moves that it has left, or in a later turn."""
        if units < 2:
            return 0.0
        key = (shire, units, moves)
        if key not in self._pulls:
            gains = [
                soon * _outweighs(units - 1, strength) for soon, strength in self._in_reach(shire, moves)
            ]
            *_, second, best = sorted([0.0, 0.0, *gains])
            self._pulls[key] = CAPTURE * (best + 0.4 * second * (units > 8))
        return self._pulls[key]

    def placing(self, shire: Shire, units: int, moves: int = 0) -> float:
        """The worth of more or fewer units in a shire without enemies: to hold it, and to attack from it."""
        present = self.armies[self.side].get(shire, 0)
        worth = self.garrison(shire, units) + self.pull(shire, present + units, moves)
        return worth - self.pull(shire, present)

    def defenders(self, shire: Shire) -> Troops:
        elite, common = troops(self.play, self.enemy, shire)
        walls = self.enemy == VIKINGS and shire in strongholds(self.play)
        return elite + walls, common

    def odds(self, army: Troops, defenders: Troops, is_city: bool) -> Odds:
        return odds(self.side, army, defenders, is_city and self.side == VIKINGS)

    def _assault(self, shire: Shire, army: Troops, moves: int) -> float:
        if not any(army):
            return 0.0
        defenders, is_city = self.defenders(shire), self.lands[shire].city
        chance, survivors, dead, slain = self.odds(army, defenders, is_city)
        leaders = leaders_in(self.play, self.enemy, shire)
        prize = LEADER * len(leaders) + self.pull(shire, round(survivors), moves)
        if is_city:
            kept = self.holding(self.side, shire, survivors)
            prize += kept + self.holding(self.enemy, shire, sum(defenders)) - 1
        return chance * prize + UNIT * self.will_move[self.enemy] * (slain - dead)

    def arriving(self, shire: Shire, going: Troops, moves: int = 0) -> float:
        """The worth of units coming to a shire. A leader may have moves left there."""
        key = (shire, going, moves)
        if key not in self._arrivals:
            self._arrivals[key] = self._arriving(shire, going, moves)
        return self._arrivals[key]

    def _arriving(self, shire: Shire, going: Troops, moves: int) -> float:
        if shire in self.hostile:
            elite, common = troops(self.play, self.side, shire)
            joint = self._assault(shire, (elite + going[0], common + going[1]), max(0, moves - 1))
            return joint - self._assault(shire, (elite, common), 0)
        is_empty_prize = self.side == ENGLISH and shire in self.prizes
        return self.placing(shire, sum(going), moves) + is_empty_prize * 0.5

    def own_first(self, ready: Troops, units: int) -> Troops:
        """So many of the units: the elite first, but with one of the active faction."""
        elite = min(ready[0], units - (self.play.state.active == ALLIES[self.side][1]))
        return elite, units - elite
