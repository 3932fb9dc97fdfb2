"""How long the event loop may itself wait for the disk.

On a quick disk, handing a move to a thread takes longer than its commit, since a busy loop keeps the
interpreter from that thread. On a slow disk threads are better: commits are grouped, and the loop goes on.
"""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

SHARE = 0.4
"""Of the loop's time."""
MOST_SECONDS = 0.3


class Patience:
    def __init__(self, wall: Callable[[], float] = time.perf_counter) -> None:
        self._wall = wall
        self._left, self._at = MOST_SECONDS, wall()

    def remains(self) -> bool:
        now = self._wall()
        self._left, self._at = min(MOST_SECONDS, self._left + (now - self._at) * SHARE), now
        return self._left > 0

    @contextmanager
    def spent(self) -> Iterator[None]:
        began = self._wall() - time.thread_time()
        try:
            yield
        finally:
            self._left -= self._wall() - time.thread_time() - began
