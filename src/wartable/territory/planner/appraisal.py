"""Each seat's chance to win, for many positions at once, as they stand when one seat's turn ends.

Arrays run over positions first, and then over territories, or over seats and regions.
"""

from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np

from wartable.core.actions import Seat
from wartable.core.strategy import Weights
from wartable.territory.planner.forces import Numbers, toll
from wartable.territory.planner.terms import Terms
from wartable.territory.world import World

SET_CHANCE = ((2, 3, 4, 5, 8), (0, 0.42, 0.82, 1, 2))
"""The sets that a hand of so many cards is expected to hold."""
DOUBT = 2.5
"""Beyond these log odds, a lead counts for less and less."""
NEAR = 8
"""A region that costs so many armies to complete is about a third as good as one that costs none."""
STRAY_LAND = 2.5
"""About what a territory costs a player who may take any: the losses, and the army left there."""


class Chart(NamedTuple):
    """A map as arrays."""

    region: Numbers
    size: Numbers
    bonus: Numbers
    value: Numbers
    around: Numbers
    """Each territory's neighbours in a column, filled up with itself."""
    near: Numbers
    near_region: Numbers
    """With `near`: every territory in or beside a region, and that region."""


def chart(world: World) -> Chart:
    most = max(map(len, world.neighbours))
    pairs = [(land, region) for region, lands in enumerate(world.surroundings) for land in lands]
    return Chart(
        np.array([land.region for land in world.territories]),
        np.array([len(members) for members in world.members]),
        np.array([region.bonus for region in world.regions]),
        np.array([land.value for land in world.territories]),
        np.array([[*near, *[land] * (most - len(near))] for land, near in enumerate(world.neighbours)]).T,
        *np.array(pairs).T,
    )


def beats(force: Numbers, cost: Numbers) -> Numbers:
    """Roughly the chance that a force suffices for what costs so much on average."""
    return np.asarray(0.5 + 0.5 * np.tanh((force - 1.08 * cost - 0.7) / (2 * np.sqrt(cost + 1))))


