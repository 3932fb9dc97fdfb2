"""What the five Holy Sites do (VK-97 to VK-101)."""

from collections.abc import Sequence
from typing import Any

from wartable.core.actions import Action, Done, Seat
from wartable.core.procedure import Do, Flow
from wartable.games.vikings.actions import Choose, Use
from wartable.games.vikings.battle import BATTLE
from wartable.games.vikings.box import Phase
from wartable.games.vikings.combat import note
from wartable.games.vikings.factions import ALLIES, AS_FACTION, ENGLISH, VIKINGS, Faction, Shire, Side
from wartable.games.vikings.hands import show_hand
from wartable.games.vikings.hooks import DONE, Question
from wartable.games.vikings.modules.relics.record import RELICS, Relics, site_of
from wartable.games.vikings.pieces import outposts, refuges
from wartable.games.vikings.placing import Placing, place, put
from wartable.games.vikings.procedures import TURN
from wartable.games.vikings.roll import command_size, command_targets
from wartable.games.vikings.state import Vikings, active_side, battle_of, captain
from wartable.games.vikings.windows import tiles, use_tile

HEAD = "oswalds-head"


class RaiseForEdmund(Do[Vikings]):
    """Edmund's Martyrdom: draw Fyrd when attacking a Viking city."""

    name = "edmunds-martyrdom"

    def run(self, play: Vikings) -> Flow:
        battle = battle_of(play)
        if battle.attacker != ENGLISH or site_of(play, "edmunds-martyrdom", ENGLISH) is None:
            return None
        if play.content.lands[battle.shire].city and play.state.control[battle.shire] == VIKINGS:
            battle.levies += (ENGLISH,)
            note(play, self.name, ENGLISH)
        return None


class ChooseHealed(Question):
    """Oswald's Tree: after winning a battle, its holder may put one own unit Hit in it by the tree."""

    name = "oswalds-tree"
    takes = (Choose, Done)
    optional = True
    rule = "VK-98"

    def chooser(self, play: Vikings) -> Faction | None:
        winner = play.state.report and play.state.report.winner
        return captain(play, winner) if winner and site_of(play, "oswalds-tree", winner) is not None else None

    def _hit(self, play: Vikings) -> dict[str, bool]:
        """The winner's factions with a Hit unit, and whether that unit is in the Fled space."""
        state, report = play.state, play.state.report
        assert report and report.winner
        fates = [(line.name, line.what) for line in report.lines]
        return {
            faction: fate == "routed"
            for faction in ALLIES[report.winner]
            for fate, pool in (("routed", state.fled), ("killed", state.stock))
            if (faction, fate) in fates and pool[faction]
        }

    def options(self, play: Vikings) -> Sequence[Action]:
        return [Choose(faction) for faction in self._hit(play)]

    def apply(self, play: Vikings, seat: Seat, action: Any) -> Flow:
        if action != DONE:
            tree = dict(Relics.of(play).sites)["oswalds-tree"]
            put(play, AS_FACTION[action.option], tree, 1, fled=self._hit(play)[action.option])
        return None


class CuthbertsUnit(Do[Vikings]):
    """Cuthbert's Coffin: each English faction may add a reinforcement there."""

    name = "cuthberts-coffin"

    def run(self, play: Vikings) -> Flow:
        shire = site_of(play, "cuthberts-coffin", ENGLISH)
        if shire is None or active_side(play) != ENGLISH:
            return None
        return place(play, Placing(play.state.active, 1, (shire,), "VK-99", optional=True))


RELICS.before(BATTLE, "fyrd", RaiseForEdmund())
RELICS.after(BATTLE, "close", ChooseHealed())
RELICS.after(TURN, "cities", CuthbertsUnit())


@RELICS.modifies(tiles, rule="VK-100")
def oswalds_head(uses: tuple[Use, ...], play: Vikings, side: Side, phase: Phase) -> tuple[Use, ...]:
    """See one Viking hand once a round."""
    if (side, phase) != (ENGLISH, "movement") or HEAD in Relics.of(play).used:
        return uses
    if site_of(play, "oswalds-head", ENGLISH) is None:
        return uses
    return (*uses, *(Use(HEAD, faction) for faction in ALLIES[VIKINGS]))


@RELICS.modifies(use_tile, rule="VK-100")
def look(flow: Flow, play: Vikings, side: Side, action: Use) -> Flow:
    if action.tile == HEAD:
        Relics.change(play, used=(*Relics.of(play).used, HEAD))
        show_hand(play, AS_FACTION[action.on])
    return flow


@RELICS.modifies(command_size, rule="VK-101")
def two_units(size: int, play: Vikings, side: Side) -> int:
    return size if site_of(play, "linen-clothes", side) is None else 2


@RELICS.modifies(command_targets, rule="VK-101")
def empty_shires_too(shires: list[Shire], play: Vikings, side: Side) -> list[Shire]:
    if site_of(play, "linen-clothes", side) is None:
        return shires
    taken = outposts(play) if side == ENGLISH else ()
    empty = set(refuges(play, side, battle_of(play).shire)).difference(taken)
    return sorted(empty.union(shires))
