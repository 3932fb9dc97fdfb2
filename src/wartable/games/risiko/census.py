"""What the lab learns of a game."""

from wartable.territory.census import TerritoryCensus


class RisikoCensus(TerritoryCensus):
    board = "The Quadrants"


CENSUS = RisikoCensus
