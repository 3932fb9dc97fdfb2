"""The moments at which Events and tiles are played (VK-27, VK-38).

A faction is asked whenever it might hold a card that fits, as far as its enemy can tell. So being
asked shows nothing.
"""

from collections.abc import Sequence
from typing import Any, ClassVar

from msgspec import Struct
from msgspec.structs import replace

from wartable.core.actions import Action, Done, Seat
from wartable.core.errors import IllegalAction
from wartable.core.messages import Message, message
from wartable.core.procedure import STAY, Ask, Call, Flow, Procedure
from wartable.core.variant import Query
from wartable.games.vikings.actions import PlayCard, Use
from wartable.games.vikings.box import Card, Phase
from wartable.games.vikings.factions import ALLIES, SIDE, Faction, Shire, Side
from wartable.games.vikings.hands import discard, titles
from wartable.games.vikings.hooks import DONE, query
from wartable.games.vikings.pieces import count
from wartable.games.vikings.state import Cards, Vikings, captain, waives


class Event:
    """What an Event does for the side that plays it."""

    name: ClassVar[str]
    rule: ClassVar[str]
    hostile: ClassVar[bool] = False
    """Whether it acts on the enemy in a battle."""

    def usable(self, play: Vikings, side: Side) -> bool:
        """Whether it would do anything now, from public facts alone."""
        return True

    def act(self, play: Vikings, faction: Faction) -> Flow:
        raise NotImplementedError

    def prelude(self, play: Vikings, side: Side) -> Flow:
        """What it does before a battle's first roll."""
        return None


@query
def event_named(play: Vikings, name: str) -> Event | None:
    return None


@Query
def warded(play: Vikings, side: Side, shire: Shire) -> bool:
    """Whether the side's Events cannot touch its enemy in the shire."""
    return False


@query
def held(play: Vikings, faction: Faction) -> Cards:
    """The cards that the faction can play."""
    return play.state.hands[faction]


@query
def maybe_held(play: Vikings, faction: Faction) -> Cards:
    """The cards that it might hold, as far as its enemy knows."""
    state = play.state
    return state.hands[faction] + state.decks[faction] + state.boxed[faction]


@query
def tiles(play: Vikings, side: Side, phase: Phase) -> tuple[Use, ...]:
    """What the side has face up on the table and may use in this phase."""
    return ()


@query
def use_tile(play: Vikings, side: Side, action: Use) -> Flow:
    """Carry out one of `tiles`."""
    return None


def event_of(play: Vikings, name: str) -> Event:
    event = event_named(play, name)
    assert event
    return event


def in_force(play: Vikings, name: str, side: Side) -> bool:
    """Whether the side has played the Event for this turn or this battle, and it has its effect."""
    state, battle = play.state, play.state.battle
    if (name, side) not in state.effects and not (battle and (name, side) in battle.effects):
        return False
    return not (battle and event_of(play, name).hostile and warded(play, side, battle.shire))


def _objection(play: Vikings, faction: Faction, card: Card) -> str | None:
    """Why an Event of the present phase cannot be played, if it cannot."""
    state, side, battle = play.state, SIDE[faction], play.state.battle
    turn = "own" if faction == state.active else "side" if side == SIDE[state.active] else "enemy"
    if card.turn not in (turn, "any") and (card.turn, turn) != ("side", "own"):
        return "refusal.event-time"
    if (card.event, side) in state.effects or (battle and (card.event, side) in battle.effects):
        return "refusal.event-twice"
    if battle and not (count(play, side, battle.shire) or battle.fyrd[side]):
        return "refusal.event-absent"
    event = event_of(play, card.event)
    if battle and event.hostile and warded(play, side, battle.shire):
        return "refusal.event-warded"
    return None if event.usable(play, side) else "refusal.event-idle"


def playable(play: Vikings, faction: Faction, cards: Cards, phase: Phase) -> list[str]:
    """Those of the cards that are Events which the faction could play in this phase."""
    printed, timely = play.content.box.cards, play.content.events_by_phase[phase]
    return [card for card in cards if card in timely and not _objection(play, faction, printed[card])]


