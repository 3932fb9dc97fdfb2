"""A table for a group that plays on its own box: real dice, and corrections that all agree to."""

import secrets
from collections.abc import Sequence
from typing import Any

from msgspec.structs import replace

from wartable.core import steward
from wartable.core.actions import Seat, Supply
from wartable.core.errors import IllegalAction, require
from wartable.core.game import correct, play_of, worded
from wartable.core.legality import innermost
from wartable.core.steward import OFF_THE_BOARD, Figure, Values
from wartable.server.seating import Correction
from wartable.server.table import Notice, Table
from wartable.server.words import say


def is_companion(table: Table) -> bool:
    return play_of(table.game).chance.supply != "none"


def roll(table: Table, seat: Seat | None) -> dict[str, Any] | None:
    """The dice that the seat is to roll now. Each has a name, and a label for each of its faces."""
    host = play_of(table.game)
    play = innermost(host, -1)[0]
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


def rolled_for_bot(table: Table) -> dict[str, Any] | None:
    """A bot has no hands, so the server rolls for it."""
    request = innermost(play_of(table.game), -1)[0].request
    if request is None:
        return None
    return Supply(tuple(secrets.choice(request.values) for _ in range(request.count))).to_json()


def things(table: Table) -> dict[str, Any]:
    """What the host can correct now, and the names for its figures of the kinds `seat` and `place`."""
    require(is_companion(table), say("correct.not-here"))
    host, words = play_of(table.game), table.phrases().wording
    try:
        play, listed = innermost(host, -1)[0], steward.correctable(host)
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


def propose(table: Table, thing: int, values: Values, at_hand: Sequence[Seat]) -> None:
    """The host speaks for the seats at his own screen."""
    require(is_companion(table), say("correct.not-here"))
    require(not (table.seating.take_back or table.seating.correction), say("vote.open"))
    trial = table.game.copy()
    seen = len(trial.events(None))
    correct(trial, thing, values)
    told = [event for event in trial.events(None, seen) if event["key"].startswith("event.corrected.")]
    changes = tuple((event["key"], event["values"]) for event in told)
    with table.changing():
        table.notices += [Notice(seat, "correction") for seat in table.voters() if seat not in at_hand]
        settle(table, Correction(thing, dict(values), changes, tuple(at_hand)))


def answer(table: Table, seat: Seat | None, agree: bool) -> None:
    """With no seat, it is the host who withdraws it."""
    wish = table.seating.correction
    if wish is None:
        raise ValueError(say("correct.none"))
    require(seat in table.voters() or (seat is None and not agree), say("vote.no-say"))
    with table.changing():
        if agree and seat is not None:
            settle(table, replace(wish, agreed=tuple({*wish.agreed, seat})))
            return
        table.seating = replace(table.seating, correction=None)
        if seat is None:
            table.note("correction-withdrawn")
        else:
            table.note("correction-refused", name=table.name(seat))


def settle(table: Table, wish: Correction) -> None:
    """Within a change: make the correction if all have agreed, and else keep it waiting."""
    unanimous = set(table.voters()) <= set(wish.agreed)
    table.seating = replace(table.seating, correction=None if unanimous else wish)
    if unanimous:
        correct(table.game, wish.thing, wish.values)


def proposal(table: Table) -> dict[str, Any] | None:
    wish, words = table.seating.correction, table.phrases()
    if wish is None:
        return None
    return {"changes": [words.parts(*change) for change in wish.changes], "agreed": wish.agreed}
