"""Oil & Politics at a real table. Stocks of food and oil are secret, so the host cannot correct them."""

from wartable.games.oil.board import Board
from wartable.games.oil.state import Oil, State
from wartable.territory.companion import TerritorySteward


class OilSteward(TerritorySteward[State, Board]):
    calm = frozenset({"talks", "agreements", "reinforce", "attack", "move"})

    def held(self, play: Oil, territory: int) -> int:
        return play.state.stacks[play.state.owners[territory]][territory]

    def hold(self, play: Oil, territory: int, owner: int, armies: int) -> None:
        """Other players' armies stay, as guests."""
        state = play.state
        for seat in (state.owners[territory], owner):
            state.add(seat, territory, -state.stacks[seat][territory])
        state.owners[territory] = owner
        state.add(owner, territory, armies)


STEWARD = OilSteward
