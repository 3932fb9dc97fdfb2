"""What the tests of the conquest games' bots share."""

import hashlib
from random import Random

import wartable
from wartable.bots import advice
from wartable.core.game import play_of, wording


def hint(game, seat=0):
    """What `hard` would do, the key of its reason, and the reason in words."""
    action, reason = advice(game, seat, play_of(game).rules.type.strategist, Random(1))
    return action, reason.key, wording(game).text(*reason)


def first_step(game, name, seat=0):
    return wartable.bot(name, 1).choose(game, seat)


def play_turn(game, name):
    """The bot plays seat 0's turn. The others defend with all their dice."""
    bot = wartable.bot(name, 1)
    while not game.result and play_of(game).state.turn == 0:
        seat = game.to_act()[0]
        game.apply(seat, bot.choose(game, seat) if seat == 0 else game.legal_actions(seat)[0])
    return game


def fingerprint(game, name):
    bot, choices = wartable.bot(name, 1), []
    while seats := game.to_act():
        choices.append(bot.choose(game, seats[0]))
        game.apply(seats[0], choices[-1])
    return len(choices), hashlib.sha256(repr(choices).encode()).hexdigest()[:12]


def hinted_play(game, decisions):
    """Seat 0 follows its hints, against `easy`. Gives the keys of the reasons."""
    easy, keys = wartable.bot("easy", 1), []
    while (seats := game.to_act()) and len(keys) < decisions:
        if seats[0] == 0:
            action, key, text = hint(game)
            assert len(text) < 130
            keys.append(key)
        else:
            action = easy.choose(game, seats[0])
        game.apply(seats[0], action)
    return set(keys)
