"""What the lab learns of a campaign, and of the hex battles in it."""

from collections.abc import Sequence
from typing import Any

from wartable.core.actions import Action, Seat
from wartable.core.census import Census, Fielded, census_of
from wartable.core.play import Play
from wartable.games.riskape.state import generals_of
from wartable.territory.census import TerritoryCensus


class CampaignCensus(TerritoryCensus):
    board = "Valhalla"

    def __init__(self, play: Play[Any, Any]) -> None:
        super().__init__(play)
        self._battle: Census[Any, Any] | None = None
        self._fielded: list[Fielded] = []

    def watch(self, action: Action | None) -> None:
        guest = self.play.guest
        if self._battle and self._battle.play is not guest:
            self._battle.watch(None)
            self.destroyed += self._battle.destroyed
            self._battle = None
        if guest and not self._battle:
            self._battle = census_of(guest.rules.type)(guest)
            self._fielded += [
                unit._replace(seat=self.play.sides[unit.seat]) for unit in self._battle.fielded()
            ]
        if self._battle:
            self._battle.watch(action)

    def sides(self, seat: Seat) -> Sequence[str]:
        play: Play[Any, Any] = self.play
        return generals_of(play, seat)

    def fielded(self) -> Sequence[Fielded]:
        """A card counts once for each battle that it was bought for."""
        return self._fielded


CENSUS = CampaignCensus
