"""Tables in a database: a row with the latest snapshot, and a row for each entry of the log or the chat."""

import secrets
import time
from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager
from hashlib import sha256
from pathlib import Path
from typing import Any, NamedTuple

import msgspec
import sqlalchemy as sa
from msgspec import Struct
from sqlalchemy.dialects import postgresql, sqlite

from wartable.core.actions import Seat
from wartable.core.saves import FORMAT, Record, Save
from wartable.core.snapshot import Snapshot
from wartable.server.clock import Now
from wartable.server.grouping import GroupCommit
from wartable.server.schema import CHAT, CONTENTS, ENTRIES, PULSE, TABLES, engine_for, migrate, parsed_url
from wartable.server.waiting import Patience

CHANNEL = "wartable"
LEASE_SECONDS = 6
DOWN_AFTER_SECONDS = 5
"""A longer gap between two beats of the pulse is time in which no server ran."""


class StoreError(Exception):
    """The database failed. What it held before is unchanged."""


class Outdated(StoreError):
    """Another process has changed the table since this one read it."""


class Line(Struct, frozen=True):
    """A line of chat. One of no seat is the table's own note."""

    seat: Seat | None
    text: str
    time: int
    audience: tuple[Seat, ...] | None = None
    note: tuple[str, dict[str, str]] | None = None
    """A note's message and its values, from which each reader gets the text in his language."""


class Status(NamedTuple):
    """What is stored of a table beside its game."""

    seating: bytes
    summary: bytes
    online: bool
    due: float | None
    """When a server must next act for the table, for a bot or a clock."""


class Marks(NamedTuple):
    """How much of a table a reader has."""

    version: int = -1
    entries: int = 0
    lines: int = 0


class Stored(NamedTuple):
    save: Save
    """With only the entries after the reader's, and no content, unless `whole`."""
    seating: bytes
    chat: list[Line]
    version: int
    whole: bool


