"""The `.map` files of Conquest (windowsgames.co.uk), whose territories name their neighbours."""

from collections.abc import Mapping
from difflib import get_close_matches

from wartable.core.errors import quoted
from wartable.formats import masks
from wartable.formats.map_files import Draft, Line, at, has_section, is_number, lines, place
from wartable.formats.sources import Imported, Source
from wartable.formats.words import need, say
from wartable.territory.maps.sheet import tidy


def read(source: Source) -> Imported | None:
    if not has_section(source, "territories"):
        return None
    draft, keys, rows = Draft(source), {}, []
    continents: dict[str, int] = {}
    for line in lines(source):
        if line.section == "map":
            key, _, value = line.text.partition("=")
            keys[_key(key)] = value.strip()
        elif line.section == "continents":
            with at(line):
                name, equals, bonus = line.text.rstrip(", \t").rpartition("=")
                need(equals, "conquest.continent", text=quoted(line.text))
                _enter(continents, name, "continent")
                draft.add_continent(name, bonus.strip())
        elif line.section == "territories":
            rows.append(line)
        elif line.section:
            draft.skipped[line.section] = None
    draft.credit = keys.get("author", "")
    _territories(draft, rows, continents)
    return draft.imported("conquest", draft.image(keys.get("image", "")), masks.by_filling)


def _territories(draft: Draft, rows: list[Line], continents: Mapping[str, int]) -> None:
    ids: dict[str, int] = {}
    neighbours = []
    for line in rows:
        with at(line):
            name, *rest = (part.strip() for part in line.text.split(","))
            # Files from other programs leave x and y out.
            if rest and _key(rest[0]) in continents and not is_number(rest[0]):
                rest = ["", "", *rest]
            need(len(rest) >= 3, "conquest.territory", text=quoted(line.text))
            where = place(rest[:2])
            draft.add_territory(name, _found(continents, rest[2], "continent"), where)
            _enter(ids, name, "territory")
            neighbours.append(rest[3:])
    for own, (line, names) in enumerate(zip(rows, neighbours, strict=True)):
        with at(line):
            for name in filter(None, dict.fromkeys(names)):
                draft.link(own, _found(ids, name, "territory"))


def _key(name: str) -> str:
    return tidy(name).casefold()


def _enter(known: dict[str, int], name: str, kind: str) -> None:
    need(_key(name) not in known, f"conquest.twice.{kind}", name=quoted(tidy(name)))
    known[_key(name)] = len(known)


def _found(known: Mapping[str, int], name: str, kind: str) -> int:
    if (number := known.get(_key(name))) is None:
        cause = say(f"conquest.unknown.{kind}", name=quoted(name))
        for near in get_close_matches(_key(name)[:100], known, 1):
            cause = say("conquest.meant", cause=cause, name=quoted(near))
        raise ValueError(cause)
    return number
