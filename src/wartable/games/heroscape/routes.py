"""The safest way to a destination, and the hazards on it (HS-14, HS-17, HS-19, HS-36)."""

from collections.abc import Iterator
from math import inf
from typing import Literal

from msgspec import Struct

from wartable.games.heroscape.actions import Move
from wartable.games.heroscape.bits import bits
from wartable.games.heroscape.figures import beside, side_of
from wartable.games.heroscape.movement import Gait, Mover
from wartable.games.heroscape.state import Figure, Heroscape
from wartable.games.heroscape.terrain import Stance
from wartable.hexgrid.grid import NOWHERE, Space
from wartable.hexgrid.paths import cheapest

NO_FOES = frozenset[Figure]()
HARM_COST = 100
"""A die of harm costs a route more than any amount of Move."""
MAJOR_FALL = 10
DEADLY = 20
"""The harm of a hazard that a d20 decides, where a die's is 1."""


class Hazard(Struct, frozen=True):
    kind: Literal["swipe", "fall", "extreme-fall", "lava"]
    space: Space
    value: int = 0
    """The enemy that swipes, or the dice of a fall."""

    @property
    def harm(self) -> int:
        return 1 if self.kind == "swipe" else self.value if self.kind == "fall" else DEADLY


class Route(Struct, frozen=True, gc=False):
    path: tuple[Space, ...]
    """Of the leading end."""
    hazards: tuple[Hazard, ...]

    @property
    def harm(self) -> int:
        return sum([hazard.harm for hazard in self.hazards])


class _Stride(Struct, frozen=True):
    """A point in a walk."""

    stance: Stance
    """With the leading end first."""
    spent: int = 0
    swiped: frozenset[Figure] = frozenset()
    passed: bool = False
    halted: bool = False


