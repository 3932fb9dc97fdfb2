"""How the players of a game of territories stand."""

from wartable.core.game_type import S
from wartable.core.standing import Figures, Measure, Standing, View, column
from wartable.territory.world import World


class TerritoryStanding(Standing[S, World]):
    pieces: Measure = "armies"
    counted_in = "armies"
    """The field of a player's row in the view."""

    def figures(self, view: View, content: World) -> Figures:
        return {"territories": column(view, "territories"), self.pieces: column(view, self.counted_in)}
