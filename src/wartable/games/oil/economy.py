"""Steps 1, 3 and 4, and the debts that fall due as the trade steps open (OP-7 to OP-10, OP-18, OP-47)."""

from collections.abc import Sequence
from typing import Any

from wartable.core.actions import Action, Done, Place, Seat
from wartable.core.errors import IllegalAction
from wartable.core.messages import Message, message
from wartable.core.procedure import STAY, Ask, Do, Flow
from wartable.games.oil.actions import EndPact, Feed, Starve, Term
from wartable.games.oil.board import ARMIES, FOOD, OIL, Good
from wartable.games.oil.state import DONE, Oil, Treaty, eaters, makers, playing, production, split, without
from wartable.games.oil.talks import TALK
from wartable.games.oil.treaties import end, numbered
from wartable.territory.state import check_known
from wartable.territory.world import TerritoryId

HARVEST = {1: 1, 2: 1, 3: 2, 4: 2, 5: 2, 6: 3}
STARTING_FOOD = 2
STARTING_OIL = {2: 7, 3: 7, 4: 6, 5: 5, 6: 4}


class Harvest(Do[Oil]):
    """One die decides what every food territory gives."""

    name = "harvest"

    def run(self, play: Oil) -> Flow:
        state, seats = play.state, playing(play)
        (face,) = play.roll(seats[0], 1)
        state.harvest, state.hungry, state.moved = HARVEST[face], (), ()
        for seat in seats:
            state.food[seat] += production(play, seat, FOOD)
        play.announce("event.harvest", face=face, food=state.harvest)
        return None


def _starve(play: Oil, seat: Seat, territories: Sequence[TerritoryId]) -> None:
    state = play.state
    state.hungry += tuple(territories)
    state.short = (*state.short[:seat], state.short[seat] - len(territories), *state.short[seat + 1 :])
    play.announce("event.hungry", seat=seat, territories=tuple(territories))


def _starve_without_choice(play: Oil, seat: Seat) -> None:
    """Hunger only stops production, so it is a choice only between oil and armies."""
    short, wells, barracks = play.state.short[seat], eaters(play, seat, OIL), eaters(play, seat, ARMIES)
    if short and (not wells or not barracks or short == len(wells + barracks)):
        _starve(play, seat, (wells + barracks)[:short])


def feed(play: Oil, seat: Seat, first: Good) -> None:
    """Settle all of the seat's hunger, sparing one kind of territory as far as possible."""
    queue = eaters(play, seat, OIL if first == ARMIES else ARMIES) + eaters(play, seat, first)
    _starve(play, seat, queue[: play.state.short[seat]])


class Eat(Do[Oil]):
    """Each oil and army territory eats 1 food, for as long as there is any."""

    name = "eat"

    def run(self, play: Oil) -> Flow:
        state, seats = play.state, playing(play)
        short = [0] * play.rules.players
        for seat in seats:
            need = len(makers(play, seat, OIL)) + len(makers(play, seat, ARMIES))
            short[seat] = max(0, need - state.food[seat])
            state.food[seat] -= need - short[seat]
        state.short = tuple(short)
        for seat in seats:
            if short[seat]:
                _starve_without_choice(play, seat)
        return None


class ChooseHunger(Ask[Oil]):
    name = "hunger"
    takes = (Starve, Feed)
    allows = (TALK,)
    order = "feed-armies-first"
    rule = "OP-9"

    def seats(self, play: Oil) -> tuple[Seat, ...]:
        return tuple([seat for seat, short in enumerate(play.state.short) if short])

    def prompt(self, play: Oil, seat: Seat) -> Message:
        return message("prompt.hunger", count=play.state.short[seat])

    def choices(self, play: Oil, seat: Seat) -> Sequence[Action]:
        return [*map(Starve, eaters(play, seat, OIL) + eaters(play, seat, ARMIES)), Feed(OIL), Feed(ARMIES)]

    def check(self, play: Oil, seat: Seat, action: Starve | Feed) -> None:
        if action not in self.choices(play, seat):
            raise IllegalAction("refusal.starve", "OP-9")

    def meant(self, play: Oil, seat: Seat, places: Sequence[Place]) -> Action:
        return Starve(check_known(play, places[0]))

    def apply(self, play: Oil, seat: Seat, action: Starve | Feed) -> Flow:
        if isinstance(action, Starve):
            _starve(play, seat, [action.territory])
            _starve_without_choice(play, seat)
        else:
            feed(play, seat, action.first)
        return STAY


