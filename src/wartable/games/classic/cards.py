"""Cards and sets (CL-7 to CL-13). A card is `wild`, or a territory and a figure: `Peru cavalry`."""

from functools import cache, lru_cache
from itertools import combinations

from wartable.core.actions import Seat
from wartable.core.procedure import Do, Flow
from wartable.games.classic.state import Classic
from wartable.territory.actions import PlaySet
from wartable.territory.piles import Cards, minus, plus
from wartable.territory.world import TerritoryId, World

ALIKE = {"infantry": 4, "cavalry": 6, "artillery": 8}
RISING = (4, 6, 8, 10, 12, 15)
FEWEST_CARDS = 30


def full_deck(world: World) -> Cards:
    """A card for each territory, or several on a small map, and a wild card for every 21."""
    lands = world.territories * -(-FEWEST_CARDS // len(world.territories))
    cards = (f"{land.name} {[*ALIKE][n % 3]}" for n, land in enumerate(lands))
    return plus(("wild",) * max(2, len(lands) // 21), cards)


@lru_cache(maxsize=4096)
def figure(card: str) -> str:
    return card.rpartition(" ")[2]


def pictured(world: World, cards: Cards) -> list[TerritoryId]:
    return [world.find(card.rpartition(" ")[0]) for card in cards if card != "wild"]


def fixed_value(cards: Cards) -> int:
    """One of each gives 10, and three alike 4, 6 or 8. A wild card is the best figure. No set gives 0."""
    return _worth(tuple(map(figure, cards)))


@cache
def _worth(shown: tuple[str, ...]) -> int:
    figures = [figure for figure in shown if figure != "wild"]
    if len(set(figures)) == len(figures):
        return 10
    return ALIKE[figures[0]] if len(set(figures)) == 1 else 0


def set_value(play: Classic, cards: Cards) -> int:
    if play.rules.options["cards"] == "fixed":
        return fixed_value(cards)
    traded = play.state.sets_traded
    return RISING[traded] if traded < len(RISING) else 5 * (traded - 2)


def merit(play: Classic, seat: Seat, found: PlaySet) -> int:
    """For ranking sets: a pictured territory gives two armies, and wild cards are kept if they can be."""
    bonus = 2 * any(play.state.owners[land] == seat for land in pictured(play.content, found.cards))
    return set_value(play, found.cards) + bonus - 3 * found.cards.count("wild")


def sets_in(hand: Cards) -> tuple[PlaySet, ...]:
    sets = {(hand[a], hand[b], hand[c]): None for a, b, c in _places_of_sets(tuple(map(figure, hand)))}
    return tuple(map(PlaySet, sets))


@lru_cache(maxsize=4096)
def _places_of_sets(figures: tuple[str, ...]) -> list[tuple[int, int, int]]:
    threes = combinations(range(len(figures)), 3)
    return [(a, b, c) for a, b, c in threes if _worth((figures[a], figures[b], figures[c]))]


def trade(play: Classic, cards: Cards) -> None:
    """A set gives armies to place, and once a turn 2 more on a pictured territory that the player holds."""
    state, seat, armies = play.state, play.state.turn, set_value(play, cards)
    state.hands[seat], state.discards = minus(state.hands[seat], cards), plus(state.discards, cards)
    state.reserves[seat] += armies
    state.sets_traded += 1
    play.reveal("event.set", seat=seat, cards=cards, armies=armies)
    for territory in pictured(play.content, cards):
        if state.owners[territory] == seat and not state.pictured:
            state.armies[territory] += 2
            state.pictured = True
            play.announce("event.pictured", seat=seat, territory=territory)


class DrawCard(Do[Classic]):
    """A player who conquered anything draws one card. An empty deck is made anew from the discards."""

    name = "draw"

    def run(self, play: Classic) -> Flow:
        state, seat = play.state, play.state.turn
        if not state.deck:
            state.deck, state.discards = state.discards, ()
        if state.conquered and state.deck:
            card = play.draw(seat, state.deck)
            state.deck, state.hands[seat] = minus(state.deck, [card]), plus(state.hands[seat], [card])
            play.announce("event.drew", seat=seat)
            play.tell([seat], "event.card", card=card)
        return None
