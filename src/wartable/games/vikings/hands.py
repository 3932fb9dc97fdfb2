"""Hands, decks and discards (VK-5, VK-6, VK-35)."""

from wartable.games.vikings.factions import ENEMY, SIDE, Faction
from wartable.games.vikings.hooks import query, without
from wartable.games.vikings.state import Cards, Vikings, seats_of


@query
def hand_limit(play: Vikings, faction: Faction) -> int:
    return 3


def has_movement(play: Vikings, cards: Cards) -> bool:
    """Whether one of the cards is a Movement or Treaty card."""
    printed = play.content.box.cards
    for card in cards:  # noqa: SIM110 (a generator is slower)
        if printed[card].kind != "event":
            return True
    return False


def titles(play: Vikings, cards: Cards) -> list[str]:
    """What the cards are called in messages: an Event's name, or a kind with its armies and moves."""
    printed = [play.content.box.cards[card] for card in cards]
    return [card.event or f"{card.kind.capitalize()} {card.armies}×{card.moves}" for card in printed]


def draw_up(play: Vikings, faction: Faction, size: int) -> None:
    state, drawn = play.state, []
    while len(state.hands[faction]) < size and state.decks[faction]:
        card = play.draw(state.seats[faction], state.decks[faction])
        state.decks[faction] = without(state.decks[faction], card)
        state.hands[faction] = tuple(sorted((*state.hands[faction], card)))
        drawn.append(card)
    if drawn:
        play.tell(
            seats_of(play, SIDE[faction]), "event.drew", faction=faction, cards=titles(play, tuple(drawn))
        )


def redraw_events(play: Vikings, faction: Faction) -> None:
    """A hand of only Events is shown, shuffled back and redrawn, while the deck has anything else."""
    state = play.state
    while not has_movement(play, state.hands[faction]) and has_movement(play, state.decks[faction]):
        play.reveal("event.only-events", faction=faction, cards=titles(play, state.hands[faction]))
        state.decks[faction] = tuple(sorted(state.decks[faction] + state.hands[faction]))
        state.hands[faction] = state.seen[faction] = ()
        draw_up(play, faction, hand_limit(play, faction))


def refill(play: Vikings, faction: Faction) -> None:
    draw_up(play, faction, hand_limit(play, faction))
    redraw_events(play, faction)


def discard(play: Vikings, faction: Faction, card: str) -> None:
    """A played card goes to the player's discards. A Treaty stays out."""
    state = play.state
    state.hands[faction] = without(state.hands[faction], card)
    state.seen[faction] = tuple(other for other in state.seen[faction] if other != card)
    if play.content.box.cards[card].kind == "treaty":
        state.treaties += (card,)
    else:
        state.discards[faction] += (card,)


def show_hand(play: Vikings, faction: Faction) -> None:
    """The enemy looks at the faction's hand."""
    state, enemy = play.state, ENEMY[SIDE[faction]]
    state.seen[faction] = state.hands[faction]
    play.announce("event.looked", side=enemy, faction=faction)
    play.tell(seats_of(play, enemy), "event.saw", faction=faction, cards=titles(play, state.hands[faction]))
