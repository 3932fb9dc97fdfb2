"""What each game tells the lab, checked against what its players see."""

import json

import pytest

import wartable
from wartable.core.census import CENTS, Census, census_of
from wartable.core.game import play_of
from wartable.core.registry import game_type
from wartable.lab import playing
from wartable.lab.experiment import experiment
from wartable.lab.heat import HeatTally, picture
from wartable.lab.outcome import Outcome


def played(game, bots, options, number=1, random_armies=False):
    """The outcome, and the same game as its save opens."""
    setting, moves = experiment(game, bots.split(), options, 0, random_armies), []
    outcome = playing.play(setting, number, moves.append)
    assert outcome.finished, outcome.crash
    assert {len(letters) for letters in outcome.held} == {len(picture(setting, number).places)}
    return outcome, wartable.loads(playing.save(setting, number, moves))


def told(game, *keys):
    return [event["values"] for event in game.events(None) if event["key"] in keys]


@pytest.mark.parametrize("game_id", ["risiko", "classic"])
def test_a_conquest_tells_its_turn_order_and_its_winners_lands(game_id):
    outcome, game = played(game_id, "normal random random", {"setup": "random"})
    turns = told(game, "event.turn", "event.turn-with-bonus")
    assert outcome.order == tuple(turn["seat"] for turn in turns[:3])
    assert outcome.held[2] == "".join("lw"[seat in outcome.winners] for seat in game.view(None)["owners"])
    assert outcome.held[0].count("w") == len(outcome.held[0]) // 3


def test_oil_tells_the_order_of_its_first_turn():
    outcome, game = played("oil", "random random random", {"last_turn": 2})
    assert list(outcome.order) == told(game, "event.order")[0]["order"]


def test_vikings_tells_the_sides_of_three_players():
    outcome, _ = played("vikings", "random random random", {})
    assert {side for sides in outcome.sides for side in sides} == {"Vikings", "English"}
    assert outcome.sides[outcome.order[0]] == ("Vikings",)
    assert sorted(outcome.sides_won().values()) == [False, True]


def test_in_banners_the_winners_units_are_credited_with_the_army_that_they_destroyed():
    soldier = 'biome="forest", move=3, range=4, power=4, defense=0'
    text = (
        f'units.big = {{name="Big", cost=30, hp=30, {soldier}}}\n'
        f'units.small = {{name="Small", cost=7, hp=2, {soldier}}}\n'
        'scenarios.duel = {name="Duel", map="0 0 0 0 0\\n0 0 0 0 0\\n0 0 0 0 0", portals=["A2", "E2"], '
        'goals=[], armies=[["big"], ["small", "small"]]}'
    )
    outcome, game = played("banners", "normal normal", {"pack": {"name": "duel", "text": text}})
    big, small = outcome.units
    assert (outcome.winners, big.copies, small.copies) == ((0,), (1, 0), (0, 2))
    assert big.destroyed == 2 * 7 * CENTS
    assert small.destroyed == play_of(game).state.wounds[0] * CENTS > 0
    assert outcome.order[0] == told(game, "event.turn")[0]["seat"]
    assert sorted(outcome.held[0].replace(".", "")) == ["l", "l", "w"]


@pytest.mark.parametrize(
    ("game_id", "options", "budget"),
    [("banners", {"scenario": "first-blood", "budget": 50}, 50), ("heroscape", {"points": 120}, 120)],
)
def test_random_armies_differ_in_cost_within_the_budget(game_id, options, budget):
    spent = set()
    for number in (1, 2):
        outcome, _ = played(game_id, "normal normal", options, number, random_armies=True)
        costs = [sum(unit.cost * unit.copies[seat] for unit in outcome.units) for seat in (0, 1)]
        assert 0 < sum(unit.destroyed for unit in outcome.units) <= CENTS * sum(costs)
        spent.update(costs)
    assert len(spent) > 2 and max(spent) <= budget


def test_riskape_tells_its_generals_and_the_cards_of_its_battles():
    options = {"preset": "first-game", "setup": "dealt", "endgame": "battles", "endgame_battles": 1}
    outcome, game = played("riskape", "random random", options | {"hex_least": 1, "battle_rounds": 3})
    assert outcome.sides == tuple((pick["general"],) for pick in told(game, "event.picked-general"))
    bought = {name.split(" × ")[-1] for event in told(game, "event.enlisted") for name in event["cards"]}
    assert {unit.name for unit in outcome.units} == bought != set()


@pytest.mark.parametrize(
    ("armies", "winners"), [(["owl-scout"] * 2, ()), (["oak-warden", "owl-scout", "oak-warden"], (0, 2))]
)
def test_a_win_that_all_seats_share_is_a_draw_and_one_that_some_share_is_not(armies, winners):
    islands = {
        "name": "Islands",
        "map": " - - - - - - ".join(["0 0"] * len(armies)),
        "portals": ["A1", "I1", "Q1"][: len(armies)],
        "armies": [[unit] for unit in armies],
        "quiet_rounds": 1,
    }
    options = {"scenario_file": {"name": "islands.json", "text": json.dumps(islands)}}
    outcome = playing.play(experiment("banners", ["normal"] * len(armies), options), 1)
    assert (outcome.reason, outcome.winners, bool(outcome.held)) == ("standstill", winners, bool(winners))


def test_a_game_without_a_census_gets_the_rest_of_the_report(toy_game):
    assert census_of(game_type("bids")) is Census
    outcome = playing.play(experiment("bids", ["random"] * 3, {}), 1)
    assert outcome.finished and outcome.winners
    assert (outcome.order, outcome.sides, outcome.held, outcome.units) == ((), (), (), ())


def test_heat_is_kept_apart_for_each_board_and_for_few_boards():
    tally = HeatTally(experiment("classic", ["random"] * 2, {}))
    for number, board in enumerate("aab" + "cdefghijklmnopq" + "a", 1):
        tally.add(Outcome(number, "won", board=board, held=("wl.", "ww.", "lll" if number == 1 else "wwl")))
    most, *others = tally.heats()
    assert (most.games, len(others)) == (3, 11)
    assert (most.winners["end"], most.anyone["start"]) == ([2, 2, 0], [3, 3, 0])
