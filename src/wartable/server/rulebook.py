"""The rules pages: docs/rules as HTML, with an anchor at every numbered rule."""

import html
import re
from functools import cache
from pathlib import Path

from fastapi import APIRouter, HTTPException, Request
from fastapi.responses import HTMLResponse, RedirectResponse, Response
from markdown_it import MarkdownIt

from wartable.server.http import spend

routes = APIRouter()

PACKAGE = Path(__file__).parent.parent
PAGE = """<!doctype html>
<html lang="en"><head><meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{title}</title><link rel="icon" href="/web/icon.svg"><link rel="stylesheet" href="/web/style/base.css">
</head><body><main class="document">{body}</main></body></html>"""


@cache
def _sources() -> dict[str, str]:
    """A wheel carries the pages inside the package; a checkout has them under docs/."""
    folder = PACKAGE / "rules" if (PACKAGE / "rules").is_dir() else PACKAGE.parent.parent / "docs" / "rules"
    return {path.stem: path.read_text(encoding="utf-8") for path in folder.glob("*.md")}


def page_of(rule: str) -> str | None:
    """The page on which a numbered rule stands."""
    return next((name for name, text in _sources().items() if f"- **{rule}**" in text), None)


def page(name: str) -> str | None:
    if name not in _sources():
        return None
    text = _sources()[name]
    body = MarkdownIt("commonmark", {"html": False}).enable("table").render(text)
    body = re.sub(r"<li>(\s*(?:<p>)?<strong>([A-Z]+-X?\d+\w?)</strong>)", r'<li id="\2">\1', body)
    body = re.sub(r'href="(\w+)\.md', r'href="\1', body)
    return PAGE.format(title=html.escape(text.partition("\n")[0].lstrip("# ").replace("`", "")), body=body)


@routes.get("/rules/{name}")
def rules(name: str, request: Request) -> Response:
    """A game's rules by its id, or one rule by its number."""
    spend(request, 1)
    if shown := page(name):
        return HTMLResponse(shown)
    if holder := page_of(name):
        return RedirectResponse(f"/rules/{holder}#{name}")
    raise HTTPException(404, "there is no such game or rule")
