"""The application, and the routes of games and tables. docs/http.md says which are public."""

import asyncio
import contextlib
import mimetypes
from collections.abc import AsyncIterator
from concurrent.futures import ThreadPoolExecutor
from functools import lru_cache
from typing import Annotated, Any

import msgspec
import segno
from fastapi import APIRouter, FastAPI, HTTPException, Request, WebSocket, WebSocketDisconnect
from fastapi.middleware.gzip import GZipMiddleware
from fastapi.responses import FileResponse, Response
from fastapi.staticfiles import StaticFiles
from msgspec import Meta

from wartable.core import saves
from wartable.core.registry import game_type
from wartable.server import in_force, lab, odds, opening, presentation, retrospect, rulebook, scenes, workshop
from wartable.server.connection import Connection, turn_away
from wartable.server.guard import Guard
from wartable.server.http import (
    OurRooms,
    access_to,
    bearer_key,
    created,
    json_response,
    limited_body,
    may_create,
    parsed,
    spend,
)
from wartable.server.presentation import WEB
from wartable.server.requests import Hello
from wartable.server.rooms import Rooms
from wartable.server.seating import Denied, Seating
from wartable.server.settings import Allowance, Settings, TooFast
from wartable.server.store import Store, StoreError
from wartable.server.table import NoTable
from wartable.server.words import say

LISTED_TABLES = 200
HELLO_SECONDS = 10
THREADS = 8
"""So many tables can wait for the disk at once."""
STATUSES = {NoTable: 404, Denied: 403, TooFast: 429, StoreError: 503, ValueError: 400}

routes = APIRouter()


@routes.get("/healthz")
async def health() -> Response:
    return json_response({"status": "ok"})


@routes.get("/")
@routes.get("/new/{_}")
@routes.get("/table/{_}")
async def client() -> Response:
    return FileResponse(WEB / "index.html")


@routes.get("/api/games")
def games(request: Request) -> Response:
    spend(request, 1)
    return json_response(presentation.catalogue())


@routes.post("/api/games/{game_id}/workbench")
async def workbench(game_id: str, request: Request) -> Response:
    asked = await parsed(request, dict[str, Any])
    return json_response(await asyncio.to_thread(game_type(game_id).workbench, asked))


@routes.post("/api/qr")
async def qr_code(request: Request) -> Response:
    text: str = await parsed(request, Annotated[str, Meta(max_length=300)])  # type: ignore[arg-type]
    return json_response([list(row) for row in segno.make_qr(text).matrix])


@routes.post("/api/my-games")
async def my_games(request: Request, rooms: OurRooms) -> Response:
    """The tables that these keys open; and, on the server's own machine, those that need none."""
    held = dict(list((await parsed(request, dict[str, list[str]])).items())[:LISTED_TABLES])
    local = request.scope["local"]
    ids = [table_id for table_id in held if table_id.isprintable()]
    rows = await asyncio.to_thread(rooms.store.summaries, ids, LISTED_TABLES if local else 0)
    return json_response([listed for row in rows if (listed := _listed(row, held.get(row.id, []), local))])


def _listed(row: Any, keys: list[str], local: bool) -> dict[str, Any] | None:
    seating, granted = msgspec.json.decode(row.seating, type=Seating), []
    for key in keys[:20] or [""]:
        with contextlib.suppress(Denied):
            granted.append(seating.access(key, local))
    if not granted:
        return None
    return {
        "id": row.id,
        "game": row.game,
        "updated": row.updated,
        "seats": [seat for access in granted for seat in access.seats],
        "host": any(access.host for access in granted),
        **msgspec.json.decode(row.summary),
    }


@routes.post("/api/tables")
async def new_table(request: Request, rooms: OurRooms) -> Response:
    await may_create(request, rooms, cost=10)
    asked = await parsed(request, opening.NewTable)
    return created(await asyncio.to_thread(opening.new_table, rooms.store, asked))


@routes.post("/api/imports")
async def import_table(request: Request, rooms: OurRooms) -> Response:
    await may_create(request, rooms, cost=50)
    data = await limited_body(request, saves.MAX_BYTES)
    return created(await asyncio.to_thread(opening.imported, rooms.store, data))


@routes.get("/api/tables/{table_id}/export")
async def export_table(table_id: str, request: Request, rooms: OurRooms, seat: int | None = None) -> Response:
    spend(request, 10)
    async with rooms.entered(table_id) as room, room.lock:
        access_to(request, room.table.seating, bearer_key(request), seat)
        save = await asyncio.to_thread(opening.exported, room.table, seat)
        return Response(save, media_type="application/json")


@routes.delete("/api/tables/{table_id}")
async def delete_table(table_id: str, request: Request, rooms: OurRooms) -> Response:
    """Needs only the table's row, so that a game that no longer opens can be deleted too."""
    spend(request, 1)
    rows = await asyncio.to_thread(rooms.store.summaries, [table_id] if table_id.isprintable() else [], 0)
    if not rows:
        raise NoTable
    if not access_to(request, msgspec.json.decode(rows[0].seating, type=Seating), bearer_key(request)).host:
        raise Denied(say("denied.delete"))
    await rooms.delete(table_id)
    return json_response({})


@routes.websocket("/api/tables/{table_id}/socket")
async def sit_down(table_id: str, socket: WebSocket, rooms: OurRooms) -> None:
    await socket.accept()
    with contextlib.suppress(WebSocketDisconnect):
        try:
            spend(socket, 2)
            first = await asyncio.wait_for(socket.receive(), HELLO_SECONDS)
            if first["type"] == "websocket.disconnect":
                return
            hello = msgspec.json.decode(first.get("text") or "", type=Hello)
            async with rooms.entered(table_id) as room:
                await Connection(socket, room, hello, rooms.turnstile).serve(rooms.settings)
        except (NoTable, Denied, ValueError, RecursionError) as error:
            await turn_away(socket, error)
        except (StoreError, TooFast, TimeoutError):
            await socket.close(1013, "try again later")


async def _explain(request: Request, error: Exception) -> Response:
    if isinstance(error, HTTPException):
        return json_response({"error": error.detail}, error.status_code)
    status = next(status for kind, status in STATUSES.items() if isinstance(error, kind))
    return json_response(
        {"error": say("fault.database", cause=error) if status == 503 else str(error)}, status
    )


def create_app(store: Store, settings: Settings) -> FastAPI:
    @contextlib.asynccontextmanager
    async def lifespan(app: FastAPI) -> AsyncIterator[None]:
        asyncio.get_running_loop().set_default_executor(ThreadPoolExecutor(THREADS))
        app.state.rooms = rooms = Rooms(store, settings)
        app.state.workbench = asyncio.Lock()
        tending = asyncio.create_task(rooms.tend())
        yield
        tending.cancel()
        await rooms.close()

    # Windows takes types from its registry, where scripts are often listed as plain text.
    mimetypes.add_type("text/javascript", ".js")
    mimetypes.add_type("text/css", ".css")
    app = FastAPI(lifespan=lifespan, openapi_url=None)
    app.state.allowance_of = lru_cache(maxsize=10_000)(lambda address: Allowance(burst=300, per_second=5))
    app.include_router(routes)
    for part in (rulebook, in_force, scenes, retrospect, odds, lab, workshop):
        app.include_router(part.routes)
    app.mount("/web", StaticFiles(directory=WEB))
    for kind in (HTTPException, *STATUSES):
        app.add_exception_handler(kind, _explain)
    app.add_middleware(GZipMiddleware, compresslevel=5)
    app.add_middleware(Guard, settings=settings)
    return app