class Pathfinder:
    def __init__(self, play: Heroscape, mover: Mover) -> None:
        self.play, self.mover = play, mover
        self.terrain, self.here, self.build = mover.terrain, mover.here, mover.body.build
        self.front = 0 if "disengage" in mover.powers else mover.front
        """Leaving one of these spaces may draw a swipe."""
        self.risky = self.front | mover.body.brinks
        self._foes: dict[Stance, frozenset[Figure]] = {}

    def foes(self, stance: Stance) -> frozenset[Figure]:
        """The enemies that may swipe when the figure leaves them from there."""
        if not (self.front >> stance[0] | self.front >> stance[-1]) & 1:
            return NO_FOES
        if stance not in self._foes:
            near, side = beside(self.play, stance, self.build.height), self.mover.side
            self._foes[stance] = frozenset([each for each in near if side_of(self.play, each) != side])
        return self._foes[stance]

    def step_hazards(self, before: Stance, after: Stance, swiped: frozenset[Figure]) -> list[Hazard]:
        terrain, start, end = self.terrain, before[0], after[0]
        hazards: list[Hazard] = []
        if not (self.risky >> start | self.risky >> before[-1]) & 1:
            return hazards
        if foes := self.foes(before):
            hazards = [Hazard("swipe", start, foe) for foe in sorted(foes - self.foes(after) - swiped)]
        top = max(terrain.levels[start], terrain.wall_top(start, end))
        beyond = top - terrain.levels[end] - self.build.climb
        if beyond >= 0 and end not in terrain.water:
            if beyond >= terrain.house.extreme_fall:
                hazards.append(Hazard("extreme-fall", end))
            else:
                hazards.append(Hazard("fall", end, 3 if beyond >= MAJOR_FALL else 1))
        return hazards

    def _led_from(self, end: Space) -> Stance:
        return self.here if self.here[0] == end else self.here[::-1]

    def walked(self, path: list[Space]) -> Route:
        if not self.risky & (self.mover.start | bits(path[:-1])):
            return Route(tuple(path), ())
        hazards: list[Hazard] = []
        stance, swiped = self._led_from(path[0]), NO_FOES
        for space in path[1:]:
            stance, before = (space, *stance[:-1]), stance
            if found := self.step_hazards(before, stance, swiped):
                hazards += found
                swiped = _with_swipers(swiped, found)
        return Route(tuple(path), tuple(hazards))

    def walk(self, gait: Gait, move: Move) -> Route | None:
        """The shortest way, unless another is safer."""
        if move.via != NOWHERE:
            return self._detour(gait, move, inf)
        steps, flood = self.mover.walk(gait)
        if not self.risky & flood.trails:
            return Route(tuple(steps.way(flood, move.to)), ())
        route = self.walked(steps.way(flood, move.to))
        if not route.hazards or route.harm == (least := len(self.foes(self.here) - self.foes(move.to))):
            return route
        if len(move.to) == 1:
            wary = steps.flood(self.mover.start, gait.move, self.mover.barred, flood.halts | self.risky)
            if (
                wary.reached >> move.to[0] & 1
                and (safe := self.walked(steps.way(wary, move.to))).harm == least
            ):
                return safe
        return self._detour(gait, move, route.harm - 1) or route

    def _detour(self, gait: Gait, move: Move, most_harm: float) -> Route | None:
        """The safest way, if there is one with at most that harm."""
        (steps, flood), barred, straight = self.mover.walk(gait), self.mover.barred, self.terrain.straight
        head, tail, paired = straight[move.to[0]], straight[move.to[-1]], len(move.to) == 2

        def strides(last: _Stride) -> Iterator[tuple[_Stride, int]]:
            lead = last.stance[0]
            for space, cost in () if last.halted else steps.steps[lead]:
                left = gait.move - last.spent - cost
                if (head[space] <= left or tail[space] <= left) and not barred >> space & 1:
                    stance, swiped, harm = (space, lead) if paired else (space,), last.swiped, 0
                    if hazards := self.step_hazards(last.stance, stance, swiped):
                        swiped, harm = _with_swipers(swiped, hazards), sum([each.harm for each in hazards])
                    halted = flood.halts >> space & 1 or steps.mires >> space & steps.mires >> lead & 1
                    passed = last.passed or space == move.via
                    yield (
                        _Stride(stance, last.spent + cost, swiped, passed, bool(halted)),
                        HARM_COST * harm + cost,
                    )

        starts = [_Stride(self._led_from(end), passed=move.via in (NOWHERE, *self.here)) for end in self.here]
        routes = cheapest(starts, strides, HARM_COST * most_harm + gait.move)
        ends = [end for end in routes.costs if end.passed and end.stance in (move.to, move.to[::-1])]
        if not ends:
            return None
        return self.walked([each.stance[0] for each in routes.path(min(ends, key=routes.costs.__getitem__))])

    def jump(self, gait: Gait, move: Move) -> Route:
        """A move that touches no ground between. All who are engaged at a take-off may swipe."""
        foes = NO_FOES if gait.stealth else self.foes(self.here)
        if gait.way != "fly":
            foes -= self.foes(move.to)
        path = [self.here[0], *[move.via] * (move.via != NOWHERE), move.to[0]]
        return Route(tuple(path), tuple([Hazard("swipe", self.here[0], foe) for foe in sorted(foes)]))

    def safest(self, gaits: list[Gait], move: Move) -> Route:
        """For a legal move."""
        best = None
        for gait in gaits:
            if len(gaits) > 1 and not self.mover.can_reach([gait], move):
                continue
            route = self.walk(gait, move) if gait.way in ("walk", "road") else self.jump(gait, move)
            if route and (best is None or route.harm < best.harm):
                best = route
                if not route.hazards:
                    break
        assert best
        if self.build.fireproof or self.terrain.lava.isdisjoint(move.to):
            return best
        return Route(best.path, (*best.hazards, Hazard("lava", move.to[0])))


def _with_swipers(swiped: frozenset[Figure], hazards: list[Hazard]) -> frozenset[Figure]:
    return swiped.union([hazard.value for hazard in hazards if hazard.kind == "swipe"]) if hazards else swiped
