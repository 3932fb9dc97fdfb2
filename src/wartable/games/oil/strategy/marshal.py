"""The Military step of `hard`: where its new armies go, what they attack, and where they end up."""

from functools import cached_property

from wartable.core.actions import Action, Done
from wartable.core.strategy import Advice
from wartable.games.oil.actions import Advance, Attack, Force, Move, PlaceInsurgent
from wartable.games.oil.military import hosts, open_blocs, reach
from wartable.games.oil.nuclear import surplus
from wartable.games.oil.state import DONE
from wartable.games.oil.strategy.campaigns import Campaign, Planner
from wartable.games.oil.strategy.fights import fight
from wartable.games.oil.strategy.garrisons import Garrisons
from wartable.games.oil.strategy.reading import Reading, advice, percent
from wartable.territory.actions import Reinforce
from wartable.territory.world import TerritoryId

MOST_FRONTS = 3
MOST_THROWS = 20
SOURCES_TRIED = 4
NARROW = 2
"""The width of the many small searches that weigh an advance."""
LEAST_GAIN = 0.1


class Marshal:
    def __init__(self, reading: Reading) -> None:
        self.reading, self.weights = reading, reading.weights
        self.play, self.state, self.seat = reading.play, reading.state, reading.seat

    @cached_property
    def planner(self) -> Planner:
        return Planner(self.reading)

    # Placing

    def place(self) -> Advice:
        if not self.reading.lands:
            return self.infiltrate() or advice(DONE, "done")
        armies = self.state.reserves[self.seat]
        return self.infiltrate() or self.muster(armies) or self.garrison(armies)

    def muster(self, armies: int) -> Advice | None:
        """The best campaign gets the armies that it needs. If it needs none, the next best does."""
        planner = self.planner
        front = self._borders()
        start = planner.start(armies)
        for _ in range(MOST_FRONTS):
            plan = planner.best(start, front)
            if not plan.path:
                break
            amounts = sorted({0, *(armies * part // 4 for part in (1, 2, 3)), min(2, armies), armies})
            plans = {n: planner.followed(start._replace(column=n), plan.path) for n in amounts}
            amount = max(amounts, key=lambda n: plans[n].worth - self.weights["placing"] * n)
            if amount:
                place = Reinforce(self._base_for(plan), amount)
                return advice(place, "muster", territory=place.territory, path=plan.path)
            start = start._replace(oil=plans[0].oil, taken=plans[0].taken, used=plans[0].used)
        return None

    def _borders(self) -> list[TerritoryId]:
        """The hostile territories beside the seat's own."""
        owners, neighbours = self.state.owners, self.reading.neighbours
        return [
            land for land in self.planner.front() if any(owners[n] == self.seat for n in neighbours[land])
        ]

    def _base_for(self, plan: Campaign) -> TerritoryId:
        neighbours = self.reading.neighbours
        bases = [near for near in neighbours[plan.path[0]] if self.state.owners[near] == self.seat]
        return max(bases, key=lambda base: (base in neighbours[plan.path[:2][-1]], self.reading.stack[base]))

    def garrison(self, armies: int, most: int | None = None) -> Advice:
        garrisons = Garrisons(self.reading)
        amounts = sorted({min(armies, 2), min(armies, max(4, armies // 2)), armies}, reverse=True)
        options = [(land, amount) for land in garrisons.posts() or self.reading.lands for amount in amounts]
        land, amount = max(options, key=lambda option: garrisons.gain(*option) / option[1])
        amount = max(amount, armies // 4)
        return advice(Reinforce(land, min(amount, most or amount)), "garrison", territory=land)

    def infiltrate(self) -> Advice | None:
        """An insurgent goes where it can win alone, or where no other army of the seat can come."""
        reading, planner = self.reading, self.planner
        if not surplus(self.play, self.seat):
            return None
        front = planner.front()
        hideouts = [land for land, hostile in enumerate(reading.hostile) if hostile]

        def promise(land: TerritoryId) -> float:
            gain = self.weights["insurgent"] * planner.gain(land)
            worth, _ = planner.battle(planner.target(land), reading.stack[land] + 1, reading.oil, gain)
            return worth

        if not self._borders():
            best = max(
                hideouts, key=lambda land: reading.stack[land] - self.state.armies[land] / 4, default=None
            )
        else:
            lone = [land for land in hideouts if land not in front and self.state.armies[land] == 1]
            best = max(lone, key=promise, default=None)
            if best is not None and promise(best) < 2 * (planner.army_price + planner.oil_price):
                return None
        return None if best is None else advice(PlaceInsurgent(best), "insurgent", territory=best)

    # Attacking

    def _assault(self, target: TerritoryId, defender: int, sources: list[TerritoryId]) -> Attack:
        """With every army in reach, for as long as the odds are unlikely to change much."""
        spare, enemy = self.reading.spare, self.planner.opposition(target, defender, 0)
        first, *others = sorted(sources, key=lambda source: (source == target, -spare[source]))
        attackers = sum(spare[source] for source in sources)
        lead, even = attackers - enemy.defenders, min(attackers, self.reading.defenders(target, defender))
        throws = min(max(1, min(lead, self.reading.oil - 2, 4), even // 4), self.reading.oil, MOST_THROWS)
        support = tuple(Force(self.seat, source, spare[source]) for source in others)
        return Attack(first, target, defender, spare[first], self.seat, support, throws)

    def _sources(self, target: TerritoryId) -> list[TerritoryId]:
        return [land for land in (*self.reading.neighbours[target], target) if self.reading.spare[land]]

    def _round_up(self) -> tuple[float, Attack | None]:
        """The best attack on an enemy who stands in the seat's own territory."""
        reading, state = self.reading, self.state
        found: tuple[float, Attack | None] = 0, None
        for land in reading.lands:
            if state.armies[land] == reading.stack[land] or not (sources := self._sources(land)):
                continue
            for guest in state.present(land):
                if guest not in state.peace[self.seat]:
                    prize = self.weights["round_up"] * reading.worths[land]
                    enemy = self.planner.opposition(land, guest, prize)
                    attackers = sum(reading.spare[source] for source in sources)
                    worth, _ = self.planner.battle(enemy, attackers, reading.oil, enemy.prize)
                    if worth > found[0]:
                        found = worth, self._assault(land, guest, sources)
        return found

    def attack(self) -> Advice:
        if not self.reading.oil:
            return advice(DONE, "no-oil")
        planner = self.planner
        plan, (worth, round_up) = planner.best(planner.start(), planner.front()), self._round_up()
        if round_up and worth * len(plan.path) >= plan.worth:
            return advice(round_up, "round-up", target=round_up.target, defender=round_up.defender)
        if not plan.path:
            return advice(DONE, "no-attack" if planner.front() else "no-enemy")
        target, *later = plan.path
        attack = self._assault(target, self.state.owners[target], self._sources(target))
        chance = percent(planner.followed(planner.start(), [target]).chance)
        good = self.play.content.makes[target]
        return advice(
            attack, "chain" if later else "attack", target=target, chance=chance, later=later, good=good
        )

    def civil_war(self) -> Advice:
        def chance(attack: Attack) -> float:
            defenders = self.reading.defenders(attack.target, attack.defender)
            return fight(attack.amount, defenders, self.reading.oil, self.reading.dry(attack.defender)).chance

        best = max(self.reading.listed(Attack), key=chance, default=None)
        if best is None or chance(best) < 0.4:
            return advice(DONE, "no-attack")
        return advice(best, "civil-war", target=best.target, chance=percent(chance(best)))

    # Advancing

    def advance(self) -> Advice:
        """Armies are split between what they can go on to take from either side, and what they must guard."""
        reading, battle = self.reading, self.play.locals
        advances, may_stay = reading.listed(Advance), bool(reading.listed(Done))
        theirs = self.seat != battle.attacker or self.state.owners[battle.target] not in battle.defenders
        if theirs and may_stay:
            return advice(DONE, "stay")
        reading.hostile[battle.target] = False
        garrisons = Garrisons(reading, [*reading.lands, battle.target])
        options: dict[Action, float] = {}
        if may_stay:
            options[DONE] = self._after(Advance(advances[0].source, 0), garrisons) + LEAST_GAIN
        for most in sorted(advances, key=lambda advance: -advance.amount)[:NARROW]:
            for amount in sorted({1, (most.amount + 1) // 2, most.amount}, reverse=True):
                advance = Advance(most.source, amount, more=len(advances) > 1 and amount == most.amount)
                options[advance] = self._after(advance, garrisons)
        best = max(options, key=options.__getitem__)
        if not isinstance(best, Advance):
            return advice(DONE, "stay")
        whole = best.amount == reading.spare[best.source]
        return advice(best, "advance-all" if whole else "advance", source=best.source, armies=best.amount)

    def _after(self, advance: Advance, garrisons: Garrisons) -> float:
        """What the armies in and beside the conquered territory are worth after this advance."""
        reading, planner, target = self.reading, self.planner, self.play.locals.target
        spare, armies, before = reading.spare, garrisons.armies, reading.spare[target]
        spare[advance.source] -= advance.amount
        armies[advance.source] -= advance.amount
        armies[target] += advance.amount
        spare[target] = armies[target] - 1
        stands = [land for land in (target, *reading.neighbours[target]) if land in garrisons.lands]
        firsts = dict.fromkeys([t for land in stands if spare[land] for t in reading.neighbours[land]])
        plan, worth = planner.start()._replace(taken=1 << target), 0.0
        for _ in range(NARROW):
            plan = planner.best(plan, [land for land in firsts if reading.hostile[land]], NARROW)
            worth += plan.worth
            if not plan.path:
                break
            plan = planner.start()._replace(oil=plan.oil, taken=plan.taken, used=plan.used)
        worth += self.weights["settling"] * garrisons.standing(stands)
        spare[advance.source] += advance.amount
        armies[advance.source] += advance.amount
        armies[target] -= advance.amount
        spare[target] = before
        return worth

    # Moving

    def move(self) -> Advice:
        """Armies that do little where they stand go where they guard or threaten most."""
        reading, garrisons = self.reading, Garrisons(self.reading)
        blocs, posts = open_blocs(self.play, hosts(self.play, self.seat)), garrisons.posts()
        costs = {
            (source, amount): -garrisons.gain(source, -amount)
            for source, spare in enumerate(reading.spare)
            if spare and not reading.hostile[source]
            for amount in {spare, (spare + 1) // 2, (spare + 3) // 4}
        }
        best, most = None, LEAST_GAIN
        for source, amount in sorted(costs, key=lambda key: costs[key] - 0.5 * key[1])[: 2 * SOURCES_TRIED]:
            garrisons.armies[source] -= amount
            within = reach(self.play, source, blocs)
            for target in posts:
                if target != source and target in within:
                    gain = garrisons.gain(target, amount) - costs[source, amount]
                    if gain > most:
                        best, most = Move(source, target, self.seat, amount), gain
            garrisons.armies[source] += amount
        if best is None:
            return advice(DONE, "no-move")
        return advice(best, "move", source=best.source, target=best.target)
