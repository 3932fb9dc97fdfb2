"""How the bot looks ahead: a sketch of the campaign on which every battle goes as it usually does.

A large army beats a small one at little cost, and can cross Valhalla in a turn. So a position is judged
after each rival's largest army has run as far as it profits, and the bot's own has answered.
"""

from collections.abc import Callable
from functools import cache, lru_cache, partial
from typing import NamedTuple, TypeAlias

from wartable.core.actions import Seat
from wartable.games.riskape.risk import most_defence
from wartable.games.riskape.state import Campaign, in_play, strength, team
from wartable.games.riskape.summon import territory_yield
from wartable.games.riskape.victory import starting_homelands
from wartable.territory.dice import Dice
from wartable.territory.odds import quick_odds
from wartable.territory.state import NOBODY
from wartable.territory.world import TerritoryId

TURNS_OF_INCOME = 3
"""A territory is worth what it summons in so many turns."""
STARTING_HOMELAND = 5
VITAL_HOMELAND = 40
"""One without which its General loses."""
VICTORY = 80
EVEN_SIEGE = 1.1
"""The ratio of armies at which a castle falls half the time."""
SIEGE_COST = 0.7
"""What a conqueror loses on hexes for each token of the defender."""
SURE_ENOUGH = 0.62
LONGEST_RUN = 7
Conquest: TypeAlias = tuple[TerritoryId, float, float]
"""A target, the cost and the chance."""


class Sketch(NamedTuple):
    owners: list[Seat]
    armies: list[float]

    def moved(self, source: TerritoryId, target: TerritoryId, amount: float) -> "Sketch":
        armies = self.armies[:]
        armies[source] -= amount
        armies[target] += amount
        return Sketch(self.owners, armies)

    def conquered(self, source: TerritoryId, target: TerritoryId, cost: float) -> "Sketch":
        """All but one move in."""
        owners, armies = self.owners[:], self.armies[:]
        owners[target], armies[target], armies[source] = owners[source], max(1, armies[source] - cost - 1), 1
        return Sketch(owners, armies)


@cache
def _throws(dice: Dice) -> Callable[[int, int], tuple[float, float]]:
    return lru_cache(maxsize=16384)(partial(quick_odds, dice=dice))


