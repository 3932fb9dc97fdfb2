"""Positions in which the engine fights what the calculator works out. benchmarks/odds.py uses them too."""

from collections import Counter
from collections.abc import Callable
from functools import partial
from itertools import pairwise
from math import sqrt
from typing import NamedTuple

from msgspec.structs import replace

import wartable
from tests.banners.skirmish import Skirmish
from tests.heroscape.field import Fight
from tests.oil.scenes import Scene as OilScene
from tests.risiko.positions import BRENMARK, DROVGARD, ULVROST, position
from tests.riskape.helpers import campaign
from tests.vikings.scenes import Scene as VikingScene
from tests.vikings.scenes import army
from wartable.core import legality
from wartable.core.calculator import Question
from wartable.core.chance import Chance
from wartable.core.game import play_of
from wartable.games.banners.state import life
from wartable.games.heroscape.figures import card_of
from wartable.games.oil import actions as oil_actions
from wartable.games.riskape.valhalla import valhalla
from wartable.games.riskape.variants.exploration import BringTreasure
from wartable.lab.odds import question_at
from wartable.territory.actions import Advance, Attack
from wartable.territory.earth import earth

EAST = ("Ukraine", "Ural", "Siberia")


class Battle(NamedTuple):
    question: Question
    start: object
    fight: Callable
    """Fights it in a play, and gives the attackers left, the defenders left, and whether it was won."""

    def plays(self, count):
        return (self.start.copy(Chance.seeded(seed)) for seed in range(count))


def misfit(found, seen):
    """By how many standard deviations the endings seen fit the odds worse than chance would have it.

    This is Pearson's chi-squared, with rare endings pooled, made normal as by Wilson and Hilferty.
    """
    due = {(e["attackers"], e["defenders"], e["won"]): e["chance"] * seen.total() for e in found["endings"]}
    if found["exact"] and not set(seen) <= set(due):
        return float("inf")
    cells, rare = [], Counter()
    for ending in sorted(due, key=due.get):
        rare.update(due=due[ending], seen=seen[ending])
        if rare["due"] >= 5:
            cells.append((rare["seen"] - rare["due"]) ** 2 / rare["due"])
            rare = Counter()
    freedom = len(cells) - 1
    return ((sum(cells) / freedom) ** (1 / 3) - 1 + 2 / (9 * freedom)) / sqrt(2 / (9 * freedom))


def _answer_prompts(play, until):
    """A conqueror moves in with all that he can and his treasures, and all else is routine."""
    while not until():
        seat = play.waiting[0]
        first = legality.legal_actions(play, seat)[0]
        advances = isinstance(first, Advance | oil_actions.Advance | BringTreasure)
        legality.perform(play, seat, first if advances else legality.routine(play, seat))


def _attack(play, source, target):
    return Attack(source, target, min(3, play.state.armies[source] - 1), until=1)


def _oil_attack(play, source, target):
    return oil_actions.Attack(source, target, 1, play.state.armies[source] - 1, 0, throws=play.state.oil[0])


def _along(game, path, attack=_attack):
    """Seat 0 attacks along the path for as long as he may."""

    def fight(play):
        state = play.state
        for source, target in pairwise(path):
            try:
                legality.perform(play, 0, attack(play, source, target))
            except wartable.IllegalAction:
                break
            _answer_prompts(play, lambda: play.step.stage.name == "attack")
        theirs = [land for land in path if state.owners[land] != 0]
        commanders = sum(leader.territory in theirs for leader in getattr(state, "leaders", ()))
        defenders = sum(state.armies[land] for land in theirs) + commanders
        return sum(state.armies[land] for land in path if land not in theirs) - 1, defenders, not defenders

    start = play_of(game)
    question = question_at(start, 0, attack(start, *path[:2]))
    return Battle(replace(question, then=tuple(start.state.armies[land] for land in path[2:])), start, fight)


def classic(attackers, *defenders):
    held = dict(zip(EAST, [[0, attackers + 1], *([1, count] for count in defenders)], strict=False))
    board = {"territories": {**held, "Peru": [1, 1]}, "rest": [2, 1], "stage": "attack"}
    game = wartable.new_game("classic", 3, 1, position=board)
    return _along(game, [earth().find(name) for name in held])


def risiko(level, attackers, first, second):
    theirs = {BRENMARK: (1, first), ULVROST: (1, second)}
    game = position({DROVGARD: attackers + 1}, theirs, level=level, stage="attack", supply="none")
    return _along(game, [DROVGARD, BRENMARK, ULVROST])


