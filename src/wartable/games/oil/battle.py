"""A throw, from the attacker's oil to the losses (OP-22 to OP-28, OP-71)."""

from collections.abc import Iterable, Sequence
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from wartable.core.actions import Action, Done, Place, Seat
from wartable.core.errors import IllegalAction
from wartable.core.messages import Message, message
from wartable.core.procedure import STAY, Ask, Do, Flow, Goto
from wartable.games.oil.actions import Fire, Force, Fuel, Lose, Rally
from wartable.games.oil.arsenals import arm, arsenal
from wartable.games.oil.permissions import AskWithLeave, Favour, spend_oil, willing
from wartable.games.oil.stances import stance
from wartable.games.oil.state import DONE, Group, Oil
from wartable.games.oil.talks import TALK
from wartable.territory.dice import losses
from wartable.territory.state import Armies, check_known
from wartable.territory.world import TerritoryId

ATTACK_DICE = 3
DEFENCE_DICE = 2
DRY_DEFENCE = {1: (1,), 2: (2, 2)}
"""What so many dice count as without oil."""


class Battle(Struct, frozen=True):
    attacker: Seat
    defender: Seat
    source: TerritoryId
    target: TerritoryId
    """In a civil war the two are the same."""
    owner: Seat
    """The target's, when the attack began."""
    forces: tuple[Force, ...]
    """The committed armies that are left."""
    attackers: Group
    defenders: Group
    payer: Seat
    throws: int
    fuelled: bool = False
    lost: Armies = 0
    killed: Armies = 0
    """The losses that the attacker and the defender have yet to pick."""
    finished: Group = ()
    """Those who have had their say at the present stage."""
    advancers: Group = ()


def committed(battle: Battle) -> int:
    return sum([force.armies for force in battle.forces])


def defence(play: Oil) -> list[Force]:
    battle, stacks = play.locals, play.state.stacks
    target = battle.target
    return [Force(seat, target, stacks[seat][target]) for seat in battle.defenders if stacks[seat][target]]


def finish(play: Oil, seat: Seat) -> Flow:
    play.locals = replace(play.locals, finished=(*play.locals.finished, seat))
    return STAY


def _threat(key: str, play: Oil) -> Message:
    battle: Battle = play.locals
    return message(key, seat=battle.attacker, target=battle.target, armies=committed(battle))


class ChooseRally(AskWithLeave):
    """The defender may move his own and his allies' armies in from neighbouring territories."""

    name = "rally"
    takes = (Rally, Done)
    allows = (TALK,)
    order = "never-rally"
    rule = "OP-23"

    def _rallies(self, play: Oil) -> list[Rally]:
        battle, state = play.locals, play.state
        return [
            Rally(near, seat, spare)
            for seat in willing(play, battle.defender, battle.defenders)
            for near in play.content.neighbours[battle.target]
            if state.stacks[seat][near] and (spare := state.spare(seat, near))
        ]

    def seats(self, play: Oil) -> tuple[Seat, ...]:
        return (play.locals.defender,) if self._rallies(play) else ()

    def prompt(self, play: Oil, seat: Seat) -> Message:
        return _threat("prompt.rally", play)

    def choices(self, play: Oil, seat: Seat) -> Sequence[Action]:
        return [*self._rallies(play), DONE]

    def routine(self, play: Oil, seat: Seat) -> Action:
        rallies = self._rallies(play) if stance(play, seat) == "rally" else []
        return next((rally for rally in rallies if rally.of == seat), DONE)

    def amounts(self, play: Oil, seat: Seat, action: Any) -> range | None:
        return range(1, play.state.spare(action.of, action.territory) + 1) if action != DONE else None

    def check(self, play: Oil, seat: Seat, action: Any) -> None:
        if isinstance(action, Rally):
            battle: Battle = play.locals
            next_door = action.territory in play.content.neighbours[battle.target]
            if not next_door or action.of not in battle.defenders:
                raise IllegalAction("refusal.rally", "OP-23")
            check_spare(play, action.of, action.territory, action.amount, "OP-38")
            self.check_willing(play, seat, action)

    def meant(self, play: Oil, seat: Seat, places: Sequence[Place]) -> Action:
        return Rally(check_known(play, places[0]), seat, 1)

    def favours(self, play: Oil, seat: Seat, action: Any) -> Iterable[Favour]:
        return [(action.of, "lend-armies")] if isinstance(action, Rally) else ()

    def carry_out(self, play: Oil, seat: Seat, action: Any) -> Flow:
        if not isinstance(action, Rally):
            return None
        source, target = action.territory, play.locals.target
        play.state.shift(action.of, source, target, action.amount)
        play.announce("event.moved", seat=action.of, source=source, target=target, amount=action.amount)
        return STAY


