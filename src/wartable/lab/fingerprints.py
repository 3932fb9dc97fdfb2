"""Digests of what decides a game: the code, and the experiment."""

import inspect
from collections.abc import Iterable, Sequence
from hashlib import sha256
from pathlib import Path

import msgspec

import wartable
from wartable.bots import NAMES, own
from wartable.core.registry import game_type
from wartable.lab.experiment import Experiment

PLAYING = ("core", "territory", "hexgrid", "bots", "games", "lab/playing.py", "lab/experiment.py")
KINDS = (".py", ".json", ".toml")


def _digest(roots: Iterable[Path]) -> str:
    found = sha256()
    for root in roots:
        for path in sorted(root.rglob("*"), key=Path.as_posix) if root.is_dir() else [root]:
            if path.suffix in KINDS and path.is_file():
                found.update(path.read_bytes().replace(b"\r\n", b"\n"))
    return found.hexdigest()[:16]


def engine_digest(game: str) -> str:
    """Of the rules, data and bots that are installed here."""
    home, module = Path(wartable.__file__).parent, Path(inspect.getfile(type(game_type(game))))
    outside = [] if module.is_relative_to(home) else [module.parent if module.stem == "__init__" else module]
    return _digest([*(home / part for part in PLAYING), *outside])


def experiment_digest(settings: Sequence[Experiment]) -> str:
    """Of the settings, with the files of the user's own bots."""
    names = sorted({name for setting in settings for name in setting.bots} - set(NAMES))
    files = [Path(inspect.getfile(own.bot_class(own.offered().get(name, name)))) for name in names]
    return sha256(msgspec.json.encode([settings, _digest(files)])).hexdigest()[:16]
