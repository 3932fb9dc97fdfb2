"""Piles of cards as sorted tuples, so that their order tells nothing."""

from collections.abc import Iterable
from typing import TypeAlias

from wartable.core.actions import Seat
from wartable.core.chance import Chance
from wartable.core.errors import require

Cards: TypeAlias = tuple[str, ...]
_LOW, _LARGE = 2**32, 2**128


def holds(cards: Cards, wanted: Cards) -> bool:
    return all(wanted.count(card) <= cards.count(card) for card in wanted)


def plus(cards: Cards, more: Iterable[str]) -> Cards:
    return tuple(sorted([*cards, *more]))


def minus(cards: Cards, fewer: Iterable[str]) -> Cards:
    left = list(cards)
    for card in fewer:
        try:
            left.remove(card)
        except ValueError:
            raise ValueError(f"there is no card {card[:60]!r} left") from None
    return tuple(left)


def audit_cards(every: Cards, *piles: Cards) -> None:
    cards = sorted(card for pile in piles for card in pile)
    require(tuple(cards) == every, "the cards are not those of the deck")


def deal_again(deck: Cards, hands: list[Cards], seat: Seat | None, chance: Chance) -> Cards:
    """Deal the other seats' hands again from the cards that the seat cannot place. Gives the new deck."""
    unseen, number = [*deck], 0
    for other, hand in enumerate(hands):
        if other != seat:
            unseen += hand
    if (left := len(unseen)) == len(deck):
        return deck
    unseen.sort()
    for other, hand in enumerate(hands):
        if hand and other != seat:
            dealt = []
            for _ in hand:
                if number < _LOW:  # one large number serves for many cards
                    number = chance.below(_LARGE)
                number, place = divmod(number, left)
                dealt.append(unseen.pop(place))
                left -= 1
            dealt.sort()
            hands[other] = tuple(dealt)
    return tuple(unseen)
