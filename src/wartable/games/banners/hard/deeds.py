"""What one unit's attacks and Abilities would be worth from each hex. Like hexes share an answer."""

from collections.abc import Iterator
from typing import NamedTuple

from msgspec import Struct

from wartable.games.banners import abilities, combat, movement
from wartable.games.banners.essences import triggered
from wartable.games.banners.hard.odds import Blows
from wartable.games.banners.hard.survey import Survey
from wartable.games.banners.hard.threats import in_range, shoves
from wartable.games.banners.harm import heading, landing
from wartable.games.banners.roster import roster
from wartable.games.banners.routes import Route
from wartable.games.banners.sight import unobstructed
from wartable.games.banners.state import Banners, Unit
from wartable.games.banners.tactics import Tactics
from wartable.games.banners.vocabulary import Bonus, Power, Swap
from wartable.hexgrid.bits import Bits


class Strike(Struct, frozen=True, eq=False):
    target: Unit
    special: Power | None
    blows: Blows
    extra: float
    """The worth of all that it does beside wounding the target."""


class Aid(NamedTuple):
    """An Ability that gives a friend more Power, or an enemy less Defense, for this turn."""

    name: str
    is_for_a_friend: bool
    dice: int
    within: int


def aid_of(power: Power) -> Aid | None:
    target, bonus = power.picks(), power.effects[0]
    if not (target and target.within and isinstance(bonus, Bonus)):
        return None
    if power.effects != (Bonus(bonus.stat, bonus.amount),) or power.condition or power.uses or power.roll:
        return None
    kind = (target.side, bonus.stat, bonus.amount > 0)
    helps = kind in (("friend", "power", True), ("enemy", "defense", False))
    return Aid(power.name, target.side == "friend", bonus.amount, target.within) if helps else None


class Deeds:
    def __init__(self, survey: Survey, trial: Banners) -> None:
        """The trial is a position of its own, in which the unit is the active one."""
        self.survey, self.trial, self.unit = survey, trial, trial.state.active
        self.tactics, self.moved = Tactics(trial, survey.seat), trial.state.moved[self.unit]
        self.run_up = roster(trial)[self.unit].run_up
        self.powers = [
            power
            for power in abilities.left_to_use(trial, self.unit)
            if power.target and power.target.who in ("one", "all") and not aid_of(power)
        ]
        self.openings = [*self._openings()] if trial.state.may_attack else []
        self.strikes: dict[object, Strike | None] = {}
        self.uses: dict[object, float] = {}

    def after(self, route: Route) -> tuple[float, list[Strike]]:
        """The worth of its Abilities at the end of the route, and the attacks from there."""
        state, unit, bit = self.trial.state, self.unit, self.survey.cells.bit[route.end]
        state.at[unit], state.slipping[unit] = route.end, route.slipping
        state.moved[unit] = self.moved + len(route.path)
        strikes = []
        for stands, enemy, special in self.openings:
            if stands & bit and (strike := self._strike(enemy, special)):
                strikes.append(strike)
        return sum(map(self._ability, self.powers)), strikes

    def _openings(self) -> Iterator[tuple[Bits, Unit, Power | None]]:
        """For each weapon and enemy, the hexes from which the attack could be made."""
        play, content, cells = self.trial, self.trial.content, self.survey.cells
        start = play.state.at[self.unit]
        units = cells.of(play.state.at) ^ cells.bit[start]
        distances, steps = content.grid.distances(start), movement.steps_left(play)
        for special in combat.weapons(play, self.unit):
            reach, sight = combat.range_of(play, self.unit, special), not special or special.sight
            for enemy in self.survey.enemies:
                if distances[at := play.state.at[enemy]] <= steps + reach:
                    stands = in_range(content.grid, content.terrain, at, reach, sight)
                    yield stands & unobstructed(cells, at, reach, units) if sight else stands, enemy, special

    def _strike(self, enemy: Unit, special: Power | None) -> Strike | None:
        play, state, unit = self.trial, self.trial.state, self.unit
        here = state.at[unit]
        likeness = (
            enemy,
            special and (special.name, self._angle(special, enemy)),
            state.terrain[here],
            min(state.moved[unit], self.run_up),
            here in play.content.grid.around[state.at[enemy]],
            here if here in self.survey.prizes else None,
        )
        if likeness not in self.strikes:
            refused = combat.objection(play, unit, enemy, special)
            self.strikes[likeness] = None if refused else self._weighed(enemy, special)
        return self.strikes[likeness]

    def _weighed(self, enemy: Unit, special: Power | None) -> Strike:
        play, unit, tactics, weights = self.trial, self.unit, self.tactics, self.survey.weights
        times = special.times - play.state.used.count((unit, special.name)) if special else 1
        power, defense = combat.pools(play, unit, enemy, special)
        blow = (power.dice, defense.dice, combat.most_wounds(play, unit, enemy, special))
        extra = 0.0
        if special or triggered(play, "attacks", unit) or triggered(play, "attacked", enemy):
            plain = tactics.loss(enemy, tactics.strike(unit, enemy, special))
            extra = tactics.attack(unit, enemy, special) - plain * (
                1 if unit in play.state.attacked else times
            )
        if shoves(special) and (holding := self.survey.holding(enemy)) and landing(play, enemy, unit, 1):
            extra += holding
        if special and special.uses:
            extra -= weights["thrift"]
        return Strike(enemy, special, (blow,) * times, weights["powers"] * extra)

    def _ability(self, power: Power) -> float:
        state, most = self.trial.state, 0.0
        for space in abilities.picks(self.trial, self.unit, power):
            target = self.unit if space is None else state.unit_at(space)
            likeness = (power.name, target, self._angle(power, target))
            if likeness not in self.uses:
                self.uses[likeness] = self.tactics.ability(self.unit, power, space)
            most = max(most, self.uses[likeness])
        return self.survey.weights["powers"] * most

    def _angle(self, power: Power, target: Unit) -> int | None:
        """As much of the unit's place as the power's effects depend on: its hex, its direction or nothing."""
        at = self.trial.state.at
        groups = [*map(power.target_of, power.effects), *filter(None, [power.also])]
        if any(it.who == "all" and it.around == "self" for it in groups) or Swap() in power.effects:
            return at[self.unit]
        return heading(self.trial.content.grid, at[self.unit], at[target]) if shoves(power) else None
