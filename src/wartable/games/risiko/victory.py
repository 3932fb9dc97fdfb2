"""Elimination and victory (RM-28, RM-29)."""

from msgspec import Struct

from wartable.core.actions import Seat
from wartable.core.procedure import Do, Flow
from wartable.core.variant import Query
from wartable.games.risiko.cards import discard_hand
from wartable.games.risiko.state import Risiko
from wartable.territory.reach import end_if_out_of_reach
from wartable.territory.state import held, territories_of, whole_regions
from wartable.territory.turns import end_if_one_is_left


class Goals(Struct, frozen=True):
    """A player wins with the Quadrants, and either the territories or the points. `None` does not count."""

    quadrants: int
    territories: int | None
    points: int | None


@Query
def goals(play: Risiko) -> Goals:
    """At least half of all territories, and two whole Quadrants; one, on a map with three or fewer."""
    quadrants = 2 if len(play.content.regions) > 3 else 1
    return Goals(quadrants, territories=-(-len(play.state.owners) // 2), points=None)


def points(play: Risiko, seat: Seat) -> int:
    lands = play.content.territories
    return sum([lands[territory].value for territory in held(play, seat)])


def victory(play: Risiko, seat: Seat) -> str | None:
    """The reason why the seat has won, if it has."""
    owners = play.state.owners
    count = len(territories_of(owners, seat))
    if 2 * count < len(owners) and not goals.modified(play):
        return None  # the commonest answer, and the quickest
    whole = len(whole_regions(play, seat))
    if whole:
        goal = goals(play)
        if whole >= goal.quadrants:
            if goal.territories and count >= goal.territories:
                return "territories"
            if goal.points and points(play, seat) >= goal.points:
                return "points"
    return None


class Eliminate(Do[Risiko]):
    """A player who loses the last territory is out, and those cards are discarded."""

    name = "eliminate"

    def run(self, play: Risiko) -> Flow:
        defender = play.locals.defender
        if defender not in play.state.owners:
            play.announce("event.eliminated", seat=play.state.turn, defender=defender)
            self.dispose_of_cards(play, defender)
        return None

    def dispose_of_cards(self, play: Risiko, defender: Seat) -> None:
        discard_hand(play, defender)


class CheckVictory(Do[Risiko]):
    """A conquest earns the turn's card, and may win the game at once."""

    name = "victory"

    def run(self, play: Risiko) -> Flow:
        seat = play.state.turn
        play.state.conquered = True
        if seat not in play.resigned and (reason := victory(play, seat)):
            play.finish([seat], reason)
        elif play.locals.defender not in play.state.owners:
            end_if_one_is_left(play)
        end_if_out_of_reach(play)
        return None
