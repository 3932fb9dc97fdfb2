"""Checks a finished game's save: its rolls against its seed, and its course against the rules."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from hashlib import sha256
from typing import Any, NamedTuple

from wartable.core.actions import Seat, plain
from wartable.core.chance import Chance
from wartable.core.game import gone_back, redo
from wartable.core.game_type import GameType
from wartable.core.legality import AnyPlay, being_played
from wartable.core.log import Command, Entry
from wartable.core.play import Event, Play
from wartable.core.snapshot import Snapshot, apply_patch, restore, snapshot


class Verdict(NamedTuple):
    seed: str
    seed_hash: str
    rolls: int
    draws: int
    actions: int
    from_set_up: bool
    """Whether the game began with its usual set-up, rather than a position."""
    faults: list[str]
    corrections: int


def seed_hash(play: AnyPlay) -> str:
    """Published when a game starts, so that its seed cannot be changed later."""
    return sha256(play.chance.key).hexdigest()


def luck(game_type: GameType[Any, Any], events: Iterable[Event]) -> dict[Seat, float]:
    """How many hits each seat's dice gave beyond expectation, in the events that all could see."""
    tally: dict[Seat, float] = defaultdict(float)
    for key, values, audience in events:
        for seat, surplus in game_type.luck(key, values) if audience is None else ():
            tally[values["sides"][seat] if "sides" in values else seat] += surplus
    return tally


def verify(play: AnyPlay, last: Entry) -> Verdict:
    entries, key = last.since(None), play.chance.key
    faults, counter = [], -1
    for number, entry in enumerate(entries):
        for use in entry.uses:
            if not counter < use.counter < 2**62 or not use.follows_from(key):
                faults.append(f"entry {number}: a {use.kind} does not follow from the seed")
            counter = use.counter
    faults += _rerun(play, entries)
    kinds = Counter(use.kind for entry in entries for use in entry.uses)
    commands = Counter(entry.action.command for entry in entries if isinstance(entry.action, Command))
    actions = len(entries) - commands.total()
    usual = _set_up(play) == (entries[0].replayed(), plain(list(entries[0].events)))
    return Verdict(
        key.hex(), seed_hash(play), kinds["roll"], kinds["draw"], actions, usual, faults, commands["correct"]
    )


def _set_up(end: AnyPlay) -> tuple[Snapshot, Any]:
    rules = end.rules
    chance = Chance(end.chance.key, 0, end.chance.supply)
    play = Play(rules, end.content, rules.type.first_state(rules, end.content), chance)
    play.proceed()
    return snapshot(play), plain(play.news)


def _rerun(end: AnyPlay, entries: list[Entry]) -> list[str]:
    """Play every action again. The first entry that comes out otherwise is a fault."""
    taken = entries[0].replayed()
    play = restore(end.rules, end.content, taken)
    for number, entry in enumerate(entries[1:], 1):
        apply_patch(taken, entry.patch or [])
        action, play.news, play.uses = entry.action, [], []
        try:
            if isinstance(action, Command) and action.span:
                play = restore(end.rules, end.content, gone_back(entries[number - 1], action.span))
                same = True
            else:
                if not isinstance(action, Command):
                    action = being_played(play).rules.action(action)
                redo(play, entry.seat, action)
                same = plain([play.news, play.uses]) == plain([entry.events, entry.uses])
        except (ValueError, LookupError, AttributeError):
            same = False
        if not same or snapshot(play) != taken:
            return [f"entry {number}: the rules and the seed give another outcome than the log"]
    return []
