"""Placing armies at the start, and reserves in later rounds (HS-4, HS-5, HS-35)."""

from collections.abc import Sequence
from functools import lru_cache

from msgspec import Struct
from msgspec.structs import replace

from wartable.core.actions import Action, Place, Seat
from wartable.core.errors import IllegalAction
from wartable.core.messages import Message, message
from wartable.core.procedure import RETURN, STAY, Ask, Call, Do, Flow, Goto, Procedure
from wartable.games.heroscape.actions import Choose, Deploy, Lead, Put
from wartable.games.heroscape.bits import Table
from wartable.games.heroscape.cards import Card
from wartable.games.heroscape.draft import roll_off
from wartable.games.heroscape.figures import army, card_of, free, named, stand, unit_card, units_of, waiting
from wartable.games.heroscape.revival import put_label
from wartable.games.heroscape.state import ATTACKER, NOBODY, SIDES, Figure, Heroscape, Side, UnitId, for_side
from wartable.games.heroscape.survey import survey
from wartable.games.heroscape.terrain import Stance, Terrain
from wartable.hexgrid.bits import Bits, members
from wartable.hexgrid.grid import NOWHERE, Space


class Deployment(Struct, frozen=True):
    """A side places one card at a time."""

    side: Side
    unit: UnitId = NOBODY
    placed: tuple[Figure, ...] = ()
    """The figures of that card so far."""
    automatic: bool = False


def is_heat(play: Heroscape) -> bool:
    return bool(play.rules.options["format"] == "heat")


def _open_field(play: Heroscape, side: Side) -> list[Space]:
    """Free spaces without a glyph. Only the defender places in a castle."""
    terrain = play.content.terrain
    barred = {space for space, _ in play.state.glyphs} | (terrain.castle if side == ATTACKER else set())
    return free(play, [space for space in terrain.grid.spaces if space not in barred])


def _in_the_heat(play: Heroscape, at: Deployment) -> list[Stance]:
    """Anywhere that is not adjacent to an enemy, with a squad's figures touching."""
    terrain, stances, card = play.content.terrain, play.state.stances, unit_card(play, at.unit)
    around = terrain.grid.around
    threatened = {
        near
        for enemy in army(play, 1 - at.side)
        for space in stances[enemy]
        for near in around[space]
        if terrain.touch(space, card_of(play, enemy).height, near, card.height)
    }
    spaces = [space for space in _open_field(play, at.side) if space not in threatened]
    found = terrain.stances(spaces, card.hexes, card.height)
    touching = {near for figure in at.placed for space in stances[figure] for near in around[space]}
    return [stance for stance in found if not touching.isdisjoint(stance)] if at.placed else found


def _nearest(play: Heroscape, at: Deployment) -> list[Stance]:
    terrain, card, anchor = play.content.terrain, unit_card(play, at.unit), play.state.anchors[at.side]
    far = terrain.straight[terrain.zones[at.side][0] if anchor == NOWHERE else anchor]
    found = terrain.stances(_open_field(play, at.side), card.hexes, card.height)
    least = min((far[stance[0]] for stance in found), default=0)
    return [stance for stance in found if far[stance[0]] == least]


def _stances_on(terrain: Terrain, spaces: Bits, card: Card) -> list[Stance]:
    spaces &= terrain.roomy[card.height]
    if card.hexes == 1:
        return members(spaces, terrain.singles)
    return sorted(members(terrain.pairs.between(spaces, spaces), terrain.pairs.stances))


def _spots(play: Heroscape, at: Deployment) -> list[Stance]:
    """Where the card's next figure may stand. A card is begun only if there is room for all of it."""
    terrain, card = play.content.terrain, unit_card(play, at.unit)
    zone = terrain.zones[at.side]
    needed = 0 if at.placed else card.hexes * min(card.figures, len(waiting(play, at.unit)))
    if not is_heat(play):
        held = survey(play).held
        room = terrain.zone_bits[at.side] & ~(held[0] | held[1])
        found = _stances_on(terrain, room, card) if room.bit_count() >= needed else []
        return found if found or len(army(play, at.side)) > len(at.placed) else _nearest(play, at)
    if needed and needed + sum(len(play.state.stances[figure]) for figure in army(play, at.side)) > len(zone):
        return []
    return _nearest(play, at) if play.round else _in_the_heat(play, at)


def _reserves(play: Heroscape, side: Side) -> list[UnitId]:
    """The dearest first."""
    state = play.state
    absent = [
        unit
        for unit, stance, hurt in zip(state.unit_of, state.stances, state.wounds, strict=True)
        if not (stance or hurt)
    ]
    units = [unit for unit in sorted(set(absent)) if state.units[unit].side == side]
    return sorted(units, key=lambda unit: -unit_card(play, unit).points)


def _next_card(play: Heroscape, side: Side) -> UnitId:
    return next((unit for unit in _reserves(play, side) if _spots(play, Deployment(side, unit))), NOBODY)


def _put(play: Heroscape, at: Deployment, stance: Stance) -> Deployment:
    state, figure = play.state, waiting(play, at.unit)[0]
    stand(state, figure, stance)
    if state.anchors[at.side] == NOWHERE:
        state.anchors = for_side(state.anchors, at.side, stance[0])
    play.announce("event.hex.placed", **named(play, figure))
    return replace(at, placed=(*at.placed, figure))


