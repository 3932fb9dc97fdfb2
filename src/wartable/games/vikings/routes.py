"""Where an army can go, and with which units (VK-20, VK-22, VK-24, VK-44)."""

from collections.abc import Mapping

from wartable.games.vikings.factions import ALLIES, ENEMY, VIKINGS, Shire, Side, Troops
from wartable.games.vikings.hooks import query
from wartable.games.vikings.pieces import closed, defended
from wartable.games.vikings.state import Fleet, Vikings

SAILING = "viking-ships"


@query
def harbours(play: Vikings, side: Side) -> tuple[Shire, ...]:
    """Shires that are all adjacent to each other for the side's armies."""
    return ()


def routes(play: Vikings, side: Side, start: Shire, moves: int) -> Mapping[Shire, tuple[Shire, ...]]:
    """A shortest way to each shire in reach. An army stops on meeting enemies."""
    shut, hostile = closed(play, side), defended(play, ENEMY[side])
    return play.content.roads.ways(start, moves, shut, hostile, harbours(play, side))


def way_to(play: Vikings, side: Side, start: Shire, moves: int, goal: Shire) -> tuple[Shire, ...] | None:
    """The one of `routes` that leads to the goal. The way to a neighbour needs no search."""
    if moves > 0 and goal in play.content.neighbours[start]:
        return None if goal in closed(play, side) else (goal,)
    return routes(play, side, start, moves).get(goal)


def voyages(play: Vikings, side: Side, start: Shire) -> list[Shire]:
    """Where the Viking Ships card can take an army for one move."""
    if (SAILING, side) not in play.state.effects:
        return []
    content = play.content
    shores = {shire for sea in content.lands[start].seas for shire in content.coasts[sea]}
    return sorted(shores - closed(play, side) - {start, *content.neighbours[start]})


def landings(play: Vikings, fleet: Fleet) -> list[Shire]:
    return sorted({shire for sea in fleet.seas for shire in play.content.coasts[sea]} - closed(play, VIKINGS))


def fresh(play: Vikings, side: Side, shire: Shire) -> Troops:
    """The units there that have not moved in another army."""
    units, spent, (elite, common) = play.state.units, play.state.spent, ALLIES[side]
    return units[elite][shire] - spent[elite][shire], units[common][shire] - spent[common][shire]


def split(available: Troops, amount: int, elite: int | None) -> Troops | None:
    """So many of the units, with as many elite ones as asked for or as can be; `None` if too few."""
    if elite is None:
        elite = min(amount, available[0])
    if amount > 0 and 0 <= elite <= available[0] and 0 <= amount - elite <= available[1]:
        return elite, amount - elite
    return None
