"""A pack's cards as a table for a spreadsheet. See docs/workshop/units.md."""

from collections.abc import Iterable
from typing import Any

import msgspec

from wartable.core.errors import quoted
from wartable.core.parcels import Parcel
from wartable.formats import sources, spreadsheets
from wartable.formats.sources import Imported, Source
from wartable.formats.words import need
from wartable.games.heroscape.cards import POWERS, Card
from wartable.games.heroscape.packs import MOST_CARDS, library, tidied

KIND = "heroscape-cards"
COLUMNS = tuple(field for field in Card.__struct_fields__ if field != "picture")
LAYOUT = spreadsheets.layout(
    COLUMNS,
    {
        **dict.fromkeys(("card", "card name", "unit", "unit name"), "name"),
        **dict.fromkeys(("abilities", "special powers"), "powers"),
        **dict.fromkeys(("cost", "pts"), "points"),
        "race": "species",
        "type": "kind",
        "movement": "move",
        "defence": "defense",
    },
    "name general species kind rarity move attack defense points",
    MOST_CARDS,
)
INHERITED = ("set", "traits", "bonds", "unbonded_move", "sense")
"""Other people's lists have no columns for these."""
_POWERS = {spreadsheets.squeezed(power): power for power in POWERS}
_DEFAULTS = {field.name: field.default for field in msgspec.structs.fields(Card)}


def plain(card: Card) -> dict[str, Any]:
    """As a pack in JSON spells it, without defaults."""
    fields = {name: value for name, value in msgspec.structs.asdict(card).items() if value != _DEFAULTS[name]}
    return {name: list(value) if isinstance(value, tuple) else value for name, value in fields.items()}


def _card(cells: dict[str, str], columns: Iterable[str], built_in: dict[str, Card]) -> Card:
    fields = tidied(spreadsheets.values(cells, Card))
    fields["powers"] = [_POWERS.get(spreadsheets.squeezed(it), it) for it in fields.get("powers", ())]
    if original := built_in.get(fields["name"].casefold()):
        inherited = {name: getattr(original, name) for name in INHERITED if name not in columns}
        if "bonding" not in fields["powers"]:
            inherited.pop("bonds", None)
        fields = inherited | fields
    return msgspec.convert(fields, Card)


def read(source: Source) -> Imported | None:
    if (table := spreadsheets.table(source.data, LAYOUT)) is None:
        return None
    built_in = {card.name.casefold(): card for card in library().cards}
    cards, rows = [], dict[str, int]()
    for number, cells in table.rows:
        with spreadsheets.in_row(number):
            card = _card(cells, table.columns, built_in)
            key = card.name.casefold()
            need(key not in rows, "table.twice", row=rows.get(key), name=quoted(card.name))
        cards.append(plain(card))
        rows[key] = number
    parcel = Parcel(kind=KIND, name=source.title, data={"cards": cards})
    return Imported(parcel, {"cards": len(cards)}, table.notes)


def written(cards: Iterable[Card]) -> bytes:
    return spreadsheets.written(COLUMNS, map(msgspec.structs.asdict, cards))


opener = sources.opener(read)
