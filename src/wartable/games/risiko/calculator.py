"""The odds of RisiKo! battles."""

from functools import cache

from wartable.core.actions import Action, Seat
from wartable.core.calculator import Question
from wartable.core.game import play_of, start
from wartable.games.risiko import RISIKO
from wartable.games.risiko.procedures import battle_dice
from wartable.games.risiko.state import Risiko
from wartable.territory.calculator import plain_question, plain_rule_set
from wartable.territory.dice import Dice


@cache
def _dice_at(level: str) -> Dice:
    return battle_dice(play_of(start(RISIKO, RISIKO.usual_players, 0, {"level": level})))


BASE = plain_rule_set("risiko", lambda: _dice_at("base"))
EXPERT = plain_rule_set("risiko-expert", lambda: _dice_at("expert"))
RULE_SETS = (BASE, EXPERT)


def question(play: Risiko, seat: Seat, action: Action) -> Question | None:
    return plain_question(EXPERT.name if battle_dice(play).matched else BASE.name, play, action)
