"""What every game of territories keeps, and the plain questions about it."""

from collections.abc import Sequence
from itertools import compress
from typing import Annotated, Self, TypeAlias

from msgspec import Meta, Struct

from wartable.core.actions import Seat
from wartable.core.errors import IllegalAction
from wartable.core.play import Play
from wartable.territory.world import MAX_TERRITORIES, TerritoryId, World

NOBODY = -1
Armies: TypeAlias = Annotated[int, Meta(ge=0, le=10**9)]


class TerritoryState(Struct):
    owners: list[Seat]
    armies: list[Armies]
    turn: Seat

    def copy(self) -> Self:
        raise NotImplementedError


TerritoryPlay: TypeAlias = Play[TerritoryState, World]


_IDS = tuple(range(MAX_TERRITORIES))
_ONLY = {seat: bytes(seat) + b"\1" + bytes(255 - seat) for seat in range(16)}
"""Tables that turn one seat's number into 1, and every other into 0."""
_last_asked: dict[Seat, tuple[list[Seat], list[TerritoryId]]] = {}


def territories_of(owners: list[Seat], seat: Seat) -> Sequence[TerritoryId]:
    """Nearly every prompt asks this. The last answer is kept, since comparing is faster than searching."""
    last = _last_asked.get(seat)
    if last is None or last[0] != owners:
        try:
            found = [*compress(_IDS, bytearray(owners).translate(_ONLY[seat]))]
        except (ValueError, KeyError):  # `NOBODY` is no byte
            found = [territory for territory, owner in enumerate(owners) if owner == seat]
        last = _last_asked[seat] = owners[:], found
    return last[1]


def hand_over(owners: list[Seat], territory: TerritoryId, seat: Seat) -> None:
    """Setting the owner does the same, but costs `territories_of` a new search."""
    if owners[territory] != seat:
        more = [*territories_of(owners, seat), territory]
        more.sort()
        owners[territory] = seat
        _last_asked[seat] = owners[:], more


def held(play: TerritoryPlay, seat: Seat) -> list[TerritoryId]:
    owners = play.state.owners
    if not play.round:  # owners change at every step
        return [territory for territory, owner in enumerate(owners) if owner == seat]
    return [*territories_of(owners, seat)]


def whole_regions(play: TerritoryPlay, seat: Seat) -> list[int]:
    owners = play.state.owners
    whole = []
    for region, members in enumerate(play.content.members):
        for territory in members:
            if owners[territory] != seat:
                break
        else:
            whole.append(region)
    return whole


def borders_enemy(play: TerritoryPlay, territory: TerritoryId) -> bool:
    owners = play.state.owners
    owner = owners[territory]
    for near in play.content.neighbours[territory]:  # noqa: SIM110 (a generator is slower)
        if owners[near] != owner:
            return True
    return False


def depths(play: TerritoryPlay, seat: Seat) -> dict[TerritoryId, int]:
    """Steps from each of the seat's territories to its front; more than any, where no way leads there."""
    own = held(play, seat)
    depth = {territory: 0 for territory in own if borders_enemy(play, territory)}
    queue, owners, approaches = list(depth), play.state.owners, play.content.approaches
    for territory in queue:
        for near in approaches[territory]:
            if owners[near] == seat and near not in depth:
                depth[near] = depth[territory] + 1
                queue.append(near)
    return depth if len(depth) == len(own) else dict.fromkeys(own, len(owners)) | depth


def check_known(play: TerritoryPlay, territory: object) -> TerritoryId:
    if not isinstance(territory, int) or not 0 <= territory < len(play.state.owners):
        raise IllegalAction("refusal.no-territory")
    return territory


def check_own(play: TerritoryPlay, seat: Seat, territory: object, refusal: str) -> TerritoryId:
    owners = play.state.owners
    if isinstance(territory, int) and 0 <= territory < len(owners) and owners[territory] == seat:
        return territory
    raise IllegalAction(refusal, territory=check_known(play, territory))
