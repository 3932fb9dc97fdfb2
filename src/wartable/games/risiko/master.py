"""Master level: Expert, with Production Centres (RM-41 to RM-45)."""

from itertools import filterfalse
from typing import Any

from wartable.core.actions import Action, Place, Seat
from wartable.core.errors import IllegalAction
from wartable.core.messages import Message, message
from wartable.core.procedure import STAY, Flow
from wartable.core.variant import Variant
from wartable.games.risiko.procedures import TURN
from wartable.games.risiko.reinforcements import ChooseReinforcements, room
from wartable.games.risiko.state import Risiko
from wartable.territory.state import check_own, held
from wartable.territory.world import TerritoryId

CENTRE_PRICE = 3
MOST_CENTRES = 15

MASTER = Variant("master")


class Build(Action, frozen=True):
    """Build a Production Centre."""

    territory: TerritoryId

    def places(self) -> tuple[Place, ...]:
        return (self.territory,)


@MASTER.modifies(room, rule="RM-41")
def one_without_a_centre(tanks: int, play: Risiko, territory: TerritoryId) -> int:
    if territory in play.state.centres:
        return tanks
    return 1 if tanks and territory not in play.state.reinforced else 0


def may_build_centre(play: Risiko) -> bool:
    return play.state.reserve >= CENTRE_PRICE and len(play.state.centres) < MOST_CENTRES


class ReinforceOrBuild(ChooseReinforcements):
    """A Centre is paid from unplaced reinforcements and works at once. Nobody is forced to build."""

    takes = (*ChooseReinforcements.takes, Build)
    rule = "RM-41"

    def _sites(self, play: Risiko, seat: Seat) -> list[Action]:
        if not may_build_centre(play):
            return []
        return [*map(Build, filterfalse(play.state.centres.__contains__, held(play, seat)))]

    def can_spend(self, play: Risiko, seat: Seat) -> bool:
        state = play.state
        if not state.reserve:
            return False
        untouched = len(state.reinforced) < state.owners.count(seat)
        return untouched or bool(self.placements(play, seat) or self._sites(play, seat))

    def prompt(self, play: Risiko, seat: Seat) -> Message:
        tanks, may_build = play.state.reserve, bool(self._sites(play, seat))
        if self.placements(play, seat):
            return message(
                "prompt.reinforce-or-build" if may_build else "prompt.reinforce-master", tanks=tanks
            )
        if tanks:
            return message("prompt.build-or-lose" if may_build else "prompt.no-room", tanks=tanks)
        return super().prompt(play, seat)

    def choices(self, play: Risiko, seat: Seat) -> list[Action]:
        return super().choices(play, seat) + self._sites(play, seat)

    def check(self, play: Risiko, seat: Seat, action: Any) -> None:
        if not isinstance(action, Build):
            return super().check(play, seat, action)
        state = play.state
        if check_own(play, seat, action.territory, "refusal.build-foreign") in state.centres:
            raise IllegalAction("refusal.build-twice", "RM-42", territory=action.territory)
        if len(state.centres) >= MOST_CENTRES:
            raise IllegalAction("refusal.build-none-left", "RM-44", most=MOST_CENTRES)
        if state.reserve < CENTRE_PRICE:
            raise IllegalAction("refusal.build-price", "RM-42", price=CENTRE_PRICE, tanks=state.reserve)
        return None

    def apply(self, play: Risiko, seat: Seat, action: Any) -> Flow:
        if not isinstance(action, Build):
            return super().apply(play, seat, action)
        play.state.reserve -= CENTRE_PRICE
        play.state.centres += (action.territory,)
        play.announce("event.built", seat=seat, territory=action.territory)
        return STAY


MASTER.replace(TURN, ReinforceOrBuild())
