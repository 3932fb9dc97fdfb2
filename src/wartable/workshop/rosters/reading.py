"""Reads a spreadsheet or a pack, as a roster of whichever game it is for."""

from wartable.core.datafiles import DataFile, decoded
from wartable.core.errors import require
from wartable.core.parcels import Parcel
from wartable.formats import spreadsheets
from wartable.formats.sources import Imported, Source
from wartable.games.banners import pack as banners
from wartable.games.banners import sheet as banners_sheet
from wartable.games.heroscape import packs as heroscape
from wartable.games.heroscape import sheet as heroscape_sheet
from wartable.workshop.words import say


def read_sheet(source: Source) -> Imported | None:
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


def read_pack(source: Source) -> Imported | None:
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
