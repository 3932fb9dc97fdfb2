"""The kind `territory-map`."""

from types import MappingProxyType
from typing import get_args

import msgspec
from msgspec.structs import replace

from wartable.core.parcels import Parcel
from wartable.formats import conquest, domination
from wartable.formats.map_files import counts
from wartable.games.risiko.own_boards import FOR_ONE_TANK
from wartable.games.riskape.own_map import GENERALS
from wartable.games.riskape.valhalla import valhalla
from wartable.territory.earth import earth
from wartable.territory.maps.board import world_of
from wartable.territory.maps.cautions import cautions
from wartable.territory.maps.sheet import KIND, Continent, Ground, Land, Sheet, converted, listed, sheet_of
from wartable.territory.maps.spacing import laid_out
from wartable.territory.world import World
from wartable.workshop.kind import Data, Kind, Report, Trial
from wartable.workshop.words import say

TRIAL_SHARE = 4
"""The territories for each player of a trial, so that a tiny map seats fewer."""
ISLES = (
    ("Harrow", 330, 260, 0),
    ("Gullhaven", 580, 220, 0),
    ("Thorn Fell", 290, 520, 0),
    ("Midmoor", 540, 470, 0),
    ("Saltmarch", 1040, 240, 1),
    ("Ember Cape", 1310, 290, 1),
    ("Highreach", 1090, 490, 1),
    ("Dunmere", 1330, 550, 1),
    ("Reedwater", 560, 800, 2),
    ("Old Quay", 810, 790, 2),
    ("Longstrand", 1060, 810, 2),
    ("Far Light", 1370, 850, 2),
)
ISLE_BORDERS = "0-1 0-2 0-3 1-3 2-3 4-5 4-6 5-6 5-7 6-7 8-9 9-10 1-4 2-8 6-10 7-11 10-11"


def _plain(sheet: Sheet) -> Data:
    data: Data = msgspec.json.decode(msgspec.json.encode(sheet))
    return data


def _sheet(world: World) -> Sheet:
    return Sheet(
        world.size,
        tuple(Continent(region.name, region.bonus) for region in world.regions),
        tuple(Land(land.name, land.capital, continent=land.region) for land in world.territories),
        world.borders,
    )


def _stock(_: Data) -> Data:
    """Our own maps, to start from, and what RiSkape can be told of a territory."""
    ours = valhalla()
    campaign = _plain(_sheet(ours))
    for land, ground, general in zip(campaign["territories"], ours.lands, ours.generals, strict=True):
        land |= {"land": ground, "general": general} if general else {"land": ground}
    templates = {"Valhalla": campaign, say("map.world"): _plain(_sheet(earth()))}
    return {"templates": templates, "generals": GENERALS, "lands": get_args(Ground)}


def _draft(data: Data) -> Sheet:
    sheet = converted(data, Sheet)
    sheet.check_drawable()
    return sheet


def _board(data: Data) -> World:
    return world_of(_draft(data), "Draft")


def _tidied(data: Data) -> Data:
    """The territories spread over a board of the right size."""
    sheet = _draft(data)
    size, places = laid_out([land.at for land in sheet.territories], sheet.borders + sheet.one_way)
    lands = (replace(land, at=at, outline="") for land, at in zip(sheet.territories, places, strict=True))
    return _plain(replace(sheet, size=size, territories=tuple(lands)))


class TerritoryMap(Kind):
    id = KIND
    icon = "M3 8l5-4 6 2 6-2 1 8-3 7-7 1-7-4zM8 4l3 8-7 4M11 12l10 0M14 6l2 6M15 12l-4 8"
    readers = (domination.read, conquest.read)
    tools = MappingProxyType({"board": _board, "tidied": _tidied, "stock": _stock})

    def starter(self) -> Data:
        return {
            "size": [1600, 1040],
            "continents": [
                {"name": name, "bonus": bonus}
                for name, bonus in (("Westmark", 2), ("Eastmark", 2), ("The Strands", 3))
            ],
            "territories": [{"name": name, "at": [x, y], "continent": home} for name, x, y, home in ISLES],
            "borders": [[*map(int, pair.split("-"))] for pair in ISLE_BORDERS.split()],
        }

    def check(self, parcel: Parcel) -> Report:
        sheet = sheet_of(parcel)
        notes = cautions([land.name for land in sheet.territories], sheet.borders, sheet.one_way)
        used = {land.continent for land in sheet.territories}
        if empty := [continent.name for at, continent in enumerate(sheet.continents) if at not in used]:
            notes.append(say("map.empty-continents", names=listed(empty)))
        named = {land.general for land in sheet.territories if land.general}
        if named and (homeless := [general for general in GENERALS if general not in named]):
            notes.append(say("map.homeless", names=listed(homeless)))
        return Report(counts(sheet), notes)

    def trial(self, parcel: Parcel, game_id: str) -> Trial:
        count = len(sheet_of(parcel).territories)
        options = {"level": "expert"} if game_id == "risiko" and count < 2 * FOR_ONE_TANK else {}
        return Trial(options, most_players=max(2, count // TRIAL_SHARE))
