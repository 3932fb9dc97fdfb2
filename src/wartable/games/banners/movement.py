"""A unit's move: what it may do, why it may not, and carrying it out."""

from collections import deque
from collections.abc import Iterator, Mapping
from functools import cached_property, lru_cache

from wartable.core.errors import IllegalAction
from wartable.games.banners.actions import Move
from wartable.games.banners.battlefield import Battlefield
from wartable.games.banners.effects import fire, settle
from wartable.games.banners.essences import added, ignores, is_unsteady
from wartable.games.banners.harm import arrive, take_dice, wound
from wartable.games.banners.roster import roster
from wartable.games.banners.routes import Hazard, Route, Situation, plain_move, route_to, routes
from wartable.games.banners.scenario import ICE, OBSTACLE
from wartable.games.banners.state import NO_UNIT, NOT_SLIPPING, Banners, State, Unit, card_of, life, tell
from wartable.games.banners.terrain import Footing, Gait, footing
from wartable.games.banners.vocabulary import MOST_MOVE
from wartable.hexgrid.bits import Bits
from wartable.hexgrid.grid import NOWHERE, Space


def move_of(play: Banners, unit: Unit) -> int:
    """The unit's Move as it is now. A stunned unit cannot move (BB-38)."""
    if play.state.stunned[unit]:
        return 0
    move, more = card_of(play, unit).move, added(play, unit, "move")
    return max(0, min(move + more, MOST_MOVE)) if more else move


def steps_left(play: Banners) -> int:
    """Those of the active unit."""
    state = play.state
    if not (state.may_move or state.dash) or state.stunned[state.active]:
        return 0
    move = move_of(play, state.active) if state.may_move else 0
    return min(MOST_MOVE, move + state.dash) if state.dash else move


def must_slide(play: Banners) -> bool:
    """Whether the active unit is Slipping and has yet to move (BB-22)."""
    state = play.state
    return state.active != NO_UNIT and state.slipping[state.active] != NOT_SLIPPING and steps_left(play) > 0


def footing_of(play: Banners, unit: Unit) -> Footing:
    member = roster(play)[unit]
    gait = member.gait or Gait(
        member.card.flying, *(ignores(play, unit, what) is not None for what in ("water", "ice", "mire"))
    )
    return footing(play.content.grid, play.state.terrain, gait)


def _situation_of(play: Banners, unit: Unit, steps: int) -> Situation:
    """Only units within reach matter. Stunned and Slipping ones make no free attack (BB-24, BB-38)."""
    state = play.state
    start, side, owners = state.at[unit], state.owners[unit], state.owners
    distances, watched = play.content.grid.distances(start), not ignores(play, unit, "free-attacks")
    friends, enemies, guards, unsteady = [], [], [], []
    for other, at in enumerate(state.at):
        if distances[at] > steps or at == NOWHERE or other == unit:
            continue
        if owners[other] == side:
            friends.append(at)
            continue
        enemies.append(at)
        if watched and not state.stunned[other] and state.slipping[other] == NOT_SLIPPING:
            guards.append(at)
            if state.terrain[at] == ICE and is_unsteady(play, other):
                unsteady.append(at)
    guards.sort()
    ground, slipping = footing_of(play, unit), state.slipping[unit]
    return Situation(ground, start, steps, slipping, friends, enemies, guards, unsteady)


class Walks(Mapping[Move, Route]):
    """The moves of a unit that can enter no ice. Each hex has one, whose route is found when it is wanted."""

    def __init__(self, situation: Situation, ends: dict[Space, Move]) -> None:
        self.situation, self.ends = situation, ends

    def __len__(self) -> int:
        return len(self.ends)

    def __iter__(self) -> Iterator[Move]:
        return iter(self.ends.values())

    def __contains__(self, move: object) -> bool:
        return type(move) is Move and move.to in self.ends and not move.path

    def __getitem__(self, move: Move) -> Route:
        if move not in self:
            raise KeyError(move)
        return route_to(self.situation, move.to)

    @cached_property
    def all(self) -> dict[Move, Route]:
        return routes(self.situation)


_latest: deque[tuple[Battlefield, State, Mapping[Move, Route]]] = deque(maxlen=1)
"""Listing a move, checking it and making it all ask about the same position."""


def moves(play: Banners) -> Mapping[Move, Route]:
    """The active unit's."""
    if not (play.state.may_move or play.state.dash):
        return {}
    for content, state, found in _latest.copy():
        if content is play.content and state == play.state:
            return found
    found = _search(play)
    _latest.append((play.content, play.state.copy(), found))
    return found


