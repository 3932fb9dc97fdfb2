"""The odds of a battle under a named set of rules. Each game brings its own: see core/calculator.py.

Their words are messages `odds.…` of the lab's catalogue, or of the game's own. docs/odds.md lists the keys.
"""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import msgspec

from wartable.core.actions import Action, Seat
from wartable.core.calculator import BadQuestion, Question, RuleSet
from wartable.core.errors import quoted
from wartable.core.language import ENGLISH, speaking
from wartable.core.messages import Wording, catalogue
from wartable.core.options import Option
from wartable.core.play import Play
from wartable.core.registry import game_ids, game_type, own_module
from wartable.lab.words import PACKAGE, say

log = logging.getLogger(__name__)


def _rule_sets_of(game_id: str) -> tuple[RuleSet, ...]:
    """A game that fails to load leaves the others' rules usable."""
    try:
        return getattr(own_module(game_type(game_id), "calculator"), "RULE_SETS", ())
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
    raise ValueError(say("odds.refusal.unknown-rules", rules=quoted(name), known=known))


def _game_of(rules: RuleSet) -> str:
    return max(filter(rules.name.startswith, game_ids()), key=len)


def _words(rules: RuleSet) -> dict[str, str]:
    return catalogue((PACKAGE, *game_type(_game_of(rules)).catalogues))


def _schema(rules: RuleSet, field: Option) -> dict[str, Any]:
    """A game may have its own words for a field that others have too."""
    words, option = _words(rules), f"option.{field.name}"
    own = f"odds.{_game_of(rules)}.{field.name}"
    key = own if own in words else f"odds.field.{field.name}"
    found = {option + name.removeprefix(key): text for name, text in words.items() if name.startswith(key)}
    return field.described({option: field.name, f"{option}.meaning": ""} | found)


def described(rules: RuleSet) -> dict[str, Any]:
    """What a form needs, ready for JSON."""
    words, key = _words(rules), f"odds.rules.{rules.name}"
    return {
        "name": rules.name,
        "title": words.get(key, rules.name),
        "meaning": words.get(f"{key}.meaning", ""),
        "attackers": _schema(rules, rules.attackers),
        "defenders": _schema(rules, rules.defenders),
        "territories": rules.territories,
        "options": {field.name: _schema(rules, field) for field in rules.fields},
    }


@contextmanager
def _refusals_worded(rules: RuleSet) -> Iterator[None]:
    try:
        yield
    except BadQuestion as bad:
        raise ValueError(
            Wording(_words(rules), str, ()).text(f"odds.refusal.{bad.key}", bad.values)
        ) from None


def settled(question: Question) -> Question:
    """The question with every field's value. One that is past a limit raises `ValueError` at once."""
    with _refusals_worded(rules := rule_set(question.rules)):
        return rules.settled(question)


def odds(question: Question, language: str = ENGLISH) -> dict[str, Any]:
    """The settled question and its answer, ready for JSON. A worker process has to be told the language."""
    with speaking(language), _refusals_worded(rules := rule_set(question.rules)):
        question, words = rules.settled(question), _words(rules)
        answer = msgspec.to_builtins(rules.work(question))
    for chart in (*answer["survivors"], *answer["limits"]):
        key = f"odds.chart.{chart['name']}"
        chart |= {"title": words.get(key, chart["name"]), "axis": words.get(f"{key}.axis", "")}
    for figure in answer["figures"]:
        figure["title"] = words.get(f"odds.figure.{figure['name']}", figure["name"])
    if stop := answer["stop"]:
        stop["note"] = words.get(f"odds.note.{stop['note']}", stop["note"])
    return {**msgspec.to_builtins(question), **answer}


def question_at(play: Play[Any, Any], seat: Seat, action: Action) -> Question | None:
    """A legal attack in a game, as a question."""
    put = getattr(own_module(play.rules.type, "calculator"), "question", None)
    return put(play, seat, action) if put else None
