"""Who can get where, on a map that has one-way borders or falls into parts."""

from collections.abc import Iterable, Sequence
from typing import TypeAlias

from wartable.territory.state import TerritoryPlay
from wartable.territory.world import TerritoryId, World

Links: TypeAlias = Sequence[Sequence[TerritoryId]]


def steps_from(starts: Iterable[TerritoryId], links: Links) -> dict[TerritoryId, int]:
    """The steps to every territory that can be reached, the nearest first."""
    steps = dict.fromkeys(starts, 0)
    queue = list(steps)
    for territory in queue:
        for near in links[territory]:
            if near not in steps:
                steps[near] = steps[territory] + 1
                queue.append(near)
    return steps


def circuits(onward: Links, back: Links) -> list[list[TerritoryId]]:
    """The groups in which every territory can reach every other, the largest first (Kosaraju's method)."""
    finished, seen = [], set()
    stack = [(territory, False) for territory in range(len(onward))]
    while stack:
        territory, done = stack.pop()
        if done:
            finished.append(territory)
        elif territory not in seen:
            seen.add(territory)
            stack += [(territory, True), *((near, False) for near in onward[territory])]
    groups = []
    for start in reversed(finished):
        if start in seen:
            seen.remove(start)
            group = [start]
            for territory in group:
                group += (found := seen.intersection(back[territory]))
                seen -= found
            groups.append(sorted(group))
    return sorted(groups, key=lambda group: (-len(group), group))


def is_one_circuit(world: World) -> bool:
    return len(circuits(world.neighbours, world.approaches)) == 1


def end_if_out_of_reach(play: TerritoryPlay) -> None:
    """Once at most one player holds anything that a rival can reach, the most territories win."""
    if play.result or play.content.derived(is_one_circuit):
        return
    realms: dict[int, list[TerritoryId]] = {}
    for territory, owner in enumerate(play.state.owners):
        if owner not in play.resigned:
            realms.setdefault(owner, []).append(territory)
    exposed = set()
    for seat, realm in realms.items():
        exposed |= {play.state.owners[at] for at in steps_from(realm, play.content.neighbours)} - {seat}
    if len(exposed.intersection(realms)) < 2:
        most = max(map(len, realms.values()))
        play.finish(sorted(seat for seat, realm in realms.items() if len(realm) == most), "out of reach")
