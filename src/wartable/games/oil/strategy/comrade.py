"""What `hard` lets its friends have: its oil, its armies, and room in its territories."""

from wartable.core.strategy import Advice
from wartable.games.oil.actions import Attack, Fuel, Move, Permit, Rally
from wartable.games.oil.bot.dealings import welcomes
from wartable.games.oil.permissions import Request
from wartable.games.oil.strategy.garrisons import Garrisons
from wartable.games.oil.strategy.reading import Reading, advice
from wartable.territory.world import TerritoryId

KEPT_OIL = 3
IDLE = 0.4
"""Armies can be lent if each is worth less than this where it stands."""


def permit(reading: Reading) -> Advice:
    request: Request = reading.play.locals
    granted = _grants(reading, request)
    return advice(Permit(granted), "grant" if granted else "refuse", asker=request.asker)


def _grants(reading: Reading, request: Request) -> bool:
    """It lends what it can spare, for defence or against a greater rival than the one who asks."""
    action, seat, free = request.action, reading.seat, reading.means[reading.seat].armies
    spare_oil = reading.oil - KEPT_OIL - free / 3

    def can_spare(land: TerritoryId, armies: int) -> bool:
        return armies <= free / 3 and -Garrisons(reading).gain(land, -armies) < IDLE * armies

    if isinstance(action, Fuel):
        return spare_oil > 0
    if isinstance(action, Rally):
        return can_spare(action.territory, action.amount)
    if isinstance(action, Attack):
        lent = [force for force in action.support if force.seat == seat]
        worthy = reading.powers.get(action.defender, 0) > reading.powers[request.asker]
        affordable = action.payer != seat or spare_oil >= action.throws
        return worthy and affordable and all(can_spare(force.territory, force.armies) for force in lent)
    return not isinstance(action, Move) or welcomes(reading.state, seat, action)
