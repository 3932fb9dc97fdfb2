"""A bot has no hands: where a game waits for real dice, it rolls its own."""

from random import Random

from wartable.core.actions import Supply
from wartable.core.game import Game, play_of
from wartable.core.legality import being_played


def thrown(game: Game, random: Random) -> Supply:
    """A fair result for the roll or draw that the game waits for."""
    request = being_played(play_of(game)).request
    assert request
    return Supply(tuple(random.choices(request.pool or request.values, k=request.count)))
