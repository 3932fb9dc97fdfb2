"""RisiKo! Master. With `board=random`, the axes hold all twelve Quadrants, of which a game uses six."""

from collections.abc import Iterable
from typing import ClassVar

from wartable.core.actions import Seat
from wartable.core.legality import AnyPlay
from wartable.env.forms import Form, Key
from wartable.env.games.territories import OnTerritories, regions
from wartable.env.layout import FLAG, NUMBER, Node, OneOf, Record, Rows, Several, Via, bag
from wartable.env.names import Names, Places
from wartable.games.risiko.board import Board
from wartable.games.risiko.cards import DECK
from wartable.games.risiko.layout import quadrants
from wartable.games.risiko.master import Build
from wartable.territory.actions import PlaySet
from wartable.territory.turns import in_play

CARDS = Names(DECK)


class Risiko(OnTerritories):
    left_out: ClassVar = {"level": "constant", "sets": "follows from hand"}

    def prepare(self) -> None:
        board: Board = self.content
        self.drawn = self.rules.options["board"] == "random"
        if self.drawn:
            names = [f"{land.name} ({own.name})" for own in quadrants().values() for land in own.territories]
        else:
            names = _territory_names(board)
        self.lands = self._lands = Places(names)
        self.quadrants = Places(list(quadrants()) if self.drawn else regions(board).labels)

    def begin(self, play: AnyPlay) -> None:
        self._lands.renumber(_territory_names(play.content))
        self.quadrants.renumber(regions(play.content).labels)
        super().begin(play)

    def view(self) -> Node:
        player = Record(
            in_play=FLAG,
            cards=NUMBER,
            territories=NUMBER,
            armies=NUMBER,
            points=NUMBER,
            quadrants=bag(self.quadrants),
            income=NUMBER,
        )
        return Record(
            **self.holdings(),
            first=OneOf(self.seats),
            centres=bag(self.lands),
            centres_left=NUMBER,
            reserve=NUMBER,
            placed=NUMBER,
            reinforced=bag(self.lands),
            attacked=FLAG,
            conquered=FLAG,
            moved=FLAG,
            battle=self.throw(),
            hand=bag(CARDS),
            deck=NUMBER,
            discards=bag(CARDS),
            goals=Record(quadrants=NUMBER, territories=NUMBER, points=NUMBER),
            players=Rows(self.seats, player),
        )

    def board(self) -> Node:
        borders = Via(lambda board: board.neighbours, Rows(self.lands, bag(self.lands)))
        return Several(borders=borders) if self.drawn else Several()

    def forms(self) -> Iterable[Form]:
        return [*self.conquest_forms(), Form(PlaySet, Key("cards", CARDS, many=True)), Form(Build, self.on())]

    def beaten(self, play: AnyPlay) -> Iterable[Seat]:
        return self.seats.index.keys() - in_play(play)


def _territory_names(board: Board) -> list[str]:
    return [f"{land.name} ({board.regions[land.region].name})" for land in board.territories]
