"""Reads powers: whom they reach, whether their conditions hold, and what always applies (BB-12)."""

from collections.abc import Iterator
from typing import NamedTuple, TypeAlias

from wartable.games.banners.roster import Source, roster
from wartable.games.banners.scenario import ICE, SURFACES
from wartable.games.banners.sight import blockers
from wartable.games.banners.state import NO_UNIT, NOT_SLIPPING, Banners, Unit, card_of
from wartable.games.banners.vocabulary import (
    Bonus,
    Condition,
    Endure,
    Filter,
    Nuisance,
    Power,
    Revive,
    Stat,
    Status,
    Target,
    Trigger,
)
from wartable.hexgrid.grid import NOWHERE, UNREACHABLE, Space

Modifier: TypeAlias = tuple[str, int]
"""A name and an amount."""


class Moment(NamedTuple):
    """What a power is reacting to."""

    other: Unit = NO_UNIT
    element: str | None = None
    hit: bool = False


QUIET = Moment()


def is_unsteady(play: Banners, unit: Unit) -> bool:
    """A unit is Unsteady for as long as it is on ice, unless it flies (BB-18, BB-21)."""
    on_ice = play.state.terrain[play.state.at[unit]] == ICE
    return on_ice and not card_of(play, unit).flying and not ignores(play, unit, "ice")


def engaged_with(play: Banners, unit: Unit) -> list[Unit]:
    """Adjacent enemies within a level, while neither is Slipping (BB-24, BB-33)."""
    state, grid = play.state, play.content.grid
    here = state.at[unit]
    return [
        enemy
        for enemy in state.enemies(state.owners[unit])
        if state.at[enemy] in grid.around[here]
        and abs(grid.levels[state.at[enemy]] - grid.levels[here]) <= 1
        and state.slipping[unit] == state.slipping[enemy] == NOT_SLIPPING
    ]


def _has_status(play: Banners, unit: Unit, status: Status) -> bool:
    state = play.state
    match status:
        case "poisoned":
            return state.poisoned[unit]
        case "stunned":
            return state.stunned[unit] > 0
        case "unsteady":  # asked of the hex alone, so that no Essence can depend on itself
            return state.terrain[state.at[unit]] == ICE and not card_of(play, unit).flying
        case "slipping":
            return state.slipping[unit] != NOT_SLIPPING
        case "wounded":
            return state.wounds[unit] > 0
        case "flying":
            return card_of(play, unit).flying
        case "engaged":
            return bool(engaged_with(play, unit))
        case "moved":
            return state.moved[unit] > 0
        case "attacked":
            return unit in state.attacked


def lies(play: Banners, wanted: Filter, space: Space, centre: Space) -> bool:
    """Whether the hex has the distance, the height and the terrain that are wanted."""
    grid = play.content.grid
    distance = grid.distances(centre)[space]
    if wanted.within is not None and distance > wanted.within:
        return False
    if wanted.beyond is not None and distance <= wanted.beyond:
        return False
    if wanted.height:
        rise = grid.levels[space] - grid.levels[centre]
        if wanted.height != ("higher" if rise > 0 else "lower" if rise < 0 else "level"):
            return False
    if wanted.seen and blockers(play, centre, space)[0]:
        return False
    return not wanted.on or SURFACES[play.state.terrain[space]] in wanted.on


def _matches(play: Banners, wanted: Filter, unit: Unit, source: Unit, centre: Unit) -> bool:
    """Whether the unit passes the filter. Sides are the source's, and distances are from the centre."""
    state = play.state
    if wanted.side:
        hostile = state.owners[unit] != state.owners[source]
        if hostile != (wanted.side == "enemy") or (wanted.side == "friend" and unit == source):
            return False
    return (
        lies(play, wanted, state.at[unit], state.at[centre])
        and (not wanted.biome or card_of(play, unit).biome in wanted.biome)
        and state.moved[unit] >= wanted.moved
        and (not wanted.has or all(_has_status(play, unit, status) for status in wanted.has))
        and not (wanted.lacks and any(_has_status(play, unit, status) for status in wanted.lacks))
    )


def holds(play: Banners, condition: Condition | None, source: Unit, moment: Moment) -> bool:
    if condition is None:
        return True
    if condition.element and moment.element not in condition.element:
        return False
    if condition.hit is not None and condition.hit != moment.hit:
        return False
    if condition.unit and not _matches(play, condition.unit, source, source, source):
        return False
    if condition.other:
        return moment.other != NO_UNIT and _matches(play, condition.other, moment.other, source, source)
    return True


def is_spent(play: Banners, unit: Unit, power: Power) -> bool:
    return power.uses is not None and play.state.spent.count((unit, power.name)) >= power.uses


def is_ready(play: Banners, unit: Unit, power: Power, moment: Moment) -> bool:
    if power.uses and is_spent(play, unit, power):
        return False
    return power.condition is None or holds(play, power.condition, unit, moment)


