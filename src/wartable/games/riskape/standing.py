"""How the players stand, for the charts of a replay."""

from wartable.games.riskape.state import State
from wartable.territory.standing import TerritoryStanding


class CampaignStanding(TerritoryStanding[State]):
    pieces = "tokens"
    counted_in = "tokens"


STANDING = CampaignStanding
