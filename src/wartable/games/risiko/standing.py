"""How the players stand, for the charts of a replay."""

from wartable.games.risiko.state import State
from wartable.territory.standing import TerritoryStanding


class RisikoStanding(TerritoryStanding[State]):
    pieces = "tanks"


STANDING = RisikoStanding
