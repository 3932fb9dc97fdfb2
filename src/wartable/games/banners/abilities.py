"""Abilities: each once a turn, at any time in it, for units that have been activated (BB-11)."""

from functools import lru_cache
from typing import get_args

from wartable.core.errors import IllegalAction
from wartable.games.banners.actions import Use
from wartable.games.banners.effects import invoke, settle
from wartable.games.banners.essences import QUIET, Moment, is_ready, lies, reached
from wartable.games.banners.roster import roster
from wartable.games.banners.scenario import LETTERS
from wartable.games.banners.state import NO_UNIT, Banners, Unit, card_of, tell
from wartable.games.banners.vocabulary import Power, Reshape, Surface
from wartable.hexgrid.bits import Bits, Layout, layout
from wartable.hexgrid.grid import NOWHERE, Space


def able(play: Banners) -> tuple[Unit, ...]:
    """The units activated this turn, without those that only slid because the cap was reached (BB-22)."""
    return play.state.activated[: play.content.activations]


def unused(play: Banners, unit: Unit) -> list[Power]:
    """The unit's Abilities that are left this turn. One that gives steps is for the active unit alone."""
    state, member = play.state, roster(play)[unit]
    powers = member.abilities if unit == state.active else member.idle_abilities
    return [power for power in powers if (unit, power.name) not in state.used]


def left_to_use(play: Banners, unit: Unit) -> list[Power]:
    """The same, but none for a unit that has not been activated."""
    return unused(play, unit) if unit in able(play) else []


def user_of(play: Banners, use: Use) -> tuple[Unit, Power]:
    """The unit and the Ability that a legal use names."""
    unit = play.state.unit_at(use.source)
    power = card_of(play, unit).named(use.ability, "ability")
    assert power
    return unit, power


def picks(play: Banners, unit: Unit, power: Power) -> list[Space | None]:
    """The hexes at which the Ability can be aimed now; just `None` if it is ready and needs none."""
    state, content, target = play.state, play.content, power.picks()
    if target and target.who == "one":
        if not (others := reached(play, target, unit)):
            return []
        return [state.at[other] for other in others if is_ready(play, unit, power, Moment(other))]
    if not is_ready(play, unit, power, QUIET):
        return []
    if target is None:
        return [None]
    here, cells = state.at[unit], layout(content.grid)
    barred = cells.of(state.at)
    if any(isinstance(effect, Reshape) for effect in power.effects):
        barred |= cells.of([*content.portals, *dict(content.crystals)])
    fitting = _surfaces(cells, state.terrain, target.on) & ~barred
    spaces = cells.spaces(fitting if target.within is None else fitting & cells.disc(here, target.within))
    if target.beyond is None and not target.height and not target.seen:
        return [*spaces]
    return [space for space in spaces if lies(play, target, space, here)]


@lru_cache(maxsize=64)
def _surfaces(cells: Layout, terrain: str, names: tuple[Surface, ...]) -> Bits:
    """The hexes of these terrains; with none named, all but obstacles."""
    return sum(cells.lettered(terrain, "".join({LETTERS[name] for name in names or get_args(Surface)})))


def uses(play: Banners) -> list[Use]:
    state, members, found = play.state, roster(play), []
    for unit in able(play):
        if members[unit].abilities and (at := state.at[unit]) != NOWHERE:
            for power in unused(play, unit):
                for target in picks(play, unit, power):
                    found.append(Use(at, power.name, target))
    return found


def check(play: Banners, unit: Unit, use: Use) -> None:
    card = card_of(play, unit)
    power = card.named(use.ability, "ability")
    if power is None:
        raise IllegalAction("refusal.no-power", "BB-11", unit=card.name)
    if unit not in play.state.activated:
        raise IllegalAction("refusal.not-activated", "BB-11", unit=card.name)
    if unit not in able(play):
        raise IllegalAction("refusal.only-slides", "BB-22")
    if (unit, power.name) in play.state.used:
        raise IllegalAction("refusal.used", "BB-11", power=power.name)
    if power not in unused(play, unit) or use.target not in picks(play, unit, power):
        raise IllegalAction("refusal.not-ready", "BB-11", power=power.name, text=power.text)


def carry_out(play: Banners, use: Use) -> None:
    state = play.state
    unit, power = user_of(play, use)
    state.used += ((unit, power.name),)
    tell(play, "event.ability", unit, power=power.name)
    space = NOWHERE if use.target is None else use.target
    invoke(play, unit, power, Moment(NO_UNIT if use.target is None else state.unit_at(space)), space)
    settle(play)
