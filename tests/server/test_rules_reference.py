"""The rules reference: which rules hold at a table, checked against the games, and the search."""

import re
from random import Random

import pytest
from playwright.sync_api import expect

import wartable
from tests.screens import PHONE, audit
from wartable.core import legality
from wartable.core.game import play_of
from wartable.core.registry import game_type
from wartable.core.rules import rules_for
from wartable.server import in_force, rulebook

A_FILE = {"name": "mine.toml", "text": ""}
GAMES = wartable.games()


def settings(game_id):
    """No option, and then every value of every option by itself."""
    yield {}
    for name, schema in wartable.options(game_id).items():
        values = {"boolean": [True, False], "file": [A_FILE], "integer": [schema.get("maximum")]}
        for value in values.get(schema["type"]) or [*schema.get("choices", ()), *schema.get("switches", ())]:
            yield {name: value}


def rules_of(game_id, options):
    kind = game_type(game_id)
    return rules_for(kind, kind.usual_players, options)


def cited(procedures, variants):
    """The rules that these name in their stages, their changes to queries, and their guards."""
    procedures = [*procedures, *(procedure for variant in variants for procedure in variant.procedures)]
    stages = [stage for procedure in procedures for stage in procedure.stages]
    stages += [attached.stage for variant in variants for attached in variant.attachments]
    changes = [change for variant in variants for _, change in (*variant.modifiers, *variant.guards)]
    return {getattr(part, "rule", None) for part in (*stages, *changes)} - {None, ""}


def ask(server, game_id, players, **options):
    return server.http.post(f"/api/games/{game_id}/rules", json={"players": players, "options": options})


@pytest.mark.parametrize("game_id", GAMES)
def test_conditions_name_only_real_rules_options_values_and_variants(game_id):
    kind, schemas = game_type(game_id), wartable.options(game_id)
    variants = {
        v.name for given in settings(game_id) for v in kind.variants(rules_of(game_id, given).options)
    }
    conditions = list(in_force.conditions(game_id))
    assert len(dict(conditions)) == len(conditions)
    assert in_force.pages_for(game_id)[0] == game_id
    for rule, needs in conditions:
        assert rulebook.page_of(rule) in in_force.pages_for(game_id), rule
        for name, wanted in (part for need in needs for part in need.items()):
            if name == "variant":
                assert wanted in variants, rule
            elif wanted is True:
                assert schemas[name]["type"] in ("boolean", "integer", "file"), rule
            else:
                assert {*wanted} < {*(kind.players if name == "players" else schemas[name]["choices"])}, rule


@pytest.mark.parametrize("game_id", GAMES)
def test_a_rule_that_only_variants_enforce_is_in_force_just_when_one_of_them_is_played(game_id):
    kind = game_type(game_id)
    tables = [rules_of(game_id, given) for given in settings(game_id)]
    # The Generals variant has a stage for the case that Two Generals is played too.
    enforced = [
        cited(kind.procedures, kind.variants(rules.options))
        - ({"RS-31"} if "two_generals" not in str(rules.options.get("variants")) else set())
        for rules in tables
    ]
    optional = set.union(*enforced) - set.intersection(*enforced)
    for rules, here in zip(tables, enforced, strict=True):
        assert optional & {*in_force.out_of_force(rules)} == optional - here, dict(rules.options)


@pytest.mark.parametrize("game_id", GAMES)
def test_no_prompt_of_a_game_cites_a_rule_that_is_not_in_force(game_id):
    kind, random = game_type(game_id), Random(1)
    game = wartable.new_game(game_id, players=kind.usual_players, seed=1, options=dict(kind.quick_options))
    prompted = set()
    for _ in range(120):
        if game.result:
            break
        seat = game.to_act()[0]
        prompted.add(legality.prompt(play_of(game), seat)[1])
        game.apply(seat, random.choice(game.legal_actions(seat)))
    assert prompted - {None}
    assert prompted.isdisjoint(in_force.out_of_force(play_of(game).rules))


