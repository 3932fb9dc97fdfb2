"""Tables that begin from a prepared position, and the steps of a guided game."""

from fastapi import APIRouter

from wartable.core.actions import Seat
from wartable.server.table import Table

routes = APIRouter()


def lesson(table: Table, seat: Seat | None) -> object:
    return None
