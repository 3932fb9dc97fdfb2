"""How a bot picks a place for a figure: it weighs every space roughly, and the best few by the rules."""

from functools import cached_property, lru_cache

import numpy as np
from msgspec import Struct

from wartable.games.heroscape.actions import Move
from wartable.games.heroscape.atlas import FARTHEST, RISES, Array, Atlas, atlas_of
from wartable.games.heroscape.cards import Card
from wartable.games.heroscape.duels import DOOR_WOUND, Sizing, at_face_value, duel
from wartable.games.heroscape.figures import army, card_of, side_of, stand
from wartable.games.heroscape.movement import LEAP, Gait, Mover
from wartable.games.heroscape.routes import Pathfinder
from wartable.games.heroscape.sight import distance
from wartable.games.heroscape.state import ATTACKER, NOBODY, Figure, Heroscape, Turn
from wartable.games.heroscape.survey import survey
from wartable.games.heroscape.terrain import Stance
from wartable.games.heroscape.weapons import attacks_by, weapons_of
from wartable.hexgrid.grid import NOWHERE, Space

SHORTLIST = 10
"""How many places at most get a close look."""
GLYPH = 5.0
TREASURE = 12.0
GRAIN = 64
AFTER_A_LEAP = 0.5
"""What is left of an attack's value."""


@lru_cache(maxsize=64)
def _approach(atlas: Atlas, card: Card, enemies: tuple[tuple[Space, int], ...]) -> Array:
    terrain = atlas.terrain
    goals = [
        near
        for space, height in enemies
        for near in terrain.grid.around[space]
        if terrain.touch(space, height, near, card.height)
    ]
    return atlas.walks_to(card, goals or [space for space, _ in enemies])


def approach(play: Heroscape, card: Card, foes: list[Figure]) -> Array:
    """For each space, the Move that it takes to stand beside one of these."""
    stances = play.state.stances
    marks = tuple([(space, card_of(play, foe).height) for foe in foes for space in stances[foe]])
    return _approach(atlas_of(play.content.terrain), card, marks)


@lru_cache(maxsize=64)
def way_to_walls(atlas: Atlas, card: Card) -> Array:
    terrain = atlas.terrain
    walls = [space for space in sorted(terrain.castle) if terrain.grounds[space] == "wall"]
    return atlas.walks_to(card, walls or sorted(terrain.castle))


class Plan(Struct, frozen=True):
    """A figure's move, or none, and the enemy that it would then attack."""

    move: Move | None
    value: float
    target: Figure


