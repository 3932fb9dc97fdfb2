"""What every registered game must do under seeded random play, across its options and player counts."""

import json
import runpy
from functools import cache
from pathlib import Path
from random import Random
from typing import NamedTuple

import msgspec
import pytest

import wartable
from wartable.core import legality
from wartable.core.game import begun, patched_log, play_of, wording
from wartable.core.registry import game_type
from wartable.core.snapshot import snapshot

pytestmark = pytest.mark.usefixtures("toy_game")

GAMES = [*wartable.games(), "bids"]
ROUNDS = 6
STEPS = 20_000
"""No game of so few rounds takes this many actions, unless it has stopped making progress."""
WALK = 400
"""The actions that the costlier tests follow a game for."""


def cases(game_id):
    """Enough set-ups for every player count and every listed value of every option to come up."""
    if game_id == "bids":
        return [(players, {}) for players in (2, 3, 4)]
    values = {
        name: option.get("choices") or [False, True]
        for name, option in wartable.options(game_id).items()
        if option.get("choices") or option["type"] == "boolean"
    }
    counts, random = list(game_type(game_id).players), Random(game_id)
    missing = {(name, value) for name in values for value in values[name]} | {("", n) for n in counts}
    found = [(game_type(game_id).usual_players, {})]
    for _ in range(3000):
        players = random.choice(counts)
        options = {
            name: random.choice([value for value in listed if (name, value) in missing] * 3 + listed)
            for name, listed in values.items()
            if random.random() < 0.8
        }
        if len(covered := missing & {*options.items(), ("", players)}) >= 1:
            try:
                wartable.new_game(game_id, players, 0, options)
            except ValueError:  # options may rule each other out, as a board does a player count
                continue
            found.append((players, options))
            missing -= covered
        if not missing:
            return found
    raise AssertionError(f"no game of {game_id} starts with {missing}")


def own_cases(game_id):
    """A game may list more set-ups, such as every pair of its modules, as `CASES` in tests/GAME/cases.py."""
    listing = Path(__file__).parent / game_id / "cases.py"
    return runpy.run_path(str(listing))["CASES"] if listing.exists() else []


