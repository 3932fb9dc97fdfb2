"""All that a game needs to nest a Heroscape battle. A host imports from this module and no other.

The host keeps a `Library` in its content and a `Battle` in its locals, both plain frozen records:

    class Fight(Nest):
        def guest(self, play):
            return hosting.guest(play.content.library, play.locals.battle)

        def open(self, play):
            return hosting.first_state(play.content.library, play.locals.battle), (attacker, defender)

        def close(self, play, guest):
            outcome = hosting.outcome(guest)

It lists `CATALOGUES` before its own in `catalogues`, and `ORDERS` and `USUAL_ORDERS` among its own. Its
`has_secrets` asks `has_secrets` here while `play.guest` is set. A battle's messages name no `place`, and its
keys are `*.hex.*`, `waiting.hex-*`, `power.*` and `glyph.*`. A side whose seat has resigned loses. Its
`luck` passes each event with `sides` among its values to `luck` here, which answers by side, not by seat.

`view.guest` holds all that the client needs. web/games/heroscape.js exports `mountBattle(table, viewOf)`, a
`GameScreen` for the battle that `viewOf(state)` gives, `cardFace(card, table)`, an element for a `Card`, and
`battlePart(part, table)`, which draws a battle's dice in the log once the battle is over.
"""

from collections.abc import Sequence
from fractions import Fraction
from functools import cache
from random import Random
from typing import Literal, NamedTuple

from msgspec import Struct

from wartable.core.actions import Action
from wartable.core.datafiles import DataFile
from wartable.core.errors import require
from wartable.core.rules import Rules, rules_for
from wartable.core.strategy import Advice
from wartable.games.heroscape import HEROSCAPE, foresight, sheet, strategist
from wartable.games.heroscape.armies import suggested_army
from wartable.games.heroscape.battlefields import OWN_ID, Battlefield
from wartable.games.heroscape.cards import PERMANENT_GLYPHS, POWERS, TREASURE_GLYPHS, Card
from wartable.games.heroscape.dice import COMBAT_DIE, luck
from wartable.games.heroscape.figures import fallen, unit_card
from wartable.games.heroscape.own_battlefield import battlefield_from
from wartable.games.heroscape.packs import Library, library
from wartable.games.heroscape.scoring import unit_points
from wartable.games.heroscape.state import (
    ATTACKER,
    DEFENDER,
    SIDES,
    Content,
    Heroscape,
    State,
    Terms,
    Treasure,
    empty_state,
    enlist,
)
from wartable.games.heroscape.terrain import terrain_of

__all__ = [
    "ATTACKER", "CATALOGUES", "COMBAT_DIE", "DEFENDER", "ORDERS", "OWN_ID", "PERMANENT_GLYPHS",
    "POWERS", "SIDES", "TREASURE_GLYPHS", "USUAL_ORDERS", "Army", "Battle", "Battlefield", "Card", "Ending",
    "Fate", "Library", "Outcome", "advice", "best_army", "first_state", "guest", "has_secrets",
    "library", "luck", "outcome", "policy", "rating", "sheet", "suggested_army", "with_own_map",
]  # fmt: skip

CATALOGUES = HEROSCAPE.catalogues
ORDERS = HEROSCAPE.orders
USUAL_ORDERS = HEROSCAPE.usual_orders

Ending = Literal["destroyed", "round limit", "stalemate"]
_ENDINGS: dict[str, Ending] = {"points on the field": "round limit", "battle score": "stalemate"}


class Army(Struct, frozen=True):
    cards: tuple[str, ...]
    """A name for each copy, at least one. What does not fit on the field waits in reserve."""
    treasures: tuple[str, ...] = ()
    """Of `TREASURE_GLYPHS`. The player gives them to unique heroes; without one they stay unused."""
    valkyrie: str = ""
    """The General whose symbol the army's dice show in place of the blank, if any."""


class Battle(Struct, frozen=True):
    battlefield: str
    """An id. The defender holds the castle of the land `castle`. A Hive needs the land `marr`."""
    attacker: Army
    defender: Army
    format: Literal["standard", "heat"] = "standard"
    glyphs: tuple[str, ...] = ()
    """Of `PERMANENT_GLYPHS`, at most four. They lie face up on the field."""
    round_limit: int | None = None
    """After so many rounds, the side with more points on the field wins, and the defender a tie."""
    margin: int = 1
    """When HS-9's limit ends the battle, the attacker needs at least so many times the defender's score."""


class Fate(NamedTuple):
    """What became of a card. The copies of a common card share one, but not those of an uncommon hero."""

    card: Card
    drafter: int
    side: int
    """Who controls it now."""
    figures: int
    """How many are left, reserves included. With none, the card is destroyed."""
    points: Fraction
    """By partial card scoring (HS-10)."""


