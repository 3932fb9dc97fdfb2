"""A game as programs hold it: a play and its log behind the public interface."""

from __future__ import annotations

import secrets
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, get_args

from wartable.core import legality, saves, steward
from wartable.core.actions import Action, Seat, plain
from wartable.core.chance import Chance, Supplied
from wartable.core.errors import IllegalAction, quoted, require
from wartable.core.game_type import GameType
from wartable.core.legality import AnyPlay, being_played, legal_actions, perform
from wartable.core.log import RESIGN, START, Command, Entry, Memory, readable
from wartable.core.messages import Wording
from wartable.core.options import Options
from wartable.core.play import Event, Play, Result
from wartable.core.rules import rules_for
from wartable.core.samples import redealt
from wartable.core.snapshot import Snapshot, difference, restore, snapshot


class Game:
    """One game in progress. `wartable.new_game` and `wartable.loads` make it."""

    __slots__ = ("_last", "_listed", "_patched", "_play", "_read")

    def __init__(self, play: AnyPlay, last: Entry, patched: tuple[AnyPlay, Entry] | None = None) -> None:
        self._play = play
        self._last = last
        self._patched = patched or (play.copy(), last)
        """The play as it stood after an entry up to which patches are known. Never changed."""
        self._read: dict[Seat | None, tuple[Entry, list[Event]]] = {}
        self._listed: tuple[Entry | None, Seat, tuple[Action, ...]] = (None, 0, ())
        """The legal actions as last listed, with the entry after which that was and the seat."""

    def __repr__(self) -> str:
        return f"<{self.id} game for {self.players}, round {self.round}>"

    @property
    def id(self) -> str:
        return self._play.rules.type.id

    @property
    def players(self) -> int:
        return self._play.rules.players

    @property
    def options(self) -> dict[str, Any]:
        return dict(self._play.rules.options)

    @property
    def round(self) -> int:
        """Counts from 1; it is 0 during set-up."""
        return self._play.round

    @property
    def result(self) -> Result | None:
        return self._play.result

    def to_act(self) -> tuple[Seat, ...]:
        """The seats waited for; empty only when the game is over."""
        return self._play.waiting

    def legal_actions(self, seat: Seat) -> Sequence[Action]:
        """Each can be applied as it is. A seat that is not waited for may have optional ones."""
        play = self._play
        step = play.step
        if type(seat) is not int or seat not in play.waiting:
            return legal_actions(play, self._seat(seat))
        if step.is_plain:  # the commonest case, without the cost of a call
            actions: Sequence[Action] = step.choices(play, seat)
            if play.rules.guards:
                actions = legality.unforbidden(play, seat, actions)
        else:
            actions = legal_actions(play, seat)
        self._listed = (self._last, seat, tuple(actions))
        return actions

    def amounts(self, seat: Seat, action: Action) -> range | None:
        """What `action.replace(amount=n)` may set in a legal action; `None` if it has no amount."""
        try:
            return legality.amounts(self._play, self._seat(seat), action)
        except IllegalAction as refusal:
            raise worded(self, refusal) from None

    def apply(self, seat: Seat, action: Action | Mapping[str, Any] | str) -> None:
        """Carry out an action or its JSON form; or raise `IllegalAction` and change nothing."""
        play = self._play
        last, listed_seat, listed = self._listed
        for legal in listed if last is self._last and seat is listed_seat else ():
            if legal is action:  # just listed, so it needs no second check
                if play.step.is_plain:
                    play.proceed(play.step.apply(play, seat, legal))
                else:
                    perform(play, seat, legal, is_listed=True)
                break
        else:
            action = self._perform(seat, action)
        if play.news:
            self._last = Entry(self._last, seat, action, play.news, not play.barrier)
            play.news = []
        else:  # the shared empty tuple gives the garbage collector less to walk
            self._last = Entry(self._last, seat, action, (), not play.barrier)
        play.barrier = False

    def _perform(self, seat: Seat, action: Action | Mapping[str, Any] | str) -> Action:
        play = self._play
        try:
            if type(seat) is not int or not 0 <= seat < play.rules.players:
                raise IllegalAction("refusal.no-seat", given=quoted(seat), last=play.rules.players - 1)
            if not isinstance(action, Action):
                action = being_played(play).rules.action(action)
            perform(play, seat, action)
        except IllegalAction as refusal:
            raise worded(self, refusal) from None
        return action

    def view(self, seat: Seat | None) -> dict[str, Any]:
        """What the seat may see, ready for JSON. `None` is a spectator."""
        view: dict[str, Any] = plain(view_of(self._play, self._reader(seat)))
        return view

    def events(self, seat: Seat | None, since: int = 0) -> list[dict[str, Any]]:
        """What the seat has seen happen, numbered from 0 for that seat, from number `since` on."""
        require(type(since) is int and since >= 0, f"since must be 0 or more, not {quoted(since)}")
        last, events = self._read.get(self._reader(seat), (None, []))
        events.extend(readable(self._last.since(last), seat))
        self._read[seat] = (self._last, events)
        numbered: list[dict[str, Any]] = plain(
            [
                {"number": number, "key": key, "values": values}
                for number, (key, values, _) in enumerate(events[since:], since)
            ]
        )
        return numbered

    def copy(self) -> Game:
        """An exact copy, with the secrets and the dice to come."""
        return Game(self._play.copy(), self._last, self._patched)

    def sample(self, seat: Seat | None, seed: int) -> Game:
        """A copy in which all that the seat cannot know, the dice to come included, is drawn anew."""
        play = redealt(self._play, self._reader(seat), checked_seed(seed))
        return Game(play, Entry(None, None, START, Memory(self._last, seat)))

    def dumps(self) -> str:
        """The game as JSON text for `wartable.loads`. It holds every secret."""
        return saves.written(self._play, patched_log(self).since(None))

    # Table commands

    def resign(self, seat: Seat) -> None:
        """Leave the game. The others play on."""
        if self._play.result or self._seat(seat) in self._play.resigned:
            raise worded(self, IllegalAction("refusal.over" if self._play.result else "refusal.resigned"))
        self._command(seat, RESIGN)

    def orders(self, seat: Seat) -> dict[str, bool]:
        """The game's standing orders, and whether the seat has given each."""
        given = self._play.orders[self._seat(seat)]
        return {name: name in given for name in self._play.rules.type.orders}

    def set_orders(self, seat: Seat, orders: Iterable[str]) -> None:
        """Give these standing orders and no others. They answer routine prompts for the seat."""
        known, given = self.orders(seat), list(orders)
        for name in given:
            require(name in known, f"unknown standing order {quoted(name)}; there are: {', '.join(known)}")
        self._command(seat, Command("orders", tuple(name for name in known if name in given)))

    def tell_time(self, seconds: int) -> None:
        """Log the time, in seconds since 1970, for rules that use a clock. The engine reads none itself."""
        require(type(seconds) is int and 0 <= seconds < 2**40, f"{quoted(seconds)} is no time in seconds")
        if self._play.result is None:
            self._command(None, Command("clock", seconds=seconds))

    def can_undo(self, seat: Seat) -> bool:
        return self._last.undoable_span(self._seat(seat)) > 0

    def undo(self, seat: Seat) -> None:
        """Take back the seat's last action, unless a roll, a reveal or another's action has followed."""
        if not self.can_undo(seat):
            raise worded(self, IllegalAction("refusal.undo"))
        _go_back(self, seat, Command("undo", span=self._last.undoable_span(seat)))

    def _command(self, seat: Seat | None, command: Command) -> None:
        play = self._play
        redo(play, seat, command)
        self._last = Entry(self._last, seat, command, play.news)
        play.news, play.barrier = [], False

    def _seat(self, seat: Seat) -> Seat:
        if type(seat) is not int or not 0 <= seat < self._play.rules.players:
            raise ValueError(f"there is no seat {quoted(seat)}: seats count from 0 to {self.players - 1}")
        return seat

    def _reader(self, seat: Seat | None) -> Seat | None:
        return None if seat is None else self._seat(seat)