class Store:
    def __init__(self, url: str) -> None:
        """Open the database, making it or bringing it up to date; or raise `ValueError`."""
        self.url = parsed_url(url)
        self.shared = self.url.drivername != "sqlite"
        """Whether several servers may use it."""
        self.name = secrets.token_hex(8)
        self.downtime = self._beaten = 0.0
        self._writer = GroupCommit(self.transaction)
        self.patience = Patience()
        self._file: Path | None = None
        try:
            self.engine = engine_for(self.url)
            with self.transaction() as connection:
                migrate(connection)
        except (StoreError, OSError) as error:
            raise ValueError(f"cannot open the database: {error}") from None
        if not self.shared and self.url.database not in (None, "", ":memory:"):
            self._file = Path(str(self.url.database)).absolute()

    def close(self) -> None:
        self.engine.dispose()

    def commits_at_once(self) -> bool:
        """Whether the event loop may commit a move itself."""
        return not self.shared and self.patience.remains()

    @contextmanager
    def transaction(self, reading: bool = False) -> Iterator[sa.Connection]:
        """One that is `reading` sees the database as of one moment, and holds up no writer."""
        if self._file and not self._file.exists():  # SQLite would go on writing to a deleted file
            raise StoreError("its file is gone")
        try:
            with self.engine.connect() as connection:
                if reading:
                    connection.execution_options(reading=True)
                if reading and self.shared:
                    connection.execution_options(isolation_level="REPEATABLE READ")
                with connection.begin():
                    yield connection
        except sa.exc.SQLAlchemyError as error:
            raise StoreError(str(getattr(error, "orig", error)).partition("\n")[0]) from error

    def add_content(self, connection: sa.Connection, digest: str, data: bytes) -> None:
        insert = postgresql.insert(CONTENTS) if self.shared else sqlite.insert(CONTENTS)
        connection.execute(insert.on_conflict_do_nothing(), {"digest": digest, "data": data})

    def tell_others(self, connection: sa.Connection, table_id: str) -> None:
        """PostgreSQL delivers this when the transaction commits."""
        if self.shared:
            connection.execute(_NOTIFY, {"payload": f"{self.name} {table_id}"})

    def create(self, table_id: str, save: Save, status: Status) -> None:
        content = bytes(save.content)
        digest, options = sha256(content).hexdigest(), msgspec.json.encode(save.options)
        row = {
            "id": table_id,
            "format": save.version,
            "game": save.game,
            "players": save.players,
            "options": options,
            "content": digest,
            "restored": 0,
            **_changing(0, save.snapshot, status),
        }
        with self.transaction() as connection:
            self.add_content(connection, digest, content)
            connection.execute(TABLES.insert(), row)
            _append(connection, ENTRIES, table_id, 0, save.log)

    def commit(
        self,
        table_id: str,
        marks: Marks,
        snapshot: Snapshot,
        status: Status,
        log: Sequence[Record],
        chat: Sequence[Line],
    ) -> None:
        """Replace the snapshot of that version, and append to the log and the chat: all, or nothing."""
        values = {
            "table": table_id,
            "expected": marks.version,
            **_changing(marks.version + 1, snapshot, status),
        }

        def write(connection: sa.Connection) -> bool:
            if not connection.execute(_UPDATE, values).rowcount:
                return False
            _append(connection, ENTRIES, table_id, marks.entries, log)
            _append(connection, CHAT, table_id, marks.lines, chat)
            self.tell_others(connection, table_id)
            return True

        # PostgreSQL groups commits itself, and there a group's row locks could deadlock with another's.
        writer = GroupCommit(self.transaction) if self.shared else self._writer
        if not writer.run(write):
            raise Outdated("the table was changed from elsewhere")

    def load(self, table_id: str, marks: Marks) -> Stored | None:
        """What has been stored past these marks; or all, if the table has been restored since."""
        decode = msgspec.json.decode
        with self.transaction(reading=True) as connection:
            row = connection.execute(TABLES.select().where(TABLES.c.id == table_id)).first()
            if row is None:
                return None
            whole, content = not row.restored <= marks.version <= row.version, b"null"
            if whole:
                marks = Marks()
                content = connection.execute(
                    sa.select(CONTENTS.c.data).where(CONTENTS.c.digest == row.content)
                ).scalar_one()
            log = decode(_records(connection, ENTRIES, table_id, marks.entries), type=list[Record])
            chat = decode(_records(connection, CHAT, table_id, marks.lines), type=list[Line])
        save = Save(
            FORMAT,
            row.format,
            row.game,
            row.players,
            decode(row.options),
            msgspec.Raw(content),
            decode(row.snapshot),
            log,
        )
        return Stored(save, row.seating, chat, row.version, whole)

    def summaries(self, ids: Collection[str], offline: int) -> Sequence[Any]:
        """The rows of these tables, and of so many of the latest that have no links."""
        query = sa.select(*TABLES.c["id", "game", "summary", "seating", "updated"])
        latest = query.where(~TABLES.c.online).order_by(TABLES.c.updated.desc()).limit(offline)
        with self.transaction(reading=True) as connection:
            rows = [*connection.execute(query.where(TABLES.c.id.in_(ids))), *connection.execute(latest)]
        return sorted({row.id: row for row in rows}.values(), key=lambda row: -row.updated)

    def count(self) -> int:
        with self.transaction(reading=True) as connection:
            return connection.execute(sa.select(sa.func.count()).select_from(TABLES)).scalar_one()

    def survey(self, ids: Collection[str]) -> tuple[dict[str, int], Sequence[str]]:
        """The versions of these tables, and all the tables that are due."""
        with self.transaction(reading=True) as connection:
            versions = connection.execute(
                sa.select(TABLES.c.id, TABLES.c.version).where(TABLES.c.id.in_(ids))
            )
            due = sa.select(TABLES.c.id).where(TABLES.c.due <= time.time())
            return {row.id: row.version for row in versions}, connection.scalars(due).all()

    def lease(self, table_id: str) -> bool:
        """Claim, for `LEASE_SECONDS`, the right to move a table's bots."""
        now = time.time()
        free = sa.or_(TABLES.c.lessee.is_(None), TABLES.c.lessee == self.name, TABLES.c.lease_ends < now)
        claim = TABLES.update().where(TABLES.c.id == table_id, free)
        with self.transaction() as connection:
            return bool(
                connection.execute(claim.values(lessee=self.name, lease_ends=now + LEASE_SECONDS)).rowcount
            )

    def beat(self) -> None:
        """Say that a server is running, and learn for how long none has."""
        with self.transaction() as connection:
            seen, downtime = connection.execute(PULSE.select().with_for_update()).one()
            gap = time.time() - seen
            downtime += gap if seen and gap > DOWN_AFTER_SECONDS else 0
            connection.execute(PULSE.update().values(seen=seen + max(0, gap), downtime=downtime))
        self.downtime, self._beaten = downtime, time.time()

    def now(self) -> Now:
        """The time for clocks. After a gap, such as a laptop's sleep, the gap is counted first."""
        if time.time() - self._beaten > DOWN_AFTER_SECONDS / 2:
            self.beat()
        return Now(time.time(), self.downtime)

    def delete(self, table_id: str) -> None:
        with self.transaction() as connection:
            connection.execute(sa.select(TABLES.c.id).where(TABLES.c.id == table_id).with_for_update())
            for part in (ENTRIES, CHAT):
                connection.execute(part.delete().where(part.c.table_id == table_id))
            connection.execute(TABLES.delete().where(TABLES.c.id == table_id))
            connection.execute(CONTENTS.delete().where(CONTENTS.c.digest.not_in(sa.select(TABLES.c.content))))
            self.tell_others(connection, table_id)


# Built once, since building a statement takes longer than running it.
_UPDATE = TABLES.update().where(
    TABLES.c.id == sa.bindparam("table"), TABLES.c.version == sa.bindparam("expected")
)
_INSERT = {ENTRIES: ENTRIES.insert(), CHAT: CHAT.insert()}
_NOTIFY = sa.select(sa.func.pg_notify(CHANNEL, sa.bindparam("payload")))


def _changing(version: int, snapshot: Snapshot, status: Status) -> dict[str, Any]:
    return {
        "version": version,
        "snapshot": msgspec.json.encode(snapshot),
        "updated": time.time(),
        **status._asdict(),
    }


def _append(
    connection: sa.Connection, part: sa.Table, table_id: str, first: int, records: Sequence[object]
) -> None:
    rows = [
        {"table_id": table_id, "number": number, "record": msgspec.json.encode(record)}
        for number, record in enumerate(records, first)
    ]
    if rows:
        connection.execute(_INSERT[part], rows)


def _records(connection: sa.Connection, part: sa.Table, table_id: str, first: int) -> bytes:
    """The records from that number on, as one JSON array."""
    query = sa.select(part.c.record).where(part.c.table_id == table_id, part.c.number >= first)
    return b"[" + b",".join(connection.scalars(query.order_by(part.c.number))) + b"]"
