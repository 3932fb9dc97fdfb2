"""Finds a board among a user's Quadrants, of which few may fit together, or none."""

from collections.abc import Collection, Iterator
from itertools import combinations, islice
from random import Random

from wartable.games.risiko.layout import EAST, NORTH, SOUTH, WEST, Layout, Quadrant, Tile

STARTS = 8
STEPS = 1500
"""A search that has laid so many tiles starts over."""

Edges = tuple[tuple[bool, ...], ...]
"""For each side of a tile, which sectors are land."""
Piece = tuple[Tile, Edges]


def fitted(layout: Layout, stock: Collection[Quadrant], players: int, seed: int) -> Layout | None:
    """A valid board with the tiles that are placed already."""
    if not _can_divide(layout, stock, players):
        return None
    random = Random(seed)
    pieces = [_piece(Tile(quadrant, turns)) for quadrant in stock for turns in range(4)]
    placed = {number: _piece(tile) for number, tile in layout.placed().items()}
    for _ in range(STARTS):
        random.shuffle(pieces)
        steps = 0
        for laid in islice(_layings(layout, placed, pieces), STEPS):
            steps += 1
            if len(laid) == len(layout.tiles):
                board = Layout(layout.width, tuple(laid[number][0] for number in sorted(laid)))
                if board.territory_count() % players == 0 and not board.faults(players):
                    return board
        if steps < STEPS:
            break  # it has tried everything
    return None


def _can_divide(layout: Layout, stock: Collection[Quadrant], players: int) -> bool:
    """Whether any Quadrants for the gaps, fitting or not, give each player as many territories (RM-10)."""
    used, count = {tile.quadrant.name for tile in layout.placed().values()}, layout.territory_count()
    sizes = [len(quadrant.territories) for quadrant in stock if quadrant.name not in used]
    return any((count + sum(more)) % players == 0 for more in combinations(sizes, layout.tiles.count(None)))


def _piece(tile: Tile) -> Piece:
    return tile, tuple(tuple(sector[0] == "L" for sector in tile.side(facing)) for facing in range(4))


def _layings(layout: Layout, laid: dict[int, Piece], pieces: list[Piece]) -> Iterator[dict[int, Piece]]:
    """Depth first, every way to lay more tiles without land facing sea."""
    yield laid
    gap = next((number for number in range(len(layout.tiles)) if number not in laid), None)
    if gap is None:
        return
    width, first = layout.width, gap - gap % layout.width
    around = {
        NORTH: gap - width,
        EAST: first + (gap + 1) % width,
        SOUTH: gap + width,
        WEST: first + (gap - 1) % width,
    }
    wanted = [(side, laid[near][1][side - 2][::-1]) for side, near in around.items() if near in laid]
    used = {tile.quadrant.name for tile, _ in laid.values()}
    for piece in pieces:
        if piece[0].quadrant.name not in used and all(piece[1][side] == edge for side, edge in wanted):
            yield from _layings(layout, {**laid, gap: piece}, pieces)