# What the package's other parts use, and programs do not.


def start(
    game_type: GameType[Any, Any],
    players: int,
    seed: int | None = None,
    options: Options | None = None,
    position: Mapping[str, Any] | None = None,
    supply: Supplied = "none",
) -> Game:
    rules = rules_for(game_type, players, options)
    seed = secrets.randbits(128) if seed is None else checked_seed(seed)
    require(supply in get_args(Supplied), f"supply must be none, dice or all, not {quoted(supply)}")
    content = game_type.content(rules, Chance.seeded(seed, "content"))
    play = Play(rules, content, game_type.first_state(rules, content), Chance.seeded(seed, "play", supply))
    if position is not None:
        try:
            game_type.arrange(play, position)
            game_type.audit(play)
        except ValueError as error:
            raise ValueError(f"bad position: {error}") from None
    return begun(play)


def begun(play: AnyPlay) -> Game:
    """A game whose log begins with this play, run up to its first prompt."""
    play.uses = []
    play.proceed()
    first = Entry(None, None, START, play.news, uses=play.uses)
    play.news, play.barrier, play.uses = [], False, None
    if play.guest:
        play.guest.uses = None
    return Game(play, first)


def play_of(game: Game) -> AnyPlay:
    return game._play


def patched_log(game: Game) -> Entry:
    """The log's last entry, once every entry has its patch."""
    base, known = game._patched
    entries = game._last.since(known)
    if known.patch is None or entries:
        before = snapshot(base)
        if known.patch is None:
            known.patch = [([key], value) for key, value in before.items()]
        play = base.copy()
        for entry in entries:
            entry.uses = play.uses = []
            redo(play, entry.seat, entry.action)
            after = snapshot(play)
            entry.patch, before = difference(before, after), after
        game._patched = (game._play.copy(), game._last)
    return game._last


