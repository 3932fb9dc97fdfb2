"""The odds of one Heroscape attack."""

from msgspec.structs import replace

from wartable.core.actions import Action, Seat
from wartable.core.calculator import Answer, Figure, Question, RuleSet, answer_of_wounds, number, switch
from wartable.games.heroscape.actions import Attack
from wartable.games.heroscape.attacking import terms_of
from wartable.games.heroscape.combat import Clash, total
from wartable.games.heroscape.figures import card_of
from wartable.games.heroscape.odds import NO_SENSE, wound_chances
from wartable.games.heroscape.state import NOBODY, Heroscape
from wartable.hexgrid.grid import NOWHERE

MOST_DICE = 60


def _work(question: Question) -> Answer:
    given = question.options
    terms = Clash(*(given[name] for name in Clash._fields))
    chances = wound_chances(question.attackers, question.defenders, terms, given["sense"] or NO_SENSE)
    struck_back = sum(chance for wounds, chance in chances.items() if wounds < 0)
    dealt = {wounds: chance for wounds, chance in chances.items() if wounds > 0}
    answer = answer_of_wounds({0: chances[0] + struck_back, **dealt}, given["life"])
    counter = Figure("p_counter", struck_back, is_chance=True)
    return replace(answer, figures=(*answer.figures, counter)) if terms.counters else answer


RULE_SETS = (
    RuleSet(
        "heroscape",
        number("attackers", 3, 0, MOST_DICE),
        number("defenders", 3, 0, MOST_DICE),
        (
            number("life", 1, 1, 99),
            switch("deadly"),
            number("free_shields", 0, 0, 9),
            switch("one_shield_blocks"),
            switch("one_wound_at_most"),
            switch("counters"),
            number("sense", None, 1, 20),
        ),
        _work,
    ),
)


def question(play: Heroscape, seat: Seat, action: Action) -> Question | None:
    """For an attack on one figure."""
    if not isinstance(action, Attack) or action.target == NOWHERE:
        return None
    if (target := play.state.occupants[action.target]) == NOBODY:
        return None
    attack, defence, terms = terms_of(play, play.locals, action)
    card = card_of(play, target)
    options = terms._asdict() | {
        "life": card.life - play.state.wounds[target],
        "sense": card.sense if "spider_sense" in card.has else None,
    }
    return Question("heroscape", total(attack), total(defence), options=options)
