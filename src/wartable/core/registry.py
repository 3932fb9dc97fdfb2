"""Finds games by entry point, so that another package can add one."""

from functools import cache
from importlib import import_module
from importlib.metadata import EntryPoint, entry_points
from importlib.util import find_spec
from types import ModuleType
from typing import Any

from wartable.core.errors import quoted
from wartable.core.game_type import GameType


@cache
def _entry_points() -> dict[str, EntryPoint]:
    return {point.name: point for point in entry_points(group="wartable.games")}


def game_ids() -> list[str]:
    return list(_entry_points())


def game_type(game_id: str) -> GameType[Any, Any]:
    if not isinstance(game_id, str) or game_id not in _entry_points():
        raise ValueError(f"unknown game {quoted(game_id)}; the games are {', '.join(game_ids())}")
    found: GameType[Any, Any] = _entry_points()[game_id].load()
    return found


def package_of(kind: GameType[Any, Any]) -> str:
    """Empty for a game that is a single module."""
    return import_module(type(kind).__module__).__package__ or ""


def own_module(kind: GameType[Any, Any], name: str) -> ModuleType | None:
    """A module of the game's package that playing does not need, and so is imported only when asked for."""
    package = package_of(kind)
    return import_module(f"{package}.{name}") if package and find_spec(f"{package}.{name}") else None
