"""The rules of ordinary Risk, and its bot."""

from collections import Counter

import pytest

import wartable
from wartable.core.game import play_of
from wartable.territory.earth import earth

at = earth().find
INFANTRY = ["Alaska infantry", "Argentina infantry", "Ontario infantry"]
CAVALRY = ["Alberta cavalry", "Brazil cavalry", "Quebec cavalry"]
ARTILLERY = ["Central America artillery", "Congo artillery", "Peru artillery"]


def game_at(territories=(), cards="rising", **more):
    """Seat 0 holds Ukraine, seat 2 Ural, and seat 1 all the rest with 3 armies each."""
    position = {
        "territories": {"Ukraine": [0, 6], "Ural": [2, 1], **dict(territories)},
        "rest": [1, 3],
        **more,
    }
    return wartable.new_game("classic", 3, 1, {"cards": cards}, position=position, supply="dice")


def do(game, kind, seat=0, **fields):
    named = {name: at(fields[name]) for name in ("source", "target", "territory") if name in fields}
    game.apply(seat, {"type": kind, **fields, **named})
    return game.view(0)


def roll(game, *rolls):
    for faces in rolls:
        game.apply(game.to_act()[0], {"type": "supply", "values": [int(face) for face in str(faces)]})
    return game.view(0)


def conquer_ural(game):
    do(game, "attack", source="Ukraine", target="Ural", amount=3)
    roll(game, 654, 1)
    return do(game, "advance", amount=3)


def refused(rule):
    return pytest.raises(wartable.IllegalAction, check=lambda refusal: refusal.rule == rule)


@pytest.mark.rule("CL-1")
def test_the_world_has_42_territories_and_83_borders():
    world = earth()
    assert [len(members) for members in world.members] == [9, 4, 7, 6, 12, 4]
    assert len(set(world.borders)) == 83
    assert at("Kamchatka") in world.neighbours[at("Alaska")]
    assert at("Middle East") in world.neighbours[at("East Africa")]
    assert {route.ends for route in world.routes} < set(world.borders)


@pytest.mark.rule("CL-2")
@pytest.mark.parametrize(("players", "armies"), [(2, 40), (3, 35), (4, 30), (5, 25), (6, 20)])
def test_starting_armies(players, armies):
    view = wartable.new_game("classic", players, 1, {"setup": "random"}).view(0)
    assert [player["armies"] for player in view["players"]] == [armies] * players


@pytest.mark.rule("CL-3")
def test_the_highest_die_starts_and_all_claim_and_then_place_in_turn():
    game, turns = wartable.new_game("classic", 3, supply="dice"), []
    roll(game, 5, 2, 5, 1, 4)
    do(game, "claim", 2, territory="Peru")
    with refused("CL-3"):
        do(game, "claim", territory="Peru")
    with refused("CL-3"):
        do(game, "reinforce", territory="Peru", amount=1)
    while not game.round:
        action = game.legal_actions(game.to_act()[0])[0]
        turns.append((*game.to_act(), action.to_json()["type"]))
        game.apply(turns[-1][0], action)
    assert turns == [(n % 3, "claim" if n < 41 else "reinforce") for n in range(104)]
    assert game.to_act() == (2,)


@pytest.mark.rule("CL-4", "CL-5")
@pytest.mark.parametrize(
    ("continents", "armies"),
    [
        ((), 3),
        (("Australia",), 5),
        (("South America",), 5),
        (("Africa",), 6),
        (("Europe",), 8),
        (("North America",), 8),
        (("Asia", "Africa"), 16),
    ],
)
def test_territories_and_continents_give_armies(continents, armies):
    held = {name: [0, 1] for name in continents} | ({"Ural": [0, 1]} if "Asia" in continents else {})
    assert game_at(held).view(0)["reserve"] == armies


@pytest.mark.rule("CL-6")
def test_all_new_armies_go_on_own_territories_before_any_attack():
    game = game_at()
    for name, amount in (("Ural", 1), ("Ukraine", 4)):
        with refused("CL-6"):
            do(game, "reinforce", territory=name, amount=amount)
    assert do(game, "reinforce", territory="Ukraine", amount=2)["stage"] == "reinforce"
    assert do(game, "reinforce", territory="Ukraine", amount=1)["stage"] == "attack"


