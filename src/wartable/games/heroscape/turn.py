"""A card's turn (HS-8): powers that come first, moves, attacks, and powers that follow."""

from collections.abc import Sequence
from typing import Any, ClassVar

from msgspec.structs import replace

from wartable.core.actions import Action, Done, Place, Seat
from wartable.core.errors import IllegalAction
from wartable.core.messages import Message, message
from wartable.core.procedure import RETURN, STAY, Ask, Call, Do, Flow, Goto, Procedure
from wartable.games.heroscape.abilities import ABILITIES, Moment, change_sides, is_marro_squad, offers
from wartable.games.heroscape.actions import NORMAL, Attack, Door, Drop, Move, Select, Use
from wartable.games.heroscape.attacking import ATTACK, blow_of
from wartable.games.heroscape.dice import d20, try_power
from wartable.games.heroscape.figures import (
    beside,
    carried,
    fallen,
    named,
    side_of,
    standing,
    unit_card,
    units_of,
)
from wartable.games.heroscape.movement import LEAP, Gait, Mover, gaits_of
from wartable.games.heroscape.moving import DASH, Dash, check_move, meant_move, move_label, set_out
from wartable.games.heroscape.revival import REVIVE, Revival
from wartable.games.heroscape.scoring import end_if_beaten
from wartable.games.heroscape.state import DEFENDER, NOBODY, Figure, Heroscape, Shot, Survey, Turn
from wartable.games.heroscape.survey import worked_out_once
from wartable.games.heroscape.weapons import attacks, check_attack, may_act
from wartable.hexgrid.grid import NOWHERE

DONE = Done()
AFTER_THE_TURN = frozenset(
    ["hyper_speed", "marro_rebirth", "frenzy"]
    + [power for power, its in ABILITIES.items() if its.moment == "close"]
)
"""A card with none of these powers has no use for the stages after its attacks."""


def doors(play: Heroscape, turn: Turn) -> list[Door]:
    """The defender may open or shut an empty doorway beside one of its figures (HS-32)."""
    terrain, state = play.content.terrain, play.state
    if not terrain.doors or turn.side != DEFENDER:
        return []
    return [
        Door(door)
        for door, wounds in zip(terrain.doors, state.door_wounds, strict=True)
        if wounds < terrain.house.door_life
        and state.occupants[door] == NOBODY
        and any(side_of(play, each) == DEFENDER for each in beside(play, (door,), terrain.headroom[door]))
    ]


def _joined(figures: tuple[Figure, ...], figure: Figure) -> tuple[Figure, ...]:
    return figures if figure in figures else (*figures, figure)


class TurnStage(Ask[Heroscape]):
    """What the steps of a turn share: powers, doors, and the words for them."""

    rule = "HS-8"
    moment: ClassVar[Moment]
    takes: tuple[type[Action], ...] = (Use, Done)

    def seats(self, play: Heroscape) -> tuple[Seat, ...]:
        return (play.locals.side,) if offers(play, play.locals, self.moment) else ()

    def prompt(self, play: Heroscape, seat: Seat) -> Message:
        return message(f"prompt.hex.{self.moment}", name=unit_card(play, play.locals.unit).name)

    def choices(self, play: Heroscape, seat: Seat) -> Sequence[Action]:
        return [*offers(play, play.locals, self.moment), Done()]

    def label(self, play: Heroscape, seat: Seat, action: Action) -> Message:
        state = play.state
        if isinstance(action, Door):
            return message("action.hex.open" if action.space in state.shut else "action.hex.shut")
        if not isinstance(action, Use):
            return message(f"action.hex.done.{self.name}")
        if action.unit != NOBODY:
            return message("action.hex.lend", power=action.power, name=unit_card(play, action.unit).name)
        if action.target != NOWHERE:
            return message(
                "action.hex.use-on", power=action.power, **named(play, state.occupants[action.target])
            )
        return message(
            "action.hex.dust" if action.power == "dust_of_death" else "action.hex.use", power=action.power
        )

    def apply(self, play: Heroscape, seat: Seat, action: Action) -> Flow:
        state = play.state
        if isinstance(action, Door):
            opens = action.space in state.shut
            state.shut = tuple(sorted(set(state.shut) ^ {action.space}))
            play.announce("event.hex.door-opened" if opens else "event.hex.door-shut", seat=seat)
            return STAY
        if isinstance(action, Use):
            play.locals = replace(play.locals, using=action)
        return None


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


