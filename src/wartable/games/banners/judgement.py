"""The `normal` bot. It plans one unit at a time: where to stand, then what to do from there."""

from random import Random
from typing import NamedTuple

from wartable.core.actions import Action, Done, Seat
from wartable.games.banners import abilities, combat, movement
from wartable.games.banners.actions import Activate, Attack, Deploy, Draft, Move, Use
from wartable.games.banners.appraisal import Ground, forecast, reach_of
from wartable.games.banners.routes import Route
from wartable.games.banners.setup import enlisted, funds, on_offer, usual_place
from wartable.games.banners.state import NO_UNIT, Banners, Unit, card_of, life
from wartable.games.banners.tactics import Tactics
from wartable.games.banners.turn import activate, waiting_units
from wartable.games.banners.vocabulary import Bonus
from wartable.hexgrid.grid import NOWHERE

SHORTLIST = 8
"""The moves that are weighed exactly, after a rough look at all."""
WHIM = 0.3
"""Noise, so that no two games are alike."""


class Plan(NamedTuple):
    value: float
    move: Move | None
    """`None` is to stay."""
    route: Route


def normal(play: Banners, seat: Seat, random: Random) -> Action:
    if play.step.stage.name == "draft":
        return _draft(play, seat, random)
    if play.step.stage.name == "deploy":
        unit, space = usual_place(play, seat)
        return Deploy(play.state.cards[unit], space)
    tactics = Tactics(play, seat)
    plan = _best_plan(tactics, random) if movement.moves(play) else None
    if use := best_use(tactics, abilities.uses(play), plan.route if plan and plan.move else None):
        return use
    if plan and plan.move:
        return plan.move
    return _best_attack(tactics) or _next_unit(tactics, random) or Done()


def _draft(play: Banners, seat: Seat, random: Random) -> Action:
    """Costs are taken to be fair. It likes a mixed army, and leaves little money over."""
    cards, left = play.content.cards, funds(play, seat)
    army = [cards[card] for card in enlisted(play, seat)]
    cheapest = min(card.cost for card in cards.values())

    def appeal(name: str) -> float:
        card, change = cards[name], left - cards[name].cost
        alike = sum((other.range > 1) == (card.range > 1) for other in army)
        return random.random() * 4 + card.power - alike - (change if change < cheapest else 0)

    return Draft(max(on_offer(play, seat), key=appeal))


def _rough_plans(tactics: Tactics, random: Random) -> list[tuple[Plan, float]]:
    """Each move of the active unit, and staying, with a guess at the attack that would follow. Best first."""
    play, state = tactics.play, tactics.play.state
    unit, card = state.active, card_of(play, state.active)
    ground, reach = Ground(tactics, unit), reach_of(card)
    prey = [
        (
            play.content.grid.distances(state.at[enemy]),
            tactics.loss(
                enemy, forecast(play.content.die, card.power, card_of(play, enemy).defense, life(play, enemy))
            ),
        )
        for enemy in (tactics.enemies if state.may_attack else ())
    ]
    ways: list[tuple[Move | None, Route]] = [*movement.every_route(play).items()]
    if not movement.must_slide(play):
        ways.append((None, Route(state.at[unit])))
    plans = []
    for move, route in ways:
        value = ground.value(route.end) + WHIM * random.random()
        if route.dice:
            value -= tactics.dice_loss(unit, route.dice)
        if route.struck != NOWHERE:
            value += tactics.dice_loss(state.unit_at(route.struck), 1)
        value -= tactics.sliding(unit, route.end, route.slipping)
        guess = max([gain for distances, gain in prey if distances[route.end] <= reach], default=0.0)
        plans.append((Plan(value, move, route), guess))
    return sorted(plans, key=lambda pair: -pair[0].value - pair[1])


def _after(tactics: Tactics, route: Route) -> Tactics:
    return Tactics(movement.unharmed_after(tactics.play, route), tactics.seat)


def _best_plan(tactics: Tactics, random: Random) -> Plan:
    """It looks past the shortlist while no plan has turned out as good as the guess at the next."""
    state, best = tactics.play.state, None
    powers = abilities.left_to_use(tactics.play, state.active)
    for number, (plan, guess) in enumerate(_rough_plans(tactics, random)):
        if best and number >= SHORTLIST and (best.value >= plan.value + guess or number >= 3 * SHORTLIST):
            break
        there = _after(tactics, plan.route)
        value = plan.value + (there.best_attack(state.active) if state.may_attack else 0)
        value += sum(there.best_use(state.active, power) for power in powers)
        if best is None or value > best.value:
            best = plan._replace(value=value)
    assert best
    return best


def best_use(tactics: Tactics, uses: list[Use], route: Route | None) -> Use | None:
    """The best Ability that is worth using now. One that will be better after the move waits for it."""
    play, best, most = tactics.play, None, 0.0
    for use in uses:
        unit, power = abilities.user_of(play, use)
        value = tactics.ability(unit, power, use.target)
        if value <= most:
            continue
        if not (route and unit == play.state.active) or value > _after(tactics, route).best_use(unit, power):
            best, most = use, value
    return best


def _best_attack(tactics: Tactics) -> Attack | None:
    play, unit = tactics.play, tactics.play.state.active
    if unit == NO_UNIT or not play.state.may_attack:
        return None
    values = {
        Attack(play.state.at[enemy], special.name if special else None): tactics.attack(unit, enemy, special)
        for enemy, special in combat.openings(play, unit)
    }
    return max((attack for attack in values if values[attack] > 0), key=values.__getitem__, default=None)


def _next_unit(tactics: Tactics, random: Random) -> Activate | None:
    """Units that strengthen others go first, then the front. Under a cap, those that gain most by acting."""
    play, state = tactics.play, tactics.play.state
    waiting = waiting_units(play, tactics.seat)
    if not waiting:
        return None

    def urgency(unit: Unit) -> float:
        powers = [power for power in card_of(play, unit).powers if power.when == "ability" and power.target]
        helps = any(isinstance(effect, Bonus) for power in powers for effect in power.effects)
        distances = play.content.grid.distances(state.at[unit])
        return 20 * helps - min(distances[state.at[enemy]] for enemy in tactics.enemies)

    def gain(unit: Unit) -> float:
        trial = Tactics(play.copy(), tactics.seat)
        activate(trial.play, unit)
        plan, guess = _rough_plans(trial, random)[0]
        return plan.value + guess - Ground(trial, unit).value(state.at[unit])

    cap = play.content.activations
    scarce = cap is not None and len(state.activated) + len(waiting) > cap
    return Activate(state.at[max(waiting, key=gain if scarce else urgency)])
