"""The Leader and Movement phases: which armies move (VK-19 to VK-22)."""

from collections.abc import Sequence
from itertools import compress
from typing import Any

from wartable.core.actions import Action, Done, Place, Seat
from wartable.core.errors import IllegalAction
from wartable.core.messages import Message, message
from wartable.core.procedure import Call, Flow
from wartable.games.vikings.actions import Invade, Muster
from wartable.games.vikings.factions import ALLIES, VIKINGS, Faction, Shire
from wartable.games.vikings.hooks import DONE, Question, query, without
from wartable.games.vikings.march import MARCH, Army, landed
from wartable.games.vikings.pieces import (
    SHIRES,
    check_open,
    known_shire,
    leader_name,
    leader_side,
    move_leader,
    settle,
)
from wartable.games.vikings.routes import landings
from wartable.games.vikings.state import Vikings, active_side


@query
def moves_allowed(play: Vikings) -> int:
    """How far each army may move. Without a card, an invader still lands (VK-85)."""
    card = play.state.card
    return play.content.box.cards[card].moves if card else 1


def has_fresh_unit(play: Vikings, shire: Shire) -> bool:
    state = play.state
    return state.units[state.active][shire] > state.spent[state.active][shire]


def ready_leaders(play: Vikings) -> list[tuple[str, Shire]]:
    """The active side's leaders who can still march, and where they stand."""
    state, side = play.state, active_side(play)
    return [
        (leader, shire)
        for leader, shire in sorted(state.leaders.items())
        if leader_side(leader) == side and leader not in state.marched and has_fresh_unit(play, shire)
    ]


class ChooseArmy(Question):
    name = "armies"
    takes: tuple[type[Action], ...] = (Muster, Done)
    optional = True
    rule = "VK-20"

    def chooser(self, play: Vikings) -> Faction | None:
        return play.state.active if play.state.armies > 0 else None

    def prompt(self, play: Vikings, seat: Seat) -> Message:
        return message(
            "prompt.armies", faction=play.state.active, armies=play.state.armies, moves=moves_allowed(play)
        )

    def options(self, play: Vikings) -> Sequence[Action]:
        state = play.state
        units, spent = state.units[state.active], state.spent[state.active]
        return [Muster(shire) for shire in compress(SHIRES, units) if units[shire] > spent[shire]]

    def is_open(self, play: Vikings) -> bool:
        state = play.state
        return state.units[state.active] != state.spent[state.active]

    def check(self, play: Vikings, seat: Seat, action: Any) -> None:
        if action == DONE:
            return
        if action.leader:
            raise IllegalAction("refusal.leaders-first", "VK-21")
        faction = play.state.active
        if not play.state.units[faction][known_shire(play, action.shire)]:
            raise IllegalAction("refusal.no-active-unit", "VK-20", faction=faction)
        if not has_fresh_unit(play, action.shire):
            raise IllegalAction("refusal.moved", "VK-24", shire=action.shire)

    def meant(self, play: Vikings, seat: Seat, places: Sequence[Place]) -> Action:
        return Muster(known_shire(play, places[0]))

    def apply(self, play: Vikings, seat: Seat, action: Any) -> Flow:
        return None if action == DONE else Call(MARCH, Army(action.shire, moves_allowed(play), action.leader))


class ChooseLeader(ChooseArmy):
    """Leaders move first. One who waits at sea must land, so the card keeps an army for him."""

    name = "leaders"
    takes = (Invade, Muster, Done)
    optional = False
    rule = "VK-21"

    def chooser(self, play: Vikings) -> Faction | None:
        return play.state.active

    def _ashore(self, play: Vikings) -> list[Action]:
        if play.state.armies <= len(play.state.fleets):
            return []
        return [Muster(shire, leader) for leader, shire in ready_leaders(play)]

    def is_open(self, play: Vikings) -> bool:
        return bool(play.state.fleets or self._ashore(play))

    def prompt(self, play: Vikings, seat: Seat) -> Message:
        state = play.state
        if state.fleets:
            return message(
                "prompt.invade", leaders=[leader_name(play, fleet.leader) for fleet in state.fleets]
            )
        return message("prompt.leaders", faction=state.active, armies=state.armies)

    def label(self, play: Vikings, seat: Seat, action: Any) -> Message | None:
        if action == DONE:
            return None
        key = "action.invade" if isinstance(action, Invade) else "action.lead"
        return message(key, leader=leader_name(play, action.leader), shire=action.shire)

    def options(self, play: Vikings) -> Sequence[Action]:
        invasions: list[Action] = [
            Invade(shire, fleet.leader) for fleet in play.state.fleets for shire in landings(play, fleet)
        ]
        return [*self._ashore(play), *(invasions or [DONE])]

    def check(self, play: Vikings, seat: Seat, action: Any) -> None:
        if action in self.options(play):
            return
        if isinstance(action, Invade):
            check_open(play, active_side(play), known_shire(play, action.shire))
            raise IllegalAction("refusal.coast", "VK-22", shire=action.shire)
        if play.state.fleets:
            raise IllegalAction("refusal.must-land", "VK-22")
        raise IllegalAction("refusal.no-leader", "VK-21")

    def meant(self, play: Vikings, seat: Seat, places: Sequence[Place]) -> Action:
        shire, fleets = known_shire(play, places[0]), play.state.fleets
        return Invade(shire, fleets[0].leader) if fleets else Muster(shire)

    def apply(self, play: Vikings, seat: Seat, action: Any) -> Flow:
        if not isinstance(action, Invade):
            return super().apply(play, seat, action)
        state, shire = play.state, action.shire
        fleet = next(fleet for fleet in state.fleets if fleet.leader == action.leader)
        state.fleets = without(state.fleets, fleet)
        state.armies = max(0, state.armies - 1)
        state.marched += (fleet.leader,)
        for faction, number in zip(ALLIES[VIKINGS], fleet.troops, strict=True):
            state.units[faction][shire] += number
        play.announce("event.landed", leader=leader_name(play, fleet.leader), shire=shire)
        move_leader(play, fleet.leader, shire)
        landed(play, fleet.leader, shire)
        settle(play, shire)
        army = Army(shire, moves_allowed(play) - 1, fleet.leader, fleet.troops, begun=True, landing=True)
        return Call(MARCH, army)
