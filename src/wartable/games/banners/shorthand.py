"""A power's workings in one line, for a spreadsheet's cell: `ability; target one enemy within 2; push 1`."""

import re
from collections import deque
from collections.abc import Iterator, Mapping
from typing import Any, TypeAlias, get_args

from wartable.core.actions import dashed
from wartable.core.errors import quoted, require
from wartable.games.banners.vocabulary import AnyEffect, Trigger

Fields: TypeAlias = dict[str, Any]
Words: TypeAlias = deque[list[str]]
"""Each is one word, or several with slashes between them."""

LONGEST = 8000
EFFECTS = [dashed(kind.__name__) for kind in get_args(AnyEffect)]
SUBJECTS = {"bonus": "stat", "ignore": "what", "cure": "what", "reshape": "into", "summon": "unit"}
"""The field that follows an effect's own word."""
NOTHING = "nothing"
FILTER_WORDS = {
    **dict.fromkeys(("friend", "enemy", "ours"), "side"),
    **dict.fromkeys(("lower", "level", "higher"), "height"),
}
WHO = ("self", "other", "one", "all", "hex")
FILTER_NUMBERS = ("within", "beyond", "moved")
FILTER_LISTS = ("biome", "on", "is", "not")
POWER_NUMBERS = ("uses", "roll", "range", "power", "pierce", "times")
EFFECT_KEYS = ("per", "most", "lasts", "target", "if")

_TOKEN = re.compile(r'"((?:[^"]|"")*)"|“([^“”]*)”|([;\n/])|([^\s;/,:]+)')


def _clauses(text: str) -> Iterator[Words]:
    words: Words = deque()
    joins = False
    for marked, curly, sign, bare in _TOKEN.findall(text.lower() + ";"):
        word = marked.replace('""', '"') or curly or bare
        if sign == "/":
            joins = bool(words)
        elif sign and words:
            yield words
            words, joins = deque(), False
        elif joins:
            words[-1].append(word)
            joins = False
        elif not sign:
            words.append([word])


def _next(words: Words) -> str:
    return "/".join(words[0]) if words else ""


def _list(words: Words, after: str) -> list[str]:
    require(words, f"something must follow {quoted(after)}")
    return words.popleft()


def _word(words: Words, after: str = "") -> str:
    return "/".join(_list(words, after))


def _as_number(word: str) -> int | None:
    word = word.replace("\N{MINUS SIGN}", "-").replace("\N{EN DASH}", "-")
    return int(word) if re.fullmatch(r"[+-]?[0-9]{1,4}", word) else None


def _number(words: Words, after: str) -> int:
    if (number := _as_number(_word(words, after))) is None:
        raise ValueError(f"a number must follow {quoted(after)}")
    return number


def _filter(words: Words, is_target: bool = False) -> Fields:
    found: Fields = {}
    known = (*FILTER_WORDS, *FILTER_NUMBERS, *FILTER_LISTS, "seen", *(*WHO, "around") * is_target)
    while _next(words) in known:
        word = _word(words)
        if word in FILTER_NUMBERS:
            _put(found, word, _number(words, word))
        elif word in FILTER_LISTS:
            found[word] = found.get(word, []) + _list(words, word)
        elif word == "around":
            _put(found, word, _word(words, word))
        elif word == "seen":
            found[word] = True
        else:
            _put(found, FILTER_WORDS.get(word, "who"), word)
    return found


def _put(fields: Fields, key: str, value: object) -> None:
    require(key not in fields, f"{key} is given twice")
    fields[key] = value


def _condition(words: Words) -> Fields:
    found: Fields = {}
    while _next(words) in ("self", "other", "element", "hit", "missed"):
        word = _word(words)
        if word in ("hit", "missed"):
            _put(found, "hit", word == "hit")
        else:
            _put(found, word, _list(words, word) if word == "element" else _filter(words))
    return found


def _argument(key: str, words: Words) -> object:
    if key in (*POWER_NUMBERS, "most"):
        return _number(words, key)
    if key == "if":
        return _condition(words)
    if key in ("target", "also") or (key == "per" and _next(words) != "wound"):
        return _filter(words, is_target=True)
    return _word(words, key)


def _effect(kind: str, words: Words) -> Fields:
    effect: Fields = {"do": kind}
    subject = SUBJECTS.get(kind)
    if kind == "bonus" and _as_number(_next(words)) is not None:
        effect["amount"] = _number(words, kind)
    if subject == "what":
        if _next(words) not in ("", *EFFECT_KEYS):
            effect[subject] = [word for word in _list(words, kind) if word != NOTHING]
    elif subject:
        effect[subject] = _word(words, kind)
    if _as_number(_next(words)) is not None:
        _put(effect, "amount", _number(words, kind))
    while _next(words) in EFFECT_KEYS:
        key = _word(words)
        _put(effect, key, _argument(key, words))
    return effect


def parsed(text: str) -> Fields:
    """A power's fields but for its name and text. The pack's reader checks their values."""
    require(len(text) <= LONGEST, f"it is longer than {LONGEST:,} characters")
    power: Fields = {}
    for words in _clauses(text):
        head = _word(words)
        if head in get_args(Trigger):
            _put(power, "when", head)
        elif head in EFFECTS:
            power.setdefault("effects", []).append(_effect(head, words))
        elif head in (*POWER_NUMBERS, "when", "if", "target", "also", "element"):
            _put(power, head, _argument(head, words))
        elif (head, _next(words)) == ("no", "sight"):
            power[_word(words)] = False
        else:
            raise ValueError(f"{quoted(head)} is no trigger, effect or other word of a rule")
        require(not words, f"{quoted(_next(words))} has no meaning after {quoted(head)}")
    require("when" in power, f"it needs one of the triggers {', '.join(get_args(Trigger))}")
    return power


def _spelt(value: object) -> str:
    if isinstance(value, list | tuple):
        return "/".join(map(_spelt, value)) or NOTHING
    text = str(value)
    return text if re.fullmatch(r"[\w-]+", text) else '"' + text.replace('"', '""') + '"'


def _phrase(key: str, value: Any) -> list[str]:
    if key in ("target", "also", "per") and isinstance(value, Mapping):
        return [key, value.get("who", "all"), *_phrases(value, "who")]
    if isinstance(value, Mapping):
        return [key, *_phrases(value)]
    if key in ("side", "height", "when"):
        return [value]
    if key == "hit":
        return ["hit" if value else "missed"]
    return {"seen": ["seen"], "sight": ["no", "sight"]}.get(key, [key, _spelt(value)])


def _phrases(fields: Mapping[str, Any], *but: str) -> list[str]:
    return [word for key, value in fields.items() if key not in but for word in _phrase(key, value)]


def _effect_words(effect: Mapping[str, Any]) -> list[str]:
    subject = SUBJECTS.get(effect["do"], "")
    words = [effect["do"], *([_spelt(effect[subject])] if subject in effect else [])]
    if "amount" in effect:
        words.append(f"{effect['amount']:+}" if subject == "stat" else str(effect["amount"]))
    return words + _phrases(effect, "do", subject, "amount")


def written(power: Mapping[str, Any]) -> str:
    """Of a power as plain values, without those that are defaults."""
    clauses = [_phrase(key, value) for key, value in power.items() if key not in ("name", "text", "effects")]
    return "; ".join(map(" ".join, (*clauses, *map(_effect_words, power.get("effects", ())))))