def _reaches(play: Banners, target: Target, source: Unit, other: Unit, unit: Unit) -> bool:
    """Whether the unit is among the target's. A group leaves out its centre, unless its side is `ours`."""
    centre = source if target.around == "self" else other
    if target.who == "self" or target.who == "other":
        named = source if target.who == "self" else other
        return unit == named and _matches(play, target, unit, source, source)
    if centre == NO_UNIT or (unit == centre and target.side != "ours"):
        return False
    return _matches(play, target, unit, source, centre)


def reached(play: Banners, target: Target, source: Unit, other: Unit = NO_UNIT) -> list[Unit]:
    """A glance at the distance and the side spares most units the whole test."""
    state = play.state
    if target.who == "self" or target.who == "other":
        named = source if target.who == "self" else other
        standing = named != NO_UNIT and state.at[named] != NOWHERE
        return [named] if standing and _matches(play, target, named, source, source) else []
    centre = source if target.around == "self" else other
    if centre == NO_UNIT:
        return []
    distances, owners, at = play.content.grid.distances(state.at[centre]), state.owners, state.at
    within, side = UNREACHABLE if target.within is None else target.within, target.side
    found = []
    for unit in roster(play)[source].rivals if side == "enemy" else range(len(at)):
        if distances[at[unit]] <= within and at[unit] != NOWHERE:
            hostile = owners[unit] != owners[source]
            if (not side or hostile == (side == "enemy")) and _reaches(play, target, source, other, unit):
                found.append(unit)
    return found


def size(play: Banners, bonus: Bonus, source: Unit, other: Unit) -> int:
    if bonus.per is None:
        return bonus.amount
    count = (
        play.state.wounds[source] if bonus.per == "wound" else len(reached(play, bonus.per, source, other))
    )
    return bonus.amount * min(count, bonus.most or count)


def _bearer(play: Banners, source: Source) -> Unit:
    """The unit on the field that has the power now. A crystal's is whoever stands on it (BB-44, BB-45)."""
    if source.unit == NO_UNIT:
        return play.state.unit_at(source.crystal)
    return source.unit if play.state.at[source.unit] != NOWHERE else NO_UNIT


def triggered(play: Banners, when: Trigger, unit: Unit) -> list[Power]:
    """The powers of that trigger that the unit has now."""
    sources = roster(play)[unit].triggers.get(when)
    return [source.power for source in sources if _bearer(play, source) == unit] if sources else []


def _applying(
    play: Banners, sources: list[Source], unit: Unit, moment: Moment
) -> Iterator[tuple[Unit, Source]]:
    for source in sources:
        _, _, power, effect = source
        bearer = _bearer(play, source)
        if (
            bearer != NO_UNIT
            and _reaches(play, power.target_of(effect), bearer, moment.other, unit)
            and holds(play, power.condition, bearer, moment)
            and holds(play, effect.condition, bearer, moment)
        ):
            yield bearer, source


def bonuses(play: Banners, unit: Unit, stat: Stat, moment: Moment = QUIET) -> list[Modifier]:
    """What Essences, crystals and earlier powers add to the unit's stat, each by name."""
    found = []
    for boost in play.state.boosts:
        if boost.unit == unit and boost.stat == stat:
            found.append((boost.name, boost.amount))
    if sources := roster(play)[unit].essences.get(stat):
        for bearer, (_, _, power, effect) in _applying(play, sources, unit, moment):
            assert isinstance(effect, Bonus)
            if amount := size(play, effect, bearer, moment.other):
                found.append((power.name, amount))
    return found


def added(play: Banners, unit: Unit, stat: Stat) -> int:
    """The sum of the bonuses, outside any attack."""
    if play.state.boosts or stat in roster(play)[unit].essences:
        return sum([amount for _, amount in bonuses(play, unit, stat)])
    return 0


def endurance(play: Banners, unit: Unit, moment: Moment) -> int | None:
    """The most wounds that the attack can deal to the unit, if an Essence limits them."""
    if not (sources := roster(play)[unit].essences.get("endure")):
        return None
    effects = [source.effect for _, source in _applying(play, sources, unit, moment)]
    return min((effect.amount for effect in effects if isinstance(effect, Endure)), default=None)


def revival(play: Banners, unit: Unit) -> tuple[Power, Revive] | None:
    """The Essence that would save the unit from defeat, if it has one left."""
    for power in triggered(play, "defeated", unit):
        if isinstance(effect := power.effects[0], Revive) and is_ready(play, unit, power, QUIET):
            return power, effect
    return None


def ignores(play: Banners, unit: Unit, what: Nuisance, moment: Moment = QUIET) -> Power | None:
    """The Essence by which the unit ignores that, if it has one."""
    if sources := roster(play)[unit].essences.get("no " + what):
        for _, source in _applying(play, sources, unit, moment):
            return source.power
    return None
