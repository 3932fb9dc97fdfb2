"""Making, answering and carrying out offers, and the steps in which that is done."""

from collections.abc import Sequence
from functools import cache
from typing import Any

from msgspec.structs import replace

from wartable.core.actions import Action, Seat
from wartable.core.errors import IllegalAction
from wartable.core.messages import Message, message
from wartable.core.procedure import STAY, Ask, Call, Flow, Interrupt, Procedure
from wartable.games.oil.actions import Accept, Decline, EndPact, Offer, Term
from wartable.games.oil.board import FOOD, OIL
from wartable.games.oil.ending import finish_by_rank
from wartable.games.oil.offers import Venue, can_pay, check_offer, check_time, clauses, loser_among
from wartable.games.oil.state import Group, Oil, Promise, Proposal, Rebuff, Treaty, playing, without
from wartable.games.oil.surrender import surrender_on_terms
from wartable.games.oil.talks import TALK, Together
from wartable.games.oil.treaties import alliance_of, at_signing, end, numbered, sign

MOST_OFFERS = 30
"""By one player in one step, so that nobody can hold the game up for ever."""
READY_AMOUNT = 2
READY_TURNS = 3


@cache
def _swap(seller: Seat, buyer: Seat, to: Seat) -> Offer:
    terms = (Term(seller, buyer, FOOD, READY_AMOUNT), Term(buyer, seller, OIL, READY_AMOUNT))
    return Offer("trade", (to,), terms)


def _ready_trades(play: Oil, seat: Seat, others: Group) -> list[Offer]:
    sales = [_swap(seat, other, other) for other in others if play.state.food[seat] >= READY_AMOUNT]
    return sales + [_swap(other, seat, other) for other in others if play.state.oil[seat] >= READY_AMOUNT]


def _close(play: Oil, proposal: Proposal) -> None:
    play.state.proposals = tuple([other for other in play.state.proposals if other is not proposal])


def _report(play: Oil, proposal: Proposal, key: str, **values: object) -> None:
    """Open offers are known to their parties alone, except during the Military steps."""
    if proposal.public:
        play.reveal(key, **values)
    else:
        play.tell(proposal.parties, key, **values)


def _decline(play: Oil, seat: Seat, proposal: Proposal) -> None:
    _close(play, proposal)
    sender, kind = proposal.sender, proposal.offer.kind
    if seat != sender:
        play.state.rebuffs += (Rebuff(sender, seat, kind, play.round),)
    key = "event.withdrawn" if seat == sender else "event.declined"
    _report(play, proposal, key, seat=seat, sender=sender, kind=kind)


def conclude(play: Oil, proposal: Proposal) -> Flow:
    """Carry out an offer that all have accepted, if it still can be."""
    state, offer, parties = play.state, proposal.offer, proposal.parties
    try:
        stands = check_offer(play, proposal.sender, offer) == parties
    except IllegalAction:
        stands = False
    if not stands or not all(can_pay(play, seat, offer) for seat in parties):
        _report(play, proposal, "event.lapsed", sender=proposal.sender, kind=offer.kind)
        return STAY
    for key, values in [message(f"event.deal.{offer.kind}", parties=parties), *clauses(play, offer, parties)]:
        if offer.concealed:
            play.tell(parties, key, **values)
        else:
            play.reveal(key, **values)
    if offer.kind == "surrender":
        return surrender_on_terms(play, loser_among(play, parties), offer)
    if offer.kind == "end":
        finish_by_rank(play, "agreed")
    elif offer.kind == "trade":
        for term in offer.terms:
            if term.when == "now":
                state.pay(term.giver, term.taker, term.good, term.amount)
            else:
                state.promises += (Promise(term, offer.concealed),)
    elif offer.kind == "alliance" and (joined := alliance_of(state, parties)):
        end(state, joined)
        sign(state, replace(joined, parties=parties))
    else:
        sign(state, Treaty(offer.kind, parties, play.round + offer.turns, offer.terms))
    return STAY


