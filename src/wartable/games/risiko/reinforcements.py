"""The first phase of a turn: new tanks, and sets of cards (RM-14 to RM-20)."""

from collections.abc import Sequence
from itertools import repeat
from typing import Any

from wartable.core.actions import Action, Done, Place, Seat
from wartable.core.errors import IllegalAction
from wartable.core.messages import Message, message
from wartable.core.procedure import STAY, Ask, Do, Flow
from wartable.core.variant import Query
from wartable.games.risiko.cards import set_value, sets_in
from wartable.games.risiko.state import Risiko
from wartable.territory.actions import PlaySet, Reinforce
from wartable.territory.piles import holds, minus, plus
from wartable.territory.state import check_known, check_own, territories_of, whole_regions
from wartable.territory.world import TerritoryId


@Query
def levy(play: Risiko, territories: int) -> int:
    """One tank for every three territories, with no minimum."""
    return territories // 3


def income(play: Risiko, seat: Seat) -> tuple[int, int]:
    """The tanks that a seat's territories give, and those that its whole Quadrants add."""
    bonus = 0
    for region in whole_regions(play, seat):
        bonus += play.content.regions[region].bonus
    return levy(play, len(territories_of(play.state.owners, seat))), bonus


@Query
def room(play: Risiko, territory: TerritoryId) -> int:
    """How many of the unplaced tanks one's own territory can take now."""
    return play.state.reserve


class Muster(Do[Risiko]):
    name = "muster"

    def run(self, play: Risiko) -> Flow:
        state = play.state
        tanks, bonus = income(play, state.turn)
        state.reserve, state.placed, state.reinforced = tanks + bonus, 0, ()
        state.attacked = state.conquered = state.moved = False
        play.announce(
            "event.turn-with-bonus" if bonus else "event.turn",
            seat=state.turn,
            tanks=tanks + bonus,
            bonus=bonus,
        )
        return None


class ChooseReinforcements(Ask[Risiko]):
    """Place every tank that has a legal place, and play any number of sets."""

    name = "reinforce"
    takes: tuple[type[Action], ...] = (Reinforce, PlaySet, Done)
    rule = "RM-16"

    def seats(self, play: Risiko) -> tuple[Seat, ...]:
        seat = play.state.turn
        # Three cards keep the phase open, set or no set: else its end would tell what they are.
        return (seat,) if self.can_spend(play, seat) or len(play.state.hands[seat]) >= 3 else ()

    def can_spend(self, play: Risiko, seat: Seat) -> bool:
        return play.state.reserve > 0

    def placements(self, play: Risiko, seat: Seat) -> list[Action]:
        if not play.state.reserve:
            return []
        own = territories_of(play.state.owners, seat)
        if not room.modified(play):
            return [*map(Reinforce, own, repeat(play.state.reserve))]
        return [place for place in map(Reinforce, own, room.for_each(play, own)) if place.amount]

    def choices(self, play: Risiko, seat: Seat) -> list[Action]:
        hand, actions = play.state.hands[seat], self.placements(play, seat) or [Done()]
        return [*sets_in(hand), *actions] if len(hand) >= 3 else actions

    def routine(self, play: Risiko, seat: Seat) -> Action:
        return Done()  # a player who has resigned gets no more tanks

    def prompt(self, play: Risiko, seat: Seat) -> Message:
        if play.state.reserve:
            return message("prompt.reinforce", tanks=play.state.reserve)
        return message("prompt.sets" if sets_in(play.state.hands[seat]) else "prompt.no-sets")

    def amounts(self, play: Risiko, seat: Seat, action: Any) -> range | None:
        return range(1, room(play, action.territory) + 1) if isinstance(action, Reinforce) else None

    def check(self, play: Risiko, seat: Seat, action: Any) -> None:
        state = play.state
        if isinstance(action, Reinforce):
            territory = check_own(play, seat, action.territory, "refusal.reinforce-foreign")
            if not 1 <= action.amount <= state.reserve:
                key = "refusal.reinforce-amount" if state.reserve else "refusal.reinforce-none"
                raise IllegalAction(key, "RM-16", tanks=state.reserve)
            if action.amount > room(play, territory):
                raise IllegalAction("refusal.reinforce-full", room.rule(play, territory), territory=territory)
        elif isinstance(action, PlaySet):
            if not holds(state.hands[seat], action.cards):
                raise IllegalAction("refusal.set-not-held", "RM-17")
            if not set_value(action.cards):
                raise IllegalAction("refusal.no-set", "RM-18")
        elif isinstance(action, Done) and self.placements(play, seat):
            raise IllegalAction("refusal.reinforce-first", "RM-16", tanks=state.reserve)

    def meant(self, play: Risiko, seat: Seat, places: Sequence[Place]) -> Action:
        return Reinforce(check_known(play, places[0]), 1)

    def apply(self, play: Risiko, seat: Seat, action: Any) -> Flow:
        state = play.state
        if type(action) is Reinforce:
            state.armies[action.territory] += action.amount
            state.reserve -= action.amount
            state.placed += action.amount
            if action.territory not in state.reinforced:
                state.reinforced += (action.territory,)
            play.announce("event.reinforced", seat=seat, territory=action.territory, amount=action.amount)
        elif isinstance(action, PlaySet):
            state.hands[seat] = minus(state.hands[seat], action.cards)
            state.discards = plus(state.discards, action.cards)
            state.reserve += set_value(action.cards)
            play.reveal("event.set", seat=seat, cards=sorted(action.cards), tanks=set_value(action.cards))
        else:
            return None
        return STAY


class LoseUnplaced(Do[Risiko]):
    name = "lose-unplaced"

    def run(self, play: Risiko) -> Flow:
        if play.state.reserve:
            play.announce("event.unplaced", seat=play.state.turn, tanks=play.state.reserve)
            play.state.reserve = 0
        return None
