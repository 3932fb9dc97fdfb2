"""Blood & Banners. Actions name a unit by its hex."""

from collections.abc import Iterable, Sequence
from typing import Any, ClassVar, get_args

from wartable.core.actions import Seat
from wartable.core.legality import AnyPlay
from wartable.env.encoding import Encoding, View
from wartable.env.forms import Form, Key
from wartable.env.layout import (
    FLAG,
    NUMBER,
    By,
    Each,
    Node,
    OneOf,
    Record,
    Remembered,
    Rows,
    Several,
    Via,
    at,
    bag,
    maybe,
)
from wartable.env.names import Names, numbered
from wartable.games.banners.actions import Activate, Attack, Deploy, Draft, Move, Use
from wartable.games.banners.battlefield import Battlefield
from wartable.games.banners.pack import chosen_pack
from wartable.games.banners.scenario import LARGEST_ARMY, LETTERS
from wartable.games.banners.vocabulary import Bonus, Power, Stat, Summon

TERRAINS = Names(LETTERS.values(), LETTERS)
STATS = Names(get_args(Stat))
DIRECTIONS = numbered(6)


class Banners(Encoding):
    left_out: ClassVar = {"prizes": "constant"}

    def prepare(self) -> None:
        field: Battlefield = self.content
        options, crystals = self.rules.options, chosen_pack(self.rules.options["pack"]).crystals.values()
        self.drawn = options["scenario"] == "random" and not options["scenario_file"]
        self.hexes = Names(field.grid.spaces, map(field.grid.name, field.grid.spaces))
        self.cards = Names(field.cards)
        self.crystals = Names(crystal.name for crystal in crystals)
        self.powers: list[Power] = [power for card in field.cards.values() for power in card.powers]
        self.powers += [power for crystal in crystals for power in crystal.powers]
        most = LARGEST_ARMY * len(self.seats)
        units = sum(map(len, field.armies)) if field.armies and not self.drawn else most
        self.units = numbered(units + most * bool(self._with_effect(Summon)))

    def _with_effect(self, kind: type) -> list[str]:
        return [power.name for power in self.powers if any(isinstance(one, kind) for one in power.effects)]

    def _triggered(self, when: str) -> Names:
        return Names(power.name for power in self.powers if power.when == when)

    def _unit(self) -> Node:
        handicaps = [text for key, text in self.rules.type.words().items() if key.startswith("modifier.")]
        modifier = By("name", Names(handicaps + self._with_effect(Bonus)), at("amount", NUMBER))
        return Record(
            card=OneOf(self.cards),
            seat=OneOf(self.seats),
            at=OneOf(self.hexes),
            wounds=NUMBER,
            poisoned=FLAG,
            stunned=FLAG,
            unsteady=FLAG,
            slipping=OneOf(DIRECTIONS),
            engaged=bag(self.units),
            used=bag(Names(power.name for power in self.powers)),
            stats=Rows(STATS, NUMBER),
            modifiers=Via(_of_all_stats, Each(modifier)),
        )

    def view(self) -> Node:
        player = Record(
            in_play=FLAG,
            units=NUMBER,
            strength=NUMBER,
            funds=maybe(NUMBER),
            points=NUMBER,
            held=NUMBER,
            crystals=bag(self.crystals),
        )
        occupants = Each(By("at", self.hexes, at("seat", OneOf(self.seats))))
        return Record(
            turn=OneOf(self.seats),
            first=OneOf(self.seats),
            terrain=Remembered(Rows(self.hexes, OneOf(TERRAINS))),
            units=Several(Rows(self.units, self._unit()), on_hexes=occupants),
            active=OneOf(self.units),
            activated=bag(self.units),
            quiet_rounds=NUMBER,
            players=Rows(self.seats, player),
        )

    def board(self) -> Node:
        if not self.drawn:
            return Several()
        crystal = By(0, self.hexes, Via(lambda site: site[1].name, OneOf(self.crystals)))
        return Several(
            levels=Via(lambda field: field.levels, Rows(self.hexes, NUMBER)),
            crystals=Via(lambda field: field.crystals, Each(crystal)),
        )

    def forms(self) -> Iterable[Form]:
        hexes, specials, abilities = self.hexes, self._triggered("special"), self._triggered("ability")
        return [
            Form(Draft, Key("card", self.cards)),
            Form(Deploy, Key("card", self.cards), Key("to", hexes)),
            Form(Activate, Key("at", hexes)),
            Form(Move, Key("to", hexes), Key("path", hexes, many=True)),
            Form(Attack, Key("target", hexes), Key("special", specials, none=None)),
            Form(Use, Key("source", hexes), Key("ability", abilities), Key("target", hexes, none=None)),
        ]

    def beaten(self, play: AnyPlay) -> Iterable[Seat]:
        out: Iterable[Seat] = play.state.out
        return out

    def neighbours(self, play: AnyPlay) -> tuple[Names, Sequence[Sequence[int]]]:
        return self.hexes, play.content.grid.around

    def lines(self, view: View) -> Iterable[str]:
        for seat in self.seats.index:
            army = [unit for unit in view["units"] if unit["seat"] == seat and unit["at"] is not None]
            named = (f"{one['card']} {self.hexes.labels[one['at']]}{'*' * one['wounds']}" for one in army)
            yield f"Seat {seat}: {', '.join(named)}"


def _of_all_stats(modifiers: dict[str, list[Any]]) -> list[Any]:
    return [modifier for listed in modifiers.values() for modifier in listed]
