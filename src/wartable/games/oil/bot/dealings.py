"""What `normal` and `hard` reckon alike when they deal with other players."""

from wartable.core.actions import Seat
from wartable.games.oil.actions import Move, Term
from wartable.games.oil.board import Good
from wartable.games.oil.state import Group, Oil, State, playing


def units(term: Term, made: float) -> float:
    """What a payment comes to, if its giver makes so much."""
    return made * term.amount // term.per if term.per else term.amount


def less_debts(state: State, seat: Seat, good: Good, made: float) -> float:
    """What is left of a player's production after all that he is known to owe."""
    debts = [term for treaty in state.treaties for term in treaty.terms]
    debts += [promise.term for promise in state.promises]
    return max(0, made - sum(units(debt, made) for debt in debts if debt.giver == seat and debt.good == good))


def approachable(play: Oil, seat: Seat, kind: str, within: int) -> list[Seat]:
    """Those who have not declined such an offer from the seat within so many turns."""
    recent = [old for old in play.state.rebuffs if old.round >= play.round - within]
    tired = [old.by for old in recent if (old.sender, old.kind) == (seat, kind)]
    return [other for other in playing(play) if other != seat and other not in tired]


def has_one_loser(state: State, parties: Group) -> bool:
    """Whether terms of surrender still fit, since another deal may have changed the moving side."""
    return state.turn in parties and len(set(parties) - set(state.sides[state.turn])) == 1


def welcomes(state: State, host: Seat, move: Move) -> bool:
    """Guests stay when the peace ends, so they must not outnumber their host."""
    own = state.stacks[host][move.target]
    return move.of != host and state.armies[move.target] - own + move.amount <= own + 2
