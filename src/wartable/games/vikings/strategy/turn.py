"""The active faction's turn: its card, and the order of its marches."""

from typing import Any

from wartable.core.actions import Action
from wartable.core.messages import Message, message
from wartable.core.strategy import Advice, Weights
from wartable.games.vikings.actions import Invade, Muster, PlayCard
from wartable.games.vikings.factions import ENEMY, SIDE, SIDES, VIKINGS, Shire
from wartable.games.vikings.hooks import DONE
from wartable.games.vikings.march import Army
from wartable.games.vikings.movement import moves_allowed, ready_leaders
from wartable.games.vikings.pieces import cities_held
from wartable.games.vikings.state import Vikings, active_side
from wartable.games.vikings.strategy.board import Board, board_of
from wartable.games.vikings.strategy.clock import HORIZON, clock
from wartable.games.vikings.strategy.marches import WORTHWHILE, Plan, Planner, programme
from wartable.games.vikings.victory import FIRST_TREATY_ROUND, treaties
from wartable.games.vikings.windows import in_force


def percent(chance: float) -> int:
    """A battle is never called certain."""
    return min(99, max(1, round(100 * chance)))


def _planner(play: Vikings, weights: Weights, signing: bool = False) -> Planner:
    return Planner(play, board_of(play, active_side(play), weights, clock(play, signing)))


def _reason(planner: Planner, plan: Plan, is_led: bool) -> Message:
    board, leg = planner.board, plan.legs[0]
    joint = not is_led and len(plan.legs) > 1
    camp = planner.together(plan.legs)[-1][1] if joint else leg.arrival
    values: dict[str, Any] = {"shire": leg.target, "count": sum(leg.going)}
    prizes = cities_held(planner.play, ENEMY[board.side])
    cities = [
        later.target for later in plan.legs[1:] if later.target in prizes and later.target != leg.target
    ]
    if plan.glory:
        return message("hint.legend", **values)
    if camp.is_contested:
        values["chance"] = percent(board.chance_at(leg.target, camp))
        if joint:
            return message("hint.joint-attack", allies=[other.source for other in plan.legs[1:]], **values)
        if board.side == VIKINGS and board.judge.goals.church and leg.target in board.judge.goals.churches:
            return message("hint.plunder", left=len(board.judge.goals.churches), **values)
        if cities:
            return message("hint.attack-on", cities=cities, **values)
        return message("hint.attack", **values)
    if cities:
        return message("hint.pass-through", cities=cities, **values)
    if not planner.lands[leg.target].city:
        return message("hint.advance", **values)
    is_own = planner.play.state.control[leg.target] == board.side
    return message("hint.garrison" if is_own else "hint.occupy", **values)


class Options:
    """All that the faction could do with up to so many moves."""

    def __init__(self, planner: Planner, moves: int) -> None:
        play, self.planner = planner.play, planner
        self.landings = [planner.invasion(fleet, moves) for fleet in play.state.fleets]
        self.chains = [planner.leader(shire, leader, moves) for leader, shire in ready_leaders(play)]
        self.armies = planner.armies(moves)

    def plans(self, armies: int, moves: int) -> list[Plan]:
        """The invader's plan, and then the best others that go to different shires."""
        chosen = [plans[moves] for plans in self.landings]
        busy = {leg.target for plan in chosen for leg in plan.legs}
        chains = sorted((plans[moves] for plans in self.chains if plans[moves].legs), key=lambda p: -p.gain)
        rest = [*chains, *programme(self.armies, armies, moves)]
        for plan in sorted(rest, key=lambda plan: -plan.gain):
            shires = {shire for leg in plan.legs for shire in (leg.source, leg.target)}
            needed = 1 if plan in chains else len(plan.legs)
            if needed <= armies - len(self.landings) and not shires & busy:
                chosen.append(plan)
                armies, busy = armies - needed, busy | {shire for shire in shires if shire is not None}
        return chosen


def _outcome(board: Board, planner: Planner, plans: list[Plan]) -> Board:
    """The board after the first leg of a leader's plan, and all of the armies'."""
    for plan in plans:
        is_joint = len({leg.target for leg in plan.legs}) == 1
        board = board.after(planner.together(plan.legs) if is_joint else plan.legs[0].change)
        for leg in () if is_joint else plan.legs[1:2]:
            board = board.after(leg.change[1:]) if leg.arrival.is_contested else board
    return board


