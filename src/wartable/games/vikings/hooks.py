"""What stages and modules are built from."""

from collections.abc import Callable, Sequence
from functools import wraps
from typing import Any, ClassVar, Concatenate, ParamSpec, TypeVar, cast

from wartable.core.actions import Action, Done, Seat
from wartable.core.errors import IllegalAction
from wartable.core.procedure import Ask, Procedure
from wartable.core.variant import Function, Query, Variant
from wartable.games.vikings.box import England
from wartable.games.vikings.factions import Faction
from wartable.games.vikings.state import Record, Vikings

Args = ParamSpec("Args")
Answer = TypeVar("Answer")
Listener = TypeVar("Listener", bound=Callable[..., None])

DONE = Done()


def query(
    answer: Callable[Concatenate[Vikings, Args], Answer],
) -> Callable[Concatenate[Vikings, Args], Answer]:
    """A `Query` that is a plain function of the play and up to two more arguments.

    Random play asks some ten for each action, and Python calls a function with fixed arguments three times as
    fast as an object.
    """
    plain: Any = answer

    def of_none(play: Vikings) -> Any:
        value = plain(play)
        for modifier in play.rules.modifiers.get(asked, ()):
            value = modifier.function(value, play)
        return value

    def of_one(play: Vikings, subject: Any) -> Any:
        value = plain(play, subject)
        for modifier in play.rules.modifiers.get(asked, ()):
            value = modifier.function(value, play, subject)
        return value

    def of_two(play: Vikings, subject: Any, other: Any) -> Any:
        value = plain(play, subject, other)
        for modifier in play.rules.modifiers.get(asked, ()):
            value = modifier.function(value, play, subject, other)
        return value

    forms: tuple[Any, ...] = (of_none, of_one, of_two)
    asked: Any = wraps(answer)(forms[answer.__code__.co_argcount - 1])
    return cast(Callable[Concatenate[Vikings, Args], Answer], asked)


def signal(
    described: Callable[Concatenate[Vikings, Args], None],
) -> Callable[Concatenate[Vikings, Args], None]:
    """Something that happens, which modules may listen for. Decorates a function without a body."""

    def of_one(play: Vikings, subject: Any) -> None:
        for listener in play.rules.modifiers.get(sent, ()):
            listener.function(play, subject)

    def of_more(play: Vikings, *subjects: Any) -> None:
        for listener in play.rules.modifiers.get(sent, ()):
            listener.function(play, *subjects)

    sent: Any = wraps(described)(of_one if described.__code__.co_argcount == 2 else of_more)
    return cast(Callable[Concatenate[Vikings, Args], None], sent)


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

    def modifies(self, query: Callable[..., Any], rule: str) -> Callable[[Function], Function]:
        """It takes a function made by `query` too, since the rules use a query only as a key."""
        return super().modifies(cast(Query[Any, Any, Any], query), rule)

    def on(self, signal: Callable[..., None], rule: str) -> Callable[[Listener], Listener]:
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
