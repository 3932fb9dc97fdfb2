"""What the lab learns of a game."""

from collections.abc import Iterable, Sequence

from wartable.core.actions import Seat
from wartable.core.play import Event
from wartable.territory.census import TerritoryCensus


class OilCensus(TerritoryCensus):
    def order(self, events: Iterable[Event]) -> Sequence[Seat]:
        """That of the first turn's Military steps. It is rolled anew in each turn."""
        return next((values["order"] for key, values, _ in events if key == "event.order"), ())


CENSUS = OilCensus
