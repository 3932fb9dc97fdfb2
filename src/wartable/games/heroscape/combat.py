"""How many dice each side rolls in an attack, and what the skulls and shields come to."""

from functools import lru_cache
from typing import NamedTuple, TypeAlias

from wartable.games.heroscape.actions import NORMAL
from wartable.games.heroscape.cards import Card
from wartable.games.heroscape.figures import (
    adjacent,
    card_of,
    carried,
    engaged,
    fallen,
    holds,
    level_of,
    powers_of,
    side_of,
    standing,
)
from wartable.games.heroscape.sight import within_sight
from wartable.games.heroscape.state import NOBODY, Figure, Heroscape, Turn
from wartable.games.heroscape.weapons import SPECIALS

Dice: TypeAlias = list[tuple[str, int]]
"""Each reason for rolling dice, and how many it adds or takes away."""

GREAT_HEIGHT = 10
AURA_RANGE = 4
MOST_RAGE = 5
AURAS = frozenset(["tactician", "orc_archer_aura", "orc_warrior_aura", "oak_aura", "valkrill_aura"])


def total(dice: Dice) -> int:
    return max(0, sum([count for _, count in dice]))


def _height_advantage(play: Heroscape, figure: Figure, other: Figure) -> int:
    """The higher base rolls 1 more die, and 2 more if it is 10 levels above the other's top (HS-25)."""
    rise = level_of(play, figure) - level_of(play, other)
    if rise >= card_of(play, other).height + GREAT_HEIGHT:
        return play.content.house_rules.great_height_dice
    return int(rise > 0)


def _auras(source: Card, card: Card, attacking: bool) -> list[str]:
    """Those of a friend's auras that give a die to an adjacent figure of this card (HS-57)."""
    helps = {
        "tactician": True,
        "orc_archer_aura": "orc_archer" in card.traits,
        "orc_warrior_aura": "orc_warrior" in card.traits,
        "oak_aura": not attacking and card.species == "Elf",
        "valkrill_aura": attacking and card.general == "Valkrill" and card.range == 1,
    }
    return [power for power in source.powers if helps.get(power)]


def _either_way(play: Heroscape, figure: Figure, other: Figure, attacking: bool) -> Dice:
    """The dice that a figure has against another in attack and defence alike. A door is `NOBODY`."""
    card, powers, side = card_of(play, figure), powers_of(play, figure), side_of(play, figure)
    terrain, stance = play.content.terrain, play.state.stances[figure]
    dice: Dice = []
    if other != NOBODY:
        dice.append(("height", _height_advantage(play, figure, other)))
        if "fearless_advantage" in powers and card_of(play, other).is_big:
            dice.append(("fearless_advantage", 1))
    if "water_mastery" in powers and terrain.water.issuperset(stance):
        dice.append(("water_mastery", 1))
    if "swamp_mastery" in powers and all(terrain.grounds[space] == "swamp-water" for space in stance):
        dice.append(("swamp_mastery", 1))
    if "last_man" in powers:
        dice.append(("last_man", len(fallen(play, play.state.unit_of[figure]))))
    for friend in adjacent(play, figure):
        if side_of(play, friend) == side and not AURAS.isdisjoint(card_of(play, friend).powers):
            dice += [(aura, 1) for aura in _auras(card_of(play, friend), card, attacking)]
    return dice


def edge_against(card: Card, wounds: int, victim: Card | None, close: bool) -> Dice:
    """The dice of a normal attack that follow from the two cards, wherever they stand."""
    own = {
        "wounded_smash": wounds,
        "rage_smash": min(wounds, MOST_RAGE),
        "sword_of_reckoning": 4 * bool(victim and close),
        "attack_the_wild": 2 * bool(victim and "wild" in victim.traits),
    }
    dice = [(power, own[power]) for power in card.powers if power in own]
    if victim and "frightening_presence" in victim.has and card.rarity == "common":
        dice.append(("frightening_presence", -1))
    return dice


def defence_against(card: Card, enemy: Card, weapon: str) -> Dice:
    """The same of a defence."""
    dice = []
    if "skeletal_form" in card.has and enemy.range >= 4:
        dice.append(("skeletal_form", 1))
    if "soul_weapons" in enemy.has:
        dice.append(("soul_weapons", -2))
    if weapon == "web":
        dice.append((weapon, -1))
    if weapon == "frost_breath" and "lava_resistant" in card.has:
        dice.append((weapon, -2))
    return dice