class Diplomacy(Interrupt[Oil]):
    """Offers and their answers, and the breaking of a unilateral pact."""

    takes = (Offer, Accept, Decline, EndPact)

    def __init__(self, venue: Venue) -> None:
        self.venue = venue

    def choices(self, play: Oil, seat: Seat) -> list[Action]:
        state = play.state
        actions: list[Action] = []
        for proposal in state.proposals:
            if seat in proposal.waiting and can_pay(play, seat, proposal.offer):
                actions.append(Accept(proposal.sender, proposal.offer))
            if seat in proposal.waiting or seat == proposal.sender:
                actions.append(Decline(proposal.sender, proposal.offer))
        for treaty in state.treaties:
            if treaty.kind == "unilateral" and seat in treaty.parties[1:]:
                actions.append(EndPact(treaty.number))
        may_offer = self.venue != "war" or seat == state.attacked
        if may_offer and not state.offers_made[seat] and seat not in state.out:
            actions += self._ready_offers(play, seat)
        return actions

    def _ready_offers(self, play: Oil, seat: Seat) -> list[Offer]:
        """A few plain offers, listed until the seat has made one in this step. The form allows any."""
        others = without(playing(play), seat)
        if self.venue == "ahead":
            return _ready_trades(play, seat, others) + self._ready_treaties(at_signing(play), seat, others)
        if self.venue in ("food", "goods"):
            return _ready_trades(play, seat, others)
        return self._ready_treaties(play, seat, others)

    def _ready_treaties(self, play: Oil, seat: Seat, others: Group) -> list[Offer]:
        state = play.state
        alone = len(state.sides[seat]) == 1
        offers = [
            Offer("pact", (other,), (), READY_TURNS) for other in others if other not in state.peace[seat]
        ]
        offers += [
            Offer("alliance", (other,), (), READY_TURNS)
            for other in others
            if alone or (self.venue != "war" and len(state.sides[other]) == 1)
        ]
        if self.venue == "war" and state.turn in others and state.turn not in state.sides[seat]:
            tribute = Term(seat, state.turn, OIL, 1, "each-turn", 3)
            offers.append(Offer("surrender", (state.turn,), (tribute,), READY_TURNS))
        return offers

    def check(self, play: Oil, seat: Seat, action: Any) -> None:
        if isinstance(action, Offer):
            check_time(play, self.venue, action, check_offer(play, seat, action))
            if play.state.offers_made[seat] >= MOST_OFFERS:
                raise IllegalAction("refusal.offers", most=MOST_OFFERS)
            if not can_pay(play, seat, action):
                raise IllegalAction("refusal.cannot-pay", "OP-16")
        elif isinstance(action, EndPact):
            treaty = numbered(play.state, action.treaty)
            if not treaty or treaty.kind != "unilateral" or seat not in treaty.parties[1:]:
                raise IllegalAction("refusal.binding", "OP-43")
        else:
            self._answered(play, seat, action)
            if isinstance(action, Accept) and not can_pay(play, seat, action.offer):
                raise IllegalAction("refusal.cannot-pay", "OP-16")

    def _answered(self, play: Oil, seat: Seat, answer: Accept | Decline) -> Proposal:
        withdraws = seat == answer.sender and isinstance(answer, Decline)
        for proposal in play.state.proposals:
            meant = proposal.sender == answer.sender and proposal.offer == answer.offer
            if meant and (withdraws or seat in proposal.waiting):
                return proposal
        raise IllegalAction("refusal.no-offer")

    def apply(self, play: Oil, seat: Seat, action: Any) -> Flow:
        if isinstance(action, Offer):
            return self._offer(play, seat, action)
        if isinstance(action, EndPact):
            return self._break(play, seat, action.treaty)
        proposal = self._answered(play, seat, action)
        if isinstance(action, Decline):
            _decline(play, seat, proposal)
            return STAY
        _close(play, proposal)
        proposal = replace(proposal, waiting=without(proposal.waiting, seat))
        if proposal.waiting:
            play.state.proposals += (proposal,)
        elif self.venue == "ahead" and proposal.offer.kind in ("pact", "alliance"):
            play.state.agreed += (proposal,)
        else:
            return conclude(play, proposal)
        _report(play, proposal, "event.accepted", seat=seat, sender=proposal.sender, kind=proposal.offer.kind)
        return STAY

    def _offer(self, play: Oil, seat: Seat, offer: Offer) -> Flow:
        play.state.offers_made[seat] += 1
        parties = check_offer(play, seat, offer)
        for proposal in play.state.offers_to(seat):
            if proposal.sender == offer.counters:
                _decline(play, seat, proposal)
        return self._submit(play, Proposal(seat, offer, parties, without(parties, seat), self.venue == "war"))

    def _submit(self, play: Oil, proposal: Proposal) -> Flow:
        """It replaces the sender's like offer to the same players, and the game waits for their answers."""
        state, sender, kind = play.state, proposal.sender, proposal.offer.kind
        for old in state.proposals:
            if (old.sender, old.parties, old.offer.kind) == (sender, proposal.parties, kind):
                _close(play, old)
        state.proposals += (proposal,)
        _report(play, proposal, "event.offered", seat=sender, to=without(proposal.parties, sender), kind=kind)
        if self.venue != "war":
            state.unfinished = tuple(sorted({*state.unfinished, *proposal.waiting}))
            return STAY
        return STAY if play.step.procedure is PARLEY else Call(PARLEY)

    def _break(self, play: Oil, seat: Seat, number: int) -> Flow:
        """The pact ends for all, and the player who surrendered may at once join the victors' alliance."""
        state, treaty = play.state, numbered(play.state, number)
        assert treaty
        end(state, treaty)
        play.reveal("event.ended", seat=seat, kind=treaty.kind, parties=treaty.parties)
        loser, victors = treaty.parties[0], alliance_of(state, treaty.victors)
        if not victors or len(state.sides[loser]) > 1:
            return STAY
        parties: Group = tuple(sorted((loser, *victors.parties)))
        offer = Offer("alliance", victors.parties, turns=READY_TURNS)
        return self._submit(play, Proposal(loser, offer, parties, parties, self.venue == "war"))


