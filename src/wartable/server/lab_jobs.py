"""The lab's runs on a server. Worker processes play them at a low priority; a thread only adds them up."""

import contextlib
import logging
import secrets
import threading
import time
from typing import Annotated, Any, Literal, TypeVar

from fastapi import HTTPException
from msgspec import Meta, Struct

from wartable.bots import names_for
from wartable.core.errors import quoted, require
from wartable.core.registry import game_type
from wartable.lab.comparison import checked_measures
from wartable.lab.crew import Crew, Dismissed
from wartable.lab.dispatch import cores
from wartable.lab.experiment import USUAL_MAX_ROUNDS, Experiment, experiment, letter
from wartable.lab.phrases import titles
from wartable.lab.simulation import Findings, Results, rows
from wartable.lab.words import say
from wartable.lab.worker import Plan

log = logging.getLogger(__name__)

MAX_SETTINGS = 4
MAX_GAMES = 10_000
"""Of all of a job's settings together."""
MAX_RUNNING = 2
MAX_KEPT = 20
"""Of each kind of run."""
MAX_SECONDS = 4 * 3600
GAME_SECONDS = 900


class Setting(Struct, forbid_unknown_fields=True):
    bots: Annotated[list[str], Meta(max_length=64)]
    options: dict[str, Any] = {}


class NewJob(Struct, forbid_unknown_fields=True):
    game: str
    settings: list[Setting]
    games: int
    seed: int = 0
    random_armies: bool = False
    measures: list[str] = []

    def experiments(self) -> tuple[Experiment, ...]:
        require(1 <= len(self.settings) <= MAX_SETTINGS, say("run.settings", most=MAX_SETTINGS))
        most = MAX_GAMES // len(self.settings)
        require(1 <= self.games <= most, say("run.games", most=most))
        known, made = names_for(game_type(self.game)), []
        for number, setting in enumerate(self.settings):
            try:
                for name in setting.bots:  # never a path or a module, which would be run
                    require(name in known, say("run.unknown-bot", bot=quoted(name), known=list(known)))
                made.append(
                    experiment(self.game, setting.bots, setting.options, self.seed, self.random_armies)
                )
                rounds = made[-1].opening(1).options["max_rounds"]
                require(rounds <= USUAL_MAX_ROUNDS, say("run.rounds", most=USUAL_MAX_ROUNDS))
            except ValueError as error:
                raise ValueError(say("run.in-setting", letter=letter(number), cause=error)) from None
        return tuple(made)


class Run:
    """Worker processes play its games, until they are done, it is stopped, or its time is up."""

    def __init__(self, games: int) -> None:
        self.id = secrets.token_urlsafe(12)
        self.games = games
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


class Job(Run):
    """A simulation, or a comparison of settings."""

    def __init__(self, asked: NewJob) -> None:
        super().__init__(asked.games)
        self.settings = asked.experiments()
        self.played = 0
        self._measures = checked_measures(asked.measures)
        self._findings = Findings(self.settings)
        self._began = time.monotonic()
        self._crew = self.new_crew()

    def new_crew(self) -> Crew:
        return Crew(Plan(self.settings, GAME_SECONDS, lowly=True))

    def play(self) -> bool:
        with contextlib.suppress(Dismissed):
            for row in rows(self._crew, self.games, self.workers):
                self._findings.add(row)
                self.played += 1
        return self.played == self.games

    def stop(self) -> None:
        self._crew.dismiss()

    @property
    def has_report(self) -> bool:
        return self.state in ("done", "stopped") and self.played > 0

    def results(self) -> Results:
        """Worked out for each request, since their words follow its language."""
        return self._findings.results(self._measures)

    def status(self) -> dict[str, Any]:
        return super().status() | {
            "title": self.settings[0].title(),
            "labels": titles(self.settings),
            "played": self.played,
            "seconds": round(time.monotonic() - self._began),
            "has_report": self.has_report,
        }


class Jobs:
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

    def replay(self, job: Job, setting: int, number: int) -> str:
        """The save of one of the job's games, which is played again for it."""
        require(0 <= setting < len(job.settings), say("run.no-setting"))
        require(1 <= number <= job.games, say("run.no-game", most=job.games))
        crew = job.new_crew()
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