class Outcome(NamedTuple):
    winner: int
    """`DEFENDER` too when both sides fall together, or the attacker misses the margin."""
    ending: Ending
    """The loser has no figure left or has resigned; `Battle.round_limit`; or HS-9's limit."""
    fates: tuple[Fate, ...]
    rounds: int

    def points(self, side: int) -> Fraction:
        return sum((fate.points for fate in self.fates if fate.side == side), Fraction())


def with_own_map(library: Library, file: DataFile) -> Library:
    """With a user's map as its first battlefield, whose id is `OWN_ID`, and of the others a Hive's alone."""
    field = battlefield_from(file)
    terrain_of(field, library.house_rules)
    nests = [other for other in library.on_land("marr") if other.id != OWN_ID and field.land != "marr"]
    return Library(library.cards, (field, *nests[:1]), library.house_rules)


@cache
def _rules(battle_format: str) -> Rules:
    return Rules(
        HEROSCAPE, 2, {**rules_for(HEROSCAPE, 2, {"format": battle_format}).options, "armies": "hosted"}
    )


def _content(library: Library, battle: Battle) -> Content:
    armies = (battle.attacker, battle.defender)
    cards = dict.fromkeys(library.card(name) for army in armies for name in army.cards)
    terms = Terms(battle.round_limit, battle.margin, (battle.attacker.valkyrie, battle.defender.valkyrie))
    content = Content(tuple(cards), library.battlefield(battle.battlefield), library.house_rules, terms)
    for side, army in enumerate(armies):
        held = [library.card(name) for name in army.cards]
        require(held, "an army needs at least one card")
        for card in set(held):
            require(card.rarity != "unique" or held.count(card) == 1, f"an army holds {card.name} twice")
        sites = len(content.terrain.hives[side]) > 0
        require(
            sum(card.is_hive for card in held) <= sites, f"{content.battlefield.name} has no place for a Hive"
        )
        require(set(army.treasures) <= set(TREASURE_GLYPHS), "a treasure glyph is unknown")
    known = len(set(battle.glyphs) & set(PERMANENT_GLYPHS)) == len(battle.glyphs)
    require(
        known and len(battle.glyphs) <= len(content.terrain.glyph_sites), "the glyphs do not fit the field"
    )
    return content


def guest(library: Library, battle: Battle) -> tuple[Rules, Content]:
    """The rules and the content, for `Nest.guest`. Raises `ValueError` at a battle that cannot be."""
    return _rules(battle.format), _content(library, battle)


def first_state(library: Library, battle: Battle) -> State:
    """For `Nest.open`. Side 0 is the attacker."""
    content = _content(library, battle)
    state = empty_state(content)
    state.glyphs = tuple(zip(content.terrain.glyph_sites, battle.glyphs, strict=False))
    for side, army in enumerate((battle.attacker, battle.defender)):
        for name in army.cards:
            enlist(state, content, side, content.cards.index(library.card(name)))
        state.treasures += tuple(Treasure(glyph, side) for glyph in army.treasures)
    return state


def outcome(finished: Heroscape) -> Outcome:
    assert finished.result
    fates = tuple(
        Fate(
            unit_card(finished, number),
            unit.drafter,
            unit.keeper,
            len(unit.figures) - len(fallen(finished, number)),
            unit_points(finished, number),
        )
        for number, unit in enumerate(finished.state.units)
    )
    ending = _ENDINGS.get(finished.result.reason, "destroyed")
    return Outcome(finished.result.winners[0], ending, fates, finished.round)


def has_secrets(battle: Heroscape, side: int) -> bool:
    """Whether the side has order markers that the other must not see."""
    return HEROSCAPE.has_secrets(battle, side)


def policy(battle: Heroscape, side: int, random: Random, bot: str = "normal") -> Action:
    """What `normal` or `easy` does for a side that is waited for. It reads no secret and changes nothing."""
    return HEROSCAPE.policies[bot](battle.copy(), side, random)


def advice(battle: Heroscape, side: int, random: Random) -> Advice:
    """The same of `hard`, with its reason."""
    return HEROSCAPE.strategist.advise(battle.copy(), side, random)


def rating(card: Card) -> float:
    """The fighting strength that `hard` expects from each of the card's points. 1 is usual."""
    return foresight.rating(card, HEROSCAPE.strategist.weights)


def best_army(
    cards: Sequence[Card], budget: int, held: Sequence[Card], random: Random, on_walls: bool = False
) -> tuple[Card, ...]:
    """As `suggested_army`, by those ratings; `on_walls` is for the defender of a castle."""
    return strategist.best_army(HEROSCAPE.strategist.weights, cards, budget, held, random, on_walls)
