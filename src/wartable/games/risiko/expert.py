"""Expert level: Base, with the changes of RM-30 to RM-40."""

from collections.abc import Sequence
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from wartable.core.actions import Action, Done, Place, Seat
from wartable.core.errors import IllegalAction
from wartable.core.legality import permitted
from wartable.core.messages import Message, message
from wartable.core.procedure import STAY, Call, Do, Flow, Procedure
from wartable.core.variant import Variant
from wartable.games.risiko.procedures import BATTLE, DEFENCE_DICE, TURN, battle_dice
from wartable.games.risiko.reinforcements import levy
from wartable.games.risiko.state import Risiko
from wartable.games.risiko.victory import Eliminate, Goals, goals
from wartable.territory.actions import Attack, Fortify
from wartable.territory.combat import ATTACK_DICE, DONE, ChooseAttack, attacks
from wartable.territory.dice import Dice
from wartable.territory.fortify import ChooseMove, check_move, garrison, make_move, meant_move, moves, spare
from wartable.territory.piles import plus
from wartable.territory.state import borders_enemy, check_known
from wartable.territory.world import TerritoryId

FIRST_ROUND_OF_ELIMINATION = 5
DUTY_FROM = 3
"""So many armies placed oblige a player to attack."""


def _under_duty(play: Risiko) -> bool:
    return play.state.placed >= DUTY_FROM and not play.state.attacked


def _must_attack(play: Risiko, seat: Seat) -> bool:
    """Three armies placed oblige to attack, unless no attack is legal."""
    return _under_duty(play) and _any_permitted(play, seat, _matched_attacks(play, seat))


def _any_permitted(play: Risiko, seat: Seat, listed: list[Action]) -> bool:
    return any(permitted(play, seat, attack) for attack in listed)


def _matched_attacks(play: Risiko, seat: Seat) -> list[Action]:
    """Without those that have too few dice (RM-32)."""
    armies = play.state.armies
    every: list[Any] = attacks(play, seat)
    return [one for one in every if one.amount == DEFENCE_DICE or one.amount >= armies[one.target]]


def _within_duty(play: Risiko, seat: Seat, largest: list[Fortify]) -> list[Fortify]:
    """Where the largest move would dodge the duty, one tank fewer leaves enough to attack with."""
    if not _under_duty(play):
        return largest
    return [
        Fortify(move.source, move.target, move.amount - 1)
        if move.amount > 1 and dodged_duty(play, seat, move)
        else move
        for move in largest
    ]


class Gathering(Struct, frozen=True):
    target: TerritoryId


class GatherMore(ChooseMove[Risiko]):
    """The strategic move gathers into one territory from any number of adjacent ones."""

    name = "gather"
    rule = "RM-35"

    def seats(self, play: Risiko) -> tuple[Seat, ...]:
        return (play.state.turn,) if self._moves(play, play.state.turn) else ()

    def _moves(self, play: Risiko, seat: Seat) -> list[Fortify]:
        target, owners = play.locals.target, play.state.owners
        sources = [near for near in play.content.approaches[target] if owners[near] == seat]
        return [Fortify(source, target, most) for source in sources if (most := spare(play, source)) > 0]

    def prompt(self, play: Risiko, seat: Seat) -> Message:
        return message("prompt.gather", target=play.locals.target)

    def choices(self, play: Risiko, seat: Seat) -> Sequence[Action]:
        return [*_within_duty(play, seat, self._moves(play, seat)), Done()]

    def check(self, play: Risiko, seat: Seat, action: Any) -> None:
        if isinstance(action, Fortify) and action.target != play.locals.target:
            raise IllegalAction("refusal.gather-elsewhere", "RM-35", target=play.locals.target)
        super().check(play, seat, action)

    def meant(self, play: Risiko, seat: Seat, places: Sequence[Place]) -> Action:
        target = places[1] if len(places) > 1 else play.locals.target
        return Fortify(check_known(play, places[0]), check_known(play, target), 1)

    def apply(self, play: Risiko, seat: Seat, action: Any) -> Flow:
        super().apply(play, seat, action)
        return STAY if isinstance(action, Fortify) else None


GATHER = Procedure("gather", GatherMore(), locals=Gathering)
EXPERT = Variant("expert", procedures=(GATHER,))


def _begin_gathering(play: Risiko, seat: Seat, move: Fortify) -> Flow:
    play.state.moved = True
    make_move(play, seat, move)
    return Call(GATHER, Gathering(move.target))


class AttackOrMoveEarly(ChooseAttack[Risiko]):
    """The one strategic move may come before the first attack. Three armies placed oblige to attack."""

    takes = (Attack, Fortify, Done)

    def _may_move(self, play: Risiko) -> bool:
        return not (play.state.attacked or play.state.moved)

    def prompt(self, play: Risiko, seat: Seat) -> Message:
        duty = "must-attack" if _must_attack(play, seat) else "attack"
        return message(f"prompt.{duty}-or-move" if self._may_move(play) else f"prompt.{duty}")

    def choices(self, play: Risiko, seat: Seat) -> list[Action]:
        actions = _matched_attacks(play, seat)
        obliged = _under_duty(play) and _any_permitted(play, seat, actions)
        if self._may_move(play):
            actions += _within_duty(play, seat, moves(play, seat))
        if not obliged:
            actions.append(DONE)
        return actions

    def amounts(self, play: Risiko, seat: Seat, action: Any) -> range | None:
        if isinstance(action, Fortify):
            return range(1, spare(play, action.source) + 1)
        return super().amounts(play, seat, action)

    def check(self, play: Risiko, seat: Seat, action: Any) -> None:
        if isinstance(action, Fortify):
            if not self._may_move(play):
                raise IllegalAction("refusal.moved" if play.state.moved else "refusal.move-late", "RM-36")
            check_move(play, seat, action)
        elif isinstance(action, Done) and _must_attack(play, seat):
            raise IllegalAction("refusal.must-attack", "RM-33", tanks=play.state.placed)
        super().check(play, seat, action)

    def meant(self, play: Risiko, seat: Seat, places: Sequence[Place]) -> Action | None:
        if len(places) > 1 and play.state.owners[check_known(play, places[1])] == seat:
            if not self._may_move(play):
                return Fortify(check_known(play, places[0]), check_known(play, places[1]), 1)
            return meant_move(play, seat, places)
        return super().meant(play, seat, places)

    def apply(self, play: Risiko, seat: Seat, action: Any) -> Flow:
        if type(action) is Fortify:
            return _begin_gathering(play, seat, action)
        if type(action) is Attack:
            play.state.attacked = True
        return super().apply(play, seat, action)


