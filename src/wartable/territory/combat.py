"""Choosing attacks, and the stages of a battle. A game lists them in its own procedures."""

from collections.abc import Sequence
from functools import cache
from itertools import product
from typing import Annotated, Any, TypeVar

from msgspec import Meta, Struct
from msgspec.structs import replace

from wartable.core.actions import Action, Done, Place, Seat
from wartable.core.errors import IllegalAction, require
from wartable.core.legality import permitted
from wartable.core.messages import Message, message
from wartable.core.procedure import RETURN, Ask, Call, Do, Flow, Goto, Procedure
from wartable.territory.actions import Advance, Attack, Defend
from wartable.territory.dice import Dice, losses, throw_odds
from wartable.territory.odds import MAX_ARMIES, battle_odds
from wartable.territory.state import (
    TerritoryPlay,
    borders_enemy,
    check_known,
    check_own,
    hand_over,
    territories_of,
)
from wartable.territory.world import TerritoryId

P = TypeVar("P", bound=TerritoryPlay)
ATTACK_DICE = 3
DONE = Done()
_DEFENCES = [(Defend(dice),) for dice in range(4)]


class Battle(Struct, frozen=True, gc=False):
    """The locals of a battle."""

    source: TerritoryId
    target: TerritoryId
    defender: Seat
    until: int | None
    attack: Annotated[int, Meta(ge=1, le=ATTACK_DICE)]
    defence: Annotated[int, Meta(ge=0, le=3)] = 0
    """The dice of the coming throw."""

    def throwing(self, attack: int, defence: int) -> "Battle":
        return Battle(self.source, self.target, self.defender, self.until, attack, defence)


def attacks(play: TerritoryPlay, seat: Seat) -> list[Action]:
    """Every attack that the seat could make, each with all the dice that it can throw."""
    owners, armies, neighbours = play.state.owners, play.state.armies, play.content.neighbours
    found: list[Action] = []
    for source in territories_of(owners, seat):
        if armies[source] > 1:
            dice = ATTACK_DICE if armies[source] > ATTACK_DICE else armies[source] - 1
            for target in neighbours[source]:
                if owners[target] != seat:
                    found.append(Attack(source, target, dice))
    return found


class ChooseAttack(Ask[P]):
    """Attack adjacent enemies any number of times. One army always stays behind."""

    name = "attack"
    takes: tuple[type[Action], ...] = (Attack, Done)

    def __init__(self, battle: Procedure) -> None:
        self.battle = battle

    def seats(self, play: P) -> tuple[Seat, ...]:
        return (play.state.turn,)

    def choices(self, play: P, seat: Seat) -> list[Action]:
        actions = attacks(play, seat)
        actions.append(DONE)
        return actions

    def routine(self, play: P, seat: Seat) -> Action:
        return DONE

    def amounts(self, play: P, seat: Seat, action: Any) -> range | None:
        if not isinstance(action, Attack):
            return None
        return range(1, min(ATTACK_DICE, play.state.armies[action.source] - (action.until or 1)) + 1)

    def check(self, play: P, seat: Seat, action: Any) -> None:
        if type(action) is not Attack:
            return
        source, target = action.source, action.target
        armies = self._able(play, seat, source)
        if target not in play.content.neighbours[source]:
            raise IllegalAction("refusal.attack-far", source=source, target=check_known(play, target))
        if play.state.owners[target] == seat:
            raise IllegalAction("refusal.attack-own", target=target)
        if not 1 <= action.amount <= ATTACK_DICE or action.amount >= armies:
            raise IllegalAction("refusal.attack-dice", source=source, most=min(ATTACK_DICE, armies - 1))
        if action.until is not None and not 1 <= action.until <= armies - action.amount:
            raise IllegalAction("refusal.attack-until", dice=action.amount, most=armies - action.amount)

    def _able(self, play: P, seat: Seat, source: Place) -> int:
        armies = play.state.armies[check_own(play, seat, source, "refusal.attack-source")]
        if armies < 2:
            raise IllegalAction("refusal.attack-alone", source=source)
        return armies

    def meant(self, play: P, seat: Seat, places: Sequence[Place]) -> Action | None:
        source = check_known(play, places[0])
        dice = min(ATTACK_DICE, self._able(play, seat, source) - 1)
        if len(places) > 1:
            return Attack(source, check_known(play, places[1]), dice)
        if not borders_enemy(play, source):
            raise IllegalAction("refusal.attack-nobody", source=source)
        enemy = next(near for near in play.content.neighbours[source] if play.state.owners[near] != seat)
        return Attack(source, enemy, dice)

    def apply(self, play: P, seat: Seat, action: Any) -> Flow:
        if type(action) is not Attack:
            return None
        defender = play.state.owners[action.target]
        return Call(self.battle, Battle(action.source, action.target, defender, action.until, action.amount))