@lru_cache(maxsize=256)
def _merits(terrain: Terrain, side: Side, ranged: bool) -> Table[Stance, float]:
    """High, dry, toward the middle, and in Heat of Battle on the side's own half."""
    zones = (terrain.zones[side], terrain.zones[1 - side])
    home, away = (terrain.straight[zone[len(zone) // 2]] for zone in zones)

    def merit(stance: Stance) -> float:
        space = stance[0]
        height = min(terrain.levels[space], 4) - 5 * (space in terrain.lava_fields)
        return height * (1.5 if ranged else 0.5) - home[space] - away[space] / 2

    return Table(merit)


def _best_spot(play: Heroscape, at: Deployment) -> Stance:
    merits = _merits(play.content.terrain, at.side, unit_card(play, at.unit).range > 1)
    return max(_spots(play, at), key=merits.__getitem__)


class NextPlacement(Do[Heroscape]):
    """A side places all that fits, and then the other. At the start of Heat of Battle they alternate."""

    name = "hex-next-card"

    def run(self, play: Heroscape) -> Flow:
        at: Deployment = play.locals
        unfinished = at.placed and len(at.placed) < unit_card(play, at.unit).figures
        if not (unfinished and waiting(play, at.unit) and _spots(play, at)):
            alternates = at.placed and is_heat(play) and not play.round
            order = (1 - at.side, at.side) if alternates else (at.side, 1 - at.side)
            cards = ((side, _next_card(play, side)) for side in order)
            side, unit = next(((side, unit) for side, unit in cards if unit != NOBODY), (at.side, NOBODY))
            if unit == NOBODY:
                return RETURN
            play.locals = at = Deployment(side, unit, automatic=at.automatic and side == at.side)
        if at.automatic:
            play.locals = _put(play, at, _best_spot(play, at))
            return STAY
        return None


class ChoosePlacement(Ask[Heroscape]):
    name = "hex-place"
    takes = (Put, Choose, Deploy)
    order = "deploy-for-me"
    rule = "HS-4"

    def seats(self, play: Heroscape) -> tuple[Seat, ...]:
        return (play.locals.side,)

    def prompt(self, play: Heroscape, seat: Seat) -> Message:
        key = "reserve" if play.round else "heat" if is_heat(play) else "place"
        return message(f"prompt.hex.{key}", name=unit_card(play, play.locals.unit).name)

    def choices(self, play: Heroscape, seat: Seat) -> Sequence[Action]:
        at: Deployment = play.locals
        others = [] if at.placed else [unit for unit in _reserves(play, seat) if unit != at.unit]
        puts = [Put(at.unit, stance) for stance in _spots(play, at)]
        return [*puts, *[Choose(unit) for unit in others if _spots(play, Deployment(seat, unit))], Deploy()]

    def routine(self, play: Heroscape, seat: Seat) -> Action:
        return Deploy()

    def check(self, play: Heroscape, seat: Seat, action: Action) -> None:
        if isinstance(action, Choose):
            super().check(play, seat, action)
        elif isinstance(action, Put) and (
            action.unit != play.locals.unit or action.to not in _spots(play, play.locals)
        ):
            if is_heat(play) and not play.round:
                raise IllegalAction("refusal.hex.heat", "HS-5")
            raise IllegalAction("refusal.hex.zone", self.rule)

    def label(self, play: Heroscape, seat: Seat, action: Action) -> Message:
        if isinstance(action, Choose):
            return message("action.hex.card", name=unit_card(play, action.unit).name)
        return put_label(play, action) if isinstance(action, Put) else message("action.hex.deploy")

    def meant(self, play: Heroscape, seat: Seat, places: Sequence[Place]) -> Action:
        return Put(play.locals.unit, tuple(sorted(place for place in places if isinstance(place, int))))

    def apply(self, play: Heroscape, seat: Seat, action: Action) -> Flow:
        at: Deployment = play.locals
        if isinstance(action, Choose):
            play.locals = Deployment(seat, action.unit)
            return STAY
        if isinstance(action, Put):
            play.locals = _put(play, at, action.to)
        else:
            play.locals = replace(_put(play, at, _best_spot(play, at)), automatic=True)
        return Goto("hex-next-card")


DEPLOY = Procedure("deploy", NextPlacement(), ChoosePlacement(), locals=Deployment)


class PlaceHives(Do[Heroscape]):
    name = "hex-hives"

    def run(self, play: Heroscape) -> Flow:
        for side in SIDES:
            for unit in units_of(play, side):
                if unit_card(play, unit).is_hive:
                    _put(play, Deployment(side, unit), play.content.terrain.hives[side])
        return None


class PlaceArmies(Do[Heroscape]):
    name = "hex-deploy"

    def run(self, play: Heroscape) -> Flow:
        return Call(DEPLOY, Deployment(play.state.first))


class RollForLead(Do[Heroscape]):
    name = "hex-lead-roll"

    def run(self, play: Heroscape) -> Flow:
        if play.content.terms is None:  # a host has drafted, so the opening roll serves
            play.state.first = roll_off(play, "event.hex.start")
        return None


class ChooseLead(Ask[Heroscape]):
    name = "hex-lead"
    takes = (Lead,)
    rule = "HS-5"

    def seats(self, play: Heroscape) -> tuple[Seat, ...]:
        return (play.state.first,)

    def prompt(self, play: Heroscape, seat: Seat) -> Message:
        return message("prompt.hex.lead")

    def choices(self, play: Heroscape, seat: Seat) -> Sequence[Action]:
        return (Lead(seat), Lead(1 - seat))

    def label(self, play: Heroscape, seat: Seat, action: Lead) -> Message:
        return message("action.hex.place-first" if action.side == seat else "action.hex.place-second")

    def apply(self, play: Heroscape, seat: Seat, action: Lead) -> Flow:
        play.state.first = action.side
        return None
