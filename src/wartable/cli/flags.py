"""What several commands share: flags, and the reading of their values."""

from collections.abc import Sequence
from pathlib import Path
from typing import Annotated, Any

import typer

from wartable.core import saves
from wartable.core.datafiles import DataFile
from wartable.core.errors import quoted, require
from wartable.core.options import Option
from wartable.core.registry import game_type

AsJson = Annotated[bool, typer.Option("--json", help="Print JSON.")]
Seed = Annotated[int, typer.Option(help="The same seed gives the same games.")]


def split_pair(pair: str) -> tuple[str, str]:
    name, equals, value = pair.partition("=")
    require(equals, f"an option is NAME=VALUE, not {quoted(pair)}")
    return name.strip(), value


def read_save(path: Path, advice: str = "") -> bytes:
    try:
        with path.open("rb") as file:
            return file.read(saves.MAX_BYTES + 1)
    except OSError as error:
        raise ValueError(f"cannot read {path}: {error.strerror}{advice}") from None


def game_options(game: str, pairs: Sequence[str]) -> dict[str, Any]:
    """Options from NAME=VALUE flags. A file is given by its path, or by its name in the library."""
    files = {option.name: option for option in game_type(game).options if option.type == "file"}
    given = map(split_pair, pairs)
    return {name: _file(value, files[name]) if name in files else value for name, value in given}


def _file(given: str, option: Option) -> DataFile:
    """Named as it was typed, so that a report can give the command again."""
    path = Path(given).expanduser()
    if not option.kinds or (path.suffix.lower() != ".csv" and (path.exists() or path.suffix)):
        return DataFile(given[-255:], option.opener(path).text)
    from wartable.formats.sources import Source
    from wartable.workshop.kinds import read
    from wartable.workshop.library import Library

    found = read(Source.read(path)) if path.suffix else Library().find(given)
    return DataFile(given[-255:], found.parcel.text())
