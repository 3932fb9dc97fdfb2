"""The board that a game plays on, made from a user's map."""

from functools import lru_cache

from msgspec.structs import replace

from wartable.core.datafiles import DataFile
from wartable.territory.maps.sheet import Sheet, parcel_in, sheet_of, sorted_borders, tidy
from wartable.territory.world import Look, Plate, Region, Territory, World, links

MOST_DERIVED_VALUE = 9
LABEL_LETTERS = 24


def by_continent(sheet: Sheet) -> Sheet:
    """With each continent's territories in a row, as the games expect, and without empty continents."""
    order = sorted(range(len(sheet.territories)), key=lambda number: sheet.territories[number].continent)
    new = {old: number for number, old in enumerate(order)}
    used = {old: number for number, old in enumerate(sorted({land.continent for land in sheet.territories}))}
    lands = (sheet.territories[old] for old in order)
    borders, one_way = sorted_borders(
        *([(new[one], new[other]) for one, other in pairs] for pairs in (sheet.borders, sheet.one_way))
    )
    return replace(
        sheet,
        continents=tuple(sheet.continents[old] for old in used),
        territories=tuple(replace(land, continent=used[land.continent]) for land in lands),
        borders=borders,
        one_way=one_way,
    )


def derived_value(neighbours: int) -> int:
    """A territory without a value is worth its number of borders."""
    return min(max(1, neighbours), MOST_DERIVED_VALUE)


def world_of(given: Sheet, title: str) -> World:
    from wartable.territory.maps import drawing  # loads Shapely, which most games do without

    sheet = by_continent(given)
    lands, members = sheet.territories, [list[int]() for _ in sheet.continents]
    for number, land in enumerate(lands):
        members[land.continent].append(number)
    figure = drawing.Figure(
        sheet.size,
        tuple(land.at for land in lands),
        tuple(map(tuple, members)),
        tuple(min(len(continent.name), LABEL_LETTERS) // 4 * 4 + 6 for continent in sheet.continents),
        sheet.borders,
        sheet.one_way,
    )
    if sheet.picture:
        drawn = drawing.over_a_picture(figure, [land.outline for land in lands])
    else:
        drawn = drawing.generated(figure)
    around = links(len(lands), sheet.borders + sheet.one_way)
    territories = (
        Territory(
            tidy(land.name), "", land.value or derived_value(len(near)), land.continent, capital, outline
        )
        for land, near, capital, outline in zip(lands, around, drawn.capitals, drawn.outlines, strict=True)
    )
    regions = (
        Region(tidy(continent.name), continent.bonus, label, coast=coast)
        for continent, label, coast in zip(sheet.continents, drawn.labels, drawn.coasts, strict=True)
    )
    plates = (Plate(0, sheet.size, sheet.picture),) if sheet.picture else ()
    return World(
        drawn.size,
        tuple(regions),
        tuple(territories),
        sheet.borders,
        tuple(drawn.routes),
        one_way=sheet.one_way,
        look=Look(title, round(drawn.unit, 3), plates),
    )


@lru_cache(maxsize=4)
def own_world(file: DataFile) -> World:
    """From the value of the option `map`."""
    parcel = parcel_in(file)
    return world_of(sheet_of(parcel), parcel.name)