class ChooseDefence(Ask[TerritoryPlay]):
    """The defender picks his dice, at most one for each army, before any is rolled."""

    name = "defend"
    takes = (Defend,)
    order = "defend-with-all"

    def __init__(self, most: int) -> None:
        self.most = most

    def _dice(self, play: TerritoryPlay) -> int:
        armies = play.state.armies[play.locals.target]
        return armies if armies < self.most else self.most

    def seats(self, play: TerritoryPlay) -> tuple[Seat, ...]:
        battle: Battle = play.locals
        return (battle.defender,) if not battle.defence and play.state.armies[battle.target] > 1 else ()

    def prompt(self, play: TerritoryPlay, seat: Seat) -> Message:
        battle: Battle = play.locals
        return message(
            "prompt.defend",
            seat=play.state.turn,
            source=battle.source,
            target=battle.target,
            dice=battle.attack,
        )

    def choices(self, play: TerritoryPlay, seat: Seat) -> Sequence[Action]:
        return _DEFENCES[self._dice(play)]

    def amounts(self, play: TerritoryPlay, seat: Seat, action: Defend) -> range:
        return range(1, self._dice(play) + 1)

    def check(self, play: TerritoryPlay, seat: Seat, action: Defend) -> None:
        if not 1 <= action.amount <= self._dice(play):
            raise IllegalAction("refusal.defend-dice", most=self._dice(play))

    def apply(self, play: TerritoryPlay, seat: Seat, action: Defend) -> Flow:
        play.locals = replace(play.locals, defence=action.amount)
        return None


_DOWNWARD = {
    faces: tuple(sorted(faces, reverse=True))
    for count in range(ATTACK_DICE + 1)
    for faces in product(range(1, 7), repeat=count)
}
_losses = cache(losses)


class Throw(Do[TerritoryPlay]):
    """Both roll. The battle goes on to its next stage only if the target is emptied."""

    name = "throw"

    def __init__(self, defence: int) -> None:
        self.defence = defence
        """The most dice of a defender who was not asked."""

    def run(self, play: TerritoryPlay) -> Flow:
        battle: Battle = play.locals
        armies, seat, source, target = play.state.armies, play.state.turn, battle.source, battle.target
        attack = _DOWNWARD[play.roll(seat, battle.attack)]
        dice = battle.defence or (armies[target] if armies[target] < self.defence else self.defence)
        defence = _DOWNWARD[play.roll(battle.defender, dice)]
        lost, killed = _losses(attack, defence)
        armies[source] -= lost
        armies[target] -= killed
        thrown = {
            "seat": seat, "defender": battle.defender, "source": source, "target": target,
            "attack": attack, "defence": defence, "lost": lost, "killed": killed,
        }  # fmt: skip
        play.news.append(("event.throw", thrown, None))  # `announce` would build it a second time
        if not armies[target]:
            return None
        if battle.until:
            dice = min(battle.attack, armies[source] - battle.until)
            if dice > 0 and seat not in play.resigned and permitted(play, seat, Attack(source, target, dice)):
                play.locals = battle.throwing(dice, 0)
                return Goto("defend")
        return RETURN