def check_spare(play: Oil, seat: Seat, territory: TerritoryId, armies: int, rule: str) -> None:
    spare = play.state.spare(seat, territory)
    if not 1 <= armies <= spare:
        raise IllegalAction("refusal.spare", rule, seat=seat, territory=territory, spare=max(0, spare))


class ChooseFire(Ask[Oil]):
    """Each tactical weapon fired from the attacked territory destroys one attacking army."""

    name = "fire"
    takes = (Fire, Done)
    allows = (TALK,)
    order = "always-fire"
    rule = "OP-71"

    def _most(self, play: Oil, seat: Seat) -> int:
        battle: Battle = play.locals
        return min(arsenal(play.state, seat, battle.target).tactical, committed(battle) - battle.lost)

    def seats(self, play: Oil) -> tuple[Seat, ...]:
        battle: Battle = play.locals
        if not play.state.arsenals:
            return ()
        return tuple(
            seat for seat in battle.defenders if seat not in battle.finished and self._most(play, seat)
        )

    def prompt(self, play: Oil, seat: Seat) -> Message:
        return _threat("prompt.fire", play)

    def choices(self, play: Oil, seat: Seat) -> Sequence[Action]:
        return (Fire(self._most(play, seat)), DONE)

    def routine(self, play: Oil, seat: Seat) -> Action:
        return DONE if seat in play.resigned else Fire(self._most(play, seat))

    def amounts(self, play: Oil, seat: Seat, action: Any) -> range | None:
        return range(1, self._most(play, seat) + 1) if isinstance(action, Fire) else None

    def check(self, play: Oil, seat: Seat, action: Any) -> None:
        if isinstance(action, Fire) and not 1 <= action.amount <= self._most(play, seat):
            raise IllegalAction("refusal.fire", "OP-71", most=self._most(play, seat))

    def apply(self, play: Oil, seat: Seat, action: Any) -> Flow:
        if isinstance(action, Fire):
            battle: Battle = play.locals
            arm(play.state, seat, battle.target, tactical=-action.amount)
            play.locals = replace(battle, lost=battle.lost + action.amount)
            play.reveal("event.fired", seat=seat, target=battle.target, amount=action.amount)
            _take_plain_losses(play)
        return finish(play, seat)


def _remove(play: Oil, seat: Seat, territory: TerritoryId, armies: int) -> None:
    battle: Battle = play.locals
    play.state.add(seat, territory, -armies)
    if seat in battle.defenders:
        play.locals = replace(battle, killed=battle.killed - armies)
        return
    forces = []
    for force in battle.forces:
        left = force.armies - armies * (force.seat == seat and force.territory == territory)
        if left:
            forces.append(Force(force.seat, force.territory, left))
    play.locals = replace(battle, forces=tuple(forces), lost=battle.lost - armies)


def _take_plain_losses(play: Oil) -> None:
    """Losses leave no choice if they fall on one stack, or on every army."""
    for forces, due in ((play.locals.forces, play.locals.lost), (defence(play), play.locals.killed)):
        if due and (len(forces) == 1 or due == sum(force.armies for force in forces)):
            for force in forces:
                _remove(play, force.seat, force.territory, min(due, force.armies))


