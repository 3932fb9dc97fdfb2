"""What a bot thinks that attacks and powers are worth. It weighs effects, so it can use any pack's units."""

from functools import lru_cache

from wartable.games.banners import abilities, combat
from wartable.games.banners.appraisal import DECISIVE, Appraisal, Forecast, Ground, forecast
from wartable.games.banners.effects import outcomes
from wartable.games.banners.essences import Moment, ignores, is_ready, size, triggered
from wartable.games.banners.harm import curable, landing
from wartable.games.banners.movement import footing_of
from wartable.games.banners.routes import Situation, routes
from wartable.games.banners.scenario import GROUND, LETTERS, POISON, WATER
from wartable.games.banners.state import NOT_SLIPPING, Unit, card_of, life
from wartable.games.banners.terrain import Footing
from wartable.games.banners.vocabulary import (
    Bonus,
    Cure,
    Dash,
    Dice,
    Effect,
    Heal,
    Poison,
    Power,
    Pull,
    Push,
    Reshape,
    Stun,
    Summon,
    Swap,
    Teleport,
    Wound,
)
from wartable.hexgrid.coordinates import Direction
from wartable.hexgrid.grid import Space

WOUND = 3.5
"""The worth of a wound on a unit that is not known yet."""
THRIFT = 2.0
"""What a power with few uses must gain beyond the usual."""


@lru_cache(maxsize=4096)
def _lone_slide(ground: Footing, space: Space, steps: int, way: Direction) -> tuple[int, int]:
    """On an empty field: in how many ways the slide can end, and the fewest dice that it costs."""
    ends = routes(Situation(ground, space, steps, way, (), (), (), ())).values()
    return len(ends), min((route.dice for route in ends), default=0)


