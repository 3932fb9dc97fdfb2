"""One seat's reading of the board, and what things are worth to it. Worth is counted in armies."""

from collections.abc import Sequence
from functools import cached_property
from typing import TypeVar

from wartable.core.actions import Action, Seat
from wartable.core.legality import legal_actions
from wartable.games.oil.board import ARMIES, FOOD, GOODS, OIL, Good
from wartable.games.oil.odds import outlook
from wartable.games.oil.state import OUTPUT, Oil, makers, playing
from wartable.territory.state import NOBODY, held
from wartable.territory.world import TerritoryId

A = TypeVar("A", bound=Action)
LAND = 2.5
"""A territory as such, since territories decide the game."""
SCARCE_OIL, SPARE_OIL = 0.9, 0.25
STORED_FOOD, SPARE_FOOD = 0.9, 0.3
MEAN_HARVEST = 1.8
LEAST_POWER = 0.1
"""That of a player without a territory on the last turn. Powers are divided by each other."""
FORESIGHT = 4
"""The most turns of production that count."""


class Survey:
    def __init__(self, play: Oil, seat: Seat) -> None:
        self.play, self.seat, self.state, self.board = play, seat, play.state, play.content
        self.stack = play.state.stacks[seat]
        self.stage = play.step.stage.name
        self.foes = [other for other in playing(play) if other not in play.state.peace[seat]]
        last = play.rules.options["last_turn"]
        self.horizon = min(FORESIGHT, max(0, last - play.round)) if last else FORESIGHT
        self._targets: dict[TerritoryId, list[TerritoryId]] = {}
        self._threats: dict[TerritoryId, int] = {}
        self._standings: dict[tuple[TerritoryId, int], float] = {}

    @cached_property
    def actions(self) -> Sequence[Action]:
        return legal_actions(self.play, self.seat)

    def listed(self, kind: type[A]) -> list[A]:
        return [action for action in self.actions if isinstance(action, kind)]

    # The players

    @cached_property
    def counts(self) -> dict[Good, int]:
        return {good: len(makers(self.play, self.seat, good)) for good in GOODS}

    def armies(self, seat: Seat) -> int:
        return sum(self.state.stacks[seat]) + self.state.reserves[seat]

    @cached_property
    def powers(self) -> dict[Seat, float]:
        def power(seat: Seat) -> float:
            forces = self.armies(seat) / FORESIGHT + len(makers(self.play, seat, ARMIES))
            return max(LEAST_POWER, LAND * self.state.owners.count(seat) + self.horizon * forces)

        return {seat: power(seat) for seat in playing(self.play)}

    @cached_property
    def leader(self) -> Seat:
        return max(self.powers, key=self.powers.__getitem__)

    def seems_dry(self, seat: Seat) -> bool:
        """Stocks are secret, but a player without oil territories soon runs out."""
        return seat in self.play.resigned or (self.play.round > 2 and not makers(self.play, seat, OIL))

    # The economy

    @cached_property
    def oil_wanted(self) -> float:
        """Enough to defend, and to use the armies that there are."""
        free = self.armies(self.seat) - self.state.owners.count(self.seat)
        return 5 + 0.6 * free + self.counts[ARMIES]

    def oil_worth(self, oil: float) -> float:
        return SPARE_OIL * oil + (SCARCE_OIL - SPARE_OIL) * min(oil, self.oil_wanted)

    @cached_property
    def oil_price(self) -> float:
        return SCARCE_OIL if self.state.oil[self.seat] < self.oil_wanted else SPARE_OIL

    def wealth(self, food: float, oil: float) -> float:
        """What stocks are worth. Before step 3, that is mostly what the food will make."""
        wells, barracks, made = self.counts[OIL], self.counts[ARMIES], 0.0
        if self.stage in ("food-trades", "orders"):
            made = OUTPUT * min(food, barracks)
            oil += OUTPUT * min(max(0, food - barracks), wells)
            food = max(0, food - barracks - wells)
        stored = min(food, max(0, wells + barracks - self.counts[FOOD]))
        kept = SPARE_FOOD * food + (STORED_FOOD - SPARE_FOOD) * stored
        return made + self.oil_worth(oil) + (kept if self.horizon else 0.1 * food)

    @cached_property
    def yields(self) -> dict[Good, float]:
        """What one more territory of each kind would bring in a turn."""
        counts = self.counts
        short = MEAN_HARVEST * counts[FOOD] + self.state.food[self.seat] / 3 < counts[OIL] + counts[ARMIES]
        dry = OUTPUT * counts[OIL] < self.oil_wanted / 2
        if short:
            return {FOOD: 2.2, OIL: 1.2 if dry else 0.2, ARMIES: 1.3}
        return {FOOD: 0.7, OIL: 2.0 if dry else 0.5, ARMIES: 2.4}

    # The map

    def worth(self, territory: TerritoryId) -> float:
        return LAND + self.horizon * self.yields[self.board.makes[territory]]

    def prize(self, territory: TerritoryId) -> float:
        """What taking it gains. It counts for more if it comes from the leader."""
        return self.worth(territory) * (1.25 if self.state.owners[territory] == self.leader else 1)

    def targets(self, territory: TerritoryId) -> list[TerritoryId]:
        if territory not in self._targets:
            owners, closed = self.state.owners, (NOBODY, *self.state.peace[self.seat])
            near = self.board.neighbours[territory]
            self._targets[territory] = [other for other in near if owners[other] not in closed]
        return self._targets[territory]

    def threat(self, territory: TerritoryId) -> int:
        """The most armies that one enemy could bring against it now."""
        if territory not in self._threats:
            owners, most = self.state.owners, 0.0
            for foe in self.foes:
                stack = self.state.stacks[foe]
                force: float = stack[territory]
                for near in self.board.neighbours[territory]:
                    if stack[near]:
                        force += stack[near] - (owners[near] == foe) + 1.5
                if force > most:
                    most = force
            self._threats[territory] = int(most)
        return self._threats[territory]

    def standing(self, territory: TerritoryId, armies: int) -> float:
        """What so many armies there may win, less what they may lose."""
        if (territory, armies) not in self._standings:
            fear = 0.5 * self.worth(territory) * outlook(self.threat(territory), armies, 12).chance
            self._standings[territory, armies] = self._hope(territory, armies) - fear
        return self._standings[territory, armies]

    def _hope(self, territory: TerritoryId, armies: int) -> float:
        targets, there = self.targets(territory), self.state.armies
        if not targets:
            return 0
        oil, force = min(12, max(2, self.state.oil[self.seat])), max(0, armies - 1)
        prospects = sorted([self.prize(t) * outlook(force, there[t], oil).chance for t in targets])
        return prospects[-1] + 0.3 * sum(prospects[-2:-1]) + 0.1 * armies

    def gain(self, territory: TerritoryId, more: int) -> float:
        armies = self.stack[territory]
        return self.standing(territory, armies + more) - self.standing(territory, armies)

    def exposure(self, victim: Seat, raider: Seat) -> float:
        """What the raider could take from the victim in a turn, by public facts."""
        state, gains, stack = self.state, [], self.state.stacks[raider]
        fresh = state.reserves[raider] or OUTPUT * len(makers(self.play, raider, ARMIES))
        oil = 3 if self.seems_dry(raider) else 12
        for territory in held(self.play, victim):
            if bases := [near for near in self.board.neighbours[territory] if stack[near]]:
                force = sum([state.spare(raider, base) for base in bases]) + fresh // 3
                gains.append(self.worth(territory) * outlook(force, state.armies[territory], oil).chance ** 2)
        return sum(gain * 0.75**rank for rank, gain in enumerate(sorted(gains, reverse=True)))
