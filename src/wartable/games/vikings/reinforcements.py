"""The Reinforcements phase (VK-14 to VK-19)."""

from collections.abc import Sequence
from typing import Any

from msgspec import Struct

from wartable.core.actions import Action, Done, Seat
from wartable.core.errors import IllegalAction
from wartable.core.messages import Message, message
from wartable.core.procedure import STAY, Call, Do, Flow, Procedure
from wartable.games.vikings.actions import Pick, PlayCard, Use
from wartable.games.vikings.box import SEAS, Phase
from wartable.games.vikings.factions import (
    ALLIES,
    BERSERKER,
    ENGLISH,
    NORSEMEN,
    VIKINGS,
    Faction,
    Shire,
    Troops,
)
from wartable.games.vikings.hands import discard, has_movement, redraw_events
from wartable.games.vikings.hooks import DONE, Question, query, without
from wartable.games.vikings.pieces import (
    add,
    cities_held,
    count,
    leader_name,
    leader_side,
    lose_leader,
    move_leader,
    outposts,
)
from wartable.games.vikings.placing import Placing, place, put
from wartable.games.vikings.state import ALFRED, Fleet, Vikings, active_side
from wartable.games.vikings.windows import (
    check_event,
    held,
    play_event,
    play_label,
    playable,
    tiles,
    use_tile,
)

ALFRED_ROUND = 5


@query
def invader(play: Vikings, card: str) -> str:
    """Who comes when this Invasion card is drawn."""
    return card


def _gathering_places(play: Vikings) -> tuple[Shire, ...]:
    """Where the active side's fled units may return on the map (VK-18)."""
    state, side, lands = play.state, active_side(play), play.content.lands
    shires = {shire for leader, shire in state.leaders.items() if leader_side(leader) == side}
    if side == ENGLISH:
        shires.update(city for city in cities_held(play, ENGLISH) if any(lands[city].marks))
    else:
        shires.update(s for s, holder in enumerate(state.control) if holder == VIKINGS and lands[s].seas)
        shires.update(outposts(play))
    return tuple(sorted(shires))


def recruit(play: Vikings, wanted: Troops) -> Troops:
    """Take Vikings from the stockpile, as far as it lasts."""
    stock = play.state.stock
    troops = min(wanted[0], stock[BERSERKER]), min(wanted[1], stock[NORSEMEN])
    stock[BERSERKER] -= troops[0]
    stock[NORSEMEN] -= troops[1]
    return troops


class FillCities(Do[Vikings]):
    """An English faction places its marks in each city that the English control. If short, it picks."""

    name = "cities"

    def run(self, play: Vikings) -> Flow:
        faction, lands = play.state.active, play.content.lands
        if active_side(play) != ENGLISH:
            return None
        own = ALLIES[ENGLISH].index(faction)
        marks = {
            city: lands[city].marks[own] for city in cities_held(play, ENGLISH) if lands[city].marks[own]
        }
        if sum(marks.values()) > play.state.stock[faction]:
            shires = tuple(city for city, number in marks.items() for _ in range(number))
            return place(play, Placing(faction, len(shires), shires, "VK-14", rationed=True))
        for city, number in marks.items():
            put(play, faction, city, number)
        return None


class DrawInvasion(Do[Vikings]):
    """The round's first Viking faction draws from the earliest tier of the Invasion deck."""

    name = "invasion"

    def run(self, play: Vikings) -> Flow:
        state, cards = play.state, play.content.box.leaders
        first = next((faction for faction in state.order if faction in ALLIES[VIKINGS]), None)
        if first != state.active or not state.invasions:
            return None
        tier = min(cards[name].tier for name in state.invasions)
        pool = [name for name in state.invasions if cards[name].tier == tier]
        drawn = play.draw(state.seats[first], pool) if len(pool) > 1 else pool[0]
        state.invasions = without(state.invasions, drawn)
        leader = invader(play, drawn)
        card = cards[leader]
        if not card.leads:
            play.announce("event.fresh-troops")
            return Call(LANDFALL, Host(card.units))
        troops = recruit(play, card.units)
        play.announce("event.invasion", leader=card.name, berserkers=troops[0], norsemen=troops[1])
        if sum(troops):
            state.fleets += (Fleet(leader, card.seas or SEAS, troops),)
        else:
            lose_leader(play, leader)
        return None


class Host(Struct, frozen=True):
    troops: Troops


