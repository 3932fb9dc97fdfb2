"""The odds calculator, against the engine's own battles and against sums done by hand."""

import json
from collections import Counter
from functools import cache
from importlib import import_module
from statistics import mean, stdev

import pytest
from msgspec.structs import replace

from tests.lab.odds_battles import BATTLES, EAST, battle_named, classic, misfit, oil
from tests.territory.test_odds import PUBLISHED
from tests.vikings.scenes import AT, moving
from wartable.cli.commands import run
from wartable.core import legality
from wartable.core.calculator import Question
from wartable.core.game import play_of
from wartable.games.oil.odds import outlook
from wartable.games.vikings import VIKINGS
from wartable.games.vikings.actions import March
from wartable.lab import odds as lab_odds
from wartable.territory.actions import Attack
from wartable.territory.dice import Dice
from wartable.territory.earth import earth
from wartable.territory.odds import battle_odds

FOUGHT = 500


def odds(rules, attackers, defenders, *then, **options):
    return lab_odds.odds(Question(rules, attackers, defenders, then, options))


def figure(found, name):
    return next(one["value"] for one in found["figures"] if one["name"] == name)


def agree(values, expected):
    return abs(mean(values) - expected) < 3.5 * stdev(values) / len(values) ** 0.5


@cache
def fought(name):
    battle = battle_named(name)
    return battle.question, Counter(map(battle.fight, battle.plays(FOUGHT)))


@pytest.mark.parametrize("name", BATTLES)
def test_the_engine_s_battles_end_as_often_in_each_way_as_the_odds_say(name):
    question, seen = fought(name)
    found = lab_odds.odds(question)
    assert (found["rules"], found["exact"]) == (name.partition(",")[0], True)
    assert sum(end["chance"] for end in found["endings"]) == pytest.approx(1, abs=1e-11)
    assert sum(sum(chart["chances"]) for chart in found["survivors"]) == pytest.approx(1, abs=1e-11)
    assert misfit(found, seen) < 3.5


def test_every_rule_set_meets_the_engine():
    assert {name.partition(",")[0] for name in BATTLES} == {rules.name for rules in lab_odds.rule_sets()}


@pytest.mark.parametrize(
    ("name", "wrong"),
    [
        ("riskape, a treasure against a Commander", {"boons": 0}),
        ("riskape, three defence dice", {"defence_dice": 2}),
        ("heroscape, Spider-Sense", {"sense": None}),
        ("vikings, against a city", {"city": False}),
    ],
)
def test_the_check_against_the_engine_fails_with_a_wrong_rule(name, wrong):
    question, seen = fought(name)
    assert misfit(lab_odds.odds(replace(question, options=question.options | wrong)), seen) > 3.5


@pytest.mark.parametrize(("attack", "defence"), [dice for dice in PUBLISHED if dice[1] < 3])
def test_one_oil_buys_the_published_odds_of_one_throw(attack, defence):
    ends = odds("oil", attack, defence, oil=1)["endings"]
    ways = {attack - end["attackers"]: end["chance"] * 6 ** (attack + defence) for end in ends}
    assert ways == pytest.approx(dict(enumerate(PUBLISHED[attack, defence])))


@pytest.mark.parametrize(
    ("rules", "dice"),
    [
        ("classic", Dice(3, 2)),
        ("oil", Dice(3, 2)),
        ("riskape", Dice(3, 2)),
        ("risiko-expert", Dice(3, 3, True)),
    ],
)
def test_the_calculator_agrees_with_the_odds_in_the_bar(rules, dice):
    found, shown = odds(rules, 40, 31), battle_odds(40, 31, dice)
    assert (found["p_win"], found["mean_attackers_left"], found["mean_defenders_left"]) == pytest.approx(
        shown[:3]
    )


