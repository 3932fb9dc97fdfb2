"""Heroscape Dice, and the odds that the client shows."""

from collections import Counter

import pytest

from tests.riskape.helpers import act, at, campaign, holding, offered, refused, roll, stage, throw
from wartable.core.chance import Chance
from wartable.core.game import play_of
from wartable.core.legality import perform
from wartable.games.riskape import RISKAPE
from wartable.territory.actions import Attack
from wartable.territory.dice import Dice
from wartable.territory.odds import battle_odds

SKULL, SHIELD, BLANK = 1, 4, 6
WAR = ("Aunstrom", "Elswin")


def war(attackers, defenders, lands=None, owner=1, variants="", options=None, **position):
    lands = {"Aunstrom": (0, attackers), "Elswin": (owner, defenders), **(lands or {})}
    return campaign(lands, options={"variants": f"heroscape_dice,{variants}", **(options or {})}, **position)


def tokens(game):
    return tuple(holding(game, name)[1] for name in WAR)


@pytest.mark.rule("RS-51")
def test_each_side_throws_up_to_three_symbol_dice():
    assert refused(war(3, 5), "attack", source="Aunstrom", target="Elswin", amount=3) == "RS-11"
    game = war(4, 5)
    throw(game, *WAR, [1, 2, 3], [4, 5, 6])
    assert tokens(game) == (4, 4)


@pytest.mark.rule("RS-X6", "RS-52")
def test_utgar_attacks_elswin_as_in_the_rulebook():
    game = war(4, 2)
    throw(game, *WAR, [SKULL] * 3, [SKULL, SHIELD])
    assert tokens(game) == (3, 1)
    throw(game, *WAR, [SKULL, SHIELD], [SKULL])
    assert refused(game, "keep", dice=["blank"]) == "RS-52"
    careful = game.copy()
    act(careful, "keep", dice=["shield"])
    assert tokens(careful) == (3, 1)
    act(game, "keep", dice=["skull"])
    assert (holding(game, "Aunstrom"), holding(game, "Elswin")) == ((0, 1), (0, 1))


@pytest.mark.rule("RS-52")
@pytest.mark.parametrize(("attack", "left"), [(SKULL, (5, 3)), (BLANK, (4, 3))])
def test_neutrals_keep_the_dice_that_cost_them_least_then_the_attacker_most(attack, left):
    game = war(5, 3, owner=None)
    throw(game, *WAR, [attack], [SKULL, SHIELD, BLANK])
    assert tokens(game) == left


@pytest.mark.rule("RS-53")
def test_as_many_move_in_as_fought():
    game = war(9, 2)
    throw(game, *WAR, [SKULL] * 3, [SKULL, BLANK])
    assert game.amounts(0, offered(game, "advance")[0]) == range(3, 8)


@pytest.mark.rule("RS-54")
def test_a_last_token_moves_in_only_with_the_turns_fortify_move():
    game = war(2, 1, {"Trollsford Swamps": (0, 4)})
    throw(game, *WAR, [SKULL], [SKULL])
    assert refused(game, "fortify", source="Trollsford Swamps", target="Nastralund", amount=3) == "RS-54"
    act(game, "fortify", source="Trollsford Swamps", target="Aunstrom", amount=3)
    assert (holding(game, "Aunstrom"), holding(game, "Elswin")) == ((0, 3), (0, 1))
    act(game, "done")
    assert game.to_act() == (1,)


@pytest.mark.rule("RS-54")
def test_otherwise_the_territory_is_empty_and_taken_without_dice():
    game = war(2, 1, {"Lindesfarme": (0, 2)})
    throw(game, *WAR, [SKULL], [SKULL])
    assert (holding(game, "Elswin"), stage(game)) == ((-1, 0), "attack")
    act(game, "attack", source="Lindesfarme", target="Elswin", amount=1)
    assert holding(game, "Elswin") == (0, 1)


@pytest.mark.rule("RS-55")
def test_with_a_treasure_or_a_leader_blanks_are_skulls_in_attack_and_shields_in_defence():
    game = war(
        5,
        5,
        variants="exploration,commanders",
        glyphs={"heroic_rune": "Aunstrom"},
        leaders={"Crixus": "Elswin"},
    )
    act(game, "attack", source="Aunstrom", target="Elswin", amount=3)
    refused(game, "supply", values=[8])
    roll(game, [BLANK] * 3, [BLANK, BLANK, SKULL])
    assert tokens(game) == (4, 4)


@pytest.mark.rule("RS-55")
def test_valkyrie_dice_show_the_generals_symbol_and_count_as_blanks():
    game = war(5, 5, options={"valkyrie_dice": True})
    throw(game, *WAR, [BLANK] * 3, [BLANK] * 3)
    thrown = game.events(None)[-2]["values"]
    assert (thrown["attack"], thrown["defence"], tokens(game)) == (
        ["blank:Jandar"] * 3,
        ["blank:Utgar"] * 3,
        (5, 5),
    )


def chance_shown(game):
    return RISKAPE.preview(play_of(game), 0, Attack(*map(at, WAR), 3, until=1))["conquest"]["chance"]


def test_the_odds_of_plain_dice_are_those_of_risk():
    game = campaign({"Aunstrom": (0, 13), "Elswin": (1, 9)})
    assert chance_shown(game) == pytest.approx(battle_odds(12, 9, Dice(3, 2)).p_win)


@pytest.mark.parametrize(("dice", "bearer"), [("", "Aunstrom"), ("heroscape_dice", "Elswin")])
def test_the_odds_shown_with_a_treasure_and_a_commander_are_those_of_play(dice, bearer):
    """Where both sides' blanks count, their losses are always equal, and the end would be certain."""
    variants = f"exploration,commanders,{dice}"
    pieces = {"glyphs": {"heroic_rune": bearer}, "leaders": {"Crixus": "Elswin"}}
    game = campaign(
        {"Aunstrom": (0, 7), "Elswin": (1, 3)}, options={"variants": variants}, supply="none", **pieces
    )
    for seat in (0, 1):
        game.set_orders(seat, ["defend-with-all", "keep-safest-dice"])
    held, attack = Counter(), Attack(*map(at, WAR), 3, until=1)
    for seed in range(1500):
        trial = play_of(game).copy()
        trial.chance = Chance.seeded(seed)
        perform(trial, 0, attack)
        held[trial.state.owners[attack.target] == 1] += 1
    assert 0.1 < chance_shown(game) < 0.95
    assert chance_shown(game) == pytest.approx(held[False] / held.total(), abs=0.035)
