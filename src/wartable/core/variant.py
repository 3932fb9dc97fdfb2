"""Variants: changes to a game's rules that live in a file of their own."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any, Concatenate, Generic, Literal, NamedTuple, ParamSpec, TypeVar

from wartable.core.actions import Action
from wartable.core.messages import Message
from wartable.core.procedure import Procedure, Stage

if TYPE_CHECKING:
    from wartable.core.play import Play

P = TypeVar("P", bound="Play[Any, Any]")
Args = ParamSpec("Args")
Answer = TypeVar("Answer")
Function = TypeVar("Function", bound=Callable[..., Any])
Objection = TypeVar("Objection", bound=Callable[..., Message | None])


class Query(Generic[P, Args, Answer]):
    """A question that the rules ask, such as how many dice. Used as a decorator on its plain answer."""

    def __init__(self, answer: Callable[Concatenate[P, Args], Answer]) -> None:
        self.answer = answer
        self.__doc__ = answer.__doc__

    def __call__(self, play: P, /, *args: Args.args, **named: Args.kwargs) -> Answer:
        modifiers = play.rules.modifiers.get(self, ())
        if len(args) == 1 and not named:  # the commonest, and much faster without unpacking
            answer: Any = self.answer
            subject = args[0]
            value: Answer = answer(play, subject)
            for modifier in modifiers:
                value = modifier.function(value, play, subject)
            return value
        value = self.answer(play, *args, **named)
        for modifier in modifiers:
            value = modifier.function(value, play, *args, **named)
        return value

    def modified(self, play: P) -> bool:
        """Whether any variant in play may change the plain answer."""
        return self in play.rules.modifiers

    def for_each(self, play: P, subjects: Sequence[Any]) -> list[Answer]:
        """The answers to a query of one argument. Faster than asking one by one."""
        answer: Any = self.answer
        values = [answer(play, subject) for subject in subjects]
        for modify, _ in play.rules.modifiers.get(self, ()):
            values = [modify(values[at], play, subject) for at, subject in enumerate(subjects)]
        return values

    def rule(self, play: P, /, *args: Args.args, **named: Args.kwargs) -> str | None:
        """The rule of the last variant that changes the answer here, for a refusal to name."""
        value, rule = self.answer(play, *args, **named), None
        for modifier in play.rules.modifiers.get(self, ()):
            before, value = value, modifier.function(value, play, *args, **named)
            if value != before:
                rule = modifier.rule
        return rule


class _Pair(NamedTuple):
    function: Callable[..., Any]
    rule: str


class Cited(_Pair):
    """A variant's function and the id of its rule."""

    sift: Callable[[Any], object] | None = None
    """For a guard: see `Variant.forbids`."""


class Attachment(NamedTuple):
    how: Literal["before", "after", "instead"]
    procedure: str
    at: str
    stage: Stage[Any]


class Variant:
    """Variants take effect in the order in which a game lists them."""

    def __init__(self, name: str, procedures: tuple[Procedure, ...] = ()) -> None:
        self.name = name
        self.procedures = procedures
        self.attachments: list[Attachment] = []
        self.modifiers: list[tuple[Query[Any, Any, Any], Cited]] = []
        self.guards: list[tuple[type[Action], Cited]] = []

    def before(self, procedure: Procedure, at: str, stage: Stage[Any]) -> None:
        self.attachments.append(Attachment("before", procedure.name, at, stage))

    def after(self, procedure: Procedure, at: str, stage: Stage[Any]) -> None:
        self.attachments.append(Attachment("after", procedure.name, at, stage))

    def replace(self, procedure: Procedure, stage: Stage[Any]) -> None:
        """Put the stage in the place of the one with the same name."""
        self.attachments.append(Attachment("instead", procedure.name, stage.name, stage))

    def modifies(self, query: Query[Any, Any, Any], rule: str) -> Callable[[Function], Function]:
        """Decorate `function(answer so far, play, *the query's arguments)`, which gives the new answer."""

        def register(function: Function) -> Function:
            self.modifiers.append((query, Cited(function, rule)))
            return function

        return register

    def forbids(
        self, kind: type[Action], rule: str, sift: Callable[[Any], object] | None = None
    ) -> Callable[[Objection], Objection]:
        """Decorate `function(play, seat, action)`, which gives a message where the action is forbidden.

        Such an action is left out of the legal ones, and refused with that message. For speed,
        `sift(play)` may say whether a stage could list one now at all.
        """

        def register(function: Objection) -> Objection:
            guard = Cited(function, rule)
            guard.sift = sift
            self.guards.append((kind, guard))
            return function

        return register
