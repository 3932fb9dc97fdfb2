"""What an action will cost or may win, shown to the player before he commits to it."""

from collections.abc import Iterator
from fractions import Fraction
from itertools import pairwise
from typing import Any

from msgspec.structs import asdict

from wartable.core.actions import Action
from wartable.core.messages import Wording
from wartable.games.banners import abilities, combat, movement
from wartable.games.banners.actions import Activate, Attack, Move, Use
from wartable.games.banners.effects import outcomes
from wartable.games.banners.essences import Moment, revival
from wartable.games.banners.harm import landing
from wartable.games.banners.routes import Route
from wartable.games.banners.scenario import ICE, POISON, WATER
from wartable.games.banners.state import NOT_SLIPPING, Banners, Unit, card_of, life
from wartable.games.banners.turn import Command, activate
from wartable.games.banners.view import named, slide_of
from wartable.games.banners.vocabulary import Power, Pull, Push
from wartable.hexgrid import dice
from wartable.hexgrid.grid import NOWHERE


def preview(play: Banners, action: Action) -> dict[str, Any] | None:
    """All that the active unit can do; for `Activate`, all that the named unit then could."""
    if play.step.stage.name != Command.name:
        return None
    if isinstance(action, Activate):
        play = play.copy()
        activate(play, play.state.unit_at(action.at))
    state = play.state
    armed = state.may_attack and not movement.must_slide(play)
    return {
        "moves": [_of_move(play, move, route) for move, route in movement.every_route(play).items()],
        "attacks": [
            _of_attack(play, enemy, special)
            for enemy in (state.enemies(state.turn) if armed else ())
            for special in combat.weapons(play, state.active)
        ],
        "uses": [_of_use(play, use) for use in abilities.uses(play)],
    }


def _offer(play: Banners, action: Action) -> dict[str, Any]:
    label = Command().label(play, play.state.turn, action)
    assert label
    return {"action": action, "label": _worded(play, label.key, **label.values)}


def _of_use(play: Banners, use: Use) -> dict[str, Any]:
    unit, power = abilities.user_of(play, use)
    other = play.state.unit_at(NOWHERE if use.target is None else use.target)
    return {**_offer(play, use), "pushes": [*_pushes(play, unit, power, Moment(other))]}


def _worded(play: Banners, key: str, **values: object) -> str:
    return Wording(play.rules.type.words(), lambda at: play.content.grid.name(int(at)), ()).text(key, values)


def _chances(play: Banners, odds: dice.Odds, unit: Unit) -> dict[str, Any]:
    left = life(play, unit)
    return {
        "wounds": [float(chance) for chance in dice.capped(odds, left)],
        "defeat": 0.0 if revival(play, unit) else float(dice.at_least(odds, left)),
    }


def _of_move(play: Banners, move: Move, route: Route) -> dict[str, Any]:
    state, unit = play.state, play.state.active
    path, slick = (state.at[unit], *route.path), movement.footing_of(play, unit).terrain
    sure = movement.sure_wounds(play, route)
    rolled = dice.count_odds(play.content.die, route.dice - sure, "sword")
    slipping = state.slipping[unit] != NOT_SLIPPING
    return {
        **_offer(play, move),
        "path": path,
        "slides": [
            step
            for number, step in enumerate(pairwise(path))
            if slick[step[0]] == ICE and (number or slipping)
        ],
        "slipping": slide_of(route.slipping),
        "choice": route.choice,
        "hazards": [asdict(hazard) for hazard in route.hazards],
        "notes": list(_notes(play, route)),
        "risky": bool(route.dice) or state.terrain[route.end] == POISON,
        "targets": sorted({attack.target for attack in combat.attacks(movement.unharmed_after(play, route))}),
        **_chances(play, (Fraction(),) * sure + rolled, unit),
    }


def _notes(play: Banners, route: Route) -> Iterator[str]:
    state = play.state
    if route.choice:
        yield _worded(play, f"note.{route.choice}")
    for hazard in route.hazards:
        other = "" if hazard.enemy == NOWHERE else card_of(play, state.unit_at(hazard.enemy)).name
        sure = hazard.kind == "free-attack" and play.rules.options["free_attack"] == "wound"
        yield _worded(
            play, "note.free-wound" if sure else f"note.{hazard.kind}", dice=hazard.dice, other=other
        )
    ground = movement.footing_of(play, state.active).terrain[route.end]
    if route.slipping != NOT_SLIPPING:
        yield _worded(play, "note.slipping")
    elif ground in (ICE, WATER, POISON):
        yield _worded(play, f"note.ends.{ground}")
    for space, crystal in play.content.crystals:
        if space == route.end:
            yield _worded(play, "note.crystal", crystal=crystal.name)


def _of_attack(play: Banners, target: Unit, special: Power | None) -> dict[str, Any]:
    state, unit = play.state, play.state.active
    action = Attack(state.at[target], special.name if special else None)
    if refusal := combat.objection(play, unit, target, special):
        why = _worded(play, refusal.key, **refusal.values)
        return {"action": action, "why": why, "blocked": refusal.values.get("hexes", [])}
    power, defense = combat.pools(play, unit, target, special)
    element = combat.element_of(play, unit, special)
    odds = dice.wound_odds(play.content.die, power.dice, defense.dice, "sword")
    return {
        **_offer(play, action),
        "why": None,
        "element": element,
        "power": _pool(play, power),
        "defense": _pool(play, defense),
        "pushes": [*_pushes(play, unit, special, Moment(target, element, hit=True))],
        "also": [state.at[other] for other in combat.victims(play, unit, target, special)[1:]],
        **_chances(play, dice.capped(odds, combat.most_wounds(play, unit, target, special)), target),
    }


def _pool(play: Banners, pool: combat.Pool) -> dict[str, Any]:
    return {"base": pool.base, "modifiers": named(play, pool.modifiers), "dice": pool.dice}


def _pushes(play: Banners, source: Unit, power: Power | None, moment: Moment) -> Iterator[dict[str, Any]]:
    """Where the power would push or pull units."""
    for effect, unit in outcomes(play, source, power, moment) if power else ():
        if isinstance(effect, Push | Pull):
            hexes = effect.amount if isinstance(effect, Push) else -effect.amount
            if landed := landing(play, unit, source, hexes):
                to, slipping, fall = landed
                yield {"from": play.state.at[unit], "to": to, "slipping": slide_of(slipping), "dice": fall}
