"""The values that an axis of an observation, or a field of an action, can take."""

from collections.abc import Hashable, Iterable, Sequence
from typing import Any


class Names:
    """Values in a fixed order, each with a label. A value that is given twice counts once."""

    def __init__(self, values: Iterable[Hashable], labels: Iterable[str] | None = None) -> None:
        self.index: dict[Any, int] = {value: number for number, value in enumerate(dict.fromkeys(values))}
        self.labels = tuple(map(str, self.index) if labels is None else labels)

    def __len__(self) -> int:
        return len(self.labels)


class Places(Names):
    """The places of all boards that can come up. Each keeps its position, however a board numbers it."""

    def __init__(self, labels: Sequence[str]) -> None:
        super().__init__(range(len(labels)), labels)
        self._positions = {label: number for number, label in enumerate(labels)}

    def renumber(self, board: Sequence[str]) -> None:
        """From now on, the game's place `n` is the one labelled `board[n]`."""
        self.index.clear()
        self.index.update((place, self._positions[label]) for place, label in enumerate(board))


def numbered(count: int) -> Names:
    return Names(range(count))


YES_OR_NO = Names((False, True), ("no", "yes"))
