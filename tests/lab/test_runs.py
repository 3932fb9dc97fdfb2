"""Runs from the command line: workers, journals, crashes, files and replays."""

import csv
import json
import re
import shlex
from collections import Counter
from contextlib import closing

import pytest

import wartable
from tests.lab.helpers import in_process, in_this_process, quick, refused, reported
from wartable.cli.commands import run
from wartable.lab import fingerprints, journal, playing, session
from wartable.lab.crew import Crew
from wartable.lab.experiment import experiment
from wartable.server import lab_viewer
from wartable.server.store import Store

pytestmark = pytest.mark.usefixtures("desk")


def lines_of(path):
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


@pytest.fixture
def asked(monkeypatch):
    """The numbers of the games that are really played. They are played in this process, which is quicker."""
    numbers = []

    def play(crew, setting, number):
        numbers.append(number)
        return in_this_process(crew, setting, number)

    monkeypatch.setattr(Crew, "play", play)
    monkeypatch.setattr(session, "cores", lambda: 1)
    monkeypatch.setattr(journal, "engine_digest", lambda game: "read once")
    return numbers


def test_results_are_the_same_for_any_workers_and_a_bot_that_prints_does_not_spoil_them(capfd):
    line = "simulate risiko --bots mine.py:Loud,normal --option setup=random --games 6 --workers"
    report = reported(capfd, f"{line} 1")
    assert report["finished"] == 6
    assert report == reported(capfd, f"{line} 2")


def test_the_figures_are_those_of_the_games_one_by_one(capsys, desk, asked):
    line = "simulate riskape --bots random,normal,random --games 6 --games-csv g.csv --csv f.csv"
    line += " --html r.html"
    options = ("setup=dealt", "endgame=rounds", "endgame_rounds=1", "hex_per_turn=0")
    report = reported(capsys, " --option ".join([line, *options]))
    seats = lines_of(desk / "g.csv")
    winners = [seat for seat in seats if seat["won"] == "1"]
    assert Counter(seat["seat"] for seat in seats if seat["bot"] == "normal") == {"0": 2, "1": 2, "2": 2}
    assert report["bots"][1]["wins"] == sum(seat["bot"] == "normal" for seat in winners)
    for table, column, names in (("seats", "seat", "012"), ("order", "turn_order", "123")):
        assert [row["wins"] for row in report[table]] == [
            sum(seat[column] == name for seat in winners) for name in names
        ]
    assert {row["name"]: row["games"] for row in report["sides"]} == Counter(seat["side"] for seat in seats)
    assert +Counter({row["name"]: row["wins"] for row in report["sides"]}) == Counter(
        w["side"] for w in winners
    )
    assert re.search('class="borders"[^>]*><use', (desk / "r.html").read_text())
    figure = lines_of(desk / "f.csv")[1]
    assert (figure["name"], int(figure["count"])) == ("normal", report["bots"][1]["wins"])
    assert float(figure["low"]) == pytest.approx(report["bots"][1]["low"], abs=1e-6)


def test_the_same_command_goes_on_after_ctrl_c_and_then_leaves_no_journal(capsys, desk, asked, monkeypatch):
    line = f"simulate {quick()} --games 8 --workers 1"
    whole, add = reported(capsys, line), session.Findings.add

    def interrupted(findings, row):
        if row[0].number == 6:
            raise KeyboardInterrupt
        add(findings, row)

    with monkeypatch.context() as patch:
        patch.setattr(session.Findings, "add", interrupted)
        assert run(line.split()) == 130
    assert "Stopped after game 5" in capsys.readouterr().err
    assert reported(capsys, f"{line} --seed 1") != whole
    asked.clear()
    assert reported(capsys, line) == whole
    assert asked == [6, 7, 8]
    assert list((desk / "cache" / "journals").iterdir()) == []


@pytest.mark.parametrize(
    ("spoil", "again"),
    [
        (lambda data: data[:-20], [4, 5]),
        (lambda data: data[:-1], [4, 5]),
        (lambda data: data + bytes(50), [5]),
        (lambda data: data[:10], [1, 2, 3, 4, 5]),
        (lambda data: b"\xef\xbb\xbf" + data.replace(b"\n", b"\r\n\r\n"), [5]),
        (lambda data: data + data.splitlines(keepends=True)[2], [5]),
    ],
    ids=["torn", "no line end", "zeros", "torn heading", "saved by an editor", "run twice at once"],
)
def test_a_journal_is_added_to_whatever_its_end_looks_like(capsys, desk, asked, spoil, again):
    line = f"simulate {quick()} --workers 1 --games"
    whole = reported(capsys, f"{line} 5")
    reported(capsys, f"{line} 4 --journal j")
    (desk / "j").write_bytes(spoil((desk / "j").read_bytes()))
    asked.clear()
    assert reported(capsys, f"{line} 5 --journal j") == whole
    assert reported(capsys, f"{line} 5 --journal j") == whole
    assert reported(capsys, f"{line} 2 --journal j")["games"] == 2
    assert asked == again


