"""A battle from its first card to its last roll, and the order of battles (VK-26 to VK-29)."""

from collections.abc import Sequence
from typing import Any

from msgspec import Struct

from wartable.core.actions import Action, Seat
from wartable.core.procedure import STAY, Call, Do, Flow, Goto, Procedure
from wartable.games.vikings.actions import Pick
from wartable.games.vikings.combat import both_stand, fighters
from wartable.games.vikings.factions import ENEMY, ENGLISH, SIDES, VIKINGS, Shire, Side
from wartable.games.vikings.fyrd import levy
from wartable.games.vikings.hooks import Question
from wartable.games.vikings.pieces import Aftermath, contested, count, leaders_in, lose_lone_leaders, settle
from wartable.games.vikings.roll import ROLL, Roll
from wartable.games.vikings.state import Battle, Report, Vikings, active_side, battle_of
from wartable.games.vikings.windows import event_of, in_force, open_window


class Clash(Struct, frozen=True):
    shire: Shire
    attacker: Side
    uprising: bool = False
    """Whether the attackers are the Fyrd of one card."""


class OpenBattle(Do[Vikings]):
    name = "open"

    def run(self, play: Vikings) -> Flow:
        clash: Clash = play.locals
        shire, state = clash.shire, play.state
        leaders = tuple(leader for side in SIDES for leader in leaders_in(play, side, shire))
        levies: tuple[Side, ...] = (clash.attacker,) if clash.uprising else ()
        if clash.attacker == VIKINGS and play.content.lands[shire].city:
            levies += (ENGLISH,)
        state.battle = Battle(shire, clash.attacker, leaders, 0, dict.fromkeys(SIDES, 0), levies)
        state.battle.preludes = state.effects
        state.urgent = tuple(front for front in state.urgent if front[0] != shire)
        play.announce("event.battle", side=clash.attacker, shire=shire)
        return None


class AttackersPlay(Do[Vikings]):
    name = "attackers-play"

    def run(self, play: Vikings) -> Flow:
        return open_window(play, play.locals.attacker, "battle")


class DefendersPlay(Do[Vikings]):
    name = "defenders-play"

    def run(self, play: Vikings) -> Flow:
        return open_window(play, ENEMY[play.locals.attacker], "battle")


class Repeated(Do[Vikings]):
    """A stage that runs again after each procedure that it calls."""

    def resume(self, play: Vikings, value: Any) -> Flow:
        return STAY


class DrawFyrd(Repeated):
    name = "fyrd"

    def run(self, play: Vikings) -> Flow:
        battle = battle_of(play)
        if not battle.levies:
            battle.strength = count(play, battle.attacker, battle.shire)
            return None
        side, battle.levies = battle.levies[0], battle.levies[1:]
        return levy(play, side) or STAY


class Preludes(Repeated):
    name = "preludes"

    def run(self, play: Vikings) -> Flow:
        battle = battle_of(play)
        if not battle.preludes or not both_stand(play):
            return None
        (name, side), battle.preludes = battle.preludes[0], battle.preludes[1:]
        return (in_force(play, name, side) and event_of(play, name).prelude(play, side)) or STAY


class Exchange(Repeated):
    """Defenders roll first. The sides alternate until at most one remains."""

    name = "exchange"

    def run(self, play: Vikings) -> Flow:
        battle = battle_of(play)
        if not both_stand(play):
            battle.winner = next((side for side in SIDES if fighters(play, side)), None)
            return None
        battle.exchanges += 1
        return Call(ROLL, Roll(ENEMY[battle.attacker] if battle.exchanges % 2 else battle.attacker))


class CloseBattle(Do[Vikings]):
    name = "close"

    def run(self, play: Vikings) -> Flow:
        state, battle = play.state, battle_of(play)
        survivors = tuple((side, *pieces) for side in SIDES for pieces in fighters(play, side).items())
        state.report = Report(
            battle.shire,
            battle.attacker,
            battle.winner,
            battle.exchanges,
            battle.leaders,
            battle.lines,
            survivors,
        )
        key = "event.battle-won" if battle.winner else "event.battle-void"
        play.announce(key, side=battle.winner, shire=battle.shire)
        battle.over = True
        lose_lone_leaders(play)
        settle(play, battle.shire)
        state.battle = None
        return None


BATTLE = Procedure(
    "battle",
    OpenBattle(),
    AttackersPlay(),
    DefendersPlay(),
    DrawFyrd(),
    Preludes(),
    Exchange(),
    CloseBattle(),
    Aftermath(),
    locals=Clash,
)


def _fronts(play: Vikings) -> dict[Shire, Side]:
    """The battles that may be fought next, with their attackers."""
    shires = contested(play)
    urgent = {shire: side for shire, side in play.state.urgent if shire in shires}
    return urgent or dict.fromkeys(shires, active_side(play))


class Agenda(Struct, frozen=True):
    chosen: Clash | None = None


class OnlyBattle(Repeated):
    name = "only-battle"

    def run(self, play: Vikings) -> Flow:
        battles = _fronts(play)
        return Call(BATTLE, Clash(*battles.popitem())) if len(battles) == 1 else None


class ChooseBattle(Question):
    name = "next-battle"
    takes = (Pick,)
    rule = "VK-26"

    def options(self, play: Vikings) -> Sequence[Action]:
        return [Pick(shire) for shire in _fronts(play)]

    def apply(self, play: Vikings, seat: Seat, action: Pick) -> Flow:
        play.locals = Agenda(Clash(action.shire, _fronts(play)[action.shire]))
        return None


class FightChosen(Do[Vikings]):
    name = "fight"

    def run(self, play: Vikings) -> Flow:
        clash, play.locals = play.locals.chosen, Agenda()
        return Call(BATTLE, clash) if clash else None

    def resume(self, play: Vikings, value: Any) -> Flow:
        return Goto("only-battle")


BATTLES = Procedure("battles", OnlyBattle(), ChooseBattle(), FightChosen(), locals=Agenda)


class FightBattles(Do[Vikings]):
    """Each shire with both sides has a battle."""

    name = "battles"

    def run(self, play: Vikings) -> Flow:
        return Call(BATTLES, Agenda()) if contested(play) else None
