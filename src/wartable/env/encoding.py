"""What the environments need to know about one game with one set of options."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, ClassVar, TypeAlias

import numpy as np

from wartable.core.actions import Action, Seat
from wartable.core.legality import AnyPlay, legal_actions
from wartable.core.rules import Rules
from wartable.env.draft import Draft
from wartable.env.forms import Form
from wartable.env.grammar import Decision, Grammar
from wartable.env.layout import FLAG, NUMBER, Array, Layout, Node, OneOf, Record, Several, bag
from wartable.env.names import Names, numbered

View: TypeAlias = dict[str, Any]


def worded(rules: Rules, prefix: str) -> list[str]:
    """The names that the game has messages for under a prefix, such as all reasons for its end."""
    return sorted(key.removeprefix(prefix) for key in rules.type.words() if key.startswith(prefix))


def engine_keys(rules: Rules) -> Node:
    """The part of a view that every game has."""
    seats = numbered(rules.players)
    return Record(
        seat=OneOf(seats),
        round=NUMBER,
        stage=OneOf(Names(sorted({step.stage.name for step in rules.steps.values()}))),
        to_act=bag(seats),
        resigned=bag(seats),
        result=Record(winners=bag(seats), reason=OneOf(Names(worded(rules, "reason.")))),
    )


class Encoding:
    """A game's subclass describes its view and its actions. An instance serves one environment."""

    left_out: ClassVar[Mapping[str, str]] = {}
    """The paths of the view that have no entries, each with why it is constant or what it follows from."""
    has_interrupts: ClassVar[bool] = False

    def __init__(self, play: AnyPlay) -> None:
        self.rules, self.content = play.rules, play.content
        self.seats = numbered(play.rules.players)
        self.prepare()
        self.grammar = Grammar(self.forms())
        self.layout = layout = Layout()
        self._write_view = layout.add("", Several(engine_keys(play.rules), self.view()))
        self._write_board = layout.add("board", self.board())
        steps = Record(
            optional=FLAG,
            field=OneOf(Names(self.grammar.slices)),
            taken=bag(Names(range(len(self.grammar.meanings)), map(str, self.grammar.meanings))),
            items=self.items(),
        )
        self._write_choice = layout.add("choice", steps)
        self._blank: Array = np.zeros(layout.size, np.float32)

    # What a game gives

    def prepare(self) -> None:
        """Make the names that the view and the forms share."""

    def view(self) -> Node:
        raise NotImplementedError

    def forms(self) -> Iterable[Form]:
        raise NotImplementedError

    def board(self) -> Node:
        """The game's content, where it is drawn for each game and the view does not show it."""
        return Several()

    def items(self) -> Node:
        """The finished items of the lists in an action that is being chosen."""
        return Several()

    def follow(self, play: AnyPlay) -> None:
        """Renumber the places, if the board has changed."""

    def actions(self, draft: Draft) -> Sequence[Action]:
        """The legal actions from which a choice starts."""
        return legal_actions(draft.host, draft.seat)

    def beaten(self, play: AnyPlay) -> Iterable[Seat]:
        """The seats that will neither act again nor win, while the game goes on."""
        return ()

    def neighbours(self, play: AnyPlay) -> tuple[Names, Sequence[Sequence[int]]]:
        """The axis of the board's places, and the neighbours of each place as the game numbers them."""
        raise NotImplementedError

    def lines(self, view: View) -> Iterable[str]:
        """The position as text."""
        raise NotImplementedError

    # What the environments use

    def begin(self, play: AnyPlay) -> None:
        """Turn to a new game."""
        self.content, self._blank = play.content, np.zeros(self.layout.size, np.float32)
        self.follow(play)
        self._write_board(self._blank.data, 0, play.content)

    def encode(self, view: View) -> Array:
        observation = self._blank.copy()
        self._write_view(observation.data, 0, view)
        return observation

    def add_choice(self, observation: Array, decision: Decision, optional: bool) -> None:
        draft = decision.draft
        field = self.grammar.blocks[decision.options[0]] if draft.taken else None
        choice = {"optional": optional, "field": field, "taken": draft.taken, "items": draft.shown}
        self._write_choice(observation.data, 0, choice)