class MoveLate(ChooseMove[Risiko]):
    """The strategic move comes at the end of the turn, unless it came early."""

    rule = "RM-35"

    def seats(self, play: Risiko) -> tuple[Seat, ...]:
        return () if play.state.moved else (play.state.turn,)

    def apply(self, play: Risiko, seat: Seat, action: Any) -> Flow:
        return _begin_gathering(play, seat, action) if isinstance(action, Fortify) else None


class DefendWithAll(Do[Risiko]):
    """The defender always rolls as many dice as possible (RM-31)."""

    name = "defend"

    def run(self, play: Risiko) -> Flow:
        tanks = play.state.armies[play.locals.target]
        play.locals = replace(play.locals, defence=tanks if tanks < DEFENCE_DICE else DEFENCE_DICE)
        return None


class EliminateAndPlunder(Eliminate):
    """The conqueror takes the eliminated player's cards (RM-38)."""

    def dispose_of_cards(self, play: Risiko, defender: Seat) -> None:
        hands, seat = play.state.hands, play.state.turn
        if seat in play.resigned:
            super().dispose_of_cards(play, defender)
        elif taken := hands[defender]:
            hands[seat], hands[defender] = plus(hands[seat], taken), ()
            play.announce("event.plundered", seat=seat, defender=defender, count=len(taken))
            play.tell([seat], "event.cards-taken", seat=seat, cards=taken)


EXPERT.replace(TURN, AttackOrMoveEarly(BATTLE))
EXPERT.replace(TURN, MoveLate())
EXPERT.replace(BATTLE, DefendWithAll())
EXPERT.replace(BATTLE, EliminateAndPlunder())


@EXPERT.modifies(levy, rule="RM-30")
def minimum_levy(tanks: int, play: Risiko, territories: int) -> int:
    return max(tanks, min(3, territories))


@EXPERT.forbids(Attack, rule="RM-32", sift=lambda play: False)  # `_matched_attacks` lists none
def outnumbered_dice(play: Risiko, seat: Seat, attack: Attack) -> Message | None:
    defenders = play.state.armies[attack.target]
    if attack.amount < DEFENCE_DICE and attack.amount < defenders:
        return message("refusal.fewer-dice", target=attack.target, dice=min(DEFENCE_DICE, defenders))
    return None


@EXPERT.modifies(battle_dice, rule="RM-32")
def matched_dice(dice: Dice, play: Risiko) -> Dice:
    return dice._replace(matched=True)


def _keeps_an_attack(play: Risiko, seat: Seat, move: Fortify) -> bool:
    """A quick way to see that most moves dodge nothing: their target can attack with all the dice."""
    owners, armies = play.state.owners, play.state.armies
    if armies[move.target] + move.amount > ATTACK_DICE:
        for near in play.content.neighbours[move.target]:
            if owners[near] != seat and permitted(play, seat, Attack(move.target, near, ATTACK_DICE)):
                return True
    return False


@EXPERT.forbids(Fortify, rule="RM-33", sift=_under_duty)
def dodged_duty(play: Risiko, seat: Seat, move: Fortify) -> Message | None:
    state = play.state
    if state.armies[move.source] - move.amount != ATTACK_DICE or not _under_duty(play):
        return None  # only a border territory that is left with its bare garrison can lose an attack
    if _keeps_an_attack(play, seat, move):
        return None
    after = play.copy()
    make_move(after, seat, move)
    return (
        message("refusal.dodged-duty") if not _must_attack(after, seat) and _must_attack(play, seat) else None
    )


@EXPERT.modifies(garrison, rule="RM-34")
def border_garrison(tanks: int, play: Risiko, territory: TerritoryId) -> int:
    """A one-way border counts at both its ends."""
    if borders_enemy(play, territory):
        return 3
    if play.content.one_way:
        owners, behind = play.state.owners, play.content.approaches[territory]
        return 3 if any(owners[near] != owners[territory] for near in behind) else tanks
    return tanks


@EXPERT.forbids(Attack, rule="RM-37", sift=lambda play: play.round < FIRST_ROUND_OF_ELIMINATION)
def early_elimination(play: Risiko, seat: Seat, attack: Attack) -> Message | None:
    if play.round < FIRST_ROUND_OF_ELIMINATION:
        defender = play.state.owners[attack.target]
        if play.state.owners.count(defender) == 1 and defender not in play.resigned:
            return message("refusal.last-territory", target=attack.target, round=FIRST_ROUND_OF_ELIMINATION)
    return None


@EXPERT.modifies(goals, rule="RM-39")
def points_victory(goal: Goals, play: Risiko) -> Goals:
    """Half the board's value, rounded down, plus one. The option says which victories count (RM-40)."""
    counted = play.rules.options["victory"]
    needed = play.content.value // 2 + 1
    return Goals(
        goal.quadrants,
        territories=None if counted == "points" else goal.territories,
        points=None if counted == "territories" else needed,
    )