class Scout:
    """Weighs the places for figures like this one, as `normal` does. It moves one about, and puts it back."""

    minds_hazards = 0.5
    """The wounds that it expects from a die."""

    def __init__(
        self, play: Heroscape, figure: Figure, turn: Turn | None, sized: Sizing | None = None
    ) -> None:
        """Without a turn, no attack will follow."""
        self.play, self.figure, self.turn, self.side = play, figure, turn, side_of(play, figure)
        self.atlas, self.seen = atlas_of(play.content.terrain), survey(play)
        self.sized = sized = sized or at_face_value(play)
        self.own = sized(figure)
        self.card, self.range = self.own.card, max([weapon.range for weapon in weapons_of(play, figure)])
        self.quiet = max(0, play.round - play.state.last_wound - 1)
        """The rounds for which nothing has happened."""
        self.foes = army(play, 1 - self.side)
        stances = play.state.stances
        self.parts = [foe for foe in self.foes for _ in stances[foe]]
        """A foe for each space that one covers, as in `spaces`. Tables of foes have a row for each."""
        self.spaces = [space for foe in self.foes for space in stances[foe]]
        self.gains: Array = np.zeros(len(self.atlas.levels), dtype=np.float32)
        """For each space, roughly what an attack from it is worth."""
        if self.foes:
            self.enemies = list(map(sized, self.parts))
            self.duels = np.array([duel(self.own, enemy) for enemy in self.enemies])
            self.angles = self.atlas.angles_on[self.spaces]
            self.gains = self._gains() if turn else self.gains

    @cached_property
    def ground(self) -> Array:
        """What each space is worth in itself. It is rounded, so that ties are the same on every processor."""
        return np.asarray(np.round(self.weigh_ground() * GRAIN) / GRAIN if self.foes else 0 * self.gains)

    def _gains(self) -> Array:
        """An engaged figure may attack only those next to it."""
        blows = looked_up(self.duels, self.angles)
        close = self.angles < 2 * RISES
        return np.asarray(np.where(close.any(axis=0), (blows * close).max(axis=0), blows.max(axis=0)))

    def mans_the_walls(self) -> bool:
        """A defender that can shoot does so until the castle is entered."""
        castle = self.atlas.terrain.castle
        inside = self.play.state.stances[self.figure][0] in castle and self.side != ATTACKER
        return inside and self.range > 1 and castle.isdisjoint(self.spaces)

    def weigh_ground(self) -> Array:
        atlas, own = self.atlas, self.own
        reach = np.array([enemy.card.range for enemy in self.enemies])[:, None]
        menace = np.array([duel(enemy, own)[RISES + 1] / enemy.card.hexes for enemy in self.enemies])
        hexes = atlas.far[self.spaces]
        exposure = 0.4 * (hexes <= reach) + 0.6 * (hexes <= reach + 5)
        exposure *= 0.7 + 0.3 * atlas.rise[self.spaces]
        caution = 0.25 / (1 + self.quiet) ** 2
        ground = 0.4 * np.minimum(atlas.levels, 6) - caution * np.minimum(menace @ exposure, own.worth)
        if self.turn:
            zeal = 1 + own.worth / (60 if self.range > 1 else 25)
            if self.mans_the_walls():
                ground -= zeal * way_to_walls(atlas, self.card)
            else:
                ground -= zeal * np.maximum(0, approach(self.play, self.card, self.foes) - self.range // 2)
        for space, _ in self.play.state.glyphs:
            ground[space] += GLYPH
        return np.asarray(ground - self.scorching())

    def scorching(self) -> Array:
        return np.where(self.atlas.hot, 0 if "lava_resistant" in self.card.has else self.own.harm(1) / 2, 0)

    def _best_attack(self, figure: Figure, stance: Stance, leap: bool) -> tuple[float, Figure]:
        """By the rules of range and sight."""
        state, atlas, best = self.play.state, self.atlas, (0.0, NOBODY)
        if not (self.turn and self.foes and (state.shut or self.gains[stance[0]] or self.gains[stance[-1]])):
            return best
        here = state.stances[figure]
        stand(state, figure, stance)
        for attack in attacks_by(self.play, Turn(self.turn.unit, self.side), figure, self.seen):
            if attack.target in state.shut:
                best = max(best, (DOOR_WOUND * self.card.attack / 4 * (self.side == ATTACKER), NOBODY))
            elif attack.target != NOWHERE:
                target = state.occupants[attack.target]
                hexes = min(distance(atlas.terrain, stance, state.stances[target]), FARTHEST - 1)
                angle = max(hexes, 1) * RISES + atlas.rise[stance[0], attack.target]
                best = max(best, (float(self.duels[self.parts.index(target), angle]), target))
        stand(state, figure, here)
        return best[0] * (AFTER_A_LEAP if leap else 1), best[1]

    def best(self, mover: Mover, gaits: list[Gait], leaps: bool = False) -> Plan:
        """The best move, unless staying is as good. Its value is counted from staying idle."""
        moves = mover.moves(gaits) + (mover.moves([LEAP], leap=True) if leaps else [])
        figure, here, ground, gains = mover.figure, mover.here, self.ground, self.gains
        base = float(ground[here[0]] + ground[here[-1]]) / 2
        best = Plan(None, *self._best_attack(figure, here, leap=False))
        heads = np.array([move.to[0] for move in moves], dtype=np.intp)
        places, blows = ground[heads] - base, gains[heads]
        if len(here) > 1:
            tails = np.array([move.to[1] for move in moves], dtype=np.intp)
            places, blows = (places + ground[tails] - base) / 2, np.maximum(blows, gains[tails])
        if leaps or mover.treasures:
            places += [TREASURE * (move.via != NOWHERE) - move.leap for move in moves]
            blows *= [AFTER_A_LEAP if move.leap else 1 for move in moves]
        hopes, pathfinder = places + blows, Pathfinder(self.play, mover)
        wound = self.minds_hazards * self.sized(figure).harm(1)
        if foes := pathfinder.foes(here):
            rows = [self.parts.index(foe) for foe in sorted(foes)]
            hopes -= 0.9 * wound * (self.angles[rows][:, heads] >= 2 * RISES).sum(axis=0) * (len(here) == 1)
        for number in np.argsort(-hopes, kind="stable")[:SHORTLIST].tolist():
            if hopes[number] <= best.value + 1e-3:
                break
            move = moves[number]
            blow, target = self._best_attack(figure, move.to, move.leap)
            if (value := float(places[number]) + blow) > best.value:
                value -= wound * pathfinder.safest([LEAP] if move.leap else gaits, move).harm
                if value > best.value:
                    best = Plan(move, value, target)
        return best


def looked_up(tables: Array, indices: Array) -> Array:
    """Each row of indices, looked up in its own table."""
    return tables.take(indices + np.arange(0, tables.size, tables.shape[1])[:, None])
