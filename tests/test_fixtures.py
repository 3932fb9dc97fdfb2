"""Games and databases that earlier releases stored open whole. scripts/make_fixtures.py wrote them."""

import json
import lzma
from contextlib import closing
from pathlib import Path

import pytest

import wartable
from wartable.server.store import Store
from wartable.server.table import Table

RELEASES = sorted(Path(__file__).parent.glob("fixtures/format-*/"))
SAVES = [
    path
    for release in RELEASES
    for path in sorted(release.glob("*.json.xz"))
    if path.name != "expected.json.xz"
]


def unpacked(path):
    return lzma.decompress(path.read_bytes())


def check_whole(game, expected):
    """A later view may have more fields than the one that was kept."""
    view = game.view(0)
    assert {name: view[name] for name in expected["view"]} == expected["view"]
    assert len(game.events(0)) == expected["events"]
    bot = wartable.bot("random", seed=1)
    for _ in range(50):
        for seat in game.to_act()[:1]:
            game.apply(seat, bot.choose(game, seat))
    assert len(game.events(0)) > expected["events"]


def test_there_is_a_saved_game_of_every_kind():
    assert {path.name.partition(".")[0] for path in SAVES} == set(wartable.games())


@pytest.mark.parametrize("path", SAVES, ids=lambda path: f"{path.parent.name}-{path.name}")
def test_a_saved_game_opens_whole_and_goes_on(path):
    game = wartable.loads(unpacked(path))
    check_whole(game, json.loads(unpacked(path.with_name("expected.json.xz")))[game.id])


@pytest.mark.parametrize("release", RELEASES, ids=lambda release: release.name)
def test_a_database_opens_whole_with_its_links_chat_and_clocks(release, tmp_path):
    (tmp_path / "tables.db").write_bytes(unpacked(release / "tables.db.xz"))
    with closing(Store(str(tmp_path / "tables.db"))) as store:
        for expected in json.loads(unpacked(release / "expected.json.xz")).values():
            table = Table.load(store, expected["table"])
            assert table.seating.access(expected["key"], local=False).seats == (0,)
            assert (table.name(0), table.chat[0].text) == ("Zoë", "Buona partita")
            assert table.seating.clock.rules.quiet == (22, 8)
            check_whole(table.game, expected)
