"""The routes that list the games' scenes, and open a table at one."""

import asyncio
import logging

from fastapi import APIRouter, Request
from fastapi.responses import Response
from msgspec import Struct

from wartable.bots import names_for
from wartable.core import scenes
from wartable.core.errors import quoted, require
from wartable.core.registry import game_ids, game_type
from wartable.server import opening
from wartable.server.http import OurRooms, created, json_response, may_create, parsed, spend
from wartable.server.seating import Player, Seating
from wartable.server.store import Store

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
