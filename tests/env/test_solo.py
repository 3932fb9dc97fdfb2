"""The Gymnasium environment of one learner against bots, and the example that learns in it."""

import pickle
import runpy
from functools import partial
from pathlib import Path

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env
from gymnasium.vector import AsyncVectorEnv

import wartable
from wartable.env import solo_env

SMALL = {"setup": "random", "board": "narrow-seas"}


def small(**settings):
    return solo_env("risiko", 2, SMALL, **{"opponents": "random", **settings})


@pytest.mark.parametrize("game_id", wartable.games())
@pytest.mark.filterwarnings("ignore:an action that is masked out")
def test_gymnasiums_check_passes(game_id):
    made = gymnasium.make("wartable/Solo-v0", game=game_id, opponents="random")
    check_env(made.unwrapped, skip_render_check=game_id != "risiko")


def test_a_learner_that_copies_the_normal_bot_beats_random_from_a_drawn_seat():
    table, bot, seats = small(seat=None), wartable.bot("normal", 1), set()
    for seed in (1, 2, 3):
        table.reset(seed=seed)
        seats.add(table.seat)
        rewards, over = [], False
        while not over:
            for index in table.indices(bot.choose(table.game, table.seat)):
                assert table.action_masks()[index]
                _, reward, over, truncated, info = table.step(index)
                rewards.append(reward)
        assert table.game.result.winners == (table.seat,)
        assert (rewards[-1], any(rewards[:-1]), truncated) == (1, False, False)
        assert info == {"reason": table.game.result.reason}
    assert seats == {0, 1}
    with pytest.raises(RuntimeError, match="the episode is over"):
        table.step(1)


def test_each_other_seat_can_have_its_own_bot():
    class Watched:
        seats = frozenset()

        def choose(self, game, seat):
            self.seats |= {seat}
            return game.legal_actions(seat)[0]

    table = solo_env("classic", 3, opponents=["normal", watched := Watched()], seat=1)
    table.reset(seed=1)
    for _ in range(3):
        table.step(table.action_masks().argmax())
    assert watched.seats == {2}


def test_a_masked_index_changes_nothing_and_warns_or_else_raises():
    table = small(max_steps=2)
    before, _ = table.reset(seed=1)
    with pytest.warns(UserWarning, match="masked out"):
        after, reward, terminated, truncated, info = table.step(0)
        assert (reward, terminated, truncated) == (0, False, False)
        assert "action 0 (pass) is masked out" in info["illegal"]
        assert all(np.array_equal(before[key], after[key]) for key in before)
        assert table.step(0)[3]
    table = small(strict=True)
    table.reset(seed=1)
    with pytest.raises(wartable.IllegalAction):
        table.step(0)


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"opponents": "clever"}, "an opponent is random, "),
        ({"opponents": ["random"] * 2}, "give one opponent or 1, not 2"),
        ({"seat": 2}, "seat must be None or from 0 to 1"),
    ],
)
def test_a_mistake_names_its_cause(settings, cause):
    with pytest.raises(ValueError, match=cause):
        small(**settings)


def test_a_pickled_environment_keeps_its_bots_dice():
    table = small()
    table.reset(seed=1)
    twin = pickle.loads(pickle.dumps(table))
    for _ in range(30):
        for one in table, twin:
            one.step(one.action_masks().argmax())
    assert twin.game.round > 1
    assert twin.game.dumps() == table.game.dumps()


def test_a_spawned_worker_plays_as_the_environment_would_here():
    make = partial(solo_env, "risiko", 2, SMALL, opponents="random", max_steps=12)
    here = gymnasium.vector.SyncVectorEnv([make])
    there = AsyncVectorEnv([make], context="spawn")
    try:
        seen, ends = [vector.reset(seed=5)[0] for vector in (here, there)], 0
        for _ in range(30):
            assert all(np.array_equal(seen[0][key], seen[1][key]) for key in seen[0])
            assert np.array_equal(there.call("action_masks"), seen[1]["action_mask"])
            steps = [vector.step(seen[0]["action_mask"].argmax(axis=1)) for vector in (here, there)]
            seen, ends = [step[0] for step in steps], ends + steps[1][3].sum()
        assert ends == 2
    finally:
        there.close()


def test_the_example_learns_in_a_few_games_to_attack_the_weak_and_with_more_dice():
    learner = runpy.run_path(str(Path(__file__).parents[2] / "examples" / "learn_risiko.py"))["Learner"](1)
    learner.train(8)
    by_size = {
        name: learner.actor[learner.rows[at.start], 1] for name, at in learner.env.action_slices.items()
    }
    assert by_size["attack.amount"] > 0 > by_size["attack.target"]
    assert learner.wins(1) == (learner.env.seat in learner.env.game.result.winners)


def test_numbers_may_be_numpys():
    players, rounds, steps, seat = np.array([3, 5, 1, 2])
    table = solo_env(
        "classic", players, {"max_rounds": rounds}, opponents="random", seat=seat, max_steps=steps
    )
    table.reset(seed=1)
    assert (table.players, table.options["max_rounds"], table.seat) == (3, 5, 2)
    assert table.step(table.action_masks().argmax())[4] == {"reason": "step limit"}
