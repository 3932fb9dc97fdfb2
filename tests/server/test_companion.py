"""A table for a group with its own box: real dice, and corrections."""

import contextlib
from random import Random

import pytest
from playwright.sync_api import expect

import wartable
from tests.positions import first, skirmish
from tests.screens import PHONE, audit
from tests.serving import said
from wartable.cli.commands import run
from wartable.core.game import patched_log, play_of, wording
from wartable.core.verification import verify
from wartable.server import companion, etiquette, thinkers, votes
from wartable.server.opening import NewTable, new_table, seated
from wartable.server.seating import Correction, Player, Seating, TakeBack
from wartable.server.store import Store
from wartable.server.table import Notice, Table

FRIEND = Player(invited=True)
MORE = {"riskape": {"variants": "heroscape_dice"}}


@pytest.fixture
def store():
    with contextlib.closing(Store(":memory:")) as opened:
        yield opened


def real_table(store, *players):
    return seated(store, skirmish(supply="dice"), Seating(players)).table


def own_territory(table):
    return table.game.view(None)["owners"].index(0)


def told(table):
    words = wording(table.game, [player.name for player in table.seating.players])
    return [words.text(event["key"], event["values"]) for event in table.game.events(None)]


def play_with_corrections(table, random):
    """Returns how many corrections were made, once there have been enough of them and of rolls."""
    rolls = made = 0
    while rolls < 8 or made < 6:
        seat = table.game.to_act()[0]
        if roll := companion.roll(table, seat):
            assert all(len(die["faces"]) in (0, roll["sides"]) for die in roll["dice"])
            faces = [random.randint(1, roll["sides"]) for _ in roll["dice"]]
            table.game.apply(seat, {"type": "supply", "values": faces})
            rolls += 1
            continue
        before = table.game.view(None)
        try:
            if random.random() < 0.5:
                thing = random.choice(companion.things(table)["things"])
                figure = random.choice(thing["figures"])
                value = random.choice(
                    [figure["least"], random.randint(figure["least"], min(figure["most"], 200))]
                )
                votes.propose_correction(
                    table, thing["id"], {figure["name"]: value}, range(table.game.players)
                )
                made += 1
                continue
        except wartable.IllegalAction as refusal:
            assert str(refusal)
            assert table.game.view(None) == before
        table.game.apply(seat, thinkers.think(thinkers.problem(table.game, seat), seat, "normal"))
    return made


@pytest.mark.parametrize("game_id", wartable.games())
def test_a_game_goes_on_through_real_dice_and_any_corrections_and_its_save_holds_them(
    store, game_id, monkeypatch
):
    monkeypatch.setattr(thinkers.secrets, "randbits", lambda bits: 1)
    kind = play_of(wartable.new_game(game_id, 2)).rules.type
    game = wartable.new_game(game_id, 2, 4, {**kind.quick_options, **MORE.get(game_id, {})}, supply="dice")
    table = seated(store, game, Seating((Player(), Player()))).table
    made = play_with_corrections(table, Random(1))
    assert told(table).count("All agree, and the host corrects the position.") == made
    loaded = wartable.loads(table.game.dumps())
    assert loaded.view(0) == table.game.view(0)
    assert verify(play_of(loaded), patched_log(loaded)).faults == []


def test_vikings_dice_are_told_apart_by_faction_and_show_their_own_symbols(store):
    game = wartable.new_game("vikings", 2, 1, {"setup": "quick", "modules": "runes"}, supply="dice")
    table, bot, seen = seated(store, game, Seating((Player(), Player()))).table, wartable.bot("easy", 1), {}
    while not {"Thegn", None} <= seen.keys():
        seat = game.to_act()[0]
        if roll := companion.roll(table, seat):
            seen |= {die["name"]: set(die["faces"]) for die in roll["dice"]}
        casts = [action for action in game.legal_actions(seat) if action.to_json()["type"] == "cast"]
        game.apply(seat, casts[0] if casts else bot.choose(game, seat))
    assert seen["Thegn"] == {"Hit", "Command", "Flee"}
    assert seen[None] in ({"Rune", "Conversion"}, {"Faith", "Conversion", "Martyrdom"})


