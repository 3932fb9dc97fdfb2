"""Which territories `hard` picks, in the set-up or from a player who surrenders, and which it feeds."""

from math import sqrt

from wartable.core.strategy import Advice
from wartable.games.oil.actions import Annex, Feed, Starve
from wartable.games.oil.board import ARMIES, GOODS, OIL
from wartable.games.oil.state import eaters
from wartable.games.oil.strategy.means import MAKERS
from wartable.games.oil.strategy.reading import Reading, advice
from wartable.territory.actions import Claim
from wartable.territory.state import NOBODY, held
from wartable.territory.world import TerritoryId


def _shelter(reading: Reading, territory: TerritoryId) -> float:
    """Own neighbours are welcome, free ones may become so, and a territory with few is easy to hold."""
    weights, near = reading.weights, [reading.state.owners[land] for land in reading.neighbours[territory]]
    own, free = near.count(reading.seat), near.count(NOBODY)
    rivals = len(set(near) - {reading.seat, NOBODY})
    return weights["pick_own"] * sqrt(own) - weights["pick_open"] * free - weights["pick_rivals"] * rivals


def claim(reading: Reading) -> Advice:
    """A kind of territory is judged as part of all that the seat can expect to end the set-up with."""
    free, makes = held(reading.play, NOBODY), reading.play.content.makes
    picks = len(free) / reading.play.rules.players - 1
    left = {good: sum(makes[land] == good for land in free) for good in GOODS}
    later = {MAKERS[good]: max(0, picks) * left[good] / len(free) for good in GOODS}
    hoped = reading.means[reading.seat].plus(**later)
    yields = {
        good: reading.economy.strength(hoped.plus(**{MAKERS[good]: 1})) + reading.weights[f"pick_{good}"]
        for good in GOODS
    }
    best = max(free, key=lambda land: yields[makes[land]] + _shelter(reading, land))
    return advice(Claim(best), "claim", territory=best, good=makes[best])


def annex(reading: Reading) -> Advice:
    listed = reading.listed(Annex)
    best = max(listed, key=lambda annex: reading.prize(annex.territory) + _shelter(reading, annex.territory))
    return advice(best, "claim", territory=best.territory, good=reading.play.content.makes[best.territory])


def starve(reading: Reading) -> Advice:
    play, seat, means = reading.play, reading.seat, reading.means[reading.seat]
    wells, barracks = eaters(play, seat, OIL), eaters(play, seat, ARMIES)
    wanted = reading.economy.wells_to_feed(
        means._replace(wells=len(wells), barracks=len(barracks)), means.food
    )
    if round(wanted) < len(wells):
        return advice(Starve(wells[0]), "starve", good=ARMIES)
    return advice(Starve(barracks[0]), "starve", good=OIL)


def order_feeding(reading: Reading) -> Advice | None:
    """Ahead of step 3, one kind eats first: the one that comes nearer to the best balance."""
    means = reading.means[reading.seat]
    if not means.wells or not means.barracks or means.food >= means.wells + means.barracks:
        return None
    halfway = (max(0, means.food - means.barracks) + min(means.food, means.wells)) / 2
    oil_first = reading.economy.wells_to_feed(means, means.food) > halfway
    if oil_first == (reading.seat in reading.state.oil_first):
        return None
    feed = Feed(OIL if oil_first else ARMIES)
    return advice(feed, "starve", good=feed.first)
