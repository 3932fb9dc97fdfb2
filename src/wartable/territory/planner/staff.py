"""Turns the search's plans into the next action, with a reason for it."""

from collections.abc import Sequence
from typing import Any

from wartable.core.actions import Done, Seat
from wartable.core.messages import Message, message
from wartable.core.strategy import Advice, Weights
from wartable.territory.actions import Advance, Attack, Fortify, Reinforce
from wartable.territory.combat import ATTACK_DICE
from wartable.territory.planner.field import Field, Lands, lands
from wartable.territory.planner.march import March
from wartable.territory.planner.outcomes import Outcomes
from wartable.territory.planner.search import Choice, Deployment, Search
from wartable.territory.planner.terms import Terms
from wartable.territory.reach import is_one_circuit
from wartable.territory.state import TerritoryPlay, depths
from wartable.territory.world import TerritoryId

SURE = 0.85
"""With this chance, an attack is pressed to its end without another look."""
LONG = 8
"""So is a likely attack on this many defenders, which would take many throws."""


class Staff:
    def __init__(self, play: TerritoryPlay, seat: Seat, terms: Terms, weights: Weights) -> None:
        self.play, self.field = play, Field(play, seat, terms)
        self.search = Search(self.field, weights)

    def features(self) -> list[Weights]:
        """Each seat's, if the turn ended now."""
        outcomes = Outcomes(self.field, {})
        March(outcomes, None, {})
        features = outcomes.appraisal().features()
        return [
            {name: float(row[0, seat]) for name, row in features.items()}
            for seat in range(len(self.field.realms))
        ]

    def station(self, reserve: int) -> Advice:
        """One army during set-up, where a good part of those still to come would do most."""
        front = self.field.front or self.field.own
        values = self.search.standing([{territory: (reserve + 1) // 2} for territory in front])
        best = front[values.index(max(values))]
        return Advice(Reinforce(best, 1), message("hint.station", territory=best))

    def reinforce(self, choice: Choice) -> Advice:
        deployment: Deployment = choice.plan.opening
        territory, amount = deployment.armies[0]
        attacks = any(source == territory for source, _ in choice.plan.attacks)
        if attacks and not deployment.guards:
            reason = self._reason("place", choice, territory, territory=territory, amount=amount)
        else:
            reason = message("hint.place.guard", territory=territory, amount=amount)
        return Advice(Reinforce(territory, amount), reason)

    def attack(self, actions: Sequence[Any]) -> Advice:
        attacks, may_stop = [action for action in actions if type(action) is Attack], Done() in actions
        if not attacks:
            return Advice(Done(), message("hint.no-attack"))
        choice = self.search.attack(() if may_stop else attacks)
        if not choice.plan.attacks and (walkovers := self._walkovers(attacks)):
            choice = self.search.attack(walkovers)
        if not choice.plan.attacks:
            return Advice(Done(), message("hint.stop"))
        source, target = choice.plan.attacks[0]
        attackers, defenders = self.field.armies[source] - 1, self.field.armies[target]
        chance = self.field.chances[defenders][attackers]
        press = attackers > 1 and (chance >= SURE or (defenders >= LONG and chance > 0.5))
        attack = Attack(source, target, min(ATTACK_DICE, attackers), 1 if press else None)
        if not may_stop and chance < 0.5:
            return Advice(attack, message("hint.attack.forced", target=target))
        return Advice(attack, self._reason("attack", choice, target, target=target, odds=_percent(chance)))

    def _walkovers(self, attacks: Sequence[Attack]) -> list[Attack]:
        """Where some land is out of reach, the appraisal may see no victory, and would wait for ever."""
        if self.field.world.derived(is_one_circuit):
            return []
        armies = self.field.armies
        return [attack for attack in attacks if armies[attack.source] > LONG + 3 * armies[attack.target]]

    def advance(self, most: Advance) -> Advice:
        source, target, least = self.play.locals.source, self.play.locals.target, self.play.locals.attack
        behind, ahead = source in self.field.front, target in self.field.front
        if behind and ahead:
            choice = self.search.advance(source, target)
            amount, goes_on = least + choice.plan.opening, {own for own, _ in choice.plan.attacks}
            kind = "on" if target in goes_on else "back" if source in goes_on else "share"
        elif behind or ahead:
            amount, kind = (least, "dead-end") if behind else (most.amount, "safe")
        else:
            depth = depths(self.play, self.field.seat)
            amount, kind = most.amount if depth[target] <= depth[source] else least, "nearer"
        return Advice(
            Advance(amount), message(f"hint.advance.{kind}", source=source, target=target, amount=amount)
        )

    def fortify(self, actions: Sequence[Any]) -> Advice:
        depth = depths(self.play, self.field.seat)
        move = self.search.move([action for action in actions if type(action) is Fortify], depth)
        if move is None:
            return Advice(Done(), message("hint.no-move"))
        key = "hint.move.guard" if not depth[move.source] else "hint.move.forward"
        return Advice(move, message(key, source=move.source, target=move.target, amount=move.amount))

    def _reason(self, step: str, choice: Choice, start: TerritoryId, **values: object) -> Message:
        """The message `hint.STEP.AIM`, for the greatest thing to which the attacks from there lead."""
        attacks, reached = choice.plan.attacks, {start}
        for source, target in attacks:
            if source in reached:
                reached.add(target)
        aim, named = self._aim(choice, lands(reached) & self.field.foreign)
        chance = _percent(choice.plan.chance)
        return message(f"hint.{step}.{aim}", **values, **named, count=len(attacks), chance=chance)

    def _aim(self, choice: Choice, reached: Lands) -> tuple[str, dict[str, object]]:
        field, taken = self.field, choice.plan.taken
        if choice.wins:
            return "win", {}
        for seat, realm in enumerate(field.realms):
            if realm & reached and not realm & ~taken:
                return "eliminate", {"seat": seat}
        touched = [pair for pair in zip(field.world.regions, field.regions, strict=True) if pair[1] & reached]
        for region, whole in touched:
            if not whole & field.foreign & ~taken:
                return "region", {"region": region.name}
        for region, whole in touched:
            if (holder := field.holder(whole)) not in (None, *field.resigned):
                return "break", {"region": region.name, "seat": holder}
        return "ground" if field.terms.conquered else "card", {}


def _percent(chance: float) -> int:
    """Never 0 or 100: dice promise nothing."""
    return min(99, max(1, round(100 * chance)))