def diplomatic_label(play: Oil, seat: Seat, action: Action) -> Message | None:
    if isinstance(action, Accept | Decline):
        verb = "accept" if isinstance(action, Accept) else "withdraw" if seat == action.sender else "decline"
        return message(f"action.{verb}", sender=action.sender, kind=action.offer.kind)
    if isinstance(action, Offer) and action.kind == "trade":
        first = action.terms[0]
        key = "action.offer.sell" if first.giver == seat else "action.offer.buy"
        return message(key, to=action.to, amount=first.amount)
    if isinstance(action, EndPact) and (treaty := numbered(play.state, action.treaty)):
        return message("action.end-pact.with", parties=treaty.parties[:1])
    return None


def _answer_prompt(play: Oil, seat: Seat) -> Message:
    return message("prompt.parley", senders=sorted({open_.sender for open_ in play.state.offers_to(seat)}))


class Conference(Together):
    """A step of offers. A player who is done declines what is open, and is called back by a new offer."""

    def label(self, play: Oil, seat: Seat, action: Any) -> Message | None:
        return diplomatic_label(play, seat, action)

    def prompt(self, play: Oil, seat: Seat) -> Message:
        return _answer_prompt(play, seat) if play.state.offers_to(seat) else super().prompt(play, seat)

    def apply(self, play: Oil, seat: Seat, action: Any) -> Flow:
        for proposal in play.state.offers_to(seat):
            _decline(play, seat, proposal)
        return super().apply(play, seat, action)


class FoodTrades(Conference):
    name = "food-trades"
    rule = "OP-16"
    allows = (Diplomacy("food"), TALK)


class GoodsTrades(Conference):
    name = "goods-trades"
    rule = "OP-16"
    allows = (Diplomacy("goods"), TALK)


class Agreements(Conference):
    name = "agreements"
    rule = "OP-44"
    allows = (Diplomacy("agreements"), TALK)


WAR_DIPLOMACY = Diplomacy("war")


class Parley(Ask[Oil]):
    """The war stands still until every open offer is answered."""

    name = "parley"
    takes = ()
    allows = (WAR_DIPLOMACY, TALK)
    rule = "OP-44"

    def seats(self, play: Oil) -> tuple[Seat, ...]:
        return tuple(sorted({seat for proposal in play.state.proposals for seat in proposal.waiting}))

    def prompt(self, play: Oil, seat: Seat) -> Message:
        return _answer_prompt(play, seat)

    def choices(self, play: Oil, seat: Seat) -> Sequence[Action]:
        return ()

    def routine(self, play: Oil, seat: Seat) -> Action:
        unanswered = play.state.offers_to(seat)[0]
        return Decline(unanswered.sender, unanswered.offer)

    def label(self, play: Oil, seat: Seat, action: Any) -> Message | None:
        return diplomatic_label(play, seat, action)


PARLEY = Procedure("parley", Parley())
