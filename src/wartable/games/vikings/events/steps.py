"""Steps that several cards share: naming a shire, sending units, withdrawing, and barring shires."""

from collections.abc import Sequence
from typing import Any, ClassVar

from msgspec import Struct
from msgspec.structs import replace

from wartable.core.actions import Action, Done, Seat
from wartable.core.errors import IllegalAction
from wartable.core.messages import Message, message
from wartable.core.procedure import STAY, Call, Do, Flow, Procedure
from wartable.games.vikings.actions import AtShire, Pick, Shift
from wartable.games.vikings.battle import FightBattles
from wartable.games.vikings.combat import loyal, shift
from wartable.games.vikings.factions import SIDE, Faction, Shire, Side, Troops
from wartable.games.vikings.hooks import DONE, Module, Question, check_amount
from wartable.games.vikings.pieces import Aftermath, count, leader_name, leaders_in, refuges, troops
from wartable.games.vikings.routes import landings, split
from wartable.games.vikings.state import Vikings, captain
from wartable.games.vikings.windows import Event, event_named, event_of


class Target(AtShire, frozen=True):
    """Play an Event on a shire, and on so many units there if it counts them."""

    amount: int


EVENTS = Module("events", actions=(Target,))


def offer(module: Module, *events: Event) -> None:
    """Make these Events known in games with the module."""
    by_name = {event.name: event for event in events}
    for event in events:
        module.citations |= {
            f"prompt.{step}.{event.name}": event.rule for step in ("target", "send", "withdraw")
        }

    @module.modifies(event_named, rule="VK-38")
    def named(found: Event | None, play: Vikings, name: str) -> Event | None:
        return found or by_name.get(name)


class ForTheTurn(Event):
    """An Event that stays in force until the turn ends."""

    def act(self, play: Vikings, faction: Faction) -> Flow:
        effect = (self.name, SIDE[faction])
        play.state.effects += (effect,)
        if play.state.battle:
            play.state.battle.preludes += (effect,)
        return None


class Aim(Struct, frozen=True):
    event: str
    side: Side
    shire: Shire = 0
    amount: int = 0


class Aimed(Event):
    """An Event that is played on a shire."""

    most: ClassVar[int] = 0
    """The units that it can affect, if the player may choose fewer."""

    def targets(self, play: Vikings, side: Side) -> Sequence[Shire]:
        raise NotImplementedError

    def reach(self, play: Vikings, side: Side, shire: Shire) -> int:
        return self.most

    def resolve(self, play: Vikings, aim: Aim) -> Flow:
        raise NotImplementedError

    def usable(self, play: Vikings, side: Side) -> bool:
        return bool(self.targets(play, side))

    def act(self, play: Vikings, faction: Faction) -> Flow:
        return Call(AIM, Aim(self.name, SIDE[faction]))


def _aimed(play: Vikings) -> Aimed:
    event = event_of(play, play.locals.event)
    assert isinstance(event, Aimed)
    return event


class ForSide(Question):
    """A prompt for the side that the procedure's locals name."""

    def chooser(self, play: Vikings) -> Faction | None:
        return captain(play, play.locals.side)


class ForCard(ForSide):
    """A prompt that several cards share. The procedure's locals name the rule."""

    def check(self, play: Vikings, seat: Seat, action: Any) -> None:
        if action not in self.choices(play, seat):
            raise IllegalAction("refusal.not-a-choice", play.locals.rule)


class ChooseTarget(ForSide):
    name = "target"
    takes = (Pick, Target)
    rule = "VK-38"

    def is_open(self, play: Vikings) -> bool:
        return _aimed(play).usable(play, play.locals.side)

    def prompt(self, play: Vikings, seat: Seat) -> Message:
        return message(f"prompt.target.{play.locals.event}")

    def options(self, play: Vikings) -> Sequence[Action]:
        event, side = _aimed(play), play.locals.side
        shires = event.targets(play, side)
        return [Target(s, event.reach(play, side, s)) if event.most else Pick(s) for s in shires]

    def amounts(self, play: Vikings, seat: Seat, action: Any) -> range | None:
        event = _aimed(play)
        return range(1, event.reach(play, play.locals.side, action.shire) + 1) if event.most else None

    def check(self, play: Vikings, seat: Seat, action: Any) -> None:
        event = _aimed(play)
        is_counted = isinstance(action, Target)
        if is_counted != bool(event.most) or action.shire not in event.targets(play, play.locals.side):
            raise IllegalAction("refusal.target", event.rule, card=event.name)
        if allowed := self.amounts(play, seat, action):
            check_amount(action.amount, allowed, event.rule)

    def apply(self, play: Vikings, seat: Seat, action: Any) -> Flow:
        play.locals = replace(play.locals, shire=action.shire, amount=getattr(action, "amount", 0))
        return None


class Resolve(Do[Vikings]):
    name = "resolve"

    def run(self, play: Vikings) -> Flow:
        return _aimed(play).resolve(play, play.locals)


AIM = EVENTS.adds(Procedure("aim", ChooseTarget(), Resolve(), Aftermath(), FightBattles(), locals=Aim))
"""A battle that an Event causes is fought at once (VK-38)."""


class Sending(Struct, frozen=True, omit_defaults=True):
    side: Side
    cause: str
    """The prompt is the message `prompt.send.CAUSE`."""
    rule: str
    sources: tuple[Shire, ...]
    targets: tuple[Shire, ...]
    units: int | None = None
    """How many may still go, if the card counts them. Leaders then stay."""
    once: bool = False


