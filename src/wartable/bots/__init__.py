"""Bots by name. They know no game: each game brings its own judgement."""

from random import Random
from typing import Any, Protocol

from wartable.bots import own
from wartable.bots.dice import thrown
from wartable.core.actions import Action, Seat, Supply
from wartable.core.errors import quoted, require
from wartable.core.game import Game, checked_seed, play_of
from wartable.core.game_type import GameType
from wartable.core.legality import AnyPlay, being_played
from wartable.core.samples import redealt
from wartable.core.strategy import Advice, Strategist

NAMES = ("random", "easy", "normal", "hard")
STAND_IN = "stand-in"


class Bot(Protocol):
    def choose(self, game: Game, seat: Seat) -> Action: ...


class RandomBot:
    """Any of the legal actions, with its default amount."""

    def __init__(self, seed: int | None) -> None:
        self._random = Random(seed)

    def choose(self, game: Game, seat: Seat) -> Action:
        actions = game.legal_actions(seat)
        require(actions, f"seat {seat} has no action to choose")
        action = self._random.choice(actions)
        return thrown(game, self._random) if type(action) is Supply else action


class JudgingBot:
    """Plays by the game's own judgement, which sees only a sample: never the real secrets or dice."""

    def __init__(self, name: str, seed: int | None) -> None:
        self._name = name
        self._random = Random(seed)

    def choose(self, game: Game, seat: Seat) -> Action:
        play = play_of(game)
        kind = play.rules.type
        if seat not in play.waiting:
            require(game.legal_actions(seat), f"seat {seat} has no action to choose")
        elif being_played(play).request:
            return thrown(game, self._random)
        if self._name == "hard" and kind.strategist:
            return advice(game, seat, kind.strategist, self._random).action
        if (policy := kind.policies.get(self._name)) is None:
            raise ValueError(f"{kind.id} has no bot named {self._name}")
        return policy(_sample(game, seat, self._random), seat, self._random)


def advice(game: Game, seat: Seat, strategist: Strategist, random: Random) -> Advice:
    """What `hard` would do, and why. A reason given in a nested game counts seats as that game does."""
    return strategist.advise(_sample(game, seat, random), seat, random)


def _sample(game: Game, seat: Seat, random: Random) -> AnyPlay:
    sample = redealt(play_of(game), seat, random.getrandbits(64))
    sample.chance.supply = "none"  # a bot that looks ahead cannot wait for real dice
    return sample


def bot(name: str, seed: int | None = None) -> Bot:
    """A bot by its name, or your own as `FILE.py:Class` or `module:Class`. With a seed, it repeats itself."""
    seed = None if seed is None else checked_seed(seed)
    if name in NAMES:
        return RandomBot(seed) if name == "random" else JudgingBot(name, seed)
    return own.OwnBot(_address(name), seed)


def _address(name: str) -> str:
    known = own.offered()
    require(
        isinstance(name, str) and (name in known or ":" in name),
        f"unknown bot {quoted(name)}; the bots are {', '.join([*NAMES, *known])}, or FILE.py:Class",
    )
    return known.get(name, name)


def check(name: str, game_type: GameType[Any, Any]) -> None:
    """Raise `ValueError` unless there is such a bot for the game. It runs the file of a user's own."""
    if name in NAMES:
        require(name in names_for(game_type), f"{game_type.id} has no bot named {name}")
    else:
        own.bot_class(_address(name))


def stand_in(game_type: GameType[Any, Any], seed: int | None = None) -> Bot:
    """Moves for a person who is away, and commits him to nothing that the game counts as grave."""
    name = next((name for name in (STAND_IN, "normal") if name in game_type.policies), None)
    return JudgingBot(name, seed) if name else RandomBot(seed)


def names_for(game_type: GameType[Any, Any]) -> list[str]:
    """The bots that a table may seat. None is a path, so a browser may name them."""
    known = {"random", *game_type.policies, *(["hard"] if game_type.strategist else [])}
    return [name for name in NAMES if name in known] + [name for name in own.offered() if name not in NAMES]
