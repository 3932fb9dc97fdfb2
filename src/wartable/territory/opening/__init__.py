"""The opening of ordinary Risk: roll for the start, claim the territories, and place the other armies."""

from collections.abc import Sequence
from itertools import repeat
from typing import Any, TypeAlias, TypeVar

from wartable.core.actions import Action, Place, Seat
from wartable.core.errors import IllegalAction
from wartable.core.messages import Message, message
from wartable.core.options import Option
from wartable.core.play import Play
from wartable.core.procedure import STAY, Ask, Do, Flow
from wartable.territory.actions import Claim, Reinforce
from wartable.territory.state import NOBODY, Armies, TerritoryState, check_known, check_own, held
from wartable.territory.world import TerritoryId, World

STARTING_ARMIES = {2: 40, 3: 35, 4: 30, 5: 25, 6: 20}
SETUP = Option("setup", "choice", "draft", ("draft", "random"))


class ReserveState(TerritoryState):
    reserves: list[Armies]
    """Each seat's armies that are not on the board yet."""

    def place(self, seat: Seat, territory: TerritoryId, amount: int) -> None:
        self.reserves[seat] -= amount
        self.armies[territory] += amount


ReservePlay: TypeAlias = Play[ReserveState, World]
P = TypeVar("P", bound=ReservePlay)


def highest_roller(play: ReservePlay, seats: Sequence[Seat]) -> Seat:
    """Each rolls a die, and tied leaders roll again."""
    while len(seats) > 1:
        faces = {seat: play.roll(seat, 1)[0] for seat in seats}
        for seat, face in faces.items():
            play.announce("event.rolled", seat=seat, face=face)
        seats = [seat for seat in seats if faces[seat] == max(faces.values())]
    return seats[0]


class RollForStart(Do[ReservePlay]):
    name = "roll-for-start"

    def run(self, play: ReservePlay) -> Flow:
        play.state.turn = highest_roller(play, range(play.rules.players))
        play.announce("event.starts", seat=play.state.turn)
        return None


def _put_one(play: ReservePlay, territory: TerritoryId) -> None:
    """All start with as many armies, so the turn ends where it began."""
    state = play.state
    state.owners[territory] = state.turn
    state.place(state.turn, territory, 1)
    state.turn = (state.turn + 1) % play.rules.players


class Deal(Do[ReservePlay]):
    """With `setup=random`, chance makes every pick, and leaves nothing for the next stage."""

    name = "deal"

    def run(self, play: ReservePlay) -> Flow:
        state = play.state
        if play.rules.options["setup"] != "random" or not state.reserves[state.turn]:
            return None
        _put_one(play, play.draw(state.turn, held(play, NOBODY if NOBODY in state.owners else state.turn)))
        return STAY


class ChooseClaim(Ask[ReservePlay]):
    """In turn, each puts one army on a free territory; when none is free, on one of their own."""

    name = "claim"
    takes = (Claim, Reinforce)

    def seats(self, play: ReservePlay) -> tuple[Seat, ...]:
        return (play.state.turn,) if play.state.reserves[play.state.turn] else ()

    def prompt(self, play: ReservePlay, seat: Seat) -> Message:
        key = "prompt.claim" if NOBODY in play.state.owners else "prompt.deploy"
        return message(key, armies=play.state.reserves[seat])

    def choices(self, play: ReservePlay, seat: Seat) -> Sequence[Action]:
        if NOBODY in play.state.owners:
            return [Claim(territory) for territory in held(play, NOBODY)]
        return [Reinforce(territory, 1) for territory in held(play, seat)]

    def check(self, play: ReservePlay, seat: Seat, action: Claim | Reinforce) -> None:
        if isinstance(action, Claim):
            if play.state.owners[check_known(play, action.territory)] != NOBODY:
                raise IllegalAction("refusal.claim-taken", territory=action.territory)
        elif NOBODY in play.state.owners or action.amount != 1:
            raise IllegalAction("refusal.deploy")
        else:
            check_own(play, seat, action.territory, "refusal.reinforce-foreign")

    def meant(self, play: ReservePlay, seat: Seat, places: Sequence[Place]) -> Action:
        territory = check_known(play, places[0])
        return Claim(territory) if NOBODY in play.state.owners else Reinforce(territory, 1)

    def apply(self, play: ReservePlay, seat: Seat, action: Claim | Reinforce) -> Flow:
        key = "event.claimed" if isinstance(action, Claim) else "event.reinforced"
        play.announce(key, seat=seat, territory=action.territory, amount=1)
        _put_one(play, action.territory)
        return STAY


class PlaceReserves(Ask[P]):
    """All of the moving player's new armies go on that player's own territories."""

    name = "reinforce"
    takes: tuple[type[Action], ...] = (Reinforce,)

    def seats(self, play: P) -> tuple[Seat, ...]:
        return (play.state.turn,) if play.state.reserves[play.state.turn] else ()

    def in_hand(self, play: P, seat: Seat) -> int:
        return play.state.reserves[seat]

    def prompt(self, play: P, seat: Seat) -> Message:
        return message("prompt.reinforce", armies=self.in_hand(play, seat))

    def choices(self, play: P, seat: Seat) -> list[Action]:
        armies = self.in_hand(play, seat)
        return [*map(Reinforce, held(play, seat), repeat(armies))] if armies else []

    def amounts(self, play: P, seat: Seat, action: Any) -> range | None:
        return range(1, self.in_hand(play, seat) + 1) if isinstance(action, Reinforce) else None

    def check(self, play: P, seat: Seat, action: Any) -> None:
        check_own(play, seat, action.territory, "refusal.reinforce-foreign")
        if not 1 <= action.amount <= self.in_hand(play, seat):
            raise IllegalAction("refusal.reinforce-amount", armies=self.in_hand(play, seat))

    def meant(self, play: P, seat: Seat, places: Sequence[Place]) -> Action:
        return Reinforce(check_known(play, places[0]), 1)

    def apply(self, play: P, seat: Seat, action: Any) -> Flow:
        play.state.place(seat, action.territory, action.amount)
        play.announce("event.reinforced", seat=seat, territory=action.territory, amount=action.amount)
        return STAY
