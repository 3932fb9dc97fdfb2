"""How `hard` weighs a place: by the attack from it, the enemy's best answer, and the turn after."""

from collections import Counter
from functools import cached_property, lru_cache

import numpy as np

from wartable.core.strategy import Weights
from wartable.games.heroscape.atlas import FARTHEST, RISES, Array, Atlas, Square, atlas_of
from wartable.games.heroscape.bits import Table
from wartable.games.heroscape.cards import Card
from wartable.games.heroscape.combat import AURA_RANGE
from wartable.games.heroscape.duels import Fighter, duel, worth
from wartable.games.heroscape.figures import army, card_of, side_of, standing, unit_card
from wartable.games.heroscape.judgement import led_by
from wartable.games.heroscape.markers import is_marking, unrevealed
from wartable.games.heroscape.scoring import score
from wartable.games.heroscape.state import DEFENDER, NOBODY, SIDES, Figure, Heroscape, Side, Turn, UnitId
from wartable.games.heroscape.tactics import Scout, approach, looked_up, way_to_walls
from wartable.games.heroscape.weapons import IVOR_RANGE, card_weapons
from wartable.games.heroscape.wide import Matrix
from wartable.games.heroscape.wide_atlas import WideAtlas
from wartable.hexgrid.grid import Space

RANKS = RISES + 1
"""An enemy cannot attack a space at all, or at best from below, from its level, or from above."""
GLYPH_USE = {"": 0.7, "astrid": 1.3, "gerda": 1.3, "crevcor": 0.7, "ulaniva": 0.7, "valda": 0.4, "ivor": 0.4}
LESSER_GLYPH = 0.25
COVER = 0.55
"""What is left of a danger under a defensive aura."""


def rating(card: Card, weights: Weights) -> float:
    """The fighting strength that each of its points buys. A pack's card is taken to be fairly priced."""
    return weights.get(f"card:{card.name}", 1.0)


@lru_cache(maxsize=64)
def _ranks(atlas: Atlas, reach: int) -> Square:
    """Of a shot from one space at another, and of a blow."""

    def ranked(shot: Array, rise: Array) -> Array:
        shots = (shot > 1) & (shot <= min(reach, FARTHEST - 1))
        return np.stack([shots * (rise + 1) * RANKS, (shot == 1) * (rise + 1)], axis=-2).astype(np.uint8)

    if isinstance(atlas, WideAtlas):
        return Matrix(len(atlas.levels), lambda space: ranked(atlas.shot[space], atlas.rise[space]))
    return ranked(atlas.shot, atlas.rise)


@lru_cache(maxsize=8192)
def _threats(atlas: Atlas, card: Card, on_ivor: bool, space: Space) -> Array:
    """For each space, the best shot and blow that a figure here has on it after a move: see `_perils`."""
    reach = max([weapon.range for weapon in card_weapons(card, on_ivor)])
    after_a_move = (atlas.walks(card)[space] <= card.move) & atlas.open
    shots, blows = _ranks(atlas, reach)[after_a_move].max(axis=0, initial=0)
    return np.asarray(shots + blows)


@lru_cache(maxsize=16384)
def _perils(attacker: Fighter, target: Fighter) -> Array:
    """What the better of a shot and a blow is worth, by the rank of each."""
    table = duel(attacker, target).tolist()
    blows, shots = ([0, *table[hexes * RISES : (hexes + 1) * RISES]] for hexes in (1, 2))
    return np.array([max(shot, blow) for shot in shots for blow in blows], dtype=np.float32)


def _stride(card: Card) -> float:
    return card.move + card.unbonded_move / 2 or 0.01


def _turns(card: Card, walks: Array) -> Array:
    """That these take. A turn that is begun counts for half."""
    turns = walks / _stride(card)
    return np.ascontiguousarray((turns + np.ceil(turns)) / 2, dtype=np.float32)


@lru_cache(maxsize=48)
def _delays(atlas: Atlas, card: Card) -> Array:
    """The turns that it takes to one space from another."""
    return _turns(card, atlas.walks(card).T)


