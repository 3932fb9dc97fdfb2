"""Fit the weights of RiSkape's `hard` bot to games that the bots play.

    python scripts/tuning/riskape.py sieges|campaigns [--games N] [--seed S] [--write]

`sieges` fits what it expects of a hex battle. In each, between random Generals, `hard` attacks or defends
against `normal`, or `normal` meets itself.

`campaigns` fits how it judges a position, from the end of every turn in games among `hard` and `normal` bots.
Their hex battles are drawn from that first fit instead of being fought, which is much cheaper.

Both are logistic regressions, pulled toward the present weights.
"""

import argparse
import json
from collections.abc import Sequence
from math import ceil, log
from pathlib import Path
from random import Random

import numpy as np
from msgspec.structs import replace

import wartable
from wartable.core.game import play_of
from wartable.core.legality import perform
from wartable.core.strategy import Weights
from wartable.games.riskape.battle.engagement import Remnant
from wartable.games.riskape.battle.muster import roster
from wartable.games.riskape.forecast import FEATURES, Forecast, hex_battle, quality
from wartable.games.riskape.judgement import normal
from wartable.games.riskape.state import TOKEN_POINTS, Campaign
from wartable.games.riskape.strategist import CampaignStrategist
from wartable.games.riskape.valhalla import valhalla
from wartable.territory.actions import Fortify

PAIRINGS = [
    ("hard", "normal"),
    ("normal", "hard"),
    ("hard", "normal"),
    ("normal", "hard"),
    ("normal", "normal"),
]
EDGES = ("cards", "attack_edge", "defence_edge", "castle")
SIEGE_PULL, CAMPAIGN_PULL = 0.3, 40
SEATS = 4
MOST_POSITIONS = 16
"""From one campaign, so that a long one does not outweigh the rest."""


def siege(bots: tuple[str, str], random: Random) -> tuple[list[float], bool, float]:
    """What is known beforehand, whether the attacker won, and the share of his army that he lost."""
    world = valhalla()
    generals = random.sample(sorted(world.homelands), 2)
    home, target = (world.homelands[general] for general in generals)
    source = random.choice(world.neighbours[target])
    defenders = random.randint(5, 20)
    usual = {"hard": 1.1, "normal": 1.7}[bots[0]] * {"hard": 1.3, "normal": 0.8}[bots[1]]
    attackers = round(defenders * usual * 2 ** random.uniform(-0.7, 1.4))
    held = {home: (0, 1), source: (0, attackers), target: (1, defenders)}
    territories = {world.territories[at].name: holding for at, holding in held.items()}
    position = {"generals": generals, "territories": territories, "stage": "attack"}
    game = wartable.new_game(
        "riskape", 2, random.getrandbits(64), {"endgame": "domination"}, position=position
    )
    play, players = play_of(game), [wartable.bot(name, random.getrandbits(64)) for name in bots]
    cards = [quality(tuple(roster(play, seat)), name == "hard") for seat, name in enumerate(bots)]
    game.apply(0, {"type": "attack", "source": source, "target": target, "amount": 1})
    while not play.state.battles:
        seat = game.to_act()[0]
        game.apply(seat, players[seat].choose(game, seat))
    known = [
        log(attackers / defenders),
        log(cards[0] / cards[1]),
        bots[0] == "hard",
        -(bots[1] == "hard"),
        -1,
    ]
    return known, play.state.owners[target] == 0, 1 - (play.state.armies[target] + 1) / attackers


def regression(features: np.ndarray, winners: np.ndarray, prior: np.ndarray, pull: float) -> np.ndarray:
    """Newton's method on a softmax. The features' shape is (cases, rivals, names)."""
    slopes = prior.copy()
    for _ in range(20):
        chances = np.exp(features @ slopes)
        chances /= chances.sum(axis=1, keepdims=True)
        centred = features - np.einsum("cr,crn->cn", chances, features)[:, None]
        curve = np.einsum("cr,crn,crm->nm", chances, centred, centred) + pull * np.eye(len(prior))
        slope = centred[np.arange(len(winners)), winners].sum(axis=0) - pull * (slopes - prior)
        slopes += np.linalg.solve(curve, slope) / 2
    return slopes


