"""The processes that play the games which price a unit."""

import multiprocessing
import os
import signal
import sys
import threading
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from wartable.lab.crew import Dismissed
from wartable.lab.pricing import BATCH, Player
from wartable.lab.pricing_bouts import Bout, Question, Score, Trial

BATCH_SECONDS = 900

_trial: Trial
"""A worker's."""


def _begin(question: Question, lowly: bool) -> None:
    global _trial
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if lowly and sys.platform != "win32":
        os.nice(10)
    _trial = Trial(question)


def _play(bout: Bout) -> Score:
    return _trial.play(bout)


@contextmanager
def in_workers(
    question: Question, workers: int, lowly: bool = False, stop: threading.Event | None = None
) -> Iterator[Player]:
    """Its player raises `Dismissed` soon after `stop` is set. The processes end with the block."""
    with multiprocessing.get_context("spawn").Pool(min(workers, BATCH), _begin, (question, lowly)) as pool:

        def player(bouts: Sequence[Bout]) -> Sequence[Score]:
            promise, deadline = pool.map_async(_play, bouts, 1), time.monotonic() + BATCH_SECONDS
            while not promise.ready():
                if stop and stop.is_set():
                    raise Dismissed
                if time.monotonic() > deadline:
                    raise ValueError(f"{len(bouts)} games took longer than {BATCH_SECONDS // 60} minutes")
                promise.wait(0.1)
            return promise.get()

        yield player
