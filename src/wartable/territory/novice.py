"""A beginner's judgement: spread thin, attack whatever looks smaller, and forget the armies left behind."""

from collections.abc import Sequence
from random import Random
from typing import Any

from wartable.core.actions import Action, Done, Seat
from wartable.territory.actions import Advance, Attack, Claim, Fortify, Reinforce
from wartable.territory.state import TerritoryPlay, borders_enemy, depths
from wartable.territory.world import TerritoryId

LARGE = 8
"""From so many armies on, it presses an attack to the end."""
CONTENT = 0.15
"""How often it stops although a tempting attack is left."""
PATIENCE = 25
"""After so many rounds it wants an end, and throws one stack at everything."""


class Novice:
    """It counts armies and knows no odds. It likes a region in which it has much, but guards none."""

    def __init__(self, play: TerritoryPlay, seat: Seat, random: Random) -> None:
        self.play, self.seat, self.random = play, seat, random
        self.world, self.owners, self.armies = play.content, play.state.owners, play.state.armies
        self.impatient = play.round > PATIENCE

    def choose(self, actions: Sequence[Any], reserve: int) -> Action:
        """Anything that the kit does not know, such as a set of cards, is taken if it is listed first."""
        first: Action = actions[0]
        alike: list[Any] = [action for action in actions if type(action) is type(first)]
        may_stop = Done() in actions
        if isinstance(first, Claim):
            return Claim(self._fancied([claim.territory for claim in alike]))
        if isinstance(first, Reinforce):
            return self._reinforce(alike, reserve)
        if isinstance(first, Attack):
            return self._attack(alike, may_stop)
        if isinstance(first, Advance):
            return self._advance(first)
        if isinstance(first, Fortify) and may_stop:
            return self._fortify(alike)
        return first

    def _liking(self, territory: TerritoryId) -> float:
        members = self.world.members[self.world.territories[territory].region]
        return sum(self.owners[land] == self.seat for land in members) / len(members)

    def _fancied(self, territories: Sequence[TerritoryId]) -> TerritoryId:
        return max(territories, key=lambda territory: self._liking(territory) + 2 * self.random.random())

    def _reinforce(self, places: Sequence[Reinforce], reserve: int) -> Action:
        """A little here, a little there."""
        room = {place.territory: place.amount for place in places}
        front = [land for land in room if borders_enemy(self.play, land)] or [*room]
        if self.impatient:
            territory = max(front, key=self.armies.__getitem__)
            return Reinforce(territory, room[territory])
        territory = self._fancied(front)
        return Reinforce(territory, min(room[territory], max(1, reserve // 3)))

    def _attack(self, attacks: Sequence[Attack], may_stop: bool) -> Action:
        def lead(attack: Attack) -> int:
            return self.armies[attack.source] - self.armies[attack.target]

        tempting = [attack for attack in attacks if lead(attack) > 0 and attack.amount > 1]
        if not tempting or (may_stop and not self.impatient and self.random.random() < CONTENT):
            return Done() if may_stop else max(attacks, key=lead)
        best = max(tempting, key=lambda attack: 4 * self._liking(attack.target) - self.armies[attack.target])
        return Attack(best.source, best.target, best.amount, 1) if self.armies[best.source] >= LARGE else best

    def _advance(self, most: Advance) -> Action:
        """It shares the armies out, even where one of the two territories has no use for them."""
        battle = self.play.locals
        if not borders_enemy(self.play, battle.source):
            return most
        if self.impatient:
            return most if borders_enemy(self.play, battle.target) else Advance(battle.attack)
        return Advance(max(battle.attack, (most.amount + 1) // 2))

    def _fortify(self, moves: Sequence[Fortify]) -> Action:
        """It notices only a large stack behind the front."""
        depth = depths(self.play, self.seat)
        forward = [move for move in moves if move.amount > 3 and depth[move.source] > depth[move.target]]
        return max(forward, key=lambda move: move.amount) if forward else Done()
