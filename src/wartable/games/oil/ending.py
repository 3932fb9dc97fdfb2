"""Going out, the clock, and the ends of the game (OP-5, OP-6, OP-70)."""

from wartable.core.actions import Seat
from wartable.games.oil.state import Oil, playing, without
from wartable.games.oil.treaties import strike_off

DOOMSDAY = 13
ALARMS = {"minutes": "event.time-up", "nuclear_minutes": "event.nuclear-time"}
"""The options that agree on a time, and what is announced when it comes."""


def _standing(play: Oil, seat: Seat) -> tuple[int, int]:
    """Players rank by territories, then by armies on the board."""
    return play.state.owners.count(seat), sum(play.state.stacks[seat])


def leads(play: Oil, seat: Seat) -> bool:
    """Whether the seat would win alone if the game ended now."""
    return all(_standing(play, seat) > _standing(play, other) for other in without(playing(play), seat))


def finish_by_rank(play: Oil, reason: str) -> None:
    best = max(_standing(play, seat) for seat in playing(play))
    play.finish([seat for seat in playing(play) if _standing(play, seat) == best], reason)


def count_survivors(play: Oil) -> None:
    """A player with no army on the board is out, and the last one left wins."""
    state = play.state
    for seat, stack in enumerate(state.stacks):
        if play.round and not any(stack) and seat not in state.out:
            state.out += (seat,)
            strike_off(state, seat)
            play.announce("event.out", seat=seat)
    left = playing(play)
    if len(state.ruins) >= DOOMSDAY or not left:
        play.finish((), "nuclear winter")
    elif len(left) == 1:
        play.finish(left, "last player")


def has_struck(play: Oil, option: str) -> bool:
    """Whether the minutes that this option agrees on have passed."""
    minutes = play.rules.options[option]
    return minutes is not None and play.state.elapsed >= 60 * minutes


def _pending(play: Oil) -> list[str]:
    return [name for name in ALARMS if play.rules.options[name] is not None and not has_struck(play, name)]


def next_alarm(play: Oil) -> int | None:
    """Agreed times count from the first moment that the game is told."""
    ahead = [60 * play.rules.options[name] for name in _pending(play)]
    if not ahead:
        return None
    return 0 if play.state.started is None else play.state.started + min(ahead)


def note_time(play: Oil, seconds: int) -> None:
    state, pending = play.state, _pending(play)
    if state.started is None:
        state.started = seconds - state.elapsed
    state.elapsed = max(state.elapsed, seconds - state.started)
    for name in pending:
        if has_struck(play, name):
            play.announce(ALARMS[name])
