"""A battle at a real table: the combat die, and where each figure stands with how many wounds."""

from collections.abc import Mapping

from wartable.core.chance import Request
from wartable.core.errors import IllegalAction
from wartable.core.steward import OFF_THE_BOARD, Die, Steward, Thing, Values
from wartable.games.heroscape.dice import COMBAT_DIE
from wartable.games.heroscape.figures import army, card_of, destroy, free, side_of, stand
from wartable.games.heroscape.state import Content, Figure, Heroscape, State
from wartable.hexgrid.companion import check_removal, piece

COMBAT = Die(faces=[f"combat-die.{face}" for face in COMBAT_DIE.faces])


class BattleSteward(Steward[State, Content]):
    calm = frozenset({"hex-markers", "hex-move", "hex-attack"})

    def die(self, play: Heroscape, request: Request, number: int) -> Die:
        return COMBAT if len(request.values) == COMBAT_DIE.sides else Die()

    def things(self, play: Heroscape) -> Mapping[int, Thing]:
        """Those on the field and the fallen; not those in reserve."""
        state = play.state
        figures = range(len(state.unit_of))
        return {each: _thing(play, each) for each in figures if state.stances[each] or state.wounds[each]}

    def correct(self, play: Heroscape, thing: int, values: Values) -> None:
        state, card, terrain = play.state, card_of(play, thing), play.content.terrain
        space, before = values["hex"], state.stances[thing]
        if space == OFF_THE_BOARD:
            check_removal(thing, army(play, side_of(play, thing)))
            return destroy(play, thing)
        state.wounds[thing] = values["wounds"]
        if before[:1] != (space,):
            stand(state, thing, ())
            room = free(play, (space, *terrain.level_around[space]))
            ways = [way for way in terrain.stances(room, card.hexes, card.height) if space in way]
            if not ways or card.is_hive:
                raise IllegalAction("refusal.correct.no-room", place=terrain.names[space])
            stand(state, thing, ways[0])
        return None


def _thing(play: Heroscape, figure: Figure) -> Thing:
    card, stance = card_of(play, figure), play.state.stances[figure]
    space, wounds = stance[0] if stance else OFF_THE_BOARD, play.state.wounds[figure]
    return piece(play.content.terrain.grid, side_of(play, figure), card.name, space, wounds, card.life)


STEWARD = BattleSteward
