"""The diplomacy of `hard`. It offers only what it thinks good for both sides, and haggles once."""

from collections.abc import Iterator
from functools import cached_property

from msgspec.structs import replace

from wartable.core.actions import Action, Seat
from wartable.core.errors import IllegalAction
from wartable.core.legality import checked
from wartable.core.strategy import Advice
from wartable.games.oil.actions import Accept, Decline, EndPact, Offer, Surrender, Term
from wartable.games.oil.board import FOOD, GOODS, Good
from wartable.games.oil.bot.dealings import approachable
from wartable.games.oil.offers import DURATIONS, parties_to
from wartable.games.oil.state import DONE, Group, Proposal, without
from wartable.games.oil.strategy.appraisal import Appraisal
from wartable.games.oil.strategy.merchant import swaps
from wartable.games.oil.strategy.reading import Reading, advice
from wartable.games.oil.treaties import at_signing, numbered
from wartable.games.oil.treaties import end as end_treaty
from wartable.territory.state import NOBODY, held

LEAST_GAIN = 0.3
WORTH_ASKING = 1.0
MOST_TRADE_OFFERS, MOST_TREATY_OFFERS, MOST_TRUCE_OFFERS = 2, 4, 3
"""In one step, so that a person is not pestered."""
TREATY_TURNS = 3
TRIBUTES = (1, 2, 3)