def test_a_correction_waits_for_everyone_and_the_log_tells_what_changed(store):
    table = real_table(store, Player(), FRIEND, FRIEND)
    land = own_territory(table)
    votes.propose_correction(table, land, {"owner": 1, "armies": 7}, at_hand=[0])
    assert table.notices == [Notice(1, "correction"), Notice(2, "correction")]
    votes.answer(table, Correction, 1, True)
    assert table.game.view(None)["owners"][land] == 0

    table = Table.load(store, table.id)
    votes.answer(table, Correction, 2, True)
    view, name = table.game.view(None), play_of(table.game).content.territories[land].name
    assert (view["owners"][land], view["armies"][land]) == (1, 7)
    assert told(table)[-3:] == [
        "All agree, and the host corrects the position.",
        f"{name} belongs to Blue, not to Red.",
        f"{name} holds 7 tanks, not 5.",
    ]
    assert not table.game.can_undo(0)


@pytest.mark.parametrize(
    ("ending", "note"),
    [
        (lambda table: votes.answer(table, Correction, 2, False), "Green refuses the correction."),
        (lambda table: votes.answer(table, Correction, None, False), "The host withdraws the correction."),
        (
            lambda table: table.act(0, table.prompt_id(0), first(table.game, "done")),
            "The game has gone on, and the correction lapses.",
        ),
    ],
)
def test_a_correction_lapses_at_a_refusal_or_a_move(store, ending, note):
    table = real_table(store, Player(), FRIEND, FRIEND)
    votes.propose_correction(table, own_territory(table), {"armies": 9}, at_hand=[0])
    ending(table)
    assert (table.seating.motion, table.chat[-1].text) == (None, note)
    assert table.game.view(None)["armies"][own_territory(table)] == 5


def test_one_motion_is_open_at_a_time_and_an_answer_to_another_does_not_count(store):
    table = real_table(store, Player(), FRIEND, FRIEND)
    with pytest.raises(ValueError, match="no correction is waiting"):
        votes.answer(table, Correction, 1, True)
    votes.propose_correction(table, own_territory(table), {"armies": 9}, at_hand=[0, 2])
    with pytest.raises(ValueError, match="another request is still waiting"):
        votes.propose_correction(table, own_territory(table), {"armies": 8}, at_hand=[0, 2])
    with pytest.raises(ValueError, match="nobody is asking to take a move back"):
        votes.answer(table, TakeBack, 1, True)
    assert (table.seating.motion.values, table.seating.motion.agreed) == ({"armies": 9}, (0, 2))


def test_a_correction_is_made_when_the_last_player_who_had_not_answered_leaves_his_seat_to_a_bot(store):
    table = real_table(store, Player(), FRIEND, Player(bot="easy"))
    votes.propose_correction(table, own_territory(table), {"armies": 9}, at_hand=[0])
    etiquette.hand_over(table, 1, "easy")
    assert table.game.view(None)["armies"][own_territory(table)] == 9


@pytest.mark.parametrize(
    ("thing", "values", "reason"),
    [
        (0, {}, "changes nothing"),
        (0, {"armies": 0}, "nothing that can be corrected"),
        (0, {"owner": 3}, "nothing that can be corrected"),
        (0, {"deck": 1}, "nothing that can be corrected"),
        (-1, {"armies": 2}, "nothing that can be corrected"),
    ],
)
def test_a_senseless_correction_is_refused(store, thing, values, reason):
    with pytest.raises(wartable.IllegalAction, match=reason):
        votes.propose_correction(real_table(store, *[Player()] * 3), thing, values, [0, 1, 2])


