"""The kind `heroscape-cards`."""

from types import MappingProxyType
from typing import Any

import msgspec
from msgspec import Struct

from wartable.core.errors import require
from wartable.core.parcels import Parcel
from wartable.core.registry import game_type
from wartable.games.heroscape import packs, sheet
from wartable.games.heroscape.cards import GENERALS, POWERS, TRAITS, Card
from wartable.workshop.kind import Data, Kind, Report, Trial, file_of
from wartable.workshop.rosters.reading import read_pack, read_sheet
from wartable.workshop.rosters.units import faults, name_of, replacing, with_art
from wartable.workshop.words import say

USUAL_POINTS, MOST_POINTS = 300, 800
HEX_BATTLES = {"setup": "picked", "hex_least": 1, "hex_gap_percent": 100, "hex_consent": False}
"""RiSkape's player can take the cards' General, and fight any attack on hexes."""


class _Tables(Struct):
    cards: list[Data] = []


def _vocabulary(_: Data) -> Data:
    return {
        "records": msgspec.json.schema_components([Card])[1],
        "cards": [sheet.plain(card) for card in packs.library().cards],
        "generals": GENERALS,
        "traits": TRAITS,
        "powers": list(POWERS),
        "words": game_type("heroscape").words(),
    }


def _card(fields: Any) -> Card:
    return msgspec.convert(packs.tidied(fields), Card)


class HeroscapeCards(Kind):
    id = sheet.KIND
    icon = "M5 2h14v20H5zM12 5l4 2v3q0 3-4 5-4-2-4-5V7zM8 18.5h8"
    roster_of = "heroscape"
    readers = (read_sheet, read_pack)  # they serve both kinds
    tools = MappingProxyType({"vocabulary": _vocabulary, "faults": faults(_card)})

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
        own = packs.own_cards(file_of(parcel))
        built_in = {card.name.casefold(): card for card in packs.library().cards}
        require(own, say("roster.no-cards"))
        counts = {"cards": len(own), "powers": sum(len(card.powers) for card in own)}
        notes = replacing(card.name for card in own if built_in.get(card.name.casefold(), card) != card)
        generals = [*dict.fromkeys(card.general for card in own)]
        return Report(counts, [*notes, say("roster.drafted", generals=generals)])

    def trial(self, parcel: Parcel, game_id: str) -> Trial:
        if game_id != "heroscape":
            return Trial(HEX_BATTLES, most_players=2, invitation="use.draft")
        cards = packs.newest_first(file_of(parcel))
        points = min(MOST_POINTS, sum(card.points for card in cards))
        options: Data = {
            "pack_army": True,
            "points": max(USUAL_POINTS, points, *(it.points for it in cards[:1])),
        }
        options |= {card.set: True for card in cards if card.set in ("marvel", "c3v")}
        return Trial(options | ({"battlefield": "marr"} if any(card.is_hive for card in cards) else {}))

    def updated(self, old: Data, new: Data) -> Data | None:
        try:
            before, given = (msgspec.convert(data, _Tables).cards for data in (old, new))
        except msgspec.ValidationError:
            return None
        fresh, known = {name_of(card): card for card in given}, set(map(name_of, before))
        cards = [with_art(fresh.get(name_of(card), card), card) for card in before]
        return old | new | {"cards": cards + [card for card in given if name_of(card) not in known]}

    def csv(self, parcel: Parcel) -> bytes:
        return sheet.written(packs.own_cards(file_of(parcel)))
