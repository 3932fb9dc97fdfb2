"""Ordinary Risk."""

from collections.abc import Iterable
from typing import ClassVar

from wartable.core.actions import Seat
from wartable.core.legality import AnyPlay
from wartable.env.forms import Form, Key
from wartable.env.games.territories import OnTerritories, regions
from wartable.env.layout import FLAG, NUMBER, Node, Record, Rows, bag
from wartable.env.names import Names
from wartable.games.classic.cards import full_deck
from wartable.territory.actions import PlaySet
from wartable.territory.turns import in_play


class Classic(OnTerritories):
    left_out: ClassVar = {"sets": "follows from hand and best_set"}

    def view(self) -> Node:
        player = Record(
            in_play=FLAG,
            cards=NUMBER,
            territories=NUMBER,
            armies=NUMBER,
            regions=bag(regions(self.content)),
            income=NUMBER,
        )
        return Record(
            **self.holdings(),
            reserve=NUMBER,
            battle=self.throw(),
            hand=bag(Names(full_deck(self.content))),
            best_set=NUMBER,
            players=Rows(self.seats, player),
        )

    def forms(self) -> Iterable[Form]:
        cards = Key("cards", Names(full_deck(self.content)), many=True)
        return [*self.conquest_forms(), Form(PlaySet, cards)]

    def beaten(self, play: AnyPlay) -> Iterable[Seat]:
        return self.seats.index.keys() - in_play(play)
