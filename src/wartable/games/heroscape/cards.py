"""Army cards (HS-1, HS-2), and the names of the powers and glyphs that the rules know."""

from collections.abc import Sequence
from difflib import get_close_matches
from functools import cached_property
from typing import Annotated, Literal

from msgspec import UNSET, Meta, Struct, UnsetType
from msgspec.structs import replace

from wartable.core.errors import quoted, require
from wartable.core.parcels import Picture

GENERALS = ("Jandar", "Ullar", "Aquilla", "Einar", "Vydar", "Utgar", "Valkrill", "Marr")
PERMANENT_GLYPHS = ("astrid", "gerda", "ivor", "valda", "dagmar", "crevcor", "ulaniva")
TREASURE_GLYPHS = (
    "heroic_rune",
    "talisman_of_defense",
    "holy_symbol_of_pelor",
    "brooch_of_shielding",
    "oceanstrider_amulet",
    "giant_hunter_stone",
    "potion_of_healing",
    "belt_of_giant_strength",
)
TRAITS = ("wild", "tricky", "samurai", "orc_archer", "orc_warrior")
"""What other cards' powers look for (HS-44, HS-52, HS-57, HS-67)."""

_POWERS_BY_RULE = {
    36: "flying stealth_flying",
    37: "swing_line super_leap",
    38: "ghost_walk",
    39: "disengage",
    40: "slither",
    41: "lava_resistant",
    42: "climb_x2 climb_x3",
    43: "grapple_gun",
    44: "tricky_speed",
    45: "berserker_charge",
    46: "hyper_speed",
    47: "water_tunnel swamp_tunnel",
    48: "double_attack triple_attack",
    49: "deadly_strike",
    50: "wounded_smash rage_smash",
    51: "sword_of_reckoning",
    52: "attack_the_wild",
    53: "fearless_advantage",
    54: "water_mastery swamp_mastery",
    55: "last_man",
    56: "soul_weapons flanking",
    57: "tactician orc_archer_aura orc_warrior_aura oak_aura valkrill_aura defensive_aura",
    58: "machine_pistol quick_release shield_throw ice_shard_breath web frost_breath quick_stab",
    59: "stomp",
    60: "cosmic_blast",
    61: "poison_sting",
    62: "chilling_touch",
    63: "dust_of_death",
    64: "entangling_web",
    65: "stinger_drain",
    66: "life_drain",
    67: "counter_strike",
    68: "one_shield_defense",
    69: "stealth_dodge defensive_agility",
    70: "tough iron_tough",
    71: "skeletal_form",
    72: "frightening_presence",
    73: "thorian_speed",
    74: "spider_sense",
    75: "bonding",
    76: "frenzy",
    77: "overextend",
    78: "hive_swarm",
    79: "master_manipulator",
    80: "mind_exchange",
    81: "mind_shackle",
    82: "water_clone",
    83: "hive_mind",
    84: "marro_rebirth",
    85: "rejected_by_death",
}
POWERS = {power: f"HS-{rule}" for rule, powers in _POWERS_BY_RULE.items() for power in powers.split()}
"""Every power, with its rule."""
HIVE_HEXES = 6
MOVES_WITHOUT_MOVE = ("hyper_speed", "spider_sense")
ONE_FIGURES_POWERS = (
    "hyper_speed",
    "super_leap",
    "chilling_touch",
    "dust_of_death",
    "overextend",
    "master_manipulator",
    "mind_exchange",
    "mind_shackle",
    "hive_mind",
)
"""Their rules speak of one figure, and do not say which of several would use them."""

Name = Annotated[str, Meta(min_length=1, max_length=60)]
Number = Annotated[int, Meta(ge=0, le=20)]


class Card(Struct, frozen=True, forbid_unknown_fields=True, dict=True, kw_only=True, cache_hash=True):
    name: Name
    general: Name
    species: Name
    kind: Literal["hero", "squad"]
    rarity: Literal["unique", "uncommon", "common"]
    figures: Annotated[int, Meta(ge=1, le=6)] = 1
    size: Literal["small", "medium", "large", "huge"] = "medium"
    height: Annotated[int, Meta(ge=1, le=30)] = 5
    hexes: Literal[1, 2, 6] = 1
    """For each figure."""
    life: Annotated[int, Meta(ge=1, le=30)] = 1
    move: Number
    range: Annotated[int, Meta(ge=1, le=20)] = 1
    attack: Number
    defense: Number
    points: Annotated[int, Meta(ge=10, le=2000)]
    powers: tuple[str, ...] = ()
    set: Name = "classic"
    """`classic`, the optional `marvel` and `c3v`, or a name of a pack's own."""
    traits: tuple[str, ...] = ()
    bonds: tuple[Name, ...] = ()
    """The heroes to which `bonding` may give a turn."""
    unbonded_move: Number = 0
    """More Move in a turn in which `bonding` gave none."""
    sense: Annotated[int, Meta(ge=1, le=20)] = 11
    """The least d20 with which `spider_sense` works."""
    picture: Picture | UnsetType = UNSET

    def __post_init__(self) -> None:
        _require_known(self.name, "General", [self.general], GENERALS)
        _require_known(self.name, "power", self.powers, list(POWERS))
        _require_known(self.name, "trait", self.traits, TRAITS)
        require(len(set(self.powers)) == len(self.powers), f"{self.name} has a power twice")
        require(self.kind == "squad" or self.figures == 1, f"{self.name} is a hero, and so one figure")
        require(self.kind == "hero" or self.rarity != "uncommon", f"{self.name}: only heroes are uncommon")
        require(
            ("bonding" in self.powers) == bool(self.bonds),
            f"{self.name} needs both the power bonding and its bonds, or neither",
        )
        require(
            not self.is_hive or (self.is_unique_hero and self.move == 0),
            f"{self.name} stands on {HIVE_HEXES} hexes, and so must be a unique hero with Move 0",
        )
        for power in MOVES_WITHOUT_MOVE if self.is_hive else ():
            require(power not in self.powers, f"{self.name} never moves, and so cannot have {power}")
        for power in ONE_FIGURES_POWERS:
            lone = self.is_unique_hero or power not in self.powers
            require(lone, f"{self.name} must be a unique or uncommon hero to have {power}")

    @cached_property
    def has(self) -> frozenset[str]:
        return frozenset(self.powers)

    @property
    def plain(self) -> "Card":
        """Without its picture, which only the content carries."""
        return replace(self, picture=UNSET) if self.picture else self

    @property
    def is_unique_hero(self) -> bool:
        """An uncommon hero counts as one."""
        return self.kind == "hero" and self.rarity != "common"

    @property
    def is_hive(self) -> bool:
        return self.hexes == HIVE_HEXES

    @property
    def is_big(self) -> bool:
        return self.size in ("large", "huge")

    def may_join(self, army: Sequence[str]) -> bool:
        """An army, given as its cards' names, holds at most one copy of a unique card."""
        return self.rarity != "unique" or self.name not in army


def _require_known(card: str, kind: str, names: Sequence[str], known: Sequence[str]) -> None:
    for name in names:
        if name not in known:
            hint = "".join(f"; did you mean {near}?" for near in get_close_matches(name[:60], known, 1))
            raise ValueError(f"{card} has the unknown {kind} {quoted(name)}{hint}")