class ChooseOpening(TurnStage):
    name, moment = "hex-open", "open"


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


def movers(play: Heroscape, turn: Turn) -> list[Figure]:
    """The figures that may still move. The first is the selected one."""
    if len(turn.moved) >= turn.quota or not unit_card(play, turn.unit).move:
        return []
    figures = may_act(play, turn)
    for figure in turn.moved:
        if figure in figures:
            figures.remove(figure)
    if turn.selected in figures:
        figures.remove(turn.selected)
        figures.insert(0, turn.selected)
    return figures


def turn_gaits(play: Heroscape, turn: Turn, mover: Mover) -> list[Gait]:
    return gaits_of(play, mover, 0 if "bonding" in turn.used else mover.card.unbonded_move)


@worked_out_once
def selected(play: Heroscape, turn: Turn, seen: Survey) -> tuple[Mover, list[Gait], list[Figure]]:
    """The figure that is about to move, its gaits, and the others that still may."""
    others = movers(play, turn)
    mover = Mover(play, others.pop(0), seen)
    return mover, turn_gaits(play, turn, mover), others


class ChooseMove(TurnStage):
    name = "hex-move"
    takes = (Move, Select, Drop, Door, Done)
    rule = "HS-11"

    def seats(self, play: Heroscape) -> tuple[Seat, ...]:
        turn: Turn = play.locals
        return (turn.side,) if len(turn.moved) < turn.quota and movers(play, turn) else ()

    def prompt(self, play: Heroscape, seat: Seat) -> Message:
        turn, figures = play.locals, movers(play, play.locals)
        left = min(len(figures), turn.quota - len(turn.moved))
        key = "prompt.hex.move" if len(figures) == 1 else "prompt.hex.move-squad"
        return message(key, **named(play, figures[0]), left=left)

    def choices(self, play: Heroscape, seat: Seat) -> Sequence[Action]:
        turn = play.locals
        mover, gaits, others = selected(play, turn)
        state = play.state
        found: list[Any] = mover.moves(gaits)
        if "super_leap" in mover.powers:
            found += mover.moves([LEAP], leap=True)
        for other in others:
            found.append(Select(state.stances[other][0]))
        if state.treasures:
            found += map(Drop, dict.fromkeys(carried(play, mover.figure)))
        if mover.terrain.doors:
            found += doors(play, turn)
        found.append(DONE)
        return found

    def check(self, play: Heroscape, seat: Seat, action: Action) -> None:
        mover, gaits, others = selected(play, play.locals)
        if type(action) is Move:
            if action.leap and "super_leap" not in mover.powers:
                raise IllegalAction("refusal.not-a-choice", "HS-37")
            check_move(play, mover, [LEAP] if action.leap else gaits, action)
        elif isinstance(action, Select):
            if all(action.space not in play.state.stances[other] for other in others):
                raise IllegalAction("refusal.hex.not-moving", "HS-8")
        elif action != Done():
            super().check(play, seat, action)

    def label(self, play: Heroscape, seat: Seat, action: Action) -> Message:
        if isinstance(action, Move):
            return move_label(play, action)
        if isinstance(action, Select):
            return message("action.hex.select", **named(play, play.state.occupants[action.space]))
        if isinstance(action, Drop):
            return message("action.hex.drop", glyph=action.glyph)
        return super().label(play, seat, action)

    def meant(self, play: Heroscape, seat: Seat, places: Sequence[Place]) -> Action | None:
        last = places[-1] if places else None
        occupants = play.state.occupants
        if isinstance(last, int) and last in range(len(occupants)) and occupants[last] != NOBODY:
            if side_of(play, occupants[last]) != seat:
                raise IllegalAction("refusal.hex.move-first", "HS-8")
            return Select(last)
        return meant_move(play, movers(play, play.locals)[0], places)

    def apply(self, play: Heroscape, seat: Seat, action: Action) -> Flow:
        state, turn = play.state, play.locals
        mover, gaits, _ = selected(play, turn)
        figure = mover.figure
        if type(action) is Move:
            used = (*turn.used, "super_leap") if action.leap else turn.used
            play.locals = replace(
                turn, moved=(*turn.moved, figure), active=_joined(turn.active, figure), used=used
            )
            return set_out(play, mover, [LEAP] if action.leap else gaits, action)
        if isinstance(action, Select):
            play.locals = replace(turn, selected=state.occupants[action.space])
            return STAY
        if isinstance(action, Drop):
            treasures = list(state.treasures)
            number = [(each.bearer, each.glyph) for each in treasures].index((figure, action.glyph))
            treasures[number] = replace(treasures[number], bearer=NOBODY, space=state.stances[figure][0])
            state.treasures = tuple(treasures)
            play.announce("event.hex.dropped", **named(play, figure), glyph=action.glyph)
            return STAY
        return super().apply(play, seat, action)


