"""All that one unit could do this turn, boiled down to the orders that differ in something that matters."""

from collections import defaultdict
from operator import ge
from typing import NamedTuple, TypeAlias

from msgspec import Struct

from wartable.games.banners import movement
from wartable.games.banners.abilities import left_to_use
from wartable.games.banners.actions import Move
from wartable.games.banners.hard.deeds import Aid, Deeds, Strike, aid_of
from wartable.games.banners.hard.odds import ONE_DIE
from wartable.games.banners.hard.places import Place, Places
from wartable.games.banners.hard.survey import Survey
from wartable.games.banners.hard.threats import Exposure, Threats
from wartable.games.banners.routes import Route
from wartable.games.banners.state import NOT_SLIPPING, Banners, Unit
from wartable.hexgrid.grid import NOWHERE, Space

MOST_ORDERS = 24
"""For one unit and one attack. With the planner's sweeps, this bounds the work of a decision."""


class Order(Struct):
    unit: Unit
    move: Move | None
    """`None` is to stay."""
    end: Space
    strike: Strike | None
    aid: Aid | None
    """The one that the unit has yet to give."""
    value: float
    """The part of its worth that does not depend on the other units' orders."""
    claims: tuple[float, ...]
    exposure: Exposure
    guards: bool
    pins: int


Plan: TypeAlias = list[Order]
"""An order for each unit, in the order of the army."""


class Sketch(NamedTuple):
    value: float
    move: Move | None
    end: Space
    strike: Strike | None


def standing_order(threats: Threats, unit: Unit) -> Order:
    """That of a unit that will neither move nor attack any more this turn."""
    play = threats.survey.play
    places, at = _places(threats, play, unit), play.state.at[unit]
    place = places.judged([at])[at]
    return _order(places, Sketch(place.value, None, at, None), place)


def orders_of(threats: Threats, trial: Banners) -> list[Order]:
    """Those of the trial's active unit. The trial is used up."""
    state, survey = trial.state, threats.survey
    ways: list[tuple[Move | None, Route]] = [*movement.every_route(trial).items()]
    if not (ways and movement.must_slide(trial)):
        ways.insert(0, (None, Route(state.at[state.active], (), state.slipping[state.active])))
    places, deeds = _places(threats, trial, state.active), Deeds(survey, trial)
    judged = places.judged([route.end for _, route in ways])
    best: dict[object, Sketch] = {}
    for move, route in ways:
        value, faults, claims = judged[route.end]
        uses, strikes = deeds.after(route)
        value += uses + _journey(survey, state.active, route)
        for strike in (None, *strikes):
            total, kind = value + (strike.extra if strike else 0), (strike, faults, claims)
            if kind not in best or total > best[kind].value:
                best[kind] = Sketch(total, move, route.end, strike)
    sketches = _undominated(sorted(best.values(), key=lambda sketch: -sketch.value), judged)
    return [_order(places, sketch, judged[sketch.end]) for sketch in sketches]


def _places(threats: Threats, play: Banners, unit: Unit) -> Places:
    return Places(threats, unit, next(filter(None, map(aid_of, left_to_use(play, unit))), None))


def _order(places: Places, sketch: Sketch, place: Place) -> Order:
    unit, threats, (value, move, end, strike) = places.unit, places.threats, sketch
    exposure, pins = threats.exposure(unit, end), threats.pins.get(end, 0)
    return Order(unit, move, end, strike, places.aid, value, place.claims, exposure, places.guards(end), pins)


def _journey(survey: Survey, unit: Unit, route: Route) -> float:
    """What the way there costs, and the slide that it leaves for next turn."""
    play, value = survey.play, 0.0
    if route.dice:
        value -= survey.mishap(unit, ((route.dice + movement.sure_wounds(play, route), 0, route.dice),))
    if route.struck != NOWHERE:
        value += survey.tolls[play.state.unit_at(route.struck)][ONE_DIE][0]
    if route.slipping != NOT_SLIPPING:
        value -= survey.weights["slide"] * survey.sliding(unit, route.end, route.slipping)
    return value


def _undominated(sketches: list[Sketch], judged: dict[Space, Place]) -> list[Sketch]:
    """From the best down, each for which no better one deals the same blows from as good a place."""
    kept: dict[object, list[Sketch]] = defaultdict(list)
    for sketch in sketches:
        _, faults, claims = judged[sketch.end]
        rivals = kept[sketch.strike and (sketch.strike.target, sketch.strike.blows)]
        for rival in rivals:
            place = judged[rival.end]
            if not place.faults & ~faults and all(map(ge, place.claims, claims)):
                break
        else:
            rivals.append(sketch)

    def promise(sketch: Sketch) -> tuple[float, int]:
        return -sum(judged[sketch.end].claims), judged[sketch.end].faults.bit_count()

    for rivals in kept.values():
        if len(rivals) > MOST_ORDERS:  # keep the best half, and then those with most claims and fewest faults
            rivals[MOST_ORDERS // 2 :] = sorted(rivals[MOST_ORDERS // 2 :], key=promise)[: MOST_ORDERS // 2]
    return [sketch for rivals in kept.values() for sketch in rivals]
