"""Where units are put or sent, and where Events are aimed."""

from typing import Any

from msgspec.structs import replace

from wartable.core.actions import Action
from wartable.core.messages import message
from wartable.core.strategy import Advice, Weights
from wartable.games.vikings.actions import Deploy, Embark, Shift
from wartable.games.vikings.bot.fights import after_hits
from wartable.games.vikings.events.on_map import IncreasedMorale
from wartable.games.vikings.events.steps import Aimed
from wartable.games.vikings.factions import ENEMY, ENGLISH, SIDE, VIKINGS, Shire, Troops
from wartable.games.vikings.hooks import DONE
from wartable.games.vikings.modules.churches import FORT_PRICE, Fortify
from wartable.games.vikings.placing import Placing
from wartable.games.vikings.routes import split
from wartable.games.vikings.state import ALFRED, Vikings
from wartable.games.vikings.strategy.battles import field
from wartable.games.vikings.strategy.board import Board, Change, board_of, joined, left, moved, troops_of
from wartable.games.vikings.strategy.judge import Camp

WORTHWHILE = 0.03


def _added(board: Board, shire: Shire, troops: Troops, leader: str | None = None) -> Change:
    return ((shire, joined(board.camps[shire], board.side, troops, leader)),)


def deploy(play: Vikings, actions: list[Action], weights: Weights) -> Advice:
    """Units go where each of them gains most, or else join the invader."""
    placing: Placing = play.locals
    board, faction = board_of(play, SIDE[placing.faction], weights), placing.faction
    amounts = (1,) if placing.rationed else dict.fromkeys((min(2, placing.count), placing.count, 1))
    orders = [Deploy(shire, amount) for amount in amounts for shire in dict.fromkeys(placing.shires)]
    gains = board.gains([_added(board, order.shire, troops_of(faction, order.amount)) for order in orders])
    each = {order: gain / order.amount**0.9 for order, gain in zip(orders, gains, strict=True)}
    best = max(each, key=each.__getitem__, default=None)
    aboard = weights["embark"] + weights[faction] * board.judge.clock.future
    if best is None or (placing.at_sea and each[best] < aboard):
        return Advice(Embark(placing.count), message("hint.embark"))
    key = "hint.place-city" if play.content.lands[best.shire].city else "hint.place"
    return Advice(best, message(key, shire=best.shire))


def alfred(play: Vikings, actions: list[Any], weights: Weights) -> Advice:
    board, escort = board_of(play, ENGLISH, weights), play.content.box.leaders[ALFRED].units
    index, _ = board.best([_added(board, action.shire, escort, ALFRED) for action in actions])
    return Advice(actions[index], message("hint.alfred", shire=actions[index].shire))


def _aimed_at(play: Vikings, board: Board, event: Aimed, shire: Shire) -> Change:
    side, camp = board.side, board.camps[shire]
    if isinstance(event, IncreasedMorale):
        (old, new), number = event.change(side), event.reach(play, side, shire)
        return ((shire, joined(left(camp, SIDE[old], troops_of(old, number)), side, troops_of(new, number))),)
    if event.name == "ceolwulf":
        return ((shire, joined(Camp(), side, (0, 1))),)
    enemy = ENEMY[side]
    camp = joined(left(camp, enemy, camp.troops(enemy)), enemy, after_hits(camp.troops(enemy), 1))
    return ((shire, replace(camp, roller=VIKINGS, levy=True) if side == ENGLISH else camp),)


def aim(play: Vikings, board: Board, event: Aimed) -> tuple[Shire, float]:
    """The Event's best target, and what it gains there."""
    shires = event.targets(play, board.side)
    index, gain = board.best([_aimed_at(play, board, event, shire) for shire in shires])
    return shires[index], gain


def send(play: Vikings, actions: list[Action], weights: Weights) -> Advice:
    """Units go where they gain more than their own shire loses."""
    side = play.locals.side
    board, orders, changes = field(play, side, weights), [], []
    for action in actions:
        if isinstance(action, Shift) and not action.leader:
            present = board.camps[action.source].troops(side)
            for amount in dict.fromkeys((action.amount, action.amount - 1, action.amount // 2, 1)):
                if going := split(present, amount, None):
                    orders.append(Shift(action.source, action.target, amount))
                    changes.append(moved(board.camps, side, action.source, action.target, going))
    index, gain = board.best(changes)
    if gain <= WORTHWHILE:
        return Advice(DONE, message("hint.send-none"))
    order = orders[index]
    return Advice(order, message("hint.send", source=order.source, shire=order.target))


def refuge(play: Vikings, actions: list[Any], weights: Weights) -> Advice:
    side, shire = play.locals.side, play.locals.shire
    board = field(play, side, weights)
    going = board.camps[shire].troops(side)
    board = board.after(((shire, left(board.camps[shire], side, going)),))
    index, _ = board.best([_added(board, action.shire, going) for action in actions])
    return Advice(actions[index], message("hint.refuge", shire=actions[index].shire))


def fort(play: Vikings, actions: list[Action], weights: Weights) -> Advice:
    """A Fort holds a city by itself, and as a Settlement it yields a Norseman each round."""
    board = board_of(play, VIKINGS, weights)
    sites = [action for action in actions if isinstance(action, Fortify)]
    changes = []
    for site in sites:
        camp = left(board.camps[site.shire], VIKINGS, (site.berserkers, FORT_PRICE - site.berserkers))
        changes.append(((site.shire, replace(camp, fort=True)),))
    index, gain = board.best(changes)
    time = board.judge.clock
    if gain + 0.7 * weights["norsemen"] * time.future * time.turns / 4 <= 0:
        return Advice(DONE, message("hint.no-fort"))
    return Advice(sites[index], message("hint.fort", shire=sites[index].shire))
