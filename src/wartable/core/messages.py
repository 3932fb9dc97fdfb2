"""Prompts, events and refusals are keys with values; this words them from the packages' catalogues.

A template names its values in braces, with an optional format after a colon:

    {n}                the value; a list is joined with commas
    {n:tank|tanks}     the number and the word that fits it
    {n:@army}          the same with the catalogue's `word.army`, so that a game can rename a kit's pieces
    {@army:one}        that word alone; `many` gives its plural
    {seat:seat}        a player's name
    {source:place}     a place's name
    {cards:card}       any other format marks the value with that kind, for the client to draw;
                       the catalogue's entry `card.VALUE`, if there is one, is its text
"""

import json
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cache
from importlib.resources import files
from string import Formatter
from typing import Any, NamedTuple, TypeAlias

from wartable.core.actions import Place
from wartable.core.language import ENGLISH, language

Part: TypeAlias = str | dict[str, Any]
"""Plain text, or `{"kind", "value", "text"}` for something that a client may colour or draw."""


class Message(NamedTuple):
    key: str
    values: Mapping[str, Any]


def message(key: str, **values: object) -> Message:
    return Message(key, values)


def catalogue(packages: tuple[str, ...]) -> dict[str, str]:
    """The templates of these packages. A later package may reword an earlier one's."""
    return _catalogue(packages, language())


@cache
def _catalogue(packages: tuple[str, ...], code: str) -> dict[str, str]:
    """What has no translation stays in English."""
    templates: dict[str, str] = {}
    for package in ("wartable.core", *packages):
        for name in dict.fromkeys((ENGLISH, code)):
            path = files(package) / "messages" / f"{name}.json"
            if name == ENGLISH or path.is_file():
                templates |= json.loads(path.read_text(encoding="utf-8"))
    return templates


def speaker(package: str) -> Callable[..., str]:
    """`say = speaker(package)`, and `say(key, **values)` words a message that belongs to no game."""

    def worded(key: str, /, **values: object) -> str:
        return Wording(catalogue((package,)), str, ()).text(key, values)

    return worded


say = speaker("wartable.core")


@cache
def _pieces(template: str) -> list[tuple[str, str | None, str | None, str | None]]:
    return list(Formatter().parse(template))


class Wording:
    """Words the messages of one game."""

    def __init__(
        self, templates: Mapping[str, str], place_name: Callable[[Place], str], names: Sequence[str]
    ) -> None:
        self.templates = templates
        self.place_name = place_name
        self.names = names

    def parts(self, key: str, values: Mapping[str, Any]) -> list[Part]:
        parts: list[Part] = []
        sides = values.get("sides")  # a nested game's message counts seats in its own way
        for text, field, form, _ in _pieces(self.templates[key]):
            if text:
                parts.append(text)
            if field and field.startswith("@"):
                parts.append(self.templates[f"word.{field[1:]}"].split("|")[form == "many"])
            elif field and form == "place" and not isinstance(value := values[field], list | tuple):
                parts.append({"kind": form, "value": value, "text": self.place_name(value)})  # the commonest
            elif field:
                parts.extend(self._field(values[field], form or "", sides))
        return parts

    def text(self, key: str, values: Mapping[str, Any]) -> str:
        return "".join(part if isinstance(part, str) else part["text"] for part in self.parts(key, values))

    def _field(self, value: Any, form: str, sides: Sequence[int] | None) -> Iterator[Part]:
        if isinstance(value, list | tuple):
            for index, item in enumerate(value):
                if index:
                    yield " " if form.endswith("die") else ", "
                yield from self._field(item, form, sides)
        elif not form:
            yield str(value)
        elif "|" in form or form.startswith("@"):
            one, many = (self.templates[f"word.{form[1:]}"] if form.startswith("@") else form).split("|")
            yield f"{value} {one if value == 1 else many}"
        else:
            value = sides[value] if sides and form == "seat" else value
            yield {"kind": form, "value": value, "text": self._name(value, form)}

    def _name(self, value: Any, kind: str) -> str:
        if kind == "seat":
            return self.names[int(value)]
        if kind == "place":
            return self.place_name(value)
        return self.templates.get(f"{kind}.{value}", str(value))
