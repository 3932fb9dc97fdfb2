import pytest

import wartable
from tests.banners.skirmish import file
from wartable.core.game import play_of
from wartable.core.language import speaking
from wartable.games.banners import BANNERS
from wartable.games.banners.generator import CENTRE, images
from wartable.games.banners.pack import standard_pack
from wartable.hexgrid.coordinates import Hex

rule = pytest.mark.rule
OPEN = "0 0 0 0 0 0 0 0 0\n" * 5


def started(first=0, **options):
    game = wartable.new_game("banners", 2, 1, options, supply="dice")
    for seat in range(2):
        game.apply(seat, {"type": "supply", "values": [1 if seat == first else 6] * 3})
    return game


def placing(rows=OPEN):
    armies = [["owl-scout"] * 6] * 2
    return started(
        placement="players",
        scenario_file=file("map.json", name="Map", map=rows, portals=["B3", "H3"], armies=armies),
    )


def berths(game):
    return {play_of(game).content.grid.name(action.to) for action in game.legal_actions(0)}


def place(game, *names):
    for name in names:
        game.apply(0, {"type": "deploy", "card": "owl-scout", "to": play_of(game).content.grid.find(name)})
        assert game.to_act() == (1,)
        game.apply(1, game.legal_actions(1)[0])


@rule("BB-1", "BB-2")
def test_a_custom_map_gives_levels_terrain_and_a_portal_for_each_player():
    layout = file("map.json", name="Mine", map="0 1 2w - 0\n3i 0p 1x 0 0", portals=["A1", "E2"])
    content = play_of(wartable.new_game("banners", 2, 1, {"scenario_file": layout})).content
    assert (content.levels, content.terrain) == ((0, 1, 2, 0, 3, 0, 1, 0, 0), "ggwgipxgg")
    assert [content.grid.name(portal) for portal in content.portals] == ["A1", "E2"]
    with pytest.raises(ValueError, match="Mine is for 2 players, not 3"):
        wartable.new_game("banners", 3, 1, {"scenario_file": layout})


@rule("BB-3")
def test_the_first_four_go_beside_the_portal_nearest_the_enemy_and_the_player_breaks_ties():
    game = placing()
    assert berths(game) == {"C3", "B2", "B4", "A2", "A3", "A4"}
    place(game, "A2")
    assert berths(game) == {"C3", "B2", "B4"}
    with pytest.raises(wartable.IllegalAction, match="BB-3"):
        place(game, "A4")


@rule("BB-4")
def test_further_units_go_beside_ones_own_and_never_on_the_portal():
    game = placing()
    place(game, "C3", "B2", "B4", "A2")
    assert berths(game) == {"A1", "B1", "C1", "C2", "D3", "C4", "A3", "A4", "B5", "C5"}
    with pytest.raises(wartable.IllegalAction, match="BB-4"):
        place(game, "B3")


@rule("BB-4")
def test_with_no_free_ground_there_the_nearest_to_the_portal_is_used():
    rest = " 0 0 0 0 0 0\n"
    game = placing(rest.join(["- - -", "0w 0w -", "0w 0 0w", "0w 0w -", "- - -", ""]))
    assert berths(game) == {"D3"}


@rule("BB-5")
def test_armies_are_drafted_in_turn_to_a_budget():
    cost = standard_pack().units["cinder-imp"].cost
    game = started(first=1, armies="draft", budget=4 * cost)
    with pytest.raises(wartable.IllegalAction, match="at least one unit"):
        game.apply(1, {"type": "done"})
    for seat in (1, 0, 1):
        game.apply(seat, {"type": "draft", "card": "cinder-imp"})
    game.apply(0, {"type": "done"})
    for card in ("cinder-imp", "frost-giant"):
        with pytest.raises(wartable.IllegalAction, match="BB-5"):
            game.apply(1, {"type": "draft", "card": card})
    game.apply(1, {"type": "done"})
    assert (game.round, [player["strength"] for player in game.view(0)["players"]]) == (1, [cost, 2 * cost])


@rule("BB-7")
def test_a_roll_picks_who_starts_and_a_default_game_starts_at_once():
    game = started(first=1)
    assert (game.round, game.to_act(), game.view(0)["stage"]) == (1, (1,), "command")


@pytest.mark.parametrize("players", [2, 3, 4])
def test_a_generated_map_is_the_same_from_every_portal(players):
    fields = [
        play_of(wartable.new_game("banners", players, seed, {"scenario": "random"})).content
        for seed in (0, 0, 1, 2, 3)
    ]
    assert fields[0].terrain == fields[1].terrain != fields[2].terrain
    for field in fields:
        crystals = dict(field.crystals)
        hexes = {
            Hex(*at).minus(CENTRE): (field.levels[space], field.terrain[space], crystals.get(space))
            for space, at in enumerate(field.hexes)
        }
        assert all(hexes[image] == hexes[at] for at in hexes for image in images(at, players))
        portals = [field.grid.hexes[portal].minus(CENTRE) for portal in field.portals]
        assert portals == images(portals[0], players)
        assert len(set(field.armies)) == 1


def test_a_budget_that_buys_nothing_is_refused_in_the_players_language():
    for options in ({"scenario": "random"}, {"armies": "draft"}):
        with speaking("it"), pytest.raises(ValueError, match="la meno cara costa 11"):
            wartable.new_game("banners", options={**options, "budget": 10})


def test_a_game_by_post_starts_with_its_armies_placed():
    options = BANNERS.post_options or BANNERS.quick_options
    assert wartable.new_game("banners", options=options).view(None)["stage"] == "command"


def test_armies_that_face_each_other_across_a_symmetric_map_stand_alike():
    play = play_of(wartable.new_game("banners", 4, 1, {"scenario": "four-winds"}))

    def stance(seat):
        portals = play.content.portals[seat:] + play.content.portals[:seat]
        spaces = [play.state.at[unit] for unit in play.state.army(seat)]
        return [[play.content.grid.distances(portal)[at] for portal in portals] for at in spaces]

    assert (stance(0), stance(1)) == (stance(2), stance(3))