class Charge(Do[Heroscape]):
    """HS-45."""

    name = "hex-charge"

    def run(self, play: Heroscape) -> Flow:
        turn: Turn = play.locals
        card = unit_card(play, turn.unit)
        charges = "berserker_charge" in card.has and standing(play, turn.unit)
        if charges and try_power(play, turn.side, card.name, "berserker_charge", 15):
            play.locals = replace(turn, moved=())
            return Goto("hex-move")
        return None


class ChooseAttack(TurnStage):
    name, moment = "hex-attack", "attack"
    takes = (Attack, Use, Door, Done)
    rule = "HS-20"

    def seats(self, play: Heroscape) -> tuple[Seat, ...]:
        turn = play.locals
        can = attacks(play, turn) or offers(play, turn, self.moment) or doors(play, turn)
        return (turn.side,) if can else ()

    def choices(self, play: Heroscape, seat: Seat) -> Sequence[Action]:
        turn = play.locals
        return [*attacks(play, turn), *offers(play, turn, self.moment), *doors(play, turn), Done()]

    def check(self, play: Heroscape, seat: Seat, action: Action) -> None:
        if isinstance(action, Attack):
            if action not in attacks(play, play.locals):  # a two-hex figure can be named by either end
                check_attack(play, play.locals, action)
        elif action != Done():
            super().check(play, seat, action)

    def label(self, play: Heroscape, seat: Seat, action: Action) -> Message:
        if not isinstance(action, Attack):
            return super().label(play, seat, action)
        if action.target == NOWHERE:
            return message("action.hex.use", power=action.weapon)
        key = "action.hex.attack" if action.weapon == NORMAL else "action.hex.special"
        return message(key, power=action.weapon, at=play.content.terrain.names[action.target])

    def meant(self, play: Heroscape, seat: Seat, places: Sequence[Place]) -> Action | None:
        spaces = [place for place in places if isinstance(place, int)]
        if len(spaces) == 2:
            return Attack(spaces[0], spaces[1])
        raise IllegalAction("refusal.hex.no-attack", self.rule)

    def apply(self, play: Heroscape, seat: Seat, action: Action) -> Flow:
        if not isinstance(action, Attack):
            return super().apply(play, seat, action)
        turn = play.locals
        blow = blow_of(play, turn, action)
        shot = Shot(blow.figure, blow.weapon, play.state.occupants[blow.targets[0]])
        play.locals = replace(turn, shots=(*turn.shots, shot), active=_joined(turn.active, blow.figure))
        return Call(ATTACK, blow)


class ResolveAttackPower(Resolve):
    name, back = "hex-attacked", "hex-attack"

    def run(self, play: Heroscape) -> Flow:
        turn: Turn = play.locals
        if turn.using is None and AFTER_THE_TURN.isdisjoint(unit_card(play, turn.unit).powers):
            return RETURN
        return super().run(play)


class HyperSpeed(Do[Heroscape]):
    """HS-46."""

    name = "hex-speed"

    def run(self, play: Heroscape) -> Flow:
        turn: Turn = play.locals
        if "hyper_speed" not in unit_card(play, turn.unit).has:
            return None
        figures, blasted = (
            standing(play, turn.unit),
            any(shot.weapon == "cosmic_blast" for shot in turn.shots),
        )
        return Call(DASH, Dash(figures[0], "hyper_speed")) if figures and not blasted else None


class Rebirth(Do[Heroscape]):
    """HS-84."""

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


class ChooseClosing(TurnStage):
    name, moment = "hex-close", "close"


class ResolveClosing(Resolve):
    name, back = "hex-closed", "hex-close"


class Frenzy(Do[Heroscape]):
    """HS-76."""

    name = "hex-frenzy"

    def run(self, play: Heroscape) -> Flow:
        turn: Turn = play.locals
        card = unit_card(play, turn.unit)
        if (
            "frenzy" in card.has
            and standing(play, turn.unit)
            and try_power(play, turn.side, card.name, "frenzy", 16)
        ):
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
