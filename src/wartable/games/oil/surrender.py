"""Both kinds of surrender, from the pacts to the last army handed over (OP-53 to OP-62)."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from wartable.core.actions import Action, Place, Seat
from wartable.core.errors import IllegalAction
from wartable.core.messages import Message, message
from wartable.core.procedure import STAY, Ask, Call, Do, Flow, Interrupt, Procedure
from wartable.games.oil.actions import Annex, Divide, Offer, Surrender, Term
from wartable.games.oil.arsenals import seize_unguarded
from wartable.games.oil.board import ARMIES, GOODS
from wartable.games.oil.ending import count_survivors
from wartable.games.oil.state import Group, Oil, Submission, Treaty, check_playing, playing, split, without
from wartable.games.oil.talks import TALK
from wartable.games.oil.treaties import alliance_of, leave, sign
from wartable.territory.actions import Reinforce
from wartable.territory.opening import PlaceReserves, highest_roller
from wartable.territory.state import check_known, held
from wartable.territory.world import TerritoryId

TRIBUTE_TURNS = 2
ARMIES_PER_REWARD = 4


class Capitulation(Struct, frozen=True):
    loser: Seat
    victors: Group
    """In turn order."""
    unconditional: bool
    cede: tuple[tuple[TerritoryId, Seat], ...] = ()
    claims: int = 0
    claimer: int = 0
    """The territories still to be claimed, and the index of the victor who is next."""
    wishes: tuple[tuple[Seat, Divide], ...] = ()
    heir: Seat | None = None
    destroyed: int = 0
    displaced: int = 0
    """The loser's armies that have left a lost territory and stand nowhere yet."""


def _submit(play: Oil, loser: Seat, victor: Seat, unconditional: bool) -> Group:
    """The loser leaves his alliance for a unilateral pact with it. Gives the victors in turn order."""
    state = play.state
    victors = tuple(seat for seat in state.order if seat in state.sides[victor])
    if alliance := alliance_of(state, [loser]):
        leave(state, alliance, loser)
        parties = (loser, *without(alliance.parties, loser))
        sign(state, Treaty("unilateral", parties, alliance.until, victors=victors))
    state.submissions += tuple(Submission(loser, seat, play.round, unconditional) for seat in victors)
    return victors


def surrender_on_terms(play: Oil, loser: Seat, offer: Offer) -> Flow:
    state = play.state
    victors = _submit(play, loser, state.turn, unconditional=False)
    for victor in victors:
        payments = tuple(term for term in offer.terms if term.when == "each-turn" and term.taker == victor)
        sign(state, Treaty("surrender", (loser, victor), play.round + offer.turns, payments))
    for term in offer.terms:
        if term.when == "now":
            state.pay(loser, term.taker, term.good, term.amount)
    for territory, armies in offer.disband:
        state.add(loser, territory, -armies)
    seize_unguarded(play)
    heir = state.turn if offer.heir is None else offer.heir
    destroyed = sum(armies for _, armies in offer.disband)
    return Call(SURRENDER, Capitulation(loser, victors, False, offer.cede, heir=heir, destroyed=destroyed))


