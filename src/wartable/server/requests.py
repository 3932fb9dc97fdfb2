"""What a client may ask over its WebSocket. docs/http.md describes the public requests."""

from typing import Annotated, Any, ClassVar

import msgspec
from msgspec import Meta, Struct

from wartable.core.actions import Place, Seat, dashed
from wartable.server.clock import ClockRules


class Request(Struct, tag=dashed, kw_only=True):
    id: int = 0
    """Comes back in the reply."""
    cost: ClassVar[int] = 1
    """Its share of the connection's allowance."""


class Hello(Request):
    key: str | None = None


class Sit(Request):
    seat: Seat | None
    cost = 10


class Pace(Request):
    pause: Annotated[float, Meta(ge=0, le=10)] | None


class Skip(Request):
    """No pauses until a person is waited for."""


class Attend(Request):
    """Whether the tab is in view, and so needs no notices."""

    looking: bool


class History(Request):
    """The seat's earlier views, from that event on."""

    since: Annotated[int, Meta(ge=0)]
    cost = 40


class HandOver(Request):
    """Give a seat to a bot, or with `None` back to its person."""

    seat: Seat
    bot: str | None
    cost = 10


class PauseClock(Request):
    paused: bool
    cost = 20


class AnswerCorrection(Request):
    agree: bool


class SeatRequest(Request):
    """Made for the seat at which the client sits."""


class Act(SeatRequest):
    prompt: str
    action: dict[str, Any]


class Undo(SeatRequest):
    prompt: str
    cost = 5


class Why(SeatRequest):
    """The reason why these clicks choose nothing."""

    places: Annotated[list[Place], Meta(min_length=1, max_length=20)]


class Preview(SeatRequest):
    """What the game foresees of a legal action."""

    action: dict[str, Any]


class Hint(SeatRequest):
    prompt: str
    cost = 100


class Resign(SeatRequest):
    pass


class Orders(SeatRequest):
    orders: Annotated[list[str], Meta(max_length=100)]
    cost = 5


class Say(SeatRequest):
    text: str
    to: Annotated[list[Seat], Meta(max_length=64)] | None = None
    cost = 30


class AskTakeBack(SeatRequest):
    prompt: str
    cost = 30


class AnswerTakeBack(SeatRequest):
    agree: bool


class Email(SeatRequest):
    address: Annotated[str, Meta(max_length=254)]
    cost = 30


class HostRequest(Request):
    cost = 10


class Invite(HostRequest):
    """A new link for the seat, or with `None` for spectators."""

    seat: Seat | None
    name: str | None = None


class Revoke(HostRequest):
    seat: Seat | None


class SeatHere(HostRequest):
    """Take the seat to the host's screen."""

    seat: Seat


class SetClock(HostRequest):
    rules: ClockRules | None


class AllowHints(HostRequest):
    allowed: bool


class Correctable(HostRequest):
    """What `Correct` may change now, at a real table."""


class Correct(HostRequest):
    thing: int
    values: Annotated[dict[str, int], Meta(max_length=20)]


class _Numbered(Struct):
    id: int


def id_in(text: str | bytes) -> int | None:
    """Of a request that cannot be read, so that its sender still gets the refusal."""
    try:
        return msgspec.json.decode(text, type=_Numbered).id
    except (ValueError, RecursionError):
        return None


DECODER = msgspec.json.Decoder(
    Sit | Pace | Skip | Attend | History | HandOver | PauseClock | AnswerCorrection
    | Act | Undo | Why | Preview | Hint | Resign | Orders | Say | AskTakeBack | AnswerTakeBack | Email
    | Invite | Revoke | SeatHere | SetClock | AllowHints | Correctable | Correct
)  # fmt: skip
