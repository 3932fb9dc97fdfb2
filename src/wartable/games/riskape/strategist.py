"""The `hard` bot, and the reasons that it gives as hints. Heroscape's `hard` fights its hex battles."""

from collections.abc import Callable
from random import Random

from msgspec.structs import replace

from wartable.core.actions import Action, Done, Seat
from wartable.core.legality import legal_actions
from wartable.core.messages import Message, message
from wartable.core.strategy import Advice, Strategist, Weights
from wartable.games.heroscape import hosting
from wartable.games.riskape import judgement
from wartable.games.riskape.attack import Consent, Declare, is_siege
from wartable.games.riskape.battle.draft import Enlist, affordable
from wartable.games.riskape.battle.engagement import unspent
from wartable.games.riskape.battle.muster import available
from wartable.games.riskape.forecast import Forecast, quality
from wartable.games.riskape.judgement import IMPATIENCE, Choices
from wartable.games.riskape.marches import Chain, Search
from wartable.games.riskape.outlook import Sketch
from wartable.games.riskape.state import Campaign, strength
from wartable.territory.actions import Advance, Attack, Fortify
from wartable.territory.world import TerritoryId

WIDE, NARROW = 6, 3
"""The beam for an attack, and for a choice that needs a search for each of its options."""
ARMIES = 3
"""How many of the largest are searched from."""
SURE = 0.97
PLAIN_REASONS = (
    "pick-commander", "pick-throne", "defend", "keep", "bring-leader", "bring-treasure", "march", "recall",
    "withdraw", "retreat", "refill", "way", "battlefield", "report", "confirm",
)  # fmt: skip
"""The stages at which it does as `normal` does, each with a message `hint.STAGE`."""


def _advice(action: Action, reason: str, **values: object) -> Advice:
    return Advice(action, message(f"hint.{reason}", **values))


