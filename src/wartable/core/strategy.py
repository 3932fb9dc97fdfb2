"""What a game gives for its `hard` bot and its hints: a search, and the weights by which it judges."""

from __future__ import annotations

import json
from collections.abc import Mapping
from functools import cached_property
from importlib.resources import files
from importlib.resources.abc import Traversable
from random import Random
from typing import Any, NamedTuple, TypeAlias

from wartable.core.actions import Action, Seat
from wartable.core.messages import Message
from wartable.core.play import Play

Weights: TypeAlias = Mapping[str, float]


class Advice(NamedTuple):
    action: Action
    reason: Message
    """One line for a player who asks for a hint. Its key starts with `hint.`."""


class Strategist:
    """Keeps no memory between decisions, and counts its budget in work, so that its choices repeat."""

    package: str
    """The package whose `data/weights.json` holds its weights. `scripts/tune.py` writes that file."""

    def __init__(self, weights: Weights | None = None) -> None:
        self._given = weights

    @property
    def weights_file(self) -> Traversable:
        return files(self.package) / "data" / "weights.json"

    @cached_property
    def weights(self) -> Weights:
        return self._given or json.loads(self.weights_file.read_text(encoding="utf-8"))

    def advise(self, play: Play[Any, Any], seat: Seat, random: Random) -> Advice:
        """The play is a sample of its own, which it may change."""
        raise NotImplementedError

    def features(self, play: Play[Any, Any], seat: Seat) -> Weights:
        """Measures of a position, each named as its weight, for tuning by regression."""
        return {}
