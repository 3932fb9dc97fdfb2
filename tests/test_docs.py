"""The manual's examples run, and its links lead somewhere."""

import re
from pathlib import Path
from random import Random

import pytest

ROOT = Path(__file__).parent.parent
PAGES = {page.relative_to(ROOT).as_posix(): page for page in [ROOT / "README.md", *ROOT.glob("docs/**/*.md")]}
EXAMPLES = [
    pytest.param(code, id=f"{name}-{number}")
    for name, page in sorted(PAGES.items())
    for number, code in enumerate(re.findall(r"```python\n(.*?)```", page.read_text("utf-8"), re.DOTALL))
    if code.startswith("import wartable\n")  # the others are parts of a file
]


@pytest.mark.parametrize("code", EXAMPLES)
def test_an_example_runs(code, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    exec(code, {})


@pytest.mark.parametrize("name", sorted(PAGES))
def test_links_within_the_project_lead_to_files(name):
    targets = re.findall(r"\]\((?!https?:)([^)#]+)", PAGES[name].read_text("utf-8"))
    assert [target for target in targets if not (PAGES[name].parent / target).exists()] == []


def test_the_http_client_plays_its_round(server, monkeypatch, capsys):
    code = re.search(r"```python\n(.*?)```", PAGES["docs/http.md"].read_text("utf-8"), re.DOTALL)[1]
    monkeypatch.setattr("sys.argv", ["client.py", server.url.removeprefix("http://")])
    monkeypatch.setattr("random.choice", Random(1).choice)
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    exec(code, {})
    assert capsys.readouterr().out == "round limit\n"