class PlaceBerserkers(Do[Vikings]):
    """Units without a leader go where fled Vikings may, or else to the Fled space (VK-16)."""

    name = "berserkers"
    faction: Faction = BERSERKER

    def run(self, play: Vikings) -> Flow:
        state, faction = play.state, self.faction
        number = min(play.locals.troops[ALLIES[VIKINGS].index(faction)], state.stock[faction])
        if shires := _gathering_places(play):
            return place(play, Placing(faction, number, shires, "VK-16", chooser=state.active))
        state.stock[faction] -= number
        state.fled[faction] += number
        return None


class PlaceNorsemen(PlaceBerserkers):
    name = "norsemen"
    faction = NORSEMEN


LANDFALL = Procedure("landfall", PlaceBerserkers(), PlaceNorsemen(), locals=Host)


class ChooseAlfredsCity(Question):
    name = "alfred"
    takes = (Pick,)
    rule = "VK-17"

    def options(self, play: Vikings) -> Sequence[Action]:
        state = play.state
        is_due = play.round >= ALFRED_ROUND and active_side(play) == ENGLISH
        if not is_due or ALFRED in state.leaders or ALFRED in state.fallen:
            return []
        escort = zip(ALLIES[ENGLISH], play.content.box.leaders[ALFRED].units, strict=True)
        escorted = any(min(number, state.stock[faction]) for faction, number in escort)
        return [Pick(city) for city in cities_held(play, ENGLISH) if escorted or count(play, ENGLISH, city)]

    def apply(self, play: Vikings, seat: Seat, action: Pick) -> Flow:
        for faction, number in zip(ALLIES[ENGLISH], play.content.box.leaders[ALFRED].units, strict=True):
            add(play, faction, action.shire, number)
        move_leader(play, ALFRED, action.shire)
        play.announce("event.alfred", leader=leader_name(play, ALFRED), shire=action.shire)
        return None


class ReturnFled(Do[Vikings]):
    name = "fled"

    def run(self, play: Vikings) -> Flow:
        state, faction = play.state, play.state.active
        if not state.fled[faction]:
            return None
        shires, at_sea = _gathering_places(play), bool(state.fleets)
        return place(play, Placing(faction, state.fled[faction], shires, "VK-18", fled=True, at_sea=at_sea))


class CheckHand(Do[Vikings]):
    name = "hand"

    def run(self, play: Vikings) -> Flow:
        redraw_events(play, play.state.active)
        return None


OWN_PHASES: tuple[Phase, ...] = ("reinforcements", "movement")


class ChooseCard(Question):
    """The active faction plays its Events, and ends the phase with one Movement or Treaty card."""

    name = "card"
    takes = (PlayCard, Use, Done)
    rule = "VK-19"

    def is_open(self, play: Vikings) -> bool:
        return True

    def prompt(self, play: Vikings, seat: Seat) -> Message:
        faction = play.state.active
        can_move = has_movement(play, play.state.hands[faction])
        return message("prompt.card" if can_move else "prompt.no-card", faction=faction)

    def label(self, play: Vikings, seat: Seat, action: Action) -> Message | None:
        return play_label(play, action)

    def options(self, play: Vikings) -> Sequence[Action]:
        faction, printed = play.state.active, play.content.box.cards
        cards = held(play, faction)
        events = [PlayCard(card) for phase in OWN_PHASES for card in playable(play, faction, cards, phase)]
        uses = {use: None for phase in OWN_PHASES for use in tiles(play, active_side(play), phase)}
        marches: list[Action] = [PlayCard(card) for card in cards if printed[card].kind != "event"]
        return [*events, *uses, *(marches or [DONE])]

    def check(self, play: Vikings, seat: Seat, action: Any) -> None:
        faction = play.state.active
        if not isinstance(action, PlayCard):
            if action not in self.options(play):
                raise IllegalAction("refusal.must-play", self.rule)
        elif action.card not in held(play, faction):
            raise IllegalAction("refusal.no-card", self.rule)
        elif play.content.box.cards[action.card].kind == "event":
            check_event(play, faction, action.card, OWN_PHASES)

    def apply(self, play: Vikings, seat: Seat, action: Any) -> Flow:
        state = play.state
        if action == DONE:
            return None
        if isinstance(action, Use):
            return use_tile(play, active_side(play), action) or STAY
        card = play.content.box.cards[action.card]
        if card.kind == "event":
            return play_event(play, state.active, action.card) or STAY
        discard(play, state.active, action.card)
        state.card, state.armies = action.card, card.armies
        play.reveal(f"event.{card.kind}", faction=state.active, armies=card.armies, moves=card.moves)
        return None
