"""What the enemy's next turn can be expected to cost, if a plan is carried out."""

from functools import lru_cache

from wartable.games.banners.hard.deeds import Aid, aid_of
from wartable.games.banners.hard.odds import ONE_DIE, Blows, Toll, defended
from wartable.games.banners.hard.orders import Plan
from wartable.games.banners.hard.threats import Exposure, Threats
from wartable.games.banners.state import card_of
from wartable.games.banners.vocabulary import MOST_DICE

COMPANY = 3
"""Beyond so many friends who share a unit's danger, more are no comfort."""


@lru_cache(maxsize=4096)
def _sheltered(exposure: Exposure, dice: int) -> Exposure:
    return tuple(defended(blows, dice) for blows in exposure)


def _aided(blows: Blows, aid: Aid) -> Blows:
    if not aid.is_for_a_friend:
        return defended(blows, aid.dice)
    (power, defense, most), *others = blows
    return ((min(MOST_DICE, power + aid.dice), defense, most), *others)


class Reply:
    """In its methods, `standing` is each foe's chance to outlive the plan's attacks."""

    def __init__(self, threats: Threats) -> None:
        self.threats, self.foes = threats, threats.foes
        self.survey = survey = threats.survey
        self.distances = survey.play.content.grid.distances
        self.tolls = [survey.tolls[unit] for unit in survey.army]
        self.aids = [
            (number, aid)
            for number, foe in enumerate(self.foes)
            for power in card_of(survey.play, foe.unit).powers
            if power.when == "ability" and (aid := aid_of(power))
        ]

    def loss(self, plan: Plan, standing: list[float]) -> float:
        """The foes spread their attacks or gang up. Units that face them together can hit back."""
        exposures = self._exposures(plan)
        each = [
            self._ganging_up(toll, exposure, standing)
            for toll, exposure in zip(self.tolls, exposures, strict=True)
        ]
        worst = max(self._spreading(plan, exposures, standing), *each)
        company = min(COMPANY, sum(each) / worst - 1) if worst else 0
        return worst * (1 - self.survey.weights["company"] * company)

    def _ganging_up(self, toll: Toll, exposure: Exposure, standing: list[float]) -> float:
        """The loss if every foe that can attacks this one unit."""
        taken: Blows = ()
        lost = total = 0.0
        for number, blows in enumerate(exposure):
            if blows:
                after = toll[taken + blows][0]
                total += (after - lost) * standing[number] * self.foes[number].weight
                if standing[number] > 0.5:
                    taken, lost = taken + blows, after
        return total

    def _spreading(self, plan: Plan, exposures: list[Exposure], standing: list[float]) -> float:
        """The loss if each foe in turn makes the attack that adds most to it, and gives its aid."""
        taken: list[Blows] = [()] * len(plan)
        lost, tolls, total, pinned = [0.0] * len(plan), self.tolls, 0.0, 0
        for order in plan:
            pinned |= order.pins
        for number, attacks in enumerate(zip(*exposures, strict=True)):
            foe, most, victim = self.foes[number], 0.0, -1
            pin = self.survey.weights["pin"] * foe.toll[ONE_DIE][0] if pinned >> number & 1 else 0
            for slot, blows in enumerate(attacks):
                if blows:
                    gain = tolls[slot][taken[slot] + blows][0] - lost[slot]
                    if pin and not plan[slot].pins >> number & 1:
                        gain -= pin
                    if gain > most:
                        most, victim = gain, slot
            total += most * standing[number] * foe.weight
            if most and standing[number] > 0.5:
                taken[victim] += attacks[victim]
                lost[victim] = tolls[victim][taken[victim]][0]
        for number, aid in self.aids:
            total += self._aiding(plan, taken, number, aid) * standing[number] * self.foes[number].weight
        return total

    def _aiding(self, plan: Plan, taken: list[Blows], number: int, aid: Aid) -> float:
        """The most that a foe's aid adds to the blows taken. It is assumed to reach any of its friends."""
        stands, most = self.threats.stands[self.foes[number].unit], 0.0
        for order, toll, blows in zip(plan, self.tolls, taken, strict=True):
            if blows and (aid.is_for_a_friend or stands & self.survey.cells.disc(order.end, aid.within)):
                most = max(most, toll[_aided(blows, aid)][0] - toll[blows][0])
        return most

    def _exposures(self, plan: Plan) -> list[Exposure]:
        exposures = [order.exposure for order in plan]
        for bearer, _, within, dice in self.threats.shelters:
            distances = self.distances(plan[self.survey.army.index(bearer)].end)
            for slot, order in enumerate(plan):
                if 0 < distances[order.end] <= within:
                    exposures[slot] = _sheltered(exposures[slot], dice)
        return exposures
