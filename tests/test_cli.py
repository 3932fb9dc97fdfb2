import json
import socket

import pytest

from tests.lab.helpers import in_this_process
from wartable.cli.commands import run
from wartable.lab.crew import Crew


def printed(capsys, line):
    assert run(line.split()) == 0
    return capsys.readouterr().out


def test_odds_of_one_against_one_are_15_in_36(capsys):
    assert json.loads(printed(capsys, "odds 1 1 --json"))["p_win"] == pytest.approx(15 / 36)
    assert "41.67%" in printed(capsys, "odds 1 1")


def test_a_third_defence_die_lowers_the_odds(capsys):
    classic, risiko = (
        json.loads(printed(capsys, f"odds 3 3 --rules {name} --json")) for name in ("classic", "risiko")
    )
    assert classic["p_win"] == pytest.approx(0.470, abs=0.0005)
    assert risiko["p_win"] < 0.35


def test_simulate_reports_wins_by_bot_in_the_order_given(capsys):
    line = "simulate risiko --bots random,normal,random --games 3 --option level=expert --json --workers 1"
    report = json.loads(printed(capsys, line))
    assert (report["games"], report["unfinished"]) == (3, 0)
    wins = [(row["name"], row["wins"]) for row in report["bots"]]
    assert wins == [("random", 0), ("normal", 3), ("random", 0)]


def test_games_that_reach_the_round_limit_are_counted_apart(capsys, monkeypatch):
    monkeypatch.setattr(Crew, "play", in_this_process)
    line = "simulate risiko --bots random,random,random --games 2 --option max_rounds=1 --workers 1"
    assert "2 unfinished" in printed(capsys, line)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("conquer", "No such command"),
        ("map", "see wartable map --help"),
        ("odds 3", "defenders"),
        ("odds three 2", "attackers"),
        ("odds -1 2", "attackers must be from 1 to 5000"),
        ("odds 3 5001", "defenders must be from 1 to 5000"),
        ("odds 3 2 --rules chess", "unknown rules 'chess'"),
        ("simulate chess --bots random,random", "unknown game 'chess'"),
        ("simulate risiko --bots random", "2 to 6 players, not 1"),
        ("simulate risiko --bots random,genius", "unknown bot 'genius'"),
        ("simulate risiko --bots random,random --games 0", "--games"),
        ("simulate risiko --bots random,random --option level", "NAME=VALUE"),
        ("simulate risiko --bots random,random --option level=9", "one of base"),
        ("serve --port 70000", "--port"),
        ("serve --port 0 --db nosuch://x", "cannot use that database"),
    ],
)
def test_a_mistake_exits_with_2_and_one_line(capsys, line, cause):
    assert run(line.split()) == 2
    (said,) = capsys.readouterr().err.splitlines()
    assert cause in said


def test_a_port_in_use_is_a_mistake_and_plain_wartable_serves(capsys):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert run(["--port", str(taken.getsockname()[1])]) == 2
    assert "cannot listen" in capsys.readouterr().err


def test_a_file_that_is_no_database_is_left_alone(capsys, tmp_path):
    (notes := tmp_path / "notes.txt").write_text("my notes " * 100)
    assert run(["serve", "--port", "0", "--db", str(notes)]) == 2
    assert "not a database" in capsys.readouterr().err
    assert notes.read_text() == "my notes " * 100
