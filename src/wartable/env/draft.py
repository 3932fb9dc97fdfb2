"""An action while it is being chosen, and the questions by which it grows.

A question is a generator. It yields the indices that may come next, is sent the one chosen, and returns
the value that they came to. Only values that the engine accepts are offered, so no answer is a dead end.
"""

from bisect import bisect
from collections.abc import Callable, Generator, Mapping, Sequence
from typing import Any, TypeAlias, TypeVar

from msgspec.structs import replace

from wartable.core.actions import Action, Seat
from wartable.core.errors import IllegalAction
from wartable.core.legality import AnyPlay, checked, innermost
from wartable.env.fields import ADDENDS, MOST, NEVER, SMALL, Field, Path

T = TypeVar("T")
Asking: TypeAlias = Generator[Sequence[int], int, T]


class Draft:
    def __init__(self, host: AnyPlay, seat: Seat, goal: Action | None = None) -> None:
        self.host, self.seat = host, seat
        self.play, self._side = innermost(host, seat)
        self.action: Any = None
        """A legal action with all that has been chosen so far, once its kind is known."""
        self.taken: list[int] = []
        """The indices so far, without those of a list's finished items."""
        self.shown: dict[str, Any] = {}
        """Those finished items, for the observation."""
        self.goal = goal
        self.script: list[int] = []
        """With a goal: the indices that answer the present question in its favour."""

    def accepts(self, action: Action) -> bool:
        try:
            checked(self.play, self._side, action)
        except IllegalAction:
            return False
        return True

    def allows(self, field: str, value: object) -> bool:
        return self.accepts(replace(self.action, **{field: value}))

    def set(self, field: str, value: object) -> None:
        self.action = replace(self.action, **{field: value})

    def aim(self, wanted: Callable[[Any], Path]) -> None:
        if self.goal is not None:
            self.script = list(wanted(self.goal))

    def among(self, paths: Mapping[Path, T], wanted: Callable[[Any], Path], depth: int = 0) -> Asking[T]:
        """One of the values, each under its path, of which `depth` indices are known already."""
        self.aim(lambda goal: wanted(goal)[depth:])
        left = list(paths)
        while len(left[0]) > depth:
            index = yield list({path[depth] for path in left})
            left = [path for path in left if path[depth] == index]
            depth += 1
        return paths[left[0]]

    def one(self, field: Field, values: Sequence[T], wanted: Callable[[Any], object]) -> Asking[T]:
        return self.among(
            {field.path(value): value for value in values}, lambda goal: field.path(wanted(goal))
        )

    def number(
        self, field: Field, span: Sequence[int], wanted: Callable[[Any], Any], or_none: bool = False
    ) -> Asking[Any]:
        """One of the ascending span, or else the field's `none`."""
        self.aim(
            lambda goal: (
                (field.start + MOST,) if list(span[:2]) == [wanted(goal)] else field.path(wanted(goal))
            )
        )
        added = 0
        while True:
            index = yield field.number_options(span, added) + [field.none_index] * (or_none and not added)
            step = index - field.start
            if step < SMALL:
                return added + step
            if step >= MOST:
                return span[-1] if step == MOST else field.none
            added += ADDENDS[step - SMALL]

    def fitting(
        self, field: Field, fits: Callable[[Any], bool], wanted: Callable[[Any], Any], most: int | None = None
    ) -> Asking[Any]:
        """A number that fits, where those that do form one run from 0 or 1. `most` is a likely end of it."""
        or_none = field.none is not NEVER and fits(field.none)
        least = 0 if field.none != 0 and fits(0) else 1
        return self.number(field, range(least, _first_misfit(fits, most)), wanted, or_none)


def _first_misfit(fits: Callable[[int], bool], most: int | None) -> int:
    if most is not None and fits(most):
        return most + 1
    beyond = 1
    while fits(beyond):
        beyond *= 4
    return bisect(range(beyond), False, lo=beyond // 4 + 1, key=lambda number: not fits(number))