def test_a_journal_of_anything_else_is_refused_and_left_alone(capsys, desk, asked, monkeypatch):
    line = f"simulate {quick('mine.py:Loud,random')} --games 2 --journal"
    assert run(f"{line} j".split()) == 0
    kept, _ = (desk / "j").read_bytes(), capsys.readouterr()
    assert "another experiment" in refused(capsys, f"{line} j --seed 2")
    assert "another experiment" in refused(capsys, f"{line} j --option free_attack=wound")
    (desk / "notes").write_text("no line end")
    assert "no journal" in refused(capsys, f"{line} notes")
    (desk / "gap").write_bytes(kept.replace(b'[{"number":1', b"?"))
    assert "line 2" in refused(capsys, f"{line} gap")
    with monkeypatch.context() as patch:
        patch.setattr(journal, "engine_digest", lambda game: "mended")
        assert "other rules" in refused(capsys, f"{line} j")
    (desk / "mine.py").write_text((desk / "mine.py").read_text() + "# wiser\n")
    assert "another experiment" in refused(capsys, f"{line} j")
    assert ((desk / "j").read_bytes(), (desk / "notes").read_text()) == (kept, "no line end")


@pytest.mark.parametrize(
    ("bot", "cause"),
    [("Raising", "KeyError: 'no plan'"), ("Deadly", "status 7"), ("Hanging --timeout 1", "longer than 1 s")],
)
def test_a_game_that_crashes_is_saved_up_to_its_crash_and_the_run_goes_on(capfd, desk, bot, cause):
    line = "simulate risiko --option setup=random --option max_rounds=1 --games 2 --workers 1"
    report = reported(capfd, f"{line} --bots random,mine.py:{bot}")
    assert report["endings"] == {"crash": 1, "round limit": 1}
    assert (report["finished"], report["unfinished"], report["crashed"]) == (0, 1, 1)
    assert report["crashes"][0]["number"] == 1
    (path,) = (desk / "wartable-crashes").glob("*-game-1.json")
    assert cause in report["crashes"][0]["what"] and cause in path.with_suffix(".txt").read_text()
    text = path.read_text(encoding="utf-8")
    assert wartable.loads(text).to_act() == (1,)
    assert [entry[0] for entry in json.loads(text)["log"]].count(1) == 1


def test_the_engines_digest_follows_a_games_data_and_not_its_line_ends(desk, monkeypatch):
    monkeypatch.setattr(fingerprints, "PLAYING", [desk / "games"])
    (desk / "games").mkdir()
    digests = []
    for data in (b"cost = 1\n", b"cost = 1\r\n", b"cost = 2\n"):
        (desk / "games" / "units.toml").write_bytes(data)
        digests.append(fingerprints.engine_digest("banners"))
    assert digests[0] == digests[1] != digests[2]


def test_a_game_whose_round_never_ends_is_unfinished(monkeypatch):
    monkeypatch.setattr(playing, "MAX_ACTIONS", 5)
    outcome = playing.play(experiment("risiko", ["random"] * 2, {}), 1)
    assert (outcome.reason, outcome.actions, outcome.finished) == ("action limit", 5, False)


def test_the_report_is_one_file_whose_command_replays_the_very_game(capsys, desk, asked):
    (desk / "duel.toml").rename(desk / "my pack.toml")
    line = "simulate banners --bots normal,random --games 6 --seed 5 --option 'pack=my pack.toml'"
    assert run(shlex.split(f"{line} --html r.html --csv f.csv --games-csv g.csv")) == 0
    page = (desk / "r.html").read_text()
    assert "Unit value against cost" in page and "What winners held: Duel" in page
    assert "=&lt;script&gt;[b]" in page
    assert not re.search(r'<script|src=|href="[^#]|url\(|@import|https?:', page)
    assert lines_of(desk / "f.csv")[-1]["name"] == "'=<script>[b]"

    command = re.search("<code>wartable (.*?)</code>", page)[1].replace("NUMBER", "4")
    assert run([*shlex.split(command), "--save", "4.json"]) == 0
    text, seats = (
        (desk / "4.json").read_text("utf-8"),
        [s for s in lines_of(desk / "g.csv") if s["game"] == "4"],
    )
    assert wartable.loads(text).result.winners == tuple(int(s["seat"]) for s in seats if s["won"] == "1")
    assert len(json.loads(text)["log"]) == 1 + int(seats[0]["actions"])
    assert [player["name"] for player in json.loads(text)["table"]["players"]] == [
        "Red (random)",
        "Blue (normal)",
    ]


