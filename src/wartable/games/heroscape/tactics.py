"""How the `normal` bot values an attack and a place to stand, in points."""

from functools import lru_cache
from typing import NamedTuple

from wartable.games.heroscape.actions import NORMAL, Attack, Move
from wartable.games.heroscape.attacking import terms_of
from wartable.games.heroscape.cards import Card
from wartable.games.heroscape.combat import Clash, clash, defence_dice, total
from wartable.games.heroscape.figures import adjacent, army, card_of, side_of, stand
from wartable.games.heroscape.footing import Build, footing
from wartable.games.heroscape.movement import LEAP, Gait, Mover, build_of
from wartable.games.heroscape.odds import wound_chances
from wartable.games.heroscape.routes import Pathfinder
from wartable.games.heroscape.state import ATTACKER, NOBODY, Figure, Heroscape, Turn
from wartable.games.heroscape.survey import survey
from wartable.games.heroscape.terrain import Stance, Terrain
from wartable.games.heroscape.weapons import SPECIALS, attacks_by, weapons_of
from wartable.hexgrid.grid import NOWHERE, Space
from wartable.hexgrid.paths import cheapest

SHORTLIST = 8
"""How many places get a close look after a rough one."""
DOOR_WOUND = 3.0
GLYPH = 5.0
TREASURE = 12.0
NO_WAY = 25
"""What is added to the straight distance where no walk leads."""


def worth(card: Card) -> float:
    return card.points / card.figures


def life_left(play: Heroscape, figure: Figure) -> int:
    return card_of(play, figure).life - play.state.wounds[figure]


def harm(play: Heroscape, figure: Figure, wounds: int) -> float:
    """A wounded hero fights on, so the last wound counts for more than its share."""
    card, left = card_of(play, figure), life_left(play, figure)
    return worth(card) * (0.8 * min(wounds, left) / card.life + 0.2 * (wounds >= left))


def _expected(
    play: Heroscape, figure: Figure, target: Figure, dice: int, defence: int, terms: Clash
) -> float:
    card = card_of(play, target)
    chances = wound_chances(dice, defence, terms, card.sense if "spider_sense" in card.has else 21)
    return sum(
        chance * (harm(play, target, wounds) if wounds > 0 else -harm(play, figure, -wounds))
        for wounds, chance in chances.items()
        if wounds
    )


def attack_value(play: Heroscape, turn: Turn, attack: Attack) -> float:
    """With the shots that would follow from the same weapon."""
    state, weapon = play.state, attack.weapon
    figure = state.occupants[attack.source]
    if attack.target == NOWHERE:
        value = 0.0
        for other in adjacent(play, figure):
            defence, terms = (
                total(defence_dice(play, other, figure, weapon)),
                clash(play, figure, weapon, other, True),
            )
            blow = _expected(play, figure, other, SPECIALS[weapon].dice, defence, terms)
            value += -blow if side_of(play, other) == turn.side else blow
        return value
    dice, shields, terms = terms_of(play, turn, attack)
    target = state.occupants[attack.target]
    if target == NOBODY:
        return DOOR_WOUND * total(dice) / 4 * (turn.side == ATTACKER)
    value = _expected(play, figure, target, total(dice), total(shields), terms)
    used = next(each for each in weapons_of(play, figure) if each.name == weapon)
    return (
        value
        * (1 + (used.shots - 1) * (0.4 if used.spreads else 0.85))
        * (1.5 if weapon == "poison_sting" else 1)
    )


@lru_cache(maxsize=256)
def _steps_into(terrain: Terrain, build: Build, climbs_ladders: bool) -> list[list[tuple[Space, int]]]:
    """For each space, where a walker can come from, and how long that takes it."""
    found, into = footing(terrain, build, False), list[list[tuple[Space, int]]]([] for _ in terrain.levels)
    for space in terrain.grid.spaces:
        for end, cost in found.steps[space]:
            fall = terrain.levels[space] - terrain.levels[end] >= build.climb
            burns = end in terrain.lava and not build.fireproof
            if not burns:
                into[end].append(
                    (space, cost + 2 * (found.halts >> end & 1) + 4 * fall + 2 * (end in terrain.doors))
                )
    for foot, top in terrain.ladders if climbs_ladders else ():
        into[foot].append((top, 6))
        into[top].append((foot, 6))
    return into


@lru_cache(maxsize=64)
def approach(terrain: Terrain, build: Build, card: Card, enemies: tuple[tuple[Space, int], ...]) -> list[int]:
    """For each space, the Move that it takes to stand beside an enemy. Each is a space and a Height."""
    grid = terrain.grid
    straight = [min(each) for each in zip(*[terrain.straight[space] for space, _ in enemies], strict=True)]
    if not card.has.isdisjoint(("flying", "stealth_flying", "super_leap", "swing_line")):
        return [far - 1 for far in straight]
    goals = [
        near
        for space, height in enemies
        for near in grid.around[space]
        if terrain.touch(space, height, near, card.height)
    ]
    costs = cheapest(goals, _steps_into(terrain, build, not card.is_big).__getitem__).costs
    return [costs.get(space, far + NO_WAY) for space, far in enumerate(straight)]


@lru_cache(maxsize=64)
def _way_to_walls(terrain: Terrain, build: Build, card: Card) -> list[int]:
    walls = [space for space in sorted(terrain.castle) if terrain.grounds[space] == "wall"]
    costs = cheapest(walls, _steps_into(terrain, build, not card.is_big).__getitem__).costs
    return [costs.get(space, NO_WAY) for space in terrain.grid.spaces]


