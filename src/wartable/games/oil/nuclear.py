"""Building nuclear weapons, and the launch and impact of ICBMs (OP-63 to OP-70)."""

from collections.abc import Callable, Sequence
from typing import Any

from msgspec import Struct

from wartable.core.actions import Action, Done, Place, Seat
from wartable.core.errors import IllegalAction
from wartable.core.messages import Message, message
from wartable.core.procedure import STAY, Ask, Call, Do, Flow, Goto, Interrupt, Procedure
from wartable.core.variant import Query
from wartable.games.oil.actions import Build, Launch, Weapon
from wartable.games.oil.arsenals import arm, arsenal
from wartable.games.oil.ending import DOOMSDAY, count_survivors, has_struck
from wartable.games.oil.state import DONE, Oil, playing
from wartable.games.oil.talks import TALK, Together
from wartable.territory.state import NOBODY, check_known, held
from wartable.territory.world import TerritoryId

REGULAR_ARMIES = 3
PER_ARMY: dict[Weapon, int] = {"icbms": 2, "tactical": 4}


def surplus(play: Oil, seat: Seat) -> int:
    """Only a player's own production beyond the first 3 armies can become weapons or an insurgent."""
    return max(0, play.state.homegrown[seat] - REGULAR_ARMIES)


def built(play: Oil, seat: Seat, weapon: Weapon) -> int:
    return sum(count for by, kind, count in play.state.built if by == seat and kind == weapon)


