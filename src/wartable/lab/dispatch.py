"""Hands out a run's games, and takes the outcomes back in the order of their numbers."""

from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from itertools import islice
from typing import TypeVar

from wartable.lab.crew import Crew
from wartable.lab.outcome import Outcome

Task = TypeVar("Task")
Promise = TypeVar("Promise")
AHEAD = 32
"""Games that each worker may be ahead of the oldest unfinished one, so that a long game holds up nobody."""


def in_order(submit: Callable[[Task], Promise], tasks: Iterable[Task], window: int) -> Iterator[Promise]:
    """Each task's promise, with only so many submitted ahead, so that memory stays flat."""
    waiting = iter(tasks)
    promised = deque(map(submit, islice(waiting, window)))
    while promised:
        yield promised.popleft()
        promised.extend(map(submit, islice(waiting, 1)))


def games_of(crew: Crew, numbers: range) -> Iterator[tuple[int, int]]:
    """Each as its setting and its number."""
    return ((setting, number) for number in numbers for setting in range(len(crew.plan.settings)))


def on_this_machine(crew: Crew, numbers: range, workers: int) -> Generator[Outcome, None, None]:
    threads = ThreadPoolExecutor(workers)
    try:
        tasks = games_of(crew, numbers)
        for future in in_order(lambda game: threads.submit(crew.play, *game), tasks, AHEAD * workers):
            yield future.result()
    finally:
        threads.shutdown(wait=False, cancel_futures=True)
