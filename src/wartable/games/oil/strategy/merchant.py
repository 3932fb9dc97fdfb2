"""The trades that `hard` proposes: at a rate that splits the gain, by its guess at the other's needs."""

from collections.abc import Iterator
from itertools import permutations
from math import sqrt

from wartable.core.actions import Seat
from wartable.games.oil.actions import Offer, Term
from wartable.games.oil.board import ARMIES, FOOD, GOODS, Good
from wartable.games.oil.strategy.appraisal import Appraisal

LOTS = (2, 4, 8)
STEEPEST_RATE = 3
LEAST_SPREAD = 1.3
"""Two players' rates for the same goods must differ by so much for a trade to be worth the asking."""


def _prices(appraisal: Appraisal, seat: Seat) -> dict[Good, float]:
    worth, means = appraisal.reading.economy.appraised, appraisal.means(seat)
    now = worth(means)
    return {good: max(0.1, worth(means.plus(**{good: 1})) - now) for good in GOODS}


def _available(appraisal: Appraisal, term: Term) -> float:
    if term.when == "promised":
        return appraisal.output(term.giver, term.good, term.amount / STEEPEST_RATE)
    if term.good == ARMIES:
        return appraisal.state.reserves[term.giver]
    means = appraisal.reading.means[term.giver]
    return means.food if term.good == FOOD else means.oil


def swaps(appraisal: Appraisal, other: Seat) -> Iterator[Offer]:
    """The first term is what the seat sells. Before production, oil and armies are promised."""
    seat, early = appraisal.seat, appraisal.reading.economy.hungry
    prices = _prices(appraisal, seat), _prices(appraisal, other)

    def term(giver: Seat, taker: Seat, good: Good, amount: int) -> Term:
        return Term(giver, taker, good, amount, "promised" if early and good != FOOD else "now")

    for bought, sold in permutations(GOODS, 2):
        own, theirs = (price[bought] / price[sold] for price in prices)
        can_wait = appraisal.reading.stage == "food-trades" and FOOD not in (bought, sold)
        if can_wait or own < LEAST_SPREAD * theirs:
            continue
        rate = min(STEEPEST_RATE, max(1 / STEEPEST_RATE, sqrt(own * theirs)))
        for lot in LOTS:
            terms = term(seat, other, sold, round(lot * rate)), term(other, seat, bought, lot)
            if all(due.amount <= _available(appraisal, due) for due in terms):
                yield Offer("trade", (other,), terms)
