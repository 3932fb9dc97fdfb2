"""Looking back: the timeline, the charts, playing on from a point, and the rematch."""

import json

import pytest
from playwright.sync_api import expect

import wartable
from tests.positions import first, played, skirmish
from tests.screens import PHONE, audit
from tests.server.pages import next_game
from wartable.cli.commands import run
from wartable.core import saves
from wartable.core.game import play_of
from wartable.core.registry import game_type
from wartable.core.standing import standing_of
from wartable.core.verification import verify
from wartable.hexgrid.grid import Grid
from wartable.hexgrid.standing import ground
from wartable.server import etiquette, history, opening, retrospect
from wartable.server.clock import ClockRules
from wartable.server.seating import Access, Player, Seating
from wartable.server.store import Store

GAMES = ("banners", "classic", "heroscape", "oil", "risiko", "riskape", "vikings")
HOST = Access(True, (0,))


@pytest.fixture(scope="module")
def store(tmp_path_factory):
    opened = Store(str(tmp_path_factory.mktemp("past") / "tables.db"))
    yield opened
    opened.close()


def advanced(game, actions):
    bot = wartable.bot("easy", 1)
    for _ in range(actions):
        if not game.result:
            game.apply(game.to_act()[0], bot.choose(game, game.to_act()[0]))
    return game


def finished(game):
    """All resign, the last seat first."""
    for seat in reversed(range(game.players)):
        if not game.result:
            game.resign(seat)
    return game


def at_table(store, game, players=None):
    players = players or (Player(), *[Player(bot="easy")] * (game.players - 1))
    return opening.seated(store, game, Seating(players)).table


def play_on(table, events, take=0, access=HOST, seat=0):
    return retrospect.play_on(table, access, retrospect.PlayOn(events, take, seat))


def first_view(table, seat, since):
    return json.loads(bytes(history.frames(table, seat, since)[0]["view"]))


def test_any_point_of_a_growing_game_is_found_as_it_was_seen(store, monkeypatch):
    monkeypatch.setattr(history, "LANDMARK_EVERY", 7)
    monkeypatch.setattr(history, "FRAMES_AT_ONCE", 2)
    table, seen = at_table(store, played(0)), {}
    for _ in range(60):
        count = len(table.game.events(1))
        seen.setdefault(count, table.game.view(1))
        assert first_view(table, 1, count) == seen[count]
        advanced(table.game, 1)
    assert len(seen) > 30
    assert all(first_view(table, 1, count) == seen[count] for count in reversed(seen))


def test_the_charts_end_at_the_present_figures_and_have_a_bounded_number_of_points(store, monkeypatch):
    monkeypatch.setattr(history, "CHART_POINTS", 20)
    table = at_table(store, played(150))
    charts, rows = history.charts(table, 0), table.game.view(0)["players"]
    assert 15 < len(charts["events"]) <= 21
    assert charts["events"][-1] == len(table.game.events(0))
    assert {name: points[-1] for name, points in charts["measures"].items()} == {
        "territories": [row["territories"] for row in rows],
        "tanks": [row["armies"] for row in rows],
        "luck": [round(surplus, 1) for surplus in table.luck],
    }


def test_secret_dealings_leave_no_trace_in_the_charts_of_others(store):
    quiet = wartable.new_game("oil", 3, 1, {"setup": "random"})
    while quiet.view(0)["stage"] != "food-trades":
        advanced(quiet, 1)
    busy = quiet.copy()
    terms = [{"giver": 1, "taker": 2, "good": "oil", "amount": 1}]
    offer = {"type": "offer", "kind": "trade", "to": [2], "terms": terms, "concealed": True}
    busy.apply(1, offer)
    busy.apply(2, {"type": "accept", "sender": 1, "offer": offer})
    tables = [at_table(store, game) for game in (quiet, busy)]
    assert history.charts(tables[0], 0) == history.charts(tables[1], 0)
    assert history.charts(tables[0], 1) != history.charts(tables[1], 1)


def test_ground_is_the_hexes_nearest_to_one_army_alone():
    row = Grid([(q, 0) for q in range(8)], [0] * 8)
    assert ground(row, [[0], [4], []]) == [2, 5, 0]
    assert ground(row, [[0, 7], [4]]) == [4, 3]


def test_vikings_allies_share_their_cities_and_count_their_own_units():
    game = wartable.new_game("vikings", 4, 1)
    view, content = game.view(None), play_of(game).content
    figures = standing_of(game_type("vikings")).figures(view, content)
    assert sorted(figures["cities"]) == [0, 0, len(content.cities), len(content.cities)]
    assert figures["units"][view["factions"]["thegn"]["seat"]] == sum(view["units"]["thegn"]) > 0


