"""A scenario in which the first player leads a pack's own units."""

from collections.abc import Sequence
from itertools import cycle, islice

from wartable.games.banners.pack import Pack, standard_pack
from wartable.games.banners.scenario import LARGEST_ARMY, Scenario

FIELD = "border-ford"
USUAL_ARMY = 5


def showcase(pack: Pack, own: Sequence[str]) -> Scenario:
    """Of too many, he gets the last. The enemy's army comes as near in cost as it can."""
    others = [key for key in pack.units if key not in own] or list(own)
    ours = list(own[-LARGEST_ARMY:])
    ours += islice(cycle(others), max(0, USUAL_ARMY - len(ours)))
    left = sum(pack.units[key].cost for key in ours)
    offered, theirs = others[::-1] * LARGEST_ARMY, list[str]()
    while len(theirs) < LARGEST_ARMY and offered:
        key = offered[0]
        if left < 1.5 * pack.units[key].cost:
            key = min(offered, key=lambda other: abs(pack.units[other].cost - left))
        if theirs and pack.units[key].cost >= 2 * left:
            break
        offered.remove(key)
        theirs.append(key)
        left -= pack.units[key].cost
    field = standard_pack().scenarios[FIELD]
    return Scenario(
        name="Trial of Arms",
        summary="Your own units, against an army of about their cost.",
        map=field.map,
        portals=field.portals,
        crystals={at: crystal for at, crystal in field.crystals.items() if crystal in pack.crystals},
        armies=(tuple(ours), tuple(theirs)),
        biome=field.biome if field.biome in pack.biomes else None,
    )
