"""What the readers of Domination's and Conquest's maps share: lines, numbers, and making the parcel."""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass, field
from pathlib import PureWindowsPath
from typing import NamedTuple

import msgspec
from PIL import Image

from wartable.core.datafiles import decoded
from wartable.core.errors import quoted
from wartable.core.parcels import Parcel
from wartable.formats import pictures
from wartable.formats.sources import Imported, Source
from wartable.formats.words import located, need, say
from wartable.territory.maps import sheet
from wartable.territory.maps.cautions import cautions
from wartable.territory.maps.sheet import Continent, Land, Sheet, listed, tidy
from wartable.territory.maps.spacing import is_usable, laid_out
from wartable.territory.world import MAX_REGIONS, MAX_TERRITORIES, Pair, Point

MAX_BYTES = 2**20
MOST_BONUS = 1000
BOARD_SIDE = 2400
"""The longer side of a board that shows a picture."""
HEADING = re.compile(r"[\"']?\[ *([a-z ]{1,30}?) *\][\"',;\s]*", re.IGNORECASE)

Tracer = Callable[[Image.Image, Sequence[Point], float], list[str]]
"""From the picture, the places on it and the board's scale, the territories' outlines."""


class Line(NamedTuple):
    number: int
    section: str
    text: str


def has_section(source: Source, name: str) -> bool:
    heading = re.compile(rf"(?:\A|[\r\n])[ \t\"']{{0,20}}\[ {{0,5}}{name} {{0,5}}\]", re.IGNORECASE)
    return bool(heading.search(decoded(source.data[:MAX_BYTES])))


def lines(source: Source) -> Iterator[Line]:
    """Those that say something, each with the section that it is in."""
    need(len(source.data) <= MAX_BYTES, "map.large", n=MAX_BYTES >> 20)
    section = ""
    for number, raw in enumerate(re.split(r"\r\n|\r|\n", decoded(source.data)), 1):
        text = raw.replace("\x1a", "").replace("\0", "").strip()
        if heading := HEADING.fullmatch(text):
            section = heading[1].lower()
        elif text.strip(", \t") and not text.startswith(";"):
            yield Line(number, section, text)


def at(line: Line) -> AbstractContextManager[None]:
    return located("at.line", line.number)


def is_number(text: str) -> bool:
    return bool(re.fullmatch(r"[-+]?[0-9]{1,9}(\.[0-9]{0,20})?", text))


def is_whole(text: str, most: int) -> bool:
    return is_number(text) and float(text).is_integer() and float(text) <= most


def place(texts: Sequence[str]) -> Point | None:
    """`None` where the file gives none."""
    if not any(texts):
        return None
    need(len(texts) == 2 and all(map(is_number, texts)), "map.no-place", text=quoted(" ".join(texts)))
    return round(float(texts[0])), round(float(texts[1]))


