"""The blocks of action indices. Each block gives one field of one kind of action its value."""

from collections.abc import Sequence
from typing import Any, NamedTuple, TypeAlias

from wartable.env.names import Names

Path: TypeAlias = tuple[int, ...]
"""The indices that choose something, in order."""

NEVER: Any = object()
SMALL = 20
"""A number below this is one step. A larger one is some `ADDENDS`, and then the rest."""
ADDENDS = (20, 100, 1000)
NUMBER_LABELS = (*map(str, range(SMALL)), *(f"add {addend}" for addend in ADDENDS), "the most allowed")
MOST = len(NUMBER_LABELS) - 1


class Meaning(NamedTuple):
    """What an action index means. `str()` gives it in words."""

    kind: str
    field: str
    """Empty for the index that chooses a kind and nothing more."""
    value: str

    def __str__(self) -> str:
        return f"{self.kind}: {self.field} = {self.value}" if self.field else self.kind


class Field:
    """One of `names` or, without them, a number.

    `none` is the value that stands for nothing, if the field may have it. With `many`, the value is a tuple,
    which is chosen item by item and closed by the index `no more`.
    """

    def __init__(
        self, name: str, names: Names | None = None, *, none: Any = NEVER, many: bool = False
    ) -> None:
        self.name, self.names, self.none, self.many = name, names, none, many
        values = NUMBER_LABELS if names is None else names.labels
        self.labels = (*values, *["none"] * (none is not NEVER), *["no more"] * many)
        self._values = len(values)
        self.start = 0
        """Its first index, which the grammar sets."""

    @property
    def none_index(self) -> int:
        return self.start + self._values

    @property
    def end_index(self) -> int:
        return self.start + len(self.labels) - 1

    def path(self, value: Any) -> Path:
        if self.many:
            return (*(index for item in value for index in self.item_path(item)), self.end_index)
        return self.item_path(value)

    def item_path(self, value: Any) -> Path:
        if value == self.none:
            return (self.none_index,)
        if self.names is not None:
            return (self.start + self.names.index[value],)
        path: Path = ()
        for number, addend in reversed(list(enumerate(ADDENDS))):
            times, value = divmod(value, addend)
            path += (self.start + SMALL + number,) * times
        return (*path, self.start + value)

    def number_options(self, span: Sequence[int], added: int) -> list[int]:
        """The indices that lead on to a number of the ascending span, when so much has been added."""
        if not span:
            return []
        if len(span) == 1:
            return [self.start + MOST]
        rests = range(max(0, span[0] - added), min(SMALL, span[-1] - added + 1))
        options = [self.start + rest for rest in rests if added + rest in span]
        options += [self.start + SMALL + n for n, addend in enumerate(ADDENDS) if added + addend <= span[-1]]
        return options if added else [*options, self.start + MOST]
