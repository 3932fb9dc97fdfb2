"""Who moves when, the placing of armies, and strategic moves (OP-13 to OP-15, OP-32 to OP-35, OP-52)."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import groupby
from typing import Any, TypeAlias

from wartable.core.actions import Action, Done, Place, Seat
from wartable.core.errors import IllegalAction
from wartable.core.messages import Message, message
from wartable.core.procedure import STAY, Call, Do, Flow, Procedure
from wartable.games.oil.actions import Move, PlaceInsurgent
from wartable.games.oil.arsenals import arsenal, carry, check_tactical, seize_unguarded
from wartable.games.oil.attacks import ChooseAttack
from wartable.games.oil.battle import check_spare
from wartable.games.oil.lull import Lull
from wartable.games.oil.nuclear import surplus
from wartable.games.oil.permissions import AskWithLeave, Favour, willing
from wartable.games.oil.state import DONE, Group, Oil, mover, playing, without
from wartable.territory.actions import Reinforce
from wartable.territory.opening import PlaceReserves, highest_roller
from wartable.territory.state import NOBODY, check_known
from wartable.territory.world import TerritoryId

Lands: TypeAlias = tuple[TerritoryId, ...]
STRATEGIC_MOVES = 5


def strength(play: Oil, seat: Seat) -> tuple[int, int]:
    """Armies on the board plus new builds, then territories."""
    state = play.state
    return sum(state.stacks[seat]) + state.reserves[seat], state.owners.count(seat)


class SetOrder(Do[Oil]):
    """The strongest moves first, and a die breaks ties."""

    name = "order"

    def run(self, play: Oil) -> Flow:
        strengths = {seat: strength(play, seat) for seat in playing(play)}
        order: list[Seat] = []
        for _, equals in groupby(sorted(strengths, key=strengths.__getitem__, reverse=True), strengths.get):
            tied = tuple(equals)
            while tied:
                order.append(highest_roller(play, tied))
                tied = without(tied, order[-1])
        play.state.order = tuple(order)
        play.announce("event.order", order=still_to_move(play))
        return None


def still_to_move(play: Oil) -> list[Seat]:
    """Alliances go first, each at its best number. Whoever joined one that has moved goes next."""
    state = play.state

    def precedence(seat: Seat) -> tuple[bool, bool, bool, int]:
        side = state.sides[seat]
        moving = bool(state.moved) and state.turn in side
        has_moved = any(ally in state.moved for ally in side)
        return not moving, not has_moved, len(side) == 1, min(map(state.order.index, side))

    left = playing(play)
    return sorted([seat for seat in state.order if seat in left and seat not in state.moved], key=precedence)


class TakeMilitarySteps(Do[Oil]):
    name = "military"

    def run(self, play: Oil) -> Flow:
        state, queue = play.state, still_to_move(play)
        if not queue:
            return None
        state.turn, state.moved = queue[0], (*state.moved, queue[0])
        state.moves_left, state.challenged, state.unwilling, state.attacked = STRATEGIC_MOVES, (), (), NOBODY
        state.offers_made = [0] * play.rules.players
        play.announce("event.military", seat=state.turn)
        return Call(MILITARY_STEP)

    def resume(self, play: Oil, value: None) -> Flow:
        return STAY


class ChoosePlacement(PlaceReserves[Oil], Lull):
    """New armies go on one's own territories. One from beyond the first 3 may be an insurgent instead."""

    takes = (Reinforce, PlaceInsurgent, Done)
    rule = "OP-15"

    def _hideouts(self, play: Oil, seat: Seat) -> list[TerritoryId]:
        if not surplus(play, seat):
            return []
        closed = (NOBODY, *play.state.peace[seat])
        return [territory for territory, owner in enumerate(play.state.owners) if owner not in closed]

    def seats(self, play: Oil) -> tuple[Seat, ...]:
        state, seat = play.state, play.state.turn
        return mover(play) if state.reserves[seat] and (seat in state.owners or surplus(play, seat)) else ()

    def prompt(self, play: Oil, seat: Seat) -> Message:
        key = "prompt.reinforce-or-infiltrate" if self._hideouts(play, seat) else "prompt.reinforce"
        return message(key, armies=play.state.reserves[seat])

    def choices(self, play: Oil, seat: Seat) -> list[Action]:
        return [*map(PlaceInsurgent, self._hideouts(play, seat)), *(super().choices(play, seat) or [DONE])]

    def check(self, play: Oil, seat: Seat, action: Any) -> None:
        if isinstance(action, Reinforce):
            super().check(play, seat, action)
        elif isinstance(action, Done):
            if seat in play.state.owners:
                raise IllegalAction("refusal.place-first", "OP-15")
        elif not surplus(play, seat):
            raise IllegalAction("refusal.insurgent-army", "OP-35")
        elif action.territory not in self._hideouts(play, seat):
            raise IllegalAction("refusal.insurgent-where", "OP-35")

    def meant(self, play: Oil, seat: Seat, places: Sequence[Place]) -> Action:
        territory = check_known(play, places[0])
        return Reinforce(territory, 1) if play.state.owners[territory] == seat else PlaceInsurgent(territory)

    def apply(self, play: Oil, seat: Seat, action: Any) -> Flow:
        if isinstance(action, PlaceInsurgent):
            play.state.place(seat, action.territory, 1)
            play.state.homegrown[seat] = 0  # one a turn
            play.announce("event.insurgent", seat=seat, territory=action.territory)
            return STAY
        return super().apply(play, seat, action) if isinstance(action, Reinforce) else None


