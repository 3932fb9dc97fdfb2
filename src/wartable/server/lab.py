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
from wartable.core.language import ENGLISH, language, speaking
from wartable.core.registry import game_type
from wartable.lab import report, spreadsheets
from wartable.lab.simulation import Results
from wartable.lab.words import say
from wartable.server import lab_jobs, opening
from wartable.server.http import OurRooms, check_key, created, json_response, may_create, parsed, spend
from wartable.server.lab_jobs import Job, Jobs, NewJob
from wartable.server.presentation import WEB, catalogue


@contextlib.asynccontextmanager
async def _lifespan(app: FastAPI) -> AsyncIterator[None]:
    app.state.jobs = jobs = Jobs()
    yield
    jobs.close()


routes = APIRouter(lifespan=_lifespan)


async def _jobs(request: Request) -> Jobs:
    jobs: Jobs = request.app.state.jobs
    return jobs


OurJobs = Annotated[Jobs, Depends(_jobs)]


async def _job(job_id: str, request: Request, jobs: OurJobs) -> Job:
    spend(request, 1)
    return jobs.find(job_id, Job)


OurJob = Annotated[Job, Depends(_job)]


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
async def start(request: Request, rooms: OurRooms, jobs: OurJobs) -> Response:
    spend(request, 30)
    check_key(request, rooms)
    jobs.start(job := await asyncio.to_thread(Job, await parsed(request, NewJob)))
    return json_response(job.status(), 201)


@routes.post("/api/lab/my-jobs")
async def my_jobs(request: Request, jobs: OurJobs) -> Response:
    ids = (await parsed(request, list[str]))[: lab_jobs.MAX_KEPT]
    return json_response([run.status() for run in map(jobs.by_id.get, ids) if isinstance(run, Job)])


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
FOR_PROGRAMS = ("json", "csv")
"""Their names are the same in every language."""


@routes.get("/api/lab/jobs/{job_id}/report.{form}")
async def download(job: OurJob, form: str, request: Request) -> Response:
    """Always an attachment, since this server's policy would strip the whole report of its inline style."""
    spend(request, 20)
    if form not in FORMS or not job.has_report:
        raise HTTPException(404, say("run.no-report"))
    media_type, write = FORMS[form]
    saved_as = {"Content-Disposition": f'attachment; filename="{job.settings[0].game}-lab.{form}"'}
    with speaking(ENGLISH if form in FOR_PROGRAMS else language()):
        text = await asyncio.to_thread(lambda: write(job.results()))
    return Response(text, 200, saved_as, media_type)


class Wanted(Struct, forbid_unknown_fields=True):
    setting: int
    number: int


@routes.post("/api/lab/jobs/{job_id}/tables")
async def open_game(job: OurJob, request: Request, rooms: OurRooms, jobs: OurJobs) -> Response:
    await may_create(request, rooms, cost=50)
    wanted = await parsed(request, Wanted)
    save = await asyncio.to_thread(jobs.replay, job, wanted.setting, wanted.number)
    return created(await asyncio.to_thread(opening.imported, rooms.store, save.encode()))
