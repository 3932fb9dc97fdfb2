"""The `easy` and `normal` bots. `normal` goes for Quadrants by the odds, and guards what it holds."""

from collections.abc import Sequence
from functools import cached_property
from random import Random
from typing import TypeVar

from wartable.core.actions import Action, Done, Seat
from wartable.core.legality import legal_actions
from wartable.games.risiko.master import Build
from wartable.games.risiko.procedures import battle_dice
from wartable.games.risiko.state import Risiko
from wartable.territory.actions import Advance, Attack, Claim, Fortify, PlaySet, Reinforce
from wartable.territory.lookup import chances
from wartable.territory.novice import Novice
from wartable.territory.odds import quick_odds
from wartable.territory.state import NOBODY, borders_enemy, depths, whole_regions
from wartable.territory.world import TerritoryId

A = TypeVar("A", bound=Action)


def easy(play: Risiko, seat: Seat, random: Random) -> Action:
    """The kit's beginner, who builds a Centre only when tanks would be lost without one."""
    actions = legal_actions(play, seat)
    if isinstance(actions[0], Done) and (sites := _of(Build, actions)):
        return max(sites, key=lambda site: (borders_enemy(play, site.territory), random.random()))
    return Novice(play, seat, random).choose(actions, play.state.reserve)


def normal(play: Risiko, seat: Seat, random: Random) -> Action:
    actions = legal_actions(play, seat)
    general = General(play, seat, random)
    match play.step.stage.name:
        case "claim":
            return max(_of(Claim, actions), key=lambda claim: general.claim_worth(claim.territory))
        case "reinforce":
            return general.reinforce(actions)
        case "attack":
            return general.attack(actions)
        case "advance":
            return general.advance(_of(Advance, actions)[0])
        case "fortify" | "gather":
            return general.fortify(actions)
    return actions[0]


def _of(kind: type[A], actions: Sequence[Action]) -> list[A]:
    return [action for action in actions if isinstance(action, kind)]


