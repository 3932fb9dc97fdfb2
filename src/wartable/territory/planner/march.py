"""A plan in the making: stacks go from conquest to conquest, and each step is noted as a plan of its own."""

from array import array
from collections.abc import Hashable, Mapping
from typing import NamedTuple

from wartable.territory.combat import ATTACK_DICE
from wartable.territory.planner.field import Lands
from wartable.territory.planner.forces import Force, stack, victors, without
from wartable.territory.planner.outcomes import Outcomes, Plan
from wartable.territory.world import TerritoryId

HOPELESS = 0.12
"""A plan with a lower chance goes no further."""
FAIR = 0.55
NEGLIGIBLE = 0.004
"""A defeat that is less likely is not looked at."""


class Goal(NamedTuple):
    wanted: Lands
    source: TerritoryId | None = None
    """For a raid: the one stack that fights."""
    onward: int = 0
    """How many cheap conquests may follow."""
    kept: float | None = None
    """The share of its armies that stays behind in a conquest that ends the goal, if not by the threats."""


class March:
    def __init__(
        self, outcomes: Outcomes, opening: Hashable, changes: Mapping[TerritoryId, int], cards: float = 0
    ) -> None:
        """The opening changes the armies on some territories, and may use up cards."""
        self.outcomes, self.field = outcomes, outcomes.field
        field = self.field
        self.owners, self.armies = bytearray(field.owners), array("d", field.armies)
        self.hands, self.foreign = array("d", field.terms.hands), field.foreign
        self.hands[field.seat] += field.terms.conquered - cards
        for territory, change in changes.items():
            self.armies[territory] += change
        self.forces: dict[TerritoryId, Force] = {
            territory: stack(int(self.armies[territory]), field.terms.dice)
            for territory in field.front
            if self.armies[territory] > 1
        }
        self.goal = Goal(0)
        if opening not in outcomes.known:
            outcomes.known[opening] = len(outcomes.plans)
            outcomes.plans.append(Plan(opening, position=outcomes.add(self.owners, self.armies, self.hands)))
        self.number = outcomes.known[opening]
        self.chance = 1.0

    def pursue(self, goal: Goal) -> None:
        self.goal, wanted = goal, goal.wanted
        while wanted:
            chance, source, target = self._next(wanted)
            if chance < FAIR and goal.source is None:
                sizes = {territory: force.armies for territory, force in self.forces.items()}
                if (route := self.field.route(sizes, wanted, self.foreign)) and route[1] & ~wanted:
                    wanted |= route[1]
                    chance, source, target = self._next(route[1])
            if chance * self.chance < HOPELESS or self._spared(target):
                return
            wanted ^= 1 << target
            self.take(source, target, self._kept(source, target, wanted))
        for _ in range(goal.onward):
            if self.chance < 2 * HOPELESS or not self._sweep():
                return

    def _next(self, wanted: Lands) -> tuple[float, TerritoryId, TerritoryId]:
        """The surest attack on one of them. Corners come first, so that the rest stay in one piece."""
        links, best, most = self.field.links, (0.0, 0, 0), -1.0
        for source, force in self.forces.items():
            if links[source] & wanted and self.goal.source in (None, source):
                attackers = round(force.armies) - 1
                for target in self.field.neighbours[source]:
                    if wanted >> target & 1:
                        chance = self.field.chances[self.field.armies[target]][attackers]
                        rank = (
                            min(chance, 0.9) - 0.02 * (links[target] & wanted).bit_count() + attackers / 1e4
                        )
                        if rank > most:
                            best, most = (chance, source, target), rank
        return best

    def _sweep(self) -> bool:
        """Take the neighbour that seems best for its price, if there is a fair chance for any."""
        field, best, most = self.field, None, -1e9
        raided = self.outcomes.plans[self.number].taken if self.goal.source is not None else -1
        for source, force in self.forces.items():
            if field.links[source] & self.foreign and raided >> source & 1:
                attackers = round(force.armies) - 1
                for target in field.neighbours[source]:
                    if self.foreign >> target & 1:
                        chance = field.chances[field.armies[target]][attackers]
                        leads_on = bool(field.links[target] & self.foreign)
                        rank = chance * (field.appeal[target] + 3) - field.costs[target] + leads_on
                        if chance >= FAIR and rank > most and not self._spared(target):
                            best, most = (source, target), rank
        if best:
            self.take(*best, self._guard(*best))
        return bool(best)

    def _spared(self, target: TerritoryId) -> bool:
        owner = self.owners[target]
        return self.field.terms.truce and self.owners.count(owner) == 1 and owner not in self.field.resigned

    def _kept(self, source: TerritoryId, target: TerritoryId, wanted: Lands) -> float:
        """The share of the victors that stays behind, for what only the source can reach."""
        field = self.field
        if not wanted and self.goal.kept is not None and self.goal.source is not None:
            return self.goal.kept
        if not field.links[source] & wanted:
            return 0 if field.links[target] & wanted else self._guard(source, target)
        ahead = field.joined(field.links[target], wanted)
        if not ahead:
            return 1
        behind = field.joined(field.links[source], wanted & ~ahead)
        if not behind:
            return 0
        cost = field.cost(behind)
        for other, force in self.forces.items():
            if other != source and field.links[other] & behind and force.armies > cost + 2:
                return 0
        return cost / (cost + field.cost(ahead))

    def _guard(self, source: TerritoryId, target: TerritoryId) -> float:
        """The share that stays behind when nothing more is wanted: some, to guard a whole region."""
        field, foreign = self.field, self.foreign & ~(1 << target)
        if not field.links[source] & foreign:
            return 0
        if not field.links[target] & foreign:
            return 1
        if field.region_of[source] & foreign or self.goal.kept == 0:
            return 0
        behind, ahead = (
            2 + max([field.armies[near] for near in field.neighbours[own] if foreign >> near & 1])
            for own in (source, target)
        )
        return behind / (behind + ahead)

    def take(self, source: TerritoryId, target: TerritoryId, kept: float) -> None:
        outcomes, field, defender = self.outcomes, self.field, self.owners[target]
        force = self.forces.pop(source)
        won = victors(force, field.armies[target])
        staying = round(min(kept * won.armies, max(0, won.armies - ATTACK_DICE)))
        key, shorter = (self.number, source, target, staying), outcomes.plans[self.number]
        new, setback = key not in outcomes.known, shorter.position
        if new and self.chance * (1 - won.chance) > NEGLIGIBLE:
            setback = self._defeat(source, target)
        self._occupy(source, target, won, staying)
        self.hands[field.seat] += not (shorter.taken or field.terms.conquered)
        if defender not in self.owners:
            self._plunder(defender, target)
        self.chance *= won.chance
        if new:
            outcomes.known[key] = len(outcomes.plans)
            attacks, taken = (*shorter.attacks, (source, target)), field.foreign ^ self.foreign
            position = outcomes.add(self.owners, self.armies, self.hands)
            plan = Plan(
                shorter.opening, self.goal, attacks, taken, self.chance, position, setback, self.number
            )
            outcomes.plans.append(plan)
        self.number = outcomes.known[key]

    def _defeat(self, source: TerritoryId, target: TerritoryId) -> int:
        """The position after a typical defeat: the stack is spent, and has killed less than it should."""
        armies, defenders = self.armies[:], self.armies[target]
        due = (armies[source] - 1) * defenders / (self.field.costs[target] - 1)
        armies[target] = max(1, 0.3 * defenders, defenders - 0.7 * due)
        armies[source] = 1 + (armies[source] > 3) / 2
        return self.outcomes.add(self.owners, armies, self.hands)

    def _occupy(self, source: TerritoryId, target: TerritoryId, won: Force, staying: int) -> None:
        """The larger part of the victors keeps the spread of their numbers."""
        self.owners[target] = self.field.seat
        self.foreign ^= 1 << target
        if not staying:
            self.forces[target], self.armies[target], self.armies[source] = won, won.armies, 1
            return
        main, other, detached = target, source, staying
        if staying > won.armies / 2:
            main, other, detached = source, target, round(won.armies) - staying - 1
        self.forces[main], self.forces[other] = without(won, detached), stack(detached + 1, won.dice)
        self.armies[main] = self.forces[main].armies
        self.armies[other] = won.armies + 1 - self.armies[main]

    def _plunder(self, defender: int, target: TerritoryId) -> None:
        terms, seat = self.field.terms, self.field.seat
        self.hands[seat] += self.hands[defender] * terms.plunder
        self.hands[defender] = 0
        # The hand counts the card that this turn will bring.
        if terms.full_hand and self.hands[seat] - 1 > terms.full_hand:
            while self.hands[seat] - 1 >= terms.full_hand:
                self.hands[seat] -= 3
                self.armies[target] += terms.set_value
            self.forces[target] = stack(round(self.armies[target]), terms.dice)
