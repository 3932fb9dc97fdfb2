"""What the lab learns of a battle."""

from collections.abc import Iterable, Sequence

from wartable.core.actions import Action, Seat
from wartable.core.census import Fielded, Market, Picture
from wartable.core.play import Event
from wartable.games.heroscape.actions import Draft
from wartable.games.heroscape.draft import ChooseDraft, draftable, points_left
from wartable.games.heroscape.figures import side_of, unit_card
from wartable.games.heroscape.state import NOBODY, SIDES, Content, State, Turn, UnitId, drafted
from wartable.hexgrid.census import BattleCensus, field_picture

FIRST_MOVES = ("event.hex.initiative", "event.hex.second")


class HeroscapeCensus(BattleCensus[State, Content]):
    def picture(self) -> Picture:
        content, terrain = self.play.content, self.play.content.terrain
        labels = {space: str(level) for space, level in enumerate(terrain.levels)}
        labels |= dict.fromkeys(terrain.water, "≈") | dict.fromkeys(terrain.obstacles, "▲")
        labels |= dict.fromkeys(terrain.glyph_sites, "◆")
        return field_picture(content.battlefield.name, terrain.grid, terrain.grounds, labels)

    def holders(self) -> Sequence[Seat]:
        occupants = self.play.state.occupants
        return [NOBODY if figure < 0 else side_of(self.play, figure) for figure in occupants]

    def order(self, events: Iterable[Event]) -> Sequence[Seat]:
        """By the initiative of round 1. It is rolled anew in each round."""
        first = next((values["seat"] for key, values, _ in events if key in FIRST_MOVES), None)
        return () if first is None else self.round_the_table(first)

    def market(self, seat: Seat) -> Market | None:
        if not isinstance(self.play.step.stage, ChooseDraft):
            return None
        budget = self.play.rules.options["points"]
        prices: dict[Action, int] = {Draft(card.name): card.points for card in draftable(self.play, seat)}
        return Market(budget, budget - points_left(self.play, seat), prices)

    def fielded(self) -> Sequence[Fielded]:
        return [Fielded(side, card.name, card.points) for side in SIDES for card in drafted(self.play, side)]

    def wounds(self) -> Sequence[int]:
        return self.play.state.wounds

    def victim(self, figure: int) -> tuple[Fielded, int, int]:
        unit = self.play.state.unit_of[figure]
        card = unit_card(self.play, unit)
        return self._fielded(unit), card.life, card.life * card.figures

    def actor(self, action: Action) -> Fielded | None:
        turns = [turn for _, turn in self.play.frames() if isinstance(turn, Turn)]
        return self._fielded(turns[-1].unit) if turns else None

    def _fielded(self, unit: UnitId) -> Fielded:
        card = unit_card(self.play, unit)
        return Fielded(self.play.state.units[unit].side, card.name, card.points)


CENSUS = HeroscapeCensus
