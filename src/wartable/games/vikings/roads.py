"""Shortest ways over the map's borders."""

from collections.abc import Mapping
from functools import cached_property, lru_cache

from wartable.games.vikings.factions import Shire

FAR = 99
"""The distance between shires with no way between them."""


class Roads:
    def __init__(self, neighbours: tuple[tuple[Shire, ...], ...], swamps: frozenset[Shire]) -> None:
        self.neighbours, self.swamps = neighbours, swamps

    @lru_cache(maxsize=256)  # noqa: B019 (bounded; a march is listed, checked and made by the same ways)
    def ways(
        self,
        start: Shire,
        moves: int,
        shut: frozenset[Shire],
        stops: frozenset[Shire] = frozenset(),
        linked: tuple[Shire, ...] = (),
    ) -> Mapping[Shire, tuple[Shire, ...]]:
        """No way enters a shut shire or goes on from a stop. Linked shires are adjacent to each other."""
        neighbours, edge = self.neighbours, [start]
        ways: dict[Shire, tuple[Shire, ...]] = {start: ()}
        for _ in range(moves):
            reached = []
            for shire in edge:
                way = ways[shire]
                for other in neighbours[shire] + linked if shire in linked else neighbours[shire]:
                    if other not in ways and other not in shut:
                        ways[other] = way + (other,)  # noqa: RUF005 (unpacking is slower)
                        if other not in stops:
                            reached.append(other)
            edge = reached
        del ways[start]
        return ways

    @cached_property
    def distances(self) -> list[list[int]]:
        """The moves from each shire to each other one, on an empty map."""
        shires, table = range(len(self.neighbours)), []
        for start in shires:
            ways = {start: (), **self.ways(start, len(shires), self.swamps)}
            table.append([len(ways[shire]) if shire in ways else FAR for shire in shires])
        return table
