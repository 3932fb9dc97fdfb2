"""A game's options: their schema, and the checking of what a caller gives."""

from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any, Literal, TypeAlias

import msgspec
from msgspec import Struct

from wartable.core.datafiles import DataFile
from wartable.core.errors import quoted, require
from wartable.core.messages import say

Value: TypeAlias = str | int | bool | DataFile | None
Options: TypeAlias = Mapping[str, Any]

MAX_TEXT = 2000


class Option(Struct, frozen=True):
    """Its title is the message `option.NAME`, and its meaning `option.NAME.meaning`.

    A choice's are `option.NAME.VALUE` and `option.NAME.VALUE.meaning`.
    """

    name: str
    type: Literal["choice", "integer", "boolean", "text", "file"]
    default: Value
    choices: tuple[str, ...] = ()
    """All the values of a choice, or the ready values of a text."""
    minimum: int = 0
    maximum: int = 1_000_000
    only_with: tuple[str, tuple[Value, ...]] | None = None
    """Another option and those of its values with which this one has any effect."""
    kinds: tuple[str, ...] = ()
    """The kinds of parcel that a file may be."""
    opener: Callable[[Path], DataFile] = DataFile.read
    """Reads a file's path. It may know other programs' formats."""

    def checked(self, value: object) -> Value:
        """The value as the game uses it. Numbers and switches may come as text, as on a command line."""
        if value is None and self.default is None:
            return None
        if self.type == "file":
            return self._file(value)
        word = value.strip().lower() if isinstance(value, str) else None
        if self.type == "integer":
            number = int(word) if word and word.isdecimal() and len(word) < 20 else value
            if type(number) is int and self.minimum <= number <= self.maximum:
                return number
            wanted = say("wanted.integer", least=self.minimum, most=self.maximum)
        elif self.type == "boolean":
            if isinstance(value, bool):
                return value
            if word in ("true", "false"):
                return word == "true"
            wanted = say("wanted.boolean")
        elif word in self.choices:
            return word
        elif self.type == "choice":
            wanted = say("wanted.choice", choices=self.choices)
        elif isinstance(value, str) and len(value) <= MAX_TEXT:
            return value.strip()
        else:
            wanted = say("wanted.text", most=MAX_TEXT)
        raise ValueError(say("wanted", option=self.name, wanted=wanted, given=quoted(value)))

    def _file(self, value: object) -> DataFile:
        """Only a `Path` is opened, never a string, so that no request to a server can name a file of its."""
        if isinstance(value, Path):
            return self.opener(value)
        try:
            return msgspec.convert(value, DataFile)
        except msgspec.ValidationError as error:
            wanted = 'a pathlib.Path or {"name": …, "text": …}'
            raise ValueError(f"option {self.name} must be {wanted}: {error}") from None

    def described(self, words: Mapping[str, str]) -> dict[str, Any]:
        key = f"option.{self.name}"
        schema: dict[str, Any] = {
            "type": self.type,
            "default": self.default,
            "title": words[key],
            "meaning": words[f"{key}.meaning"],
        }
        if self.type == "integer":
            schema |= {"minimum": self.minimum, "maximum": self.maximum}
        if self.choices:
            schema["choices"] = list(self.choices)
            schema["labels"] = {
                choice: {
                    "title": words.get(f"{key}.{choice}", choice.replace("-", " ").capitalize()),
                    "meaning": words.get(f"{key}.{choice}.meaning", ""),
                }
                for choice in self.choices
            }
        if self.kinds:
            schema["kinds"] = list(self.kinds)
        if self.only_with:
            schema["only_with"] = {self.only_with[0]: list(self.only_with[1])}
        return schema


class Switches(Option, frozen=True):
    """A text of names with commas between them, which a program may also give as a list."""

    names: tuple[str, ...] = ()
    messages: str = ""
    """What the key of each name's title begins with."""

    def checked(self, value: object) -> Value:
        if isinstance(value, list | tuple) and all(isinstance(name, str) for name in value):
            value = ",".join(value) or (self.default or "")
        return super().checked(value)

    def described(self, words: Mapping[str, str]) -> dict[str, Any]:
        keys = {name: f"{self.messages}.{name}" for name in self.names}
        switches = {
            name: {"title": words[key], "meaning": words[f"{key}.meaning"]} for name, key in keys.items()
        }
        return {**super().described(words), "switches": switches}


MAX_ROUNDS = Option("max_rounds", "integer", None, minimum=1)


def settled(schema: Sequence[Option], given: Options | None) -> dict[str, Value]:
    """Every option's value: the one given, checked, or else its default."""
    require(given is None or isinstance(given, Mapping), "options must map names to values")
    known = {option.name: option for option in schema}
    values = {option.name: option.default for option in schema}
    for name, value in (given or {}).items():
        require(name in known, f"unknown option {quoted(name)}; the options are {', '.join(known)}")
        values[name] = known[name].checked(value)
    return values
