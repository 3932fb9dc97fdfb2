"""Runes and Prayer: extra dice whose results are saved up and spent within a battle (VK-86 to VK-95)."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import combinations
from typing import Any, ClassVar, Literal, TypeAlias

from wartable.core.actions import Action, Done, Seat
from wartable.core.errors import require
from wartable.core.messages import Message, message
from wartable.core.procedure import STAY, Call, Do, Flow, Goto
from wartable.games.vikings.actions import Choose
from wartable.games.vikings.battle import BATTLE
from wartable.games.vikings.combat import both_stand, fighters, loyal, note, spared_by
from wartable.games.vikings.events.steps import WITHDRAW, Withdrawal
from wartable.games.vikings.factions import (
    ALLIES,
    BERSERKER,
    ENGLISH,
    FYRD,
    NORSEMEN,
    SIDES,
    THEGN,
    VIKINGS,
    Face,
    Faction,
    Side,
)
from wartable.games.vikings.fyrd import levy, levy_stopped_by
from wartable.games.vikings.hooks import DONE, Module, Question, without
from wartable.games.vikings.pieces import exchange, refuges
from wartable.games.vikings.roll import ROLL, ignore, other_faces, reroll
from wartable.games.vikings.state import Die, Record, Vikings, battle_of, captain, seat_of, seats_of, waives

Sign: TypeAlias = Literal["rune", "conversion", "faith", "martyrdom"]
Boon: TypeAlias = Literal[
    "omens", "battle-rage", "ragnarok", "faith-in-victory", "defend-the-faith", "convert", "gods-peace"
]

DICE = 4
FACES: dict[Side, tuple[Sign, ...]] = {
    VIKINGS: ("rune", "rune", "rune", "rune", "conversion", "conversion"),
    ENGLISH: ("faith", "faith", "faith", "conversion", "conversion", "martyrdom"),
}
PRICES: dict[Boon, tuple[Sign, int]] = {
    "omens": ("rune", 1),
    "battle-rage": ("rune", 2),
    "ragnarok": ("rune", 3),
    "faith-in-victory": ("faith", 1),
    "defend-the-faith": ("faith", 3),
    "convert": ("conversion", 2),
    "gods-peace": ("conversion", 3),
}


class Cast(Action, frozen=True, omit_defaults=True):
    """Add a Rune or Prayer die to the roll. With all four placed, one that shows `again` is taken up."""

    again: Sign | None = None


class Invoke(Action, frozen=True, omit_defaults=True):
    """Spend results. Omens of Victory names the dice to roll again, by their faction and faces."""

    boon: Boon
    faction: Faction | None = None
    faces: tuple[Face, ...] = ()


class Runes(Record, frozen=True):
    key: ClassVar[str] = "runes"
    vikings: tuple[Sign, ...] = ()
    """What each side's placed dice show."""
    english: tuple[Sign, ...] = ()
    # The roll being resolved:
    asked: tuple[Faction, ...] = ()
    cast: int = 0
    martyrdom: bool = False
    passed: tuple[Side, ...] = ()
    proposal: Invoke | None = None
    refused: tuple[Invoke, ...] = ()

    def placed(self, side: Side) -> tuple[Sign, ...]:
        return self.vikings if side == VIKINGS else self.english

    def shown(self, play: Vikings, side: Side | None) -> object:
        return {VIKINGS: self.vikings, ENGLISH: self.english}

    def audit(self, play: Vikings) -> None:
        require(max(len(self.vikings), len(self.english), self.cast) <= DICE, "a side has only 4 such dice")


RUNES = Module("runes", Runes, (Cast, Invoke))
RUNES.citations["prompt.withdraw.gods-peace"] = "VK-95"


class ChooseCast(Question):
    """A faction with units in the battle may add one die to each roll."""

    name = "cast"
    takes = (Cast, Done)
    optional = True
    order = "always-cast"
    rule = "VK-86"

    def chooser(self, play: Vikings) -> Faction | None:
        side, asked = battle_of(play).roller, Runes.of(play).asked
        for faction in ALLIES[side]:
            if faction not in asked and faction in fighters(play, side):
                return faction
        return None

    def is_open(self, play: Vikings) -> bool:
        """A side's two factions cannot take up all four dice, so one is free or placed."""
        return True

    def prompt(self, play: Vikings, seat: Seat) -> Message:
        return message(f"prompt.cast.{battle_of(play).roller}", faction=self.chooser(play))

    def label(self, play: Vikings, seat: Seat, action: Any) -> Message | None:
        return message("action.cast-again", sign=action.again) if action != DONE and action.again else None

    def options(self, play: Vikings) -> Sequence[Action]:
        runes = Runes.of(play)
        placed = runes.placed(battle_of(play).roller)
        return [Cast()] if len(placed) + runes.cast < DICE else [Cast(sign) for sign in dict.fromkeys(placed)]

    def routine(self, play: Vikings, seat: Seat) -> Action:
        return Cast() if Cast() in self.options(play) else DONE

    def apply(self, play: Vikings, seat: Seat, action: Any) -> Flow:
        runes, side = Runes.of(play), battle_of(play).roller
        casts = isinstance(action, Cast)
        Runes.change(play, asked=(*runes.asked, self.chooser(play)), cast=runes.cast + casts)
        if casts and action.again:
            Runes.change(play, **{side: without(runes.placed(side), action.again)})
        return STAY


