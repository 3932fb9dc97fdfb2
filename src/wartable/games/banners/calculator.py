"""The odds of one attack in Blood & Banners."""

from wartable.core.calculator import Answer, Question, RuleSet, answer_of_wounds, number
from wartable.games.banners.pack import standard_pack
from wartable.games.banners.vocabulary import MOST_DICE
from wartable.hexgrid.dice import Die, capped, wound_odds


def _work(question: Question) -> Answer:
    odds = wound_odds(Die(standard_pack().die), question.attackers, question.defenders, "sword")
    odds = capped(odds, question.options["most_wounds"] or MOST_DICE)
    return answer_of_wounds(dict(enumerate(map(float, odds))), question.options["life"])


RULE_SETS = (
    RuleSet(
        "banners",
        number("attackers", 4, 0, MOST_DICE),
        number("defenders", 2, 0, MOST_DICE),
        (number("life", 1, 1, 99), number("most_wounds", None, 1, MOST_DICE)),
        _work,
    ),
)
