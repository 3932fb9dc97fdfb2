"""A bot's judgement for plain conquest: one strong stack goes for a region, then for everything."""

from collections.abc import Sequence
from random import Random
from typing import Any

from wartable.core.actions import Action, Seat
from wartable.territory.actions import Advance, Attack, Claim, Fortify, Reinforce
from wartable.territory.dice import Dice
from wartable.territory.lookup import chances
from wartable.territory.odds import quick_odds
from wartable.territory.state import NOBODY, TerritoryPlay, depths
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
        known = self._regions.get(region)
        if known is None:
            members, bonus = self.world.members[region], self.world.regions[region].bonus
            owners, armies, seat = self.owners, self.armies, self.seat
            own, foreign, missing, whole = 0, 0, 0, True
            for land in members:
                if owners[land] == seat:
                    own += armies[land] + 2
                else:
                    foreign += armies[land] + 2
                    missing += 1
                    whole = whole and owners[land] == owners[members[0]]
            if missing:
                gain = 1 + (own / (own + foreign)) ** 2 * (3 + 3 * bonus / missing)
                known = gain + 1.5 * bonus * (whole and not own), 1
            else:
                known = 0, 1 + 1.5 * bonus
            self._regions[region] = known
        return known

    def _worth(self, target: TerritoryId) -> float:
        worth, owner = self._region(self.world.territories[target].region)[0], self.owners[target]
        if self.bounties[owner]:
            worth += self.bounties[owner] / self.owners.count(owner) ** 1.3
        self._worths[target] = worth
        return worth

    def _standings(self, territory: TerritoryId, sizes: Sequence[int]) -> list[float]:
        """For each number of armies there: what they may win, less what they may lose."""
        targets, threat = [], 0
        for near in self.neighbours[territory]:
            if self.owners[near] != self.seat:
                defenders = self.armies[near]
                targets.append((self._worths.get(near) or self._worth(near), self.chances[defenders]))
                threat = defenders if defenders > threat else threat
        if not targets:
            return [0] * len(sizes)
        stake, standings = self._region(self.world.territories[territory].region)[1], []
        for armies in sizes:
            best = 0.0
            for worth, against in targets:
                if (prospect := worth * (against[armies - 1] + 0.04 * armies)) > best:
                    best = prospect
            standings.append(best - 0.6 * stake * self.chances[armies][threat + 2])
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
        best = max(places, key=lambda place: self._gain(place.territory, several) + 0.01 * random.random())
        return best if reserve < 8 else Reinforce(best.territory, 3 * reserve // 4)

    def _attack(self, attacks: Sequence[Attack]) -> Attack | None:
        best, most = None, 0.05
        for attack in attacks:
            attackers, defenders = self.armies[attack.source] - 1, self.armies[attack.target]
            if self.chances[defenders][attackers] >= LEAST_CHANCE:
                chance, lost = quick_odds(attackers, defenders, self.dice)
                # What an attack costs is partly made good by the defenders that it destroys.
                worth = chance * (self._worth(attack.target) + self.card + 0.5 * defenders) - 0.6 * lost - 0.8
                if worth > most:
                    best = (
                        Attack(attack.source, attack.target, attack.amount, 1) if chance >= SURE else attack
                    )
                    most = worth
        return best

    def _advance(self, most: Advance) -> Advance:
        battle, total = self.play.locals, most.amount + 1
        if all(self.owners[near] == self.seat for near in self.neighbours[battle.source]):
            return most
        moved = [*range(most.amount, battle.attack, -max(1, total // 5)), battle.attack]
        ahead = self._standings(battle.target, moved)
        behind = self._standings(battle.source, [total - amount for amount in moved])
        splits = [one + other for one, other in zip(ahead, behind, strict=True)]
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