@pytest.mark.parametrize("game_id", GAMES)
def test_every_game_is_charted_and_plays_on_from_its_middle_with_new_dice(store, game_id):
    kind = game_type(game_id)
    game = advanced(wartable.new_game(game_id, kind.usual_players, 1, kind.quick_options), 45)
    count = len(game.events(0))
    table = at_table(store, finished(game))
    territory, strength, *_ = history.charts(table, 0)["measures"].values()
    assert all(
        max(point[seat] for point in chart) > 0
        for chart in (territory, strength)
        for seat in range(game.players)
    )

    fresh = play_on(table, count).table.game
    assert play_of(fresh).chance.key != play_of(game).chance.key
    then = history.frames(table, 0, count)[0]["figures"]
    assert standing_of(kind).figures(fresh.view(0), play_of(fresh).content).items() < then.items()
    verdict = verify(*saves.unpacked(saves.parsed(advanced(fresh, 10).dumps())))
    assert (verdict.faults, verdict.from_set_up, verdict.actions) == ([], False, 10)


def test_taking_a_bots_seat_gives_it_yours_and_a_guest_who_plays_on_invites_the_others(store):
    players = (Player("Ada"), Player(bot="easy"), Player(invited=True))
    table = at_table(store, finished(played(40)), players)
    opened = play_on(table, 30, take=1)
    assert opened.table.seating.players == (Player("Red", "easy"), Player("Ada"), Player("Green", None, True))
    opened = play_on(table, 30, take=2, access=Access(False, (2,)), seat=2)
    assert opened.table.seating.players == (
        Player("Ada", None, True),
        Player("Blue", "easy"),
        Player("Green"),
    )
    assert opened.seat_keys.keys() == {0}


def test_oils_agreed_time_does_not_run_between_a_game_and_its_continuation(store):
    game = wartable.new_game("oil", 3, 1, {"setup": "random", "minutes": 60})
    game.tell_time(1000)
    count = len(advanced(game, 30).events(0))
    fresh = play_on(at_table(store, finished(game)), count).table
    fresh.ring()
    assert fresh.game.view(0)["started"] > 1000
    assert "event.time-up" not in [event["key"] for event in fresh.game.events(0)]


def test_a_game_with_real_dice_goes_on_with_real_dice(store):
    game = skirmish(supply="dice")
    table = at_table(store, finished(game), (Player(),) * 3)
    fresh = play_on(table, 0).table.game
    fresh.apply(0, first(fresh, "attack"))
    assert play_of(advanced(fresh, 1)).request and play_of(retrospect.rematch(table).table.game).request


def test_a_rematch_keeps_the_options_the_dealt_board_the_clock_the_orders_and_the_invited_seats(store):
    players = [Player("Ada"), Player("Bo", invited=True), Player(bot="hard")]
    asked = opening.NewTable("risiko", players, {"board": "random"}, ClockRules(600), hints=False)
    old = opening.new_table(store, asked).table
    etiquette.pause_clock(old, True, 0)
    old.set_orders(1, [])
    finished(old.game)
    opened = retrospect.rematch(old)
    new = opened.table
    assert (new.game.options, play_of(new.game).content) == (old.game.options, play_of(old.game).content)
    assert (new.seating.players, opened.seat_keys) == (old.seating.players, {})
    assert (new.seating.clock.rules, new.seating.clock.paused, new.seating.hints) == (
        asked.clock,
        False,
        False,
    )
    assert [any(new.game.orders(seat).values()) for seat in range(3)] == [True, False, True]
    assert play_of(new.game).chance.key != play_of(old.game).chance.key
    assert verify(*saves.unpacked(saves.parsed(new.game.dumps()))).from_set_up


def test_everyone_hears_of_a_rematch_and_each_link_that_still_holds_opens_it(server):
    table, host_key, keys = server.share(played(40), [None] * 3)
    for seat in (2, 1):
        with server.client(table, keys[seat]) as player:
            player.ask("resign")
    with server.client(table, host_key) as host, server.client(table, keys[1]) as friend:
        host.ask("revoke", seat=2)
        friend.ask("hand-over", seat=1, bot="easy")
        new = server.http.post(f"/api/tables/{table}/rematch", json={"key": host_key}).json()
        friend.until(lambda state: state["rematch"] == new["id"])
        assert "rematch" in friend.chat[-1]["text"]
    again = server.http.post(f"/api/tables/{table}/rematch", json={"key": host_key})
    assert again.json() == {"error": "a rematch is already set up"}
    assert (new["host_key"], list(new["seat_keys"])) == (host_key, ["2"])
    for seat, key in {**keys, 2: new["seat_keys"]["2"]}.items():
        with server.client(new["id"], key) as player:
            assert (player.state["seats"], player.state["rematch"]) == ([seat], None)
    revoked = {"authorization": f"Bearer {keys[2]}"}
    assert server.http.get(f"/api/tables/{new['id']}/export", headers=revoked).status_code == 403


