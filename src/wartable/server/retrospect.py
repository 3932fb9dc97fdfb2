"""Looking back at a game: its charts, and a new game from any point of it."""

from fastapi import APIRouter

routes = APIRouter()
