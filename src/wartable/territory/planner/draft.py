"""Which free territory to claim."""

from collections import Counter
from collections.abc import Sequence
from random import Random

from wartable.core.actions import Seat
from wartable.core.messages import message
from wartable.core.strategy import Advice, Weights
from wartable.territory.actions import Claim
from wartable.territory.state import NOBODY, TerritoryPlay


def pick(
    play: TerritoryPlay, seat: Seat, claims: Sequence[Claim], weights: Weights, random: Random
) -> Advice:
    """One among friends, in a region of which the seat can get much; or the last that a rival lacks."""
    world, owners = play.content, play.state.owners
    counts = [Counter(owners[land] for land in members) for members in world.members]

    def rival(region: int) -> Seat | None:
        """Who holds all that is taken of the region, if only one territory is left."""
        holders = [owner for owner in counts[region] if owner != NOBODY]
        return holders[0] if len(holders) == 1 == counts[region][NOBODY] and holders != [seat] else None

    def worth(claim: Claim) -> float:
        region = world.territories[claim.territory].region
        count, size = counts[region], len(world.members[region])
        to_come = (count[NOBODY] - 1) // play.rules.players
        share = (count[seat] + 1 + to_come) / size
        worth = weights["claim_share"] * share**2 + weights["claim_size"] * size * share**2
        worth += weights["claim_denial"] * (rival(region) is not None)
        for near in world.neighbours[claim.territory]:
            if owners[near] == seat:
                worth += weights["claim_friends"]
            worth += weights["claim_inner" if world.territories[near].region == region else "claim_outer"]
        return worth + 0.001 * random.random()

    best = max(claims, key=worth)
    region = world.territories[best.territory].region
    aim = "deny" if rival(region) is not None else "gather" if counts[region][seat] else "enter"
    values = {"territory": best.territory, "region": world.regions[region].name}
    return Advice(
        best, message(f"hint.claim.{aim}", **values, **({"seat": rival(region)} if aim == "deny" else {}))
    )
