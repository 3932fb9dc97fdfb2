"""The bot's diplomacy: what an offer is worth, which offers to make, and when to surrender."""

from random import Random
from typing import Literal

from wartable.core.actions import Action, Seat
from wartable.games.oil.actions import (
    Accept,
    Attack,
    Decline,
    Divide,
    EndPact,
    Fuel,
    Move,
    Offer,
    Permit,
    Rally,
    Surrender,
    Term,
)
from wartable.games.oil.board import ARMIES, FOOD, GOODS, OIL, Good
from wartable.games.oil.bot.dealings import approachable, has_one_loser, less_debts, units, welcomes
from wartable.games.oil.bot.survey import LAND, MEAN_HARVEST, SCARCE_OIL, SPARE_FOOD, SPARE_OIL, Survey
from wartable.games.oil.ending import leads
from wartable.games.oil.offers import expiry, loser_among, parties_to
from wartable.games.oil.permissions import Request
from wartable.games.oil.state import DONE, OUTPUT, Group, makers, without
from wartable.games.oil.treaties import at_signing, numbered
from wartable.territory.state import held

USUAL_PRICE: dict[Good, float] = {FOOD: 1.0, OIL: 0.6, ARMIES: 1.0}
LEAST_PRICE: dict[Good, float] = {FOOD: SPARE_FOOD, OIL: SPARE_OIL, ARMIES: 1.0}
TRUST = 0.7
"""What is counted of another's future payments, which hunger or defeat may cut short."""
TREATY_TURNS = 3
TRIBUTE = 2


