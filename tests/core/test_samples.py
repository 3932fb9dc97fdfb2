"""What a sample keeps of the other seats' standing orders."""

from random import Random

import pytest

import wartable
from wartable.core import saves
from wartable.core.game import play_of


def given(game, seat):
    return {name for name, is_given in game.orders(seat).items() if is_given}


def test_a_sample_has_only_its_own_seats_standing_orders():
    game = wartable.new_game("classic", 3, seed=1)
    for seat in range(3):
        game.set_orders(seat, ["defend-with-all"])
    assert [given(game.sample(1, 0), seat) for seat in range(3)] == [set(), {"defend-with-all"}, set()]
    assert not any(given(game.sample(None, 0), seat) for seat in range(3))
    assert all(given(game, seat) for seat in range(3))


@pytest.mark.parametrize(
    ("game_id", "options", "seed", "shown", "secret"),
    [
        ("vikings", {"modules": "all"}, 14, "pass-out-of-turn", []),
        ("riskape", {}, 2, "bot-fights-all-battles", ["defend-with-all", "always-swipe"]),
    ],
)
def test_a_sample_keeps_an_order_only_while_it_shows_in_who_must_answer(
    game_id, options, seed, shown, secret
):
    game, random, kept = wartable.new_game(game_id, seed=seed, options=options), Random(seed), []
    for seat in range(game.players):
        game.set_orders(seat, [shown, *secret])
    for _ in range(60):
        seat = game.to_act()[0]
        sample = game.sample(seat, 0)
        kept.append({name for other in range(game.players) if other != seat for name in given(sample, other)})
        if guest := play_of(sample).guest:
            assert guest.orders == tuple(play_of(sample).orders[side] for side in play_of(sample).sides)
        if kept[-1] and kept.count(kept[-1]) < 3:
            reopened = wartable.loads(saves.written(play_of(sample)))
            assert (reopened.to_act(), reopened.view(seat)) == (game.to_act(), game.view(seat))
        game.apply(seat, random.choice(game.legal_actions(seat)))
    assert {frozenset(names) for names in kept} == {frozenset(), frozenset([shown])}
