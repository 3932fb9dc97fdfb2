"""How `hard` builds and uses nuclear weapons, without ever bringing on the end of the world."""

from wartable.core.strategy import Advice
from wartable.games.oil.actions import Build, Launch
from wartable.games.oil.ahead import planned, planned_builds
from wartable.games.oil.arsenals import arsenal
from wartable.games.oil.ending import DOOMSDAY
from wartable.games.oil.nuclear import PER_ARMY, built
from wartable.games.oil.strategy.garrisons import SMALL_STACK, Garrisons
from wartable.games.oil.strategy.reading import Reading, advice
from wartable.territory.state import NOBODY
from wartable.territory.world import TerritoryId

ANY_DAMAGE = 0.5
SAVED = 4
DOMINANT = 2.5
"""With so many times the power of any rival, it destroys only what it cannot well conquer."""


class Gunner:
    def __init__(self, reading: Reading) -> None:
        self.reading, self.weights = reading, reading.weights
        self.play, self.state, self.seat = reading.play, reading.state, reading.seat
        self.doomed = {*self.state.ruins, *(self.play.locals.flying if reading.stage == "answer" else ())}

    def _dominant(self) -> bool:
        powers = self.reading.powers
        return all(powers[self.seat] > DOMINANT * powers[rival] for rival in self.reading.rivals)

    def _room(self) -> int:
        """How many more territories it will see destroyed. A leader leaves no rival able to end the world."""
        room = DOOMSDAY - 1 - len(self.doomed)
        if self.reading.leader != self.seat:
            return room
        return room - sum(found.icbms for found in self.state.arsenals if found.seat != self.seat)

    def _in_reach(self) -> set[TerritoryId]:
        """Where its armies could march, given time."""
        hostile = {land for land, is_hostile in enumerate(self.reading.hostile) if is_hostile}
        return set(self.reading.spread(self.reading.lands, hostile))

    def _damage(self, land: TerritoryId) -> float:
        """What the rivals lose there, less what their answer destroys and what it might have conquered."""
        reading, state = self.reading, self.state
        weapons = arsenal(state, state.owners[land], land)
        damage = reading.harm(land)
        for seat in state.present(land):
            damage += reading.rivalry[seat] * reading.prices(seat).army * state.stacks[seat][land]
        beside = sum(reading.spare[near] for near in reading.neighbours[land])
        if beside > 2 * state.armies[land] + weapons.tactical:
            damage -= reading.worths[land] / 2
        return damage - weapons.icbms * max(reading.stack) * reading.prices(self.seat).army / 2

    def _targets(self, least: float) -> dict[TerritoryId, float]:
        """The territories that it may strike and would, each with the damage, which is at least so much."""
        reading, state, room = self.reading, self.state, self._room()
        foes = {seat for seat in range(len(state.stacks)) if seat not in state.peace[self.seat]}
        if reading.stage in ("builds", "orders"):
            foes = set(reading.foes_after(0))
        spared = self._in_reach() if self._dominant() else set()
        fortress = max(2 * SMALL_STACK, sum(reading.spare) / 3)
        targets = {}
        for land, owner in enumerate(state.owners):
            if owner == NOBODY or land in self.doomed or not foes.issuperset(state.present(land)):
                continue
            weapons = arsenal(state, owner, land)
            conquerable = land in spared and state.armies[land] + weapons.tactical <= fortress
            if weapons.icbms < room and not conquerable and (damage := self._damage(land)) >= least:
                targets[land] = damage
        return targets

    def _least_damage(self) -> float:
        """The last few ruins that the world can bear are kept for the great armies of the turns to come."""
        reading, state = self.reading, self.state
        if reading.stage == "answer":
            return ANY_DAMAGE
        waits = reading.stage == "respite" or any(rival not in state.moved for rival in reading.rivals)
        later = min(2, reading.turns_left) + waits
        return ANY_DAMAGE + self.weights["strike"] * later * (1 + SAVED / max(1, self._room()))

    def launch(self) -> Advice | None:
        if not any(found.icbms and found.seat == self.seat for found in self.state.arsenals):
            return None
        if not (damages := self._targets(self._least_damage())):
            return None
        launches = [launch for launch in self.reading.listed(Launch) if launch.target in damages]
        best = max(launches, key=lambda launch: damages[launch.target], default=None)
        if best is None:
            return None
        return advice(best, "launch", target=best.target, armies=self.state.armies[best.target])

    def build(self) -> Advice | None:
        builds = self.reading.listed(Build)
        silos, posts = ([build for build in builds if build.weapon == weapon] for weapon in PER_ARMY)
        if silos and self._wants_icbms():
            loss, stack = Garrisons(self.reading).loss, self.reading.stack
            silo = min(silos, key=lambda build: (loss(build.territory), stack[build.territory]))
            return advice(silo, "icbms", territory=silo.territory)
        return self._tactical(posts) if posts else None

    def _wants_icbms(self) -> bool:
        """One that is paid for already, or one for each target that is worth a strike."""
        so_far = planned if self.reading.stage == "orders" else built
        if so_far(self.play, self.seat, "icbms") % PER_ARMY["icbms"]:
            return True
        ready = sum(found.icbms for found in self.state.arsenals if found.seat == self.seat)
        ready += planned(self.play, self.seat, "icbms")
        return ready < min(self._room(), len(self._targets(self.weights["strike"])))

    def _tactical(self, posts: list[Build]) -> Advice | None:
        """Those that are ordered ahead count as if they stood there."""
        reading = self.reading
        for order in planned_builds(self.play, self.seat):
            if order.weapon == "tactical":
                site = self.seat, order.territory
                reading.tactical[site] = reading.tactical.get(site, 0) + order.amount
        garrisons = Garrisons(reading)

        def saved(build: Build) -> float:
            """For each army spent. One batch may be too little where three are enough."""
            loss = garrisons.loss(build.territory)
            return max((loss - garrisons.loss(build.territory, n * build.amount)) / n for n in (1, 3))

        best = max(posts, key=saved)
        if saved(best) > self.weights["tactical"] * reading.prices(self.seat).army:
            return advice(best, "tactical", territory=best.territory)
        return None
