"""Users' own bots: a class in a file or a package, which is shown only samples."""

import inspect
import os
import sys
from functools import cache
from hashlib import sha256
from importlib import import_module
from importlib.machinery import SourceFileLoader
from importlib.metadata import entry_points
from importlib.util import module_from_spec, spec_from_file_location
from pathlib import Path
from random import Random
from types import ModuleType
from typing import Any

from wartable.bots.dice import thrown
from wartable.core.actions import Action, Seat
from wartable.core.errors import quoted, require
from wartable.core.game import Game, play_of
from wartable.core.legality import being_played

VARIABLE = "WARTABLE_OFFERED_BOTS"
"""Holds the bots that `offer` was given, a line each, since worker processes inherit the environment."""


class OwnBot:
    def __init__(self, address: str, seed: int | None) -> None:
        self._random = Random(seed)
        kind = bot_class(address)
        seeded = "seed" in inspect.signature(kind).parameters
        self._bot = kind(seed=self._random.getrandbits(32)) if seeded else kind()

    def choose(self, game: Game, seat: Seat) -> Action:
        play = being_played(play_of(game))
        if play.request and seat in game.to_act():
            return thrown(game, self._random)
        action = self._bot.choose(game.sample(seat, self._random.getrandbits(64)), seat)
        return action if isinstance(action, Action) else play.rules.action(action)


def offer(address: str) -> None:
    """Let tables seat the bot, under the name of its class."""
    bot_class(address)
    source, _, name = address.rpartition(":")
    whole = f"{Path(source).resolve()}:{name}" if _is_file(source) else address
    require(offered().get(name, whole) == whole, f"two bots are named {quoted(name)}")
    os.environ[VARIABLE] = f"{os.environ.get(VARIABLE, '')}{whole}\n"


def offered() -> dict[str, str]:
    """By name, the address of each bot that is installed or has been offered."""
    addresses = os.environ.get(VARIABLE, "").splitlines()
    return _installed() | {address.rpartition(":")[2]: address for address in addresses}


@cache
def _installed() -> dict[str, str]:
    return {point.name: point.value for point in entry_points(group="wartable.bots")}


def bot_class(address: str) -> type[Any]:
    """The class at `FILE.py:Class` or `package.module:Class`."""
    source, _, name = address.rpartition(":")
    require(source and name, f"a bot of your own is FILE.py:Class or module:Class, not {quoted(address)}")
    require(not _is_file(source) or Path(source).is_file(), f"there is no file {source}")
    try:
        module = _run_file(Path(source).resolve()) if _is_file(source) else import_module(source)
    except Exception as error:
        raise ValueError(f"cannot load {source}: {type(error).__name__}: {error}") from error
    kind = getattr(module, name, None)
    if not isinstance(kind, type):
        raise ValueError(f"{source} has no class {quoted(name)}")
    require(callable(getattr(kind, "choose", None)), f"{name} has no method choose(game, seat)")
    try:
        inspect.signature(kind).bind(**({"seed": 0} if "seed" in inspect.signature(kind).parameters else {}))
    except TypeError:
        raise ValueError(f"{name} must take no argument, or only a seed") from None
    return kind


def _is_file(source: str) -> bool:
    return source.lower().endswith(".py")


@cache
def _run_file(path: Path) -> ModuleType:
    """Like a script, it may import the files beside it."""
    name = f"wartable_bot_{sha256(bytes(path)).hexdigest()[:12]}"
    spec = spec_from_file_location(name, path, loader=SourceFileLoader(name, str(path)))
    assert spec and spec.loader
    module = sys.modules[name] = module_from_spec(spec)
    sys.path.append(str(path.parent))
    spec.loader.exec_module(module)
    return module
