"""The worker processes of one machine. Nothing that a game does to its process can end the run."""

import contextlib
import os
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Iterator
from pathlib import Path
from subprocess import PIPE

import msgspec
from msgspec.structs import replace

from wartable.lab.experiment import Experiment, bot_file
from wartable.lab.outcome import Crash, Move, Outcome, crashed
from wartable.lab.worker import Answer, Order, Plan

_ANSWER = msgspec.json.Decoder(Answer)


class Dismissed(Exception):
    """The workers were dismissed before their games were over."""


class _Died(Exception):
    pass


class _Worker:
    def __init__(self) -> None:
        # A fixed hash seed makes a bot that loops over a set of texts choose alike in every process.
        inherited = {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1", **os.environ}
        fixed = {"PYTHONPATH": os.pathsep.join(map(os.path.abspath, sys.path)), "PYTHONHASHSEED": "0"}
        command = [sys.executable, "-P", "-u", "-m", "wartable.lab.worker"]
        try:
            self.process = subprocess.Popen(command, stdin=PIPE, stdout=PIPE, env=inherited | fixed)
        except OSError as error:
            raise ValueError(f"cannot start a worker process: {error.strerror}") from None
        self.briefed = False

    def ask(self, order: Plan | Order, moves: list[Move]) -> Answer:
        """Send the order, and read up to its answer. The moves that are told meanwhile join the list."""
        assert self.process.stdin and self.process.stdout
        try:
            self.process.stdin.write(msgspec.json.encode(order) + b"\n")
            self.process.stdin.flush()
            while (answer := _ANSWER.decode(self.process.stdout.readline())).move:
                moves.append(answer.move)
        except (OSError, msgspec.DecodeError):
            raise _Died(self.end()) from None
        if answer.refusal:
            raise ValueError(answer.refusal)
        return answer

    def end(self) -> int:
        """Returns its exit status."""
        self.process.kill()
        for pipe in (self.process.stdin, self.process.stdout):
            assert pipe
            with contextlib.suppress(OSError):
                pipe.close()
        return self.process.wait()


class Crew:
    """Each thread that asks at the same time gets a process of its own."""

    def __init__(self, plan: Plan) -> None:
        self.plan = plan
        self._idle: list[_Worker] = []
        self._busy: set[_Worker] = set()
        self._dismissed = False
        self._lock = threading.Lock()
        self._copies: list[tempfile.TemporaryDirectory[str]] = []

    def play(self, setting: int, number: int) -> Outcome:
        """A process may also be killed from outside, so only a game that ends a second one has crashed."""
        try:
            outcome = self._ask(Order(setting, number), []).outcome
        except _Died:
            return self._traced(setting, number, [])
        assert outcome
        return outcome

    def save(self, setting: int, number: int, moves: tuple[Move, ...] | None = None) -> str:
        """The game after these moves; without any, played again to its end or its crash."""
        if moves is None:
            told: list[Move] = []
            self._traced(setting, number, told)
            moves = tuple(told)
        try:
            saved = self._ask(Order(setting, number, save=moves), []).save
        except _Died:
            raise ValueError(f"game {number} cannot be saved: it ends the process that sets it up") from None
        assert saved
        return saved

    def dismiss(self) -> None:
        with self._lock:
            self._dismissed = True
            for worker in self._busy:
                worker.process.kill()
            while self._idle:
                self._idle.pop().end()
            while self._copies:
                self._copies.pop().cleanup()

    def _traced(self, setting: int, number: int, moves: list[Move]) -> Outcome:
        began = time.monotonic()
        try:
            outcome = self._ask(Order(setting, number, traced=True), moves).outcome
        except _Died as death:
            if time.monotonic() - began >= self.plan.timeout:
                cause = f"the game took longer than {self.plan.timeout:g} s"
            else:
                cause = f"the game ended its process, with status {death}"
            return crashed(number, Crash(cause, f"It happened after {len(moves)} actions.\n", tuple(moves)))
        assert outcome
        return outcome

    def _ask(self, order: Order, moves: list[Move]) -> Answer:
        with self._hired() as worker:
            if not worker.briefed:
                try:
                    worker.ask(replace(self.plan, settings=tuple(map(self._here, self.plan.settings))), [])
                except _Died as death:
                    if not order.traced:
                        raise
                    raise ValueError(
                        f"a worker process does not start: it ends with status {death}"
                    ) from None
                worker.briefed = True
            return worker.ask(order, moves)

    def _here(self, experiment: Experiment) -> Experiment:
        """A bot's file that is missing or different on this machine is taken from the experiment."""
        copied = {}
        for name, source in experiment.sources.items():
            path = bot_file(name)
            if path and not (path.is_file() and path.read_bytes() == source):
                self._copies.append(folder := tempfile.TemporaryDirectory(ignore_cleanup_errors=True))
                (copy := Path(folder.name) / path.name).write_bytes(source)
                copied[name] = f"{copy}:{name.rpartition(':')[2]}"
        return replace(experiment, bots=tuple(copied.get(name, name) for name in experiment.bots))

    @contextlib.contextmanager
    def _hired(self) -> Iterator[_Worker]:
        with self._lock:
            if self._dismissed:
                raise Dismissed
            while self._idle and self._idle[-1].process.poll() is not None:
                self._idle.pop().end()
            worker = self._idle.pop() if self._idle else _Worker()
            self._busy.add(worker)
        fit = False
        try:
            yield worker
            fit = True
        finally:
            with self._lock:
                self._busy.remove(worker)
                if fit and not self._dismissed:
                    self._idle.append(worker)
                else:
                    worker.end()
            if self._dismissed:
                raise Dismissed
