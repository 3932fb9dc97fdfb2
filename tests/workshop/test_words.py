"""What the server tells a designer, in each language."""

import json
import re
from pathlib import Path

import pytest

import wartable
from tests.workshop.hex_files import meadow
from tests.workshop.territory_files import conquest, imported, lattice
from wartable.core.language import speaking
from wartable.core.messages import catalogue
from wartable.core.parcels import Parcel
from wartable.workshop.bench import verdict
from wartable.workshop.kinds import KINDS

SOURCE = Path(wartable.__file__).parent
SPEAKERS = {
    "wartable.formats": ("formats/*.py", "games/*/own_*.py", "games/*/sheet.py"),
    "wartable.territory.maps": ("territory/maps/*.py",),
    "wartable.workshop": ("workshop/**/*.py",),
    "wartable.lab": ("lab/pricing.py",),
}
CHECKERS = (
    "hexgrid/maps.py",
    "games/banners/vocabulary.py",
    "games/heroscape/cards.py",
    "games/heroscape/packs.py",
)


def code(patterns):
    return "".join(path.read_text("utf-8") for pattern in patterns for path in SOURCE.glob(pattern))


@pytest.mark.parametrize("package", SPEAKERS)
def test_each_key_that_the_code_names_is_in_its_catalogue(package):
    keys = re.findall(r'(?:\b(?:say|message)\(|\bneed\(.*?, )"([a-z.-]+)"[,)]', code(SPEAKERS[package]))
    assert keys
    assert set(keys) - catalogue((package,)).keys() == set()


def test_the_causes_that_we_translate_are_still_those_that_the_games_give():
    causes = [text for key, text in catalogue(("wartable.workshop",)).items() if key.startswith("cause.")]
    source = code(CHECKERS)
    assert [text for text in causes if max(re.split(r"\{\w+\}", text), key=len) not in source] == []


def test_the_form_for_a_power_has_words_for_all_of_the_vocabulary():
    words = json.loads(code(["web/workshop/editors/units/messages/en.json"]))
    records = KINDS["banners-units"].tools["vocabulary"]({})["records"]
    wanted = set()
    for field, schema in (
        it for name in records.keys() - {"Card"} for it in records[name]["properties"].items()
    ):
        group = {"around": "who", "into": "on", "not": "is"}.get(field, field)
        forms = (schema, schema.get("items", {}), *schema.get("anyOf", ()))
        wanted |= {f"value.{group}.{value}" for form in forms for value in form.get("enum", ())}
        wanted |= {f"label.{field}"} if field not in ("name", "text", "when", "effects", "do") else set()
    assert len(wanted) > 90
    assert wanted - words.keys() == set()


def unit(**changes):
    (fields,) = KINDS["banners-units"].starter()["units"].values()
    return Parcel(kind="banners-units", name="Mine", data={"units": {"imp": fields | changes}})


def card(**changes):
    (fields,) = KINDS["heroscape-cards"].starter()["cards"]
    return Parcel(kind="heroscape-cards", name="Mine", data={"cards": [fields | changes]})


@pytest.mark.parametrize(
    ("piece", "english", "italian"),
    [
        (unit(move=13), "unit, imp: Move: it must be at most 12", "unità, imp: Movimento: il massimo è 12"),
        (card(life=1.5), "card 1, Life: it must be a whole number", "carta 1, Vita: serve un numero intero"),
        (
            unit(powers=[{"name": "Puff", "text": "", "when": "always", "effects": [{"do": "push"}]}]),
            "unit, imp: power 1: push needs a trigger other than always",
            "unità, imp: potere 1: l'effetto push non può essere sempre attivo",
        ),
    ],
)
def test_a_fault_is_told_in_plain_words_of_either_language(piece, english, italian):
    assert verdict(piece)["fault"] == english
    with speaking("it"):
        assert verdict(piece)["fault"] == italian


def test_notes_that_were_cached_in_one_language_are_read_in_the_other():
    piece = meadow(8, 6, {(0, 0): "i1"}, doors=["B2"])
    assert "Heroscape and RiSkape: Ice counts as snow (1 hex)." in verdict(piece)["notes"]
    with speaking("it"):
        notes = verdict(piece)["notes"]
        with pytest.raises(ValueError, match="riga 20: non esiste il territorio 'Mu'"):
            imported(conquest(*lattice(12)) + ",Mu")
    assert "Heroscape e RiSkape: Il ghiaccio vale come neve (1 esagono)." in notes
    assert "Blood & Banners: Elementi esclusi: 1 porta." in notes


def test_cards_are_offered_to_riskape_as_something_to_draft():
    found = verdict(card(general="Ullar"))
    invitations = {use["game"]: use["invitation"] for use in found["uses"]}
    assert invitations == {"heroscape": "Play it in Heroscape", "riskape": "Draft it in RiSkape"}
    assert "whoever picks their General (Ullar)" in found["notes"][-1]