class Case(NamedTuple):
    game_id: str
    players: int
    options: dict
    deep: bool
    """Whether the checks are made at every stage that comes up, and not just at random points."""

    def game(self, seed):
        return wartable.new_game(self.game_id, self.players, seed, {"max_rounds": ROUNDS, **self.options})

    def walk(self, game, seed, stops):
        return walk(game, seed, stops if self.deep else (stops + 1) // 2, self.deep)


@cache
def all_cases():
    """A game's first two cases and its last are deep: those are its defaults, and many options at once."""
    listed = {game_id: cases(game_id) + own_cases(game_id) for game_id in GAMES}
    return [
        pytest.param(Case(game_id, *case, deep=number in (0, 1, len(found) - 1)), id=f"{game_id}-{number}")
        for game_id, found in listed.items()
        for number, case in enumerate(found)
    ]


def every_case(test):
    return pytest.mark.parametrize("case", all_cases())(test)


def random_step(game, random):
    """A seat and one of its actions: now and then an optional one, and with any amount."""
    seat = random.choice(game.to_act())
    if random.random() < 0.1:
        other = random.randrange(game.players)
        seat = other if game.legal_actions(other) else seat
    action = random.choice(game.legal_actions(seat))
    if random.random() < 0.3 and (amounts := game.amounts(seat, action)):
        assert action.amount in amounts
        action = action.replace(amount=random.choice(amounts))
    return seat, action


def walk(game, seed, stops, deep=False):
    """Play at random, stopping at so many points and at the end; if deep, at each new stage too."""
    random, ahead, steps = Random(seed), game.copy(), []
    while ahead.result is None and len(steps) < (WALK if deep else WALK // 2):
        steps.append(random_step(ahead, random))
        ahead.apply(*steps[-1])
    chosen = set(random.sample(range(len(steps)), min(stops, len(steps))))
    seen = set()
    for number, step in enumerate(steps):
        stage = legality.innermost(play_of(game), 0)[0].step
        if number in chosen or (deep and stage not in seen):
            seen.add(stage)
            yield steps[number:]
        game.apply(*step)
    yield []


def from_here(game):
    """A copy whose log begins now, so that saving it works out no patches for the moves before."""
    return begun(play_of(game).copy())


def seen_by(game, seat):
    return game.view(seat), game.events(seat), game.to_act(), seat is None or list(game.legal_actions(seat))


def mutable_parts(value):
    if isinstance(value, msgspec.Struct):
        parts = msgspec.structs.astuple(value)
        own = set() if value.__struct_config__.frozen else {id(value)}
    elif isinstance(value, list | tuple | set | dict):
        parts = value.values() if isinstance(value, dict) else value
        own = set() if isinstance(value, tuple) else {id(value)}
    else:
        return set()
    return own.union(*map(mutable_parts, parts))


@every_case
def test_play_reaches_an_end_with_every_piece_accounted_for(case):
    game, random = case.game(1), Random(1)
    for _ in range(STEPS):
        game_type(game.id).audit(play_of(game))
        assert bool(game.to_act()) == (game.result is None)
        if game.result:
            break
        assert all(game.legal_actions(seat) for seat in game.to_act())
        game.apply(*random_step(game, random))
    assert game.round <= game.options["max_rounds"]
    assert game.result.reason != "round limit" or game.result.winners == ()
    assert f"reason.{game.result.reason}" in game_type(game.id).words()
    assert not any(game.legal_actions(seat) for seat in range(game.players))


@every_case
def test_every_listed_action_is_accepted_in_either_form(case):
    game, random = case.game(2), Random(2)
    for _ in case.walk(game, 2, stops=8):
        for seat in range(game.players):
            actions = list(game.legal_actions(seat))
            assert len(set(actions)) == len(actions)
            for action in random.sample(actions, min(len(actions), 25)):
                one, other = game.copy(), game.copy()
                one.apply(seat, action)
                other.apply(seat, json.loads(json.dumps(action.to_json())))
                assert snapshot(play_of(one)) == snapshot(play_of(other))


@every_case
def test_a_refused_action_says_why_and_changes_nothing(case):
    game, random, earlier = case.game(3), Random(3), []
    refused = 0
    for steps in case.walk(game, 3, stops=8):
        earlier += [action for _, action in steps[:3]]
        before = snapshot(play_of(game)), game.events(None)
        for action in earlier[-6:] + random.sample(earlier, min(len(earlier), 6)):
            form = action.to_json()
            numbers = [name for name, value in form.items() if type(value) is int]
            bent = [{**form, name: wrong} for name in numbers for wrong in (-1, 0, 10**6, form[name] + 1)]
            for attempt in [form, *bent]:
                trial, seat = game.copy(), random.choice([*game.to_act(), random.randrange(game.players)])
                try:
                    trial.apply(seat, attempt)
                except wartable.IllegalAction as refusal:
                    refused += 1
                    assert refusal.text != refusal.key
                    assert snapshot(play_of(trial)) == before[0]
                    assert not play_of(trial).news
                else:
                    game_type(game.id).audit(play_of(trial))
        assert (snapshot(play_of(game)), game.events(None)) == before
    assert refused


@every_case
def test_a_save_continues_identically(case):
    game = case.game(4)
    for steps in case.walk(game, 4, stops=2):
        kept, loaded = game.copy(), wartable.loads(game.dumps())
        assert seen_by(loaded, 0) == seen_by(kept, 0)
        for step in steps[:30]:
            kept.apply(*step)
            loaded.apply(*step)
        assert snapshot(play_of(loaded)) == snapshot(play_of(kept))
    assert loaded.dumps() == game.dumps()
    assert patched_log(game).replayed() == snapshot(play_of(game))


@every_case
def test_copies_share_nothing_mutable(case):
    game = case.game(5)
    for steps in case.walk(game, 5, stops=6):
        before, twin = snapshot(play_of(game)), game.copy()
        one, other = play_of(game), play_of(twin)
        while one:
            assert not mutable_parts([one.state, one.chance]) & mutable_parts((other.state, other.chance))
            assert not any(mutable_parts(values) for _, values in one.frames())
            one, other = one.guest, other.guest
        for step in steps[:20]:
            twin.apply(*step)
        assert snapshot(play_of(game)) == before


@every_case
def test_redealing_what_a_seat_cannot_see_changes_nothing_that_it_sees(case):
    game, random = case.game(6), Random(6)
    for _ in case.walk(game, 6, stops=8):
        seat = random.choice([*game.to_act(), *range(game.players), None])
        sample = game.sample(seat, random.randrange(1000))
        game_type(game.id).audit(play_of(sample))
        assert seen_by(sample, seat) == seen_by(game, seat)
        # Nothing of the real secrets is left in a sample: it is the same whatever they were.
        assert snapshot(play_of(sample.sample(seat, 7))) == snapshot(play_of(game.sample(seat, 7)))


@every_case
def test_every_prompt_action_and_event_has_words(case):
    game = case.game(7)
    words, texts = wording(game), []
    for _ in case.walk(game, 7, stops=10):
        for seat in (*range(game.players), None):
            texts.append(words.text(*legality.prompt(play_of(game), seat)[0]))
        for seat in range(game.players):
            actions = game.legal_actions(seat)
            texts += [words.text(*legality.label(play_of(game), seat, action)) for action in actions]
    for seat in range(game.players):
        texts += [words.text(event["key"], event["values"]) for event in game.events(seat)]
    assert all(text.strip() for text in texts)


@pytest.mark.parametrize("game_id", GAMES)
def test_the_same_seed_and_actions_give_the_same_game(game_id):
    games = [wartable.new_game(game_id, seed=seed, options={"max_rounds": 3}) for seed in (8, 8, 9)]
    for game in games:
        list(walk(game, 8, stops=0))
    assert games[0].dumps() == games[1].dumps()
    assert games[0].events(None) != games[2].events(None)


@pytest.mark.parametrize("game_id", GAMES)
def test_every_roll_and_draw_can_be_supplied(game_id):
    game = wartable.new_game(game_id, seed=9, options={"max_rounds": 3}, supply="all")
    random, supplied = Random(9), 0
    while game.result is None:
        if request := legality.innermost(play_of(game), 0)[0].request:
            supplied += 1
            if supplied % 40 == 2:
                game = wartable.loads(game.dumps())
            values = random.choices(request.values, k=request.count)
            game.apply(game.to_act()[0], {"type": "supply", "values": values})
        else:
            game.apply(*random_step(game, random))
    assert supplied
    game_type(game_id).audit(play_of(game))


@every_case
def test_any_seat_can_resign_at_any_point_and_the_others_play_on(case):
    game, random = case.game(10), Random(10)
    for steps in case.walk(game, 10, stops=2):
        if not steps:
            break
        trial = from_here(game)
        seat = random.choice([*trial.to_act(), random.randrange(game.players)])
        trial.resign(seat)
        for _ in range(25):
            game_type(game.id).audit(play_of(trial))
            assert seat not in trial.to_act()
            if trial.result:
                break
            trial.apply(*random_step(trial, random))
        assert wartable.loads(trial.dumps()).view(seat) == trial.view(seat)


@every_case
def test_undo_restores_the_position_before_the_action(case):
    game = case.game(11)
    for steps in case.walk(game, 11, stops=4):
        for seat, action in steps[:1]:
            trial = from_here(game)
            trial.apply(seat, action)
            if play_of(trial).chance.counter != play_of(game).chance.counter:
                assert not trial.can_undo(seat)
            if trial.can_undo(seat):
                trial.undo(seat)
                assert snapshot(play_of(trial)) == snapshot(play_of(game))
