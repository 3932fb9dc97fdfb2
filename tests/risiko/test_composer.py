import pytest

from wartable.games.risiko import fitting
from wartable.games.risiko.composer import composer
from wartable.games.risiko.layout import Layout, parse_layout, quadrants


@pytest.mark.parametrize("layout", ["Tau:1,-,-/-,-,-", "Tau:1,-/-,-/-,-"])
def test_filling_the_rest_keeps_the_shape_and_the_placed_quadrants(layout):
    verdict = composer({"players": 5, "layout": layout, "fill": 1})
    assert verdict["faults"] == parse_layout(verdict["layout"]).faults(5) == []
    assert verdict["layout"].startswith("Tau:1,")
    assert verdict["layout"].count("/") == layout.count("/")


def test_a_board_that_cannot_be_filled_says_so():
    verdict = composer({"players": 4, "layout": "Alfa:0,Delta:1,-/-,-,-", "fill": 1})
    assert "no Quadrants were found" in verdict["faults"][-1]["text"]
    assert verdict["clashes"]


def test_a_dropped_quadrant_is_turned_to_fit():
    verdict = composer({"players": 4, "layout": "Alfa:0,Delta:1,Sigma:0/Tau:2,Omega:1,Epsilon:2", "fit": 1})
    assert verdict["faults"] == []


def test_no_board_is_searched_for_among_quadrants_that_cannot_divide(monkeypatch):
    six, empty = [*quadrants().values()][:6], Layout(3, (None,) * 6)
    assert fitting.fitted(empty, six, 4, 0).territory_count() == 48
    monkeypatch.delattr(fitting, "_layings")
    assert fitting.fitted(empty, six, 5, 0) is None
