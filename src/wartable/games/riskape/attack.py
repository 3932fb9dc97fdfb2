"""The second step of a turn: attacks, and which of them become hex battles (RS-10, RS-13 to RS-15)."""

from collections.abc import Sequence
from typing import Any

from msgspec.structs import replace

from wartable.core.actions import Action, Done, Place, Seat
from wartable.core.errors import IllegalAction
from wartable.core.messages import Message, message
from wartable.core.procedure import Ask, Call, Do, Flow, Procedure
from wartable.games.riskape.assault import Assault, Verdict
from wartable.games.riskape.battle.engagement import Engagement
from wartable.games.riskape.battle.muster import can_field
from wartable.games.riskape.battle.procedure import HEX
from wartable.games.riskape.risk import RISK, Throw
from wartable.games.riskape.state import TOKEN_POINTS, Campaign, mover, strength, team
from wartable.territory.actions import Attack
from wartable.territory.combat import ATTACK_DICE, DONE
from wartable.territory.fortify import spare
from wartable.territory.state import NOBODY, check_known, check_own, held
from wartable.territory.world import TerritoryId


class Declare(Action, frozen=True):
    """Attack, and ask for a hex battle."""

    source: TerritoryId
    target: TerritoryId

    def places(self) -> tuple[Place, ...]:
        return (self.source, self.target)


class Consent(Action, frozen=True):
    """The defender's answer to that."""

    agree: bool


def _has_defender(play: Campaign, target: TerritoryId) -> bool:
    return play.state.owners[target] != NOBODY and play.state.owners[target] not in play.resigned


def _both_can_field(play: Campaign, source: TerritoryId, target: TerritoryId) -> bool:
    return can_field(play, source, defending=False) and can_field(play, target, defending=True)


def is_siege(play: Campaign, source: TerritoryId, target: TerritoryId) -> bool:
    """An attack on a Homeland that a player holds is a hex battle, unless a side can draft nothing."""
    homeland = bool(play.content.generals[target])
    return homeland and _has_defender(play, target) and _both_can_field(play, source, target)


def _objection(play: Campaign, source: TerritoryId, target: TerritoryId) -> tuple[str, str] | None:
    """Why no hex battle can be declared here, as a message key and a rule; or `None` if one can."""
    state, terms = play.state, play.content.terms
    if not _has_defender(play, target):
        return "refusal.declare-neutral", "RS-13"
    if play.content.generals[target]:
        return "refusal.declare-homeland", "RS-14"
    if state.declared >= terms.hex_per_turn or target in state.challenged:
        return "refusal.declare-often", "RS-15"
    smaller, larger = sorted((strength(play, source), strength(play, target)))
    if smaller < terms.hex_least:
        return "refusal.declare-small", "RS-15"
    if terms.hex_gap_points is not None:
        uneven = (larger - smaller) * TOKEN_POINTS > terms.hex_gap_points
    else:
        uneven = (larger - smaller) * 100 > terms.hex_gap_percent * larger
    if uneven:
        return "refusal.declare-uneven", "RS-15"
    return None if _both_can_field(play, source, target) else ("refusal.declare-no-cards", "RS-20")


