"""What every plan for a position needs to know: what is at stake, and what each unit is worth."""

from wartable.core.actions import Seat
from wartable.core.strategy import Weights
from wartable.games.banners.appraisal import Appraisal
from wartable.games.banners.hard.odds import Blows, Toll
from wartable.games.banners.scenario import Survive
from wartable.games.banners.state import Banners, Unit, card_of, in_play, life
from wartable.games.banners.tactics import Tactics
from wartable.games.banners.victory import held
from wartable.hexgrid.bits import layout
from wartable.hexgrid.grid import Space

PATIENCE = 4
"""The quiet rounds, after the first two, in which its fear of the reply fades, so that no game stalls."""


class Survey(Tactics):
    """One seat's view of the position, in points of cost."""

    def __init__(self, play: Banners, seat: Seat, weights: Weights) -> None:
        super().__init__(play, seat)
        self.weights, self.cells = weights, layout(play.content.grid)
        rivals = [other for other in in_play(play) if other != seat]
        self.home = play.content.portals[seat]
        self.portals = [play.content.portals[rival] for rival in rivals if self.portals_count]
        """Those that it can take."""

        self.holdings = {other: self._holdings(other) for other in in_play(play)}
        self.prizes = dict(self.holdings[seat])
        """What it is worth to hold each hex, and so keep it from the others too."""
        for rival in rivals:
            for at, value in self.holdings[rival].items():
                self.prizes[at] = self.prizes.get(at, 0) + weights["denial"] * value / len(rivals)

        ours, theirs = (
            len(rivals) * sum(map(self._strength, self.army)),
            sum(map(self._strength, self.enemies)),
        )
        lead = (ours - theirs) / (ours + theirs)
        self.victory = weights["stakes"] * (1 - lead / 2) / len(rivals) ** 2
        """What putting a player out would gain. The further it leads, the less it gambles."""
        self.ruin = weights["stakes"] * (1 + lead / 2)
        self.fear = weights["reply"] * self._patience()
        share = weights["bystander"] ** (len(rivals) - 1)
        self.eagerness = weights["eagerness"] * (1 - self._patience() * (1 - share**2))
        """While others fight each other, it is in no hurry to join them."""
        self.tolls = {unit: self._toll(unit, 1.0, self.ruin) for unit in self.army}
        self.tolls |= {unit: self._toll(unit, share, self.victory) for unit in self.enemies}

    def worth(self, unit: Unit) -> float:
        card, weights = card_of(self.play, unit), self.weights
        might: float = (1 + weights["might"]) ** (card.power - 3)
        return super().worth(unit) * might * (1 + weights["range"] * (card.range > 1))

    def holding(self, unit: Unit) -> float:
        """What its player would lose for a while if it were no longer on its hex."""
        state = self.play.state
        return self.weights["holder"] * self.holdings[state.owners[unit]].get(state.at[unit], 0)

    def mishap(self, unit: Unit, blows: Blows) -> float:
        """The loss from blows that it takes in its own turn. If it falls, its attack may be lost too."""
        loss, stands = self.tolls[unit][blows]
        return loss + (1 - stands) * self.worth(unit) / 4

    def is_open(self, space: Space) -> bool:
        """Whether no enemy stands there."""
        return self.play.state.unit_at(space) not in self.enemies

    def _strength(self, unit: Unit) -> float:
        card, last = card_of(self.play, unit), self.weights["last_wound"]
        return card.cost * (last + (1 - last) * life(self.play, unit) / card.hp)

    def _patience(self) -> float:
        play = self.play
        if self.waits:
            return 1.0
        hurry = 0.5 if any(isinstance(goal, Survive) for goal in play.content.goals) else 1.0
        return hurry * min(1.0, max(0.0, 1 - (play.round - play.state.last_wound - 2) / PATIENCE))

    def _holdings(self, seat: Seat) -> dict[Space, float]:
        """What it is worth to the seat to stand on each crystal and each hex that scores."""
        play, content = self.play, self.play.content
        judge = Appraisal(play, seat)
        values = {at: self.weights["crystal"] * judge.crystal(crystal) for at, crystal in content.crystals}
        if hold := content.hold:
            share = 1 / max(1, hold.points - play.state.points[seat]) / hold.count
            if seat != self.seat and held(play, seat) < hold.count:
                share /= 4
            for at in content.prizes:
                values[at] = values.get(at, 0) + self.weights["stakes"] * share
        return {at: value for at, value in sorted(values.items()) if value > 1}

    def _toll(self, unit: Unit, share: float, stake: float) -> Toll:
        play, worth, last = self.play, share * self.worth(unit), self.weights["last_wound"]
        defeat = worth * last + self.holding(unit) + stake * (play.state.cards[unit] in self.leaders)
        if self.intrudes(unit):
            defeat += 3 * self.ruin
        return Toll(play.content.die, life(play, unit), worth * (1 - last) / card_of(play, unit).hp, defeat)
