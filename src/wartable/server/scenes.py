"""Tables that begin from a scene, and what the teacher says at them."""

import asyncio
import logging
from typing import Any

from fastapi import APIRouter, Request
from fastapi.responses import Response
from msgspec import Struct

from wartable.bots import names_for
from wartable.core import scenes
from wartable.core.actions import Seat
from wartable.core.errors import quoted, require
from wartable.core.game import wording
from wartable.core.messages import Part
from wartable.core.registry import game_ids, game_type
from wartable.server import opening
from wartable.server.http import OurRooms, created, json_response, may_create, parsed, spend
from wartable.server.seating import Player, Seating
from wartable.server.store import Store
from wartable.server.table import Table

log = logging.getLogger(__name__)

routes = APIRouter()

OPPONENTS = {"guide": "easy", "moment": "normal"}
"""The bots that move once the steps are over, or have been left."""


class Wanted(Struct, forbid_unknown_fields=True):
    game: str
    scene: str


@routes.get("/api/scenes")
def titles(request: Request) -> Response:
    """Each game's scenes by name. A game whose scenes cannot be read leaves the others theirs."""
    spend(request, 1)
    found = {}
    for game_id in game_ids():
        try:
            kind = game_type(game_id)
            found[game_id] = {
                name: scenes.scene_words(kind)[f"{name}.title"] for name in scenes.scenes_of(kind)
            }
        except Exception:
            log.exception("the scenes of %s cannot be read", game_id)
    return json_response(found)


@routes.post("/api/scenes")
async def open_scene(request: Request, rooms: OurRooms) -> Response:
    await may_create(request, rooms, cost=10)
    return created(await asyncio.to_thread(opened, rooms.store, await parsed(request, Wanted)))


def opened(store: Store, wanted: Wanted) -> opening.Opened:
    kind = game_type(wanted.game)
    require(wanted.scene in scenes.scenes_of(kind), f"{kind.id} has no scene {quoted(wanted.scene)}")
    scene = scenes.scenes_of(kind)[wanted.scene]
    bot = OPPONENTS[wanted.scene] if OPPONENTS[wanted.scene] in names_for(kind) else "random"
    players = tuple(Player(bot=None if seat == scene.seat else bot) for seat in range(scene.players))
    seating = Seating(players, imported=True, scene=wanted.scene)
    return opening.seated(store, scenes.begin(kind, scene), seating)


def _followed(table: Table) -> tuple[scenes.Scene, scenes.Progress] | None:
    scene = scenes.scenes_of(table.type).get(table.seating.scene) if table.seating.scene else None
    progress = scene and scenes.progress(scene, table.game)
    return (scene, progress) if scene and progress else None


def scripted(table: Table, seat: Seat) -> dict[str, Any] | None:
    """The move that the table's scene has for a bot now, if it has one."""
    match _followed(table):
        case scene, scenes.Progress(move=move) if move and move.by == seat:
            return scenes.fitting(scene, table.game, move)[0]
    return None


def lesson(table: Table, seat: Seat | None) -> dict[str, Any] | None:
    """What the scene's player is told now. See `Lesson` in web/scenes/coach.js."""
    followed = _followed(table)
    if followed is None or seat != followed[0].seat:
        return None
    scene, (number, move) = followed
    words = wording(table.game, [player.name for player in table.seating.players])
    words.templates = scenes.scene_words(table.type)

    def said(key: str) -> list[Part]:
        return words.parts(f"{table.seating.scene}.{key}", {"you": scene.seat, **scene.names})

    own = move if move and move.by is None else None
    parts = scene.steps[number].moves if own else []
    return {
        "title": said("title"),
        "strict": table.seating.scene == "guide",
        "opening": said("opening") if number == 0 else None,
        "step": number,
        "steps": len(scene.steps),
        "text": said(scene.steps[number].say if move else "closing"),
        "rule": scene.steps[number].rule if move else None,
        "patterns": own.patterns() if own else [],
        "beside": own.beside if own else [],
        "whole_step": [pattern for part in parts if part.by is None for pattern in part.patterns()],
    }
