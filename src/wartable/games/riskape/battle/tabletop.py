"""A hex battle played with real miniatures: both sides enter their survivors, and both confirm (RS-17)."""

from collections import Counter
from collections.abc import Sequence
from typing import Any, NamedTuple

from msgspec.structs import replace

from wartable.core.actions import Action, Seat
from wartable.core.errors import IllegalAction
from wartable.core.messages import Message, message
from wartable.core.procedure import STAY, Ask, Do, Flow, Goto
from wartable.games.heroscape.hosting import ATTACKER, DEFENDER, SIDES, Ending
from wartable.games.riskape.battle.engagement import Engagement, Remnant, score, with_side
from wartable.games.riskape.battle.fight import battle_plan
from wartable.games.riskape.state import Campaign


class Report(Action, frozen=True):
    """For each row of the side's army, the figures or the Life left; and the rows that the enemy controls."""

    left: tuple[int, ...]
    captured: tuple[int, ...] = ()


class Confirm(Action, frozen=True):
    """Accept both reports, or have both entered again."""

    agree: bool


class GoOnScreen(Action, frozen=True):
    """Give up the real table, and fight the battle on screen with the same armies."""


class Row(NamedTuple):
    """The copies of a common card share a row. A squad counts figures, and a hero Life."""

    card: str
    copies: int
    each: int
    capturable: bool

    @property
    def most(self) -> int:
        return self.copies * self.each


def rows(play: Campaign, side: int) -> list[Row]:
    found = []
    for name, copies in Counter(play.locals.army(side)).items():
        card = play.content.library.card(name)
        each = card.figures if card.kind == "squad" else card.life
        if card.rarity == "common":
            found.append(Row(name, copies, each, capturable=False))
        else:
            found += [Row(name, 1, each, capturable=not card.is_hive)] * copies
    return found


def _judged(play: Campaign) -> tuple[int, Ending]:
    """The winner by the reports. If both sides have survivors, a limit has ended the battle."""
    attack, defence, plan = score(play, ATTACKER), score(play, DEFENDER), battle_plan(play)
    if not attack or not defence:
        return ATTACKER if attack else DEFENDER, "destroyed"
    if plan.round_limit:
        return ATTACKER if attack > defence else DEFENDER, "round limit"
    return ATTACKER if attack >= plan.margin * defence else DEFENDER, "stalemate"


def _go_on_screen(play: Campaign) -> Flow:
    play.locals = replace(play.locals, ways=("hand", "hand"), reports=(None, None))
    play.announce("event.on-screen")
    return Goto("hex-battle")


class TakeTheField(Do[Campaign]):
    name = "take-the-field"

    def run(self, play: Campaign) -> Flow:
        return Goto("report") if play.locals.at_table else None


class EnterSurvivors(Ask[Campaign]):
    name = "report"
    takes = (Report, GoOnScreen)
    rule = "RS-17"

    def seats(self, play: Campaign) -> tuple[Seat, ...]:
        fight: Engagement = play.locals
        return tuple(fight.seats[side] for side in SIDES if fight.reports[side] is None)

    def choices(self, play: Campaign, seat: Seat) -> Sequence[Action]:
        army = rows(play, play.locals.side(seat))
        return [Report(tuple(row.most for row in army)), GoOnScreen(), Report((0,) * len(army))]

    def label(self, play: Campaign, seat: Seat, action: Any) -> Message | None:
        if isinstance(action, Report):
            return message("action.report.all" if any(action.left) else "action.report.none")
        return None

    def check(self, play: Campaign, seat: Seat, action: Any) -> None:
        if not isinstance(action, Report):
            return
        army = rows(play, play.locals.side(seat))
        if len(action.left) != len(army):
            raise IllegalAction("refusal.report-rows", "RS-17", rows=len(army))
        for row, left in zip(army, action.left, strict=True):
            if not 0 <= left <= row.most:
                raise IllegalAction("refusal.report-left", "RS-17", card=row.card, most=row.most)
        if not all(number in range(len(army)) and army[number].capturable for number in action.captured):
            raise IllegalAction("refusal.report-captured", "HS-81")

    def apply(self, play: Campaign, seat: Seat, action: Any) -> Flow:
        if isinstance(action, GoOnScreen):
            return _go_on_screen(play)
        fight: Engagement = play.locals
        side = fight.side(seat)
        report = tuple(
            Remnant(row.card, 1 - side if number in action.captured else side, action.left[number], row.each)
            for number, row in enumerate(rows(play, side))
        )
        play.locals = replace(fight, reports=with_side(fight.reports, side, report))
        play.announce("event.reported", seat=seat)
        return STAY


class ConfirmSurvivors(Ask[Campaign]):
    name = "confirm"
    takes = (Confirm,)
    rule = "RS-17"

    def seats(self, play: Campaign) -> tuple[Seat, ...]:
        fight: Engagement = play.locals
        return tuple(fight.seats[side] for side in SIDES if not fight.confirmed[side])

    def prompt(self, play: Campaign, seat: Seat) -> Message:
        return message("prompt.confirm", winner=play.locals.seats[_judged(play)[0]])

    def choices(self, play: Campaign, seat: Seat) -> Sequence[Action]:
        return (Confirm(False), Confirm(True))

    def label(self, play: Campaign, seat: Seat, action: Confirm) -> Message:
        return message("action.confirm" if action.agree else "action.dispute")

    def apply(self, play: Campaign, seat: Seat, action: Confirm) -> Flow:
        fight: Engagement = play.locals
        if not action.agree:
            play.locals = replace(fight, reports=(None, None), confirmed=(False, False))
            play.announce("event.disputed", seat=seat)
            return Goto("report")
        winner, ending = _judged(play)
        confirmed = with_side(fight.confirmed, fight.side(seat), True)
        play.locals = replace(fight, confirmed=confirmed, winner=winner, ending=ending)
        return STAY
