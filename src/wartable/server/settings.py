"""What an operator can set, and the limits that a server keeps. See docs/hosting.md."""

import time
from typing import NamedTuple

from wartable.server.words import say

MAX_MESSAGE_BYTES = 65_536
MAX_REQUEST_BYTES = 8 * 2**20
MAX_CONNECTIONS_ON_A_LINK = 64
MAX_ENTRIES = 200_000
MAX_CHAT_LINES = 10_000
MAX_NOTED_LINES = 12_000
"""The table's own notes go on for a while in a chat that is full."""
MAX_CHAT_CHARACTERS = 500
BOT_SECONDS = 60
"""A worker that thinks longer about one move is ended."""


class Settings(NamedTuple):
    host_names: tuple[str, ...] = ()
    public_url: str | None = None
    link_base: str | None = None
    """Where others reach this server, if they can."""
    create_key: str | None = None
    max_tables: int = 10_000
    smtp: str | None = None
    mail_from: str | None = None
    webhook: str | None = None
    discord: bool = False


class TooFast(Exception):
    def __str__(self) -> str:
        return say("limit.rate")


class Allowance:
    """A token bucket: so much at once, and so much more each second."""

    def __init__(self, burst: float, per_second: float) -> None:
        self.burst = self.left = burst
        self.per_second = per_second
        self.at = time.monotonic()

    def spend(self, cost: float = 1) -> None:
        now = time.monotonic()
        self.left, self.at = min(self.burst, self.left + (now - self.at) * self.per_second), now
        if self.left < cost:
            raise TooFast
        self.left -= cost
