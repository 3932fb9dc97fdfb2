"""One army's march, with or without a leader (VK-20 to VK-25)."""

from collections.abc import Sequence
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from wartable.core.actions import Action, Done, Place, Seat
from wartable.core.errors import IllegalAction
from wartable.core.messages import Message, message
from wartable.core.procedure import Call, Do, Flow, Goto, Procedure
from wartable.games.vikings.actions import March
from wartable.games.vikings.battle import BATTLE, Clash, FightBattles
from wartable.games.vikings.factions import ALLIES, ENEMY, VIKINGS, Shire, Troops
from wartable.games.vikings.hooks import DONE, Question, check_amount, signal, without
from wartable.games.vikings.pieces import (
    Aftermath,
    check_open,
    count,
    known_shire,
    leader_name,
    leaders_in,
    move_leader,
    settle,
    stands,
    tire,
    transfer,
)
from wartable.games.vikings.routes import SAILING, fresh, routes, split, voyages, way_to
from wartable.games.vikings.state import Vikings, active_side

OVERRUN = 2
"""The exchanges of a battle that the attacker wins by his first roll."""


class Army(Struct, frozen=True, omit_defaults=True):
    shire: Shire
    moves: int
    leader: str | None = None
    troops: Troops = (0, 0)
    """The units that have come here with it."""
    begun: bool = False
    landing: bool = False
    """Whether it has just come ashore, and what follows from that is still to happen."""
    # The leg that has been ordered:
    way: tuple[Shire, ...] = ()
    going: Troops = (0, 0)
    by_sea: bool = False


@signal
def landed(play: Vikings, leader: str, shire: Shire) -> None:
    """An invader has come ashore."""


def available(play: Vikings, army: Army) -> Troops:
    """A leader may pick up and drop units on the way. Other armies stay as they set out."""
    return army.troops if army.begun and not army.leader else fresh(play, active_side(play), army.shire)


def sizes(play: Vikings, army: Army) -> range:
    most = sum(available(play, army))
    return range(most if army.begun and not army.leader else 1, most + 1)


def usual_size(play: Vikings, army: Army) -> int:
    """All that can go, but for one unit to hold a Viking city or to stay with another leader."""
    side, allowed = active_side(play), sizes(play, army)
    if len(allowed) == 1:
        return allowed[0]
    guarded = side == VIKINGS and play.content.lands[army.shire].city
    guarded = guarded or any(leader != army.leader for leader in leaders_in(play, side, army.shire))
    keeps_one = guarded and allowed[-1] == count(play, side, army.shire)
    return allowed[-2] if keeps_one else allowed[-1]


def going(play: Vikings, army: Army, action: March) -> Troops:
    """The units that the order moves. They must include one of the active faction."""
    own, ready = ALLIES[active_side(play)].index(play.state.active), available(play, army)
    check_amount(action.amount, sizes(play, army), "VK-24")
    elite = action.elite
    if elite is None and own == 1:
        elite = min(ready[0], action.amount - 1)
    troops = split(ready, action.amount, elite)
    if troops is None:
        raise IllegalAction("refusal.too-few", "VK-24", shire=army.shire)
    if not troops[own]:
        raise IllegalAction("refusal.no-active-unit", "VK-20", faction=play.state.active)
    return troops


def can_go_on(play: Vikings, army: Army) -> bool:
    side = active_side(play)
    if army.moves <= 0 or stands(play, ENEMY[side], army.shire):
        return False
    if army.leader and play.state.leaders.get(army.leader) != army.shire:
        return False
    return available(play, army)[ALLIES[side].index(play.state.active)] > 0


