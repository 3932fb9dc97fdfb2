import json
import re

import pytest

import wartable
from tests.workshop.territory_files import box, conquest, imported, lattice, option, sheet
from wartable.core.parcels import Parcel
from wartable.core.registry import game_type
from wartable.games.classic.maps import starting_armies
from wartable.games.riskape.valhalla import valhalla
from wartable.workshop.bench import tools, verdict
from wartable.workshop.kinds import KINDS

RING = option(sheet("ABCDEF", "BC CD DE EF", "AB FA"))
TRAPS = option(sheet("ABCDEFGHIJKL", "AB BC CD DE EF FG GH", "AI JB KC HL"))
"""I and L have no way out, and J and K no way in."""


def content(game):
    return json.loads(game.dumps())["content"]


def pairs(game, kind):
    actions = [action.to_json() for action in game.legal_actions(game.to_act()[0])]
    return {"ABCDEF"[a["source"]] + "ABCDEF"[a["target"]] for a in actions if a["type"] == kind}


def played(game, names):
    bots = [wartable.bot(name, 1) for name in names]
    while game.result is None:
        seat = game.to_act()[0]
        game.apply(seat, bots[seat].choose(game, seat))
    return game.result


@pytest.mark.parametrize("game_id", ["classic", "risiko"])
def test_armies_attack_and_move_only_along_a_one_way_border(game_id):
    def at(stage, **holdings):
        position = {"territories": holdings, "rest": (1, 5), "stage": stage}
        return wartable.new_game(game_id, 2, 1, {"map": RING}, position=position)

    assert pairs(at("attack", A=(0, 5)), "attack") == {"AB"}
    assert pairs(at("attack", B=(0, 5)), "attack") == {"BC"}
    assert pairs(at("fortify", A=(0, 5), B=(0, 5)), "fortify") == {"AB"}
    with pytest.raises(wartable.IllegalAction):
        at("attack", B=(0, 5)).apply(0, {"type": "attack", "source": 1, "target": 0, "amount": 3})


def test_an_expert_gathers_along_one_way_borders_and_guards_both_their_ends():
    position = {"territories": dict.fromkeys("ABC", (0, 5)), "rest": (1, 5), "stage": "fortify"}
    game = wartable.new_game("risiko", 2, 1, {"map": RING, "level": "expert"}, position=position)
    game.apply(0, {"type": "fortify", "source": 2, "target": 1, "amount": 2})
    assert game.legal_actions(0)[0].to_json() == {"type": "fortify", "source": 0, "target": 1, "amount": 2}


@pytest.mark.rule("CL-21", "RM-46")
@pytest.mark.parametrize("game_id", ["classic", "risiko"])
def test_the_most_territories_win_once_the_rest_is_out_of_reach(game_id):
    position = {"territories": {"J": (1, 9), "K": (1, 9), "I": (1, 1)}, "rest": (0, 30), "stage": "attack"}
    game = wartable.new_game(game_id, 2, 1, {"map": TRAPS}, position=position)
    assert game.result is None
    game.apply(0, {"type": "attack", "source": 0, "target": 8, "amount": 3, "until": 1})
    while game.result is None:
        game.apply(game.to_act()[0], game.legal_actions(game.to_act()[0])[0])
    assert (list(game.result.winners), game.result.reason, game.round) == ([0], "out of reach", 1)


@pytest.mark.parametrize(
    ("game_id", "options"),
    [
        ("classic", {}),
        ("risiko", {}),
        ("risiko", {"level": "expert"}),
        ("risiko", {"level": "master"}),
        ("riskape", {"preset": "first-game", "hex_per_turn": 0, "endgame_rounds": 2}),
    ],
)
def test_the_bots_finish_a_game_among_one_way_traps(game_id, options):
    game = wartable.new_game(game_id, 3, 1, {"map": TRAPS, "max_rounds": 200, **options})
    assert played(game, ["easy", "normal", "hard"]).winners


