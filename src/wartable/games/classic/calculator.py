"""The odds of classic battles."""

from wartable.core.actions import Action, Seat
from wartable.core.calculator import Question
from wartable.games.classic.procedures import DICE
from wartable.games.classic.state import Classic
from wartable.territory.calculator import plain_question, plain_rule_set

RULE_SETS = (plain_rule_set("classic", lambda: DICE),)


def question(play: Classic, seat: Seat, action: Action) -> Question | None:
    return plain_question("classic", play, action)
