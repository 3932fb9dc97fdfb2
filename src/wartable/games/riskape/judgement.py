"""The `normal` bot's judgement of a campaign. Heroscape's own judgement fights its hex battles."""

from collections.abc import Callable, Sequence
from math import ceil
from random import Random
from typing import Any

from msgspec.structs import replace

from wartable.core.actions import Action, Done, Seat
from wartable.core.legality import legal_actions
from wartable.games.heroscape import hosting
from wartable.games.riskape.attack import Consent, Declare
from wartable.games.riskape.battle.draft import TakeSuggestion
from wartable.games.riskape.battle.fight import Fight
from wartable.games.riskape.battle.tabletop import Confirm, GoOnScreen
from wartable.games.riskape.outlook import SURE_ENOUGH, Outlook, Sketch
from wartable.games.riskape.state import Campaign, strength, team
from wartable.territory.actions import Advance, Attack, Fortify, Reinforce
from wartable.territory.fortify import spare
from wartable.territory.state import NOBODY
from wartable.territory.world import TerritoryId

IMPATIENCE = 0.3
"""What any attack gains in tokens with each round, so that no stand-off lasts."""
WEIGHED = 8
"""How many attacks or moves get a look ahead, from the largest armies down."""
Choices = Sequence[Any]


def _pick_general(play: Campaign, seat: Seat, choices: Choices, random: Random) -> Any:
    """A Homeland with open country around it and no rival next door."""

    def room(home: TerritoryId) -> float:
        near, friendly = play.content.neighbours[home], (NOBODY, *team(play, seat))
        free = sum(not play.content.generals[territory] for territory in near)
        return free - 2 * sum(play.state.owners[at] not in friendly for at in near) + 4 * random.random()

    return max(choices, key=lambda pick: room(pick.territory))


def _prospects(outlook: Outlook, sketch: Sketch, army: TerritoryId, may_fortify: bool = True) -> float:
    """The value of the sketch if the army goes on for as long as is best."""
    best = expected = reached = outlook.settled(sketch, may_fortify)
    likelihood = 1.0
    for step, chance in outlook.run(sketch, army):
        likelihood *= chance
        before, reached = reached, outlook.settled(step, may_fortify)
        expected += likelihood * (reached - before) - (1 - chance) * max(step.armies) / 2
        best = max(best, expected)
    return best


