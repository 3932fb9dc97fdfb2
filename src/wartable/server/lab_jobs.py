"""The two kinds of run that a browser may ask of the lab, and their limits."""

import contextlib
import threading
import time
from typing import Annotated, Any

from msgspec import Meta, Struct

from wartable.bots import names_for
from wartable.core.datafiles import DataFile
from wartable.core.errors import quoted, require
from wartable.core.registry import game_type
from wartable.lab import pricing
from wartable.lab.comparison import checked_measures
from wartable.lab.crew import Crew, Dismissed
from wartable.lab.experiment import USUAL_MAX_ROUNDS, Experiment, experiment, letter
from wartable.lab.phrases import titles
from wartable.lab.pricing_bouts import Question, Trial
from wartable.lab.pricing_workers import in_workers
from wartable.lab.simulation import Findings, Results, rows
from wartable.lab.words import say
from wartable.lab.worker import Plan
from wartable.server.lab_runs import Run

MAX_SETTINGS = 4
MAX_GAMES = 10_000
"""Of all of a job's settings together."""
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
        made = []
        for number, setting in enumerate(self.settings):
            try:
                made.append(self._experiment(setting))
            except ValueError as error:
                raise ValueError(say("run.in-setting", letter=letter(number), cause=error)) from None
        return tuple(made)

    def _experiment(self, setting: Setting) -> Experiment:
        known = names_for(game_type(self.game))
        for name in setting.bots:  # never a path or a module, which would be run
            require(name in known, say("run.unknown-bot", bot=quoted(name), known=list(known)))
        made = experiment(self.game, setting.bots, setting.options, self.seed, self.random_armies)
        rounds = made.opening(1).options["max_rounds"]
        require(rounds <= USUAL_MAX_ROUNDS, say("run.rounds", most=USUAL_MAX_ROUNDS))
        return made


class Job(Run):
    """A simulation, or a comparison of settings."""

    Asked = NewJob

    def __init__(self, asked: NewJob) -> None:
        super().__init__(asked)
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


class NewPricing(Struct, forbid_unknown_fields=True):
    game: str
    pack: DataFile
    unit: Annotated[str, Meta(max_length=200)]
    games: Annotated[int, Meta(ge=pricing.BATCH, le=MAX_GAMES)] = pricing.USUAL_GAMES


class Pricing(Run):
    """What a unit should cost."""

    Asked = NewPricing

    def __init__(self, asked: NewPricing) -> None:
        super().__init__(asked)
        self._trial = Trial(Question(asked.game, asked.pack, asked.unit))
        self._price: pricing.Price | None = None
        self._stopping = threading.Event()

    def play(self) -> bool:
        try:
            with in_workers(self._trial.question, self.workers, True, self._stopping) as player:
                for price in pricing.prices(self._trial, self.games, player):
                    self._price = price
        except Dismissed:
            return False
        return True

    def stop(self) -> None:
        self._stopping.set()

    def status(self) -> dict[str, Any]:
        shown, price = super().status(), self._price
        return shown | {"price": price, "words": pricing.sentences(price) if price else []}
