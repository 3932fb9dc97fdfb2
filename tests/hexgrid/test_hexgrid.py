from collections import Counter
from fractions import Fraction
from itertools import pairwise, product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.hexgrid.chains import free_chain
from wartable.hexgrid import dice
from wartable.hexgrid.coordinates import ORIGIN, STEPS, Hex, opposite
from wartable.hexgrid.grid import NOWHERE, Grid
from wartable.hexgrid.paths import cheapest
from wartable.hexgrid.sight import line, obstruction

hexes = st.sampled_from(ORIGIN.within(7))
DIE = dice.Die(("hit", "hit", "hit", "shield", "shield", "blank"))


def crossed(start, end, shift=0):
    return [set(stretch.hexes) for stretch in line(start, end, shift)]


def test_hexes_are_named_as_in_a_spreadsheet():
    labels = [Hex.from_offset(*at).label() for at in [(0, 0), (2, 3), (25, 0), (26, 9)]]
    assert labels == ["A1", "C4", "Z1", "AA10"]


def test_directions_run_clockwise_from_east():
    assert [Hex(1, 0).turned(sixths) for sixths in range(6)] == list(STEPS)
    assert all(Hex(*STEPS[way]).plus(STEPS[opposite(way)]) == ORIGIN for way in range(6))


def test_a_grid_knows_its_edges_and_its_stacked_spaces():
    grid = Grid([(0, 0), (1, 0), (1, 0)], [0, 9, 1])
    assert grid.ahead[0] == (1, *[NOWHERE] * 5)
    assert grid.around[0] == (2, 1)
    assert grid.direction(1, 0) == 3
    assert [grid.name(space) for space in grid.spaces] == ["A1", "B1/9", "B1/1"]
    assert grid.find(" b1/9") == 1
    with pytest.raises(ValueError, match="no hex 'Z9'"):
        grid.find("Z9")


def test_distance_is_counted_straight_over_gaps():
    grid = Grid([(-1, 0), (0, -1), (1, -1), (1, 0), (5, 5)], [0] * 5)
    assert grid.distances(0)[3] == 2


def test_the_cheapest_route_may_be_the_longer_and_keeps_to_its_budget():
    roads = {"a": [("d", 5), ("b", 1)], "b": [("c", 1)], "c": [("d", 1)], "d": [("e", 3)], "e": []}
    routes = cheapest(["a"], roads.get, budget=5)
    assert routes.costs == {"a": 0, "b": 1, "c": 2, "d": 3}
    assert routes.path("d") == ["a", "b", "c", "d"]


def test_a_line_along_an_edge_has_both_hexes_and_a_shifted_one_has_one():
    assert crossed(ORIGIN, Hex(1, 1))[1] == {(1, 0), (0, 1)}
    assert crossed(ORIGIN, Hex(1, 1), 0.001)[1] == {(0, 1)}
    assert crossed(ORIGIN, Hex(1, 1), -0.001)[1] == {(1, 0)}
    assert not obstruction(ORIGIN, Hex(1, 1), lambda at: at == (1, 0))
    assert obstruction(ORIGIN, Hex(1, 1), lambda at: True) == ((0, 1), (1, 0))


def test_a_hex_touched_only_at_a_corner_is_not_crossed():
    assert crossed(ORIGIN, Hex(4, 1)) == [{at} for at in [(0, 0), (1, 0), (2, 0), (2, 1), (3, 1), (4, 1)]]


@given(hexes, hexes, st.sampled_from([0, 0.001]))
def test_a_line_is_the_same_from_either_end_and_has_no_gap(start, end, shift):
    assert crossed(start, end, shift) == crossed(end, start, -shift)[::-1]
    stretches = line(start, end, shift)
    assert (stretches[0].enter, stretches[-1].leave) == (0, 1)
    for one, following in pairwise(stretches):
        assert one.leave == pytest.approx(following.enter)
        assert one.hexes[0].distance(following.hexes[0]) == 1


def test_a_chain_goes_round_a_taken_hex_only_if_it_gets_no_longer():
    assert free_chain(ORIGIN, Hex(1, 1), lambda at: at != (1, 0)) == [(0, 1)]
    assert free_chain(ORIGIN, Hex(2, 0), lambda at: at != (1, 0)) is None
    assert free_chain(ORIGIN, Hex(1, 0), lambda at: False) == []


def test_wound_odds_agree_with_counting_every_roll():
    rolls = [DIE.symbols(roll) for roll in product(range(1, 7), repeat=5)]
    counted = Counter(max(0, roll[:3].count("hit") - roll[3:].count("shield")) for roll in rolls)
    assert dice.wound_odds(DIE, 3, 2, "hit") == tuple(Fraction(counted[n], 6**5) for n in range(4))


def test_odds_can_be_capped_summed_and_averaged():
    hits = dice.count_odds(DIE, 2, "hit")
    assert dice.capped(hits, 1) == (Fraction(1, 4), Fraction(3, 4))
    assert dice.at_least(hits, 2) == Fraction(1, 4)
    assert dice.mean(hits) == 1
