"""Suggests an army for a budget."""

from collections.abc import Callable, Sequence
from random import Random
from typing import NamedTuple

from wartable.games.heroscape.cards import Card


def are_bonded(one: Card, other: Card) -> bool:
    return one.name in other.bonds or other.name in one.bonds


def _worth(card: Card, army: Sequence[Card]) -> float:
    """What a point spent on the card buys. A round has only three turns, so dear cards get more of them."""
    worth = 1 + min(card.points, 120) / 600 + 0.1 * (card.range >= 4) + 0.1 * (card.kind == "squad")
    worth += 0.25 * any(are_bonded(card, other) for other in army) if army else 0
    return worth - 0.5 * (card.move == 0)


class Taste(NamedTuple):
    worth: Callable[[Card, Sequence[Card]], float] = _worth
    """Of a point spent on a card, beside an army. Only a bond may change it."""
    spread: float = 0.2
    """How much each try may fancy a card more or less than that."""
    tries: int = 4


PLAIN = Taste()


def _drafted(
    cards: Sequence[Card], budget: int, held: Sequence[Card], random: Random, taste: Taste
) -> tuple[float, list[Card]]:
    fancy = {card.name: random.uniform(1 - taste.spread, 1 + taste.spread) for card in cards}
    army, total = list(held), 0.0
    worth = {card.name: taste.worth(card, army) for card in cards}
    names = [card.name for card in army]
    cards = [card for card in cards if card.may_join(names)]
    while cards := [card for card in cards if card.points <= budget]:
        appeals = [worth[card.name] * fancy[card.name] for card in cards]
        card = cards[number := appeals.index(max(appeals))]
        if not card.may_join([card.name]):
            del cards[number]
        fancy[card.name] *= 0.97  # so that a large army is not all of one card
        total += card.points * worth[card.name]
        budget -= card.points
        army.append(card)
        if card.name not in names:
            names.append(card.name)
            worth |= {other.name: taste.worth(other, army) for other in cards if are_bonded(card, other)}
    return total, army[len(held) :]


def suggested_army(
    cards: Sequence[Card],
    budget: int,
    held: Sequence[Card] = (),
    random: Random | None = None,
    taste: Taste = PLAIN,
) -> tuple[Card, ...]:
    """Cards to buy for at most the budget, beside those already held. Empty only if none can be bought.

    Without `random`, the same question always has the same answer.
    """
    random = random or Random(0)
    tries = [
        _drafted(cards, budget, held, random, taste) for _ in range(taste.tries if budget <= 1000 else 2)
    ]
    return tuple(max(tries, key=lambda tried: tried[0])[1])
