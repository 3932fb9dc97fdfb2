"""What several commands' flags share."""

from collections.abc import Sequence
from pathlib import Path
from typing import Annotated, Any

import typer

from wartable.core.datafiles import DataFile
from wartable.core.errors import quoted, require
from wartable.core.options import Option
from wartable.core.registry import game_type
from wartable.formats.sources import Source

AsJson = Annotated[bool, typer.Option("--json", help="Print JSON.")]


def game_options(game: str, pairs: Sequence[str]) -> dict[str, Any]:
    """Options from NAME=VALUE flags. A file is given by its path, or by its name in the library."""
    files = {option.name: option for option in game_type(game).options if option.type == "file"}
    options: dict[str, Any] = {}
    for pair in pairs:
        name, equals, value = pair.partition("=")
        require(equals, f"an option is NAME=VALUE, not {quoted(pair)}")
        options[name.strip()] = _file(value, files[name.strip()]) if name.strip() in files else value
    return options


def _file(given: str, option: Option) -> DataFile:
    """Named as it was typed, so that a report can give the command again."""
    path = Path(given).expanduser()
    if not option.kinds or (path.suffix.lower() != ".csv" and (path.exists() or path.suffix)):
        return DataFile(given[-255:], option.opener(path).text)
    from wartable.workshop.kinds import read
    from wartable.workshop.library import Library

    found = read(Source.read(path)) if path.suffix else Library().find(given)
    return DataFile(given[-255:], found.parcel.text())
