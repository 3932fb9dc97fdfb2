"""Units and cards. A parcel's data is a pack of its game. See docs/workshop/units.md."""

from collections.abc import Callable, Iterable
from itertools import chain, count
from types import MappingProxyType
from typing import Annotated, Any
from unicodedata import normalize

import msgspec
from msgspec import Meta, Struct

from wartable.core.datafiles import DataFile, decoded
from wartable.core.errors import require
from wartable.core.parcels import Parcel
from wartable.core.registry import game_type
from wartable.formats import spreadsheets
from wartable.formats.sources import Imported, Source
from wartable.formats.words import some
from wartable.games.banners import pack as banners
from wartable.games.banners import sheet as banners_sheet
from wartable.games.banners import vocabulary
from wartable.games.banners.showcase import showcase
from wartable.games.heroscape import cards as heroscape_cards
from wartable.games.heroscape import packs as heroscape
from wartable.games.heroscape import sheet as heroscape_sheet
from wartable.workshop.kind import Data, Kind, Report, Trial
from wartable.workshop.words import plainly, say

ART = ("picture", "emblem")
"""What a unit keeps when an import brings none."""
GAMES = {banners_sheet.KIND: "banners", heroscape_sheet.KIND: "heroscape"}
USUAL_POINTS, MOST_POINTS = 300, 800
HEX_BATTLES = {"setup": "picked", "hex_least": 1, "hex_gap_percent": 100, "hex_consent": False}
"""RiSkape's player can take the cards' General, and fight any attack on hexes."""


class _Units(Struct):
    units: Annotated[list[Data], Meta(max_length=heroscape.MOST_CARDS)]


def _faults(checked: Callable[[Data], object]) -> Callable[[Data], list[str | None]]:
    """The tool that says what is wrong with each unit by itself."""

    def fault(unit: Data) -> str | None:
        try:
            checked(unit)
        except ValueError as error:
            return plainly(error)
        return None

    return lambda asked: [fault(unit) for unit in msgspec.convert(asked, _Units).units]


def _file(parcel: Parcel) -> DataFile:
    return DataFile(parcel.name, parcel.text())


def _name(unit: Data) -> str:
    return " ".join(normalize("NFC", str(unit.get("name", ""))).split()).casefold()


def _with_art(new: Data, old: Data) -> Data:
    return new | {field: old[field] for field in ART if field in old and field not in new}


def _replacing(names: Iterable[str]) -> list[str]:
    listed = some(list(names))
    return [say("roster.replacing", names=listed)] if listed else []


def _read_sheet(source: Source) -> Imported | None:
    """As a roster of the game whose columns it has most of."""
    fits = {
        sheet: spreadsheets.likeness(source.data, sheet.LAYOUT) for sheet in (banners_sheet, heroscape_sheet)
    }
    if any(fits.values()):
        found: Imported | None = max(fits, key=fits.__getitem__).read(source)
        return found
    suffix = source.name.rpartition(".")[2].lower()
    require(suffix not in ("xlsx", "xls", "ods", "numbers"), say("roster.not-csv"))
    one, other = (sheet.LAYOUT.required for sheet in fits)
    require(suffix not in ("csv", "tsv"), say("roster.no-headings", one=one, other=other))
    return None


def _read_pack(source: Source) -> Imported | None:
    """A pack that was written by hand."""
    if not source.name.lower().endswith((".toml", ".json")):
        return None
    try:
        file = DataFile("the pack", decoded(source.data))
        data = file.data()
    except ValueError:
        if source.name.lower().endswith(".toml"):
            raise
        return None
    tables = {key.strip().lower() for key in data}
    if "units" in tables:
        banners.chosen_pack(file)
        kind, data, table = banners_sheet.KIND, banners.folded(data), "units"
    elif "cards" in tables:
        heroscape.library(file)
        kind, data, table = heroscape_sheet.KIND, heroscape.tidied(data), "cards"
    else:
        return None
    return Imported(Parcel(kind=kind, name=source.title, data=data), {table: len(data[table] or ())})


class _BannersTables(Struct):
    units: dict[str, Data] = {}
    biomes: dict[str, Data] = {}
    elements: list[str] = []


def _kept_id(key: str, unit: Data, old: dict[str, Data], old_keys: dict[str, str]) -> str:
    """An id of the sheet's own says which unit is meant, even under a new name. Else the name does."""
    name = _name(unit)
    if key in old and (_name(old[key]) == name or key != banners_sheet.id_for(name)):
        return key
    if name in old_keys and key == banners_sheet.id_for(name):
        return old_keys[name]
    free = (f"{key[:55]}-{number}" for number in count(2))
    return next(other for other in chain([key], free) if other not in old)


def _banners_vocabulary(_: Data) -> Data:
    standard = banners.standard_pack()
    return {
        "records": msgspec.json.schema_components([vocabulary.Card])[1],
        "units": standard.units,
        "biomes": standard.biomes,
        "elements": standard.elements,
        "words": game_type("banners").words(),
        "only_special": ("range", "power", "element", "sight", "pierce", "times", "also"),
    }