class Produce(Do[Oil]):
    """Each fed territory makes 3 oil or 3 armies, and captives become their captor's armies."""

    name = "produce"

    def run(self, play: Oil) -> Flow:
        state = play.state
        for seat in playing(play):
            oil, armies = production(play, seat, OIL), production(play, seat, ARMIES)
            state.oil[seat] += oil
            state.reserves[seat] += armies + state.captives[seat]
            play.announce("event.produced", seat=seat, oil=oil, armies=armies + state.captives[seat])
            state.homegrown[seat], state.captives[seat] = armies, 0
        return None


def owed(treaty: Treaty, term: Term, made: int) -> int:
    """Units, or a fraction of what the payer made, rounded down. Victors split a loser's tribute."""
    if not term.per:
        return term.amount
    total = made * term.amount // term.per
    if not treaty.victors:
        return total
    return split(total, [1] * len(treaty.victors))[treaty.victors.index(term.taker)]


class PayDebts(Do[Oil]):
    """Treaties are paid, then this turn's promises: the oldest first, and as far as the payer can."""

    def __init__(self, name: str, *goods: Good) -> None:
        self.name = name
        self.goods = goods

    def run(self, play: Oil) -> Flow:
        state = play.state
        for treaty in state.treaties:
            for term in treaty.terms:
                if term.good not in self.goods:
                    continue
                due = owed(treaty, term, production(play, term.giver, term.good))
                if self._pay(play, term, due) < due and (term.taker, treaty.number) not in state.shorted:
                    state.shorted += ((term.taker, treaty.number),)
                    play.announce("event.default", giver=term.giver, taker=term.taker)
        for promise in state.promises:
            self._pay(play, promise.term, promise.term.amount)
        state.promises = ()
        return None

    def _pay(self, play: Oil, term: Term, due: int) -> int:
        giver, taker, paid = term.giver, term.taker, min(due, play.state.stock(term.good)[term.giver])
        play.state.pay(giver, taker, term.good, paid)
        if due:
            key = "event.paid" if paid == due else "event.paid-short"
            play.tell((giver, taker), key, giver=giver, taker=taker, good=term.good, paid=paid, due=due)
        return paid


class JudgeDefaults(Ask[Oil]):
    """A player who was paid short may end the pact now."""

    takes = (EndPact, Done)
    allows = (TALK,)
    order = "keep-pacts"
    rule = "OP-47"

    def __init__(self, name: str) -> None:
        self.name = name

    def seats(self, play: Oil) -> tuple[Seat, ...]:
        return tuple(sorted({seat for seat, _ in play.state.shorted}))

    def prompt(self, play: Oil, seat: Seat) -> Message:
        return message("prompt.default")

    def choices(self, play: Oil, seat: Seat) -> Sequence[Action]:
        numbers = [number for taker, number in play.state.shorted if taker == seat]
        return [*(EndPact(number) for number in numbers if numbered(play.state, number)), DONE]

    def label(self, play: Oil, seat: Seat, action: Any) -> Message | None:
        treaty = numbered(play.state, action.treaty) if isinstance(action, EndPact) else None
        return message("action.end-pact.with", parties=without(treaty.parties, seat)) if treaty else None

    def apply(self, play: Oil, seat: Seat, action: EndPact | Done) -> Flow:
        state = play.state
        if isinstance(action, EndPact) and (treaty := numbered(state, action.treaty)):
            end(state, treaty)
            play.announce("event.ended", seat=seat, kind=treaty.kind, parties=treaty.parties)
            state.shorted = tuple(claim for claim in state.shorted if claim[1] != treaty.number)
        else:
            state.shorted = tuple(claim for claim in state.shorted if claim[0] != seat)
        return STAY
