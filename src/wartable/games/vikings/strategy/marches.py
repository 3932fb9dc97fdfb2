"""The search for marches: a leader's chain of conquests, and armies alone or together."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from msgspec import Struct

from wartable.games.vikings.actions import March
from wartable.games.vikings.factions import ALLIES, VIKINGS, Shire, Troops
from wartable.games.vikings.movement import has_fresh_unit
from wartable.games.vikings.pieces import closed, occupied
from wartable.games.vikings.routes import fresh, harbours, landings, voyages
from wartable.games.vikings.state import Fleet, Vikings
from wartable.games.vikings.strategy.board import Board, Change, joined, left
from wartable.games.vikings.strategy.goals import Saga, quests, saga
from wartable.games.vikings.strategy.judge import Camp

WIDTHS = (5, 2, 1)
"""How many of a leader's best legs are followed further, at his first stop and at each later one."""
GARRISONS = (0, 1, 2, 3, 5)
PARTIES = (1, 2, 4)
"""Small armies that are tried too, to a city."""
SMALLEST_HOST = 3
"""With fewer units, a leader is not followed beyond his first stop."""
OPENINGS = 10
WORTHWHILE = 0.02
"""A march that gains less is not made."""
STEP = 0.002
"""Between equal marches, the one with fewer moves and stops is better."""
PROMISE = 0.25
"""A guess at what a leader's move will be worth, for choosing the legs to follow."""


class Leg(Struct, frozen=True):
    """One march. A landing has no source."""

    source: Shire | None
    target: Shire
    going: Troops
    steps: int
    by_sea: bool
    change: Change

    @property
    def order(self) -> March:
        return March(self.target, sum(self.going), self.going[0], self.by_sea)

    @property
    def arrival(self) -> Camp:
        return self.change[-1][1]


class Plan(NamedTuple):
    gain: float
    legs: tuple[Leg, ...] = ()
    """A leader's, one after another; or those of armies that attack together."""
    glory: bool = False
    """Whether it is likely to meet a Legend."""


STAY = Plan(0.0)


class Host(NamedTuple):
    """An army that is about to march."""

    shire: Shire | None
    troops: Troops
    leader: str | None = None
    saga: Saga | None = None