class General:
    """One look at the board, for one decision. Worth is counted in tanks."""

    def __init__(self, play: Risiko, seat: Seat, random: Random) -> None:
        self.play, self.seat, self.random = play, seat, random
        self.board, self.owners, self.armies = play.content, play.state.owners, play.state.armies
        self.dice = battle_dice(play)
        self.chances = chances(self.dice)
        self._enemies: dict[TerritoryId, list[TerritoryId]] = {}
        self._worths: dict[TerritoryId, float] = {}
        self._standings: dict[tuple[TerritoryId, int], float] = {}

    # Reading the board

    def enemies(self, territory: TerritoryId) -> list[TerritoryId]:
        if territory not in self._enemies:
            around = self.board.neighbours[territory]
            self._enemies[territory] = [near for near in around if self.owners[near] != self.seat]
        return self._enemies[territory]

    def threat(self, territory: TerritoryId) -> int:
        """The largest force that stands ready to attack it."""
        active = [near for near in self.enemies(territory) if self.owners[near] not in self.play.resigned]
        return max((self.armies[near] - 1 for near in active), default=0)

    @cached_property
    def whole(self) -> list[int]:
        return whole_regions(self.play, self.seat)

    @cached_property
    def aims(self) -> list[int]:
        """The Quadrants not yet held, the best to go for first: few enemies to clear, own tanks at hand."""

        def promise(region: int) -> float:
            members = self.board.members[region]
            foreign = [territory for territory in members if self.owners[territory] != self.seat]
            near = self.board.surroundings[region]
            force = sum([self.armies[territory] for territory in near if self.owners[territory] == self.seat])
            cost = sum(1.5 * self.armies[territory] + 1 for territory in foreign)
            return force * (self.board.regions[region].bonus + 6) / (cost + 2)

        open_regions = [region for region in range(len(self.board.regions)) if region not in self.whole]
        return sorted(open_regions, key=promise, reverse=True)

    def worth(self, target: TerritoryId) -> float:
        """What taking an enemy territory gains."""
        if target not in self._worths:
            self._worths[target] = self._worth(target)
        return self._worths[target]

    def _worth(self, target: TerritoryId) -> float:
        region, owner = self.board.territories[target].region, self.owners[target]
        members, bonus = self.board.members[region], self.board.regions[region].bonus
        missing = sum(self.owners[territory] != self.seat for territory in members)
        worth = 1.0 + 0.1 * self.board.territories[target].value
        if region == self.aims[0]:
            worth += 3 + 3 * bonus / missing
        elif region == self.aims[1]:
            worth += 1 + bonus / missing
        if all(self.owners[territory] == owner for territory in members):
            worth += 1.5 * bonus
        if self.owners.count(owner) == 1:
            worth += 2 * len(self.play.state.hands[owner])
        return worth

    def prospect(self, source: TerritoryId, tanks: int) -> float:
        """What the best attack from a territory would gain if it had so many tanks."""
        targets = self.enemies(source)
        return max([self.worth(near) * self.chances[self.armies[near]][tanks - 1] for near in targets])

    def stake(self, territory: TerritoryId) -> float:
        """What losing one's own territory costs."""
        region = self.board.territories[territory].region
        stake = 1 + 2 * self.board.regions[region].bonus * (region in self.whole)
        return stake + (region == self.aims[0]) + 2 * (territory in self.play.state.centres)

    def risk(self, territory: TerritoryId, tanks: int) -> float:
        """The stake, times the chance that the strongest neighbour takes it after reinforcing."""
        if not self.enemies(territory):
            return 0
        return self.stake(territory) * self.chances[tanks][self.threat(territory) + 3]

    def standing(self, territory: TerritoryId, tanks: int) -> float:
        """How good it is to have so many tanks there."""
        if not self.enemies(territory):
            return 0
        if (territory, tanks) not in self._standings:
            # Tanks beyond need still count for a little, most where they face the aim.
            surplus = 0.02 * tanks * max(map(self.worth, self.enemies(territory)))
            standing = self.prospect(territory, tanks) - 0.6 * self.risk(territory, tanks) + surplus
            self._standings[territory, tanks] = standing
        return self._standings[territory, tanks]

    def gain(self, territory: TerritoryId, more: int) -> float:
        tanks = self.armies[territory]
        return self.standing(territory, tanks + more) - self.standing(territory, tanks)

    @cached_property
    def depth(self) -> dict[TerritoryId, int]:
        return depths(self.play, self.seat)

    # Deciding

    def claim_worth(self, territory: TerritoryId) -> float:
        near = [self.owners[other] for other in self.board.neighbours[territory]]
        company = near.count(self.seat) + 0.3 * near.count(NOBODY) - 0.3 * len(near)
        return company + 0.1 * self.board.territories[territory].value + 0.5 * self.random.random()

    def reinforce(self, actions: Sequence[Action]) -> Action:
        if sets := _of(PlaySet, actions):
            return sets[0]
        reserve, places = self.play.state.reserve, _of(Reinforce, actions)
        if build := self._centre(_of(Build, actions), places):
            return build
        if not places:
            return Done()

        def rate(place: Reinforce) -> float:
            # One tank seldom shows in the odds, so a place is judged by what a few would do.
            several = max(place.amount, 3)
            rates = (self.gain(place.territory, tanks) / tanks for tanks in {several, min(several, 3)})
            return max(rates) - 0.01 * self.depth[place.territory] + 0.001 * self.random.random()

        best = max(places, key=rate)
        return Reinforce(best.territory, min(best.amount, max(3, (reserve + 1) // 2)))

    def _centre(self, sites: Sequence[Build], places: Sequence[Reinforce]) -> Build | None:
        """Build where tanks are wanted, if no Centre near the front can take them."""
        reserve = self.play.state.reserve
        at_front = any(self.depth.get(centre) == 0 for centre in self.play.state.centres)
        useful_places = sum(self.depth[place.territory] == 0 for place in places)
        if not sites or at_front or (reserve < 6 and reserve <= useful_places):
            return None
        return max(
            sites, key=lambda site: self.standing(site.territory, self.armies[site.territory] + reserve)
        )

    def attack(self, actions: Sequence[Action]) -> Action:
        attacks = _of(Attack, actions)
        if not attacks:
            return Done()
        best = max(attacks, key=self._attack_worth)
        if self._attack_worth(best) <= 0 and Done() in actions:
            return Done()
        # Large stacks press on without a decision for every throw.
        spare = self.armies[best.source] - self.armies[best.target]
        if self.armies[best.target] > 6 and self.armies[best.source] > 10:
            return Attack(best.source, best.target, best.amount, max(4, spare, self.armies[best.source] - 9))
        return best

    def _attack_worth(self, attack: Attack) -> float:
        tanks, defenders = self.armies[attack.source], self.armies[attack.target]
        chance, lost = quick_odds(tanks - 1, defenders, self.dice)
        if chance < 0.5:
            return chance - 1
        card = 0 if self.play.state.conquered else 3
        # What an attack costs is partly made good by the defenders that it destroys.
        price = 0.5 * lost - 0.4 * defenders * chance
        exposed = 0.0
        if any(near != attack.target for near in self.enemies(attack.source)):
            left = max(1, round((tanks - lost) / 2))
            exposed = self.risk(attack.source, left) - self.risk(attack.source, tanks)
        return chance * (self.worth(attack.target) + card) - price - 0.5 * exposed - 1

    def advance(self, most: Advance) -> Action:
        battle = self.play.locals
        if not self.enemies(battle.source):
            return most
        if not self.enemies(battle.target):
            return Advance(battle.attack)
        total = most.amount + 1

        def split(moved: int) -> float:
            return self.standing(battle.target, moved) + self.standing(battle.source, total - moved)

        steps = range(most.amount, battle.attack, -max(1, total // 12))
        return Advance(max((*steps, battle.attack), key=split))

    def fortify(self, actions: Sequence[Action]) -> Action:
        options: list[tuple[float, Action]] = [(0.05, Done())]
        for move in _of(Fortify, actions):
            source, target = move.source, move.target
            if self.depth[source] > self.depth[target]:
                ahead = 0.3 * move.amount / self.depth[source]
                options.append((ahead + self.gain(target, move.amount), move))
            elif self.depth[source] == self.depth[target] == 0:
                for tanks in {move.amount, (move.amount + 1) // 2}:
                    worth = self.gain(target, tanks) + self.gain(source, -tanks)
                    options.append((worth, Fortify(source, target, tanks)))
        return max(options, key=lambda option: option[0])[1]
