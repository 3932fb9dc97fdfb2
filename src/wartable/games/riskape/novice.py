"""The `easy` bot, which plays like a beginner.

It spreads its new tokens along the whole front, and takes whatever is weakest with no thought for what it
leaves open behind. It never brings an army home, and fights on hexes as Heroscape's `easy`.
"""

from collections.abc import Callable
from random import Random
from typing import Any

from msgspec.structs import replace

from wartable.core.actions import Action, Done, Seat
from wartable.core.legality import legal_actions
from wartable.games.heroscape import hosting
from wartable.games.riskape.judgement import Choices, normal
from wartable.games.riskape.state import Campaign, strength, team
from wartable.territory.actions import Advance, Attack, Fortify
from wartable.territory.world import TerritoryId

HANDFUL = 3
ODDS = 2.0
"""It attacks with so many tokens for each defender, and with fewer as the rounds go by."""


def _steps_to_the_front(play: Campaign, seat: Seat) -> list[int]:
    friends, neighbours = team(play, seat), play.content.neighbours
    steps = [len(neighbours) * (owner in friends) for owner in play.state.owners]
    for _ in range(4):
        steps = [min([own, *[1 + steps[near] for near in neighbours[at]]]) for at, own in enumerate(steps)]
    return steps


def _at_the_front(play: Campaign, seat: Seat, territory: TerritoryId) -> bool:
    return any(play.state.owners[near] not in team(play, seat) for near in play.content.neighbours[territory])


def _place(play: Campaign, seat: Seat, choices: Choices, random: Random) -> Any:
    front = [choice for choice in choices if _at_the_front(play, seat, choice.territory)] or choices
    return replace(
        random.choice(front), amount=min(play.state.reserve, max(HANDFUL, play.state.reserve // 3))
    )


def _attack(play: Campaign, seat: Seat, choices: Choices, random: Random) -> Any:
    armies, odds = play.state.armies, max(1, ODDS - play.round / 40)
    likely = [
        choice
        for choice in choices
        if isinstance(choice, Attack) and armies[choice.source] > 1 + odds * strength(play, choice.target)
        if choice.target not in play.state.challenged
    ]
    if not likely:
        return Done()
    weakest = min(likely, key=lambda choice: strength(play, choice.target) + 2 * random.random())
    return replace(weakest, until=1)


def _advance(play: Campaign, seat: Seat, choices: Choices, random: Random) -> Any:
    """It leaves half behind, if that still borders a rival."""
    least, most = play.state.armies[play.locals.target], choices[0].amount
    return Advance(max(least, most // 2) if _at_the_front(play, seat, play.locals.source) else most)


def _fortify(play: Campaign, seat: Seat, choices: Choices, random: Random) -> Any:
    steps = _steps_to_the_front(play, seat)
    forward = [
        move for move in choices if isinstance(move, Fortify) and steps[move.target] < steps[move.source]
    ]
    return max(forward, key=lambda move: move.amount, default=Done())


def _anything(play: Campaign, seat: Seat, choices: Choices, random: Random) -> Any:
    return random.choice(choices)


JUDGES: dict[str, Callable[[Campaign, Seat, Choices, Random], Any]] = {
    "pick-general": _anything,
    "place-tokens": _place,
    "attack": _attack,
    "advance": _advance,
    "fortify": _fortify,
    "battlefield": _anything,
}


def easy(play: Campaign, seat: Seat, random: Random) -> Action:
    if play.guest:
        return hosting.policy(play.guest, play.sides.index(seat), random, "easy")
    if (stage := play.step.stage.name) not in JUDGES:
        return normal(play, seat, random)
    action: Action = JUDGES[stage](play, seat, legal_actions(play, seat), random)
    return action
