"""The bots. In `normal`, a general fights the wars and a diplomat makes the deals, from one survey."""

from random import Random

from wartable.core.actions import Action, Seat
from wartable.games.oil.actions import Decline, Vote
from wartable.games.oil.bot.diplomat import Diplomat
from wartable.games.oil.bot.general import General
from wartable.games.oil.bot.novice import Novice
from wartable.games.oil.bot.survey import Survey
from wartable.games.oil.state import Oil

TRADE_STEPS = ("food-trades", "goods-trades", "orders")


def normal(play: Oil, seat: Seat, random: Random) -> Action:
    survey = Survey(play, seat)
    return Diplomat(survey, random).choose() or General(survey, random).choose()


def easy(play: Oil, seat: Seat, random: Random) -> Action:
    """It answers offers as `normal` does, and makes none until it has run out of oil."""
    survey = Survey(play, seat)
    diplomat = Diplomat(survey, random)
    shops = survey.stage in TRADE_STEPS and not play.state.oil[seat]
    deal = diplomat.choose() if shops else diplomat.answer_offer() or diplomat.answer_request()
    return deal or Novice(survey, random).choose()


class Caretaker(General):
    """A general who never strikes first with ICBMs, and gives no territory away."""

    def launch(self) -> Action | None:
        return super().launch() if self.survey.stage == "answer" else None

    def vote(self) -> Action:
        return Vote(False)


def stand_in(play: Oil, seat: Seat, random: Random) -> Action:
    """For a person who is away. It declines every offer, makes none, ends no pact and never surrenders."""
    survey = Survey(play, seat)
    if offers := play.state.offers_to(seat):
        return Decline(offers[0].sender, offers[0].offer)
    return Diplomat(survey, random).answer_request() or Caretaker(survey, random).choose()
