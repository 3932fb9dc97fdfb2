"""What the games of territories share."""

from collections.abc import Iterable, Sequence

from wartable.core.legality import AnyPlay
from wartable.env.encoding import Encoding, View
from wartable.env.forms import Amount, Count, Form, Key
from wartable.env.layout import NUMBER, Node, OneOf, Record, Rows
from wartable.env.names import Names
from wartable.territory.actions import Advance, Attack, Claim, Defend, Fortify, Reinforce
from wartable.territory.state import NOBODY
from wartable.territory.world import World

DICE = Names((1, 2, 3))


def territories(world: World) -> Names:
    return Names(range(len(world.territories)), (land.name for land in world.territories))


def regions(world: World) -> Names:
    return Names(range(len(world.regions)), (region.name for region in world.regions))


class OnTerritories(Encoding):
    lands: Names

    def prepare(self) -> None:
        self.lands = territories(self.content)

    def holdings(self) -> dict[str, Node]:
        return {
            "turn": OneOf(self.seats),
            "owners": Rows(self.lands, OneOf(self.seats, blank=NOBODY)),
            "armies": Rows(self.lands, NUMBER),
        }

    def throw(self) -> Node:
        return Record(
            source=OneOf(self.lands),
            target=OneOf(self.lands),
            defender=OneOf(self.seats),
            until=NUMBER,
            attack=NUMBER,
            defence=NUMBER,
        )

    def on(self, name: str = "territory") -> Key:
        return Key(name, self.lands)

    def placing_forms(self) -> list[Form]:
        return [Form(Claim, self.on()), Form(Reinforce, self.on(), Amount())]

    def conquest_forms(self) -> list[Form]:
        return [
            *self.placing_forms(),
            Form(Attack, self.on("source"), self.on("target"), Amount(DICE), Count("until", none=None)),
            Form(Defend, Amount(DICE)),
            Form(Advance, Amount()),
            Form(Fortify, self.on("source"), self.on("target"), Amount()),
        ]

    def neighbours(self, play: AnyPlay) -> tuple[Names, Sequence[Sequence[int]]]:
        return self.lands, play.content.neighbours

    def lines(self, view: View) -> Iterable[str]:
        holdings = list(zip(self.content.territories, view["owners"], view["armies"], strict=True))
        for seat in sorted(set(view["owners"])):
            held = (f"{land.name} {armies}" for land, owner, armies in holdings if owner == seat)
            yield f"{'Nobody' if seat == NOBODY else f'Seat {seat}'}: {', '.join(held)}"
