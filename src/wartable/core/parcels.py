"""A parcel: one piece of a user's content, such as a map, as the data-only file in which it is shared."""

from typing import Annotated, Any, TypeAlias

import msgspec
from msgspec import Meta, Struct

from wartable.core.errors import quoted, require
from wartable.core.messages import say

FORMAT = "wartable-content"
VERSION = 1
MAX_BYTES = 4 * 2**20
MAX_DEPTH = 32

Picture: TypeAlias = Annotated[
    str, Meta(pattern=r"\Adata:image/(png|jpeg|webp);base64,[A-Za-z0-9+/]+={0,2}\Z", max_length=MAX_BYTES)
]
"""Pixels alone: never SVG, and never an address."""


class Parcel(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    format: str = FORMAT
    version: int = VERSION
    kind: Annotated[str, Meta(pattern=r"\A[a-z][a-z-]{0,30}\Z")]
    name: Annotated[str, Meta(min_length=1, max_length=100)]
    credit: Annotated[str, Meta(max_length=500)] = ""
    data: dict[str, Any]
    """In the form that its kind gives it."""

    def text(self) -> str:
        """The file; or raises `ValueError` if it is past a limit."""
        _check_depth(self.data)
        encoded = msgspec.json.encode(self)
        require(len(encoded) <= MAX_BYTES, say("file.large", name=self.name, most=MAX_BYTES >> 20))
        return encoded.decode()


def is_parcel(value: object) -> bool:
    return isinstance(value, dict) and value.get("format") == FORMAT


def parcel_of(value: Any) -> Parcel:
    require(is_parcel(value), say("file.foreign"))
    version = value.get("version")
    require(type(version) is int and version >= 1, f"its format version is {quoted(version)}")
    require(version <= VERSION, say("file.newer", given=version))
    parcel = msgspec.convert(value, Parcel)
    _check_depth(parcel.data)
    return parcel


def _check_depth(data: object) -> None:
    level = [data]
    for _ in range(MAX_DEPTH):
        holders = (item.values() if isinstance(item, dict) else item for item in level)
        level = [item for holder in holders for item in holder if isinstance(item, dict | list)]  # type: ignore[attr-defined]
    require(not level, f"it is nested more than {MAX_DEPTH} deep")
