"""Who fights in a battle, and what becomes of them."""

from wartable.games.vikings.factions import (
    ALLIES,
    AS_FACTION,
    BERSERKER,
    ENGLISH,
    FYRD,
    SIDE,
    VIKINGS,
    Shire,
    Side,
    Troops,
)
from wartable.games.vikings.hooks import query, signal
from wartable.games.vikings.pieces import (
    count,
    leaders_in,
    move_leader,
    remove,
    settle,
    tire,
    transfer,
    vacated,
)
from wartable.games.vikings.state import Fate, Line, Vikings, battle_of


@query
def fighters(play: Vikings, side: Side) -> dict[str, int]:
    """What fights for the side, by kind, the most valued first. A kind that has none is left out."""
    battle, units = play.state.battle, play.state.units
    assert battle
    present: dict[str, int] = {}
    for faction in ALLIES[side]:
        if number := units[faction][battle.shire]:
            present[faction] = number
    if battle.fyrd[side]:
        present[FYRD] = battle.fyrd[side]
    return present


@query
def berserker_first(play: Vikings) -> bool:
    """The first Viking casualty of a battle must be a Berserker (VK-32)."""
    return not battle_of(play).bloodied


@query
def spared_by(play: Vikings, side: Side, kind: str) -> str | None:
    """The effect through which a Hit unit of this kind flees instead, if there is one."""
    return None


@signal
def destroyed(play: Vikings, kind: str) -> None:
    """Something that is no unit has taken a Hit."""


def both_stand(play: Vikings) -> bool:
    return bool(fighters(play, ENGLISH) and fighters(play, VIKINGS))


def loyal(play: Vikings, side: Side) -> Troops:
    """The side's own units that fight for it."""
    present, (elite, common) = fighters(play, side), ALLIES[side]
    return present.get(elite, 0), present.get(common, 0)


def note(play: Vikings, effect: str, side: Side | None = None) -> None:
    """Record that an effect has changed the course of the battle. It has a message `effect.EFFECT`."""
    battle_of(play).lines += (Line("effect", side, effect),)
    play.announce("event.effect", effect=effect)


def victims(play: Vikings, side: Side) -> list[str]:
    """What the side may lose to a Hit."""
    present = fighters(play, side)
    if side == VIKINGS and BERSERKER in present and berserker_first(play):
        return [BERSERKER]
    return list(present)


def lose(play: Vikings, side: Side, kind: str, fate: Fate) -> None:
    """One piece leaves the battle. Fyrd go back to the stockpile whatever their fate."""
    battle = battle_of(play)
    battle.lines += (Line(fate, side, kind),)
    play.announce(f"event.{fate}", unit=kind)
    if kind in AS_FACTION:
        remove(play, AS_FACTION[kind], battle.shire, 1, flee=fate in ("fled", "routed"))
    elif kind == FYRD:
        battle.fyrd[side] -= 1
    else:
        destroyed(play, kind)


def strike(play: Vikings, side: Side, kind: str) -> None:
    """One of the roll's Hits lands."""
    battle = battle_of(play)
    battle.hits -= 1
    battle.bloodied |= side == VIKINGS and kind in ALLIES[VIKINGS]
    mercy = spared_by(play, side, kind) if kind in play.content.box.units else None
    if mercy:
        note(play, mercy, side)
    lose(play, side, kind, "routed" if mercy else "killed")


def shift(
    play: Vikings,
    side: Side,
    source: Shire,
    target: Shire,
    going: Troops,
    leader: str | None = None,
    led: bool = True,
    laden: bool = True,
) -> None:
    """Move units outside a march. The last ones take their leaders if `led`, and their tiles if `laden`."""
    battle = play.state.battle
    transfer(play, side, source, target, going)
    play.announce("event.shifted", side=side, count=sum(going), source=source, target=target)
    remaining = count(play, side, source)
    if battle and battle.shire == source:
        remaining = sum(loyal(play, side))
        for faction, number in zip(ALLIES[side], going, strict=True):
            battle.lines += (Line("left", side, faction),) * number
        if side == SIDE[play.state.active]:
            tire(play, side, target, going)
    for follower in leaders_in(play, side, source):
        if follower == leader or (led and not remaining):
            move_leader(play, follower, target)
    if laden and not remaining:
        vacated(play, side, source, target)
    settle(play, source)
    settle(play, target)
