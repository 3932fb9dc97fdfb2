"""What a position is worth to the Vikings, counted in cities. Many positions are judged at once.

Each city counts by the chance that it is theirs a few turns from now, which a logistic model gives from its
garrison and the forces in reach. Units, leaders and the reinforcements that a city would give the English
count by how much of the game is left.
"""

from functools import lru_cache
from math import log

import numpy as np
from msgspec import Struct

from wartable.core.strategy import Weights
from wartable.games.vikings.bot.fights import Array, Outcome, fights
from wartable.games.vikings.box import England
from wartable.games.vikings.factions import ENEMY, ENGLISH, SIDES, VIKINGS, Shire, Side, Troops
from wartable.games.vikings.state import ALFRED
from wartable.games.vikings.strategy.clock import Clock
from wartable.games.vikings.strategy.goals import STAYS, Goals, reaches
from wartable.games.vikings.victory import TREATY_SCORE

REACH = {VIKINGS: (0, 1, 0.95, 0.8, 0.55, 0.2, 0.1), ENGLISH: (0, 1, 0.85, 0.4, 0.2, 0.08)}
"""How much of an army can attack a city, by its distance."""
SWAY = 0.6
"""The share of an army's long-term weight that is left one shire further away."""
INVADERS = 3
"""The share of an invader who is still to land that any one city by his coast must reckon with."""
IDLE = 0.6
"""An army divides itself between the enemy cities in its reach, and staying put, which counts as so many."""
DOMINO = 0.6
"""Cities do not fall independently: the chance to lose all is about this power of the product of theirs."""
USUAL_DEPOTS = 2.5
"""The English reinforcements, weighed by distance, that an ordinary city has near it."""
MATCH = {VIKINGS: (1.6, 0.2), ENGLISH: (0.7, 2.0)}
"""The attackers that a side's garrison is a match for: for each of its units, and in any case."""

HELD, GUARD, SPARE, WORTH, POINTS = 0, 1, 3, 5, 6
"""What is measured of each shire. `GUARD` and `SPARE` are each the Vikings', then the English."""
CHANGING = ("guard", "force", "odds", "foes", "friends")
STEADY = ("base", "turns", "replies", "marks", "beach", "last")
"""The features of a city that may fall. Their weights are named `SIDE.FEATURE`, for its holder."""


class Camp(Struct, frozen=True):
    """What stands in one shire."""

    vikings: Troops = (0, 0)
    english: Troops = (0, 0)
    leaders: tuple[str, ...] = ()
    fort: bool = False
    # Where a battle has begun:
    roller: Side | None = None
    fyrd: int = 0
    levy: bool = False
    bloodied: bool = False

    def troops(self, side: Side) -> Troops:
        return self.vikings if side == VIKINGS else self.english

    @property
    def is_contested(self) -> bool:
        has_vikings = self.fort or self.vikings != (0, 0)
        return has_vikings and (self.english != (0, 0) or self.fyrd > 0 or self.levy)


