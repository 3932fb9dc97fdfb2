"""The worth of a plan for the whole army: what it deals, what it holds, and the enemy's reply."""

from collections.abc import Iterator
from typing import NamedTuple

from wartable.games.banners.hard.deeds import Aid
from wartable.games.banners.hard.odds import Blows, defended
from wartable.games.banners.hard.orders import Order, Plan
from wartable.games.banners.hard.reply import Reply
from wartable.games.banners.hard.threats import Threats, shoves
from wartable.games.banners.state import Unit, card_of
from wartable.games.banners.vocabulary import MOST_DICE

SHOVE = 0.75
"""The chance that a push or a pull clears a Portal."""


class Help(NamedTuple):
    source: Unit
    aid: Aid
    target: Unit


class Scales:
    def __init__(self, threats: Threats) -> None:
        self.threats, self.foes = threats, threats.foes
        self.survey = survey = threats.survey
        self.at, self.distances = survey.play.state.at, survey.play.content.grid.distances
        self.reply = Reply(threats)
        self.counters = {
            raider: [self._counter(unit, self.foes[raider].unit) for unit in survey.army]
            for raider in threats.raiders
        }

    def value(self, plan: Plan) -> float:
        survey, (blows, _) = self.survey, self.assault(plan)
        value, standing = 0.0, []
        for number, foe in enumerate(self.foes):
            loss, stands = foe.toll[blows[number]]
            value += loss
            standing.append(stands)
        for order in plan:
            value += order.value
            if order.end in survey.portals:
                value += survey.victory * self.lasts(order, standing)
        for number, zone, burst in self.threats.bursts:
            for order in plan if blows[number] else ():
                if zone & survey.cells.bit[order.end]:
                    value -= (1 - standing[number]) * survey.mishap(order.unit, burst)
        if plan[0].claims:
            value += sum(map(max, zip(*[order.claims for order in plan], strict=True)))
        if self.counters:
            value -= survey.weights["home"] * survey.ruin * self.peril(plan, blows)
        return value - self.reply.loss(plan, standing)

    def assault(self, plan: Plan) -> tuple[list[Blows], list[Help]]:
        """The blows that fall on each foe, once each aid is given where it helps most."""
        number, foes = self.threats.number, self.foes
        blows: list[Blows] = [()] * len(foes)
        helpers, helps = [], []
        for order in plan:
            if strike := order.strike:
                blows[number[strike.target]] += strike.blows
            if order.aid:
                helpers.append((order, order.aid))
        for helper, aid in helpers if any(blows) else ():
            most, best = 0.0, None
            ways = (
                self._spurs(plan, helper, aid, blows)
                if aid.is_for_a_friend
                else self._marks(helper, aid, blows)
            )
            for target, foe, changed in ways:
                if (gain := foes[foe].toll[changed][0] - foes[foe].toll[blows[foe]][0]) > most:
                    most, best = gain, (target, foe, changed)
            if best:
                target, foe, changed = best
                blows[foe] = changed
                helps.append(Help(helper.unit, aid, target))
        return blows, helps

    def _marks(self, helper: Order, aid: Aid, blows: list[Blows]) -> Iterator[tuple[Unit, int, Blows]]:
        """Each foe that the aid can reach before or after the move, and the blows that then fall on it."""
        before, after = self.distances(self.at[helper.unit]), self.distances(helper.end)
        for number, taken in enumerate(blows):
            if taken:
                unit = self.foes[number].unit
                if min(before[self.at[unit]], after[self.at[unit]]) <= aid.within:
                    yield unit, number, defended(taken, aid.dice)

    def _spurs(
        self, plan: Plan, helper: Order, aid: Aid, blows: list[Blows]
    ) -> Iterator[tuple[Unit, int, Blows]]:
        """The same for each friend that attacks, with the foe on which the stronger blow falls."""
        before, after = self.distances(self.at[helper.unit]), self.distances(helper.end)
        for order in plan:
            if not order.strike or order is helper:
                continue
            start, number = self.at[order.unit], self.threats.number[order.strike.target]
            blow, taken = order.strike.blows[0], blows[number]
            if min(before[start], after[start], after[order.end]) <= aid.within and blow in taken:
                place, stronger = taken.index(blow), (min(MOST_DICE, blow[0] + aid.dice), blow[1], blow[2])
                yield order.unit, number, (*taken[:place], stronger, *taken[place + 1 :])

    def lasts(self, order: Order, standing: list[float]) -> float:
        """The chance that the unit is still on its hex when every foe has had a try at it."""
        chance, bit = 1.0, self.survey.cells.bit[order.end]
        blows: Blows = ()
        for foe, stands, exposure in zip(self.foes, standing, order.exposure, strict=True):
            blows += exposure if stands > 0.3 else ()
            chance *= 1 - SHOVE * stands * bool(foe.shoves & bit)
        return chance * self.survey.tolls[order.unit][blows][1]

    def peril(self, plan: Plan, blows: list[Blows]) -> float:
        """The chance that the likeliest raider takes the seat's Portal and outlives those that guard it."""
        worst = 0.0
        for raider, counters in self.counters.items():
            taken = blows[raider]
            for order, counter in zip(plan, counters, strict=True):
                if order.guards:
                    taken += counter
            worst = max(worst, self.foes[raider].toll[taken][1])
        for order in plan:
            if order.end == self.survey.home:
                return worst * (1 - self.lasts(order, [1.0] * len(blows)))
        return worst

    def _counter(self, unit: Unit, raider: Unit) -> Blows:
        """What the unit could do to an enemy on its Portal. A shove counts as three more dice."""
        card = card_of(self.survey.play, unit)
        power = card.power + 3 * any(map(shoves, card.powers))
        return ((power, card_of(self.survey.play, raider).defense, MOST_DICE),)
