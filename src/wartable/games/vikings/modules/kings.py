"""Kings: each faction has one, an Event outside its hand (VK-80 to VK-85)."""

from collections.abc import Sequence
from typing import Any, ClassVar, Self

from msgspec import Struct
from msgspec.structs import replace

from wartable.core.actions import Action, Done, Seat
from wartable.core.chance import Chance
from wartable.core.errors import require
from wartable.core.messages import Message, message
from wartable.core.procedure import Call, Do, Flow, Procedure
from wartable.games.vikings.actions import Choose, Pick
from wartable.games.vikings.battle import BATTLE
from wartable.games.vikings.box import KINGDOMS
from wartable.games.vikings.combat import note, spared_by
from wartable.games.vikings.events.on_map import exposed
from wartable.games.vikings.events.steps import (
    BAR,
    SEND,
    WITHDRAW,
    Barring,
    ForSide,
    ForTheTurn,
    Sending,
    Withdrawal,
    offer,
)
from wartable.games.vikings.factions import ALLIES, AS_FACTION, ENEMY, FACTIONS, SIDE, Faction, Shire, Side
from wartable.games.vikings.hands import has_movement, show_hand, titles
from wartable.games.vikings.hooks import DONE, Module, Question, without
from wartable.games.vikings.pieces import Aftermath, impassable, occupied
from wartable.games.vikings.procedures import GAME, TURN
from wartable.games.vikings.reinforcements import CheckHand
from wartable.games.vikings.roll import ROLL, reroll
from wartable.games.vikings.state import Cards, Record, Vikings, active_side, battle_of, seats_of
from wartable.games.vikings.windows import Event, held, in_force, maybe_held

NAMES = ("aella", "aethelred", "burghred", "edmund")


class Kings(Record, frozen=True):
    key: ClassVar[str] = "kings"
    held: tuple[str, str, str, str] = ("", "", "", "")
    """By faction. Empty once played."""
    shown_by: Faction | None = None
    """The faction that has shown Ælla without discarding him."""
    traders: tuple[Faction, ...] = ()

    def _hidden_from(self, side: Side | None) -> list[int]:
        enemies = [faction for faction in FACTIONS if SIDE[faction] != side and faction != self.shown_by]
        return [number for number in map(FACTIONS.index, enemies) if self.held[number]]

    def shown(self, play: Vikings, side: Side | None) -> object:
        hidden = self._hidden_from(side)
        return {
            "held": {f: "hidden" if n in hidden else self.held[n] for n, f in enumerate(FACTIONS)},
            "traders": self.traders,
        }

    def redealt(self, play: Vikings, side: Side | None, chance: Chance) -> Self:
        hidden = self._hidden_from(side)
        dealt = dict(zip(hidden, chance.shuffled(sorted(self.held[n] for n in hidden)), strict=True))
        return replace(self, held=tuple(dealt.get(n, king) for n, king in enumerate(self.held)))

    def audit(self, play: Vikings) -> None:
        kings = [king for king in self.held if king]
        require(len(set(kings)) == len(kings) and set(kings) <= set(NAMES), "a King is unknown or held twice")
        require(len(self.traders) in (0, 2), "a trade needs two factions")


KINGS = Module("kings", Kings)


class DealKings(Do[Vikings]):
    name = "kings"

    def run(self, play: Vikings) -> Flow:
        dealt: list[str] = []
        for faction in FACTIONS:
            dealt.append(play.draw(play.state.seats[faction], [king for king in NAMES if king not in dealt]))
            play.tell(seats_of(play, SIDE[faction]), "event.drew", faction=faction, cards=dealt[-1:])
        Kings.change(play, held=tuple(dealt))
        return None


KINGS.after(GAME, "deal", DealKings())


@KINGS.modifies(held, rule="VK-80")
def own_king(cards: Cards, play: Vikings, faction: Faction) -> Cards:
    king = Kings.of(play).held[FACTIONS.index(faction)]
    return (*cards, king) if king else cards


@KINGS.modifies(maybe_held, rule="VK-80")
def any_unplayed_king(cards: Cards, play: Vikings, faction: Faction) -> Cards:
    kings = Kings.of(play)
    if faction == kings.shown_by or not kings.held[FACTIONS.index(faction)]:
        return cards
    return cards + tuple([king for king in kings.held if king])


def _discard_king(play: Vikings, name: str) -> None:
    Kings.change(play, held=tuple("" if king == name else king for king in Kings.of(play).held))


class Decree(Struct, frozen=True):
    side: Side
    named: bool = False
    """Whether its kingdom or shire has been chosen."""


class Aethelred(ForTheTurn):
    """Rearrange the side in one kingdom. In this turn's first battle the faction's Hit units flee instead."""

    name, rule = "aethelred", "VK-81"

    def act(self, play: Vikings, faction: Faction) -> Flow:
        _discard_king(play, self.name)
        super().act(play, faction)
        return Call(REFORM, Decree(SIDE[faction]))


def _garrisons(play: Vikings, kingdom: str) -> tuple[Shire, ...]:
    lands = play.content.lands
    return tuple(shire for shire in occupied(play, active_side(play)) if lands[shire].kingdom == kingdom)


class ChooseKingdom(Question):
    name = "reform"
    takes = (Choose, Done)
    optional = True
    rule = "VK-81"

    def options(self, play: Vikings) -> Sequence[Action]:
        if play.locals.named:
            return []
        return [Choose(name) for name in KINGDOMS if len(_garrisons(play, name)) > 1]

    def apply(self, play: Vikings, seat: Seat, action: Any) -> Flow:
        if action == DONE:
            return None
        shires = _garrisons(play, action.option)
        play.locals = replace(play.locals, named=True)
        targets = tuple(shire for shire in shires if shire not in impassable(play, active_side(play)))
        return Call(SEND, Sending(active_side(play), Aethelred.name, self.rule, shires, targets))


