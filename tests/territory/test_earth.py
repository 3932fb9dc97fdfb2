"""The world's names in Italian."""

from msgspec.structs import replace

import wartable
from wartable.core.game import wording
from wartable.core.language import speaking
from wartable.core.messages import catalogue
from wartable.games.classic import CLASSIC
from wartable.games.classic.cards import full_deck
from wartable.territory.earth import earth, worded_name
from wartable.territory.world import Look

YAKUTSK = earth().find("Yakutsk")


def test_every_territory_continent_and_card_has_an_italian_name():
    keys = {f"place.{land.name}" for land in earth().territories}
    keys |= {f"region.{region.name}" for region in earth().regions}
    keys |= {f"card.{card}" for card in full_deck(earth())}
    with speaking("it"):
        assert keys - catalogue(CLASSIC.catalogues).keys() == set()


def test_the_games_on_the_world_word_its_names_and_save_the_english_ones():
    for game_id in ("classic", "oil"):
        with speaking("it"):
            game = wartable.new_game(game_id, 3, 1, {"setup": "random"})
            assert wording(game).text("action.claim", {"territory": YAKUTSK}) == "Prendi Jacuzia"
            saved = game.dumps()
        assert saved == wartable.new_game(game_id, 3, 1, {"setup": "random"}).dumps()


def test_a_users_map_keeps_its_names():
    with speaking("it"):
        assert worded_name(replace(earth(), look=Look("Mine", 1)), YAKUTSK) == "Yakutsk"
