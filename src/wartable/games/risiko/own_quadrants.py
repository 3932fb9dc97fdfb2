"""The data of a parcel of the kind `quadrants`. See docs/workshop/territory-maps.md."""

from typing import Annotated

from msgspec import Meta, Struct

from wartable.core.errors import quoted
from wartable.core.parcels import Parcel, Picture
from wartable.formats.words import need, say
from wartable.games.risiko.board import SIDE
from wartable.games.risiko.layout import QUADRANTS_ON_A_BOARD, SECTORS
from wartable.territory.maps.sheet import Spot, check_graph, check_names, converted, tidy
from wartable.territory.world import Count, Name, Pair

KIND = "quadrants"
MOST_QUADRANTS = 24
MOST_TERRITORIES = 24
LONGEST_NAME = 24
SIDES = ("north", "east", "south", "west")

Sector = Annotated[str, Meta(pattern=r"\A(~|[Lc](0|[1-9][0-9]?))\Z")]
Side = Annotated[tuple[Sector, ...], Meta(min_length=SECTORS, max_length=SECTORS)]
Pairs = Annotated[tuple[Pair, ...], Meta(max_length=300)]


class Entry(Struct, frozen=True, forbid_unknown_fields=True):
    """One Quadrant."""

    name: Name
    bonus: Count
    territories: Annotated[tuple[Spot, ...], Meta(max_length=MOST_TERRITORIES)]
    borders: Pairs
    sides: tuple[Side, Side, Side, Side]
    lanes: Pairs = ()
    one_way: Pairs = ()
    picture: Picture | None = None

    def check_drawable(self) -> None:
        check_graph(self.territories, self.borders + self.lanes + self.one_way, (SIDE, SIDE))
        for name, side in zip(SIDES, self.sides, strict=True):
            known = all(int(sector[1:] or 0) < len(self.territories) for sector in side)
            need(known, f"quadrant.stray.{name}")

    def check(self) -> None:
        fits = len(self.name) <= LONGEST_NAME and not set(self.name) & set(",/:") and tidy(self.name) != "-"
        need(fits, "quadrant.name", n=LONGEST_NAME)
        check_names((spot.name for spot in self.territories), "territory")
        self.check_drawable()


class Box(Struct, frozen=True, forbid_unknown_fields=True):
    quadrants: Annotated[tuple[Entry, ...], Meta(max_length=MOST_QUADRANTS)]


def box_of(parcel: Parcel) -> Box:
    box = converted(parcel.data, Box)
    check_names((entry.name for entry in box.quadrants), "quadrant")
    for entry in box.quadrants:
        try:
            entry.check()
        except ValueError as error:
            raise ValueError(say("quadrant.in", name=quoted(entry.name), cause=error)) from None
    count = len(box.quadrants)
    need(count >= QUADRANTS_ON_A_BOARD, "quadrant.fewest", least=QUADRANTS_ON_A_BOARD, n=count)
    return box