def hosts(play: Oil, seat: Seat) -> Group:
    """Those whose land the seat may cross: allies, and pact partners who surrendered to it."""
    state = play.state
    beaten = [past.loser for past in state.submissions if past.victor == seat]
    return (*state.sides[seat], *(loser for loser in beaten if loser in state.peace[seat]))


@lru_cache(maxsize=256)
def _blocs(neighbours: tuple[Lands, ...], permitted: tuple[bool, ...]) -> dict[TerritoryId, Lands]:
    """For each permitted territory, all that a chain of permitted territories joins to it."""
    blocs: dict[TerritoryId, Lands] = {}
    for start, is_permitted in enumerate(permitted):
        if is_permitted and start not in blocs:
            found = [start]
            for territory in found:
                found += [near for near in neighbours[territory] if permitted[near] and near not in found]
            blocs |= dict.fromkeys(found, tuple(found))
    return blocs


def open_blocs(play: Oil, open_to: Group) -> dict[TerritoryId, Lands]:
    return _blocs(play.content.neighbours, tuple([owner in open_to for owner in play.state.owners]))


def reach(play: Oil, source: TerritoryId, blocs: dict[TerritoryId, Lands]) -> Lands:
    """Where armies can go. Insurgents start outside every bloc, and may enter any that is next door."""
    if source in blocs:
        return blocs[source]
    return sum(dict.fromkeys(blocs[near] for near in play.content.neighbours[source] if near in blocs), ())


class ChooseMoves(AskWithLeave, Lull):
    """Up to five moves of one's own or an ally's armies, each along any chain of permitted territories."""

    name = "move"
    takes = (Move, Done)
    rule = "OP-32"

    def seats(self, play: Oil) -> tuple[Seat, ...]:
        return mover(play) if play.state.moves_left else ()

    def prompt(self, play: Oil, seat: Seat) -> Message:
        return message("prompt.move", moves=play.state.moves_left)

    def label(self, play: Oil, seat: Seat, action: Any) -> Message | None:
        if isinstance(action, Move) and action.of == seat:
            return message("action.move.own", source=action.source, target=action.target)
        return super().label(play, seat, action)

    def choices(self, play: Oil, seat: Seat) -> list[Action]:
        state, owners, open_to = play.state, play.state.owners, hosts(play, seat)
        blocs, may_stop = open_blocs(play, open_to), willing(play, seat, open_to)
        actions: list[Action] = []
        for of in willing(play, seat, state.sides[seat]):
            for source, armies in enumerate(state.stacks[of]):
                if not armies:
                    continue
                spare = armies - (owners[source] == of)
                tactical = arsenal(state, of, source).tactical if state.arsenals and not spare else 0
                if spare or tactical:
                    actions += [
                        Move(source, target, of, spare, tactical)
                        for target in reach(play, source, blocs)
                        if target != source and owners[target] in may_stop
                    ]
        actions.append(DONE)
        return actions

    def amounts(self, play: Oil, seat: Seat, action: Any) -> range | None:
        if not isinstance(action, Move):
            return None
        return range(0 if action.tactical else 1, play.state.spare(action.of, action.source) + 1)

    def check(self, play: Oil, seat: Seat, action: Any) -> None:
        if not isinstance(action, Move):
            return
        source, target = check_known(play, action.source), check_known(play, action.target)
        if action.of not in play.state.sides[seat]:
            raise IllegalAction("refusal.move-whose", "OP-34")
        check_tactical(play.state, action.of, source, action.tactical)
        if action.amount or not action.tactical:
            check_spare(play, action.of, source, action.amount, "OP-32")
        if target == source or target not in reach(play, source, open_blocs(play, hosts(play, seat))):
            raise IllegalAction("refusal.move-chain", "OP-33", source=source, target=target)
        self.check_willing(play, seat, action)

    def meant(self, play: Oil, seat: Seat, places: Sequence[Place]) -> Action | None:
        source = check_known(play, places[0])
        check_spare(play, seat, source, 1, "OP-32")
        return Move(source, check_known(play, places[1]), seat, 1) if len(places) > 1 else None

    def favours(self, play: Oil, seat: Seat, action: Any) -> Iterable[Favour]:
        if not isinstance(action, Move):
            return ()
        return [(action.of, "lend-armies"), (play.state.owners[action.target], "open-borders")]

    def carry_out(self, play: Oil, seat: Seat, action: Any) -> Flow:
        if not isinstance(action, Move):
            return None
        state, source, target = play.state, action.source, action.target
        state.shift(action.of, source, target, action.amount)
        carry(state, action.of, source, target, action.tactical)
        state.moves_left, state.unwilling = state.moves_left - 1, ()
        play.announce(
            "event.moved-armed" if action.tactical else "event.moved",
            seat=action.of, source=source, target=target, amount=action.amount, tactical=action.tactical,
        )  # fmt: skip
        seize_unguarded(play)
        return STAY


MILITARY_STEP = Procedure("military", ChoosePlacement(), ChooseAttack(), ChooseMoves())
