"""Blood & Banners at a real table: the pack's die, and where each unit stands with how many wounds."""

from collections.abc import Mapping

from wartable.core.chance import Request
from wartable.core.errors import IllegalAction
from wartable.core.steward import OFF_THE_BOARD, Die, Steward, Thing, Values
from wartable.games.banners.battlefield import Battlefield
from wartable.games.banners.state import NOT_SLIPPING, Banners, State, Unit, card_of
from wartable.hexgrid.companion import check_removal, piece


class BannersSteward(Steward[State, Battlefield]):
    calm = frozenset({"command"})

    def die(self, play: Banners, request: Request, number: int) -> Die:
        return Die(faces=[f"die-face.{face}" for face in play.content.die.faces])

    def things(self, play: Banners) -> Mapping[int, Thing]:
        state = play.state
        return {unit: _thing(play, unit) for unit, owner in enumerate(state.owners) if owner not in state.out}

    def correct(self, play: Banners, thing: int, values: Values) -> None:
        """Nobody scores for a unit that is taken off in this way."""
        state, space = play.state, values["hex"]
        if space == OFF_THE_BOARD:
            check_removal(thing, state.army(state.owners[thing]))
            return state.remove(thing)
        state.wounds[thing] = values["wounds"]
        if space != state.at[thing]:
            if space in state.at:
                raise IllegalAction("refusal.correct.no-room", place=play.content.grid.name(space))
            state.at[thing], state.slipping[thing] = space, NOT_SLIPPING
        return None


def _thing(play: Banners, unit: Unit) -> Thing:
    state, card = play.state, card_of(play, unit)
    return piece(
        play.content.grid, state.owners[unit], card.name, state.at[unit], state.wounds[unit], card.hp
    )


STEWARD = BannersSteward
