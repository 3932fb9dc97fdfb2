"""The positions to which plans may lead, gathered so that they can be judged all at once."""

from array import array
from collections.abc import Hashable
from typing import Any, NamedTuple

import numpy as np

from wartable.core.strategy import Weights
from wartable.territory.planner.appraisal import Appraisal
from wartable.territory.planner.field import Field, Lands
from wartable.territory.world import TerritoryId


class Plan(NamedTuple):
    """An opening, such as where armies are placed, and a chain of conquests. It is given up at a defeat."""

    opening: Any
    goal: Any = None
    """What it was made for."""
    attacks: tuple[tuple[TerritoryId, TerritoryId], ...] = ()
    taken: Lands = 0
    chance: float = 1
    """That all of them succeed."""
    position: int = 0
    """The number of the position if they do."""
    setback: int = 0
    """The number of the position if only the last fails."""
    shorter: int | None = None
    """The number of the plan that ends before the last attack."""


class Outcomes:
    def __init__(self, field: Field, weights: Weights) -> None:
        self.field, self.weights = field, weights
        self.owners, self.armies, self.hands = bytearray(), array("d"), array("d")
        self.positions = 0
        self.plans: list[Plan] = []
        self.known: dict[Hashable, int] = {}
        """The numbers of plans, by how they begin, since many begin alike."""

    def add(self, owners: bytearray, armies: "array[float]", hands: "array[float]") -> int:
        self.owners += owners
        self.armies += armies
        self.hands += hands
        self.positions += 1
        return self.positions - 1

    def position(self, number: int) -> tuple[bytearray, "array[float]", "array[float]"]:
        count, seats = len(self.field.owners), len(self.field.realms)
        board, hands = (
            slice(number * count, (number + 1) * count),
            slice(number * seats, (number + 1) * seats),
        )
        return self.owners[board], self.armies[board], self.hands[hands]

    def appraisal(self) -> Appraisal:
        field = self.field
        arrays = [
            np.array(flat).reshape(self.positions, -1) for flat in (self.owners, self.armies, self.hands)
        ]
        return Appraisal(field.world, field.terms, field.seat, field.resigned, arrays)

    def judged(self) -> list[float]:
        """The seat's chance to win the game from each position."""
        chances: list[float] = self.appraisal().chances(self.weights).round(12).tolist()
        return chances

    def ranked(self) -> list[tuple[float, Plan, bool]]:
        """Each plan with its mean chance to win the game, and whether its success wins. The best is first."""
        judged, failing, ranked = self.judged(), [0.0] * len(self.plans), []
        for number, plan in enumerate(self.plans):
            if plan.shorter is not None:
                fails_last = self.plans[plan.shorter].chance - plan.chance
                failing[number] = failing[plan.shorter] + fails_last * judged[plan.setback]
            success = judged[plan.position]
            ranked.append((round(failing[number] + plan.chance * success, 12), plan, success == 1))
        return sorted(ranked, key=lambda entry: -entry[0])
