"""Units and leaders on the map, and who controls a shire (VK-2, VK-10, VK-25)."""

from itertools import compress

from wartable.core.errors import IllegalAction
from wartable.core.procedure import Call, Do, Flow, Procedure
from wartable.games.vikings.factions import (
    ALLIES,
    BERSERKER,
    ENEMY,
    ENGLISH,
    HOUSECARL,
    NORSEMEN,
    SIDE,
    THEGN,
    VIKINGS,
    Faction,
    Shire,
    Side,
    Troops,
)
from wartable.games.vikings.hooks import query, signal
from wartable.games.vikings.state import ALFRED, Vikings

SHIRES = tuple(range(63))
"""An owner's box can change shires, but not their number."""


@query
def strongholds(play: Vikings) -> tuple[Shire, ...]:
    """Shires where the Vikings fight even without a unit."""
    return ()


@query
def outposts(play: Vikings) -> tuple[Shire, ...]:
    """Shires that the Vikings control without a unit, and where their units may be placed."""
    return strongholds(play)


@query
def impassable(play: Vikings, side: Side) -> frozenset[Shire]:
    """No unit enters a swamp."""
    return play.content.swamps


@signal
def control_changed(play: Vikings, shire: Shire) -> None:
    """The other side controls the shire now."""


@signal
def settled(play: Vikings, shire: Shire) -> None:
    """Units have come or gone, and the shire is not contested."""


@signal
def vacated(play: Vikings, side: Side, source: Shire, target: Shire) -> None:
    """The side's last units have left a shire, other than by a march."""


@signal
def leader_moved(play: Vikings, leader: str) -> None:
    """He stands in another shire now."""


@signal
def leader_fell(play: Vikings, leader: str) -> None:
    """He is lost for good."""


def troops(play: Vikings, side: Side, shire: Shire) -> Troops:
    elite, common = ALLIES[side]
    units = play.state.units
    return units[elite][shire], units[common][shire]


def count(play: Vikings, side: Side, shire: Shire) -> int:
    elite, common = ALLIES[side]
    units = play.state.units
    return units[elite][shire] + units[common][shire]


def occupied(play: Vikings, side: Side) -> list[Shire]:
    """The shires with units of the side."""
    return sorted(_manned(play, side))


def _manned(play: Vikings, side: Side) -> frozenset[Shire]:
    units, (elite, common) = play.state.units, ALLIES[side]
    return frozenset([*compress(SHIRES, units[elite]), *compress(SHIRES, units[common])])


def stands(play: Vikings, side: Side, shire: Shire) -> bool:
    """Whether the side would fight for the shire."""
    units, (elite, common) = play.state.units, ALLIES[side]
    if units[common][shire] or units[elite][shire]:
        return True
    return side == VIKINGS and shire in strongholds(play)


def defended(play: Vikings, side: Side) -> frozenset[Shire]:
    """All the shires that the side would fight for."""
    walled = strongholds(play) if side == VIKINGS else ()
    return _manned(play, side).union(walled) if walled else _manned(play, side)


def contested(play: Vikings) -> list[Shire]:
    housecarls, thegns = play.state.units[HOUSECARL], play.state.units[THEGN]
    return sorted([shire for shire in defended(play, VIKINGS) if thegns[shire] or housecarls[shire]])


def closed(play: Vikings, side: Side) -> frozenset[Shire]:
    """The shires that the side may not enter now."""
    state, shires = play.state, impassable(play, side)
    return shires.union(dict(state.barred)) if state.barred and SIDE[state.active] == side else shires


def check_open(play: Vikings, side: Side, shire: Shire) -> None:
    if shire in closed(play, side):
        if shire in impassable(play, side):
            raise IllegalAction("refusal.swamp", "VK-20", shire=shire)
        raise IllegalAction("refusal.barred", dict(play.state.barred)[shire], shire=shire)


def refuges(play: Vikings, side: Side, shire: Shire) -> list[Shire]:
    """The neighbouring shires that the side may enter without a battle."""
    units, (elite, common) = play.state.units, ALLIES[ENEMY[side]]
    shut, walled = closed(play, side), strongholds(play) if side == ENGLISH else ()
    return [
        other
        for other in play.content.neighbours[shire]
        if not (units[common][other] or units[elite][other] or other in shut or other in walled)
    ]


def cities_held(play: Vikings, side: Side, among: tuple[Shire, ...] | None = None) -> tuple[Shire, ...]:
    control = play.state.control
    return tuple(
        [city for city in (play.content.cities if among is None else among) if control[city] == side]
    )


