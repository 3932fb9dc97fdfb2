"""The battles in which the lab prices a card."""

from collections.abc import Sequence
from math import log
from random import Random

import msgspec
from msgspec.structs import replace

from wartable.core.actions import Action, Seat
from wartable.core.datafiles import DataFile
from wartable.core.options import Options
from wartable.core.proving import ON_TRIAL, Profile, ProvingGround
from wartable.core.registry import game_type
from wartable.games.heroscape.actions import Draft
from wartable.games.heroscape.armies import are_bonded
from wartable.games.heroscape.battlefields import HouseRules
from wartable.games.heroscape.cards import Card
from wartable.games.heroscape.packs import library
from wartable.games.heroscape.scoring import score
from wartable.games.heroscape.state import Heroscape, drafted
from wartable.games.heroscape.terrain import terrain_of

MOST_COPIES = 2
LEAST_COMPANY, MOST_COMPANY = 70, 200


def _profile(card: Card) -> Profile:
    numbers = (card.figures, log(card.figures * card.life), card.move, card.range, card.attack, card.defense)
    copies = 1 if card.rarity == "unique" or card.is_hive else MOST_COPIES
    is_stock = card.set == "classic" and not card.is_hive
    return Profile(card.name, card.points, numbers, card.has, card.general, copies, is_stock)


class HeroscapeGround(ProvingGround):
    spread = 0.5
    pairs_below = 100
    costs = range(10, 1201)
    largest_army = 20

    def __init__(self, pack: DataFile, unit: str) -> None:
        self._whole, words = library(pack), game_type("heroscape").words()
        self._card = card = self._whole.card(unit)
        self.unit = _profile(card)
        self.powers = [words[f"power.{power}"] for power in card.powers]
        self.built_in = {card.name: _profile(card) for card in library().cards}
        bonded = [self._whole.card(name) for name in card.bonds]
        bonded += [other for other in self._whole.cards if are_bonded(card, other)]
        self._partners = [other for other in dict.fromkeys(bonded) if other != card and not other.is_hive][:3]
        self.partners = [f"partner {place}" for place in range(len(self._partners))]

    def company(self, cost: int) -> float:
        """A round has only three turns, so a large army would hide what one card does."""
        return min(max(1.2 * cost, LEAST_COMPANY), MOST_COMPANY)

    def pack(self, cost: int, without: int | None) -> DataFile:
        """Partners get new names too, so that the built-in cards stay as they are."""
        cards = {ON_TRIAL: self._card, **dict(zip(self.partners, self._partners, strict=True))}
        names = {card.name.casefold(): name for name, card in cards.items()}
        built_in_heroes = {card.name.casefold() for card in library().cards if card.kind == "hero"}
        written = []
        for name, card in cards.items():
            on_trial = name == ON_TRIAL
            powers = [power for place, power in enumerate(card.powers) if place != without or not on_trial]
            bonds = [names[bond.casefold()] for bond in card.bonds if bond.casefold() in names]
            bonds += [bond for bond in card.bonds if bond.casefold() in built_in_heroes]
            if not (bonds and "bonding" in powers):
                bonds, powers = [], [power for power in powers if power != "bonding"]
            points = cost if on_trial else min(card.points, self.costs[-1])
            changed = {"name": name, "points": points, "powers": tuple(powers), "bonds": tuple(bonds)}
            written.append(replace(card.plain, **changed))
        # A built-in card that it is compared with keeps its own bonds, by way of the partners.
        for card in library().cards:
            if shared := [names[bond.casefold()] for bond in card.bonds if bond.casefold() in names]:
                written.append(replace(card, bonds=(*card.bonds, *shared)))
        data = {"cards": written, "house_rules": self._whole.house_rules}
        return DataFile("trial.json", msgspec.json.encode(data).decode())

    def options(self, armies: Sequence[Sequence[str]], random: Random) -> Options:
        fields = [field for field in library().battlefields if field.land != "castle"]
        cards = [library().card(name) for army in armies for name in army if name in self.built_in]
        if any(card.is_hive for card in (self._card, *cards)):
            fields = [field for field in fields if all(terrain_of(field, HouseRules()).hives)]
        return {"battlefield": random.choice(fields).id, "points": 5000, "marvel": True, "c3v": True}

    def draft(self, name: str) -> Action:
        return Draft(name)

    def share_left(self, play: Heroscape, seat: Seat) -> float:
        return min(1, float(score(play, seat)) / sum(card.points for card in drafted(play, seat)))


GROUND = HeroscapeGround
