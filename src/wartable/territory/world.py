"""A map: territories in regions, their borders, and how to draw them."""

from collections import Counter
from collections.abc import Callable, Iterable
from functools import cached_property
from typing import Annotated, Any, Literal, TypeAlias, TypeVar

from msgspec import Meta, Struct

from wartable.core.errors import quoted, require
from wartable.core.parcels import Picture

MAX_TERRITORIES = 2000
MAX_REGIONS = 200

TerritoryId: TypeAlias = int
Point: TypeAlias = tuple[int, int]
Pair: TypeAlias = tuple[TerritoryId, TerritoryId]
Name: TypeAlias = Annotated[str, Meta(max_length=100)]
Count: TypeAlias = Annotated[int, Meta(ge=0, le=1000)]
Derived = TypeVar("Derived")


class Territory(Struct, frozen=True):
    name: Name
    abbreviation: Name
    value: Count
    region: int
    capital: Point
    """On the board."""
    outline: str
    """An SVG path in its region's own frame."""


class Region(Struct, frozen=True):
    name: Name
    bonus: Count
    label: Point
    """On the board."""
    frame: tuple[int, int, int, int, int, int] = (1, 0, 0, 1, 0, 0)
    """The SVG matrix from the region's own drawing to the board."""
    coast: str = ""
    lanes: tuple[str, ...] = ()


class Route(Struct, frozen=True):
    """A drawn line for a border that the outlines do not show."""

    ends: tuple[TerritoryId, TerritoryId]
    kind: Literal["sea", "land", "one-way"]
    path: str
    exits: tuple[Point, ...] = ()
    """For a border round the back of the world, where each end's half leaves the board."""


class Plate(Struct, frozen=True):
    """A picture under the territories, in a region's frame."""

    region: int
    size: Point
    picture: Picture


class Look(Struct, frozen=True):
    """How a user's map is shown."""

    title: Name
    unit: float
    """The size of counters and lines."""
    plates: tuple[Plate, ...] = ()


def links(
    count: int, borders: Iterable[Pair], one_way: Iterable[Pair] = ()
) -> tuple[tuple[TerritoryId, ...], ...]:
    """Where the borders lead from each territory."""
    near: list[set[TerritoryId]] = [set() for _ in range(count)]
    for one, other in borders:
        near[one].add(other)
        near[other].add(one)
    for source, target in one_way:
        near[source].add(target)
    return tuple(tuple(sorted(ids)) for ids in near)


class _Extras(Struct, frozen=True, kw_only=True):
    """What only users' maps have. As keywords, they let a game's map add fields without defaults."""

    one_way: tuple[Pair, ...] = ()
    """Borders that lead only from the first territory to the second."""
    look: Look | None = None


class World(_Extras, frozen=True, dict=True):
    size: Point
    regions: Annotated[tuple[Region, ...], Meta(min_length=1, max_length=MAX_REGIONS)]
    territories: Annotated[tuple[Territory, ...], Meta(min_length=1, max_length=MAX_TERRITORIES)]
    borders: tuple[tuple[TerritoryId, TerritoryId], ...]
    routes: tuple[Route, ...]

    def __post_init__(self) -> None:
        ids = range(len(self.territories))
        pairs = (*self.borders, *self.one_way, *(route.ends for route in self.routes))
        require(all(a in ids and b in ids and a != b for a, b in pairs), "a border joins no two territories")
        used = {territory.region for territory in self.territories}
        require(used == set(range(len(self.regions))), "a region is unknown or empty")

    @cached_property
    def neighbours(self) -> tuple[tuple[TerritoryId, ...], ...]:
        """Where armies can go from each territory."""
        return links(len(self.territories), self.borders, self.one_way)

    @cached_property
    def approaches(self) -> tuple[tuple[TerritoryId, ...], ...]:
        """From where armies can come to each territory."""
        return links(len(self.territories), self.borders, [(to, start) for start, to in self.one_way])

    @cached_property
    def members(self) -> tuple[tuple[TerritoryId, ...], ...]:
        """Each region's territories."""
        return tuple(
            tuple(number for number, land in enumerate(self.territories) if land.region == region)
            for region in range(len(self.regions))
        )

    @cached_property
    def surroundings(self) -> tuple[tuple[TerritoryId, ...], ...]:
        """Each region's territories, with those from which it can be entered."""
        return tuple(
            tuple(sorted({near for land in members for near in (land, *self.approaches[land])}))
            for members in self.members
        )

    def derived(self, make: "Callable[[World], Derived]") -> Derived:
        """What the function makes of this map. It is called only once."""
        try:
            made: Derived = self._derived[make]
        except KeyError:
            made = self._derived[make] = make(self)
        return made

    def find(self, name: Any) -> TerritoryId:
        """The territory with this name, abbreviation or number, in any letter case."""
        found = self._index.get(str(name).strip().casefold())
        if found is None:
            raise ValueError(f"there is no territory {quoted(name)}")
        return found

    @cached_property
    def _derived(self) -> dict[object, Any]:
        return {}

    @cached_property
    def _index(self) -> dict[str, TerritoryId]:
        """A name outranks an abbreviation, and that a number. One that is shared finds nothing."""
        index = {str(number): number for number in range(len(self.territories))}
        for field in ("abbreviation", "name"):
            words = [getattr(land, field).casefold() for land in self.territories]
            counts = Counter(words)
            index |= {word: number for number, word in enumerate(words) if counts[word] == 1}
        return index
