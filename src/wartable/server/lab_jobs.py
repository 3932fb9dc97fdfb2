"""The lab's runs on a server. Worker processes play them at a low priority; a thread only adds them up."""

import contextlib
import logging
import secrets
import threading
import time
from typing import Annotated, Any, Literal

from msgspec import Meta, Struct

from wartable.bots import names_for
from wartable.core.errors import quoted, require
from wartable.core.registry import game_type
from wartable.lab.comparison import checked_measures
from wartable.lab.crew import Crew, Dismissed
from wartable.lab.dispatch import cores
from wartable.lab.experiment import USUAL_MAX_ROUNDS, Experiment, experiment, labels, letter
from wartable.lab.simulation import Findings, Results, rows
from wartable.lab.worker import Plan

log = logging.getLogger(__name__)

MAX_SETTINGS = 4
MAX_GAMES = 10_000
"""Of all of a job's settings together."""
MAX_RUNNING = 2
MAX_KEPT = 20
MAX_SECONDS = 4 * 3600
GAME_SECONDS = 900


class Busy(Exception):
    pass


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
        require(1 <= len(self.settings) <= MAX_SETTINGS, f"a run has 1 to {MAX_SETTINGS} settings")
        most = MAX_GAMES // len(self.settings)
        require(1 <= self.games <= most, f"this server plays from 1 to {most:,} games of each setting")
        known, made = names_for(game_type(self.game)), []
        for number, setting in enumerate(self.settings):
            try:
                for name in setting.bots:  # never a path or a module, which would be run
                    require(name in known, f"unknown bot {quoted(name)}; the bots are {', '.join(known)}")
                made.append(
                    experiment(self.game, setting.bots, setting.options, self.seed, self.random_armies)
                )
                rounds = made[-1].opening(1).options["max_rounds"]
                require(rounds <= USUAL_MAX_ROUNDS, f"this server plays at most {USUAL_MAX_ROUNDS} rounds")
            except ValueError as error:
                raise ValueError(f"setting {letter(number)}: {error}") from None
        return tuple(made)


class Job:
    def __init__(self, asked: NewJob) -> None:
        self.id = secrets.token_urlsafe(12)
        self.settings = asked.experiments()
        self.games, self.played = asked.games, 0
        self.state: Literal["running", "done", "stopped", "failed"] = "running"
        self.results: Results | None = None
        """Of the games that were played, once it no longer runs."""
        self._measures = checked_measures(asked.measures)
        self._failure = ""
        self._began = time.monotonic()
        self._crew = self.new_crew()

    def new_crew(self) -> Crew:
        return Crew(Plan(self.settings, GAME_SECONDS, lowly=True))

    def run(self) -> None:
        findings, workers = Findings(self.settings), max(1, cores() - 1)
        deadline = threading.Timer(MAX_SECONDS, self.stop)
        deadline.daemon = True
        deadline.start()
        try:
            with contextlib.suppress(Dismissed):
                for row in rows(self._crew, self.games, workers):
                    findings.add(row)
                    self.played += 1
            self.results = findings.results(self._measures) if self.played else None
            self.state = "done" if self.played == self.games else "stopped"
        except Exception as error:
            log.exception("a lab job failed")
            self._failure = str(error) if isinstance(error, ValueError) else "see the server's log"
            self.state = "failed"
        finally:
            deadline.cancel()
            self.stop()

    def stop(self) -> None:
        self._crew.dismiss()

    def status(self) -> dict[str, Any]:
        return {
            "id": self.id,
            "title": self.settings[0].title(),
            "labels": labels(self.settings),
            "state": self.state,
            "games": self.games,
            "played": self.played,
            "seconds": round(time.monotonic() - self._began),
            "has_report": self.results is not None,
            "failure": self._failure,
        }


class Jobs:
    """They live in memory, so the oldest finished one makes room for a new one."""

    def __init__(self) -> None:
        self.by_id: dict[str, Job] = {}
        self._replays: set[Crew] = set()
        self._lock = threading.Lock()

    def start(self, asked: NewJob, others: int = 0) -> Job:
        """`others` are the runs of other kinds that are playing."""
        job = Job(asked)
        with self._lock:
            over = [old for old in self.by_id.values() if old.state != "running"]
            if len(self.by_id) - len(over) + others >= MAX_RUNNING:
                raise Busy(f"this server plays {MAX_RUNNING} runs at once: wait for one, or stop it")
            if len(self.by_id) >= MAX_KEPT:
                del self.by_id[over[0].id]
            self.by_id[job.id] = job
        threading.Thread(target=job.run, daemon=True).start()
        return job

    def replay(self, job: Job, setting: int, number: int) -> str:
        """The save of one of the job's games, which is played again for it."""
        require(0 <= setting < len(job.settings), "there is no such setting")
        require(1 <= number <= job.games, f"the games count from 1 to {job.games}")
        crew = job.new_crew()
        with self._lock:
            if len(self._replays) >= MAX_RUNNING:
                raise Busy("other games are being opened: try again in a moment")
            self._replays.add(crew)
        try:
            return crew.save(setting, number)
        finally:
            crew.dismiss()
            with self._lock:
                self._replays.remove(crew)

    def close(self) -> None:
        with self._lock:
            for job in self.by_id.values():
                job.stop()
            for crew in self._replays:
                crew.dismiss()
