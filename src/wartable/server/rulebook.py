"""The rules: docs/rules as pages with an anchor at every numbered rule, and which of them hold at a table."""

import html
import re
import tomllib
from collections.abc import Iterator, Mapping
from functools import cache
from pathlib import Path
from typing import Any

from fastapi import APIRouter, HTTPException, Request
from fastapi.responses import HTMLResponse, RedirectResponse, Response
from markdown_it import MarkdownIt
from msgspec import Struct

from wartable.core.language import ENGLISH, language
from wartable.core.registry import game_type
from wartable.core.rules import Rules, rules_for
from wartable.server.http import json_response, parsed, spend

routes = APIRouter()

PACKAGE = Path(__file__).parent.parent
# A wheel carries the pages inside the package; a checkout has them under docs/.
FOLDER = PACKAGE / "rules" if (PACKAGE / "rules").is_dir() else PACKAGE.parent.parent / "docs" / "rules"
RULE = r"[A-Z]{2}-X?\d+"
PAGE = """<!doctype html>
<html lang="{language}"><head><meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{title}</title><link rel="icon" href="/web/icon.svg">
<link rel="stylesheet" href="/web/style/base.css"><link rel="stylesheet" href="/web/style/home.css">
<link rel="stylesheet" href="/web/rules/rules.css"><script type="module" src="/web/rules/page.js"></script>
</head><body><main class="rules-page">
<article class="rulebook" id="{name}" lang="{language}">{body}</article></main></body></html>"""


class Setting(Struct):
    players: int
    options: dict[str, Any]


@cache
def _sources() -> dict[str, str]:
    return {path.stem: path.read_text(encoding="utf-8") for path in FOLDER.glob("*.md")}


def page_of(rule: str) -> str | None:
    """The page on which a numbered rule stands."""
    return next((name for name, text in _sources().items() if f"- **{rule}**" in text), None)


@cache
def _page(name: str, code: str) -> str:
    """A translation is in the folder of its language. Without one, the page is in English."""
    translation = FOLDER / code / f"{name}.md"
    if code != ENGLISH and not translation.is_file():
        return _page(name, ENGLISH)
    text = _sources()[name] if code == ENGLISH else translation.read_text(encoding="utf-8")
    linked = re.sub(rf"(?<!\*\*)\b({RULE})\b", r"[\1](/rules/\1)", text)
    body = MarkdownIt("commonmark", {"html": False}).enable("table").render(linked)
    body = re.sub(rf"<li>(\s*(?:<p>)?<strong>({RULE})</strong>)", r'<li id="\2">\1', body)
    body = re.sub(r'href="(\w+)\.md', r'href="/rules/\1', body)
    body = re.sub(r'<a href="\.\./[^"]*">(.*?)</a>', r"\1", body)  # the rest of the manual is not served
    body = re.sub(r" \(<code>\w+</code>\)</h1>", "</h1>", body)
    title = text.partition("\n")[0].lstrip("# ").partition(" (`")[0]
    return PAGE.format(name=name, language=code, title=html.escape(title), body=body)


@cache
def _scopes() -> dict[str, dict[str, Any]]:
    return tomllib.loads((FOLDER / "in-force.toml").read_text(encoding="utf-8"))


def pages_for(game_id: str) -> list[str]:
    """A game's own page, if it has one, and those of the games that it plays inside."""
    return [name for name in (game_id, *_scopes().get(game_id, {}).get("pages", ())) if name in _sources()]


def conditions(game_id: str) -> Iterator[tuple[str, list[dict[str, Any]]]]:
    """Each rule that holds only at some tables, with the conditions of which one must be met."""
    for runs, needs in _scopes().get(game_id, {}).items():
        for prefix, first, last in re.findall(r"([A-Z]{2}-X?)(\d+)(?:\.\.\1(\d+))?", runs):
            for number in range(int(first), int(last or first) + 1):
                yield f"{prefix}{number}", needs if isinstance(needs, list) else [needs]


def out_of_force(rules: Rules) -> list[str]:
    variants = _variant_names(rules)
    facts = {**rules.options, "players": rules.players}

    def holds(name: str, wanted: Any) -> bool:
        if name == "variant":
            return wanted in variants
        return bool(facts[name]) if wanted is True else facts[name] in wanted

    return [
        rule
        for rule, needs in conditions(rules.type.id)
        if not any(all(holds(*part) for part in need.items()) for need in needs)
    ]


def _variant_names(rules: Rules) -> set[str]:
    return {variant.name for variant in rules.type.variants(rules.options)}


def agreed(rules: Rules) -> dict[str, Any]:
    """The options that have any effect, with what a preset fills in. A list of switches names those on."""
    words = rules.type.words()
    schemas = {option.name: option.described(words) for option in rules.type.all_options()}
    values: dict[str, Any] = dict(rules.options)
    for name, schema in schemas.items():
        filled: Mapping[str, Any] = schema["fills"][values[name]] if "fills" in schema else {}
        values |= {other: value for other, value in filled.items() if values[other] is None}
        if "switches" in schema:
            values[name] = [switch for switch in schema["switches"] if switch in _variant_names(rules)]
    return {
        name: values[name]
        for name, schema in schemas.items()
        if values[name] is not None
        and all(values[other] in needed for other, needed in schema.get("only_with", {}).items())
    }


@routes.post("/api/games/{game_id}/rules")
async def in_force(game_id: str, request: Request) -> Response:
    asked = await parsed(request, Setting)
    rules = rules_for(game_type(game_id), asked.players, asked.options)
    return json_response({"pages": pages_for(game_id), "out": out_of_force(rules), "agreed": agreed(rules)})


@routes.get("/rules/{name}")
def page(name: str, request: Request) -> Response:
    """A game's rules by its id, or one rule by its number."""
    spend(request, 1)
    if name in _sources():
        return HTMLResponse(_page(name, language()))
    if holder := page_of(name):
        return RedirectResponse(f"/rules/{holder}#{name}")
    raise HTTPException(404, "there is no such game or rule")
