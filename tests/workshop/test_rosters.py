"""Rosters as CSV and as parcels."""

import csv
import io
import json
import random
from pathlib import Path
from unicodedata import normalize

import msgspec
import pytest

import wartable
from wartable.cli.commands import run
from wartable.core.actions import plain
from wartable.core.datafiles import DataFile
from wartable.core.game import play_of
from wartable.core.parcels import Parcel
from wartable.formats.sources import Source
from wartable.games.banners import shorthand
from wartable.games.banners.pack import chosen_pack, standard_pack
from wartable.games.heroscape import sheet as heroscape_sheet
from wartable.games.heroscape.packs import library
from wartable.workshop import kinds
from wartable.workshop.library import Library

BANNERS, HEROSCAPE = kinds.KINDS["banners-units"], kinds.KINDS["heroscape-cards"]
BLIND = Path(__file__).parents[1] / "banners" / "blind_units.toml"
REAL_ROSTER = Path(__file__).parents[3] / "shared" / "data" / "heroscape" / "units.csv"
PICTURE = "data:image/png;base64,AAAA"

UNITS = [
    ["name", "biome", "cost", "move", "range", "power", "defense", "hp", "power 1 name", "power 1 rule"],
    ["Fée", "forest", "12", "5", "2", "2", "1", "3", "Puff", "ability; target one enemy within 2; push 2"],
    ["Golem, Old", "lava", "25", "3", "1", "4", "4", "6", "", ""],
]
CARDS = [
    ["name", "general", "species", "kind", "rarity", "figures", "move", "attack", "defense", "points",
     "powers"],
    ["Élan Guard", "Ullar", "Elf", "squad", "common", "3", "6", "3", "2", "55", "Stealth Flying; Climb x2"],
    ["Old Tom", "Einar", "Human", "hero", "unique", "", "5", "4", "3", "1200", ""],
]  # fmt: skip


def text_of(rows, separator=","):
    csv.writer(file := io.StringIO(), delimiter=separator).writerows(rows)
    return file.getvalue()


def read(content, name="mine.csv"):
    content = text_of(content) if isinstance(content, list) else content
    return kinds.read(Source(name, content.encode() if isinstance(content, str) else content))


def changed(rows, column, value):
    copy = [row[:] for row in rows]
    copy[1][rows[0].index(column)] = value
    return copy


def parcel(kind, data):
    return Parcel(kind=kind.id, name="mine", data=data)


def test_the_columns_tell_which_game_a_roster_is_for():
    units, cards = read(UNITS).parcel, read(CARDS).parcel
    assert (units.kind, cards.kind) == (BANNERS.id, HEROSCAPE.id)
    target = {"side": "enemy", "within": 2, "who": "one"}
    assert units.data["units"]["fée"]["powers"] == [
        {
            "name": "Puff",
            "text": "",
            "when": "ability",
            "target": target,
            "effects": [{"do": "push", "amount": 2}],
        }
    ]
    assert cards.data["cards"][0]["powers"] == ["stealth_flying", "climb_x2"]


def test_a_sheet_that_a_browser_has_saved_twice_keeps_its_name():
    assert {read(UNITS, name).parcel.name for name in ("My host (1).csv", "My_host(12).csv")} == {"My host"}


def numbers(rows, spelt):
    return [[spelt.format(cell) if cell.isdigit() else cell for cell in row] for row in rows]


QUIRKS = {
    "semicolons and Latin-1": lambda rows: text_of(rows, ";").encode("cp1252"),
    "tabs and UTF-16": lambda rows: text_of(rows, "\t").encode("utf-16"),
    "bars and a mark": lambda rows: text_of(rows, "|").encode("utf-8-sig"),
    "old line ends": lambda rows: text_of(rows).replace("\r\n", "\r"),
    "a sep line": lambda rows: "sep=^\r\n" + text_of(rows, "^"),
    "loud headings": lambda rows: [[f" {cell.upper().replace(' ', '_')} " for cell in rows[0]], *rows[1:]],
    "other order": lambda rows: [row[::-1] for row in rows],
    "a title": lambda rows: [["My army, version 2; name and move"], [], *rows],
    "blank rows and columns": lambda rows: [line for row in rows for line in (["", *row, "", ""], [""] * 14)],
    "headings again, and a sum": lambda rows: [*rows, rows[0], ["Total", "", "37"]],
    "accents apart": lambda rows: normalize("NFD", text_of(rows)),
    "exponents": lambda rows: [[f"{int(it):E}" if it.isdigit() else it for it in row] for row in rows],
    "points": lambda rows: numbers(rows, "{}.0"),
    "commas": lambda rows: text_of(numbers(rows, "{},00"), ";"),
}


