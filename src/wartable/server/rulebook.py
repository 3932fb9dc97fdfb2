"""The rules: docs/rules as pages with an anchor at every numbered rule."""

import html
import re
from functools import cache
from pathlib import Path

from fastapi import APIRouter, HTTPException, Request
from fastapi.responses import HTMLResponse, RedirectResponse, Response
from markdown_it import MarkdownIt

from wartable.core.language import ENGLISH, language
from wartable.server.http import spend
from wartable.server.words import say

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


@cache
def sources() -> dict[str, str]:
    """The English text of each page."""
    return {path.stem: path.read_text(encoding="utf-8") for path in FOLDER.glob("*.md")}


def page_of(rule: str) -> str | None:
    """The page on which a numbered rule stands."""
    return next((name for name, text in sources().items() if f"- **{rule}**" in text), None)


@cache
def _page(name: str, code: str) -> str:
    """A translation is in the folder of its language. Without one, the page is in English."""
    translation = FOLDER / code / f"{name}.md"
    if code != ENGLISH and not translation.is_file():
        return _page(name, ENGLISH)
    text = sources()[name] if code == ENGLISH else translation.read_text(encoding="utf-8")
    linked = re.sub(rf"(?<!\*\*)\b({RULE})\b", r"[\1](/rules/\1)", text)
    body = MarkdownIt("commonmark", {"html": False}).enable("table").render(linked)
    body = re.sub(rf"<li>(\s*(?:<p>)?<strong>({RULE})</strong>)", r'<li id="\2">\1', body)
    body = re.sub(r'href="(\w+)\.md', r'href="/rules/\1', body)
    body = re.sub(r'<a href="\.\./[^"]*">(.*?)</a>', r"\1", body)  # the rest of the manual is not served
    body = re.sub(r" \(<code>\w+</code>\)</h1>", "</h1>", body)
    title = text.partition("\n")[0].lstrip("# ").partition(" (`")[0]
    return PAGE.format(name=name, language=code, title=html.escape(title), body=body)


@routes.get("/rules/{name}")
def page(name: str, request: Request) -> Response:
    """A game's rules by its id, or one rule by its number."""
    spend(request, 1)
    if name in sources():
        return HTMLResponse(_page(name, language()))
    if holder := page_of(name):
        return RedirectResponse(f"/rules/{holder}#{name}")
    raise HTTPException(404, say("bad.rule"))
