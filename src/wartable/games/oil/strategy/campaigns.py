"""A beam search over chains of conquests, each limited by the armies and the oil that the last one left."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from wartable.core.actions import Seat
from wartable.games.oil.strategy.fights import Fight, fight
from wartable.games.oil.strategy.reading import Reading
from wartable.territory.state import NOBODY
from wartable.territory.world import TerritoryId

LONG_SHOT = 0.15
"""No plan includes a battle with a smaller chance."""


class Campaign(NamedTuple):
    worth: float
    """What it is expected to gain, less what it is expected to cost."""
    chance: float
    """That all of its battles are won."""
    path: tuple[TerritoryId, ...]
    oil: float
    column: float
    """The armies that are left to go on with."""
    base: TerritoryId
    """Where the last attack came from. The column may stay there instead of advancing."""
    taken: int
    used: int
    """Bit sets of the territories conquered, and of those whose armies have joined the column."""


class Target(NamedTuple):
    defenders: int
    tactical: int
    dry: float
    prize: float
    kill: float
    """What each defender who falls is worth."""


class Planner:
    def __init__(self, reading: Reading) -> None:
        self.reading, self.weights = reading, reading.weights
        self.neighbours, self.spare, self.hostile = reading.neighbours, reading.spare, reading.hostile
        prices = reading.prices(reading.seat)
        daring = reading.restlessness + self.weights["daring"] * reading.glut
        self.army_price = self.weights["army_cost"] * prices.army / daring
        self.oil_price = self.weights["oil_cost"] * prices.oil / daring
        self.reserve = self.weights["reserve"] * sum(map(reading.imminence, reading.raiders)) / daring
        """The oil that it would rather keep for defence."""
        self._targets: dict[TerritoryId, Target] = {}
        self._menaces: dict[TerritoryId, list[tuple[float, int]]] = {}

    def start(self, column: int = 0, base: TerritoryId = NOBODY) -> Campaign:
        return Campaign(0, 1, (), self.reading.oil, column, base, 0, 0)

    def front(self) -> list[TerritoryId]:
        """The hostile territories that the seat's armies stand in or beside."""
        own = [land for land, armies in enumerate(self.reading.stack) if armies]
        near = {other for land in own for other in (land, *self.neighbours[land])}
        return sorted([land for land in near if self.hostile[land]])

    # One battle

    def opposition(self, territory: TerritoryId, defender: Seat, prize: float) -> Target:
        """The defenders include some of those who could be called in."""
        reading, state = self.reading, self.reading.state
        relief = max([state.spare(defender, near) for near in self.neighbours[territory]])
        called = 0 if defender in reading.play.resigned else round(self.weights["relief"] * relief)
        return Target(
            reading.defenders(territory, defender) + called,
            reading.tactical.get((defender, territory), 0),
            reading.dry(defender),
            prize,
            self.weights["kill"] * reading.rivalry[defender] * reading.prices(defender).army,
        )

    def target(self, territory: TerritoryId) -> Target:
        if territory not in self._targets:
            owner, prize = self.reading.state.owners[territory], self.reading.prize(territory)
            self._targets[territory] = self.opposition(territory, owner, prize)
        return self._targets[territory]

    def battle(self, target: Target, attackers: float, oil: float, gain: float) -> tuple[float, Fight]:
        """Its expected worth, if winning it gains so much, and its odds."""
        odds = fight(round(attackers) - target.tactical, target.defenders, round(oil), target.dry)
        short = min(odds.throws, max(0, self.reserve - oil + odds.throws))
        cost = (odds.lost + target.tactical) * self.army_price + odds.throws * self.oil_price
        return odds.chance * gain + odds.killed * target.kill - cost - short * self.weights["dry_fear"], odds

    # The front that a conquest leaves

    def _risk(self, territory: TerritoryId, taken: int) -> float:
        """The chance of losing it to the worst neighbour that has not been conquered."""
        if territory not in self._menaces:
            stacks, menaces = self.reading.state.stacks, []
            for raider in self.reading.raiders:
                for near in self.neighbours[territory]:
                    if armies := stacks[raider.seat][near]:
                        force = armies - 1 + raider.fresh
                        menace = self.weights["menace"] * raider.appetite * force / (force + 3)
                        menaces.append((menace, 1 << near))
            self._menaces[territory] = sorted(menaces, reverse=True)
        for menace, bit in self._menaces[territory]:
            if not taken & bit:
                return menace
        return 0

    def gain(self, territory: TerritoryId, taken: int = 0) -> float:
        """The territory as far as it can be kept, and the shelter that it gives those behind it."""
        reading, after = self.reading, taken | 1 << territory
        gain = self.target(territory).prize * (1 - self._risk(territory, after))
        for near in self.neighbours[territory]:
            if taken >> near & 1 or reading.state.owners[near] == reading.seat:
                gain += reading.worths[near] * (self._risk(near, taken) - self._risk(near, after))
        return gain

    # Chains

    def extended(self, plan: Campaign, territory: TerritoryId) -> Campaign | None:
        """The column attacks, with every stack next door that has not joined it yet."""
        attackers, used, near = plan.column, plan.used, self.neighbours[territory]
        base, most = plan.path[-1] if plan.path and plan.path[-1] in near else plan.base, plan.column
        for source in (*near, territory):
            if (spare := self.spare[source]) and not used >> source & 1:
                attackers, used = attackers + spare, used | 1 << source
                if spare > most:
                    base, most = source, spare
        if attackers < 1:
            return None
        worth, odds = self.battle(
            self.target(territory), attackers, plan.oil, self.gain(territory, plan.taken)
        )
        if odds.chance < LONG_SHOT:
            return None
        column = max(0, attackers - odds.lost - self.target(territory).tactical - 1)
        return Campaign(
            plan.worth + plan.chance * worth, plan.chance * odds.chance, (*plan.path, territory),
            plan.oil - odds.throws, column, base, plan.taken | 1 << territory, used,
        )  # fmt: skip

    def followed(self, plan: Campaign, path: Sequence[TerritoryId]) -> Campaign:
        """As far along the path as the armies reach."""
        for territory in path:
            if (longer := self.extended(plan, territory)) is None:
                break
            plan = longer
        return plan

    def onward(self, plan: Campaign) -> list[TerritoryId]:
        stands = [land for land in (*plan.path[-1:], plan.base) if land != NOBODY]
        near = dict.fromkeys([other for land in stands for other in self.neighbours[land]])
        return [land for land in near if self.hostile[land] and not plan.taken >> land & 1]

    def merit(self, plan: Campaign) -> float:
        """Oil that a plan burns is lost to the plans on other fronts."""
        burnt = 1 - plan.oil / max(1, self.reading.oil)
        return plan.worth / (1 + self.weights["thrift"] * burnt)

    def best(self, start: Campaign, firsts: Iterable[TerritoryId], width: int | None = None) -> Campaign:
        """The best chain that begins at one of these targets, or the start itself if none is worth it."""
        best, steps = start, [(start, land) for land in firsts if not start.taken >> land & 1]
        for _ in range(round(self.weights["depth"])):
            plans = [
                longer for plan, land in steps if plan.oil >= 0.5 and (longer := self.extended(plan, land))
            ]
            if not plans:
                break
            plans.sort(key=self.merit, reverse=True)
            best = max(best, plans[0], key=self.merit)
            beam = plans[: width or round(self.weights["width"])]
            steps = [(plan, land) for plan in beam for land in self.onward(plan)]
        return best
