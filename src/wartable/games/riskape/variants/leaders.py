"""What Commanders and Generals share: they count and move as tokens, and fight on hexes (RS-43 to RS-47)."""

from collections.abc import Sequence
from typing import Any

from msgspec.structs import replace

from wartable.core.actions import Action, Done, Place, Seat
from wartable.core.messages import Message, message
from wartable.core.procedure import STAY, Ask, Do, Flow
from wartable.core.variant import Variant
from wartable.games.heroscape.hosting import Card
from wartable.games.riskape.battle.aftermath import keeps_survivors
from wartable.games.riskape.battle.engagement import Cards, Engagement
from wartable.games.riskape.battle.muster import available, bury, retinue
from wartable.games.riskape.battle.procedure import HEX
from wartable.games.riskape.procedures import ASSAULT, TURN
from wartable.games.riskape.risk import boons
from wartable.games.riskape.state import Campaign, Leader, leaders_in, strength, tokens_for
from wartable.territory.fortify import garrison
from wartable.territory.world import TerritoryId

LEADERS = Variant("leaders")


class March(Action, frozen=True):
    """Move a leader without tokens."""

    leader: str
    source: TerritoryId
    target: TerritoryId

    def places(self) -> tuple[Place, ...]:
        return (self.source, self.target)


class BringLeader(Action, frozen=True):
    """Have a leader go with the tokens that have just moved."""

    leader: str


def place_leader(play: Campaign, card: Card, territory: TerritoryId, is_general: bool) -> None:
    """He replaces his points in starting tokens, rounded up."""
    state, tokens = play.state, tokens_for(card.points)
    state.leaders += (Leader(card.name, territory, tokens, territory if is_general else None),)
    state.armies[territory] = max(0, state.armies[territory] - tokens)
    play.announce(
        "event.leader-placed",
        seat=state.owners[territory],
        card=card.name,
        territory=territory,
        amount=tokens,
    )


def leaders_of(play: Campaign, seat: Seat) -> list[Leader]:
    return [leader for leader in play.state.leaders if play.state.owners[leader.territory] == seat]


def _leader_named(play: Campaign, card: str) -> Leader:
    return next(leader for leader in play.state.leaders if leader.card == card)


def move_leader(play: Campaign, leader: Leader, target: TerritoryId) -> None:
    moved = replace(leader, territory=target)
    play.state.leaders = tuple(moved if other == leader else other for other in play.state.leaders)


def lose_leader(play: Campaign, leader: Leader) -> None:
    play.state.leaders = tuple(other for other in play.state.leaders if other != leader)
    play.announce("event.leader-lost", seat=play.state.owners[leader.territory], card=leader.card)
    if leader.home is None:
        bury(play, leader.card)


def may_leave(play: Campaign, leader: Leader) -> bool:
    """A territory is never abandoned."""
    return strength(play, leader.territory) > leader.tokens


def march(play: Campaign, seat: Seat, action: March) -> None:
    move_leader(play, _leader_named(play, action.leader), action.target)
    play.announce("event.marched", seat=seat, card=action.leader, source=action.source, target=action.target)


@LEADERS.modifies(strength, rule="RS-44")
def leaders_count_as_tokens(tokens: int, play: Campaign, territory: TerritoryId) -> int:
    return tokens + sum([leader.tokens for leader in leaders_in(play, territory)])


@LEADERS.modifies(garrison, rule="RS-43")
def a_leader_can_hold_it_alone(least: int, play: Campaign, territory: TerritoryId) -> int:
    return 0 if leaders_in(play, territory) else least


@LEADERS.modifies(boons, rule="RS-44")
def one_for_each_leader(count: int, play: Campaign, territory: TerritoryId) -> int:
    return count + len(leaders_in(play, territory))


@LEADERS.modifies(retinue, rule="RS-46")
def present_leaders(cards: Cards, play: Campaign, territory: TerritoryId, defending: bool) -> Cards:
    return (*cards, *(leader.card for leader in leaders_in(play, territory)))


@LEADERS.modifies(available, rule="RS-46")
def no_absent_leader(allowed: bool, play: Campaign, card: Card) -> bool:
    return allowed and all(leader.card != card.name for leader in play.state.leaders)


class ChooseEscort(Ask[Campaign]):
    """Leaders may go with tokens that move. If one would leave nobody behind, a token stays in his place."""

    name = "bring-leader"
    takes = (BringLeader, Done)
    rule = "RS-43"

    def _leaders(self, play: Campaign) -> list[Leader]:
        convoy = play.state.convoy
        return leaders_in(play, convoy.source) if convoy and convoy.tokens else []

    def seats(self, play: Campaign) -> tuple[Seat, ...]:
        return (play.state.turn,) if self._leaders(play) else ()

    def prompt(self, play: Campaign, seat: Seat) -> Message:
        assert play.state.convoy
        return message("prompt.bring-leader", target=play.state.convoy.target)

    def choices(self, play: Campaign, seat: Seat) -> Sequence[Action]:
        return [*(BringLeader(leader.card) for leader in self._leaders(play)), Done()]

    def apply(self, play: Campaign, seat: Seat, action: Any) -> Flow:
        state, convoy = play.state, play.state.convoy
        if isinstance(action, Done) or convoy is None:
            return None
        if not may_leave(play, _leader_named(play, action.leader)):
            state.armies[convoy.source] += 1
            state.armies[convoy.target] -= 1
            state.convoy = replace(convoy, tokens=convoy.tokens - 1)
        march(play, seat, March(action.leader, convoy.source, convoy.target))
        return STAY


class ReturnFromBattle(Do[Campaign]):
    """A survivor returns healed, to the side that controls him. A captured General has fallen."""

    name = "leaders-return"

    def run(self, play: Campaign) -> Flow:
        fight: Engagement = play.locals
        remnants = {remnant.card: remnant for remnant in fight.remnants}
        for leader in [leader for leader in play.state.leaders if leader.territory in fight.grounds]:
            remnant = remnants[leader.card]
            captured = fight.grounds[remnant.side] != leader.territory
            beaten = not remnant.left or not keeps_survivors(play, remnant.side)
            if beaten or (captured and leader.home is not None):
                lose_leader(play, leader)
            elif captured:
                move_leader(play, leader, fight.grounds[remnant.side])
                play.announce("event.leader-captured", seat=fight.seats[remnant.side], card=leader.card)
        return None


LEADERS.after(ASSAULT, "advance", ChooseEscort())
LEADERS.after(TURN, "fortify", ChooseEscort())
LEADERS.after(HEX, "settle", ReturnFromBattle())