@pytest.mark.parametrize("quirk", QUIRKS)
@pytest.mark.parametrize("rows", [UNITS, CARDS], ids=["banners", "heroscape"])
def test_a_roster_reads_the_same_however_it_was_saved(rows, quirk):
    assert read(QUIRKS[quirk](rows)).parcel == read(rows).parcel


def test_what_is_left_out_or_added_is_noted():
    rows = [[*row, extra] for row, extra in zip(UNITS, ("Painted", "yes", "no"), strict=True)]
    found = read([*changed(rows, "biome", "Desert"), ["Heavy units"]])
    assert found.notes == [
        "Columns that are not known were left out: 'Painted'.",
        "Rows that hold no unit were left out: 4.",
        "These biomes are not the game's own, and were added: desert.",
    ]
    assert BANNERS.check(found.parcel).counts == {"units": 2, "powers": 1}


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (changed(UNITS, "move", "3,5"), "row 2: move is '3,5', but must be a whole number from 0 to 12"),
        (changed(UNITS, "cost", "1,000"), "row 2: cost is '1,000': write 1 or 1000"),
        (changed(UNITS, "hp", ""), "row 2: hp is empty"),
        (changed(UNITS, "power 1 rule", "ability; shove"), "row 2: power 1 rule: 'shove' is no trigger"),
        (changed(UNITS, "power 1 rule", "push 1"), "row 2: power 1 rule: it needs one of the triggers"),
        (changed(UNITS, "power 1 rule", "always; push"), "row 2: power 1 rule: push needs a trigger other"),
        (changed(UNITS, "power 1 rule", ""), "row 2: there is no built-in power 'Puff'"),
        (changed(CARDS, "powers", "flyng"), "row 2: .* did you mean flying"),
        (changed(CARDS, "kind", "army"), "row 2: kind is 'army', but must be one of hero, squad"),
        ([*CARDS, CARDS[1]], "row 4: row 2 has 'Élan Guard' too"),
        ([*UNITS, [*UNITS[1], "more"]], "row 4: it has more cells than there are headings"),
        ([row[:6] for row in UNITS], "row 1: there is no column for defense, hp"),
        ([[*row, row[3]] for row in UNITS], "row 1: there are two columns for move"),
        (UNITS[:1], "there is no unit below the headings in row 1"),
        (text_of(UNITS) + '"Imp,lava\n1,2\n', "row 4: a quotation mark is not closed"),
        ("a,b\n1,2\n", "no row has a roster's headings"),
        ([UNITS[0], *([f"Unit {n}", *UNITS[2][1:]] for n in range(201))], "row 202: .* at most 200 units"),
    ],
    ids=lambda value: value[:40] if isinstance(value, str) else "",
)
def test_a_faulty_roster_is_refused_with_its_row_and_the_cause(content, cause):
    with pytest.raises(ValueError, match=f"^mine.csv: {cause}"):
        read(content)


def test_every_known_unit_of_blood_and_banners_survives_a_round_trip():
    data = read(BLIND.read_bytes(), BLIND.name).parcel.data
    data["units"] |= {key: plain(card) for key, card in standard_pack().units.items()}
    data["elements"] = [*data.get("elements", ()), "sand"]
    data["biomes"] = {
        **data.get("biomes", {}),
        "dune sea": {"name": "Dunes", "colour": "#c9a24a", "element": "sand"},
    }
    data["units"]["odd id"] = data["units"]["owl-scout"] | {"biome": "dune sea"}
    original = parcel(BANNERS, data)
    before, after = (
        chosen_pack(DataFile("", it.text())) for it in (original, read(BANNERS.csv(original)).parcel)
    )
    assert len(before.units) > 40
    assert after.units == before.units
    assert after.biomes["dune sea"] == before.biomes["dune sea"]


def test_a_rule_may_be_typed_loosely():
    typed = "When: Attacks\nif other biome Lava / “dune sea”, hit; Bonus \N{MINUS SIGN}1 Defense lasts round;"
    assert shorthand.parsed(typed) == {
        "when": "attacks",
        "if": {"other": {"biome": ["lava", "dune sea"]}, "hit": True},
        "effects": [{"do": "bonus", "amount": -1, "stat": "defense", "lasts": "round"}],
    }


