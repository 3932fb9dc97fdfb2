"""Who sits where, and which key opens which seat."""

import secrets
from collections.abc import Sequence
from hashlib import sha256
from typing import Any, ClassVar, Literal, NamedTuple, TypeAlias

from msgspec import Struct
from msgspec.structs import replace

from wartable.bots import names_for
from wartable.core.actions import Seat, dashed
from wartable.core.errors import quoted, require
from wartable.core.game_type import GameType
from wartable.server.clock import Clock
from wartable.server.words import say

MAX_NAME = 24


class Player(Struct, frozen=True):
    name: str = ""
    bot: str | None = None
    """The bot that plays this seat, or `None` for a person."""
    invited: bool = False
    """The seat answers to a link of its own. Any other person sits at the host's screen."""
    away: bool = False
    """The person's time ran out, and a stand-in moves until he is back."""


class Keys(Struct, frozen=True):
    """The digests of the keys in a table's links. The keys themselves are stored nowhere."""

    host: str = ""
    spectators: str = ""
    seats: dict[Seat, str] = {}


class TakeBack(Struct, frozen=True, tag=dashed):
    name: ClassVar[Literal["take-back"]] = "take-back"
    agreed: tuple[Seat, ...]
    seat: Seat


class Correction(Struct, frozen=True, tag=dashed):
    name: ClassVar[Literal["correction"]] = "correction"
    seat: ClassVar[None] = None
    """It is the host who asks."""
    agreed: tuple[Seat, ...]
    thing: int
    values: dict[str, int]
    changes: tuple[tuple[str, dict[str, Any]], ...]
    """The events that would tell of it."""


Motion: TypeAlias = TakeBack | Correction


class Access(NamedTuple):
    """What a key allows."""

    host: bool
    seats: tuple[Seat, ...]


class Denied(Exception):
    """The request has no key, or one that does not allow it."""


class NoKey(Denied):
    def __str__(self) -> str:
        return say("denied.no-key")


class DeadKey(Denied):
    def __str__(self) -> str:
        return say("denied.dead-key")


class Seating(Struct, frozen=True):
    """All that a table keeps beside its game and its chat."""

    players: tuple[Player, ...]
    view_only: bool = False
    """The game came from a view-only export: it can be looked at from `viewer`, and not played."""
    viewer: Seat | None = None
    imported: bool = False
    """The game came from a file, or could be exported whole before it went online: its seed may be known."""
    online: bool = False
    """A link has been given out. From then on the table keeps its secrets from its host too."""
    keys: Keys = Keys()
    emails: dict[Seat, str] = {}
    languages: dict[Seat, str] = {}
    """That of each seat's e-mails."""
    motion: Motion | None = None
    clock: Clock | None = None
    hints: bool = True
    scene: str | None = None
    """The name of the prepared position from which the game began, if it did."""
    rematch: str | None = None
    """The table at which these players have gone on, and which their keys open too."""
    chat_from: dict[Seat, int] = {}
    """For a seat that has changed hands: the line of the chat before which private lines are closed to it."""
    bot_from: dict[Seat, int] = {}
    """For a seat whose latest moves were a bot's: the entry of the log with which they began."""

    def people(self) -> list[Seat]:
        return [seat for seat, player in enumerate(self.players) if player.bot is None]

    def with_player(self, seat: Seat, **changes: Any) -> "Seating":
        require(0 <= seat < len(self.players), say("bad.seat", seat=seat))
        return replace(
            self,
            players=(*self.players[:seat], replace(self.players[seat], **changes), *self.players[seat + 1 :]),
        )

    def access(self, key: str | None, local: bool) -> Access:
        """A `local` request, from the server's own machine, needs no key for a table without links."""
        given = digest(key or "")
        for seat, known in self.keys.seats.items():
            if given == known:
                return Access(False, (seat,))
        if given == self.keys.spectators:
            return Access(False, ())
        if given != self.keys.host and (self.online or not local):
            raise DeadKey if key else NoKey
        if self.view_only:
            return Access(True, () if self.viewer is None else (self.viewer,))
        return Access(True, tuple(seat for seat in self.people() if not self.players[seat].invited))


def new_key() -> str:
    return secrets.token_urlsafe(16)


def digest(key: str) -> str:
    """Keys are 128 random bits: a fast hash is enough, and timing a comparison of digests gains nothing."""
    return sha256(key.encode(errors="replace")).hexdigest()


def usual_names(game_type: GameType[Any, Any], players: int) -> list[str]:
    """A game may name its seats, with the messages `seat.PLAYERS.SEAT` or `seat.SEAT`."""
    words = game_type.words()
    return [
        words.get(f"seat.{players}.{seat}") or words.get(f"seat.{seat}", say("seat", number=seat + 1))
        for seat in range(players)
    ]


def checked_players(game_type: GameType[Any, Any], players: Sequence[Player]) -> tuple[Player, ...]:
    """The players with tidy names; one without a name gets the seat's."""
    bots, checked = names_for(game_type), []
    for player, usual in zip(players, usual_names(game_type, len(players)), strict=True):
        name = " ".join(player.name.split()) or usual
        require(name == usual or len(name) <= MAX_NAME, say("bad.long-name", most=MAX_NAME))
        require(name.replace("\u200d", "").isprintable(), say("bad.name", name=quoted(name)))
        require(player.bot in (None, *bots), say("bad.bot", bot=quoted(player.bot), bots=bots))
        checked.append(replace(player, name=name))
    return tuple(checked)
