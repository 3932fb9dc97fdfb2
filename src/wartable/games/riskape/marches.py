"""`hard`'s search: a beam over the chains of conquests that an army could make this turn."""

from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from math import inf
from typing import NamedTuple

from wartable.games.riskape.forecast import Forecast
from wartable.games.riskape.outlook import Sketch
from wartable.territory.combat import ATTACK_DICE
from wartable.territory.reach import steps_from
from wartable.territory.state import NOBODY
from wartable.territory.world import TerritoryId

LONGEST = 10
SPOIL = 0.6
"""What a rival's loss is worth, beside a gain of one's own."""
STEP_COST = 2
"""The tokens that an army loses and leaves behind in a territory, at the least."""
LEAST_CHANCE = 0.45
FINALISTS = 6
"""How many chains are judged with their Fortify move."""
Step = tuple[TerritoryId, TerritoryId]


class Chain(NamedTuple):
    sketch: Sketch
    """If every attack succeeds."""
    army: TerritoryId
    steps: tuple[Step, ...] = ()
    chance: float = 1.0
    gain: float = 0.0
    """In tokens, before any rival's answer."""
    risked: float = 0.0
    """The tokens that it loses in failed attacks, on average."""


@lru_cache(maxsize=4)
def _distances(neighbours: tuple[tuple[TerritoryId, ...], ...]) -> list[list[int]]:
    territories = range(len(neighbours))
    rows = [steps_from([start], neighbours) for start in territories]
    return [[steps.get(at, len(neighbours)) for at in territories] for steps in rows]


class Search:
    def __init__(self, forecast: Forecast, may_fortify: bool, barred: Sequence[TerritoryId]) -> None:
        self.forecast, self.may_fortify, self.barred = forecast, may_fortify, barred

    def _longer(self, chain: Chain) -> Iterator[Chain]:
        """After dice, the army may move in or send only a few."""
        forecast, sketch, source, worth = self.forecast, chain.sketch, chain.army, self.forecast.worth
        for target in forecast.foreign(sketch, source):
            chance, cost = forecast.battle(sketch, source, target)
            if chance < LEAST_CHANCE or target in self.barred:
                continue
            owner, taken = sketch.owners[target], sketch.conquered(source, target, cost)
            spoiled = 0 if owner == NOBODY else worth[owner][target] + sketch.armies[target]
            gain = chain.gain + worth[forecast.seat][target] + SPOIL * spoiled - cost
            risked = chain.risked + chain.chance * (1 - chance) * (sketch.armies[source] - 1)
            rest = ((*chain.steps, (source, target)), chain.chance * chance, gain, risked)
            yield Chain(taken, target, *rest)
            if (owner == NOBODY or not forecast.generals[target]) and taken.armies[target] > 2 * ATTACK_DICE:
                yield Chain(taken.moved(target, source, taken.armies[target] - ATTACK_DICE), source, *rest)

    def _for_gain(self, chain: Chain) -> float:
        """An army that is kept whole can go further."""
        return chain.chance * (chain.gain + 0.7 * chain.sketch.armies[chain.army]) - chain.risked

    def _for_victory(self, chain: Chain) -> float:
        """The tokens left after a tour of the Starting Homelands that it still lacks."""
        forecast, (owners, armies) = self.forecast, chain.sketch
        friends, far = forecast.teams[forecast.seat], _distances(forecast.neighbours)
        missing = [home for home in forecast.homes if owners[home] not in friends]
        left, at = chain.chance * armies[chain.army], chain.army
        while missing:
            nearest = min(missing, key=far[at].__getitem__)
            left, at = left - STEP_COST * far[at][nearest] - SPOIL * armies[nearest], nearest
            missing.remove(nearest)
        return left

    def _beam(
        self, starts: list[Chain], promise: Callable[[Chain], float], width: int, floor: float
    ) -> Iterator[Chain]:
        beam = starts
        for _ in range(LONGEST):
            distinct: dict[tuple[int, ...], Chain] = {}
            longer = [(promise(each), each) for last in beam for each in self._longer(last)]
            for value, chain in sorted(longer, key=lambda pair: -pair[0]):
                if value > floor:
                    distinct.setdefault((chain.army, *chain.sketch.owners), chain)
            beam = list(distinct.values())[: 2 * width if beam is starts else width]
            yield from beam

    def best(
        self, sketch: Sketch, armies: Sequence[TerritoryId], width: int, urge: float = 0
    ) -> tuple[float, Chain | None]:
        """The best chain and its value; or none, if stopping is better by more than the urge."""
        forecast, starts = self.forecast, [Chain(sketch, army) for army in armies]
        standing = forecast.settled(sketch, self.may_fortify)
        tokens = sum([army for owner, army in zip(*sketch, strict=True) if owner == forecast.seat])

        def expected(chain: Chain, value: float) -> float:
            """A failure costs as much of the chance to win as it does of the tokens, and more."""
            lost = min(1 - chain.chance, forecast.weights["failure"] * chain.risked / tokens)
            return chain.chance * value + (1 - chain.chance) * standing - lost * (max(0, standing) + 5)

        chains = list(self._beam(starts, self._for_gain, width, -inf))
        if forecast.homes_decide:
            marches = self._beam(starts, self._for_victory, width + 2, -STEP_COST)
            chains += [chain for chain in marches if forecast.winners(chain.sketch)]
        chains.sort(key=lambda chain: -expected(chain, forecast.glance(chain.sketch)))
        first_steps = [chain for chain in chains[FINALISTS:] if len(chain.steps) == 1]
        best: tuple[float, Chain | None] = (standing, None)
        for chain in (*chains[:FINALISTS], *first_steps[:3]):
            value = urge + expected(chain, forecast.settled(chain.sketch, self.may_fortify))
            if value > best[0]:
                best = (value, chain)
        return best
