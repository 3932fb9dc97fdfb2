"""The save format: versioned JSON with the content, the log and a snapshot. See docs/formats.md."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Annotated, Any

import msgspec
from msgspec import Meta, Raw, Struct

from wartable.core.actions import Seat
from wartable.core.chance import Use
from wartable.core.datafiles import decoded
from wartable.core.errors import SaveError, quoted, require
from wartable.core.game_type import GameType
from wartable.core.legality import AnyPlay, legal_actions, prompt
from wartable.core.log import START, Command, Entry
from wartable.core.messages import Wording, say
from wartable.core.play import Event
from wartable.core.registry import game_type
from wartable.core.rules import rules_for
from wartable.core.snapshot import Patch, Snapshot, restore, snapshot

FORMAT = "wartable-save"
VERSION = 1
MAX_BYTES = 64 * 2**20


class Record(Struct, array_like=True):
    """An entry of the log as it is stored."""

    seat: Seat | None
    action: dict[str, Any]
    events: list[Event]
    undoable: bool
    patch: Patch
    uses: Sequence[Use] = ()


class _Heading(Struct):
    format: Any = None
    version: Any = None


class Save(Struct, omit_defaults=True):
    format: str
    version: int
    game: str
    players: int
    options: dict[str, Any]
    content: Raw
    snapshot: Snapshot
    log: Annotated[list[Record], Meta(min_length=1)]
    table: dict[str, Any] | None = None
    """Who sat where, in a file that a table exported."""


def damaged(cause: object) -> SaveError:
    return SaveError(say("save.damaged", cause=cause))


def record(entry: Entry) -> Record:
    assert entry.patch is not None
    action = msgspec.to_builtins(entry.action)
    return Record(entry.seat, action, list(entry.events), entry.undoable, entry.patch, entry.uses)


def chained(last: Entry | None, records: Sequence[Record]) -> Entry:
    """The log with these stored entries after its last."""
    for stored in records:
        action = stored.action if "type" in stored.action else msgspec.convert(stored.action, Command)
        last = Entry(last, stored.seat, action, stored.events, stored.undoable, stored.patch, stored.uses)
    assert last
    return last


def packed(play: AnyPlay, entries: Sequence[Entry] | None = None) -> Save:
    """The play with these entries as its log, or with a log that starts now."""
    rules, taken = play.rules, snapshot(play)
    entries = entries or [Entry(None, None, START, (), False, [([key], taken[key]) for key in taken])]
    content = Raw(msgspec.json.encode(play.content))
    log = [record(entry) for entry in entries]
    return Save(FORMAT, VERSION, rules.type.id, rules.players, dict(rules.options), content, taken, log)


def written(play: AnyPlay, entries: Sequence[Entry] | None = None) -> str:
    return msgspec.json.encode(packed(play, entries)).decode()


def parsed(data: str | bytes) -> Save:
    if not isinstance(data, str | bytes | bytearray):
        raise SaveError(f"a save is text or bytes, not {type(data).__name__}")
    if len(data) > MAX_BYTES:
        raise SaveError(say("save.large", most=MAX_BYTES >> 20))
    text = decoded(data)
    if not text.strip():
        raise SaveError(say("save.empty"))
    try:
        heading = msgspec.json.decode(text, type=_Heading)
    except msgspec.ValidationError:
        heading = _Heading()
    except RecursionError:
        raise SaveError(say("save.deep")) from None
    except ValueError as error:
        raise SaveError(say("save.unreadable", cause=error)) from None
    if heading.format != FORMAT:
        raise SaveError(say("save.foreign"))
    if type(heading.version) is int and heading.version > VERSION:
        raise SaveError(say("save.newer", given=quoted(heading.version), most=VERSION))
    try:
        require(heading.version == VERSION, f"its format version is {quoted(heading.version)}")
        return msgspec.json.decode(text, type=Save)
    except (ValueError, RecursionError) as error:
        raise damaged(error) from None


def unpacked(save: Save) -> tuple[AnyPlay, Entry]:
    """The play and the last entry of its log. Play goes on from the snapshot; no rule is run on the log."""
    try:
        kind = game_type(save.game)
    except ValueError as error:
        raise SaveError(say("save.no-game", cause=error)) from None
    try:
        rules = rules_for(kind, save.players, save.options)
        play = restore(rules, _content(kind, bytes(save.content)), save.snapshot)
        last = chained(None, save.log)
        require(all(stored.seat in (None, *range(rules.players)) for stored in save.log), "a seat is unknown")
        require(last.replayed() == save.snapshot, say("save.astray"))
        _rehearse(play, save.log)
    except (ValueError, RecursionError) as error:
        raise damaged(error) from None
    except (LookupError, TypeError, AttributeError, AssertionError, ArithmeticError) as error:
        raise damaged(say("save.misfit", cause=quoted(error))) from None
    return play, last


@lru_cache(maxsize=32)
def _content(kind: GameType[Any, Any], stored: bytes) -> object:
    """Games on one board share it, and what has been worked out from it."""
    return msgspec.json.decode(stored, type=kind.content_type)


def _rehearse(play: AnyPlay, log: Sequence[Record]) -> None:
    """Do all that showing the game will do, so that a fault comes up now and not at the table."""
    kind, seats = play.rules.type, range(play.rules.players)
    words = Wording(kind.words(), lambda place: kind.place_name(play.content, place), ["" for _ in seats])
    for seat in seats:
        kind.view(play, seat)
        words.parts(*prompt(play, seat)[0])
        require(legal_actions(play, seat) or seat not in play.waiting, "a seat has no move")
    for stored in log:
        for key, values, _ in stored.events:
            words.parts(key, values)
            require(all(seat in seats for seat, _ in kind.luck(key, values)), "a roll has an unknown seat")
