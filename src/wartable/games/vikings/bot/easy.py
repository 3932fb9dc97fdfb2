"""The `easy` bot. It plays as `normal` does, with the mistakes of a first game.

As the Vikings it forgets the Fyrd, and so attacks cities with too few. As the English it fears every Viking,
and attacks only with a large lead, for which it empties its cities. It takes a city with a unit or two for
safe, never retreats, saves its Events for a day that seldom comes, and signs no Treaty until it must.
"""

from collections.abc import Callable
from functools import partial
from random import Random
from typing import Any

from wartable.core.actions import Action, Seat
from wartable.core.legality import legal_actions
from wartable.games.vikings.actions import PlayCard
from wartable.games.vikings.bot import campaign, normal
from wartable.games.vikings.bot.odds import Odds, odds
from wartable.games.vikings.bot.outlook import Outlook
from wartable.games.vikings.factions import ENGLISH, VIKINGS, Shire, Side, Troops
from wartable.games.vikings.hooks import DONE
from wartable.games.vikings.state import Vikings, active_side

DARING = 0.25
"""How often it plays an Event when it could."""
DREAD = 2
"""The Berserkers that it imagines beside any Viking."""


class Naive(Outlook):
    """A beginner's reading of the board."""

    def threat(self, side: Side, shire: Shire) -> float:
        return 1.5

    def garrison(self, shire: Shire, change: int) -> float:
        """An English city stays English when it is empty, so it sees no use in a garrison."""
        return super().garrison(shire, change) if self.side == VIKINGS else 0.0

    def odds(self, army: Troops, defenders: Troops, is_city: bool) -> Odds:
        if self.side == VIKINGS:
            return odds(VIKINGS, army, defenders, False)
        return odds(ENGLISH, army, (defenders[0] + DREAD, defenders[1]), False)


def _card(play: Vikings, actions: list[Any]) -> Action:
    """Vikings like a long march, and the English many armies. A Treaty sounds like giving up."""
    printed, is_viking = play.content.box.cards, active_side(play) == VIKINGS

    def appeal(action: PlayCard) -> tuple[bool, int]:
        card = printed[action.card]
        return card.kind != "treaty", card.moves if is_viking else card.armies

    cards = [action for action in actions if isinstance(action, PlayCard) and not printed[action.card].event]
    return max(cards, key=appeal) if cards else DONE


def _pass(play: Vikings, actions: list[Action]) -> Action:
    return DONE


MISTAKES: dict[str, Callable[[Vikings, list[Any]], Action]] = {
    "leaders": partial(campaign.muster, eye=Naive),
    "armies": partial(campaign.muster, eye=Naive),
    "march": partial(campaign.march, eye=Naive),
    "command": _pass,
    "card": _card,
    "events": _pass,
}


def easy(play: Vikings, seat: Seat, random: Random) -> Action:
    stage = play.step.stage.name
    if stage not in MISTAKES:
        return normal(play, seat, random)
    actions = list(legal_actions(play, seat))
    if stage in ("card", "events") and random.random() < DARING:
        choice = normal(play, seat, random)
        if isinstance(choice, PlayCard) and play.content.box.cards[choice.card].event:
            return choice
    return MISTAKES[stage](play, actions)
