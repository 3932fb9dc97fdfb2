import json

import pytest

import wartable
from tests.heroscape.field import CARDS, Fight, pack
from wartable.core.datafiles import DataFile
from wartable.core.game import play_of
from wartable.games.heroscape import HEROSCAPE, hosting
from wartable.games.heroscape.actions import Draft
from wartable.games.heroscape.footing import Build, footing
from wartable.games.heroscape.terrain import terrain_of
from wartable.hexgrid.paths import cheapest

LIBRARY = hosting.library()
NEST = {**CARDS[0], "name": "Nest", "hexes": 6, "move": 0}
PACK = """
[[cards]]
name = "Fée Wardens"
general = "Ullar"
species = "Elf"
kind = "squad"
rarity = "common"
figures = 2
move = 6
attack = 3
defense = 2
points = 55
powers = ["flying"]
"""


def started(text):
    return wartable.new_game("heroscape", 2, 1, {"pack": {"name": "mine.toml", "text": text}})


def test_every_power_is_on_a_card_and_has_words():
    assert len(LIBRARY.cards) == 58
    assert {power for card in LIBRARY.cards for power in card.powers} == set(hosting.POWERS)
    assert all(
        {f"power.{power}", f"power-text.{power}"} <= HEROSCAPE.words().keys() for power in hosting.POWERS
    )


@pytest.mark.parametrize("field", LIBRARY.battlefields, ids=lambda field: field.id)
def test_a_short_walker_can_cross_every_battlefield(field):
    terrain = terrain_of(field, LIBRARY.house_rules)
    steps = footing(terrain, Build(3, 3, 1, slithers=False, fireproof=False), road=False).steps
    for side in (0, 1):
        safe = cheapest(terrain.zones[side][:1], lambda at: () if at in terrain.lava else steps[at]).costs
        assert {*terrain.zones[1 - side], *terrain.glyph_sites} <= safe.keys()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "latin-1", "utf-16"])
def test_a_packs_card_is_drafted_and_stays_in_the_save(tmp_path, encoding):
    path = tmp_path / "mine.toml"
    path.write_bytes(PACK.replace("\n", "\r\n").encode(encoding))
    game = wartable.new_game("heroscape", 2, 1, {"pack": path})
    path.unlink()
    game.apply(game.to_act()[0], Draft("Fée Wardens"))
    assert wartable.loads(game.dumps()).view(0)["units"][0]["card"]["powers"] == ["flying"]


def test_names_in_a_pack_may_be_in_any_letter_case():
    loose = (
        PACK.replace('"Ullar"', '"ULLAR"')
        .replace('"flying"', '"Stealth Flying"')
        .replace('"squad"', '"Squad"')
    )
    card = hosting.library(DataFile("mine.toml", loose.replace("points", "Points"))).card("fée wardens")
    assert (card.general, card.kind, card.powers, card.points) == ("Ullar", "squad", ("stealth_flying",), 55)


def test_a_packs_card_replaces_the_one_of_its_name():
    cards = play_of(started(PACK.replace("Fée Wardens", "Crixus"))).content.cards
    assert [card.points for card in cards if card.name == "Crixus"] == [55]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (PACK.replace("flying", "fliyng"), "unknown power 'fliyng'; did you mean flying"),
        (PACK.replace("points = 55", ""), "missing required field `points`"),
        (PACK.replace('"squad"', '"hero"'), "is a hero, and so one figure"),
        (PACK.replace("flying", "bonding"), "needs both the power bonding and its bonds"),
        (PACK.replace('"flying"]', '"bonding"]\nbonds = ["Krugg"]'), "bonds with the unknown hero 'Krugg'"),
        (
            PACK.replace("flying", "chilling_touch"),
            "must be a unique or uncommon hero to have chilling_touch",
        ),
        (json.dumps({"cards": [{**NEST, "powers": ["hyper_speed"]}]}), "never moves, and so cannot have"),
        (PACK + PACK, "two cards named Fée Wardens"),
        ("[house_rules]\nstorey = 1", "storey"),
        (pack(tiles={"B1": "q1"})["text"], "'q1' at B1 is not a terrain"),
        (pack(doors=["A1"])["text"], "a door needs a bridge"),
        (pack(zones=[["A1"], ["A7:P8"]])["text"], "at least 12 spaces"),
        (pack(ladders=[["A1", "C1"]])["text"], "needs neighbouring hexes"),
        (pack(lane="g1 " * 31)["text"], "at most 30 rows"),
    ],
    ids=lambda value: value[:30],
)
def test_a_bad_pack_is_refused_with_its_cause(text, cause):
    with pytest.raises(ValueError, match=f"mine.toml: .*{cause}"):
        started(text)


def test_house_rules_override_the_figures():
    rules = {"extreme_fall": 12, "great_height_dice": 3}
    assert Fight("Walker@A1", lane="g18 g1", house_rules=rules).hazards("B1") == [("extreme-fall", 20)]
    assert Fight("Archer@A1", "Walker@E1", lane="g18 g1 g1 g1 g1", house_rules=rules).dice("A1", "E1") == (
        5,
        2,
    )


@pytest.mark.parametrize(
    ("ours", "cause"),
    [
        ("Nobody@A1", "no card 'Nobody'"),
        ("Walker@Z9", "no hex"),
        ("Walker@P8", "cannot stand on"),
        ("Steed@A1 C1", "cannot stand on"),
        ("Walker@A1!9", "cannot have 9 wounds"),
        ("Blade Gruts@A1+heroic_rune", "only unique heroes"),
        ("Crixus@A1; Crixus@B1", "is unique"),
        ("Walker@", "no figures"),
    ],
)
def test_a_bad_position_is_refused_with_its_cause(ours, cause):
    with pytest.raises(ValueError, match=cause):
        Fight(ours)
