"""Kingdoms: four cards whose powers go with their cities (VK-71 to VK-79)."""

from collections.abc import Sequence
from typing import Annotated, Any, ClassVar

from msgspec import Meta
from msgspec.structs import replace

from wartable.core.actions import Action, Done, Seat
from wartable.core.errors import require
from wartable.core.procedure import Do, Flow
from wartable.games.vikings.actions import Choose
from wartable.games.vikings.box import KINGDOMS, SEAS, England, Kingdom, Printed
from wartable.games.vikings.combat import fighters, note
from wartable.games.vikings.events.in_battle import has_acted
from wartable.games.vikings.factions import (
    ALLIES,
    ENGLISH,
    HOUSECARL,
    NORSEMEN,
    SIDE,
    SIDES,
    THEGN,
    VIKINGS,
    Faction,
    Shire,
    Side,
)
from wartable.games.vikings.hands import draw_up, hand_limit
from wartable.games.vikings.hooks import DONE, Module, Question
from wartable.games.vikings.pieces import (
    AFTERMATH,
    cities_held,
    control_changed,
    impassable,
    lose_leader,
    remove,
    settle,
)
from wartable.games.vikings.placing import Placing, place, put
from wartable.games.vikings.procedures import GAME, TURN
from wartable.games.vikings.reinforcements import ALFRED_ROUND
from wartable.games.vikings.roll import ROLL, ignore
from wartable.games.vikings.state import ALFRED, Record, Vikings, active_side, battle_of, captain, waives

LARGER_HAND = 4


class Values(Printed, frozen=True):
    cities: dict[Kingdom, Annotated[int, Meta(ge=1, le=63)]]


def check_box(content: England) -> None:
    needed = content.values("kingdoms", Values).cities
    for kingdom in KINGDOMS:
        enough = 2 * needed.get(kingdom, 0) > len(content.cities_of[kingdom])
        require(enough, f"the card of {kingdom} must need more than half of its cities")


def _holder(play: Vikings, kingdom: Kingdom) -> Side | None:
    """A card belongs to the side with enough of its cities, else to nobody."""
    cities, needed = play.content.cities_of[kingdom], play.content.values("kingdoms", Values).cities[kingdom]
    viking, control = 0, play.state.control
    for city in cities:
        viking += control[city] == VIKINGS
    return VIKINGS if viking >= needed else ENGLISH if len(cities) - viking >= needed else None


class Kingdoms(Record, frozen=True):
    key: ClassVar[str] = "kingdoms"
    draw_owed: bool = False
    """Whether the Vikings have just gained East Anglia."""

    def shown(self, play: Vikings, side: Side | None) -> object:
        needed = play.content.values("kingdoms", Values).cities
        return [
            {
                "name": kingdom,
                "holder": _holder(play, kingdom),
                "needed": needed[kingdom],
                "cities": {one: len(cities_held(play, one, cities)) for one in SIDES},
            }
            for kingdom, cities in play.content.cities_of.items()
        ]


KINGDOM_CARDS = Module("kingdoms", Kingdoms, check_box=check_box)


@KINGDOM_CARDS.on(control_changed, rule="VK-71")
def pass_card(play: Vikings, shire: Shire) -> None:
    land, side = play.content.lands[shire], play.state.control[shire]
    if not land.city:
        return
    cities = play.content.cities_of[land.kingdom]
    needed = play.content.values("kingdoms", Values).cities[land.kingdom]
    own = len(cities_held(play, side, cities))
    if own == needed:
        play.announce("event.kingdom", kingdom=land.kingdom, side=side)
        if (land.kingdom, side) == ("East Anglia", VIKINGS):
            Kingdoms.change(play, draw_owed=True)
    elif len(cities) - own == needed - 1:
        play.announce("event.kingdom-lost", kingdom=land.kingdom)


# East Anglia


@KINGDOM_CARDS.modifies(impassable, rule="VK-72")
def english_enter_swamps(shires: frozenset[Shire], play: Vikings, side: Side) -> frozenset[Shire]:
    return frozenset() if side == ENGLISH and _holder(play, "East Anglia") == ENGLISH else shires


@KINGDOM_CARDS.modifies(hand_limit, rule="VK-73")
def viking_hands_of_four(limit: int, play: Vikings, faction: Faction) -> int:
    return LARGER_HAND if SIDE[faction] == VIKINGS and _holder(play, "East Anglia") == VIKINGS else limit


class DrawAtOnce(Do[Vikings]):
    name = "east-anglia"

    def run(self, play: Vikings) -> Flow:
        if Kingdoms.of(play).draw_owed:
            Kingdoms.change(play, draw_owed=False)
            for faction in ALLIES[VIKINGS]:
                draw_up(play, faction, min(LARGER_HAND, len(play.state.hands[faction]) + 1))
        return None


KINGDOM_CARDS.after(AFTERMATH, "lone-leaders", DrawAtOnce())


# Mercia and Northumbria


