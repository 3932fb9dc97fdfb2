"""Data files that people write: packs, scenarios and overrides, in TOML or JSON."""

import codecs
import re
import tomllib
from pathlib import Path
from typing import Any, TypeVar

import msgspec
from msgspec import Struct

from wartable.core import parcels
from wartable.core.errors import require
from wartable.core.messages import say

T = TypeVar("T")
MAX_BYTES = 2**20
"""For TOML, which is slow to read. JSON may be as large as a parcel."""


def decoded(data: str | bytes) -> str:
    """The text of a file, whichever way an editor or a shell has saved it."""
    if isinstance(data, str):
        return data.removeprefix("\ufeff")
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return data.decode("utf-16", errors="replace")
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError:
        return data.decode("cp1252", errors="replace")


def _by_line(cause: str, text: str) -> str:
    """msgspec counts bytes, which no editor shows."""
    if not (found := re.fullmatch(r"(.*) \(byte (\d+)\)", cause)):
        return cause
    lines = text.encode()[: int(found[2])].decode(errors="ignore").split("\n")
    return f"{found[1]} (at line {len(lines)}, column {len(lines[-1]) + 1})"


class DataFile(Struct, frozen=True, forbid_unknown_fields=True):
    """A file's name and text. A game keeps both, so that a save needs no file beside it."""

    name: str
    text: str

    def __post_init__(self) -> None:
        require(len(self.name) <= 255, "a file's name is at most 255 characters")
        limit = parcels.MAX_BYTES if self._is_json() else MAX_BYTES
        require(len(self.text) <= limit, say("file.large", name=self.name, most=limit >> 20))

    def _is_json(self) -> bool:
        return self.text.lstrip("\ufeff \t\r\n").startswith("{")

    @classmethod
    def read(cls, path: Path) -> "DataFile":
        try:
            with path.open("rb") as file:
                data = file.read(parcels.MAX_BYTES + 1)
        except OSError as error:
            raise ValueError(f"cannot read {path}: {error.strerror}") from None
        require(
            len(data) <= parcels.MAX_BYTES, say("file.large", name=path.name, most=parcels.MAX_BYTES >> 20)
        )
        return cls(path.name, decoded(data))

    def data(self) -> Any:
        """The file as plain values; of a parcel, those that it carries."""
        values = self._values()
        return self._parcel(values).data if parcels.is_parcel(values) else values

    def parcel(self) -> parcels.Parcel | None:
        values = self._values()
        return self._parcel(values) if parcels.is_parcel(values) else None

    def _parcel(self, values: Any) -> parcels.Parcel:
        try:
            return parcels.parcel_of(values)
        except ValueError as error:
            raise ValueError(f"{self.name}: {error}") from None

    def _values(self) -> Any:
        """JSON if it opens with a brace, else TOML."""
        text = decoded(self.text).replace("\r\n", "\n").replace("\r", "\n")
        require(text.strip(), say("file.empty", name=self.name))
        try:
            return msgspec.json.decode(text) if self._is_json() else tomllib.loads(text)
        except RecursionError:
            raise ValueError(say("file.deep", name=self.name)) from None
        except ValueError as error:
            raise ValueError(f"{self.name}: {_by_line(str(error), text)}") from None

    def parsed(self, kind: type[T]) -> T:
        """The file as that type. A mistake names the file, the field and the cause."""
        try:
            return msgspec.convert(self.data(), kind)
        except msgspec.ValidationError as error:
            raise ValueError(f"{self.name}: {error}") from None
