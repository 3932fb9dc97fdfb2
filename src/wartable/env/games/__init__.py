"""Each game's observations and action indices."""

from importlib import import_module

from wartable.core.errors import require
from wartable.core.legality import AnyPlay
from wartable.env.encoding import Encoding

GAMES = ("risiko", "banners", "heroscape", "riskape", "oil", "vikings", "classic")


def encoding_for(play: AnyPlay) -> Encoding:
    """An encoding for all games with this one's players and options. Only its own game is imported."""
    name = play.rules.type.id
    require(name in GAMES, f"there is no environment for {name}, only for {', '.join(GAMES)}")
    encoding: Encoding = getattr(import_module(f"{__name__}.{name}"), name.title())(play)
    return encoding
