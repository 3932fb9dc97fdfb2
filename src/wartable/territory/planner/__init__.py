"""The `hard` bot of games of plain conquest.

For each decision it sketches whole turns (`goals`, `march`) with exact odds (`forces`), judges where they
lead (`outcomes`, `appraisal`), and takes the first step of the best (`search`, `staff`).
"""

from collections.abc import Sequence
from random import Random
from typing import TYPE_CHECKING, Any

from wartable.core.actions import Seat
from wartable.core.legality import legal_actions
from wartable.core.messages import message
from wartable.core.play import Play
from wartable.core.strategy import Advice, Strategist, Weights
from wartable.territory.actions import Advance, Claim, Defend
from wartable.territory.planner.draft import pick
from wartable.territory.planner.terms import Terms

if TYPE_CHECKING:
    from wartable.territory.planner.staff import Staff

RECKLESS = {
    "armies": 0.3, "at_home": 0, "punch": 0.2, "territories": 12,
    "exposed": -0.3, "front": 0, "borders": 0, "hunted": 0,
}  # fmt: skip
"""Weights by which land is all, and the armies that it costs nothing."""
RECKLESS_IN = 12
"""The rounds in which it comes to them."""


class Planner(Strategist):
    """A game adds its terms, and what it does with new armies and cards."""

    def terms(self, play: Any, seat: Seat) -> Terms:
        raise NotImplementedError

    def reinforce(self, play: Any, seat: Seat, actions: Sequence[Any]) -> Advice:
        raise NotImplementedError

    def attack(self, play: Any, seat: Seat, actions: Sequence[Any]) -> Advice:
        return self.staff(play, seat).attack(actions)

    def staff(self, play: Any, seat: Seat) -> "Staff":
        from wartable.territory.planner.staff import Staff  # loads NumPy, which most games do without

        return Staff(play, seat, self.terms(play, seat), self._restless(play.round))

    def _restless(self, number: int) -> Weights:
        """Careful players can stare at each other for ever. After `patience` rounds, it grows reckless."""
        late = min(1, (number - self.weights["patience"]) / RECKLESS_IN)
        if late <= 0:
            return self.weights
        return {name: own + late * (RECKLESS.get(name, own) - own) for name, own in self.weights.items()}

    def advise(self, play: Play[Any, Any], seat: Seat, random: Random) -> Advice:
        actions: Sequence[Any] = legal_actions(play, seat)
        first, stage = actions[0], play.step.stage.name
        if isinstance(first, Claim):
            return pick(play, seat, actions, self.weights, random)
        if isinstance(first, Defend):
            return Advice(first, message("hint.defend"))
        if isinstance(first, Advance):
            return self.staff(play, seat).advance(first)
        if stage == "attack":
            return self.attack(play, seat, actions)
        if stage in ("claim", "reinforce"):
            return self.reinforce(play, seat, actions)
        return self.staff(play, seat).fortify(actions)

    def features(self, play: Play[Any, Any], seat: Seat) -> Weights:
        """At the start of a turn, as the end of the turn before."""
        return self.staff(play, (play.state.turn - 1) % play.rules.players).features()[seat]
