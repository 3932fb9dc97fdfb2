"""The board as one seat sees it for one decision. A set of territories is a number with a bit for each."""

from collections.abc import Iterable, Iterator, Mapping
from heapq import heapify, heappop, heappush
from typing import TypeAlias

import numpy as np

from wartable.core.actions import Seat
from wartable.territory.lookup import chances
from wartable.territory.planner.forces import toll
from wartable.territory.planner.terms import Terms
from wartable.territory.state import TerritoryPlay
from wartable.territory.world import TerritoryId, World

Lands: TypeAlias = int


def lands(territories: Iterable[TerritoryId]) -> Lands:
    return sum(1 << territory for territory in territories)


def each(chosen: Lands) -> Iterator[TerritoryId]:
    while chosen:
        lowest = chosen & -chosen
        yield lowest.bit_length() - 1
        chosen ^= lowest


def _sets(world: World) -> tuple[list[Lands], list[Lands]]:
    return [*map(lands, world.neighbours)], [*map(lands, world.members)]


class Field:
    def __init__(self, play: TerritoryPlay, seat: Seat, terms: Terms) -> None:
        self.seat, self.terms, self.resigned = seat, terms, play.resigned
        self.world, self.owners, self.armies = play.content, play.state.owners, play.state.armies
        self.neighbours, self.chances = self.world.neighbours, chances(terms.dice)
        self.links, self.regions = self.world.derived(_sets)
        self.region_of = [self.regions[land.region] for land in self.world.territories]
        self.realms = [0] * play.rules.players
        for territory, owner in enumerate(self.owners):
            self.realms[owner] |= 1 << territory
        self.foreign = sum(self.realms) - self.realms[seat]
        self.own = [*each(self.realms[seat])]
        self.front = [territory for territory in self.own if self.links[territory] & self.foreign]
        self.costs: list[float] = (toll(np.array(self.armies), terms.dice) + 1).tolist()
        """What it takes to conquer each territory and march on."""
        self.appeal = self._appeal()

    def _appeal(self) -> list[float]:
        """A first guess at what each territory is worth. It only says which attacks to look at."""
        appeal = [0.0] * len(self.owners)
        for region, members, whole in zip(self.world.regions, self.world.members, self.regions, strict=True):
            share = 1 - (whole & self.foreign).bit_count() / len(members)
            worth = 2 + share**2 * (3 + region.bonus)
            if self.holder(whole) not in (None, self.seat):
                worth += region.bonus
            for territory in members:
                appeal[territory] = worth
        return appeal

    def holder(self, region: Lands) -> Seat | None:
        owner = self.owners[region.bit_length() - 1]
        return owner if self.realms[owner] & region == region else None

    def cost(self, wanted: Lands) -> float:
        return sum([self.costs[territory] for territory in each(wanted)])

    def joined(self, start: Lands, within: Lands) -> Lands:
        """Those within that can be reached from the start without leaving them."""
        found = new = start & within
        while new:
            lowest = new & -new
            more = self.links[lowest.bit_length() - 1] & within & ~found
            found |= more
            new = new ^ lowest | more
        return found

    def route(
        self, stacks: Mapping[TerritoryId, float], wanted: Lands, foreign: Lands
    ) -> tuple[TerritoryId, Lands] | None:
        """The stack that reaches one of the wanted with most armies left, and what it takes on the way."""
        queue = [(-armies, source, source, 0) for source, armies in stacks.items()]
        heapify(queue)
        while queue:
            spent, here, source, way = heappop(queue)
            if wanted >> here & 1:
                return source, way
            for near in each(self.links[here] & foreign):
                if (after := spent + self.costs[near]) < 0:
                    heappush(queue, (after, near, source, way | 1 << near))
            foreign &= ~self.links[here]
        return None
