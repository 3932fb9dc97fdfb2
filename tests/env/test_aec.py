"""The PettingZoo environment: its interface, rewards, seeds, limits and pickling."""

import pickle
import sys
from importlib import import_module
from random import Random

import numpy as np
import pytest
from pettingzoo.test import api_test, seed_test

import wartable
from tests.env.positions import at_stage, encoding, episode_at, positions
from wartable.core.game import play_of
from wartable.env import env
from wartable.env.episode import Ending
from wartable.env.games import encoding_for

SMALL = {"setup": "random", "board": "narrow-seas"}
every_game = pytest.mark.parametrize("game_id", wartable.games())


def step_at_random(table, random, steps):
    seen = []
    for agent in table.agent_iter(steps):
        observation, reward, terminated, truncated, _ = table.last()
        seen.append((agent, reward, observation["observation"].tobytes()))
        table.step(
            None if terminated or truncated else random.choice(np.flatnonzero(observation["action_mask"]))
        )
    return seen


def played_by_bots(table, seed):
    """Each agent's last reward, flags and info, with the number of agents that were left then."""
    table.reset(seed=seed)
    bot, ends = wartable.bot("normal", seed), {}
    for agent in table.agent_iter():
        _, *end = table.last(observe=False)
        if end[1] or end[2]:
            ends[agent] = (*end, table.game.result)
            table.step(None)
            continue
        assert end[0] == 0
        for index in table.indices(bot.choose(table.game, table.possible_agents.index(agent))):
            table.step(index)
    return ends


@every_game
@pytest.mark.filterwarnings(
    "ignore:Observation is not a NumPy array", "ignore:Observation space for each agent"
)
def test_pettingzoos_api_test_passes(game_id):
    api_test(env(game_id, max_steps=40), num_cycles=25)


@every_game
def test_pettingzoos_seed_test_passes(game_id):
    seed_test(lambda: env(game_id), num_cycles=8)


def test_a_seed_gives_that_game_and_fixes_the_resets_that_follow():
    def deals(table, seed):
        table.reset(seed=seed)
        found = [table.game.view(0)]
        for _ in range(2):
            table.reset()
            found.append(table.game.view(0))
        return found

    table = env("risiko", 2, SMALL)
    first = deals(table, 7)
    assert first[0] == wartable.new_game("risiko", 2, 7, SMALL).view(0)
    assert first[0] != first[1] != first[2]
    assert deals(table, np.int64(7)) == first
    assert all(view not in first for view in deals(table, 8))


def test_the_winner_gets_one_and_the_loser_minus_one():
    ends = played_by_bots(env("risiko", 2, SMALL), 1)
    result = ends["player_0"][-1]
    rewards = [1.0 if seat in result.winners else -1.0 for seat in (0, 1)]
    assert sorted(rewards) == [-1, 1]
    assert ends == {
        f"player_{n}": (rewards[n], True, False, {"reason": result.reason}, result) for n in (0, 1)
    }


def test_the_round_limit_truncates_without_reward():
    assert env("classic").options["max_rounds"] == 200
    assert env("classic", options={"max_rounds": None}).options["max_rounds"] is None
    ends = played_by_bots(env("risiko", 2, {**SMALL, "max_rounds": 1}), 1)
    assert [end[:4] for end in ends.values()] == [(0, False, True, {"reason": "round limit"})] * 2


def test_the_step_limit_truncates():
    table = env("risiko", 2, SMALL, max_steps=5)
    table.reset(seed=1)
    step_at_random(table, Random(1), 5)
    assert table.last()[1:] == (0, False, True, {"reason": "step limit"})
    with pytest.raises(ValueError, match="its only action is None"):
        table.step(1)
    step_at_random(table, Random(1), 2)
    with pytest.raises(RuntimeError, match="the episode is over"):
        table.step(None)


def test_an_eliminated_seat_loses_at_once_and_the_others_play_on(monkeypatch):
    held = {"Peru": [0, 40], "Brazil": [1, 1]}
    position = {"territories": held, "rest": [2, 1], "stage": "attack"}
    game, table = wartable.new_game("classic", 3, 1, {"max_rounds": 1}, position=position), env("classic", 3)
    attack = next(act for act in game.legal_actions(0) if act.target == play_of(game).content.find("Brazil"))
    game.set_orders(1, ["defend-with-all"])
    monkeypatch.setattr(wartable, "new_game", lambda *_: game)
    table.reset()
    for index in table.indices(attack.replace(until=1)):
        table.step(index)
    while table.agent_selection == "player_0":
        table.step(table.last()[0]["action_mask"].argmax())
    assert (table.agent_selection, *table.last()[1:]) == (
        "player_1",
        -1,
        True,
        False,
        {"reason": "eliminated"},
    )
    table.step(None)
    assert (table.agents, table.rewards) == (["player_0", "player_2"], {"player_0": 0, "player_2": 0})
    assert table.last()[0]["action_mask"].any()


