"""What a unit should cost. docs/workshop/units.md gives the method."""

import multiprocessing
import os
import signal
import sys
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from math import sqrt
from statistics import fmean
from typing import Literal, TypeAlias

import numpy as np
from msgspec import Struct

from wartable.core.shares import Z95
from wartable.lab.pricing_bouts import Bout, Question, Score, Trial
from wartable.lab.words import say

USUAL_GAMES = 900
BATCH = 30
SCOUTING = 60
"""After so many games about a guess, it is kept or dropped."""
FIRST_ANSWER = 120
LOPSIDED = 0.25
"""The mean result at which a guess is dropped."""
MOST_GUESSES = 7
WATCHED_GAMES = 180
TOLERANCE = 1.1
"""A cost within this factor of the interval is not called wrong."""
BATCH_SECONDS = 900


Player: TypeAlias = Callable[[Sequence[Bout]], Sequence[Score]]


class Worth(Struct, frozen=True):
    """A cost, with its 95% interval."""

    value: float
    low: float
    high: float


class Price(Struct, frozen=True):
    unit: str
    cost: int
    yardstick: str
    yardstick_cost: int
    games: int = 0
    """Those that count, without the ones about dropped guesses."""
    fair: Worth | None = None
    """The cost at which it does as well as the yardstick does at its own."""
    at_large: Worth | None = None
    """The same against all built-in units."""
    verdict: Literal["cheap", "fair", "dear", ""] = ""
    off_scale: Literal["above", "below", ""] = ""
    """Whether it is worth more, or less, than any cost that the lab can try."""
    unused: tuple[str, ...] = ()
    watched: int = 0
    """The games in which those powers changed nothing."""


class Stopped(Exception):
    pass


def break_even(scores: Sequence[Score], is_open: bool) -> Worth | None:
    """What is paid where the fitted result is 0, with Fieller's interval; `None` while that has no ends."""
    kinds = dict.fromkeys([is_open, *(score.is_open for score in scores)])
    terms = np.array(
        [(-score.paid, *(score.is_open == kind for kind in kinds)) for score in scores], dtype=float
    )
    if np.linalg.matrix_rank(terms) < terms.shape[1]:
        return None
    results, inverse = np.array([score.result for score in scores]), np.linalg.inv(terms.T @ terms)
    fit = inverse @ terms.T @ results
    scatter = terms * (results - terms @ fit)[:, None]
    errors = Z95**2 * inverse @ scatter.T @ scatter @ inverse * len(scores) / (len(scores) - len(fit))
    slope, level = fit[:2]
    sureness = slope**2 - errors[0, 0]
    if slope <= 0 or sureness <= 0:
        return None
    middle = (level * slope - errors[0, 1]) / sureness
    half = sqrt(max(0, middle**2 - (level**2 - errors[1, 1]) / sureness))
    return Worth(*(max(0.0, float(value)) for value in (level / slope, middle - half, middle + half)))


def verdict_on(cost: int, fair: Worth | None) -> Literal["cheap", "fair", "dear", ""]:
    if fair is None:
        return ""
    if fair.low > cost * TOLERANCE:
        return "cheap"
    return "dear" if fair.high < cost / TOLERANCE else "fair"


def _better_guess(trial: Trial, guess: int, lead: float) -> int:
    """A rout says only that the guess is far off."""
    step = lead * 2.5 * trial.spread(guess) * (2 if abs(lead) > 0.6 else 1)
    return min(max(round(guess + step), trial.ground.costs[0]), trial.ground.costs[-1])


def prices(trial: Trial, games: int, player: Player) -> Iterator[Price]:
    """The answer so far, after each batch of games. The unit's own cost plays no part but in the verdict."""
    unit, yardstick = trial.ground.unit, trial.known[trial.yardstick]
    guess, guesses, played, watched = yardstick.cost, 1, 0, 0
    unused = set(range(len(trial.ground.powers)))
    scores: list[Score] = []
    while len(scores) < games:
        numbers = range(played, played + min(BATCH, games - len(scores)))
        watching = tuple(sorted(unused)) if played < WATCHED_GAMES else ()
        batch = player([Bout(number, guess, watching) for number in numbers])
        played, watched = played + len(batch), watched + len(batch) * bool(watching)
        scores += batch
        unused -= {power for score in batch for power in score.used}
        lead = fmean(score.result for score in scores if not score.is_open)
        better = _better_guess(trial, guess, lead) if abs(lead) > LOPSIDED else guess
        if len(scores) == SCOUTING and better != guess and guesses < MOST_GUESSES:
            guess, guesses, scores = better, guesses + 1, []
        ready = len(scores) >= min(games, FIRST_ANSWER)
        above = ready and lead > 2 * LOPSIDED
        below = ready and lead < -2 * LOPSIDED
        fair, at_large = (
            break_even(scores, is_open) if ready and not (above or below) else None
            for is_open in (False, True)
        )
        yield Price(
            unit.name,
            unit.cost,
            yardstick.name,
            yardstick.cost,
            len(scores),
            fair,
            at_large,
            verdict_on(unit.cost, fair),
            "above" if above else "below" if below else "",
            tuple(trial.ground.powers[power] for power in sorted(unused)) if ready else (),
            watched,
        )


def _spanned(found: Worth) -> dict[str, int]:
    return {"value": round(found.value), "low": round(found.low), "high": round(found.high)}


def sentences(price: Price) -> list[str]:
    """The verdict first, and the unused powers last."""
    fair, at_large = price.fair, price.at_large
    yardstick = {"yardstick": price.yardstick, "cost": price.yardstick_cost}
    if price.off_scale:
        said = [say(f"price.{price.off_scale}", unit=price.unit)]
    elif fair:
        said = [
            say(f"price.{price.verdict}", unit=price.unit, cost=price.cost),
            say("price.by-yardstick", **_spanned(fair), **yardstick),
        ]
        if at_large:
            said.append(say("price.at-large", **_spanned(at_large)))
        if at_large and (at_large.low > fair.high or at_large.high < fair.low):
            key = "price.yardstick-cheap" if at_large.value > fair.value else "price.yardstick-dear"
            said.append(say(key, value=round(at_large.value), **yardstick))
    else:
        said = [say("price.too-few", n=price.games)]
    return said + [say("price.unused", power=power, n=price.watched) for power in price.unused]


_trial: Trial
"""A worker's."""


def _begin(question: Question, lowly: bool) -> None:
    global _trial
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if lowly and sys.platform != "win32":
        os.nice(10)
    _trial = Trial(question)


def _play(bout: Bout) -> Score:
    return _trial.play(bout)


@contextmanager
def in_workers(
    question: Question, workers: int, lowly: bool = False, stop: threading.Event | None = None
) -> Iterator[Player]:
    """Its player raises `Stopped` soon after `stop` is set. The processes end with the block."""
    with multiprocessing.get_context("spawn").Pool(min(workers, BATCH), _begin, (question, lowly)) as pool:

        def player(bouts: Sequence[Bout]) -> Sequence[Score]:
            promise, deadline = pool.map_async(_play, bouts, 1), time.monotonic() + BATCH_SECONDS
            while not promise.ready():
                if stop and stop.is_set():
                    raise Stopped
                if time.monotonic() > deadline:
                    raise ValueError(f"{len(bouts)} games took longer than {BATCH_SECONDS // 60} minutes")
                promise.wait(0.1)
            return promise.get()

        yield player
