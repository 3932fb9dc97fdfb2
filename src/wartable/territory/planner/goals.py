"""What is worth trying in a turn, and where new armies must stand for it."""

from collections.abc import Iterator, Mapping
from itertools import combinations

from wartable.territory.planner.field import Field, Lands, each
from wartable.territory.planner.march import Goal
from wartable.territory.world import TerritoryId

RAIDS = 6
ONWARD = 4


def campaigns(field: Field, reserve: int) -> list[Goal]:
    """To win, to eliminate a player, to complete a region, or to break another's: those within reach."""
    force = reserve + sum(field.armies[territory] - 1 for territory in field.front)
    costs = {whole & field.foreign: field.cost(whole & field.foreign) for whole in field.regions}
    costs.pop(0, None)
    cheapest = sorted(costs, key=costs.__getitem__)
    goals = [*_victories(field, cheapest, force)]
    for realm in field.realms:
        if realm & field.foreign and not field.terms.truce and field.cost(realm) < force + 2:
            goals.append(Goal(realm, onward=1))
    goals += [Goal(rest, onward=ONWARD) for rest in cheapest[:3] if costs[rest] < 1.3 * force + 2]
    goals += _breaches(field, reserve)
    return goals or [Goal(cheapest[0])]


def _victories(field: Field, cheapest: list[Lands], force: int) -> Iterator[Goal]:
    victory = field.terms.victory
    if victory:
        lacking = max(0, victory.regions - len(field.regions) + len(cheapest))
        points = sum(field.world.territories[territory].value for territory in field.own)
        most = max(land.value for land in field.world.territories)
        short = min(victory.territories - len(field.own), (victory.points - points) / max(1, 0.7 * most))
        for rests in combinations(cheapest[:3], lacking):
            wanted = sum(rests)
            more = max(0, short - wanted.bit_count())
            if field.cost(wanted) + 1.5 * more < force + 3:
                yield Goal(wanted, onward=int(1.5 * more) + 2, kept=0)


def _breaches(field: Field, reserve: int) -> Iterator[Goal]:
    stacks = {territory: field.armies[territory] + reserve for territory in field.front}
    for whole in field.regions:
        pays = field.holder(whole) not in (None, field.seat, *field.resigned)
        if pays and (route := field.route(stacks, whole, field.foreign)):
            yield Goal(route[1], onward=ONWARD // 2)


def raids(field: Field, more: Mapping[TerritoryId, int], each_once: bool = False) -> list[Goal]:
    """The most promising single attacks if the front had so many more armies, each going on and not."""
    ranked = []
    for source in field.front:
        attackers = field.armies[source] + more.get(source, 0) - 1
        found = [
            (chance * (field.appeal[target] + 3) - 0.7 * field.costs[target] + attackers / 50, source, target)
            for target in field.neighbours[source]
            if field.foreign >> target & 1
            and (chance := field.chances[field.armies[target]][attackers]) > 0.3
        ]
        ranked += sorted(found)[-1:] if each_once else found
    goals = []
    for _, source, target in sorted(ranked, reverse=True)[:RAIDS]:
        goals.append(Goal(1 << target, source, ONWARD))
        if field.links[source] & field.foreign != 1 << target:
            goals.append(Goal(1 << target, source, kept=1))
    return goals


def launches(field: Field, goal: Goal, reserve: int) -> list[dict[TerritoryId, int]]:
    """Ways to place the reserve for a goal: on one of two territories, or shared among its separate parts."""
    if goal.source is not None:
        return [{goal.source: reserve}]
    needs: dict[TerritoryId, float] = {}
    rivals: list[TerritoryId] = []
    rest = goal.wanted
    while rest:
        part = field.joined(rest & -rest, rest)
        rest ^= part
        beside = [territory for territory in field.front if field.links[territory] & part]
        beside.sort(key=lambda own: (-field.armies[own], (field.links[own] & part).bit_count()))
        cost = 1.2 * field.cost(part) + 2
        if not beside and (route := _approach(field, part, reserve)):
            beside, cost = [route[0]], cost + field.cost(route[1] & ~part)
        if beside:
            helpers = sum(field.armies[other] - 2 for other in beside[1:] if field.armies[other] > 2)
            needs[beside[0]] = needs.get(beside[0], -field.armies[beside[0]]) + cost - helpers / 2
            rivals = beside[1:2]
    ranked = sorted(needs, key=needs.__getitem__, reverse=True) or [_strongest(field)]
    wanting = {territory: needs[territory] for territory in ranked if needs.get(territory, 0) > 0}
    if len(wanting) < 2:
        return [{territory: reserve} for territory in [*ranked, *rivals][:2]]
    shares = {territory: int(reserve * need / sum(wanting.values())) for territory, need in wanting.items()}
    shares[ranked[0]] += reserve - sum(shares.values())
    return [{own: share for own, share in shares.items() if share}, {_strongest(field, *ranked): reserve}]


def _approach(field: Field, part: Lands, reserve: int) -> tuple[TerritoryId, Lands] | None:
    return field.route({own: field.armies[own] + reserve for own in field.front}, part, field.foreign)


def _strongest(field: Field, *among: TerritoryId) -> TerritoryId:
    return max(among or field.front or field.own, key=field.armies.__getitem__)


def threatened(field: Field, territory: TerritoryId) -> int:
    """The largest enemy stack beside it."""
    return max((field.armies[near] for near in each(field.links[territory] & field.foreign)), default=0)