class Council:
    """One decision on the map."""

    def __init__(self, play: Campaign, seat: Seat, weights: Weights, random: Random) -> None:
        self.play, self.seat, self.weights, self.random = play, seat, weights, random
        self.choices: Choices = legal_actions(play, seat)

    def _search(self) -> Search:
        """A Homeland that has held out once is not stormed again this turn."""
        state, generals = self.play.state, self.play.content.generals
        barred = [territory for territory in state.challenged if generals[territory]]
        return Search(Forecast(self.play, self.seat, self.weights), not state.fortified, barred)

    def pick_general(self) -> Advice:
        content = self.play.content

        def merit(home: TerritoryId) -> float:
            cards = tuple(
                card for card in content.followers[content.generals[home]] if available(self.play, card)
            )
            room = sum(not content.generals[near] for near in content.neighbours[home])
            return quality(cards, True) + self.weights["room"] * room + 0.1 * self.random.random()

        pick = max(self.choices, key=lambda choice: merit(choice.territory))
        return _advice(pick, "pick-general", general=content.generals[pick.territory])

    def place(self) -> Advice:
        search = self._search()
        forecast, now = search.forecast, search.forecast.now
        front = [choice for choice in self.choices if forecast.foreign(now, choice.territory)] or self.choices
        ranked = sorted(
            front, key=lambda c: -now.armies[c.territory] - forecast.worth[self.seat][c.territory] / 3
        )
        plans = {}
        for choice in ranked[: ARMIES + 1]:
            sketch = Sketch(now.owners, now.armies[:])
            sketch.armies[choice.territory] += choice.amount
            armies = list(dict.fromkeys([choice.territory, ranked[0].territory]))
            plans[choice] = search.best(sketch, armies, NARROW, IMPATIENCE * self.play.round)
        choice = max(plans, key=lambda choice: plans[choice][0] + 0.05 * now.armies[choice.territory])
        chain = plans[choice][1]
        if chain and chain.steps[0][0] == choice.territory:
            return _advice(
                choice, "place-attack", territory=choice.territory, targets=[at for _, at in chain.steps]
            )
        return _advice(choice, "place-hold", territory=choice.territory)

    def attack(self) -> Advice:
        attacks = {(each.source, each.target): each for each in self.choices if isinstance(each, Attack)}
        if not attacks:
            return _advice(Done(), "stop")
        search = self._search()
        now = search.forecast.now
        armies = sorted({source for source, _ in attacks}, key=lambda at: (-now.armies[at], at))[: ARMIES + 1]
        chain = search.best(now, armies, WIDE, IMPATIENCE * self.play.round)[1]
        if chain is None or chain.steps[0] not in attacks:
            return _advice(Done(), "stop")
        return self._first_blow(search.forecast, chain, attacks[chain.steps[0]])

    def _first_blow(self, forecast: Forecast, chain: Chain, attack: Attack) -> Advice:
        source, target, now = attack.source, attack.target, forecast.now
        chance, cost = forecast.battle(now, source, target)
        if Declare(source, target) in self.choices:
            on_hexes = forecast.on_hexes(
                self.seat, now.armies[source], now.owners[target], now.armies[target]
            )
            if _kept(now.armies[source], *on_hexes) > _kept(now.armies[source], chance, cost):
                return _advice(Declare(source, target), "declare", target=target)
        # A doubtful fight goes in stretches, so that it can be given up if the dice turn.
        tokens = self.play.state.armies[source]
        until = max(1, tokens // (3 if chance > SURE else 1.5) - attack.amount)
        if tokens - until >= attack.amount:
            attack = replace(attack, until=int(until))
        onward = [at for _, at in chain.steps[1:]]
        reason = "storm" if is_siege(self.play, source, target) else "attack"
        ending = "-win" if self.seat in forecast.winners(chain.sketch) else "-on" if onward else ""
        return _advice(
            attack, reason + ending, target=target, chance=min(99, round(100 * chance)), targets=onward
        )

    def consent(self) -> Advice:
        forecast, assault = self._search().forecast, self.play.locals
        attackers, defenders = strength(self.play, assault.source), strength(self.play, assault.target)
        on_hexes = forecast.on_hexes(self.play.state.turn, attackers, self.seat, defenders)[0]
        agree = on_hexes < forecast.battle(forecast.now, assault.source, assault.target)[0]
        return _advice(Consent(agree), "consent" if agree else "decline")

    def advance(self) -> Advice:
        search, source, target = self._search(), self.play.locals.source, self.play.locals.target
        least, most = self.play.state.armies[target], self.choices[0].amount

        def value(amount: int) -> float:
            sketch = search.forecast.now.moved(source, target, amount - least)
            return search.best(sketch, (source, target), NARROW, IMPATIENCE * self.play.round)[0]

        amount = max(dict.fromkeys([most, least, *[(most + least) // 2] * (most - least > 5)]), key=value)
        reason = "advance-all" if amount == most else "advance-few" if amount == least else "advance-half"
        return _advice(Advance(amount), reason, source=source, target=target)

    def fortify(self) -> Advice:
        forecast = self._search().forecast
        move = judgement.best_fortify(forecast, self.choices, shares=(1, 0.5))
        if not isinstance(move, Fortify):
            return _advice(move, "no-fortify")
        reason = "fortify-home" if self.play.content.generals[move.target] else "fortify"
        return _advice(move, reason, source=move.source, target=move.target)

    def draft(self) -> Advice:
        play, side = self.play, self.play.locals.side(self.seat)
        held = [play.content.library.card(name) for name in play.locals.army(side)]
        land = play.content.library.battlefield(play.locals.battlefield).land
        on_walls = side == hosting.DEFENDER and land == "castle"
        cards = hosting.best_army([*affordable(play, side)], unspent(play, side), held, self.random, on_walls)
        if not cards:
            return _advice(self.choices[-1], "hex.drafted")
        return _advice(Enlist(cards[0].name), "hex.draft", name=cards[0].name, points=cards[0].points)


def _kept(army: float, chance: float, cost: float) -> float:
    return chance * (army - cost)


JUDGES: dict[str, Callable[[Council], Advice]] = {
    "pick-general": Council.pick_general,
    "place-tokens": Council.place,
    "attack": Council.attack,
    "consent": Council.consent,
    "advance": Council.advance,
    "fortify": Council.fortify,
    "draft": Council.draft,
}


class CampaignStrategist(Strategist):
    package = "wartable.games.riskape"

    def advise(self, play: Campaign, seat: Seat, random: Random) -> Advice:
        if play.guest:
            action, (key, values) = hosting.advice(play.guest, play.sides.index(seat), random)
            return Advice(action, Message(key, {**values, "sides": play.sides}))
        if (stage := play.step.stage.name) in JUDGES:
            return JUDGES[stage](Council(play, seat, self.weights, random))
        return _advice(judgement.normal(play, seat, random), stage if stage in PLAIN_REASONS else "usual")