def attack_dice(
    play: Heroscape, turn: Turn, figure: Figure, weapon: str, target: Figure, close: bool
) -> Dice:
    """Nothing modifies a special attack."""
    if weapon != NORMAL:
        return [(weapon, SPECIALS[weapon].dice)]
    card, wounds = card_of(play, figure), play.state.wounds[figure]
    victim = None if target == NOBODY else card_of(play, target)
    dice = [("attack", card.attack), *_either_way(play, figure, target, attacking=True)]
    dice += edge_against(card, wounds, victim, close)
    if "super_leap" in card.has:
        dice.append(("super_leap", -3 * ("super_leap" in turn.used)))
    if turn.drained:
        dice.append(("stinger_drain", 1))
    for glyph in ("astrid", "crevcor" if card.rarity == "common" else "ulaniva"):
        if holds(play, turn.side, glyph):
            dice.append((glyph, 1))
    for glyph in carried(play, figure):
        if glyph == "heroic_rune":
            dice.append((glyph, 1))
        elif glyph == "holy_symbol_of_pelor" and victim and victim.species == "Undead":
            dice.append((glyph, 2))
    if "belt_of_giant_strength" in turn.used and victim and close:
        dice.append(("belt_of_giant_strength", 2))
    return dice


def defence_dice(play: Heroscape, figure: Figure, attacker: Figure, weapon: str) -> Dice:
    if figure == NOBODY:
        return [("defense", play.content.house_rules.door_defense)]
    card, enemy, side = card_of(play, figure), card_of(play, attacker), side_of(play, figure)
    if weapon == "quick_stab" and not card.is_big:
        return [(weapon, 0)]
    dice = [("defense", card.defense), *_either_way(play, figure, attacker, attacking=False)]
    for number, unit in enumerate(play.state.units) if "defensive_aura" in play.content.powers else ():
        if unit.side == side and "defensive_aura" in play.content.cards[unit.card].has:
            sources = [source for source in standing(play, number) if source != figure]
            dice += [
                ("defensive_aura", 2) for each in sources if within_sight(play, each, figure, AURA_RANGE)
            ]
    if holds(play, side, "gerda"):
        dice.append(("gerda", 1))
    dice += [(glyph, 1) for glyph in carried(play, figure) if glyph == "talisman_of_defense"]
    dice += defence_against(card, enemy, weapon)
    if "flanking" in enemy.has and any(other != attacker for other in engaged(play, figure)):
        dice.append(("flanking", -1))
    return dice


class Clash(NamedTuple):
    """The powers that decide what the skulls and shields of one attack come to."""

    deadly: bool = False
    free_shields: int = 0
    one_shield_blocks: bool = False
    one_wound_at_most: bool = False
    counters: bool = False

    def wounds(self, skulls: int, shields: int) -> int:
        """The defender's, or below zero the attacker's."""
        beyond = skulls * (2 if self.deadly else 1) - shields - self.free_shields
        if beyond < 0:
            return beyond if self.counters else 0
        if shields and self.one_shield_blocks:
            return 0
        return min(beyond, 1) if shields and self.one_wound_at_most else beyond


def clash(play: Heroscape, attacker: Figure, weapon: str, target: Figure, close: bool) -> Clash:
    card = card_of(play, attacker)
    if target != NOBODY:
        return card_clash(card, weapon, card_of(play, target), close)
    free_shields = (1 if card.is_big else 2) * play.content.house_rules.reinforced_door
    return Clash(weapon == NORMAL and "deadly_strike" in card.has, free_shields)


@lru_cache(maxsize=4096)
def card_clash(card: Card, weapon: str, victim: Card, close: bool) -> Clash:
    normal = weapon == NORMAL
    among_samurai = "samurai" in card.traits and "samurai" in victim.traits
    dodges = (normal and "defensive_agility" in victim.has) if close else "stealth_dodge" in victim.has
    return Clash(
        deadly=normal and "deadly_strike" in card.has,
        free_shields=int("tough" in victim.has) if normal else 2 * ("iron_tough" in victim.has),
        one_shield_blocks=dodges,
        one_wound_at_most="one_shield_defense" in victim.has,
        counters=normal and close and "counter_strike" in victim.has and not among_samurai,
    )
