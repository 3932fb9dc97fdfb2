"""The `state` messages of one client: the table as its seat sees it, and what has happened since the last."""

from msgspec import json

from wartable.core.actions import Seat
from wartable.core.messages import Message
from wartable.server import history, presentation
from wartable.server.seating import Access
from wartable.server.table import Table


class Feed:
    def __init__(self) -> None:
        self._shown: tuple[Table, Seat | None] | None = None
        self._state = b""
        self._events = self._lines = 0

    def news(self, table: Table, seat: Seat | None, access: Access, trouble: Message | None) -> bytes | None:
        """The next message, unless nothing has changed for this seat: others' secret moves must not show."""
        afresh = self._shown != (table, seat)
        if afresh:
            self._events = self._lines = 0
        state = json.encode(presentation.state(table, seat, access, trouble))
        events = presentation.events(table, seat, self._events)
        chat = presentation.chat(table, seat, self._lines)
        if not (afresh or events or chat or state != self._state):
            return None
        self._shown, self._state = (table, seat), state
        self._events, self._lines = self._events + len(events), len(table.chat)
        rest: dict[str, object] = {"events": events, "chat": chat, "afresh": afresh}
        if afresh and seat is not None:
            rest["last_acted"] = history.last_acted(table, seat)
        return b"%b,%b" % (state[:-1], json.encode(rest)[1:])  # one object, with the state encoded once
