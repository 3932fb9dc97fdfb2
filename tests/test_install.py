"""A built package holds all that it needs to serve a game far from the checkout."""

import subprocess
import sys
from pathlib import Path

from tests.serving import Server

ROOT = Path(__file__).parent.parent


def install(source, folder):
    pip = [sys.executable, "-m", "pip", "--quiet", "--disable-pip-version-check"]
    subprocess.run([*pip, "install", "--no-deps", "--no-compile", "--target", folder, source], check=True)


def test_a_copy_installed_from_git_has_every_file_of_the_package_and_the_rules(tmp_path):
    install(f"git+{ROOT.as_uri()}", tmp_path)
    listing = ["git", "ls-tree", "-r", "--name-only", "HEAD", "src/wartable", "docs/rules"]
    tracked = subprocess.check_output(listing, cwd=ROOT, text=True).splitlines()
    installed = {path.relative_to(tmp_path).as_posix() for path in tmp_path.glob("wartable/**/*.*")}
    assert installed == {name.removeprefix("src/").replace("docs/", "wartable/", 1) for name in tracked}


def test_an_installed_copy_serves_a_game(tmp_path):
    install(ROOT, tmp_path)
    # The folder that a program starts in comes first on its path, ahead of the checkout.
    where = [sys.executable, "-c", "import wartable; print(wartable.__file__)"]
    assert subprocess.check_output(where, cwd=tmp_path, text=True).startswith(str(tmp_path))
    server = Server(tmp_path / "tables.db", folder=tmp_path)
    try:
        for path in ("/", "/web/games/risiko.js", "/web/style/base.css", "/rules/risiko"):
            assert server.http.get(path).status_code == 200
        for game in server.http.get("/api/games").json():
            table = server.new(game["id"], ["normal"] * game["usual_players"], game["quick_options"])
            with server.client(table) as client:
                client.ask("pace", pause=0)
                seen = len(client.events)
                client.until(lambda state, seen=seen: len(client.events) > seen)
    finally:
        server.kill()
