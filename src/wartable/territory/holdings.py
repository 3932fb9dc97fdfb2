"""Who holds what: as a position gives it, as the audit checks it, and as a view shows it."""

from typing import Annotated, Any, TypeAlias

from msgspec import Meta, Struct

from wartable.core.actions import Seat
from wartable.core.errors import require
from wartable.territory.combat import Battle, audit_battle
from wartable.territory.opening import ReservePlay
from wartable.territory.state import NOBODY, TerritoryPlay, held, whole_regions
from wartable.territory.world import World

Placed: TypeAlias = Annotated[int, Meta(ge=0, le=10**6)]
"""Far fewer than a save may hold, so that armies can grow."""


class Holdings(Struct, forbid_unknown_fields=True):
    """A game's own position adds its fields to these."""

    territories: dict[Any, tuple[Seat, Placed]] = {}
    """The owner and the armies, by a territory's name, abbreviation or number, or by a region's name."""
    rest: tuple[Seat, Placed] | None = None
    """The same for every territory that is not named."""

    def on(self, world: World) -> list[tuple[Seat, int]]:
        """The owner and the armies of each territory."""
        regions = {
            region.name.casefold(): ids for region, ids in zip(world.regions, world.members, strict=True)
        }
        named = {str(name).strip().casefold(): holding for name, holding in self.territories.items()}
        given = {territory: named[name] for name in regions if name in named for territory in regions[name]}
        singly = [(world.find(name), holding) for name, holding in named.items() if name not in regions]
        twice = len(named) < len(self.territories) or len(dict(singly)) < len(singly)
        require(not twice, "a territory is named twice")
        given.update(singly)
        holdings = []
        for territory, land in enumerate(world.territories):
            holding = given.get(territory, self.rest)
            if holding is None:
                raise ValueError(f"nobody holds {land.name}: name it under territories, or give rest")
            holdings.append(holding)
        return holdings


def audit_board(play: TerritoryPlay, pieces: str = "armies") -> None:
    """Raise `ValueError` unless every territory has one owner and an army, or is still to be claimed."""
    state, seats, lands = play.state, range(play.rules.players), play.content.territories
    require(len(state.owners) == len(state.armies) == len(lands), "the position does not fit the board")
    require(state.turn in seats, "a seat is unknown")
    for land, owner, armies in zip(lands, state.owners, state.armies, strict=True):
        known = owner in seats or (owner == NOBODY and not play.round)
        require(known, f"the owner of {land.name} is unknown")
        require((armies > 0) == (owner != NOBODY), f"{land.name} cannot have {armies} {pieces}")
    audit_battle(play)


def board_view(play: ReservePlay) -> dict[str, Any]:
    """What the client's territory board draws, and a row of counts for each player."""
    state = play.state
    return {
        "turn": state.turn,
        "owners": state.owners,
        "armies": state.armies,
        "reserve": state.reserves[state.turn],
        "battle": play.locals if isinstance(play.locals, Battle) else None,
        "players": [
            {
                "territories": state.owners.count(seat),
                "armies": sum(state.armies[territory] for territory in held(play, seat)),
                "regions": whole_regions(play, seat),
            }
            for seat in range(play.rules.players)
        ],
    }
