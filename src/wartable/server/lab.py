"""The routes of the lab page. Whoever knows a job's id may read it."""

import asyncio
import contextlib
import io
import json
from collections.abc import AsyncIterator
from typing import Annotated

from fastapi import APIRouter, Depends, FastAPI, HTTPException, Request
from fastapi.responses import FileResponse, Response
from msgspec import Struct

from wartable.core.census import census_of
from wartable.core.registry import game_type
from wartable.lab import report, spreadsheets
from wartable.lab.simulation import Results
from wartable.server import lab_jobs, opening
from wartable.server.http import OurRooms, bearer_key, json_response, may_create, parsed, spend
from wartable.server.lab_jobs import Busy, Job, Jobs, NewJob
from wartable.server.presentation import WEB, catalogue
from wartable.server.rooms import Rooms
from wartable.server.seating import digest


@contextlib.asynccontextmanager
async def _lifespan(app: FastAPI) -> AsyncIterator[None]:
    app.state.jobs = jobs = Jobs()
    yield
    jobs.close()


routes = APIRouter(lifespan=_lifespan)


async def _job(job_id: str, request: Request) -> Job:
    spend(request, 1)
    job: Job | None = request.app.state.jobs.by_id.get(job_id)
    if job is None:
        raise HTTPException(404, "there is no such run: a server keeps only the latest, until it stops")
    return job


OurJob = Annotated[Job, Depends(_job)]


def check_key(request: Request, rooms: Rooms) -> None:
    wanted = rooms.settings.create_key
    if wanted and digest(bearer_key(request) or "") != digest(wanted):
        raise HTTPException(401, "this server asks for its key before it plays games in the lab")


@routes.get("/lab")
@routes.get("/lab/{_}")
async def page() -> Response:
    return FileResponse(WEB / "index.html")


@routes.get("/api/lab")
def about() -> Response:
    drafted = [game["id"] for game in catalogue() if census_of(game_type(game["id"])).draft_options]
    return json_response({"games": lab_jobs.MAX_GAMES, "settings": lab_jobs.MAX_SETTINGS, "drafted": drafted})


@routes.get("/api/lab/report.css")
def style() -> Response:
    return Response(report.style(), media_type="text/css")


@routes.post("/api/lab/jobs")
async def start(request: Request, rooms: OurRooms) -> Response:
    spend(request, 30)
    check_key(request, rooms)
    asked = await parsed(request, NewJob)
    pricings = sum(run.state == "running" for run in request.app.state.pricings.values())
    try:
        job = await asyncio.to_thread(request.app.state.jobs.start, asked, pricings)
    except Busy as busy:
        raise HTTPException(429, str(busy)) from None
    return json_response(job.status(), 201)


@routes.post("/api/lab/my-jobs")
async def my_jobs(request: Request) -> Response:
    ids, kept = (await parsed(request, list[str]))[: lab_jobs.MAX_KEPT], request.app.state.jobs.by_id
    return json_response([job.status() for job in map(kept.get, ids) if job])


@routes.get("/api/lab/jobs/{job_id}")
async def status(job: OurJob) -> Response:
    return json_response(job.status())


@routes.post("/api/lab/jobs/{job_id}/stop")
async def stop(job: OurJob, request: Request, rooms: OurRooms) -> Response:
    check_key(request, rooms)
    await asyncio.to_thread(job.stop)
    return json_response({})


def _csv(results: Results) -> str:
    spreadsheets.write_figures(text := io.StringIO(), results)
    return text.getvalue()


FORMS = {
    "fragment": ("text/plain", report.fragment),
    "html": ("text/html", report.document),
    "json": ("application/json", lambda results: json.dumps(spreadsheets.as_json(results))),
    "csv": ("text/csv", _csv),
}


@routes.get("/api/lab/jobs/{job_id}/report.{form}")
async def download(job: OurJob, form: str, request: Request) -> Response:
    """Always an attachment, since this server's policy would strip the whole report of its inline style."""
    spend(request, 20)
    if form not in FORMS or job.results is None:
        raise HTTPException(404, "there is no such report")
    media_type, write = FORMS[form]
    saved_as = {"Content-Disposition": f'attachment; filename="{job.settings[0].game}-lab.{form}"'}
    return Response(await asyncio.to_thread(write, job.results), 200, saved_as, media_type)


class Wanted(Struct, forbid_unknown_fields=True):
    setting: int
    number: int


@routes.post("/api/lab/jobs/{job_id}/tables")
async def open_game(job: OurJob, request: Request, rooms: OurRooms) -> Response:
    await may_create(request, rooms, cost=50)
    wanted = await parsed(request, Wanted)
    try:
        save = await asyncio.to_thread(request.app.state.jobs.replay, job, wanted.setting, wanted.number)
    except Busy as busy:
        raise HTTPException(429, str(busy)) from None
    opened = await asyncio.to_thread(opening.imported, rooms.store, save.encode())
    return json_response({"id": opened.table.id, "host_key": opened.host_key, "seat_keys": {}}, 201)
