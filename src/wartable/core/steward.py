"""What a game tells a group that plays it on its own box: which dice to roll, and what can be put right.

A game's package may have a module `companion` with a subclass of `Steward` named `STEWARD`.
"""

from collections.abc import Mapping, Sequence
from functools import cache
from typing import Any, Generic, Literal, NamedTuple, TypeAlias

from wartable.core.actions import Place
from wartable.core.chance import Request
from wartable.core.errors import IllegalAction
from wartable.core.game_type import C, GameType, S
from wartable.core.legality import AnyPlay, being_played, legal_actions
from wartable.core.messages import Message, message
from wartable.core.play import Play
from wartable.core.registry import own_module

Values: TypeAlias = Mapping[str, int]
OFF_THE_BOARD = -1


class Die(NamedTuple):
    """Message keys. A die with no faces shows numbers."""

    name: str | None = None
    faces: Sequence[str] = ()


class Figure(NamedTuple):
    """Something about a thing that can be corrected. Its title is the message `correct.NAME`."""

    name: str
    value: int
    allowed: range
    kind: Literal["number", "seat", "place"] = "number"


class Thing(NamedTuple):
    """A territory or a piece. All of it must be public, since the host reads it."""

    label: Message
    place: Place | None
    figures: Sequence[Figure]


class Steward(Generic[S, C]):
    calm: frozenset[str] = frozenset()
    """The stages at which nothing is half done, so that the position can be corrected."""

    def purpose(self, play: Play[S, C], request: Request) -> Message | None:
        key = f"roll.{play.step.stage.name}"
        return request.purpose or (message(key) if key in play.rules.type.words() else None)

    def die(self, play: Play[S, C], request: Request, number: int) -> Die:
        return Die()

    def things(self, play: Play[S, C]) -> Mapping[int, Thing]:
        return {}

    def correct(self, play: Play[S, C], thing: int, values: Values) -> None:
        """Give the thing these values, each within its range; or raise `IllegalAction`."""
        raise NotImplementedError


@cache
def steward_of(kind: GameType[Any, Any]) -> Steward[Any, Any]:
    module = own_module(kind, "companion")
    return module.STEWARD() if module else Steward()


def correctable(host: AnyPlay) -> Mapping[int, Thing]:
    """The things of the game being played now, which may be a guest; or raise why there are none."""
    play = being_played(host)
    steward = steward_of(play.rules.type)
    if host.result:
        raise IllegalAction("refusal.over")
    if play.request or play.step.stage.name not in steward.calm:
        raise IllegalAction("refusal.correct.busy")
    return steward.things(play)


def correct(host: AnyPlay, number: int, given: Values) -> None:
    """A refusal may leave the play half changed, so try it on a copy first."""
    play, thing = being_played(host), correctable(host).get(number)
    if thing is None or not given.keys() <= {figure.name for figure in thing.figures}:
        raise IllegalAction("refusal.correct.unknown")
    values = {figure.name: given.get(figure.name, figure.value) for figure in thing.figures}
    changed = [figure for figure in thing.figures if values[figure.name] != figure.value]
    if not changed:
        raise IllegalAction("refusal.correct.same")
    if any(values[figure.name] not in figure.allowed for figure in changed):
        raise IllegalAction("refusal.correct.unknown")
    host.announce("event.corrected")
    for figure in changed:
        _tell(play, thing, figure, values[figure.name])
    steward_of(play.rules.type).correct(play, number, values)
    try:
        play.rules.type.audit(play)
    except ValueError as error:
        raise IllegalAction("refusal.correct.impossible", cause=str(error)) from None
    host.proceed()
    if not all(legal_actions(host, seat) for seat in host.waiting):
        raise IllegalAction("refusal.correct.busy")


def _tell(play: AnyPlay, thing: Thing, figure: Figure, value: int) -> None:
    """Places go by their names, since a guest's are not the host's."""
    key, change = f"event.corrected.{figure.name}", {"old": figure.value, "new": value}
    told: dict[str, object] = {**change}
    if figure.kind == "place":
        key += ".on" if figure.value == OFF_THE_BOARD else ".off" if value == OFF_THE_BOARD else ""
        name = play.rules.type.place_name
        told = {when: name(play.content, place) for when, place in change.items() if place != OFF_THE_BOARD}
    play.reveal(key, **thing.label.values, **told)
