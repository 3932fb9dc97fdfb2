"""The manual's command lines run as written, but for their size."""

import re
import shlex

import pytest
import typer

from tests.test_docs import PAGES
from tests.workshop import hex_files, territory_files
from wartable.cli.commands import app, run
from wartable.server.store import Store

SHORT = ["--games", "2", "--workers", "1", "--option", "max_rounds=1"]
SHORTENED = {
    "simulate": SHORT,
    "compare": SHORT,
    "replay": ["--option", "max_rounds=1", "--save", "game.json"],
}
ONLY_READ = ("serve", "--scheduler", "library price")
"""What never ends, needs a cluster or takes minutes is tested elsewhere. Here its flags are checked."""


def block(page, language):
    return re.search(rf"```{language}\n(.*?)```", PAGES[page].read_text("utf-8"), re.DOTALL)[1]


def commands(page):
    text = page.read_text("utf-8")
    shell = "".join(re.findall(r"```sh\n(.*?)```", text, re.DOTALL)).replace("\\\n", "")
    lines = re.findall(r"^(?:wartable|\./play) (.+)", shell, re.MULTILINE) + re.findall(
        r"`wartable ([^`]+)`", text
    )
    found = [shlex.split(line, comments=True) for line in lines]
    return [["serve", *words] if words[0].startswith("--") else words for words in found if words]


def is_synopsis(words):
    return len(words) == 1 or any(re.fullmatch(r"[A-Z]+|….*|.*…", word) for word in words)


@pytest.fixture
def desk(tmp_path, monkeypatch):
    """The files that the manual speaks of."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("WARTABLE_LIBRARY", str(tmp_path / "library"))
    monkeypatch.setenv("WARTABLE_DB", str(tmp_path / "tables.db"))
    Store(str(tmp_path / "tables.db")).close()
    bot = block("docs/bots.md", "python")
    (tmp_path / "bully.py").write_text(bot)
    (tmp_path / "mine.py").write_text(bot.replace("Bully", "Bold"))
    (tmp_path / "mine.toml").write_text(block("docs/games/banners-packs.md", "toml"))
    lattice = territory_files.domination(*territory_files.lattice(24))
    (tmp_path / "canada.map").write_text(lattice.replace("Lattice", "Canada"))
    (tmp_path / "tomb.hsc").write_bytes(hex_files.hsc(hex_files.lawn(14, 10)))


@pytest.mark.parametrize("name", [name for name, page in sorted(PAGES.items()) if commands(page)])
def test_a_pages_commands_have_the_flags_that_it_names_and_run_in_order(name, desk, capsys):
    for words in commands(PAGES[name]):
        command = typer.main.get_command(app).commands[words[0]]
        command = getattr(command, "commands", {}).get(words[1], command) if len(words) > 1 else command
        flags = {flag for each in command.params for flag in (*each.opts, *each.secondary_opts)}
        assert set(re.findall(r"--[a-z-]+", " ".join(words))) <= flags, words
        if not is_synopsis(words) and not any(part in " ".join(words) for part in ONLY_READ):
            assert run([*words, *SHORTENED.get(words[0], [])]) == 0, (words, capsys.readouterr().err)
