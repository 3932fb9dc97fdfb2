import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.banners.skirmish import Skirmish, active

rule = pytest.mark.rule
EAST, SOUTH_EAST = 0, 1


def sliding(at="A1", **friends):
    return {at: {"slipping": "east"}, **friends}


def footing(field, at):
    return field.unit(at)["slipping"], field.unit(at)["unsteady"]


@rule("BB-20", "BB-22", "BB-X2")
def test_a_step_onto_ice_is_a_slide_for_the_full_move_and_goes_on_next_turn():
    field = active("0" + " 0i" * 10, "A1")
    assert field.reach() == {"E1"}
    assert footing(field.move("E1"), "E1") == (EAST, True)
    field.end().end()
    assert field.refusal("done") == "BB-22"
    assert field.activate("E1").reach() == {"I1"}
    assert field.refusal("done") == field.refusal("move", to="A1") == "BB-22"
    assert footing(field.move("I1"), "I1") == (EAST, True)


@rule("BB-20")
def test_a_unit_that_has_stopped_on_ice_slips_again_in_any_direction():
    assert active("0i " * 9, "E1").reach() == {"A1", "I1"}


def test_a_longer_way_to_the_ice_makes_a_shorter_slide():
    assert active("0 0 0i 0i 0i 0i", "B1").reach() == {"A1", "D1", "F1"}


@rule("BB-21")
def test_a_unit_on_ice_has_one_less_power_until_it_leaves():
    field = active("0i 0 / 0", "A1", "B1")
    assert field.dice_against("B1") == (2, 2)
    assert field.move("A2").dice_against("B1") == (3, 2)


@rule("BB-22")
def test_past_the_cap_a_slipping_unit_slides_and_does_nothing_else():
    ours = {"A1": {"card": "forge-priest", "slipping": "east"}, "A2": {}, "E2": {}}
    field = Skirmish("0i 0i 0i 0i 0i 0 / 0 - - - 0", ours, "F1", scenario={"activations": 1}).activate("A2")
    assert field.refusal("done") == "BB-22"
    field.activate("A1").move("E1")
    assert field.refusal("attack", target="F1") == "BB-22"
    assert field.refusal("use", source="E1", ability="Temper", target="E2") == "BB-22"
    assert not field.legal("attack") + field.legal("use")


@rule("BB-23")
def test_level_ground_ends_a_slide_and_the_rest_of_the_move_is_free():
    field = active("0i 0i 0 0 / - - 0", sliding())
    assert {"C1", "D1", "C2"} <= field.reach()
    assert footing(field.move("C2"), "C2") == (None, False)
    assert active("0i 0w 0", sliding()).reach() == active("0i 0p 0", sliding()).reach() == {"B1"}


@rule("BB-24")
def test_a_slipping_unit_is_not_engaged_until_it_stops():
    field = active("0i 0i 0i 0i 0i / 0 0 - 0", sliding(), "A2 B2 D2").move("E1")
    assert (field.unit("E1")["wounds"], field.unit("E1")["engaged"]) == (0, [])
    assert field.end().activate("D2").unit("D2")["engaged"] == []
    assert active("0i 0i 1 / - 0", sliding(), "B2").move("B1").unit("B1")["engaged"] == [1]


@rule("BB-24")
def test_the_free_attack_for_a_step_onto_ice_comes_before_the_slide():
    assert active("0 0i 0i 0i 0i / 0", "A1", "A2").move("E1", "s").unit("E1")["wounds"] == 1


@rule("BB-25")
def test_sliding_into_an_enemy_stops_short_and_costs_both_a_die():
    field = active("0i 0i 0i 0i", sliding(), "C1")
    assert field.reach() == {"B1"}
    assert footing(field.move("B1", "-", "s"), "B1") == (None, True)
    assert (field.unit("B1")["wounds"], field.unit("C1")["wounds"]) == (0, 1)


@rule("BB-26")
def test_a_slide_may_go_through_a_friend_if_there_is_room_and_movement():
    field = active("0i 0i 0i 0i 0i", sliding(C1={}))
    assert field.moves_to("E1")[0]["choice"] == "through"
    assert footing(field.move("E1"), "E1") == (EAST, True)
    assert "through" not in {
        move["choice"] for move in active("0i 0i 0i 1", sliding(C1={})).outlook()["moves"]
    }
    assert active("0i 0i 0i 0i 0i 0i", sliding(E1={})).reach() == {"D1"}


@rule("BB-27")
def test_a_slide_may_stop_short_of_a_friend_unhurt():
    field = active("0i 0i 0i 0i 0i", sliding(C1={}))
    assert field.moves_to("B1")[0]["choice"] == "stop"
    assert footing(field.move("B1"), "B1") == (None, True)
    assert field.reach() == set()


