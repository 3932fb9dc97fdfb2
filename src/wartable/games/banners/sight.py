"""What hides two hexes from each other (BB-40, BB-41)."""

from collections.abc import Sequence

from wartable.games.banners.bits import Bits, Layout, layout
from wartable.games.banners.state import Banners
from wartable.games.banners.terrain import screen
from wartable.hexgrid.grid import Space


def blockers(play: Banners, one: Space, other: Space) -> tuple[Sequence[Space], str | None]:
    """The hexes that hide the two from each other, with the rule: terrain first, then units."""
    grid = play.content.grid
    from_one, from_other = grid.distances(one), grid.distances(other)
    if from_one[other] <= 1:
        return (), None
    if hidden := screen(grid, play.content.terrain, one, other):
        return hidden, "BB-41"
    cells = layout(grid)
    if is_clear(cells, one, other, cells.of(play.state.at)):
        return (), None
    return [
        space
        for space in play.state.at
        if space >= 0 and from_one[space] + from_other[space] == from_one[other] and one != space != other
    ], "BB-40"


def is_clear(cells: Layout, one: Space, other: Space, units: Bits) -> bool:
    """Whether some shortest chain of hexes between the two is free of these units."""
    front = cells.bit[one]
    for left in range(cells.grid.distances(one)[other] - 1, 0, -1):
        front = cells.spread(front) & cells.disc(other, left) & ~units
    return front != 0
