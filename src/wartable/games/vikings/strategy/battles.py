"""Choices within a battle: Events, tiles, Commands and help from outside."""

from typing import Any

from msgspec.structs import replace

from wartable.core.messages import message
from wartable.core.strategy import Advice, Weights
from wartable.games.vikings.actions import PlayCard
from wartable.games.vikings.bot.fights import after_hits
from wartable.games.vikings.combat import loyal
from wartable.games.vikings.events.in_battle import Spy
from wartable.games.vikings.factions import ENEMY, ENGLISH, VIKINGS, Side
from wartable.games.vikings.fyrd import levy_stopped_by
from wartable.games.vikings.hooks import DONE
from wartable.games.vikings.pieces import leaders_in, refuges
from wartable.games.vikings.state import Vikings, battle_of
from wartable.games.vikings.strategy.board import Board, Change, board_of, joined, left, moved, troops_of
from wartable.games.vikings.strategy.judge import Camp
from wartable.games.vikings.strategy.turn import percent

BLOWS = {
    "surprise-attack": 2,
    "ambush": 2,
    "archers": 2,
    "feigned-retreat": 2,
    "northumbrian-discord": 3,
    "viking-fort": 2,
    "shield-wall": 1,
    "improved-training": 2,
    "danegeld": 2,
    "edmund": 2,
    "arm-ring": 2,
}
"""About how many enemy units an Event or a tile is worth in a battle."""
LEVIES = ("alfreds-gambit", "plundered-church")
RETREAT = 0.02


def _struck(camp: Camp, side: Side, hits: int) -> Camp:
    """The camp after the side has taken Hits."""
    if side == ENGLISH:
        english = after_hits(camp.english, max(0, hits - camp.fyrd))
        return replace(camp, english=english, fyrd=max(0, camp.fyrd - hits))
    first = int(hits > 0 and not camp.bloodied and camp.vikings[0] > 0)
    vikings = after_hits((camp.vikings[0] - first, camp.vikings[1]), hits - first)
    fort = camp.fort and hits <= sum(camp.vikings)
    return replace(camp, vikings=vikings, fort=fort, bloodied=camp.bloodied or hits > 0)


def field(play: Vikings, side: Side, weights: Weights) -> Board:
    """The board, with the battle being fought, if any, as it will stand before the next roll."""
    board, battle = board_of(play, side, weights), play.state.battle
    if battle is None:
        return board
    camp = replace(
        board.camps[battle.shire],
        vikings=loyal(play, VIKINGS),
        english=loyal(play, ENGLISH),
        roller=ENEMY[battle.roller] if battle.exchanges else ENEMY[battle.attacker],
        fyrd=battle.fyrd[ENGLISH],
        levy=ENGLISH in battle.levies and not levy_stopped_by(play, ENGLISH),
        bloodied=battle.bloodied,
    )
    return board.after(((battle.shire, _struck(camp, ENEMY[battle.roller], battle.hits)),))


def _effects(play: Vikings, board: Board, name: str) -> list[Change]:
    """Roughly, what the Event or tile could make of the battle."""
    shire, side = battle_of(play).shire, board.side
    camp = board.camps[shire]
    if name == "viking-terror":
        return [((shire, replace(camp, levy=False)),)] if side == VIKINGS else []
    if name in LEVIES and side == ENGLISH:
        return [((shire, replace(camp, levy=True, fyrd=camp.fyrd + 3 * camp.levy)),)]
    if name == "escape-into-the-wilds":
        going = camp.troops(side)
        rest = replace(left(camp, side, going), fyrd=camp.fyrd * (side == VIKINGS))
        return [
            ((shire, rest), (to, joined(board.camps[to], side, going))) for to in refuges(play, side, shire)
        ]
    if name == "spy":
        armies = [(at, after_hits(board.camps[at].troops(side), 1)) for at in Spy().armies(play, side)]
        return [moved(board.camps, side, at, shire, going) for at, going in armies]
    blows = BLOWS.get(name, 1)
    if name == "danegeld" and battle_of(play).attacker == side:
        return []
    if side == VIKINGS and camp.levy:  # such Hits fall on the Fyrd
        camp = replace(camp, levy=False, fyrd=camp.fyrd + 3)
    return [((shire, _struck(camp, ENEMY[side], blows)),)]


def battle_event(play: Vikings, actions: list[Any], weights: Weights) -> Advice:
    """The card or tile that gains most, if that is more than it may gain later."""
    board, shire = field(play, play.locals.side, weights), battle_of(play).shire
    price = 0.02 + weights["event"] * board.judge.clock.future
    best, advice = price, Advice(DONE, message("hint.save-events"))
    for action in actions[:-1]:
        card = action.card if isinstance(action, PlayCard) else action.on
        name = play.content.box.cards[card].event if card else action.tile
        _, gain = board.best(_effects(play, board, name))
        if gain > best:
            chance = percent(board.chance_at(shire, board.camps[shire]))
            key = "hint.battle-event" if 5 < chance < 90 else "hint.toll" if chance <= 5 else "hint.thrift"
            key = "hint.escape" if name == "escape-into-the-wilds" else key
            best, advice = gain, Advice(action, message(key, card=name, chance=chance, shire=shire))
    return advice


def command(play: Vikings, actions: list[Any], weights: Weights) -> Advice:
    """A unit leaves a battle that is lost, or one that is won without it."""
    battle = battle_of(play)
    side, shire = battle.roller, battle.shire
    board = field(play, side, weights)
    chance = board.chance_at(shire, board.camps[shire])
    stay = Advice(DONE, message("hint.stand", chance=percent(chance)))
    if leaders_in(play, side, shire) and chance > 0.5 and side == battle.attacker:
        return stay  # he may march on, and needs them all
    ways = [action for action in actions[:-1] if action.shire not in board.hostile]
    changes = [
        moved(board.camps, side, shire, way.shire, troops_of(way.faction, 1), way.leader) for way in ways
    ]
    index, gain = board.best(changes)
    if gain <= RETREAT:
        return stay
    key = "hint.retreat" if chance < 0.5 else "hint.spare"
    return Advice(ways[index], message(key, shire=ways[index].shire, chance=percent(chance)))
