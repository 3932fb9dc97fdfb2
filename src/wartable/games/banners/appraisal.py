"""What a bot thinks that units and hexes are worth, in points of cost, going by the content."""

from functools import cached_property, lru_cache
from typing import NamedTuple

from wartable.core.actions import Seat
from wartable.games.banners.combat import element_of
from wartable.games.banners.essences import ignores
from wartable.games.banners.movement import footing_of
from wartable.games.banners.scenario import ICE, POISON, WATER, Portal, Slay, Survive
from wartable.games.banners.state import NO_UNIT, Banners, Unit, card_of, in_play, life
from wartable.games.banners.terrain import Footing, footing, screen
from wartable.games.banners.vocabulary import MOST_DICE, Bonus, Card, Condition, Crystal
from wartable.hexgrid import dice
from wartable.hexgrid.grid import Space
from wartable.hexgrid.paths import cheapest

DECISIVE = 150.0
"""The worth of what wins or loses the game."""
CAUTION = 0.18
"""The part of the enemy's possible attacks on a hex that is expected to come."""
CROWD = 1.5
"""How much more for each further enemy player: whoever steps forward first is everyone's target."""
ENVY = 3
"""How steeply a rival matters less for being weaker than the strongest."""
MARCH = 8
"""The most hexes further that it goes to meet the strongest."""
COVER = 0.5
EAGERNESS = 0.7
"""For each hex nearer to where the unit wants to be."""
DETOURS = {WATER: 2, ICE: 1, POISON: 4}


class Forecast(NamedTuple):
    wounds: float
    defeat: float
    hit: float


@lru_cache(maxsize=8192)
def forecast(die: dice.Die, power: int, defense: int, left: int, most: int = MOST_DICE) -> Forecast:
    odds = dice.capped(dice.wound_odds(die, power, defense, "sword"), most)
    mean = dice.mean(dice.capped(odds, left))
    return Forecast(float(mean), float(dice.at_least(odds, left)), float(dice.at_least(odds, 1)))


@lru_cache(maxsize=4096)
def approach(ground: Footing, goal: Space) -> list[int]:
    """About how many steps each hex is from the goal. Where there is no way, more than a straight line."""

    def steps_into(here: Space) -> list[tuple[Space, int]]:
        cost = 1 + DETOURS.get(ground.terrain[here], 0) * (here != goal)
        return [(near, cost) for near in ground.leads_from[here]]

    costs = cheapest([goal], steps_into).costs
    return [costs.get(space, 10 + far) for space, far in enumerate(ground.grid.distances(goal))]


def reach_of(card: Card) -> int:
    return max([card.range, *(power.range or 0 for power in card.powers if not power.uses)])


class Appraisal:
    """One seat's view of the position."""

    def __init__(self, play: Banners, seat: Seat) -> None:
        self.play, self.seat = play, seat
        state, goals = play.state, play.content.goals
        self.army, self.enemies = state.army(seat), state.enemies(seat)
        self.leaders = [goal.unit for goal in goals if isinstance(goal, Slay)]
        self.portals_count = Portal() in goals
        survivors = [goal.seat for goal in goals if isinstance(goal, Survive)]
        self.waits = seat in survivors
        """Whether time is on its side."""
        patience = max(0.0, 1 - (play.round - state.last_wound) / 5)
        self.caution = CAUTION * (1 if self.waits else patience / 2 if survivors else patience)
        self.caution *= 1 + CROWD * (len(in_play(play)) - 2)

    @cached_property
    def menace(self) -> list[float]:
        """By seat, how much it matters to hurt that player. Piling on the weakest helps the strongest."""
        play, state = self.play, self.play.state
        found, rivals = [1.0] * len(state.points), [seat for seat in in_play(play) if seat != self.seat]
        if len(rivals) > 1:
            forces = {seat: sum(life(play, unit) + 2 for unit in state.army(seat)) for seat in rivals}
            for seat in rivals:
                found[seat] = (forces[seat] / max(1, *forces.values())) ** ENVY
        return found

    def worth(self, unit: Unit) -> float:
        state = self.play.state
        worth = card_of(self.play, unit).cost * (3 if state.cards[unit] in self.leaders else 1)
        return worth * self.menace[state.owners[unit]]

    def wound(self, unit: Unit) -> float:
        """The worth of one of its HP. Most of the rest of its worth goes with the last."""
        return 0.7 * self.worth(unit) / card_of(self.play, unit).hp

    def loss(self, unit: Unit, expected: Forecast) -> float:
        value = expected.wounds * self.wound(unit) + expected.defeat * 0.5 * self.worth(unit)
        if self.intrudes(unit):
            value += DECISIVE * (expected.defeat + expected.wounds / life(self.play, unit)) / 2
        return value

    def dice_loss(self, unit: Unit, count: int) -> float:
        """That of attack dice with no defence."""
        return self.loss(unit, forecast(self.play.content.die, count, 0, life(self.play, unit)))

    def intrudes(self, unit: Unit) -> bool:
        """Whether it is an enemy on the seat's Portal."""
        state = self.play.state
        at_home = state.at[unit] == self.play.content.portals[self.seat]
        return at_home and self.portals_count and state.owners[unit] != self.seat

    def could_reach(self, unit: Unit, space: Space) -> bool:
        """Whether the unit might attack that hex after a move."""
        card = card_of(self.play, unit)
        return self.play.content.grid.distances(space)[self.play.state.at[unit]] <= card.move + reach_of(card)

    def crystal(self, crystal: Crystal) -> float:
        """The worth of holding it, by the units that its bonuses would count against."""
        value, die = 0.0, self.play.content.die
        for power in crystal.powers:
            for effect in power.effects:
                if not isinstance(effect, Bonus) or effect.stat not in ("power", "defense"):
                    value += 2
                    continue
                attacking = effect.stat == "power"
                share = self._share(power.condition, attacking) * self._share(effect.condition, attacking)
                chance = float(die.chance("sword" if attacking else "shield"))
                value += 1.5 * share * min(3, abs(effect.amount)) * chance * len(self.army)
        return value

    def _share(self, condition: Condition | None, attacking: bool) -> float:
        share, play = 1.0, self.play
        if condition and condition.other and condition.other.biome:
            biomes = [card_of(play, enemy).biome for enemy in self.enemies]
            share *= sum(biome in condition.other.biome for biome in biomes) / len(biomes)
        if condition and condition.element:
            elements = [element_of(play, unit, None) for unit in (self.army if attacking else self.enemies)]
            share *= sum(element in condition.element for element in elements) / len(elements)
        return share