class Tactics(Appraisal):
    def attack(self, unit: Unit, target: Unit, special: Power | None) -> float:
        play = self.play
        expected = self.strike(unit, target, special)
        value = self.loss(target, expected)
        for other in combat.victims(play, unit, target, special)[1:]:
            loss = self.loss(other, self.strike(unit, other, special))
            value += -loss if other in self.army else loss
        sequels = [(unit, target, special)] if special and special.effects else []
        sequels += [(unit, target, own) for own in triggered(play, "attacks", unit)]
        sequels += [(target, unit, own) for own in triggered(play, "attacked", target)]
        for source, other, sequel in sequels:
            for hit, chance in ((True, expected.hit - expected.defeat / 2), (False, 1 - expected.hit)):
                moment = Moment(other, combat.element_of(play, unit, special), hit)
                if is_ready(play, source, sequel, moment):
                    value += chance * self.power(source, sequel, moment)
        if special and unit not in play.state.attacked:
            return value * special.times - (THRIFT if special.uses else 0)
        return value

    def strike(self, unit: Unit, target: Unit, special: Power | None) -> Forecast:
        play = self.play
        power, defense = combat.pools(play, unit, target, special)
        most = combat.most_wounds(play, unit, target, special)
        return forecast(play.content.die, power.dice, defense.dice, life(play, target), most)

    def best_attack(self, unit: Unit) -> float:
        return max([self.attack(unit, *opening) for opening in combat.openings(self.play, unit)], default=0)

    def ability(self, unit: Unit, power: Power, space: Space | None) -> float:
        value = -THRIFT if power.uses else 0.0
        if space is None:
            return value + self.power(unit, power, Moment())
        for effect in power.effects:
            if isinstance(effect, Reshape):
                value += self.reshaping(space, LETTERS[effect.into])
            elif isinstance(effect, Teleport):
                value += self.leap(unit, space)
            elif isinstance(effect, Summon):
                distances, at = self.play.content.grid.distances(space), self.play.state.at
                value += THRIFT + self.play.content.cards[effect.unit].cost / min(
                    distances[at[enemy]] for enemy in self.enemies
                )
        return value + self.power(unit, power, Moment(self.play.state.unit_at(space)))

    def best_use(self, unit: Unit, power: Power) -> float:
        return max([0, *(self.ability(unit, power, at) for at in abilities.picks(self.play, unit, power))])

    def power(self, source: Unit, power: Power, moment: Moment) -> float:
        value = 0.0
        for effect, unit in outcomes(self.play, source, power, moment):
            ours = self.play.state.owners[unit] == self.seat
            value += self.benefit(source, effect, unit, moment) * (1 if ours else -1)
        if power.roll:
            return value * forecast(self.play.content.die, power.roll, 0, 1).hit
        return value

    def benefit(self, source: Unit, effect: Effect, unit: Unit, moment: Moment) -> float:
        """What the effect is worth to the unit that it reaches."""
        play, state = self.play, self.play.state
        match effect:
            case Bonus():
                return self.bonus(effect, unit) * size(play, effect, source, moment.other)
            case Wound(amount=amount):
                left = life(play, unit)
                return -self.loss(unit, Forecast(min(amount, left), amount >= left, 1))
            case Dice(amount=amount):
                return -self.dice_loss(unit, amount)
            case Heal(amount=amount):
                return min(amount, state.wounds[unit]) * self.wound(unit)
            case Poison():
                return -self.poisoning(unit)
            case Stun() if not state.stunned[unit] and not ignores(play, unit, "stun"):
                return -0.2 * self.worth(unit)
            case Cure():
                worth = {"poison": self.wound(unit), "stun": 0.2 * self.worth(unit)}
                return sum(worth[what] for what in curable(play, unit, effect))
            case Push(amount=amount):
                return self.shove(source, unit, amount)
            case Pull(amount=amount):
                return self.shove(source, unit, -amount)
            case Swap():
                return self.swap(source, unit)
            case Dash() if not state.may_move and not (state.may_attack and combat.attacks(play)):
                return 0.5
        return 0.0

    def will_attack(self, unit: Unit) -> bool:
        """Whether it is one of the seat's that can still attack this turn."""
        state = self.play.state
        if unit == state.active:
            return state.may_attack and bool(combat.openings(self.play, unit))
        fresh = state.owners[unit] == self.seat and unit not in state.activated
        return fresh and any(self.could_reach(unit, state.at[enemy]) for enemy in self.enemies)

    def bonus(self, bonus: Bonus, unit: Unit) -> float:
        """The worth to the unit of one point of it."""
        state, die = self.play.state, self.play.content.die
        ours = state.owners[unit] == self.seat
        if bonus.stat == "defense":
            attackers = self.enemies if ours else [friend for friend in self.army if self.will_attack(friend)]
            coming = sum(self.could_reach(attacker, state.at[unit]) for attacker in attackers)
            in_time = bonus.lasts != "turn" or not ours
            return in_time * min(2, coming) * 0.6 * float(die.chance("shield")) * self.wound(unit)
        if bonus.stat == "power":
            in_time = bonus.lasts != "turn" or self.will_attack(unit)
            return in_time * float(die.chance("sword")) * WOUND * (1.5 if unit == state.active else 1)
        fresh = unit not in state.activated or (unit == state.active and state.may_move)
        return 0.4 * (bonus.lasts != "turn" or (ours and fresh))

    def poisoning(self, unit: Unit) -> float:
        safe = self.play.state.poisoned[unit] or ignores(self.play, unit, "poison")
        return 0.0 if safe else self.dice_loss(unit, 2)

    def sliding(self, unit: Unit, space: Space, way: Direction) -> float:
        """The loss from having to slide on next turn, as far as the terrain decides it."""
        if way == NOT_SLIPPING:
            return 0.0
        ends, dice = _lone_slide(footing_of(self.play, unit), space, card_of(self.play, unit).move, way)
        return (1.5 if ends == 1 else 0.5) + self.dice_loss(unit, dice)

    def shove(self, source: Unit, unit: Unit, hexes: int) -> float:
        play, content = self.play, self.play.content
        landed = landing(play, unit, source, hexes)
        if landed is None:
            return 0.0
        here, there = play.state.at[unit], landed.space
        loss = self.dice_loss(unit, landed.dice) + 1.5 * self.sliding(unit, there, landed.slipping)
        ground = footing_of(play, unit).terrain[there]
        loss += self.poisoning(unit) if ground == POISON else 2.0 * (ground == WATER)
        prizes = {*content.prizes, *dict(content.crystals)}
        loss += 5.0 * ((here in prizes) - (there in prizes))
        loss += DECISIVE * (
            self.intrudes(unit) - (self.portals_count and there == content.portals[self.seat])
        )
        # An archer is better near, and a fighter far.
        return -loss - (0.5 if (hexes < 0) == (card_of(play, unit).range > 2) else -0.3)

    def leap(self, unit: Unit, space: Space) -> float:
        """The gain from standing there instead. An attack that is open from here is made first."""
        if unit == self.play.state.active and self.will_attack(unit):
            return 0.0
        ground = Ground(self, unit)
        return ground.value(space) - ground.value(self.play.state.at[unit])

    def swap(self, source: Unit, unit: Unit) -> float:
        here, there = self.play.state.at[source], self.play.state.at[unit]
        own = Ground(self, source)
        gain = own.value(there) - own.value(here)
        if self.play.state.owners[unit] != self.seat:
            return -gain - DECISIVE * self.intrudes(unit)
        friend = Ground(self, unit)
        gain += friend.value(here) - friend.value(there)
        fresh = unit not in self.play.state.activated
        distances = self.play.content.grid.distances
        fronts = [
            min(distances(space)[self.play.state.at[enemy]] for enemy in self.enemies)
            for space in (here, there)
        ]
        return gain + 0.5 * fresh * (fronts[1] - fronts[0]) - 0.3

    def reshaping(self, space: Space, into: str) -> float:
        """Bad ground is wanted in the way of enemies that walk, and good ground in one's own."""
        state, distances = self.play.state, self.play.content.grid.distances(space)
        walkers = [enemy for enemy in self.enemies if not card_of(self.play, enemy).flying]
        theirs = min((distances[state.at[enemy]] for enemy in walkers), default=99)
        ours = min(distances[state.at[friend]] for friend in self.army)
        if state.terrain[space] == into:
            return 0.0
        if into == GROUND:
            return 0.5 * (ours == 1)
        return 0.2 * (4 - theirs) + 0.1 * min(ours, 2) if theirs <= min(3, ours + 1) else 0.0