def test_powers_and_summoned_units_may_be_given_by_name():
    rows = changed(UNITS, "power 1 rule", 'ability; uses 1; target hex within 1; summon "Golem, Old"')
    rows[2][-2] = "steady aim"
    units = read(rows).parcel.data["units"]
    assert units["fée"]["powers"][0]["effects"] == [{"do": "summon", "unit": "golem-old"}]
    assert units["golem-old"]["powers"] == [plain(standard_pack().units["thorn-archer"].powers[0])]


def test_every_heroscape_card_survives_a_round_trip():
    cards = [heroscape_sheet.plain(card) for card in library().cards]
    hero = HEROSCAPE.starter()["cards"][0] | {"name": 'Ana "Red"; the Bold, Jr.'}
    cards += [
        hero,
        heroscape_sheet.plain(library().card("Blade Gruts")) | {"name": "B", "bonds": [hero["name"]]},
    ]
    assert read(HEROSCAPE.csv(parcel(HEROSCAPE, {"cards": cards}))).parcel.data == {"cards": cards}


@pytest.mark.where_present(REAL_ROSTER)
def test_a_real_roster_gives_the_built_in_cards():
    assert read(REAL_ROSTER.read_bytes()).parcel.data["cards"] == list(
        map(heroscape_sheet.plain, library().cards)
    )


def test_a_built_in_card_keeps_what_a_sheet_has_no_column_for():
    row = ["Blade Gruts", "Utgar", "Orc", "squad", "common", "4", "6", "2", "2", "45", "disengage, bonding"]
    card = read([CARDS[0], row]).parcel.data["cards"][0]
    assert (card["bonds"], card["traits"], card["points"]) == (["Tornak"], ["wild", "orc_warrior"], 45)


@pytest.mark.parametrize(
    "name", ["=1+1", "+1", "-x", "@SUM(A1)", "'=1", "''+", "'Ard", "a;=1", "a\n@b", "a;'-b"]
)
def test_no_exported_cell_runs_as_a_formula_and_each_reads_back(name):
    unit = BANNERS.starter()["units"]["new-unit"] | {"name": name, "role": name}
    exported = BANNERS.csv(parcel(BANNERS, {"units": {"-1": unit}}))
    for separator in ",;\t":
        rows = csv.reader(io.StringIO(exported.decode("utf-8-sig")), delimiter=separator)
        assert not [cell for row in rows for cell in row if cell.startswith(tuple("=+-@"))]
    assert read(exported).parcel.data == {"units": {"-1": unit}}


@pytest.mark.parametrize(("rows", "table", "cost"), [(UNITS, "units", "cost"), (CARDS, "cards", "points")])
def test_importing_again_updates_by_name_and_keeps_pictures(rows, table, cost, tmp_path, monkeypatch):
    monkeypatch.setenv("WARTABLE_LIBRARY", str(tmp_path))

    def units(data):
        return list(data[table].values()) if table == "units" else data[table]

    first = read(rows).parcel
    units(first.data)[0]["picture"] = PICTURE
    item = Library().add(first)
    again = changed(changed(rows, cost, "77"), "name", rows[1][0].upper())
    again[2][0] = "Newcomer"
    assert Library().add(read(again).parcel) == item
    updated, kept, added = units(Library().get(item).parcel.data)
    assert (updated[cost], updated["picture"]) == (77, PICTURE)
    assert (kept, added["name"]) == (units(first.data)[1], "Newcomer")


def test_an_update_never_overwrites_a_unit_whose_id_only_looks_alike():
    old = {"units": {"one": {"name": "Imp"}, "imp": {"name": "Ogre"}, "elf": {"name": "Troll"}}}
    new = {"units": {"imp": {"name": "Imp", "hp": 2}, "elf": {"name": "Elf"}}}
    assert BANNERS.updated(old, new)["units"] == old["units"] | {
        "one": new["units"]["imp"],
        "elf-2": {"name": "Elf"},
    }


def started(piece, game_id):
    use = next(use for use in kinds.uses(piece) if use.game == game_id)
    assert use.objection is None
    options = use.options | {use.option: DataFile(piece.name, piece.text())}
    return wartable.new_game(game_id, players=use.players, options=options, seed=1)


