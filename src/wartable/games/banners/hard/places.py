"""What each hex is worth to one unit, apart from what it can do there this turn."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from wartable.games.banners.appraisal import approach
from wartable.games.banners.essences import ignores
from wartable.games.banners.hard.deeds import Aid
from wartable.games.banners.hard.threats import Threats
from wartable.games.banners.movement import footing_of
from wartable.games.banners.scenario import ICE, POISON, WATER
from wartable.games.banners.state import Unit, card_of
from wartable.games.banners.terrain import footing
from wartable.hexgrid.bits import Bits
from wartable.hexgrid.grid import Space


class Place(NamedTuple):
    value: float
    faults: int
    """A bit for each way in which one hex can be worse than another, whatever the rest of the plan."""
    claims: tuple[float, ...]
    """How much of each prize and each enemy Portal the unit holds there, or has within its grasp."""


@lru_cache(maxsize=256)
def _grasp(delay: float, move: int) -> dict[int, float]:
    """By the steps to a prize, the part of it to count on: less for each move, and nothing beyond two."""
    return {0: 1.0} | {steps: delay if steps <= move else delay**2 for steps in range(1, 2 * move + 1)}


class Places:
    def __init__(self, threats: Threats, unit: Unit, aid: Aid | None) -> None:
        self.threats, self.unit, self.aid = threats, unit, aid
        self.survey = survey = threats.survey
        play, content = survey.play, survey.play.content
        self.card, self.footing = card_of(play, unit), footing_of(play, unit)
        self.lasting = footing(content.grid, content.terrain, self.footing.gait)
        self.home = approach(self.lasting, survey.home)

    def guards(self, space: Space) -> bool:
        """Whether the unit could strike its own Portal from there next turn."""
        return self.home[space] <= self.card.move + self.card.range

    def judged(self, spaces: list[Space]) -> dict[Space, Place]:
        survey, card, weights, state = self.survey, self.card, self.survey.weights, self.survey.play.state
        leaders = [enemy for enemy in survey.enemies if state.cards[enemy] in survey.leaders]
        ways = [approach(self.lasting, state.at[enemy]) for enemy in leaders or survey.enemies]
        friends = [self.footing.grid.distances(state.at[it]) for it in survey.army if it != self.unit]
        prizes, grasp = [*self._prizes()], _grasp(weights["delay"], card.move)
        eagerness, poise = survey.eagerness, weights["poise"] * card.power
        cohesion = weights["cohesion"] / max(1, len(friends))
        found = {}
        for space, faults in self._faults(spaces).items():
            far = min([way[space] for way in ways])
            astray = self.home[space] - 3 if survey.waits else far - card.range
            value = poise * (far <= card.move + card.range) - eagerness * max(0, astray)
            value -= cohesion * sum([distances[space] for distances in friends])
            if state.terrain[space] == POISON and not ignores(survey.play, self.unit, "poison"):
                value -= survey.dice_loss(self.unit, 3)
            elif self.footing.terrain[space] in (WATER, ICE):
                value -= weights["footing"]
            claims = tuple([worth * grasp.get(way[space], 0) for way, worth in prizes])
            found[space] = Place(value, faults, claims)
        return found

    def _prizes(self) -> Iterator[tuple[list[int], float]]:
        """The steps to each, and its worth. A holder is kept from the fight, so the weakest unit is best."""
        survey, unit = self.survey, self.unit
        idle = survey.weights["idle"] * survey.worth(unit)
        for at, value in survey.prizes.items():
            yield approach(self.lasting, at), max(0.0, value - idle) * survey.is_open(at)
        for at in survey.portals:
            _, stands = survey.tolls[unit][sum(self.threats.exposure(unit, at), ())]
            worth = survey.weights["raid"] * survey.victory * stands**2
            yield approach(self.lasting, at), worth * survey.is_open(at)

    def _faults(self, spaces: list[Space]) -> dict[Space, int]:
        cells, faults = self.survey.cells, dict.fromkeys(spaces, 0)
        everywhere = cells.of(spaces)
        for number, flawed in enumerate(dict.fromkeys(it & everywhere for it in self._flawed(spaces))):
            for space in cells.spaces(flawed) if 0 < flawed < everywhere else ():
                faults[space] |= 1 << number
        return faults

    def _flawed(self, spaces: list[Space]) -> Iterator[Bits]:
        """The hexes that a foe can strike; those that are no Portal; those too far from something."""
        survey, cells, at = self.survey, self.survey.cells, self.survey.play.state.at
        for foe in self.threats.foes:
            yield from (zone for zone, _ in foe.weapons)
        yield from (burst.zone for burst in self.threats.bursts)
        yield from (~cells.bit[portal] for portal in survey.portals)
        if self.threats.raiders:
            yield ~cells.bit[survey.home]
            yield ~cells.of(filter(self.guards, spaces))
        if aid := self.aid:
            yield from (~cells.disc(at[enemy], aid.within + aid.is_for_a_friend) for enemy in survey.enemies)
            if aid.is_for_a_friend:
                yield from (~cells.disc(at[friend], aid.within) for friend in survey.army)
        for bearer, _, within, _ in self.threats.shelters:
            partners = [it for it in survey.army if it != bearer] if bearer == self.unit else [bearer]
            yield from (~cells.disc(at[partner], within) for partner in partners)
