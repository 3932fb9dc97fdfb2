"""How `hard` defends: whom it calls in, when it spends oil, and when it gives ground."""

from functools import cached_property

from wartable.core.strategy import Advice
from wartable.games.oil.actions import Fuel, Lose, Rally, Retreat, Vote
from wartable.games.oil.battle import Battle, committed, defence
from wartable.games.oil.state import DONE
from wartable.games.oil.strategy.fights import fight
from wartable.games.oil.strategy.garrisons import Garrisons
from wartable.games.oil.strategy.reading import Reading, advice, percent

FIRM = 3
"""So many defenders roll both dice, and survive any one throw."""
MARGIN = 0.3
SWEEP_COST = 1.6
"""The armies, and the oil, that an attacker uses up on each weakly held territory."""


class Warden:
    def __init__(self, reading: Reading) -> None:
        self.reading, self.weights = reading, reading.weights
        self.play, self.state, self.seat = reading.play, reading.state, reading.seat
        self.battle: Battle = reading.play.locals
        self.oil = reading.state.oil[reading.seat]

    def _defenders(self) -> int:
        return sum(force.armies for force in defence(self.play))

    def _stake(self) -> float:
        reading, target = self.reading, self.battle.target
        if self.state.owners[target] != self.seat:
            return 0
        theirs = reading.prices(self.battle.attacker).land[self.play.content.makes[target]]
        return self.weights["holding"] * (
            reading.worths[target] + reading.rivalry[self.battle.attacker] * theirs
        )

    @cached_property
    def _hinterland(self) -> list[float]:
        """The worths of the weakly held territories that lie open behind this one, nearest first."""
        reading = self.reading
        weak = {land for land in reading.lands if reading.stack[land] < FIRM}
        return [reading.worths[land] for land in reading.spread([self.battle.target], weak)[1:]]

    def _outcome(self, defenders: int, stake: float, fuelled: bool = True) -> float:
        """What the rest of this battle is worth with so many defenders. Oil may run out on the way."""
        reading, attacker = self.reading, self.battle.attacker
        own, theirs = reading.prices(self.seat), reading.prices(attacker)
        attackers = committed(self.battle) - reading.tactical.get((self.seat, self.battle.target), 0)
        oil = 2 + int(reading.means[attacker].oil)
        throws = fight(attackers, defenders, oil, 0).throws
        paid = min(throws, self.oil) if fuelled else 0
        odds = fight(attackers, defenders, oil, round(1 - paid / throws, 1) if throws else 0)
        # The attacker's oil is gone whether or not it buys him anything, and cannot be used on the bot again.
        drained = (reading.rivalry[attacker] + self.weights["drain"]) * (
            odds.lost * theirs.army + odds.throws * theirs.oil
        )
        if stake:
            swept = min(attackers - odds.lost - 1, oil - odds.throws) / SWEEP_COST
            open_ = enumerate(self._hinterland)
            stake += self.weights["swept"] * sum([worth * min(1, max(0, swept - n)) for n, worth in open_])
        return drained - odds.chance * stake - odds.killed * own.army - paid * own.oil

    def _reserves(self) -> list[Rally]:
        spare = self.reading.spare
        near = [land for land in self.reading.neighbours[self.battle.target] if spare[land]]
        return [Rally(land, self.seat, spare[land]) for land in sorted(near, key=lambda land: -spare[land])]

    def rally(self) -> Advice:
        """It calls in only enough for the next throw, unless all together would put the attacker off."""
        reserves, defenders, stake = self._reserves(), self._defenders(), self._stake()
        pool = defenders + sum(rally.amount for rally in reserves)
        futile = not stake or pool == defenders
        if futile or self._outcome(pool, stake) < self._outcome(defenders, stake) + MARGIN:
            return advice(DONE, "no-rally")
        largest, attackers = reserves[0], committed(self.battle)
        wanted = round(self.weights["show"] * attackers) if pool >= self.weights["show"] * attackers else 0
        amount = min(largest.amount, max(FIRM, wanted) - defenders)
        if amount <= 0:
            return advice(DONE, "enough")
        chance = percent(1 - fight(attackers, pool, attackers + pool, float(not self.oil)).chance)
        rally, reason = Rally(largest.territory, self.seat, amount), "rally" if chance > 20 else "wear-down"
        return advice(rally, reason, target=self.battle.target, chance=chance)

    def fuel(self) -> Advice:
        defenders, stake = self._defenders(), self._stake()
        if not self.oil:
            lent = self.reading.listed(Fuel) if defenders > 1 else []
            return advice(lent[0], "borrow-oil", ally=lent[0].payer) if lent else advice(DONE, "dry")
        if defenders > 1 or self._outcome(defenders, stake) >= self._outcome(defenders, stake, fuelled=False):
            return advice(Fuel(self.seat), "fuel")
        return advice(DONE, "save-oil")

    def retreat(self) -> Advice:
        """All but one leave a lost cause. The last one costs the attacker another throw."""
        reading, battle = self.reading, self.battle
        stays = advice(DONE, "stand")
        own = reading.stack[battle.target]
        if own < 2 or self.seat not in battle.defenders or not battle.forces:
            return stays
        ways = [way for way in reading.listed(Retreat) if way.territory in reading.lands and not way.tactical]
        defenders, stake = self._defenders(), self._stake()
        pool = defenders + sum(rally.amount for rally in self._reserves())
        fighting = max(self._outcome(defenders, stake), self._outcome(pool, stake))
        if not ways or fighting + MARGIN > self._outcome(defenders - own + 1, stake):
            return stays
        garrisons = Garrisons(reading)
        best = max(ways, key=lambda way: garrisons.gain(way.territory, own - 1))
        return advice(Retreat(best.territory, min(best.amount, own - 1)), "retreat", territory=best.territory)

    def lose(self) -> Advice:
        """From its own armies, so that allies go on helping, and from those that face the fewest enemies."""
        reading = self.reading

        def dispensable(loss: Lose) -> tuple[bool, bool, int]:
            enemies = sum(reading.hostile[near] for near in reading.neighbours[loss.territory])
            return loss.of == self.seat, enemies <= 1, self.state.stacks[loss.of][loss.territory]

        return advice(max(reading.listed(Lose), key=dispensable), "lose")

    def vote(self) -> Advice:
        """An owner makes the challenger spend his oil. A bystander sides with the lesser rival."""
        dispute, rivalry = self.play.locals, self.reading.rivalry
        owner = self.state.owners[dispute.territory]
        if dispute.named == self.seat or (owner != self.seat and rivalry[dispute.named] < rivalry[owner]):
            return advice(Vote(True), "agree", territory=dispute.territory)
        return advice(Vote(False), "resist", territory=dispute.territory)
