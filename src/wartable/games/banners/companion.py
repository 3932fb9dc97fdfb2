"""Blood & Banners at a real table: the pack's die, and where each unit stands with how many wounds."""

from collections.abc import Mapping

from wartable.core.chance import Request
from wartable.core.errors import IllegalAction
from wartable.core.messages import Message, message
from wartable.core.steward import OFF_THE_BOARD, Die, Figure, Steward, Thing, Values
from wartable.games.banners.battlefield import Battlefield
from wartable.games.banners.state import NOT_SLIPPING, Banners, State, Unit, card_of


class BannersSteward(Steward[State, Battlefield]):
    calm = frozenset({"command"})

    def purpose(self, play: Banners, request: Request) -> Message | None:
        """One order may call for a fall, a free attack, an attack and a defence, all with the same die."""
        if play.round:
            return message("roll.own-turn" if request.seat == play.state.turn else "roll.other-turn")
        return super().purpose(play, request)

    def die(self, play: Banners, request: Request, number: int) -> Die:
        return Die(faces=[f"die-face.{face}" for face in play.content.die.faces])

    def things(self, play: Banners) -> Mapping[int, Thing]:
        state = play.state
        return {unit: _thing(play, unit) for unit, owner in enumerate(state.owners) if owner not in state.out}

    def correct(self, play: Banners, thing: int, values: Values) -> None:
        """Nobody scores for a unit that is taken off in this way."""
        state, space = play.state, values["hex"]
        if space == OFF_THE_BOARD:
            if state.at[thing] == OFF_THE_BOARD:
                raise IllegalAction("refusal.correct.nowhere")
            if state.army(state.owners[thing]) == [thing]:
                raise IllegalAction("refusal.correct.in-or-out")
            return state.remove(thing)
        state.wounds[thing] = values["wounds"]
        if space != state.at[thing]:
            if space in state.at:
                raise IllegalAction("refusal.correct.no-room", place=play.content.grid.name(space))
            state.at[thing], state.slipping[thing] = space, NOT_SLIPPING
        return None


def _thing(play: Banners, unit: Unit) -> Thing:
    state, card = play.state, card_of(play, unit)
    return Thing(
        message("correct.piece", seat=state.owners[unit], name=card.name),
        None if state.at[unit] == OFF_THE_BOARD else state.at[unit],
        (
            Figure("hex", state.at[unit], range(OFF_THE_BOARD, len(state.terrain)), "place"),
            Figure("wounds", min(state.wounds[unit], card.hp - 1), range(card.hp)),
        ),
    )


STEWARD = BannersSteward
