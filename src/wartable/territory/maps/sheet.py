"""The data of a parcel of the kind `territory-map`. See docs/workshop/territory-maps.md."""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import Annotated, Literal, TypeAlias, TypeVar

import msgspec
from msgspec import Meta, Struct

from wartable.core.datafiles import DataFile
from wartable.core.errors import quoted, require
from wartable.core.messages import speaker
from wartable.core.parcels import Parcel, Picture
from wartable.territory.world import MAX_REGIONS, MAX_TERRITORIES, Count, Name, Pair, Point

KIND = "territory-map"
FEWEST_TERRITORIES = 4
MAX_BORDERS = 10_000
MAX_NEIGHBOURS = 100
MAX_SIDE = 20_000

say = speaker("wartable.territory.maps")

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
            if not 0 <= land.continent < len(self.continents):
                raise ValueError(say("no-continent", name=land.name))

    def check(self) -> None:
        count = len(self.territories)
        require(count >= FEWEST_TERRITORIES, say("fewest", least=FEWEST_TERRITORIES, n=count))
        check_names((land.name for land in self.territories), "territory")
        check_names((continent.name for continent in self.continents), "continent")
        self.check_drawable()
        require(self.borders or self.one_way, say("no-border"))
        for general, homes in Counter(land.general for land in self.territories).items():
            named = listed([land.name for land in self.territories if land.general == general])
            require(not general or homes == 1, say("homelands", general=general, names=named))


def tidy(name: str) -> str:
    """On one line, with single spaces and nothing unprintable."""
    return " ".join("".join(letter if letter.isprintable() else " " for letter in name).split())


def listed(names: Sequence[str], most: int = 8) -> str:
    if len(names) > most:
        return say("list.more", names=names[: most - 1], n=len(names) - most + 1)
    return say("list.and", names=names[:-1], last=names[-1]) if len(names) > 1 else "".join(names)


def check_names(names: Iterable[str], thing: str) -> None:
    seen = set()
    for number, name in enumerate(map(tidy, names), 1):
        if not name:
            raise ValueError(say(f"unnamed.{thing}", n=number))
        if name.casefold() in seen:
            raise ValueError(say(f"twice.{thing}", name=quoted(name)))
        seen.add(name.casefold())


def check_graph(spots: Sequence[Spot], pairs: Sequence[Pair], size: Point) -> None:
    require(spots, say("no-territory"))
    for spot in spots:
        if not all(0 <= at <= side for at, side in zip(spot.at, size, strict=True)):
            raise ValueError(say("outside", name=spot.name))
    ids = range(len(spots))
    for one, other in pairs:
        if one not in ids or other not in ids:
            raise ValueError(say("loose-border", ends=quoted([one, other])))
        if one == other:
            raise ValueError(say("own-border", name=spots[one].name))
    for territory, count in Counter(end for pair in pairs for end in pair).most_common(1):
        require(count <= MAX_NEIGHBOURS, say("most-borders", name=spots[territory].name, n=MAX_NEIGHBOURS))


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
    require(parcel.kind == KIND, say("other-kind", name=parcel.name, kind=parcel.kind))
    sheet = converted(parcel.data, Sheet)
    sheet.check()
    return sheet


@lru_cache(maxsize=4)
def parcel_in(file: DataFile) -> Parcel:
    """The value of the option `map`."""
    parcel = file.parcel() if file.text.lstrip().startswith("{") else None
    if parcel is None:
        raise ValueError(say("no-map", name=file.name))
    return parcel
