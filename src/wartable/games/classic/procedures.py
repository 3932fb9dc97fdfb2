"""The order of play: the game, a turn and a battle."""

from typing import Any

from wartable.core.actions import Action, Seat
from wartable.core.errors import IllegalAction
from wartable.core.messages import Message, message
from wartable.core.procedure import STAY, Do, Flow, Procedure, Unwind
from wartable.games.classic.cards import DrawCard, fixed_value, sets_in, trade
from wartable.games.classic.state import Classic
from wartable.territory.actions import PlaySet
from wartable.territory.combat import Battle, ChooseAdvance, ChooseAttack, ChooseDefence, Occupy, Throw
from wartable.territory.dice import Dice
from wartable.territory.fortify import ChooseMove
from wartable.territory.opening import ChooseClaim, Deal, PlaceReserves, RollForStart
from wartable.territory.piles import holds, plus
from wartable.territory.reach import end_if_out_of_reach
from wartable.territory.state import territories_of, whole_regions
from wartable.territory.turns import TakeTurn, end_if_one_is_left

DICE = Dice(attack=3, defence=2)
FULL_HAND = 5


def income(play: Classic, seat: Seat) -> int:
    """One army for every three territories, at least three, plus the bonus of each whole continent."""
    armies = max(3, len(territories_of(play.state.owners, seat)) // 3)
    for region in whole_regions(play, seat):
        armies += play.content.regions[region].bonus
    return armies


class Muster(Do[Classic]):
    name = "muster"

    def run(self, play: Classic) -> Flow:
        state = play.state
        state.reserves[state.turn] = income(play, state.turn)
        state.conquered = state.pictured = False
        play.announce("event.turn", seat=state.turn, armies=state.reserves[state.turn])
        return None


class ChooseReinforcements(PlaceReserves[Classic]):
    """Trade sets and place armies. Five cards force a trade; after a conquest, nothing else allows one."""

    takes = (*PlaceReserves.takes, PlaySet)

    def seats(self, play: Classic) -> tuple[Seat, ...]:
        seat = play.state.turn
        return (seat,) if play.state.reserves[seat] or self._must_trade(play) else ()

    def _must_trade(self, play: Classic) -> bool:
        return len(play.state.hands[play.state.turn]) >= FULL_HAND

    def prompt(self, play: Classic, seat: Seat) -> Message:
        return message("prompt.trade") if self._must_trade(play) else super().prompt(play, seat)

    def choices(self, play: Classic, seat: Seat) -> list[Action]:
        hand = play.state.hands[seat]
        if self._must_trade(play):
            return [*sets_in(hand)]
        places = super().choices(play, seat)
        return places if len(hand) < 3 or play.state.conquered else [*sets_in(hand), *places]

    def check(self, play: Classic, seat: Seat, action: Any) -> None:
        if not isinstance(action, PlaySet):
            if self._must_trade(play):
                raise IllegalAction("refusal.must-trade", "CL-12")
            super().check(play, seat, action)
        elif not holds(play.state.hands[seat], action.cards):
            raise IllegalAction("refusal.set-not-held", "CL-7")
        elif not fixed_value(action.cards):
            raise IllegalAction("refusal.no-set", "CL-8")
        elif play.state.conquered and not self._must_trade(play):
            raise IllegalAction("refusal.not-now.play-set", "CL-19")

    def apply(self, play: Classic, seat: Seat, action: Any) -> Flow:
        if type(action) is not PlaySet:
            return super().apply(play, seat, action)
        trade(play, action.cards)
        return STAY


class Conquer(Do[Classic]):
    """A conquest earns the turn's card. The last territory of a player brings all of that player's cards."""

    name = "conquer"

    def run(self, play: Classic) -> Flow:
        state, seat, defender = play.state, play.state.turn, play.locals.defender
        state.conquered = True
        if defender not in state.owners:
            play.announce("event.eliminated", seat=seat, defender=defender, cards=len(state.hands[defender]))
            state.hands[seat], state.hands[defender] = plus(state.hands[seat], state.hands[defender]), ()
            end_if_one_is_left(play)
        end_if_out_of_reach(play)
        return None


class TradeSpoils(Do[Classic]):
    """Six cards or more, taken from an eliminated player, are traded at once."""

    name = "spoils"

    def run(self, play: Classic) -> Flow:
        return Unwind("turn", "reinforce") if len(play.state.hands[play.state.turn]) > FULL_HAND else None


class OpenRound(Do[Classic]):
    name = "round"

    def run(self, play: Classic) -> Flow:
        play.state.first = play.state.turn
        play.next_round()
        end_if_out_of_reach(play)
        return None


BATTLE = Procedure(
    "battle",
    ChooseDefence(DICE.defence),
    Throw(DICE.defence),
    Occupy(),
    Conquer(),
    ChooseAdvance(),
    TradeSpoils(),
    locals=Battle,
)
TURN = Procedure("turn", Muster(), ChooseReinforcements(), ChooseAttack(BATTLE), ChooseMove(), DrawCard())
GAME = Procedure("game", RollForStart(), Deal(), ChooseClaim(), OpenRound(), TakeTurn(TURN))
