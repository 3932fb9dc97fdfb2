"""Which of a game's numbered rules hold at a table, as docs/rules/in-force.toml has it."""

import re
import tomllib
from collections.abc import Iterator, Mapping
from functools import cache
from typing import Any

from fastapi import APIRouter, Request
from fastapi.responses import Response
from msgspec import Struct

from wartable.core.registry import game_type
from wartable.core.rules import Rules, rules_for
from wartable.server.http import json_response, parsed
from wartable.server.rulebook import FOLDER, sources

routes = APIRouter()


class Setting(Struct):
    players: int
    options: dict[str, Any]


@cache
def _scopes() -> dict[str, dict[str, Any]]:
    return tomllib.loads((FOLDER / "in-force.toml").read_text(encoding="utf-8"))


def pages_for(game_id: str) -> list[str]:
    """A game's own page, if it has one, and those of the games that it plays inside."""
    return [name for name in (game_id, *_scopes().get(game_id, {}).get("pages", ())) if name in sources()]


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
async def rules_in_force(game_id: str, request: Request) -> Response:
    asked = await parsed(request, Setting)
    rules = rules_for(game_type(game_id), asked.players, asked.options)
    return json_response({"pages": pages_for(game_id), "out": out_of_force(rules), "agreed": agreed(rules)})
