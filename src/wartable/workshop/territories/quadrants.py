"""The kind `quadrants`."""

from types import MappingProxyType

from wartable.core.parcels import Parcel
from wartable.games.risiko.board import Drawing, drawings
from wartable.games.risiko.layout import Quadrant, quadrants
from wartable.games.risiko.own_drawings import drawn
from wartable.games.risiko.own_quadrants import KIND, Entry, box_of
from wartable.territory.maps.sheet import converted, listed
from wartable.territory.reach import circuits
from wartable.territory.world import links
from wartable.workshop.kind import Data, Kind, Report
from wartable.workshop.words import say


def _drawing(data: Data) -> Drawing:
    """Of one Quadrant."""
    entry = converted(data, Entry)
    entry.check_drawable()
    return drawn(entry).drawing


def _entered(quadrant: Quadrant) -> Data:
    lands = zip(quadrant.territories, drawings()[quadrant.name].capitals, strict=True)
    return {
        "name": quadrant.name,
        "bonus": quadrant.bonus,
        "territories": [{"name": land.name, "at": [*at], "value": land.value} for land, at in lands],
        "borders": [*map(list, quadrant.borders)],
        "lanes": [*map(list, quadrant.lanes)],
        "sides": [*map(list, quadrant.sides)],
    }


def _cautions(entry: Entry) -> list[str]:
    count, both = len(entry.territories), entry.borders + entry.lanes
    against = [(target, source) for source, target in entry.one_way]
    _, *others = circuits(links(count, both, entry.one_way), links(count, both, against))
    notes = []
    if apart := [entry.territories[territory].name for group in others for territory in group]:
        notes.append(say("quadrant.apart", name=entry.name, names=listed(apart)))
    if all(sector == "~" for side in entry.sides for sector in side):
        notes.append(say("quadrant.island", name=entry.name))
    return notes


class Quadrants(Kind):
    id = KIND
    icon = "M3 3h8v8H3zM13 3h8v8h-8zM3 13h8v8H3zM13 13h8v8h-8zM3 8l4-2 4 2M13 18l4-2 4 1"
    tools = MappingProxyType({"drawing": _drawing})

    def starter(self) -> Data:
        return {"quadrants": [*map(_entered, quadrants().values())]}

    def check(self, parcel: Parcel) -> Report:
        entries = box_of(parcel).quadrants
        counts = {"quadrants": len(entries), "territories": sum(len(entry.territories) for entry in entries)}
        return Report(counts, [note for entry in entries for note in _cautions(entry)])
