"""Notices by e-mail and webhook. Both go only to servers that the operator has named."""

import json
import logging
import smtplib
import ssl
import time
import urllib.request
from concurrent.futures import ThreadPoolExecutor
from email.message import EmailMessage
from email.utils import formatdate, make_msgid
from functools import partial
from http.client import HTTPException
from typing import Any
from urllib.parse import unquote, urlsplit

from wartable.core import legality
from wartable.core.game import play_of
from wartable.core.language import ENGLISH, speaking
from wartable.server.settings import Settings
from wartable.server.table import Notice, Table
from wartable.server.words import say

log = logging.getLogger(__name__)

REPEAT_SECONDS = 600
"""A seat that has not been at the table since hears of one kind of thing at most this often."""
TIMEOUT_SECONDS = 15


class Notifier:
    """Sends in the background, once, and logs a failure. No game waits for it."""

    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self._senders = ThreadPoolExecutor(2, "notices")
        self._sent: dict[tuple[str, Notice], float] = {}

    def seen(self, table_id: str, seat: int) -> None:
        self._sent.pop((table_id, Notice(seat, "turn")), None)
        self._sent.pop((table_id, Notice(seat, "offer")), None)

    def send(self, table: Table, notice: Notice) -> None:
        settings, now, seat = self.settings, time.monotonic(), notice.seat
        if not table.seating.online or not (settings.smtp or settings.webhook):
            return
        self._sent = {sent: at for sent, at in self._sent.items() if now - at < REPEAT_SECONDS}
        if (table.id, notice) in self._sent:
            return
        self._sent[table.id, notice] = now
        # The link holds no key: the seat's browser has that, and a channel or an inbox must not.
        link = f"{settings.link_base}/table/{table.id}#seat={seat}"
        if settings.smtp and (address := table.seating.emails.get(seat)):
            with speaking(table.seating.languages.get(seat, ENGLISH)):
                headline, asked = _worded(table, notice, seat)
                body = f"{asked}\n\n{link}\n\n{say('notice.footer')}\n"
            self._later("e-mail", partial(self._mail, address, headline, body))
        if settings.webhook and notice.kind != "offer":  # all read a channel, and an offer may be a secret
            with speaking(ENGLISH):
                text = ". ".join(_worded(table, notice, None))
            fields = {"kind": notice.kind, "table": table.id, "seat": seat, "text": text, "link": link}
            self._later(
                "webhook", partial(self._post, _for_discord(text, link) if settings.discord else fields)
            )

    def _later(self, way: str, deliver: Any) -> None:
        def attempt() -> None:
            try:
                deliver()
            except (OSError, ValueError, HTTPException) as error:
                log.warning("a notice by %s was not delivered: %s", way, error)

        self._senders.submit(attempt)

    def _mail(self, address: str, subject: str, body: str) -> None:
        server, message = urlsplit(self.settings.smtp or ""), EmailMessage()
        message["From"], message["To"], message["Subject"] = self.settings.mail_from, address, subject
        message["Date"], message["Message-ID"] = formatdate(), make_msgid(domain="wartable.invalid")
        message.set_content(body)
        host, secure = server.hostname or "", ssl.create_default_context()
        connect = partial(smtplib.SMTP_SSL, context=secure) if server.scheme == "smtps" else smtplib.SMTP
        with connect(host, server.port or 0, "wartable.invalid", timeout=TIMEOUT_SECONDS) as smtp:
            if server.username:
                if server.scheme == "smtp":
                    smtp.starttls(context=secure)  # a password never goes in the clear
                smtp.login(unquote(server.username), unquote(server.password or ""))
            smtp.send_message(message)

    def _post(self, payload: dict[str, Any]) -> None:
        headers = {"Content-Type": "application/json", "User-Agent": "wartable"}
        request = urllib.request.Request(self.settings.webhook or "", json.dumps(payload).encode(), headers)
        urllib.request.urlopen(request, timeout=TIMEOUT_SECONDS).close()

    def close(self) -> None:
        self._senders.shutdown(wait=False)


def _worded(table: Table, notice: Notice, reader: int | None) -> tuple[str, str]:
    """The headline, and what the game is waiting for."""
    headline = say(
        f"notice.{notice.kind}", name=table.name(notice.seat), title=table.type.words()["game.title"]
    )
    return headline, table.phrases().wording.text(*legality.prompt(play_of(table.game), reader)[0])


def _for_discord(text: str, link: str) -> dict[str, Any]:
    """Names stay text: they neither mention anyone nor make markup."""
    escaped = "".join(f"\\{sign}" if sign in "\\*_~`|<>[]()#@:" else sign for sign in text[:900])
    return {"content": f"{escaped}\n<{link}>", "allowed_mentions": {"parse": []}}
