"""Steps 2 to 8 in one visit, for play by post (OP-76 to OP-78)."""

from collections.abc import Sequence
from typing import Any

from wartable.core.actions import Action, Done, Place, Seat
from wartable.core.errors import IllegalAction
from wartable.core.messages import Message, message
from wartable.core.procedure import STAY, Do, Flow
from wartable.core.variant import Variant
from wartable.games.oil.actions import Build, Feed, Weapon
from wartable.games.oil.board import ARMIES, OIL
from wartable.games.oil.diplomacy import Conference, Diplomacy, conclude
from wartable.games.oil.economy import feed
from wartable.games.oil.nuclear import (
    PER_ARMY,
    REGULAR_ARMIES,
    affordable,
    batches,
    build,
    price,
    sites,
    weapons_are_due,
)
from wartable.games.oil.procedures import TURN
from wartable.games.oil.stances import TAKE_STANCE
from wartable.games.oil.state import DONE, OUTPUT, Oil, makers, playing, without
from wartable.games.oil.talks import TALK
from wartable.territory.state import check_known


def planned_builds(play: Oil, seat: Seat) -> list[Build]:
    return [order for by, order in play.state.planned if by == seat]


def planned(play: Oil, seat: Seat, weapon: Weapon) -> int:
    return sum(order.amount for order in planned_builds(play, seat) if order.weapon == weapon)


def _orderable(play: Oil, seat: Seat, weapon: Weapon) -> int:
    """How many more the seat could afford in step 6, if all of its army territories are fed."""
    if not weapons_are_due(play):
        return 0
    surplus = max(0, OUTPUT * len(makers(play, seat, ARMIES)) - REGULAR_ARMIES)
    spent = sum(price(kind, planned(play, seat, kind)) for kind in PER_ARMY)
    return -planned(play, seat, weapon) % PER_ARMY[weapon] + PER_ARMY[weapon] * (surplus - spent)


def _other_feeding(play: Oil, seat: Seat) -> list[Feed]:
    """The choice that is not in force, for a player who has both kinds. A trade may yet leave him short."""
    if not makers(play, seat, OIL) or not makers(play, seat, ARMIES):
        return []
    return [Feed(ARMIES if seat in play.state.oil_first else OIL)]


class GiveOrders(Conference):
    """All trade, agree on treaties, and say who eats first and what to build."""

    name = "orders"
    takes = (Feed, Build, Done)
    allows = (Diplomacy("ahead"), TAKE_STANCE, TALK)
    rule = "OP-76"

    def prompt(self, play: Oil, seat: Seat) -> Message:
        asked = super().prompt(play, seat)
        armed = any(_orderable(play, seat, weapon) for weapon in PER_ARMY)
        return message("prompt.orders.armed") if armed and asked.key == "prompt.orders" else asked

    def choices(self, play: Oil, seat: Seat) -> Sequence[Action]:
        return [*_other_feeding(play, seat), *batches(play, seat, _orderable), DONE]

    def amounts(self, play: Oil, seat: Seat, action: Any) -> range | None:
        return range(1, _orderable(play, seat, action.weapon) + 1) if isinstance(action, Build) else None

    def check(self, play: Oil, seat: Seat, action: Any) -> None:
        if isinstance(action, Build):
            most = _orderable(play, seat, action.weapon)
            if not 1 <= action.amount <= most:
                raise IllegalAction("refusal.build-amount", "OP-78", most=most)
            if action.territory not in sites(play, seat):
                raise IllegalAction("refusal.build-site", "OP-64")
        elif action not in self.choices(play, seat):
            raise IllegalAction("refusal.feed", "OP-78")

    def meant(self, play: Oil, seat: Seat, places: Sequence[Place]) -> Action | None:
        return Build(check_known(play, places[0]), "icbms", 1) if weapons_are_due(play) else None

    def apply(self, play: Oil, seat: Seat, action: Any) -> Flow:
        state = play.state
        if isinstance(action, Build):
            state.planned += ((seat, action),)
        elif isinstance(action, Feed):
            others = without(state.oil_first, seat)
            state.oil_first = (*others, seat) if action.first == OIL else others
        else:
            return super().apply(play, seat, action)
        return STAY


class FeedAsOrdered(Do[Oil]):
    name = "hunger"

    def run(self, play: Oil) -> Flow:
        for seat, short in enumerate(play.state.short):
            if short:
                feed(play, seat, OIL if seat in play.state.oil_first else ARMIES)
        return None


class BuildAsOrdered(Do[Oil]):
    """In the order given, and as far as the player can now afford."""

    name = "open-builds"

    def run(self, play: Oil) -> Flow:
        for seat in playing(play):
            for order in planned_builds(play, seat):
                count = min(order.amount, affordable(play, seat, order.weapon))
                if count:
                    build(play, seat, Build(order.territory, order.weapon, count))
                if count < order.amount:
                    play.tell([seat], "event.unbuilt", territory=order.territory, weapon=order.weapon)
        play.state.planned = ()
        return None


class SignAsAgreed(Do[Oil]):
    """The oldest first. One that no longer fits, such as a second alliance, lapses."""

    name = "open-agreements"

    def run(self, play: Oil) -> Flow:
        agreed, play.state.agreed = play.state.agreed, ()
        for proposal in agreed:
            conclude(play, proposal)
        return None


class CallNobody(Do[Oil]):
    """In place of the stage that would call everybody to a step."""

    def __init__(self, name: str) -> None:
        self.name = name

    def run(self, play: Oil) -> Flow:
        return None


AHEAD = Variant("orders ahead")
AHEAD.before(TURN, "food-trades", GiveOrders())
AHEAD.replace(TURN, FeedAsOrdered())
AHEAD.replace(TURN, CallNobody("open-goods-trades"))
AHEAD.replace(TURN, BuildAsOrdered())
AHEAD.replace(TURN, CallNobody("open-talks"))
AHEAD.replace(TURN, SignAsAgreed())
