"""The draft and the placing of units."""

from math import sqrt
from random import Random

from wartable.core.actions import Seat
from wartable.core.messages import message
from wartable.core.strategy import Advice
from wartable.games.banners.actions import Deploy, Draft
from wartable.games.banners.appraisal import forecast
from wartable.games.banners.setup import funds, on_offer, usual_place
from wartable.games.banners.state import Banners, card_of
from wartable.games.banners.vocabulary import Card
from wartable.hexgrid.dice import Die


def _prowess(die: Die, card: Card) -> float:
    """The root of what it deals times what it bears, since an army's strength is as its size squared."""
    dealt = forecast(die, card.power, 2, 4).wounds * (1 + 0.15 * (card.range - 1) + 0.05 * card.move)
    borne = card.hp / max(0.05, forecast(die, 4, card.defense, 4).wounds)
    return sqrt(dealt * borne) * (1 + 0.1 * len(card.powers))


def draft(play: Banners, seat: Seat, random: Random) -> Advice:
    """The most prowess for the money, counting as spent any change that would buy nothing."""
    cards, left = play.content.cards, funds(play, seat)
    cheapest = min(card.cost for card in cards.values())

    def bargain(name: str) -> float:
        card = cards[name]
        spent = left if left - card.cost < cheapest else card.cost
        return _prowess(play.content.die, card) / spent * (1 + 0.08 * random.random())

    name = max(on_offer(play, seat), key=bargain)
    return Advice(Draft(name), message("hint.draft", unit=cards[name].name, cost=cards[name].cost))


def deploy(play: Banners, seat: Seat) -> Advice:
    unit, space = usual_place(play, seat)
    reason = message("hint.deploy", unit=card_of(play, unit).name, to=space)
    return Advice(Deploy(play.state.cards[unit], space), reason)