class ChooseMarch(Question):
    name = "march"
    takes = (March, Done)
    optional = True
    rule = "VK-20"

    def is_open(self, play: Vikings) -> bool:
        army: Army = play.locals
        return not army.landing and can_go_on(play, army)

    def prompt(self, play: Vikings, seat: Seat) -> Message:
        army: Army = play.locals
        if army.leader:
            return message("prompt.march-leader", leader=leader_name(play, army.leader), moves=army.moves)
        return message("prompt.march", shire=army.shire, moves=army.moves)

    def label(self, play: Vikings, seat: Seat, action: Any) -> Message | None:
        if action == DONE:
            return message("action.halt" if play.locals.begun else "action.put-back")
        hostile = stands(play, ENEMY[active_side(play)], action.shire)
        key = "action.sail" if action.by_sea else "action.attack" if hostile else "action.march"
        return message(key, shire=action.shire)

    def options(self, play: Vikings) -> Sequence[Action]:
        army: Army = play.locals
        side, size = active_side(play), usual_size(play, army)
        marches = [March(shire, size) for shire in routes(play, side, army.shire, army.moves)]
        for shire in voyages(play, side, army.shire):
            marches.append(March(shire, size, by_sea=True))
        return marches

    def amounts(self, play: Vikings, seat: Seat, action: Any) -> range | None:
        return None if action == DONE else sizes(play, play.locals)

    def _way(self, play: Vikings, action: March) -> tuple[Shire, ...]:
        army: Army = play.locals
        side, shire = active_side(play), known_shire(play, action.shire)
        if not action.by_sea and (way := way_to(play, side, army.shire, army.moves, shire)):
            return way
        check_open(play, side, shire)
        if action.by_sea:
            if shire in voyages(play, side, army.shire):
                return (shire,)
            raise IllegalAction("refusal.sail", "VK-44", shire=shire)
        raise IllegalAction("refusal.far", "VK-19", shire=shire, moves=army.moves)

    def check(self, play: Vikings, seat: Seat, action: Any) -> None:
        if action != DONE:
            self._way(play, action)
            going(play, play.locals, action)

    def meant(self, play: Vikings, seat: Seat, places: Sequence[Place]) -> Action:
        return March(known_shire(play, places[0]), usual_size(play, play.locals))

    def apply(self, play: Vikings, seat: Seat, action: Any) -> Flow:
        if action == DONE:
            return Goto("halt")
        army: Army = play.locals
        play.locals = replace(
            army, way=self._way(play, action), going=going(play, army, action), by_sea=action.by_sea
        )
        return Goto("advance")


class ChooseMarchOn(ChooseMarch):
    """An army without a leader has reached the shire that it was sent to, and has moves left."""

    name = "march-on"
    order = "halt-on-arrival"


class Advance(Do[Vikings]):
    """The army crosses one border after another, and each shire changes hands as it passes."""

    name = "advance"

    def run(self, play: Vikings) -> Flow:
        army: Army = play.locals
        state, side, here = play.state, active_side(play), army.shire
        if not army.way:
            play.locals = replace(army, landing=False)
            return None if army.landing else Goto("halt")
        if not army.begun:
            state.armies -= 1
            state.marched += (army.leader,) if army.leader else ()
        if army.by_sea:
            state.effects = without(state.effects, (SAILING, side))
        play.announce("event.marched", side=side, count=sum(army.going), source=here, target=army.way[-1])
        dropped = max(0, army.troops[0] - army.going[0]), max(0, army.troops[1] - army.going[1])
        tire(play, side, here, dropped)
        for there in army.way:
            transfer(play, side, here, there, army.going)
            if army.leader:
                move_leader(play, army.leader, there)
            settle(play, here)
            settle(play, there)
            here = there
        play.locals = Army(
            here, army.moves - len(army.way), army.leader, army.going, True, by_sea=army.by_sea
        )
        return None


class LeaderFights(Do[Vikings]):
    """A leader who enters an enemy shire fights at once, and loses a move unless he overruns it."""

    name = "leader-fights"

    def run(self, play: Vikings) -> Flow:
        army, side = play.locals, active_side(play)
        if army.leader and stands(play, ENEMY[side], army.shire):
            return Call(BATTLE, Clash(army.shire, side))
        return None

    def resume(self, play: Vikings, value: Any) -> Flow:
        army, side, report = play.locals, active_side(play), play.state.report
        assert report
        moves = army.moves - (report.exchanges > OVERRUN) if report.winner == side else 0
        play.locals = replace(army, moves=moves, troops=fresh(play, side, army.shire))
        return None


class FightSpreadBattles(FightBattles):
    """Battles that a leader's battle has set off are fought before he moves on."""

    def run(self, play: Vikings) -> Flow:
        return super().run(play) if play.locals.leader and play.state.urgent else None


class GoOn(Do[Vikings]):
    name = "go-on"

    def run(self, play: Vikings) -> Flow:
        army: Army = play.locals
        if not can_go_on(play, army):
            return Goto("halt")
        sailing = army.by_sea or (SAILING, active_side(play)) in play.state.effects
        return Goto("march") if army.leader or sailing else None


class Halt(Do[Vikings]):
    name = "halt"

    def run(self, play: Vikings) -> Flow:
        tire(play, active_side(play), play.locals.shire, play.locals.troops)
        return None


MARCH = Procedure(
    "march",
    ChooseMarch(),
    Advance(),
    Aftermath(),
    LeaderFights(),
    FightSpreadBattles(),
    GoOn(),
    ChooseMarchOn(),
    Halt(),
    locals=Army,
)
