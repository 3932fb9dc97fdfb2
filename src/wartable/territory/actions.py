"""The decisions that games of territories share."""

from wartable.core.actions import Action, Place
from wartable.territory.world import TerritoryId


class Claim(Action, frozen=True):
    """Take a free territory during set-up."""

    territory: TerritoryId

    def places(self) -> tuple[Place, ...]:
        return (self.territory,)


class Reinforce(Action, frozen=True):
    """Put new armies on a territory. Listed with all that it can take."""

    territory: TerritoryId
    amount: int

    def places(self) -> tuple[Place, ...]:
        return (self.territory,)


class PlaySet(Action, frozen=True):
    """Trade three cards for armies."""

    cards: tuple[str, str, str]


class Attack(Action, frozen=True):
    """Throw `amount` dice once; or, with `until`, go on until the source is down to that many armies."""

    source: TerritoryId
    target: TerritoryId
    amount: int
    until: int | None = None

    def places(self) -> tuple[Place, ...]:
        return (self.source, self.target)


class Defend(Action, frozen=True):
    """Defend with this many dice."""

    amount: int


class Advance(Action, frozen=True):
    """How many armies in all move into the conquered territory."""

    amount: int


class Fortify(Action, frozen=True):
    """Move armies between one's own territories."""

    source: TerritoryId
    target: TerritoryId
    amount: int

    def places(self) -> tuple[Place, ...]:
        return (self.source, self.target)
