"""Where each enemy could strike in its next turn, and how hard."""

from collections.abc import Callable, Iterator
from functools import cache, lru_cache, partial
from typing import NamedTuple, TypeAlias

from wartable.games.banners import combat
from wartable.games.banners.essences import ignores, is_spent, triggered
from wartable.games.banners.hard.odds import Blows, Toll
from wartable.games.banners.hard.survey import Survey
from wartable.games.banners.movement import footing_of, move_of
from wartable.games.banners.routes import beside
from wartable.games.banners.scenario import GROUND, LARGEST_MAP
from wartable.games.banners.state import NOT_SLIPPING, Banners, Unit, card_of
from wartable.games.banners.terrain import screen
from wartable.games.banners.vocabulary import Bonus, Dice, Power, Pull, Push, Target, Wound
from wartable.hexgrid.bits import Bits, layout
from wartable.hexgrid.grid import Grid, Space

Exposure: TypeAlias = tuple[Blows, ...]
"""What each foe could deal to a unit."""


@lru_cache(maxsize=1 << 14)
def in_range(grid: Grid, terrain: str, space: Space, reach: int, sight: bool) -> Bits:
    """The hexes between which and this one an attack can pass, as far as the terrain decides it (BB-39)."""
    cells = layout(grid)
    if reach == 1:
        return cells.of(beside(grid, space))
    near = [other for other, far in enumerate(grid.distances(space)) if 0 < far <= reach]
    return cells.of(other for other in near if not (sight and screen(grid, terrain, space, other)))


@lru_cache(maxsize=4096)
def _covered(grid: Grid, terrain: str, stands: Bits, reach: int, sight: bool) -> Bits:
    zone = 0
    for space in layout(grid).spaces(stands):
        zone |= in_range(grid, terrain, space, reach, sight)
    return zone


def shoves(power: Power | None) -> bool:
    return power is not None and any(isinstance(effect, (Push, Pull)) for effect in power.effects)


class Foe(NamedTuple):
    unit: Unit
    toll: Toll
    weight: float
    """The part of its best attack that is feared."""
    weapons: list[tuple[Bits, Callable[[Unit], Blows]]]
    """The strongest first: the hexes that it could strike, and what it would deal to each of our units."""
    shoves: Bits
    """The hexes from which it could push or pull a unit."""


class Burst(NamedTuple):
    """What a foe does to the units near it when it is defeated."""

    foe: int
    zone: Bits
    blows: Blows


class Shelter(NamedTuple):
    """An Essence that gives nearby friends more Defense. Whom it covers depends on the plan."""

    bearer: Unit
    name: str
    within: int
    dice: int


def _shelter(bearer: Unit, power: Power) -> Shelter | None:
    if power.when == "always" and power.target and power.target.within and not power.condition:
        bonus, friends = power.effects[0], Target(side="friend", within=power.target.within)
        if isinstance(bonus, Bonus) and power.target == friends and bonus == Bonus("defense", bonus.amount):
            return Shelter(bearer, power.name, power.target.within, bonus.amount)
    return None


