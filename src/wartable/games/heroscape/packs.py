"""Cards, battlefields and house rules as data: those that come with the game, and a pack's."""

import re
from collections import Counter
from collections.abc import Iterable
from functools import cache, cached_property, lru_cache
from importlib.resources import files
from typing import Annotated, Any

import msgspec
from msgspec import Meta, Struct

from wartable.core.datafiles import DataFile
from wartable.core.errors import quoted, require
from wartable.games.heroscape.battlefields import Battlefield, HouseRules, Land
from wartable.games.heroscape.cards import Card
from wartable.games.heroscape.terrain import terrain_of

MOST_CARDS = 1000


class Library(Struct, frozen=True, forbid_unknown_fields=True, dict=True):
    """All that battles are built from. A pack file has the same form."""

    cards: Annotated[tuple[Card, ...], Meta(max_length=MOST_CARDS)] = ()
    battlefields: Annotated[tuple[Battlefield, ...], Meta(max_length=40)] = ()
    house_rules: HouseRules = HouseRules()

    @cached_property
    def _cards(self) -> dict[str, Card]:
        return {card.name.casefold(): card for card in self.cards}

    def card(self, name: str) -> Card:
        """The card of that name, in any letter case."""
        if (card := self._cards.get(name.strip().casefold())) is None:
            raise ValueError(f"there is no card {quoted(name)}")
        return card

    def battlefield(self, field_id: str) -> Battlefield:
        known = {field.id: field for field in self.battlefields}
        wanted = field_id.strip().lower()
        require(wanted in known, f"there is no battlefield {quoted(field_id)}; there are {', '.join(known)}")
        return known[wanted]

    def on_land(self, land: Land) -> tuple[Battlefield, ...]:
        return tuple(field for field in self.battlefields if field.land == land)

    def with_cards(self, cards: Iterable[Card]) -> "Library":
        """These cards as well. One with a name that is taken replaces the earlier card."""
        merged = {card.name.casefold(): card for card in (*self.cards, *cards)}
        return Library(tuple(merged.values()), self.battlefields, self.house_rules)


@cache
def _built_in(name: str) -> Library:
    text = (files(__package__) / "data" / name).read_text(encoding="utf-8")
    return DataFile(name, text).parsed(Library)


def _word(text: Any) -> Any:
    """`Stealth Flying` becomes `stealth_flying`. What is no text is left for the reader to refuse."""
    return re.sub(r"[ -]+", "_", text.strip().lower()) if isinstance(text, str) else text


def tidied(value: Any, field: str = "", depth: int = 0) -> Any:
    """A pack with its keys and its fixed words in the letter case that the records have."""
    if isinstance(value, dict) and depth < 3:
        require(len({_word(key) for key in value}) == len(value), "a key is given twice")
        return {_word(key): tidied(item, _word(key), depth + 1) for key, item in value.items()}
    if isinstance(value, list) and depth < 4:
        return [tidied(item, field, depth + 1) for item in value]
    if not isinstance(value, str):
        return value
    if field in ("kind", "rarity", "size", "powers", "traits", "land", "set"):
        return _word(value)
    if field in ("general", "species"):
        return value.strip().title()
    if field == "map":
        return value
    return value.strip().lower() if field == "id" else " ".join(value.split())


def _with_pack(own: Library, data: Any) -> Library:
    added = msgspec.convert(tidied(data), Library)
    for kind, names in (
        ("cards", [card.name for card in added.cards]),
        ("battlefields", [field.id for field in added.battlefields]),
    ):
        counts = Counter(name.casefold() for name in names)
        for name in names:
            require(counts[name.casefold()] == 1, f"there are two {kind} named {name}")
    fields = {field.id: field for field in (*own.battlefields, *added.battlefields)}
    for field in added.battlefields:
        terrain_of(field, added.house_rules)
    whole = Library(own.cards, tuple(fields.values()), added.house_rules).with_cards(added.cards)
    heroes = {card.name.casefold() for card in whole.cards if card.kind == "hero"}
    for card in added.cards:
        for bond in card.bonds:
            require(bond.casefold() in heroes, f"{card.name} bonds with the unknown hero {quoted(bond)}")
    return whole


@lru_cache(maxsize=16)
def library(pack: DataFile | None = None) -> Library:
    """The game's own cards and battlefields, with those of a pack file. Raises `ValueError` at a bad one."""
    own = Library(_built_in("cards.toml").cards, _built_in("battlefields.toml").battlefields)
    if pack is None:
        return own
    data = pack.data()
    try:
        return _with_pack(own, data)
    except ValueError as error:
        raise ValueError(f"{pack.name}: {error}") from None


def own_cards(pack: DataFile | None) -> list[Card]:
    """The pack's, in its order."""
    whole = library(pack)
    return [whole.card(card["name"]) for card in tidied(pack.data()).get("cards", ())] if pack else []


def newest_first(pack: DataFile | None) -> list[Card]:
    """The pack's cards from the last, with any that only repeat the game's own at the end."""
    built_in, cards = set(library().cards), own_cards(pack)[::-1]
    return sorted(cards, key=lambda card: card in built_in)
