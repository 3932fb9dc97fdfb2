"""The routes by which an editor asks what a unit should cost. Whoever knows a run's id may read it."""

import asyncio
import threading
from typing import Annotated, Any

from fastapi import APIRouter, Depends, Request
from fastapi.responses import Response
from msgspec import Meta, Struct

from wartable.core.datafiles import DataFile
from wartable.lab import pricing
from wartable.lab.pricing_bouts import Question, Trial
from wartable.server.http import OurRooms, check_key, json_response, parsed, spend
from wartable.server.lab import OurJobs
from wartable.server.lab_jobs import MAX_GAMES, Run


class NewPricing(Struct, forbid_unknown_fields=True):
    game: str
    pack: DataFile
    unit: Annotated[str, Meta(max_length=200)]
    games: Annotated[int, Meta(ge=pricing.BATCH, le=MAX_GAMES)] = pricing.USUAL_GAMES


class Pricing(Run):
    def __init__(self, asked: NewPricing) -> None:
        super().__init__(asked.games)
        self._trial = Trial(Question(asked.game, asked.pack, asked.unit))
        self._price: pricing.Price | None = None
        self._stopping = threading.Event()

    def play(self) -> bool:
        try:
            with pricing.in_workers(self._trial.question, self.workers, True, self._stopping) as player:
                for price in pricing.prices(self._trial, self.games, player):
                    self._price = price
        except pricing.Stopped:
            return False
        return True

    def stop(self) -> None:
        self._stopping.set()

    def status(self) -> dict[str, Any]:
        shown, price = super().status(), self._price
        return shown | {"price": price, "words": pricing.sentences(price) if price else []}


routes = APIRouter()


async def _run(run_id: str, request: Request, jobs: OurJobs) -> Pricing:
    spend(request, 1)
    return jobs.find(run_id, Pricing)


OurRun = Annotated[Pricing, Depends(_run)]


@routes.post("/api/lab/prices")
async def start(request: Request, rooms: OurRooms, jobs: OurJobs) -> Response:
    spend(request, 30)
    check_key(request, rooms)
    jobs.start(run := await asyncio.to_thread(Pricing, await parsed(request, NewPricing)))
    return json_response(run.status(), 201)


@routes.get("/api/lab/prices/{run_id}")
async def status(run: OurRun) -> Response:
    return json_response(run.status())


@routes.post("/api/lab/prices/{run_id}/stop")
async def stop(run: OurRun, request: Request, rooms: OurRooms) -> Response:
    check_key(request, rooms)
    await asyncio.to_thread(run.end)
    return json_response(run.status())
