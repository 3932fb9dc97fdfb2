"""The deck and its sets (RM-17 to RM-21). A card is `joker`, a figure, or a figure with tanks: `cannon+2`."""

from functools import lru_cache
from itertools import combinations

from wartable.core.actions import Seat
from wartable.core.procedure import Do, Flow
from wartable.games.risiko.state import Risiko
from wartable.territory.actions import PlaySet
from wartable.territory.piles import Cards, minus, plus

FIGURES = ("cannon", "cavalry", "infantry")
JOKER = "joker"
DECK: Cards = tuple(
    sorted(
        [figure + tanks for figure in FIGURES for tanks in [""] * 8 + ["+1"] * 4 + ["+2"] * 2] + [JOKER] * 2
    )
)


@lru_cache(maxsize=4096)
def set_value(cards: Cards) -> int:
    """Three alike give 8, three different 10, a joker with two alike 12, plus the tanks shown; else 0."""
    parts = [card.partition("+") for card in cards]
    figures = [figure for figure, _, _ in parts if figure != JOKER]
    value = {(3, 1): 8, (3, 3): 10, (2, 1): 12}.get((len(figures), len(set(figures))))
    return value + sum(int(tanks or 0) for _, _, tanks in parts) if value else 0


@lru_cache(maxsize=4096)
def sets_in(hand: Cards) -> tuple[PlaySet, ...]:
    """The different sets that a hand holds, the best first."""
    found = sorted({cards for cards in combinations(hand, 3) if set_value(cards)})
    return tuple(PlaySet(cards) for cards in sorted(found, key=set_value, reverse=True))


def discard_hand(play: Risiko, seat: Seat) -> None:
    state = play.state
    if hand := state.hands[seat]:
        state.discards, state.hands[seat] = plus(state.discards, hand), ()
        play.reveal("event.discarded", seat=seat, cards=hand)


class DrawCard(Do[Risiko]):
    """A player who conquered anything draws one card. An empty deck is made anew from the discards."""

    name = "draw"

    def run(self, play: Risiko) -> Flow:
        state, seat = play.state, play.state.turn
        if not state.conquered or seat in play.resigned:
            return None
        if not state.deck and state.discards:
            state.deck, state.discards = state.discards, ()
            play.announce("event.reshuffled")
        if state.deck:
            card = play.draw(seat, state.deck)
            state.deck, state.hands[seat] = minus(state.deck, [card]), plus(state.hands[seat], [card])
            play.announce("event.drew", seat=seat)
            play.tell([seat], "event.card", seat=seat, card=card)
        return None
