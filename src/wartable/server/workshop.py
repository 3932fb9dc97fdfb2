"""The workshop's routes. Only the server's own machine reaches the library; other browsers keep their own.

Each imports the workshop itself, since that loads every game.
"""

import asyncio
from collections.abc import Callable
from typing import Annotated, Any

import msgspec
from fastapi import APIRouter, Depends, Request
from fastapi.responses import FileResponse, Response
from msgspec import Meta, Struct

from wartable.core.errors import quoted, require
from wartable.core.parcels import Parcel, parcel_of
from wartable.formats import sources
from wartable.server.http import json_response, parsed, spend
from wartable.server.presentation import WEB
from wartable.server.seating import Denied

MAX_UPLOAD_BYTES = 32 * 2**20

routes = APIRouter()


class Upload(Struct):
    name: Annotated[str, Meta(max_length=255)]
    data: Annotated[bytes, Meta(max_length=sources.MAX_BYTES)]


class Uploads(Struct):
    file: Upload
    beside: Annotated[list[Upload], Meta(max_length=50)] = []


async def _worked(request: Request, cost: float, work: Callable[[], object]) -> Response:
    """One at a time, so that the tables keep their threads."""
    from wartable.workshop.words import plainly

    spend(request, cost)
    async with request.app.state.workbench:
        try:
            done = await asyncio.to_thread(work)
        except ValueError as error:
            raise ValueError(plainly(error)) from None
    return Response(done, media_type="text/csv") if isinstance(done, bytes) else json_response(done)


async def _parcel(request: Request) -> Parcel:
    return parcel_of(await parsed(request, dict[str, Any]))


Sent = Annotated[Parcel, Depends(_parcel)]


@routes.get("/workshop")
@routes.get("/workshop/{_}")
async def client() -> Response:
    return FileResponse(WEB / "index.html")


@routes.get("/api/workshop/kinds")
async def listed_kinds(request: Request) -> Response:
    from wartable.workshop.bench import described_kinds

    return await _worked(request, 1, described_kinds)


@routes.post("/api/workshop/read")
async def read(request: Request) -> Response:
    from wartable.workshop import kinds

    file, beside = msgspec.structs.astuple(await parsed(request, Uploads, MAX_UPLOAD_BYTES))
    source = sources.Source(file.name, file.data, {other.name.lower(): other.data for other in beside}.get)
    return await _worked(request, 20, lambda: kinds.read(source)._asdict())


@routes.post("/api/workshop/check")
async def check(request: Request, parcel: Sent) -> Response:
    from wartable.workshop.bench import verdict

    return await _worked(request, 2, lambda: verdict(parcel))


@routes.post("/api/workshop/csv")
async def as_csv(request: Request, parcel: Sent) -> Response:
    from wartable.workshop.kinds import kind_of

    return await _worked(request, 2, lambda: kind_of(parcel.kind).csv(parcel))


@routes.post("/api/workshop/picture")
async def picture(request: Request, longest: int = 2400) -> Response:
    from wartable.workshop.bench import fitted

    upload = await parsed(request, Upload, MAX_UPLOAD_BYTES)
    require(16 <= longest <= 2400, "a picture has 16 to 2,400 pixels a side")
    return await _worked(request, 20, lambda: fitted(upload.name, upload.data, longest))


@routes.post("/api/workshop/{kind_id}/{name}")
async def tool(request: Request, kind_id: str, name: str) -> Response:
    from wartable.workshop.bench import tools

    asked, known = await parsed(request, dict[str, Any]), tools(kind_id)
    require(name in known, f"there is no tool {quoted(name)}")
    return await _worked(request, 2, lambda: known[name](asked))


async def _library(request: Request) -> Any:
    from wartable.workshop.library import Library

    if not request.scope["local"]:
        raise Denied("the library on the server's machine is not shared")
    return Library()


Shelf = Annotated[Any, Depends(_library)]


def _described(item: Any) -> dict[str, Any]:
    return {"id": item.id, "kind": item.parcel.kind, "name": item.parcel.name, "updated": item.updated}


@routes.get("/api/library")
def listing(request: Request) -> Response:
    """`null` tells a browser elsewhere to use its own."""
    from wartable.workshop.library import Library

    if not request.scope["local"]:
        return json_response(None)
    items, faults = Library().listing()
    return json_response({"items": [_described(item) for item in items], "faults": faults})


@routes.post("/api/library")
def add(library: Shelf, parcel: Sent) -> Response:
    return json_response(library.add(parcel))


@routes.get("/api/library/{item_id}")
def get(library: Shelf, item_id: str) -> Response:
    return json_response(library.get(item_id).parcel)


@routes.put("/api/library/{item_id}")
def put(library: Shelf, item_id: str, parcel: Sent) -> Response:
    library.put(item_id, parcel)
    return json_response({})


@routes.delete("/api/library/{item_id}")
def remove(library: Shelf, item_id: str) -> Response:
    library.remove(item_id)
    return json_response({})