class ThrowSigns(Do[Vikings]):
    """Results are placed, but for Martyrdom, which acts at once."""

    name = "signs"

    def run(self, play: Vikings) -> Flow:
        runes = Runes.of(play)
        if runes.cast:
            side = battle_of(play).roller
            signs = [FACES[side][pip - 1] for pip in play.roll(seat_of(play, side), runes.cast)]
            play.announce("event.signs", side=side, signs=signs)
            placed = tuple(sorted((*runes.placed(side), *(sign for sign in signs if sign != "martyrdom"))))
            Runes.change(play, cast=0, martyrdom="martyrdom" in signs, **{side: placed})
        return None


@lru_cache(maxsize=512)
def _omens(dice: tuple[Die, ...]) -> tuple[Invoke, ...]:
    found = []
    for faction in ALLIES[VIKINGS]:
        faces = sorted(face for kind, face in dice if kind == faction)
        picks = dict.fromkeys(pick for size in range(len(faces)) for pick in combinations(faces, size + 1))
        found += [Invoke("omens", faction, pick) for pick in picks]
    return tuple(found)


def _has_effect(play: Vikings, boon: Boon) -> bool:
    state, battle = play.state, battle_of(play)
    match boon:
        case "battle-rage" | "convert":
            new: Faction = THEGN if boon == "convert" else BERSERKER
            return state.units[NORSEMEN][battle.shire] > 0 and state.stock[new] > 0
        case "ragnarok":
            return (boon, VIKINGS) not in battle.effects
        case "faith-in-victory":
            return (FYRD, "flee") in battle.dice
        case "defend-the-faith":
            return not levy_stopped_by(play, ENGLISH)
        case _:
            return any(loyal(play, VIKINGS)) and bool(refuges(play, VIKINGS, battle.shire))


@lru_cache(maxsize=1024)
def _affordable(signs: tuple[Sign, ...], usable: tuple[Sign, ...]) -> tuple[Boon, ...]:
    return tuple(b for b, (sign, price) in PRICES.items() if sign in usable and signs.count(sign) >= price)


def _invocations(play: Vikings, side: Side) -> list[Invoke]:
    """The English spend all Conversions, on either side's roll. Other faces serve on their side's own."""
    runes, own_roll = Runes.of(play), battle_of(play).roller == side
    signs = runes.vikings + runes.english
    usable: tuple[Sign, ...]
    if side == VIKINGS:
        usable = ("rune",) if own_roll else ()
    else:
        usable = ("faith", "conversion") if own_roll else ("conversion",)
    found: list[Invoke] = []
    for boon in _affordable(signs, usable):
        found += _omens(battle_of(play).dice) if boon == "omens" else [Invoke(boon)] * _has_effect(play, boon)
    return [action for action in found if action not in runes.refused] if runes.refused else found


def _spender(play: Vikings) -> Side | None:
    runes = Runes.of(play)
    if not (runes.vikings or runes.english):
        return None
    for side in SIDES:
        if side not in runes.passed and _invocations(play, side) and not waives(play, captain(play, side)):
            return side if both_stand(play) else None
    return None


def _wording(action: Invoke) -> Message:
    return message(f"action.invoke.{action.boon}", dice=[f"{action.faction}-{face}" for face in action.faces])


class ChooseInvocation(Question):
    name = "invoke"
    takes = (Invoke, Done)
    optional = True
    rule = "VK-87"

    def chooser(self, play: Vikings) -> Faction | None:
        side = _spender(play)
        return side and captain(play, side)

    def is_open(self, play: Vikings) -> bool:
        return True

    def label(self, play: Vikings, seat: Seat, action: Any) -> Message | None:
        return None if action == DONE else _wording(action)

    def options(self, play: Vikings) -> Sequence[Action]:
        side = _spender(play)
        return _invocations(play, side) if side else []

    def apply(self, play: Vikings, seat: Seat, action: Any) -> Flow:
        if action == DONE:
            Runes.change(play, passed=(*Runes.of(play).passed, _spender(play)))
            return STAY
        Runes.change(play, proposal=action)
        return None


