"""What a unit should cost. docs/workshop/units.md gives the method."""

from collections.abc import Callable, Iterator, Sequence
from math import sqrt
from statistics import fmean
from typing import Literal, TypeAlias

import numpy as np
from msgspec import Struct
from msgspec.structs import replace

from wartable.core.shares import Z95
from wartable.lab.pricing_bouts import Bout, Score, Trial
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

Player: TypeAlias = Callable[[Sequence[Bout]], Sequence[Score]]
Verdict: TypeAlias = Literal["cheap", "fair", "dear", ""]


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
    verdict: Verdict = ""
    off_scale: Literal["above", "below", ""] = ""
    """Whether it is worth more, or less, than any cost that the lab can try."""
    unused: tuple[str, ...] = ()
    watched: int = 0
    """The games in which those powers changed nothing."""


def _break_even(scores: Sequence[Score], is_open: bool) -> Worth | None:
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


def verdict_on(cost: int, fair: Worth | None) -> Verdict:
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
        price = Price(unit.name, unit.cost, yardstick.name, yardstick.cost, len(scores), watched=watched)
        if len(scores) >= min(games, FIRST_ANSWER):
            idle = tuple(trial.ground.powers[power] for power in sorted(unused))
            price = _judged(replace(price, unused=idle), scores, lead)
        yield price


def _judged(price: Price, scores: Sequence[Score], lead: float) -> Price:
    if abs(lead) > 2 * LOPSIDED:
        return replace(price, off_scale="above" if lead > 0 else "below")
    fair, at_large = _break_even(scores, is_open=False), _break_even(scores, is_open=True)
    return replace(price, fair=fair, at_large=at_large, verdict=verdict_on(price.cost, fair))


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