class Occupy(Do[TerritoryPlay]):
    """The armies that fought in the last throw move into the emptied territory."""

    name = "occupy"

    def run(self, play: TerritoryPlay) -> Flow:
        battle: Battle = play.locals
        state = play.state
        hand_over(state.owners, battle.target, state.turn)
        state.armies[battle.source] -= battle.attack
        state.armies[battle.target] = battle.attack
        play.announce(
            "event.conquered",
            seat=state.turn,
            defender=battle.defender,
            source=battle.source,
            target=battle.target,
        )
        return None


class ChooseAdvance(Ask[TerritoryPlay]):
    """More may follow them, up to all but one."""

    name = "advance"
    takes = (Advance,)

    def _span(self, play: TerritoryPlay) -> range:
        battle: Battle = play.locals
        return range(battle.attack, battle.attack + play.state.armies[battle.source])

    def seats(self, play: TerritoryPlay) -> tuple[Seat, ...]:
        return (play.state.turn,) if play.state.armies[play.locals.source] > 1 else ()

    def prompt(self, play: TerritoryPlay, seat: Seat) -> Message:
        return message("prompt.advance", source=play.locals.source, target=play.locals.target)

    def choices(self, play: TerritoryPlay, seat: Seat) -> Sequence[Action]:
        battle: Battle = play.locals
        return (Advance(battle.attack + play.state.armies[battle.source] - 1),)

    def routine(self, play: TerritoryPlay, seat: Seat) -> Action:
        return Advance(self._span(play)[0])

    def amounts(self, play: TerritoryPlay, seat: Seat, action: Advance) -> range:
        return self._span(play)

    def check(self, play: TerritoryPlay, seat: Seat, action: Advance) -> None:
        span = self._span(play)
        if action.amount not in span:
            raise IllegalAction("refusal.advance", least=span[0], most=span[-1])

    def apply(self, play: TerritoryPlay, seat: Seat, action: Advance) -> Flow:
        battle: Battle = play.locals
        play.state.armies[battle.source] -= action.amount - battle.attack
        play.state.armies[battle.target] = action.amount
        play.announce(
            "event.advanced", seat=seat, source=battle.source, target=battle.target, amount=action.amount
        )
        return None


def audit_battle(play: TerritoryPlay) -> None:
    """Raise `ValueError` if a battle in progress does not fit the board."""
    battle, state = play.locals, play.state
    if not isinstance(battle, Battle):
        return
    require(0 <= battle.source < len(state.owners), "a battle has no source")
    require(battle.target in play.content.neighbours[battle.source], "a battle crosses no border")
    require(0 <= battle.defender < play.rules.players, "a battle has no defender")
    require(state.owners[battle.source] == state.turn, "a battle starts in a foreign territory")
    if state.owners[battle.target] != state.turn:
        fit = battle.attack < state.armies[battle.source] and battle.defence <= state.armies[battle.target]
        require(fit, "a battle has more dice than armies")


def attack_preview(play: TerritoryPlay, attack: Attack, dice: Dice) -> dict[str, Any]:
    """The odds of the first throw, and of conquest if the attack is pressed to its limit.

    Both assume that the defender throws all his dice. Past `MAX_ARMIES` a side, `conquest` is `None`.
    """
    attackers = play.state.armies[attack.source] - (attack.until or 1)
    defenders = play.state.armies[attack.target]
    throw = throw_odds(attack.amount, min(dice.defence, defenders))
    conquest = None
    if max(attackers, defenders) <= MAX_ARMIES:
        odds = battle_odds(attackers, defenders, dice._replace(attack=attack.amount))
        conquest = {"chance": odds.p_win, "lost": attackers - odds.attackers_left}
    return {
        "throw": [
            {"lost": lost, "killed": killed, "chance": float(p)} for (lost, killed), p in throw.items()
        ],
        "conquest": conquest,
    }
