"""How the players stand, for the charts of a replay."""

from wartable.core.standing import Figures, Standing, View, column
from wartable.games.banners.battlefield import Battlefield
from wartable.games.banners.state import State
from wartable.hexgrid.standing import ground


class BannersStanding(Standing[State, Battlefield]):
    def figures(self, view: View, content: Battlefield) -> Figures:
        standing = [unit for unit in view["units"] if unit["at"] is not None]
        seats = range(len(view["players"]))
        armies = [[unit["at"] for unit in standing if unit["seat"] == seat] for seat in seats]
        return {
            "ground": ground(content.grid, armies),
            "crystals": [len(row["crystals"]) for row in view["players"]],
            "points": column(view, "strength"),
        }


STANDING = BannersStanding
