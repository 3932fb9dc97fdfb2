"""The map that a table plays on, and the armies that fit it."""

from wartable.core.errors import require
from wartable.core.messages import speaker
from wartable.core.rules import Rules
from wartable.territory.earth import earth
from wartable.territory.maps.board import own_world
from wartable.territory.opening import STARTING_ARMIES
from wartable.territory.world import World

USUAL_TERRITORIES = 42

_say = speaker("wartable.games.classic")


def chosen_world(rules: Rules) -> World:
    world = own_world(rules.options["map"]) if rules.options["map"] else earth()
    count = len(world.territories)
    require(count >= rules.players, _say("fault.too-few", n=count, players=rules.players))
    return world


def starting_armies(players: int, territories: int) -> int:
    """As many for each territory as on the usual map."""
    return round(STARTING_ARMIES[players] * territories / USUAL_TERRITORIES)
