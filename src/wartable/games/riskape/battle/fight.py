"""Who fights a hex battle and where, and the battle itself (RS-14, RS-16, RS-17, RS-21)."""

from collections.abc import Sequence
from typing import Any

from msgspec.structs import replace

from wartable.core.actions import Action, Seat
from wartable.core.errors import IllegalAction
from wartable.core.messages import Message, message
from wartable.core.play import Play
from wartable.core.procedure import STAY, Ask, Flow, Goto, Nest
from wartable.core.rules import Rules
from wartable.core.variant import Query
from wartable.games.heroscape import hosting
from wartable.games.heroscape.hosting import ATTACKER, DEFENDER, OWN_ID, SIDES, Army, Battle, Battlefield
from wartable.games.riskape.battle.engagement import Engagement, Remnant, Way, engagement, with_side
from wartable.games.riskape.state import Campaign
from wartable.territory.world import TerritoryId

THIS_BATTLE, ALL_BATTLES = "bot-fights-this-battle", "bot-fights-all-battles"
BY_HAND = "fight-this-battle-myself"
STALEMATE_MARGIN = 2


class Fight(Action, frozen=True):
    """How a side wants to fight: on screen by hand, by a bot, or with real miniatures."""

    way: Way


class PickField(Action, frozen=True):
    battlefield: str


def stand_in(play: Campaign, seat: Seat) -> str | None:
    """The bot plays a side from the first question to the retreat. An order for this battle comes first."""
    fight, orders = engagement(play), play.orders[seat]
    delegated = THIS_BATTLE in orders or (ALL_BATTLES in orders and BY_HAND not in orders)
    return "normal" if fight and seat in fight.seats and delegated else None


def delegate(play: Campaign, seat: Seat, to_bot: bool) -> None:
    """Leave the battle to a bot, or drop the orders that were for this battle alone."""
    given = {*play.orders[seat]} - {THIS_BATTLE, BY_HAND} | ({THIS_BATTLE} if to_bot else set())
    orders = tuple(name for name in play.rules.type.orders if name in given)
    play.orders = (*play.orders[:seat], orders, *play.orders[seat + 1 :])


class ChooseWay(Ask[Campaign]):
    """Both sides choose at once. A real table takes both."""

    name = "way"
    takes = (Fight,)
    rule = "RS-17"

    def seats(self, play: Campaign) -> tuple[Seat, ...]:
        fight: Engagement = play.locals
        return tuple(seat for seat, way in zip(fight.seats, fight.ways, strict=True) if way is None)

    def prompt(self, play: Campaign, seat: Seat) -> Message:
        return message("prompt.way", target=play.locals.grounds[DEFENDER])

    def choices(self, play: Campaign, seat: Seat) -> Sequence[Action]:
        return (Fight("hand"), Fight("bot"), Fight("table"))

    def label(self, play: Campaign, seat: Seat, action: Fight) -> Message:
        return message(f"action.fight.{action.way}")

    def routine(self, play: Campaign, seat: Seat) -> Action:
        return Fight("hand")

    def apply(self, play: Campaign, seat: Seat, action: Fight) -> Flow:
        fight: Engagement = play.locals
        play.locals = fight = replace(fight, ways=with_side(fight.ways, fight.side(seat), action.way))
        if action.way == "bot":
            delegate(play, seat, to_bot=True)
        if "table" in fight.ways and None not in fight.ways:
            play.announce("event.at-table" if fight.at_table else "event.on-screen")
        return STAY


@Query
def battlefields(play: Campaign, target: TerritoryId) -> list[Battlefield]:
    """The defender's choice, the territory's own kind of land first. Only a Homeland has a castle."""
    content = play.content
    if content.library.battlefields[0].id == OWN_ID:
        return [content.library.battlefields[0]]
    fields = [
        field for field in content.library.battlefields if field.land != "castle" or content.generals[target]
    ]
    return sorted(fields, key=lambda field: (field.land != content.lands[target], field.land != "castle"))


class ChooseField(Ask[Campaign]):
    name = "battlefield"
    takes = (PickField,)
    rule = "RS-16"

    def seats(self, play: Campaign) -> tuple[Seat, ...]:
        return (play.locals.seats[DEFENDER],)

    def prompt(self, play: Campaign, seat: Seat) -> Message:
        return message("prompt.battlefield", target=play.locals.grounds[DEFENDER])

    def choices(self, play: Campaign, seat: Seat) -> Sequence[Action]:
        return [PickField(field.id) for field in battlefields(play, play.locals.grounds[DEFENDER])]

    def label(self, play: Campaign, seat: Seat, action: PickField) -> Message:
        return message("action.pick-field", name=play.content.library.battlefield(action.battlefield).name)

    def check(self, play: Campaign, seat: Seat, action: PickField) -> None:
        if action not in self.choices(play, seat):
            target = play.locals.grounds[DEFENDER]
            raise IllegalAction(
                "refusal.battlefield", battlefields.rule(play, target) or "RS-14", target=target
            )

    def apply(self, play: Campaign, seat: Seat, action: PickField) -> Flow:
        play.locals = replace(play.locals, battlefield=action.battlefield)
        name = play.content.library.battlefield(action.battlefield).name
        play.announce("event.picked-field", seat=seat, name=name)
        return None


@Query
def battle_plan(play: Campaign) -> Battle:
    """The battle as Heroscape is to play it."""
    fight: Engagement = play.locals
    return Battle(
        fight.battlefield,
        Army(fight.army(ATTACKER)),
        Army(fight.army(DEFENDER)),
        "heat" if play.content.terms.battle_format == "heat-of-battle" else "standard",
        margin=STALEMATE_MARGIN,
    )


class FightOnScreen(Nest[Campaign]):
    name = "hex-battle"

    def guest(self, play: Campaign) -> tuple[Rules, Any]:
        return hosting.guest(play.content.library, battle_plan(play))

    def open(self, play: Campaign) -> tuple[Any, tuple[Seat, ...]]:
        return hosting.first_state(play.content.library, battle_plan(play)), play.locals.seats

    def close(self, play: Campaign, guest: Play[Any, Any]) -> Flow:
        outcome = hosting.outcome(guest)
        reports = tuple(
            tuple(
                Remnant(fate.card.name, fate.side, *(fate.points / fate.card.points).as_integer_ratio())
                for fate in outcome.fates
                if fate.drafter == side
            )
            for side in SIDES
        )
        play.locals = replace(play.locals, reports=reports, winner=outcome.winner, ending=outcome.ending)
        return Goto("settle")
