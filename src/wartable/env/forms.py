"""How each kind of action is chosen: keys pick one of the listed actions, and blanks fill in the rest."""

from collections.abc import Callable, Iterable, Sequence
from operator import attrgetter
from typing import Any

from wartable.core import legality
from wartable.core.actions import Action
from wartable.env.draft import Asking, Draft
from wartable.env.fields import NEVER, Field, Path
from wartable.env.names import Names


class Key(Field):
    """A field in which the listed actions of a kind differ. `of` finds its value, if it is no attribute."""

    def __init__(
        self,
        name: str,
        names: Names | None = None,
        *,
        none: Any = NEVER,
        many: bool = False,
        of: Callable[[Draft, Any], object] | None = None,
    ) -> None:
        super().__init__(name, names, none=none, many=many)
        self.of = of


class Blank:
    """Something that a player fills in. It leaves the draft's action legal."""

    fields: tuple[Field, ...]

    def fill(self, draft: Draft) -> Asking[None]:
        raise NotImplementedError


class Amount(Blank):
    """The action's `amount`, from all that the game allows. With `names`, it is always one of those."""

    def __init__(self, names: Names | None = None) -> None:
        self.fields = (Field("amount", names),)

    def fill(self, draft: Draft) -> Asking[None]:
        span: Sequence[int] = legality.amounts(draft.host, draft.seat, draft.action) or [draft.action.amount]
        if type(draft.action) in draft.play.rules.guards:  # a variant may forbid one within the range
            span = [amount for amount in span if draft.allows("amount", amount)]
        ask = draft.number if self.fields[0].names is None else draft.one
        draft.set("amount", (yield from ask(self.fields[0], span, attrgetter("amount"))))


class Count(Blank):
    """Another number, whose legal values are one run from 0 or 1."""

    def __init__(self, name: str, *, none: Any = NEVER, most: int | None = None) -> None:
        self.fields, self._most = (Field(name, none=none),), most

    def fill(self, draft: Draft) -> Asking[None]:
        (field,), name = self.fields, self.fields[0].name
        value = yield from draft.fitting(field, lambda n: draft.allows(name, n), attrgetter(name), self._most)
        draft.set(name, value)


class Free(Blank):
    """Any of the names with which the action stays legal. `candidates` narrows those that are tried."""

    def __init__(
        self,
        name: str,
        names: Names,
        *,
        none: Any = NEVER,
        candidates: Callable[[Draft], Iterable[object]] | None = None,
    ) -> None:
        every = [*names.index, *[none] * (none is not NEVER)]
        self.fields, self._candidates = (Field(name, names, none=none),), candidates or (lambda _: every)

    def fill(self, draft: Draft) -> Asking[None]:
        (field,), name = self.fields, self.fields[0].name
        values = [value for value in self._candidates(draft) if draft.allows(name, value)]
        draft.set(name, (yield from draft.one(field, values, attrgetter(name))))


class Items(Blank):
    """A list that grows item by item, until `no more` in the first of its keys.

    An item is the values of its keys, which are among `candidates`, and then those of its numbers.
    """

    name: str
    longest: int
    largest: int | None = None
    """The likely limit of its numbers."""

    def __init__(self, keys: Sequence[Field], numbers: Sequence[Field] = ()) -> None:
        assert keys[0].many
        self.fields, self._keys, self._numbers = (*keys, *numbers), keys, numbers

    def candidates(self, draft: Draft) -> Iterable[tuple[Any, ...]]:
        raise NotImplementedError

    def item(self, values: Sequence[Any]) -> object:
        return tuple(values)

    def values(self, item: Any) -> Sequence[Any]:
        return tuple(item)

    def fill(self, draft: Draft) -> Asking[None]:
        draft.set(self.name, ())
        mark = len(draft.taken)
        while (item := (yield from self._next(draft, getattr(draft.action, self.name)))) is not None:
            draft.set(self.name, (*getattr(draft.action, self.name), item))
            draft.shown = draft.action.to_json()
            del draft.taken[mark:]

    def _next(self, draft: Draft, held: tuple[Any, ...]) -> Asking[object]:
        def fits(values: Sequence[Any]) -> bool:
            return draft.allows(self.name, (*held, self.item(values)))

        def wanted(goal: Action) -> Sequence[Any]:
            items = getattr(goal, self.name)
            return self.values(items[len(held)]) if len(items) > len(held) else ()

        least = [1 if field.none is NEVER else field.none for field in self._numbers]
        tried = [[*keys, *least] for keys in self.candidates(draft)] if len(held) < self.longest else []
        paths = {self._path(values): values for values in tried if fits(values)}
        if draft.accepts(draft.action):
            paths[self._path(())] = []
        values = yield from draft.among(paths, lambda goal: self._path(wanted(goal)))
        for place in range(len(self._keys), len(values)):
            values[place] = yield from self._number(draft, values, place, fits, wanted)
        return self.item(values) if values else None

    def _number(
        self,
        draft: Draft,
        values: list[Any],
        place: int,
        fits: Callable[[Sequence[Any]], bool],
        wanted: Callable[[Action], Sequence[Any]],
    ) -> Asking[Any]:
        return draft.fitting(
            self.fields[place],
            lambda number: fits([*values[:place], number, *values[place + 1 :]]),
            lambda goal: wanted(goal)[place],
            self.largest,
        )

    def _path(self, values: Sequence[Any]) -> Path:
        path = [
            index for key, value in zip(self._keys, values, strict=False) for index in key.item_path(value)
        ]
        return tuple(path) or (self._keys[0].end_index,)


class Form:
    """One kind of action. Its first index names the kind too; a kind without keys has an index for that."""

    def __init__(self, kind: type[Action], *parts: Key | Blank, name: str = "") -> None:
        self.kind, self.name = kind, name or str(kind.__struct_config__.tag)
        keys = [part for part in parts if isinstance(part, Key)]
        self.keys = keys or [Key("", Names([""]), of=lambda draft, action: "")]
        self.blanks = [part for part in parts if isinstance(part, Blank)]
        self.fields = (*self.keys, *(field for blank in self.blanks for field in blank.fields))

    def path(self, draft: Draft, action: Action) -> Path:
        path: Path = ()
        for key in self.keys:
            path += key.path(key.of(draft, action) if key.of else getattr(action, key.name))
        return path

    def first_index(self) -> Callable[[Draft, Any], int]:
        """Gives the start of an action's path. It runs for every listed action, so it takes short cuts."""
        key = self.keys[0]
        if not key.name:
            return lambda draft, action: key.start
        if key.names is None or key.of or key.none is not NEVER:
            return lambda draft, action: self.path(draft, action)[0]
        start, index, value = key.start, key.names.index, attrgetter(key.name)
        if key.many:
            return lambda draft, action: start + index[value(action)[0]]
        return lambda draft, action: start + index[value(action)]
