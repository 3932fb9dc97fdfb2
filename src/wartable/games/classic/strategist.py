"""The `hard` bot: the kit's planner, with this game's starting armies and its cards."""

from collections.abc import Sequence
from typing import Any

from wartable.core.actions import Seat
from wartable.core.messages import message
from wartable.core.strategy import Advice
from wartable.games.classic.cards import merit, set_value
from wartable.games.classic.procedures import DICE, FULL_HAND
from wartable.games.classic.state import Classic
from wartable.territory.actions import PlaySet
from wartable.territory.planner import Planner
from wartable.territory.planner.terms import Terms

FIXED_SET = 8.5
"""About the mean of the sets that players trade, where their values are fixed."""


class ClassicPlanner(Planner):
    package = "wartable.games.classic"

    def terms(self, play: Classic, seat: Seat) -> Terms:
        value = FIXED_SET if play.rules.options["cards"] == "fixed" else set_value(play, ())
        return Terms(DICE, [*map(len, play.state.hands)], value, play.state.conquered, full_hand=FULL_HAND)

    def reinforce(self, play: Classic, seat: Seat, actions: Sequence[Any]) -> Advice:
        staff, reserve = self.staff(play, seat), play.state.reserves[seat]
        if not play.round:
            return staff.station(reserve)
        if sets := [action for action in actions if isinstance(action, PlaySet)]:
            best = max(sets, key=lambda found: merit(play, seat, found))
            armies = set_value(play, best.cards)
            if len(sets) == len(actions):
                return Advice(best, message("hint.set.forced"))
            # A set that is kept may grow in worth, which `thrift` counts as so many more cards.
            traded = staff.search.deploy(reserve + armies, 3 + self.weights["thrift"], guard=False)
            if traded.value > staff.search.deploy(reserve, guard=False).value:
                return Advice(best, message("hint.set", amount=armies))
        return staff.reinforce(staff.search.deploy(reserve))