class Appraisal:
    def __init__(
        self, world: World, terms: Terms, seat: Seat, resigned: Sequence[Seat], positions: Sequence[Numbers]
    ) -> None:
        """The positions are owners, armies and the sizes of hands."""
        self.chart, self.terms, self.seat = world.derived(chart), terms, seat
        self.owners, self.armies, self.hands = positions
        self.count, self.seats = self.hands.shape
        self.slot = self.owners + self.seats * np.arange(self.count)[:, None]
        """A number for each position and seat, by territory."""
        self.held = self._by_region()
        self.lands = self.held.sum(axis=2)
        self.alive = self.lands > 0
        self.alive[:, list(resigned)] = False
        self.whole = self.held == self.chart.size
        self.levy = np.maximum(self.lands // 3, terms.least_levy)
        self.bonus = self.whole @ self.chart.bonus
        self.incoming = self.levy + self.bonus + terms.set_value * np.interp(self.hands, *SET_CHANCE)
        self.foreign = self.owners[:, self.chart.around] != self.owners[:, None]
        self.front = self.foreign.any(axis=1)
        self.ready = (self.armies - 1) * self.front
        self.cost = toll(self.armies, terms.dice) + 1
        """What it takes to conquer each territory and march on."""

    def _by_seat(self, amounts: Numbers) -> Numbers:
        return np.bincount(self.slot.ravel(), amounts.ravel(), self.hands.size).reshape(self.hands.shape)

    def _by_region(self, amounts: Numbers | None = None, nearby: bool = False) -> Numbers:
        regions, slot, region = len(self.chart.size), self.slot, self.chart.region
        if amounts is not None and nearby:
            slot, amounts, region = (
                slot[:, self.chart.near],
                amounts[:, self.chart.near],
                self.chart.near_region,
            )
        weights = None if amounts is None else amounts.ravel()
        sums = np.bincount((slot * regions + region).ravel(), weights, self.hands.size * regions)
        return sums.reshape(self.count, self.seats, regions)

    @cached_property
    def wait(self) -> Numbers:
        """How late each seat moves again: 1 for the one whose turn ends."""
        order = (np.arange(self.seats) + self.seat + 1) % self.seats
        turns = np.empty(self.alive.shape)
        turns[:, order] = self.alive[:, order].cumsum(axis=1)
        return np.asarray(turns / turns.max(axis=1, keepdims=True).clip(1))

    @cached_property
    def danger(self) -> Numbers:
        """The chance that each territory could be taken, from next door or through one of its friends."""
        around = self.chart.around
        force = (self.armies - 1 + 0.5 * self.incoming.take(self.slot)) * self.alive.take(self.slot)
        direct = (force[:, around] * self.foreign).max(axis=1)
        through = ((direct - self.cost)[:, around] * ~self.foreign).max(axis=1)
        threat = np.maximum(direct, through)
        return np.asarray(beats(threat, self.cost - 1) * (threat > 0))

    @cached_property
    def missing(self) -> Numbers:
        """What it would cost each seat to take the rest of each region."""
        own = self._by_region(self.cost)
        return np.asarray(np.maximum(0, own.sum(axis=1, keepdims=True) - own))

    @cached_property
    def punch(self) -> Numbers:
        """The armies at the front, where one large stack counts for more than many small ones."""
        return np.sqrt(self._by_seat(self.ready**2))

    def features(self) -> dict[str, Numbers]:
        """Those counted in armies are shares of the mean player's strength."""
        armies, cards = self._by_seat(self.armies), self.hands * self.terms.set_value / 3
        exposed = self.danger * self.wait.take(self.slot)
        safe = np.exp(self._by_region(np.log1p(-0.7 * exposed)))
        force = self._by_region(self.ready, nearby=True) + 0.7 * self.incoming[:, :, None]
        share, bonus = self.held / self.chart.size, self.chart.bonus
        grip = (force / (force + self.missing + 0.1)) ** 2 * share
        home = np.maximum(grip, self.whole).take(self.slot * len(bonus) + self.chart.region)
        hunted, prey = self._hunt(cards)
        in_armies = {
            "armies": armies,
            "idle": self._by_seat((self.armies - 1) * ~self.front),
            "at_home": self._by_seat((self.armies - 1) * home),
            "punch": self.punch,
            "territories": self.lands,
            "levy": self.levy,
            "exposed": self._by_seat(exposed),
            "front": self._by_seat(self.front),
            "borders": self._by_seat(self.foreign.sum(axis=1)),
            "bonus": self.bonus,
            "safe_bonus": (self.whole * safe) @ bonus,
            # A whole region counts fully in these three, so that completing one never looks like a loss.
            "part_bonus": share**2 @ bonus,
            "near_bonus": np.exp(-self.missing / NEAR) @ bonus,
            "next_region": self.whole.sum(axis=2) + (beats(force, self.missing) * ~self.whole).max(axis=2),
            "cards": cards,
            "tempo": (1 - self.wait) * self.incoming,
            "prey": prey,
        }
        strength = (armies + 2 * (self.levy + self.bonus) + cards) * self.alive
        mean = strength.sum(axis=1, keepdims=True) / self.alive.sum(axis=1, keepdims=True).clip(1)
        shares = {name: amounts / mean for name, amounts in in_armies.items()}
        return shares | {"hunted": hunted} | self._race()

    def _hunt(self, cards: Numbers) -> tuple[Numbers, Numbers]:
        """The chance that someone can eliminate each seat, and the cards that each can hope to take."""
        cost = 1.2 * self._by_seat(self.cost)
        chances = beats((self.punch + self.incoming)[:, :, None], cost[:, None])
        chances *= self.alive[:, :, None] & (self.lands > 0)[:, None] & ~np.eye(self.seats, dtype=bool)
        prey = (chances * cards[:, None]).max(axis=2) * self.terms.plunder * (1.25 - self.wait)
        return chances.max(axis=1), prey

    @cached_property
    def shortfall(self) -> Numbers:
        """The territories that each seat lacks for a victory, or their like in points."""
        assert self.terms.victory
        _, territories, points = self.terms.victory
        worth = self._by_seat(np.broadcast_to(self.chart.value, self.slot.shape))
        return np.asarray(np.minimum(territories - self.lands, (points - worth) / self.chart.value.mean()))

    def _race(self) -> dict[str, Numbers]:
        """How near each seat is to a victory, and how likely to reach it in its next turn."""
        if not self.terms.victory:
            return {}
        # What a region costs beyond its share of the territories that are needed anyway.
        lacking = self.chart.size - self.held
        cheapest = np.argsort(self.missing, axis=2, kind="stable")[:, :, : self.terms.victory.regions]
        cost = np.take_along_axis(self.missing, cheapest, 2).sum(axis=2)
        cost += STRAY_LAND * np.maximum(
            0, self.shortfall - np.take_along_axis(lacking, cheapest, 2).sum(axis=2)
        )
        force = 0.5 * (self.punch + self._by_seat(self.ready)) + self.incoming
        strike = beats(force, cost)
        return {
            "race": force / (force + cost + 0.1),
            "strike": strike,
            "first_strike": strike * (1 - self.wait),
        }

    def chances(self, weights: Weights) -> Numbers:
        """The seat's own chance in each position."""
        features = self.features()
        scores = np.tensordot([weights[name] for name in features], np.array([*features.values()]), 1)
        scores = np.where(self.alive, scores, -1e9)
        lead = scores[:, self.seat] - np.logaddexp.reduce(np.delete(scores, self.seat, axis=1), axis=1)
        # A lead or a lag is never taken as certain, so that it plays as well when far ahead or behind.
        doubted = DOUBT * np.arcsinh(lead / DOUBT)
        return np.where(self.won(), 1, 0.99 / (1 + np.exp(-doubted)))

    def won(self) -> Numbers:
        won: Numbers = self.alive.sum(axis=1) == 1
        if self.terms.victory:
            regions = self.whole[:, self.seat].sum(axis=1) >= self.terms.victory.regions
            won |= regions & (self.shortfall[:, self.seat] <= 0)
        return won
