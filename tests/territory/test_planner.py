"""The planner's odds along a chain, and the shortcuts that make play fast."""

from collections import Counter

import pytest

import wartable
from wartable.core.chance import Chance
from wartable.territory.actions import Attack
from wartable.territory.dice import Dice
from wartable.territory.odds import battle_odds
from wartable.territory.piles import deal_again
from wartable.territory.planner.forces import stack, victors, without
from wartable.territory.state import NOBODY, hand_over, territories_of


@pytest.mark.parametrize("dice", [Dice(3, 2), Dice(3, 3), Dice(3, 3, matched=True)])
def test_the_chance_of_a_chain_of_two_battles_is_exact(dice):
    first = battle_odds(11, 4, dice).survivors
    both = sum(chance * battle_odds(left - 1, 3, dice).p_win for left, chance in first.items() if left > 1)
    halfway = victors(stack(12, dice), 4)
    assert halfway.chance * victors(halfway, 3).chance == pytest.approx(both)


def test_a_detachment_leaves_at_least_one_army():
    assert [without(stack(5, Dice(3, 2)), detached).armies for detached in (2, 9)] == [3, 1]


def test_a_stack_beyond_the_table_loses_about_what_it_should():
    won = victors(stack(201, Dice(3, 2)), 100)
    assert won.armies == pytest.approx(battle_odds(200, 100, Dice(3, 2)).attackers_left, rel=0.03)


def test_a_seats_territories_follow_every_change_of_owners():
    owners = [0, 1, 0]
    assert territories_of(owners, 0) == [0, 2]
    owners[1:] = [0, NOBODY]
    assert (territories_of(owners, 0), territories_of(owners, NOBODY)) == ([0, 1], [2])
    owners, before = [1, 0, 1], territories_of([1, 0, 1], 0)
    for _ in range(2):
        hand_over(owners, 0, 0)
    assert (territories_of(owners, 0), territories_of(owners, 1), before) == ([0, 1], [2], [1])


def test_every_unseen_card_is_as_likely_to_be_dealt_into_a_large_hand():
    cards, dealt = tuple(f"{number:02}" for number in range(40)), Counter()
    for seed in range(400):
        hands = [(), cards[:30]]
        deck = deal_again(cards[30:], hands, 0, Chance.seeded(seed))
        assert tuple(sorted(deck + hands[1])) == cards
        dealt.update(hands[1])
    assert 260 < min(dealt.values()) <= max(dealt.values()) < 340


def test_only_an_action_just_listed_for_that_seat_is_spared_its_check():
    position = {"territories": {"Japan": [0, 9]}, "rest": [1, 9], "stage": "attack"}
    game = wartable.new_game("classic", 2, 1, position=position)
    listed = game.legal_actions(0)
    attack, done = listed[0], listed[-1]
    listed.append(Attack(0, 1, 3))
    for seat, action in ((0, listed[-1]), (1, attack), (False, attack)):
        with pytest.raises(wartable.IllegalAction):
            game.apply(seat, action)
    game.apply(0, done)
    with pytest.raises(wartable.IllegalAction):
        game.apply(0, attack)
