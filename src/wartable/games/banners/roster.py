"""The powers of a game's units, sorted once into the tables in which the rules look them up."""

from collections import defaultdict
from functools import cached_property, lru_cache
from typing import NamedTuple, TypeAlias

from wartable.core.actions import Seat
from wartable.games.banners.battlefield import Battlefield
from wartable.games.banners.state import NO_UNIT, Banners, Unit
from wartable.games.banners.terrain import Gait
from wartable.games.banners.vocabulary import SELF, Bonus, Card, Dash, Effect, Ignore, Power, Target
from wartable.hexgrid.grid import NOWHERE, Space


class Source(NamedTuple):
    """A power of a unit; or, with a hex, one of the crystal that lies there."""

    unit: Unit
    crystal: Space
    power: Power
    effect: Effect = Effect()

    @property
    def is_plain(self) -> bool:
        """Whether it applies to its own unit, come what may."""
        conditional = self.power.condition or self.effect.condition
        return self.unit != NO_UNIT and not conditional and self.power.target_of(self.effect) == SELF


Sources: TypeAlias = dict[str, list[Source]]


class Member:
    """One unit's tables."""

    def __init__(self, card: Card, rivals: list[Unit], essences: Sources, triggers: Sources) -> None:
        self.card = card
        self.rivals = rivals
        """The units of the other players, on the field or not."""
        self.range = max([card.range, *(power.range or 0 for power in card.powers)])
        """The longest of its attacks, without bonuses."""
        self.run_up = max(
            [1, *(it.condition.unit.moved for it in card.powers if it.condition and it.condition.unit)]
        )
        """The hexes of a move beyond which its powers count no more."""
        self.essences = essences
        """What always applies and might reach it: by stat, as `no NUISANCE`, or as `endure`."""
        self.triggers = triggers
        """The powers that it has, or would have on a crystal, by trigger."""
        self.weapons = (None, *(power for power in card.powers if power.when == "special"))
        self.volleys = [power for power in card.powers if power.times > 1]
        self.abilities = [power for power in card.powers if power.when == "ability"]
        self.idle_abilities = [
            power for power in self.abilities if not any(isinstance(it, Dash) for it in power.effects)
        ]
        """Those that it can use while another unit is active."""
        easing = [essences.get(f"no {what}", []) for what in ("water", "ice", "mire")]
        fixed = all(source.is_plain for sources in easing for source in sources)
        self.gait = Gait(card.flying, *map(bool, easing)) if fixed else None
        """`None` if it depends on the position."""


class Roster(list[Member]):
    """By unit."""

    @cached_property
    def triggers(self) -> set[str]:
        return {when for member in self for when in member.triggers}


_latest: tuple[object, object, Roster] = (None, None, Roster())
"""Every action asks many times. A game's `cards` stay one object until a unit joins, so this is quickest."""


def roster(play: Banners) -> Roster:
    global _latest
    cards, content, members = _latest
    if cards is not play.state.cards or content is not play.content:
        members = _roster(play.content, play.state.cards, play.state.owners)
        _latest = play.state.cards, play.content, members
    return members


@lru_cache(maxsize=64)
def _roster(content: Battlefield, cards: tuple[str, ...], owners: tuple[Seat, ...]) -> Roster:
    sources = [
        Source(unit, NOWHERE, power)
        for unit, card in enumerate(cards)
        for power in content.cards[card].powers
    ]
    sources += [Source(NO_UNIT, at, power) for at, crystal in content.crystals for power in crystal.powers]
    members = Roster()
    for unit, card in enumerate(cards):
        essences: Sources = defaultdict(list)
        triggers: Sources = defaultdict(list)
        for source in sources:
            if source.unit in (unit, NO_UNIT):
                triggers[source.power.when].append(source)
            for effect in source.power.effects if source.power.when == "always" else ():
                if _might_reach(source.power.target_of(effect), source.unit, unit, owners):
                    for key in _keys(effect):
                        essences[key].append(source._replace(effect=effect))
        rivals = [other for other, owner in enumerate(owners) if owner != owners[unit]]
        members.append(Member(content.cards[card], rivals, dict(essences), dict(triggers)))
    return members


def _might_reach(target: Target, bearer: Unit, unit: Unit, owners: tuple[Seat, ...]) -> bool:
    if bearer == NO_UNIT:
        return True
    if target.who == "self":
        return bearer == unit
    return not target.side or (owners[bearer] != owners[unit]) == (target.side == "enemy")


def _keys(effect: Effect) -> list[str]:
    if isinstance(effect, Ignore):
        return [f"no {what}" for what in effect.what]
    return [effect.stat if isinstance(effect, Bonus) else "endure"]
