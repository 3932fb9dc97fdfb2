"""The `easy` bot's war: a beginner who plays it like ordinary Risk."""

from wartable.core.actions import Action
from wartable.games.oil.actions import Advance, Attack, Feed, Fuel
from wartable.games.oil.board import ARMIES
from wartable.games.oil.bot.general import General
from wartable.games.oil.military import STRATEGIC_MOVES
from wartable.territory.actions import Claim, Reinforce

LARGEST_BATCH = 3


class Novice(General):
    """It forgets about food and oil, spreads its armies thin, and never helps a territory under attack."""

    def claim(self) -> Action | None:
        """Beside its own territories, whatever they make."""
        owners, neighbours = self.state.owners, self.survey.board.neighbours

        def appeal(claim: Claim) -> float:
            return (
                any(owners[near] == self.seat for near in neighbours[claim.territory]) + self.random.random()
            )

        return max(self.survey.listed(Claim), key=appeal, default=None) or self.place()

    def feed(self) -> Action:
        return Feed(ARMIES)

    def place(self) -> Action | None:
        """A few armies at a time, anywhere along the front."""
        places = self.survey.listed(Reinforce)
        if not places:
            return None
        place = self.random.choice([p for p in places if self.survey.targets(p.territory)] or places)
        return Reinforce(place.territory, min(place.amount, max(LARGEST_BATCH, place.amount // 3)))

    def infiltrate(self) -> Action | None:
        """It thinks of insurgents only when it has no front at all."""
        fronts = (self.survey.targets(land) for land, own in enumerate(self.survey.stack) if own)
        return None if any(fronts) else super().infiltrate()

    def attack(self) -> Action | None:
        """From one territory, wherever it has the larger stack, down to the last drop of oil."""

        def lead(attack: Attack) -> int:
            return attack.amount - self.state.stacks[attack.defender][attack.target]

        best = max(self.survey.listed(Attack), key=lead, default=None) if self.oil else None
        if best is None or lead(best) < (best.source != best.target):
            return None
        return best.replace(throws=1 if self.survey.stage == "civil-war" else 3)

    def advance(self) -> Action | None:
        """With everything, whatever that leaves open behind."""
        return self.survey.listed(Advance)[0] if self.seat == self.play.locals.attacker else super().advance()

    def move(self) -> Action | None:
        """One move a turn, as in Risk."""
        return super().move() if self.state.moves_left == STRATEGIC_MOVES else None

    def rally(self) -> Action | None:
        return None

    def retreat(self) -> Action | None:
        return None

    def fuel(self) -> Action | None:
        return Fuel(self.seat) if self.oil else None

    def build(self) -> Action | None:
        return None
