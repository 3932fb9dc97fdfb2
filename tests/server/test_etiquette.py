"""Take-backs, seats that change hands, and what the table tells of them."""

import contextlib

import pytest

import wartable
from tests.positions import first, skirmish
from wartable.server import etiquette, history, presentation, votes
from wartable.server import table as table_module
from wartable.server.clock import ClockRules
from wartable.server.opening import exported, seated
from wartable.server.seating import Player, Seating, TakeBack
from wartable.server.store import Line, Store
from wartable.server.table import Notice, Table

FRIEND = Player(invited=True)


@pytest.fixture
def store():
    with contextlib.closing(Store(":memory:")) as opened:
        yield opened


@pytest.fixture
def table(store):
    return seated(store, skirmish("reinforce", reserve=5), Seating((FRIEND,) * 3)).table


def place_one(table):
    table.act(0, table.prompt_id(0), first(table.game, "reinforce").replace(amount=1))


def ask_back(table):
    votes.ask_to_take_back(table, 0, table.prompt_id(0))


def notes(table):
    return [line.text for line in table.chat if line.seat is None]


def bot_moves(table):
    etiquette.hand_over(table, 0, "normal")
    place_one(table)


@pytest.mark.parametrize(
    "meanwhile",
    [place_one, bot_moves, lambda table: table.undo(0, table.prompt_id(0)), lambda table: table.resign(2)],
    ids=["move", "bot's move", "undo", "resignation"],
)
def test_a_request_to_go_back_lapses_when_it_would_undo_something_else(table, meanwhile):
    place_one(table)
    place_one(table)
    ask_back(table)
    meanwhile(table)
    assert table.seating.motion is None
    assert notes(table)[-1] == "The game has gone on, and the move stands."


def test_a_take_back_goes_through_when_the_last_to_answer_leaves_his_seat_to_a_bot(table):
    place_one(table)
    ask_back(table)
    votes.answer(table, TakeBack, 1, True)
    etiquette.hand_over(table, 2, "normal")
    assert (table.seating.motion, table.game.view(0)["reserve"]) == (None, 5)


def test_a_player_who_has_resigned_cannot_refuse_a_take_back(table):
    table.resign(2)
    place_one(table)
    ask_back(table)
    with pytest.raises(ValueError, match="only those who are playing"):
        votes.answer(table, TakeBack, 2, False)


def test_standing_orders_given_since_outlive_a_take_back(store, table):
    place_one(table)
    table.set_orders(1, ["defend-with-all"])
    ask_back(table)
    for seat in (1, 2):
        votes.answer(table, TakeBack, seat, True)
    game = Table.load(store, table.id).game
    assert (game.view(0)["reserve"], game.orders(1)["defend-with-all"]) == (5, True)


def test_an_export_holds_no_other_seats_standing_orders(table):
    for seat in range(3):
        table.set_orders(seat, ["defend-with-all"])
    data = exported(table, 1)
    assert [wartable.loads(data).orders(seat)["defend-with-all"] for seat in range(3)] == [False, True, False]
    assert data.count(b"defend-with-all") == 2  # in the snapshot, and in the log's first patch
    assert table.game.orders(0)["defend-with-all"]


def test_friends_are_told_that_a_game_which_began_at_one_screen_may_have_been_exported(store, table):
    etiquette.invite(table, 1)
    assert not table.seating.imported
    late = seated(store, skirmish(), Seating((Player(),) * 3)).table
    etiquette.invite(late, 1)
    assert late.seating.imported
    assert "may know its secrets and its dice" in notes(late)[0]


def test_the_chat_tells_of_the_spectators_link_and_of_a_host_who_looks_into_a_bots_seat(store):
    table = seated(store, skirmish(), Seating((Player(), FRIEND, Player(bot="normal")))).table
    etiquette.invite(table, None)
    etiquette.revoke(table, None)
    etiquette.hand_over(table, 2, None, by_host=True)
    etiquette.hand_over(table, 1, "easy", by_host=True)
    assert notes(table) == [
        "The host makes a new link for spectators.",
        "The host revokes the spectators' link.",
        "The seat of Green is now played at the host's screen.",
        "The host gives the seat of Blue to a bot.",
    ]


@pytest.mark.parametrize("change_hands", [etiquette.invite, etiquette.seat_at_host])
def test_private_lines_do_not_pass_to_whoever_gets_the_seat(table, change_hands):
    etiquette.chat(table, 0, "for all", None)
    etiquette.chat(table, 0, "the host is next", [1])
    change_hands(table, 1)
    etiquette.chat(table, 0, "welcome", [1])
    read = [[line.text for line in presentation.chat(table, seat, 0) if line.seat == 0] for seat in (0, 1)]
    assert read == [["for all", "the host is next", "welcome"], ["for all", "welcome"]]


def test_the_tables_notes_have_a_limit_and_a_request_that_changes_nothing_makes_none(table, monkeypatch):
    monkeypatch.setattr(table_module, "MAX_NOTED_LINES", 4)
    etiquette.set_clock(table, ClockRules(60))
    etiquette.pause_clock(table, False, 0)
    etiquette.hand_over(table, 0, None)
    assert len(table.chat) == 1
    for paused in (True, False) * 3:
        etiquette.pause_clock(table, paused, 0)
    assert notes(table)[3:] == ["The table's notes end here."]


def test_a_paused_clock_that_is_set_anew_stays_paused(table):
    etiquette.set_clock(table, ClockRules(60))
    etiquette.pause_clock(table, True, 0)
    etiquette.set_clock(table, ClockRules(600))
    assert table.alarm() is None


def test_what_a_bot_did_in_a_persons_place_is_among_what_he_missed(store, table):
    place_one(table)
    left = len(table.game.events(0))
    bot_moves(table)
    place_one(table)
    etiquette.hand_over(table, 0, None)
    assert history.last_acted(Table.load(store, table.id), 0) == left < len(table.game.events(0))
    place_one(table)
    assert history.last_acted(table, 0) == len(table.game.events(0))


def test_an_offer_to_a_seat_that_is_waited_for_already_gives_a_notice(store):
    game, bot = wartable.new_game("oil", 3, 1, {"setup": "random"}), wartable.bot("random", 1)
    while game.view(None)["stage"] != "food-trades":
        game.apply(game.to_act()[0], bot.choose(game, game.to_act()[0]))
    table = seated(store, game, Seating((FRIEND,) * 3)).table
    offer = first(game, "offer")
    table.act(0, table.prompt_id(0), offer)
    assert table.notices == [Notice(offer.to[0], "offer")]


def test_a_stored_note_whose_message_is_gone_keeps_its_text(table):
    table.chat.append(Line(None, "As it was.", 0, note=("note.since-renamed", {})))
    assert presentation.chat(table, 0, 0)[-1] == Line(None, "As it was.", 0)
