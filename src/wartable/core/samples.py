"""Samples: copies of a play in which all that one seat cannot know has been drawn anew."""

from wartable.core.actions import Seat
from wartable.core.chance import Chance
from wartable.core.legality import AnyPlay


def redealt(play: AnyPlay, seat: Seat | None, seed: int) -> AnyPlay:
    chance = Chance.seeded(seed, "sample", play.chance.supply)
    chance.supplied = play.chance.supplied
    sample = play.copy(chance)
    inner: AnyPlay | None = sample
    side = seat
    while inner:
        inner.rules.type.redeal(inner, side, chance)
        side = inner.sides.index(side) if side in inner.sides else None
        inner = inner.guest
    if any(play.orders):
        _forget_orders(sample, seat)
    if chance.supply != "none":
        sample.proceed()  # a draw that waits is now from another pool
    return sample


def _forget_orders(play: AnyPlay, seat: Seat | None) -> None:
    """Other seats' standing orders are secret, but for those that show in who must answer now."""
    shown, given = _answerers(play), play.orders
    play.put_orders(tuple([orders if other == seat else () for other, orders in enumerate(given)]))
    if _answerers(play) == shown:
        return
    play.put_orders(given)
    for other, name in [(other, name) for other, orders in enumerate(given) for name in orders]:
        before = play.orders
        fewer = tuple([order for order in before[other] if order != name or other == seat])
        play.put_orders((*before[:other], fewer, *before[other + 1 :]))
        if _answerers(play) != shown:
            play.put_orders(before)


def _answerers(play: AnyPlay) -> tuple[object, ...]:
    """Whom the stage asks, and the bots to which seats have left their answers."""
    stand_ins = [play.rules.type.stand_in(play, seat) for seat in range(play.rules.players)]
    if play.guest:
        return stand_ins, _answerers(play.guest)
    return stand_ins, play.step.seats(play) if play.step.seats and not play.result else ()