class _Enemy(NamedTuple):
    far: list[int]
    level: int
    reach: int
    prize: tuple[float, float, float]
    """The rough value of attacking it from below, from its level and from above."""
    menace: float


class Scout:
    """Weighs the places to which one figure could go. It moves the figure about, and puts it back."""

    def __init__(self, play: Heroscape, figure: Figure, turn: Turn | None) -> None:
        """Without a turn, no attack will follow."""
        self.play, self.figure, self.turn = play, figure, turn
        self.card, self.terrain = card_of(play, figure), play.content.terrain
        self.range = max(weapon.range for weapon in weapons_of(play, figure))
        stances, foes = play.state.stances, army(play, 1 - side_of(play, figure))
        marks = tuple((space, card_of(play, foe).height) for foe in foes for space in stances[foe])
        self.approach = approach(self.terrain, build_of(play, figure), self.card, marks) if marks else None
        self.aloof = self.range // 2
        """How near it wants to come."""
        if self._mans_the_walls(foes):
            self.approach, self.aloof = _way_to_walls(self.terrain, build_of(play, figure), self.card), 0
        self.zeal = 1 + worth(self.card) / (60 if self.range > 1 else 25)
        """What each hex nearer is worth."""
        far = self.terrain.straight[stances[figure][0]]
        self.enemies = [self._sized_up(foe) for foe in sorted(foes, key=lambda foe: far[stances[foe][0]])[:8]]
        self.glyphs = {space for space, _ in play.state.glyphs}
        # The longer nothing has happened, the less it minds danger.
        self.caution = 0.25 / (1 + max(0, play.round - play.state.last_wound - 1)) ** 2

    def _mans_the_walls(self, foes: list[Figure]) -> bool:
        """A defender that can shoot does so until the castle is entered."""
        castle, stances = self.terrain.castle, self.play.state.stances
        inside = stances[self.figure][0] in castle and side_of(self.play, self.figure) != ATTACKER
        return inside and self.range > 1 and not any(stances[foe][0] in castle for foe in foes)

    def _sized_up(self, foe: Figure) -> _Enemy:
        play, figure, card = self.play, self.figure, card_of(self.play, foe)
        stance, dice = play.state.stances[foe], self.card.attack
        terms = clash(play, figure, NORMAL, foe, self.range == 1)
        below, level, above = (
            _expected(play, figure, foe, dice + (rise > 0), card.defense + (rise < 0), terms)
            for rise in (-1, 0, 1)
        )
        menace = _expected(play, foe, figure, card.attack, self.card.defense, Clash())
        far = [min(each) for each in zip(*map(self.terrain.straight.__getitem__, stance), strict=True)]
        return _Enemy(far, self.terrain.levels[stance[0]], card.range, (below, level, above), menace)

    def standing(self, stance: Stance) -> tuple[float, float]:
        """What the place is worth in itself, and roughly what an attack from it is."""
        terrain, head, tail = self.terrain, stance[0], stance[-1]
        level, prize, danger = terrain.levels[head], 0.0, 0.0
        for far, enemy_level, reach, prizes, menace in self.enemies:
            hexes, rise = min(far[head], far[tail]), (level > enemy_level) - (level < enemy_level)
            if hexes <= self.range and (hexes > 1 or abs(level - enemy_level) < self.card.height):
                prize = max(prize, prizes[rise + 1])
            exposure = 1 if hexes <= reach else 0.6 if hexes <= reach + 5 else 0
            danger += menace * exposure * (1 - 0.3 * rise)
        value = 0.4 * min(level, 6) - self.caution * min(danger, worth(self.card))
        if self.approach and self.turn:
            value -= self.zeal * max(0, min(self.approach[head], self.approach[tail]) - self.aloof)
        if head in self.glyphs or tail in self.glyphs:
            value += GLYPH
        if terrain.grounds[head] in ("lava", "lava-field") and "lava_resistant" not in self.card.has:
            value -= harm(self.play, self.figure, 1) / 2
        return value, prize

    def _best_attack(self, stance: Stance, leap: bool) -> float:
        if not self.turn:
            return 0
        play, here = self.play, self.play.state.stances[self.figure]
        turn = Turn(self.turn.unit, self.turn.side, used=("super_leap",) * leap)
        stand(play.state, self.figure, stance)
        options = attacks_by(play, turn, self.figure, survey(play))[:6]
        best = max([0, *[attack_value(play, turn, attack) for attack in options]])
        stand(play.state, self.figure, here)
        return best

    def best(self, moves: list[Move], gaits: list[Gait]) -> Move | None:
        """The best of the moves, unless staying is as good."""
        here = self.play.state.stances[self.figure]
        rough = {move: self.standing(move.to) for move in moves}
        hopeful = sorted(
            moves, key=lambda move: move.leap * 3 - sum(rough[move]) - TREASURE * (move.via != NOWHERE)
        )
        sound = sorted(moves, key=lambda move: -rough[move][0])
        pathfinder = Pathfinder(self.play, Mover(self.play, self.figure, survey(self.play)))
        best, most = None, self.standing(here)[0] + self._best_attack(here, leap=False)
        for move in dict.fromkeys([*hopeful[:SHORTLIST], *sound[:2]]):
            value = rough[move][0] + self._best_attack(move.to, move.leap) + TREASURE * (move.via != NOWHERE)
            if value > most:
                route = pathfinder.safest([LEAP] if move.leap else gaits, move)
                value -= route.harm * harm(self.play, self.figure, 1) / 2
                if value > most:
                    best, most = move, value
        return best
