"""The games in which the lab prices a unit."""

from collections.abc import Sequence
from random import Random

import msgspec
from msgspec.structs import replace

from wartable.core.actions import Action, Seat
from wartable.core.datafiles import DataFile
from wartable.core.errors import quoted, require
from wartable.core.options import Options
from wartable.core.proving import ON_TRIAL, Profile, ProvingGround
from wartable.games.banners.actions import Draft
from wartable.games.banners.pack import chosen_pack, standard_pack
from wartable.games.banners.scenario import LARGEST_ARMY
from wartable.games.banners.setup import MOST_COPIES
from wartable.games.banners.state import Banners, card_of
from wartable.games.banners.vocabulary import Card, Summon

COMPANY = 54
SCENARIOS = ("first-blood", "border-ford", "frozen-falls", "witchmire")
"""Those for two in which both sides have the same goals."""


def _profile(card: Card) -> Profile:
    numbers = (card.move, card.range, card.power, card.defense, card.hp, card.flying)
    powers = frozenset(replace(power, name="", text="") for power in card.powers)
    return Profile(card.name, card.cost, numbers, powers, card.biome, MOST_COPIES)


class BannersGround(ProvingGround):
    spread = 0.22
    pairs_below = 27
    costs = range(1, 151)
    largest_army = LARGEST_ARMY

    def __init__(self, pack: DataFile, unit: str) -> None:
        self._whole = chosen_pack(pack)
        units, wanted = self._whole.units, unit.strip().lower()
        named = [key for key, card in units.items() if card.name.lower() == wanted]
        require(wanted in units or named, f"there is no unit {quoted(unit)}")
        self._card = units[wanted if wanted in units else named[-1]]
        self.unit = _profile(self._card)
        self.powers = [power.name for power in self._card.powers]
        self.built_in = {key: _profile(card) for key, card in standard_pack().units.items()}

    def company(self, cost: int) -> float:
        return COMPANY

    def pack(self, cost: int, without: int | None) -> DataFile:
        powers = tuple(power for place, power in enumerate(self._card.powers) if place != without)
        units = {**self._summoned(), ON_TRIAL: replace(self._card, cost=cost, powers=powers, picture=None)}
        whole = self._whole
        data = {"die": whole.die, "elements": whole.elements, "biomes": whole.biomes, "units": units}
        return DataFile("trial.json", msgspec.json.encode(data).decode())

    def _summoned(self) -> dict[str, Card]:
        """The pack's own units that it can bring in, even through others."""
        found: dict[str, Card] = {}
        waiting = [self._card]
        while waiting:
            for effect in (effect for power in waiting.pop().powers for effect in power.effects):
                if isinstance(effect, Summon) and effect.unit not in (*found, *self.built_in):
                    found[effect.unit] = self._whole.units[effect.unit]
                    waiting.append(found[effect.unit])
        return found

    def options(self, armies: Sequence[Sequence[str]], random: Random) -> Options:
        return {"scenario": random.choice(SCENARIOS), "armies": "draft", "budget": 10_000}

    def draft(self, name: str) -> Action:
        return Draft(name)

    def share_left(self, play: Banners, seat: Seat) -> float:
        state = play.state
        cards = {unit: card_of(play, unit) for unit, owner in enumerate(state.owners) if owner == seat}
        left = sum(cards[unit].cost * (1 - state.wounds[unit] / cards[unit].hp) for unit in state.army(seat))
        return left / sum(card.cost for card in cards.values())


GROUND = BannersGround
