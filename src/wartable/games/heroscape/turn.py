"""A card's turn (HS-8): the order of its steps, and the powers that take effect between them."""

from typing import ClassVar

from msgspec.structs import replace

from wartable.core.procedure import RETURN, Call, Do, Flow, Goto, Procedure
from wartable.games.heroscape.abilities import ABILITIES, change_sides, is_marro_squad
from wartable.games.heroscape.dice import d20, try_power
from wartable.games.heroscape.figures import (
    fallen,
    named,
    standing,
    unit_card,
    units_of,
)
from wartable.games.heroscape.moving import DASH, Dash
from wartable.games.heroscape.revival import REVIVE, Revival
from wartable.games.heroscape.scoring import end_if_beaten
from wartable.games.heroscape.state import NOBODY, Heroscape, Turn
from wartable.games.heroscape.steps import ChooseAttack, ChooseClosing, ChooseMove, ChooseOpening

AFTER_THE_TURN = frozenset(
    ["hyper_speed", "marro_rebirth", "frenzy"]
    + [power for power, its in ABILITIES.items() if its.moment == "close"]
)
"""A card with none of these powers has no use for the stages after its attacks."""


class Resolve(Do[Heroscape]):
    """Carries out the power that the stage before it chose, and asks that stage again."""

    back: ClassVar[str]

    def run(self, play: Heroscape) -> Flow:
        use = play.locals.using
        if use is None:
            return None
        play.locals = turn = replace(play.locals, using=None, used=(*play.locals.used, use.power))
        figure = standing(play, turn.unit)[0]
        play.announce("event.hex.power", **named(play, figure), power=use.power)
        follows = ABILITIES[use.power].resolve(play, turn, figure, use)
        end_if_beaten(play)
        if not isinstance(follows, Turn):
            return follows or Goto(self.back)
        if play.result:
            return None
        if play.state.units[follows.unit].side != follows.side:
            change_sides(play, follows.unit, follows.side, borrowed=True)
            play.locals = replace(play.locals, borrowed=follows.unit)
        play.announce("event.hex.extra-turn", seat=follows.side, name=unit_card(play, follows.unit).name)
        return Call(TURN, follows)

    def resume(self, play: Heroscape, value: object) -> Flow:
        turn: Turn = play.locals
        if turn.borrowed != NOBODY:
            change_sides(play, turn.borrowed, 1 - turn.side)
            play.locals = replace(turn, borrowed=NOBODY)
        return RETURN if "master_manipulator" in turn.used else Goto(self.back)


class ResolveOpening(Resolve):
    name, back = "hex-opened", "hex-open"


class Muster(Do[Heroscape]):
    """As many figures act as one card has, or as a swarm's roll gives (HS-78)."""

    name = "hex-muster"

    def run(self, play: Heroscape) -> Flow:
        turn: Turn = play.locals
        card, figures = unit_card(play, turn.unit), standing(play, turn.unit)
        quota = card.figures
        if figures and "hive_swarm" in card.has:
            roll = d20(play, turn.side)
            quota = 3 if roll <= 12 else 6 if roll <= 16 else 9
            play.announce("event.hex.swarm", **named(play, figures[0]), roll=roll, count=quota)
        play.locals = replace(turn, quota=quota)
        return None if figures else RETURN


def _rolls_for(play: Heroscape, turn: Turn, power: str, needs: int) -> bool:
    """Whether the card has the power and a figure on the field, and makes the roll."""
    card = unit_card(play, turn.unit)
    can = power in card.has and bool(standing(play, turn.unit))
    return can and try_power(play, turn.side, card.name, power, needs)


class Charge(Do[Heroscape]):
    """After moving, berserkers may all move again (HS-45)."""

    name = "hex-charge"

    def run(self, play: Heroscape) -> Flow:
        turn: Turn = play.locals
        if _rolls_for(play, turn, "berserker_charge", 15):
            play.locals = replace(turn, moved=())
            return Goto("hex-move")
        return None


class ResolveAttackPower(Resolve):
    name, back = "hex-attacked", "hex-attack"

    def run(self, play: Heroscape) -> Flow:
        turn: Turn = play.locals
        if turn.using is None and AFTER_THE_TURN.isdisjoint(unit_card(play, turn.unit).powers):
            return RETURN
        return super().run(play)


class HyperSpeed(Do[Heroscape]):
    """One more move after the turn, unless it had a cosmic blast (HS-46)."""

    name = "hex-speed"

    def run(self, play: Heroscape) -> Flow:
        turn: Turn = play.locals
        if "hyper_speed" not in unit_card(play, turn.unit).has:
            return None
        figures = standing(play, turn.unit)
        blasted = any(shot.weapon == "cosmic_blast" for shot in turn.shots)
        return Call(DASH, Dash(figures[0], "hyper_speed")) if figures and not blasted else None


class Rebirth(Do[Heroscape]):
    """A destroyed figure of a common Marro squad returns beside the Hive (HS-84)."""

    name = "hex-rebirth"

    def run(self, play: Heroscape) -> Flow:
        turn: Turn = play.locals
        card = unit_card(play, turn.unit)
        if "marro_rebirth" not in card.has:
            return None
        own, hive = units_of(play, turn.side), tuple(standing(play, turn.unit))
        squads = tuple(unit for unit in own if is_marro_squad(unit_card(play, unit)) and fallen(play, unit))
        if hive and squads and try_power(play, turn.side, card.name, "marro_rebirth", 13):
            return Call(REVIVE, Revival("marro_rebirth", turn.side, squads, (hive,)))
        return None


class ResolveClosing(Resolve):
    name, back = "hex-closed", "hex-close"


class Frenzy(Do[Heroscape]):
    """Another turn, which may repeat (HS-76)."""

    name = "hex-frenzy"

    def run(self, play: Heroscape) -> Flow:
        turn: Turn = play.locals
        if _rolls_for(play, turn, "frenzy", 16):
            play.locals = Turn(turn.unit, turn.side)
            return Goto("hex-open")
        return None


TURN = Procedure(
    "turn",
    ChooseOpening(),
    ResolveOpening(),
    Muster(),
    ChooseMove(),
    Charge(),
    ChooseAttack(),
    ResolveAttackPower(),
    HyperSpeed(),
    Rebirth(),
    ChooseClosing(),
    ResolveClosing(),
    Frenzy(),
    locals=Turn,
)
