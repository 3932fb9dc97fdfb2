"""What holds for every bot of every game, and for users' own."""

import json
import re
from collections import Counter
from pathlib import Path
from random import Random

import pytest

import wartable
from tests.positions import first, skirmish
from wartable.bots import advice, names_for, own
from wartable.cli.commands import run
from wartable.core.actions import Supply
from wartable.core.game import play_of, wording
from wartable.core.registry import game_type

MANUAL = (Path(__file__).parent.parent / "docs" / "bots.md").read_text("utf-8")
BULLY = re.search(r"```python\n(.*?)```", MANUAL, re.DOTALL)[1]
SPY = """
from wartable.core.actions import Supply
from wartable.core.game import play_of

class Spy:
    seen = []

    def choose(self, game, seat):
        self.seen.append((play_of(game).chance.key, game.view(1)["hand"], game.events(seat)))
        action = game.legal_actions(seat)[0]
        game.apply(seat, action)
        return action.to_json()
"""


def moments(game_id, every=11, count=25):
    """Positions from a game between `normal` bots, each with a seat that is waited for."""
    game = wartable.new_game(game_id, seed=12, options=game_type(game_id).quick_options)
    normal = wartable.bot("normal", seed=12)
    for step in range(every * count):
        if game.result:
            return
        seat = game.to_act()[0]
        if step % every == 0:
            yield game, seat
        game.apply(seat, normal.choose(game, seat))


@pytest.mark.parametrize("game_id", wartable.games())
def test_no_bots_choice_depends_on_hidden_facts_or_on_the_games_seed(game_id):
    names = names_for(game_type(game_id))
    assert names[:4] == ["random", "easy", "normal", "hard"]
    for number, (game, seat) in enumerate(moments(game_id)):
        otherwise, before = game.sample(seat, number), game.view(seat)
        assert play_of(otherwise).chance.key != play_of(game).chance.key
        for name in names:
            action = wartable.bot(name, seed=number).choose(game, seat)
            assert wartable.bot(name, seed=number).choose(otherwise, seat) == action
            game.copy().apply(seat, action)
        assert game.view(seat) == before
        reason = advice(game, seat, game_type(game_id).strategist, Random(number)).reason
        text = wording(game).text(reason.key, reason.values)
        assert reason.key.startswith("hint.")
        assert 5 < len(text) < 200


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv(own.VARIABLE, "")
    return tmp_path


def test_the_manuals_bot_plays_in_a_simulation(folder, capsys):
    (folder / "bully.py").write_text(BULLY)
    assert len(BULLY.splitlines()) <= 20
    line = "simulate classic --bots bully.py:Bully,random,random --games 3 --workers 2 --json"
    assert run(line.split()) == 0
    first = json.loads(capsys.readouterr().out)["bots"][0]
    assert (first["name"], first["wins"]) == ("bully.py:Bully", 3)


def test_an_own_bot_is_shown_only_a_sample_and_cannot_change_the_game(folder):
    (folder / "spy.py").write_text(SPY)
    game = next(game for game, seat in moments("classic", 1, 2000) if seat == 0 and game.view(1)["hand"])
    spy, before = wartable.bot("spy.py:Spy", seed=1), game.dumps()
    for _ in range(5):
        assert spy.choose(game, 0) == game.legal_actions(0)[0]
    keys, hands, events = zip(*own.bot_class(f"{folder / 'spy.py'}:Spy").seen, strict=True)
    assert play_of(game).chance.key not in keys
    assert any(hand != game.view(1)["hand"] for hand in hands)
    assert events[0] == game.events(0)
    assert game.dumps() == before


def test_a_bot_may_come_from_a_package_and_from_a_file_as_windows_saves_it(folder, monkeypatch):
    (folder / "my_bots").mkdir()
    (folder / "my_bots" / "rough.py").write_text(BULLY)
    (folder / "MINE.PY").write_bytes(b"\xef\xbb\xbf" + BULLY.replace("\n", "\r\n").encode())
    monkeypatch.syspath_prepend(folder)
    game = wartable.new_game("classic", seed=1)
    for address in ("my_bots.rough:Bully", "MINE.PY:Bully"):
        game.apply(game.to_act()[0], wartable.bot(address).choose(game, game.to_act()[0]))
    assert game.round == 0 and len(game.events(None)) > len(wartable.new_game("classic", seed=1).events(None))


@pytest.mark.parametrize(
    ("source", "address", "cause"),
    [
        ("", "gone.py:Bot", "there is no file gone.py"),
        ("", "no_such_module:Bot", "cannot load no_such_module: ModuleNotFoundError"),
        ("", "mine.py", "unknown bot 'mine.py'.*FILE.py:Class"),
        ("", "mine.py:", "FILE.py:Class or module:Class"),
        ("def (", "mine.py:Bot", "cannot load mine.py: SyntaxError.*line 1"),
        ("Bot = 1", "mine.py:Bot", "mine.py has no class 'Bot'"),
        ("class Bot: pass", "mine.py:Bot", "no method choose"),
        ("class Bot:\n def __init__(self, depth): pass\n choose = print", "mine.py:Bot", "only a seed"),
    ],
)
def test_a_bot_that_cannot_be_loaded_is_refused_with_the_cause(folder, source, address, cause):
    (folder / "mine.py").write_text(source)
    with pytest.raises(ValueError, match=cause):
        wartable.bot(address)


@pytest.mark.parametrize("name", ["random", "easy", "normal", "hard", "own"])
def test_a_bot_rolls_fair_dice_where_a_game_waits_for_real_ones(name, tmp_path):
    (tmp_path / "bully.py").write_text(BULLY)
    game = wartable.new_game("risiko", players=2, seed=1, supply="dice")
    bot = wartable.bot(f"{tmp_path / 'bully.py'}:Bully" if name == "own" else name, seed=1)
    faces = Counter(face for _ in range(200) for face in bot.choose(game, 0).values)
    assert sorted(faces) == [1, 2, 3, 4, 5, 6]
    assert min(faces.values()) > 70  # of 100 expected


@pytest.mark.parametrize("game_id", wartable.games())
def test_bots_play_on_with_real_dice_even_in_a_nested_battle(game_id):
    game = wartable.new_game(game_id, seed=3, options=game_type(game_id).quick_options, supply="dice")
    normal, rolls = wartable.bot("normal", seed=3), []
    while len(rolls) < 25 and not game.result:
        seat = game.to_act()[0]
        game.apply(seat, action := normal.choose(game, seat))
        rolls += [action.values] if isinstance(action, Supply) else []
    assert len({face for roll in rolls for face in roll}) >= 6


def test_a_bot_that_is_asked_for_a_draw_takes_each_card_as_often_as_the_deck_holds_it():
    game, bot = skirmish("fortify", supply="all"), wartable.bot("normal", seed=1)
    play_of(game).state.conquered = True
    game.apply(0, first(game, "done"))
    cards = Counter(bot.choose(game, 0).values[0] for _ in range(2200))
    assert 70 < cards["joker"] < 130  # 2 of 44 cards, and one of 10 kinds
