"""The search for each decision of a turn. It plans the whole rest of the turn, and takes the first step."""

from collections.abc import Hashable, Iterator, Mapping, Sequence
from typing import NamedTuple

from wartable.core.strategy import Weights
from wartable.territory.actions import Attack, Fortify
from wartable.territory.planner.field import Field
from wartable.territory.planner.goals import campaigns, launches, raids, threatened
from wartable.territory.planner.march import Goal, March
from wartable.territory.planner.outcomes import Outcomes, Plan
from wartable.territory.world import TerritoryId


class Choice(NamedTuple):
    value: float
    plan: Plan
    wins: bool


class Deployment(NamedTuple):
    """New armies by territory, in the order in which they are placed."""

    armies: tuple[tuple[TerritoryId, int], ...]
    depot: TerritoryId | None = None
    guards: bool = False
    """Whether the first are there to defend, whatever the others do."""


class Search:
    def __init__(self, field: Field, weights: Weights) -> None:
        self.field, self.weights = field, weights

    def _outcomes(self) -> Outcomes:
        return Outcomes(self.field, self.weights)

    def _explore(self, outcomes: Outcomes, opening: Hashable, changes: Mapping[TerritoryId, int]) -> None:
        moved = sum(change for change in changes.values() if change > 0)
        for goal in (*campaigns(self.field, moved), *raids(self.field, changes)):
            March(outcomes, opening, changes).pursue(goal)

    def attack(self, forced: Sequence[Attack] = ()) -> Choice:
        """The best plan, which may be to stop; or the best that begins with one of those forced."""
        outcomes = self._outcomes()
        self._explore(outcomes, None, {})
        for attack in forced:
            March(outcomes, None, {}).take(attack.source, attack.target, 0)
        return Choice(*next(entry for entry in outcomes.ranked() if entry[1].attacks or not forced))

    def advance(self, source: TerritoryId, target: TerritoryId) -> Choice:
        """The plan's opening is how many more armies move in."""
        spare, outcomes = self.field.armies[source] - 1, self._outcomes()
        for more in (spare, 0):
            self._explore(outcomes, more, {source: -more, target: more})
        ranked = outcomes.ranked()
        between = {spare - 1, spare - 2, 3 * spare // 4, spare // 2, spare // 4}.intersection(range(1, spare))
        if not between:
            return Choice(*ranked[0])
        outcomes = self._outcomes()
        for more in sorted(between):
            for goal in _leading_goals(ranked):
                March(outcomes, more, {source: -more, target: more}).pursue(goal)
        return Choice(*max(ranked[0], outcomes.ranked()[0], key=lambda entry: entry[0]))

    def deploy(self, reserve: int, cards: float = 0, guard: bool = True) -> Choice:
        """The plan's opening is a `Deployment`. `cards` have been traded for the reserve."""
        field, outcomes = self.field, self._outcomes()
        everywhere = dict.fromkeys(field.front, reserve)
        goals = [*campaigns(field, reserve), *raids(field, everywhere, each_once=True)]
        for goal in goals:
            for wish in launches(field, goal, reserve):
                self._try(outcomes, wish, goal, cards)
        ranked = outcomes.ranked()
        best = Choice(*ranked[0])
        if not guard or not field.front:
            return best
        # Would some of them do more good at the weak spots that this plan leaves?
        some, guarded = max(1, reserve // 3), self._outcomes()
        for spot in self._weak_spots(outcomes, best.plan, some):
            for goal in _leading_goals(ranked):
                wish = {spot: some}
                for territory, armies in launches(field, goal, reserve - some)[0].items():
                    wish[territory] = wish.get(territory, 0) + armies
                self._try(guarded, wish, goal, cards, guards=wish[spot] == some)
        return (
            max(best, Choice(*guarded.ranked()[0]), key=lambda choice: choice.value)
            if guarded.plans
            else best
        )

    def _try(
        self, outcomes: Outcomes, wish: dict[TerritoryId, int], goal: Goal, cards: float, guards: bool = False
    ) -> None:
        for armies, depot in self._within_room(wish):
            opening = Deployment(tuple(item for item in armies.items() if item[1]), depot, guards)
            March(outcomes, opening, armies, cards).pursue(goal)

    def _within_room(
        self, wish: dict[TerritoryId, int]
    ) -> Iterator[tuple[dict[TerritoryId, int], TerritoryId | None]]:
        """Where room is limited: the wish with its overflow put elsewhere, and the wish with a new depot."""
        field, room, price = self.field, self.field.terms.room, self.field.terms.depot_price
        if room is None or all(armies <= room[territory] for territory, armies in wish.items()):
            yield wish, None
            return
        reserve, main = sum(wish.values()), max(wish, key=wish.__getitem__)
        if price and reserve > price + 1 and room[main] < wish[main]:
            yield {main: reserve - price}, main
        placed = {}
        for territory in (*wish, *sorted(field.own, key=lambda own: -threatened(field, own))):
            if territory not in placed:
                placed[territory] = min(reserve, room[territory], wish.get(territory, reserve))
                reserve -= placed[territory]
        yield placed, None

    def _weak_spots(self, planned: Outcomes, plan: Plan, armies: int) -> list[TerritoryId]:
        outcomes = self._outcomes()
        owners, before, hands = planned.position(plan.position)
        for territory in self.field.front:
            after = before[:]
            after[territory] += armies
            outcomes.add(owners, after, hands)
        ranked = sorted(zip(outcomes.judged(), self.field.front, strict=True), reverse=True)
        return [territory for _, territory in ranked[:2]]

    def standing(self, changes: Sequence[Mapping[TerritoryId, int]]) -> list[float]:
        """The chance to win after each of these changes, if the turn ended there."""
        outcomes = self._outcomes()
        for number, change in enumerate(changes):
            March(outcomes, number, change)
        return outcomes.judged()

    def move(self, moves: Sequence[Fortify], depth: Mapping[TerritoryId, int]) -> Fortify | None:
        """The best of the moves, each with all its armies or with some; `None` if none helps."""
        tried = [
            Fortify(move.source, move.target, amount)
            for move in moves
            if depth[move.target] < max(1, depth[move.source])
            for amount in sorted({move.amount, (move.amount + 1) // 2, (move.amount + 3) // 4})
            if amount == move.amount or not depth[move.source]
        ]
        # The appraisal tells idle armies from those at the front, but not how far they have to go.
        ends = [self._destination(move.target, depth) for move in tried]
        pairs = zip(tried, ends, strict=True)
        stay, *values = self.standing(
            [{}, *({move.source: -move.amount, end: move.amount} for move, end in pairs)]
        )
        gains = [(value - stay) / (1 + depth[move.target]) for value, move in zip(values, tried, strict=True)]
        return tried[gains.index(max(gains))] if gains and max(gains) > 0 else None

    def _destination(self, territory: TerritoryId, depth: Mapping[TerritoryId, int]) -> TerritoryId:
        while depth[territory]:
            nearer = [near for near in self.field.neighbours[territory] if depth[near] < depth[territory]]
            territory = max(nearer, key=self.field.armies.__getitem__)
        return territory


def _leading_goals(ranked: Sequence[tuple[float, Plan, bool]]) -> list[Goal]:
    """The goals of the two best plans that have different ones."""
    goals = [*dict.fromkeys(plan.goal for _, plan, _ in ranked[:30] if plan.goal)]
    return goals[:2] or [Goal(0)]
