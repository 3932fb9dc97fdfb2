"""Exploration: wellsprings and treasures lie where the neutrals stood (RS-27 to RS-30)."""

from collections.abc import Sequence
from typing import Any

from msgspec.structs import replace

from wartable.core.actions import Action, Done, Seat
from wartable.core.messages import Message, message
from wartable.core.procedure import STAY, Ask, Do, Flow
from wartable.core.variant import Variant
from wartable.games.heroscape.hosting import DEFENDER, PERMANENT_GLYPHS, TREASURE_GLYPHS, Battle
from wartable.games.riskape.assault import Assault
from wartable.games.riskape.battle.fight import battle_plan
from wartable.games.riskape.procedures import ASSAULT, TURN
from wartable.games.riskape.risk import boons
from wartable.games.riskape.state import Campaign, Glyph, treasures_in
from wartable.games.riskape.summon import territory_yield
from wartable.territory.state import NOBODY
from wartable.territory.world import TerritoryId

EXPLORATION = Variant("exploration")
WELLSPRING_YIELD = 2


class BringTreasure(Action, frozen=True):
    """Have a treasure go with the tokens that have just moved."""

    glyph: str


def _bag(play: Campaign) -> list[str]:
    drawn = [glyph.name for glyph in (*play.state.wellsprings, *play.state.treasures)]
    return [name for name in (*PERMANENT_GLYPHS, *TREASURE_GLYPHS) if name not in drawn]


def _wellspring_in(play: Campaign, territory: TerritoryId) -> tuple[str, ...]:
    return tuple([glyph.name for glyph in play.state.wellsprings if glyph.territory == territory])


def _carry(play: Campaign, names: Sequence[str], target: TerritoryId) -> None:
    treasures = play.state.treasures
    play.state.treasures = tuple(Glyph(g.name, target) if g.name in names else g for g in treasures)


@EXPLORATION.modifies(territory_yield, rule="RS-28")
def more_from_a_wellspring(tokens: int, play: Campaign, seat: Seat, territory: TerritoryId) -> int:
    return WELLSPRING_YIELD if _wellspring_in(play, territory) else tokens


@EXPLORATION.modifies(boons, rule="RS-29")
def one_for_each_treasure(count: int, play: Campaign, territory: TerritoryId) -> int:
    return count + len(treasures_in(play, territory))


@EXPLORATION.modifies(battle_plan, rule="RS-29")
def with_glyphs(plan: Battle, play: Campaign) -> Battle:
    """The armies bring their treasures, and a wellspring's glyph lies on the field."""
    attack, defence = (tuple(treasures_in(play, ground)) for ground in play.locals.grounds)
    return replace(
        plan,
        attacker=replace(plan.attacker, treasures=attack),
        defender=replace(plan.defender, treasures=defence),
        glyphs=_wellspring_in(play, play.locals.grounds[DEFENDER]),
    )


class TakeSpoils(Do[Campaign]):
    """The victor captures the loser's treasures, and whoever explores a territory draws a glyph."""

    name = "spoils"

    def run(self, play: Campaign) -> Flow:
        assault: Assault = play.locals
        state, source, target = play.state, assault.source, assault.target
        if assault.verdict.winner == "defender":
            self._capture(play, source, target)
        elif assault.verdict.winner == "attacker":
            army = target if state.owners[target] == state.turn else source
            self._capture(play, target, army)
            wild = assault.defender == NOBODY and not play.content.generals[target]
            if wild and target not in state.explored:
                self._explore(play, target, army)
        return None

    def _capture(self, play: Campaign, loser: TerritoryId, victor: TerritoryId) -> None:
        if captured := treasures_in(play, loser):
            _carry(play, captured, victor)
            play.announce("event.treasures-captured", glyphs=captured, territory=victor)

    def _explore(self, play: Campaign, territory: TerritoryId, army: TerritoryId) -> None:
        state = play.state
        state.explored += (territory,)
        if not _bag(play):
            return
        name = play.draw(state.turn, _bag(play))
        if name in PERMANENT_GLYPHS:
            state.wellsprings += (Glyph(name, territory),)
        else:
            state.treasures += (Glyph(name, army),)
        key = "event.found-wellspring" if name in PERMANENT_GLYPHS else "event.found-treasure"
        play.announce(key, seat=state.turn, territory=territory, glyph=name)


class ChooseTreasures(Ask[Campaign]):
    """Treasures may go with tokens that move, one for each token."""

    name = "bring-treasure"
    takes = (BringTreasure, Done)
    rule = "RS-30"

    def _treasures(self, play: Campaign) -> list[str]:
        state, convoy = play.state, play.state.convoy
        moving = convoy and convoy.tokens and state.owners[convoy.source] == state.turn
        return treasures_in(play, convoy.source) if convoy and moving else []

    def seats(self, play: Campaign) -> tuple[Seat, ...]:
        return (play.state.turn,) if self._treasures(play) else ()

    def prompt(self, play: Campaign, seat: Seat) -> Message:
        assert play.state.convoy
        return message("prompt.bring-treasure", target=play.state.convoy.target)

    def choices(self, play: Campaign, seat: Seat) -> Sequence[Action]:
        return [*map(BringTreasure, self._treasures(play)), Done()]

    def apply(self, play: Campaign, seat: Seat, action: Any) -> Flow:
        convoy = play.state.convoy
        if isinstance(action, Done) or convoy is None:
            return None
        _carry(play, [action.glyph], convoy.target)
        play.state.convoy = replace(convoy, tokens=convoy.tokens - 1)
        play.announce("event.treasure-carried", seat=seat, glyph=action.glyph, target=convoy.target)
        return STAY


EXPLORATION.after(ASSAULT, "occupy", TakeSpoils())
EXPLORATION.after(ASSAULT, "advance", ChooseTreasures())
EXPLORATION.after(TURN, "fortify", ChooseTreasures())