class ExtraUnit(Do[Vikings]):
    """The English get an extra unit in a city of Mercia, and the Vikings in one of Northumbria."""

    name = "kingdom-unit"
    sources: ClassVar[dict[Side, tuple[Kingdom, str]]] = {
        ENGLISH: ("Mercia", "VK-74"),
        VIKINGS: ("Northumbria", "VK-77"),
    }

    def run(self, play: Vikings) -> Flow:
        side = active_side(play)
        kingdom, rule = self.sources[side]
        if _holder(play, kingdom) != side:
            return None
        cities = cities_held(play, side, play.content.cities_of[kingdom])
        return place(play, Placing(play.state.active, 1, cities, rule))


class ChooseMercianAid(Question):
    """With Mercia, an invader may use any sea or take an extra Norseman."""

    name = "mercia"
    takes = (Choose, Done)
    optional = True
    rule = "VK-75"

    def options(self, play: Vikings) -> Sequence[Action]:
        state = play.state
        if not state.fleets or _holder(play, "Mercia") != VIKINGS:
            return []
        aids: list[Action] = [Choose("any-sea")] if state.fleets[0].seas != SEAS else []
        return aids + [Choose("extra-norseman")] * bool(state.stock[NORSEMEN])

    def apply(self, play: Vikings, seat: Seat, action: Any) -> Flow:
        if action == Choose("any-sea"):
            play.state.fleets = (replace(play.state.fleets[0], seas=SEAS),)
            play.announce("event.any-sea")
        elif action != DONE:
            put(play, NORSEMEN, None, 1)
        return None


def _first_flees(play: Vikings) -> list[str]:
    """The kinds of unit whose Flee the English may ignore now."""
    battle = battle_of(play)
    if battle.roller != ENGLISH:
        return []
    kinds = {kind: None for kind, face in battle.dice if face == "flee"}
    if not kinds or has_acted(play, "northumbria", ENGLISH) or _holder(play, "Northumbria") != ENGLISH:
        return []
    return [kind for kind in reversed(kinds) if kind in fighters(play, ENGLISH)]


def _stand_fast(play: Vikings, kind: str) -> None:
    ignore(play, (kind, "flee"))
    note(play, "northumbria", ENGLISH)


class IgnoreOnlyFlee(Do[Vikings]):
    name = "northumbria"

    def run(self, play: Vikings) -> Flow:
        if len(kinds := _first_flees(play)) == 1:
            _stand_fast(play, kinds[0])
        return None


class ChooseFleeToIgnore(Question):
    """With Northumbria, the English ignore their first Flee of each battle, and pick among ties."""

    name = "stand-fast"
    takes = (Choose,)
    order = "cheapest-casualties"
    rule = "VK-76"

    def chooser(self, play: Vikings) -> Faction | None:
        return captain(play, ENGLISH) if battle_of(play).roller == ENGLISH else None

    def options(self, play: Vikings) -> Sequence[Action]:
        return [Choose(kind) for kind in _first_flees(play)]

    def apply(self, play: Vikings, seat: Seat, action: Choose) -> Flow:
        _stand_fast(play, action.option)
        return None


KINGDOM_CARDS.after(TURN, "cities", ExtraUnit())
KINGDOM_CARDS.after(TURN, "invasion", ChooseMercianAid())
KINGDOM_CARDS.after(ROLL, "ignore", IgnoreOnlyFlee())
KINGDOM_CARDS.after(ROLL, "ignore", ChooseFleeToIgnore())


# Wessex


class HousecarlsRally(Do[Vikings]):
    """With Wessex, fled English units may return to its cities after any Reinforcements phase."""

    name = "wessex-housecarls"
    faction: Faction = HOUSECARL

    def run(self, play: Vikings) -> Flow:
        fled = play.state.fled[self.faction]
        if not fled or _holder(play, "Wessex") != ENGLISH or waives(play, self.faction):
            return None
        cities = cities_held(play, ENGLISH, play.content.cities_of["Wessex"])
        return place(play, Placing(self.faction, fled, cities, "VK-78", fled=True, optional=True))


class ThegnsRally(HousecarlsRally):
    name = "wessex-thegns"
    faction = THEGN


class OustAlfred(Do[Vikings]):
    """If Vikings hold Wessex as round 5 or later starts, Alfred is out for good and his units flee."""

    name = "wessex-falls"

    def run(self, play: Vikings) -> Flow:
        state = play.state
        if play.round < ALFRED_ROUND or ALFRED in state.fallen or _holder(play, "Wessex") != VIKINGS:
            return None
        shire = state.leaders.get(ALFRED)
        lose_leader(play, ALFRED)
        if shire is not None:
            for faction in ALLIES[ENGLISH]:
                remove(play, faction, shire, state.units[faction][shire], flee=True)
            settle(play, shire)
        return None


KINGDOM_CARDS.after(TURN, "card", HousecarlsRally())
KINGDOM_CARDS.after(TURN, "card", ThegnsRally())
KINGDOM_CARDS.after(GAME, "round", OustAlfred())
