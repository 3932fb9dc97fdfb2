"""A pack's units as a table for a spreadsheet. See docs/workshop/units.md."""

import re
import unicodedata
from collections.abc import Iterator, Mapping
from functools import cache
from typing import Any

from wartable.core.actions import plain
from wartable.core.errors import quoted
from wartable.core.parcels import Parcel
from wartable.formats import spreadsheets
from wartable.formats.sources import Imported, Source
from wartable.formats.words import need, say, some
from wartable.games.banners import shorthand
from wartable.games.banners.pack import MOST_ENTRIES, blamed, converted, folded, standard_pack
from wartable.games.banners.vocabulary import Biome, Card, Power

KIND = "banners-units"
USUAL = ("name", "biome", "role", "cost", "move", "range", "power", "defense", "hp", "flying", "element")
POWERS = [(f"power {n} name", f"power {n} text", f"power {n} rule") for n in range(1, 7)]
RARE = ("emblem", "id", "biome name", "biome colour", "biome element")
LAYOUT = spreadsheets.layout(
    (*USUAL, *(column for columns in POWERS for column in columns), *RARE, "powers"),
    {
        **{name.removesuffix(" name"): name for name, _, _ in POWERS},
        **dict.fromkeys(("unit", "unit name"), "name"),
        **dict.fromkeys(("hit points", "health", "life"), "hp"),
        "points": "cost",
        "movement": "move",
        "attack": "power",
        "defence": "defense",
        "flies": "flying",
        "biome color": "biome colour",
    },
    "name biome cost move range power defense hp",
    MOST_ENTRIES,
)


def id_for(name: str) -> str:
    return "-".join(re.findall(r"[^\W_]+", unicodedata.normalize("NFC", name).lower()))[:60] or "unit"


@cache
def _built_in_powers() -> dict[str, Power]:
    return {power.name.lower(): power for card in standard_pack().units.values() for power in card.powers}


def _built_in_power(name: str) -> dict[str, Any]:
    need(name.lower() in _built_in_powers(), "table.no-power", name=quoted(name))
    return dict(plain(_built_in_powers()[name.lower()]))


def _powers(cells: Mapping[str, str]) -> Iterator[dict[str, Any]]:
    yield from map(_built_in_power, spreadsheets.listed(cells.get("powers", "")))
    for name, text, rule in POWERS:
        if cells.keys().isdisjoint((name, text, rule)):
            continue
        need(name in cells, "cell.empty", column=name)
        if rule not in cells:
            yield _built_in_power(cells[name]) | ({"text": cells[text]} if text in cells else {})
            continue
        with blamed(rule):
            power = {"name": cells[name], "text": cells.get(text, ""), **shorthand.parsed(cells[rule])}
            converted(folded(power), Power)
        yield power


def _named(value: object, key: str) -> Iterator[str]:
    """The biomes or the elements that a part of a pack names, however deep."""
    if isinstance(value, dict):
        found = value.get(key, [])
        yield from [found] if isinstance(found, str) else found
        value = list(value.values())
    for item in value if isinstance(value, list) else ():
        yield from _named(item, key)


def _name_the_summoned(units: dict[str, Any]) -> None:
    """A rule may give a unit's name for its id."""
    ids = {card.name.lower(): key for key, card in standard_pack().units.items()}
    ids |= {unit["name"].lower(): key for key, unit in units.items()}
    for power in (power for unit in units.values() for power in unit.get("powers", ())):
        for effect in power.get("effects", ()):
            if "unit" in effect and effect["unit"] not in units:
                effect["unit"] = ids.get(effect["unit"], effect["unit"])


def _with_new_words(units: dict[str, Any], biomes: dict[str, Any], notes: list[str]) -> dict[str, Any]:
    """The pack, with any biomes and elements that the standard one lacks."""
    standard = standard_pack()
    named = dict.fromkeys(_named(list(units.values()), "biome"))
    new = [name for name in named if name not in standard.biomes and name not in biomes]
    biomes = biomes | {name: {"name": name.title()[:60]} for name in new}
    named = dict.fromkeys(_named([*units.values(), *biomes.values()], "element"))
    elements = [name for name in named if name not in standard.elements]
    for kind, names in (("biomes", new), ("elements", elements)):
        if names:
            notes.append(say(f"table.new.{kind}", names=some(names)))
    data = {"elements": elements, "biomes": biomes, "units": units}
    return {key: value for key, value in data.items() if value}


def read(source: Source) -> Imported | None:
    if (table := spreadsheets.table(source.data, LAYOUT)) is None:
        return None
    units: dict[str, Any] = {}
    biomes: dict[str, Any] = {}
    rows: dict[str, int] = {}
    for number, cells in table.rows:
        with spreadsheets.in_row(number):
            fields = spreadsheets.values(cells, Card) | {"powers": list(_powers(cells))}
            card = converted(folded(fields), Card)
            key = cells.get("id", id_for(card.name)).lower()
            need(len(key) <= 60, "cell.long", column="id", n=60)
            need(key not in rows, "table.same-id", row=rows.get(key), name=quoted(card.name))
            units[key], rows[key] = plain(card), number
            own = {column[6:]: text for column, text in cells.items() if column.startswith("biome ")}
            if own:
                with blamed("biome"):
                    biomes[card.biome] = plain(converted(folded({"name": cells["biome"], **own}), Biome))
    _name_the_summoned(units)
    data = _with_new_words(units, biomes, table.notes)
    return Imported(Parcel(kind=KIND, name=source.title, data=data), {"units": len(units)}, table.notes)


def written(units: Mapping[str, Card], biomes: Mapping[str, Biome]) -> bytes:
    """With the biomes of the pack's own."""
    rows = []
    for key, card in units.items():
        row = {"flying": False, **plain(card)}
        for (name, text, rule), power in zip(POWERS, row.pop("powers", ()), strict=False):
            row |= {name: power["name"], text: power["text"], rule: shorthand.written(power)}
        if key != id_for(card.name):
            row["id"] = key
        if card.biome in biomes:
            row |= {f"biome {field}": value for field, value in plain(biomes[card.biome]).items()}
        rows.append(row)
    used = {column for row in rows for column in row}
    powers = [column for n, columns in enumerate(POWERS) if n < 2 or columns[0] in used for column in columns]
    return spreadsheets.written([*USUAL, *powers, *(column for column in RARE if column in used)], rows)
