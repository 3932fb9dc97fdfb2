"""What games of territories tell the lab."""

from collections.abc import Iterable, Sequence
from typing import Any

from wartable.core.actions import Seat
from wartable.core.census import Census, Picture, Shape
from wartable.core.play import Event
from wartable.territory.world import World


def world_picture(world: World, name: str) -> Picture:
    frames = ["matrix({} {} {} {} {} {})".format(*region.frame) for region in world.regions]
    places = [
        Shape(land.name, land.outline, land.capital, land.name, frames[land.region])
        for land in world.territories
    ]
    coasts = [
        Shape(region.name, region.coast, region.label, transform=frame)
        for region, frame in zip(world.regions, frames, strict=True)
    ]
    return Picture(name, (0, 0, *world.size), places, coasts)


class TerritoryCensus(Census[Any, World]):
    """For a state with `owners`, whose turns go round the table from the seat `first`."""

    board = "The world"

    def picture(self) -> Picture:
        own = self.play.rules.options.get("map")
        return world_picture(self.play.content, own.name if own else self.board)

    def holders(self) -> Sequence[Seat]:
        owners: list[Seat] = self.play.state.owners
        return owners

    def order(self, events: Iterable[Event]) -> Sequence[Seat]:
        return self.round_the_table(self.play.state.first)
