"""Moving armies between one's own adjacent territories."""

from collections.abc import Sequence
from typing import Any, TypeVar

from wartable.core.actions import Action, Done, Place, Seat
from wartable.core.errors import IllegalAction
from wartable.core.procedure import Ask, Flow
from wartable.core.variant import Query
from wartable.territory.actions import Fortify
from wartable.territory.combat import DONE
from wartable.territory.state import TerritoryPlay, check_known, check_own, territories_of
from wartable.territory.world import TerritoryId

P = TypeVar("P", bound=TerritoryPlay)


@Query
def garrison(play: TerritoryPlay, territory: TerritoryId) -> int:
    """The armies that a move must leave behind."""
    return 1


def spare(play: TerritoryPlay, territory: TerritoryId) -> int:
    return play.state.armies[territory] - garrison(play, territory)


def moves(play: TerritoryPlay, seat: Seat) -> list[Fortify]:
    """Every move that the seat could make, each with all the armies that can go."""
    owners, armies, neighbours = play.state.owners, play.state.armies, play.content.neighbours
    modified = garrison.modified(play)
    found = []
    for source in territories_of(owners, seat):
        if armies[source] > 1 and (most := spare(play, source) if modified else armies[source] - 1) > 0:
            for target in neighbours[source]:
                if owners[target] == seat:
                    found.append(Fortify(source, target, most))
    return found


def check_move(play: TerritoryPlay, seat: Seat, move: Fortify) -> None:
    source = check_own(play, seat, move.source, "refusal.move-foreign")
    target = check_own(play, seat, move.target, "refusal.move-foreign")
    if target not in play.content.neighbours[source]:
        raise IllegalAction("refusal.move-far", source=source, target=target)
    if move.amount < 1:
        raise IllegalAction("refusal.move-nothing")
    _check_garrison(play, source, move.amount)


def _check_garrison(play: TerritoryPlay, source: TerritoryId, amount: int) -> None:
    if amount > spare(play, source):
        rule = garrison.rule(play, source)
        raise IllegalAction("refusal.move-garrison", rule, source=source, least=garrison(play, source))


def meant_move(play: TerritoryPlay, seat: Seat, places: Sequence[Place]) -> Fortify:
    source = check_own(play, seat, places[0], "refusal.move-foreign")
    _check_garrison(play, source, 1)
    if len(places) == 1:
        raise IllegalAction("refusal.move-nowhere", source=source)
    return Fortify(source, check_known(play, places[1]), 1)


def make_move(play: TerritoryPlay, seat: Seat, move: Fortify) -> None:
    play.state.armies[move.source] -= move.amount
    play.state.armies[move.target] += move.amount
    play.announce("event.moved", seat=seat, source=move.source, target=move.target, amount=move.amount)


class ChooseMove(Ask[P]):
    """One move, or none."""

    name = "fortify"
    takes = (Fortify, Done)

    def seats(self, play: P) -> tuple[Seat, ...]:
        return (play.state.turn,)

    def choices(self, play: P, seat: Seat) -> Sequence[Action]:
        return [*moves(play, seat), DONE]

    def amounts(self, play: P, seat: Seat, action: Any) -> range | None:
        return range(1, spare(play, action.source) + 1) if isinstance(action, Fortify) else None

    def check(self, play: P, seat: Seat, action: Any) -> None:
        if type(action) is Fortify:
            check_move(play, seat, action)

    def meant(self, play: P, seat: Seat, places: Sequence[Place]) -> Action | None:
        return meant_move(play, seat, places)

    def apply(self, play: P, seat: Seat, action: Any) -> Flow:
        if type(action) is Fortify:
            make_move(play, seat, action)
        return None
