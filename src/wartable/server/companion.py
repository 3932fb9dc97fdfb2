"""A table for a group that plays on its own box: its real dice, and what its host can correct."""

from collections.abc import Sequence
from typing import Any

from wartable.core import steward
from wartable.core.actions import Seat
from wartable.core.errors import IllegalAction, require
from wartable.core.game import play_of, worded
from wartable.core.legality import being_played
from wartable.core.steward import OFF_THE_BOARD, Figure
from wartable.server.seating import Correction
from wartable.server.table import Table
from wartable.server.words import say


def is_companion(table: Table) -> bool:
    return play_of(table.game).chance.supply != "none"


def roll(table: Table, seat: Seat | None) -> dict[str, Any] | None:
    """The dice that the seat is to roll now. Each has a name, and a label for each of its faces."""
    host = play_of(table.game)
    play = being_played(host)
    request = play.request
    if request is None or request.kind != "roll" or seat not in host.waiting:
        return None
    keeper, words = steward.steward_of(play.rules.type), table.type.words()
    purpose = keeper.purpose(play, request)
    dice = [keeper.die(play, request, number) for number in range(request.count)]
    return {
        "purpose": purpose and table.phrases().parts(*purpose),
        "sides": len(request.values),
        "dice": [
            {"name": die.name and words[die.name], "faces": [words[face] for face in die.faces]}
            for die in dice
        ],
    }


def things(table: Table) -> dict[str, Any]:
    """What the host can correct now, and the names for its figures of the kinds `seat` and `place`."""
    require(is_companion(table), say("correct.not-here"))
    host, words = play_of(table.game), table.phrases().wording
    try:
        play, listed = being_played(host), steward.correctable(host)
    except IllegalAction as refusal:
        raise worded(table.game, refusal) from None
    places = {place for thing in listed.values() for place in _places(thing.figures)}
    name = play.rules.type.place_name
    return {
        "things": [
            {
                "id": number,
                "label": words.text(thing.label.key, {**thing.label.values, "sides": host.sides}),
                "place": thing.place,
                "figures": [
                    _described(figure, words.text(f"correct.{figure.name}", {})) for figure in thing.figures
                ],
            }
            for number, thing in listed.items()
        ],
        "places": {place: name(play.content, place) for place in sorted(places) if place != OFF_THE_BOARD},
    }


def _places(figures: Sequence[Figure]) -> Sequence[int]:
    return next((figure.allowed for figure in figures if figure.kind == "place"), ())


def _described(figure: Figure, title: str) -> dict[str, Any]:
    span = {"least": figure.allowed[0], "most": figure.allowed[-1]}
    return {"name": figure.name, "title": title, "kind": figure.kind, "value": figure.value, **span}


def proposal(table: Table) -> dict[str, Any] | None:
    motion, words = table.seating.motion, table.phrases()
    if not isinstance(motion, Correction):
        return None
    return {"changes": [words.parts(*change) for change in motion.changes], "agreed": motion.agreed}
