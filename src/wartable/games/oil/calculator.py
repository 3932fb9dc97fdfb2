"""The odds of an attack in Oil & Politics, with its oil and its captures."""

from collections import defaultdict
from functools import cache
from itertools import combinations_with_replacement, permutations, product
from typing import Any, NamedTuple

from msgspec.structs import replace

from wartable.core.actions import Action, Seat
from wartable.core.calculator import Answer, Chart, Figure, Question, number
from wartable.core.chance import Chance
from wartable.core.game import play_of, start
from wartable.games.oil import OIL, view
from wartable.games.oil.actions import Attack, Force
from wartable.games.oil.attacks import Dispute
from wartable.games.oil.battle import ATTACK_DICE, DEFENCE_DICE, Battle, Throw
from wartable.games.oil.state import Oil
from wartable.territory.calculator import assess, front_of, rule_set
from wartable.territory.world import TerritoryId

MOST_OIL = 200
ATTACKER, DEFENDER = 0, 1
SOURCE, TARGET = TerritoryId(0), TerritoryId(1)
MEANS = ("mean_oil", "mean_attacker_captures", "mean_defender_captures")


class Yield(NamedTuple):
    """What one throw comes to."""

    losses: dict[tuple[int, int], float]
    captives: list[float]
    """The mean number that the attacker and the defender take."""


def _rolls(dice: int) -> list[tuple[tuple[int, ...], float]]:
    falls = combinations_with_replacement(range(1, 7), dice)
    return [(faces, len(set(permutations(faces))) / 6**dice) for faces in falls]


@cache
def _board() -> Oil:
    return play_of(start(OIL, OIL.usual_players, 0))


@cache
def _thrown(attack: int, defence: int, fuelled: bool) -> Yield:
    """Found by running the game's own stage on every way in which the dice can fall."""
    before = _board().copy(Chance(b"", supply="dice"))
    before.state.add(ATTACKER, SOURCE, attack)
    before.state.add(DEFENDER, TARGET, defence)
    before.locals = Battle(
        ATTACKER, DEFENDER, SOURCE, TARGET, owner=DEFENDER, forces=(Force(ATTACKER, SOURCE, attack),),
        attackers=(ATTACKER,), defenders=(DEFENDER,), payer=ATTACKER, throws=1, fuelled=fuelled,
    )  # fmt: skip
    found = Yield(defaultdict(float), [0.0, 0.0])
    for (mine, chance), (theirs, other_chance) in product(_rolls(attack), _rolls(defence * fuelled)):
        play = before.copy()
        play.chance.supplied = ((ATTACKER, mine), (DEFENDER, theirs))
        Throw().run(play)
        was, stacks = before.state.stacks, play.state.stacks
        lost = was[ATTACKER][SOURCE] - stacks[ATTACKER][SOURCE]
        killed = was[DEFENDER][TARGET] - stacks[DEFENDER][TARGET]
        found.losses[lost, killed] += chance * other_chance
        for seat in (ATTACKER, DEFENDER):
            found.captives[seat] += chance * other_chance * play.state.captives[seat]
    return found


def _work(question: Question, fuelled: bool) -> Answer:
    def thrown(attackers: int, defenders: int) -> Yield:
        return _thrown(min(attackers, ATTACK_DICE), min(defenders, DEFENCE_DICE), fuelled)

    tallies = [
        lambda *_: 1.0,
        lambda *armies: thrown(*armies).captives[ATTACKER],
        lambda *armies: thrown(*armies).captives[DEFENDER],
    ]
    front = front_of(question, lambda *armies: thrown(*armies).losses, tallies=tallies)
    answer, course = assess(question, front, oil := question.options["oil"])
    figures = [Figure(name, mean) for name, mean in zip(MEANS, course.tallies, strict=True)]
    won_within = course.won_within or [0.0]
    if not oil and front.defenders <= DEFENCE_DICE * MOST_OIL:
        won_within = front.limited_course(question.attackers, MOST_OIL).won_within
    by_oil = Chart("oil", won_within)
    if oil and answer.stop:
        answer = replace(answer, stop=replace(answer.stop, note="oil-lasts"))
    return replace(answer, figures=tuple(figures if fuelled else figures[:1]), limits=(by_oil,))


FIELDS = (number("oil", None, 1, MOST_OIL),)
RULE_SETS = (
    rule_set("oil", lambda question: _work(question, fuelled=True), FIELDS),
    rule_set("oil-dry", lambda question: _work(question, fuelled=False), FIELDS),
)


def question(play: Oil, seat: Seat, action: Action) -> Question | None:
    """The defender's oil is a secret, so he is taken to have enough. So is an ally who pays."""
    if not isinstance(action, Attack):
        return None
    sides: Any = view.preview(play, seat, action)
    limits = [] if isinstance(play.locals, Dispute) else [action.throws]
    limits += [play.state.oil[seat]] if action.payer == seat else []
    oil = min([*limits, MOST_OIL]) if limits else None
    return Question("oil", sides["attackers"], sides["defenders"], options={"oil": oil})
