"""The `easy` bot, which plays like a beginner.

It drafts the grandest heroes, gives every card a turn, and charges at the nearest enemy with no eye for
height, glyphs or danger. It strikes at the largest target, and often forgets a power.
"""

from random import Random

import numpy as np

from wartable.core.actions import Action, Done
from wartable.core.legality import legal_actions
from wartable.games.heroscape.actions import Attack, Draft, Mark, Use
from wartable.games.heroscape.atlas import Array
from wartable.games.heroscape.draft import draftable
from wartable.games.heroscape.duels import worth
from wartable.games.heroscape.figures import card_of
from wartable.games.heroscape.judgement import march, normal, sally
from wartable.games.heroscape.markers import markable
from wartable.games.heroscape.state import NOBODY, Heroscape, Side
from wartable.games.heroscape.tactics import Scout, approach

FORGETS = 0.6
ZEAL = 20
"""What each hex nearer is worth to it: more than a better shot."""


class Charger(Scout):
    minds_hazards = 0.15

    def weigh_ground(self) -> Array:
        return np.asarray(-ZEAL * approach(self.play, self.card, self.foes) - self.scorching())


def _grandeur(play: Heroscape, attack: Attack) -> float:
    """A door counts for least."""
    target = play.state.occupants[attack.target]
    return 0 if target == NOBODY else worth(card_of(play, target)) - play.state.wounds[target]


def easy(play: Heroscape, side: Side, random: Random) -> Action:
    stage = play.step.stage.name
    if stage == "hex-move":
        return sally(play, play.locals) or march(play, play.locals, Charger)
    if stage == "hex-markers":
        placed = play.state.markers[side]
        return Mark(min(markable(play, side), key=lambda unit: (placed.count(unit), random.random())))
    if stage == "hex-draft" and (cards := [card for card in draftable(play, side) if card.move]):
        return Draft(max(cards, key=lambda card: worth(card) * random.random()).name)
    if stage == "hex-attack":
        attacks = [
            each for each in legal_actions(play, side) if isinstance(each, Attack) and each.target >= 0
        ]
        if attacks and (play.locals.shots or random.random() < FORGETS):
            attack = max(attacks, key=lambda attack: _grandeur(play, attack))
            if play.state.occupants[attack.target] != NOBODY:
                return attack
    action = normal(play, side, random)
    forgotten = isinstance(action, Use) and stage != "hex-attack" and random.random() < FORGETS
    return Done() if forgotten else action
