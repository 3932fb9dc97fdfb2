"""The draft (HS-3), and the glyphs and treasures that a battle begins with (HS-27, HS-29)."""

from collections.abc import Iterator, Sequence
from random import Random

from msgspec.structs import replace

from wartable.core.actions import Action, Done, Seat
from wartable.core.errors import IllegalAction, quoted
from wartable.core.messages import Message, message
from wartable.core.options import Options
from wartable.core.procedure import STAY, Ask, Do, Flow
from wartable.games.heroscape.actions import Draft, Give, Suggest
from wartable.games.heroscape.armies import suggested_army
from wartable.games.heroscape.cards import TREASURE_GLYPHS, Card
from wartable.games.heroscape.dice import d20
from wartable.games.heroscape.figures import holds, unit_card, units_of
from wartable.games.heroscape.packs import newest_first
from wartable.games.heroscape.state import (
    NOBODY,
    SIDES,
    Content,
    Heroscape,
    Side,
    State,
    Treasure,
    drafted,
    enlist,
)
from wartable.hexgrid.grid import NOWHERE

DAGMAR_BONUS = 8
DEALS = 4
CARDS_TO_MARK = 3


def roll_off(play: Heroscape, key: str) -> Side:
    """Each side rolls a d20, again on a tie."""
    while True:
        rolls = [d20(play, side) + DAGMAR_BONUS * holds(play, side, "dagmar") for side in SIDES]
        if rolls[0] != rolls[1]:
            winner = rolls.index(max(rolls))
            play.announce(key, seat=winner, high=rolls[winner], low=rolls[1 - winner])
            return winner


def points_left(play: Heroscape, side: Side) -> int:
    return int(play.rules.options["points"]) - sum(card.points for card in drafted(play, side))


def draftable(play: Heroscape, side: Side) -> list[Card]:
    return list(_draftable(play, side, play.content.cards))


def _draftable(play: Heroscape, side: Side, cards: Sequence[Card]) -> Iterator[Card]:
    held = drafted(play, side)
    names = [card.name for card in held]
    left = play.rules.options["points"] - sum([card.points for card in held])
    hive_fits = play.content.terrain.hives[side] and not any(card.is_hive for card in held)
    for card in cards:
        if card.points <= left and card.may_join(names) and (hive_fits or not card.is_hive):
            yield card


def _take(play: Heroscape, side: Side, card: Card) -> None:
    enlist(play.state, play.content, side, play.content.cards.index(card))
    play.announce("event.hex.drafted", seat=side, name=card.name, points=card.points)


def suggestion(play: Heroscape, side: Side, random: Random | None = None) -> tuple[Card, ...]:
    mobile = [card for card in draftable(play, side) if not card.is_hive]
    return suggested_army(mobile, points_left(play, side), drafted(play, side), random)


def enlist_pack(state: State, content: Content, options: Options) -> None:
    """The first seat begins with the pack's own cards, as far as its points go."""
    left, hive_fits = options["points"], bool(content.terrain.hives[0])
    for card in newest_first(options["pack"]):
        if card.points <= left and (hive_fits or not card.is_hive) and card in content.cards:
            enlist(state, content, 0, content.cards.index(card))
            left, hive_fits = left - card.points, hive_fits and not card.is_hive


class RollForStart(Do[Heroscape]):
    name = "hex-start"

    def run(self, play: Heroscape) -> Flow:
        play.state.first = play.state.turn = roll_off(play, "event.hex.start")
        return None


