"""What the routes share: reading a request within its limits, and answering in JSON."""

import asyncio
from typing import Annotated, TypeVar
from urllib.parse import unquote

import msgspec
from fastapi import Depends, HTTPException, Request
from fastapi.requests import HTTPConnection
from fastapi.responses import Response

from wartable.core.actions import Seat
from wartable.server.opening import Opened
from wartable.server.rooms import Rooms
from wartable.server.seating import Access, Denied, Seating, digest
from wartable.server.settings import MAX_REQUEST_BYTES
from wartable.server.words import say

T = TypeVar("T")


async def _rooms(connection: HTTPConnection) -> Rooms:
    rooms: Rooms = connection.app.state.rooms
    return rooms


OurRooms = Annotated[Rooms, Depends(_rooms)]


def json_response(value: object, status: int = 200) -> Response:
    return Response(msgspec.json.encode(value), status, media_type="application/json")


def created(opened: Opened) -> Response:
    keys = {"host_key": opened.host_key, "seat_keys": opened.seat_keys}
    return json_response({"id": opened.table.id, **keys}, 201)


def bearer_key(request: Request) -> str | None:
    """Keys travel in a header or a body, never in a URL, which logs and Referer headers would keep."""
    return unquote(request.headers.get("authorization", "").removeprefix("Bearer ")) or None


def access_to(request: Request, seating: Seating, key: str | None, seat: Seat | None = None) -> Access:
    """What the key allows at a table, which must include the seat."""
    access = seating.access(key, request.scope["local"])
    if seat not in (None, *access.seats):
        raise Denied(say("denied.seat"))
    return access


def spend(connection: HTTPConnection, cost: float) -> None:
    """Charge work to the address that asks for it. The server's own machine is not limited."""
    if not connection.scope["local"] and connection.client:
        connection.app.state.allowance_of(connection.client.host).spend(cost)


async def limited_body(request: Request, limit: int) -> bytes:
    too_large = HTTPException(413, say("limit.size", most=limit >> 20))
    if int(request.headers.get("content-length", 0)) > limit:
        raise too_large
    body = bytearray()
    async for chunk in request.stream():
        body += chunk
        if len(body) > limit:
            raise too_large
    return bytes(body)


async def parsed(request: Request, kind: type[T], limit: int = MAX_REQUEST_BYTES) -> T:
    spend(request, 1)
    try:
        return msgspec.json.decode(await limited_body(request, limit), type=kind)
    except RecursionError:
        raise ValueError(say("limit.nesting")) from None


def check_key(request: Request, rooms: Rooms) -> None:
    """An operator can keep new tables and the lab's runs to those who know a key."""
    wanted = rooms.settings.create_key
    if wanted and digest(bearer_key(request) or "") != digest(wanted):
        raise HTTPException(401, say("denied.create"))


async def may_create(request: Request, rooms: Rooms, cost: float) -> None:
    spend(request, cost)
    check_key(request, rooms)
    if await asyncio.to_thread(rooms.store.count) >= rooms.settings.max_tables:
        raise HTTPException(429, say("limit.tables", most=rooms.settings.max_tables))
