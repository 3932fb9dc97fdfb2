"""The box, the set-up and the order of play."""

from collections import Counter

import pytest

import wartable
from tests.vikings.scenes import AT, Scene, battle, ending, held
from wartable.core.game import play_of
from wartable.core.standing import standing_of
from wartable.games.vikings import VIKINGS
from wartable.games.vikings.box import england
from wartable.games.vikings.factions import FACTIONS

BOX = england().box
CITIES = [name for name, land in BOX.shires.items() if land.city]


def quick(seed=1, players=2, **options):
    return wartable.new_game("vikings", players, seed, {"setup": "quick", **options})


@pytest.mark.rule("VK-1")
@pytest.mark.parametrize(
    ("players", "alone", "seats"),
    [
        (2, "vikings", [0, 0, 1, 1]),
        (3, "vikings", [0, 0, 1, 2]),
        (3, "english", [0, 1, 2, 2]),
        (4, "vikings", [0, 1, 2, 3]),
    ],
)
def test_all_four_factions_play_whatever_the_number_of_players(players, alone, seats):
    factions = quick(players=players, alone=alone).view(0)["factions"]
    assert [factions[faction]["seat"] for faction in FACTIONS] == seats


@pytest.mark.rule("VK-2")
def test_new_units_come_only_as_far_as_the_stockpile_lasts_and_the_dead_return_to_it():
    assert [unit.pieces for unit in BOX.units.values()] == [20, 40, 20, 40, 10]
    assert Scene({"Ripon": "17B 30N"}, invasions=["halfdan"]).view["fleets"][0]["troops"] == [3, 10]
    assert battle("2N 1T").roll("H").view["factions"]["norsemen"]["stock"] == 39


@pytest.mark.rule("VK-3")
def test_the_map_has_63_shires_17_cities_4_swamps_and_147_borders():
    content = england()
    assert list(map(len, (content.lands, content.cities, content.swamps, content.borders))) == [
        63,
        17,
        4,
        147,
    ]
    assert AT["Winchester"] in content.neighbours[AT["Dorchester"]]


@pytest.mark.rule("VK-4")
def test_housecarls_and_then_thegns_add_four_units_to_those_of_the_map():
    game = wartable.new_game("vikings", 4, 1)

    def english():
        return [sum(game.view(None)["units"][faction]) for faction in ("housecarl", "thegn")]

    assert english() == [8, 17]
    for seat in (2, 3):
        assert game.to_act() == (seat,)
        game.apply(seat, {"type": "deploy", "shire": AT["Ripon"], "amount": 4})
    assert english() == [12, 21]


@pytest.mark.rule("VK-5")
def test_each_faction_draws_three_of_its_first_twelve_cards():
    state = play_of(quick()).state
    for faction in FACTIONS:
        cards = sorted(state.hands[faction] + state.decks[faction])
        assert len(state.hands[faction]) == 3
        assert cards == [f"{faction}-{number:02}" for number in range(1, 13)]
        assert Counter(BOX.cards[card].kind for card in cards) == {"treaty": 1, "movement": 6, "event": 5}


@pytest.mark.rule("VK-5")
def test_in_the_advanced_game_a_faction_picks_five_of_twelve_events_in_secret():
    game = quick(advanced=True)
    assert len(game.legal_actions(0)) == 12
    while game.round == 0:
        game.apply(game.to_act()[0], game.legal_actions(game.to_act()[0])[-1])
    state = play_of(game).state
    assert [int(card[-2:]) for card in sorted(state.hands["thegn"] + state.decks["thegn"])] == [
        *range(1, 8),
        *range(15, 20),
    ]
    samples = [play_of(game.sample(0, seed)).state for seed in range(5)]
    assert len({sample.boxed["thegn"] for sample in samples}) > 1


@pytest.mark.rule("VK-6")
def test_allies_see_each_others_hands_and_everyone_sees_discards():
    game = quick(players=4)
    card = game.legal_actions(1)[-1]
    game.apply(1, card)
    assert [len(game.view(seat)["factions"]["norsemen"]["hand"]) for seat in (0, 1, 2, None)] == [2, 2, 0, 0]
    assert game.view(2)["factions"]["norsemen"]["discards"] + game.view(2)["treaties"] == [card.card]
    drawn = {event["values"]["faction"] for event in game.events(2) if event["key"] == "event.drew"}
    assert drawn == {"housecarl", "thegn"}


@pytest.mark.rule("VK-7", "VK-15")
def test_the_invasion_deck_is_halfdan_then_tier_b_then_tier_c():
    assert quick().view(0)["fleets"] == [{"leader": "halfdan", "seas": ["North Sea"], "troops": [8, 17]}]
    assert Scene({}, fallen=["halfdan"], invasions=None, supply="all").pool == {
        "ivar",
        "bjorn",
        "reinforcements",
    }
    gone = ["halfdan", "ivar", "bjorn", "reinforcements"]
    assert Scene({}, fallen=gone, invasions=None, supply="all").pool == {
        "guthrum",
        "ubbe",
        "rollo",
        "hastein",
    }


