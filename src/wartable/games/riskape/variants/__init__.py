"""The variants, and which of them a table's terms call for. Other packages can add their own."""

from collections.abc import Callable, Sequence
from functools import cache
from importlib.metadata import entry_points
from typing import NamedTuple

from wartable.core.actions import Action
from wartable.core.errors import require
from wartable.core.variant import Variant
from wartable.games.riskape.terms import Terms, say
from wartable.games.riskape.variants import (
    commanders,
    dead_is_dead,
    einar,
    endgames,
    exploration,
    generals,
    good_vs_evil,
    heroscape_dice,
    leaders,
    marro_hive,
    marvel,
    round_limit,
    supply_lines,
    teams,
    two_generals,
)

GROUP = "wartable.riskape.variants"


class Switch(NamedTuple):
    """A variant that the option `variants` turns on by the variant's name."""

    variant: Variant
    actions: tuple[type[Action], ...] = ()
    catalogue: str | None = None
    """The package with its `messages/en.json`."""
    check: Callable[[Terms, int], None] | None = None
    """Given the terms and the number of players, raises `ValueError` if the variant cannot be played so."""


BUILT_IN = (
    Switch(supply_lines.SUPPLY_LINES),
    Switch(two_generals.TWO_GENERALS, check=two_generals.check),
    Switch(good_vs_evil.GOOD_VS_EVIL, check=good_vs_evil.check),
    Switch(einar.EINAR, check=good_vs_evil.check),
    Switch(marro_hive.MARRO_HIVE),
    Switch(dead_is_dead.DEAD_IS_DEAD),
    Switch(marvel.MARVEL),
    Switch(generals.GENERALS, (generals.Enthrone, generals.Withdraw)),
    Switch(commanders.COMMANDERS, (commanders.Appoint, leaders.March, leaders.BringLeader)),
    Switch(exploration.EXPLORATION, (exploration.BringTreasure,)),
    Switch(heroscape_dice.HEROSCAPE_DICE, (heroscape_dice.Keep,)),
)


@cache
def switches() -> dict[str, Switch]:
    """Ours, then those that installed packages list under the entry point group, in order of effect."""
    found = {switch.variant.name: switch for switch in BUILT_IN}
    for point in sorted(entry_points(group=GROUP), key=lambda point: point.name):
        switch: Switch = point.load()
        require(switch.variant.name not in found, f"two variants are called {switch.variant.name}")
        found[switch.variant.name] = switch
    return found


def chosen(terms: Terms) -> Sequence[Variant]:
    named = set(terms.variants)
    if "einar" in named:
        named.add("good_vs_evil")
    return [
        *([teams.TEAMS] if terms.teams != "none" else []),
        *([leaders.LEADERS] if named & {"commanders", "generals"} else []),
        *([round_limit.ROUND_LIMIT] if terms.battle_rounds else []),
        *([endgames.ENDGAMES[terms.endgame]] if terms.endgame in endgames.ENDGAMES else []),
        *(switch.variant for name, switch in switches().items() if name in named),
    ]


def check(terms: Terms, players: int) -> None:
    """Raise `ValueError`, with the reason, at a combination that cannot work."""
    teams.check(terms, players)
    for name in terms.variants:
        if own_check := switches()[name].check:
            own_check(terms, players)
    for option, variant in (("valkyrie_dice", "heroscape_dice"), ("dead_uncommon", "dead_is_dead")):
        if getattr(terms, option) and variant not in terms.variants:
            titles = {"option": say(f"option.{option}"), "variant": say(f"option.variants.{variant}")}
            raise ValueError(say("setup.needs-variant", **titles, name=variant))