@rule("BB-28")
def test_a_slide_may_swing_round_a_friend_and_go_on_in_the_new_direction():
    field = active("0i 0i 0i / - - 0i / - - - 0i / - - - 0i", sliding(C1={}))
    assert field.moves_to("D3")[0]["choice"] == "swing"
    assert footing(field.move("D3"), "D3") == (SOUTH_EAST, True)
    assert "C2" not in active("0i 0i 0i / - - 1", sliding(C1={})).reach()


@rule("BB-29")
@pytest.mark.parametrize("rows", ["0i 0i 1", "0i 0i 1i", "0i 0i 0x", "0i 0i"])
def test_a_slide_stops_at_a_higher_hex_an_obstacle_or_the_edge(rows):
    field = active(rows, sliding())
    assert field.reach() == {"B1"}
    assert footing(field.move("B1"), "B1") == (None, True)


@rule("BB-29")
def test_a_unit_on_the_higher_hex_is_not_hit_and_a_slide_may_have_no_length():
    field = active("0i 1", sliding(), "B1").move("A1")
    assert (field.unit("A1")["slipping"], field.unit("B1")["wounds"]) == (None, 0)


@rule("BB-30")
def test_no_unit_steps_up_onto_ice_but_one_may_climb_off_it():
    field = active("1i 0i 1", "B1")
    assert field.refusal("move", to="A1") == "BB-30"
    assert field.move("C1").unit("C1")
    assert active("0 1i", "A1").reach() == set()


@rule("BB-31", "BB-32", "BB-X3")
def test_a_fall_costs_a_die_a_level_and_ice_below_carries_the_unit_on():
    field = active("3i 3i 1i 1i 1i 1i", sliding()).move("E1", "ss")
    assert (field.unit("E1")["wounds"], field.unit("E1")["slipping"]) == (2, EAST)


@rule("BB-31")
def test_a_fall_onto_an_enemy_is_a_collision_instead():
    field = active("3i 3i 0", sliding(), "C1").move("B1", "s", "s")
    assert field.unit("B1")["wounds"] == field.unit("C1")["wounds"] == 1


@rule("BB-32")
def test_a_fall_onto_ground_ends_the_move():
    field = active("1i 0 0", sliding())
    assert field.reach() == {"B1"}
    assert footing(field.move("B1", "d"), "B1") == (None, False)


@rule("BB-50")
def test_a_unit_pushed_onto_ice_must_slide_on_in_its_own_turn():
    field = active("0 0 0i 0i 0i 0i 0i 0i 0i", {"A1": "gale-spirit"}, "B1").use("A1", "Gust", "B1")
    assert footing(field, "D1") == (EAST, True)
    assert field.end().activate("D1").reach() == {"H1"}


@rule("BB-50")
def test_a_push_stops_at_a_rise_or_in_water_and_a_cliff_is_a_fall():
    def pushed(rows, *rolls):
        return active(rows, {"A1": "gale-spirit"}, "B1").use("A1", "Gust", "B1", *rolls)

    assert pushed("0 0 0 1").unit("C1")
    assert pushed("0 0 0w 0").unit("C1")
    assert pushed("3 3 2 0", "ss").unit("D1")["wounds"] == 2
    assert active("0 0 0 0", {"A1": "tide-witch"}, "D1").use("A1", "Undertow", "D1").unit("C1")


CELLS = st.sampled_from(["0i"] * 8 + ["1i", "2i", "0", "1", "0w", "0p", "0x"])
NAMES = [f"{column}{row}" for row in range(1, 6) for column in "ABCDE"]


@given(
    st.lists(CELLS, min_size=25, max_size=25),
    st.lists(st.sampled_from(NAMES), min_size=2, max_size=9, unique=True),
    st.sampled_from(["east", "south-east", "south-west", "west", "north-west", "north-east"]),
)
def test_every_slide_ends_on_a_free_hex_within_the_move(cells, taken, direction):
    cells = ["0i" if name in taken else cell for name, cell in zip(NAMES, cells, strict=True)]
    rows = " / ".join(" ".join(cells[start : start + 5]) for start in range(0, 25, 5))
    ours = {taken[0]: {"slipping": direction}} | {at: {} for at in taken[2:]}
    field = active(rows, ours, taken[1])
    moves = field.outlook()["moves"]
    assert moves
    for move in moves:
        steps = len(move["path"]) - 1
        assert steps == 4 if move["slipping"] is not None else steps <= 4
        assert field.grid.name(move["path"][-1]) not in taken[1:]


def test_a_slide_that_is_blocked_at_once_is_not_told_as_a_move():
    field = active("0i 1", {"A1": {"slipping": "east"}}).move("A1")
    assert field.log()[-1] == "Walker slides no further than A1."
