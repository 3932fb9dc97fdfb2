"""Turns a view into an array, by a description of the view's form.

A description is a tree of nodes. Each leaf owns one slice of the array, named by its path, with an axis for
every `Rows` or `By` above it. The tree is bound once into closures, which add a view's values to zeros.
"""

from __future__ import annotations

from collections.abc import Callable
from math import prod
from operator import itemgetter
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from wartable.env.names import Names, numbered

Array: TypeAlias = NDArray[np.float32]
Writer: TypeAlias = Callable[[Any, int, Any], None]
"""Takes the array's memory, the row that the axes above have chosen, and a value of the view."""

LARGEST = 2**24
"""Up to here, every whole number is a float32."""
OVERFLOW = 0
"""The entry that counts what found no room: rows past a table's end, and unknown names."""


class Part(NamedTuple):
    """One named slice of an observation."""

    slice: slice
    axes: tuple[tuple[str, ...], ...]
    """The labels along each axis."""
    low: int
    high: int

    @property
    def shape(self) -> tuple[int, ...]:
        return tuple(map(len, self.axes))

    def of(self, observation: Array) -> Array:
        """This part of an observation, or of a batch of them, in its own shape."""
        return observation[..., self.slice].reshape(observation.shape[:-1] + self.shape)


class Site(NamedTuple):
    """Where in a description a node stands."""

    layout: Layout
    name: str
    axes: tuple[Names, ...] = ()
    summed: bool = False

    def named(self, name: str) -> Site:
        return self._replace(name=f"{self.name}.{name}" if self.name else name)

    def along(self, names: Names) -> Site:
        return self._replace(axes=(*self.axes, names))

    def reserve(self, low: int, high: int) -> int:
        """Take the next free entries for a leaf, and give the first."""
        layout, axes = self.layout, tuple(axis.labels for axis in self.axes)
        assert self.name not in layout.parts, f"two parts are called {self.name}"
        start, layout.size = layout.size, layout.size + prod(map(len, axes))
        layout.parts[self.name] = Part(slice(start, layout.size), axes, low, LARGEST if self.summed else high)
        return start


class Layout:
    """The parts of an observation, in order."""

    def __init__(self) -> None:
        self.size = 0
        self.parts: dict[str, Part] = {}
        Site(self, "overflow").reserve(0, LARGEST)

    def add(self, name: str, node: Node) -> Writer:
        return node.bind(Site(self, name))

    def bounds(self) -> tuple[Array, Array]:
        low, high = np.zeros((2, self.size), np.float32)
        for part in self.parts.values():
            low[part.slice], high[part.slice] = part.low, part.high
        return low, high


class Node:
    def bind(self, site: Site) -> Writer:
        raise NotImplementedError


class Number(Node):
    """The number itself."""

    def __init__(self, low: int = -LARGEST, high: int = LARGEST) -> None:
        self.low, self.high = low, high

    def bind(self, site: Site) -> Writer:
        start = site.reserve(self.low, self.high)

        def write(out: Any, row: int, value: float) -> None:
            out[start + row] += value

        return write


NUMBER = Number()
FLAG = Number(0, 1)


class OneOf(Node):
    """A 1 at the value's position. `None`, and the value `blank`, leave all at 0."""

    def __init__(self, names: Names, blank: object = None) -> None:
        self.names, self.blank = names, blank

    def bind(self, site: Site) -> Writer:
        start, width = site.along(self.names).reserve(0, 1), len(self.names)
        index, blanks = self.names.index, (None, self.blank)

        def write(out: Any, row: int, value: object) -> None:
            if value in index:
                out[start + row * width + index[value]] += 1
            elif value not in blanks:
                out[OVERFLOW] += 1

        return write


class Record(Node):
    """A dict, with a node for each key. A value that is missing, or `None`, leaves zeros."""

    def __init__(self, **fields: Node) -> None:
        self.fields = fields

    def bind(self, site: Site) -> Writer:
        numbers, others = [], []
        for key, node in self.fields.items():
            if isinstance(node, Number):  # most leaves are, and this saves a call for each
                numbers.append((key, site.named(key).reserve(node.low, node.high)))
            else:
                others.append((key, node.bind(site.named(key))))

        def write(out: Any, row: int, record: dict[str, Any]) -> None:
            get = record.get
            for key, start in numbers:
                if value := get(key):
                    out[start + row] += value
            for key, inner in others:
                if (value := get(key)) or value == 0:
                    inner(out, row, value)

        return write


