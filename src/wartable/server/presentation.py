"""What a client is sent: a table as one seat sees it, with every message in words. See docs/http.md."""

import logging
import time
from contextlib import suppress
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from wartable.bots import names_for
from wartable.core import legality
from wartable.core.actions import Action, Seat
from wartable.core.errors import IllegalAction
from wartable.core.game import play_of, view_of, worded
from wartable.core.game_type import GameType
from wartable.core.messages import Message
from wartable.core.procedure import Nest
from wartable.core.registry import game_ids, game_type
from wartable.core.verification import seed_hash
from wartable.server import companion, lessons
from wartable.server.clock import Now
from wartable.server.phrasebook import Phrasebook
from wartable.server.seating import Access, TakeBack, usual_names
from wartable.server.settings import Settings
from wartable.server.store import Line
from wartable.server.table import Table
from wartable.server.words import say

log = logging.getLogger(__name__)

WEB = Path(__file__).parent.parent / "web"


def catalogue() -> list[dict[str, Any]]:
    """The installed games, for the home page. One that fails to load leaves the others playable."""
    games = []
    for game_id in game_ids():
        try:
            games.append((game_type(game_id).shelf, described(game_type(game_id))))
        except Exception:
            log.exception("the game %s cannot be loaded", game_id)
    return [game for _, game in sorted(games, key=lambda shelved: shelved[0])]


def described(kind: GameType[Any, Any]) -> dict[str, Any]:
    words = kind.words()
    return {
        "id": kind.id,
        **{part: words[f"game.{part}"] for part in ("title", "summary", "credit")},
        "players": list(kind.players),
        "usual_players": kind.usual_players,
        "seat_names": {players: usual_names(kind, players) for players in kind.players},
        "options": {option.name: option.described(words) for option in kind.all_options()},
        "quick_options": dict(kind.quick_options),
        "post_options": dict(kind.quick_options if kind.post_options is None else kind.post_options),
        "nests": any(isinstance(stage, Nest) for procedure in kind.procedures for stage in procedure.stages),
        "bots": names_for(kind),
        "has_module": (WEB / "games" / f"{kind.id}.js").is_file(),
    }


def introduction(table: Table, settings: Settings) -> dict[str, Any]:
    """What never changes at a table."""
    play = play_of(table.game)
    words = table.type.words()
    return {
        "type": "table",
        "id": table.id,
        "game": described(table.type),
        "options": table.game.options,
        "content": play.content,
        "words": {key: text for key, text in words.items() if key.split(".")[0] not in _WORDED_HERE},
        "view_only": table.seating.view_only,
        "companion": companion.is_companion(table),
        "seed_hash": None if table.seating.view_only else seed_hash(play),
        "imported": table.seating.imported,
        "link_base": settings.link_base,
        "mail": settings.smtp is not None,
        "time": time.time(),
    }


_WORDED_HERE = ("event", "prompt", "waiting", "refusal", "option")


def state(table: Table, seat: Seat | None, access: Access, trouble: Message | None = None) -> dict[str, Any]:
    """It shares the game's own lists, so encode it before the table changes."""
    game, play, words, seating = table.game, play_of(table.game), table.phrases(), table.seating
    replaced = seat is not None and seat in game.to_act() and table.bot_for(seat)
    prompt, rule = legality.prompt(play, None if replaced else seat)
    shown: dict[str, Any] = {
        "type": "state",
        "seat": seat,
        "host": access.host,
        "seats": access.seats,
        "players": seating.players,
        "online": seating.online,
        "hints": seating.hints and table.type.strategist is not None,
        "view": view_of(play, seat),
        "prompt": {"id": None, "parts": words.parts(*prompt), "rule": rule},
        "guarded": [
            own for own in access.seats if len(access.seats) > 1 and table.type.has_secrets(play, own)
        ],
        "bots_to_act": [other for other in game.to_act() if table.bot_for(other)],
        "teammates": () if seat is None else table.type.teammates(play, seat),
        "luck": [round(surplus, 1) for surplus in table.luck],
        "take_back": seating.motion if isinstance(seating.motion, TakeBack) else None,
        "rematch": seating.rematch,
        "correction": companion.proposal(table),
        "roll": companion.roll(table, seat),
        "clock": _clock(table),
        "links": [*seating.keys.seats, *([None] if seating.keys.spectators else [])] if access.host else [],
        "email": "" if seat is None else seating.emails.get(seat, ""),
        "seed": play.chance.key.hex() if game.result and not seating.view_only else None,
        "trouble": trouble and say(trouble.key, **trouble.values),
        "lesson": lessons.lesson(table, seat) if seating.scene else None,
        "choices": [],
        "orders": {},
        "can_undo": False,
    }
    if seat is not None and not (
        seating.players[seat].bot or seating.players[seat].away or seating.view_only
    ):
        shown["prompt"]["id"] = table.prompt_id(seat)
        shown |= {
            "choices": []
            if replaced
            else [choice(table, seat, action, words) for action in game.legal_actions(seat)],
            "orders": game.orders(seat),
            "can_undo": game.can_undo(seat),
        }
    return shown


def _clock(table: Table) -> dict[str, Any] | None:
    clock = table.seating.clock
    if clock is None:
        return None
    deadlines = clock.deadlines(Now(0, table.store.downtime))
    return {"rules": clock.rules, "paused": clock.paused, "deadlines": deadlines}


def chat(table: Table, seat: Seat | None, since: int) -> list[Line]:
    """Private lines are a person's own, and do not pass to whoever gets his seat."""
    own_from = 0 if seat is None else table.seating.chat_from.get(seat, 0)
    return [
        _in_the_readers_language(line)
        for number, line in enumerate(table.chat[since:], since)
        if line.audience is None or (seat in line.audience and number >= own_from)
    ]


def _in_the_readers_language(line: Line) -> Line:
    """A note whose message has since been renamed keeps the text that it was stored with."""
    if line.note is None:
        return line
    key, values = line.note
    with suppress(KeyError):
        line = replace(line, text=say(key, **values))
    return replace(line, note=None)


def choice(table: Table, seat: Seat, action: Action, words: Phrasebook) -> dict[str, Any]:
    amounts = table.game.amounts(seat, action) if hasattr(action, "amount") else None
    return {
        "action": action,
        "label": words.parts(*legality.label(play_of(table.game), seat, action)),
        "places": action.places(),
        "amounts": (amounts[0], amounts[-1]) if amounts else None,
    }


def events(table: Table, seat: Seat | None, since: int) -> list[dict[str, Any]]:
    words = table.phrases()
    return [
        {**event, "parts": words.parts(event["key"], event["values"])}
        for event in table.game.events(seat, since)
    ]


def refusal(table: Table, error: IllegalAction) -> dict[str, Any]:
    parts = table.phrases().parts(error.key, error.values)
    return {"key": error.key, "parts": parts, "rule": worded(table.game, error).rule}


def preview(table: Table, seat: Seat, form: dict[str, Any]) -> object:
    """What the game foresees of an action, once it is known to be legal."""
    play, side = legality.innermost(play_of(table.game), seat)
    action = play.rules.action(form)
    legality.checked(play, side, action)
    assert side is not None
    return play.rules.type.preview(play, side, action)
