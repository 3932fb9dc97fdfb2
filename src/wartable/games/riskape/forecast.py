"""How `hard` judges a sketch. Unlike `normal`, it knows what cards and tactics are worth on hexes."""

from collections.abc import Sequence
from functools import lru_cache
from math import exp, log
from operator import mul
from random import Random

from wartable.core.actions import Seat
from wartable.core.strategy import Weights
from wartable.games.heroscape import hosting
from wartable.games.heroscape.hosting import Card
from wartable.games.riskape.battle.muster import roster
from wartable.games.riskape.outlook import Outlook, Sketch
from wartable.games.riskape.state import Campaign
from wartable.territory.state import NOBODY

USUAL_ARMY = 500
"""The points with which a roster is tried."""
LAST_INCOME = 0.7
"""What a token of income adds to the odds' logarithm when it decides the game."""
MOMENTS = ("now", "answered", "next")
"""As the turn ends, after the rivals' turns, and after the seat's next."""
MEASURES = ("army", "tokens", "income", "homes", "keep", "threat")
"""Of a team: its largest army, and so on; `keep` is its largest army in a Starting Homeland, and
`threat` tells of a march that would win."""
FEATURES = (*[f"{moment}.{measure}" for moment in MOMENTS for measure in MEASURES], "mover", "hard")
SEEN = 0.97
"""The chance that a player sees a march that would win."""
WON = 130.0
"""Above any chance in per cent, so that a game is finished when it can be."""


@lru_cache(maxsize=512)
def quality(cards: tuple[Card, ...], drafts_well: bool) -> float:
    """The strength of a point spent on these cards, by `hard` or on the suggested army."""
    army = (
        hosting.best_army(cards, USUAL_ARMY, (), Random(0))
        if drafts_well
        else hosting.suggested_army(cards, USUAL_ARMY)
    )
    return sum(card.points * hosting.rating(card) for card in army) / USUAL_ARMY or 1.0


def hex_battle(weights: Weights, ratio: float) -> tuple[float, float]:
    """For a ratio of strengths, the attacker's chance, and the share of his army that a win costs."""
    odds = ratio ** weights["steepness"]
    return odds / (1 + odds), weights["toll"] / (ratio + weights["toll_eases"])


class Forecast(Outlook):
    """Rivals are taken to draft the suggested army, and to fight as `normal` does."""

    stops_at_victory = True

    def __init__(self, play: Campaign, seat: Seat, weights: Weights, experts: Sequence[Seat] = ()) -> None:
        """The experts fight as `hard` does. Unless they are named, that is the seat alone."""
        super().__init__(play, seat)
        self.weights, state, seats = weights, play.state, range(play.rules.players)
        self.experts = experts = experts or (seat,)
        self.attacks, self.defences = [], []
        for other in seats:
            cards = quality(tuple(roster(play, other)), other in experts) ** weights["cards"]
            self.attacks.append(cards * exp(weights["attack_edge"] * (other in experts)))
            self.defences.append(cards * exp(weights["defence_edge"] * (other in experts)))
        self.castle = exp(weights["castle"])
        terms = play.content.terms
        self.is_last_turn = terms.endgame == "rounds" and play.round >= terms.endgame_rounds
        if self.is_last_turn:
            count = len(seats)
            self.later = [
                other for other in self.later if (other - state.first) % count > (seat - state.first) % count
            ]
        self.vital = [
            (leader.home, state.owners[leader.home]) for leader in state.leaders if leader.home is not None
        ]
        self.slopes = [weights[name] for name in FEATURES]

    def on_hexes(
        self, attacker: Seat, attackers: float, defender: Seat, defenders: float
    ) -> tuple[float, float]:
        """The chance and the cost of a battle in the open."""
        ratio = attackers * self.attacks[attacker] / (max(defenders, 0.5) * self.defences[defender])
        chance, share = hex_battle(self.weights, ratio)
        return chance, share * attackers

    def siege(
        self, attacker: Seat, attackers: float, defender: Seat, defenders: float
    ) -> tuple[float, float]:
        return self.on_hexes(attacker, attackers, defender, defenders * self.castle)

    def _measured(self, sketch: Sketch) -> list[list[float]]:
        """The `MEASURES` of each team. Amounts go by their logarithms, since battles go by ratios."""
        (owners, armies), team_of, yields = sketch, self.team_of, self.yields
        largest, tokens, income, homes, keep = ([0.0] * self.team_count for _ in range(5))
        out = [seat for home, seat in self.vital if owners[home] != seat]
        for at, owner in enumerate(owners):
            if owner != NOBODY and owner not in out:
                team, army = team_of[owner], armies[at]
                tokens[team] += army
                income[team] += yields[owner][at]
                if army > largest[team]:
                    largest[team] = army
        for home in self.homes if self.homes_decide else ():
            if (owner := owners[home]) != NOBODY:
                homes[team_of[owner]] += 1
                keep[team_of[owner]] = max(keep[team_of[owner]], armies[home])
        return [
            [log(2 + army), log(2 + total), log(2 + summons), held, log(2 + guard), 0]
            for army, total, summons, held, guard in zip(largest, tokens, income, homes, keep, strict=True)
        ]

    def _after(self, sketch: Sketch, seats: Sequence[Seat], before: list[list[float]]) -> list[list[float]]:
        """A march that would end the game counts by its chance. What it leaves is nothing to go by."""
        for seat in seats:
            chance = self.take_turn(sketch, seat)
            if self.winners(sketch):
                threat = -log(1 - SEEN * chance)
                return [[*row[:-1], threat * (team == self.team_of[seat])] for team, row in enumerate(before)]
        return self._measured(sketch)

    def features(self, sketch: Sketch) -> list[list[float]]:
        """The `FEATURES` of each team, if every battle that is dared from here goes as it usually does."""
        now, sketch = self._measured(sketch), Sketch(sketch.owners[:], sketch.armies[:])
        answered = self._after(sketch, self.later, now)
        over = self.is_last_turn or self.winners(sketch)
        following = answered if over else self._after(sketch, [self.seat], answered)
        own, experts = self.team_of[self.seat], [self.team_of[seat] for seat in self.experts]
        return [
            [*now[team], *answered[team], *following[team], team == own, team in experts]
            for team in range(len(now))
        ]

    def glance(self, sketch: Sketch) -> float:
        """The chance to win, in per cent, with a little of the odds so that it never goes flat."""
        if self.seat in self.winners(sketch):
            return WON
        if self.is_last_turn:
            now, answered = FEATURES.index("now.income"), FEATURES.index("answered.income")
            scores = [
                LAST_INCOME * (0.3 * exp(row[now]) + 0.7 * exp(row[answered]))
                for row in self.features(sketch)
            ]
        else:
            scores = [sum(map(mul, row, self.slopes)) for row in self.features(sketch)]
        own = scores.pop(self.team_of[self.seat])
        against = sum([exp(score - own) for score in scores])
        return 100 / (1 + against) - 2 * log(against)

    def judged(self, sketch: Sketch) -> float:
        """Half the time, it reckons with bad luck in its own defence."""
        usual, defence = self.glance(sketch), self.defences[self.seat]
        self.defences[self.seat] = defence / (1 + self.weights["wariness"])
        unlucky = self.glance(sketch)
        self.defences[self.seat] = defence
        return (usual + unlucky) / 2
