"""The lab's statistics, on made-up games whose truth is known."""

from math import exp
from random import Random

import pytest
from msgspec.structs import replace

from wartable.core.shares import wilson
from wartable.lab.comparison import Pairing, compared
from wartable.lab.experiment import Experiment
from wartable.lab.outcome import Crash, Outcome, UnitRecord, crashed
from wartable.lab.tally import Tally
from wartable.lab.units import UnitTally

DUEL = Experiment("banners", ("normal", "easy"), {})


def won_by(seat, number=1, rounds=8):
    return Outcome(
        number, "portal taken", rounds, winners=(seat,), order=(number // 2 % 2, 1 - number // 2 % 2)
    )


def comparison(random, games, lead=0.0, shared=0.5, others=1, measures=()):
    """In the last setting seat 0 wins more often by `lead`. So many of the pairs share their luck."""
    pairings = [Pairing(setting, DUEL, DUEL) for setting in range(1, others + 1)]
    for number in range(1, games + 1):
        luck = random.random()
        base = won_by(int(luck >= 0.5), number, 5 + int(random.expovariate(0.3)))
        for pairing in pairings:
            own = luck if random.random() < shared else random.random()
            lost = own >= 0.5 + lead * (pairing.setting == others)
            pairing.add(base, won_by(int(lost), number, 5 + int(random.expovariate(0.3))))
    return compared(pairings, measures)


def test_wilsons_interval_has_its_textbook_value():
    assert wilson(81, 263) == pytest.approx((0.2553, 0.3662), abs=0.0001)


def test_a_planted_difference_is_found_in_its_setting_and_measure():
    found = comparison(Random(1), 600, lead=0.15, others=2)
    (real,) = [difference for difference in found.differences if difference.real]
    assert (real.setting, real.name) == (2, "Wins of the seat Red")
    assert real.difference.low < 0.15 < real.difference.high and real.p < 0.05
    assert "no real difference" in found.verdicts[0] and "really differs" in found.verdicts[1]


def test_where_nothing_differs_twelve_comparisons_seldom_claim_a_difference():
    random = Random(2)
    runs = [comparison(random, 40, others=3) for _ in range(150)]
    assert len(runs[0].differences) == 12
    assert sum(found.real for found in runs) <= 0.05 * len(runs)


def test_the_games_that_it_asks_for_show_the_difference_about_four_times_in_five():
    random = Random(3)

    def seats(games):
        return comparison(random, games, lead=0.2, measures=["seats"]).differences[0]

    needed = seats(4000).games_needed
    assert 0.68 < sum(seats(needed).real for _ in range(150)) / 150 < 0.92


def test_shared_luck_narrows_the_interval():
    apart, together = (
        comparison(Random(4), 400, 0.05, shared, measures=["seats"]).differences[0] for shared in (0, 1)
    )
    assert together.real and not apart.real
    assert f"about {apart.games_needed or apart.games_to_be_sure:,} games" in apart.words.lower()


@pytest.mark.parametrize(("games", "real"), [(1, False), (5, False), (6, True)])
def test_a_handful_of_pairs_proves_as_much_as_in_the_exact_sign_test(games, real):
    pairing = Pairing(1, DUEL, DUEL)
    for _ in range(games):
        pairing.add(won_by(0), won_by(1))
    assert compared([pairing], ["seats"]).real == real


def test_wins_that_turn_into_draws_are_found_whichever_seat_loses_them():
    for loser in (0, 1):
        pairing = Pairing(1, DUEL, DUEL)
        for number in range(40):
            before = won_by(number % 2)
            pairing.add(before, Outcome(1, "standstill", 8) if number % 2 == loser else before)
        real = [found.name for found in compared([pairing], ["seats"]).differences if found.real]
        assert real == [f"Wins of the seat {('Red', 'Blue')[loser]}"]


def test_an_interval_from_few_games_stays_within_what_can_be():
    tally, pairing = Tally(DUEL), Pairing(1, DUEL, DUEL)
    for number in range(5):
        tally.add(won_by(0, number, 1 if number else 150))
        pairing.add(won_by(number % 2), won_by(1 - number % 2))
    change = compared([pairing], ["seats"]).differences[0].difference
    assert (change.low, change.high, tally.report().length.mean.low) == (-1, 1, 0)


@pytest.mark.parametrize(("games", "is_open"), [(4, True), (400, False)])
def test_a_verdict_of_no_difference_says_if_the_games_were_too_few(games, is_open):
    pairing = Pairing(1, DUEL, DUEL)
    for number in range(games):
        pairing.add(won_by(number % 2), replace(won_by(number % 2), actions=1))
    found = compared([pairing], ["seats"])
    assert ("too few" in found.verdicts[0]) == is_open
    assert (f"about {found.differences[0].games_to_be_sure:,} " in found.verdicts[0]) == is_open


def test_unfinished_and_crashed_games_are_counted_apart():
    tally, pairing = Tally(DUEL), Pairing(1, DUEL, DUEL)
    games = [won_by(0, 1, 4), won_by(0, 2, 6), Outcome(3, "round limit", 200), crashed(4, Crash("oops"))]
    for outcome in [*games, Outcome(5, "army defeated", 11)]:
        tally.add(outcome)
        pairing.add(won_by(0), outcome)
    report = tally.report()
    assert (report.games, report.finished, report.drawn, report.unfinished, report.crashed) == (5, 3, 1, 1, 1)
    assert [(row.wins, row.games) for row in (*report.seats, *report.bots)] == [
        (2, 3),
        (0, 3),
        (1, 3),
        (1, 3),
    ]
    assert (report.length.mean.value, report.length.median) == (7, 6)
    pairs = {found.measure: found.pairs for found in compared([pairing]).differences}
    assert (pairs["seats"], pairs["unfinished"]) == (3, 4)


def test_a_share_is_marked_only_when_it_is_too_far_from_even_to_be_chance():
    def verdicts(wins):
        tally = Tally(DUEL)
        for number in range(100):
            tally.add(won_by(int(number >= wins), number))
        return [row.verdict for row in tally.report().seats]

    assert (verdicts(59), verdicts(61)) == (["", ""], ["strong", "weak"])


COSTS = {"pawn": 10, "bargain": 10, "knight": 20, "rip-off": 25, "giant": 30}
WORTHS = COSTS | {"bargain": 17, "rip-off": 18}


def unit_values(random, games):
    """Armies of unequal size, of which the one with more true worth tends to win."""
    tally = UnitTally(random_armies=True)
    for number in range(games):
        copies = {name: (random.randrange(2), random.randrange(2)) for name in COSTS}
        lead = sum(WORTHS[name] * (ours - theirs) for name, (ours, theirs) in copies.items())
        winner = int(random.random() > 1 / (1 + exp(-0.3 - lead / 25)))
        luck = random.uniform(0, 2)
        units = tuple(
            UnitRecord(name, COSTS[name], pair, round(100 * luck * WORTHS[name] * sum(pair)))
            for name, pair in copies.items()
            if any(pair)
        )
        tally.add(Outcome(number, "won", winners=(winner,), units=units))
    return {unit.name: unit for unit in tally.values()}


def test_mispriced_units_are_named_and_fair_ones_are_not():
    verdicts = {name: unit.verdict for name, unit in unit_values(Random(5), 2000).items()}
    assert verdicts == dict.fromkeys(COSTS, "") | {"bargain": "cheap", "rip-off": "dear"}


@pytest.mark.parametrize("figure", ["worth", "destroyed"])
def test_a_units_interval_holds_its_true_value_about_19_times_in_20(figure):
    random = Random(6)
    found = [
        (getattr(u, figure), WORTHS[u.name]) for _ in range(40) for u in unit_values(random, 120).values()
    ]
    assert 0.9 <= sum(value.low <= truth <= value.high for value, truth in found) / len(found) < 0.99


def test_too_few_games_give_no_worth():
    assert [unit.worth for unit in unit_values(Random(7), 11).values()] == [None] * 5
