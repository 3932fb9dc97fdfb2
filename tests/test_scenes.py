"""Guided games and signature moments, played through by every choice that they allow."""

import json
import re
from importlib.resources import files
from pathlib import Path

import pytest

import wartable
from wartable.core import scenes
from wartable.core.game import play_of, wording
from wartable.core.language import LANGUAGES, speaking
from wartable.core.messages import Wording
from wartable.core.registry import game_type
from wartable.core.scenes import begin, fitting, progress, scene_words, scenes_of
from wartable.core.snapshot import snapshot

GAMES = ("risiko", "banners", "riskape", "heroscape", "oil", "vikings", "classic")
RULES = Path(__file__).parent.parent / "docs" / "rules"
HASTE = {"until": 1, "throws": 99}
"""What a screen adds to an attack that is to go on by itself."""


def allowed(scene, game, move):
    """What a player can send: each action that fits, with either end of its amounts, and in haste."""
    for action in fitting(scene, game, move):
        forms = [action, *({**action, field: most} for field, most in HASTE.items() if field in action)]
        if "amount" in action and (amounts := game.amounts(scene.seat, listed(game, scene.seat, action))):
            forms += [{**action, "amount": amount} for amount in (amounts[0], amounts[-1])]
        yield from filter(move.fits, forms)


def listed(game, seat, form):
    return next(
        one for one in game.legal_actions(seat) if {**one.to_json(), "amount": form["amount"]} == form
    )


def endings(scene, game):
    """The games that the steps can lead to. On the way, a bot is asked only for a scripted move."""
    ends, seen, open_games = [], set(), [game]
    while open_games:
        game = open_games.pop()
        at = progress(scene, game)
        assert at, f"derailed after {game.events(scene.seat)[-3:]}"
        if (state := json.dumps([id(at.move), snapshot(play_of(game))])) in seen:
            continue
        seen.add(state)
        if at.move is None:
            ends.append(game)
            continue
        assert next((seat for seat in game.to_act() if seat != scene.seat), None) == at.move.by
        own = at.move.by is None
        for action in allowed(scene, game, at.move) if own else fitting(scene, game, at.move)[:1]:
            open_games.append(game.copy())
            open_games[-1].apply(scene.mover(at.move), action)
    return ends


def opened(game_id, name):
    kind = game_type(game_id)
    return scenes_of(kind)[name], begin(kind, scenes_of(kind)[name])


def make_due_move(scene, game):
    move = progress(scene, game).move
    game.apply(scene.mover(move), fitting(scene, game, move)[0])


def told(game, key):
    return [event["values"] for event in game.events(0) if event["key"] == f"event.{key}"]


@pytest.mark.parametrize("game_id", GAMES)
def test_a_guided_game_is_won_whichever_allowed_choice_is_taken(game_id):
    scene, game = opened(game_id, "guide")
    assert progress(scene, game).step == 0
    assert {end.result and end.result.winners for end in endings(scene, game)} == {(scene.seat,)}


PROMISES = {
    "risiko": lambda game: (
        len(told(game, "throw")[0]["defence"]) == 3 and set(game.view(0)["owners"][37:]) == {0}
    ),
    "banners": lambda game: (
        len(told(game, "fell")) == 2 and told(game, "captured") and told(game, "defeated")
    ),
    "riskape": lambda game: (
        play_of(game).guest.content.battlefield.land == "castle" and told(game, "hex.destroyed")
    ),
    "heroscape": lambda game: len(told(game, "hex.special")) == 3 and told(game, "hex.destroyed"),
    "oil": lambda game: (
        [launch["seat"] for launch in told(game, "launched")] == [0, 1, 1, 0]
        and len(play_of(game).state.ruins) == 4
    ),
    "vikings": lambda game: told(game, "fyrd") and play_of(game).state.control[14] == "vikings",
    "classic": lambda game: told(game, "eliminated") and told(game, "set")[0]["armies"] == 20,
}


@pytest.mark.parametrize("game_id", GAMES)
def test_a_moment_reaches_what_it_promises_and_leaves_a_game_to_play(game_id):
    scene, game = opened(game_id, "moment")
    assert game.to_act() == (scene.seat,)
    ends = endings(scene, game)
    assert ends
    assert all(PROMISES[game_id](end) and end.result is None for end in ends)


