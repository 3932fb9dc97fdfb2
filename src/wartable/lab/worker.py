"""A process that plays games for a `Crew`. Orders and answers are lines of JSON on its standard streams.

It is a program of its own, and no child of `multiprocessing`, because a Dask worker may not have those.
"""

import faulthandler
import gc
import os
import queue
import signal
import sys
import threading
from collections.abc import Callable
from typing import BinaryIO, TypeAlias

import msgspec
from msgspec import Struct

from wartable import bots
from wartable.core.registry import game_type
from wartable.lab import playing
from wartable.lab.experiment import USUAL_TIMEOUT, Experiment
from wartable.lab.outcome import Move, Outcome

IDLE_SECONDS = 120


class Plan(Struct, frozen=True):
    """The first line that a worker reads."""

    settings: tuple[Experiment, ...]
    timeout: float = USUAL_TIMEOUT
    """The seconds after which a game counts as hung."""
    lowly: bool = False
    """Whether to give way to other processes."""


class Order(Struct, frozen=True):
    setting: int
    number: int
    traced: bool = False
    """Tell each move as it is made, so that the moves outlast the process."""
    save: tuple[Move, ...] | None = None
    """Do not play, but save the game after these moves."""


class Answer(Struct, frozen=True, omit_defaults=True):
    """An empty one says that the plan is accepted."""

    move: Move | None = None
    outcome: Outcome | None = None
    save: str | None = None
    refusal: str | None = None


Say: TypeAlias = Callable[[Answer], None]


def _obey(experiment: Experiment, order: Order, say: Say) -> Answer:
    if order.save is None:
        moved = (lambda move: say(Answer(move=move))) if order.traced else None
        return Answer(outcome=playing.play(experiment, order.number, moved))
    try:
        return Answer(save=playing.save(experiment, order.number, order.save))
    except Exception as error:
        return Answer(refusal=f"game {order.number} cannot be saved: {type(error).__name__}: {error}")


def _serve(lines: "queue.Queue[bytes]", say: Say) -> None:
    plan = msgspec.json.decode(lines.get(), type=Plan)
    if plan.lowly and sys.platform != "win32":
        os.nice(10)
    try:
        for setting in plan.settings:
            setting.opening(1)  # loads the game now, so that it takes none of a game's time
            for name in setting.bots:
                bots.check(name, game_type(setting.game))
    except ValueError as error:
        return say(Answer(refusal=f"a worker cannot play this: {error}"))
    say(Answer())
    while True:
        try:
            order = msgspec.json.decode(lines.get(timeout=IDLE_SECONDS), type=Order)
        except queue.Empty:
            return None
        faulthandler.dump_traceback_later(plan.timeout, exit=True)
        answer = _obey(plan.settings[order.setting], order, say)
        faulthandler.cancel_dump_traceback_later()
        say(answer)


def _listen(orders: BinaryIO, lines: "queue.Queue[bytes]") -> None:
    """End with the parent, even in the middle of a game."""
    for line in orders:
        lines.put(line)
    os._exit(0)


def main() -> None:
    gc.set_threshold(20_000)  # a game makes many objects and few cycles
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    orders, answers = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    # A user's bot may read and print without disturbing the talk with the parent.
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)

    def say(answer: Answer) -> None:
        answers.write(msgspec.json.encode(answer) + b"\n")
        answers.flush()

    lines: queue.Queue[bytes] = queue.Queue()
    threading.Thread(target=_listen, args=(orders, lines), daemon=True).start()
    _serve(lines, say)
    os._exit(0)  # an orderly exit would wait for the thread that reads


if __name__ == "__main__":
    main()
