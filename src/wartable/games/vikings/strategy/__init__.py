"""The `hard` bot, and the hints. It searches whole marches, and judges the boards that they would leave."""

from collections.abc import Callable
from random import Random
from typing import Any

from wartable.core.actions import Action, Seat
from wartable.core.legality import legal_actions
from wartable.core.messages import message
from wartable.core.strategy import Advice, Strategist, Weights
from wartable.games.vikings.bot import normal
from wartable.games.vikings.state import Vikings
from wartable.games.vikings.strategy import battles, cards, placements, turn

DECISIONS: dict[str, Callable[[Vikings, list[Any], Weights], Advice]] = {
    "card": cards.own_card,
    "events": cards.window,
    "target": cards.target,
    "deck": cards.build_deck,
    "keep-legend": cards.keep_legend,
    "leaders": turn.lead,
    "armies": turn.muster,
    "march": turn.march,
    "command": battles.command,
    "place": placements.deploy,
    "alfred": placements.alfred,
    "send": placements.send,
    "withdraw": placements.refuge,
    "fort": placements.fort,
}
"""By stage. At the others it follows the rules of thumb of `normal`, with the message `hint.at.STAGE`."""


class Warlord(Strategist):
    package = "wartable.games.vikings"

    def advise(self, play: Vikings, seat: Seat, random: Random) -> Advice:
        stage = play.step.stage.name
        actions: list[Action] = list(legal_actions(play, seat))
        if len(actions) == 1 and not hasattr(actions[0], "amount"):
            return Advice(actions[0], message("hint.only"))
        if stage in DECISIONS:
            return DECISIONS[stage](play, actions, self.weights)
        return Advice(normal(play, seat, random), message(f"hint.at.{stage}"))
