"""Where a figure can move (HS-11 to HS-19, HS-33 to HS-47). routes.py finds the way there."""

from collections.abc import Sequence
from functools import lru_cache, partial
from math import inf
from typing import Literal

from msgspec import Struct

from wartable.games.heroscape.actions import Move
from wartable.games.heroscape.bits import Table, bits, few_members
from wartable.games.heroscape.cards import Card
from wartable.games.heroscape.figures import adjacent, card_of, engaged, holds, powers_of, side_of
from wartable.games.heroscape.footing import Flood, Footing, brinks, build_from, footing
from wartable.games.heroscape.state import Figure, Heroscape, Survey
from wartable.games.heroscape.terrain import Stance, Terrain
from wartable.hexgrid.bits import Bits, members
from wartable.hexgrid.grid import NOWHERE, Space

ROAD_BONUS = 3
TUNNEL_RANGE = 5
GRAPPLE_LEVELS = 25


class Gait(Struct, frozen=True, gc=False, cache_hash=True):
    """One way to move. A `hop` is by ladder or grapple gun."""

    way: Literal["walk", "road", "fly", "hop", "tunnel"]
    move: int
    stealth: bool = False
    levels: float = inf


SWING = Gait("fly", 4, stealth=True, levels=40)
LEAP = Gait("fly", 10, levels=50)
HOP = Gait("hop", 1)


@lru_cache(maxsize=128)
def _numbered_moves(terrain: Terrain, hexes: int) -> tuple[list[Move], dict[Stance, int]]:
    stances = terrain.singles if hexes == 1 else terrain.pairs.stances
    return list(map(Move, stances)), {stance: number for number, stance in enumerate(stances)}


@lru_cache(maxsize=1024)
def _between(terrain: Terrain, lowest: float, highest: float) -> Bits:
    return bits([space for space, level in enumerate(terrain.levels) if lowest <= level <= highest])


def tunnel_waters(terrain: Terrain, card: Card) -> frozenset[Space]:
    """The water through which it can tunnel."""
    if "swamp_tunnel" in card.has:
        return frozenset(space for space in terrain.water if terrain.grounds[space] == "swamp-water")
    return terrain.water if "water_tunnel" in card.has else frozenset()


class Body:
    """What holds for a kind of figure on a terrain, wherever it stands."""

    def __init__(self, terrain: Terrain, height: int, hexes: int, powers: frozenset[str]) -> None:
        self.build = build_from(height, hexes, powers)
        self.moves, self.numbers = _numbered_moves(terrain, hexes)
        self.brinks = brinks(terrain, self.build.climb)
        self.footings = Table(partial(footing, terrain, self.build))
        """By whether it keeps to roads."""


_body = lru_cache(maxsize=1024)(Body)


