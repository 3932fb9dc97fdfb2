"""The calculator's rule sets for battles of Risk dice: survivors, when to stop, and chains."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from msgspec.structs import replace

from wartable.core.actions import Action
from wartable.core.calculator import (
    Answer,
    Chart,
    Ending,
    Footing,
    Question,
    RuleSet,
    Stop,
    answer_of,
    number,
)
from wartable.core.options import Option
from wartable.territory.actions import Attack
from wartable.territory.dice import Dice, throw_odds
from wartable.territory.odds import MAX_ARMIES
from wartable.territory.state import TerritoryPlay

if TYPE_CHECKING:
    from wartable.territory.front import Course, Front, Tally, Throw

MAX_CHAIN = 20
ATTACKERS = number("attackers", 10, 1, MAX_ARMIES)
DEFENDERS = number("defenders", 8, 1, MAX_ARMIES)
ATTACK_DICE = number("attack_dice", 3, 1, 3)
STOP_BELOW = number("stop_below", 50, 1, 99)


def rule_set(
    name: str, work: Callable[[Question], Answer], fields: Sequence[Option], defenders: Option = DEFENDERS
) -> RuleSet:
    return RuleSet(name, ATTACKERS, defenders, (*fields, STOP_BELOW), work, MAX_CHAIN)


def _throw_of(dice: Dice) -> Throw:
    def throw(attackers: int, defenders: int) -> dict[tuple[int, int], float]:
        thrown = dice.thrown(attackers, defenders)
        return {lost: float(chance) for lost, chance in throw_odds(*thrown).items()} if thrown else {}

    return throw


def front_of(
    question: Question, first: Throw, others: Throw | None = None, tallies: Sequence[Tally] = ()
) -> Front:
    from wartable.territory.front import Front  # loaded here, so that listing rule sets needs no NumPy

    return Front(
        [(question.defenders, first), *((count, others or first) for count in question.then)], tallies
    )


def _answer(course: Course) -> Answer:
    return answer_of(Ending(*left, not left[1], chance) for left, chance in course.endings.items())


def assess(question: Question, front: Front, throws: int | None = None) -> tuple[Answer, Course]:
    """The answer for an attacker who has so many throws, or as many as he likes."""
    attackers, below = question.attackers, question.options["stop_below"] / 100
    course = front.limited_course(attackers, throws) if throws else front.course(attackers)
    answer = _answer(course)

    # An attacker who is too weak wants to know how many would do.
    most = attackers if answer.p_win > below else min(MAX_ARMIES, max(attackers, 2 * front.defenders + 20))
    chances, needed = front.prospects(most, below)
    if attackers < needed[0]:
        careful = answer_of([Ending(attackers, front.defenders, False, 1.0)])
    elif throws:
        careful = _answer(front.limited_course(attackers, throws, needed))
    else:
        careful = _answer(front.course(attackers, needed))
    footings = [
        Footing(taken + 1, defenders, fewest - taken if fewest <= most else None)
        for (taken, defenders), fewest in zip(front.places, needed[:-1].tolist(), strict=True)
    ]
    stop = Stop(below, footings, careful.p_win, careful.mean_attackers_left, careful.mean_defenders_left)

    beyond = [sum(question.then[at:]) for at in range(len(question.then) + 1)]
    chain = [min(1.0, sum(end.chance for end in answer.endings if end.defenders <= left)) for left in beyond]
    kept = Chart("kept_back", chances[attackers:0:-1])
    return replace(answer, stop=stop, chain=tuple(chain), limits=() if throws else (kept,)), course


def plain_rule_set(name: str, dice: Callable[[], Dice]) -> RuleSet:
    def work(question: Question) -> Answer:
        throw = _throw_of(dice()._replace(attack=question.options["attack_dice"]))
        return assess(question, front_of(question, throw))[0]

    return rule_set(name, work, [ATTACK_DICE])


def plain_question(rules: str, play: TerritoryPlay, action: Action) -> Question | None:
    if not isinstance(action, Attack):
        return None
    armies = play.state.armies
    attackers = armies[action.source] - (action.until or 1)
    return Question(rules, attackers, armies[action.target], options=chosen_dice(action, attackers))


def chosen_dice(attack: Attack, attackers: int) -> dict[str, int]:
    """The field for an attack with fewer dice than it could have."""
    return {"attack_dice": attack.amount} if attack.amount < attackers else {}
