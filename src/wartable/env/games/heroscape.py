"""Heroscape."""

from collections.abc import Iterable, Sequence
from typing import ClassVar

from wartable.core.legality import AnyPlay
from wartable.env.encoding import Encoding, View
from wartable.env.forms import Form, Key
from wartable.env.games import battles
from wartable.env.layout import Node
from wartable.env.names import Names
from wartable.games.heroscape.actions import Draft, Suggest
from wartable.games.heroscape.cards import Card
from wartable.games.heroscape.packs import library


def most_units(cards: Sequence[Card], points: int) -> int:
    """The cheapest cards make the most units. Only copies of an uncommon hero are units of their own."""
    units = 0
    for card in sorted(cards, key=lambda card: card.points):
        copies = min(points // card.points, points if card.rarity == "uncommon" else 1)
        units, points = units + copies, points - copies * card.points
    return units


class Heroscape(Encoding):
    left_out: ClassVar = battles.LEFT_OUT

    def prepare(self) -> None:
        options, cards = self.rules.options, self.content.cards
        drawn = options["battlefield"] == "random"
        fields = library(options["pack"]).battlefields if drawn else [self.content.battlefield]
        units = most_units(cards, options["points"])
        figures = max(options["points"] * card.figures // card.points for card in cards)
        self.battles = battles.Battles(cards, fields, self.content.house_rules, 2 * units, 2 * figures)

    def follow(self, play: AnyPlay) -> None:
        self.battles.follow(play.content.terrain)

    def view(self) -> Node:
        return self.battles.view()

    def forms(self) -> Iterable[Form]:
        return [Form(Draft, Key("card", self.battles.cards)), Form(Suggest), *self.battles.forms()]

    def neighbours(self, play: AnyPlay) -> tuple[Names, Sequence[Sequence[int]]]:
        return self.battles.spaces, play.content.terrain.grid.around

    def lines(self, view: View) -> Iterable[str]:
        return battles.lines(view)