class ChooseSending(ForSide):
    name = "send"
    takes = (Shift, Done)
    optional = True
    rule = "VK-38"

    def _most(self, play: Vikings, source: Shire) -> int:
        sending: Sending = play.locals
        present = count(play, sending.side, source)
        return present if sending.units is None else min(present, sending.units)

    def _leaders(self, play: Vikings, source: Shire) -> list[str]:
        return leaders_in(play, play.locals.side, source) if play.locals.units is None else []

    def prompt(self, play: Vikings, seat: Seat) -> Message:
        sending: Sending = play.locals
        return message(f"prompt.send.{sending.cause}", shire=sending.targets[0], count=sending.units)

    def label(self, play: Vikings, seat: Seat, action: Any) -> Message | None:
        if isinstance(action, Shift) and action.leader:
            return message(
                "action.shift-leader", leader=leader_name(play, action.leader), target=action.target
            )
        return None

    def options(self, play: Vikings) -> Sequence[Action]:
        sending: Sending = play.locals
        return [
            Shift(source, target, most, leader=leader)
            for source in sending.sources
            if (most := self._most(play, source))
            for leader in (None, *self._leaders(play, source))
            for target in sending.targets
            if target != source
        ]

    def amounts(self, play: Vikings, seat: Seat, action: Any) -> range | None:
        return None if action == DONE else range(1, self._most(play, action.source) + 1)

    def _going(self, play: Vikings, action: Shift) -> Troops:
        sending: Sending = play.locals
        is_listed = action.source in sending.sources and action.target in sending.targets
        if not is_listed or action.source == action.target:
            raise IllegalAction("refusal.not-a-choice", sending.rule)
        if action.leader not in (None, *self._leaders(play, action.source)):
            raise IllegalAction("refusal.no-leader", sending.rule)
        going = split(troops(play, sending.side, action.source), action.amount, action.elite)
        if going is None:
            raise IllegalAction("refusal.too-few", sending.rule, shire=action.source)
        check_amount(action.amount, range(1, self._most(play, action.source) + 1), sending.rule)
        return going

    def check(self, play: Vikings, seat: Seat, action: Any) -> None:
        if action != DONE:
            self._going(play, action)

    def apply(self, play: Vikings, seat: Seat, action: Any) -> Flow:
        if action == DONE:
            return None
        sending: Sending = play.locals
        going, led = self._going(play, action), sending.units is None
        shift(play, sending.side, action.source, action.target, going, action.leader, led)
        if sending.units is not None:
            play.locals = replace(sending, units=sending.units - action.amount)
        return None if sending.once else STAY


SEND = EVENTS.adds(Procedure("send", ChooseSending(), locals=Sending))


class Withdrawal(Struct, frozen=True):
    side: Side
    shire: Shire
    cause: str
    """The prompt is the message `prompt.withdraw.CAUSE`."""
    rule: str


class ChooseRefuge(ForCard):
    """A side's units and leaders move together to an adjacent shire without enemies, if there is one."""

    name = "withdraw"
    takes = (Pick,)
    rule = "VK-38"

    def _going(self, play: Vikings) -> Troops:
        side, shire = play.locals.side, play.locals.shire
        return loyal(play, side) if play.state.battle else troops(play, side, shire)

    def prompt(self, play: Vikings, seat: Seat) -> Message:
        return message(f"prompt.withdraw.{play.locals.cause}", shire=play.locals.shire)

    def options(self, play: Vikings) -> Sequence[Action]:
        return [Pick(shire) for shire in refuges(play, play.locals.side, play.locals.shire)]

    def apply(self, play: Vikings, seat: Seat, action: Pick) -> Flow:
        side, battle = play.locals.side, play.state.battle
        shift(play, side, play.locals.shire, action.shire, self._going(play), laden=bool(battle))
        if battle:
            battle.fyrd[side] = 0
        return None


WITHDRAW = EVENTS.adds(Procedure("withdraw", ChooseRefuge(), locals=Withdrawal))


class Barring(Struct, frozen=True):
    side: Side
    count: int
    rule: str
    coastal: bool


class ChooseBarred(ForCard):
    """Shires that the enemy may not enter this turn. One landing shire must stay open."""

    name = "bar"
    takes = (Pick,)
    rule = "VK-38"

    def prompt(self, play: Vikings, seat: Seat) -> Message:
        return message("prompt.bar-coast" if play.locals.coastal else "prompt.bar", count=play.locals.count)

    def options(self, play: Vikings) -> Sequence[Action]:
        state, barring = play.state, play.locals
        open_shores = [landings(play, fleet) for fleet in state.fleets]
        spared = {*dict(state.barred), *(shires[0] for shires in open_shores if len(shires) == 1)}
        lands = enumerate(play.content.lands) if barring.count else ()
        return [
            Pick(shire) for shire, land in lands if (land.seas or not barring.coastal) and shire not in spared
        ]

    def apply(self, play: Vikings, seat: Seat, action: Pick) -> Flow:
        play.state.barred += ((action.shire, play.locals.rule),)
        play.locals = replace(play.locals, count=play.locals.count - 1)
        play.announce("event.barred", shire=action.shire)
        return STAY


BAR = EVENTS.adds(Procedure("bar", ChooseBarred(), locals=Barring))