def price(weapon: Weapon, count: int) -> int:
    return -(-count // PER_ARMY[weapon])


@Query
def affordable(play: Oil, seat: Seat, weapon: Weapon) -> int:
    """How many more the seat can place: those that are paid for, and those that its surplus buys."""
    return -built(play, seat, weapon) % PER_ARMY[weapon] + PER_ARMY[weapon] * surplus(play, seat)


@Query
def sites(play: Oil, seat: Seat) -> list[TerritoryId]:
    """Weapons are placed in the builder's territories."""
    return held(play, seat)


@Query
def in_range(play: Oil, source: TerritoryId) -> Sequence[TerritoryId]:
    """An ICBM reaches any territory."""
    return range(len(play.state.owners))


def batches(play: Oil, seat: Seat, affords: Callable[[Oil, Seat, Weapon], int]) -> list[Build]:
    """For each weapon and site: what is left of an army already spent, or else what one more buys."""
    return [
        Build(territory, weapon, most % batch or batch)
        for weapon, batch in PER_ARMY.items()
        if (most := affords(play, seat, weapon))
        for territory in sites(play, seat)
    ]


def _can_build(play: Oil, seat: Seat) -> bool:
    return any(affordable(play, seat, weapon) for weapon in PER_ARMY)


def build(play: Oil, seat: Seat, order: Build) -> None:
    state, weapon, count = play.state, order.weapon, order.amount
    before = built(play, seat, weapon)
    cost = price(weapon, before + count) - price(weapon, before)
    state.reserves[seat] -= cost
    state.homegrown[seat] -= cost
    state.built += ((seat, weapon, count),)
    arm(state, seat, order.territory, **{weapon: count})
    play.announce(f"event.built.{weapon}", seat=seat, territory=order.territory, amount=count)


def weapons_are_due(play: Oil) -> bool:
    """Weapons enter at the agreed time or, if none is agreed, on the agreed turn."""
    options = play.rules.options
    if options["nuclear"] == "never":
        return False
    if options["nuclear_minutes"] is None:
        return bool(play.round >= options["nuclear_turn"])
    return has_struck(play, "nuclear_minutes")


class NuclearEntry(Do[Oil]):
    name = "nuclear-entry"

    def run(self, play: Oil) -> Flow:
        state = play.state
        state.built = ()
        if state.nuclear_since is None and weapons_are_due(play):
            state.nuclear_since = play.round
            play.announce("event.nuclear-age")
        return None


class OpenBuilds(Do[Oil]):
    name = "open-builds"

    def run(self, play: Oil) -> Flow:
        if play.state.nuclear_since is not None:
            play.state.unfinished = tuple(seat for seat in playing(play) if _can_build(play, seat))
        return None


class ChooseBuilds(Together):
    """One army buys 2 ICBMs or 4 tactical weapons."""

    name = "builds"
    takes = (Build, Done)
    allows = (TALK,)
    order = "never-build"
    rule = "OP-64"

    def prompt(self, play: Oil, seat: Seat) -> Message:
        return message("prompt.builds", **{weapon: affordable(play, seat, weapon) for weapon in PER_ARMY})

    def choices(self, play: Oil, seat: Seat) -> Sequence[Action]:
        return [*batches(play, seat, affordable), DONE]

    def amounts(self, play: Oil, seat: Seat, action: Any) -> range | None:
        return range(1, affordable(play, seat, action.weapon) + 1) if isinstance(action, Build) else None

    def check(self, play: Oil, seat: Seat, action: Any) -> None:
        if not isinstance(action, Build):
            return
        if action.territory not in sites(play, seat):
            raise IllegalAction("refusal.build-site", sites.rule(play, seat) or "OP-64")
        most = affordable(play, seat, action.weapon)
        if not 1 <= action.amount <= most:
            rule = affordable.rule(play, seat, action.weapon) or "OP-19"
            raise IllegalAction("refusal.build-amount", rule, most=most)

    def meant(self, play: Oil, seat: Seat, places: Sequence[Place]) -> Action:
        return Build(check_known(play, places[0]), "icbms", 1)

    def apply(self, play: Oil, seat: Seat, action: Any) -> Flow:
        if isinstance(action, Build):
            build(play, seat, action)
            if _can_build(play, seat):
                return STAY
        return super().apply(play, seat, action)


class Exchange(Struct, frozen=True):
    flying: tuple[TerritoryId, ...]
    """The targets of the ICBMs in the air, in the order in which they land."""
    launchers: tuple[Seat, ...]


def _protected(play: Oil, seat: Seat) -> set[TerritoryId]:
    """A pact protects the partner's territories and armies."""
    stacks = [play.state.stacks[friend] for friend in play.state.peace[seat] if friend != seat]
    return {territory for stack in stacks for territory, armies in enumerate(stack) if armies}


def _launches(play: Oil, seat: Seat, silos: Sequence[TerritoryId]) -> list[Launch]:
    """Those at another player's armies. One's own land may be struck too, and is not listed."""
    armies, own, protected = play.state.armies, play.state.stacks[seat], _protected(play, seat)
    return [
        Launch(source, target)
        for source in silos
        for target in in_range(play, source)
        if armies[target] > own[target] and target not in protected
    ]


def _check_launch(play: Oil, seat: Seat, launch: Launch) -> None:
    source, target = check_known(play, launch.source), check_known(play, launch.target)
    if not arsenal(play.state, seat, source).icbms:
        raise IllegalAction("refusal.launch-source", "OP-66", source=source)
    if target in play.state.ruins:
        raise IllegalAction("refusal.ruin", "OP-69", territory=target)
    if target not in in_range(play, source):
        raise IllegalAction("refusal.launch-range", in_range.rule(play, source))
    if target in _protected(play, seat):
        raise IllegalAction("refusal.launch-pact", "OP-45", target=target)


def _fire(play: Oil, seat: Seat, launch: Launch) -> None:
    arm(play.state, seat, launch.source, icbms=-1)
    play.reveal("event.launched", seat=seat, source=launch.source, target=launch.target)


class Strike(Interrupt[Oil]):
    """Anyone may launch between the throws of any Military step."""

    takes = (Launch,)

    def choices(self, play: Oil, seat: Seat) -> Sequence[Action]:
        silos = [found.territory for found in play.state.arsenals if found.seat == seat and found.icbms]
        return _launches(play, seat, silos) if silos else ()

    def check(self, play: Oil, seat: Seat, action: Launch) -> None:
        _check_launch(play, seat, action)

    def apply(self, play: Oil, seat: Seat, action: Launch) -> Flow:
        _fire(play, seat, action)
        return Call(EXCHANGE, Exchange((action.target,), (seat,)))


class ChooseAnswer(Ask[Oil]):
    """Before impact, the target's owner may launch the ICBMs that stand there. Nobody can talk."""

    name = "answer"
    takes = (Launch, Done)
    order = "strike-back"
    rule = "OP-68"

    def seats(self, play: Oil) -> tuple[Seat, ...]:
        target = play.locals.flying[0]
        owner = play.state.owners[target]
        return (owner,) if arsenal(play.state, owner, target).icbms else ()

    def prompt(self, play: Oil, seat: Seat) -> Message:
        target = play.locals.flying[0]
        return message("prompt.answer", target=target, icbms=arsenal(play.state, seat, target).icbms)

    def choices(self, play: Oil, seat: Seat) -> Sequence[Action]:
        return [*_launches(play, seat, play.locals.flying[:1]), DONE]

    def routine(self, play: Oil, seat: Seat) -> Action:
        """At the launcher's largest stack that is not doomed already, unless that would end the world."""
        state, exchange = play.state, play.locals
        doomed, enemy = {*state.ruins, *exchange.flying}, exchange.launchers[0]
        if seat in play.resigned or len(doomed) + 1 >= DOOMSDAY:
            return DONE
        answers = [
            launch
            for launch in _launches(play, seat, exchange.flying[:1])
            if state.owners[launch.target] == enemy != seat and launch.target not in doomed
        ]
        return max(answers, key=lambda launch: state.stacks[enemy][launch.target], default=DONE)

    def check(self, play: Oil, seat: Seat, action: Any) -> None:
        if isinstance(action, Launch):
            if action.source != play.locals.flying[0]:
                raise IllegalAction("refusal.launch-answer", "OP-68")
            _check_launch(play, seat, action)

    def apply(self, play: Oil, seat: Seat, action: Any) -> Flow:
        if not isinstance(action, Launch):
            return None
        _fire(play, seat, action)
        play.locals = Exchange((*play.locals.flying, action.target), (*play.locals.launchers, seat))
        return STAY


class Impact(Do[Oil]):
    """All armies and weapons there are destroyed, and the territory is lost for ever."""

    name = "impact"

    def run(self, play: Oil) -> Flow:
        state = play.state
        target, *flying = play.locals.flying
        play.announce("event.impact", target=target, armies=state.armies[target])
        for seat in state.present(target):
            state.add(seat, target, -state.stacks[seat][target])
        state.owners[target] = NOBODY
        state.arsenals = tuple(found for found in state.arsenals if found.territory != target)
        state.hungry = tuple(territory for territory in state.hungry if territory != target)
        state.ruins = tuple(sorted({*state.ruins, target}))
        if flying:
            play.locals = Exchange(tuple(flying), play.locals.launchers[1:])
            return Goto("answer")
        count_survivors(play)
        return None


EXCHANGE = Procedure("exchange", ChooseAnswer(), Impact(), locals=Exchange)
