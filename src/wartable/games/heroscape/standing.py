"""How the sides stand, for the charts of a replay."""

from wartable.core.standing import Figures, Standing, View
from wartable.games.heroscape.state import SIDES, Content, State
from wartable.hexgrid.grid import Space
from wartable.hexgrid.standing import ground


class HeroscapeStanding(Standing[State, Content]):
    def figures(self, view: View, content: Content) -> Figures:
        armies: list[list[Space]] = [[] for _ in SIDES]
        for unit in view["units"]:
            for figure in unit["figures"]:
                armies[unit["side"]] += view["stances"][figure]
        return {"ground": ground(content.terrain.grid, armies), "points": view["scores"]}


STANDING = HeroscapeStanding
