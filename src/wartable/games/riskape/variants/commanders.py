"""Commanders: each player has a hero on the map (RS-43 to RS-46). See also leaders.py."""

from collections.abc import Sequence
from typing import Any

from wartable.core.actions import Action, Seat
from wartable.core.errors import IllegalAction
from wartable.core.messages import Message, message
from wartable.core.procedure import STAY, Ask, Do, Flow
from wartable.core.variant import Variant
from wartable.games.heroscape.hosting import Card
from wartable.games.riskape.battle.muster import available
from wartable.games.riskape.fortify import ChooseFortify, reach
from wartable.games.riskape.procedures import GAME, TURN
from wartable.games.riskape.risk import RISK, Throw
from wartable.games.riskape.setup import Deal
from wartable.games.riskape.state import Campaign, leaders_in, tokens_for
from wartable.games.riskape.variants.leaders import (
    March,
    leaders_of,
    lose_leader,
    march,
    may_leave,
    place_leader,
)
from wartable.territory.world import TerritoryId

COMMANDERS = Variant("commanders")
MOST_POINTS = 150


class Appoint(Action, frozen=True):
    """Put a Commander on a Homeland."""

    card: str
    territory: TerritoryId


def _qualifies(card: Card) -> bool:
    return card.kind == "hero" and card.rarity == "unique" and not card.is_big and card.points <= MOST_POINTS


class ChooseCommander(Ask[Campaign]):
    """All pick at once. A player with no card that qualifies has no Commander."""

    name = "pick-commander"
    takes = (Appoint,)
    rule = "RS-43"

    def seats(self, play: Campaign) -> tuple[Seat, ...]:
        return tuple(
            seat
            for seat in range(play.rules.players)
            if all(leader.home is not None for leader in leaders_of(play, seat)) and self.choices(play, seat)
        )

    def choices(self, play: Campaign, seat: Seat) -> Sequence[Action]:
        return [
            Appoint(card.name, home)
            for home in play.state.homes[seat]
            for card in play.content.library.cards
            if card.general == play.content.generals[home] and _qualifies(card) and available(play, card)
            if tokens_for(card.points) <= play.state.armies[home]
        ]

    def label(self, play: Campaign, seat: Seat, action: Appoint) -> Message:
        tokens = tokens_for(play.content.library.card(action.card).points)
        return message("action.appoint", card=action.card, amount=tokens)

    def check(self, play: Campaign, seat: Seat, action: Appoint) -> None:
        if action not in self.choices(play, seat):
            raise IllegalAction("refusal.appoint", "RS-43", most=MOST_POINTS)

    def apply(self, play: Campaign, seat: Seat, action: Appoint) -> Flow:
        place_leader(play, play.content.library.card(action.card), action.territory, is_general=False)
        return STAY


class FortifyOrMarch(ChooseFortify):
    """A Commander moves as tokens do, so he may make the turn's move alone."""

    takes = (*ChooseFortify.takes, March)

    def _marches(self, play: Campaign, seat: Seat) -> list[Action]:
        return [
            March(leader.card, leader.territory, target)
            for leader in leaders_of(play, seat)
            if leader.home is None and may_leave(play, leader)
            for target in reach(play, leader.territory)
        ]

    def choices(self, play: Campaign, seat: Seat) -> Sequence[Action]:
        return [*self._marches(play, seat), *super().choices(play, seat)]

    def check(self, play: Campaign, seat: Seat, action: Any) -> None:
        if isinstance(action, March) and action not in self._marches(play, seat):
            raise IllegalAction("refusal.march", "RS-43")
        super().check(play, seat, action)

    def apply(self, play: Campaign, seat: Seat, action: Any) -> Flow:
        if isinstance(action, March):
            march(play, seat, action)
        return super().apply(play, seat, action)


class CommandersFall(Do[Campaign]):
    """Tokens are lost first. Each loss beyond them destroys a Commander, the cheapest first."""

    name = "commanders-fall"

    def run(self, play: Campaign) -> Flow:
        throw: Throw = play.locals
        beyond = max(0, throw.killed - play.state.armies[throw.target])
        commanders = [leader for leader in leaders_in(play, throw.target) if leader.home is None]
        for leader in sorted(commanders, key=lambda leader: leader.tokens)[:beyond]:
            lose_leader(play, leader)
        return None


COMMANDERS.after(GAME, "deploy", Deal(ChooseCommander()))
COMMANDERS.after(GAME, "deploy", ChooseCommander())
COMMANDERS.replace(TURN, FortifyOrMarch())
COMMANDERS.before(RISK, "losses", CommandersFall())
