from hashlib import sha256
from random import Random

import pytest

import wartable
from tests.riskape.cases import CASES
from tests.riskape.helpers import act, at, campaign, stage
from wartable.bots import advice
from wartable.core.actions import Done
from wartable.core.game import play_of, wording
from wartable.games.riskape import RISKAPE
from wartable.games.riskape.strategist import JUDGES, PLAIN_REASONS


def chosen(game, name, seed=1):
    return wartable.bot(name, seed).choose(game, game.to_act()[0])


def hint(game, seat, seed=1):
    action, (key, values) = advice(game, seat, RISKAPE.strategist, Random(seed))
    assert key.startswith("hint.") and key != "hint.usual"
    return action, wording(game).text(key, values)


def test_normal_plays_as_it_did_when_hard_was_tuned_against_it():
    game, choices = wartable.new_game("riskape", 4, 1, {"max_rounds": 2}), []
    bot = wartable.bot("normal", 1)
    while seats := game.to_act():
        choices.append(bot.choose(game, seats[0]))
        game.apply(seats[0], choices[-1])
    assert (len(choices), sha256(repr(choices).encode()).hexdigest()[:12]) == (38, "2df921707564")


def test_hard_finds_a_long_march_to_the_last_homeland_and_normal_does_not():
    held = {"Nastralund": (0, 30), "Marr Swamp": (1, 1), "Bleakewoode": (1, 34)}
    game = campaign(held, generals=("Jandar", "Marr"), supply="none")
    action, reason = hint(game, 0)
    assert action.target in (at("Trollsford Swamps"), at("Ostrivick"), at("Thaelenk Tundra"), at("Anund"))
    assert "can win the game this turn" in reason
    assert chosen(game, "normal") == Done()


def test_hard_keeps_its_army_home_beside_a_large_rival():
    game = campaign({"Nastralund": (0, 20), "Anund": (1, 24)}, generals=("Jandar", "Vydar"), supply="none")
    while play_of(game).state.turn == 0:
        game.apply(0, chosen(game, "hard"))
    assert play_of(game).state.armies[at("Nastralund")] >= 14


def test_easy_splits_its_new_tokens():
    game = campaign({"Elswin": (0, 5), "Ekstrom": (0, 1)}, supply="none", stage="summon")
    assert chosen(game, "easy").amount < play_of(game).state.reserve == chosen(game, "normal").amount


def test_easy_marches_out_and_leaves_its_homeland_open():
    game = campaign({"Nastralund": (0, 20), "Anund": (1, 24)}, generals=("Jandar", "Vydar"), supply="none")
    while play_of(game).state.turn == 0:
        game.apply(0, chosen(game, "easy"))
    assert play_of(game).state.armies[at("Nastralund")] < 10


def test_a_hint_inside_a_battle_is_the_battles_own():
    game = campaign({"Anund": (0, 8)}, supply="none")
    act(game, "attack", source="Anund", target="Bleakewoode", amount=1)
    reasons = set()
    while not play_of(game).state.battles:
        action, reason = hint(game, seat := game.to_act()[0])
        reasons.add(reason)
        game.apply(seat, action)
    assert stage(game) != "hex-battle"
    assert any("% chance" in reason for reason in reasons) and any("attack" in reason for reason in reasons)


def test_every_stage_of_ours_has_its_own_reason():
    rules = play_of(wartable.new_game("riskape", CASES[1][0], 1, CASES[1][1])).rules
    asked = {step.stage.name for step in rules.steps.values() if hasattr(step.stage, "choices")}
    assert asked == {*JUDGES, *PLAIN_REASONS}
    assert {f"hint.{name}" for name in PLAIN_REASONS} <= RISKAPE.words().keys()


@pytest.mark.parametrize(("players", "options"), [CASES[0], CASES[6], (8, {"max_rounds": 1})])
def test_hard_and_easy_play_the_variants_legally(players, options):
    game, easy = wartable.new_game("riskape", players, 2, options), wartable.bot("easy", 2)
    while seats := game.to_act():
        cheap = seats[0] % 2 or play_of(game).guest
        game.apply(seats[0], easy.choose(game, seats[0]) if cheap else hint(game, seats[0])[0])
    assert game.result and any(event["key"] == "event.conquered" for event in game.events(None))
