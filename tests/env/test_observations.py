"""An observation holds all of its seat's view, and nothing else."""

from collections import defaultdict
from functools import cache
from random import Random

import numpy as np
import pytest

import wartable
from tests.env.positions import encoding, episode_at, every_case, positions
from wartable.core.game import play_of
from wartable.core.registry import game_type
from wartable.env import env


def leaves(value, path=()):
    if isinstance(value, dict | list):
        for key, inner in value.items() if isinstance(value, dict) else enumerate(value):
            yield from leaves(inner, (*path, key))
    elif isinstance(value, str) and path == ("terrain",):
        yield from leaves(list(value), path)
    else:
        yield path, value


@cache
def name_of(path):
    """Without the positions in lists, but for that in a tuple within a list."""
    name = ".".join(key for key in path if isinstance(key, str))
    in_tuple = len(path) > 1 and all(isinstance(key, int) for key in path[-2:])
    return f"{name}.{path[-1]}" if in_tuple else name


def changed(value, path, new):
    if not path:
        return new
    twin = dict(value) if isinstance(value, dict) else list(value)
    twin[path[0]] = changed(value[path[0]], path[1:], new)
    return twin


def other_values(value, seen):
    """Values for the same leaf: those that it has had elsewhere, and then made-up ones."""
    known = [other for other in seen if other != value and other is not None]
    if isinstance(value, bool):
        return [not value]
    if isinstance(value, int | float):
        return [*known[:2], value + 1, value - 1]
    return known[:2] + ["something else"] * bool(value)


def shows(encoded, view, other):
    """Whether their arrays differ, apart from the count of what found no room."""
    try:
        return not np.array_equal(encoded.encode(view)[1:], encoded.encode(other)[1:])
    except IndexError:  # the view now names a figure that it does not have
        return False


def uncovered(encoded, games, each=2):
    """The names of leaves whose change leaves the array as it was, and of all that were tried."""
    views = [(game, game.view(seat)) for game in games for seat in game.to_act()[:1] or [0]]
    places, seen = defaultdict(list), defaultdict(dict)
    for game, view in views:
        for path, value in leaves(view):
            places[key := (name_of(path), len(path))].append((game, view, path, value))
            seen[key][value] = None
    missed, random = set(), Random(0)
    for (name, depth), found in places.items():
        if any(f"{name}.".startswith(f"{left}.") for left in ("game", *encoded.left_out)):
            continue
        for game, view, path, value in random.sample(found, min(each, len(found))):
            encoded.begin(play_of(game))
            others = other_values(value, seen[name, depth])
            if others and not any(shows(encoded, view, changed(view, path, other)) for other in others):
                missed.add(name)
    return missed, set(places)


@every_case
def test_a_change_to_any_leaf_of_a_view_changes_the_array_unless_the_leaf_is_listed(case):
    missed, tried = uncovered(encoding(case), positions(case))
    assert len(tried) > 15
    assert not missed


def test_a_leaf_without_entries_would_be_noticed(monkeypatch):
    monkeypatch.setattr(type(encoding("risiko-master")), "left_out", {})
    assert "level" in uncovered(encoding("risiko-master"), positions("risiko-master")[:2], each=1)[0]


@every_case
def test_redrawing_what_a_seat_cannot_see_changes_neither_observation_nor_mask(case):
    for number, game in enumerate(positions(case)[1:-1:3]):
        real = episode_at(encoding(case), game)
        seen = real.observe(real.seat)
        redrawn = episode_at(encoding(case), game.sample(real.seat, number)).observe(real.seat)
        assert all(np.array_equal(seen[key], redrawn[key]) for key in seen)


def test_redrawing_does_change_what_the_other_seat_observes():
    game = positions("vikings")[-2]
    seen = [episode_at(encoding("vikings"), one).observe(3) for one in (game, game.sample(0, 1))]
    assert not np.array_equal(seen[0]["observation"], seen[1]["observation"])