@pytest.mark.rule("CL-7")
def test_the_deck_and_the_secrecy_of_hands():
    figures = Counter(card.split()[-1] for card in play_of(game_at()).state.deck)
    assert figures == {"infantry": 14, "cavalry": 14, "artillery": 14, "wild": 2}
    assert game_at(hands=[INFANTRY]).view(1) == game_at(hands=[CAVALRY]).view(1)
    assert game_at(hands=[INFANTRY]).view(1)["players"][0]["cards"] == 3
    with refused("CL-7"):
        do(game_at(hands=[INFANTRY]), "play-set", cards=CAVALRY)


@pytest.mark.rule("CL-8", "CL-10")
@pytest.mark.parametrize(
    ("cards", "armies"),
    [
        (INFANTRY, 4),
        (CAVALRY, 6),
        (ARTILLERY, 8),
        ([INFANTRY[0], CAVALRY[0], ARTILLERY[0]], 10),
        ([*CAVALRY[:2], "wild"], 6),
        ([INFANTRY[0], CAVALRY[0], "wild"], 10),
        ([INFANTRY[0], "wild", "wild"], 10),
    ],
)
def test_fixed_sets(cards, armies):
    assert do(game_at(cards="fixed", hands=[cards]), "play-set", cards=cards)["reserve"] == 3 + armies


@pytest.mark.rule("CL-8")
def test_two_alike_and_another_are_no_set():
    cards = [*INFANTRY[:2], CAVALRY[0]]
    with refused("CL-8"):
        do(game_at(hands=[cards]), "play-set", cards=cards)


@pytest.mark.rule("CL-9")
def test_rising_sets():
    views = [do(game_at(hands=[CAVALRY], sets_traded=n), "play-set", cards=CAVALRY) for n in range(8)]
    assert [view["reserve"] - 3 for view in views] == [4, 6, 8, 10, 12, 15, 20, 25]
    assert views[0]["best_set"] == 6


@pytest.mark.rule("CL-11")
def test_a_pictured_territory_gets_two_armies_once_a_turn():
    game = game_at({name: [0, 1] for name in ("Brazil", "Quebec", "Peru")}, hands=[CAVALRY + ARTILLERY])
    do(game, "play-set", cards=CAVALRY)
    armies = do(game, "play-set", cards=ARTILLERY)["armies"]
    assert [armies[at(name)] for name in ("Alberta", "Brazil", "Quebec", "Peru")] == [3, 3, 1, 1]


@pytest.mark.rule("CL-12")
def test_five_cards_force_a_trade_and_none_is_made_after_reinforcements():
    with refused("CL-12"):
        do(game_at(hands=[CAVALRY + INFANTRY[:2]]), "reinforce", territory="Ukraine", amount=1)
    game = game_at(hands=[CAVALRY + INFANTRY[:1]])
    do(game, "reinforce", territory="Ukraine", amount=3)
    with refused("CL-12"):
        do(game, "play-set", cards=CAVALRY)


@pytest.mark.rule("CL-13")
@pytest.mark.parametrize("conquers", [False, True])
def test_a_conquest_earns_one_card_even_from_an_empty_deck(conquers):
    game = game_at(stage="attack")
    state = play_of(game).state
    state.deck, state.discards = (), state.deck
    if conquers:
        conquer_ural(game)
    do(game, "done")
    assert len(do(game, "done")["hand"]) == conquers


@pytest.mark.rule("CL-14")
@pytest.mark.parametrize(
    ("source", "target", "dice"), [("Ukraine", "China", 1), ("Ukraine", "Ural", 4), ("Siberia", "Ural", 2)]
)
def test_an_attack_needs_a_border_and_an_army_for_each_die(source, target, dice):
    with refused("CL-14"):
        do(game_at({"Siberia": [0, 2]}, stage="attack"), "attack", source=source, target=target, amount=dice)


