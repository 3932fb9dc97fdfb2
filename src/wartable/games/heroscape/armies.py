"""Suggests an army for a budget."""

from collections.abc import Sequence
from random import Random

from wartable.games.heroscape.cards import Card

TRIES = 4


def are_bonded(one: Card, other: Card) -> bool:
    return one.name in other.bonds or other.name in one.bonds


def _worth(card: Card, army: Sequence[Card]) -> float:
    """What a point spent on the card buys. A round has only three turns, so dear cards get more of them."""
    worth = 1 + min(card.points, 120) / 600 + 0.1 * (card.range >= 4) + 0.1 * (card.kind == "squad")
    worth += 0.25 * any(are_bonded(card, other) for other in army)
    return worth - 0.5 * (card.move == 0)


def _drafted(
    cards: Sequence[Card], budget: int, held: Sequence[Card], random: Random
) -> tuple[float, list[Card]]:
    taste = {card.name: random.uniform(0.8, 1.2) for card in cards}
    army, total = list(held), 0.0
    worth = {card.name: _worth(card, army) for card in cards}
    names = [card.name for card in army]
    while cards := [card for card in cards if card.points <= budget and card.may_join(names)]:
        card = max(cards, key=lambda card: worth[card.name] * taste[card.name])
        taste[card.name] *= 0.97  # so that a large army is not all of one card
        total += card.points * worth[card.name]
        budget -= card.points
        army.append(card)
        if card.name not in names:
            names.append(card.name)
            worth |= {other.name: _worth(other, army) for other in cards if are_bonded(card, other)}
    return total, army[len(held) :]


def suggested_army(
    cards: Sequence[Card], budget: int, held: Sequence[Card] = (), random: Random | None = None
) -> tuple[Card, ...]:
    """Cards to buy for at most the budget, beside those already held. Empty only if none can be bought.

    Without `random`, the same question always has the same answer.
    """
    random = random or Random(0)
    tries = [_drafted(cards, budget, held, random) for _ in range(TRIES if budget <= 1000 else 2)]
    return tuple(max(tries, key=lambda tried: tried[0])[1])
