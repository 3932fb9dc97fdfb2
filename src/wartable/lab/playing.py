"""Plays one game of an experiment, and takes its census."""

import random
import traceback
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from hashlib import blake2b
from typing import Any

import msgspec

from wartable.bots import bot
from wartable.core.actions import Action, Done, Seat
from wartable.core.census import Census, Market, census_of
from wartable.core.game import Game, patched_log, play_of
from wartable.core.play import Event
from wartable.core.saves import packed
from wartable.lab.experiment import Experiment
from wartable.lab.outcome import LOSER, NOBODY, WINNER, Crash, Move, Outcome, UnitRecord, crashed

MAX_ACTIONS = 200_000
"""Ends a game in which a round never does."""
LEAST_SPENT = 0.6
"""A random army spends between this share of the budget and all of it, which shows what a point buys."""
MAX_NAME = 24


def play(experiment: Experiment, number: int, moved: Callable[[Move], None] | None = None) -> Outcome:
    """Whatever a bot or the rules raise becomes the outcome. `moved` hears of each action that was made."""
    moves: list[tuple[Seat, Action]] = []
    doing = "setting the game up"
    try:
        game, seeds = experiment.opening(number), experiment.seeds(number)
        random.seed(seeds[-1])  # for users' bots that draw from the shared generator
        names = [experiment.bots[place] for place in experiment.sitting(number)]
        bots = [bot(name, seed) for name, seed in zip(names, seeds[1:], strict=False)]
        lots = _Lots(seeds[-1], len(names)) if experiment.random_armies else None
        census = census_of(play_of(game).rules.type)(play_of(game))
        holdings: list[Sequence[Seat]] = []
        while (seats := game.to_act()) and len(moves) < MAX_ACTIONS:
            seat, doing = seats[0], "choosing"
            if len(holdings) < game.round:
                holdings.append(tuple(census.holders()))
            market = census.market(seat) if lots else None
            action = lots.buy(seat, market) if lots and market else bots[seat].choose(game, seat)
            doing = "applying"
            census.watch(action)
            game.apply(seat, action)
            moves.append((seat, action))
            if moved:
                moved((seat, action.to_json()))
        doing = "taking the census"
        census.watch(None)
        return _outcome(number, game, len(moves), census, holdings)
    except BaseException as error:  # even SystemExit, from a bot that calls sys.exit
        if doing == "choosing":
            doing = f"{names[seat]} was choosing for seat {seat}"
        elif doing == "applying":
            doing = f"applying {action!r} of {names[seat]} for seat {seat}"
        cause = " ".join(f"{type(error).__name__}: {error}".split())[:200]
        details = f"It happened while {doing}.\n\n{traceback.format_exc()}"
        return crashed(number, Crash(cause, details, tuple((by, made.to_json()) for by, made in moves)))


class _Lots:
    """Buys armies at random, so that no bot's taste hides what a unit is worth."""

    def __init__(self, seed: int, players: int) -> None:
        self._random = random.Random(seed)
        self._shares = [self._random.uniform(LEAST_SPENT, 1) for _ in range(players)]

    def buy(self, seat: Seat, market: Market) -> Action:
        left = self._shares[seat] * market.budget - market.spent
        if affordable := [action for action, price in market.prices.items() if price <= left]:
            return self._random.choice(affordable)
        return Done() if market.spent else min(market.prices, key=market.prices.__getitem__)


def _outcome(
    number: int, game: Game, actions: int, census: Census[Any, Any], holdings: list[Sequence[Seat]]
) -> Outcome:
    if game.result is None:
        return Outcome(number, "action limit", game.round, actions)
    # A win that all seats share says nothing of any, so it counts as a draw.
    winners = game.result.winners if len(game.result.winners) < game.players else ()
    plain = Outcome(number, game.result.reason, game.round, actions, winners)
    if not plain.finished:
        return plain
    sides = tuple(tuple(census.sides(seat)) for seat in range(game.players))
    held = _held(holdings, census.holders(), plain.winners)
    return msgspec.structs.replace(
        plain,
        order=tuple(census.order(_events(game))),
        sides=sides if any(sides) else (),
        board=blake2b(msgspec.json.encode(census.play.content), digest_size=6).hexdigest() if held else "",
        held=held,
        units=_units(census, game.players),
    )


def _events(game: Game) -> Iterator[Event]:
    """The public ones. They are gathered only for a census that reads them."""
    for event in game.events(None):
        yield event["key"], event["values"], None


def _held(holdings: list[Sequence[Seat]], last: Sequence[Seat], winners: Sequence[Seat]) -> tuple[str, ...]:
    if not (holdings and last and winners):
        return ()
    longest = [_longest(holders) for holders in zip(*holdings[1:], last, strict=True)]
    return tuple(
        "".join(WINNER if seat in winners else NOBODY if seat < 0 else LOSER for seat in holders)
        for holders in (holdings[0], longest, last)
    )


def _longest(holders: Iterable[Seat]) -> Seat:
    """The seat that is there most often; of several, nobody."""
    most = Counter(seat for seat in holders if seat >= 0).most_common(2)
    return most[0][0] if most and (len(most) == 1 or most[0][1] > most[1][1]) else -1


def _units(census: Census[Any, Any], players: int) -> tuple[UnitRecord, ...]:
    copies: dict[tuple[str, int], list[int]] = {}
    for seat, name, cost in census.fielded():
        copies.setdefault((name, cost), [0] * players)[seat] += 1
    return tuple(
        UnitRecord(name, cost, tuple(counts), census.destroyed[name])
        for (name, cost), counts in copies.items()
    )


def save(experiment: Experiment, number: int, moves: Iterable[Move]) -> str:
    """The game after these moves, as a table would export it. It is view-only, so no bot plays on."""
    game = experiment.opening(number)
    for seat, action in moves:
        game.apply(seat, action)
    saved = packed(play_of(game), patched_log(game).since(None))
    bots = [experiment.bots[place].rpartition(":")[2] for place in experiment.sitting(number)]
    names = [f"{seat} ({name})"[:MAX_NAME] for seat, name in zip(experiment.seat_names(), bots, strict=True)]
    saved.table = {"players": [{"name": name} for name in names], "view_only": True}
    return msgspec.json.encode(saved).decode()
