"""Sets of spaces and of stances as the bits of a number, on which a wave of steps is a few shifts."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from typing import TypeVar

from wartable.hexgrid.bits import Bits
from wartable.hexgrid.grid import Space

Item = TypeVar("Item")
Key = TypeVar("Key")
OFTEN = 8
"""From so many steps with one shift, it is tried from any spaces."""
_UP_TO = [b"1" * (most + 1) + b"0" * (255 - most) for most in range(256)]


def bits(numbers: Iterable[int]) -> Bits:
    found = 0
    for number in numbers:
        found |= 1 << number
    return found


def few_members(chosen: Bits, items: Sequence[Item]) -> list[Item]:
    """As `members`, and faster where the bits are few."""
    found = []
    while chosen:
        lowest = chosen & -chosen
        found.append(items[lowest.bit_length() - 1])
        chosen ^= lowest
    return found


def up_to(distances: bytes, most: int) -> Bits:
    """The spaces that are at most so far."""
    return int(distances.translate(_UP_TO[most])[::-1], 2) if most >= 0 else 0


class Table(dict[Key, Item]):
    """Works out each entry when it is first asked for."""

    def __init__(self, work_out: Callable[[Key], Item]) -> None:
        self.work_out = work_out

    def __missing__(self, key: Key) -> Item:
        self[key] = found = self.work_out(key)
        return found


class Recent(Table[Key, Item]):
    """Forgets all when it is full. That is faster to read than a cache which keeps the order of use."""

    def __init__(self, work_out: Callable[[Key], Item], most: int) -> None:
        self.work_out, self.most = work_out, most

    def __missing__(self, key: Key) -> Item:
        if len(self) >= self.most:
            self.clear()
        self[key] = found = self.work_out(key)
        return found


class Spread:
    """Takes a step from many spaces at once. Steps with one difference between their spaces are one shift."""

    def __init__(self, width: int, steps: Iterable[tuple[Bits, int, int]]) -> None:
        """Each is the spaces from which it can be taken, what it adds to a space's number, and its cost."""
        sources = defaultdict[int, Bits](int)
        for starts, gap, cost in steps:
            sources[gap] |= starts << width * (cost - 1)
        lanes = range(0, max([1, *map(int.bit_length, sources.values())]), width)
        self._copies, self._lift = bits(lanes), -min([0, *sources])
        self._all = [(starts, gap + self._lift) for gap, starts in sources.items()]
        self._usual = [shift for shift in self._all if shift[0].bit_count() >= OFTEN]
        self._unusual = 0
        for starts, _ in set(self._all) - set(self._usual):
            for lane in lanes:
                self._unusual |= starts >> lane

    def step(self, spaces: Bits) -> Bits:
        """Where the steps lead, in a lane of bits for each cost from 1."""
        copies, found = spaces * self._copies, 0
        for starts, shift in self._all if spaces & self._unusual else self._usual:
            found |= (copies & starts) << shift
        return found >> self._lift


class Pairs:
    """Numbers the stances of two hexes: a lane of bits for each difference between the two spaces."""

    def __init__(self, partners: Sequence[Iterable[Space]]) -> None:
        width, lower = len(partners), defaultdict[int, Bits](int)
        for space, others in enumerate(partners):
            for other in others:
                if other > space:
                    lower[other - space] |= 1 << space
        self._lanes = [(gap, spaces, lane * width) for lane, (gap, spaces) in enumerate(lower.items())]
        self.stances: list[tuple[Space, ...]] = [(at, at + gap) for gap in lower for at in range(width)]
        """By number. Those that no figure can take are never among the bits."""

    def between(self, one: Bits, other: Bits) -> Bits:
        """The stances with one end in each set."""
        found = 0
        for gap, spaces, lane in self._lanes:
            found |= ((one & other >> gap | other & one >> gap) & spaces) << lane
        return found
