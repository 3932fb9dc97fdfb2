"""The quick ways to an answer agree with the plain ones."""

from random import Random

import pytest

import wartable
from tests.heroscape.field import Fight
from wartable.core.game import play_of
from wartable.games.heroscape import hosting
from wartable.games.heroscape.actions import Move
from wartable.games.heroscape.bits import bits, few_members
from wartable.games.heroscape.figures import army
from wartable.games.heroscape.footing import Build, footing
from wartable.games.heroscape.sight import clear_line, distance, skyline
from wartable.games.heroscape.survey import survey
from wartable.games.heroscape.terrain import terrain_of
from wartable.hexgrid.bits import members
from wartable.hexgrid.paths import cheapest

LIBRARY = hosting.library()
FIELDS = pytest.mark.parametrize("field", LIBRARY.battlefields, ids=lambda field: field.id)


@FIELDS
def test_a_flood_over_bits_reaches_what_a_search_of_steps_does(field):
    terrain, random = terrain_of(field, LIBRARY.house_rules), Random(1)
    for height in (3, 5, 12):
        found = footing(terrain, Build(height, height, 1, slithers=False, fireproof=False), road=False)
        for start in random.sample(terrain.grid.spaces, 6):
            flood = found.flood(1 << start, 6, 0, found.halts)

            def steps(space, found=found, start=start):
                return () if space != start and found.halts >> space & 1 else found.steps[space]

            costs = {space: flood.cost(space) for space in members(flood.reached, terrain.grid.spaces)}
            assert costs == cheapest([start], steps, 6).costs


@FIELDS
def test_the_skyline_sees_what_the_full_test_of_a_line_does(field):
    terrain, random = terrain_of(field, LIBRARY.house_rules), Random(1)
    doors = tuple((door, terrain.headroom[door]) for door in terrain.doors)
    for _ in range(200):
        start = random.choice(terrain.grid.spaces)
        end = random.choice(members(terrain.within((start,), 6), terrain.grid.spaces))
        line = (start, random.choice((2, 5, 12)), end, random.choice((2, 5, 12)))
        assert skyline(terrain, doors).clear(*line) == clear_line(terrain, *line, doors)


@FIELDS
def test_the_spaces_within_a_range_are_those_at_most_so_far(field):
    terrain = terrain_of(field, LIBRARY.house_rules)
    spaces, stance = terrain.grid.spaces, (40, 41)
    for hexes in (-1, 0, 1, 6):
        near = [space for space in spaces if distance(terrain, stance, (space,)) <= hexes]
        assert few_members(terrain.within(stance, hexes), spaces) == near


def test_the_survey_follows_every_figure_in_copies_that_take_turns():
    game, random = wartable.new_game("heroscape", seed=3), Random(3)
    for _ in range(200):
        twins = (game, game.copy())
        for twin in twins:
            seat, play = twin.to_act()[0], play_of(twin)
            twin.apply(seat, random.choice(twin.legal_actions(seat)))
            stances = play.state.stances
            held = [bits(at for figure in army(play, side) for at in stances[figure]) for side in (0, 1)]
            assert survey(play).held == held
    assert game.round > 3


def test_copies_that_part_ways_do_not_share_a_list_of_choices():
    fight = Fight("Izumi Samurai@A1,A2", supply="none")
    other, near, far = fight.game.copy(), Move(fight.stance("B2")), Move(fight.stance("C2"))
    fight.game.apply(0, near)
    other.apply(0, far)
    for _ in range(2):
        assert {near, far} & set(fight.game.legal_actions(0)) == {far}
        assert {near, far} & set(other.legal_actions(0)) == {near}
