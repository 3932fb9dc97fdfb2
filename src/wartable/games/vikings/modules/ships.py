"""Viking Ships: each landing leaves one behind (VK-138 to VK-140)."""

from collections.abc import Sequence
from typing import ClassVar

from wartable.core.actions import Action, Seat
from wartable.core.errors import require
from wartable.core.procedure import STAY, Do, Flow
from wartable.games.vikings.actions import Choose
from wartable.games.vikings.battle import BATTLE
from wartable.games.vikings.factions import ALLIES, AS_FACTION, ENGLISH, VIKINGS, Faction, Shire, Side
from wartable.games.vikings.hooks import Module, Question, without
from wartable.games.vikings.march import landed
from wartable.games.vikings.pieces import AFTERMATH, outposts, settled
from wartable.games.vikings.routes import harbours
from wartable.games.vikings.state import Record, Vikings, battle_of, captain

STRANDED = 2


class Ships(Record, frozen=True):
    key: ClassVar[str] = "ships"
    shires: tuple[Shire, ...] = ()
    stranded: int = 0
    """Fled units that the Vikings still have to lose."""

    def audit(self, play: Vikings) -> None:
        require(len(set(self.shires)) == len(self.shires), "a shire has two Ships")
        require(play.content.are_shires(self.shires), "a Ship is in no shire")


SHIPS = Module("ships", Ships)


@SHIPS.on(landed, rule="VK-138")
def leave_ship(play: Vikings, leader: str, shire: Shire) -> None:
    shires = Ships.of(play).shires
    if shire not in shires:
        Ships.change(play, shires=(*shires, shire))


@SHIPS.modifies(outposts, rule="VK-138")
def ships_control(shires: tuple[Shire, ...], play: Vikings) -> tuple[Shire, ...]:
    return shires + Ships.of(play).shires


@SHIPS.modifies(harbours, rule="VK-139")
def ships_link(shires: tuple[Shire, ...], play: Vikings, side: Side) -> tuple[Shire, ...]:
    return shires + Ships.of(play).shires if side == VIKINGS else shires


def _burn(play: Vikings, shire: Shire) -> None:
    ships = Ships.of(play)
    if shire in ships.shires:
        fled = sum(play.state.fled[faction] for faction in ALLIES[VIKINGS])
        Ships.change(play, shires=without(ships.shires, shire), stranded=min(fled, ships.stranded + STRANDED))
        play.announce("event.burned", shire=shire)


@SHIPS.on(settled, rule="VK-140")
def burn_if_met(play: Vikings, shire: Shire) -> None:
    if shire in play.state.records["ships"].shires and play.state.control[shire] == ENGLISH:
        _burn(play, shire)


class BurnAfterVictory(Do[Vikings]):
    name = "burn-ship"

    def run(self, play: Vikings) -> Flow:
        battle = battle_of(play)
        if battle.winner == ENGLISH:
            _burn(play, battle.shire)
        return None


class ChooseStranded(Question):
    """For a burned Ship, the Vikings lose 2 fled units of their choice."""

    name = "stranded"
    takes = (Choose,)
    order = "cheapest-casualties"
    rule = "VK-140"

    def chooser(self, play: Vikings) -> Faction | None:
        return captain(play, VIKINGS) if Ships.of(play).stranded else None

    def options(self, play: Vikings) -> Sequence[Action]:
        return [Choose(faction) for faction in ALLIES[VIKINGS] if play.state.fled[faction]]

    def apply(self, play: Vikings, seat: Seat, action: Choose) -> Flow:
        state, faction = play.state, AS_FACTION[action.option]
        state.fled[faction] -= 1
        state.stock[faction] += 1
        Ships.change(play, stranded=Ships.of(play).stranded - 1 if self.options(play) else 0)
        play.announce("event.stranded", unit=faction)
        return STAY


SHIPS.before(BATTLE, "close", BurnAfterVictory())
SHIPS.after(AFTERMATH, "lone-leaders", ChooseStranded())
