"""Scenes: prepared positions that a game's package carries, with steps to follow. See docs/scenes.md."""

from collections.abc import Mapping
from functools import cache
from importlib.resources import files
from typing import Any, Literal, NamedTuple, TypeAlias, get_args

import msgspec
from msgspec import Struct

from wartable.core.actions import Seat, plain
from wartable.core.errors import quoted, require
from wartable.core.game import Game, patched_log, start
from wartable.core.game_type import GameType
from wartable.core.log import Command
from wartable.core.messages import catalogue
from wartable.core.registry import package_of

Name: TypeAlias = Literal["guide", "moment"]
Pattern: TypeAlias = dict[str, Any]
"""Some fields of an action's JSON form. Every action that has them fits."""


class Move(Struct, frozen=True, forbid_unknown_fields=True):
    do: Pattern | list[Pattern]
    by: Seat | None = None
    """The opponent that makes it, if it is not the player's."""
    repeat: bool = False
    """It is made for as long as it can be."""
    beside: list[Pattern] = []
    """Choices that a screen needs in order to draw it, such as an offer's other answer. None is taken."""

    def patterns(self) -> list[Pattern]:
        return self.do if isinstance(self.do, list) else [self.do]

    def fits(self, action: Mapping[str, Any]) -> bool:
        return any(pattern.items() <= action.items() for pattern in self.patterns())


class Step(Struct, frozen=True, forbid_unknown_fields=True):
    say: str
    rule: str
    moves: list[Move]


class Scene(Struct, frozen=True, forbid_unknown_fields=True):
    players: int
    seed: int
    position: dict[str, Any]
    steps: list[Step]
    seat: Seat = 0
    options: dict[str, Any] = {}
    names: dict[str, Any] = {}
    """Values that the messages show, and that moves write as `$NAME`."""
    prelude: list[Move] = []
    """Made before the player arrives, to reach what no position can say, such as a nested battle."""

    def mover(self, move: Move) -> Seat:
        return self.seat if move.by is None else move.by


class Progress(NamedTuple):
    step: int
    """How many steps are behind."""
    move: Move | None
    """The move that is due, unless all have been made."""


@cache
def scenes_of(kind: GameType[Any, Any]) -> dict[str, Scene]:
    if not (package := package_of(kind)):
        return {}
    paths = {name: files(package) / "scenes" / f"{name}.json" for name in get_args(Name)}
    return {name: read(path.read_bytes(), name) for name, path in paths.items() if path.is_file()}


def read(text: bytes, name: str) -> Scene:
    try:
        data = msgspec.json.decode(text, type=dict[str, Any])
        return msgspec.convert(_with_names(data, data.get("names", {})), Scene)
    except ValueError as error:
        raise ValueError(f"scenes/{name}.json: {error}") from None


def _with_names(value: Any, names: Mapping[str, Any]) -> Any:
    if isinstance(value, dict):
        return {key: _with_names(item, names) for key, item in value.items()}
    if isinstance(value, list):
        return [_with_names(item, names) for item in value]
    if isinstance(value, str) and value.startswith("$"):
        require(value[1:] in names, f"{quoted(value)} is not among its names")
        return names[value[1:]]
    return value


def scene_words(kind: GameType[Any, Any]) -> Mapping[str, str]:
    """The game's messages, with those of its scenes."""
    return catalogue((*kind.catalogues, f"{package_of(kind)}.scenes"))


def begin(kind: GameType[Any, Any], scene: Scene) -> Game:
    """The scene's game, with the standing orders that a table gives a person and bots."""
    game = start(kind, scene.players, scene.seed, scene.options, scene.position)
    for seat in range(scene.players):
        if orders := kind.usual_orders if seat == scene.seat else kind.bot_orders:
            game.set_orders(seat, orders)
    for move in scene.prelude:
        while actions := fitting(scene, game, move):
            game.apply(scene.mover(move), actions[0])
            if not move.repeat:
                break
    return game


def progress(scene: Scene, game: Game) -> Progress | None:
    """Where the game stands in the scene; `None` once it has gone another way, or the player has gone on."""
    due = [(0, move) for move in scene.prelude]
    due += [(number, move) for number, step in enumerate(scene.steps) for move in step.moves]
    entries = [entry for _, entry in patched_log(game).standing() if not isinstance(entry.action, Command)]
    for entry in reversed(entries):
        action = plain(entry.action)
        while due and not (entry.seat == scene.mover(due[0][1]) and due[0][1].fits(action)):
            if not due.pop(0)[1].repeat:
                return None
        if not due and entry.seat == scene.seat:
            return None
        if due and not due[0][1].repeat:
            del due[0]
    for number, move in due:
        if fitting(scene, game, move):
            return Progress(number, move)
        if not move.repeat:
            return None
    return Progress(len(scene.steps), None)


def fitting(scene: Scene, game: Game, move: Move) -> list[dict[str, Any]]:
    """The listed actions that make the move, each with the amount that it asks for, if it does."""
    actions = []
    for listed in game.legal_actions(scene.mover(move)):
        for pattern in move.patterns():
            action = listed.to_json()
            if "amount" in pattern and "amount" in action:
                action["amount"] = pattern["amount"]
            if pattern.items() <= action.items():
                actions.append(action)
    return actions
