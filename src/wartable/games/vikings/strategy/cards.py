"""Events outside battles, and the cards to keep."""

from typing import Any

from wartable.core.actions import Action
from wartable.core.messages import message
from wartable.core.strategy import Advice, Weights
from wartable.games.vikings.actions import PlayCard, Use
from wartable.games.vikings.events.steps import Aimed
from wartable.games.vikings.factions import ENGLISH
from wartable.games.vikings.hooks import DONE
from wartable.games.vikings.modules.legends.deeds import Legend, deck
from wartable.games.vikings.pieces import cities_held, count, occupied
from wartable.games.vikings.state import Vikings, active_side
from wartable.games.vikings.strategy.battles import battle_event
from wartable.games.vikings.strategy.board import board_of
from wartable.games.vikings.strategy.placements import aim
from wartable.games.vikings.strategy.turn import movement_card
from wartable.games.vikings.windows import event_of

PATIENCE = {"ceolwulf": 3.0, "rebellion": 1.5, "religious-conversion": 1.5}
"""How much more than other Events these can be expected to gain in a later turn."""
FAVOURITES = (
    "ceolwulf",
    "rebellion",
    "english-traitors",
    "religious-conversion",
    "kings-purse",
    "danegeld",
    "viking-terror",
    "viking-fort",
    "alfreds-gambit",
    "surprise-attack",
    "ambush",
    "thegn-leadership",
    "shield-wall",
    "feigned-retreat",
)
"""The Events for an advanced deck, the best first."""
EASE = {
    "slays-leader": 0.35,
    "holds-city": 0.25,
    "berserkers-die": 0.3,
    "no-leaders": 0.05,
    "retakes-cities": 0.4,
}
"""A guess at the chance that an English Legend is met within a round."""


def _event_name(play: Vikings, action: Action) -> str:
    """The Event that the action plays, from the hand or by the 18 Charms, if any."""
    card = action.card if isinstance(action, PlayCard) else action.on if isinstance(action, Use) else ""
    return play.content.box.cards[card].event if card in play.content.box.cards else ""


def own_card(play: Vikings, actions: list[Action], weights: Weights) -> Advice:
    """An Event that is aimed waits for a good target. The others are played at once, to make room."""
    for action in actions:
        name = _event_name(play, action)
        if not name or name == "aella":
            continue
        event = event_of(play, name)
        if not isinstance(event, Aimed):
            return Advice(action, message("hint.event", card=name))
        board = board_of(play, active_side(play), weights)
        shire, gain = aim(play, board, event)
        if gain > PATIENCE.get(name, 0.2) * weights["event"] * board.judge.clock.future:
            return Advice(action, message("hint.aim", card=name, shire=shire))
    cards = [action for action in actions if isinstance(action, PlayCard) and not _event_name(play, action)]
    return movement_card(play, cards, weights) if cards else Advice(DONE, message("hint.save-events"))


def target(play: Vikings, actions: list[Any], weights: Weights) -> Advice:
    event = event_of(play, play.locals.event)
    assert isinstance(event, Aimed)
    shire, _ = aim(play, board_of(play, play.locals.side, weights), event)
    action = next(action for action in actions if action.shire == shire)
    return Advice(action, message("hint.aim", card=event.name, shire=shire))


def window(play: Vikings, actions: list[Action], weights: Weights) -> Advice:
    """Before the enemy marches, the Saxon Navy waits for an invader, if one is still to come."""
    if play.state.battle:
        return battle_event(play, actions, weights)
    for action in actions:
        name = _event_name(play, action)
        if name and (name != "saxon-navy" or play.state.fleets):
            return Advice(action, message("hint.hinder", card=name))
    return Advice(DONE, message("hint.save-events"))


def build_deck(play: Vikings, actions: list[Any], weights: Weights) -> Advice:
    names = [play.content.box.cards[action.option].event for action in actions]
    name = next((name for name in FAVOURITES if name in names), names[0])
    return Advice(actions[names.index(name)], message("hint.deck", card=name))


def _ease(play: Vikings, card: Legend) -> float:
    if card.deed == "keeps-cities":
        held = len(cities_held(play, ENGLISH, tuple(map(play.content.shire, card.places))))
        return 0.7 ** (1 + max(0, card.round - play.round) + 2 * max(0, card.count - held))
    if card.deed == "musters":
        largest = max((count(play, ENGLISH, shire) for shire in occupied(play, ENGLISH)), default=0)
        return largest / max(1, card.count)
    return EASE[card.deed]


def keep_legend(play: Vikings, actions: list[Any], weights: Weights) -> Advice:
    cards = deck(play.content, ENGLISH)
    best = max(actions, key=lambda action: _ease(play, cards[action.option]))
    return Advice(best, message("hint.keep-legend", legend=cards[best.option].name))
