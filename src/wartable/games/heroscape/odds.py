"""The exact odds of an attack."""

from functools import lru_cache
from typing import Any

from wartable.games.heroscape.actions import Attack
from wartable.games.heroscape.attacking import terms_of
from wartable.games.heroscape.cards import Card
from wartable.games.heroscape.combat import Clash, total
from wartable.games.heroscape.dice import COMBAT_DIE, SHIELD, SKULL
from wartable.games.heroscape.figures import card_of
from wartable.games.heroscape.state import NOBODY, Heroscape
from wartable.hexgrid.dice import count_odds
from wartable.hexgrid.grid import Space

NO_SENSE = 21


def sense_of(card: Card) -> int:
    """The least d20 with which it escapes an attack (HS-74)."""
    return card.sense if "spider_sense" in card.has else NO_SENSE


@lru_cache(maxsize=4096)
def wound_chances(attack: int, defence: int, terms: Clash, sense: int = NO_SENSE) -> dict[int, float]:
    """The chance of each number of wounds; the attacker's are below zero."""
    chances: dict[int, float] = {0: 0.0}
    shield_odds = [float(chance) for chance in count_odds(COMBAT_DIE, defence, SHIELD)]
    for skulls, chance in enumerate(map(float, count_odds(COMBAT_DIE, attack, SKULL))):
        dodged = (NO_SENSE - sense) / 20 if skulls else 0
        chances[0] += chance * dodged
        for shields, shield_chance in enumerate(shield_odds):
            wounds = terms.wounds(skulls, shields)
            chances[wounds] = chances.get(wounds, 0) + chance * (1 - dodged) * shield_chance
    return chances


def _life_left(play: Heroscape, space: Space) -> int:
    """Of the figure or the door there."""
    state, content = play.state, play.content
    if (figure := state.occupants[space]) == NOBODY:
        return content.house_rules.door_life - state.door_wounds[content.terrain.doors.index(space)]
    return card_of(play, figure).life - state.wounds[figure]


def forecast(play: Heroscape, attack: Attack) -> dict[str, Any]:
    """The dice of an attack with one target, what they are made of, and the chance of each result."""
    skulls, shields, terms = terms_of(play, play.locals, attack)
    target, life = play.state.occupants[attack.target], _life_left(play, attack.target)
    sense = NO_SENSE if target == NOBODY else sense_of(card_of(play, target))
    chances = wound_chances(total(skulls), total(shields), terms, sense).items()
    return {
        "attack": {"dice": total(skulls), "reasons": [reason for reason in skulls if reason[1]]},
        "defence": {"dice": total(shields), "reasons": [reason for reason in shields if reason[1]]},
        "wound": sum(chance for wounds, chance in chances if wounds > 0),
        "destroy": sum(chance for wounds, chance in chances if wounds >= life),
        "counter": sum(chance for wounds, chance in chances if wounds < 0),
    }
