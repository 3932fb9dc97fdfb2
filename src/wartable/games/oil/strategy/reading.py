"""How `hard` reads a position: what things are worth to each player, and who threatens what."""

from functools import cached_property
from typing import NamedTuple, TypeVar

from wartable.core.actions import Action, Seat
from wartable.core.legality import legal_actions
from wartable.core.messages import message
from wartable.core.strategy import Advice, Weights
from wartable.games.oil.board import GOODS, Good
from wartable.games.oil.ending import has_struck
from wartable.games.oil.state import OUTPUT, Oil, playing
from wartable.games.oil.strategy.means import BEFORE_PRODUCTION, MAKERS, Economy, Means, means_of
from wartable.games.oil.treaties import bonds
from wartable.territory.reach import steps_from
from wartable.territory.state import NOBODY, held
from wartable.territory.world import TerritoryId

A = TypeVar("A", bound=Action)
OPEN_ENDED = 99
PATIENT_TURNS = 12
DEFENDING = ("retreat", "respite", "parley")
SPENT = 0.1
"""What is left of the worth of armies and oil to a player who has no later Military step."""


def advice(action: Action, reason: str, **values: object) -> Advice:
    return Advice(action, message(f"hint.{reason}", **values))


def percent(chance: float) -> int:
    return min(99, max(1, round(100 * chance)))


class Prices(NamedTuple):
    """What one more or one less is worth to a player, in armies."""

    army: float
    oil: float
    land: dict[Good, float]


class Raider(NamedTuple):
    """What a rival can bring to his next attacks."""

    seat: Seat
    oil: int
    fresh: int
    appetite: float
    """The chance that he tries any one territory within his reach."""


