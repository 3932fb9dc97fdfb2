"""The standard pack is translated for people, and nothing that a program reads is."""

import json

from tests.banners.skirmish import Skirmish
from wartable.core.chance import Chance
from wartable.core.game import play_of
from wartable.core.language import speaking
from wartable.games.banners import BANNERS
from wartable.games.banners.actions import Activate
from wartable.games.banners.generator import generated
from wartable.games.banners.pack import standard_pack


def test_the_catalogue_has_each_text_of_the_standard_pack_and_no_other():
    pack, words = standard_pack(), BANNERS.words()
    scenarios = [*pack.scenarios.values(), generated(pack, 2, None, Chance.seeded(1, "content"))]
    bearers = [*pack.units.values(), *pack.crystals.values()]
    texts = {
        pack.credit,
        *pack.elements,
        *(named.name for named in [*pack.biomes.values(), *pack.crystals.values()]),
        *(unit.role for unit in pack.units.values()),
        *(power.text for bearer in bearers for power in bearer.powers),
        *(scenario.summary for scenario in scenarios),
        *(text for key, text in words.items() if key.startswith("modifier.")),
    }
    listed = {key: text for key, text in words.items() if key.startswith("standard.")}
    assert listed == {f"standard.{text}": text for text in texts}


def test_a_language_changes_previews_but_no_view_event_or_save():
    def played(code):
        with speaking(code):
            field = Skirmish("0w 0 0", {"A1": {"card": "archer", "stunned": True}}, "C1", supply="none")
            game, activation = field.game, Activate(field.grid.find("A1"))
            (attack,) = BANNERS.preview(play_of(game), 0, activation)["attacks"]
            game.apply(0, activation)
            game.apply(0, attack["action"])
            values = [event["values"] for event in game.events(0)]
            return attack["label"], (game.view(0), values, json.loads(game.dumps()))

    (english, kept), (italian, also_kept) = played("en"), played("it")
    assert (english, italian) == ("Attack Walker at C1", "Attacca Walker in C1")
    assert kept == also_kept
    assert kept[0]["units"][0]["modifiers"]["power"][0] == {"name": "In water", "amount": -1}