def test_playing_it_puts_the_new_units_into_the_first_army():
    content = play_of(started(read(UNITS).parcel, "banners")).content
    assert {"fée", "golem-old"} <= set(content.armies[0]) - set(content.armies[1])
    ours, theirs = (sum(content.cards[unit].cost for unit in army) for army in content.armies)
    assert abs(ours - theirs) <= 6

    units = started(read(changed(CARDS[:2], "points", "700")).parcel, "heroscape").view(0)["units"]
    assert [unit["card"]["name"] for unit in units if unit["side"] == 0] == ["Élan Guard"]
    assert play_of(started(read(CARDS).parcel, "riskape")).content.library.card("old tom").points == 1200


def test_a_picture_travels_with_the_content_and_not_with_each_view():
    data = HEROSCAPE.starter()
    data["cards"][0]["picture"] = PICTURE
    game = wartable.loads(started(parcel(HEROSCAPE, data), "heroscape").dumps())
    assert play_of(game).content.cards[-1].picture == PICTURE
    assert "New hero" in json.dumps(game.view(0))
    assert PICTURE not in json.dumps(game.view(0))


@pytest.mark.parametrize("picture", ["https://example.org/a.png", "data:image/svg+xml;base64,AAAA", 7])
def test_a_picture_is_pixels_alone(picture):
    units, cards = BANNERS.starter(), HEROSCAPE.starter()
    units["units"]["new-unit"]["picture"] = cards["cards"][0]["picture"] = picture
    for kind, data in ((BANNERS, units), (HEROSCAPE, cards)):
        with pytest.raises(ValueError, match="picture"):
            kind.check(parcel(kind, data))


def test_a_game_and_the_command_line_take_a_csv_file_as_it_is(tmp_path, capsys):
    (path := tmp_path / "mine.csv").write_text(text_of(UNITS, ";"), encoding="utf-8")
    assert "fée" in play_of(wartable.new_game("banners", options={"pack": path})).content.cards
    with pytest.raises(ValueError, match="no column for general"):
        wartable.new_game("heroscape", options={"pack": path})
    assert not run(["map", "check", str(path), "--json"])
    assert json.loads(capsys.readouterr().out)["games"] == {"banners": "pack"}


def mutated(data, chance):
    pieces = [b'"', b",", b";", b"\n", b"\0", b"/", b"-", b"9" * 9, b"\xff", b" if ", b" target ", b"'"]
    for _ in range(chance.randint(1, 3)):
        at, other = chance.randrange(len(data)), chance.randrange(len(data))
        piece = chance.choice([*pieces, b"", data[other : other + chance.randint(1, 30)]])
        data = data[:at] + piece + data[at + chance.choice((0, 0, 1, 5)) :]
    return data


def fuzz(seed, rounds):
    """Returns how many mutants could be played."""
    chance, played = random.Random(seed), 0
    blind = read(BLIND.read_bytes(), BLIND.name).parcel.data
    for _ in range(rounds):
        if chance.random() < 0.5:
            units = dict(chance.sample(sorted(blind["units"].items()), 2))
            kind, data, game_id = BANNERS, blind | {"units": units}, "banners"
        else:
            cards = [heroscape_sheet.plain(card) for card in chance.sample(library().cards, 2)]
            kind, data, game_id = HEROSCAPE, {"cards": cards}, "heroscape"
        try:
            piece = parcel(kind, data)
            content = kind.csv(piece) if chance.random() < 0.7 else msgspec.json.encode(piece)
            piece = read(mutated(content, chance)).parcel
            kind.check(piece)
        except ValueError:
            continue
        played += bool(started(piece, game_id).to_act())
    return played


def test_a_damaged_roster_is_refused_or_can_be_played():
    assert fuzz(seed=1, rounds=120) >= 10


def test_in_riskapes_trial_the_cards_are_offered_to_their_general():
    cards = read(CARDS).parcel
    (use,) = (use for use in kinds.uses(cards) if use.game == "riskape")
    file = {"name": cards.name, "text": cards.text()}
    game, bot = (
        wartable.new_game("riskape", use.players, 1, {**use.options, use.option: file}),
        wartable.bot("easy", 1),
    )
    home = json.loads(game.dumps())["content"]["generals"].index("Ullar")
    wanted = [{"type": "claim", "territory": home}, {"type": "enlist", "card": "Élan Guard"}]
    for _ in range(300):
        seat = game.to_act()[0]
        legal = [action.to_json() for action in game.legal_actions(seat)]
        if wanted[0] in legal:
            game.apply(seat, wanted.pop(0))
        else:
            declared = (action for action in legal if action["type"] == "declare")
            game.apply(seat, next(declared, None) or bot.choose(game, seat))
        if not wanted:
            break
    assert not wanted
