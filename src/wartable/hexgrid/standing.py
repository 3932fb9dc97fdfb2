"""How much ground the sides of a game on hexes hold."""

from collections.abc import Collection, Sequence

from wartable.hexgrid.grid import Grid, Space


def ground(grid: Grid, armies: Sequence[Collection[Space]]) -> list[int]:
    """For each army, the spaces that are fewer hexes from one of its figures than from any other army's."""
    held = [0] * len(armies)
    fronts = [set(spaces) for spaces in armies]
    reached: set[Space] = set()
    while any(fronts):
        for side, front in enumerate(fronts):
            held[side] += len(front.difference(*fronts[:side], *fronts[side + 1 :]))
        reached.update(*fronts)
        fronts = [{near for space in front for near in grid.around[space]} - reached for front in fronts]
    return held