class Rows(Node):
    """A list with a row for each position, or a dict with a row for each key."""

    def __init__(self, names: Names | int, node: Node) -> None:
        self.names, self.node = numbered(names) if isinstance(names, int) else names, node

    def bind(self, site: Site) -> Writer:
        if isinstance(self.node, Number):
            return self._bind_numbers(site.along(self.names).reserve(self.node.low, self.node.high))
        inner, index, count = self.node.bind(site.along(self.names)), self.names.index, len(self.names)

        def write(out: Any, row: int, values: Any) -> None:
            first = row * count
            for key, value in values.items() if type(values) is dict else enumerate(values):
                if key not in index:
                    out[OVERFLOW] += 1
                elif value is not None:
                    inner(out, first + index[key], value)

        return write

    def _bind_numbers(self, start: int) -> Writer:
        index, count = self.names.index, len(self.names)

        def write(out: Any, row: int, values: Any) -> None:
            first = start + row * count
            for key, value in values.items() if type(values) is dict else enumerate(values):
                if value:
                    if key in index:
                        out[first + index[key]] += value
                    else:
                        out[OVERFLOW] += 1

        return write


class By(Node):
    """A record or a tuple, in the row that its own entry `key` names. With `None` or `blank`, in none."""

    def __init__(self, key: str | int, names: Names, node: Node, blank: object = None) -> None:
        self.key, self.names, self.node, self.blank = key, names, node, blank

    def bind(self, site: Site) -> Writer:
        inner, index, count = self.node.bind(site.along(self.names)), self.names.index, len(self.names)
        key, blanks = self.key, (None, self.blank)

        def write(out: Any, row: int, record: Any) -> None:
            value = record.get(key) if type(record) is dict else record[key]
            if value in index:
                inner(out, row * count + index[value], record)
            elif value not in blanks:
                out[OVERFLOW] += 1

        return write


class Each(Node):
    """A list of any length, as the sum of its items."""

    def __init__(self, node: Node) -> None:
        self.node = node

    def bind(self, site: Site) -> Writer:
        inner = self.node.bind(site._replace(summed=True))

        def write(out: Any, row: int, values: Any) -> None:
            for value in values:
                inner(out, row, value)

        return write


class Via(Node):
    """What a function makes of the value."""

    def __init__(self, function: Callable[[Any], object], node: Node) -> None:
        self.function, self.node = function, node

    def bind(self, site: Site) -> Writer:
        function, inner = self.function, self.node.bind(site)
        return lambda out, row, value: inner(out, row, function(value))


class Several(Node):
    """The same value in several ways, some under names of their own."""

    def __init__(self, *nodes: Node, **named: Node) -> None:
        self.nodes, self.named = nodes, named

    def bind(self, site: Site) -> Writer:
        writers = [node.bind(site) for node in self.nodes]
        writers += [node.bind(site.named(name)) for name, node in self.named.items()]

        def write(out: Any, row: int, value: Any) -> None:
            for inner in writers:
                inner(out, row, value)

        return write


class Remembered(Node):
    """A large value that seldom changes, and so is seldom encoded."""

    def __init__(self, node: Node) -> None:
        self.node = node

    def bind(self, site: Site) -> Writer:
        assert not site.axes, "only a value outside all rows has a stretch of the array to itself"
        start, inner = site.layout.size, self.node.bind(site)
        stretch, last, numbers = slice(start, site.layout.size), None, memoryview(b"").cast("f")

        def write(out: Any, row: int, value: Any) -> None:
            nonlocal last, numbers
            if value == last:
                out[stretch] = numbers
            else:
                inner(out, row, value)
                last, numbers = value, memoryview(out[stretch].tobytes()).cast("f")

        return write


def at(key: str | int, node: Node) -> Node:
    """One entry of a record or a tuple."""
    return Via(itemgetter(key), node)


def bag(names: Names) -> Node:
    """A list, as how often it holds each value."""
    return Each(OneOf(names))


def ranked(names: Names) -> Node:
    """A list without repeats, as each value's place in it, counted from 1."""
    return Via(lambda values: {value: place for place, value in enumerate(values, 1)}, Rows(names, NUMBER))


def maybe(node: Node) -> Node:
    """A value for which `None` and 0 differ. The flag `given` tells them apart."""
    return Several(node, given=Via(lambda _: 1, FLAG))
