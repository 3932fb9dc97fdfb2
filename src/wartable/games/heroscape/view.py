"""What a side sees of a battle, and what an action may lead to."""

from functools import lru_cache
from typing import Any

from msgspec.structs import asdict

from wartable.core.actions import Action, Seat
from wartable.games.heroscape.actions import Attack, Move
from wartable.games.heroscape.deployment import Deployment
from wartable.games.heroscape.draft import ChooseDraft, points_left
from wartable.games.heroscape.figures import fallen, standing, unit_card, waiting
from wartable.games.heroscape.markers import is_marking, unrevealed
from wartable.games.heroscape.movement import LEAP
from wartable.games.heroscape.moving import Dash, dasher
from wartable.games.heroscape.odds import forecast
from wartable.games.heroscape.routes import Pathfinder
from wartable.games.heroscape.scoring import last_round, score
from wartable.games.heroscape.state import MARKERS, NOBODY, SIDES, Heroscape, Turn, UnitId
from wartable.games.heroscape.steps import ChooseMove, movers, selected
from wartable.games.heroscape.terrain import Terrain
from wartable.hexgrid.coordinates import Hex
from wartable.hexgrid.grid import NOWHERE


@lru_cache(maxsize=64)
def _drawing(terrain: Terrain) -> dict[str, Any]:
    grid = terrain.grid
    sides = [
        (grid.top(Hex(*one)), grid.top(Hex(*other)), wall) for (one, other), wall in terrain.walls.items()
    ]
    higher = [(a, b, wall) for a, b, wall in sides if (grid.levels[a], a) > (grid.levels[b], b)]
    return {
        "spaces": [
            (*grid.hexes[space], grid.levels[space], terrain.names[space], terrain.grounds[space])
            for space in grid.spaces
        ],
        "bridges": [stack[1] for stack in grid.stacks.values() if len(stack) > 1],
        "obstacles": list(terrain.obstacles.items()),
        "walls": [
            (one, grid.direction(one, other), wall.top - grid.levels[one]) for one, other, wall in higher
        ],
        "ladders": terrain.ladders,
        "zones": terrain.zones,
    }


def _markers(play: Heroscape, seat: Seat | None, unit: UnitId) -> list[str]:
    """The other side sees where markers lie once all are placed, but not which is which."""
    state, side = play.state, play.state.units[unit].keeper
    if side == seat:
        return [
            MARKERS[slot]
            for slot, at in enumerate(state.markers[side])
            if at == unit and slot >= state.spent[side]
        ]
    return [] if is_marking(play) or not standing(play, unit) else ["?"] * unrevealed(state, side).count(unit)


def _acting(play: Heroscape) -> dict[str, Any]:
    values = play.locals
    turn = next((each for _, each in reversed(play.frames()) if isinstance(each, Turn)), None)
    figure = getattr(values, "figure", NOBODY)
    if turn and isinstance(play.step.stage, ChooseMove):
        figure = next(iter(movers(play, turn)), NOBODY)
    return {
        "unit": values.unit if isinstance(values, Deployment) else turn.unit if turn else NOBODY,
        "figure": figure,
        "moved": turn.moved if turn else (),
        "attacked": [shot.figure for shot in turn.shots] if turn else (),
    }


def view(play: Heroscape, seat: Seat | None) -> dict[str, Any]:
    """It holds the battlefield and the armies' cards too, so that a host need not know them."""
    state, content = play.state, play.content
    field, drafting = content.battlefield, isinstance(play.step.stage, ChooseDraft)
    return {
        "field": {"id": field.id, "name": field.name, "land": field.land, **_drawing(content.terrain)},
        "format": play.rules.options["format"],
        "last_round": last_round(play),
        "turn": state.turn,
        "spent": state.spent,
        "scores": [round(float(score(play, side)), 1) for side in SIDES],
        "budgets": [points_left(play, side) for side in SIDES] if drafting else None,
        "units": [
            {
                "card": unit_card(play, number).plain,
                "side": unit.side,
                "figures": unit.figures,
                "reserve": len(waiting(play, number)),
                "destroyed": len(fallen(play, number)),
                "markers": _markers(play, seat, number),
            }
            for number, unit in enumerate(state.units)
        ],
        "stances": state.stances,
        "wounds": state.wounds,
        "acting": _acting(play),
        "glyphs": state.glyphs,
        "treasures": state.treasures,
        "doors": [
            {"space": door, "shut": door in state.shut, "life": content.house_rules.door_life - wounds}
            for door, wounds in zip(content.terrain.doors, state.door_wounds, strict=True)
        ],
    }


def preview(play: Heroscape, action: Action) -> object:
    """A move's way and hazards, or an attack's dice and odds."""
    values = play.locals
    if isinstance(action, Move):
        mover, gaits = dasher(play, values) if isinstance(values, Dash) else selected(play, values)[:2]
        return asdict(Pathfinder(play, mover).safest([LEAP] if action.leap else gaits, action))
    if isinstance(action, Attack) and action.target != NOWHERE:
        return forecast(play, action)
    return None
