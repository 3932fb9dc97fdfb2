"""Powers and treasures that a player chooses to use: when each is offered, and what it does."""

from collections.abc import Callable
from typing import Literal, TypeAlias

from msgspec.structs import replace

from wartable.core.procedure import Call, Flow
from wartable.games.heroscape.actions import Use
from wartable.games.heroscape.cards import Card
from wartable.games.heroscape.dice import d20, try_power
from wartable.games.heroscape.figures import (
    adjacent,
    army,
    card_of,
    carried,
    destroy,
    engaged,
    fallen,
    heal,
    named,
    standing,
    unit_card,
    units_of,
    wound,
)
from wartable.games.heroscape.markers import lose_marker, set_markers, unrevealed
from wartable.games.heroscape.revival import REVIVE, SACRIFICE, Revival, Sacrifice
from wartable.games.heroscape.sight import within_sight
from wartable.games.heroscape.state import NOBODY, Figure, Heroscape, Side, Turn, UnitId
from wartable.games.heroscape.weapons import attacks
from wartable.hexgrid.grid import NOWHERE

Moment: TypeAlias = Literal["open", "attack", "close"]
"""Before moving, before attacking, or after the turn."""
CHILL = {13: 1, 14: 1, 15: 1, 16: 2, 17: 2, 18: 3, 19: 3, 20: 6}
HIVE_MIND_RANGE = 12
POTION_HEALS = 3


class Ability:
    """Each is used at most once a turn. `figure` is the card's hero, or the first of its squad."""

    power: str
    moment: Moment

    def offers(self, play: Heroscape, turn: Turn, figure: Figure) -> list[Use]:
        raise NotImplementedError

    def resolve(self, play: Heroscape, turn: Turn, figure: Figure, use: Use) -> Flow | Turn:
        """What follows: a procedure, a turn to take first, or nothing."""
        raise NotImplementedError

    def on_figures(self, play: Heroscape, figures: list[Figure], fits: Callable[[Card], bool]) -> list[Use]:
        return [Use(self.power, play.state.stances[each][0]) for each in figures if fits(card_of(play, each))]

    def works(self, play: Heroscape, turn: Turn, needs: int) -> bool:
        return try_power(play, turn.side, unit_card(play, turn.unit).name, self.power, needs)


def is_marro_squad(card: Card) -> bool:
    return (card.species, card.kind, card.rarity) == ("Marro", "squad", "common")


def change_sides(play: Heroscape, unit: UnitId, side: Side, borrowed: bool = False) -> None:
    units = list(play.state.units)
    units[unit] = replace(units[unit], side=side, borrowed=borrowed)
    play.state.units = tuple(units)


def _spend(play: Heroscape, figure: Figure, glyph: str) -> None:
    treasures = list(play.state.treasures)
    treasures.remove(next(each for each in treasures if (each.bearer, each.glyph) == (figure, glyph)))
    play.state.treasures = tuple(treasures)


class PotionOfHealing(Ability):
    power, moment = "potion_of_healing", "open"

    def offers(self, play: Heroscape, turn: Turn, figure: Figure) -> list[Use]:
        return [Use(self.power)] if turn.marked and play.state.wounds[figure] else []

    def resolve(self, play: Heroscape, turn: Turn, figure: Figure, use: Use) -> None:
        _spend(play, figure, self.power)
        heal(play, figure, POTION_HEALS)


class Bonding(Ability):
    power, moment = "bonding", "open"

    def offers(self, play: Heroscape, turn: Turn, figure: Figure) -> list[Use]:
        card = card_of(play, figure)
        if card.kind == "hero" and not turn.marked:
            return []  # so that a pack's heroes cannot hand a turn round for ever
        bonds = [name.casefold() for name in card.bonds]
        heroes = [unit for unit in units_of(play, turn.side) if unit_card(play, unit).kind == "hero"]
        return [
            Use(self.power, unit=unit)
            for unit in heroes
            if unit_card(play, unit).name.casefold() in bonds and standing(play, unit)
        ]

    def resolve(self, play: Heroscape, turn: Turn, figure: Figure, use: Use) -> Turn:
        return Turn(use.unit, turn.side)


