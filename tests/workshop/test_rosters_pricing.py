"""The fair cost of a unit. benchmarks/pricing.py measures it with whole armies."""

import json
from random import Random
from statistics import median

import pytest

from wartable.core.actions import plain
from wartable.core.datafiles import DataFile
from wartable.core.proving import ON_TRIAL
from wartable.games.banners.pack import standard_pack
from wartable.games.heroscape import sheet
from wartable.games.heroscape.packs import library
from wartable.lab import pricing
from wartable.lab.pricing_bouts import Bout, Question, Score, Trial


def pack(game, original, **changes):
    if game == "banners":
        data = {"units": {"copy": plain(standard_pack().units[original]) | {"name": "Copy", **changes}}}
    else:
        data = {"cards": [sheet.plain(library().card(original)) | {"name": "Copy", **changes}]}
    return DataFile("pack", json.dumps(data))


def trial(game, original, **changes):
    return Trial(Question(game, pack(game, original, **changes), "Copy"))


def shorten(tried):
    """Without companions, and on one battlefield, whose tables the bots work out once, games are quick."""
    ground, usual = tried.ground, tried.ground.options
    field = {"battlefield": "ford"} if tried.question.game == "heroscape" else {}
    ground.company, ground.spread = lambda cost: 0, 0.95
    ground.options = lambda armies, random: usual(armies, random) | field


@pytest.mark.parametrize(
    ("game", "original", "field", "cost", "games"),
    [("banners", "magma-brute", "cost", 23, 40), ("heroscape", "Crixus", "points", 90, 80)],
)
def test_half_price_is_caught_and_the_full_price_is_not_accused(
    game, original, field, cost, games, monkeypatch
):
    monkeypatch.setattr(pricing, "WATCHED_GAMES", 0)
    monkeypatch.setattr(Bout, "is_open", False)
    planted = trial(game, original, **{field: cost // 2})
    shorten(planted)
    *_, price = pricing.prices(planted, games, lambda bouts: list(map(planted.play, bouts)))
    assert price.verdict == "cheap"
    assert pricing.verdict_on(cost, price.fair) == "fair"
    assert pricing.verdict_on(cost * 2, price.fair) == "dear"


def imagined(tried, worth, seed):
    """A player whose results follow a known worth."""
    chance = Random(seed)

    def score(bout):
        spread = tried.spread(bout.guess)
        paid = bout.guess + chance.uniform(-spread, spread)
        won = chance.gauss((worth - paid) / spread, 1) > 0
        return Score(bout.is_open, paid, chance.uniform(0.4, 1) * (1 if won else -1))

    return lambda bouts: list(map(score, bouts))


@pytest.mark.parametrize("worth", [6, 19, 70])
def test_the_interval_holds_the_true_worth_even_far_from_the_first_guess(worth):
    tried = trial("banners", "stag-lancer")
    found = [list(pricing.prices(tried, 150, imagined(tried, worth, seed)))[-1].fair for seed in range(40)]
    assert sum(fair.low <= worth <= fair.high for fair in found) >= 35
    assert median(fair.high - fair.low for fair in found) < worth / 5 + 6


def test_a_unit_beyond_any_price_is_called_so():
    tried = trial("banners", "stag-lancer")
    *_, price = pricing.prices(tried, 120, imagined(tried, 5000, 1))
    assert pricing.sentences(price)[0] == "Copy wins most games at any cost that the lab can try."


@pytest.mark.parametrize(
    ("worth", "doubt"), [(109, "itself a bargain"), (40, "itself not worth"), (75, None)]
)
def test_the_yardsticks_own_price_is_doubted_when_the_two_figures_disagree(worth, doubt):
    fair, at_large = pricing.Worth(70, 60, 80), pricing.Worth(worth, worth - 14, worth + 14)
    said = pricing.sentences(pricing.Price("Copy", 70, "Archers", 70, 300, fair, at_large, "fair"))
    assert [doubt in line and f"to {worth} can be right" in line for line in said[3:]] == [True] * bool(doubt)


def test_armies_vary_and_differ_by_what_is_paid():
    tried = trial("heroscape", "Arrow Gruts")
    prices = {key: unit.cost for key, unit in tried.known.items()} | dict.fromkeys(tried.ground.partners, 0)
    seen = set()
    for number in range(60):
        ours, theirs, paid = tried.armies(Bout(number, 40), Random(number))
        seen.update(ours)
        cost = sum(prices.get(key, paid) for key in ours)
        assert cost == pytest.approx(sum(prices[key] for key in theirs))
    assert len(seen) > 20
    assert {ON_TRIAL, *tried.ground.partners} <= seen


def powers_used(tried, games):
    unused = set(range(len(tried.ground.powers)))
    shorten(tried)
    for number in range(games):
        unused -= set(tried.play(Bout(number, tried.ground.unit.cost, tuple(unused))).used)
    return [title for place, title in enumerate(tried.ground.powers) if place not in unused]


def test_a_power_counts_as_used_only_if_it_changes_a_game():
    def power(name, when, effect, **more):
        return {"name": name, "text": "", "when": when, "effects": [effect], **more}

    bonus = {"do": "bonus", "stat": "power", "amount": 1}
    powers = [
        power("Strong", "always", bonus),
        power("Fire Slayer", "always", bonus | {"if": {"other": {"biome": ["fire"]}}}),
        power("Suicide", "ability", {"do": "wound", "amount": 12}),
    ]
    assert powers_used(trial("banners", "oak-warden", powers=powers), 3) == ["Strong"]
    tried = trial("heroscape", "Syvarris", powers=["double_attack", "orc_archer_aura"])
    assert powers_used(tried, 3) == ["Double Attack"]


def test_a_server_prices_a_unit_in_a_worker_until_it_is_stopped(server):
    def ask(**changes):
        file = pack("banners", "cinder-imp")
        asked = {"game": "banners", "pack": {"name": file.name, "text": file.text}, "unit": "copy"}
        return server.http.post("/api/lab/prices", json=asked | changes)

    assert "there is no unit 'nobody'" in ask(unit="nobody").json()["error"]
    assert "cannot price the units of classic" in ask(game="classic").json()["error"]
    assert ask(games=10**6).status_code == 400
    runs = [ask().raise_for_status().json()["id"] for _ in range(2)]
    assert ask().status_code == 429
    for run in runs:
        assert server.http.post(f"/api/lab/prices/{run}/stop").json()["state"] == "stopped"
    assert server.http.get("/api/lab/prices/none").status_code == 404