def test_what_would_show_secrets_or_is_no_position_is_refused(server):
    def refusal(table, route="play-on", **asked):
        asked = {"events": 20, "take": 0, **asked} if route == "play-on" else asked
        answer = server.http.post(f"/api/tables/{table}/{route}", json=asked)
        return f"{answer.status_code} {answer.json().get('error')}"

    table, host_key, keys = server.share(played(40), [None] * 3)
    mine = {"authorization": f"Bearer {keys[0]}"}
    assert (
        refusal(table, key=keys[0])
        == refusal(table, "rematch", key=host_key)
        == "400 the game is not over yet"
    )
    assert server.http.get(f"/api/tables/{table}/charts?seat=1", headers=mine).status_code == 403
    export = server.http.get(f"/api/tables/{table}/export?seat=0", headers=mine).content
    assert "view-only" in refusal(server.http.post("/api/imports", content=export).json()["id"])

    for seat in (2, 1):
        with server.client(table, keys[seat]) as player:
            player.ask("resign")
    last = {"key": keys[0], "seat": 0, "events": len(player.events)}
    assert refusal(table).startswith("403 this game needs your link")
    assert refusal(table, key=keys[0], seat=1) == "403 that seat is not yours"
    assert refusal(table, "rematch", key=keys[0]) == "403 only the host can do that"
    assert refusal(table, key=keys[0], take=3) == "400 there is no seat 3"
    assert "over at that point" in refusal(table, **last | {"events": 10**6})
    assert refusal(table, key=keys[0], events=-1).startswith("400")
    assert refusal(table, key=keys[0]) == "201 None"


def test_a_game_is_replayed_by_touch_and_keys_and_played_on_from_another_seat(
    new_page, server, tmp_path, capsys
):
    page, game = new_page(**PHONE, locale="it-IT"), finished(played(150))
    page.goto(f"/table/{server.seat(game, [None, 'easy', 'easy'])}")
    expect(page.locator(".ending figure")).to_have_count(3)
    expect(page.locator('.ending [data-measure="luck"] ul')).to_contain_text("\N{MINUS SIGN}")
    page.get_by_role("button", name="Rivedi", exact=True).press("Enter")
    timeline, rounds_logged = page.get_by_label("Linea del tempo"), page.locator('[data-event="round"]')
    expect(timeline).to_be_focused()
    page.get_by_role("button", name="Fortuna").tap()
    page.locator(".replay .chosen .plot").tap()
    assert int(timeline.input_value()) == pytest.approx(len(game.events(0)) / 2, rel=0.05)
    expect(page.locator(".replay .chosen li b").first).not_to_have_text("0")
    audit(page)
    page.get_by_role("button", name="Torna al presente").tap()
    expect(page.locator(".log li").last).to_contain_text("Vittoria")
    page.get_by_role("button", name="Rivedi", exact=True).tap()

    expect(timeline).to_be_focused()
    for key in ("Home", "PageUp", "PageUp", "PageUp", "PageDown"):
        page.keyboard.press(key)
    expect(page.locator(".caption")).to_contain_text("Round 2")
    page.keyboard.press("ArrowLeft")
    expect(page.locator(".round")).to_contain_text("Round 1")
    expect(rounds_logged).to_have_text(["Round 1"])
    page.keyboard.press("ArrowRight")
    expect(page.locator(".round")).to_contain_text("Round 2")
    expect(rounds_logged).to_have_text(["Round 1", "Round 2"])
    page.get_by_role("button", name="Riparti da qui").press("Enter")
    page.get_by_role("radio", name="Green").press("Space")
    save = next_game(server, page.get_by_role("button", name="Inizia la partita"))
    assert [player["bot"] for player in save["table"]["players"]] == ["easy", "easy", None]
    assert save["snapshot"]["round"] == 2

    (file := tmp_path / "game.json").write_text(json.dumps(save), encoding="utf-8")
    assert run(["verify", str(file)]) == 0
    assert "but from a position" in capsys.readouterr().out
