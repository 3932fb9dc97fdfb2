"""The steps of a turn at which a player chooses: powers, moves and attacks. turn.py puts them in order."""

from collections.abc import Sequence
from typing import Any, ClassVar

from msgspec.structs import replace

from wartable.core.actions import Action, Done, Place, Seat
from wartable.core.errors import IllegalAction
from wartable.core.messages import Message, message
from wartable.core.procedure import STAY, Ask, Call, Flow
from wartable.games.heroscape.abilities import Moment, offers
from wartable.games.heroscape.actions import NORMAL, Attack, Door, Drop, Move, Select, Use
from wartable.games.heroscape.attacking import ATTACK, blow_of
from wartable.games.heroscape.figures import (
    beside,
    carried,
    named,
    side_of,
    unit_card,
)
from wartable.games.heroscape.movement import LEAP, Gait, Mover, gaits_of
from wartable.games.heroscape.moving import check_move, meant_move, move_label, set_out
from wartable.games.heroscape.state import DEFENDER, NOBODY, Figure, Heroscape, Shot, Survey, Turn
from wartable.games.heroscape.survey import worked_out_once
from wartable.games.heroscape.weapons import attacks, check_attack, may_act
from wartable.hexgrid.grid import NOWHERE

DONE = Done()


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
        return [*offers(play, play.locals, self.moment), DONE]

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


class ChooseOpening(TurnStage):
    name, moment = "hex-open", "open"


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


def _drop(play: Heroscape, figure: Figure, glyph: str) -> None:
    """A bearer may drop a treasure where it stands, before its first step (HS-29)."""
    state, treasures = play.state, list(play.state.treasures)
    number = [(each.bearer, each.glyph) for each in treasures].index((figure, glyph))
    treasures[number] = replace(treasures[number], bearer=NOBODY, space=state.stances[figure][0])
    state.treasures = tuple(treasures)
    play.announce("event.hex.dropped", **named(play, figure), glyph=glyph)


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
        elif action != DONE:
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
            _drop(play, figure, action.glyph)
            return STAY
        return super().apply(play, seat, action)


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
        return [*attacks(play, turn), *offers(play, turn, self.moment), *doors(play, turn), DONE]

    def check(self, play: Heroscape, seat: Seat, action: Action) -> None:
        if isinstance(action, Attack):
            if action not in attacks(play, play.locals):  # a two-hex figure can be named by either end
                check_attack(play, play.locals, action)
        elif action != DONE:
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


class ChooseClosing(TurnStage):
    name, moment = "hex-close", "close"
