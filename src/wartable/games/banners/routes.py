"""Every way in which one move can end: walking, wading, flying and sliding (BB-13 to BB-36)."""

from collections.abc import Mapping, Sequence
from functools import cache, lru_cache
from typing import Literal, TypeAlias

from msgspec import Struct
from msgspec.structs import replace

from wartable.games.banners.actions import Move
from wartable.games.banners.scenario import GROUND, ICE, OBSTACLE, WATER
from wartable.games.banners.state import NOT_SLIPPING
from wartable.games.banners.terrain import Exit, Footing
from wartable.hexgrid.bits import Bits
from wartable.hexgrid.coordinates import Direction
from wartable.hexgrid.grid import NOWHERE, Grid, Space

Choice: TypeAlias = Literal["", "through", "stop", "swing"]
Hexes: TypeAlias = tuple[Space, ...]
CLOSED = 1000
"""More steps than any move has."""


class Hazard(Struct, frozen=True, gc=False):
    """Attack dice that the mover takes while it is `at` a hex; from an enemy, unless it is a fall."""

    kind: Literal["free-attack", "fall", "collision"]
    at: Space
    dice: int
    enemy: Space = NOWHERE


class Route(Struct, frozen=True, gc=False):
    end: Space
    path: Hexes = ()
    """The hexes entered, in order."""
    slipping: Direction = NOT_SLIPPING
    dice: int = 0
    """Those of all its hazards."""
    hazards: tuple[Hazard, ...] = ()
    provoked: int = 0
    """The enemies that have had their free attack: a bit for each, in the order of the guards."""
    choice: Choice = ""
    """What it does at the first friend that it slides into."""
    struck: Space = NOWHERE

    def suffering(self, hazard: Hazard) -> "Route":
        return replace(self, dice=self.dice + hazard.dice, hazards=(*self.hazards, hazard))


class Situation(Struct, frozen=True, gc=False):
    """All that a move depends on. Units are named by their hexes."""

    footing: Footing
    start: Space
    steps: int
    slipping: Direction
    friends: Sequence[Space]
    enemies: Sequence[Space]
    guards: Sequence[Space]
    """The enemies that can make a free attack."""
    unsteady: Sequence[Space]
    """Those of them that are Unsteady."""


@cache
def plain_move(to: Space) -> Move:
    return Move(to)


def routes(situation: Situation) -> dict[Move, Route]:
    """The safest route to each different ending."""
    search = Search(situation)
    plain, others = search.stands, {}
    for route in search.slides.values():
        first = plain.setdefault(route.end, route)
        if first is not route:
            if _oddness(route) < _oddness(first):
                plain[route.end], route = route, first
            others[Move(route.end, route.path)] = route
    return dict(zip(map(plain_move, plain), plain.values(), strict=True)) | others


def _oddness(route: Route) -> tuple[int, ...]:
    """The plain move to a hex is the safer one, and of equals one that leaves the unit standing."""
    return route.dice, bool(route.path), route.slipping


def route_to(situation: Situation, goal: Space) -> Route:
    """The same for one hex, where the move can enter no ice."""
    return _beeline(situation, goal) or Search(situation, goal).stands[goal]


def _beeline(situation: Situation, goal: Space) -> Route | None:
    """What the search would find, if always taking the first step that leads nearer gets there unharmed."""
    footing, here, path = situation.footing, situation.start, []
    distances, exits, terrain = footing.grid.distances(goal), footing.slopes.exits, footing.terrain
    watched = [space for guard in situation.guards for space in beside(footing.grid, guard)]
    while far := distances[here]:
        if terrain[here] != GROUND or here in watched:
            return None
        for to, _, _ in exits[here]:
            if distances[to] < far and (terrain[to] == GROUND or to == goal) and to not in situation.enemies:
                break
        else:
            return None
        path.append(here := to)
    return Route(goal, tuple(path))


@lru_cache(maxsize=4096)
def beside(grid: Grid, space: Space) -> Hexes:
    """The neighbours within a level, on which an enemy is engaged (BB-33)."""
    return tuple(near for near in grid.around[space] if abs(grid.levels[near] - grid.levels[space]) <= 1)