@dataclass
class Draft:
    """A map as it is read."""

    source: Source
    title: str = ""
    credit: str = ""
    continents: list[Continent] = field(default_factory=list)
    names: list[str] = field(default_factory=list)
    homes: list[int] = field(default_factory=list)
    places: list[Point | None] = field(default_factory=list)
    links: set[Pair] = field(default_factory=set)
    notes: list[str] = field(default_factory=list)
    skipped: dict[str, None] = field(default_factory=dict)
    """Sections that the format does not have."""
    penalising: list[str] = field(default_factory=list)
    """Continents with a bonus below 0."""

    def add_continent(self, name: str, bonus: str) -> None:
        need(len(self.continents) < MAX_REGIONS, "map.most-continents", n=MAX_REGIONS)
        name = _name(name)
        need(is_whole(bonus, MOST_BONUS), "map.bonus", name=name, most=MOST_BONUS, text=quoted(bonus))
        self.continents.append(Continent(name, max(0, int(float(bonus)))))
        if float(bonus) < 0:
            self.penalising.append(name)

    def add_territory(self, name: str, continent: int, where: Point | None) -> None:
        need(len(self.names) < MAX_TERRITORIES, "map.most-territories", n=MAX_TERRITORIES)
        self.names.append(_name(name))
        self.homes.append(continent)
        self.places.append(where)

    def link(self, source: int, target: int) -> None:
        self.links.add((source, target))
        need(len(self.links) <= 2 * sheet.MAX_BORDERS, "map.most-borders", n=sheet.MAX_BORDERS)

    def image(self, name: str) -> Image.Image | None:
        """A picture that came with the map. The map can do without, so a fault is only noted."""
        base = PureWindowsPath(name.strip()).name
        if not base:
            return None
        try:
            if data := self.source.beside(base.lower()):
                return pictures.opened(data, base)
            self.notes.append(say("note.no-picture", name=quoted(base)))
        except ValueError as error:
            self.notes.append(say("note.bad-picture", cause=error))
        return None

    def imported(self, format_name: str, picture: Image.Image | None, trace: Tracer) -> Imported:
        names = self._distinct(self.names, "territories")
        titles = self._distinct([continent.name for continent in self.continents], "continents")
        self._note("own-border", [names[one] for one, other in sorted(self.links) if one == other])
        self._note("sections", [*self.skipped])
        self._note("negative", self.penalising)
        borders, one_way = sheet.sorted_borders((), (link for link in self.links if link[0] != link[1]))
        need(
            len(names) >= sheet.FEWEST_TERRITORIES, "map.fewest", least=sheet.FEWEST_TERRITORIES, n=len(names)
        )
        size, places, outlines, art = self._board(borders + one_way, picture, trace)
        made = Sheet(
            size,
            tuple(Continent(title, old.bonus) for title, old in zip(titles, self.continents, strict=True)),
            tuple(
                Land(name, where, outline=outline, continent=home)
                for name, where, outline, home in zip(names, places, outlines, self.homes, strict=True)
            ),
            borders,
            one_way,
            art,
        )
        made.check()
        parcel = Parcel(
            kind=sheet.KIND,
            name=tidy(self.title)[:100] or self.source.title,
            credit=tidy(self.credit)[:500],
            data=msgspec.json.decode(msgspec.json.encode(made)),
        )
        notes = [*self.notes, *cautions(names, borders, one_way)]
        return Imported(parcel, {"format": format_name, **counts(made)}, notes)

    def _note(self, key: str, names: Sequence[str]) -> None:
        if names:
            self.notes.append(say(f"note.{key}", names=listed(names)))

    def _board(
        self, pairs: Sequence[Pair], picture: Image.Image | None, trace: Tracer
    ) -> tuple[Point, list[Point], list[str], str | None]:
        if picture:
            width, height = picture.size
            shown = [at for at in self.places if at and 0 <= at[0] <= width and 0 <= at[1] <= height]
            scale = BOARD_SIDE / max(width, height)
            if len(shown) == len(self.places) < 2 * len(set(shown)) and min(width, height) * scale >= 200:
                places = [(round(x * scale), round(y * scale)) for x, y in shown]
                size = round(width * scale), round(height * scale)
                return size, places, trace(picture, shown, scale), pictures.picture(picture)
            self.notes.append(say("note.unfit-picture"))
        self.notes.append(say("note.from-coordinates" if is_usable(self.places) else "note.from-borders"))
        return *laid_out(self.places, pairs), [""] * len(self.places), None

    def _distinct(self, names: Sequence[str], kind: str) -> list[str]:
        taken, copies, distinct = {name.casefold() for name in names}, dict[str, int](), []
        for name in names:
            key, new = name.casefold(), name
            while key in copies and new.casefold() in taken:
                copies[key] += 1
                new = f"{name[:94].strip()} {copies[key]}"
            copies.setdefault(key, 1)
            taken.add(new.casefold())
            distinct.append(new)
        self._note(f"numbered.{kind}", [new for new, old in zip(distinct, names, strict=True) if new != old])
        return distinct


def _name(text: str) -> str:
    name = tidy(text)
    need(name, "map.no-name")
    need(len(name) <= 100, "map.long-name", name=quoted(name))
    return name


def counts(made: Sheet) -> dict[str, int]:
    borders, one_way = sheet.sorted_borders(made.borders, made.one_way)
    return {
        "territories": len(made.territories),
        "continents": len(made.continents),
        "borders": len(borders) + len(one_way),
        "one_way": len(one_way),
    }
