"""The `.map` files of Domination (yura.net), whose territories and continents are numbered."""

from collections.abc import Sequence

from PIL import Image

from wartable.core.errors import quoted
from wartable.formats import masks
from wartable.formats.map_files import Draft, Line, at, has_section, is_number, is_whole, lines, place
from wartable.formats.sources import Imported, Source
from wartable.formats.words import need, say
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
            draft.notes.append(say("note.unfit-mask"))
        return outlines or [""] * len(places)

    return draft.imported("domination", draft.image(keys.get("pic", "")), trace)


def _setting(text: str) -> tuple[str, str]:
    key, *value = text.split(maxsplit=1)
    return key.lower(), "".join(value)


def _continent(draft: Draft, words: list[str]) -> None:
    """A name, a bonus and a colour. Other programs leave the colour out, or put spaces in a name."""
    need(len(words) > 1, "domination.continent", text=quoted(words[0]))
    coloured = len(words) > 2 and (is_number(words[-2]) or not is_number(words[-1]))
    *name, bonus = words[:-1] if coloured else words
    draft.add_continent(" ".join(name).replace("_", " "), bonus)


def _country(draft: Draft, words: list[str], ids: dict[int, int]) -> None:
    """An id, a name, a continent, x and y. Files from other programs leave x and y out."""
    text, placed = quoted(" ".join(words)), len(words) >= 5 and is_number(words[-3])
    unplaced = len(words) == 3 or (len(words) > 3 and not is_number(words[-2]))
    need(placed or unplaced, "domination.country", text=text)
    number, *name, continent = words[:-2] if placed else words
    need(not any(map(is_number, name[1:])), "domination.country", text=text)
    own, home, title = _id(number), _id(continent), " ".join(name).replace("_", " ")
    need(own not in ids, "domination.twice", id=own)
    count = len(draft.continents)
    need(1 <= home <= count, "domination.homeless", name=quoted(title), home=home, n=count)
    ids[own] = len(ids)
    draft.add_territory(title, home - 1, place(words[-2:] if placed else ()))


def _id(word: str) -> int:
    need(is_whole(word, MOST_ID) and float(word) >= 0, "map.id", most=MOST_ID, text=quoted(word))
    return int(float(word))


def _known(word: str, ids: dict[int, int]) -> int:
    number = _id(word)
    need(number in ids, "domination.unknown", id=number)
    return ids[number]