class ChooseAttack(Ask[Campaign]):
    """Attack adjacent enemies any number of times. A territory is never abandoned."""

    name = "attack"
    takes = (Attack, Declare, Done)
    rule = "RS-10"

    def __init__(self, assault: Procedure) -> None:
        self.assault = assault

    def seats(self, play: Campaign) -> tuple[Seat, ...]:
        return mover(play)

    def choices(self, play: Campaign, seat: Seat) -> Sequence[Action]:
        owners, friends = play.state.owners, team(play, seat)
        actions: list[Action] = []
        for source in held(play, seat):
            if (dice := min(ATTACK_DICE, spare(play, source))) < 1:
                continue
            for target in play.content.neighbours[source]:
                if owners[target] not in friends:
                    actions.append(Attack(source, target, dice))
                    if owners[target] != NOBODY and not _objection(play, source, target):
                        actions.append(Declare(source, target))
        actions.append(DONE)
        return actions

    def label(self, play: Campaign, seat: Seat, action: Any) -> Message | None:
        if isinstance(action, Attack) and is_siege(play, action.source, action.target):
            return message("action.storm", source=action.source, target=action.target)
        return None

    def amounts(self, play: Campaign, seat: Seat, action: Any) -> range | None:
        if not isinstance(action, Attack):
            return None
        able = play.state.armies[action.source] - (action.until or 0)
        return range(1, min(ATTACK_DICE, spare(play, action.source), able) + 1)

    def _dice(self, play: Campaign, seat: Seat, source: Place) -> int:
        able = spare(play, check_own(play, seat, source, "refusal.attack-source"))
        if able < 1:
            raise IllegalAction("refusal.attack-alone", source=source)
        return min(ATTACK_DICE, able)

    def check(self, play: Campaign, seat: Seat, action: Any) -> None:
        if isinstance(action, Done):
            return
        source, target, owners = action.source, action.target, play.state.owners
        dice = self._dice(play, seat, source)
        if target not in play.content.neighbours[source]:
            raise IllegalAction("refusal.attack-far", source=source, target=check_known(play, target))
        if owners[target] == seat:
            raise IllegalAction("refusal.attack-own", target=target)
        if owners[target] in team(play, seat):
            raise IllegalAction("refusal.attack-teammate", "RS-32", target=target)
        if isinstance(action, Declare):
            if refusal := _objection(play, source, target):
                raise IllegalAction(*refusal, least=play.content.terms.hex_least)
        elif not 1 <= action.amount <= dice:
            raise IllegalAction("refusal.attack-dice", source=source, most=dice)
        elif action.until is not None and not 0 < action.until <= play.state.armies[source] - action.amount:
            most = play.state.armies[source] - action.amount
            raise IllegalAction("refusal.attack-until", dice=action.amount, most=most)

    def meant(self, play: Campaign, seat: Seat, places: Sequence[Place]) -> Action:
        dice = self._dice(play, seat, places[0])
        if len(places) == 1:
            raise IllegalAction("refusal.attack-nobody", source=places[0])
        return Attack(check_known(play, places[0]), check_known(play, places[1]), dice)

    def apply(self, play: Campaign, seat: Seat, action: Any) -> Flow:
        play.state.convoy = None
        if isinstance(action, Done):
            return None
        source, target, defender = action.source, action.target, play.state.owners[action.target]
        if isinstance(action, Attack):
            return Call(self.assault, Assault(source, target, defender, action.amount, action.until))
        play.announce("event.declared", seat=seat, source=source, target=target)
        dice = self._dice(play, seat, source)
        return Call(self.assault, Assault(source, target, defender, dice, declared=True))


class AskConsent(Ask[Campaign]):
    """If the table's terms say so, the defender may insist on dice."""

    name = "consent"
    takes = (Consent,)
    order = "decline-hex-battles"
    rule = "RS-15"

    def seats(self, play: Campaign) -> tuple[Seat, ...]:
        return (play.locals.defender,) if play.locals.declared and play.content.terms.hex_consent else ()

    def prompt(self, play: Campaign, seat: Seat) -> Message:
        return message("prompt.consent", seat=play.state.turn, target=play.locals.target)

    def choices(self, play: Campaign, seat: Seat) -> Sequence[Action]:
        return (Consent(True), Consent(False))

    def label(self, play: Campaign, seat: Seat, action: Consent) -> Message:
        return message("action.agree" if action.agree else "action.decline")

    def apply(self, play: Campaign, seat: Seat, action: Consent) -> Flow:
        if not action.agree:
            play.locals = replace(play.locals, declared=False)
            play.state.challenged += (play.locals.target,)
            play.announce("event.declined", seat=seat)
        return None


class Engage(Do[Campaign]):
    """The battle itself, on hexes or with dice."""

    name = "engage"

    def run(self, play: Campaign) -> Flow:
        assault: Assault = play.locals
        state, source, target = play.state, assault.source, assault.target
        if assault.declared or is_siege(play, source, target):
            state.declared += assault.declared
            state.challenged += (target,)
            play.announce("event.hex-battle", seat=state.turn, defender=assault.defender, target=target)
            return Call(HEX, Engagement((source, target), (state.turn, assault.defender)))
        return Call(RISK, Throw(source, target, assault.defender, assault.until, assault.dice))

    def resume(self, play: Campaign, value: Verdict) -> Flow:
        play.locals = replace(play.locals, verdict=value)
        return None