class Planner:
    """Plans the marches of the active faction.

    Choosing a card, taking up an army and moving it ask the same questions. So planners that see the same
    are equal, and share their last few answers.
    """

    def __init__(self, play: Vikings, board: Board) -> None:
        self.play, self.board, self.side = play, board, board.side
        self.own = ALLIES[self.side].index(play.state.active)
        self.shut, self.linked = closed(play, self.side), harbours(play, self.side)
        self.lands, state = play.content.lands, play.state
        spent = tuple(tuple(state.spent[faction]) for faction in ALLIES[self.side])
        sagas = tuple(quests(play, self.side))
        self._sight = board.judge, tuple(board.camps), state.active, spent, self.shut, state.effects, sagas

    def __hash__(self) -> int:
        return hash(self._sight)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Planner) and self._sight == other._sight

    def _taking(self, troops: Troops, units: int) -> Troops:
        """So many units: the elite first, but with a common one, so that either faction can lead on."""
        common = min(troops[1], max(units - troops[0], units > 2 or self.own))
        return units - common, common

    def _ways(self, board: Board, shire: Shire, moves: int) -> list[tuple[Shire, int, bool]]:
        found = self.play.content.roads.ways(shire, moves, self.shut, board.hostile, self.linked)
        ways = [(target, len(way), False) for target, way in found.items()]
        if board is self.board:
            ways += [(target, 1, True) for target in voyages(self.play, self.side, shire)]
        return ways

    def _legs(self, board: Board, host: Host, moves: int) -> Iterator[Leg]:
        """Every size of army is tried on cities, and the largest on other shires too."""
        assert host.shire is not None
        side, camps, total = self.side, board.camps, sum(host.troops)
        here, ways = camps[host.shire], self._ways(board, host.shire, moves)
        towns = [way for way in ways if self.lands[way[0]].city]
        is_home = self.lands[host.shire].city or len(here.leaders) > bool(host.leader)
        sizes = [total - staying for staying in (GARRISONS if is_home else (0,))]
        roaming = total - (is_home and total == sum(here.troops(side)))
        for units in dict.fromkeys([*sizes, *(() if host.leader else PARTIES)]):
            if not 0 < units <= total:
                continue
            going = self._taking(host.troops, units)
            source = host.shire, left(here, side, going, host.leader)
            for target, steps, by_sea in ways if units == roaming else towns:
                arrival = target, joined(camps[target], side, going, host.leader)
                yield Leg(host.shire, target, going, steps, by_sea, (source, arrival))

    # Leaders

    @lru_cache(maxsize=8)  # noqa: B019
    def leader(self, shire: Shire, name: str, moves: int) -> list[Plan]:
        """His best plan for each number of moves up to these."""
        host = Host(shire, fresh(self.play, self.side, shire), name, saga(self.play, name))
        return self._chains(self.board, host, list(self._legs(self.board, host, moves)), moves, WIDTHS)

    @lru_cache(maxsize=2)  # noqa: B019
    def invasion(self, fleet: Fleet, moves: int) -> list[Plan]:
        """The same for one who must land."""
        legs = []
        for shire in landings(self.play, fleet):
            arrival = shire, joined(self.board.camps[shire], VIKINGS, fleet.troops, fleet.leader)
            legs.append(Leg(None, shire, fleet.troops, 1, False, (arrival,)))
        host = Host(None, fleet.troops, fleet.leader, saga(self.play, fleet.leader))
        return self._chains(self.board, host, legs, moves, (WIDTHS[0] + 2, *WIDTHS[1:]))

    def _chains(
        self, board: Board, host: Host, legs: list[Leg], moves: int, widths: Sequence[int]
    ) -> list[Plan]:
        gains = board.gains([leg.change for leg in legs])
        best: dict[tuple[Shire, bool], Plan] = {}
        for leg, gain in zip(legs, gains, strict=True):
            glory = self._glory(board, host.saga, leg) if host.saga else 0.0
            gain += glory - STEP * (leg.steps + 1)
            if (leg.target, leg.by_sea) not in best or gain > best[leg.target, leg.by_sea].gain:
                best[leg.target, leg.by_sea] = Plan(gain, (leg,), glory > 0.5)
        plans = [Plan(float("-inf")) if host.shire is None else STAY] * (moves + 1)
        for plan in best.values():
            for allowed in range(plan.legs[0].steps, moves + 1):
                plans[allowed] = max(plans[allowed], plan, key=_gain)
        floor = plans[moves].gain - 2 * PROMISE * moves
        open_ends = [plan for plan in best.values() if plan.legs[0].steps < moves and plan.gain > floor]
        open_ends.sort(key=lambda plan: PROMISE * plan.legs[0].steps - plan.gain)
        for plan in open_ends[: widths[0]] if widths else ():
            for allowed, longer in self._extended(board, host, plan, moves, widths[1:]):
                plans[allowed] = max(plans[allowed], longer, key=_gain)
        return plans

    def _glory(self, board: Board, tale: Saga, leg: Leg) -> float:
        """The chance that the leg meets the leader's Legend."""
        camp = leg.arrival
        end = board.judge.outcome(leg.target, camp) if camp.is_contested else None
        if tale.onward(self.play.content, leg.target, self._takes_city(board, leg)) is None:
            return end.chance if end else 1.0
        return tale.glory(camp.vikings, camp.english, self.lands[leg.target].city, end) if end else 0.0

    def _takes_city(self, board: Board, leg: Leg) -> bool:
        return self.lands[leg.target].city and not any(board.camps[leg.target].vikings)

    def _extended(
        self, board: Board, host: Host, plan: Plan, moves: int, widths: Sequence[int]
    ) -> Iterator[tuple[int, Plan]]:
        """The plan with what the leader can do after its leg, with the survivors that he can expect."""
        leg, side = plan.legs[0], self.side
        camp, chance, overrun = leg.arrival, 1.0, 1.0
        if camp.is_contested:
            end = board.judge.outcome(leg.target, camp)
            chance, overrun = board.chance_at(leg.target, camp), end.overrun
            elite, common = end.vikings if side == VIKINGS else end.english
            troops = round(elite), round(elite + common) - round(elite)
            camp = joined(Camp(), side, troops, host.leader)
        else:
            waiting = fresh(self.play, side, leg.target)
            present = camp.troops(side)
            troops = min(present[0], leg.going[0] + waiting[0]), min(present[1], leg.going[1] + waiting[1])
        if chance < 0.5 or sum(troops) < SMALLEST_HOST or not troops[self.own]:
            return
        tale = host.saga and host.saga.onward(self.play.content, leg.target, self._takes_city(board, leg))
        host = Host(leg.target, troops, host.leader, None if plan.glory else tale)
        board, rest = board.after((*leg.change[:-1], (leg.target, camp))), moves - leg.steps
        sequels = self._chains(board, host, list(self._legs(board, host, rest)), rest, widths)
        for spare in range(1, rest + 1):
            swift, slow = sequels[spare], sequels[spare - 1]
            gain = plan.gain + overrun * swift.gain + max(0.0, chance - overrun) * slow.gain
            likely = swift if overrun > 0.5 or not slow.legs else slow
            yield leg.steps + spare, Plan(gain, (leg, *likely.legs), plan.glory or likely.glory)

    # Armies

    @lru_cache(maxsize=2)  # noqa: B019
    def armies(self, moves: int) -> list[Plan]:
        """Each army's best march to each shire, and attacks by the largest armies together."""
        play, board = self.play, self.board
        hosts = [
            Host(shire, fresh(play, self.side, shire))
            for shire in occupied(play, self.side)
            if has_fresh_unit(play, shire)
        ]
        legs = [leg for host in hosts for leg in self._legs(board, host, moves)]
        gains = board.gains([leg.change for leg in legs])
        singles = [Plan(gain - STEP * leg.steps, (leg,)) for leg, gain in zip(legs, gains, strict=True)]
        return singles + self._joint_attacks(legs)

    def _joint_attacks(self, legs: list[Leg]) -> list[Plan]:
        """Each army that joins one leaves a unit to hold its city."""
        fronts: dict[Shire, dict[Shire | None, Leg]] = {}
        for leg in legs:
            if leg.target in self.board.hostile and leg.source not in self.board.hostile and not leg.by_sea:
                source, rest = leg.change[0]
                if any(rest.troops(self.side)) or not (self.lands[source].city or rest.leaders):
                    fronts.setdefault(leg.target, {}).setdefault(source, leg)
        groups: list[tuple[Leg, ...]] = []
        for front in fronts.values():
            ranked = sorted(front.values(), key=lambda leg: -sum(leg.going))[:3]
            groups += [tuple(ranked[:size]) for size in range(2, len(ranked) + 1)]
        gains = self.board.gains([self.together(group) for group in groups]) if groups else []
        return [Plan(gain, group) for gain, group in zip(gains, groups, strict=True)]

    def together(self, legs: Sequence[Leg]) -> Change:
        camp = legs[0].arrival
        for leg in legs[1:]:
            camp = joined(camp, self.side, leg.going)
        return (*(leg.change[0] for leg in legs), (legs[0].target, camp))


