"""Tokens become cards (RS-18 to RS-20, HS-3)."""

from collections.abc import Iterator, Sequence
from typing import Any

from msgspec.structs import replace

from wartable.core.actions import Action, Done, Seat
from wartable.core.errors import IllegalAction, quoted
from wartable.core.messages import Message, message
from wartable.core.procedure import STAY, Ask, Do, Flow
from wartable.games.heroscape.hosting import SIDES, Card, suggested_army
from wartable.games.riskape.battle.engagement import Cards, Engagement, unspent, with_side
from wartable.games.riskape.battle.muster import available, lacks_swamp, patrons, roster
from wartable.games.riskape.setup import highest_d20
from wartable.games.riskape.state import Campaign


class Enlist(Action, frozen=True):
    card: str


class TakeSuggestion(Action, frozen=True):
    """Spend the points that are left on the suggested cards."""


def affordable(play: Campaign, side: int) -> Iterator[Card]:
    fight: Engagement = play.locals
    army = fight.army(side)
    return (card for card in roster(play, fight.seats[side], unspent(play, side)) if card.may_join(army))


def suggestion(play: Campaign, side: int) -> Cards:
    held = [play.content.library.card(name) for name in play.locals.army(side)]
    cards = suggested_army([*affordable(play, side)], unspent(play, side), held)
    return tuple(card.name for card in cards)


def drafting(play: Campaign) -> list[int]:
    """The sides that have not passed and can still buy a card."""
    return [side for side in SIDES if not play.locals.passed[side] and any(affordable(play, side))]


class RollToDraft(Do[Campaign]):
    """The higher d20 picks first. At a real table, the players see to that themselves."""

    name = "roll-to-draft"

    def run(self, play: Campaign) -> Flow:
        fight: Engagement = play.locals
        if not fight.at_table:
            play.locals = replace(fight, drafter=fight.side(highest_d20(play, fight.seats)))
        return None


class Draft(Ask[Campaign]):
    """The first picks one card, the other two, then one each in turn. A pass is final."""

    name = "draft"
    takes = (Enlist, TakeSuggestion, Done)
    rule = "RS-18"

    def seats(self, play: Campaign) -> tuple[Seat, ...]:
        fight: Engagement = play.locals
        sides = drafting(play)
        if fight.drafter in sides and not fight.at_table:
            sides = [fight.drafter]
        return tuple(fight.seats[side] for side in sides)

    def prompt(self, play: Campaign, seat: Seat) -> Message:
        key = "prompt.draft-at-table" if play.locals.at_table else "prompt.draft"
        return message(key, points=unspent(play, play.locals.side(seat)))

    def choices(self, play: Campaign, seat: Seat) -> Sequence[Action]:
        side = play.locals.side(seat)
        actions: list[Action] = [TakeSuggestion(), *(Enlist(card.name) for card in affordable(play, side))]
        return [*actions, Done()] if play.locals.army(side) else actions

    def routine(self, play: Campaign, seat: Seat) -> Action:
        return TakeSuggestion()

    def check(self, play: Campaign, seat: Seat, action: Any) -> None:
        side = play.locals.side(seat)
        if isinstance(action, Done) and not play.locals.army(side):
            raise IllegalAction("refusal.draft-nothing", "HS-3")
        if not isinstance(action, Enlist):
            return
        if action.card not in play.content.prices:
            raise IllegalAction("refusal.draft-unknown", card=quoted(action.card))
        card = play.content.library.card(action.card)
        if not available(play, card):
            rule = available.rule(play, card) or ("RS-38" if card.is_hive else "RS-16")
            raise IllegalAction("refusal.draft-unavailable", rule, card=card.name)
        if card.general not in patrons(play, seat):
            raise IllegalAction("refusal.draft-general", "RS-19", card=card.name, general=card.general)
        if lacks_swamp(play, seat, card):
            raise IllegalAction("refusal.draft-marro", "RS-20", card=card.name)
        if not card.may_join(play.locals.army(side)):
            raise IllegalAction("refusal.draft-twice", "HS-2", card=card.name)
        if card.points > (points := unspent(play, side)):
            raise IllegalAction("refusal.draft-dear", "RS-18", card=card.name, cost=card.points, left=points)

    def apply(self, play: Campaign, seat: Seat, action: Any) -> Flow:
        fight: Engagement = play.locals
        side = fight.side(seat)
        if isinstance(action, Enlist):
            cards: Cards = (action.card,)
        else:
            cards = suggestion(play, side) if isinstance(action, TakeSuggestion) else ()
        second_pick = (len(fight.bought[side]), len(fight.bought[1 - side])) == (0, 1)
        play.locals = replace(
            fight,
            bought=with_side(fight.bought, side, fight.bought[side] + cards),
            passed=with_side(fight.passed, side, not isinstance(action, Enlist)),
            drafter=side if second_pick else 1 - side,
        )
        if cards:
            names = [name if cards.count(name) == 1 else f"{cards.count(name)} × {name}" for name in cards]
            play.announce("event.enlisted", seat=seat, cards=list(dict.fromkeys(names)))
        return STAY