@every_case
def test_every_position_fits_the_layout_and_its_bounds(case):
    low, high = encoding(case).layout.bounds()
    for game in positions(case):
        numbers = episode_at(encoding(case), game).observe(game.players - 1)["observation"]
        assert numbers.dtype == np.float32
        assert numbers[0] == 0
        assert (low <= numbers).all() and (numbers <= high).all()


def test_the_named_parts_tile_the_array_and_read_back_the_view():
    table = env("risiko", 2, {"setup": "random", "board": "narrow-seas"})
    table.reset(seed=3)
    numbers, view = table.observe("player_1")["observation"], table.game.view(1)
    ends = [(part.slice.start, part.slice.stop) for part in table.parts.values()]
    assert [start for start, _ in ends] + [len(numbers)] == [0] + [stop for _, stop in ends]
    assert table.parts["armies"].of(numbers).tolist() == view["armies"]
    assert table.parts["owners"].of(numbers).argmax(axis=1).tolist() == view["owners"]
    assert table.parts["players.income"].of(numbers).tolist() == [row["income"] for row in view["players"]]
    assert table.parts["owners"].of(np.stack([numbers] * 5)).shape == (5, 36, 2)


def test_what_finds_no_room_is_counted():
    encoded, game = encoding("oil"), positions("oil")[0]
    view, room = game.view(0), encoded.layout.parts["treaties.until"].shape[0]
    treaty = {"kind": "pact", "parties": [0, 1], "until": 3, "terms": [], "victors": [], "number": 1}
    assert encoded.encode({**view, "treaties": [treaty] * (room + 2), "stage": "unheard of"})[0] == 3


def test_a_hex_keeps_its_position_on_every_battlefield():
    table, fields = env("heroscape", options={"armies": "suggested"}), set()
    for seed in range(6):
        table.reset(seed=seed)
        part, field = table.parts["field.spaces.level"], table.game.view(0)["field"]
        levels = dict(zip(part.axes[0], part.of(table.observe("player_0")["observation"]), strict=True))
        assert all(levels[name] == level for _, _, level, name, _ in field["spaces"] if "/" not in name)
        fields.add(len(field["spaces"]))
    assert len(fields) > 1


def test_a_board_that_is_drawn_for_each_game_is_in_the_observation():
    table = env("risiko", 3, {"board": "random"})
    for seed in (1, 2):
        table.reset(seed=seed)
        part, board = table.parts["board.borders"], play_of(table.game).content
        names = [f"{land.name} ({board.regions[land.region].name})" for land in board.territories]
        pairs = np.argwhere(part.of(table.observe("player_0")["observation"]))
        found = {frozenset(part.axes[0][end] for end in pair) for pair in pairs}
        assert found == {frozenset(names[end] for end in pair) for pair in board.borders}
        assert np.array_equal(np.argwhere(table.borders()), pairs)


@pytest.mark.parametrize(
    ("game_id", "part", "place", "count"),
    [
        ("classic", "armies", "Peru", 3),
        ("banners", "terrain", "C3", 6),
        ("heroscape", "stances.life", "A1", 2),
    ],
)
def test_borders_run_along_the_axis_of_places(game_id, part, place, count):
    table = env(game_id, options={"battlefield": "ford"} if game_id == "heroscape" else {})
    table.reset(seed=1)
    assert table.borders()[table.parts[part].axes[0].index(place)].sum() == count


@pytest.mark.parametrize("game_id", wartable.games())
def test_the_fewest_and_the_most_players_with_the_last_value_of_any_option_give_an_environment(game_id):
    counts, made = game_type(game_id).players, 0
    for number, (name, option) in enumerate(wartable.options(game_id).items()):
        if "choices" not in option:
            continue
        options = {name: option["choices"][-1]}
        for players in counts[:: 1 if number % 2 else -1]:
            try:
                wartable.new_game(game_id, players, 0, options)
            except ValueError:  # a board or a scenario may need another number
                continue
            table = env(game_id, players, options)
            table.reset(seed=1)
            seen = table.last()[0]
            assert table.observation_space(table.agent_selection).contains(seen)
            assert seen["observation"][0] == 0
            table.step(seen["action_mask"].argmax())
            made += 1
            break
    assert made >= 2
