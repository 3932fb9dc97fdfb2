"""The odds of a throw and of a battle, against published counts and against the engine's own dice."""

from fractions import Fraction
from itertools import product
from math import sqrt

import pytest

from tests.risiko.positions import BRENMARK, DROVGARD, duel
from wartable.core.game import play_of
from wartable.territory.actions import Attack
from wartable.territory.dice import Dice, throw_odds
from wartable.territory.odds import MAX_ARMIES, TABLE_SIZE, battle_odds, quick_odds

# By the dice of each side: in how many of all throws the attacker loses 0, 1, 2 and 3 armies.
# Against one or two dice, from the rec.puzzles archive (competition/games/risk);
# against three, from the tests of Jeroen van Wijgerden's dice-of-war.
PUBLISHED = {
    (1, 1): (15, 21),
    (1, 2): (55, 161),
    (1, 3): (225, 1071),
    (2, 1): (125, 91),
    (2, 2): (295, 420, 581),
    (2, 3): (979, 1981, 4816),
    (3, 1): (855, 441),
    (3, 2): (2890, 2611, 2275),
    (3, 3): (6420, 10017, 12348, 17871),
}
CLASSIC, BASE, EXPERT = Dice(3, 2), Dice(3, 3), Dice(3, 3, matched=True)


@pytest.mark.parametrize(("attack", "defence"), PUBLISHED)
def test_the_odds_of_a_throw_are_the_published_counts(attack, defence):
    pairs, throws = min(attack, defence), 6 ** (attack + defence)
    counts = enumerate(PUBLISHED[attack, defence])
    assert throw_odds(attack, defence) == {(lost, pairs - lost): Fraction(n, throws) for lost, n in counts}


def test_a_small_battle_has_the_odds_worked_out_by_hand():
    first, second = 125 / 216, 91 / 216 * 15 / 36
    odds = battle_odds(2, 1, BASE)
    assert odds.survivors == pytest.approx({2: first, 1: second})
    assert odds[:3] == pytest.approx((first + second, 2 * first + second, 1 - first - second))


def test_with_matched_dice_an_outnumbered_attacker_does_not_throw():
    assert battle_odds(2, 3, EXPERT) == (0, 2, 3, {})


@pytest.mark.parametrize("dice", [CLASSIC, BASE, EXPERT, Dice(1, 3), Dice(2, 3, matched=True)])
def test_quick_odds_are_the_exact_odds_within_their_table(dice):
    for attackers, defenders in [*product(range(1, 8), repeat=2), (30, 17), (TABLE_SIZE, TABLE_SIZE)]:
        exact = battle_odds(attackers, defenders, dice)
        expected = exact.p_win, attackers - exact.attackers_left
        assert quick_odds(attackers, defenders, dice) == pytest.approx(expected, abs=1e-9)


@pytest.mark.parametrize(("attackers", "defenders"), [(200, 60), (170, 100), (100, 100)])
def test_quick_odds_stay_near_the_exact_odds_past_their_table(attackers, defenders):
    exact, (chance, lost) = battle_odds(attackers, defenders, BASE), quick_odds(attackers, defenders, BASE)
    assert chance == pytest.approx(exact.p_win, abs=0.1)
    assert lost == pytest.approx(attackers - exact.attackers_left, rel=0.1)


@pytest.mark.parametrize(("attackers", "defenders"), [(0, 1), (1, 0), (MAX_ARMIES + 1, 1)])
def test_a_battle_outside_the_limits_is_refused(attackers, defenders):
    with pytest.raises(ValueError, match=f"must be from 1 to {MAX_ARMIES}"):
        battle_odds(attackers, defenders, BASE)


@pytest.mark.parametrize(("level", "dice"), [("base", BASE), ("expert", EXPERT)])
@pytest.mark.parametrize(("attackers", "defenders", "until"), [(3, 3, 1), (8, 5, 3)])
def test_seeded_battles_and_the_preview_agree_with_the_odds(level, dice, attackers, defenders, until):
    start, battles = duel(attackers + until, defenders, level=level, supply="none"), 6000
    start.set_orders(1, ["defend-with-all"])
    attack, odds = Attack(DROVGARD, BRENMARK, 3, until), battle_odds(attackers, defenders, dice)
    won = lost = 0
    for seed in range(battles):
        game = start.sample(1, seed)
        game.apply(0, attack)
        state = play_of(game).state
        won += state.owners[BRENMARK] == 0
        lost += (
            attackers
            + until
            - sum(state.armies[land] for land in (DROVGARD, BRENMARK) if state.owners[land] == 0)
        )
    assert won / battles == pytest.approx(odds.p_win, abs=3.5 * sqrt(odds.p_win * (1 - odds.p_win) / battles))
    assert lost / battles == pytest.approx(attackers - odds.attackers_left, rel=0.05)
    play = play_of(start)
    preview = play.rules.type.preview(play, 0, attack)["conquest"]
    assert preview == pytest.approx({"chance": odds.p_win, "lost": attackers - odds.attackers_left})