def test_a_chain_leaves_an_army_in_each_territory():
    first, kept = 125 / 216 + 91 / 216 * 15 / 36, 125 / 216
    assert odds("classic", 2, 1, 1)["chain"] == pytest.approx((first, kept * 15 / 36))
    assert odds("classic", 2, 1, 1, 1)["p_win"] == 0


@pytest.mark.parametrize("rules", ["oil", "oil-dry"])
def test_oil_limits_the_throws(rules):
    found, shown = odds(rules, 14, 11, oil=7), outlook(14, 11, 7, rules == "oil")
    assert (found["p_win"], figure(found, "mean_oil")) == pytest.approx((shown.chance, shown.oil))
    assert odds(rules, 14, 11)["limits"][0]["chances"][7] == pytest.approx(found["p_win"])


def test_captures_and_oil_are_those_of_the_engine():
    single = odds("oil", 1, 1)
    assert [figure(single, f"mean_{side}_captures") for side in ("attacker", "defender")] == pytest.approx(
        [1 / 36] * 2
    )
    battle = oil((9, 99), 6, 4, 1)
    found, plays = lab_odds.odds(battle.question), list(battle.plays(FOUGHT))
    for play in plays:
        battle.fight(play)
    assert agree([9 - play.state.oil[0] for play in plays], figure(found, "mean_oil"))
    assert agree([play.state.captives[0] for play in plays], figure(found, "mean_attacker_captures"))
    assert agree([play.state.captives[1] for play in plays], figure(found, "mean_defender_captures"))


@pytest.mark.parametrize("rules", ["classic", "risiko-expert", "riskape-dice"])
def test_each_number_to_go_on_with_is_the_fewest_that_keep_the_chance(rules):
    rows = odds(rules, 3, 4, 2, stop_below=85)["stop"]["go_on_with"]
    assert [(row["territory"], row["defenders"]) for row in rows] == [
        (1, 4),
        (1, 3),
        (1, 2),
        (1, 1),
        (2, 2),
        (2, 1),
    ]
    for row in rows:
        ahead = (row["defenders"], 2)[: 3 - row["territory"]]
        assert (
            odds(rules, row["attackers"] - 1, *ahead)["p_win"]
            < 0.85
            <= odds(rules, row["attackers"], *ahead)["p_win"]
        )


def test_an_attacker_who_stops_as_told_fares_as_told():
    battle, (source, target) = classic(8, 6), map(earth().find, EAST[:2])
    stop = lab_odds.odds(battle.question)["stop"]
    needed = {row["defenders"]: row["attackers"] for row in stop["go_on_with"]}
    wins, left = [], []
    for play in battle.plays(FOUGHT):
        armies, owners = play.state.armies, play.state.owners
        while owners[target] and armies[source] - 1 >= needed[armies[target]]:
            legality.perform(play, 0, Attack(source, target, min(3, armies[source] - 1)))
            if play.step.stage.name == "defend":
                legality.perform(play, 1, legality.routine(play, 1))
        wins.append(int(owners[target] == 0))
        left.append(armies[source] - 1 + armies[target] * wins[-1])
    assert agree(wins, stop["p_win"]) and agree(left, stop["mean_attackers_left"])


def test_keeping_armies_back_is_attacking_with_fewer():
    kept = odds("risiko", 9, 3, 1)["limits"][0]["chances"]
    assert kept == pytest.approx([odds("risiko", 9 - back, 3, 1)["p_win"] for back in range(9)])


def test_a_vikings_battle_that_is_too_large_is_sampled_and_its_interval_holds_the_truth(monkeypatch, capsys):
    exact = odds("vikings", 4, 4)
    monkeypatch.setattr(import_module("wartable.games.vikings.forecast"), "MOST_PAIRS", 10)
    monkeypatch.setattr(import_module("wartable.games.vikings.calculator"), "TRIALS", 300)
    found = odds("vikings", 4, 4)
    low, high = found["interval"]
    assert (exact["interval"], found["exact"], found["battles"]) == (None, False, 300)
    assert low < exact["p_win"] < high < low + 0.12
    assert figure(found, "mean_attackers_lost") == pytest.approx(
        figure(exact, "mean_attackers_lost"), abs=0.25
    )
    assert run(["odds", "1", "5", "--rules", "vikings"]) == 0
    assert "sampled, not exact. The 95% interval is" in capsys.readouterr().out