def _gain(plan: Plan) -> float:
    return plan.gain


def _shires(plan: Plan) -> frozenset[Shire | None]:
    return frozenset([plan.legs[0].target, *(leg.source for leg in plan.legs)])


def _filled(ranked: list[Plan], armies: int) -> list[Plan]:
    """The plans in this order, as far as the armies go. No two share a shire."""
    chosen, busy = [], set[Shire | None]()
    for plan in ranked:
        if len(plan.legs) <= armies and busy.isdisjoint(shires := _shires(plan)):
            chosen.append(plan)
            armies, busy = armies - len(plan.legs), busy | shires
            if not armies:
                break
    return chosen


def programme(plans: list[Plan], armies: int, moves: int) -> list[Plan]:
    """The plans that gain most together, within a card's armies and moves.

    Several are tried as the first, so that a great army does not take the city that a small one could.
    """
    best: dict[tuple[frozenset[Shire | None], Shire], Plan] = {}
    worthwhile = [plan for plan in plans if plan.gain > WORTHWHILE]
    for plan in sorted(worthwhile, key=lambda plan: -plan.gain / len(plan.legs)):
        if max(leg.steps for leg in plan.legs) <= moves:
            best.setdefault((_shires(plan), plan.legs[0].target), plan)
    ranked = list(best.values())
    programmes = [_filled([first, *ranked], armies) for first in ranked[:OPENINGS]]
    return max(programmes, key=lambda chosen: round(sum(map(_gain, chosen)), 4), default=[])
