"""What a table agrees on before play: the options, the presets, and the terms that they come to."""

import re
from collections.abc import Mapping, Sequence
from typing import Any

import msgspec
from msgspec import Struct
from msgspec.structs import asdict

from wartable.core.errors import quoted, require
from wartable.core.messages import speaker
from wartable.core.options import Option, Options, Switches, Value
from wartable.formats.hex_option import hex_map_option
from wartable.formats.map_option import map_option
from wartable.games.heroscape.hosting import library, sheet

say = speaker("wartable.games.riskape")

CORE = {"variants": "", "endgame": "homelands", "endgame_rounds": 10, "battle_rounds": 0}
"""The options that a preset fills in. They have no default, so that a table can give them any value."""
PRESETS: dict[str, dict[str, Any]] = {
    "core": CORE,
    "first-game": {"variants": "supply_lines", "endgame": "rounds", "endgame_rounds": 4, "battle_rounds": 6},
    "explorers": CORE | {"variants": "supply_lines,commanders,exploration", "endgame": "rounds"},
    "alliances": CORE | {"variants": "supply_lines,good_vs_evil,marro_hive,dead_is_dead"},
    "legends": CORE | {"variants": "marro_hive,marvel,generals,exploration,heroscape_dice"},
}


class Preset(Option, frozen=True):
    def described(self, words: Mapping[str, str]) -> dict[str, Any]:
        return {**super().described(words), "fills": PRESETS}


class OwnBattlefield(Option, frozen=True):
    """Its description also words what the built-in battlefields say of themselves, for a defender's pick."""

    def described(self, words: Mapping[str, str]) -> dict[str, Any]:
        fields = library().battlefields
        worded = {field.about: words[f"option.battlefield.{field.id}.meaning"] for field in fields}
        return {**super().described(words), "abouts": worded}


class Variants(Switches, frozen=True):
    """Known names only, in the order in which they are woven in."""

    def checked(self, value: object) -> Value:
        if value is None:
            return None
        given = re.findall(r"[^\s,+]+", str(super().checked(value)).lower().replace("-", "_"))
        for name in given:
            known = ", ".join(self.names)
            require(name in self.names, f"unknown variant {quoted(name)}; the variants are {known}")
        return ",".join(name for name in self.names if name in given)


def options(switches: Sequence[str]) -> tuple[Option, ...]:
    endgames = ("homelands", "rounds", "battles", "first-homeland", "domination")
    return (
        Preset("preset", "choice", "core", tuple(PRESETS)),
        Variants("variants", "text", None, names=tuple(switches), messages="option.variants"),
        Option("setup", "choice", "picked", ("picked", "dealt")),
        Option("teams", "choice", "none", ("none", "2v2", "2v2v2", "3v3")),
        Option("endgame", "choice", None, endgames),
        Option("endgame_rounds", "integer", None, minimum=1, only_with=("endgame", ("rounds",))),
        Option("endgame_battles", "integer", 3, minimum=1, only_with=("endgame", ("battles",))),
        Option("defender_dice", "integer", 2, minimum=2, maximum=3),
        Option("hex_least", "integer", 8, minimum=1, maximum=1000),
        Option("hex_gap_percent", "integer", 25, maximum=100),
        Option("hex_gap_points", "integer", None),
        Option("hex_per_turn", "integer", 1, maximum=20),
        Option("hex_consent", "boolean", True),
        Option("battle_format", "choice", "standard", ("standard", "heat-of-battle")),
        Option("battle_rounds", "integer", None, maximum=30),
        Option("c3v", "boolean", True),
        Option("dead_uncommon", "boolean", False),
        Option("valkyrie_dice", "boolean", False),
        map_option(),
        OwnBattlefield(**asdict(hex_map_option("battlefield"))),
        Option("cards", "file", None, kinds=(sheet.KIND,), opener=sheet.opener),
    )


class Terms(Struct, frozen=True):
    """The options, with the preset's values for those that were not given."""

    variants: tuple[str, ...]
    setup: str
    teams: str
    endgame: str
    endgame_rounds: int
    endgame_battles: int
    defender_dice: int
    hex_least: int
    hex_gap_percent: int
    hex_gap_points: int | None
    hex_per_turn: int
    hex_consent: bool
    battle_format: str
    battle_rounds: int | None
    c3v: bool
    dead_uncommon: bool
    valkyrie_dice: bool


def agreed(given: Options) -> Terms:
    filled = {name: value for name, value in PRESETS[given["preset"]].items() if given[name] is None}
    values = {**given, **filled}
    values["variants"] = sorted({*values["variants"].split(",")} - {""})
    values["battle_rounds"] = values["battle_rounds"] or None
    return msgspec.convert(values, Terms)