def check_event(play: Vikings, faction: Faction, name: str, phases: tuple[Phase, ...]) -> None:
    card = play.content.box.cards[name]
    if card.kind != "event":
        raise IllegalAction("refusal.movement-card", "VK-19")
    objection = _objection(play, faction, card) if card.phase in phases else "refusal.event-time"
    if objection == "refusal.event-warded" and play.state.battle:
        raise IllegalAction(objection, warded.rule(play, SIDE[faction], play.state.battle.shire))
    if objection:
        idle = objection == "refusal.event-idle"
        raise IllegalAction(objection, event_of(play, card.event).rule if idle else "VK-38")


def play_event(play: Vikings, faction: Faction, card: str) -> Flow:
    name = play.content.box.cards[card].event
    if card in play.state.hands[faction]:
        discard(play, faction, card)
    play.reveal("event.played", faction=faction, card=name)
    return event_of(play, name).act(play, faction)


def play_label(play: Vikings, action: Action) -> Message | None:
    if isinstance(action, PlayCard):
        return message("action.play-card", card=titles(play, (action.card,))[0])
    if isinstance(action, Use):
        on = titles(play, (action.on,))[0] if action.on in play.content.box.cards else action.on
        return message(f"action.use.{action.tile}", on=on)
    return None


class Window(Struct, frozen=True):
    side: Side
    phase: Phase
    asked: tuple[Faction, ...]
    """The factions that have not passed."""


def _may_play(play: Vikings, faction: Faction, phase: Phase) -> bool:
    side, timely = SIDE[faction], play.content.events_by_phase[phase]
    for card in maybe_held(play, faction):
        if card in timely and not _objection(play, faction, play.content.box.cards[card]):
            return not waives(play, faction)
    return faction == captain(play, side) and bool(tiles(play, side, phase)) and not waives(play, faction)


def open_window(play: Vikings, side: Side, phase: Phase) -> Flow:
    asked: tuple[Faction, ...] = ()
    for faction in ALLIES[side]:
        if _may_play(play, faction, phase):
            asked += (faction,)
    return Call(WINDOW, Window(side, phase, asked)) if asked else None


class ChooseEvent(Ask[Vikings]):
    name = "events"
    takes = (PlayCard, Use, Done)
    order = "pass-events"
    rule = "VK-38"

    def _own(self, play: Vikings, seat: Seat) -> list[Faction]:
        return [faction for faction in play.locals.asked if play.state.seats[faction] == seat]

    def seats(self, play: Vikings) -> tuple[Seat, ...]:
        window: Window = play.locals
        seats: list[Seat] = []
        for faction in window.asked:
            seat = play.state.seats[faction]
            if seat not in seats and _may_play(play, faction, window.phase):
                seats.append(seat)
        return tuple(sorted(seats))

    def prompt(self, play: Vikings, seat: Seat) -> Message:
        battle = play.state.battle
        return message(f"prompt.events.{play.locals.phase}", shire=battle and battle.shire)

    def label(self, play: Vikings, seat: Seat, action: Action) -> Message | None:
        return play_label(play, action)

    def choices(self, play: Vikings, seat: Seat) -> Sequence[Action]:
        window: Window = play.locals
        actions: list[Action] = []
        for faction in self._own(play, seat):
            actions += map(PlayCard, playable(play, faction, held(play, faction), window.phase))
            if faction == captain(play, window.side):
                actions += tiles(play, window.side, window.phase)
        return [*actions, DONE]

    def _holder(self, play: Vikings, seat: Seat, card: str) -> Faction:
        for faction in ALLIES[play.locals.side]:
            if play.state.seats[faction] == seat and card in held(play, faction):
                return faction
        raise IllegalAction("refusal.no-card", "VK-38")

    def check(self, play: Vikings, seat: Seat, action: Any) -> None:
        if isinstance(action, PlayCard):
            check_event(play, self._holder(play, seat, action.card), action.card, (play.locals.phase,))
        if action != DONE and action not in self.choices(play, seat):
            raise IllegalAction("refusal.not-a-choice", self.rule)

    def apply(self, play: Vikings, seat: Seat, action: Any) -> Flow:
        window: Window = play.locals
        if isinstance(action, PlayCard):
            return play_event(play, self._holder(play, seat, action.card), action.card) or STAY
        if isinstance(action, Use):
            return use_tile(play, window.side, action) or STAY
        others = tuple(faction for faction in window.asked if play.state.seats[faction] != seat)
        play.locals = replace(window, asked=others)
        return STAY


WINDOW = Procedure("window", ChooseEvent(), locals=Window)