def take_back(game: Game, seat: Seat) -> None:
    """Go back to before the seat's last action, past any barrier. It is for when all players agree."""
    span = game._last.agreed_span(seat)
    if not span or game.result:
        raise worded(game, IllegalAction("refusal.take-back"))
    _go_back(game, seat, Command("take-back", span=span))


def correct(game: Game, thing: int, values: steward.Values) -> None:
    """Change the position, as the players of a real table have agreed; or refuse, and change nothing."""
    tried_correction(game, thing, values)
    game._command(None, Command("correct", thing=thing, values=tuple(values.items())))


def tried_correction(game: Game, thing: int, values: steward.Values) -> list[Event]:
    """The events that a correction would bring, from a trial on a copy; or raise why it cannot be made."""
    trial = game._play.copy()
    try:
        steward.correct(trial, thing, values)
    except IllegalAction as refusal:
        raise worded(game, refusal) from None
    return trial.news


def gone_back(last: Entry, span: int) -> Snapshot:
    """The snapshot from before the last entries. Dice that have been seen are not rolled again."""
    earlier = last.since(None)[-span - 1].replayed()
    earlier["chance"]["counter"] = last.replayed()["chance"]["counter"]
    return earlier


def _go_back(game: Game, seat: Seat, command: Command) -> None:
    last = patched_log(game)
    play = restore(game._play.rules, game._play.content, gone_back(last, command.span))
    patch = difference(snapshot(game._play), snapshot(play))
    events: list[Event] = [
        ("event.undone" if command.command == "undo" else "event.taken-back", {"seat": seat}, None)
    ]
    move_on(game, play, Entry(last, seat, command, events, False, patch))


def move_on(game: Game, play: AnyPlay, last: Entry) -> None:
    """Put the game at a later entry of its log, whose patches are known."""
    game._play, game._last, game._patched = play, last, (play.copy(), last)


def checkpoint(game: Game) -> Game:
    """A copy to fall back on, which keeps the game's index of events. Only one of the two may be used on."""
    twin = game.copy()
    twin._read = game._read
    return twin


def wording(game: Game, names: Sequence[str] | None = None) -> Wording:
    game_type, content = game._play.rules.type, game._play.content
    names = names or [f"Seat {seat}" for seat in range(game.players)]
    return Wording(game_type.words(), lambda place: game_type.place_name(content, place), names)


def worded(game: Game, refusal: IllegalAction) -> IllegalAction:
    """The refusal with its text and, where a kit raised it, the game's rule."""
    refusal.text = wording(game).text(refusal.key, refusal.values)
    refusal.rule = refusal.rule or game._play.rules.type.citations.get(refusal.key)
    return refusal


def redo(play: AnyPlay, seat: Seat | None, action: Any) -> None:
    if seat is None and action.command == "correct":
        steward.correct(play, action.thing, dict(action.values))
    elif seat is None:
        play.tell_time(action.seconds)
    elif isinstance(action, Action):
        perform(play, seat, action)
    elif action == RESIGN:
        play.resign(seat)
    else:
        play.give_orders(seat, action.orders)


def view_of(play: AnyPlay, seat: Seat | None) -> dict[str, Any]:
    """The view, sharing the play's own lists."""
    view = {
        "game": play.rules.type.id,
        "seat": seat,
        "round": play.round,
        "stage": play.step.stage.name,
        "to_act": play.waiting,
        "resigned": play.resigned,
        "result": play.result,
        **play.rules.type.view(play, seat),
    }
    if play.guest:
        side = play.sides.index(seat) if seat in play.sides else None
        view["guest"] = {**view_of(play.guest, side), "sides": play.sides}
    return view


def checked_seed(seed: object) -> int:
    if isinstance(seed, bool) or not hasattr(seed, "__index__"):
        raise ValueError(f"a seed is a whole number, not {quoted(seed)}")
    return int(seed.__index__())