def oil(stocks, attackers, *defenders):
    held = dict(zip(EAST, [[0, attackers + 1], *([1, count] for count in defenders)], strict=False))
    return _along(
        OilScene(held, oil=[*stocks, 0, 0]).game, [earth().find(name) for name in held], _oil_attack
    )


def riskape(variants, attackers, *defenders, options=None, **pieces):
    world = valhalla()
    path = [world.find("Elswin"), world.find("Aunstrom")]
    path += [land for land in world.neighbours[path[1]] if land not in (path[0], *world.homelands.values())]
    stacks = [(0, attackers + 1), *((1, count) for count in defenders)]
    held = {world.territories[land].name: stack for land, stack in zip(path, stacks, strict=False)}
    game = campaign(held, options={"variants": variants, **(options or {})}, supply="none", **pieces)
    return _along(game, path[: len(held)])


def heroscape(ours, theirs):
    scene = Fight(f"{ours}@B3", theirs, supply="none").stay()
    blow, start = scene.blow("B3", "C3"), scene.play
    question, target = question_at(start, 0, blow), start.state.occupants[blow.target]

    def fight(play):
        legality.perform(play, 0, blow)
        left = max(0, card_of(start, target).life - play.state.wounds[target]) * (
            target in play.state.occupants
        )
        return 1, left, not left

    return Battle(question, start, fight)


def banners():
    scene = Skirmish("0 0", "A1", {"B1": {"wounds": 2}}, supply="none").activate("A1")
    start = play_of(scene.game)
    blow, target = scene.legal("attack")[0], start.state.unit_at(scene.grid.find("B1"))

    def fight(play):
        legality.perform(play, 0, blow)
        return 1, life(play, target), not life(play, target)

    return Battle(Question("banners", 3, 2, options={"life": 2}), start, fight)


def vikings(attackers, defenders, shire):
    mine, theirs = army(attackers), army(defenders)
    side = "vikings" if "norsemen" in mine else "english"
    scene = VikingScene(
        {shire: f"{attackers} {defenders}"}, turn=next(iter(mine)), stage="battles", fyrd=[], supply="all"
    )

    def fight(play):
        play.request = None
        play.proceed()
        _answer_prompts(play, lambda: play.state.report)
        report = play.state.report
        left = {kind: count for _, kind, count in report.survivors}
        return *(sum(left.get(kind, 0) for kind in own) for own in (mine, theirs)), report.winner == side

    elite = [own.get("berserker", own.get("housecarl", 0)) for own in (mine, theirs)]
    options = {
        "attacker": side,
        "elite_attackers": elite[0],
        "elite_defenders": elite[1],
        "city": shire == "York",
    }
    question = Question("vikings", sum(mine.values()), sum(theirs.values()), options=options)
    return Battle(question, play_of(scene.game), fight)


LED = {"glyphs": {"heroic_rune": "Elswin"}, "leaders": {"Crixus": "Aunstrom"}}
TREASURES = {"heroic_rune": "Elswin", "talisman_of_defense": "Aunstrom"}
BATTLES = {
    "classic, a chain": partial(classic, 7, 3, 2),
    "risiko, a chain": partial(risiko, "base", 8, 3, 1),
    "risiko-expert, a chain": partial(risiko, "expert", 8, 3, 2),
    "oil, a chain with 5 oil": partial(oil, (5, 99), 7, 3, 2),
    "oil-dry, with 3 oil": partial(oil, (3, 0), 4, 5),
    "riskape, three defence dice": partial(riskape, "", 6, 4, options={"defender_dice": 3}),
    "riskape, a treasure against a Commander": partial(riskape, "exploration,commanders", 6, 2, **LED),
    "riskape, treasures along a chain": partial(riskape, "exploration", 7, 2, 4, glyphs=TREASURES),
    "riskape-dice, a chain": partial(riskape, "heroscape_dice", 5, 2, 2),
    "riskape-dice, against a Commander": partial(
        riskape, "commanders,heroscape_dice", 4, 2, leaders=LED["leaders"]
    ),
    "heroscape, plain": partial(heroscape, "Crixus", "Walker@C3!7"),
    "heroscape, One Shield Defense": partial(heroscape, "Captain America", "Crixus@C3!3"),
    "heroscape, Spider-Sense": partial(heroscape, "Crixus", "Spider-Man@C3!3"),
    "banners": banners,
    "vikings, against a city": partial(vikings, "2B 3N", "1H 2T", "York"),
    "vikings, the English attack": partial(vikings, "2H 3T", "1B 2N", "Hexham"),
}


def battle_named(name):
    """In play the defender's oil is a secret, so the name has to say that he has none."""
    battle = BATTLES[name]()
    dry = name.startswith("oil-dry")
    return battle._replace(question=replace(battle.question, rules="oil-dry")) if dry else battle