@pytest.mark.parametrize(
    ("game_id", "options", "gained", "lost"),
    [
        ("classic", {"cards": "fixed", "map": A_FILE}, "CL-10 CL-21", "CL-9"),
        ("heroscape", {"armies": "suggested", "glyphs": False, "treasures": 1}, "HS-29", "HS-3 HS-27"),
        ("oil", {"nuclear": "never"}, "", "OP-63 OP-72"),
        ("risiko", {"level": "expert", "victory": "points", "map": A_FILE}, "RM-39 RM-46", "RM-28 RM-29"),
        ("riskape", {"battle_format": "heat-of-battle", "variants": "commanders"}, "HS-5 RS-X5", ""),
        ("vikings", {"advanced": True}, "VK-54 VK-60", ""),
    ],
)
def test_an_option_without_a_variant_brings_rules_in_or_takes_them_out(game_id, options, gained, lost):
    usual, changed = (set(in_force.out_of_force(rules_of(game_id, given))) for given in ({}, options))
    assert usual - changed >= set(gained.split())
    assert changed - usual >= set(lost.split())


def test_a_preset_and_the_number_of_players_decide_what_holds(server):
    three = ask(server, "riskape", 3, preset="alliances").json()
    assert three["pages"] == ["riskape", "heroscape"]
    assert {"RS-33", "RS-35", "RS-36", "RS-42", "HS-5", "HS-35"} & {*three["out"]} == {
        "RS-36",
        "RS-42",
        "HS-5",
    }
    assert three["agreed"]["variants"] == ["supply_lines", "good_vs_evil", "marro_hive", "dead_is_dead"]
    assert three["agreed"]["endgame"] == "homelands"
    assert "endgame_rounds" not in three["agreed"]
    assert {"RS-35", "RS-36"} & {*ask(server, "riskape", 4, preset="alliances").json()["out"]} == {"RS-35"}


def test_a_bad_setting_is_refused_with_its_cause(server):
    assert "2 to 6 players" in ask(server, "risiko", 9).json()["error"]
    assert "unknown module" in ask(server, "vikings", 2, modules="dragons").json()["error"]


@pytest.mark.parametrize("game_id", GAMES)
def test_every_link_on_a_rules_page_leads_somewhere(server, game_id):
    links = set(re.findall(r'<a href="(.*?)"', server.http.get(f"/rules/{game_id}").text))
    names = {link.removeprefix("/rules/") for link in links}
    assert [name for name in names if name not in GAMES and not rulebook.page_of(name)] == []


def test_the_reference_shows_and_searches_the_rules_in_force_beside_the_game(server, page):
    page.goto(f"/table/{server.new('riskape', [None, None], {'preset': 'first-game'})}")
    page.locator("a.rule").click()
    reference = page.locator(".reference")
    expect(reference.locator("#RS-2")).to_be_in_viewport()
    expect(reference.locator(".agreed")).to_contain_text("Supply Lines")
    expect(reference.locator("#RS-26, #RS-42, #HS-4, #HS-5").locator("strong")).to_have_text(
        ["RS-26", "HS-4"]
    )

    reference.locator("#heroscape > p a").first.click()
    expect(reference.locator("h1")).to_have_text(["RiSkape", "Heroscape battles"])
    reference.locator("[type=search]").fill("rs 21")
    expect(reference.locator("li > strong")).to_have_text(["RS-21", "HS-4"])
    reference.locator("#HS-4 a").click()
    expect(reference.locator("#RS-21")).to_be_focused()

    reference.locator("[type=search]").fill("HULK joins")
    expect(reference.locator("[role=status]")).to_have_text("0 rules match · 1 more is not in force")
    reference.locator("[role=switch]").check()
    expect(reference.locator("#RS-42 mark")).to_have_text(["joins", "Hulk"])
    expect(reference.locator("#RS-42")).to_contain_text("Not in force")
    audit(page)
    page.keyboard.press("Escape")
    expect(reference).to_have_count(0)


def test_a_rules_number_opens_its_page_on_a_phone_with_controls_in_italian(new_page):
    page = new_page(**PHONE, locale="it-IT", color_scheme="dark")
    page.goto("/rules/CL-19")
    expect(page.locator("[lang=it] #CL-19.wanted")).to_be_in_viewport()
    audit(page)
    search = page.get_by_role("searchbox", name="Cerca nelle regole")
    search.fill("kamchàtka")
    expect(page.get_by_role("status")).to_have_text("1 regola trovata")
    search.fill("<b>(\\ è [")
    expect(page.get_by_role("status")).to_contain_text("Nessun risultato")
