"""What stages and modules are built from."""

from collections.abc import Callable, Sequence
from typing import Any, ClassVar, Concatenate, ParamSpec, TypeVar

from wartable.core.actions import Action, Done, Seat
from wartable.core.errors import IllegalAction
from wartable.core.procedure import Ask, Procedure
from wartable.core.variant import Query, Variant
from wartable.games.vikings.box import England
from wartable.games.vikings.factions import Faction, Shire
from wartable.games.vikings.state import Record, Vikings

Args = ParamSpec("Args")
Answer = TypeVar("Answer")
Listener = TypeVar("Listener", bound=Callable[..., None])

DONE = Done()


class Signal(Query[Vikings, Args, None]):
    """Something that happens, which modules may listen for. Decorates a function without a body."""

    def __init__(self, described: Callable[Concatenate[Vikings, Args], None]) -> None:
        super().__init__(described)

    def __call__(self, play: Vikings, /, *args: Args.args, **named: Args.kwargs) -> None:
        for listener in play.rules.modifiers.get(self, ()):
            listener.function(play, *args, **named)


class ShireSignal(Signal[[Shire]]):
    """A signal about one shire. Most marches send several, and a fixed argument is much faster."""

    def __call__(self, play: Vikings, /, shire: Shire) -> None:
        for listener in play.rules.modifiers.get(self, ()):
            listener.function(play, shire)


class Fact(Query[Vikings, [], Answer]):
    """A query without arguments, which is much faster for it."""

    def __call__(self, play: Vikings, /) -> Answer:
        value = self.answer(play)
        for modifier in play.rules.modifiers.get(self, ()):
            value = modifier.function(value, play)
        return value


class Module(Variant):
    """A variant with its own record in the state, its own actions, and its own values in the box."""

    def __init__(
        self,
        name: str,
        record: type[Record] | None = None,
        actions: tuple[type[Action], ...] = (),
        check_box: Callable[[England], None] | None = None,
    ) -> None:
        super().__init__(name)
        self.record = record
        self.actions = actions
        self.check_box = check_box
        self.citations: dict[str, str] = {}
        """The rule behind each of its prompts at a stage that it shares, by message key."""

    def on(self, signal: Signal[Any], rule: str) -> Callable[[Listener], Listener]:
        """Decorate `function(play, *the signal's arguments)`."""
        return self.modifies(signal, rule)

    def adds(self, procedure: Procedure) -> Procedure:
        self.procedures += (procedure,)
        return procedure


class Question(Ask[Vikings]):
    """A prompt for one faction. It is skipped while there is nobody to ask or nothing to choose."""

    optional: ClassVar[bool] = False
    """Whether `Done` is a choice too. It is listed last, and so is the routine answer."""

    def chooser(self, play: Vikings) -> Faction | None:
        return play.state.active

    def options(self, play: Vikings) -> Sequence[Action]:
        raise NotImplementedError

    def is_open(self, play: Vikings) -> bool:
        return bool(self.options(play))

    def seats(self, play: Vikings) -> tuple[Seat, ...]:
        faction = self.chooser(play)
        return (play.state.seats[faction],) if faction and self.is_open(play) else ()

    def choices(self, play: Vikings, seat: Seat) -> Sequence[Action]:
        return [*self.options(play), DONE] if self.optional else self.options(play)

    def check(self, play: Vikings, seat: Seat, action: Any) -> None:
        if not (self.optional and action == DONE) and action not in self.choices(play, seat):
            raise IllegalAction("refusal.not-a-choice", self.rule)


def check_amount(amount: int, allowed: range, rule: str | None) -> None:
    if amount not in allowed:
        raise IllegalAction("refusal.amount", rule, least=allowed.start, most=allowed.stop - 1)


def without(items: tuple[Any, ...], item: object) -> tuple[Any, ...]:
    """The items, less one of that one."""
    index = items.index(item)
    return items[:index] + items[index + 1 :]
