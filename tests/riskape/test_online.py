"""What an online table asks of the game: a dealt set-up, orders for play by post, teams and luck."""

import pytest

import wartable
from tests.riskape.helpers import GENERALS, HOMES, act, campaign, places_of, stage, throw
from wartable.core.game import play_of
from wartable.core.verification import luck
from wartable.games.riskape import RISKAPE
from wartable.games.riskape.variants.good_vs_evil import CAMPS

UTGAR = "General Utgar"


def by_post(lands, utgar_in=HOMES["Utgar"]):
    leaders = {"General Jandar": HOMES["Jandar"], UTGAR: utgar_in}
    game = campaign(lands, options={"variants": "generals,heroscape_dice"}, leaders=leaders)
    for seat in range(game.players):
        game.set_orders(seat, (*RISKAPE.usual_orders, *RISKAPE.post_orders))
    return game


def people_waited_for(game):
    return [seat for seat in game.to_act() if not RISKAPE.stand_in(play_of(game), seat)]


def luck_in(game):
    return dict(luck(RISKAPE, [(event["key"], event["values"], None) for event in game.events(None)]))


@pytest.mark.rule("RS-2")
def test_by_post_generals_and_leaders_are_dealt_within_the_camps():
    options = {**RISKAPE.post_options, "variants": "two_generals,good_vs_evil,generals,commanders"}
    deals = set()
    for seed in range(8):
        view = wartable.new_game("riskape", 2, seed, options).view(None)
        assert (view["stage"], len(view["leaders"])) == ("place-tokens", 4)
        dealt = [set(player["generals"]) for player in view["players"]]
        assert {camp for camp in CAMPS for own in dealt if own <= set(CAMPS[camp])} == {"good", "evil"}
        deals.add(frozenset(dealt[0]))
    assert len(deals) > 3


def test_by_post_a_declared_battle_and_its_dice_wait_for_no_defender():
    game = by_post({"Aunstrom": (0, 9), "Elswin": (1, 9)})
    act(game, "declare", source="Aunstrom", target="Elswin")
    assert (stage(game), game.to_act()) == ("throw", (0,))
    game = by_post({"Aunstrom": (0, 2), "Elswin": (1, 9)})
    throw(game, "Aunstrom", "Elswin", [1], [1, 4, 6])
    assert (stage(game), game.to_act()) == ("attack", (0,))


def test_by_post_a_general_leaves_for_the_strongest_refuge():
    game = by_post({"Laur": (1, 0), "Aunstrom": (1, 9), "Elswin": (1, 1)}, utgar_in="Laur")
    act(game, "attack", source="Nastralund", target="Laur", amount=3)
    assert (places_of(game, "leaders")[UTGAR], game.to_act()) == ("Aunstrom", (0,))


def test_by_post_a_general_is_recalled_and_bots_fight_unless_a_player_opts_in():
    game = by_post({"Anund": (0, 6), "Barrenspur": (1, 1), "Volcarren": (1, 1)}, utgar_in="Volcarren")
    act(game, "attack", source="Anund", target="Bleakewoode", amount=1)
    assert (places_of(game, "leaders")[UTGAR], stage(game)) == ("Bleakewoode", "way")
    assert not people_waited_for(game)
    game.set_orders(1, [*RISKAPE.post_orders, "fight-this-battle-myself"])
    assert people_waited_for(game) == [1]


def test_teammates_are_the_others_of_the_team():
    def teammates(**options):
        return RISKAPE.teammates(play_of(campaign(generals=GENERALS[:6], options=options)), 1)

    assert (teammates(), teammates(teams="2v2v2"), teammates(teams="3v3")) == ([], [4], [3, 5])


def test_luck_counts_the_d8_and_leaves_neutrals_out():
    game = campaign({"Laur": (1, 1)})
    throw(game, "Nastralund", "Laur", [6], [1])
    assert luck_in(game) == pytest.approx({0: 21 / 36, 1: -21 / 36})
    game = campaign(
        {"Laur": (None, 1)}, options={"variants": "exploration"}, glyphs={"heroic_rune": "Nastralund"}
    )
    throw(game, "Nastralund", "Laur", [1], [1])
    assert luck_in(game) == pytest.approx({0: -27 / 48})


def test_luck_counts_skulls_that_no_shield_blocks():
    game = campaign({"Laur": (1, 1)}, options={"variants": "heroscape_dice", "valkyrie_dice": True})
    throw(game, "Nastralund", "Laur", [1], [6])
    assert luck_in(game) == pytest.approx({0: 2 / 3, 1: -1 / 3})


def test_luck_in_a_hex_battle_is_heroscapes_own():
    swipe = {"seat": 1, "faces": ["skull"], "sides": (4, 2)}
    assert luck(RISKAPE, [("event.hex.swipe", swipe, None)]) == {2: 0.5}
