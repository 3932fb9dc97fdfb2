"""Legends: secret goals that count as cities (VK-110 to VK-112)."""

from collections.abc import Sequence
from typing import Any, ClassVar, Self

from msgspec.structs import replace

from wartable.core.actions import Action, Seat
from wartable.core.chance import Chance
from wartable.core.errors import require
from wartable.core.messages import Message, message
from wartable.core.procedure import Do, Flow
from wartable.games.vikings.actions import Choose
from wartable.games.vikings.battle import BATTLE
from wartable.games.vikings.factions import ENGLISH, HOUSECARL, SIDES, VIKINGS, Faction, Shire, Side
from wartable.games.vikings.hooks import Module, Question, without
from wartable.games.vikings.modules.legends.deeds import DEEDS, Moment, Quest, check_box, deck
from wartable.games.vikings.pieces import control_changed, count, leader_fell, leader_moved, leader_side
from wartable.games.vikings.procedures import GAME, TURN
from wartable.games.vikings.state import Cards, Record, Vikings, seat_of, seats_of
from wartable.games.vikings.victory import score

FIRST_ENGLISH_ROUND = 2


class Legends(Record, frozen=True):
    key: ClassVar[str] = "legends"
    quests: tuple[Quest, ...] = ()
    met: Cards = ()
    discarded: Cards = ()
    """Face down."""

    def unseen(self, play: Vikings, side: Side) -> list[str]:
        """The side's Legends that are still in its deck."""
        gone = (*self.met, *self.discarded, *(quest.card for quest in self.quests))
        return [card for card in deck(play.content, side) if card not in gone]

    def shown(self, play: Vikings, side: Side | None) -> object:
        return {
            "quests": [
                {
                    "side": quest.side,
                    "leader": quest.leader,
                    "card": quest.card if quest.side == side else None,
                }
                for quest in self.quests
            ],
            "met": {one: [card for card in self.met if card in deck(play.content, one)] for one in SIDES},
        }

    def redealt(self, play: Vikings, side: Side | None, chance: Chance) -> Self:
        quests, discarded = self.quests, self.discarded
        for other in SIDES:
            if other != side:
                cards = deck(play.content, other)
                pool = chance.shuffled([card for card in cards if card not in self.met])
                quests = tuple(
                    replace(quest, card=pool.pop()) if quest.side == other else quest for quest in quests
                )
                discarded = tuple(pool.pop() if card in cards else card for card in discarded)
        return replace(self, quests=quests, discarded=discarded)

    def audit(self, play: Vikings) -> None:
        cards = [*self.met, *self.discarded, *(quest.card for quest in self.quests)]
        known = {card for side in SIDES for card in deck(play.content, side)}
        require(len(set(cards)) == len(cards) and set(cards) <= known, "a Legend is unknown or in two places")
        afloat = {"", *play.state.leaders, *(fleet.leader for fleet in play.state.fleets)}
        for quest in self.quests:
            require(quest.card in deck(play.content, quest.side), "a Legend is held by the wrong side")
            require(quest.leader in afloat, "a Legend's leader is not in play")


LEGENDS = Module("legends", Legends, check_box=check_box)


@LEGENDS.modifies(score, rule="VK-112")
def count_legends(points: int, play: Vikings) -> int:
    return points + sum(1 if card in deck(play.content, VIKINGS) else -1 for card in Legends.of(play).met)


def _draw(play: Vikings, side: Side, leader: str = "") -> None:
    legends = Legends.of(play)
    if pool := legends.unseen(play, side):
        card = play.draw(seat_of(play, side), pool)
        Legends.change(play, quests=(*legends.quests, Quest(card, leader, play.round)))
        play.tell(seats_of(play, side), "event.legend-drawn", legend=deck(play.content, side)[card].name)


def _discard(play: Vikings, quest: Quest) -> None:
    legends = Legends.of(play)
    Legends.change(play, quests=without(legends.quests, quest), discarded=(*legends.discarded, quest.card))


def _record(play: Vikings, quest: Quest, **deeds: Any) -> None:
    quests = Legends.of(play).quests
    Legends.change(play, quests=tuple(replace(one, **deeds) if one == quest else one for one in quests))


