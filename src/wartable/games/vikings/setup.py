"""Seats, the first units and the first hands (VK-1, VK-4, VK-5)."""

from collections.abc import Sequence

from wartable.core.actions import Action, Seat
from wartable.core.messages import Message, message
from wartable.core.procedure import STAY, Do, Flow
from wartable.core.rules import Rules
from wartable.games.vikings.actions import Choose
from wartable.games.vikings.box import England
from wartable.games.vikings.factions import ALLIES, ENGLISH, FACTIONS, HOUSECARL, SIDE, THEGN, Faction
from wartable.games.vikings.hands import refill, titles
from wartable.games.vikings.hooks import Question, without
from wartable.games.vikings.pieces import add
from wartable.games.vikings.placing import Placing, place, put
from wartable.games.vikings.state import Cards, Record, State, Vikings, seats_of

EXTRA_UNITS = 4
EVENTS_IN_DECK = 5
SEATING = {2: (0, 0, 1, 1), 4: (0, 1, 2, 3), "vikings": (0, 0, 1, 2), "english": (0, 1, 2, 2)}


def seating(rules: Rules) -> dict[Faction, Seat]:
    """With 2 or 3 players, one player runs both factions of a side."""
    seats = SEATING[rules.options["alone"] if rules.players == 3 else rules.players]
    return dict(zip(FACTIONS, seats, strict=True))


def first_state(rules: Rules, content: England, records: Sequence[Record]) -> State:
    box, shires = content.box, len(content.lands)
    decks: dict[Faction, Cards] = {}
    boxed: dict[Faction, Cards] = dict.fromkeys(FACTIONS, ())
    for faction in FACTIONS:
        own = sorted(name for name, card in box.cards.items() if card.deck == faction)
        if rules.options["advanced"]:
            boxed[faction] = tuple(name for name in own if box.cards[name].kind == "event")
        decks[faction] = tuple(
            name for name in own if not box.cards[name].advanced and name not in boxed[faction]
        )
    return State(
        seats=seating(rules),
        units={faction: [0] * shires for faction in FACTIONS},
        control=[ENGLISH] * shires,
        stock={faction: box.units[faction].pieces for faction in FACTIONS},
        fled=dict.fromkeys(FACTIONS, 0),
        hands=dict.fromkeys(FACTIONS, ()),
        decks=decks,
        discards=dict.fromkeys(FACTIONS, ()),
        boxed=boxed,
        seen=dict.fromkeys(FACTIONS, ()),
        invasions=tuple(name for name, card in box.leaders.items() if card.tier),
        fyrd_deck=(),
        leaders={},
        spent={faction: [0] * shires for faction in FACTIONS},
        records={record.key: record for record in records},
    )


def is_quick(play: Vikings) -> bool:
    """Whether chance makes the choices of the set-up."""
    return bool(play.rules.options["setup"] == "quick")


class PlaceGarrisons(Do[Vikings]):
    name = "garrisons"

    def run(self, play: Vikings) -> Flow:
        for shire, land in enumerate(play.content.lands):
            for faction, number in zip(ALLIES[ENGLISH], land.start, strict=True):
                add(play, faction, shire, number)
        return None


class AddHousecarls(Do[Vikings]):
    name = "housecarls"
    faction: Faction = HOUSECARL

    def run(self, play: Vikings) -> Flow:
        content, faction = play.content, self.faction
        if not is_quick(play):
            shires = tuple(shire for shire in range(len(content.lands)) if shire not in content.swamps)
            return place(play, Placing(faction, EXTRA_UNITS, shires, "VK-4"))
        for _ in range(min(EXTRA_UNITS, play.state.stock[faction])):
            put(play, faction, play.draw(play.state.seats[faction], content.cities), 1)
        return None


class AddThegns(AddHousecarls):
    name = "thegns"
    faction = THEGN


class ChooseEvents(Question):
    """In the advanced game each faction picks the five Events of its deck, in secret."""

    name = "deck"
    takes = (Choose,)
    rule = "VK-5"

    def _lacking(self, play: Vikings, faction: Faction) -> int:
        cards = play.content.box.cards
        return EVENTS_IN_DECK - sum(cards[card].kind == "event" for card in play.state.decks[faction])

    def chooser(self, play: Vikings) -> Faction | None:
        return next((f for f in FACTIONS if play.state.boxed[f] and self._lacking(play, f)), None)

    def prompt(self, play: Vikings, seat: Seat) -> Message:
        faction = self.chooser(play)
        assert faction
        return message("prompt.deck", faction=faction, count=self._lacking(play, faction))

    def label(self, play: Vikings, seat: Seat, action: Choose) -> Message:
        return message("action.add-card", card=titles(play, (action.option,))[0])

    def options(self, play: Vikings) -> Sequence[Action]:
        faction = self.chooser(play)
        return [Choose(card) for card in play.state.boxed[faction]] if faction else []

    def apply(self, play: Vikings, seat: Seat, action: Choose) -> Flow:
        state, faction, card = play.state, self.chooser(play), action.option
        assert faction
        state.boxed[faction] = without(state.boxed[faction], card)
        state.decks[faction] = tuple(sorted((*state.decks[faction], card)))
        play.tell(seats_of(play, SIDE[faction]), "event.added", faction=faction, cards=titles(play, (card,)))
        return STAY


class Deal(Do[Vikings]):
    name = "deal"

    def run(self, play: Vikings) -> Flow:
        for faction in FACTIONS:
            refill(play, faction)
        return None
