"""What a reader is given, and what it gives back."""

import re
from collections.abc import Callable, Mapping, Sequence
from io import BytesIO
from pathlib import Path, PureWindowsPath
from typing import NamedTuple, TypeAlias
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile, ZipInfo

from wartable.core.datafiles import DataFile
from wartable.core.errors import quoted
from wartable.core.parcels import Parcel
from wartable.formats.words import need, say, some

MAX_BYTES = 16 * 2**20


class Source(NamedTuple):
    name: str
    data: bytes
    beside: Callable[[str], bytes | None] = lambda name: None
    """A file that came with it, such as a picture, by its name in lower case and without folders."""

    @classmethod
    def read(cls, path: Path) -> "Source":
        def beside(name: str) -> bytes | None:
            folders = (path.parent, path.parent.parent / "images", path.parent / "images")
            files = (file for folder in folders if folder.is_dir() for file in sorted(folder.iterdir()))
            return next(
                (_bytes(file) for file in files if file.name.lower() == name and file.is_file()), None
            )

        return cls(path.name, _bytes(path), beside)

    @property
    def title(self) -> str:
        """A name for content that brings none. A browser numbers a file that is saved twice."""
        stem = re.sub(r"\([0-9]{1,3}\)\Z", "", self.name.rsplit(".", 1)[0])
        return " ".join(stem.replace("_", " ").split())[:100] or "Untitled"


def _bytes(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            data = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise ValueError(f"cannot read {path}: {error.strerror}") from None
    need(len(data) <= MAX_BYTES, "file.large", name=path.name, n=MAX_BYTES >> 20)
    return data


def _unzipped(source: Source) -> Source:
    """Maps are often passed round in a zip file, with their pictures."""
    try:
        archive = ZipFile(BytesIO(source.data))
    except Exception:  # at a damaged file, zipfile and its decompressors raise errors of many kinds
        raise ValueError(say("zip.damaged", name=source.name)) from None
    members = {PureWindowsPath(member.filename).name: member for member in archive.infolist()}
    maps = [name for name in members if name.lower().endswith((".map", ".hsc")) and not name.startswith("._")]
    need(maps, "zip.no-map", name=source.name)
    need(len(maps) == 1, "zip.many", name=source.name, maps=some([*map(quoted, maps)]))

    def unpacked(member: ZipInfo) -> bytes:
        # Other methods unpack without a bound.
        need(member.compress_type in (ZIP_STORED, ZIP_DEFLATED), "zip.damaged", name=source.name)
        try:
            with archive.open(member) as file:
                data = file.read(MAX_BYTES + 1)
        except Exception:
            raise ValueError(say("zip.damaged", name=source.name)) from None
        need(len(data) <= MAX_BYTES, "file.large", name=quoted(member.filename), n=MAX_BYTES >> 20)
        return data

    def beside(wanted: str) -> bytes | None:
        found = (unpacked(member) for name, member in members.items() if name.lower() == wanted)
        return next(found, None) or source.beside(wanted)

    return Source(f"{source.title}{maps[0][-4:]}", unpacked(members[maps[0]]), beside)


class Imported(NamedTuple):
    parcel: Parcel
    counts: Mapping[str, int | float | str]
    """What the file itself holds."""
    notes: Sequence[str] = ()
    """What was mended, simplified or left out, a sentence each."""


Reader: TypeAlias = Callable[[Source], Imported | None]
"""Gives `None` for another format. At a broken file it raises `ValueError`, with the line and the cause."""


def imported(source: Source, *readers: Reader) -> Imported | None:
    """What the first reader that knows the format makes of it."""
    if source.name.lower().endswith(".zip"):
        source = _unzipped(source)
    need(source.data.strip(), "file.empty", name=source.name)
    try:
        return next((found for reader in readers if (found := reader(source))), None)
    except ValueError as error:
        raise ValueError(f"{source.name}: {error}") from None


def opener(*readers: Reader) -> Callable[[Path], DataFile]:
    """For an option of type `file`, so that it takes these formats as they are, and parcels."""

    def opened(path: Path) -> DataFile:
        found = imported(Source.read(path), *readers)
        return DataFile(path.name, found.parcel.text()) if found else DataFile.read(path)

    return opened