def _place(play: Campaign, seat: Seat, choices: Choices, random: Random) -> Any:
    outlook = Outlook(play, seat)
    now = outlook.now

    def value(choice: Reinforce) -> float:
        sketch = Sketch(now.owners, now.armies[:])
        sketch.armies[choice.territory] += choice.amount
        return _prospects(outlook, sketch, choice.territory) + 0.05 * now.armies[choice.territory]

    front = [choice for choice in choices if outlook.foreign(now, choice.territory)] or choices
    ranked = sorted(front, key=lambda c: -now.armies[c.territory] - outlook.worth[seat][c.territory] / 3)
    return max(ranked[: WEIGHED // 2], key=value)


def _attack_value(play: Campaign, outlook: Outlook, attack: Attack, standing: float) -> float:
    """The better of moving in with all and with few; and a failure costs most of the army."""
    now, source, target, may_fortify = outlook.now, attack.source, attack.target, not play.state.fortified
    chance, cost = outlook.battle(now, source, target)
    taken = now.conquered(source, target, cost)
    won = _prospects(outlook, taken, target, may_fortify)
    by_dice = now.owners[target] == NOBODY or not play.content.generals[target]
    if by_dice and taken.armies[target] > attack.amount:
        held_back = taken.moved(target, source, taken.armies[target] - attack.amount)
        won = max(won, outlook.settled(held_back, may_fortify))
    return chance * won + (1 - chance) * (standing - 0.7 * now.armies[source])


def _attack(play: Campaign, seat: Seat, choices: Choices, random: Random) -> Any:
    outlook = Outlook(play, seat)
    now = outlook.now
    likely = [
        choice
        for choice in choices
        if isinstance(choice, Attack) and outlook.battle(now, choice.source, choice.target)[0] >= SURE_ENOUGH
        if not (choice.target in play.state.challenged and play.content.generals[choice.target])
    ]
    if not likely:
        return Done()
    standing = outlook.settled(now, not play.state.fortified)
    likely.sort(key=lambda choice: -now.armies[choice.source])
    values = {choice: _attack_value(play, outlook, choice, standing) for choice in likely[:WEIGHED]}
    best = max(values, key=values.__getitem__)
    if values[best] + IMPATIENCE * play.round <= standing:
        return Done()
    declared = Declare(best.source, best.target)
    if declared in choices and now.armies[best.source] > 1.2 * now.armies[best.target]:
        return declared
    # A long fight goes in stretches, so that it can be given up if the dice turn.
    until = max(1, play.state.armies[best.source] * 2 // 3 - best.amount)
    return replace(best, until=until) if play.state.armies[best.source] - until >= best.amount else best


def _consent(play: Campaign, seat: Seat, choices: Choices, random: Random) -> Any:
    """Dice favour a large attacker, so a defender who is not much weaker prefers hexes."""
    return Consent(1.25 * strength(play, play.locals.target) >= strength(play, play.locals.source))


def _advance(play: Campaign, seat: Seat, choices: Choices, random: Random) -> Any:
    outlook, source, target = Outlook(play, seat), play.locals.source, play.locals.target
    least, most = play.state.armies[target], choices[0].amount

    def value(amount: int) -> float:
        sketch = outlook.now.moved(source, target, amount - least)
        return max(_prospects(outlook, sketch, army, not play.state.fortified) for army in (source, target))

    return Advance(max((most, least), key=value))


def _fortify(play: Campaign, seat: Seat, choices: Choices, random: Random) -> Any:
    return best_fortify(Outlook(play, seat), choices)


def best_fortify(outlook: Outlook, choices: Choices, shares: Sequence[float] = (1,)) -> Action:
    """Of moves that are otherwise as good, one that brings idle tokens toward the front is best."""
    now, seat = outlook.now, outlook.seat
    behind = [0 if owner not in outlook.teams[seat] else len(now.owners) for owner in now.owners]
    for _ in behind:
        before, ways = behind, zip(behind, outlook.neighbours, strict=True)
        behind = [min([own, *[1 + before[near] for near in ring]]) for own, ring in ways]
        if behind == before:
            break

    def urge(move: Fortify) -> float:
        joined = min(1, now.armies[move.target] / move.amount)
        return move.amount * (0.3 * (behind[move.source] - behind[move.target]) + 0.1 * joined)

    moves = sorted((move for move in choices if isinstance(move, Fortify)), key=lambda move: -move.amount)
    values: dict[Action, float] = {Done(): outlook.value(now)}
    parts = [
        replace(move, amount=ceil(share * move.amount)) for share in shares for move in moves[: 3 * WEIGHED]
    ]
    for move in parts:
        values[move] = outlook.value(now.moved(move.source, move.target, move.amount)) + urge(move)
    return max(values, key=values.__getitem__)


def _escort(play: Campaign, seat: Seat, choices: Choices, random: Random) -> Any:
    """Leaders and treasures keep to the larger army."""
    convoy = play.state.convoy
    assert convoy
    return choices[0] if play.state.armies[convoy.target] > spare(play, convoy.source) + 1 else Done()


def _march(play: Campaign, seat: Seat, choices: Choices, random: Random) -> Any:
    """The General joins the largest army."""
    armies, moves = play.state.armies, choices[:-1]
    best = max(moves, key=lambda move: armies[move.target])
    return best if armies[best.target] > armies[best.source] else Done()


def _safest(play: Campaign, seat: Seat, choices: Choices, random: Random) -> Any:
    return max(choices, key=lambda choice: strength(play, choice.territory))


def _battlefield(play: Campaign, seat: Seat, choices: Choices, random: Random) -> Any:
    """A castle if there is one, and else the territory's own land."""
    land = play.content.library.battlefield
    return next((pick for pick in choices if land(pick.battlefield).land == "castle"), choices[0])


def _commander(play: Campaign, seat: Seat, choices: Choices, random: Random) -> Any:
    """The cheapest gives the same d8 as the dearest, and leaves the most tokens."""
    return min(choices, key=lambda choice: play.content.library.card(choice.card).points)


JUDGES: dict[str, Callable[[Campaign, Seat, Choices, Random], Any]] = {
    "pick-general": _pick_general,
    "pick-commander": _commander,
    "place-tokens": _place,
    "attack": _attack,
    "consent": _consent,
    "advance": _advance,
    "fortify": _fortify,
    "bring-leader": _escort,
    "bring-treasure": _escort,
    "march": _march,
    "withdraw": _safest,
    "retreat": _safest,
    "battlefield": _battlefield,
}
ANSWERS = {"way": Fight("hand"), "draft": TakeSuggestion(), "report": GoOnScreen(), "confirm": Confirm(True)}


def normal(play: Campaign, seat: Seat, random: Random) -> Action:
    """At a stage without a judge, such as another package's, it takes the first choice."""
    if play.guest:
        return hosting.policy(play.guest, play.sides.index(seat), random)
    stage, choices = play.step.stage.name, legal_actions(play, seat)
    if stage not in JUDGES:
        return ANSWERS.get(stage, choices[0])
    action: Action = JUDGES[stage](play, seat, choices, random)
    return action
