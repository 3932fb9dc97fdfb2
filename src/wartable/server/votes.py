"""What needs everyone's consent: taking a move back, and correcting the position at a real table.

One motion is open at a time, and bots always agree. `Table.changing` drops a motion that play has overtaken.
"""

from collections.abc import Sequence

from msgspec.structs import replace

from wartable.core.actions import Seat, plain
from wartable.core.errors import IllegalAction, require
from wartable.core.game import correct, patched_log, play_of, take_back, tried_correction, worded
from wartable.core.log import Command
from wartable.core.steward import Values
from wartable.server.companion import is_companion
from wartable.server.seating import Correction, Motion, TakeBack
from wartable.server.table import Notice, Table
from wartable.server.words import say


def ask_to_take_back(table: Table, seat: Seat, prompt_id: str) -> None:
    table.check_prompt(seat, prompt_id)
    if table.game.result or not patched_log(table.game).agreed_span(seat):
        raise worded(table.game, IllegalAction("refusal.take-back"))
    with table.changing():
        table.note("take-back", name=table.name(seat))
        _put(table, TakeBack(agreed=(seat,), seat=seat))


def propose_correction(table: Table, thing: int, values: Values, at_hand: Sequence[Seat]) -> None:
    """The host speaks for the seats at his own screen."""
    require(is_companion(table), say("correct.not-here"))
    events = tried_correction(table.game, thing, values)
    changes = tuple((key, plain(told)) for key, told, _ in events if key.startswith("event.corrected."))
    with table.changing():
        _put(table, Correction(agreed=tuple(at_hand), thing=thing, values=dict(values), changes=changes))


def _put(table: Table, motion: Motion) -> None:
    require(table.seating.motion is None, say("vote.open"))
    table.notices += [Notice(seat, motion.name) for seat in table.voters() if seat not in motion.agreed]
    count(table, motion)


def answer(table: Table, kind: type[Motion], seat: Seat | None, agree: bool) -> None:
    """With no seat, it is the host who withdraws his own motion."""
    motion = table.seating.motion
    if not isinstance(motion, kind):
        raise ValueError(say(f"vote.no-{kind.name}"))
    withdrawn = not agree and seat == motion.seat
    require(withdrawn or seat in table.voters(), say("vote.no-say"))
    with table.changing():
        if agree and seat is not None:
            count(table, replace(motion, agreed=tuple({*motion.agreed, seat})))
        else:
            table.seating = replace(table.seating, motion=None)
            ending = "withdrawn" if withdrawn else "refused"
            table.note(f"{motion.name}-{ending}", name="" if seat is None else table.name(seat))


def count(table: Table, motion: Motion) -> None:
    """Within a change: carry the motion out if all have agreed, and else keep it open."""
    unanimous = set(table.voters()) <= set(motion.agreed)
    table.seating = replace(table.seating, motion=None if unanimous else motion)
    if unanimous and isinstance(motion, Correction):
        correct(table.game, motion.thing, motion.values)
    elif unanimous and isinstance(motion, TakeBack):
        _go_back(table, motion.seat)


def _go_back(table: Table, asker: Seat) -> None:
    """Standing orders that were given since are no moves, and still stand."""
    last = patched_log(table.game)
    undone = last.since(None)[-last.agreed_span(asker) :]
    ordered = {
        entry.seat
        for entry in undone
        if isinstance(entry.action, Command) and entry.action.command == "orders"
    }
    orders = play_of(table.game).orders
    take_back(table.game, asker)
    for seat, given in enumerate(orders):
        if seat in ordered and given != play_of(table.game).orders[seat]:
            table.game.set_orders(seat, given)
