"""What the lab learns of a game."""

from collections.abc import Iterable, Sequence

from wartable.core.actions import Seat
from wartable.core.census import Census, Picture
from wartable.core.play import Event
from wartable.games.vikings.box import England
from wartable.games.vikings.factions import SIDES
from wartable.games.vikings.state import State, seats_of
from wartable.territory.census import world_picture


class VikingsCensus(Census[State, England]):
    def picture(self) -> Picture:
        return world_picture(self.play.content, "England")

    def holders(self) -> Sequence[Seat]:
        """Allies win together, so a side's first seat stands for it."""
        seats = {side: seats_of(self.play, side)[0] for side in SIDES}
        return [seats[side] for side in self.play.state.control]

    def order(self, events: Iterable[Event]) -> Sequence[Seat]:
        return list(dict.fromkeys(values["seat"] for key, values, _ in events if key == "event.turn"))

    def sides(self, seat: Seat) -> Sequence[str]:
        return [side.capitalize() for side in SIDES if seat in seats_of(self.play, side)]


CENSUS = VikingsCensus
