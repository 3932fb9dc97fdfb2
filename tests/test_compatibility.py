"""What a release has made public is still there. `python -m tests.test_compatibility` lists today's."""

import inspect
import re
from importlib import import_module
from pathlib import Path

import pytest
import typer

import wartable
from wartable.cli.commands import app
from wartable.core.registry import game_type
from wartable.server import requests
from wartable.server.app import create_app
from wartable.server.settings import Settings

TESTS = Path(__file__).parent
HTTP = (TESTS.parent / "docs" / "http.md").read_text("utf-8")


def members(name, value):
    """The name, those of a class's own members, and each function's parameters in their places."""
    yield name
    if inspect.isclass(value):
        for member, part in vars(value).items():
            if not member.startswith("_") or (member == "__init__" and name.startswith("wartable.env")):
                yield from members(f"{name}.{member}", part)
    elif inspect.isfunction(value):
        for place, (argument, parameter) in enumerate(inspect.signature(value).parameters.items()):
            by_place = f" at {place}" if parameter.kind != parameter.KEYWORD_ONLY else ""
            if argument != "self":
                yield f"{name}({argument}{by_place})"


def commands(name, command):
    yield name
    for parameter in command.params:
        yield from (f"{name} {flag}" for flag in (*parameter.opts, *parameter.secondary_opts))
    for word, inner in getattr(command, "commands", {}).items():
        yield from commands(f"{name} {word}", inner)


def game(game_id):
    kind = game_type(game_id)
    yield from (f"{game_id} players {count}" for count in kind.players)
    yield from (f"{game_id} order {order}" for order in kind.orders)
    yield from (f"{game_id} view {field}" for field in wartable.new_game(game_id, seed=1).view(0))
    for name, option in wartable.options(game_id).items():
        yield f"{game_id} option {name}"
        for value in (*option.get("choices", ()), *option.get("switches", ())):
            yield f"{game_id} option {name}={value}"
    for action in kind.actions:
        yield f"{game_id} action {action.__struct_config__.tag}"
        for field in action.__struct_encode_fields__:
            yield f"{game_id} action {action.__struct_config__.tag}.{field}"


def http():
    """What docs/http.md names, as far as the server has it."""
    paths = create_app(None, Settings()).openapi()["paths"]
    served = {f"{verb.upper()} {re.sub('{.*?}', 'ID', path)}" for path in paths for verb in paths[path]}
    yield from served & set(re.findall(r"^\| `([A-Z]+ /.*?)`", HTTP, re.MULTILINE))
    for request in requests.DECODER.type.__args__:
        if f"\n| `{(tag := request.__struct_config__.tag)}` |" in HTTP:
            yield from (f"socket {tag}.{field}" for field in request.__struct_encode_fields__)


def interface():
    for package in map(import_module, ("wartable", "wartable.env")):
        for name in package.__all__:
            yield from members(f"{package.__name__}.{name}", getattr(package, name))
    yield from commands("$ wartable", typer.main.get_command(app))
    yield from http()
    for game_id in wartable.games():
        yield from game(game_id)


@pytest.mark.parametrize(
    "release", sorted(TESTS.glob("fixtures/interface-*.txt")), ids=lambda path: path.stem
)
def test_all_that_a_release_made_public_is_still_there(release):
    assert set(release.read_text("utf-8").splitlines()) - set(interface()) == set()


if __name__ == "__main__":
    print(*sorted(set(interface())), sep="\n")