class HiveMind(Ability):
    power, moment = "hive_mind", "open"

    def _reached(self, play: Heroscape, hive: Figure, unit: UnitId) -> tuple[Figure, ...]:
        return tuple(each for each in standing(play, unit) if within_sight(play, hive, each, HIVE_MIND_RANGE))

    def offers(self, play: Heroscape, turn: Turn, figure: Figure) -> list[Use]:
        squads = [unit for unit in units_of(play, turn.side) if is_marro_squad(unit_card(play, unit))]
        return [
            Use(self.power, unit=unit) for unit in squads if turn.marked and self._reached(play, figure, unit)
        ]

    def resolve(self, play: Heroscape, turn: Turn, figure: Figure, use: Use) -> Turn:
        return Turn(use.unit, turn.side, pool=self._reached(play, figure, use.unit))


class MasterManipulator(Ability):
    power, moment = "master_manipulator", "open"

    def offers(self, play: Heroscape, turn: Turn, figure: Figure) -> list[Use]:
        friends = [each for each in army(play, turn.side) if turn.marked and each != figure]
        heroes = [each for each in friends if card_of(play, each).is_unique_hero]
        return [
            Use(self.power, unit=play.state.unit_of[each])
            for each in heroes
            if within_sight(play, figure, each)
        ]

    def resolve(self, play: Heroscape, turn: Turn, figure: Figure, use: Use) -> Turn:
        return Turn(use.unit, turn.side)


class BeltOfGiantStrength(Ability):
    power, moment = "belt_of_giant_strength", "attack"

    def offers(self, play: Heroscape, turn: Turn, figure: Figure) -> list[Use]:
        return [Use(self.power)] if engaged(play, figure) else []

    def resolve(self, play: Heroscape, turn: Turn, figure: Figure, use: Use) -> None:
        _spend(play, figure, self.power)


class ChillingTouch(Ability):
    power, moment = "chilling_touch", "attack"

    def offers(self, play: Heroscape, turn: Turn, figure: Figure) -> list[Use]:
        return self.on_figures(play, engaged(play, figure), lambda card: card.species != "Soulborg")

    def resolve(self, play: Heroscape, turn: Turn, figure: Figure, use: Use) -> None:
        roll = d20(play, turn.side)
        play.announce("event.hex.power-roll", **named(play, figure), power=self.power, roll=roll)
        wound(play, play.state.occupants[use.target], CHILL.get(roll, 0), by=figure)


class DustOfDeath(Ability):
    """Without a target, it falls on every adjacent figure."""

    power, moment = "dust_of_death", "attack"

    def offers(self, play: Heroscape, turn: Turn, figure: Figure) -> list[Use]:
        near = [each for each in army(play, 1 - turn.side) if within_sight(play, figure, each, 3)]
        return self.on_figures(play, near, bool) + [Use(self.power)] * bool(engaged(play, figure))

    def resolve(self, play: Heroscape, turn: Turn, figure: Figure, use: Use) -> None:
        for victim in adjacent(play, figure) if use.target == NOWHERE else [play.state.occupants[use.target]]:
            if self.works(play, turn, 19):
                destroy(play, victim, by=figure)


class EntanglingWeb(Ability):
    power, moment = "entangling_web", "attack"

    def offers(self, play: Heroscape, turn: Turn, figure: Figure) -> list[Use]:
        touched = [enemy for spider in standing(play, turn.unit) for enemy in engaged(play, spider)]
        marked = unrevealed(play.state, 1 - turn.side)
        caught = [each for each in sorted(set(touched)) if touched.count(each) >= 3]
        caught = [each for each in caught if play.state.unit_of[each] in marked]
        return self.on_figures(play, caught, lambda card: not card.is_big)

    def resolve(self, play: Heroscape, turn: Turn, figure: Figure, use: Use) -> None:
        if self.works(play, turn, 16):
            lose_marker(play, turn.side, play.state.unit_of[play.state.occupants[use.target]])


