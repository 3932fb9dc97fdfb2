"""What the lab learns of a game."""

from wartable.territory.census import TerritoryCensus

CENSUS = TerritoryCensus