class Diplomat:
    def __init__(self, survey: Survey, random: Random) -> None:
        self.survey, self.random = survey, random
        self.play, self.state, self.seat = survey.play, survey.state, survey.seat

    def answer_offer(self) -> Action | None:
        if not (offers := self.state.offers_to(self.seat)):
            return None
        proposal = offers[0]
        judge = self if proposal.offer.kind == "trade" else self._at_signing()
        accept = Accept(proposal.sender, proposal.offer)
        good = accept in self.survey.actions and judge.worth(proposal.offer, proposal.parties) > 0
        return accept if good else Decline(proposal.sender, proposal.offer)

    def choose(self) -> Action | None:
        """A diplomatic action, if one is called for. It makes at most one offer in a step."""
        if answer := self.answer_offer():
            return answer
        match self.survey.stage:
            case "food-defaults" | "goods-defaults":
                return self.after_default()
            case "respite":
                return self.after_defeat()
            case "food-trades" | "goods-trades" if not self.state.offers_made[self.seat]:
                return self.buy_food() if self.survey.stage == "food-trades" else self.buy_oil()
            case "orders":
                return self.offer_ahead()
            case "agreements" if not self.state.offers_made[self.seat]:
                return self.alliance() or self.pact()
        return self.answer_request()

    def answer_request(self) -> Action | None:
        if self.survey.stage == "divide":
            return Divide((1,) * len(self.play.locals.victors))
        return Permit(self.grants(self.play.locals)) if self.survey.stage == "permit" else None

    def offer_ahead(self) -> Offer | None:
        """One trade and one treaty."""
        state, made = self.state, self.state.offers_made[self.seat]
        if not made and (trade := self.buy_food() or self.buy_oil()):
            return trade
        sent = {deal.offer.kind for deal in state.proposals + state.agreed if deal.sender == self.seat}
        refused = {
            old.kind for old in state.rebuffs if (old.sender, old.round) == (self.seat, self.play.round)
        }
        if made > 1 or {*sent, *refused} - {"trade"}:
            return None
        later = self._at_signing()
        return later.alliance() or later.pact()

    # Weighing

    def _at_signing(self) -> "Diplomat":
        later = at_signing(self.play)
        return self if later is self.play else Diplomat(Survey(later, self.seat), self.random)

    def _capacity(self, seat: Seat, good: Good) -> float:
        """What a seat makes in a usual turn, less what it is known to owe."""
        made = (MEAN_HARVEST if good == FOOD else OUTPUT) * len(makers(self.play, seat, good))
        return less_debts(self.state, seat, good, made)

    def _expected(self, terms: tuple[Term, ...], when: str, good: Good) -> tuple[float, float]:
        """What these terms bring and cost the bot. Others are believed only up to what they can feed."""
        due = [term for term in terms if term.when == when and term.good == good]
        made = (MEAN_HARVEST if good == FOOD else OUTPUT) * self.survey.counts[good]
        paid = sum(units(term, made) for term in due if term.giver == self.seat)
        incoming = [term for term in due if term.taker == self.seat]
        if when == "now" or not incoming:
            return sum(term.amount for term in incoming), paid
        giver = incoming[0].giver
        capacity = self._capacity(giver, good)
        if good != FOOD:
            bought = sum(term.amount for term in terms if term.good == FOOD and term.taker == giver)
            harvest = self.state.harvest if when == "promised" else MEAN_HARVEST
            capacity = min(capacity, OUTPUT * (harvest * len(makers(self.play, giver, FOOD)) + bought))
        return TRUST * min(capacity, sum(units(term, capacity) for term in incoming)), paid

    def _goods_worth(self, offer: Offer) -> float:
        survey, turns = self.survey, min(offer.turns, self.survey.horizon)
        change, worth = dict.fromkeys(GOODS, 0.0), 0.0
        for good in {term.good for term in offer.terms}:
            for when in ("now", "promised"):
                got, paid = self._expected(offer.terms, when, good)
                change[good] += got - paid
                # Whatever it gives strengthens a rival, even if it has no use for it.
                worth -= 0.3 * LEAST_PRICE[good] * paid
            got, paid = self._expected(offer.terms, "each-turn", good)
            worth += turns * USUAL_PRICE[good] * (got - 1.5 * paid)
        food, oil = self.state.food[self.seat], self.state.oil[self.seat]
        worth += survey.wealth(food + change[FOOD], oil + change[OIL]) - survey.wealth(food, oil)
        return worth + change[ARMIES]

    def _peace_worth(self, other: Seat, turns: int) -> float:
        """What the bot is spared, less what it forgoes. Peace with everyone would end its growth."""
        survey = self.survey
        if other not in survey.foes:
            return 0
        elsewhere = len(survey.foes) > 1
        worth = 0.6 * survey.exposure(self.seat, other)
        worth -= (0.4 if elsewhere else 1.2) * survey.exposure(other, self.seat)
        if other == survey.leader and turns > survey.horizon:
            worth -= 3 * LAND  # it would win untouched
        return worth * min(turns, survey.horizon + 1) / 2 - 0.5

    def worth(self, offer: Offer, parties: Group) -> float:
        survey, others = self.survey, without(parties, self.seat)
        if offer.kind == "end":
            return 1 if leads(self.play, self.seat) else -1
        if offer.kind == "trade":
            return self._goods_worth(offer) - 0.2
        if offer.kind == "surrender":
            return self._surrender_worth(offer, parties)
        turns = expiry(self.play, offer, parties) - self.play.round
        worth = self._goods_worth(offer) + sum(self._peace_worth(other, turns) for other in others)
        if offer.kind == "alliance":
            lead = survey.powers[survey.leader] / survey.powers[self.seat] - 1
            if lead > 0.15 and survey.leader in others and survey.leader not in self.state.sides[self.seat]:
                return -2
            worth += -2 if survey.leader in parties else 2 + 8 * min(1, lead)
        return worth

    def _surrender_worth(self, offer: Offer, parties: Group) -> float:
        survey = self.survey
        if not has_one_loser(self.state, parties):
            return -1
        loser, goods = loser_among(self.play, parties), self._goods_worth(offer)
        destroyed = sum(armies for _, armies in offer.disband)
        if loser != self.seat:
            land = sum(survey.prize(territory) for territory, victor in offer.cede if victor == self.seat)
            return goods + land + 0.3 * destroyed + self._peace_worth(loser, offer.turns)
        peace = sum(self._peace_worth(victor, offer.turns) for victor in without(parties, loser))
        return goods + peace - destroyed - sum(survey.worth(territory) for territory, _ in offer.cede)

    def grants(self, request: Request) -> bool:
        """It lends what it can spare, to defend an ally or against the leader, and lets friends in."""
        action, survey, oil = request.action, self.survey, self.state.oil[self.seat]
        if isinstance(action, Fuel):
            return oil > survey.oil_wanted / 2
        if isinstance(action, Rally):
            return not survey.threat(action.territory) and action.amount <= survey.armies(self.seat) / 4
        if isinstance(action, Attack):
            lent = sum(force.armies for force in action.support if force.seat == self.seat)
            affordable = action.payer != self.seat or oil - action.throws > survey.oil_wanted / 2
            return action.defender == survey.leader and affordable and lent <= survey.armies(self.seat) / 3
        return not isinstance(action, Move) or welcomes(self.state, self.seat, action)

    # Offering

    def _best(self, offers: list[Offer], least: float) -> Offer | None:
        """The best of those that the others might accept, judged as the bot would in their place."""
        worths = {offer: self.worth(offer, parties_to(self.play, self.seat, offer)) for offer in offers}
        good = sorted(
            (offer for offer in offers if worths[offer] > least), key=worths.__getitem__, reverse=True
        )
        return next(filter(self._plausible, good), None)

    def _plausible(self, offer: Offer) -> bool:
        """A trade turns on secret stocks, so it is always worth asking."""
        parties = parties_to(self.play, self.seat, offer)
        others = (Diplomat(Survey(self.play, other), self.random) for other in without(parties, self.seat))
        return offer.kind == "trade" or all(other.worth(offer, parties) > -1 for other in others)

    def _food_surplus(self, seat: Seat) -> int:
        counts = {good: len(makers(self.play, seat, good)) for good in GOODS}
        return self.state.harvest * counts[FOOD] - counts[OIL] - counts[ARMIES]

    def _buy(self, wanted: Term, prices: list[Term]) -> Offer | None:
        hidden = self.random.random() < 0.3
        offers = [Offer("trade", (wanted.giver,), (price, wanted), concealed=hidden) for price in prices]
        return self._best(offers, SCARCE_OIL / 2) if wanted.amount > 0 else None

    def buy_food(self) -> Offer | None:
        """What it lacks, from whoever seems to have most, for a part of what the food will make."""
        seat, others = self.seat, approachable(self.play, self.seat, "trade", within=1)
        if not others:
            return None
        lack = self.survey.counts[OIL] + self.survey.counts[ARMIES] - self.state.food[seat]
        seller = max(others, key=self._food_surplus)
        amount = min(lack, self._food_surplus(seller))
        prices = [
            Term(seat, seller, OIL, 2 * amount, "promised"),
            Term(seat, seller, ARMIES, amount, "promised"),
        ]
        prices = [price for price in prices if price.amount <= self._capacity(seat, price.good)]
        return self._buy(Term(seller, seat, FOOD, amount), prices)

    def buy_oil(self) -> Offer | None:
        state, seat, others = self.state, self.seat, approachable(self.play, self.seat, "trade", within=1)
        if not others:
            return None
        seller = max(others, key=lambda other: self._capacity(other, OIL) - self._capacity(other, ARMIES))
        amount = int(min(self.survey.oil_wanted - state.oil[seat], self._capacity(seller, OIL) / 2, 6))
        prices = [Term(seat, seller, good, (amount + 1) // 2) for good in (FOOD, ARMIES)]
        prices = [price for price in prices if amount > 1 and price.amount <= state.stock(price.good)[seat]]
        when: Literal["now", "promised"] = "promised" if self.survey.stage == "orders" else "now"
        return self._buy(Term(seller, seat, OIL, amount, when), prices)

    def alliance(self) -> Offer | None:
        """Those who trail band together against a clear leader."""
        survey, sides = self.survey, self.state.sides
        if len(sides[self.seat]) > 1 or survey.powers[survey.leader] < 1.3 * survey.powers[self.seat]:
            return None
        welcome = set(approachable(self.play, self.seat, "alliance", within=2)) - {survey.leader}
        friends = [other for other in sorted(welcome) if welcome.issuperset(sides[other])]
        return self._best([Offer("alliance", (other,), turns=TREATY_TURNS) for other in friends], 2)

    def pact(self) -> Offer | None:
        """With a dangerous neighbour. The weaker side pays for it if it must."""
        survey, offers = self.survey, []
        for other in approachable(self.play, self.seat, "pact", within=2):
            if other in survey.foes:
                danger, chance = survey.exposure(self.seat, other), survey.exposure(other, self.seat)
                richest = max(GOODS, key=lambda good: self._capacity(self.seat, good))
                offers.append(Offer("pact", (other,), (), TREATY_TURNS))
                if danger > chance and self._capacity(self.seat, richest) >= TRIBUTE:
                    tribute = Term(self.seat, other, richest, TRIBUTE, "each-turn")
                    offers.append(Offer("pact", (other,), (tribute,), TREATY_TURNS))
        return self._best(offers, 2)

    def after_default(self) -> Action:
        for end in self.survey.listed(EndPact):
            treaty = numbered(self.state, end.treaty)
            payer = without(treaty.parties, self.seat)[0] if treaty else self.seat
            if self.survey.exposure(payer, self.seat) > self.survey.exposure(self.seat, payer):
                return end
        return DONE

    def after_defeat(self) -> Action | None:
        """Facing ruin, it offers terms. If they are refused, keeping half is better than nothing."""
        survey, state, seat, victor = self.survey, self.state, self.seat, self.state.turn
        lands, oil = held(self.play, seat), state.oil[seat]
        if victor not in survey.foes or not lands:
            return None
        at_stake = survey.exposure(seat, victor) / sum(map(survey.worth, lands))
        if survey.armies(victor) < 2 * survey.armies(seat) or at_stake < (0.25 if oil else 0.12):
            return None
        listening = set(state.sides[victor]) <= set(approachable(self.play, seat, "surrender", within=0))
        if listening and not state.offers_made[seat]:
            terms = [Term(seat, victor, good, 1, "each-turn", 3) for good in GOODS if survey.counts[good]]
            ceded = ((max(lands, key=survey.threat), victor),) * (len(lands) > 2)
            return Offer("surrender", (victor,), tuple(terms), 2, cede=ceded)
        listed = [way for way in survey.listed(Surrender) if way.to in state.sides[victor]]
        return listed[0] if listed and at_stake > (0.6 if oil else 0.4) else None
