"""The data of a parcel of the kind `territory-map`. See docs/workshop/territory-maps.md."""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import Annotated, Literal, TypeAlias, TypeVar

import msgspec
from msgspec import Meta, Struct

from wartable.core.datafiles import DataFile
from wartable.core.errors import quoted, require
from wartable.core.parcels import Parcel, Picture
from wartable.territory.world import MAX_REGIONS, MAX_TERRITORIES, Count, Name, Pair, Point

KIND = "territory-map"
FEWEST_TERRITORIES = 4
MAX_BORDERS = 10_000
MAX_NEIGHBOURS = 100
MAX_SIDE = 20_000

T = TypeVar("T")
Side: TypeAlias = Annotated[int, Meta(ge=200, le=MAX_SIDE)]
Pairs: TypeAlias = Annotated[tuple[Pair, ...], Meta(max_length=MAX_BORDERS)]
Outline: TypeAlias = Annotated[
    str, Meta(pattern=r"\A(M[0-9]{1,5} [0-9]{1,5}(L[0-9]{1,5} [0-9]{1,5}){2,}Z)*\Z", max_length=100_000)
]
Value: TypeAlias = Annotated[int, Meta(ge=1, le=1000)]
Ground: TypeAlias = Literal[
    "plains", "forest", "hills", "tundra", "swamp", "jungle", "volcanic", "wasteland", "marr"
]
General: TypeAlias = Literal["Jandar", "Utgar", "Ullar", "Vydar", "Einar", "Aquilla", "Valkrill", "Marr"]


class Continent(Struct, frozen=True, forbid_unknown_fields=True):
    name: Name
    bonus: Count


class Spot(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """A territory, wherever it is entered."""

    name: Name
    at: Point
    value: Value | None = None
    outline: Outline = ""
    """Its shape on the picture."""


class Land(Spot, frozen=True):
    continent: int = 0
    land: Ground | None = None
    general: General | None = None


class Sheet(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    size: tuple[Side, Side]
    continents: Annotated[tuple[Continent, ...], Meta(max_length=MAX_REGIONS)]
    territories: Annotated[tuple[Land, ...], Meta(max_length=MAX_TERRITORIES)]
    borders: Pairs
    one_way: Pairs = ()
    picture: Picture | None = None

    def check_drawable(self) -> None:
        check_graph(self.territories, self.borders + self.one_way, self.size)
        for land in self.territories:
            require(0 <= land.continent < len(self.continents), f"{land.name} is in no continent")

    def check(self) -> None:
        count = len(self.territories)
        require(count >= FEWEST_TERRITORIES, f"a map needs {FEWEST_TERRITORIES} territories, and has {count}")
        check_names((land.name for land in self.territories), "territory", "territories")
        check_names((continent.name for continent in self.continents), "continent", "continents")
        self.check_drawable()
        require(self.borders or self.one_way, "the map has no border")
        for general, homes in Counter(land.general for land in self.territories).items():
            named = listed([land.name for land in self.territories if land.general == general])
            require(not general or homes == 1, f"{general} has more than one Homeland: {named}")


def tidy(name: str) -> str:
    """On one line, with single spaces and nothing unprintable."""
    return " ".join("".join(letter if letter.isprintable() else " " for letter in name).split())


def listed(names: Sequence[str], most: int = 8) -> str:
    if len(names) > most:
        return f"{', '.join(names[: most - 1])} and {len(names) - most + 1} more"
    return " and ".join([", ".join(names[:-1]), names[-1]] if len(names) > 1 else names)


def check_names(names: Iterable[str], one: str, many: str) -> None:
    seen = set()
    for number, name in enumerate(map(tidy, names), 1):
        require(name, f"{one} {number} has no name")
        require(name.casefold() not in seen, f"two {many} are called {quoted(name)}")
        seen.add(name.casefold())


def check_graph(spots: Sequence[Spot], pairs: Sequence[Pair], size: Point) -> None:
    require(spots, "there is no territory")
    for spot in spots:
        inside = all(0 <= at <= side for at, side in zip(spot.at, size, strict=True))
        require(inside, f"{spot.name} lies outside the board")
    ids = range(len(spots))
    for one, other in pairs:
        require(one in ids and other in ids, f"the border {quoted([one, other])} joins no two territories")
        require(one != other, f"{spots[one].name} borders itself")
    for territory, count in Counter(end for pair in pairs for end in pair).most_common(1):
        require(count <= MAX_NEIGHBOURS, f"{spots[territory].name} has more than {MAX_NEIGHBOURS} borders")


def sorted_borders(
    borders: Iterable[Pair], one_way: Iterable[Pair]
) -> tuple[tuple[Pair, ...], tuple[Pair, ...]]:
    """Each border once: the plain ones, and those that run only one way."""
    links = {*one_way, *(link for one, other in borders for link in ((one, other), (other, one)))}
    both = {(one, other) for one, other in links if (other, one) in links}
    return tuple(sorted(pair for pair in both if pair[0] < pair[1])), tuple(sorted(links - both))


def converted(data: object, kind: type[T]) -> T:
    try:
        return msgspec.convert(data, kind)
    except msgspec.ValidationError as error:
        raise ValueError(str(error)) from None


def sheet_of(parcel: Parcel) -> Sheet:
    require(parcel.kind == KIND, f"{parcel.name} is no territory map, but of the kind {parcel.kind}")
    sheet = converted(parcel.data, Sheet)
    sheet.check()
    return sheet


@lru_cache(maxsize=4)
def parcel_in(file: DataFile) -> Parcel:
    """The value of the option `map`."""
    parcel = file.parcel() if file.text.lstrip().startswith("{") else None
    if parcel is None:
        raise ValueError(f"{file.name} is no map from the workshop, and no Domination or Conquest .map")
    return parcel
