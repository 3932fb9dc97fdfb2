"""Why a unit has its order, in a line for a player who asks for a hint."""

from wartable.core.messages import Message, message
from wartable.games.banners.hard.odds import summary
from wartable.games.banners.hard.orders import Order
from wartable.games.banners.hard.planner import Planner
from wartable.games.banners.state import NOT_SLIPPING, card_of, life


def reason_for(planner: Planner, order: Order) -> Message:
    """The weightiest thing that the order does."""
    play, survey = planner.play, planner.survey
    values = {"unit": card_of(play, order.unit).name, "to": order.end}
    if order.end in survey.portals:
        standing = [
            survey.tolls[foe.unit][blows][1]
            for foe, blows in zip(planner.threats.foes, planner.blows, strict=True)
        ]
        return message("hint.portal", chance=_percent(planner.scales.lasts(order, standing)), **values)
    if order.strike:
        return reason_to_strike(planner, order)
    if order.move and order.end in survey.prizes:
        crystal = dict(play.content.crystals).get(order.end)
        if crystal and order.end not in play.content.prizes:
            return message("hint.crystal", crystal=crystal.name, **values)
        return message("hint.ground", **values)
    if aid := next((it.aid for it in planner.helps if it.source == order.unit), None):
        return message("hint.helper", power=aid.name, **values)
    exposed = sum(map(bool, order.exposure))
    return message(f"hint.{_motive(planner, order, exposed)}", foes=exposed, **values)


def reason_to_strike(planner: Planner, order: Order) -> Message:
    assert order.strike
    play, target, special = planner.play, order.strike.target, order.strike.special
    blows = planner.blows[planner.threats.number[target]]
    wounds, defeat = summary(play.content.die, life(play, target), blows)
    kind = "focus" if len(blows) > len(order.strike.blows) else "special" if special else "attack"
    return message(
        "hint.intruder" if planner.survey.intrudes(target) else f"hint.{kind}",
        unit=card_of(play, order.unit).name,
        other=card_of(play, target).name,
        power=special and special.name,
        to=order.end,
        attacks=len(blows),
        wounds=f"{wounds:.1f}",
        chance=_percent(defeat),
    )


def _motive(planner: Planner, order: Order, exposed: int) -> str:
    state, threats, survey = planner.play.state, planner.threats, planner.survey
    if state.slipping[order.unit] != NOT_SLIPPING:
        return "slide"
    if not order.move:
        return "stunned" if state.stunned[order.unit] else "ability"
    if threats.raiders and order.end == survey.home:
        return "home"
    if exposed < sum(map(bool, threats.exposure(order.unit, state.at[order.unit]))):
        return "withdraw" if exposed else "escape"
    if threats.raiders and order.guards:
        return "guard"
    return "exposed" if exposed else "safe"


def _percent(chance: float) -> int:
    """Only what is sure is 100."""
    return round(100 * chance) if chance > 1 - 1e-9 else min(99, round(100 * chance))