@pytest.mark.parametrize("players", range(2, 7))
def test_starting_armies_cover_every_size_of_map(players):
    assert starting_armies(players, 42) == 50 - 5 * players
    for count in (*range(max(4, players), 60), 255, 1000, 2000):
        assert -(-count // players) < starting_armies(players, count) <= 3 * count / players + 0.5


def test_four_territories_have_a_deck_for_four_players_and_no_room_for_five():
    small = {"map": option(sheet("ABCD", "AB BC CD")), "setup": "random"}
    game = wartable.new_game("classic", 4, 1, small)
    assert len(json.loads(game.dumps())["snapshot"]["state"]["deck"]) == 34
    assert played(game, ["normal"] * 4).reason == "last player"
    with pytest.raises(ValueError, match="4 territories are too few for 5 players"):
        wartable.new_game("classic", 5, 1, small)
    with pytest.raises(ValueError, match="2 players need 6 territories at Base level"):
        wartable.new_game("risiko", 2, 1, small)


def test_continents_are_quadrants_with_derived_values_and_goals():
    data = KINDS["territory-map"].starter()
    data["territories"][0] |= {"value": 20, "continent": 2}
    game = wartable.new_game("risiko", 3, 1, {"map": option(data), "level": "expert"})
    lands = content(game)["territories"]
    assert [land["region"] for land in lands] == [0] * 3 + [1] * 4 + [2] * 5
    values = {land["name"]: land["value"] for land in lands}
    assert (values["Harrow"], values["Midmoor"], values["Old Quay"]) == (20, 3, 2)
    assert game.view(0)["goals"] == {
        "quadrants": 1,
        "territories": 6,
        "points": sum(values.values()) // 2 + 1,
    }


def test_our_valhalla_can_be_entered_and_a_plain_map_gets_homelands():
    template = tools("territory-map")["stock"]({})["templates"]["Valhalla"]
    entered = content(wartable.new_game("riskape", 2, 1, {"map": option(template)}))
    assert (entered["generals"], entered["lands"]) == (list(valhalla().generals), list(valhalla().lands))
    assert entered["borders"] == [list(pair) for pair in valhalla().borders]
    generals = content(wartable.new_game("riskape", 2, 1, {"map": TRAPS}))["generals"]
    assert sorted(generals[:8]) == sorted(valhalla().homelands)


def test_a_board_is_laid_from_a_users_quadrants():
    layout = "tile 0,Tile 1,Tile 2/Tile 3,Tile 4,Tile 5"
    own = option(box(), "quadrants")
    board = content(wartable.new_game("risiko", 2, 1, {"map": own, "board": layout}))
    assert board["one_way"] == [[n, n + 1] for n in range(0, 12, 2)]
    assert board["borders"] == [[0, 5], [1, 2], [1, 6], [3, 4], [3, 8], [5, 10], [6, 11], [7, 8], [9, 10]]
    assert [land["value"] for land in board["territories"][:2]] == [7, 1]
    game = wartable.new_game("risiko", 3, 1, {"map": own, "board": "random", "max_rounds": 200})
    assert played(wartable.loads(game.dumps()), ["easy", "normal", "hard"]).winners
    with pytest.raises(ValueError, match="divide among 5 players"):
        wartable.new_game("risiko", 5, 1, {"map": own})


def test_the_composer_fills_a_board_from_a_users_quadrants():
    ask, own = game_type("risiko").workbench, option(box(7), "quadrants")
    assert len(ask({"map": own})["quadrants"]) == 7
    filled = ask({"map": own, "players": 2, "layout": "Tile 6:2,-,-/-,-,-", "fill": 1})
    assert filled["layout"].startswith("Tile 6:2,Tile")
    assert not filled["faults"]


@pytest.mark.parametrize(("kind", "games"), [("territory-map", 3), ("quadrants", 1)])
def test_a_starter_can_be_played(kind, games):
    found = verdict(Parcel(kind=kind, name="New", data=KINDS[kind].starter()))
    assert (found["fault"], found["notes"]) == (None, [])
    assert [use["objection"] for use in found["uses"]] == [None] * games


def test_a_trial_on_a_tiny_map_seats_two():
    found = verdict(Parcel(kind="territory-map", name="x", data=sheet("ABCD", "AB BC CD")))
    assert {use["game"]: use["players"] for use in found["uses"]} == {"classic": 2, "risiko": 2, "riskape": 0}


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"picture": "data:image/svg+xml;base64,AAAA"}, "picture: "),
        ({"borders": [[0, 9]]}, "the border [0, 9] joins no two territories"),
        ({"one_way": [[1, 1]]}, "B borders itself"),
        ({"size": [200, 200]}, "B lies outside the board"),
        ({"continents": [{"name": "All", "bonus": -1}]}, "continent 1, bonus: it must be at least 0"),
        ({"continents": []}, "A is in no continent"),
        ({"territories": [{"name": "x", "at": [1, 1]}] * 4}, "two territories are called 'x'"),
        ({"territories": [{"name": "x", "at": [1, 1], "outline": "url(#x)"}]}, "outline"),
    ],
)
def test_a_faulty_map_is_refused_with_the_cause(change, cause):
    assert (
        cause in verdict(Parcel(kind="territory-map", name="x", data=sheet("ABCD", "AB") | change))["fault"]
    )


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"name": "A/B"}, "no comma, colon or slash"),
        ({"name": "tile 1"}, "two Quadrants are called"),
        ({"sides": [["L7"] * 8] * 4}, "a sector of the north side belongs to no territory"),
        ({"territories": []}, "in 'Tile 0', there is no territory"),
    ],
)
def test_a_faulty_quadrant_is_refused_with_the_cause(change, cause):
    data = box()
    data["quadrants"][0] |= change
    with pytest.raises(ValueError, match=re.escape(cause)):
        wartable.new_game("risiko", 2, 1, {"map": option(data, "quadrants")})


def test_a_larger_map_has_a_card_for_each_territory():
    game = wartable.new_game("classic", 2, 1, {"map": option(imported(conquest(*lattice(64))).parcel.data)})
    deck = json.loads(game.dumps())["snapshot"]["state"]["deck"]
    assert (len(deck), deck.count("wild")) == (67, 3)
