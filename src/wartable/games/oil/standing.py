"""How the players stand, for the charts of a replay."""

from wartable.games.oil.state import State
from wartable.territory.standing import TerritoryStanding


class OilStanding(TerritoryStanding[State]):
    def resume(self, state: State) -> None:
        """The clock has stood still since it was last told the time."""
        state.started = None


STANDING = OilStanding