class Threats:
    def __init__(self, survey: Survey, settled: list[Unit]) -> None:
        """Only the `settled` units, which will move no more this turn, count as standing in anyone's way."""
        self.survey, play, cells = survey, survey.play, survey.cells
        powers = [(unit, power) for unit in survey.army for power in card_of(play, unit).powers]
        self.shelters = [shelter for unit, power in powers if (shelter := _shelter(unit, power))]
        self.later = self._next_turn()
        walls = cells.of(play.state.at[unit] for unit in settled)
        self.stands = {enemy: self._stands(enemy, walls) for enemy in survey.enemies}
        self.armed = self._with_crystals()
        strongest = sorted(survey.enemies, key=lambda enemy: -card_of(play, enemy).power)
        self.foes = [self._foe(enemy) for enemy in strongest]
        self.number = {enemy: number for number, enemy in enumerate(strongest)}
        self.bursts = [burst for enemy in strongest for burst in self._bursts(enemy)]
        home = cells.bit[survey.home] * survey.portals_count
        self.raiders = [self.number[enemy] for enemy in strongest if self.stands[enemy] & home]
        """The numbers of the foes that could be on the seat's Portal after their next move."""
        self.pins: dict[Space, int] = {}
        """For each hex, a bit for each foe that would have to leave an engagement there to attack another."""
        for number, enemy in enumerate(strongest):
            if card_of(play, enemy).range == 1 and not ignores(play, enemy, "free-attacks"):
                for space in beside(play.content.grid, play.state.at[enemy]):
                    self.pins[space] = self.pins.get(space, 0) | 1 << number

    def exposure(self, unit: Unit, space: Space) -> Exposure:
        bit, found = self.survey.cells.bit[space], []
        for foe in self.foes:
            for zone, blows in foe.weapons:
                if zone & bit:
                    found.append(blows(unit))
                    break
            else:
                found.append(())
        return tuple(found)

    def _bursts(self, enemy: Unit) -> Iterator[Burst]:
        play = self.survey.play
        for power in triggered(play, "defeated", enemy):
            for effect in power.effects:
                target = power.target_of(effect)
                if (
                    isinstance(effect, Dice | Wound)
                    and target.who == "all"
                    and target.side in ("enemy", None)
                ):
                    zone = self.survey.cells.disc(play.state.at[enemy], target.within or LARGEST_MAP)
                    dice = effect.amount * (2 if isinstance(effect, Wound) else 1)
                    yield Burst(self.number[enemy], zone, ((dice, 0, effect.amount),))

    def _next_turn(self) -> Banners:
        """The position without this turn's bonuses, and with the enemy taken to have had a run-up."""
        later = self.survey.play.copy()
        state = later.state
        state.boosts = tuple(boost for boost in state.boosts if boost.lasts != "turn")
        state.moved = [0 if owner == self.survey.seat else 4 for owner in state.owners]
        return later

    def _stands(self, enemy: Unit, walls: Bits) -> Bits:
        """Where its move could end. Ice is taken for ground, where a Slipping unit has half of its move."""
        later = self.later
        ground, steps = footing_of(later, enemy), move_of(later, enemy)
        if later.state.slipping[enemy] != NOT_SLIPPING:
            steps //= 2
        return ground.reach(later.state.at[enemy], steps, walls, ground.ice)

    def _with_crystals(self) -> Banners:
        """With an enemy on each free crystal that one of them could take before the others attack."""
        armed, survey = self.later.copy(), self.survey
        for at, _ in armed.content.crystals:
            takers = [enemy for enemy, stands in self.stands.items() if stands & survey.cells.bit[at]]
            if takers and at not in armed.state.at:
                armed.state.at[min(takers, key=survey.worth)] = at
        return armed

    def _foe(self, enemy: Unit) -> Foe:
        later, survey, card = self.later, self.survey, card_of(self.later, enemy)
        covered = partial(_covered, later.content.grid, later.content.terrain, self.stands[enemy])
        powers = [power for power in card.powers if not is_spent(later, enemy, power)]

        def force(special: Power | None) -> int:
            dice = card.power if special is None or special.power is None else special.power
            return dice * (special.times if special else 1)

        attacks = [None, *(power for power in powers if power.when == "special")]
        weapons: list[tuple[Bits, Callable[[Unit], Blows]]] = []
        struck = shoved = 0
        for special in sorted(attacks, key=force, reverse=True):
            reach = combat.range_of(later, enemy, special)
            zone = covered(reach, not special or special.sight)
            if zone & ~struck:
                weapons.append((zone, cache(partial(self._blows, enemy, special, reach))))
            struck |= zone
            shoved |= zone * shoves(special)
        for power in powers:
            if power.when == "ability" and power.target and shoves(power):
                shoved |= covered(power.target.within or LARGEST_MAP, False)
        at, owners = later.state.at, later.state.owners
        others = survey.cells.of(at[other] for other in survey.enemies if owners[other] != owners[enemy])
        weight = survey.fear * (survey.weights["distraction"] if struck & others else 1)
        return Foe(enemy, survey.tolls[enemy], weight, weapons, shoved)

    def _blows(self, enemy: Unit, special: Power | None, reach: int, unit: Unit) -> Blows:
        """Without any shelter. One that fights hand to hand is first put next to the unit."""
        armed, at = self.armed, self.armed.state.at
        start = at[enemy]
        if reach == 1:
            around = armed.content.grid.around[at[unit]]
            at[enemy] = next((near for near in around if armed.state.terrain[near] == GROUND), start)
        power, defense = combat.pools(armed, enemy, unit, special)
        most = combat.most_wounds(armed, enemy, unit, special)
        at[enemy] = start
        if names := [shelter.name for shelter in self.shelters]:
            defense = combat.Pool(defense.base, [it for it in defense.modifiers if it[0] not in names])
        return ((power.dice, defense.dice, most),) * (special.times if special else 1)
