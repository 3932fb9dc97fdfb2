"""The kind `banners-units`."""

from itertools import chain, count
from types import MappingProxyType

import msgspec
from msgspec import Struct

from wartable.core.errors import require
from wartable.core.parcels import Parcel
from wartable.core.registry import game_type
from wartable.games.banners import pack as packs
from wartable.games.banners import sheet, vocabulary
from wartable.games.banners.showcase import showcase
from wartable.workshop.kind import Data, Kind, Report, Trial, file_of
from wartable.workshop.rosters.units import faults, name_of, replacing, with_art
from wartable.workshop.words import say


class _Tables(Struct):
    units: dict[str, Data] = {}
    biomes: dict[str, Data] = {}
    elements: list[str] = []


def _kept_id(key: str, unit: Data, old: dict[str, Data], old_keys: dict[str, str]) -> str:
    """An id of the sheet's own says which unit is meant, even under a new name. Else the name does."""
    name = name_of(unit)
    if key in old and (name_of(old[key]) == name or key != sheet.id_for(name)):
        return key
    if name in old_keys and key == sheet.id_for(name):
        return old_keys[name]
    free = (f"{key[:55]}-{number}" for number in count(2))
    return next(other for other in chain([key], free) if other not in old)


def _vocabulary(_: Data) -> Data:
    standard = packs.standard_pack()
    return {
        "records": msgspec.json.schema_components([vocabulary.Card])[1],
        "units": standard.units,
        "biomes": standard.biomes,
        "elements": standard.elements,
        "words": game_type("banners").words(),
        "only_special": ("range", "power", "element", "sight", "pierce", "times", "also"),
    }


class BannersUnits(Kind):
    id = sheet.KIND
    icon = "M6 22V2M6 3h14l-4 4.5 4 4.5H6"
    roster_of = "banners"
    tools = MappingProxyType(
        {
            "vocabulary": _vocabulary,
            "faults": faults(lambda unit: packs.converted(packs.folded(unit), vocabulary.Card)),
        }
    )

    def starter(self) -> Data:
        numbers = {"cost": 16, "move": 4, "range": 1, "power": 3, "defense": 2, "hp": 4}
        return {"units": {"new-unit": {"name": say("roster.new-unit"), "biome": "forest", **numbers}}}

    def _own(self, parcel: Parcel) -> tuple[packs.Pack, dict[str, vocabulary.Card]]:
        pack = packs.chosen_pack(file_of(parcel))
        return pack, {key: pack.units[key] for key in packs.folded(parcel.data).get("units") or ()}

    def check(self, parcel: Parcel) -> Report:
        own, standard = self._own(parcel)[1], packs.standard_pack().units
        require(own, say("roster.no-units"))
        counts = {"units": len(own), "powers": sum(len(card.powers) for card in own.values())}
        return Report(
            counts, replacing(card.name for key, card in own.items() if standard.get(key, card) != card)
        )

    def trial(self, parcel: Parcel, game_id: str) -> Trial:
        pack, own = self._own(parcel)
        text = msgspec.json.encode(showcase(pack, list(own))).decode()
        return Trial({"scenario_file": {"name": "Trial of arms", "text": text}})

    def updated(self, old: Data, new: Data) -> Data | None:
        try:
            before, given = (msgspec.convert(data, _Tables) for data in (old, new))
        except msgspec.ValidationError:
            return None
        units, keys = dict(before.units), {name_of(unit): key for key, unit in before.units.items()}
        for key, unit in given.units.items():
            kept = _kept_id(key, unit, before.units, keys)
            units[kept] = with_art(unit, before.units.get(kept, {}))
        biomes = {key: before.biomes.get(key, {}) | biome for key, biome in given.biomes.items()}
        elements = list(dict.fromkeys(before.elements + given.elements))
        merged = {"elements": elements, "biomes": before.biomes | biomes, "units": units}
        return old | new | {table: entries for table, entries in merged.items() if entries}

    def csv(self, parcel: Parcel) -> bytes:
        (pack, own), standard = self._own(parcel), packs.standard_pack().biomes
        biomes = {key: biome for key, biome in pack.biomes.items() if biome != standard.get(key)}
        return sheet.written(own, biomes)
