"""Files of shared content from format 1. Every release must play them, so they are never written anew."""

from pathlib import Path

import pytest

import wartable
from tests.workshop.hex_files import played
from wartable.formats.sources import Source
from wartable.workshop import kinds

FOLDER = Path(__file__).parents[1] / "fixtures" / "content-1"
PIECES = {
    "territory-map": ({"territories": 9, "continents": 2, "borders": 11, "one_way": 1}, "Far Light", 3),
    "quadrants": ({"quadrants": 6, "territories": 18}, "Fen 5", 1),
    "hex-map": ({"hexes": 96, "top_level": 6}, "Miller's Ford", 3),
    "banners-units": ({"units": 2, "powers": 2}, "Djinn", 1),
    "heroscape-cards": ({"cards": 2, "powers": 3}, "Dawn Wardens", 2),
}
"""The counts, a name that a game with it must carry, and the number of such games."""


@pytest.mark.parametrize("kind", kinds.KINDS)
def test_a_file_of_the_first_format_opens_and_is_played_in_each_of_its_games(kind):
    counts, name, games = PIECES[kind]
    parcel = kinds.read(Source.read(path := FOLDER / f"{kind}.json")).parcel
    assert kinds.KINDS[kind].check(parcel).counts == counts
    uses = kinds.uses(parcel)
    assert [use.objection for use in uses] == [None] * games
    for use in uses:
        game = wartable.new_game(use.game, use.players, 1, {**use.options, use.option: path})
        saved = played(game, ["easy"] * use.players, 25).dumps()
        assert name in saved
        assert wartable.loads(saved).view(0) == game.view(0)