class Reading:
    def __init__(self, play: Oil, seat: Seat, weights: Weights) -> None:
        self.play, self.seat, self.weights = play, seat, weights
        self.state, self.stack = play.state, play.state.stacks[seat]
        self.neighbours, self.stage = play.content.neighbours, play.step.stage.name
        self.rivals = [other for other in playing(play) if other != seat]
        last = play.round if has_struck(play, "minutes") else play.rules.options["last_turn"]
        self.turns_left = max(0, last - play.round) if last else OPEN_ENDED
        self.economy = Economy(
            weights, min(weights["foresight"], self.turns_left), self.stage in BEFORE_PRODUCTION
        )
        self.land = weights["land"] + weights["finish"] / (1 + self.turns_left)
        """A territory as such. It counts for more as the last turn nears."""
        self.restlessness = 1 + max(0, play.round - PATIENT_TURNS) / 3
        """In a long game it minds losses less and less, so that no stand-off lasts for ever."""
        density = sum(self.state.armies) / (len(self.state.owners) - len(self.state.ruins))
        self.glut = max(0, density / weights["crowd"] - 1)
        """How far armies have piled up in peace. Only land wins, so the more there are, the cheaper."""
        self._prices: dict[Seat, Prices] = {}

    def listed(self, kind: type[A]) -> list[A]:
        return [action for action in legal_actions(self.play, self.seat) if isinstance(action, kind)]

    # The players

    @cached_property
    def means(self) -> list[Means]:
        seats = range(self.play.rules.players)
        return [means_of(self.play, seat, known=seat == self.seat) for seat in seats]

    @cached_property
    def oil(self) -> int:
        """What the seat will have for its next attacks, if it has not had this turn's yet."""
        own = self.means[self.seat]
        return int(self.economy.after_production(own).oil + (0 if self.play.round else OUTPUT * own.wells))

    def moves_again(self, seat: Seat) -> bool:
        return self.turns_left > 0 or seat not in self.state.moved

    def prices(self, seat: Seat) -> Prices:
        if seat not in self._prices:
            means, strength = self.means[seat], self.economy.strength
            now, scale = strength(means), 1 if self.moves_again(seat) else SPENT
            # The bot mostly weighs gains for itself, and losses for the others.
            land = {}
            for good in GOODS:
                step = 2 if seat == self.seat else -1
                change = strength(means.plus(**{MAKERS[good]: step})) - now
                land[good] = self.land + self.weights[f"{good}_land"] * change / step
            army, oil = strength(means.plus(armies=1)) - now, strength(means.plus(oil=1)) - now
            self._prices[seat] = Prices(scale * army, scale * oil, land)
        return self._prices[seat]

    @cached_property
    def powers(self) -> dict[Seat, float]:
        return {
            seat: self.land * self.state.owners.count(seat)
            + self.economy.strength(self.means[seat]) * (1 if self.moves_again(seat) else SPENT)
            for seat in (self.seat, *self.rivals)
        }

    @cached_property
    def leader(self) -> Seat:
        return max(self.powers, key=self.powers.__getitem__)

    @cached_property
    def rivalry(self) -> list[float]:
        """By seat: what that player's loss of an army is worth to the bot. It is most for a likely winner."""
        powers, rivalry = self.powers, [0.0] * self.play.rules.players
        claims = {rival: powers[rival] ** self.weights["focus"] for rival in self.rivals}
        for rival, claim in claims.items():
            share = claim / sum(claims.values()) * powers[self.seat] / powers[rival]
            rivalry[rival] = self.weights["spite"] * min(1.5, max(0.1, share))
        return rivalry

    def dry(self, seat: Seat) -> float:
        """The chance that a rival defends without oil, in a few steps so that odds can be cached."""
        oil = self.means[seat].oil
        return 1 if seat in self.play.resigned else 0.8 if oil <= 1 else 0.3 if oil <= 3 else 0.1 * (oil <= 6)

    # The map

    @cached_property
    def lands(self) -> list[TerritoryId]:
        return held(self.play, self.seat)

    @cached_property
    def spare(self) -> list[int]:
        return [
            armies - (owner == self.seat) for armies, owner in zip(self.stack, self.state.owners, strict=True)
        ]

    @cached_property
    def hostile(self) -> list[bool]:
        """By territory: whether its owner may be attacked."""
        closed = (NOBODY, *self.state.peace[self.seat])
        return [owner not in closed for owner in self.state.owners]

    @cached_property
    def worths(self) -> list[float]:
        """By territory: what owning it is worth to the seat."""
        land = self.prices(self.seat).land
        return [land[good] for good in self.play.content.makes]

    def spread(self, starts: list[TerritoryId], through: set[TerritoryId]) -> list[TerritoryId]:
        """The starts and all that can be reached from them through these territories, the nearest first."""
        return [*steps_from(starts, [[land for land in near if land in through] for near in self.neighbours])]

    def harm(self, territory: TerritoryId) -> float:
        """What it is worth that the owner loses it."""
        owner = self.state.owners[territory]
        return self.rivalry[owner] * self.prices(owner).land[self.play.content.makes[territory]]

    def prize(self, territory: TerritoryId) -> float:
        return self.worths[territory] + self.harm(territory)

    def defenders(self, territory: TerritoryId, defender: Seat) -> int:
        state, friends = self.state, self.state.peace[self.seat]
        return sum([state.stacks[ally][territory] for ally in state.sides[defender] if ally not in friends])

    @cached_property
    def tactical(self) -> dict[tuple[Seat, TerritoryId], int]:
        return {(found.seat, found.territory): found.tactical for found in self.state.arsenals}

    # Threats

    def foes_after(self, turns: int) -> list[Seat]:
        """The others with whom no treaty will stand after step 8 of so many turns from now."""
        lasting = [treaty for treaty in self.state.treaties if treaty.until > self.play.round + turns]
        friends = bonds(self.play.rules.players, lasting)[0][self.seat] if lasting else (self.seat,)
        return [seat for seat in range(self.play.rules.players) if seat not in friends]

    def _danger(self, rival: Seat) -> float:
        """Whether a rival may attack before long. A treaty that ends next turn is half a protection."""
        if rival not in self.state.peace[self.seat]:
            return float(self.moves_again(rival) or (rival == self.state.turn and self.stage in DEFENDING))
        return 0.5 * (self.turns_left > 0 and rival in self.foes_after(1))

    def _raider(self, rival: Seat, danger: float) -> Raider:
        state, means = self.state, self.means[rival]
        oil, fresh = means.oil, float(state.reserves[rival])
        if rival in state.moved or self.economy.hungry or not self.play.round:
            oil += OUTPUT * means.wells * means.fed_share()
            fresh += OUTPUT * means.barracks * means.fed_share()
        reach = {near for land in held(self.play, rival) for near in self.neighbours[land]}
        choices = sum([state.owners[land] not in state.peace[rival] for land in reach])
        appetite = danger * oil / (oil + 1 + self.weights["spread"] * choices)
        return Raider(rival, int(oil), round(self.weights["fresh"] * fresh), appetite)

    def imminence(self, raider: Raider) -> float:
        """How much of this turn's oil he may make the seat burn. New oil comes before next turn's attacks."""
        now = raider.seat not in self.state.moved and raider.seat not in self.state.peace[self.seat]
        return min(raider.oil, self.means[raider.seat].armies) * (1 if now else self.weights["later"])

    @cached_property
    def raiders(self) -> list[Raider]:
        return [self._raider(rival, danger) for rival in self.rivals if (danger := self._danger(rival))]
