"""The routes by which an editor asks what a unit should cost. Whoever knows a run's id may read it."""

import asyncio
import contextlib
import logging
import secrets
import threading
from collections.abc import AsyncIterator
from typing import Annotated, Any, Literal

from fastapi import APIRouter, Depends, FastAPI, HTTPException, Request
from fastapi.responses import Response
from msgspec import Meta, Struct

from wartable.core.datafiles import DataFile
from wartable.lab import pricing
from wartable.lab.dispatch import cores
from wartable.lab.pricing_bouts import Question, Trial
from wartable.server.http import OurRooms, json_response, parsed, spend
from wartable.server.lab import check_key
from wartable.server.lab_jobs import MAX_GAMES, MAX_KEPT, MAX_RUNNING, MAX_SECONDS

log = logging.getLogger(__name__)


class NewRun(Struct, forbid_unknown_fields=True):
    game: str
    pack: DataFile
    unit: Annotated[str, Meta(max_length=200)]
    games: Annotated[int, Meta(ge=pricing.BATCH, le=MAX_GAMES)] = pricing.USUAL_GAMES


class Run:
    """Worker processes play its games at a low priority; its thread only adds them up."""

    def __init__(self, asked: NewRun) -> None:
        self.id = secrets.token_urlsafe(12)
        self.state: Literal["running", "done", "stopped", "failed"] = "running"
        self.stop = threading.Event()
        self.thread = threading.Thread(target=self._run, daemon=True)
        self._trial = Trial(Question(asked.game, asked.pack, asked.unit))
        self._games = asked.games
        self._price: pricing.Price | None = None
        self._failure = ""

    def _run(self) -> None:
        deadline = threading.Timer(MAX_SECONDS, self.stop.set)
        deadline.daemon = True
        deadline.start()
        try:
            with pricing.in_workers(self._trial.question, max(1, cores() - 1), True, self.stop) as player:
                for price in pricing.prices(self._trial, self._games, player):
                    self._price = price
            self.state = "done"
        except pricing.Stopped:
            self.state = "stopped"
        except Exception as error:
            log.exception("the pricing of a unit failed")
            self._failure = str(error) if isinstance(error, ValueError) else "see the server's log"
            self.state = "failed"
        finally:
            deadline.cancel()

    def end(self) -> None:
        self.stop.set()
        self.thread.join()

    def status(self) -> dict[str, Any]:
        shown = {"id": self.id, "state": self.state, "games": self._games, "failure": self._failure}
        return shown | {"price": self._price, "words": pricing.sentences(self._price) if self._price else []}


@contextlib.asynccontextmanager
async def _lifespan(app: FastAPI) -> AsyncIterator[None]:
    app.state.pricings = runs = dict[str, Run]()
    yield
    for run in runs.values():
        run.end()


routes = APIRouter(lifespan=_lifespan)


async def _run(run_id: str, request: Request) -> Run:
    spend(request, 1)
    run: Run | None = request.app.state.pricings.get(run_id)
    if run is None:
        raise HTTPException(404, "there is no such run: a server keeps only the latest, until it stops")
    return run


OurRun = Annotated[Run, Depends(_run)]


@routes.post("/api/lab/prices")
async def start(request: Request, rooms: OurRooms) -> Response:
    spend(request, 30)
    check_key(request, rooms)
    run = await asyncio.to_thread(Run, await parsed(request, NewRun))
    runs: dict[str, Run] = request.app.state.pricings
    jobs = [*runs.values(), *request.app.state.jobs.by_id.values()]
    if sum(job.state == "running" for job in jobs) >= MAX_RUNNING:
        raise HTTPException(429, f"this server plays {MAX_RUNNING} runs at once: wait for one, or stop it")
    if len(runs) >= MAX_KEPT:
        del runs[next(old.id for old in runs.values() if old.state != "running")]
    runs[run.id] = run
    run.thread.start()
    return json_response(run.status(), 201)


@routes.get("/api/lab/prices/{run_id}")
async def status(run: OurRun) -> Response:
    return json_response(run.status())


@routes.post("/api/lab/prices/{run_id}/stop")
async def stop(run: OurRun, request: Request, rooms: OurRooms) -> Response:
    check_key(request, rooms)
    await asyncio.to_thread(run.end)
    return json_response(run.status())