@pytest.mark.rule("VK-8", "VK-9")
@pytest.mark.parametrize(("leader", "troops", "seas"), [("bjorn", [3, 11], 1), ("hastein", [6, 14], 4)])
def test_a_leader_brings_the_units_of_his_card(leader, troops, seas):
    (fleet,) = Scene({}, invasions=[leader]).view["fleets"]
    assert (fleet["troops"], len(fleet["seas"])) == (troops, seas)


@pytest.mark.rule("VK-11")
def test_a_joint_choice_falls_to_the_active_faction_or_else_to_norsemen_or_housecarls():
    settings = {"players": 4, "orders": ()}
    assert battle("1B 1N 1H 2T", turn="thegn", **settings).roll("BH").seat == 3
    assert battle("1B 1N 1H 2T", turn="berserker", **settings).roll("CCC", "BH").seat == 2
    assert battle("2B 2N 2T", turn="berserker", **settings).roll("HH").seat == 0
    assert battle("2B 2N 2T", turn="thegn", **settings).roll("BBCC", "HH").seat == 1


def played(seed):
    game = quick(seed)
    while game.result is None:
        seat = game.to_act()[0]
        game.apply(seat, game.legal_actions(seat)[-1])
    return game


@pytest.mark.rule("VK-12")
def test_each_faction_has_one_turn_a_round_in_a_drawn_order_and_the_norsemen_open():
    orders = set()
    for seed in range(4):
        turns = [
            event["values"]["faction"] for event in played(seed).events(None) if event["key"] == "event.turn"
        ]
        rounds = [tuple(turns[at : at + 4]) for at in range(0, len(turns), 4)]
        assert turns[0] == "norsemen" and len(rounds) <= 7
        assert all(sorted(order) == sorted(FACTIONS) for order in rounds)
        orders.update(rounds)
    assert len(orders) > 3


@pytest.mark.rule("VK-13")
def test_a_turn_is_reinforcements_leaders_movement_battles_and_the_draw():
    scene = Scene(
        {"Craven": "2N", "Ripon": "1T", "Leek": "1N"},
        leaders={"ivar": "Leek"},
        decks={faction: [f"{faction}-05"] for faction in FACTIONS},
    )
    assert scene.stage == "card"
    assert scene.play("norsemen-03").stage == "leaders"
    assert scene.done().stage == "armies"
    assert scene.march("Craven", "Ripon", 2).done().view["battle"]
    assert "norsemen-05" not in scene.game.view(0)["factions"]["norsemen"]["hand"]
    assert "norsemen-05" in scene.roll("F").game.view(0)["factions"]["norsemen"]["hand"]


@pytest.mark.rule("VK-35")
def test_a_hand_of_only_events_is_shown_and_redrawn_while_a_movement_card_is_left():
    events = ["thegn-08", "thegn-09", "thegn-10"]
    scene = Scene(
        {},
        turn="thegn",
        stage="draw",
        hands={"thegn": events[:2]},
        decks={"thegn": [events[2], "thegn-02"]},
        supply="all",
    )
    scene.draw("thegn-10", "thegn-02", "thegn-08", "thegn-09")
    assert scene.game.view(1)["factions"]["thegn"]["hand"] == ["thegn-02", *events[:2]]
    assert any(event["key"] == "event.only-events" for event in scene.game.events(0))
    stuck = Scene({}, turn="thegn", stage="draw", hands={"thegn": events}, decks={"thegn": ["thegn-11"]})
    assert stuck.game.view(1)["factions"]["thegn"]["hand"] == events


@pytest.mark.rule("VK-36")
@pytest.mark.parametrize(("cities", "winners"), [(14, (0,)), (13, None), (1, None), (0, (1,))])
def test_a_round_ends_the_game_at_fourteen_viking_cities_or_none(cities, winners):
    result = ending({**held(*CITIES[:cities]), "Ripon": "5N"}, round=2).game.result
    assert (result and result.winners) == winners


@pytest.mark.rule("VK-37")
@pytest.mark.parametrize(
    ("number", "treaties", "cities", "winners"),
    [
        (4, "housecarl thegn", 9, None),
        (5, "housecarl thegn", 9, (0,)),
        (6, "berserker norsemen", 8, (1,)),
        (6, "norsemen thegn", 9, None),
        (7, "", 9, (0,)),
        (7, "", 8, (1,)),
    ],
)
def test_the_treaty_gives_the_vikings_the_game_at_nine(number, treaties, cities, winners):
    cards = [f"{faction}-01" for faction in treaties.split()]
    result = ending(held(*CITIES[:cities]), round=number, treaties=cards).game.result
    assert (result and result.winners) == winners


def test_an_ally_takes_over_from_a_player_who_resigns_and_a_side_without_players_loses():
    game = quick(players=4)
    game.resign(1)
    assert game.to_act() == (0,)
    figures = standing_of(VIKINGS).figures(game.view(None), england())
    assert (figures["cities"], figures["units"]) == ([0, 0, 17, 17], [0, 0, 12, 21])
    game.resign(2)
    game.resign(0)
    assert (game.result.winners, game.result.reason) == ((3,), "surrender")