def every_route(play: Banners) -> Mapping[Move, Route]:
    """The same for whoever will read them all, in one search."""
    found = moves(play)
    return found.all if isinstance(found, Walks) else found


def _search(play: Banners) -> Mapping[Move, Route]:
    """Near ice, every route is needed to tell the endings apart. Elsewhere a flood will do."""
    if not (steps := steps_left(play)):
        return {}
    situation = _situation_of(play, play.state.active, steps)
    ground, start = situation.footing, situation.start
    if situation.slipping != NOT_SLIPPING or (ground.ice and ground.ice & ground.layout.disc(start, 2)):
        return routes(situation)
    entered, ends = _walks_alone(ground, start, steps)
    if entered & ground.ice:
        return routes(situation)
    ends = ends.copy()
    if enemies := entered & ground.layout.of(situation.enemies):
        for space in ground.layout.few(entered ^ ground.reach(start, steps, enemies)):
            del ends[space]
    for friend in situation.friends:
        ends.pop(friend, None)
    return Walks(situation, ends)


@lru_cache(maxsize=4096)
def _walks_alone(ground: Footing, start: Space, steps: int) -> tuple[Bits, dict[Space, Move]]:
    """On an empty field: the hexes that can be entered and, if none is ice, the move to each."""
    entered = ground.reach(start, steps, 0)
    ends = [] if entered & ground.ice else ground.layout.spaces(entered ^ ground.layout.bit[start])
    return entered, dict(zip(ends, map(plain_move, ends), strict=True))


def objection(play: Banners, move: Move) -> IllegalAction:
    """Why a move that is not listed cannot be made."""
    state, unit, to = play.state, play.state.active, move.to
    ground, steps = footing_of(play, unit), steps_left(play)
    if state.stunned[unit]:
        return IllegalAction("refusal.stunned", "BB-38")
    if not (state.may_move or state.dash):
        return IllegalAction("refusal.move-over", "BB-9")
    if to in state.at:
        return IllegalAction("refusal.occupied", "BB-13", to=to)
    if state.slipping[unit] != NOT_SLIPPING:
        return IllegalAction("refusal.must-slide", "BB-22")
    if move.path and Move(to) in moves(play):
        return IllegalAction("refusal.path", "BB-13")
    plain = to in ground.grid.around[state.at[unit]] or state.terrain[to] == OBSTACLE
    if plain and (refusal := ground.objection(state.at[unit], to)):
        return refusal
    if ground.terrain[to] == ICE and ground.grid.distances(to)[state.at[unit]] <= steps:
        return IllegalAction("refusal.no-stopping", "BB-22", to=to)
    return IllegalAction("refusal.too-far", "BB-13", to=to, steps=steps)


def sure_wounds(play: Banners, route: Route) -> int:
    """Those of the route's dice that are not rolled, under the option `free_attack=wound` (BB-34)."""
    return route.provoked.bit_count() if play.rules.options["free_attack"] == "wound" else 0


def unharmed_after(play: Banners, route: Route) -> Banners:
    """A copy in which the active unit has taken the route, and nothing has befallen it."""
    trial = play.copy()
    state = trial.state
    state.at[state.active], state.slipping[state.active] = route.end, route.slipping
    state.moved[state.active] += len(route.path)
    return trial


def carry_out(play: Banners, route: Route) -> None:
    """Move the active unit. If a hazard defeats it, it gets no further."""
    state, unit = play.state, play.state.active
    state.may_move, state.dash = False, 0
    manner = route.choice or ("" if route.path else "nowhere")
    event = f"event.moved.{manner}" if manner else "event.moved"
    tell(play, event, unit, to=route.end, path=route.path)
    for hazard in route.hazards:
        state.at[unit] = hazard.at
        _suffer(play, unit, hazard)
        if not life(play, unit):
            break
    else:
        state.moved[unit] += len(route.path)
        arrive(play, unit, route.end, route.slipping)
        fire(play, "moves", [unit])
    settle(play)


def _suffer(play: Banners, unit: Unit, hazard: Hazard) -> None:
    if hazard.kind == "fall":
        take_dice(play, unit, hazard.dice, "event.fell")
        return
    enemy = play.state.unit_at(hazard.enemy)
    if hazard.kind == "collision":
        take_dice(play, unit, 1, "event.collided", other=card_of(play, enemy).name)
        take_dice(play, enemy, 1, "event.collided", other=card_of(play, unit).name)
    elif play.rules.options["free_attack"] == "wound":
        tell(play, "event.free-wound", unit, other=card_of(play, enemy).name)
        wound(play, unit, 1)
    else:
        take_dice(play, unit, 1, "event.free-attack", other=card_of(play, enemy).name)