class Outlook:
    """Judges sketches for one seat."""

    stops_at_victory = False

    def __init__(self, play: Campaign, seat: Seat) -> None:
        state, seats = play.state, range(play.rules.players)
        self.seat = seat
        self.territories = territories = range(len(state.owners))
        self.now = Sketch(state.owners, [strength(play, territory) for territory in territories])
        self.neighbours, self.generals = play.content.neighbours, play.content.generals
        self.dice = Dice(3, most_defence(play))
        self.homes = starting_homelands(play)
        self.homes_decide = play.content.terms.endgame == "homelands"
        self.teams = [team(play, other) for other in seats]
        distinct = list(dict.fromkeys(self.teams))
        self.team_of, self.team_count = [distinct.index(each) for each in self.teams], len(distinct)
        self.later = [other for other in (*seats[seat + 1 :], *seats[:seat]) if in_play(play, other)]
        self.yields = [[territory_yield(play, other, at) for at in territories] for other in seats]
        vital = [leader.home for leader in state.leaders]
        self.worth: list[list[float]] = [
            [
                TURNS_OF_INCOME * yields[at]
                + STARTING_HOMELAND * (at in self.homes)
                + VITAL_HOMELAND * (at in vital and state.owners[at] == other)
                for at in territories
            ]
            for other, yields in enumerate(self.yields)
        ]
        self.homes_near = [[near for near in ring if near in self.homes] for ring in self.neighbours]
        self._throws = _throws(self.dice)
        self._values: dict[tuple[float, ...], float] = {}

    def siege(
        self, attacker: Seat, attackers: float, defender: Seat, defenders: float
    ) -> tuple[float, float]:
        """The chance to take a Homeland on hexes, and what it costs."""
        chance = attackers**4 / (attackers**4 + (EVEN_SIEGE * defenders) ** 4)
        return chance, SIEGE_COST * min(defenders, 0.8 * attackers)

    def battle(self, sketch: Sketch, source: TerritoryId, target: TerritoryId) -> tuple[float, float]:
        """The chance to conquer, and what it costs."""
        owners, armies = sketch
        if armies[source] < 2:
            return 0, 0
        if self.generals[target] and owners[target] != NOBODY:
            return self.siege(owners[source], armies[source], owners[target], armies[target])
        return self._throws(round(armies[source]) - 1, round(armies[target]))

    def foreign(self, sketch: Sketch, territory: TerritoryId) -> list[TerritoryId]:
        owners = sketch.owners
        friends = self.teams[owners[territory]]
        return [near for near in self.neighbours[territory] if owners[near] not in friends]

    def _best_prize(self, owners: list[Seat], armies: list[float], army: TerritoryId) -> Conquest | None:
        """Nearly all of the bot's time goes here, so `battle` is written out."""
        seat, attackers, best, best_gain = owners[army], armies[army], None, 0.0
        if attackers < 2:
            return None
        friends, worth, fighters = self.teams[seat], self.worth[seat], round(attackers) - 1
        for target in self.neighbours[army]:
            if (owner := owners[target]) in friends:
                continue
            defenders, prize = armies[target], worth[target]
            if owner != NOBODY and self.generals[target]:
                chance, cost = self.siege(seat, attackers, owner, defenders)
            else:
                chance, cost = self._throws(fighters, round(defenders))
            if chance >= SURE_ENOUGH:
                if owner != NOBODY:
                    prize += 0.7 * (self.worth[owner][target] + defenders)
                gain = chance * prize - cost
                for home in self.homes_near[target]:
                    if owners[home] != seat and 2 * armies[home] < attackers:
                        gain += 4
                if gain > best_gain:
                    best, best_gain = (target, cost, chance), gain
        return best

    def run(self, sketch: Sketch, army: TerritoryId) -> list[tuple[Sketch, float]]:
        """The sketch after each conquest of an army that takes the best prize at hand, and its chance."""
        steps: list[tuple[Sketch, float]] = []
        while len(steps) < LONGEST_RUN and (best := self._best_prize(*sketch, army)):
            target, cost, chance = best
            sketch, army = sketch.conquered(army, target, cost), target
            steps.append((sketch, chance))
        return steps

    def take_turn(self, sketch: Sketch, seat: Seat) -> float:
        """The seat's largest army at the front gets its new tokens and runs, which changes the sketch.

        Returns the chance that all of it succeeds.
        """
        owners, armies = sketch
        friends, yields, army, largest, income, at = self.teams[seat], self.yields[seat], None, -1.0, 0, -1
        for _ in range(owners.count(seat)):
            at = owners.index(seat, at + 1)
            income += yields[at]
            if armies[at] > largest:
                for near in self.neighbours[at]:
                    if owners[near] not in friends:
                        army, largest = at, armies[at]
                        break
        likelihood = 1.0
        if army is None:
            return likelihood
        armies[army] += income
        for _ in range(LONGEST_RUN):
            if not (best := self._best_prize(owners, armies, army)):
                break
            target, left = best[0], armies[army] - best[1] - 1
            owners[target], armies[target], armies[army] = seat, left if left > 1 else 1, 1
            army, likelihood = target, likelihood * best[2]
            if target in self.homes and self.stops_at_victory and self.winners(sketch):
                break
        return likelihood

    def winners(self, sketch: Sketch) -> tuple[Seat, ...]:
        owners = sketch.owners
        holder = owners[self.homes[0]]
        holders = self.teams[holder] if self.homes_decide and holder != NOBODY else ()
        for home in self.homes:
            if owners[home] not in holders:
                return ()
        return holders

    def lead(self, sketch: Sketch) -> float:
        """How far the seat's team is ahead, in tokens."""
        totals, armies, worth, team_of = [0.0] * self.team_count, sketch.armies, self.worth, self.team_of
        for at, owner in enumerate(sketch.owners):
            if owner != NOBODY:
                totals[team_of[owner]] += armies[at] + worth[owner][at]
        if winners := self.winners(sketch):
            totals[team_of[winners[0]]] += VICTORY
        own = totals.pop(team_of[self.seat])
        return own - (max(totals) + sum(totals) / len(totals)) / 2

    def judged(self, sketch: Sketch) -> float:
        if self.seat in self.winners(sketch):
            return self.lead(self.now) + 3 * VICTORY
        at_once, sketch = self.lead(sketch), Sketch(sketch.owners[:], sketch.armies[:])
        for seat in self.later:
            self.take_turn(sketch, seat)
        after_rivals = self.lead(sketch)
        self.take_turn(sketch, self.seat)
        return 0.2 * at_once + 0.5 * after_rivals + 0.3 * self.lead(sketch)

    def value(self, sketch: Sketch) -> float:
        """What it is worth to end the turn like this."""
        key = (*sketch.owners, *sketch.armies)
        if (value := self._values.get(key)) is None:
            self._values[key] = value = self.judged(sketch)
        return value

    def settled(self, sketch: Sketch, may_fortify: bool) -> float:
        """The same, after the best of a few Fortify moves that join or shift the largest armies."""
        held = [at for at, owner in enumerate(sketch.owners) if owner == self.seat]
        largest = sorted(held, key=sketch.armies.__getitem__, reverse=True)[: 2 * may_fortify]
        moves = [
            sketch.moved(source, target, sketch.armies[source] - 1)
            for source in largest
            for target in self.neighbours[source]
            if sketch.armies[source] > 2 and target in held and (self.generals[target] or target in largest)
        ]
        return max(map(self.value, (sketch, *moves)))