class Situation:
    """What one side makes of the figures on the field."""

    def __init__(self, play: Heroscape, side: Side, weights: Weights) -> None:
        self.play, self.side, self.weights = play, side, weights
        state = play.state
        held = [(state.occupants[space], glyph) for space, glyph in state.glyphs]
        self.glyphs = {(side_of(play, figure), glyph) for figure, glyph in held if figure != NOBODY}
        auras = "defensive_aura" in play.content.powers
        self.guardians = [
            [
                figure
                for figure in (army(play, each) if auras else ())
                if "defensive_aura" in card_of(play, figure).has
            ]
            for each in SIDES
        ]
        self.shares = self._shares()
        self.fighters = Table(self._sized)

    def _shares(self) -> dict[UnitId, float]:
        """The chance that an enemy card has the next turn. Only the order of markers is secret."""
        play, enemy = self.play, 1 - self.side
        if is_marking(play):
            return {}
        markers = unrevealed(play.state, enemy)
        markers = markers if len(markers) > 1 else play.state.markers[enemy]
        shares: dict[UnitId, float] = {}
        for unit, count in sorted(Counter(markers).items()):
            for each in (unit, *led_by(play, unit)) if unit != NOBODY and standing(play, unit) else ():
                shares[each] = shares.get(each, 0) + count / len(markers)
        return shares

    def _sized(self, figure: Figure) -> Fighter:
        play, state, weights = self.play, self.play.state, self.weights
        unit, card, side = state.unit_of[figure], card_of(play, figure), side_of(play, figure)
        value = worth(card) * rating(card, weights) ** weights["regard"]
        if (share := self.shares.get(unit, 0)) and len(standing(play, unit)) <= card.figures:
            value *= 1 + weights["marked"] * round(2 * share) / 2
        far = play.content.terrain.straight[state.stances[figure][0]]
        guarded = side != self.side and sum(
            [far[state.stances[each][0]] <= AURA_RANGE for each in self.guardians[side] if each != figure]
        )
        if not self.glyphs:
            return Fighter(card, state.wounds[figure], value, 0, 2 * guarded)
        kind = "crevcor" if card.rarity == "common" else "ulaniva"
        attack = ((side, "astrid") in self.glyphs) + ((side, kind) in self.glyphs)
        on_ivor = card.range >= IVOR_RANGE and (side, "ivor") in self.glyphs
        return Fighter(
            card, state.wounds[figure], value, attack, 2 * guarded + ((side, "gerda") in self.glyphs), on_ivor
        )

    @cached_property
    def can_wait(self) -> bool:
        """Whether it defends for a host, and would hold if the battle ran out now (RS-21)."""
        terms = self.play.content.terms
        if self.side != DEFENDER or terms is None or terms.margin == 1:
            return False
        return score(self.play, 1 - DEFENDER) < terms.margin * score(self.play, DEFENDER)