class BannersUnits(Kind):
    id = banners_sheet.KIND
    has_csv = True
    tools = MappingProxyType(
        {
            "vocabulary": _banners_vocabulary,
            "faults": _faults(lambda unit: banners.converted(banners.folded(unit), vocabulary.Card)),
        }
    )

    def starter(self) -> Data:
        numbers = {"cost": 16, "move": 4, "range": 1, "power": 3, "defense": 2, "hp": 4}
        return {"units": {"new-unit": {"name": say("roster.new-unit"), "biome": "forest", **numbers}}}

    def _own(self, parcel: Parcel) -> tuple[banners.Pack, dict[str, vocabulary.Card]]:
        pack = banners.chosen_pack(_file(parcel))
        return pack, {key: pack.units[key] for key in banners.folded(parcel.data).get("units") or ()}

    def check(self, parcel: Parcel) -> Report:
        own, standard = self._own(parcel)[1], banners.standard_pack().units
        require(own, say("roster.no-units"))
        counts = {"units": len(own), "powers": sum(len(card.powers) for card in own.values())}
        return Report(
            counts, _replacing(card.name for key, card in own.items() if standard.get(key, card) != card)
        )

    def trial(self, parcel: Parcel, game_id: str) -> Trial:
        pack, own = self._own(parcel)
        text = msgspec.json.encode(showcase(pack, list(own))).decode()
        return Trial({"scenario_file": {"name": "Trial of arms", "text": text}})

    def updated(self, old: Data, new: Data) -> Data | None:
        try:
            before, given = (msgspec.convert(data, _BannersTables) for data in (old, new))
        except msgspec.ValidationError:
            return None
        units, keys = dict(before.units), {_name(unit): key for key, unit in before.units.items()}
        for key, unit in given.units.items():
            kept = _kept_id(key, unit, before.units, keys)
            units[kept] = _with_art(unit, before.units.get(kept, {}))
        biomes = {key: before.biomes.get(key, {}) | biome for key, biome in given.biomes.items()}
        elements = list(dict.fromkeys(before.elements + given.elements))
        merged = {"elements": elements, "biomes": before.biomes | biomes, "units": units}
        return old | new | {table: entries for table, entries in merged.items() if entries}

    def csv(self, parcel: Parcel) -> bytes:
        (pack, own), standard = self._own(parcel), banners.standard_pack().biomes
        biomes = {key: biome for key, biome in pack.biomes.items() if biome != standard.get(key)}
        return banners_sheet.written(own, biomes)


class _HeroscapeTables(Struct):
    cards: list[Data] = []


def _heroscape_vocabulary(_: Data) -> Data:
    return {
        "records": msgspec.json.schema_components([heroscape_cards.Card])[1],
        "cards": [heroscape_sheet.plain(card) for card in heroscape.library().cards],
        "generals": heroscape_cards.GENERALS,
        "traits": heroscape_cards.TRAITS,
        "powers": list(heroscape_cards.POWERS),
        "words": game_type("heroscape").words(),
    }


def _heroscape_card(fields: Any) -> heroscape_cards.Card:
    return msgspec.convert(heroscape.tidied(fields), heroscape_cards.Card)


class HeroscapeCards(Kind):
    id = heroscape_sheet.KIND
    has_csv = True
    readers = (_read_sheet, _read_pack)  # they serve both kinds
    tools = MappingProxyType({"vocabulary": _heroscape_vocabulary, "faults": _faults(_heroscape_card)})

    def starter(self) -> Data:
        card = {
            "name": say("roster.new-hero"),
            "general": "Jandar",
            "species": "Human",
            "kind": "hero",
            "rarity": "unique",
        }
        return {"cards": [card | {"life": 4, "move": 5, "attack": 4, "defense": 3, "points": 60}]}

    def check(self, parcel: Parcel) -> Report:
        own = heroscape.own_cards(_file(parcel))
        built_in = {card.name.casefold(): card for card in heroscape.library().cards}
        require(own, say("roster.no-cards"))
        counts = {"cards": len(own), "powers": sum(len(card.powers) for card in own)}
        notes = _replacing(card.name for card in own if built_in.get(card.name.casefold(), card) != card)
        generals = [*dict.fromkeys(card.general for card in own)]
        return Report(counts, [*notes, say("roster.drafted", generals=generals)])

    def trial(self, parcel: Parcel, game_id: str) -> Trial:
        if game_id != "heroscape":
            return Trial(HEX_BATTLES, most_players=2, invitation="use.draft")
        cards = heroscape.newest_first(_file(parcel))
        points = min(MOST_POINTS, sum(card.points for card in cards))
        options: Data = {
            "pack_army": True,
            "points": max(USUAL_POINTS, points, *(it.points for it in cards[:1])),
        }
        options |= {card.set: True for card in cards if card.set in ("marvel", "c3v")}
        return Trial(options | ({"battlefield": "marr"} if any(card.is_hive for card in cards) else {}))

    def updated(self, old: Data, new: Data) -> Data | None:
        try:
            before, given = (msgspec.convert(data, _HeroscapeTables).cards for data in (old, new))
        except msgspec.ValidationError:
            return None
        fresh, known = {_name(card): card for card in given}, set(map(_name, before))
        cards = [_with_art(fresh.get(_name(card), card), card) for card in before]
        return old | new | {"cards": cards + [card for card in given if _name(card) not in known]}

    def csv(self, parcel: Parcel) -> bytes:
        return heroscape_sheet.written(heroscape.own_cards(_file(parcel)))


KINDS: tuple[Kind, ...] = (BannersUnits(), HeroscapeCards())