def test_a_whole_side_wins_and_an_end_without_winners_is_a_draw():
    game = positions("vikings")[0].copy()
    play_of(game).finish((0, 1), "conquest")
    assert [end.reward for end in episode_at(encoding("vikings"), game).endings.values()] == [1, 1, -1, -1]
    game = positions("oil")[0].copy()
    play_of(game).finish((), "nuclear winter")
    assert set(episode_at(encoding("oil"), game).endings.values()) == {Ending(0, False, "nuclear winter")}


def test_a_win_that_all_share_is_a_draw():
    game = wartable.new_game("banners", 2, 1, {"scenario": "first-blood"})
    encoded = encoding_for(play_of(game))
    while seats := game.to_act():
        game.apply(seats[0], {"type": "done"})
    assert game.result.winners == (0, 1)
    assert set(episode_at(encoded, game).endings.values()) == {Ending(0, False, "standstill")}


@pytest.mark.parametrize(("teams", "beaten"), [("none", [3]), ("2v2", [])])
def test_a_seat_without_land_waits_for_its_teams_result(teams, beaten):
    game = wartable.new_game("riskape", 4, 1, {"setup": "dealt", "teams": teams})
    state = play_of(game).state
    state.owners[:] = [-1 if owner == 3 else owner for owner in state.owners]
    assert list(encoding_for(play_of(game)).beaten(play_of(game))) == beaten


def test_a_side_that_leaves_a_battle_to_the_bot_is_not_asked_in_it():
    encoded = encoding("riskape")
    episode = episode_at(encoded, at_stage("riskape", "way"))
    absent = episode.seat
    episode.step([str(meaning) for meaning in encoded.grammar.meanings].index("fight: way = bot"))
    while "guest" not in (view := episode.game.view(0)):
        assert episode.seat != absent
        episode.step(episode.mask(episode.seat).argmax())
    assert {unit["side"] for unit in view["guest"]["units"]} == {0, 1}


@every_game
def test_a_pickled_environment_goes_on_alike_even_within_an_action(game_id):
    table = env(game_id, options={"setup": "random"} if game_id in ("oil", "risiko", "classic") else {})
    table.reset(seed=1)
    for steps in range(12):
        step_at_random(table, Random(steps), 1)
        if table.parts["choice.taken"].of(table.last()[0]["observation"]).any():
            break
    twin = pickle.loads(pickle.dumps(table))
    assert step_at_random(twin, Random(2), 8) == step_at_random(table, Random(2), 8)
    twin.reset(), table.reset()
    assert twin.game.dumps() == table.game.dumps()


def test_a_file_given_as_an_option_is_read_once(tmp_path):
    pack = tmp_path / "pack.toml"
    pack.write_text('credit = "Mine"', encoding="utf-8")
    table = env("banners", options={"pack": pack})
    pack.unlink()
    twin = pickle.loads(pickle.dumps(table))
    twin.reset(seed=1)
    assert play_of(twin.game).content.credit == "Mine"


def test_render_gives_or_prints_the_position(capsys):
    table = env("risiko", 2, SMALL, render_mode="ansi")
    table.reset(seed=1)
    text, view = table.render(), table.game.view(None)
    assert f"{play_of(table.game).content.territories[5].name} {view['armies'][5]}" in text
    env("risiko", 2, SMALL, render_mode="human").reset(seed=1)
    assert capsys.readouterr().out.strip() == text


@pytest.mark.parametrize("case", ["banners", "heroscape", "riskape", "vikings", "oil"])
def test_every_position_has_a_text(case):
    assert all("".join(encoding(case).lines(game.view(None))) for game in positions(case)[::4])


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: env("chess"), "unknown game 'chess'"),
        (lambda: env("risiko", 9), "takes 2 to 6 players"),
        (lambda: env("risiko", options={"colour": 1}), "unknown option 'colour'"),
        (lambda: env("risiko", options=["level"]), "options must map"),
        (lambda: env("risiko", max_steps=0), "max_steps must be"),
        (lambda: env("risiko", render_mode="rgb_array"), "render_mode must be"),
        (lambda: env("risiko").reset(seed="one"), "a seed is a whole number"),
        (lambda: env("risiko").meaning(-1), "an action is a whole number"),
        (lambda: env("risiko").observe("red"), "there is no agent 'red'"),
        (lambda: env("risiko").step(0), "call reset"),
        (lambda: env("risiko").last(), "call reset"),
        (lambda: env("risiko").agent_iter(), "call reset"),
    ],
)
def test_a_mistake_names_its_cause(call, cause):
    with pytest.raises((ValueError, RuntimeError), match=cause):
        call()


def test_a_missing_extra_says_how_to_install_it(monkeypatch):
    monkeypatch.delitem(sys.modules, "wartable.env")
    monkeypatch.setitem(sys.modules, "pettingzoo", None)
    with pytest.raises(ModuleNotFoundError, match="needs pettingzoo, which comes with the extra `learning`"):
        import_module("wartable.env")
