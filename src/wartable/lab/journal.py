"""The games of a run so far, a line of JSON for each number, so that an interrupted run can go on."""

import contextlib
import tempfile
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import IO, TypeAlias

import msgspec
import platformdirs
from msgspec import Struct

from wartable.core.errors import require
from wartable.lab.experiment import Experiment
from wartable.lab.fingerprints import engine_digest, experiment_digest
from wartable.lab.outcome import Outcome

Row: TypeAlias = tuple[Outcome, ...]
"""The games with one number, one for each setting."""

FORMAT = "wartable-journal"
MAX_LINE = 2**22
_ROW = msgspec.json.Decoder(Row)


class _Heading(Struct, frozen=True):
    format: str
    experiment: str
    engine: str


class Journal:
    """Without a path it lies in the user's cache, under a name that only the same run finds."""

    def __init__(self, settings: Sequence[Experiment], path: Path | None = None) -> None:
        self._heading = _Heading(FORMAT, experiment_digest(settings), engine_digest(settings[0].game))
        self._settings = len(settings)
        self._passing = path is None
        self.name = f"{settings[0].game}-{self._heading.experiment[:8]}"
        cache = platformdirs.user_cache_path("wartable", appauthor=False) / "journals"
        self.path = path or cache / f"{self._heading.experiment}-{self._heading.engine}.jsonl"
        self.found = 0
        """The rows that have been read from it."""
        self.lasts = True
        """Whether a later run can find it."""
        self._file = self._opened()
        try:
            self._check_heading()
        except ValueError:
            self._file.close()
            raise

    def _opened(self) -> IO[bytes]:
        try:
            if self._passing:
                self.path.parent.mkdir(parents=True, exist_ok=True)
            return self.path.open("a+b")
        except OSError as error:
            require(self._passing, f"cannot write {self.path}: {error.strerror}")
        self.lasts = False  # a run does not fail for want of a cache
        return tempfile.TemporaryFile()

    def _check_heading(self) -> None:
        ours = msgspec.json.encode(self._heading) + b"\n"
        self._file.seek(0)
        line = self._file.readline(MAX_LINE)
        if line != ours and ours.startswith(line):  # new, or torn in its first line
            self._file.truncate(0)
            return self._write(ours)
        try:
            found = msgspec.json.decode(line.removeprefix(b"\xef\xbb\xbf"), type=_Heading)
        except (ValueError, RecursionError):
            found = None
        if found is None or found.format != FORMAT:
            raise ValueError(f"{self.path} is no journal of wartable's: give another file")
        again = "give another file, or delete it to start afresh"
        same = found.experiment == self._heading.experiment
        require(same, f"{self.path} is the journal of another experiment: {again}")
        require(
            found.engine == self._heading.engine, f"{self.path} was played by other rules or bots: {again}"
        )
        return None

    def rows(self) -> Iterator[Row]:
        """Those that are stored, from game 1 on. Read them all before adding any: a torn end is cut off."""
        count = 1
        while line := self._file.readline(MAX_LINE):
            count += 1
            if not line.endswith(b"\n") and not self._file.read(1):
                self._file.truncate(self._file.tell() - len(line))
            elif line.strip():
                row = self._row(line)
                if row is None or row[0].number > self.found + 1:
                    raise ValueError(
                        f"line {count} of {self.path} is damaged: delete it and the lines after it"
                    )
                if row[0].number > self.found:  # an earlier one is from the same run, started twice at once
                    self.found += 1
                    yield row

    def _row(self, line: bytes) -> Row | None:
        with contextlib.suppress(ValueError, RecursionError):
            if len(row := _ROW.decode(line)) == self._settings:
                return row
        return None

    def add(self, row: Row) -> None:
        self._write(msgspec.json.encode(row) + b"\n")

    def _write(self, line: bytes) -> None:
        try:
            self._file.write(line)
            self._file.flush()
        except OSError as error:
            raise ValueError(f"cannot write {self.path}: {error.strerror}") from None

    def close(self) -> None:
        with contextlib.suppress(OSError):
            self._file.close()

    def done(self) -> None:
        """The results are delivered, so a journal that nobody asked for can go."""
        self.close()
        if self._passing:
            with contextlib.suppress(OSError):
                self.path.unlink()