@pytest.mark.parametrize(("modules", "exact"), [((), True), (("ragnar",), False)])
def test_a_forecast_in_play_is_sampled_where_a_module_may_take_part(modules, exact):
    scene = moving({"Ripon": "3N", "York": "1T", "Leek": "1T"}, on=modules, fyrd=[]).do(
        "muster", shire="Ripon"
    )
    seen = VIKINGS.preview(play_of(scene.game), 0, March(AT["York"], 3))
    low, high = seen["interval"] or (seen["p_win"] - 1e-9, seen["p_win"] + 1e-9)
    assert seen["exact"] == exact
    assert low < odds("vikings", 3, 1, city=True)["p_win"] < high


@pytest.mark.parametrize("rules", [rules.name for rules in lab_odds.rule_sets()])
def test_the_command_answers_for_each_rule_set_at_its_smallest(rules, capsys):
    least = lab_odds.rule_set(rules).attackers.minimum
    assert run(["odds", str(least), "1", "--rules", rules.upper()]) == 0
    assert f"{least} against 1 ({rules}): the attacker wins" in capsys.readouterr().out


def test_the_command_takes_chains_and_options_and_lists_them(capsys):
    line = ["odds", "12", "3", "--then", "2,4", "--then", "1", "--rules", "oil", "--option", "Oil=9"]
    assert run([*line, "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["chain"] == list(odds("oil", 12, 3, 2, 4, 1, oil=9)["chain"])
    assert run(line) == 0
    text = capsys.readouterr().out
    assert all(part in text for part in ("99.31% against 3", "When to stop", "captures", "####"))
    assert run(["odds", "--list"]) == 0
    assert "oil=1..200" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("9 4000 --then 1001", "a chain has at most 5000 defenders"),
        (f"9 1 --then {'1,' * 20}", "a chain has at most 20 territories"),
        ("9 1 --then 0", "each further territory needs a defender"),
        ("9 1 --then two", "not 'two'"),
        ("3 2 --rules banners --then 1", "no chains"),
        ("25 2 --rules banners", "attackers must be from 0 to 24"),
        ("3 2 --option oil=4", "unknown option 'oil'"),
        ("3 2 --option oil", "NAME=VALUE"),
        ("3 2 --rules oil --option oil=201", "from 1 to 200"),
        ("3 0 --rules riskape", "no battle without a defending token"),
        ("3 2 --rules vikings --option elite_attackers=4", "only 3 attackers"),
        ("3 50 --rules vikings", "elite defenders must be at least 10"),
    ],
)
def test_a_bad_question_is_refused_in_one_line(line, cause, capsys):
    assert run(["odds", *line.split()]) == 2
    (said,) = capsys.readouterr().err.splitlines()
    assert cause in said


def test_a_game_without_a_calculator_adds_no_rules(request):
    before = lab_odds.rule_sets()
    request.getfixturevalue("toy_game")
    assert lab_odds.rule_sets() == before


@pytest.mark.parametrize("rules", lab_odds.rule_sets(), ids=lambda rules: rules.name)
def test_every_field_chart_and_figure_of_a_rule_set_has_its_words(rules):
    form = lab_odds.described(rules)
    given = {"counters": True} if "counters" in form["options"] else {}
    found = odds(rules.name, 2, 1, **given)
    parts = (*found["survivors"], *found["limits"], *found["figures"])
    worded = (form, form["attackers"], form["defenders"], *form["options"].values(), *parts)
    assert [part["title"] for part in worded if part["title"].islower()] == []
    assert form["meaning"] and all(chart["axis"] for chart in (*found["survivors"], *found["limits"]))
