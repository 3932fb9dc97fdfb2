"""What both kinds of roster do with their units."""

from collections.abc import Callable, Iterable
from typing import Annotated
from unicodedata import normalize

import msgspec
from msgspec import Meta, Struct

from wartable.formats.words import some
from wartable.games.heroscape.packs import MOST_CARDS
from wartable.workshop.kind import Data
from wartable.workshop.words import plainly, say

ART = ("picture", "emblem")
"""What a unit keeps when an import brings none."""


class _Units(Struct):
    units: Annotated[list[Data], Meta(max_length=MOST_CARDS)]


def faults(checked: Callable[[Data], object]) -> Callable[[Data], list[str | None]]:
    """The tool that says what is wrong with each unit by itself."""

    def fault(unit: Data) -> str | None:
        try:
            checked(unit)
        except ValueError as error:
            return plainly(error)
        return None

    return lambda asked: [fault(unit) for unit in msgspec.convert(asked, _Units).units]


def name_of(unit: Data) -> str:
    return " ".join(normalize("NFC", str(unit.get("name", ""))).split()).casefold()


def with_art(new: Data, old: Data) -> Data:
    return new | {field: old[field] for field in ART if field in old and field not in new}


def replacing(names: Iterable[str]) -> list[str]:
    listed = some(list(names))
    return [say("roster.replacing", names=listed)] if listed else []
