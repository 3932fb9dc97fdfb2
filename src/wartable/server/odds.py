"""The routes of the odds page."""

from fastapi import APIRouter
from fastapi.responses import FileResponse, Response

from wartable.server.presentation import WEB

routes = APIRouter()


@routes.get("/odds")
async def page() -> Response:
    return FileResponse(WEB / "index.html")