class Search:
    """Breadth first, by the steps that are left. With a goal, it tries no step that leads too far from it."""

    def __init__(self, situation: Situation, goal: Space = NOWHERE) -> None:
        self.situation, self.footing = situation, situation.footing
        self.grid, self.terrain = self.footing.grid, self.footing.terrain
        self.stands: dict[Space, Route] = {}
        """The safest way to come to a stand on each hex."""
        self.slides: dict[tuple[Space, Direction, Space], Route] = {}
        """And to end there Slipping, or in a collision."""
        self.walkers: list[list[Route]] = [[] for _ in range(situation.steps + 1)]
        """Routes that are free to walk on, by the steps that they have left."""
        self.least = [0] * len(self.terrain) if goal == NOWHERE else list(self.grid.distances(goal))
        """The steps that must be left for a hex to be worth entering."""
        for enemy in situation.enemies:
            self.least[enemy] = CLOSED
        self.icy = self.near_ice() if goal == NOWHERE else [0] * len(self.walkers)
        self.tried: dict[object, list[Route]] = {}
        self.engaged = [0] * len(self.terrain)
        """The guards with which the mover would be engaged on each hex."""
        for number, guard in enumerate(situation.guards):
            for space in beside(self.grid, guard):
                self.engaged[space] |= 1 << number
        self.run()

    def near_ice(self) -> list[Bits]:
        """By the steps left, the hexes from which ice may be reached. There, fewer steps make a new slide."""
        found = [self.footing.ice]
        for _ in range(self.situation.steps):
            found.append(found[-1] and self.footing.layout.spread(found[-1]))
        return found

    def run(self) -> None:
        start, steps, slipping = self.situation.start, self.situation.steps, self.situation.slipping
        exits = self.footing.slopes.exits
        if slipping != NOT_SLIPPING:
            self.slide(Route(start), start, (), slipping, steps)
        elif self.terrain[start] == WATER:
            wet, dry = self.footing.ways_out(start)
            self.walk([Route(start)], {start: wet}, steps - 1)
            self.walk([Route(start)], {start: dry}, steps - 2)
        else:
            self.walkers[steps].append(Route(start))
        for left in range(steps, 0, -1):
            self.walk(self.walkers[left], exits, left - 1)
        for friend in self.situation.friends:  # BB-13
            self.stands.pop(friend, None)
        if slipping == NOT_SLIPPING:
            self.stands.pop(start, None)  # staying is no move

    def walk(
        self, walkers: list[Route], exits: Sequence[list[Exit]] | Mapping[Space, list[Exit]], left: int
    ) -> None:
        """Take each step that leads somewhere new. Water and poison end the move (BB-15, BB-36)."""
        least, terrain, engaged, stands = self.least, self.terrain, self.engaged, self.stands
        icy, bit, onward = self.icy[left], self.footing.layout.bit, self.walkers[left]
        unharmed = set()
        for walker in walkers:
            guards = engaged[walker.end] & ~walker.provoked
            for to, way, rise in exits[walker.end]:
                if least[to] > left or to in unharmed:
                    continue
                ground = terrain[to]
                if ground == ICE:
                    if rise <= 0:  # BB-30
                        self.step_onto_ice(self.leaving(walker, guards) if guards else walker, to, way, left)
                    continue
                if ground == OBSTACLE:
                    least[to] = CLOSED
                    continue
                route = self.leaving(walker, guards & ~engaged[to]) if guards & ~engaged[to] else walker
                if route.dice:
                    if not self.is_new((to, left) if icy & bit[to] else to, route):
                        continue
                elif icy & bit[to]:
                    unharmed.add(to)
                else:
                    least[to] = CLOSED  # nothing can be better than to get here first and unharmed
                path = (*route.path, to)
                route = Route(to, path, NOT_SLIPPING, route.dice, route.hazards, route.provoked, route.choice)
                if to not in stands or route.dice < stands[to].dice:
                    stands[to] = route
                if ground == GROUND:
                    onward.append(route)

    def is_new(self, point: object, route: Route) -> bool:
        """Whether the route may yet turn out safer than each that has come to this point before."""
        rivals = self.tried.get(point)
        if rivals is None:
            self.tried[point] = [route]
            return True
        for rival in rivals:
            if rival.dice + (route.provoked & ~rival.provoked).bit_count() <= route.dice:
                return False
        rivals.append(route)
        return True

    def leaving(self, route: Route, left_behind: int) -> Route:
        """The route with the free attacks of these guards (BB-34), unless they are too Unsteady (BB-35)."""
        here, hazards, provoked = route.end, route.hazards, route.provoked
        for number, guard in enumerate(self.situation.guards):
            if left_behind >> number & 1 and (
                guard not in self.situation.unsteady or self.terrain[here] == ICE
            ):
                hazards += (Hazard("free-attack", here, 1, guard),)
                provoked |= 1 << number
        dice = route.dice + len(hazards) - len(route.hazards)
        return Route(here, route.path, NOT_SLIPPING, dice, hazards, provoked, route.choice)

    def step_onto_ice(self, route: Route, to: Space, way: Direction, left: int) -> None:
        """It is Slipping in the direction of that step (BB-20)."""
        if self.is_new((to, left, way), route):
            self.slide(route, to, (*route.path, to), way, left)

    def slide(self, route: Route, here: Space, path: Hexes, way: Direction, left: int) -> None:
        """Go straight on until the steps run out, the ice ends or something is in the way (BB-22).

        The route has the hazards so far, and `here` and `path` say how far it has come.
        """
        levels, situation = self.grid.levels, self.situation
        while left:
            to = self.grid.ahead[here][way]
            if to == NOWHERE or self.terrain[to] == OBSTACLE or levels[to] > levels[here]:  # BB-29
                return self.keep(route, here, path)
            if to in situation.enemies:  # BB-25
                return self.keep(route.suffering(Hazard("collision", here, 1, to)), here, path, struck=to)
            if to in situation.friends:  # BB-27
                self.keep(replace(route, choice=route.choice or "stop"), here, path)
            if drop := levels[here] - levels[to]:  # BB-31
                route = route.suffering(Hazard("fall", to, drop))
            here, path, left = to, (*path, to), left - 1
            if to in situation.friends:
                return self.pass_friend(route, here, path, way, left, drop)
            if self.terrain[to] != ICE:
                return self.leave_ice(route, here, path, left, drop)
        return self.keep(route, here, path, way)

    def leave_ice(self, route: Route, here: Space, path: Hexes, left: int, drop: int) -> None:
        """Level ground frees it, and anything else ends the move (BB-23, BB-32)."""
        if left and not drop and self.terrain[here] == GROUND:
            self.walkers[left].append(replace(route, end=here, path=path))
        self.keep(route, here, path)

    def pass_friend(
        self, route: Route, here: Space, path: Hexes, way: Direction, left: int, drop: int
    ) -> None:
        """Go on through (BB-26) or swing (BB-28)."""
        if not left or not self.is_new(("friend", here, left, drop), route):
            return
        through = replace(route, choice=route.choice or "through")
        if self.terrain[here] != ICE:
            self.leave_ice(through, here, path, left, drop)
            return
        swung = replace(route, choice=route.choice or "swing")
        for turn in range(6):
            self.slide(swung if turn else through, here, path, (way + turn) % 6, left)

    def keep(
        self, route: Route, end: Space, path: Hexes, way: Direction = NOT_SLIPPING, struck: Space = NOWHERE
    ) -> None:
        """The slide may end so, unless that is on a friend (BB-13)."""
        standing = way == NOT_SLIPPING and struck == NOWHERE
        rival = self.stands.get(end) if standing else self.slides.get((end, way, struck))
        if (rival is None or route.dice < rival.dice) and end not in self.situation.friends:
            ended = Route(end, path, way, route.dice, route.hazards, route.provoked, route.choice, struck)
            if standing:
                self.stands[end] = ended
            else:
                self.slides[end, way, struck] = ended
