"""A bot's judgement for plain conquest: one strong stack goes for a region, then for everything."""

from collections.abc import Sequence
from math import inf
from operator import add
from random import Random
from typing import Any

from wartable.core.actions import Action, Seat
from wartable.territory.actions import Advance, Attack, Claim, Fortify, Reinforce
from wartable.territory.dice import Dice
from wartable.territory.lookup import chances
from wartable.territory.odds import quick_odds
from wartable.territory.state import NOBODY, TerritoryPlay, borders_enemy, depths
from wartable.territory.world import TerritoryId

LEAST_CHANCE = 0.6
SURE = 0.8
"""With this chance, an attack is pressed to its end without another look."""


class Conqueror:
    """One look at the board, for one decision. Worth is counted in armies.

    `card` is the worth of the next conquest as such, and `bounties` that of eliminating each seat.
    """

    def __init__(
        self, play: TerritoryPlay, seat: Seat, dice: Dice, card: float, bounties: Sequence[float]
    ) -> None:
        self.play, self.seat, self.dice, self.card, self.bounties = play, seat, dice, card, bounties
        self.world, self.owners, self.armies = play.content, play.state.owners, play.state.armies
        self.neighbours, self.chances = self.world.neighbours, chances(dice)
        self._regions: dict[int, tuple[float, float]] = {}
        self._worths: dict[TerritoryId, float] = {}
        self._shares: dict[Seat, float] = {}

    def choose(self, actions: Sequence[Any], random: Random) -> Action:
        """The actions are of one kind, but for a last `Done`."""
        first: Action = actions[0]
        if type(first) is Attack:
            return self._attack(actions[:-1]) or actions[-1]
        if type(first) is Advance:
            return self._advance(first)
        if type(first) is Reinforce:
            return self._reinforce(actions, random)
        if type(first) is Fortify:
            return self._fortify(actions[:-1]) or actions[-1]
        return self._claim(actions, random) if type(first) is Claim else first

    # Reading the board

    def _region(self, region: int) -> tuple[float, float]:
        """What taking one of its territories gains, and what losing one costs."""
        members, bonus = self.world.members[region], self.world.regions[region].bonus
        owners, armies, seat = self.owners, self.armies, self.seat
        own, foreign, missing, holder, whole = 0, 0, 0, owners[members[0]], True
        for land in members:
            if owners[land] == seat:
                own += armies[land] + 2
            else:
                foreign += armies[land] + 2
                missing += 1
                if owners[land] != holder:
                    whole = False
        if missing:
            gain = 1 + (own / (own + foreign)) ** 2 * (3 + 3 * bonus / missing)
            self._regions[region] = gain + 1.5 * bonus * (whole and not own), 1
        else:
            self._regions[region] = 0, 1 + 1.5 * bonus
        return self._regions[region]

    def _worth(self, target: TerritoryId) -> float:
        region, owner = self.world.territories[target].region, self.owners[target]
        worth = (self._regions.get(region) or self._region(region))[0]
        if self.bounties[owner]:
            if owner not in self._shares:
                self._shares[owner] = self.bounties[owner] / self.owners.count(owner) ** 1.3
            worth += self._shares[owner]
        self._worths[target] = worth
        return worth

    def _standings(self, territory: TerritoryId, sizes: Sequence[int]) -> list[float]:
        """For each number of armies there: what they may win, less what they may lose."""
        owners, seat, chances, targets, threat = self.owners, self.seat, self.chances, [], 0
        for near in self.neighbours[territory]:
            if owners[near] != seat:
                defenders = self.armies[near]
                targets.append((self._worths.get(near) or self._worth(near), chances[defenders]))
                if defenders > threat:
                    threat = defenders
        if not targets:
            return [0] * len(sizes)
        region, standings = self.world.territories[territory].region, []
        stake = 0.6 * (self._regions.get(region) or self._region(region))[1]
        for armies in sizes:
            best, able, surplus = 0.0, armies - 1, 0.04 * armies
            for worth, against in targets:
                if (prospect := worth * (against[able] + surplus)) > best:
                    best = prospect
            standings.append(best - stake * chances[armies][threat + 2])
        return standings

    def _gain(self, territory: TerritoryId, more: int) -> float:
        armies = self.armies[territory]
        before, after = self._standings(territory, (armies, armies + more))
        return after - before

    # Deciding

    def _claim(self, claims: Sequence[Claim], random: Random) -> Claim:
        footholds = []
        for members in self.world.members:
            owners = [self.owners[land] for land in members]
            footholds.append((3 * owners.count(self.seat) + owners.count(NOBODY) + 1) / len(members))

        def worth(claim: Claim) -> float:
            worth = footholds[self.world.territories[claim.territory].region] + 0.01 * random.random()
            for near in self.neighbours[claim.territory]:
                worth += 0.1 * (self.owners[near] == self.seat)
            return worth

        return max(claims, key=worth)

    def _reinforce(self, places: Sequence[Reinforce], random: Random) -> Reinforce:
        reserve = places[0].amount
        several = max(3, reserve)
        best, most = places[0], -inf
        for place in places:
            if (worth := self._gain(place.territory, several) + 0.01 * random.random()) > most:
                best, most = place, worth
        return best if reserve < 8 else Reinforce(best.territory, 3 * reserve // 4)

    def _attack(self, attacks: Sequence[Attack]) -> Attack | None:
        armies, chances, best, most, is_sure = self.armies, self.chances, None, 0.05, False
        for attack in attacks:
            attackers, defenders = armies[attack.source] - 1, armies[attack.target]
            if chances[defenders][attackers] >= LEAST_CHANCE:
                chance, lost = quick_odds(attackers, defenders, self.dice)
                prize = self._worths.get(attack.target) or self._worth(attack.target)
                # What an attack costs is partly made good by the defenders that it destroys.
                worth = chance * (prize + self.card + 0.5 * defenders) - 0.6 * lost - 0.8
                if worth > most:
                    best, most, is_sure = attack, worth, chance >= SURE
        return Attack(best.source, best.target, best.amount, 1) if best and is_sure else best

    def _advance(self, most: Advance) -> Advance:
        battle, total = self.play.locals, most.amount + 1
        if not borders_enemy(self.play, battle.source):
            return most
        moved = [*range(most.amount, battle.attack, -max(1, total // 5)), battle.attack]
        ahead = self._standings(battle.target, moved)
        behind = self._standings(battle.source, [total - amount for amount in moved])
        splits = list(map(add, ahead, behind))
        return Advance(moved[splits.index(max(splits))])

    def _fortify(self, moves: Sequence[Fortify]) -> Fortify | None:
        depth, best, most = depths(self.play, self.seat), None, 0.05
        # Armies behind the front do nothing, so the most of them come first.
        if idle := [move for move in moves if move.amount > 1 and depth[move.source] > depth[move.target]]:
            largest = max(move.amount for move in idle)
            moves = [move for move in idle if move.amount == largest]
            return max(moves, key=lambda move: self._gain(move.target, move.amount))
        losses: dict[TerritoryId, float] = {}
        for move in moves:
            source, target, amount = move.source, move.target, move.amount
            if not depth[target]:
                if source not in losses:
                    losses[source] = -amount if depth[source] else -self._gain(source, -amount)
                if (worth := self._gain(target, amount) - losses[source]) > most:
                    best, most = move, worth
        return best