class Mover:
    """One figure in one position. What it finds are stances as bits, numbered as `Terrain` does."""

    def __init__(self, play: Heroscape, figure: Figure, seen: Survey) -> None:
        state, content = play.state, play.content
        unit = state.units[state.unit_of[figure]]
        self.figure, self.side = figure, unit.side
        self.here = here = state.stances[figure]
        self.terrain = terrain = content.terrain
        self.card = card = content.cards[unit.card]
        self.powers = powers = powers_of(play, figure) if state.treasures else card.has
        self.body = _body(terrain, card.height, card.hexes, powers)
        self.start = 1 << here[0] if len(here) == 1 else 1 << here[0] | 1 << here[-1]
        friends, foes = seen.held[unit.side] ^ self.start, seen.held[1 - unit.side]
        self.front = terrain.next_to[foes]
        """The spaces next to an enemy."""
        self.barred = bits(state.shut) if state.shut else 0
        """Enemies, engaged friends and shut doors."""
        self.vacant = terrain.everywhere ^ (friends | foes | self.barred)
        if "ghost_walk" not in powers:
            self.barred |= foes
            if pressed := friends & self.front:
                for friend in few_members(pressed, state.occupants):
                    if engaged(play, friend):
                        self.barred |= bits(state.stances[friend])
        self.glyphs = seen.glyphs
        """A glyph ends the move."""
        self.on_glyphs = friends & seen.glyphs
        """Those on which its friends stand."""
        self.treasures: Sequence[Space] = ()
        """Where those lie that it could carry (HS-29)."""
        if state.treasures and card.is_unique_hero:
            self.treasures = sorted({treasure.space for treasure in state.treasures} - {NOWHERE})
        self._walks: dict[Gait, tuple[Footing, Flood]] = {}
        self._landings: dict[tuple[Gait, Space], Bits] = {}

    def walk(self, gait: Gait) -> tuple[Footing, Flood]:
        if (known := self._walks.get(gait)) is None:
            steps = self.body.footings[gait.way == "road"]
            flood = steps.flood(self.start, gait.move, self.barred, steps.halts | self.glyphs)
            self._walks[gait] = known = (steps, flood)
        return known

    def _flood_ends(self, flood: Flood, gait: Gait) -> Bits:
        if self.card.hexes == 1:
            return flood.reached & self.vacant
        leads = self.vacant & self.terrain.roomy[self.card.height]
        if gait.way == "road":
            leads &= self.terrain.roads
        return self.terrain.pairs.between(flood.trails & self.vacant, leads)

    def _flight_ends(self, starts: Stance, move: int, levels: float, allowed: Bits = -1) -> Bits:
        terrain, level = self.terrain, self.terrain.levels[starts[0]]
        allowed &= (
            self.vacant & terrain.roomy[self.card.height] & _between(terrain, level - levels, level + levels)
        )
        if self.card.hexes == 1:
            return terrain.within(starts, move) & allowed
        return terrain.pairs.between(terrain.within(starts, move - 1) & allowed, allowed)

    def _hop_ends(self) -> Bits:
        terrain, card, here = self.terrain, self.card, self.here[0]
        found = [] if card.is_big else [ends[ends[0] == here] for ends in terrain.ladders if here in ends]
        if "grapple_gun" in card.has:
            rises = [
                (near, terrain.levels[near] - terrain.levels[here]) for near in terrain.grid.around[here]
            ]
            found += [near for near, rise in rises if 0 < rise <= GRAPPLE_LEVELS]
        ends = bits(found) & self.vacant & terrain.roomy[card.height]
        return ends if card.hexes == 1 else terrain.pairs.between(ends, ends)

    def _ends(self, gait: Gait) -> Bits:
        if gait.way in ("walk", "road"):
            return self._flood_ends(self.walk(gait)[1], gait)
        if gait.way == "fly":
            return self._flight_ends(self.here, gait.move, gait.levels)
        if gait.way == "hop":
            return self._hop_ends()
        return self._flight_ends(self.here, gait.move, 0, bits(tunnel_waters(self.terrain, self.card)))

    def _ends_beyond(self, gait: Gait, via: Space) -> Bits:
        """Where the rest of the Move leads from a space that it passes."""
        if gait.way == "fly":
            left = gait.move - min(self.terrain.round_gaps[via][space] for space in self.here)
            return self._flight_ends((via,), left, gait.levels) if left > 0 else 0
        if gait.way not in ("walk", "road"):
            return 0
        steps, flood = self.walk(gait)
        if not flood.trails >> via & 1:
            return 0
        beyond = steps.flood(1 << via, gait.move - (flood.cost(via) or 0), self.barred, flood.halts)
        return self._flood_ends(beyond, gait)

    def landings(self, gait: Gait, via: Space = NOWHERE) -> Bits:
        """The empty stances to which the gait leads, by way of that space if one is given."""
        if (found := self._landings.get((gait, via))) is None:
            found = self._ends(gait)
            if via != NOWHERE:
                on_it = 1 << via if self.card.hexes == 1 else self.terrain.pairs.between(1 << via, -1)
                found = found & on_it | self._ends_beyond(gait, via)
            self._landings[gait, via] = found = found & ~(1 << self.body.numbers[self.here])
        return found

    def destinations(self, gaits: list[Gait], via: Space = NOWHERE) -> Bits:
        found, flies = 0, gaits[0].way == "fly"
        for gait in gaits:
            if not (flies and gait.way == "walk"):  # wings go wherever legs do
                found |= self.landings(gait, via)
        return found

    def can_reach(self, gaits: list[Gait], move: Move) -> bool:
        if (number := self.body.numbers.get(move.to)) is not None:
            for gait in gaits:
                if self.landings(gait, move.via) >> number & 1:
                    return True
        return False

    def moves(self, gaits: list[Gait], leap: bool = False) -> list[Move]:
        every = self.body.moves
        if len(gaits) == 1 and gaits[0].way == "walk" and len(self.here) == 1:  # the commonest
            found = members(self.walk(gaits[0])[1].reached & self.vacant ^ self.start, every)
        else:
            found = members(self.destinations(gaits), every)
        if leap:
            found = [Move(move.to, leap) for move in found]
        for via in self.treasures:
            found += [Move(move.to, leap, via) for move in members(self.destinations(gaits, via), every)]
        return found


@lru_cache(maxsize=1024)
def _plain_gaits(powers: frozenset[str], move: int, on_road: bool) -> list[Gait]:
    gaits = [Gait("walk", move)]
    if "flying" in powers or "stealth_flying" in powers:
        gaits.insert(0, Gait("fly", move, stealth="stealth_flying" in powers))
    if on_road:
        gaits.append(Gait("road", move + ROAD_BONUS))
    return gaits


def plain_gaits(mover: Mover, move: int) -> list[Gait]:
    """The ways to spend so much Move. The list is shared, so it is never changed."""
    return _plain_gaits(mover.powers, move, mover.start & mover.terrain.roads == mover.start)


def gaits_of(play: Heroscape, mover: Mover, bonus: int = 0) -> list[Gait]:
    """The ways to take its move in a turn, but for a leap, which costs it attack dice."""
    powers, side = mover.powers, mover.side
    if (
        mover.on_glyphs
        and holds(play, side, "valda")
        and all((space, "valda") not in play.state.glyphs for space in mover.here)
    ):
        bonus += 2
    if "tricky_speed" in powers:
        friends = [other for other in adjacent(play, mover.figure) if side_of(play, other) == side]
        bonus += 4 * any("tricky" in card_of(play, friend).traits for friend in friends)
    gaits = plain_gaits(mover, mover.card.move + bonus)
    if "swing_line" in powers:
        gaits = [*gaits, SWING]
    if mover.terrain.ladders or "grapple_gun" in powers:
        gaits = [*gaits, HOP]
    return gaits
