"""A table: it checks the seat, applies, and commits. Only then is anyone told. It knows no transport."""

import time
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any, Literal, NamedTuple

import msgspec
from msgspec.structs import replace

from wartable.bots import STAND_IN
from wartable.core import saves
from wartable.core.actions import Action, Seat
from wartable.core.errors import IllegalAction
from wartable.core.game import Game, checkpoint, move_on, patched_log, play_of, worded, wording
from wartable.core.language import language
from wartable.core.legality import being_played
from wartable.core.log import Command, Entry
from wartable.core.snapshot import restore, snapshot
from wartable.core.verification import luck
from wartable.server.clock import BATTLE
from wartable.server.phrasebook import Phrasebook
from wartable.server.seating import Correction, Motion, Seating
from wartable.server.settings import MAX_ENTRIES, MAX_NOTED_LINES
from wartable.server.store import Line, Marks, Status, Store, Stored
from wartable.server.words import say


class Notice(NamedTuple):
    """Something that a person who is not at the table should hear of."""

    seat: Seat
    kind: Literal["turn", "offer", "deadline", "away", "take-back", "correction", "over", "rematch"]


class NoTable(LookupError):
    def __str__(self) -> str:
        return say("denied.no-table")


class Table:
    """Not safe for two threads at once."""

    def __init__(
        self,
        store: Store,
        table_id: str,
        game: Game,
        seating: Seating,
        version: int = 0,
        chat: Sequence[Line] = (),
    ) -> None:
        self.store = store
        self.id = table_id
        self.game = game
        self.type = play_of(game).rules.type
        self.seating = seating
        self.version = version
        self.chat = list(chat)
        self.notices: list[Notice] = []
        """From committed changes, for whoever sends them to take."""
        self._phrases: dict[str, tuple[object, Phrasebook]] = {}
        self.luck = [0.0] * game.players
        self._entries: Counter[Seat | None] = Counter()
        """How many entries of the stored log are each seat's."""
        self._stored = patched_log(game)
        self._count(self._stored.since(None))

    @classmethod
    def load(cls, store: Store, table_id: str) -> "Table":
        return cls._opened(store, table_id, store.load(table_id, Marks()))

    @classmethod
    def _opened(cls, store: Store, table_id: str, stored: Stored | None) -> "Table":
        if stored is None:
            raise NoTable
        seating = msgspec.json.decode(stored.seating, type=Seating)
        return cls(store, table_id, Game(*saves.unpacked(stored.save)), seating, stored.version, stored.chat)

    def refreshed(self) -> "Table":
        """This table with what other processes have stored since; or a new one, if it was restored."""
        stored = self.store.load(self.id, self._marks())
        if stored is None or stored.whole:
            return self._opened(self.store, self.id, stored)
        play, last = play_of(self.game), saves.chained(self._stored, stored.save.log)
        move_on(self.game, restore(play.rules, play.content, stored.save.snapshot), last)
        self._count(last.since(self._stored))
        self.seating = msgspec.json.decode(stored.seating, type=Seating)
        self.version, self._stored = stored.version, last
        self.chat += stored.chat
        return self

    def _marks(self) -> Marks:
        return Marks(self.version, self._entries.total(), len(self.chat))

    def _count(self, entries: Sequence[Entry]) -> None:
        self._entries.update(entry.seat for entry in entries)
        for seat, surplus in luck(self.type, (event for entry in entries for event in entry.events)).items():
            self.luck[seat] += surplus

    # Reading

    def name(self, seat: Seat) -> str:
        return self.seating.players[seat].name

    def phrases(self) -> Phrasebook:
        players, known = self.seating.players, self._phrases.get(language())
        if known is None or known[0] is not players:
            names = [player.name for player in players]
            known = self._phrases[language()] = (players, Phrasebook(wording(self.game, names)))
        return known[1]

    def prompt_id(self, seat: Seat) -> str:
        """Changes when the seat acts or the stage does, and not when another answers the same prompt."""
        stage = being_played(play_of(self.game)).step.stage
        return f"{self._entries[seat]}.{self.game.round}.{stage.name}"

    def bot_for(self, seat: Seat) -> str | None:
        player, clock = self.seating.players[seat], self.seating.clock
        if not player.bot and (player.away or (clock and clock.battle_overdue)):
            return STAND_IN
        return player.bot or self.type.stand_in(play_of(self.game), seat)

    def waiting_bot(self) -> Seat | None:
        held = self.seating.view_only or isinstance(self.seating.motion, Correction)
        if held or self._entries.total() >= MAX_ENTRIES:
            return None
        return next((seat for seat in self.game.to_act() if self.bot_for(seat)), None)

    def waiting_people(self) -> list[Seat]:
        return [seat for seat in self.game.to_act() if not self.bot_for(seat)]

    def present(self) -> list[Seat]:
        """The people who have neither resigned nor let their time run out."""
        resigned = play_of(self.game).resigned
        return [
            seat
            for seat in self.seating.people()
            if seat not in resigned and not self.seating.players[seat].away
        ]

    def voters(self) -> list[Seat]:
        """Those who must agree to a motion."""
        return [seat for seat in self.seating.people() if seat not in play_of(self.game).resigned]

    def keeps_secrets(self) -> bool:
        """Whether an export may hold only what one seat has seen."""
        return (self.type.sealed or self.seating.online) and self.game.result is None

    def alarm(self) -> float | None:
        """When `ring` next has something to do."""
        if self.game.result or self.seating.view_only:
            return None
        times: list[float | None] = [self.type.alarm(play_of(self.game))]
        if clock := self.seating.clock:
            now = self.store.now()
            times += [*clock.deadlines(now).values(), *clock.warnings(now).values()]
        return min((moment for moment in times if moment), default=None)

    # Changing

    def check_prompt(self, seat: Seat, prompt_id: str) -> None:
        if prompt_id != self.prompt_id(seat):
            raise worded(self.game, IllegalAction("refusal.stale"))

    def act(self, seat: Seat, prompt_id: str, action: Action | Mapping[str, Any]) -> None:
        """Answer the seat's prompt. A stale or repeated answer is refused."""
        self.check_prompt(seat, prompt_id)
        with self.changing():
            self._mark_mover(seat)
            self._tell_time()
            self.game.apply(seat, action)

    def _mark_mover(self, seat: Seat) -> None:
        """What a bot does in a person's place is among the things that he has missed."""
        marks = dict(self.seating.bot_from)
        if self.bot_for(seat):
            marks.setdefault(seat, self._entries.total())
        else:
            marks.pop(seat, None)
        if marks != self.seating.bot_from:
            self.seating = replace(self.seating, bot_from=marks)

    def undo(self, seat: Seat, prompt_id: str) -> None:
        self.check_prompt(seat, prompt_id)
        with self.changing():
            self.game.undo(seat)

    def resign(self, seat: Seat) -> None:
        with self.changing():
            self.game.resign(seat)

    def set_orders(self, seat: Seat, orders: Sequence[str]) -> None:
        with self.changing():
            self.game.set_orders(seat, orders)

    def ring(self) -> None:
        """Tell the game the time that it waits for, warn those whose time is short, and seat stand-ins."""
        with self.changing():
            self._tell_time()
            if clock := self.seating.clock:
                now = self.store.now()
                late = [seat for seat, moment in clock.deadlines(now).items() if moment <= now.wall]
                short = [seat for seat, moment in clock.warnings(now).items() if moment <= now.wall]
                clock = replace(
                    clock.having_warned(short), battle_overdue=clock.battle_overdue or BATTLE in late
                )
                self.seating = replace(self.seating, clock=clock)
                self.notices += [Notice(seat, "deadline") for seat in short if seat not in late]
                for seat in late:
                    self._out_of_time(seat)

    def _out_of_time(self, seat: Seat) -> None:
        if seat == BATTLE:
            self.note("battle-overdue")
        else:
            self.seating = self.seating.with_player(seat, away=True)
            self.note("time-up", name=self.name(seat))
            self.notices.append(Notice(seat, "away"))

    def _tell_time(self) -> None:
        alarm, now = self.type.alarm(play_of(self.game)), int(time.time())
        if alarm is not None and alarm <= now:
            self.game.tell_time(now)

    def note(self, key: str, **values: str) -> None:
        """Within a change: tell the whole table the message `note.KEY`."""
        if len(self.chat) < MAX_NOTED_LINES:
            key = "note.last" if len(self.chat) == MAX_NOTED_LINES - 1 else f"note.{key}"
            self.chat.append(Line(None, say(key, **values), int(time.time()), note=(key, values)))

    @contextmanager
    def changing(self) -> Iterator[None]:
        """Commit what the block does. If it or the commit fails, the table is as it was."""
        if self.seating.view_only:
            raise ValueError(say("denied.view-only"))
        game, seating, marks, notices = checkpoint(self.game), self.seating, self._marks(), len(self.notices)
        waited = self.waiting_people()
        try:
            yield
            last = patched_log(self.game)
            entries = last.since(self._stored)
            if marks.entries + len(entries) > MAX_ENTRIES:
                raise ValueError(say("limit.moves", most=f"{MAX_ENTRIES:,}"))
            if (motion := self.seating.motion) and self._overtaken(motion, entries):
                self.seating = replace(self.seating, motion=None)
                self.note(f"{motion.name}-overtaken")
            self.follow([entry.seat for entry in entries if not isinstance(entry.action, Command)])
            records, taken = [saves.record(entry) for entry in entries], snapshot(play_of(self.game))
            self.store.commit(self.id, marks, taken, self.status(), records, self.chat[marks.lines :])
        except BaseException:
            self.game, self.seating = game, seating
            del self.chat[marks.lines :], self.notices[notices:]
            raise
        self.version, self._stored = self.version + 1, last
        self._count(entries)
        called = [seat for seat in self.waiting_people() if seat not in waited]
        self.notices += [Notice(seat, "turn") for seat in called]
        self.notices += [Notice(seat, "offer") for seat in _offered(entries) if seat not in called]
        if self.game.result and not game.result:
            self.notices += [Notice(seat, "over") for seat in self.seating.people()]

    def _overtaken(self, motion: Motion, entries: Sequence[Entry]) -> bool:
        """Whether it would now do something other than what was asked and agreed."""
        if isinstance(motion, Correction):
            return bool(entries)
        people = {motion.seat, *self.present()}
        return self.game.result is not None or any(
            (entry.action.span or entry.action.command in ("resign", "correct"))
            if isinstance(entry.action, Command)
            else entry.seat in people
            for entry in entries
        )

    def follow(self, moved: Sequence[Any]) -> None:
        """Update the clocks after these seats have moved."""
        if clock := self.seating.clock:
            battle = play_of(self.game).guest is not None
            if clock.battle_overdue and not battle:  # first, since it decides who is waited for
                self.seating = replace(self.seating, clock=replace(clock, battle_overdue=False))
            clock = clock.following(self.waiting_people(), moved, battle, self.store.now())
            self.seating = replace(self.seating, clock=clock)

    def status(self) -> Status:
        game = self.game
        summary = {
            "players": self.seating.players,
            "round": game.round,
            "to_act": game.to_act(),
            "result": game.result,
        }
        # Bots alone play only while someone watches.
        due = time.time() if self.waiting_bot() is not None and self.present() else self.alarm()
        return Status(
            msgspec.json.encode(self.seating), msgspec.json.encode(summary), self.seating.online, due
        )


def _offered(entries: Sequence[Entry]) -> set[Seat]:
    """A game tells of an offer with the event `event.offered`, whose `to` lists those who may answer."""
    events = (event for entry in entries for event in entry.events)
    return {seat for key, values, _ in events if key == "event.offered" for seat in values["to"]}
