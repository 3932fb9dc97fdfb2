"""Fair places for what a game needs and a map lacks: homes, start zones, and prizes between them."""

from collections.abc import Callable, Collection, Iterable, Sequence
from functools import cached_property
from itertools import combinations, islice
from math import inf
from statistics import fmean
from typing import TypeAlias

from wartable.hexgrid.coordinates import Hex
from wartable.hexgrid.grid import Grid, Space

Steps: TypeAlias = dict[Space, int]
"""How far each space is, the nearest first."""

CANDIDATES = 36
SURROUNDINGS = 19
"""The spaces by which a home is judged."""


class Walks:
    """A field as a usual figure walks it. Only steps that can be taken both ways count."""

    def __init__(
        self,
        grid: Grid,
        terrain: Sequence[str],
        dry: Collection[Space],
        joined: Callable[[Space, Space], bool],
    ) -> None:
        self.grid, self.terrain, self.dry = grid, terrain, dry
        self.links = [[near for near in ring if joined(at, near)] for at, ring in enumerate(grid.around)]

    def steps(self, starts: Iterable[Space], most: float = inf) -> Steps:
        found = dict.fromkeys(starts, 0)
        queue = list(found)
        for space in queue:
            if found[space] >= most:
                break
            for near in self.links[space]:
                if near not in found:
                    found[near] = found[space] + 1
                    queue.append(near)
        return found

    @cached_property
    def mainland(self) -> list[Space]:
        """The most dry spaces that can all be walked to from each other."""
        best: list[Space] = []
        seen: set[Space] = set()
        for space in sorted(self.dry):
            if space not in seen:
                region = self.steps([space])
                seen.update(region)
                best = max(best, [each for each in region if each in self.dry], key=len)
        return best

    def heart(self, spaces: Collection[Space]) -> Space:
        """The one of these that is nearest their middle."""
        hexes = self.grid.hexes
        q, r = (fmean(hexes[space][axis] for space in spaces) for axis in (0, 1))

        def off_centre(space: Space) -> float:
            across, down = hexes[space].q - q, hexes[space].r - r
            return round(across * across + across * down + down * down, 6)

        return min(spaces, key=off_centre)

    @cached_property
    def twins(self) -> list[Space] | None:
        """Each space's image, if the field is the same after a half turn or in a mirror."""
        grid = self.grid
        points = [(2 * q + r, r) for q, r in grid.hexes]
        across, down = (min(axis) + max(axis) for axis in zip(*points, strict=True))
        looks = list(zip(self.terrain, grid.levels, strict=True))
        spaces = {
            (*point, *look): space for space, (point, look) in enumerate(zip(points, looks, strict=True))
        }
        for flip_x, flip_y in ((True, True), (True, False), (False, True)):
            images = [
                (across - x if flip_x else x, down - y if flip_y else y, *look)
                for (x, y), look in zip(points, looks, strict=True)
            ]
            if all(image in spaces for image in images):
                return [spaces[image] for image in images]
        return None

    def nearest(self, starts: Iterable[Space], count: int, taken: Collection[Space] = ()) -> list[Space]:
        """So many free, dry spaces round these, or as many as there are."""
        free = (space for space in self.steps(starts, count) if space in self.dry and space not in taken)
        return list(islice(free, count))

    def homes(self, given: Sequence[Space], count: int, radius: int) -> list[Space]:
        """These and more, as far apart and as alike as they can be, within a radius of the field's middle."""
        land = [at for at in self.steps(given[:1]) if at in self.dry] if given else self.mainland
        if len(given) >= count or len(land) < count + len(given):
            return list(given)
        central = self.steps([self.heart(land)], radius)
        rim = [at for at in central if at in self.dry and at not in given]
        rim = [at for at in rim if 2 * central[at] >= central[rim[-1]]]
        hexes = self.grid.hexes
        rim.sort(key=lambda at: (-min(len(self.links[at]), 4), -central[at], hexes[at]))
        rim = self._spread(rim[: 6 * CANDIDATES])
        mirrored = [[at, self.twins[at]] for at in given or rim] if self.twins and count == 2 else []
        places = {*given, *rim, *(pair[1] for pair in mirrored)}
        far = {at: self.steps([at], 3 * radius) for at in places}
        heights = {
            at: fmean(self.grid.levels[near] for near in islice(far[at], SURROUNDINGS)) for at in places
        }

        def merit(chosen: Sequence[Space]) -> float:
            gaps = [
                min(
                    hexes[at].distance(hexes[other]) + far[at].get(other, 0)
                    for other in chosen
                    if other != at
                )
                for at in chosen
            ]
            uneven = _range(heights[at] for at in chosen) * 3 + _range(central.get(at, 0) for at in chosen)
            return round(min(gaps) - _range(gaps) / 2 - 2 * uneven, 6)

        plans = [list(given)] if given else [[at] for at in rim]
        for plan in plans:
            while len(plan) < count and (others := [[*plan, at] for at in rim if at not in plan]):
                plan[:] = max(others, key=merit)
        best = max(plans, key=lambda plan: merit(plan) if len(plan) == count else -inf)
        reach = far[best[0]].get(best[-1], 0)
        exact = [pair for pair in mirrored if far[pair[0]].get(pair[1], 0) >= max(1, 0.7 * reach)]
        return max(exact, key=merit, default=best)

    def _spread(self, spaces: list[Space]) -> list[Space]:
        """The first of these that are not close to each other."""
        chosen: list[Space] = []
        near: set[Hex] = set()
        for space in spaces:
            if self.grid.hexes[space] not in near or len(spaces) <= CANDIDATES:
                chosen.append(space)
                near.update(self.grid.hexes[space].neighbours())
        return chosen[:CANDIDATES]

    def between(
        self,
        camps: Sequence[Collection[Space]],
        count: int,
        taken: Collection[Space],
        others: Sequence[Space],
    ) -> list[Space]:
        """Free spaces as far from one camp as from the other, and apart from each other and these others."""
        one, other = (self.steps(camp) for camp in camps)
        free = [at for at in self.grid.spaces if at in self.dry and at not in taken]
        shared = [at for at in free if at in one and at in other]
        hexes, chosen = self.grid.hexes, list(others)
        shortest = min((one[at] + other[at] for at in shared), default=0)

        def merit(at: Space) -> float:
            apart = min([4, *(hexes[at].distance(hexes[each]) for each in chosen)])
            if not shared:
                return apart
            lead = sum(one.get(each, 0) - other.get(each, 0) for each in (*chosen, at))
            return 2 * apart - abs(one[at] - other[at]) - 2 * abs(lead) - (one[at] + other[at] - shortest) / 3

        places = shared if len(shared) >= count else free
        shared = shared if places is shared else []
        if shared:
            places = sorted(places, key=lambda at: max(one[at], other[at]))[: 10 * CANDIDATES]
        for _ in range(min(count, len(places))):
            chosen.append(max((at for at in places if at not in chosen), key=merit))
        return chosen[len(others) :]

    def gap(self, camps: Sequence[Collection[Space]]) -> float:
        """The longest of the walks between two of the camps."""
        far = [self.steps(camp) for camp in camps[:-1]]
        return max(
            min([far[one].get(space, inf) for space in camps[other]])
            for one, other in combinations(range(len(camps)), 2)
        )


def _range(values: Iterable[float]) -> float:
    ordered = sorted(values)
    return ordered[-1] - ordered[0]
