"""The machine that runs procedures: a state, a stack of frames, and chance."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from typing import TYPE_CHECKING, Any, Final, Generic, Protocol, Self, TypeAlias, TypeVar, cast

from msgspec import Struct

from wartable.core.actions import Seat
from wartable.core.chance import Chance, Item, Request, Unsupplied, Use
from wartable.core.messages import Message
from wartable.core.procedure import STAY, Ask, Call, Flow, Goto, Nest, Return, Unwind

if TYPE_CHECKING:
    from wartable.core.rules import Rules, Step


class GameState(Protocol):
    def copy(self) -> Self: ...


S_co = TypeVar("S_co", bound=GameState, covariant=True)
C_co = TypeVar("C_co", covariant=True)

Event: TypeAlias = tuple[str, dict[str, Any], tuple[Seat, ...] | None]
"""A message key, its values, and the seats that may read it; `None` is everyone."""
Frames: TypeAlias = "tuple[Step, Any, Frames] | None"
"""A step, its locals, and the frames below."""


class Result(Struct, frozen=True):
    winners: tuple[Seat, ...]
    reason: str


class Play(Generic[S_co, C_co]):
    """A game in progress, with every secret and without its log. Stages read and change it."""

    __slots__ = (
        "barrier", "below", "chance", "content", "guest", "locals", "news", "orders", "request",
        "resigned", "result", "round", "rules", "sides", "state", "step", "uses", "waiting",
    )  # fmt: skip

    def __init__(self, rules: Rules, content: C_co, state: S_co, chance: Chance) -> None:
        self.rules: Final = rules
        self.content: Final = content
        self.state: Final = state
        self.chance = chance
        self.step: Step = rules.first[rules.type.procedures[0].name]
        self.locals: Any = None
        self.below: Frames = None
        self.round = 0
        self.result: Result | None = None
        self.orders: tuple[tuple[str, ...], ...] = ((),) * rules.players
        self.resigned: tuple[Seat, ...] = ()
        self.guest: Play[Any, Any] | None = None
        self.sides: tuple[Seat, ...] = ()
        """The seat of this game that plays each seat of the guest."""
        self.waiting: tuple[Seat, ...] = ()
        self.request: Request | None = None
        self.news: list[Event] = []
        """Events that the log has not taken yet."""
        self.barrier = False
        """Whether something has happened since then that undo must not take back."""
        self.uses: list[Use] | None = None
        """The rolls and draws, while they are being recorded for the log."""

    def copy(self, chance: Chance | None = None) -> Self:
        twin: Any = object.__new__(Play)
        twin.rules = self.rules
        twin.content = self.content
        twin.state = self.state.copy()
        twin.chance = chance = chance or self.chance.copy()
        twin.step = self.step
        twin.locals = self.locals
        twin.below = self.below
        twin.round = self.round
        twin.result = self.result
        twin.orders = self.orders
        twin.resigned = self.resigned
        twin.guest = self.guest and self.guest.copy(chance)
        twin.sides = self.sides
        twin.waiting = self.waiting
        twin.request = self.request
        twin.news = []
        twin.barrier = False
        twin.uses = None
        return cast(Self, twin)

    # What stages use

    def announce(self, key: str, **values: object) -> None:
        self.news.append((key, values, None))

    def reveal(self, key: str, **values: object) -> None:
        """Announce something that was secret."""
        self.news.append((key, values, None))
        self.barrier = True

    def tell(self, audience: Iterable[Seat], key: str, **values: object) -> None:
        """An event for these seats alone."""
        self.news.append((key, values, tuple(audience)))
        self.barrier = True

    def roll(
        self,
        seat: Seat,
        count: int,
        sides: int = 6,
        kinds: Sequence[str] = (),
        purpose: Message | None = None,
    ) -> tuple[int, ...]:
        self.barrier = True
        chance = self.chance
        if chance.supply == "none" or seat in self.resigned or not count:
            if self.uses is None:
                return chance.dice(count, sides)
            counter, faces = chance.counter, chance.dice(count, sides)
            self.uses.append(Use(counter, seat, "roll", sides, faces))
            return faces
        request = Request(seat, "roll", count, tuple(range(1, sides + 1)), tuple(kinds), purpose)
        return cast(tuple[int, ...], chance.take_supplied(request))

    def draw(self, seat: Seat, pool: Sequence[Item]) -> Item:
        """One of the pool, which the caller then takes out of it."""
        self.barrier = True
        if self.chance.supply != "all" or seat in self.resigned:
            counter, place = self.chance.counter, self.chance.below(len(pool))
            if self.uses is not None:
                self.uses.append(Use(counter, seat, "draw", len(pool), (place,)))
            return pool[place]
        request = Request(seat, "draw", 1, tuple(sorted(set(pool))), pool=tuple(pool))
        return cast(Item, self.chance.take_supplied(request)[0])

    def next_round(self) -> None:
        limit = self.rules.options["max_rounds"]
        if limit and self.round >= limit:
            self.finish((), "round limit")
        else:
            self.round += 1
            self.announce("event.round", round=self.round)

    def finish(self, winners: Iterable[Seat], reason: str) -> None:
        """End the game. The reason has a message `reason.REASON`."""
        self.result = Result(tuple(winners), reason)
        self.guest, self.sides = None, ()
        self.barrier = True
        self.announce(
            "event.won" if self.result.winners else "event.drawn", winners=self.result.winners, reason=reason
        )

    def stand_at(self, *frames: tuple[str, str, Struct | None]) -> None:
        """Set the stack, from the bottom up, as (procedure, stage, locals)."""
        below: Frames = None
        for procedure, stage, local_values in frames:
            self.step, self.locals, self.below = self.rules.steps[procedure, stage], local_values, below
            below = (self.step, self.locals, below)

    def frames(self) -> list[tuple[Step, Any]]:
        """The stack, from the bottom up."""
        frames, below = [(self.step, self.locals)], self.below
        while below:
            frames.append(below[:2])
            below = below[2]
        return frames[::-1]

    # Running

    def proceed(self, flow: Flow = STAY) -> None:
        """Follow the flow, and run stages until one waits for a seat or the game is over."""
        while self.result is None:
            step = self.step
            # Types are compared, since `isinstance` is slow on a `Struct`.
            if flow is None and step.next:
                self.step = step = step.next
            elif flow is STAY:
                pass
            elif type(flow) is Call:
                self.below = (step, self.locals, self.below)
                self.step = step = self.rules.first[flow.procedure.name]
                self.locals = flow.locals
            elif flow is None or type(flow) is Return:
                assert self.below, "the game's first procedure ended without a result"
                step, self.locals, self.below = self.below
                self.step = step
                if resume := step.resume:
                    flow = resume(self, flow.value if flow else None)
                    continue
            elif type(flow) is Goto:
                self.step = step = step.entrances[flow.stage]
            else:
                assert isinstance(flow, Unwind)
                flow = self._unwind(flow)
                continue

            if ask := step.seats:
                self.waiting = ask(self)
                if not self.waiting:
                    flow = None
                elif (step.order or self.resigned) and (seat := self._routine_seat()) is not None:
                    self.barrier = True
                    flow = step.apply(self, seat, cast("Ask[Any]", step.stage).routine(self, seat))
                else:
                    return
            elif run := step.run:
                if self.chance.supply != "none" and self._lacks_result(run):
                    return
                flow = run(self)
            else:
                assert isinstance(step.stage, Nest)
                guest = self._run_guest(step.stage)
                if guest.result is None:
                    return
                self.guest, self.sides = None, ()
                flow = step.stage.close(self, guest)
        self.waiting, self.request = (), None

    def _unwind(self, flow: Unwind) -> Goto:
        while self.step.procedure.name != flow.procedure:
            assert self.below, f"no procedure {flow.procedure} is running"
            self.step, self.locals, self.below = self.below
        return Goto(flow.stage)

    def _routine_seat(self) -> Seat | None:
        for seat in self.waiting:
            if self.step.order in self.orders[seat] or seat in self.resigned:
                return seat
        return None

    def _lacks_result(self, run: Callable[[Self], Flow]) -> bool:
        """Try the stage on a copy, so that nothing changes until all its results are supplied."""
        try:
            run(self.copy())
        except Unsupplied as stop:
            self.chance.supplied = self.chance.supplied[: len(self.chance.supplied) - stop.misfits]
            self.request, self.waiting = stop.request, (stop.request.seat,)
            return True
        self.request = None
        return False

    def _run_guest(self, stage: Nest[Any]) -> Play[Any, Any]:
        if self.guest is None:
            rules, content = stage.guest(self)
            state, self.sides = stage.open(self)
            self.guest = Play(rules, content, state, self.chance)
        guest, sides = self.guest, self.sides
        guest.uses = self.uses
        guest.orders = tuple([self.orders[seat] for seat in sides])
        guest.resigned = tuple([side for side, seat in enumerate(sides) if seat in self.resigned])
        guest.proceed()
        self.hear(guest)
        return guest

    def hear(self, guest: Play[Any, Any]) -> None:
        """Take over the guest's events, and wait for whom it waits."""
        sides = self.sides
        for key, values, audience in guest.news:
            readers = None if audience is None else tuple([sides[side] for side in audience])
            self.news.append((key, {**values, "sides": sides}, readers))
        self.barrier |= guest.barrier
        guest.news, guest.barrier = [], False
        if len(guest.waiting) == 1:
            self.waiting = (sides[guest.waiting[0]],)
        else:
            self.waiting = tuple({sides[side]: None for side in guest.waiting})

    # Table commands

    def resign(self, seat: Seat) -> None:
        self.resigned = tuple(sorted((*self.resigned, seat)))
        # A seat that has resigned is asked for no result, so those that it gave would go to another's roll.
        self.chance.supplied = tuple(given for given in self.chance.supplied if given[0] != seat)
        self.announce("event.resigned", seat=seat)
        self.rules.type.resign(self, seat)
        self.proceed()

    def tell_time(self, seconds: int) -> None:
        self.proceed(self.rules.type.clock(self, seconds))

    def put_orders(self, orders: tuple[tuple[str, ...], ...]) -> None:
        """Set every seat's standing orders, in a guest too, and answer no prompt by them yet."""
        self.orders = orders
        if self.guest:
            self.guest.put_orders(tuple([orders[seat] for seat in self.sides]))

    def give_orders(self, seat: Seat, orders: tuple[str, ...]) -> None:
        self.orders = (*self.orders[:seat], orders, *self.orders[seat + 1 :])
        self.proceed()
