"""The bot's marches, and its choice of card."""

from typing import NamedTuple

from wartable.core.actions import Action
from wartable.games.vikings.actions import Invade, March, Muster, PlayCard
from wartable.games.vikings.bot.outlook import LEADER, Outlook
from wartable.games.vikings.factions import ENGLISH
from wartable.games.vikings.hooks import DONE
from wartable.games.vikings.march import Army, available, sizes
from wartable.games.vikings.movement import has_fresh_unit, moves_allowed
from wartable.games.vikings.pieces import count, leaders_in, occupied
from wartable.games.vikings.routes import routes, voyages
from wartable.games.vikings.state import Vikings, active_side
from wartable.games.vikings.victory import FIRST_TREATY_ROUND, TREATY_SCORE, score

WORTHWHILE = 0.02
SMALLEST_HOST = 4
"""A smaller army looks only at cities."""
GARRISONS = (0, 1, 2, 4)


class Plan(NamedTuple):
    worth: float
    order: Action


def _best_march(outlook: Outlook, army: Army) -> Plan:
    play, side = outlook.play, outlook.side
    allowed, ready = sizes(play, army), available(play, army)
    others = [leader for leader in leaders_in(play, side, army.shire) if leader != army.leader]
    ways = [(shire, len(way), False) for shire, way in routes(play, side, army.shire, army.moves).items()]
    ways += [(shire, 1, True) for shire in voyages(play, side, army.shire)]
    best = Plan(float("-inf"), DONE)
    for staying in GARRISONS if outlook.lands[army.shire].city or others else (0,):
        units = allowed[-1] - staying
        if units not in allowed:
            break
        going, cost = outlook.own_first(ready, units), outlook.placing(army.shire, -units)
        cost -= LEADER * len(others) * (units == count(play, side, army.shire))
        for shire, steps, by_sea in ways:
            if units < SMALLEST_HOST and not outlook.lands[shire].city and best.order is not DONE:
                continue
            spare = army.moves - steps if army.leader else 0
            worth = cost + outlook.arriving(shire, going, spare) - 0.003 * steps
            if worth > best.worth:
                best = Plan(worth, March(shire, units, going[0], by_sea))
    return best


def march(play: Vikings, actions: list[Action], eye: type[Outlook] = Outlook) -> Action:
    army: Army = play.locals
    plan = _best_march(eye(play, active_side(play)), army)
    return plan.order if plan.worth > WORTHWHILE or not army.begun else DONE


def _landing(outlook: Outlook, action: Invade) -> float:
    fleet = next(fleet for fleet in outlook.play.state.fleets if fleet.leader == action.leader)
    return outlook.arriving(action.shire, fleet.troops, moves_allowed(outlook.play) - 1)


def muster(play: Vikings, actions: list[Action], eye: type[Outlook] = Outlook) -> Action:
    """An invader lands first. Then the army with the best march moves, while any march is worthwhile."""
    outlook, moves = eye(play, active_side(play)), moves_allowed(play)
    if invasions := [action for action in actions if isinstance(action, Invade)]:
        return max(invasions, key=lambda action: _landing(outlook, action))
    armies = [action for action in actions if isinstance(action, Muster)]
    worth = {army: _best_march(outlook, Army(army.shire, moves, army.leader)).worth for army in armies}
    best = max(armies, key=worth.__getitem__, default=None)
    bar = WORTHWHILE
    if best and best.leader:
        # A leader's march uses up one of the card's armies, so it must be about as good as theirs.
        bar = max(bar, 0.7 * sum(_plans(outlook, moves)[play.state.armies - 1 : play.state.armies]))
    return best if best and worth[best] > bar else DONE


def _plans(outlook: Outlook, moves: int) -> list[float]:
    """The worth of each army's best march, the best first."""
    play = outlook.play
    shires = [shire for shire in occupied(play, outlook.side) if has_fresh_unit(play, shire)]
    return sorted((max(0, _best_march(outlook, Army(shire, moves)).worth) for shire in shires), reverse=True)


def _wants_peace(play: Vikings) -> bool:
    """Time is on the Vikings' side, so they sign only when well ahead, and the English unless they trail."""
    if active_side(play) == ENGLISH:
        return score(play) < TREATY_SCORE + (play.round < FIRST_TREATY_ROUND)
    return play.round >= FIRST_TREATY_ROUND and score(play) >= TREATY_SCORE


def movement_card(play: Vikings, cards: list[PlayCard]) -> Action:
    outlook, printed = Outlook(play, active_side(play)), play.content.box.cards
    plans = {moves: _plans(outlook, moves) for moves in {printed[action.card].moves for action in cards}}

    def worth(action: PlayCard) -> float:
        card = printed[action.card]
        invading = bool(play.state.fleets)
        marches = sum(plans[card.moves][: card.armies - invading]) + card.moves * (0.3 if invading else -0.02)
        return marches + (card.kind == "treaty") * (0.5 if _wants_peace(play) else -1.0)

    return max(cards, key=worth)