@pytest.mark.rule("CL-15", "CL-16")
def test_the_defender_throws_two_dice_and_wins_ties():
    game = game_at(stage="attack")
    do(game, "attack", source="Ukraine", target="Afghanistan", amount=3)
    with refused("CL-15"):
        do(game, "defend", 1, amount=3)
    do(game, "defend", 1, amount=2)
    armies = roll(game, 164, 36)["armies"]
    assert (armies[at("Ukraine")], armies[at("Afghanistan")]) == (5, 2)


@pytest.mark.rule("CL-17")
def test_at_least_the_dice_and_at_most_all_but_one_move_in():
    game = game_at(stage="attack")
    do(game, "attack", source="Ukraine", target="Ural", amount=2)
    roll(game, 65, 1)
    assert game.amounts(0, game.legal_actions(0)[0]) == range(2, 6)
    view = do(game, "advance", amount=4)
    assert (view["owners"][at("Ural")], view["armies"][at("Ural")], view["armies"][at("Ukraine")]) == (
        0,
        4,
        2,
    )


@pytest.mark.rule("CL-18")
def test_one_move_to_an_adjacent_territory_ends_the_turn():
    game = game_at({"Afghanistan": [0, 1], "India": [0, 1]}, stage="fortify")
    for target, amount in (("India", 1), ("Afghanistan", 6)):
        with refused("CL-18"):
            do(game, "fortify", source="Ukraine", target=target, amount=amount)
    assert do(game, "fortify", source="Ukraine", target="Afghanistan", amount=5)["turn"] == 1


@pytest.mark.rule("CL-19")
def test_an_eliminated_players_cards_are_taken_and_six_are_traded_at_once():
    view = conquer_ural(game_at(stage="attack", hands=[INFANTRY, [], CAVALRY[:2]]))
    assert (len(view["hand"]), view["stage"], view["players"][2]["in_play"]) == (5, "attack", False)
    game = game_at(stage="attack", hands=[INFANTRY, [], CAVALRY])
    conquer_ural(game)
    do(game, "play-set", cards=INFANTRY)
    with refused("CL-19"):
        do(game, "play-set", cards=CAVALRY)
    assert do(game, "reinforce", territory="Ural", amount=4)["stage"] == "attack"


@pytest.mark.rule("CL-20")
def test_the_last_player_wins():
    game = game_at(stage="attack")
    game.resign(1)
    assert (game.result, game.view(0)["armies"][at("Peru")]) == (None, 3)
    do(game, "attack", source="Ukraine", target="Ural", amount=3)
    assert roll(game, 654, 1)["result"] == {"winners": [0], "reason": "last player"}


def test_the_normal_bot_beats_three_random_ones():
    for seed in range(4):
        game = wartable.new_game("classic", 4, seed, {"max_rounds": 60})
        bots = [wartable.bot("normal" if seat == seed else "random", seed) for seat in range(4)]
        while game.result is None:
            seat = game.to_act()[0]
            game.apply(seat, bots[seat].choose(game, seat))
        assert game.result.winners == (seed,)


def test_luck_is_what_a_throw_destroys_beyond_expectation():
    game = game_at(stage="attack")
    do(game, "attack", source="Ukraine", target="Ural", amount=1)
    roll(game, 6, 1)
    thrown = next(event for event in game.events(None) if event["key"] == "event.throw")
    luck = dict(play_of(game).rules.type.luck(thrown["key"], thrown["values"]))
    assert luck == pytest.approx({0: 21 / 36, 2: -21 / 36})


def test_the_view_lists_first_the_set_that_pictures_an_own_territory_and_keeps_the_wild_card():
    game = game_at({"Ontario": [0, 1]}, hands=[[*INFANTRY, "Japan infantry", "wild"]])
    best = game.view(0)["sets"][0]["cards"]
    assert "Ontario infantry" in best
    assert "wild" not in best


def test_a_position_that_names_a_territory_twice_is_refused():
    with pytest.raises(ValueError, match="named twice"):
        game_at({"ukr": [1, 1]})
