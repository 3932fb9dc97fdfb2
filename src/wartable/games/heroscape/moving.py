"""A figure's move with its hazards, and the moves that powers give out of the usual order."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from wartable.core.actions import Action, Done, Place, Seat
from wartable.core.errors import IllegalAction
from wartable.core.messages import Message, message
from wartable.core.procedure import RETURN, STAY, Ask, Call, Do, Flow, Goto, Procedure
from wartable.games.heroscape.actions import Move, Swipe
from wartable.games.heroscape.dice import SKULL, d20, throw
from wartable.games.heroscape.figures import card_of, destroy, named, side_of, turn_up_glyphs, wound
from wartable.games.heroscape.movement import SWING, TUNNEL_RANGE, Gait, Mover, plain_gaits, tunnel_waters
from wartable.games.heroscape.routes import Hazard, Pathfinder
from wartable.games.heroscape.scoring import end_if_beaten
from wartable.games.heroscape.state import NOBODY, Figure, Heroscape
from wartable.games.heroscape.survey import shift, survey
from wartable.hexgrid.grid import NOWHERE, Space

HYPER_SPEED = 5
SURVIVES = {"extreme-fall": 19, "lava": 20}
"""The least d20 that leaves the figure unhurt."""


class Journey(Struct, frozen=True, gc=False):
    """The figure stays where it began until every hazard is behind it."""

    figure: Figure
    move: Move
    path: tuple[Space, ...]
    hazards: tuple[Hazard, ...]
    tunnelled: bool = False


class Dash(Struct, frozen=True):
    figure: Figure
    power: str


def check_move(play: Heroscape, mover: Mover, gaits: list[Gait], move: Move) -> None:
    takeable = move.via == NOWHERE or move.via in mover.treasures
    if takeable and mover.can_reach(gaits, move):
        return
    if len(move.to) != mover.card.hexes:
        raise IllegalAction("refusal.hex.stance", "HS-15")
    if not all(space in mover.terrain.grid.spaces for space in move.to):
        raise IllegalAction("refusal.not-a-choice")
    if not takeable:
        raise IllegalAction("refusal.hex.no-treasure", "HS-29")
    if any(play.state.occupants[space] != NOBODY or space in play.state.shut for space in move.to):
        raise IllegalAction("refusal.hex.occupied", "HS-12")
    if any(space in play.content.terrain.obstacles for space in move.to):
        raise IllegalAction("refusal.hex.obstacle", "HS-12")
    raise IllegalAction("refusal.hex.too-far", "HS-11", name=mover.card.name, move=gaits[0].move)


def set_out(play: Heroscape, mover: Mover, gaits: list[Gait], move: Move) -> Flow:
    """Where nothing is to be rolled or drawn, the figure arrives at once."""
    route = Pathfinder(play, mover).safest(gaits, move)
    journey = Journey(mover.figure, move, route.path, route.hazards, gaits[0].way == "tunnel")
    on_glyph = mover.glyphs & (1 << move.to[0] | 1 << move.to[-1])
    return Call(MOVE, journey) if route.hazards or on_glyph else _arrive(play, journey) or STAY


def _arrive(play: Heroscape, journey: Journey) -> Call | None:
    state, terrain, figure, move = play.state, play.content.terrain, journey.figure, journey.move
    shift(play, figure, move.to)
    moved = named(play, figure)
    moved["figure"], moved["path"] = figure, journey.path
    play.news.append(("event.hex.moved", moved, None))  # `announce` would build it twice more
    if move.via != NOWHERE:
        taken = [treasure.glyph for treasure in state.treasures if treasure.space == move.via]
        play.announce("event.hex.taken", **named(play, figure), glyphs=taken)
        state.treasures = tuple(
            replace(treasure, bearer=figure, space=NOWHERE) if treasure.space == move.via else treasure
            for treasure in state.treasures
        )
    if move.to[0] in terrain.water and not journey.tunnelled:
        card = card_of(play, figure)
        if tunnel_waters(terrain, card).issuperset(move.to):
            return Call(DASH, Dash(figure, "swamp_tunnel" if "swamp_tunnel" in card.has else "water_tunnel"))
    return None


def move_label(play: Heroscape, move: Move) -> Message:
    key = f"action.hex.{'leap' if move.leap else 'move'}{'' if move.via == NOWHERE else '-taking'}"
    return message(key, to=play.content.terrain.name(move.to))


def meant_move(play: Heroscape, figure: Figure, places: Sequence[Place]) -> Move | None:
    spaces = sorted(place for place in places if isinstance(place, int))
    if len(spaces) == 1 and card_of(play, figure).hexes == 2:
        raise IllegalAction("refusal.hex.stance", "HS-15")
    return Move(tuple(spaces)) if spaces else None


class ChooseSwipe(Ask[Heroscape]):
    """An enemy that is left behind may roll one die."""

    name = "hex-swipe"
    takes = (Swipe, Done)
    order = "always-swipe"
    rule = "HS-17"

    def seats(self, play: Heroscape) -> tuple[Seat, ...]:
        hazards = play.locals.hazards
        return (side_of(play, hazards[0].value),) if hazards and hazards[0].kind == "swipe" else ()

    def prompt(self, play: Heroscape, seat: Seat) -> Message:
        swiper = card_of(play, play.locals.hazards[0].value).name
        return message("prompt.hex.swipe", name=card_of(play, play.locals.figure).name, swiper=swiper)

    def choices(self, play: Heroscape, seat: Seat) -> Sequence[Action]:
        return (Done(), Swipe())

    def label(self, play: Heroscape, seat: Seat, action: Action) -> Message:
        return message("action.hex.swipe" if action == Swipe() else "action.hex.let-go")

    def apply(self, play: Heroscape, seat: Seat, action: Action) -> Flow:
        if action == Swipe():
            return None
        play.locals = replace(play.locals, hazards=play.locals.hazards[1:])
        return STAY


class FaceHazard(Do[Heroscape]):
    name = "hex-hazard"

    def run(self, play: Heroscape) -> Flow:
        journey: Journey = play.locals
        if not journey.hazards:
            return None
        figure, hazard = journey.figure, journey.hazards[0]
        play.locals = replace(journey, hazards=journey.hazards[1:])
        side, key = side_of(play, figure), f"event.hex.{hazard.kind}"
        if hazard.kind in SURVIVES:
            roll = d20(play, side)
            play.announce(key, **named(play, figure), roll=roll, needs=SURVIVES[hazard.kind])
            if roll < SURVIVES[hazard.kind]:
                destroy(play, figure, at=hazard.space)
        elif hazard.kind == "fall":
            faces = throw(play, side, hazard.value)
            play.announce(key, **named(play, figure), faces=faces)
            wound(play, figure, faces.count(SKULL), at=hazard.space)
        else:
            faces = throw(play, 1 - side, 1)
            play.announce(key, **named(play, hazard.value), target=card_of(play, figure).name, faces=faces)
            wound(play, figure, faces.count(SKULL), hazard.value, hazard.space)
        end_if_beaten(play)
        return Goto("hex-swipe") if play.state.stances[figure] else RETURN


class Arrive(Do[Heroscape]):
    name = "hex-arrive"

    def run(self, play: Heroscape) -> Flow:
        follows = _arrive(play, play.locals)
        turn_up_glyphs(play)
        return follows


def dasher(play: Heroscape, dash: Dash) -> tuple[Mover, list[Gait]]:
    mover = Mover(play, dash.figure, survey(play))
    if dash.power == "hyper_speed":
        return mover, plain_gaits(mover, HYPER_SPEED)
    if dash.power == "spider_sense":
        return mover, [SWING]
    return mover, [Gait("tunnel", TUNNEL_RANGE, stealth=dash.power == "water_tunnel")]


class ChooseDash(Ask[Heroscape]):
    """One optional move that a power gives (HS-46, HS-47, HS-74)."""

    name = "hex-dash"
    takes = (Move, Done)

    def seats(self, play: Heroscape) -> tuple[Seat, ...]:
        dash = play.locals
        if not dash.power:
            return ()
        mover, gaits = dasher(play, dash)
        return (mover.side,) if mover.destinations(gaits) else ()

    def prompt(self, play: Heroscape, seat: Seat) -> Message:
        return message("prompt.hex.dash", **named(play, play.locals.figure), power=play.locals.power)

    def choices(self, play: Heroscape, seat: Seat) -> Sequence[Action]:
        mover, gaits = dasher(play, play.locals)
        return [*mover.moves(gaits), Done()]

    def check(self, play: Heroscape, seat: Seat, action: Action) -> None:
        if isinstance(action, Move):
            if action.leap:
                raise IllegalAction("refusal.not-a-choice")
            check_move(play, *dasher(play, play.locals), action)

    def label(self, play: Heroscape, seat: Seat, action: Action) -> Message:
        return move_label(play, action) if isinstance(action, Move) else message("action.hex.stay")

    def meant(self, play: Heroscape, seat: Seat, places: Sequence[Place]) -> Action | None:
        return meant_move(play, play.locals.figure, places)

    def apply(self, play: Heroscape, seat: Seat, action: Action) -> Flow:
        dash = play.locals
        play.locals = Dash(dash.figure, "")
        return set_out(play, *dasher(play, dash), action) if isinstance(action, Move) else None


MOVE = Procedure("move", ChooseSwipe(), FaceHazard(), Arrive(), locals=Journey)
DASH = Procedure("dash", ChooseDash(), locals=Dash)