@pytest.mark.parametrize("game_id", GAMES)
def test_every_step_cites_a_rule_and_has_its_words_in_every_language(game_id):
    kind, wanted = game_type(game_id), set()
    ledgers = "".join(path.read_text(encoding="utf-8") for path in RULES.glob("*.md"))
    for name, scene in scenes_of(kind).items():
        assert {step.rule for step in scene.steps} <= set(re.findall(r"\*\*(\w+-\d+)\*\*", ledgers))
        keys = {f"{name}.{key}" for key in ("title", "opening", "closing", *(s.say for s in scene.steps))}
        wanted |= keys
        plain = wording(begin(kind, scene))
        for code in LANGUAGES:
            with speaking(code):
                words = Wording(scene_words(kind), plain.place_name, plain.names)
            assert all(words.text(key, {"you": scene.seat, **scene.names}) for key in keys)
    own = files(f"wartable.games.{game_id}") / "scenes" / "messages" / "en.json"
    assert json.loads(own.read_bytes()).keys() == wanted


def test_the_step_follows_an_undo_and_a_save():
    scene, game = opened("risiko", "guide")
    make_due_move(scene, game)
    assert progress(scene, game).step == progress(scene, wartable.loads(game.dumps())).step == 1
    game.undo(0)
    assert progress(scene, game).step == progress(scene, wartable.loads(game.dumps())).step == 0


def test_a_repeated_move_is_due_for_as_long_as_it_can_be_made():
    scene, game = opened("risiko", "moment")
    make_due_move(scene, game)
    for amount, step in ((1, 1), (16, 1), (1, 2)):
        game.apply(0, {"type": "reinforce", "territory": scene.names["thrushey"], "amount": amount})
        assert progress(scene, game).step == step


def test_another_move_leaves_the_scene_and_taking_it_back_returns_to_it():
    scene, game = opened("risiko", "guide")
    game.apply(0, {"type": "reinforce", "territory": scene.names["kaivelu"], "amount": 1})
    assert progress(scene, game) is None
    game.undo(0)
    assert progress(scene, game).step == 0


def test_the_closing_words_outlast_the_bots_moves_but_not_the_players():
    scene, game = opened("riskape", "moment")
    game, bot = endings(scene, game)[0], wartable.bot("random", seed=1)
    assert game.to_act() == (1,)
    while game.to_act() == (1,):
        game.apply(1, bot.choose(game, 1))
    assert progress(scene, game) == (len(scene.steps), None)
    game.apply(0, game.legal_actions(0)[0])
    assert progress(scene, game) is None


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("[]", "Expected `object`"),
        ('{"players": 2, "seed": 1, "position": {}}', "missing required field `steps`"),
        ('{"prelude": [{"do": {"target": "$york"}}]}', "'$york' is not among its names"),
    ],
)
def test_a_faulty_scene_names_its_file_and_the_cause(text, cause):
    with pytest.raises(ValueError, match=f"scenes/guide.json: .*{re.escape(cause)}"):
        scenes.read(text.encode(), "guide")


def test_the_manuals_example_is_a_scene_that_can_be_won():
    example = re.search(
        r"```json(.*?)```", (RULES.parent / "scenes.md").read_text(encoding="utf-8"), re.DOTALL
    )
    scene = scenes.read(example[1].encode(), "guide")
    game = begin(game_type("classic"), scene)
    while progress(scene, game).move:
        make_due_move(scene, game)
    assert game.result.winners == (0,)


def test_a_game_from_another_package_needs_no_scenes(toy_game):
    assert scenes_of(game_type("bids")) == {}


def test_a_table_plays_the_opponents_script_and_resumes_at_its_step(server):
    table = server.http.post("/api/scenes", json={"game": "banners", "scene": "guide"}).json()["id"]
    steps = []
    while not steps or steps[-1] < 8:
        with server.client(table) as client:  # as after a reload
            assert client.table["imported"]
            client.ask("pace", pause=0)
            client.until(lambda state: state["lesson"]["patterns"] or state["view"]["result"])
            steps.append(client.state["lesson"]["step"])
            for pattern in client.state["lesson"]["patterns"]:
                listed = (choice["action"] for choice in client.state["choices"])
                action = next(action for action in listed if pattern.items() <= action.items())
                assert "refusal" not in client.ask("act", prompt=client.state["prompt"]["id"], action=action)
    assert steps == [0, 0, 1, 2, 2, 3, 3, 4, 5, 6, 6, 7, 7, 8]
    assert client.state["view"]["result"]["winners"] == [0]


@pytest.mark.parametrize(
    ("asked", "cause"),
    [
        ({"game": "oil", "scene": "finale"}, "oil has no scene 'finale'"),
        ({"game": "chess", "scene": "guide"}, "unknown game 'chess'"),
        ({"game": "oil"}, "missing required field `scene`"),
    ],
)
def test_a_scene_that_does_not_exist_is_refused_by_name(server, asked, cause):
    reply = server.http.post("/api/scenes", json=asked)
    assert reply.status_code == 400
    assert cause in reply.json()["error"]