REFORM = KINGS.adds(Procedure("reform", ChooseKingdom(), Aftermath(), locals=Decree))


@KINGS.modifies(spared_by, rule="VK-81")
def reformed_units_flee(effect: str | None, play: Vikings, side: Side, kind: str) -> str | None:
    is_spared = kind == play.state.active and in_force(play, Aethelred.name, SIDE[kind])
    return Aethelred.name if is_spared else effect


class EndReform(Do[Vikings]):
    name = "reform-ends"

    def run(self, play: Vikings) -> Flow:
        play.state.effects = tuple(effect for effect in play.state.effects if effect[0] != Aethelred.name)
        return None


KINGS.before(BATTLE, "close", EndReform())


class Edmund(ForTheTurn):
    name, rule = "edmund", "VK-82"
    hostile = True

    def act(self, play: Vikings, faction: Faction) -> Flow:
        _discard_king(play, self.name)
        return super().act(play, faction)


class RerollInFaith(Do[Vikings]):
    """The side must re-roll each Flee and Command once."""

    name = "edmund"

    def run(self, play: Vikings) -> Flow:
        battle = battle_of(play)
        if not in_force(play, Edmund.name, battle.roller):
            return None
        if dice := [(kind, face) for kind, face in battle.dice if face in ("flee", "command")]:
            note(play, Edmund.name, battle.roller)
            reroll(play, dice, Edmund.name)
        return None


KINGS.after(ROLL, "throw", RerollInFaith())


class Burghred(Event):
    """Enemies in one shire move to an adjacent one that they pick, and are then barred from 3 shires."""

    name, rule = "burghred", "VK-83"

    def act(self, play: Vikings, faction: Faction) -> Flow:
        _discard_king(play, self.name)
        return Call(TRIBUTE, Decree(SIDE[faction]))


class ChooseTribute(ForSide):
    name = "tribute"
    takes = (Pick,)
    rule = "VK-83"

    def options(self, play: Vikings) -> Sequence[Action]:
        return [] if play.locals.named else [Pick(shire) for shire in exposed(play, play.locals.side)]

    def apply(self, play: Vikings, seat: Seat, action: Pick) -> Flow:
        play.locals = replace(play.locals, named=True)
        return Call(WITHDRAW, Withdrawal(ENEMY[play.locals.side], action.shire, Burghred.name, self.rule))


class BarThree(Do[Vikings]):
    name = "bar"

    def run(self, play: Vikings) -> Flow:
        return Call(BAR, Barring(play.locals.side, 3, Burghred.rule, coastal=False))


TRIBUTE = KINGS.adds(Procedure("tribute", ChooseTribute(), Aftermath(), BarThree(), locals=Decree))


class Aella(ForTheTurn):
    """See one enemy hand, once a turn. He is discarded only to trade hands with that enemy."""

    name, rule = "aella", "VK-84"

    def act(self, play: Vikings, faction: Faction) -> Flow:
        Kings.change(play, shown_by=faction)
        super().act(play, faction)
        return Call(TORTURE, Captive())


class Captive(Struct, frozen=True):
    faction: Faction | None = None


class ChooseHand(Question):
    name = "look"
    takes = (Choose,)
    rule = "VK-84"

    def options(self, play: Vikings) -> Sequence[Action]:
        return [Choose(faction) for faction in ALLIES[ENEMY[active_side(play)]]]

    def apply(self, play: Vikings, seat: Seat, action: Choose) -> Flow:
        play.locals = Captive(AS_FACTION[action.option])
        show_hand(play, AS_FACTION[action.option])
        return None


class ChooseTrade(Question):
    name = "trade"
    takes = (Choose, Done)
    optional = True
    rule = "VK-84"

    def prompt(self, play: Vikings, seat: Seat) -> Message:
        faction = play.locals.faction
        return message("prompt.trade", faction=faction, cards=titles(play, play.state.hands[faction]))

    def options(self, play: Vikings) -> Sequence[Action]:
        return [Choose("trade")]

    def apply(self, play: Vikings, seat: Seat, action: Any) -> Flow:
        if action == DONE:
            return None
        state, own, other = play.state, play.state.active, play.locals.faction
        state.hands[own], state.hands[other] = state.hands[other], state.hands[own]
        for faction in (own, other):
            state.seen[faction] = state.hands[faction]
        _discard_king(play, Aella.name)
        Kings.change(play, shown_by=None, traders=(own, other))
        play.reveal("event.traded", faction=own, other=other)
        return None


class BorrowMovement(Do[Vikings]):
    """A trader with no Movement card left takes the top one from the other trader's discards."""

    name = "borrow"

    def run(self, play: Vikings) -> Flow:
        state, traders = play.state, Kings.of(play).traders
        faction = state.active
        if faction not in traders or has_movement(play, state.hands[faction] + state.decks[faction]):
            return None
        (other,) = without(traders, faction)
        card = next((card for card in reversed(state.discards[other]) if has_movement(play, (card,))), None)
        if card:
            state.discards[other] = without(state.discards[other], card)
            state.hands[faction] = tuple(sorted((*state.hands[faction], card)))
            state.seen[faction] = tuple(sorted((*state.seen[faction], card)))
            play.announce("event.borrowed", faction=faction, other=other)
        return None


TORTURE = KINGS.adds(
    Procedure("torture", ChooseHand(), ChooseTrade(), CheckHand(), BorrowMovement(), locals=Captive)
)
KINGS.after(TURN, "hand", BorrowMovement())
offer(KINGS, Aethelred(), Edmund(), Burghred(), Aella())
KINGS.citations["prompt.bar"] = Burghred.rule
