"""Every catalogue is whole in every language, and the code and its catalogue agree."""

import json
import re
from pathlib import Path

import pytest

import wartable
from wartable.core.language import ENGLISH, LANGUAGES, speaking
from wartable.core.messages import catalogue
from wartable.server import rulebook

SOURCE = Path(wartable.__file__).parent
FOLDERS = sorted(path.parent.parent for path in SOURCE.rglob("messages/en.json"))
CLIENT = [folder for folder in FOLDERS if folder.is_relative_to(SOURCE / "web")]
NAMES = ("place.", "region.", "card.")
"""A name without an entry stands for itself, so English needs none."""


def name(folder):
    return folder.relative_to(SOURCE).as_posix()


def messages(folder, code=ENGLISH):
    return json.loads((folder / "messages" / f"{code}.json").read_text(encoding="utf-8"))


def fields(template):
    """The values that it shows, each with the kind that a client draws it as."""
    found = re.findall(r"\{(\w+)(?::([^}]*))?\}", template)
    assert all(form.count("|") <= 1 for _, form in found), template
    return {(field, "" if "|" in form or "@" in form else form) for field, form in found}


@pytest.mark.parametrize("code", LANGUAGES[1:])
@pytest.mark.parametrize("folder", FOLDERS, ids=name)
def test_a_translation_has_every_message_with_the_same_values(folder, code):
    english, translated = messages(folder), messages(folder, code)
    names = {key for key in translated if key.startswith(NAMES)}
    assert translated.keys() == english.keys() | names
    assert [key for key in english if fields(english[key]) != fields(translated[key])] == []
    sentences = [key for key, text in english.items() if len(re.findall(r" [a-z]{2,}\b", text)) > 2]
    assert [key for key in sentences if english[key] == translated[key]] == []


@pytest.mark.parametrize("folder", CLIENT, ids=name)
def test_the_client_uses_each_message_of_a_catalogue_and_no_other(folder):
    code = ""
    for path in (SOURCE / "web").rglob("*.js"):
        text = path.read_text(encoding="utf-8")
        source = re.search(r'import \{ t \} from "(.*)words\.js"', text)
        code += text if source and (path.parent / source[1]).resolve() == folder else ""
    keys = messages(folder).keys()
    assert set(re.findall(r'\bt(?:\.parts)?\(\s*"([^"]+)"', code)) - keys == set()
    built = tuple(re.findall(r"`([\w.-]+[.-])\$\{", code))
    assert [key for key in keys if f'"{key}"' not in code and not key.startswith(built)] == []


def test_each_message_that_the_server_names_is_in_its_catalogue():
    texts = [path.read_text(encoding="utf-8") for path in (SOURCE / "server").glob("*.py")]
    code = "".join(text for text in texts if "server.words import say" in text)
    named = {*re.findall(r'(?:\bsay\(|_allow\(.*, )"([a-z.-]+)"[,)]', code)}
    named |= {f"note.{key}" for key in re.findall(r'\.note\("([a-z-]+)"', code)}
    assert len(named) > 40
    assert named - messages(SOURCE / "server").keys() == set()


def test_a_server_words_its_answers_in_the_language_chosen_or_else_the_browsers(server):
    def summary(**headers):
        return server.http.get("/api/games", headers=headers).json()[0]["summary"]

    english, italian = summary(), summary(**{"accept-language": "it-IT,en;q=0.5"})
    assert english != italian == summary(cookie="wartable-language=it")
    assert english == summary(cookie="wartable-language=en", **{"accept-language": "it"})
    assert english == summary(cookie="wartable-language=../xx")


def test_a_package_without_a_translation_speaks_english():
    english = catalogue(("tests.toys",))
    with speaking("it"):
        italian = catalogue(("tests.toys",))
    assert italian["game.summary"] == english["game.summary"]
    assert italian["refusal.over"] != english["refusal.over"]


@pytest.mark.parametrize("code", LANGUAGES[1:])
@pytest.mark.parametrize("game_id", wartable.games())
def test_translated_rules_have_the_same_ids_options_and_figures(game_id, code):
    def facts(path):
        rules = re.findall(
            rf"^- \*\*({rulebook.RULE})\*\*(.*(?:\n +.*)*)", path.read_text("utf-8"), re.MULTILINE
        )
        return [
            (rule, {re.sub("[.,]", "", fact) for fact in re.findall(r"`[^`]+`|\d+(?:[.,]\d{3})*", text)})
            for rule, text in rules
        ]

    english = facts(rulebook.FOLDER / f"{game_id}.md")
    assert len(english) > 10
    assert facts(rulebook.FOLDER / code / f"{game_id}.md") == english


def test_the_rules_are_served_in_the_readers_language(server):
    for code in LANGUAGES:
        page = server.http.get("/rules/risiko", headers={"accept-language": code}).text
        assert f'id="risiko" lang="{code}"' in page
        assert '<li id="RM-1">' in page
        assert ("Traduzione fatta da un modello" in page) == (code == "it")
