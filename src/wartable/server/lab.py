"""The routes of the lab page, and of an editor's fair cost. Whoever knows a run's id may read it."""

import asyncio
import contextlib
import io
import json
from collections.abc import AsyncIterator, Awaitable, Callable
from typing import Annotated

from fastapi import APIRouter, Depends, FastAPI, HTTPException, Request
from fastapi.responses import FileResponse, Response
from msgspec import Struct

from wartable.core.census import census_of
from wartable.core.errors import require
from wartable.core.language import ENGLISH, language, speaking
from wartable.core.registry import game_type
from wartable.lab import report, spreadsheets
from wartable.lab.simulation import Results
from wartable.lab.words import say
from wartable.server import lab_jobs, opening
from wartable.server.http import OurRooms, check_key, created, json_response, may_create, parsed, spend
from wartable.server.lab_jobs import Job, Pricing
from wartable.server.lab_runs import MAX_KEPT, R, Run, Runs
from wartable.server.presentation import WEB, catalogue


@contextlib.asynccontextmanager
async def _lifespan(app: FastAPI) -> AsyncIterator[None]:
    app.state.runs = runs = Runs()
    yield
    runs.close()


routes = APIRouter(lifespan=_lifespan)


async def _runs(request: Request) -> Runs:
    runs: Runs = request.app.state.runs
    return runs


OurRuns = Annotated[Runs, Depends(_runs)]


def _serve(path: str, kind: type[R]) -> Callable[..., Awaitable[R]]:
    """Add the routes that start, show and stop runs of a kind. Returns what finds the run of a request."""

    async def named(run_id: str, request: Request, runs: OurRuns) -> R:
        spend(request, 1)
        return runs.find(run_id, kind)

    @routes.post(path)
    async def start(request: Request, rooms: OurRooms, runs: OurRuns) -> Response:
        spend(request, 30)
        check_key(request, rooms)
        runs.start(run := await asyncio.to_thread(kind, await parsed(request, kind.Asked)))
        return json_response(run.status(), 201)

    @routes.get(path + "/{run_id}")
    async def status(run: Annotated[Run, Depends(named)]) -> Response:
        return json_response(run.status())

    @routes.post(path + "/{run_id}/stop")
    async def stop(run: Annotated[Run, Depends(named)], request: Request, rooms: OurRooms) -> Response:
        check_key(request, rooms)
        await asyncio.to_thread(run.end)
        return json_response(run.status())

    return named


_job = _serve("/api/lab/jobs", Job)
_serve("/api/lab/prices", Pricing)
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


@routes.post("/api/lab/my-jobs")
async def my_jobs(request: Request, runs: OurRuns) -> Response:
    ids = (await parsed(request, list[str]))[:MAX_KEPT]
    return json_response([run.status() for run in map(runs.by_id.get, ids) if isinstance(run, Job)])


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


@routes.get("/api/lab/jobs/{run_id}/report.{form}")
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


@routes.post("/api/lab/jobs/{run_id}/tables")
async def open_game(job: OurJob, request: Request, rooms: OurRooms, runs: OurRuns) -> Response:
    await may_create(request, rooms, cost=50)
    wanted = await parsed(request, Wanted)
    require(0 <= wanted.setting < len(job.settings), say("run.no-setting"))
    require(1 <= wanted.number <= job.games, say("run.no-game", most=job.games))
    save = await asyncio.to_thread(runs.replay, job.new_crew(), wanted.setting, wanted.number)
    return created(await asyncio.to_thread(opening.imported, rooms.store, save.encode()))
