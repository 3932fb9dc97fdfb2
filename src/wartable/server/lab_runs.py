"""The lab's runs on a server. Worker processes play them at a low priority; a thread only adds them up."""

import logging
import secrets
import threading
from typing import Any, ClassVar, Literal, TypeVar

from fastapi import HTTPException

from wartable.bots.workers import cores
from wartable.lab.crew import Crew
from wartable.lab.words import say

log = logging.getLogger(__name__)

MAX_RUNNING = 2
MAX_KEPT = 20
"""Of each kind of run."""
MAX_SECONDS = 4 * 3600


class Run:
    """Worker processes play its games, until they are done, it is stopped, or its time is up."""

    Asked: ClassVar[type[Any]]
    """The body of the request for one. It has `games`."""

    def __init__(self, asked: Any) -> None:
        self.id = secrets.token_urlsafe(12)
        self.games: int = asked.games
        self.workers = max(1, cores() - 1)
        self.state: Literal["running", "done", "stopped", "failed"] = "running"
        self.thread = threading.Thread(target=self._run, daemon=True)
        self._cause = ""

    def play(self) -> bool:
        """Returns whether all its games were played."""
        raise NotImplementedError

    def stop(self) -> None:
        """Make `play` return soon."""
        raise NotImplementedError

    def end(self) -> None:
        self.stop()
        self.thread.join()

    def status(self) -> dict[str, Any]:
        state = self.state
        failure = (self._cause or say("run.failed")) if state == "failed" else ""
        return {"id": self.id, "state": state, "games": self.games, "failure": failure}

    def _run(self) -> None:
        deadline = threading.Timer(MAX_SECONDS, self.stop)
        deadline.daemon = True
        deadline.start()
        try:
            self.state = "done" if self.play() else "stopped"
        except Exception as error:
            log.exception("a run of the lab failed")
            self._cause = str(error) if isinstance(error, ValueError) else ""
            self.state = "failed"
        finally:
            deadline.cancel()
            self.stop()


R = TypeVar("R", bound=Run)


class Runs:
    """The runs of every kind. They live in memory, so the oldest finished one makes room for a new one."""

    def __init__(self) -> None:
        self.by_id: dict[str, Run] = {}
        self._replays: set[Crew] = set()
        self._lock = threading.Lock()

    def start(self, run: Run) -> None:
        with self._lock:
            if sum(other.state == "running" for other in self.by_id.values()) >= MAX_RUNNING:
                raise HTTPException(429, say("run.busy", most=MAX_RUNNING))
            alike = [other for other in self.by_id.values() if type(other) is type(run)]
            if len(alike) >= MAX_KEPT:
                del self.by_id[next(old.id for old in alike if old.state != "running")]
            self.by_id[run.id] = run
            run.thread.start()

    def find(self, run_id: str, kind: type[R]) -> R:
        if not isinstance(run := self.by_id.get(run_id), kind):
            raise HTTPException(404, say("run.unknown"))
        return run

    def replay(self, crew: Crew, setting: int, number: int) -> str:
        """The save of one of a run's games, which the crew plays again for it."""
        with self._lock:
            if len(self._replays) >= MAX_RUNNING:
                raise HTTPException(429, say("run.opening"))
            self._replays.add(crew)
        try:
            return crew.save(setting, number)
        finally:
            crew.dismiss()
            with self._lock:
                self._replays.remove(crew)

    def close(self) -> None:
        with self._lock:
            for run in self.by_id.values():
                run.end()
            for crew in self._replays:
                crew.dismiss()