class StingerDrain(Ability):
    power, moment = "stinger_drain", "attack"

    def offers(self, play: Heroscape, turn: Turn, figure: Figure) -> list[Use]:
        return [Use(self.power)] if attacks(play, turn) else []

    def resolve(self, play: Heroscape, turn: Turn, figure: Figure, use: Use) -> Flow:
        roll = d20(play, turn.side)
        play.announce("event.hex.power-roll", **named(play, figure), power=self.power, roll=roll)
        play.locals = replace(turn, ceased=roll <= 4, drained=roll >= 10)
        return Call(SACRIFICE, Sacrifice(turn.unit)) if roll <= 4 else None


class MindShackle(Ability):
    power, moment = "mind_shackle", "attack"

    def offers(self, play: Heroscape, turn: Turn, figure: Figure) -> list[Use]:
        return self.on_figures(
            play, engaged(play, figure), lambda card: card.rarity != "common" and not card.is_hive
        )

    def resolve(self, play: Heroscape, turn: Turn, figure: Figure, use: Use) -> None:
        state, loser = play.state, 1 - turn.side
        if self.works(play, turn, 20):
            victim = state.occupants[use.target]
            unit = state.unit_of[victim]
            change_sides(play, unit, turn.side)
            kept = [NOBODY if marker == unit else marker for marker in unrevealed(state, loser)]
            set_markers(state, loser, [*state.markers[loser][: state.spent[loser]], *kept])
            play.announce("event.hex.shackled", **named(play, victim))


class WaterClone(Ability):
    power, moment = "water_clone", "attack"

    def offers(self, play: Heroscape, turn: Turn, figure: Figure) -> list[Use]:
        return [Use(self.power)] if fallen(play, turn.unit) else []

    def resolve(self, play: Heroscape, turn: Turn, figure: Figure, use: Use) -> Flow:
        play.locals = replace(turn, ceased=True)
        water, stances = play.content.terrain.water, play.state.stances
        hosts = tuple(
            (warrior,)
            for warrior in standing(play, turn.unit)
            if self.works(play, turn, 10 if water.issuperset(stances[warrior]) else 15)
        )
        return Call(REVIVE, Revival(self.power, turn.side, (turn.unit,), hosts)) if hosts else None


class Overextend(Ability):
    power, moment = "overextend", "close"

    def offers(self, play: Heroscape, turn: Turn, figure: Figure) -> list[Use]:
        return [] if turn.unit in play.state.overextended else [Use(self.power)]

    def resolve(self, play: Heroscape, turn: Turn, figure: Figure, use: Use) -> Turn:
        play.state.overextended += (turn.unit,)
        wound(play, figure, 1)
        return Turn(turn.unit, turn.side)


class MindExchange(Ability):
    power, moment = "mind_exchange", "close"

    def offers(self, play: Heroscape, turn: Turn, figure: Figure) -> list[Use]:
        others = [each for side in (1 - turn.side, turn.side) for each in army(play, side) if each != figure]
        near = [each for each in others if within_sight(play, figure, each, 4)]
        return self.on_figures(play, near, lambda card: card.is_unique_hero and not card.is_hive)

    def resolve(self, play: Heroscape, turn: Turn, figure: Figure, use: Use) -> Turn | None:
        hero = play.state.occupants[use.target]
        return Turn(play.state.unit_of[hero], turn.side) if self.works(play, turn, 17) else None


ABILITIES = {ability.power: ability for ability in (kind() for kind in Ability.__subclasses__())}
_POWERS = frozenset(ABILITIES)


def offers(play: Heroscape, turn: Turn, moment: Moment) -> list[Use]:
    names = unit_card(play, turn.unit).powers
    if not play.state.treasures and _POWERS.isdisjoint(names):
        return []
    if play.state.treasures:
        names += tuple(dict.fromkeys(carried(play, play.state.units[turn.unit].figures[0])))
    found: list[Use] = []
    for name in names:
        ability = ABILITIES.get(name)
        if ability and ability.moment == moment and name not in turn.used:
            too_late = moment == "attack" and (turn.shots or turn.ceased)
            if not too_late and (figures := standing(play, turn.unit)):
                found += ability.offers(play, turn, figures[0])
    return found
