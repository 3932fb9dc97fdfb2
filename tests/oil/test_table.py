"""What a table keeps secret, forbids and reports in Oil & Politics."""

import json

import pytest

import wartable
from tests.oil.scenes import Scene, alliance, term
from wartable.core.game import play_of, wording
from wartable.core.legality import label
from wartable.core.registry import game_type
from wartable.server.etiquette import chat
from wartable.server.opening import NewTable, exported, new_table, seated
from wartable.server.seating import Player, Seating
from wartable.server.store import Store

OIL = game_type("oil")


def table_of(scene):
    return seated(Store(":memory:"), scene.game, Seating((Player(),) * 4)).table


def numbers_in(save):
    found = set()
    json.loads(save, parse_int=found.add)
    return found


@pytest.mark.rule("OP-4", "OP-17")
def test_an_export_shows_concealed_trades_and_foreign_stocks_only_when_the_game_is_over():
    scene = Scene(stage=2, food=[7771, 0, 0, 99], oil=[0, 6662, 9, 9])
    terms = term(0, 1, "food", 5544), term(1, 0, "oil", 8889, "promised")
    table = table_of(scene.deal(0, "trade", [1], *terms, concealed=True))
    secrets = {"7771", "6662", "5544", "8889", "2227"}
    for onlooker in (2, None):
        save = exported(table, onlooker)
        assert not numbers_in(save) & secrets
        assert b"deal.trade" not in save and b"event.offered" not in save
    assert numbers_in(exported(table, 0)) & secrets == {"5544", "8889", "2227"}
    scene.deal(0, "end", [])
    assert numbers_in(exported(table, 2)) >= secrets


@pytest.mark.rule("OP-17")
def test_an_onlooker_cannot_tell_who_made_an_offer_nor_what_became_of_it():
    def seen(sender, reply):
        scene = Scene(stage=2).do(1, "done")
        scene.offer(sender, "trade", [1], term(sender, 1, "oil", 1 + sender), concealed=True)
        during = scene.game.view(3)
        scene.answer(1, reply)
        return during, scene.game.view(3), scene.game.events(3), scene.game.sample(3, 0).dumps()

    assert seen(0, "accept") == seen(2, "accept") == seen(0, "decline")


@pytest.mark.rule("OP-67")
def test_the_tables_chat_is_silent_while_an_icbm_flies():
    scene = Scene(icbms=[["Japan", 0, 1], ["New Guinea", 1, 1]])
    table = table_of(scene.do(0, "launch", source="Japan", target="New Guinea"))
    with pytest.raises(wartable.IllegalAction, check=lambda refusal: refusal.rule == "OP-67"):
        chat(table, 2, "Wait!", None)
    table.act(1, table.prompt_id(1), {"type": "done"})
    chat(table, 2, "Too late.", None)
    assert len(table.chat) == 1


def test_allies_are_a_team():
    play = play_of(Scene(treaties=[alliance(0, 2)]).game)
    assert [OIL.teammates(play, seat) for seat in range(3)] == [(2,), (), (0,)]


@pytest.mark.parametrize(("oil", "rolls", "expected"), [(9, (6, 1), 15 / 36), (0, (6,), 5 / 6)])
def test_luck_is_measured_against_a_defence_with_or_without_oil(oil, rolls, expected):
    scene = Scene({"Ukraine": [0, 2]}, oil=[9, 0, 0, oil]).attack("Ukraine", "Ural").roll(*rolls)
    assert table_of(scene).luck == pytest.approx([1 - expected, 0, 0, expected - 1])


@pytest.mark.parametrize("key", ["event.throw", "event.throw-dry"])
def test_the_luck_of_a_damaged_throw_is_refused_rather_than_counted(key):
    with pytest.raises(ValueError, match="too many dice"):
        OIL.luck(key, {"seat": 0, "defender": 1, "attack": [6] * 4, "defence": [1], "lost": 0, "killed": 1})


def test_a_table_by_post_starts_dealt_at_the_first_visit_and_bots_keep_their_own_judgement():
    asked = NewTable("oil", [Player(), Player(bot="normal")], dict(OIL.post_options), by_post=True)
    game = new_table(Store(":memory:"), asked).table.game
    assert (game.round, game.view(0)["stage"]) == (1, "orders")
    given = [{name for name, is_given in game.orders(seat).items() if is_given} for seat in range(2)]
    assert given[0] >= {"pay-oil", "refuse-claims"} and given[1] == {"split-evenly", "skip-talks"}


def test_a_move_names_the_armies_owner_only_if_that_is_an_ally():
    held = {"Ukraine": [0, 3], "Ural": [1, 3]}
    game = Scene(held, stage="move", treaties=[alliance(0, 1)]).game
    words = wording(game, ["Red", "Blue", "Green", "Yellow"])
    labels = {words.text(*label(play_of(game), 0, action)) for action in game.legal_actions(0)}
    assert {"Move from Ukraine to Ural", "Move Blue's armies from Ural to Ukraine"} <= labels
