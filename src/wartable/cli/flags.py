"""What several commands' flags share."""

from collections.abc import Sequence
from pathlib import Path
from typing import Annotated, Any

import typer

from wartable.core.datafiles import DataFile
from wartable.core.errors import quoted, require
from wartable.core.registry import game_type

AsJson = Annotated[bool, typer.Option("--json", help="Print JSON.")]


def game_options(game: str, pairs: Sequence[str]) -> dict[str, Any]:
    """Options from NAME=VALUE flags. The value of an option that takes a file is its path."""
    files = {option.name for option in game_type(game).options if option.type == "file"}
    options: dict[str, Any] = {}
    for pair in pairs:
        name, equals, value = pair.partition("=")
        require(equals, f"an option is NAME=VALUE, not {quoted(pair)}")
        options[name.strip()] = _file(value) if name.strip() in files else value
    return options


def _file(path: str) -> DataFile:
    """Named as it was typed, so that a report can give the command again."""
    return DataFile(path[-255:], DataFile.read(Path(path).expanduser()).text)
