"""What can befall one unit: dice, wounds, poison, stun and being pushed."""

from functools import lru_cache
from typing import NamedTuple

from wartable.core.messages import message
from wartable.games.banners.essences import ignores, revival
from wartable.games.banners.scenario import ICE, OBSTACLE, POISON, WATER
from wartable.games.banners.state import NOT_SLIPPING, Banners, Unit, card_of, life, tell
from wartable.games.banners.vocabulary import Cure
from wartable.hexgrid.coordinates import STEPS, Direction, opposite
from wartable.hexgrid.grid import NOWHERE, Grid, Space


def roll(play: Banners, unit: Unit, count: int, event: str) -> tuple[str, ...]:
    """The unit's owner rolls so many dice. Real ones are asked for by the event that will tell of them."""
    state, die, purpose = play.state, play.content.die, None
    if play.chance.supply != "none":
        purpose = message(event.replace("event.", "roll."), unit=card_of(play, unit).name, at=state.at[unit])
    return die.symbols(play.roll(state.owners[unit], count, die.sides, (), purpose))


def wound(play: Banners, unit: Unit, count: int) -> None:
    """A unit whose wounds reach its HP stays until the action is over, and then `settle` removes it."""
    if not count:
        return
    state = play.state
    state.wounds[unit] += min(count, life(play, unit))
    state.last_wound = play.round
    if not life(play, unit) and (saved := revival(play, unit)):
        power, revive = saved
        state.spent += ((unit, power.name),)
        state.wounds[unit] = max(0, state.wounds[unit] - revive.amount)
        tell(play, "event.revived", unit, power=power.name, hp=life(play, unit))


def take_dice(play: Banners, unit: Unit, count: int, event: str, **values: object) -> tuple[str, ...]:
    """Attack dice with no defence: each sword is a wound."""
    faces = roll(play, unit, count, event)
    luck = [(play.state.owners[unit], -play.content.die.surplus(faces, "sword"))]
    tell(play, event, unit, dice=faces, wounds=faces.count("sword"), luck=luck, **values)
    wound(play, unit, faces.count("sword"))
    return faces


def poison(play: Banners, unit: Unit) -> None:
    if not play.state.poisoned[unit] and not ignores(play, unit, "poison"):
        play.state.poisoned[unit] = True
        tell(play, "event.poisoned", unit)


def suffer_poison(play: Banners, unit: Unit) -> None:
    """A sword wounds, and a shield cures a unit that is not in poison (BB-36, BB-37)."""
    state = play.state
    in_poison = state.terrain[state.at[unit]] == POISON
    if in_poison:
        poison(play, unit)
    if state.poisoned[unit] and "shield" in take_dice(play, unit, 1, "event.poison-roll") and not in_poison:
        state.poisoned[unit] = False
        tell(play, "event.cured", unit)


def stun(play: Banners, unit: Unit) -> None:
    """It lasts to the end of the unit's next activation, so past the end of this one (BB-38)."""
    state = play.state
    if not ignores(play, unit, "stun"):
        state.stunned[unit], state.slipping[unit] = 2 if unit == state.active else 1, NOT_SLIPPING
        tell(play, "event.stunned", unit)


def curable(play: Banners, unit: Unit, cure: Cure) -> list[str]:
    state = play.state
    return [what for what in cure.what if (state.poisoned if what == "poison" else state.stunned)[unit]]


def arrive(play: Banners, unit: Unit, space: Space, slipping: Direction = NOT_SLIPPING) -> None:
    state = play.state
    state.at[unit], state.slipping[unit] = space, slipping
    if slipping != NOT_SLIPPING:
        tell(play, "event.slipping", unit)
    if state.terrain[space] == POISON:
        poison(play, unit)
    for place, crystal in play.content.crystals:
        if place == space:
            tell(play, "event.captured", unit, crystal=crystal.name)


class Landing(NamedTuple):
    space: Space
    slipping: Direction
    dice: int


@lru_cache(maxsize=4096)
def heading(grid: Grid, start: Space, end: Space) -> Direction:
    """The direction that is nearest to the line from one hex to the other."""
    q, r = grid.hexes[end].minus(grid.hexes[start])
    return max(range(6), key=lambda way: STEPS[way][0] * (2 * q + r) + STEPS[way][1] * (q + 2 * r))


def landing(play: Banners, unit: Unit, source: Unit, hexes: int) -> Landing | None:
    """Where a push away from the source leaves the unit, or a pull if `hexes` is negative (BB-50)."""
    state, grid = play.state, play.content.grid
    if unit == source or ignores(play, unit, "push"):
        return None
    here, dice, flies = state.at[unit], 0, card_of(play, unit).flying
    way = heading(grid, state.at[source], here)
    way = way if hexes > 0 else opposite(way)
    for _ in range(abs(hexes)):
        to = grid.ahead[here][way]
        if to == NOWHERE or to in state.at or state.terrain[to] == OBSTACLE:
            break
        drop = grid.levels[here] - grid.levels[to]
        if drop < 0:
            break
        here, dice = to, dice + (drop if drop > 1 and not flies else 0)
        if state.terrain[to] == POISON or (state.terrain[to] == WATER and not flies):
            break
    if here == state.at[unit]:
        return None
    slips = state.terrain[here] == ICE and not (flies or state.stunned[unit] or ignores(play, unit, "ice"))
    return Landing(here, way if slips else NOT_SLIPPING, dice)


def push(play: Banners, unit: Unit, source: Unit, hexes: int) -> None:
    if landed := landing(play, unit, source, hexes):
        tell(play, "event.pushed" if hexes > 0 else "event.pulled", unit, to=landed.space)
        arrive(play, unit, landed.space, landed.slipping)
        if landed.dice:
            take_dice(play, unit, landed.dice, "event.fell")
