"""The user's library: a folder of parcels. What is replaced by an import, or removed, goes to `removed/`."""

import os
import re
import secrets
import shutil
import time
import unicodedata
from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace
from platformdirs import user_data_path

from wartable.core.datafiles import DataFile
from wartable.core.errors import quoted, require
from wartable.core.parcels import Parcel
from wartable.workshop.kinds import kind_of
from wartable.workshop.words import say

SUFFIX = ".json"


class Item(NamedTuple):
    id: str
    parcel: Parcel
    updated: float


class Library:
    def __init__(self) -> None:
        given = os.environ.get("WARTABLE_LIBRARY")
        self.folder = Path(given) if given else user_data_path("wartable", appauthor=False) / "library"

    def path(self, item_id: str) -> Path:
        require(
            re.fullmatch(r"[a-z]+(-[a-z0-9]+){1,40}", item_id), say("library.bad-id", name=quoted(item_id))
        )
        return self.folder / f"{item_id}{SUFFIX}"

    def get(self, item_id: str) -> Item:
        path = self.path(item_id)
        require(path.is_file(), say("library.missing", name=quoted(item_id)))
        parcel = DataFile.read(path).parcel()
        if parcel is None:
            raise ValueError(say("library.foreign", name=path.name))
        return Item(item_id, parcel, path.stat().st_mtime)

    def listing(self) -> tuple[list[Item], list[str]]:
        """The items, latest first, and why any other file in the folder cannot be read."""
        items, faults = [], []
        for path in self.folder.glob(f"*{SUFFIX}"):
            try:
                items.append(self.get(path.stem))
            except ValueError as error:
                faults.append(str(error))
        return sorted(items, key=lambda item: -item.updated), faults

    def find(self, name: str) -> Item:
        """By its id, or by its name in any letter case."""
        items = self.listing()[0]
        found = [item for item in items if item.id == name]
        found = found or [item for item in items if item.parcel.name.casefold() == name.strip().casefold()]
        require(found, say("library.missing", name=quoted(name)))
        require(len(found) == 1, f"{quoted(name)} could be any of {', '.join(item.id for item in found)}")
        return found[0]

    def put(self, item_id: str, parcel: Parcel) -> None:
        """All of it, or nothing."""
        path, text = self.path(item_id), parcel.text()
        draft = path.with_suffix(f".{secrets.token_hex(4)}.part")
        try:
            self.folder.mkdir(parents=True, exist_ok=True)
            with draft.open("wb") as file:
                file.write(text.encode())
                file.flush()
                os.fsync(file.fileno())
            draft.replace(path)
        except OSError as error:
            with suppress(OSError):
                draft.unlink()
            raise ValueError(say("library.unwritable", folder=self.folder, cause=error.strerror)) from None

    def add(self, parcel: Parcel) -> str:
        """Returns its id. A piece of the same name is updated if its kind allows, and else kept as well."""
        for item in self.listing()[0]:
            if (item.parcel.kind, item.parcel.name.casefold()) == (parcel.kind, parcel.name.casefold()):
                if item.parcel.data == parcel.data:
                    return item.id
                if (data := kind_of(parcel.kind).updated(item.parcel.data, parcel.data)) is not None:
                    self._keep(item.id)
                    self.put(item.id, replace(item.parcel, data=data))
                    return item.id
        plain = unicodedata.normalize("NFKD", parcel.name).encode("ascii", "ignore").decode().lower()
        stem = "-".join([parcel.kind, *(re.findall(r"[a-z0-9]+", plain[:40]) or ["untitled"])])
        ids = (stem if number == 1 else f"{stem}-{number}" for number in count(1))
        item_id = next(free for free in ids if not self.path(free).exists())
        self.put(item_id, parcel)
        return item_id

    def remove(self, item_id: str) -> None:
        self._keep(item_id)
        self.path(item_id).unlink()

    def _keep(self, item_id: str) -> None:
        require(self.path(item_id).is_file(), say("library.missing", name=quoted(item_id)))
        try:
            (self.folder / "removed").mkdir(exist_ok=True)
            shutil.copy2(self.path(item_id), self.folder / "removed" / f"{item_id}-{time.time_ns()}{SUFFIX}")
        except OSError as error:
            raise ValueError(say("library.unwritable", folder=self.folder, cause=error.strerror)) from None
