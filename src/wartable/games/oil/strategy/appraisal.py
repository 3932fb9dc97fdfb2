"""What a deal is worth to a player: the goods, the peace, and the good that it does a rival."""

from functools import cached_property

from wartable.core.actions import Seat
from wartable.games.oil.actions import Offer, Term
from wartable.games.oil.board import ARMIES, FOOD, GOODS, OIL, Good
from wartable.games.oil.bot.dealings import has_one_loser, less_debts, units
from wartable.games.oil.bot.survey import MEAN_HARVEST
from wartable.games.oil.ending import leads
from wartable.games.oil.offers import expiry, loser_among
from wartable.games.oil.state import OUTPUT, Group, without
from wartable.games.oil.strategy.campaigns import Planner
from wartable.games.oil.strategy.garrisons import Garrisons
from wartable.games.oil.strategy.means import MAKERS, Means
from wartable.games.oil.strategy.reading import Reading
from wartable.territory.state import held

TRUST = 0.75
"""What is counted of another's later payments, which hunger or defeat may cut short."""
CLOSE = 0.8
"""A rival with this share of the seat's power is a rival for the win."""
NEVER = -1000.0


class Appraisal:
    def __init__(self, reading: Reading) -> None:
        self.reading, self.weights = reading, reading.weights
        self.play, self.state, self.seat = reading.play, reading.state, reading.seat

    # Goods

    def output(self, seat: Seat, good: Good, bought: float = 0) -> float:
        """What a player can make in a turn, with so much more food, less what he is known to owe."""
        means = self.reading.means[seat]
        made: float = getattr(means, MAKERS[good])
        if good == FOOD:
            made *= MEAN_HARVEST
        else:
            meals = means.food + (bought if self.reading.economy.hungry else MEAN_HARVEST * means.farms)
            made *= OUTPUT * min(1, max(0, meals) / max(1, means.wells + means.barracks))
        return less_debts(self.state, seat, good, made)

    def _changes(self, terms: tuple[Term, ...], seat: Seat, turns: int) -> dict[str, float]:
        """A player pays in full, and believes others only as far as their territories can pay."""
        changes: dict[str, float] = dict.fromkeys(GOODS, 0.0)
        believed: dict[tuple[Seat, Good], float] = {}
        for term in terms:
            if seat not in (term.giver, term.taker):
                continue
            amount: float = term.amount
            if term.when != "now":
                meals = [t for t in terms if t.good == FOOD and t.when == "now"]
                bought = sum(t.amount * ((t.taker == term.giver) - (t.giver == term.giver)) for t in meals)
                made = self.output(term.giver, term.good, bought)
                amount = units(term, made)
                if term.taker == self.seat or seat != self.seat:
                    before = believed.get((term.giver, term.good), 0)
                    believed[term.giver, term.good] = min(made, before + amount)
                    amount = believed[term.giver, term.good] - before
                    amount *= TRUST if term.taker == self.seat else 1
                amount *= min(turns, self.reading.turns_left) if term.when == "each-turn" else 1
            changes[term.good] += amount if term.taker == seat else -amount
        return changes

    def means(self, seat: Seat) -> Means:
        """With what has been promised in this step."""
        means = self.reading.means[seat]
        for term in (promise.term for promise in self.state.promises):
            share = TRUST * (term.taker == seat) - (term.giver == seat)
            means = means.plus(**{term.good: term.amount * share})
        return means

    def benefit(self, offer: Offer, seat: Seat) -> float:
        """What the goods in an offer add to a player's strength. Paying beyond one's stock still costs."""
        means, changes = self.means(seat), self._changes(offer.terms, seat, offer.turns)
        economy = self.reading.economy
        fed = economy.after_production(means.plus(food=changes[FOOD]))
        beyond = sum(max(0, -changes[good] - getattr(fed, good)) for good in GOODS if good != FOOD)
        beyond += max(0, -changes[FOOD] - means.food)
        after = fed.plus(oil=changes[OIL], armies=changes[ARMIES])
        return economy.readiness(after) - economy.readiness(economy.after_production(means)) - beyond

    def goods_worth(self, offer: Offer, parties: Group) -> float:
        if not offer.terms:
            return 0
        rivalry, others = self.reading.rivalry, without(parties, self.seat)
        theirs = sum(min(1, rivalry[other]) * max(0, self.benefit(offer, other)) for other in others)
        return self.benefit(offer, self.seat) - self.weights["envy"] * theirs

    # Peace

    @cached_property
    def garrisons(self) -> Garrisons:
        return Garrisons(self.reading)

    def exposure(self, raider: Seat) -> float:
        """What that player is expected to take from the seat in a turn."""
        garrisons, stack = self.garrisons, self.reading.stack
        return sum(
            (garrisons.stake(land) + stack[land] / 2) * garrisons.risk(land, threat, force, stack[land])
            for land in self.reading.lands
            for threat, force in garrisons.threats(land)
            if threat.seat == raider
        )

    def _spoils(self, spared: Group) -> float:
        """What the seat could take in a turn from all but these players."""
        planner, owners = self._planner, self.state.owners
        fresh = self.state.reserves[self.seat] or int(self.output(self.seat, ARMIES))
        plan, total, hostile = planner.start(fresh), 0.0, planner.hostile
        planner.hostile = [
            open_ and owner not in spared for open_, owner in zip(hostile, owners, strict=True)
        ]
        for share in (2, 3):
            plan = planner.best(plan, planner.front(), width=2)
            total += plan.worth
            plan = planner.start(fresh // share)._replace(oil=plan.oil, taken=plan.taken, used=plan.used)
        planner.hostile = hostile
        return total

    @cached_property
    def _planner(self) -> Planner:
        return Planner(self.reading)

    @cached_property
    def _all_spoils(self) -> float:
        return self._spoils(())

    def _throws_the_game(self, others: Group, turns: int) -> bool:
        """Whether a rival for the win would be safe up to the last turn, or through it."""
        reading = self.reading
        close = any(reading.powers.get(other, 0) > CLOSE * reading.powers[self.seat] for other in others)
        majority = 2 * len(reading.lands) > len(self.state.owners) - len(self.state.ruins)
        return close and turns >= reading.turns_left and not (majority and turns > reading.turns_left)

    def _closes_last_front(self, foes: Group) -> bool:
        """Peace with everybody would end its growth. That is only for when they are the stronger."""
        powers = self.reading.powers
        if any(rival not in (*foes, *self.state.peace[self.seat]) for rival in self.reading.rivals):
            return False
        return all(powers.get(foe, 0) < self.weights["awe"] * powers[self.seat] for foe in foes)

    def peace_worth(self, others: Group, turns: int) -> float:
        """What the seat is spared, less what it forgoes. Oil is short, so one enemy is often enough."""
        reading = self.reading
        foes = tuple(other for other in others if other not in self.state.peace[self.seat])
        if reading.restlessness > 2 or reading.glut > 1 or self._throws_the_game(others, turns):
            return NEVER
        if not foes:
            return 0
        if reading.stage in ("agreements", "orders") and self._closes_last_front(foes):
            return NEVER
        turns = min(turns, reading.turns_left + 1)
        forgone = max(0, self._all_spoils - self._spoils(foes))
        forgone += self.weights["prey"] * sum(map(self._weakness, foes))
        if {owner for land, owner in enumerate(self.state.owners) if reading.hostile[land]} <= set(foes):
            forgone += self.weights["patience"] * self._all_spoils
        spared = sum(self.exposure(foe) * self._might(foe) ** 2 for foe in foes)
        return turns / 2 * (self.weights["peace"] * spared - forgone)

    def _might(self, foe: Seat) -> float:
        """His power as a share of the seat's own, up to an equal one."""
        powers = self.reading.powers
        return min(1, powers.get(foe, 0) / powers[self.seat])

    def _weakness(self, foe: Seat) -> float:
        """The lands of a weak player will soon be somebody's, and a treaty leaves them to the others."""
        return (1 - self._might(foe)) * sum(self.reading.worths[land] for land in held(self.play, foe))

    # Whole offers

    def worth(self, offer: Offer, parties: Group) -> float:
        others = without(parties, self.seat)
        if offer.kind == "end":
            return 1 if leads(self.play, self.seat) else NEVER
        if offer.kind == "trade":
            return self.goods_worth(offer, parties)
        if offer.kind == "surrender":
            return self._surrender_worth(offer, parties)
        turns = expiry(self.play, offer, parties) - self.play.round
        bonus = self.weights["alliance"] * (offer.kind == "alliance" and self.reading.leader not in parties)
        return self.goods_worth(offer, parties) + self.peace_worth(others, turns) + bonus

    def _surrender_worth(self, offer: Offer, parties: Group) -> float:
        reading = self.reading
        if not has_one_loser(self.state, parties):
            return NEVER
        loser, goods = loser_among(self.play, parties), self.goods_worth(offer, parties)
        destroyed = sum(armies for _, armies in offer.disband) * reading.prices(loser).army
        if loser != self.seat:
            land = sum(reading.prize(land) for land, victor in offer.cede if victor == self.seat)
            return goods + land + reading.rivalry[loser] * destroyed + self.peace_worth((loser,), offer.turns)
        land = sum((1 + reading.rivalry[victor]) * reading.worths[land] for land, victor in offer.cede)
        # Land is given up only against what would really be lost, without the premium on a quiet life.
        peace = self.peace_worth(without(parties, loser), offer.turns) / self.weights["peace"]
        return goods + peace - destroyed - land
