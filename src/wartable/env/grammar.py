"""A game's action indices, and one seat's way through them to an action."""

from collections.abc import Iterable, Sequence
from operator import index as whole_number
from typing import Any

from wartable.core.actions import Action, Done
from wartable.core.errors import quoted
from wartable.env.draft import Asking, Draft
from wartable.env.fields import Meaning
from wartable.env.forms import Form

PASS = 0
"""A seat that is not waited for lets its optional actions go."""


class Grammar:
    def __init__(self, forms: Iterable[Form]) -> None:
        self.forms = {form.kind: form for form in (Form(Done), *forms)}
        self.meanings = [Meaning("pass", "", "")]
        self.slices = {"pass": slice(PASS, PASS + 1)}
        """The indices of each field, as `KIND.FIELD`, and of each kind without keys, as `KIND`."""
        for form in self.forms.values():
            for field in form.fields:
                field.start = len(self.meanings)
                self.meanings += [Meaning(form.name, field.name, label) for label in field.labels]
                self.slices[f"{form.name}.{field.name}".rstrip(".")] = slice(field.start, len(self.meanings))
        self.blocks = [name for name, block in self.slices.items() for _ in range(block.start, block.stop)]
        """For each index, the name of its slice."""
        self._first = {kind: form.first_index() for kind, form in self.forms.items()}

    def checked(self, index: Any) -> int:
        """The index as an `int`, or `ValueError` if there is none such."""
        try:
            number = whole_number(index)
        except TypeError:
            number = -1
        if 0 <= number < len(self.meanings) and not isinstance(index, bool):
            return number
        most = len(self.meanings) - 1
        raise ValueError(f"an action is a whole number from 0 to {most}, not {quoted(index)}")

    def choose(self, draft: Draft, actions: Sequence[Action], optional: bool) -> Asking[Action | None]:
        """Ask for one of the actions, and then for its blanks. An optional choice may come to nothing."""
        groups: dict[int, list[Action]] = {PASS: []} if optional else {}
        first = self._first
        try:
            for action in actions:
                groups.setdefault(first[type(action)](draft, action), []).append(action)
        except KeyError:
            raise NotImplementedError(f"the environment has no index for {action}") from None
        draft.aim(lambda goal: (first[type(goal)](draft, goal),))
        index = yield list(groups)
        if index == PASS:
            return None
        form = self.forms[type(groups[index][0])]
        paths = {form.path(draft, action): action for action in reversed(groups[index])}
        draft.action = yield from draft.among(paths, lambda goal: form.path(draft, goal), depth=1)
        for blank in form.blanks:
            yield from blank.fill(draft)
        chosen: Action = draft.action
        return chosen


class Decision:
    """Asks a seat step by step. A step with one answer is skipped, unless the whole decision is forced."""

    def __init__(self, grammar: Grammar, draft: Draft, actions: Sequence[Action], optional: bool) -> None:
        self.draft = draft
        self.action: Action | None = None
        self.answers: list[int] = []
        self._asking = grammar.choose(draft, actions, optional)
        self._finished = False
        self.options = first = next(self._asking)
        self._skip_forced()
        if self._finished:
            self.options = first

    def take(self, index: int) -> bool:
        """Answer with one of the options. Returns whether that settles the action."""
        self.answers.append(index)
        if not self._finished:
            self._send(index)
            self._skip_forced()
        return self._finished

    def follow_goal(self) -> None:
        """Answer as the draft's goal asks, for as long as its answers are on offer."""
        while not self._finished and self.draft.script[0] in self.options:
            self.take(self.draft.script[0])
        if self._finished and not self.answers:
            self.take(self.options[0])

    def _skip_forced(self) -> None:
        while not self._finished and len(self.options) == 1:
            self._send(self.options[0])

    def _send(self, index: int) -> None:
        self.draft.taken.append(index)
        del self.draft.script[:1]
        try:
            self.options = self._asking.send(index)
        except StopIteration as end:
            self.action, self._finished = end.value, True
