"""What armies are worth where they stand, once the attacks are over. A stack guards its neighbours too."""

from wartable.games.oil.ending import DOOMSDAY
from wartable.games.oil.strategy.fights import fight
from wartable.games.oil.strategy.reading import Raider, Reading
from wartable.territory.state import NOBODY
from wartable.territory.world import TerritoryId

USUAL_OIL = 12
TRAIL = 8
SMALL_STACK = 6
"""Too small to draw an ICBM."""


class Garrisons:
    """It keeps its own count of the seat's armies, so that moves can be tried."""

    def __init__(self, reading: Reading, lands: list[TerritoryId] | None = None) -> None:
        self.reading, self.weights, self.neighbours = reading, reading.weights, reading.neighbours
        self.lands = set(reading.lands if lands is None else lands)
        self.armies = reading.stack[:]
        self.dry = 0 if reading.oil > 3 else 0.3 if reading.means[reading.seat].wells else 0.7
        self.caution = self.weights["caution" if reading.play.round else "first_caution"]
        self._threats: dict[TerritoryId, list[tuple[Raider, int]]] = {}
        self._losses: dict[tuple[TerritoryId, int], float] = {}
        self._hopes: dict[tuple[TerritoryId, int], float] = {}
        self._trails: dict[TerritoryId, list[tuple[float, float]]] = {}
        state, foes = reading.state, reading.foes_after(1)
        self.prey = [owner in foes and land not in self.lands for land, owner in enumerate(state.owners)]
        """By territory: whether it may be attacked next turn."""
        options, arming = reading.play.rules.options, any(reading.means[foe].barracks > 1 for foe in foes)
        due = options["nuclear"] != "never" and reading.play.round + 1 >= options["nuclear_turn"]
        due = state.nuclear_since is not None or (due and options["nuclear_minutes"] is None)
        self.blast = self.weights["blast"] * (due and arming and len(state.ruins) < DOOMSDAY - 3)

    def threats(self, territory: TerritoryId) -> list[tuple[Raider, int]]:
        """Each rival in reach, and the armies that he could bring."""
        if territory not in self._threats:
            state, threats = self.reading.state, []
            for raider in self.reading.raiders:
                stack = state.stacks[raider.seat]
                if bases := [near for near in (*self.neighbours[territory], territory) if stack[near]]:
                    fresh = raider.fresh * any(state.owners[base] == raider.seat for base in bases)
                    threats.append((raider, fresh + sum([state.spare(raider.seat, base) for base in bases])))
                elif (force := self._by_detour(territory, raider)) > 1:
                    threats.append(
                        (raider._replace(appetite=raider.appetite * self.weights["detour"]), force)
                    )
            self._threats[territory] = threats
        return self._threats[territory]

    def _by_detour(self, territory: TerritoryId, raider: Raider) -> int:
        """The armies that he could bring through a third player's territory."""
        state, most = self.reading.state, 0
        stack, closed = state.stacks[raider.seat], (NOBODY, self.reading.seat, *state.peace[raider.seat])
        for between in self.neighbours[territory]:
            if state.owners[between] in closed:
                continue
            if armies := max([stack[base] for base in self.neighbours[between]]):
                most = max(most, armies + raider.fresh - state.armies[between] - 2)
        return most

    def stake(self, territory: TerritoryId) -> float:
        """A breach also opens the way to the quiet territories behind it."""
        worths = self.reading.worths
        behind = [
            near for near in self.neighbours[territory] if near in self.lands and not self.threats(near)
        ]
        return worths[territory] + self.weights["breach"] * sum([worths[near] for near in behind])

    def risk(
        self, territory: TerritoryId, raider: Raider, force: int, guards: int, tactical: int = 0
    ) -> float:
        force -= tactical + self.reading.tactical.get((self.reading.seat, territory), 0)
        chance = fight(force, guards, min(raider.oil, 2 * USUAL_OIL), self.dry).chance
        return raider.appetite * chance

    def guards(self, territory: TerritoryId) -> int:
        near = [self.armies[land] - 1 for land in self.neighbours[territory] if land in self.lands]
        return self.armies[territory] + int(self.weights["rally"] * sum(near))

    def loss(self, territory: TerritoryId, tactical: int = 0) -> float:
        """What is expected to be lost there, with so many more tactical weapons."""
        if not (threats := self.threats(territory)):
            return 0
        guards = self.guards(territory)
        if tactical or (territory, guards) not in self._losses:
            # Attackers prefer cheap targets, so every guard also turns some of them away.
            safe, undeterred = 1.0, (1 - self.weights["deterrence"]) ** (guards - 1)
            for raider, force in threats:
                safe *= 1 - undeterred * self.risk(territory, raider, force, guards, tactical)
            if tactical:
                return (1 - safe) * self.stake(territory)
            self._losses[territory, guards] = (1 - safe) * self.stake(territory)
        return self._losses[territory, guards]

    def trail(self, first: TerritoryId) -> list[tuple[float, float]]:
        """The easiest way on from a target: what each territory would cost in armies, and gain."""
        if first not in self._trails:
            reading, armies = self.reading, self.reading.state.armies
            path = [first]
            while len(path) < TRAIL:
                onward = [near for near in self.neighbours[path[-1]] if self.prey[near] and near not in path]
                if not onward:
                    break
                path.append(max(onward, key=lambda near: reading.prize(near) / (1 + armies[near])))
            self._trails[first] = [(0.8 + armies[land], reading.prize(land)) for land in path]
        return self._trails[first]

    def _sweep(self, first: TerritoryId, armies: float) -> float:
        total, weight = 0.0, 1.0
        for cost, prize in self.trail(first):
            total += weight * max(1, prize - cost / 2) * min(1, armies / (1.4 * cost)) ** 2
            weight *= self.weights["trail"]
            if (armies := armies - cost) <= 0:
                break
        return total

    def hope(self, territory: TerritoryId) -> float:
        """What its armies could take next turn, less the lure of a large stack for an ICBM."""
        armies = self.armies[territory]
        if (territory, armies) not in self._hopes:
            hope, targets = 0.0, [near for near in self.neighbours[territory] if self.prey[near]]
            if self.reading.turns_left and armies > 1 and targets:
                sweep = max([self._sweep(near, armies - 1) for near in targets])
                hope = self.weights["at_front"] * (armies - 1) ** 0.8 + self.weights["hope"] * sweep
            lure = self.blast * max(0, armies - SMALL_STACK) ** 1.3
            self._hopes[territory, armies] = hope - lure
        return self._hopes[territory, armies]

    def standing(self, lands: list[TerritoryId]) -> float:
        return sum([self.hope(land) - self.caution * self.loss(land) for land in lands])

    def gain(self, territory: TerritoryId, more: int) -> float:
        around = [land for land in (territory, *self.neighbours[territory]) if land in self.lands]
        before = self.standing(around)
        self.armies[territory] += more
        after = self.standing(around)
        self.armies[territory] -= more
        return after - before

    def posts(self) -> list[TerritoryId]:
        """Where armies can matter: on the front, or right behind it."""
        front = [
            land
            for land in sorted(self.lands)
            if self.threats(land) or any(self.prey[near] for near in self.neighbours[land])
        ]
        behind = [near for land in front for near in self.neighbours[land] if near in self.lands]
        return list(dict.fromkeys(front + [land for land in behind if behind.count(land) > 1]))
