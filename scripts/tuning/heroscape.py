"""Tune the weights of Heroscape's `hard` bot by self-play.

    python scripts/tuning/heroscape.py tactics|cards [--games N] [--seed S] [--write]

`tactics` is simultaneous perturbation (SPSA) on dealt armies: two opposite changes of all the weights meet on
one deal from both sides. `cards` fights armies of a few random cards, and fits each card's rating by ridge
regression, pulled toward its present one.

A battle counts by the points left over, less the luck of its attacks. That says several times as much as
who won, which is all that scripts/tune.py reads.
"""

import argparse
import json
from collections.abc import Sequence
from math import exp
from pathlib import Path
from random import Random

import numpy as np

import wartable
from wartable.core.chance import Chance
from wartable.core.game import play_of
from wartable.core.legality import perform
from wartable.core.play import Play
from wartable.core.samples import redealt
from wartable.core.strategy import Weights
from wartable.games.heroscape import hosting
from wartable.games.heroscape.actions import Attack
from wartable.games.heroscape.armies import Taste, suggested_army
from wartable.games.heroscape.attacking import terms_of
from wartable.games.heroscape.cards import Card
from wartable.games.heroscape.combat import total
from wartable.games.heroscape.duels import worth
from wartable.games.heroscape.figures import card_of
from wartable.games.heroscape.foresight import rating
from wartable.games.heroscape.odds import sense_of, wound_chances
from wartable.games.heroscape.scoring import score
from wartable.games.heroscape.state import NOBODY, Heroscape
from wartable.games.heroscape.strategist import BattleStrategist

POINTS = 400
SNOWBALL = 1.3
"""What a point of luck comes to by the end of a battle."""
REACH, RATE = 0.5, 0.06
"""A perturbation of a weight's logarithm, and the step for a margin of a whole army."""
NOT_IN_DEALT_ARMIES = ("bond", "walls", "wall_range", "patience")
RIDGE = 1.0


def lead(play: Heroscape) -> float:
    return float(score(play, 0) - score(play, 1))


def expected_gain(play: Heroscape, attack: Attack) -> float:
    target = play.state.occupants[attack.target]
    card, (dice, shields, terms) = card_of(play, target), terms_of(play, play.locals, attack)
    left = card.life - play.state.wounds[target]
    chances = wound_chances(total(dice), total(shields), terms, sense_of(card))
    dealt = sum(chance * min(wounds, left) for wounds, chance in chances.items() if wounds > 0)
    return dealt * worth(card) / card.life


def margin(play: Heroscape, weights: Sequence[Weights], random: Random) -> float:
    """Of the first side, in armies."""
    strategists, luck = [BattleStrategist(each) for each in weights], 0.0
    while play.waiting:
        side = play.waiting[0]
        action = strategists[side].advise(redealt(play, side, random.getrandbits(64)), side, random).action
        if type(action) is Attack and action.target >= 0 and play.state.occupants[action.target] != NOBODY:
            expected = float(score(play, 1 - side)) - expected_gain(play, action)
            perform(play, side, action)
            luck += (1 - 2 * side) * (expected - float(score(play, 1 - side)))
        else:
            perform(play, side, action)
    return (lead(play) - SNOWBALL * luck) / POINTS


def tactics(weights: Weights, games: int, random: Random) -> Weights:
    names = [name for name in weights if not name.startswith("card:") and name not in NOT_IN_DEALT_ARMIES]
    for _ in range(games // 2):
        signs = {name: random.choice((-1, 1)) for name in names}

        def moved(size: float, signs: dict[str, int] = signs, weights: Weights = weights) -> Weights:
            return {name: value * exp(size * signs.get(name, 0)) for name, value in weights.items()}

        deal = play_of(
            wartable.new_game("heroscape", 2, random.getrandbits(64), {"armies": "suggested", "c3v": True})
        )
        rivals = [moved(REACH), moved(-REACH)]
        gained = margin(deal.copy(), rivals, random) - margin(deal.copy(), rivals[::-1], random)
        weights = moved(RATE * gained / 2)
    return weights


def cards(weights: Weights, games: int, random: Random) -> Weights:
    library = hosting.library()
    pool = [card for card in library.cards if card.move]
    fields = [field.id for field in library.battlefields if field.land != "castle"]
    rows, margins = [], []

    def army() -> tuple[Card, ...]:
        """The better cards come up more often, since their ratings matter most."""
        liking = {card.name: rating(card, weights) * random.random() for card in pool}
        return suggested_army(pool, POINTS, (), random, Taste(lambda card, _: liking[card.name], 0, 1))

    for _ in range(games):
        armies = army(), army()
        attacker, defender = (hosting.Army(tuple(card.name for card in each)) for each in armies)
        battle = hosting.Battle(random.choice(fields), attacker, defender)
        rules, content = hosting.guest(library, battle)
        play = Play(
            rules, content, hosting.first_state(library, battle), Chance.seeded(random.getrandbits(64))
        )
        play.proceed()
        rows.append([card.points * (armies[0].count(card) - armies[1].count(card)) / POINTS for card in pool])
        margins.append(margin(play, [weights, weights], random))
    shares, before = np.array(rows), np.array([rating(card, weights) for card in pool])
    surprise = np.array(margins) - shares @ before
    change = np.linalg.solve(shares.T @ shares + RIDGE * np.eye(len(pool)), shares.T @ surprise)
    fitted = np.maximum(0.1, before + change)
    return {**weights, **{f"card:{card.name}": value for card, value in zip(pool, fitted, strict=True)}}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("method", choices=["tactics", "cards"])
    parser.add_argument("--games", type=int, default=800)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--write", action="store_true", help="replace the weights file")
    given, strategist = parser.parse_args(), BattleStrategist()
    method = {"tactics": tactics, "cards": cards}[given.method]
    tuned = method(strategist.weights, given.games, Random(f"tuning {given.seed}"))
    text = json.dumps({name: float(f"{value:.3g}") for name, value in tuned.items()}, indent=2) + "\n"
    print(text, end="")
    if given.write:
        Path(str(strategist.weights_file)).write_text(text, encoding="utf-8")


if __name__ == "__main__":
    main()
