"""Finds the orders, one for each unit, that together do best against the enemy's reply."""

from wartable.core.strategy import Weights
from wartable.games.banners.hard.orders import Order, Plan, orders_of, standing_order
from wartable.games.banners.hard.scales import Scales
from wartable.games.banners.hard.survey import Survey
from wartable.games.banners.hard.threats import Threats
from wartable.games.banners.state import Banners, Unit
from wartable.games.banners.turn import activate, still_to_slide, waiting_units

SWEEPS = 2
"""How often each unit's order is reconsidered."""
ASSAULTS = 2
"""From how many all-out attacks, each on another enemy, the search starts."""


class Planner:
    """The plan for the rest of the turn. The play must not change afterwards."""

    def __init__(self, play: Banners, weights: Weights) -> None:
        self.play, state = play, play.state
        self.survey = survey = Survey(play, state.turn, weights)
        self.waiting = waiting_units(play, state.turn)
        """The units that it may yet activate."""
        mobile = [*self.waiting, state.active] if state.may_move or state.dash else self.waiting
        self.threats = Threats(survey, [unit for unit in survey.army if unit not in mobile])
        self.scales = Scales(self.threats)
        self.orders = [self._orders(unit) for unit in survey.army]
        self._keep_to_the_cap()
        self.plan = self._search()
        self.blows, self.helps = self.scales.assault(self.plan)

    def _orders(self, unit: Unit) -> list[Order]:
        if unit not in self.waiting and unit != self.play.state.active:
            return [standing_order(self.threats, unit)]
        trial = self.play.copy()
        if unit in self.waiting:
            activate(trial, unit)
        return orders_of(self.threats, trial)

    def _keep_to_the_cap(self) -> None:
        """Where not all may act, those that would gain least by it rest. The Slipping cannot (BB-22)."""
        cap, army = self.play.content.activations, self.survey.army
        if cap is None or (room := cap - len(self.play.state.activated)) >= len(self.waiting):
            return
        sliding = still_to_slide(self.play, self.waiting)
        rest = [standing_order(self.threats, unit) for unit in army]
        slots = [army.index(unit) for unit in self.waiting if unit not in sliding]
        slots.sort(key=lambda slot: -self._improve(rest[:], slot))
        for slot in slots[max(0, room - len(sliding)) :]:
            self.orders[slot] = [rest[slot]]
            self.waiting.remove(army[slot])

    def _search(self) -> Plan:
        """One unit alone gains little by attacking or by holding back, so it starts from all doing either."""
        starts = [self._start(None)]
        if sum(len(orders) > 1 for orders in self.orders) > 1:
            targets = {order.strike.target for orders in self.orders for order in orders if order.strike}
            starts += sorted(map(self._start, sorted(targets)), key=self.scales.value)[-ASSAULTS:]
        return max(starts, key=self._climb)

    def _start(self, target: Unit | None) -> Plan:
        """Each unit's order by itself: the safest, or else its best attack, on that target if it can."""
        tolls = self.survey.tolls

        def appeal(order: Order) -> float:
            value, danger = order.value + sum(order.claims), tolls[order.unit][sum(order.exposure, ())][0]
            if target is None:
                return value - danger
            if strike := order.strike:
                value += tolls[strike.target][strike.blows][0] * (4 if strike.target == target else 2)
            return value - danger / 4

        plan: Plan = []
        for orders in self.orders:
            taken = [order.end for order in plan]
            plan.append(max([order for order in orders if order.end not in taken] or orders, key=appeal))
        return plan

    def _climb(self, plan: Plan) -> float:
        """Better the plan one order at a time, until no unit can or the sweeps are used up."""
        slots = [slot for slot, orders in enumerate(self.orders) if len(orders) > 1]
        value, settled = self.scales.value(plan), 0
        for slot in slots * SWEEPS:
            before, value = value, self._improve(plan, slot)
            settled = 1 if value > before else settled + 1
            if settled == len(slots):
                break
        return value

    def _improve(self, plan: Plan, slot: int) -> float:
        """Give one unit its best order, with the others' as they are, and return the plan's worth."""
        best, most = plan[slot], self.scales.value(plan)
        taken = [order.end for order in plan if order is not best]
        for order in self.orders[slot]:
            if order is not best and order.end not in taken:
                plan[slot] = order
                if (value := self.scales.value(plan)) > most + 1e-9:
                    best, most = order, value
        plan[slot] = best
        return most
