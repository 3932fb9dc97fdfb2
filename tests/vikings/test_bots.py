"""The easy, normal and hard bots."""

from hashlib import sha256
from random import Random

import pytest

import wartable
from tests.vikings.scenes import AT, NAMES, Scene, battle, held, moving
from wartable.bots import advice
from wartable.bots.match import play_out
from wartable.core.game import play_of, wording
from wartable.core.procedure import Ask
from wartable.core.rules import rules_for
from wartable.games.vikings import VIKINGS
from wartable.games.vikings.bot.fights import fights
from wartable.games.vikings.box import england
from wartable.games.vikings.strategy import DECISIONS

CITIES = [name for name, land in england().box.shires.items() if land.city]
NORTH = ("Durham", "Carlisle", "York", "Manchester", "Chester", "Lincoln", "Leicester", "Lichfield")
LAST_TURN = {"round": 7, "before": ["housecarl", "thegn", "berserker"]}


def england_with(shires, garrison="1H 2T"):
    return {**dict.fromkeys(CITIES, garrison), **shires}


def hint(scene):
    action, reason = advice(scene.game, scene.seat, VIKINGS.strategist, Random(1))
    return action, wording(scene.game).text(*reason)


def marches(scene, name):
    """Where the bot sends armies, and how many units, until a die is to be rolled or its turn is over."""
    bot, play, sent = wartable.bot(name, 1), play_of(scene.game), []
    turn = play.state.active
    while not play.result and not play.request and play.state.active == turn and play.state.card:
        action = bot.choose(scene.game, scene.seat)
        if type(action).__name__ == "March":
            sent.append((NAMES[action.shire], action.amount))
        scene.game.apply(scene.seat, action)
    return sent


def test_the_odds_of_a_duel_are_exact():
    # The Thegn hits or flees with 1/3 each; then the Norseman hits with 1/2 and flees with 1/6.
    end = fights(england()).outcome((0, 1), (0, 1), "english")
    assert end.chance == pytest.approx(9 / 16) and end.overrun == pytest.approx(1 / 2)
    assert end.fled == pytest.approx((1 / 16, 3 / 8))


def test_the_odds_agree_with_battles_under_the_rules():
    scene, ends = battle("2B 4N 1H 2T", "York", fyrd=["fyrd-09"]), []
    play = play_of(scene.game)
    for seed in range(200):
        random, twin = Random(seed), play.copy()
        while twin.state.report is None:
            twin.chance.supplied = (
                (twin.request.seat, tuple(random.choices(range(1, 7), k=twin.request.count))),
            )
            twin.proceed()
        ends.append(twin.state.report)
    expected = fights(england()).outcome((2, 4), (1, 2), "english", fyrd=3)
    won = [end for end in ends if end.winner == "vikings"]
    assert len(won) / len(ends) == pytest.approx(expected.chance, abs=0.07)
    left = sum(units for end in won for _, _, units in end.survivors) / len(won)
    assert left == pytest.approx(sum(expected.vikings), abs=0.3)


def test_normal_is_frozen():
    game, bot, choices = wartable.new_game("vikings", 2, 3, {"max_rounds": 2}), wartable.bot("normal", 3), []
    while seats := game.to_act():
        choices.append(bot.choose(game, seats[0]))
        game.apply(seats[0], choices[-1])
    assert (len(choices), sha256(repr(choices).encode()).hexdigest()[:12]) == (131, "138098862f16")


def test_easy_forgets_the_fyrd_and_attacks_a_city_with_too_few():
    def scene():
        return moving(england_with({"Ripon": "2N", "York": "1T"}))

    assert marches(scene(), "easy") == [("York", 2)]
    assert ("York", 2) not in marches(scene(), "hard")


def test_hard_drops_a_garrison_in_each_city_of_a_chain():
    empty = ("Lincoln", "Leicester", "Lichfield")
    shires = england_with({**held(*NORTH[:5], "Elmham"), "Flixborough": "3N", **dict.fromkeys(empty, "")})
    scene = moving(shires, leaders={"ivar": "Flixborough"}, **LAST_TURN)
    assert [units for _, units in marches(scene, "hard")][:3] == [3, 2, 1]
    assert scene.game.result.winners == (0,)