class ChooseDraft(Ask[Heroscape]):
    """The first side picks one card, the other two, and then each one in turn."""

    name = "hex-draft"
    takes = (Draft, Suggest, Done)
    rule = "HS-3"

    def seats(self, play: Heroscape) -> tuple[Seat, ...]:
        state = play.state
        for side in (state.turn, 1 - state.turn):
            if side not in state.passed and any(_draftable(play, side, play.content.cards)):
                return (side,)
        return ()

    def prompt(self, play: Heroscape, seat: Seat) -> Message:
        return message("prompt.hex.draft", left=points_left(play, seat))

    def choices(self, play: Heroscape, seat: Seat) -> Sequence[Action]:
        cards = draftable(play, seat)
        suggest = [Suggest()] * any(not card.is_hive for card in cards)
        return [*[Draft(card.name) for card in cards], *suggest, *[Done()] * bool(units_of(play, seat))]

    def check(self, play: Heroscape, seat: Seat, action: Action) -> None:
        if not isinstance(action, Draft):
            if action in self.choices(play, seat):
                return
            raise IllegalAction("refusal.hex.empty-army", self.rule)
        card = next((card for card in play.content.cards if card.name == action.card), None)
        if card is None:
            raise IllegalAction("refusal.hex.no-card", name=quoted(action.card))
        if any(_draftable(play, seat, [card])):
            return
        if card.points > points_left(play, seat):
            raise IllegalAction("refusal.hex.budget", self.rule, name=card.name, left=points_left(play, seat))
        if card.is_hive and card not in drafted(play, seat):
            raise IllegalAction("refusal.hex.hive", "HS-35")
        raise IllegalAction("refusal.hex.unique", "HS-2", name=card.name)

    def label(self, play: Heroscape, seat: Seat, action: Action) -> Message:
        if isinstance(action, Draft):
            return message("action.hex.card", name=action.card)
        return message("action.hex.suggest" if action == Suggest() else "action.hex.pass")

    def apply(self, play: Heroscape, seat: Seat, action: Action) -> Flow:
        state = play.state
        if isinstance(action, Draft):
            _take(play, seat, next(card for card in play.content.cards if card.name == action.card))
        else:
            for card in suggestion(play, seat) if action == Suggest() else ():
                _take(play, seat, card)
            state.passed += (seat,)
        picks_again = seat != state.first and len(drafted(play, seat)) == 1
        state.turn = seat if picks_again else 1 - seat
        return STAY


class DealArmies(Do[Heroscape]):
    """An army of several cards comes first, since order markers on a single card are no choice."""

    name = "hex-draft"

    def run(self, play: Heroscape) -> Flow:
        for side in SIDES:
            taste = Random(play.draw(side, range(1000)))
            armies = [suggestion(play, side, taste) for _ in range(DEALS)]
            varied = max(armies, key=lambda army: min(len(set(army)), CARDS_TO_MARK))
            for card in varied or draftable(play, side)[:1]:
                _take(play, side, card)
        return None


class KeepArmies(Do[Heroscape]):
    """A host has drafted them."""

    name = "hex-draft"

    def run(self, play: Heroscape) -> Flow:
        return None


class DealTreasures(Do[Heroscape]):
    name = "hex-treasures"

    def run(self, play: Heroscape) -> Flow:
        bag = list(TREASURE_GLYPHS)
        for side in SIDES * play.rules.options["treasures"]:
            glyph = play.draw(side, bag)
            bag.remove(glyph)
            play.state.treasures += (Treasure(glyph, side),)
        return None


def _heroes(play: Heroscape, side: Side) -> list[int]:
    return [unit for unit in units_of(play, side) if unit_card(play, unit).is_unique_hero]


def _next_treasure(play: Heroscape) -> Treasure | None:
    ungiven = [each for each in play.state.treasures if (each.bearer, each.space) == (NOBODY, NOWHERE)]
    return next((each for each in ungiven if _heroes(play, each.side)), None)


class ChooseBearer(Ask[Heroscape]):
    name = "hex-give"
    takes = (Give,)
    rule = "HS-29"

    def seats(self, play: Heroscape) -> tuple[Seat, ...]:
        return (treasure.side,) if (treasure := _next_treasure(play)) else ()

    def prompt(self, play: Heroscape, seat: Seat) -> Message:
        treasure = _next_treasure(play)
        assert treasure
        return message("prompt.hex.give", glyph=treasure.glyph, effect=treasure.glyph)

    def choices(self, play: Heroscape, seat: Seat) -> Sequence[Action]:
        return [Give(unit) for unit in _heroes(play, seat)]

    def label(self, play: Heroscape, seat: Seat, action: Give) -> Message:
        return message("action.hex.card", name=unit_card(play, action.unit).name)

    def apply(self, play: Heroscape, seat: Seat, action: Give) -> Flow:
        treasures, treasure = list(play.state.treasures), _next_treasure(play)
        assert treasure
        treasures[treasures.index(treasure)] = replace(
            treasure, bearer=play.state.units[action.unit].figures[0]
        )
        play.state.treasures = tuple(treasures)
        play.announce(
            "event.hex.given", seat=seat, name=unit_card(play, action.unit).name, glyph=treasure.glyph
        )
        return STAY