def sieges(weights: Weights, games: int, random: Random) -> Weights:
    fought = [siege(PAIRINGS[number % len(PAIRINGS)], random) for number in range(games)]
    known, won, lost = map(np.array, zip(*fought, strict=True))
    prior = weights["steepness"] * np.array([1, *[weights[name] for name in EDGES]])
    slopes = regression(np.stack([0 * known, known], axis=1), won.astype(int), prior, SIEGE_PULL)
    edges = slopes / slopes[0]
    ratios, eases = np.exp(known @ edges)[won], np.arange(0.5, 2, 0.05)
    fits = [np.linalg.lstsq(1 / (ratios[:, None] + ease), lost[won]) for ease in eases]
    best = int(np.argmin([fit[1][0] for fit in fits]))
    costs = {"toll": fits[best][0][0], "toll_eases": eases[best]}
    return {"steepness": slopes[0], **dict(zip(EDGES, edges[1:], strict=True)), **costs}


def draw_battle(play: Campaign, forecast: Forecast, random: Random) -> None:
    """Settle the hex battle that is about to begin. Each army is all of one card of 10 points."""
    fight, armies = play.locals, [play.state.armies[at] for at in play.locals.grounds]
    model = forecast.siege if play.content.generals[fight.grounds[1]] else forecast.on_hexes
    chance, cost = model(fight.seats[0], armies[0], fight.seats[1], armies[1])
    winner = int(random.random() > chance)
    odds = (max(chance, 1e-6) / max(1 - chance, 1e-6)) ** (1 / forecast.weights["steepness"])
    share = (cost / armies[0], hex_battle(forecast.weights, 1 / odds)[1])[winner]
    left = max(0.05, 1 - share * random.uniform(0.4, 1.6))
    bought = tuple(("Otonashi",) * (tokens * TOKEN_POINTS // 10) for tokens in armies)
    survivors = (Remnant("Otonashi", winner, ceil(left * len(bought[winner])), 1),)
    play.stand_at(
        *[(step.procedure.name, step.stage.name, values) for step, values in play.frames()[:-1]],
        ("hex", "settle", replace(fight, bought=bought, winner=winner, reports=(survivors, ()))),
    )
    play.proceed()


def campaign(
    weights: Weights, experts: Sequence[int], random: Random
) -> tuple[list[list[list[float]]], tuple[int, ...]]:
    """Every seat's features at the end of each turn, and the winner."""
    options = {"max_rounds": 20, "setup": random.choice(("picked", "dealt", "dealt"))}
    play = play_of(wartable.new_game("riskape", SEATS, random.getrandbits(64), options))
    strategist, positions = CampaignStrategist(weights), []
    while play.waiting:
        seat, stage = play.waiting[0], play.step.stage.name
        if stage == "way":
            draw_battle(play, Forecast(play, seat, weights, experts), random)
            continue
        action = (
            strategist.advise(play, seat, random).action if seat in experts else normal(play, seat, random)
        )
        if stage == "fortify":
            forecast = Forecast(play, seat, weights, experts)
            moved = isinstance(action, Fortify) and forecast.now.moved(
                action.source, action.target, action.amount
            )
            positions.append(forecast.features(moved or forecast.now))
        perform(play, seat, action)
    return positions, play.result.winners


def campaigns(weights: Weights, games: int, random: Random) -> Weights:
    features, winners = [], []
    for number in range(games):
        positions, won = campaign(weights, random.sample(range(SEATS), 1 + (number % 4 == 0)), random)
        for position in random.sample(positions, min(len(positions), MOST_POSITIONS)) if won else ():
            features.append(position)
            winners.append(won[0])
    prior = np.array([weights[name] for name in FEATURES], dtype=float)
    slopes = regression(np.array(features, dtype=float), np.array(winners), prior, CAMPAIGN_PULL)
    # Bots avoid the worst positions and miss marches that a person would see, so their games understate both.
    halfway = zip(FEATURES, (prior + slopes) / 2, strict=True)
    return {name: value for name, value in halfway if not name.endswith(".threat")}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("method", choices=["sieges", "campaigns"])
    parser.add_argument("--games", type=int, default=300)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--write", action="store_true", help="replace the weights file")
    given, strategist = parser.parse_args(), CampaignStrategist()
    random = Random(f"tuning {given.seed}")
    method = {"sieges": sieges, "campaigns": campaigns}[given.method]
    tuned = method(strategist.weights, given.games, random)
    weights = {**strategist.weights, **{name: float(f"{value:.3g}") for name, value in tuned.items()}}
    text = json.dumps(weights, indent=2) + "\n"
    print(text, end="")
    if given.write:
        Path(str(strategist.weights_file)).write_text(text, encoding="utf-8")


if __name__ == "__main__":
    main()
