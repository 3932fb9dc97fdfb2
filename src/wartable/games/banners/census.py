"""What the lab learns of a game."""

from collections.abc import Iterable, Sequence

from wartable.core.actions import Action, Seat
from wartable.core.census import Fielded, Market, Picture
from wartable.core.play import Event
from wartable.games.banners.actions import Attack, Draft, Move, Use
from wartable.games.banners.battlefield import Battlefield
from wartable.games.banners.scenario import SURFACES
from wartable.games.banners.setup import ChooseUnit, funds, on_offer
from wartable.games.banners.state import NO_UNIT, State, Unit, card_of
from wartable.hexgrid.census import BattleCensus, field_picture

MARKS = {"water": "≈", "ice": "ice", "poison": "☠", "obstacle": "▲"}


class BannersCensus(BattleCensus[State, Battlefield]):
    def picture(self) -> Picture:
        content = self.play.content
        grounds = [SURFACES[letter] for letter in content.terrain]
        labels = {space: MARKS.get(ground, "") for space, ground in enumerate(grounds)}
        labels |= {space: "◆" for space, _ in content.crystals} | dict.fromkeys(content.portals, "Portal")
        return field_picture(content.name, content.grid, grounds, labels)

    def holders(self) -> Sequence[Seat]:
        state = self.play.state
        standing = dict(zip(state.at, state.owners, strict=True))
        return [standing.get(space, -1) for space in self.play.content.grid.spaces]

    def order(self, events: Iterable[Event]) -> Sequence[Seat]:
        return self.round_the_table(self.play.state.first)

    def market(self, seat: Seat) -> Market | None:
        if not isinstance(self.play.step.stage, ChooseUnit):
            return None
        content = self.play.content
        prices: dict[Action, int] = {
            Draft(card): content.cards[card].cost for card in on_offer(self.play, seat)
        }
        return Market(content.budget, content.budget - funds(self.play, seat), prices)

    def fielded(self) -> Sequence[Fielded]:
        return [self._fielded(unit) for unit in range(len(self.play.state.cards))]

    def wounds(self) -> Sequence[int]:
        return self.play.state.wounds

    def victim(self, figure: int) -> tuple[Fielded, int, int]:
        life = card_of(self.play, figure).hp
        return self._fielded(figure), life, life

    def actor(self, action: Action) -> Fielded | None:
        state = self.play.state
        if isinstance(action, Use):
            unit = state.unit_at(action.source)
        else:
            unit = state.active if isinstance(action, Move | Attack) else NO_UNIT
        return None if unit == NO_UNIT else self._fielded(unit)

    def _fielded(self, unit: Unit) -> Fielded:
        """Cards may share a name, and then their ids tell them apart."""
        card, card_id = card_of(self.play, unit), self.play.state.cards[unit]
        shared = sum(other.name == card.name for other in self.play.content.cards.values()) > 1
        return Fielded(
            self.play.state.owners[unit], f"{card.name} ({card_id})" if shared else card.name, card.cost
        )


CENSUS = BannersCensus