def _reveal_met(play: Vikings, moment: Moment) -> None:
    for quest in Legends.of(play).quests:
        card = deck(play.content, quest.side)[quest.card]
        deed = DEEDS[card.deed]
        if deed.moment == moment and play.round >= card.round and deed.is_done(play, quest, card):
            legends = Legends.of(play)
            Legends.change(play, quests=without(legends.quests, quest), met=(*legends.met, quest.card))
            play.reveal("event.legend", side=quest.side, legend=card.name)


class DrawLeadersLegend(Do[Vikings]):
    name = "leaders-legend"

    def run(self, play: Vikings) -> Flow:
        for fleet in play.state.fleets:
            _draw(play, VIKINGS, fleet.leader)
        return None


class DrawEnglishLegend(Do[Vikings]):
    name = "english-legend"

    def run(self, play: Vikings) -> Flow:
        for quest in Legends.of(play).quests:
            _record(play, quest, cities=())
        if play.round >= FIRST_ENGLISH_ROUND:
            _draw(play, ENGLISH)
        return None


class ChooseLegend(Question):
    """The English keep one unmet Legend."""

    name = "keep-legend"
    takes = (Choose,)
    rule = "VK-111"

    def chooser(self, play: Vikings) -> Faction:
        return HOUSECARL

    def label(self, play: Vikings, seat: Seat, action: Choose) -> Message:
        return message("action.keep", legend=deck(play.content, ENGLISH)[action.option].name)

    def options(self, play: Vikings) -> Sequence[Action]:
        held = [Choose(quest.card) for quest in Legends.of(play).quests if quest.side == ENGLISH]
        return held if len(held) > 1 else []

    def apply(self, play: Vikings, seat: Seat, action: Choose) -> Flow:
        legends = Legends.of(play)
        vikings = [quest for quest in legends.quests if quest.side == VIKINGS]
        dropped = without(
            tuple(quest.card for quest in legends.quests if quest.side == ENGLISH), action.option
        )
        # The kept card is listed as new, or its place would show whether it is the older one.
        quests = (*vikings, Quest(action.option, since=play.round))
        Legends.change(play, quests=quests, discarded=(*legends.discarded, *dropped))
        return None


class ForgetTakenCities(Do[Vikings]):
    name = "leaders-cities"

    def run(self, play: Vikings) -> Flow:
        for quest in Legends.of(play).quests:
            if quest.leader and quest.cities:
                _record(play, quest, cities=())
        return None


@LEGENDS.on(control_changed, rule="VK-114")
def note_city(play: Vikings, shire: Shire) -> None:
    """A city that the Vikings merely leave has not been retaken."""
    state = play.state
    if not play.content.lands[shire].city:
        return
    is_won = state.battle is not None and (state.battle.shire, state.battle.winner) == (shire, ENGLISH)
    is_retaken = is_won or count(play, ENGLISH, shire)
    for quest in Legends.of(play).quests:
        is_there = state.leaders.get(quest.leader) == shire if quest.leader else is_retaken
        if quest.side == state.control[shire] and is_there and shire not in quest.cities:
            _record(play, quest, cities=(*quest.cities, shire))
    _reveal_met(play, "move")


@LEGENDS.on(leader_moved, rule="VK-116")
def note_coast(play: Vikings, leader: str) -> None:
    seas = play.content.lands[play.state.leaders[leader]].seas
    for quest in Legends.of(play).quests:
        if quest.leader == leader and not set(seas) <= set(quest.seas):
            _record(play, quest, seas=tuple(sorted({*quest.seas, *seas})))
            _reveal_met(play, "move")


@LEGENDS.on(leader_fell, rule="VK-110")
def bury(play: Vikings, leader: str) -> None:
    for quest in Legends.of(play).quests:
        if quest.leader == leader:
            _discard(play, quest)
    if leader_side(leader) == VIKINGS:
        _reveal_met(play, "fall")


class JudgeBattle(Do[Vikings]):
    name = "battle-legends"
    moment: Moment = "battle"

    def run(self, play: Vikings) -> Flow:
        _reveal_met(play, self.moment)
        return None


class JudgeRound(JudgeBattle):
    name = "round-legends"
    moment = "round"


LEGENDS.after(TURN, "invasion", DrawLeadersLegend())
LEGENDS.after(TURN, "draw", ForgetTakenCities())
LEGENDS.after(GAME, "round", DrawEnglishLegend())
LEGENDS.after(GAME, "round", ChooseLegend())
LEGENDS.before(BATTLE, "close", JudgeBattle())
LEGENDS.before(GAME, "victory", JudgeRound())
