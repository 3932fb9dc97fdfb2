"""Agreements in force: signing them, and the ways in which they end (OP-43 to OP-51)."""

from collections.abc import Iterable
from itertools import permutations

from msgspec.structs import replace

from wartable.core.actions import Seat
from wartable.core.procedure import Do, Flow
from wartable.games.oil.state import Group, Oil, State, Treaty, without


def bonds(players: int, treaties: Iterable[Treaty]) -> tuple[tuple[Group, ...], tuple[Group, ...]]:
    """Who is at peace with whom, and who is allied to whom."""
    peace = [{seat} for seat in range(players)]
    sides: list[Group] = [(seat,) for seat in range(players)]
    for treaty in treaties:
        for one, other in permutations(treaty.parties, 2):
            if treaty.kind != "unilateral" or treaty.parties[0] in (one, other):
                peace[one].add(other)
            if treaty.kind == "alliance":
                sides[one] = treaty.parties
    return tuple(tuple(sorted(friends)) for friends in peace), tuple(sides)


def _set_treaties(state: State, treaties: Iterable[Treaty]) -> None:
    state.treaties = tuple(treaties)
    state.peace, state.sides = bonds(len(state.stacks), state.treaties)


def sign(state: State, treaty: Treaty) -> None:
    state.treaties_made += 1
    _set_treaties(state, (*state.treaties, replace(treaty, number=state.treaties_made)))


def end(state: State, treaty: Treaty) -> None:
    _set_treaties(state, (other for other in state.treaties if other.number != treaty.number))


def numbered(state: State, number: int) -> Treaty | None:
    return next((treaty for treaty in state.treaties if treaty.number == number), None)


def alliance_of(state: State, seats: Iterable[Seat]) -> Treaty | None:
    """The alliance that any of these seats is in."""
    alliances = (treaty for treaty in state.treaties if treaty.kind == "alliance")
    return next((treaty for treaty in alliances if not set(seats).isdisjoint(treaty.parties)), None)


def leave(state: State, treaty: Treaty, seat: Seat) -> None:
    """A treaty that is left with one party ends, and so does a unilateral pact without its loser."""
    end(state, treaty)
    rest = without(treaty.parties, seat)
    if len(rest) > 1 and (treaty.kind != "unilateral" or seat != treaty.parties[0]):
        _set_treaties(state, (*state.treaties, replace(treaty, parties=rest)))


def strike_off(state: State, seat: Seat) -> None:
    """The stocks, agreements and offers of a player who leaves the game lapse."""
    for treaty in state.treaties:
        if seat in treaty.parties:
            leave(state, treaty, seat)
    state.food[seat] = state.oil[seat] = state.reserves[seat] = 0
    state.homegrown[seat] = state.captives[seat] = 0
    state.proposals = tuple(open_ for open_ in state.proposals if seat not in open_.parties)
    state.agreed = tuple(deal for deal in state.agreed if seat not in deal.parties)
    state.planned = tuple((by, order) for by, order in state.planned if by != seat)
    state.stances = tuple((by, order) for by, order in state.stances if by != seat)
    state.promises = tuple(due for due in state.promises if seat not in (due.term.giver, due.term.taker))
    state.unfinished = without(state.unfinished, seat)


def at_signing(play: Oil) -> Oil:
    """The play with the treaties that will stand when one that is agreed now is signed (OP-77)."""
    if play.step.stage.name != "orders":
        return play
    later = play.copy()
    _set_treaties(later.state, (treaty for treaty in play.state.treaties if treaty.until > play.round))
    return later


class ExpireTreaties(Do[Oil]):
    name = "expire"

    def run(self, play: Oil) -> Flow:
        for treaty in play.state.treaties:
            if treaty.until <= play.round:
                end(play.state, treaty)
                play.announce("event.expired", kind=treaty.kind, parties=treaty.parties)
        play.state.rebuffs = tuple(old for old in play.state.rebuffs if old.round >= play.round - 2)
        return None
