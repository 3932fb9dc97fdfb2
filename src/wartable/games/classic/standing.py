"""How the players stand, for the charts of a replay."""

from wartable.territory.standing import TerritoryStanding

STANDING = TerritoryStanding
