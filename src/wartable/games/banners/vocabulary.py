"""Units and their powers, as packs write them. A power is a trigger, a condition, a target and effects."""

from typing import Annotated, Literal, TypeAlias

from msgspec import Meta, Struct, field

from wartable.core.actions import dashed
from wartable.core.errors import require
from wartable.core.parcels import Picture

MOST_MOVE = 12
MOST_DICE = 24

Name: TypeAlias = Annotated[str, Meta(min_length=1, max_length=60)]
Text: TypeAlias = Annotated[str, Meta(max_length=600)]
Colour: TypeAlias = Annotated[str, Meta(pattern=r"^#[0-9a-f]{6}\Z")]
Drawing: TypeAlias = Annotated[str, Meta(pattern=r"^[MmLlHhVvCcSsQqTtAaZz0-9.,\s-]*\Z", max_length=4000)]
Count: TypeAlias = Annotated[int, Meta(ge=0, le=12)]
Amount: TypeAlias = Annotated[int, Meta(ge=1, le=12)]

Stat: TypeAlias = Literal["move", "range", "power", "defense"]
Surface: TypeAlias = Literal["ground", "water", "ice", "poison"]
Status: TypeAlias = Literal[
    "poisoned", "stunned", "unsteady", "slipping", "wounded", "flying", "engaged", "moved", "attacked"
]
Nuisance: TypeAlias = Literal["poison", "mire", "stun", "push", "water", "ice", "free-attacks", "attacks"]
Trigger: TypeAlias = Literal[
    "always", "ability", "special", "attacks", "attacked", "defeats", "defeated", "another-defeated",
    "moves", "turn-start", "turn-end",
]  # fmt: skip