class Judge:
    """All that stays the same while plans are compared."""

    def __init__(
        self, content: England, weights: Weights, clock: Clock, goals: Goals, attacker: Side
    ) -> None:
        self.content, self.weights, self.clock, self.goals = content, weights, clock, goals
        self.attacker, self.fights = attacker, fights(content)
        self._cares = {
            side: clock.future * weights["losses" if side == goals.side else "kills"] for side in SIDES
        }
        self._trust = {side: 1 if side == goals.side else weights["hope"] for side in SIDES}
        self.cities = np.array(content.cities, dtype=int)
        away = np.array(content.roads.distances)[:, self.cities]
        self._reach = [np.array([*REACH[side], 0])[np.minimum(away, len(REACH[side]))] for side in SIDES]
        self._sway = SWAY**away * (away > 0)
        shores = [shire for sea in clock.seas for shire in content.coasts[sea]]
        inland = away[shores].min(axis=0, initial=9)
        self._beach = clock.invasion * np.maximum(0, 1 - 0.3 * inland)
        self._marks = np.array([sum(content.lands[city].marks) for city in content.cities])
        self._churches = np.isin(self.cities, goals.churches)
        self._extra = weights["mark"] * self._marks * clock.musters + goals.prized
        self._turns = {VIKINGS: clock.vikings, ENGLISH: clock.english}
        self._steady = {side: self._score(side, STEADY, self.steady(side)) for side in SIDES}
        self._measures: dict[tuple[Shire, Camp], tuple[float, ...]] = {}

    def outcome(self, shire: Shire, camp: Camp) -> Outcome:
        """How the battle in a contested shire will end. A Fort fights much as a Berserker does."""
        vikings = camp.vikings[0] + camp.fort, camp.vikings[1]
        if camp.roller:
            return self.fights.outcome(
                vikings, camp.english, camp.roller, camp.fyrd, camp.levy, camp.bloodied
            )
        is_city = self.content.lands[shire].city
        levy = is_city and (self.attacker == VIKINGS or self.goals.levy)
        return self.fights.outcome(vikings, camp.english, ENEMY[self.attacker], 0, levy, camp.fort)

    def measures(self, shire: Shire, camp: Camp) -> tuple[float, ...]:
        found = self._measures.get((shire, camp))
        if found is None:
            found = self._measures[shire, camp] = self._measure(shire, camp)
        return found

    def _measure(self, shire: Shire, camp: Camp) -> tuple[float, ...]:
        weights, land, cares = self.weights, self.content.lands[shire], self._cares
        berserkers, norsemen, housecarls, thegns = map(float, camp.vikings + camp.english)
        berserkers += camp.fort
        held, fled, points = float(berserkers + norsemen > 0), (0.0, 0.0), 0.0
        if camp.is_contested:
            end = self.outcome(shire, camp)
            if self.goals.berserkers and berserkers >= self.goals.berserkers:
                points -= reaches(berserkers - end.chance * end.vikings[0], self.goals.berserkers)
            held, (berserkers, norsemen), (housecarls, thegns) = end.chance, end.vikings, end.english
            fled = end.fled
        elif not (housecarls or thegns) and shire in self.goals.outposts:
            held = 1.0
        # Both factions together roll more dice, and can march in the turn of either.
        vikings = norsemen + 1.15 * berserkers + 0.3 * min(berserkers, 2, norsemen)
        english = thegns + 1.3 * housecarls + 0.3 * min(housecarls, 2, thegns)
        raiders = max(0.0, vikings - land.city - camp.fort) * (1 if min(berserkers, norsemen) > 0.5 else 0.8)
        recruits = sum(land.marks) + self.clock.returning * any(land.marks)
        levies = max(0.0, english - land.city) + 0.5 * self.clock.english * recruits
        own = weights["berserker"] * berserkers + weights["norsemen"] * norsemen
        other = weights["housecarl"] * housecarls + weights["thegn"] * thegns
        for leader in camp.leaders:
            if leader == ALFRED:
                other += weights["leader"] * (english > 0)
            else:
                own += weights["leader"] * (vikings > 0)
                points += held * (self.goals.bounty + self._seat(leader, shire, berserkers + norsemen))
        if any(leader != ALFRED for leader in camp.leaders):
            raiders *= weights["led"]
        for site, needed in self.goals.musters:
            points -= (1 - held) * STAYS * (site == shire and housecarls + thegns >= needed)
        lost = 1 - held
        worth = cares[VIKINGS] * (held * own + weights["fled"] * weights["norsemen"] * fled[0])
        worth -= cares[ENGLISH] * (lost * other + weights["fled"] * weights["thegn"] * fled[1])
        return held, vikings, english, held * raiders, lost * levies, worth, points

    def _seat(self, leader: str, shire: Shire, units: float) -> float:
        """What a leader's Legend is worth if he stays here."""
        return STAYS * any(seat[:2] == (leader, shire) and units >= seat[2] for seat in self.goals.seats)

    def steady(self, side: Side) -> list[Array]:
        """The `STEADY` features of the cities, were they the side's."""
        ones, turns = np.ones(len(self.cities)), self._turns[ENEMY[side]]
        values = (1, log(max(turns, 0.01)), self._turns[side], self._marks, self._beach, self.clock.is_last)
        return [ones * value for value in values]

    def changing(self, boards: Array) -> dict[Side, list[Array]]:
        """The `CHANGING` features, for each side. The boards' axes are measures, boards and shires."""
        masses = [np.log1p(boards[SPARE + index] @ self._sway) for index in range(2)]
        held, features = boards[HELD][:, self.cities], {}
        for index, side in enumerate(SIDES):
            guard, reach = boards[GUARD + index][:, self.cities], self._reach[1 - index]
            each, least = MATCH[side]
            targets = (held if side == VIKINGS else 1 - held) @ reach.T
            force = (boards[SPARE + 1 - index] / (targets + IDLE)) @ reach
            if side == ENGLISH:
                force += INVADERS * self._beach
            odds = force / (force + each * guard + least)
            features[side] = [np.log1p(guard), np.log1p(force), odds, masses[1 - index], masses[index]]
        return features

    def _score(self, side: Side, names: tuple[str, ...], features: list[Array]) -> Array:
        total: Array = self.weights[f"{side}.{names[0]}"] * features[0]
        for name, feature in zip(names[1:], features[1:], strict=True):
            total += self.weights[f"{side}.{name}"] * feature
        return total

    def prospects(self, boards: Array) -> Array:
        """For each board and city, the chance that it is the Vikings' at the horizon.

        A city in hand is better than the hope of one, or else an army would threaten many and take none.
        """
        features, held = self.changing(boards), boards[HELD][:, self.cities]
        falls = {
            side: self._trust[side]
            * (self._turns[ENEMY[side]] > 0)
            / (1 + np.exp(-self._steady[side] - self._score(side, CHANGING, features[side])))
            for side in SIDES
        }
        chances: Array = held * (1 - falls[VIKINGS]) + (1 - held) * falls[ENGLISH]
        return chances

    def lead(self, boards: Array, chances: Array) -> tuple[Array, Array]:
        """By how much the Vikings can expect to pass the score of a Treaty, and how far that may be off."""
        score = chances.sum(axis=1) + boards[POINTS].sum(axis=1) + self.goals.legends
        return score - (TREATY_SCORE - 0.5), np.sqrt((chances * (1 - chances)).sum(axis=1) + 0.25)

    def values(self, boards: Array) -> Array:
        """In the last round only the score of a Treaty counts, so whoever trails takes risks."""
        chances, held = self.prospects(boards), boards[HELD][:, self.cities]
        lead, doubt = self.lead(boards, chances)
        if self.clock.is_last:
            lead = lead * (0.3 + 0.7 / doubt)
        elif self.goals.legends <= 0:  # with no city at a round's end, the Vikings lose at once
            lead = lead - self.weights["rout"] * (1 - held * chances).prod(axis=1) ** DOMINO
        values: Array = lead + (0.75 * chances + 0.25 * held) @ self._extra + boards[WORTH].sum(axis=1)
        values += self._hazards(boards, held, chances)
        if self.goals.church:
            values += self.goals.church * (np.maximum(held, 0.7 * chances) @ self._churches)
        return values

    def _hazards(self, boards: Array, held: Array, chances: Array) -> Array:
        """A garrison dies with its city, and a city near English reinforcements is hard to keep for long."""
        doomed = (np.abs(chances - held) * boards[WORTH][:, self.cities]).sum(axis=1)
        depots = ((1 - held) * self._marks) @ self._sway[self.cities]
        remote = (chances * (USUAL_DEPOTS - depots)).sum(axis=1)
        hazards: Array = self.weights["remote"] * self.clock.future * remote - self.weights["doom"] * doomed
        return hazards


class _Setting:
    """Content that a cache can hold by identity."""

    def __init__(self, content: England) -> None:
        self.content = content

    def __hash__(self) -> int:
        return id(self.content)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _Setting) and other.content is self.content


@lru_cache(maxsize=8)
def _judge(
    setting: _Setting, weights: tuple[tuple[str, float], ...], clock: Clock, goals: Goals, attacker: Side
) -> Judge:
    return Judge(setting.content, dict(weights), clock, goals, attacker)


def judge(content: England, weights: Weights, clock: Clock, goals: Goals, attacker: Side) -> Judge:
    """The decisions of one turn share a judge, and with it the shires that it has measured."""
    return _judge(_Setting(content), tuple(weights.items()), clock, goals, attacker)
