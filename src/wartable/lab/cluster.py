"""Plays a run's games on a Dask cluster. Each of its threads drives a worker process, as a local run's do.

So a game that kills its process takes no Dask worker with it, and Dask replays what a lost worker held.
"""

import contextlib
import secrets
from collections.abc import Generator, Iterator, Sequence
from importlib import import_module
from itertools import islice
from typing import Any

import msgspec

from wartable.core.errors import quoted, require
from wartable.lab.crew import Crew
from wartable.lab.dispatch import AHEAD, games_of, in_order
from wartable.lab.fingerprints import engine_digest
from wartable.lab.outcome import Outcome
from wartable.lab.worker import Plan

WAIT_SECONDS = 20
LARGEST_BATCH = 8
_crews: dict[str, Crew] = {}
"""On a Dask worker, by run."""


def play_batch(run: str, engine: str, plan: bytes, games: Sequence[tuple[int, int]]) -> bytes:
    if run not in _crews:
        crew = Crew(msgspec.json.decode(plan, type=Plan))
        same = engine_digest(crew.plan.settings[0].game) == engine
        require(same, "a worker of the cluster has other rules or bots: install the same wartable on all")
        _crews.setdefault(run, crew)
    return msgspec.json.encode([_crews[run].play(*game) for game in games])


def dismiss(run: str) -> None:
    if crew := _crews.pop(run, None):
        crew.dismiss()


def _connected(address: str) -> Any:
    try:
        distributed = import_module("distributed")
    except ImportError:
        raise ValueError("--scheduler needs the extra `cluster`: pip install '.[cluster]'") from None
    try:
        client = distributed.Client(address, timeout=WAIT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise ValueError(f"no Dask scheduler answers at {quoted(address)}: {error}") from None
    try:
        client.wait_for_workers(1, timeout=WAIT_SECONDS)
    except TimeoutError:
        client.close()
        raise ValueError(f"the cluster at {quoted(address)} has no worker") from None
    return client


def _batches(games: Iterator[tuple[int, int]], size: int) -> Iterator[list[tuple[int, int]]]:
    while batch := list(islice(games, size)):
        yield batch


def on_cluster(crew: Crew, numbers: range, address: str) -> Generator[Outcome, None, None]:
    run, engine = secrets.token_hex(8), engine_digest(crew.plan.settings[0].game)
    with _connected(address) as client:
        try:
            threads = max(1, sum(client.nthreads().values()))
            # A task, where scattered data would be lost with its worker.
            plan = client.submit(bytes, msgspec.json.encode(crew.plan), key=f"plan-{run}")
            size = max(1, min(LARGEST_BATCH, len(numbers) // (AHEAD * threads)))

            def submit(batch: list[tuple[int, int]]) -> Any:
                key, age = "games-{}-{}-{}".format(run, *batch[0]), batch[0][1]
                return client.submit(play_batch, run, engine, plan, batch, key=key, priority=-age)

            for future in in_order(submit, _batches(games_of(crew, numbers), size), AHEAD * max(8, threads)):
                yield from msgspec.json.decode(future.result(), type=list[Outcome])
        except ValueError:
            raise
        except Exception as error:  # Dask passes on whatever went wrong on another machine
            raise ValueError(f"the cluster failed: {type(error).__name__}: {error}") from None
        finally:
            with contextlib.suppress(Exception):
                if client.status == "running":
                    client.run(dismiss, run, on_error="ignore")