def _patron(action: Invoke) -> Side:
    return VIKINGS if PRICES[action.boon][0] == "rune" else ENGLISH


class ChooseConsent(Question):
    """Spending needs both allies' consent."""

    name = "consent"
    takes = (Choose,)
    order = "trust-ally"
    rule = "VK-87"

    def chooser(self, play: Vikings) -> Faction | None:
        proposal = Runes.of(play).proposal
        if not proposal or len(seats_of(play, side := _patron(proposal))) == 1:
            return None
        ally: Faction = without(ALLIES[side], captain(play, side))[0]
        return ally

    def prompt(self, play: Vikings, seat: Seat) -> Message:
        proposal = Runes.of(play).proposal
        assert proposal
        return message("prompt.consent", card=proposal.boon, **_wording(proposal).values)

    def options(self, play: Vikings) -> Sequence[Action]:
        return [Choose("refuse"), Choose("agree")]

    def apply(self, play: Vikings, seat: Seat, action: Choose) -> Flow:
        if action.option == "agree":
            return None
        runes = Runes.of(play)
        Runes.change(play, proposal=None, refused=(*runes.refused, runes.proposal))
        return Goto("invoke")


def _pay(play: Vikings, boon: Boon) -> None:
    """Spent dice are free again. The English spend their own Conversions first."""
    sign, price = PRICES[boon]
    for _ in range(price):
        runes = Runes.of(play)
        side: Side = ENGLISH if sign in runes.english else VIKINGS
        Runes.change(play, **{side: without(runes.placed(side), sign)})


def _grant(play: Vikings, action: Invoke) -> Flow:
    battle = battle_of(play)
    match action.boon:
        case "omens":
            reroll(play, [(str(action.faction), face) for face in action.faces], action.boon)
        case "battle-rage":
            exchange(play, battle.shire, NORSEMEN, BERSERKER, 1)
        case "ragnarok":
            battle.effects += ((action.boon, VIKINGS),)
        case "faith-in-victory":
            ignore(play, (FYRD, "flee"))
        case "defend-the-faith":
            return levy(play, ENGLISH)
        case "convert":
            exchange(play, battle.shire, NORSEMEN, THEGN, 1)
        case "gods-peace":
            battle.dice = ()
            return Call(WITHDRAW, Withdrawal(VIKINGS, battle.shire, action.boon, "VK-95"))
    return None


class GrantBoon(Do[Vikings]):
    name = "boon"

    def run(self, play: Vikings) -> Flow:
        runes = Runes.of(play)
        if runes.proposal:
            Runes.change(play, proposal=None)
            _pay(play, runes.proposal.boon)
            note(play, runes.proposal.boon, _patron(runes.proposal))
            return _grant(play, runes.proposal) or Goto("invoke")
        return None

    def resume(self, play: Vikings, value: Any) -> Flow:
        return Goto("invoke")


class Martyrdom(Do[Vikings]):
    """No English Commands this roll."""

    name = "martyrdom"

    def run(self, play: Vikings) -> Flow:
        battle, runes = battle_of(play), Runes.of(play)
        if runes.martyrdom and battle.commands:
            battle.commands = ()
            note(play, "martyrdom", ENGLISH)
        play.state.records[Runes.key] = Runes(runes.vikings, runes.english)
        return None


class ClearCards(Do[Vikings]):
    name = "clear-runes"

    def run(self, play: Vikings) -> Flow:
        play.state.records[Runes.key] = Runes()
        return None


@RUNES.modifies(spared_by, rule="VK-90")
def ragnarok(effect: str | None, play: Vikings, side: Side, kind: str) -> str | None:
    return "ragnarok" if ("ragnarok", side) in battle_of(play).effects else effect


@RUNES.modifies(other_faces, rule="VK-87")
def sign_faces(_: Sequence[str], play: Vikings) -> Sequence[str]:
    return [f"sign.{sign}" for sign in FACES[battle_of(play).roller]]


RUNES.before(ROLL, "throw", ChooseCast())
for stage in (ThrowSigns(), ChooseInvocation(), ChooseConsent(), GrantBoon()):
    RUNES.after(ROLL, "throw", stage)
RUNES.after(ROLL, "tally", Martyrdom())
RUNES.before(BATTLE, "close", ClearCards())