def movement_card(play: Vikings, cards: list[PlayCard], weights: Weights) -> Advice:
    """The card whose marches gain most, less what it would be worth later. A Treaty must also suit."""
    printed, side = play.content.box.cards, active_side(play)
    extra = 2 * in_force(play, "thegn-leadership", side)
    most = max(printed[action.card].moves for action in cards) + extra
    options, future = Options(_planner(play, weights), most), clock(play).future
    best: tuple[float, Advice] | None = None
    for action in cards:
        card = printed[action.card]
        plans = options.plans(card.armies, card.moves + extra)
        worth = sum(plan.gain for plan in plans) - future * weights["move"] * (card.moves + card.armies / 2)
        targets = list(dict.fromkeys(leg.target for plan in plans for leg in plan.legs))
        why = message("hint.card", shires=targets) if targets else message("hint.card-idle")
        if card.kind == "treaty" and all(treaties(play, one) < 2 for one in SIDES):
            is_second = treaties(play, SIDE[card.deck]) == 1
            chance = _chance_of_peace(play, options.planner, plans, weights)
            if chance > weights[f"{side}.peace"]:
                worth += 2.0 if is_second else weights["treaty"]
                why = message("hint.peace" if is_second else "hint.treaty", chance=percent(chance))
            else:
                worth -= 3.0 if is_second else weights["treaty"]
        if best is None or worth > best[0]:
            best = worth, Advice(action, why)
    assert best
    return best[1]


def _chance_of_peace(play: Vikings, planner: Planner, plans: list[Plan], weights: Weights) -> float:
    """That the side wins if the game ends as early as a Treaty can end it."""
    board = _planner(play, weights, signing=True).board
    beyond = max(0.0, board.judge.clock.turns - HORIZON) if play.round < FIRST_TREATY_ROUND else 0.0
    return _outcome(board, planner, plans).chance_of_peace(weights["drift"] * beyond)


def lead(play: Vikings, actions: list[Action], weights: Weights) -> Advice:
    """An invader lands first. Another leader marches if no army could gain more in his place."""
    planner, moves, state = _planner(play, weights), moves_allowed(play), play.state
    if state.fleets:
        plan = planner.invasion(state.fleets[0], moves)[moves]
        return Advice(Invade(plan.legs[0].target, state.fleets[0].leader), _reason(planner, plan, True))
    chains = {
        Muster(shire, name): planner.leader(shire, name, moves)[moves] for name, shire in ready_leaders(play)
    }
    best = max(chains, key=lambda muster: chains[muster].gain)
    plan = chains[best]
    busy = {shire for leg in plan.legs for shire in (leg.source, leg.target)}
    armies = planner.armies(moves)
    free = [one for one in armies if not any(leg.source in busy or leg.target in busy for leg in one.legs)]
    with_him = plan.gain + sum(one.gain for one in programme(free, state.armies - 1, moves))
    without = sum(one.gain for one in programme(armies, state.armies, moves))
    if plan.gain > WORTHWHILE and (with_him > without - 0.05 or len(chains) >= state.armies > 1):
        return Advice(best, _reason(planner, plan, True))
    return Advice(DONE, message("hint.leaders-rest"))


def _next_march(planner: Planner, moves: int, source: Shire | None = None) -> Plan | None:
    plans = planner.armies(moves)
    if source is not None:
        first = programme(plans, planner.play.state.armies, moves)[:1]
        if first and first[0].legs[0].source == source:
            return first[0]
        plans = [plan for plan in plans if plan.legs[0].source == source]
    return next(iter(programme(plans, planner.play.state.armies, moves)), None)


def muster(play: Vikings, actions: list[Action], weights: Weights) -> Advice:
    planner = _planner(play, weights)
    plan = _next_march(planner, moves_allowed(play))
    if plan is None or plan.gain <= WORTHWHILE or plan.legs[0].source is None:
        return Advice(DONE, message("hint.armies-rest"))
    return Advice(Muster(plan.legs[0].source), _reason(planner, plan, False))


def march(play: Vikings, actions: list[Action], weights: Weights) -> Advice:
    army: Army = play.locals
    planner, plan = _planner(play, weights), None
    if army.leader:
        plan = planner.leader(army.shire, army.leader, army.moves)[army.moves]
    elif not army.begun:
        plan = _next_march(planner, army.moves, army.shire)
    if plan is None or plan.gain <= WORTHWHILE:
        return Advice(DONE, message("hint.halt", shire=army.shire))
    return Advice(plan.legs[0].order, _reason(planner, plan, bool(army.leader)))