def test_a_correction_neither_interrupts_a_throw_nor_puts_a_player_out(store):
    table = real_table(store, *[Player()] * 3)
    green = [land for land, owner in enumerate(table.game.view(None)["owners"]) if owner == 2]
    for land in green[1:]:
        votes.propose_correction(table, land, {"owner": 1}, [0, 1, 2])
    with pytest.raises(wartable.IllegalAction, match="out of the game"):
        votes.propose_correction(table, green[0], {"owner": 1}, [0, 1, 2])
    table.act(0, table.prompt_id(0), first(table.game, "attack"))
    with pytest.raises(wartable.IllegalAction, match="at this step"):
        companion.things(table)


def test_verify_says_what_it_cannot_vouch_for(store, tmp_path, capsys):
    table = real_table(store, *[Player()] * 3)
    votes.propose_correction(table, own_territory(table), {"armies": 9}, [0, 1, 2])
    (tmp_path / "game.json").write_text(table.game.dumps(), encoding="utf-8")
    assert run(["verify", str(tmp_path / "game.json")]) == 0
    assert (
        "own dice, which cannot be checked.\nCorrections of the position by the host: 1."
        in capsys.readouterr().out
    )


def test_only_a_real_table_takes_corrections(store):
    for real in (True, False):
        table = new_table(store, NewTable("risiko", [Player()] * 3, companion=real)).table
        assert (companion.roll(table, 0) is not None) == real
    with pytest.raises(ValueError, match="only at a real table"):
        votes.propose_correction(table, 0, {"armies": 2}, [0, 1, 2])


def test_a_bot_gets_its_dice_rolled_and_only_the_host_may_correct(server):
    table, _, keys = server.share(skirmish(supply="dice"), [None, "normal", "normal"])
    with server.client(table, keys[0]) as client:
        client.ask("pace", pause=0)
        assert "only the host" in said(client.ask("correct", thing=0, values={"armies": 2})).lower()
        assert "only the host" in said(client.ask("correctable")).lower()
        client.act("attack")
        client.until(lambda state: state["roll"])
        client.act("supply", values=[6, 5, 4])
        client.until(lambda state: state["choices"] and not state["roll"])
    (throw,) = (event["values"] for event in client.events if event["key"] == "event.throw")
    assert throw["attack"] == [6, 5, 4]
    assert len(throw["defence"]) == 2


def test_dice_are_entered_on_each_device_and_all_agree_to_a_correction(new_page, server):
    game = skirmish(supply="dice")
    game.set_orders(1, ["defend-with-all"])
    attack = first(game, "attack")
    game.apply(0, attack)
    table = server.seat(game, [None, None, "easy"])
    with server.client(table) as client:
        keys = client.ask("invite", seat=1)["value"]
    host, blue = new_page(**PHONE), new_page(locale="it-IT")
    host.goto(f"/table/{table}#key={keys['host_key']}")
    blue.goto(f"/table/{table}#key={keys['key']}")

    for face in (2, 6, 3):
        host.locator(f'[data-face="{face}"]').tap()
    host.get_by_role("button", name="Wrong die").tap()
    expect(host.locator(".territory-board")).not_to_contain_class("distant")
    audit(host)
    host.locator('[data-face="1"]').tap()
    host.get_by_role("button", name="Enter this roll").tap()
    blue.locator("[data-face]").first.focus()
    for key in ("5", "4", "Enter"):
        blue.keyboard.press(key)
    expect(host.locator('[data-event="throw"]')).to_contain_text("Red loses 1, Blue loses 1")

    host.get_by_role("button", name="Table").click()
    host.get_by_role("button", name="Correct the position").click()
    host.get_by_label("What").select_option(str(attack.source))
    host.get_by_label("How many").fill("8")
    audit(host)
    host.get_by_role("button", name="Ask the others").click()
    expect(blue.locator(".strips")).to_contain_text("ha 8 carri armati, non 4")
    blue.get_by_role("button", name="Accetta").click()
    expect(host.locator('[data-event="corrected.armies"]')).to_contain_text("holds 8 tanks, not 4")
