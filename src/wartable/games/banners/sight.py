"""What hides two hexes from each other (BB-40, BB-41)."""

from collections.abc import Sequence

from wartable.games.banners.state import Banners
from wartable.games.banners.terrain import screen
from wartable.hexgrid.bits import Bits, Layout, layout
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
    if unobstructed(cells, one, from_one[other], cells.of(play.state.at)) & cells.bit[other]:
        return (), None
    return [
        space
        for space in play.state.at
        if space >= 0 and from_one[space] + from_other[space] == from_one[other] and one != space != other
    ], "BB-40"


def unobstructed(cells: Layout, centre: Space, radius: int, units: Bits) -> Bits:
    """The hexes so near the centre to which some shortest chain of hexes is free of these units."""
    found = front = cells.bit[centre]
    for inner in range(radius):
        front = cells.spread(front) & ~cells.disc(centre, inner)
        found |= front
        front &= ~units
    return found