class ChooseLosses(Ask[Oil]):
    """The attacker picks his side's losses and the defender his, one army at a time."""

    takes = (Lose,)
    allows = (TALK,)
    order = "lose-from-largest"
    rule = "OP-26"

    def __init__(self, name: str) -> None:
        self.name = name

    def seats(self, play: Oil) -> tuple[Seat, ...]:
        battle: Battle = play.locals
        return (battle.attacker,) if battle.lost else (battle.defender,) if battle.killed else ()

    def prompt(self, play: Oil, seat: Seat) -> Message:
        return message("prompt.losses", armies=play.locals.lost or play.locals.killed)

    def choices(self, play: Oil, seat: Seat) -> Sequence[Action]:
        forces = play.locals.forces if play.locals.lost else defence(play)
        return [Lose(force.seat, force.territory) for force in sorted(forces, key=lambda force: force.armies)]

    def check(self, play: Oil, seat: Seat, action: Lose) -> None:
        if action not in self.choices(play, seat):
            raise IllegalAction("refusal.lose", "OP-26")

    def apply(self, play: Oil, seat: Seat, action: Lose) -> Flow:
        _remove(play, action.of, action.territory, 1)
        _take_plain_losses(play)
        return STAY


class ChooseFuel(AskWithLeave):
    """The defender or an ally may pay 1 oil to roll dice. He is asked even without oil, which is a secret."""

    name = "fuel"
    takes = (Fuel, Done)
    allows = (TALK,)
    order = "pay-oil"
    rule = "OP-24"

    def seats(self, play: Oil) -> tuple[Seat, ...]:
        return (play.locals.defender,) if play.locals.forces else ()

    def prompt(self, play: Oil, seat: Seat) -> Message:
        return _threat("prompt.fuel", play)

    def choices(self, play: Oil, seat: Seat) -> list[Action]:
        allies = [Fuel(ally) for ally in willing(play, seat, play.locals.defenders) if ally != seat]
        return [Fuel(seat), *allies, DONE] if play.state.oil[seat] else [*allies, DONE]

    def label(self, play: Oil, seat: Seat, action: Any) -> Message | None:
        return message("action.fuel.own") if action == Fuel(seat) else None

    def routine(self, play: Oil, seat: Seat) -> Action:
        """One's own oil, or else that of an ally who shares it without being asked."""
        if stance(play, seat) == "save-oil":
            return DONE
        for action in self.choices(play, seat):
            if isinstance(action, Fuel) and (
                action.payer == seat or "share-oil" in play.orders[action.payer]
            ):
                return action
        return DONE

    def check(self, play: Oil, seat: Seat, action: Any) -> None:
        if action not in self.choices(play, seat):
            raise IllegalAction("refusal.fuel", "OP-24")

    def favours(self, play: Oil, seat: Seat, action: Any) -> Iterable[Favour]:
        return [(action.payer, "share-oil")] if isinstance(action, Fuel) else ()

    def carry_out(self, play: Oil, seat: Seat, action: Any) -> Flow:
        if isinstance(action, Fuel):
            if not spend_oil(play, action.payer):
                return STAY
            play.locals = replace(play.locals, fuelled=True)
        return None


def _capture(play: Oil, attack: Sequence[int], defence: Sequence[int]) -> None:
    """A 6 that beats a 1 captures the losing army, for either side."""
    for pair in zip(attack, defence, strict=False):
        if pair in ((6, 1), (1, 6)):
            captor = play.locals.attacker if pair[0] == 6 else play.locals.defender
            play.state.captives[captor] += 1
            play.announce("event.captured", seat=captor)


class Throw(Do[Oil]):
    """Dice are compared as in Risk. A defence without oil rolls none, and neither side then captures."""

    name = "throw"

    def run(self, play: Oil) -> Flow:
        battle: Battle = play.locals
        state = play.state
        state.attacked, state.unwilling = battle.defender, ()
        if not battle.forces:
            return Goto("settle")
        attack = sorted(play.roll(battle.attacker, min(ATTACK_DICE, committed(battle))), reverse=True)
        dice = min(DEFENCE_DICE, sum([force.armies for force in defence(play)]))
        faces = (
            sorted(play.roll(battle.defender, dice), reverse=True) if battle.fuelled else DRY_DEFENCE[dice]
        )
        lost, killed = losses(attack, faces)
        play.announce(
            "event.throw" if battle.fuelled else "event.throw-dry", seat=battle.attacker,
            defender=battle.defender, source=battle.source, target=battle.target, attack=attack,
            defence=faces, lost=lost, killed=killed,
        )  # fmt: skip
        if battle.fuelled:
            _capture(play, attack, faces)
        play.locals = replace(battle, lost=lost, killed=killed, finished=())
        _take_plain_losses(play)
        return None
