"""What the seven Relics do (VK-103 to VK-109)."""

from collections.abc import Sequence

from wartable.core.actions import Action, Seat
from wartable.core.messages import Message, message
from wartable.core.procedure import RETURN, STAY, Do, Flow
from wartable.games.vikings.actions import Choose, Use
from wartable.games.vikings.battle import BATTLE
from wartable.games.vikings.box import Phase
from wartable.games.vikings.combat import berserker_first, fighters, lose, note
from wartable.games.vikings.factions import (
    ALLIES,
    AS_FACTION,
    ENGLISH,
    FACTIONS,
    NORSEMEN,
    THEGN,
    VIKINGS,
    Faction,
    Shire,
    Side,
)
from wartable.games.vikings.hooks import Question
from wartable.games.vikings.modules.relics.record import RELICS, Relics, is_in, possessed
from wartable.games.vikings.placing import Placing, place
from wartable.games.vikings.procedures import GAME, TURN
from wartable.games.vikings.roll import ROLL, thrown
from wartable.games.vikings.state import Vikings, active_side, battle_of, captain
from wartable.games.vikings.windows import play_event, playable, tiles, use_tile, warded

RAVEN_FLIES, RAVEN_DROOPS = "raven-flies", "raven-droops"


@RELICS.modifies(tiles, rule="VK-103")
def arm_ring(uses: tuple[Use, ...], play: Vikings, side: Side, phase: Phase) -> tuple[Use, ...]:
    """Once a round, Vikings draw Fyrd for their own side."""
    if (side, phase) != (VIKINGS, "battle") or "arm-ring" in Relics.of(play).used:
        return uses
    return (*uses, Use("arm-ring")) if is_in(play, "arm-ring", battle_of(play).shire) else uses


@RELICS.modifies(tiles, rule="VK-106")
def charms(uses: tuple[Use, ...], play: Vikings, side: Side, phase: Phase) -> tuple[Use, ...]:
    """Discard it to play an Event from a Viking discard pile, at its usual timing."""
    if side != VIKINGS or not possessed(play, "charms"):
        return uses
    piles = tuple(card for faction in ALLIES[VIKINGS] for card in play.state.discards[faction])
    return (*uses, *(Use("charms", card) for card in playable(play, captain(play, VIKINGS), piles, phase)))


@RELICS.modifies(use_tile, rule="VK-102")
def use_relic(flow: Flow, play: Vikings, side: Side, action: Use) -> Flow:
    record = Relics.of(play)
    if action.tile == "arm-ring":
        Relics.change(play, used=(*record.used, action.tile))
        battle_of(play).levies += (VIKINGS,)
        note(play, action.tile, VIKINGS)
    elif action.tile == "charms":
        kept = tuple(relic for relic in record.relics if relic.name != action.tile)
        Relics.change(play, relics=kept, discarded=(*record.discarded, action.tile))
        play.announce("event.charms")
        return play_event(play, captain(play, VIKINGS), action.on)
    return flow


class RollForRaven(Do[Vikings]):
    """Raven Banner: a Thegn die is rolled as a battle in its shire starts."""

    name = "raven-banner"

    def run(self, play: Vikings) -> Flow:
        battle = battle_of(play)
        if is_in(play, "raven-banner", battle.shire):
            ((_, face),) = thrown(play, VIKINGS, [THEGN], self.name)
            if face in ("hit", "flee"):
                battle.effects += ((RAVEN_FLIES if face == "hit" else RAVEN_DROOPS, VIKINGS),)
        return None


class LoseHeart(Do[Vikings]):
    """After a Flee, a Norseman and a Berserker flee before each Viking roll."""

    name = RAVEN_DROOPS

    def run(self, play: Vikings) -> Flow:
        battle = battle_of(play)
        if (RAVEN_DROOPS, battle.roller) not in battle.effects:
            return None
        note(play, RAVEN_DROOPS, VIKINGS)
        for faction in ALLIES[VIKINGS]:
            if faction in fighters(play, VIKINGS):
                lose(play, VIKINGS, faction, "fled")
        return None if fighters(play, VIKINGS) else RETURN


class TakeHeart(Do[Vikings]):
    """After a Hit, each Viking roll deals an extra Hit."""

    name = RAVEN_FLIES

    def run(self, play: Vikings) -> Flow:
        battle = battle_of(play)
        if (RAVEN_FLIES, battle.roller) in battle.effects and battle.dice and play.locals.counts_hits:
            battle.hits += 1
            note(play, RAVEN_FLIES, VIKINGS)
        return None


@RELICS.modifies(warded, rule="VK-105")
def mjolnir(is_warded: bool, play: Vikings, side: Side, shire: Shire) -> bool:
    return is_warded or (side == ENGLISH and is_in(play, "mjolnir", shire))


@RELICS.modifies(berserker_first, rule="VK-108")
def seidr(is_due: bool, play: Vikings) -> bool:
    return is_due and not is_in(play, "seidr", battle_of(play).shire)


class MasksUnit(Do[Vikings]):
    """Odin's Mask: while Vikings control its shire, each of their factions may add a reinforcement there."""

    name = "odins-mask"

    def run(self, play: Vikings) -> Flow:
        mask = possessed(play, "odins-mask")
        if mask is None or mask.shire is None or active_side(play) != VIKINGS:
            return None
        return place(play, Placing(play.state.active, 1, (mask.shire,), "VK-107", optional=True))


class ChooseOrder(Question):
    """Völvur: Vikings set each round's turn order, openly, as it starts."""

    name = "volvur"
    takes = (Choose,)
    rule = "VK-109"

    def chooser(self, play: Vikings) -> Faction | None:
        return NORSEMEN if possessed(play, "volvur") else None

    def prompt(self, play: Vikings, seat: Seat) -> Message:
        return message("prompt.volvur", turn=len(play.state.planned) + 1)

    def options(self, play: Vikings) -> Sequence[Action]:
        return [Choose(faction) for faction in FACTIONS if faction not in play.state.planned]

    def apply(self, play: Vikings, seat: Seat, action: Choose) -> Flow:
        state = play.state
        state.planned += (AS_FACTION[action.option],)
        left = tuple(faction for faction in FACTIONS if faction not in state.planned)
        if len(left) > 1:
            return STAY
        state.planned += left
        play.announce("event.order", factions=state.planned)
        return None


RELICS.after(BATTLE, "open", RollForRaven())
RELICS.after(ROLL, "ready", LoseHeart())
RELICS.after(ROLL, "tally", TakeHeart())
RELICS.after(TURN, "cities", MasksUnit())
RELICS.after(GAME, "round", ChooseOrder())