class Threat(NamedTuple):
    at: Space
    distances: list[int]
    move: int
    range: int
    wounds: float


class Ground:
    """What each hex is worth to one of the seat's units, apart from what it can do there this turn."""

    def __init__(self, appraisal: Appraisal, unit: Unit) -> None:
        self.appraisal, self.unit = appraisal, unit
        self.play = play = appraisal.play
        self.card, self.footing = card_of(play, unit), footing_of(play, unit)
        self.threats = [self._threat(enemy) for enemy in appraisal.enemies]
        self.fears_poison = not ignores(play, unit, "poison")
        self.prizes = self._prizes()
        self.aims = self._aims()

    def _threat(self, enemy: Unit) -> Threat:
        play, card = self.play, card_of(self.play, enemy)
        at, stunned = play.state.at[enemy], play.state.stunned[enemy]
        power = max(0, card.power - 2) if stunned else card.power
        expected = forecast(play.content.die, power, self.card.defense, self.card.hp).wounds
        distances = list(play.content.grid.distances(at))
        return Threat(at, distances, 0 if stunned else card.move, reach_of(card), expected)

    def _prizes(self) -> dict[Space, float]:
        """Crystals, hexes that score, and Portals."""
        appraisal, content = self.appraisal, self.play.content
        prizes = {space: appraisal.crystal(crystal) for space, crystal in content.crystals}
        for space in content.prizes:
            prizes[space] = prizes.get(space, 0) + 8 + 2 * max(self.play.state.points)
        for seat in in_play(self.play) if appraisal.portals_count else ():
            portal = content.portals[seat]
            if seat != appraisal.seat:
                survival = max(0.0, 1 - self.exposure(portal) / life(self.play, self.unit))
                prizes[portal] = DECISIVE * survival**2
            elif any(threat.distances[portal] <= threat.move for threat in self.threats):
                guards = sum(appraisal.could_reach(friend, portal) for friend in appraisal.army)
                prizes[portal] = 40 / max(1, guards) ** 2 + 4
        return prizes

    def _aims(self) -> list[tuple[list[int], int, float]]:
        """Where it would like to be: the steps to each place, how near is near enough, and a head start."""
        appraisal, state, content = self.appraisal, self.play.state, self.play.content
        lasting = footing(content.grid, content.terrain, self.footing.gait)
        intruders = [enemy for enemy in appraisal.enemies if appraisal.intrudes(enemy)]
        if appraisal.waits and not intruders:
            return [(approach(lasting, content.portals[appraisal.seat]), 3, 0.0)]
        aims = []
        for enemy in intruders or appraisal.enemies:
            start = 3.0 * (state.cards[enemy] in appraisal.leaders)
            start -= MARCH * (1 - appraisal.menace[state.owners[enemy]])
            aims.append((approach(lasting, state.at[enemy]), self.card.range, start))
        for space, value in self.prizes.items():
            holder = state.unit_at(space)
            if value > 3 and space not in content.portals and holder in (NO_UNIT, self.unit):
                way = approach(lasting, space)
                if way[state.at[self.unit]] <= min(way[state.at[friend]] for friend in appraisal.army) + 1:
                    aims.append((way, 0, min(value, 6.0)))
        return aims

    def exposure(self, space: Space) -> float:
        """The wounds to expect if every enemy that can attack the hex does. Cover counts against archers."""
        wounds, content = 0.0, self.play.content
        for at, distances, move, reach, expected in self.threats:
            if distances[space] <= move + reach:
                hidden = (
                    reach > 1 and distances[space] > 1 and screen(content.grid, content.terrain, at, space)
                )
                wounds += expected * COVER if hidden else expected
        return wounds

    def value(self, space: Space) -> float:
        appraisal, left = self.appraisal, life(self.play, self.unit)
        wound = appraisal.wound(self.unit)
        value = self.prizes.get(space, 0.0)
        value -= appraisal.caution * wound * min(self.exposure(space), left + 1.0) * (1 + 1 / left)
        value -= EAGERNESS * min([max(0, way[space] - near) - start for way, near, start in self.aims])
        ground = self.footing.terrain[space]
        if self.play.state.terrain[space] == POISON and self.fears_poison:
            value -= 1.5 * wound
        elif ground in (WATER, ICE):
            value -= 0.6
        return value