def test_a_saved_game_is_served_at_the_address_that_is_printed(capsys, desk, monkeypatch):
    save, served = playing.save(experiment("risiko", ["random"] * 2, {}), 1, []), []
    (desk / "game.json").write_text(save, "utf-8")

    def serve(host, port, database, browser, settings):
        path = capsys.readouterr().out.split(f"http://{host}:{port}/table/")[1].strip()
        with closing(Store(database)) as store, in_process(store, settings) as http:
            served.append(http.get(f"/api/tables/{path}/export").json())

    monkeypatch.setattr(lab_viewer.run, "serve", serve)
    assert run(["replay", "game.json", "--no-browser"]) == 0
    assert served[0]["snapshot"] == json.loads(save)["snapshot"]


def test_a_run_needs_no_cache_folder(capsys, desk, asked):
    (desk / "cache").write_text("in the way")
    assert reported(capsys, f"simulate {quick()} --games 2")["finished"] == 2


def test_compare_finds_that_a_better_bot_wins_more_and_that_a_setting_equals_itself(capsys, asked):
    line = f"compare {quick()} --games 40 --setting usual --setting usual --setting bots=normal,random"
    report = reported(capsys, f"{line} --measure bots")
    assert [setting["label"] for setting in report["settings"]][1:] == [
        "B: bots=random,random",
        "C: bots=normal,random",
    ]
    same, better = report["differences"]
    assert (same["difference"]["value"], same["real"], better["real"]) == (0, False, True)
    assert better["after"] == report["settings"][2]["bots"][0]["share"] > better["before"]
    assert "went just as in A" in report["verdicts"][0] and "really differs" in report["verdicts"][1]


def test_settings_and_varied_options_multiply_and_one_setting_alone_meets_the_usual(capsys, asked):
    line = "compare risiko --bots random,random --games 1 --option max_rounds=1"

    def labels(*flags):
        assert run([*line.split(), *flags]) == 0
        return re.findall(r"^[A-D]: [^,\n]*$", capsys.readouterr().out, re.MULTILINE)

    assert labels("--setting", "level=expert setup=random") == [
        "A: level=base setup=draft",
        "B: level=expert setup=random",
    ]
    assert labels("--vary", "level=base,master", "--vary", "setup=draft,random")[1:3] == [
        "B: level=base setup=random",
        "C: level=master setup=draft",
    ]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("simulate {} --html nowhere/r.html", "cannot write"),
        ("simulate {} --csv - --json", "same place"),
        ("simulate {} --csv j --journal j", "same place"),
        ("simulate risiko --bots random,random --random-armies", "begins with a draft"),
        ("simulate {} --random-armies --option armies=scenario", "do not set the option Armies"),
        ("simulate {} --journal -", "needs a file"),
        ("simulate {} --workers 2 --scheduler x", "not both"),
        ("simulate {} --seed 99999999999999999999", "seed is too large"),
        ("simulate {} --option pack=none.toml", "cannot read none.toml"),
        ("simulate risiko --bots random,mine.py:Wise", "no class 'Wise'"),
        ("compare {}", "say what to compare"),
        ("compare risiko --vary level=base,expert", "name the bots"),
        ("compare {} --vary budget=20,0", "setting B: option budget"),
        ("compare {} --vary budget", "OPTION=VALUE,VALUE"),
        ("compare {} --vary budget=1,2,3,4 --vary max_rounds=1,2,3,4", "at most 12 settings"),
        ("compare {} --vary budget=20,30 --measure fun", "unknown measure 'fun'"),
        ("replay risiko", "GAME NUMBER"),
        ("replay risiko 3", "name the bots"),
        ("replay mine.py", "no wartable save"),
    ],
)
def test_a_mistake_is_told_in_one_line_before_any_game_is_played(capsys, asked, line, cause):
    assert cause in refused(capsys, line.format(quick()))
    assert asked == []
