"""The `easy` and `normal` bots. Both trade a set as soon as they can, and leave the board to the kit."""

from random import Random

from wartable.core.actions import Action, Seat
from wartable.core.legality import legal_actions
from wartable.games.classic.cards import set_value
from wartable.games.classic.procedures import DICE
from wartable.games.classic.state import Classic
from wartable.territory.actions import PlaySet
from wartable.territory.conqueror import Conqueror
from wartable.territory.novice import Novice


def easy(play: Classic, seat: Seat, random: Random) -> Action:
    return Novice(play, seat, random).choose(legal_actions(play, seat), play.state.reserves[seat])


def normal(play: Classic, seat: Seat, random: Random) -> Action:
    actions = legal_actions(play, seat)
    if type(actions[0]) is PlaySet:
        sets = [action for action in actions if isinstance(action, PlaySet)]
        return max(sets, key=lambda found: set_value(play, found.cards) - found.cards.count("wild"))
    if len(actions) == 1 and play.step.stage.name in ("defend", "attack", "fortify"):
        return actions[0]
    card = set_value(play, ("wild",)) / 3
    bounties = [card * len(hand) for hand in play.state.hands]
    return Conqueror(play, seat, DICE, 0 if play.state.conquered else card, bounties).choose(actions, random)
