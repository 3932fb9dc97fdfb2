"""The engine's quick answers agree with its thorough ones."""

from random import Random

import pytest

import wartable
from tests.hexgrid.chains import free_chain
from wartable.core.game import play_of
from wartable.games.banners import movement
from wartable.games.banners.sight import unobstructed
from wartable.hexgrid.bits import layout


@pytest.mark.parametrize("scenario", ["border-ford", "witchmire", "frozen-falls"])
def test_the_flood_lists_the_moves_of_the_full_search_with_the_same_routes(scenario):
    game, random = wartable.new_game("banners", 2, 1, {"scenario": scenario, "max_rounds": 12}), Random(1)
    while seats := game.to_act():
        assert dict(movement.moves(play_of(game))) == dict(movement.every_route(play_of(game)))
        game.apply(seats[0], random.choice(game.legal_actions(seats[0])))


def test_sight_past_units_is_that_of_a_free_chain():
    grid, random = play_of(wartable.new_game("banners", 2, 1)).content.grid, Random(1)
    cells = layout(grid)
    for centre in random.sample(grid.spaces, 10):
        units = random.sample(grid.spaces, 30)
        free = {grid.hexes[space] for space in units}.isdisjoint
        seen = unobstructed(cells, centre, 5, cells.of(units))
        for space in grid.spaces:
            if grid.distances(centre)[space] <= 5:
                chain = free_chain(grid.hexes[centre], grid.hexes[space], lambda at, free=free: free([at]))
                assert bool(seen & cells.bit[space]) == (chain is not None)