class GiveUp(Interrupt[Oil]):
    """An unconditional surrender: to an enemy side, once a turn, and to the same player once a game."""

    takes = (Surrender,)

    def _barred(self, play: Oil, seat: Seat) -> Group:
        """Those to whom the seat cannot surrender."""
        state = play.state
        barred = state.peace[seat]
        for past in state.submissions:
            if past.loser == seat and past.unconditional:
                barred += state.order if past.round == play.round else state.sides[past.victor]
        return barred

    def choices(self, play: Oil, seat: Seat) -> Sequence[Action]:
        if seat in play.state.out:
            return ()
        barred, sides = self._barred(play, seat), play.state.sides
        enemies = {sides[to]: Surrender(to) for to in playing(play) if to not in barred}
        return list(enemies.values())  # one for each side

    def check(self, play: Oil, seat: Seat, action: Surrender) -> None:
        check_playing(play, seat, action.to)
        if action.to in self._barred(play, seat):
            raise IllegalAction("refusal.surrender", "OP-57")

    def apply(self, play: Oil, seat: Seat, action: Surrender) -> Flow:
        state = play.state
        victors = _submit(play, seat, action.to, unconditional=True)
        play.reveal("event.surrendered", seat=seat, victors=victors)
        for victor in victors:
            tribute = tuple(Term(seat, victor, good, 1, "each-turn", 2) for good in GOODS)
            sign(state, Treaty("surrender", (seat, victor), play.round + TRIBUTE_TURNS, tribute, victors))
        for territory, armies in enumerate(state.stacks[seat]):
            if armies and state.owners[territory] != seat:
                state.add(seat, territory, -armies)
        seize_unguarded(play)
        return Call(SURRENDER, Capitulation(seat, victors, True, claims=state.owners.count(seat) // 2))


class ChooseShares(Ask[Oil]):
    """Several victors each say how they would divide the spoils."""

    name = "divide"
    takes = (Divide,)
    allows = (TALK,)
    order = "split-evenly"
    rule = "OP-59"

    def seats(self, play: Oil) -> tuple[Seat, ...]:
        terms: Capitulation = play.locals
        if not terms.unconditional or len(terms.victors) == 1:
            return ()
        return tuple(sorted(set(terms.victors) - {seat for seat, _ in terms.wishes}))

    def choices(self, play: Oil, seat: Seat) -> Sequence[Action]:
        victors = play.locals.victors
        even = (1,) * len(victors)
        alone = [Divide(tuple(int(other == victor) for other in victors), victor) for victor in victors]
        return [*alone, *(Divide(even, victor) for victor in victors), Divide(even)]

    def label(self, play: Oil, seat: Seat, action: Divide) -> Message:
        manner = "die" if action.heir is None else "evenly" if all(action.parts) else "all"
        return message(f"action.divide.{manner}", heir=action.heir)

    def check(self, play: Oil, seat: Seat, action: Divide) -> None:
        victors, parts = play.locals.victors, action.parts
        fair = len(parts) == len(victors) and any(parts) and all(0 <= part <= 100 for part in parts)
        if not fair or action.heir not in (None, *victors):
            raise IllegalAction("refusal.divide", "OP-59")

    def apply(self, play: Oil, seat: Seat, action: Divide) -> Flow:
        play.locals = replace(play.locals, wishes=(*play.locals.wishes, (seat, action)))
        return STAY


class HandOver(Do[Oil]):
    """Half of the food and oil and all unplaced armies: as the victors agree, or else evenly."""

    name = "hand-over"

    def run(self, play: Oil) -> Flow:
        state, terms = play.state, play.locals
        if not terms.unconditional:
            return None
        wished, heirs = {wish.parts for _, wish in terms.wishes}, {wish.heir for _, wish in terms.wishes}
        parts = wished.pop() if len(wished) == 1 else [1] * len(terms.victors)
        for good in GOODS:
            stock = state.stock(good)[terms.loser]
            shares = split(stock if good == ARMIES else stock // 2, parts)
            for victor, share in zip(terms.victors, shares, strict=True):
                if share:
                    state.pay(terms.loser, victor, good, share)
                    paid = {"giver": terms.loser, "taker": victor, "good": good, "paid": share}
                    play.tell((terms.loser, victor), "event.paid", **paid)
        play.locals = replace(terms, heir=heirs.pop() if len(heirs) == 1 else None)
        return None


def available(play: Oil, seat: Seat, source: TerritoryId | None) -> int:
    """The armies that a victor can put into a surrendered territory: unplaced ones, or a source's spare."""
    return play.state.reserves[seat] if source is None else play.state.spare(seat, source)


def _best_source(play: Oil, seat: Seat) -> TerritoryId | None:
    """Unplaced armies if there are any, else the territory with the most to spare."""
    if play.state.reserves[seat]:
        return None
    stack, owners = play.state.stacks[seat], play.state.owners
    spare = [armies - (owner == seat) for armies, owner in zip(stack, owners, strict=True)]
    return spare.index(max(spare))


class ChooseAnnexation(Ask[Oil]):
    """A victor takes a territory by putting in a spare or unplaced army from anywhere, or else passes."""

    name = "annex"
    takes = (Annex,)
    allows = (TALK,)
    rule = "OP-61"

    def seats(self, play: Oil) -> tuple[Seat, ...]:
        terms: Capitulation = play.locals
        queue = [victor for _, victor in terms.cede]
        if terms.claims:
            queue = [*terms.victors[terms.claimer :], *terms.victors[: terms.claimer]]
        return next(((seat,) for seat in queue if available(play, seat, _best_source(play, seat)) > 0), ())

    def _open(self, play: Oil, seat: Seat) -> list[TerritoryId]:
        terms: Capitulation = play.locals
        return held(play, terms.loser) if terms.claims else [land for land, to in terms.cede if to == seat]

    def prompt(self, play: Oil, seat: Seat) -> Message:
        return message("prompt.annex", loser=play.locals.loser)

    def choices(self, play: Oil, seat: Seat) -> Sequence[Action]:
        source = _best_source(play, seat)
        return [Annex(territory, source, 1) for territory in self._open(play, seat)]

    def amounts(self, play: Oil, seat: Seat, action: Annex) -> range:
        return range(1, available(play, seat, action.source) + 1)

    def check(self, play: Oil, seat: Seat, action: Annex) -> None:
        if action.territory not in self._open(play, seat):
            raise IllegalAction("refusal.annex", "OP-61")
        if action.source is not None:
            check_known(play, action.source)
        if action.amount not in self.amounts(play, seat, action):
            raise IllegalAction("refusal.annex-army", "OP-54")

    def meant(self, play: Oil, seat: Seat, places: Sequence[Place]) -> Action:
        return Annex(check_known(play, places[0]), _best_source(play, seat), 1)

    def apply(self, play: Oil, seat: Seat, action: Annex) -> Flow:
        state, terms, territory = play.state, play.locals, action.territory
        leaving = state.stacks[terms.loser][territory]
        state.add(terms.loser, territory, -leaving)
        state.owners[territory] = seat
        if action.source is None:
            state.place(seat, territory, action.amount)
        else:
            state.shift(seat, action.source, territory, action.amount)
        play.announce("event.annexed", seat=seat, territory=territory, loser=terms.loser)
        seize_unguarded(play)
        play.locals = replace(
            terms,
            cede=tuple(ceded for ceded in terms.cede if ceded[0] != territory),
            claims=max(0, terms.claims - 1),
            claimer=(terms.victors.index(seat) + 1) % len(terms.victors),
            displaced=terms.displaced + leaving,
        )
        return STAY


class Resettle(PlaceReserves[Oil]):
    """The loser's armies from the lost territories move to territories that he keeps."""

    name = "resettle"
    allows = (TALK,)
    rule = "OP-54"

    def seats(self, play: Oil) -> tuple[Seat, ...]:
        return (play.locals.loser,) if play.locals.displaced else ()

    def in_hand(self, play: Oil, seat: Seat) -> int:
        return int(play.locals.displaced)

    def apply(self, play: Oil, seat: Seat, action: Reinforce) -> Flow:
        play.state.reserves[seat] += action.amount
        play.locals = replace(play.locals, displaced=play.locals.displaced - action.amount)
        return super().apply(play, seat, action)


class Disarm(Do[Oil]):
    """An unconditional loser halves every stack. One victor gets 1 army for every 4 destroyed."""

    name = "disarm"

    def run(self, play: Oil) -> Flow:
        state, terms = play.state, play.locals
        destroyed = terms.destroyed
        for territory in held(play, terms.loser) if terms.unconditional else ():
            removed = state.stacks[terms.loser][territory] // 2
            state.add(terms.loser, territory, -removed)
            destroyed += removed
        if destroyed:
            play.announce("event.disarmed", seat=terms.loser, armies=destroyed)
        if reward := destroyed // ARMIES_PER_REWARD:
            heir = highest_roller(play, terms.victors) if terms.heir is None else terms.heir
            state.reserves[heir] += reward
            play.announce("event.rewarded", seat=heir, armies=reward)
        count_survivors(play)
        return None


class PlaceSpoils(PlaceReserves[Oil]):
    """A victor who has already placed this turn's armies puts the new ones on the board at once."""

    name = "spoils"
    allows = (TALK,)
    rule = "OP-55"

    def seats(self, play: Oil) -> tuple[Seat, ...]:
        state = play.state
        placing = any(step.stage.name == "reinforce" for step, _ in play.frames())
        placed = without(state.moved, state.turn) if placing else state.moved
        return tuple(
            seat
            for seat in sorted(play.locals.victors)
            if seat in placed and state.reserves[seat] and seat in state.owners
        )


SURRENDER = Procedure(
    "surrender",
    ChooseShares(),
    HandOver(),
    ChooseAnnexation(),
    Resettle(),
    Disarm(),
    PlaceSpoils(),
    locals=Capitulation,
)