def known_shire(play: Vikings, place: object) -> Shire:
    if type(place) is not int or not 0 <= place < len(play.content.lands):
        raise IllegalAction("refusal.no-shire", "VK-3")
    return place


def add(play: Vikings, faction: Faction, shire: Shire, wanted: int) -> int:
    """New units come from the stockpile, as far as it lasts. Returns how many came."""
    state = play.state
    added = min(wanted, state.stock[faction])
    state.stock[faction] -= added
    state.units[faction][shire] += added
    return added


def remove(play: Vikings, faction: Faction, shire: Shire, number: int, flee: bool = False) -> None:
    """Units go to the stockpile, or to the Fled space."""
    state = play.state
    state.units[faction][shire] -= number
    state.spent[faction][shire] = min(state.spent[faction][shire], state.units[faction][shire])
    (state.fled if flee else state.stock)[faction] += number


def exchange(play: Vikings, shire: Shire, old: Faction, new: Faction, wanted: int) -> None:
    """Units of one faction become units of another, as far as its stockpile lasts."""
    number = add(play, new, shire, min(wanted, play.state.units[old][shire]))
    remove(play, old, shire, number)
    play.announce("event.exchanged", shire=shire, old=old, new=new, count=number)


def transfer(play: Vikings, side: Side, source: Shire, target: Shire, going: Troops) -> None:
    """Move units. Those that have not moved this turn go first."""
    state = play.state
    for index, faction in enumerate(ALLIES[side]):
        units, spent, number = state.units[faction], state.spent[faction], going[index]
        units[source] -= number
        units[target] += number
        if (tired := spent[source] - units[source]) > 0:
            spent[source] -= tired
            spent[target] += tired


def tire(play: Vikings, side: Side, shire: Shire, moved: Troops) -> None:
    """These units move in no other army this turn (VK-24)."""
    state = play.state
    for index, faction in enumerate(ALLIES[side]):
        if moved[index]:
            spent = state.spent[faction]
            spent[shire] = min(state.units[faction][shire], spent[shire] + moved[index])


def leader_side(leader: str) -> Side:
    return ENGLISH if leader == ALFRED else VIKINGS


def leaders_in(play: Vikings, side: Side, shire: Shire) -> list[str]:
    leaders = play.state.leaders
    if shire not in leaders.values():
        return []
    return sorted([name for name, where in leaders.items() if where == shire and leader_side(name) == side])


def leader_name(play: Vikings, leader: str) -> str:
    return play.content.box.leaders[leader].name


def move_leader(play: Vikings, leader: str, shire: Shire) -> None:
    play.state.leaders[leader] = shire
    battle = play.state.battle
    if battle and battle.shire == shire and leader not in battle.leaders:
        battle.leaders += (leader,)
    leader_moved(play, leader)


def lose_leader(play: Vikings, leader: str) -> None:
    play.state.leaders.pop(leader, None)
    play.state.fallen += (leader,)
    play.announce("event.leader-fell", leader=leader_name(play, leader))
    leader_fell(play, leader)


def lose_lone_leaders(play: Vikings) -> None:
    """A leader with no friendly unit in his shire is lost for good."""
    units = play.state.units
    for leader, shire in sorted(play.state.leaders.items()):
        elite, common = ALLIES[ENGLISH if leader == ALFRED else VIKINGS]
        if not (units[common][shire] or units[elite][shire]):
            lose_leader(play, leader)


def settle(play: Vikings, shire: Shire) -> None:
    """Vikings control a shire that holds only their units. A contested one keeps its controller."""
    state = play.state
    if state.battle and state.battle.shire == shire and not state.battle.over:
        return
    units = state.units
    if units[THEGN][shire] or units[HOUSECARL][shire]:
        if stands(play, VIKINGS, shire):
            return
        holder: Side = ENGLISH
    else:
        is_held = units[NORSEMEN][shire] or units[BERSERKER][shire] or shire in outposts(play)
        holder = VIKINGS if is_held else ENGLISH
    if state.control[shire] != holder:
        state.control[shire] = holder
        if play.content.lands[shire].city:
            play.announce("event.city", side=holder, shire=shire)
        control_changed(play, shire)
    settled(play, shire)


class LoseLoneLeaders(Do[Vikings]):
    name = "lone-leaders"

    def run(self, play: Vikings) -> Flow:
        lose_lone_leaders(play)
        return None


AFTERMATH = Procedure("aftermath", LoseLoneLeaders())
"""Runs after every march, battle and Event, for whatever they have set off."""


class Aftermath(Do[Vikings]):
    name = "aftermath"

    def run(self, play: Vikings) -> Flow:
        return Call(AFTERMATH)