class Record(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """Something that a pack spells out."""


class Filter(Record, frozen=True):
    """What must be true of a unit. Sides, distances and heights are seen from the power's unit."""

    side: Literal["friend", "enemy", "ours"] | None = None
    """`ours` is the friends and the unit itself."""
    within: Count | None = None
    beyond: Count | None = None
    height: Literal["lower", "level", "higher"] | None = None
    biome: tuple[Name, ...] = ()
    on: tuple[Surface, ...] = ()
    has: tuple[Status, ...] = field(default=(), name="is")
    lacks: tuple[Status, ...] = field(default=(), name="not")
    moved: Count = 0
    """At least so many hexes this turn."""
    seen: bool = False
    """Whether it must be in sight."""


class Target(Filter, frozen=True):
    """The unit itself, the other unit of the event, `one` that the player picks, `all`, or an empty `hex`."""

    who: Literal["self", "other", "one", "all", "hex"] = "all"
    around: Literal["self", "other"] = "self"


class Condition(Record, frozen=True):
    unit: Filter | None = field(default=None, name="self")
    other: Filter | None = None
    element: tuple[Name, ...] = ()
    hit: bool | None = None
    """Whether the attack wounded."""


class Effect(Record, frozen=True, kw_only=True, tag_field="do", tag=dashed):
    """It may have a condition and a target of its own, beside those of its power."""

    condition: Condition | None = field(default=None, name="if")
    target: Target | None = None


class Bonus(Effect, frozen=True):
    stat: Stat
    amount: Annotated[int, Meta(ge=-12, le=12)]
    per: Target | Literal["wound"] | None = None
    most: Amount | None = None
    """The most times that `per` counts."""
    lasts: Literal["turn", "round", "game"] = "turn"


class Ignore(Effect, frozen=True):
    what: tuple[Nuisance, ...]


class Endure(Effect, frozen=True):
    """The most wounds that one attack deals."""

    amount: Amount = 1


class Wound(Effect, frozen=True):
    amount: Amount = 1


class Dice(Effect, frozen=True):
    """Attack dice with no defence."""

    amount: Amount = 1


class Heal(Effect, frozen=True):
    amount: Amount = 1


class Poison(Effect, frozen=True):
    pass


class Stun(Effect, frozen=True):
    pass


class Cure(Effect, frozen=True):
    what: tuple[Literal["poison", "stun"], ...] = ("poison", "stun")


class Revive(Effect, frozen=True):
    """The unit is not defeated, and has so many HP left."""

    amount: Amount = 1


class Push(Effect, frozen=True):
    amount: Amount = 1


class Pull(Effect, frozen=True):
    amount: Amount = 1


class Swap(Effect, frozen=True):
    """The power's unit and the target change places."""


class Dash(Effect, frozen=True):
    """The active unit may move so many more hexes."""

    amount: Amount = 1


class Reshape(Effect, frozen=True):
    into: Surface


class Teleport(Effect, frozen=True):
    """The power's unit is put on the hex."""


class Summon(Effect, frozen=True):
    """A new unit of this kind is put on the hex."""

    unit: Name


OnHex: TypeAlias = Reshape | Teleport | Summon
AnyEffect: TypeAlias = (
    Bonus | Ignore | Endure | Wound | Dice | Heal | Poison | Stun | Cure | Revive
    | Push | Pull | Swap | Dash | OnHex
)  # fmt: skip
SELF, OTHER = Target(who="self"), Target(who="other")
WITH_ATTACK = ("special", "attacks", "attacked")
WITH_OTHER = (*WITH_ATTACK, "defeats", "another-defeated")


class Power(Record, frozen=True):
    """An Ability (`ability`), a special attack (`special`) or, with any other trigger, an Essence."""

    name: Name
    text: Text
    when: Trigger
    condition: Condition | None = field(default=None, name="if")
    target: Target | None = None
    effects: Annotated[tuple[AnyEffect, ...], Meta(max_length=8)] = ()
    uses: Amount | None = None
    """How often it works in a game."""
    roll: Count = 0
    """So many dice are rolled first, and the effects need a sword."""
    # A special attack's own numbers, where they differ from its unit's:
    range: Amount | None = None
    power: Count | None = None
    element: Name | None = None
    sight: bool = True
    pierce: Count = 0
    """The Defense dice that its targets lose."""
    times: Annotated[int, Meta(ge=1, le=4)] = 1
    also: Target | None = None
    """Further units against which it is rolled."""

    def __post_init__(self) -> None:
        own = (self.range, self.power, self.element, self.sight, self.pierce, self.times, self.also)
        require(
            self.when == "special" or own == (None, None, None, True, 0, 1, None),
            "only a special attack has range, power, element, sight, pierce, times or also",
        )
        require(self.when == "special" or self.effects, "a power needs effects")
        require(not self.also or self.also.who == "all", "also takes a group, so its who must be all")
        if self.when == "always":
            require(not (self.uses or self.roll), "a power that is always in effect has no uses or roll")
        if self.picks():
            require(self.when == "ability", "only an ability can pick one unit or a hex")
        self._check_condition(self.condition, rolled=self.when in ("attacks", "attacked"))
        for effect in self.effects:
            self._check_effect(effect)

    def picks(self) -> Target | None:
        """The target, if the player chooses it."""
        return self.target if self.target and self.target.who in ("one", "hex") else None

    def target_of(self, effect: Effect) -> Target:
        """Unless one is named: the other unit of an attack, or else the unit itself."""
        return effect.target or self.target or (OTHER if self.when in WITH_ATTACK else SELF)

    def _check_effect(self, effect: Effect) -> None:
        target, kind = self.target_of(effect), dashed(type(effect).__name__)
        if self.when == "always":
            require(isinstance(effect, Bonus | Ignore | Endure), f"{kind} needs a trigger other than always")
            require(target.who != "other", "an always power cannot target other: give its target a side")
        else:
            require(not isinstance(effect, Ignore | Endure), f"{kind} needs the trigger always")
        if isinstance(effect, Revive | Summon):
            require(self.uses, f"{kind} needs a number of uses")
        if isinstance(effect, Revive):
            alone = self.effects == (Revive(effect.amount),) and not (self.target or self.roll)
            require(self.when == "defeated" and alone, "revive needs the trigger defeated, and stands alone")
        if "other" in (target.who, target.around):
            require(self._has_other(), f"{self.when} has no other unit for {kind} to target")
        if target.who in ("one", "hex"):
            require(effect.target is None, "only the power's own target can pick one unit or a hex")
        require(
            isinstance(effect, OnHex) == (target.who == "hex"),
            "reshape, teleport and summon, and nothing else, take a hex",
        )
        require(not isinstance(effect, Dash) or target.who == "self", "dash must target self")
        self._check_condition(effect.condition, rolled=self.when in WITH_ATTACK)

    def _check_condition(self, condition: Condition | None, rolled: bool) -> None:
        if condition:
            require(not condition.other or self._has_other(), f"{self.when} has no other unit to test")
            require(condition.hit is None or rolled, "hit can be tested only after an attack's roll")
            attack = self.when in (*WITH_ATTACK, "always")
            require(not condition.element or attack, f"{self.when} has no attack whose element to test")

    def _has_other(self) -> bool:
        """The unit that an Ability picks is its other unit."""
        picked = self.picks()
        return self.when in (*WITH_OTHER, "always") or bool(picked and picked.who == "one")


Powers: TypeAlias = Annotated[tuple[Power, ...], Meta(max_length=6)]


class Card(Record, frozen=True):
    """A kind of unit (BB-5)."""

    name: Name
    biome: Name
    cost: Annotated[int, Meta(ge=1, le=1000)]
    move: Count
    range: Amount
    power: Count
    defense: Count
    hp: Annotated[int, Meta(ge=1, le=30)]
    role: Text = ""
    flying: bool = False
    element: Name | None = None
    emblem: Drawing = ""
    """An SVG path, stroked in a box of 24 by 24."""
    powers: Powers = ()
    picture: Picture | None = None

    def __post_init__(self) -> None:
        require(len({power.name for power in self.powers}) == len(self.powers), "two powers share a name")

    def named(self, name: str | None, when: Trigger) -> Power | None:
        return next((power for power in self.powers if (power.name, power.when) == (name, when)), None)


class Biome(Record, frozen=True):
    name: Name
    colour: Colour = "#888888"
    element: Name | None = None
    """That of its creatures' attacks (BB-49)."""


class Crystal(Record, frozen=True):
    """A terrain object. The unit that stands on it has its powers (BB-44)."""

    name: Name
    colour: Colour = "#ffffff"
    powers: Powers = ()

    def __post_init__(self) -> None:
        chosen = any(power.when in ("ability", "special") for power in self.powers)
        require(not chosen, "a crystal's powers are Essences: it cannot have an ability or a special attack")
