"""Sets of hexes as the bits of one integer, so that a whole frontier takes a step in a few operations."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache, lru_cache
from itertools import compress
from operator import itemgetter
from typing import TypeAlias, TypeVar

from wartable.hexgrid.grid import NOWHERE, Grid, Space

Bits: TypeAlias = int
Item = TypeVar("Item")

_FLAGS = bytes.maketrans(b"01", b"\0\1")
LISTED = 2000


def members(chosen: Bits, items: Iterable[Item]) -> list[Item]:
    """The items whose numbers are among the bits."""
    return list(compress(items, bin(chosen)[:1:-1].encode().translate(_FLAGS)))


class _Bits:
    """On a larger field, a list of each space's bit would take memory by the square."""

    def __init__(self, cells: list[int]) -> None:
        self.cells = cells

    def __getitem__(self, space: Space) -> Bits:
        return 0 if space == NOWHERE else 1 << self.cells[space]


class Layout:
    """A bit for each cell of the rhombus round a field, row by row. A spare column parts the rows."""

    def __init__(self, grid: Grid) -> None:
        self.grid = grid
        qs, rs = zip(*grid.hexes, strict=True)
        west, north = min(qs), min(rs)
        width: int = max(qs) - west + 2
        self.width = width
        cells = [q - west + (r - north) * width for q, r in grid.hexes]
        self.bit: list[Bits] | _Bits = (
            _Bits(cells) if len(cells) > LISTED else [*(1 << cell for cell in cells), 0]
        )
        """By space. `NOWHERE` has none."""
        self.space = [NOWHERE] * (width * (max(rs) - north + 1))
        """By cell."""
        for space, cell in enumerate(cells):
            self.space[cell] = space
        self.rhombus: Bits = int(("0" + "1" * (width - 1)) * (len(self.space) // width), 2)
        self._backwards = itemgetter(*self.space[::-1])
        self.disc = cache(self._disc)

    def of(self, spaces: Iterable[Space]) -> Bits:
        bit, bits = self.bit, 0
        for space in spaces:
            bits |= bit[space]
        return bits

    def spaces(self, bits: Bits) -> list[Space]:
        return members(bits, self.space)

    def few(self, bits: Bits) -> Iterator[Space]:
        """The same from the last, and quicker for a handful."""
        while bits:
            cell = bits.bit_length() - 1
            bits ^= 1 << cell
            yield self.space[cell]

    def lettered(self, letters: str, kinds: str) -> Sequence[Bits]:
        """For each kind, the spaces that have it as their letter."""
        cells = "".join(self._backwards(letters + " ")).encode()
        return [int(cells.translate(_marking(kind)), 2) for kind in kinds]

    def spread(self, bits: Bits) -> Bits:
        """These cells and their neighbours, on the field or off it."""
        east, west = bits | bits << 1, bits | bits >> 1
        return (east | west | west << self.width | east >> self.width) & self.rhombus

    def _disc(self, centre: Space, radius: int) -> Bits:
        """The cells up to so far from the centre."""
        return self.spread(self.disc(centre, radius - 1)) if radius > 0 else self.bit[centre]


@cache
def _marking(kind: str) -> bytes:
    return bytes(b"01"[byte == ord(kind)] for byte in range(256))


layout = lru_cache(maxsize=64)(Layout)
