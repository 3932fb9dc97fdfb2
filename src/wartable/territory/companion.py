"""A game of territories at a real table: whose throw it is, and who holds a territory with how many."""

from collections.abc import Mapping
from typing import TypeVar

from wartable.core.chance import Request
from wartable.core.errors import IllegalAction
from wartable.core.messages import Message, message
from wartable.core.play import Play
from wartable.core.steward import Figure, Steward, Thing, Values
from wartable.territory.state import NOBODY, TerritoryState
from wartable.territory.world import World

S = TypeVar("S", bound=TerritoryState)
C = TypeVar("C", bound=World)

ARMIES = range(1, 10_000)


class TerritorySteward(Steward[S, C]):
    calm = frozenset({"reinforce", "attack", "fortify"})

    def purpose(self, play: Play[S, C], request: Request) -> Message | None:
        if play.step.stage.name != "throw":
            return super().purpose(play, request)
        key = "roll.attack" if request.seat == play.state.turn else "roll.defence"
        return message(key, territory=play.locals.target)

    def things(self, play: Play[S, C]) -> Mapping[int, Thing]:
        seats = range(play.rules.players)
        return {
            territory: Thing(
                message("correct.territory", territory=territory),
                territory,
                (Figure("owner", owner, seats, "seat"), Figure("armies", self.held(play, territory), ARMIES)),
            )
            for territory, owner in enumerate(play.state.owners)
            if owner != NOBODY
        }

    def correct(self, play: Play[S, C], thing: int, values: Values) -> None:
        owners, owner = play.state.owners, values["owner"]
        if owner != owners[thing] and (owners.count(owners[thing]) == 1 or owner not in owners):
            raise IllegalAction("refusal.correct.in-or-out")
        self.hold(play, thing, owner, values["armies"])

    def held(self, play: Play[S, C], territory: int) -> int:
        return play.state.armies[territory]

    def hold(self, play: Play[S, C], territory: int, owner: int, armies: int) -> None:
        play.state.owners[territory], play.state.armies[territory] = owner, armies