class Tactician(Scout):
    def __init__(self, situation: Situation, figure: Figure, turn: Turn | None) -> None:
        self.situation, self.weights = situation, situation.weights
        self.minds_hazards = self.weights["hazard"]
        super().__init__(situation.play, figure, turn, situation.fighters.__getitem__)

    def _activity(self) -> Array:
        """For each row of foes, how likely it is to act next."""
        play, weights, found = self.play, self.weights, {}
        units = [play.state.unit_of[foe] for foe in self.parts]
        for unit, rows in Counter(units).items():
            card = unit_card(play, unit)
            acting = min(1 / card.hexes, 1.5 * card.figures / rows)
            found[unit] = acting * (weights["idle"] + self.situation.shares.get(unit, 0))
        return np.array([found[unit] for unit in units], dtype=np.float32)

    def _other_targets(self, threats: Array) -> Array:
        """For each row of foes, the best that it can do to the friends that will stay where they are."""
        state, turn, kinds = self.play.state, self.turn, dict[Fighter, list[Space]]()
        for friend in army(self.play, self.side):
            moves_later = turn and state.unit_of[friend] == turn.unit and friend not in turn.moved
            if friend != self.figure and not moves_later:
                kinds.setdefault(self.sized(friend), []).extend(state.stances[friend])
        best, exposed = np.zeros(len(self.parts), dtype=np.float32), threats.max(axis=0).tolist()
        for kind, spaces in kinds.items():
            if spaces := [space for space in spaces if exposed[space]]:
                perils = np.array([_perils(enemy, kind) for enemy in self.enemies])
                best = np.maximum(best, looked_up(perils, threats[:, spaces]).max(axis=1))
        return best

    @cached_property
    def danger(self) -> Array:
        """What standing on a space gives the enemy's next turn, beyond the targets that it has anyway."""
        atlas, own = self.atlas, self.own
        shared = self.weights["shared"] / (1 + self.weights["shared"])
        rows = zip(self.enemies, self.spaces, strict=True)
        threats = np.array([_threats(atlas, enemy.card, enemy.on_ivor, space) for enemy, space in rows])
        harm = looked_up(np.array([_perils(enemy, own) for enemy in self.enemies]), threats)
        beyond = np.maximum(0, harm - self._other_targets(threats)[:, None])
        danger = self._activity() @ (shared * harm + (1 - shared) * beyond)
        for guardian in self.situation.guardians[self.side]:
            if guardian != self.figure:
                danger *= np.where(atlas.far[self.play.state.stances[guardian][0]] <= AURA_RANGE, COVER, 1)
        most = own.harm(own.card.life)
        return np.asarray(most * -np.expm1(-danger / most))

    def _prospects(self, pace: float) -> Array:
        """For each space, the best attack of a later turn, less for the time that it takes to get there."""
        goals = (self.gains > 0) & self.atlas.open
        goals[self.spaces] = False
        usual = 3 + float(self.duels[:, RISES : 3 * RISES].max(axis=1).mean())
        if self.mans_the_walls() and not self.gains[self.play.state.stances[self.figure][0]]:
            return -self.weights["walls"] * usual * way_to_walls(self.atlas, self.card)
        if not goals.any():
            return -pace * approach(self.play, self.card, self.foes)
        if isinstance(self.atlas, WideAtlas):
            values = self.weights["prospect"] * self.gains[goals]
            return self.atlas.best_within_reach(self.card, goals, values, pace * usual / _stride(self.card))
        later = (
            self.weights["prospect"] * self.gains[goals, None]
            - pace * usual * _delays(self.atlas, self.card)[goals]
        )
        return np.asarray(later.max(axis=0))

    def weigh_ground(self) -> Array:
        """The longer nothing has happened, the more it presses on, unless waiting wins."""
        weights, waits = self.weights, self.situation.can_wait
        urge = 1 if waits else (1 + self.quiet) ** 2
        height = weights["height_ranged" if self.range > 1 else "height"] * np.minimum(self.atlas.levels, 6)
        caution = weights["danger_ranged" if self.range > 1 else "danger"] / urge
        ground = height - caution * self.danger - self.scorching()
        for space, glyph in self.play.state.glyphs:
            ground[space] += weights["glyph"] * GLYPH_USE.get(glyph, LESSER_GLYPH)
        if self.turn:
            ground += self._prospects(weights["pace"] * (weights["patience"] if waits else 1 + self.quiet))
        return np.asarray(ground)

    def hopes(self, figures: list[Figure]) -> list[float]:
        """Roughly what its best move and attack would gain each of them."""
        stances, walks = self.play.state.stances, self.atlas.walks(self.card)
        spaces = [stances[figure][0] for figure in figures]
        values = np.where(walks[spaces] <= self.card.move, self.ground + self.gains, -np.inf)
        found: list[float] = (values.max(axis=1) - self.ground[spaces]).tolist()
        return found


def turn_value(situation: Situation, unit: UnitId, head_start: float) -> tuple[float, bool]:
    """What a turn with the card would bring after so many of closing in; and whether it can attack now."""
    play, card, figures = situation.play, unit_card(situation.play, unit), standing(situation.play, unit)
    if not figures:
        return 0, False
    gains = Tactician(situation, figures[0], Turn(unit, situation.side)).gains
    spaces = [play.state.stances[figure][0] for figure in figures]
    turns = _turns(card, atlas_of(play.content.terrain).walks(card)[spaces])
    late = np.clip(turns - 1 - head_start, 0, 20)
    values = (gains * np.exp(-situation.weights["closing"] * late)).max(axis=1)
    acting = card.figures + 2 * ("hive_swarm" in card.has)
    value = float(np.sort(values)[-acting:].sum()) * (1.3 if "frenzy" in card.has else 1)
    return round(value, 2), bool((gains * (turns <= 1)).any())
