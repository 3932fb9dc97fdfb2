"""What is to be played. A game of it depends only on its number, so any worker may play any."""

import contextlib
import shlex
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from msgspec import Struct

from wartable import bots
from wartable.core.census import census_of
from wartable.core.chance import Chance
from wartable.core.datafiles import DataFile
from wartable.core.errors import require
from wartable.core.game import Game, start
from wartable.core.messages import Wording, catalogue
from wartable.core.options import Options
from wartable.core.registry import game_type
from wartable.core.rules import rules_for
from wartable.lab.words import PACKAGE, say

USUAL_MAX_ROUNDS = 200
"""Some bots never finish a game, so a simulation has a round limit unless it is given another."""
USUAL_TIMEOUT = 3600
MAX_SETTINGS = 12


class Experiment(Struct, frozen=True):
    game: str
    bots: tuple[str, ...]
    options: dict[str, str | int | bool | DataFile | None]
    """Only those that differ from the game's defaults."""
    seed: int = 0
    random_armies: bool = False
    sources: dict[str, bytes] = {}
    """The files of the user's own bots, by the bots' names."""

    def seeds(self, number: int) -> list[int]:
        """Those of the game with that number, of each seat's bot, and of all else. Games count from 1."""
        chance = Chance.seeded(self.seed, f"game {number - 1}")
        return [chance.below(2**64) for _ in range(len(self.bots) + 2)]

    def opening(self, number: int) -> Game:
        options = {"max_rounds": USUAL_MAX_ROUNDS, **self.options}
        return start(game_type(self.game), len(self.bots), self.seeds(number)[0], options)

    def sitting(self, number: int) -> list[int]:
        """For each seat, the place of its bot in the list of bots."""
        players = len(self.bots)
        return [(seat + number - 1) % players for seat in range(players)]

    def title(self) -> str:
        return game_type(self.game).words().get("game.title", self.game)

    def seat_names(self) -> list[str]:
        words, players = game_type(self.game).words(), len(self.bots)
        return [
            words.get(f"seat.{players}.{seat}") or words.get(f"seat.{seat}", say("seat", number=seat + 1))
            for seat in range(players)
        ]

    def side_name(self, side: str) -> str:
        return game_type(self.game).words().get(f"side.{side.lower()}", side)

    def ending(self, reason: str) -> str:
        """In words, if the game has any for it."""
        words, key = catalogue((PACKAGE, *game_type(self.game).catalogues)), f"reason.{reason}"
        return Wording(words, str, ()).text(key, {}) if key in words else reason

    def shown_options(self) -> dict[str, str]:
        return {name: typed(value) for name, value in self.options.items()}

    def replay_command(self, number: int | str) -> str:
        words = ["wartable", "replay", self.game, str(number), "--bots", ",".join(self.bots)]
        words += ["--seed", str(self.seed)] * bool(self.seed) + ["--random-armies"] * self.random_armies
        for name, value in self.shown_options().items():
            words += ["--option", f"{name}={value}"]
        return shlex.join(words)


def typed(value: object) -> str:
    """An option's value as one would type it."""
    if isinstance(value, DataFile):
        return value.name
    return str(value).lower() if isinstance(value, bool) else str(value)


def experiment(
    game: str, names: Sequence[str], options: Options, seed: int = 0, random_armies: bool = False
) -> Experiment:
    """Raises `ValueError` now at what would fail in every game."""
    kind = game_type(game)
    require(abs(seed) < 2**63, "the seed is too large: it has at most 18 digits")
    drafted = census_of(kind).draft_options if random_armies else {}
    require(
        drafted or not random_armies,
        f"random armies need a game that begins with a draft, and {game} does not",
    )
    settled = rules_for(kind, len(names), {**drafted, **options}).options
    for name, value in drafted.items():
        require(settled[name] == value, say("run.no-draft", option=kind.words()[f"option.{name}"]))
    with contextlib.redirect_stdout(sys.stderr):  # a user's file may print as it loads
        for name in names:
            bots.check(name, kind)
    changed: dict[str, Any] = {
        option.name: settled[option.name]
        for option in kind.all_options()
        if settled[option.name] != option.default
    }
    files = {name: bot_file(name) for name in names}
    sources = {name: path.read_bytes() for name, path in files.items() if path}
    made = Experiment(game, tuple(names), changed, seed, random_armies, sources)
    made.opening(1)
    return made


def bot_file(name: str) -> Path | None:
    source = name.rpartition(":")[0]
    return Path(source) if source.lower().endswith(".py") else None


def letter(setting: int) -> str:
    return chr(ord("A") + setting)


def distinctions(settings: Sequence[Experiment]) -> list[dict[str, Any]]:
    """For each setting, what sets it apart from the others: its `bots`, and the values of options."""
    options = game_type(settings[0].game).all_options()
    usual = {option.name: option.default for option in options}
    values = [{"bots": ",".join(setting.bots), **usual, **setting.options} for setting in settings]
    varied = [name for name in values[0] if any(other[name] != values[0][name] for other in values)]
    return [{name: own[name] for name in varied if own[name] is not None} for own in values]


def labels(settings: Sequence[Experiment]) -> list[str]:
    """For each setting, its letter and its distinctions as one would type them."""
    typed_out = [
        " ".join(f"{name}={typed(value)}" for name, value in own.items()) for own in distinctions(settings)
    ]
    return [f"{letter(number)}: {text or say('setting.usual')}" for number, text in enumerate(typed_out)]
