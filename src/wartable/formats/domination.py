"""The `.map` files of Domination (yura.net), whose territories and continents are numbered."""

from collections.abc import Sequence

from PIL import Image

from wartable.core.errors import quoted, require
from wartable.formats import masks
from wartable.formats.map_files import Draft, Line, at, has_section, is_number, lines, place, whole_number
from wartable.formats.sources import Imported, Source
from wartable.territory.world import Point

SECTIONS = ("", "files", "continents", "countries", "borders")
MOST_ID = 999_999


def read(source: Source) -> Imported | None:
    if not has_section(source, "countries"):
        return None
    draft, sections = Draft(source), {name: list[Line]() for name in SECTIONS}
    for line in lines(source):
        if line.section in sections:
            sections[line.section].append(line)
        else:
            draft.skipped[line.section] = None
    keys = dict(_setting(line.text) for line in (*sections[""], *sections["files"]))
    draft.title = keys.get("name", "")
    for line in sections["continents"]:
        with at(line):
            _continent(draft, line.text.split())
    ids: dict[int, int] = {}
    for line in sections["countries"]:
        with at(line):
            _country(draft, line.text.split(), ids)
    for line in sections["borders"]:
        with at(line):
            own, *neighbours = (_known(word, ids) for word in line.text.split())
            for near in neighbours:
                draft.link(own, near)

    def trace(picture: Image.Image, places: Sequence[Point], scale: float) -> list[str]:
        mask = draft.image(keys.get("map", ""))
        outlines = masks.by_shade(mask, picture.size, [*ids], places, scale) if mask else []
        if mask and not outlines:
            draft.notes.append("The mask does not fit the map, so each territory is a disc on the picture.")
        return outlines or [""] * len(places)

    return draft.imported("domination", draft.image(keys.get("pic", "")), trace)


def _setting(text: str) -> tuple[str, str]:
    key, *value = text.split(maxsplit=1)
    return key.lower(), "".join(value)


def _continent(draft: Draft, words: list[str]) -> None:
    """A name, a bonus and a colour. Other programs leave the colour out, or put spaces in a name."""
    require(len(words) > 1, f"a continent is a name, a bonus and a colour, not {quoted(words[0])}")
    coloured = len(words) > 2 and (is_number(words[-2]) or not is_number(words[-1]))
    *name, bonus = words[:-1] if coloured else words
    draft.add_continent(" ".join(name).replace("_", " "), bonus)


def _country(draft: Draft, words: list[str], ids: dict[int, int]) -> None:
    """An id, a name, a continent, x and y. Files from other programs leave x and y out."""
    wanted = f"a country is an id, a name, a continent's number, x and y, not {quoted(' '.join(words))}"
    placed = len(words) >= 5 and is_number(words[-3])
    require(placed or len(words) == 3 or (len(words) > 3 and not is_number(words[-2])), wanted)
    number, *name, continent = words[:-2] if placed else words
    require(len(name) == 1 or not any(map(is_number, name[1:])), wanted)
    own, title = whole_number(number, "a country's id", MOST_ID), " ".join(name).replace("_", " ")
    require(own not in ids, f"two countries have the id {own}")
    home, count = whole_number(continent, f"the continent of {quoted(title)}", MOST_ID), len(draft.continents)
    require(1 <= home <= count, f"{quoted(title)} is in continent {home}, but [continents] lists {count}")
    ids[own] = len(ids)
    draft.add_territory(title, home - 1, place(words[-2:] if placed else ()))


def _known(word: str, ids: dict[int, int]) -> int:
    number = whole_number(word, "a country's id", MOST_ID)
    require(number in ids, f"no country has the id {number}")
    return ids[number]
