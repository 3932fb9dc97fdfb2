"""A player's means, as far as a seat can know them, and the strength that they add up to."""

from typing import NamedTuple, Self

from wartable.core.actions import Seat
from wartable.core.strategy import Weights
from wartable.games.oil.board import ARMIES, FOOD, GOODS, OIL, Good
from wartable.games.oil.bot.survey import MEAN_HARVEST
from wartable.games.oil.economy import STARTING_OIL
from wartable.games.oil.state import OUTPUT, Oil, eaters, makers, production

BEFORE_PRODUCTION = ("food-defaults", "orders", "food-trades", "hunger")
MAKERS: dict[Good, str] = {FOOD: "farms", OIL: "wells", ARMIES: "barracks"}
SHARPNESS = 6
"""How abruptly food stops mattering once all are fed. Harvests vary, so the bend is a gentle one."""


class Means(NamedTuple):
    farms: float
    wells: float
    barracks: float
    food: float
    oil: float
    armies: float
    """Those that are not tied down holding a territory."""

    def plus(self, **more: float) -> Self:
        return self._replace(**{name: max(0, getattr(self, name) + by) for name, by in more.items()})

    def fed_share(self) -> float:
        """Of its oil and army territories, in a usual turn."""
        return min(1, (MEAN_HARVEST * self.farms + self.food / 2) / max(1, self.wells + self.barracks))


def means_of(play: Oil, seat: Seat, known: bool) -> Means:
    """Stocks that are not known are estimated from public facts, and never read."""
    state, stage = play.state, play.step.stage.name
    farms, wells, barracks = (len(makers(play, seat, good)) for good in GOODS)
    armies = sum(state.stacks[seat]) + state.reserves[seat] - (farms + wells + barracks)
    if known:
        food, oil = state.food[seat], state.oil[seat]
        if stage == "hunger":  # the food has been taken, but not yet shared out
            food += len(eaters(play, seat, OIL) + eaters(play, seat, ARMIES)) - state.short[seat]
        return Means(farms, wells, barracks, food, oil, armies)
    if seat in play.resigned:
        return Means(farms, wells, barracks, 0, 0, armies)
    food = min(play.round, 3) * max(0, round(MEAN_HARVEST * farms) - wells - barracks)
    oil = max(1, OUTPUT * (wells - 1))  # about what is usually left after a Military step
    if play.round <= 1 and seat not in state.moved:
        oil = STARTING_OIL[play.rules.players]
    if stage in BEFORE_PRODUCTION:
        food += state.harvest * farms + 1
    elif play.round and (seat not in state.moved or seat == state.turn):
        oil += production(play, seat, OIL) // (2 if seat in state.moved else 1)
    return Means(farms, wells, barracks, food, oil, armies)


class Economy:
    """Armies are of little use without oil, and oil without armies: strength is a product of the two."""

    def __init__(self, weights: Weights, turns: float, hungry: bool) -> None:
        self.turns = turns
        """The later harvests that count."""
        self.hungry = hungry
        """Whether this turn's food is still to be eaten."""
        self.oil_share, self.base, self.urgency = weights["oil_share"], weights["base"], weights["urgency"]
        self.barter = weights["barter"]

    def force(self, armies: float, oil: float) -> float:
        return float(2 * (armies + self.base) ** (1 - self.oil_share) * (oil + self.base) ** self.oil_share)

    def wells_to_feed(self, means: Means, fed: float, turns: float = 1) -> float:
        """Of so many fed territories, the number of oil territories that balances oil and armies best."""
        output = OUTPUT * turns
        total = means.oil + means.armies + 2 * self.base + output * fed
        wanted = (self.oil_share * total - means.oil - self.base) / output
        return min(max(wanted, fed - means.barracks, 0), means.wells, fed)

    def after_production(self, means: Means) -> Means:
        if not self.hungry:
            return means
        farms, wells, barracks, food, oil, armies = means
        fed = min(food, wells + barracks)
        pumped = self.wells_to_feed(means, fed)
        return Means(
            farms, wells, barracks, food - fed, oil + OUTPUT * pumped, armies + OUTPUT * (fed - pumped)
        )

    def strength(self, means: Means) -> float:
        """The force that a player has and will make, counted in armies."""
        return self._lasting(self.after_production(means))

    def _lasting(self, means: Means) -> float:
        turns, mouths = self.turns, means.wells + means.barracks
        if not turns:
            return self.force(means.armies, means.oil)
        meals = MEAN_HARVEST * means.farms + means.food / turns
        fed = (mouths**-SHARPNESS + meals**-SHARPNESS) ** (-1 / SHARPNESS) if mouths and meals else 0
        pumped = self.wells_to_feed(means, fed, turns)
        # Idle territories and spare food are not worthless: trade and conquest may put them to use.
        pumped += self.barter * (means.wells - pumped + (meals - fed) / 2)
        fed += self.barter * (mouths + meals - 2 * fed)
        return self.force(means.armies + OUTPUT * turns * (fed - pumped), means.oil + OUTPUT * turns * pumped)

    def readiness(self, produced: Means) -> float:
        """The strength of means after production, with more weight on what can be used this turn."""
        now = self.force(produced.armies, produced.oil)
        return (1 - self.urgency) * self._lasting(produced) + self.urgency * now

    def appraised(self, means: Means) -> float:
        return self.readiness(self.after_production(means))
