"""The odds of a battle under a named set of rules. Each game brings its own: see core/calculator.py."""

import logging
import sys
from importlib import import_module
from importlib.util import find_spec
from types import ModuleType
from typing import Any

import msgspec

from wartable.core.actions import Action, Seat
from wartable.core.calculator import Question, RuleSet
from wartable.core.errors import quoted
from wartable.core.game_type import GameType
from wartable.core.play import Play
from wartable.core.registry import game_ids, game_type

log = logging.getLogger(__name__)


def _calculator(kind: GameType[Any, Any]) -> ModuleType | None:
    package = sys.modules[type(kind).__module__].__package__
    return import_module(f"{package}.calculator") if package and find_spec(f"{package}.calculator") else None


def _rule_sets_of(game_id: str) -> tuple[RuleSet, ...]:
    """A game that fails to load leaves the others' rules usable."""
    try:
        return getattr(_calculator(game_type(game_id)), "RULE_SETS", ())
    except Exception:
        log.exception("the odds of the game %s cannot be loaded", game_id)
        return ()


def rule_sets() -> list[RuleSet]:
    """Those of every game, with the rule sets for chains of territories first."""
    found = [rules for game_id in game_ids() for rules in _rule_sets_of(game_id)]
    return sorted(found, key=lambda rules: (-rules.territories, rules.name))


def rule_set(name: str) -> RuleSet:
    wanted = name.strip().lower()
    for game_id in filter(wanted.startswith, game_ids()):  # so that only that game is loaded
        for rules in _rule_sets_of(game_id):
            if rules.name == wanted:
                return rules
    known = ", ".join(rules.name for rules in rule_sets())
    raise ValueError(f"unknown rules {quoted(name)}; give one of {known}")


def settled(question: Question) -> Question:
    """The question with every field's value. One that is past a limit raises `ValueError` at once."""
    return rule_set(question.rules).settled(question)


def odds(question: Question) -> dict[str, Any]:
    """The settled question and its answer, ready for JSON."""
    question = settled(question)
    return {**msgspec.to_builtins(question), **msgspec.to_builtins(rule_set(question.rules).work(question))}


def question_at(play: Play[Any, Any], seat: Seat, action: Action) -> Question | None:
    """A legal attack in a game, as a question."""
    put = getattr(_calculator(play.rules.type), "question", None)
    return put(play, seat, action) if put else None