class Envoy:
    def __init__(self, reading: Reading) -> None:
        self.reading, self.weights = reading, reading.weights
        self.play, self.state, self.seat = reading.play, reading.state, reading.seat
        self.appraisal = Appraisal(reading)

    @cached_property
    def signing(self) -> Appraisal:
        """Treaties are judged with those that will stand when they are signed."""
        later = at_signing(self.play)
        return self.appraisal if later is self.play else Appraisal(Reading(later, self.seat, self.weights))

    def _worth(self, offer: Offer, parties: Group = ()) -> float:
        """Without parties, the offer is the seat's own."""
        judge = self.appraisal if offer.kind == "trade" else self.signing
        return judge.worth(offer, parties or parties_to(self.play, self.seat, offer))

    def _legal(self, action: Action) -> bool:
        try:
            checked(self.play, self.seat, action)
        except IllegalAction:
            return False
        return True

    def _honest(self, offer: Offer) -> bool:
        """It promises nothing that it cannot make."""
        bought = sum(t.amount for t in offer.terms if (t.good, t.taker, t.when) == (FOOD, self.seat, "now"))
        later = [
            term for term in offer.terms if term.giver == self.seat and term.when != "now" and not term.per
        ]
        return all(term.amount <= self.appraisal.output(self.seat, term.good, bought) for term in later)

    # Answering

    def answer(self, proposal: Proposal) -> Advice:
        sender, offer = proposal.sender, proposal.offer
        accept = Accept(sender, offer)
        if self._legal(accept) and self._honest(offer) and self._worth(offer, proposal.parties) > LEAST_GAIN:
            return advice(accept, f"accept.{offer.kind}")
        if counter := self._counter(proposal):
            return advice(counter, "counter", sender=sender)
        return advice(Decline(sender, offer), "decline")

    def _counter(self, proposal: Proposal) -> Offer | None:
        """The nearest terms that suit it. It never counters a counter-offer, so haggling ends."""
        sender, offer = proposal.sender, proposal.offer
        talkative = self.state.offers_made[self.seat] > MOST_TREATY_OFFERS
        if offer.counters is not None or sender == self.seat or talkative:
            return None
        mirrored = replace(offer, to=without(proposal.parties, self.seat), counters=sender)
        possible = filter(self._honest, filter(self._legal, self._sweetened(mirrored, sender)))
        return next((changed for changed in possible if self._worth(changed) > LEAST_GAIN), None)

    def _sweetened(self, offer: Offer, other: Seat) -> Iterator[Offer]:
        """Ever better for the bot, but not so much that the other would be a fool to agree."""
        seat = self.seat

        def scaled(term: Term, quarters: int) -> Term:
            return replace(term, amount=term.amount * quarters // 4) if term.giver == seat else term

        if offer.kind == "trade":
            for quarters in (3, 2):
                yield replace(offer, terms=tuple(scaled(term, quarters) for term in offer.terms))
            more = [replace(term, amount=term.amount + (term.taker == seat)) for term in offer.terms]
            yield replace(offer, terms=tuple(more))
        elif offer.kind == "pact":
            kept = tuple(term for term in offer.terms if term.giver != seat)
            if kept != offer.terms:
                yield replace(offer, terms=kept)
            if offer.turns > 2:
                yield replace(offer, terms=kept, turns=2)
            good = self._richest(other)
            for amount in TRIBUTES:
                if 2 * amount <= self.appraisal.output(other, good):
                    yield replace(offer, terms=(*kept, Term(other, seat, good, amount, "each-turn")))
        elif offer.kind == "surrender" and seat == self.state.turn:
            lands = [land for land in held(self.play, other) if land not in dict(offer.cede)]
            wanted = sorted(lands, key=self.reading.prize, reverse=True)
            for count in range(1, len(lands) // 3 + 1):
                yield replace(offer, cede=(*offer.cede, *((land, seat) for land in wanted[:count])))

    def _richest(self, seat: Seat) -> Good:
        return max(GOODS, key=lambda good: self.appraisal.output(seat, good))

    # Offering

    def _treating_with(self, other: Seat) -> bool:
        deals = self.state.proposals + self.state.agreed
        return any({self.seat, other} <= set(deal.parties) and deal.offer.kind != "trade" for deal in deals)

    def _may_offer(self, most: int) -> bool:
        """One at a time, since each was judged without the others."""
        waiting = any(open_.sender == self.seat for open_ in self.state.proposals)
        return not waiting and self.state.offers_made[self.seat] < most

    def trade(self) -> Advice | None:
        if not self._may_offer(MOST_TRADE_OFFERS):
            return None
        worths = {
            offer: self._worth(offer)
            for other in approachable(self.play, self.seat, "trade", within=1)
            for offer in swaps(self.appraisal, other)
            if self.appraisal.benefit(offer, other) > WORTH_ASKING and self._honest(offer)
        }
        best = max(worths, key=worths.__getitem__, default=None)
        if best is None or worths[best] < WORTH_ASKING:
            return None
        return advice(best, "trade", to=best.to, sold=best.terms[0].good, bought=best.terms[1].good)

    def treaty(self, most: int = MOST_TREATY_OFFERS) -> Advice | None:
        """Peace on a front where it has more to lose than to win. If it is refused, it may offer to pay."""
        if not self._may_offer(most):
            return None
        judge = self.signing
        worths: dict[Offer, float] = {}
        for other in self.reading.rivals:
            if other not in judge.state.peace[self.seat] and judge.exposure(other) > WORTH_ASKING:
                worths |= {offer: self._worth(offer) for offer in self._overtures(other)}
        best = max(worths, key=worths.__getitem__, default=None)
        if best is None or worths[best] < WORTH_ASKING:
            return None
        return advice(best, best.kind, to=best.to)

    def truce(self) -> Advice | None:
        """A pact right after a throw: to keep what it has just won, or to stop an attacker."""
        if self.state.attacked == NOBODY or not self.reading.turns_left:
            return None
        return self.treaty(MOST_TRUCE_OFFERS)

    def _overtures(self, other: Seat) -> list[Offer]:
        state, seat = self.signing.state, self.seat
        at_war = self.reading.stage in ("attack", "respite")
        turns = DURATIONS[0] if at_war else min(max(round(self.weights["term"]), DURATIONS[0]), DURATIONS[-1])
        mine = [old for old in state.rebuffs if old.sender == seat and old.kind != "trade"]
        if at_war:  # the war has changed things, so only refusals in this step count
            mine = mine[::-1][: state.offers_made[seat]]
        refusals = [old for old in mine if old.by == other and old.round >= self.play.round - 1]
        if self._treating_with(other) or len(refusals) > 1:
            return []
        if self.reading.stage == "respite" and other != state.turn:
            return []
        if not refusals:
            single = len(state.sides[seat]) == len(state.sides[other]) == 1
            allying = single and not at_war and self.signing.reading.leader not in (seat, other)
            return [Offer("alliance" if allying else "pact", (other,), (), turns)]
        tributes = [Term(seat, other, good, TRIBUTES[-1], "each-turn") for good in GOODS]
        offers = [Offer("pact", (other,), (tribute,), turns) for tribute in tributes]
        return [offer for offer in offers if self._honest(offer)]

    # Defaults and defeat

    def after_default(self) -> Advice:
        for end in self.reading.listed(EndPact):
            if treaty := numbered(self.state, end.treaty):
                payer, freed = without(treaty.parties, self.seat)[0], self.play.copy()
                end_treaty(freed.state, treaty)
                keeping = Offer("pact", (payer,), treaty.terms, treaty.until - self.play.round)
                if Appraisal(Reading(freed, self.seat, self.weights)).worth(keeping, treaty.parties) < 0:
                    return advice(end, "end-pact", payer=payer)
        return advice(DONE, "keep-pact")

    def after_defeat(self) -> Advice | None:
        """Facing ruin, it offers terms. It gives up unconditionally only to escape being wiped out."""
        reading, state, seat, victor = self.reading, self.state, self.seat, self.state.turn
        lands = reading.lands
        if victor in state.peace[seat] or victor not in reading.rivals or not lands or not reading.turns_left:
            return None
        if reading.means[victor].armies < 2 * reading.means[seat].armies + len(lands):
            return None
        listening = set(state.sides[victor]) <= set(approachable(self.play, seat, "surrender", within=0))
        if listening and self._may_offer(MOST_TRUCE_OFFERS):
            tribute = Term(seat, victor, self._richest(seat), 1, "each-turn", 3)
            ceded = ((max(lands, key=self.appraisal.garrisons.loss), victor),) * (len(lands) > 2)
            offer = Offer("surrender", (victor,), (tribute,), TREATY_TURNS, cede=ceded)
            if self._worth(offer) > 0 and self._legal(offer):
                return advice(offer, "terms", to=victor)
        besieged = all(
            any(state.spare(victor, near) > 2 * reading.stack[land] for near in reading.neighbours[land])
            for land in lands
        )
        surrender = Surrender(victor)
        return advice(surrender, "surrender", to=victor) if besieged and self._legal(surrender) else None
