"""Round Limit: a hex battle outside a Homeland ends on points, and the loser may retreat (RS-39, RS-40)."""

from collections.abc import Sequence

from msgspec.structs import replace

from wartable.core.actions import Action, Place, Seat
from wartable.core.errors import IllegalAction
from wartable.core.messages import Message, message
from wartable.core.procedure import Ask, Do, Flow
from wartable.core.variant import Variant
from wartable.games.heroscape.hosting import ATTACKER, DEFENDER, Battle
from wartable.games.riskape.battle.aftermath import keeps_survivors
from wartable.games.riskape.battle.engagement import Engagement
from wartable.games.riskape.battle.fight import battle_plan
from wartable.games.riskape.battle.procedure import HEX
from wartable.games.riskape.state import Campaign, leaders_in, strength, team
from wartable.games.riskape.variants.leaders import lose_leader, move_leader
from wartable.territory.state import check_known
from wartable.territory.world import TerritoryId

ROUND_LIMIT = Variant("round_limit")


class Retreat(Action, frozen=True):
    territory: TerritoryId

    def places(self) -> tuple[Place, ...]:
        return (self.territory,)


@ROUND_LIMIT.modifies(battle_plan, rule="RS-39")
def with_a_limit(plan: Battle, play: Campaign) -> Battle:
    if play.content.generals[play.locals.grounds[DEFENDER]]:
        return plan
    return replace(plan, round_limit=play.content.terms.battle_rounds)


@ROUND_LIMIT.modifies(keeps_survivors, rule="RS-39")
def both_at_the_limit(keeps: bool, play: Campaign, side: int) -> bool:
    return keeps or play.locals.ending == "round limit"


def _must_retreat(play: Campaign) -> bool:
    fight: Engagement = play.locals
    return fight.winner == ATTACKER and strength(play, fight.grounds[DEFENDER]) > 0


def _refuges(play: Campaign) -> list[TerritoryId]:
    """The defender's adjacent territories, and those beyond an adjacent one of a teammate."""
    target, seat = play.locals.grounds[DEFENDER], play.locals.seats[DEFENDER]
    owners, neighbours = play.state.owners, play.content.neighbours
    passes = [
        near for near in neighbours[target] if owners[near] != seat and owners[near] in team(play, seat)
    ]
    reached = {near for way in (target, *passes) for near in neighbours[way]}
    return sorted(territory for territory in reached - {target} if owners[territory] == seat)


class ChooseRetreat(Ask[Campaign]):
    name = "retreat"
    takes = (Retreat,)
    rule = "RS-40"

    def seats(self, play: Campaign) -> tuple[Seat, ...]:
        return (play.locals.seats[DEFENDER],) if _must_retreat(play) and _refuges(play) else ()

    def prompt(self, play: Campaign, seat: Seat) -> Message:
        return message("prompt.retreat", target=play.locals.grounds[DEFENDER])

    def choices(self, play: Campaign, seat: Seat) -> Sequence[Action]:
        return [Retreat(territory) for territory in _refuges(play)]

    def check(self, play: Campaign, seat: Seat, action: Retreat) -> None:
        if check_known(play, action.territory) not in _refuges(play):
            raise IllegalAction("refusal.retreat", "RS-40", territory=action.territory)

    def meant(self, play: Campaign, seat: Seat, places: Sequence[Place]) -> Action:
        return Retreat(check_known(play, places[0]))

    def apply(self, play: Campaign, seat: Seat, action: Retreat) -> Flow:
        armies, target = play.state.armies, play.locals.grounds[DEFENDER]
        play.announce("event.retreated", seat=seat, source=target, target=action.territory)
        armies[action.territory] += armies[target]
        armies[target] = 0
        for leader in leaders_in(play, target):
            move_leader(play, leader, action.territory)
        return None


class Rout(Do[Campaign]):
    """With nowhere to go, the beaten army is destroyed."""

    name = "rout"

    def run(self, play: Campaign) -> Flow:
        if _must_retreat(play):
            target = play.locals.grounds[DEFENDER]
            play.announce("event.routed", seat=play.locals.seats[DEFENDER], target=target)
            play.state.armies[target] = 0
            for leader in leaders_in(play, target):
                lose_leader(play, leader)
        return None


ROUND_LIMIT.before(HEX, "march-back", ChooseRetreat())
ROUND_LIMIT.before(HEX, "march-back", Rout())