def test_hard_joins_armies_that_are_each_too_weak():
    shires = {"Lincoln": "2B 4N", "Louth": "2H 3T", "Partney": "5T"}
    last = {"round": 7, "before": ["berserker", "norsemen", "housecarl"]}
    scene = moving(
        {**held(*NORTH[:5], "Elmham", "Thetford", "Exeter"), **shires}, "thegn", "thegn-07", **last
    )
    assert hint(scene)[1].startswith("Attacks Lincoln together with the units from")
    assert marches(scene, "hard") == [("Lincoln", 5), ("Lincoln", 5)]


def test_hard_leaves_the_easy_city_to_a_small_army_when_it_needs_two():
    shires = {
        **held(*NORTH[:6], "Hereford", "London"),
        "Lichfield": "2B",
        "Leicester": "3B",
        "Oxford": "2H 12T",
        "Selsey": "5T",
    }
    scene = moving(shires, "thegn", "thegn-05", round=7, before=["berserker", "norsemen", "housecarl"])
    assert len({city for city, _ in marches(scene, "hard")}) == 2


@pytest.mark.parametrize(("cities", "signs"), [(11, True), (5, False)])
def test_hard_signs_the_treaty_that_its_ally_has_left_to_it_only_to_win(cities, signs):
    scene = Scene(
        england_with(held(*CITIES[:cities])),
        {"norsemen": "norsemen-01"},
        players=4,
        treaties=["berserker-01"],
        stage="card",
        **{**LAST_TURN, "round": 5},
    )
    action, reason = hint(scene)
    assert (action.card == "norsemen-01") == signs == ("second Treaty" in reason)


def test_hard_leaves_a_leader_a_unit_of_the_ally_who_moves_next():
    scene = moving(england_with({"York": "6B 3N"}), "berserker", leaders={"ivar": "York"}, players=4)
    marches(scene, "hard")
    assert scene.where("ivar") != "York" and "N" in scene.at(scene.where("ivar"))


def test_hard_goes_for_the_last_church_and_normal_does_not():
    def scene():
        shires = england_with({"Warwick": "3B 8N", "Leicester": "1T", "Hereford": "2H 3T"})
        return moving(shires, round=3, on=["churches"], modules={"churches": {"standing": ["Hereford"]}})

    assert hint(scene())[1].endswith("to plunder its Church: 1 is left.")
    assert marches(scene(), "hard")[0][0] == "Hereford" != marches(scene(), "normal")[0][0]


def test_hard_marches_for_its_legend_and_normal_does_not():
    def scene():
        quests = [{"card": "high-seat", "leader": "ivar"}]
        shires = england_with({**held(*NORTH), "Oxford": "1T", "Warwick": "3B 7N"})
        legends = {"on": ["legends"], "modules": {"legends": {"quests": quests}}}
        return moving(
            shires, leaders={"ivar": "Warwick"}, box="cards.norsemen-02.moves = 2", **legends, **LAST_TURN
        )

    assert marches(scene(), "hard")[0][0] == "Winchester" != marches(scene(), "normal")[0][0]


def test_hard_retreats_from_a_lost_battle():
    scene = battle("4B 9N 2T", others={"York": "2T"}, orders=()).roll("CC")
    action, reason = hint(scene)
    assert action.shire == AT["York"] and reason.startswith("Saves a unit by a retreat to York")


def test_every_prompt_has_a_hint():
    stages = {step.stage for step in rules_for(VIKINGS, 2, {"modules": "all"}).steps.values()}
    asked = {stage.name for stage in stages if isinstance(stage, Ask)}
    assert asked - set(DECISIONS) == {key[8:] for key in VIKINGS.words() if key.startswith("hint.at.")}


@pytest.mark.parametrize(
    ("players", "options"),
    [(4, {"modules": "all", "advanced": True, "max_rounds": 2}), (3, {"alone": "english", "max_rounds": 1})],
)
def test_hard_plays_legally_and_gives_its_reasons_in_words(players, options):
    game, random = wartable.new_game("vikings", players, 2, options), Random(2)
    while seats := game.to_act():
        action, reason = advice(game, seats[0], VIKINGS.strategist, random)
        assert reason.key.startswith("hint.") and wording(game).text(*reason).endswith(".")
        game.apply(seats[0], action)


def test_easy_plays_all_modules_to_the_end_and_beats_random_play():
    game = wartable.new_game("vikings", 2, 5, {"modules": "all"})
    play_out(game, [wartable.bot("random", 5), wartable.bot("easy", 5)])
    assert game.result.winners == (1,)
