"""The `hard` bot: the kit's planner, with this game's victories, its early move and its Centres."""

from collections.abc import Sequence
from math import inf
from typing import Any

from wartable.core.actions import Done, Seat
from wartable.core.messages import message
from wartable.core.strategy import Advice
from wartable.games.risiko.cards import set_value
from wartable.games.risiko.expert import FIRST_ROUND_OF_ELIMINATION
from wartable.games.risiko.master import CENTRE_PRICE, Build, may_build_centre
from wartable.games.risiko.procedures import battle_dice
from wartable.games.risiko.reinforcements import levy, room
from wartable.games.risiko.state import Risiko
from wartable.games.risiko.victory import goals
from wartable.territory.actions import Fortify, PlaySet
from wartable.territory.planner import Planner
from wartable.territory.planner.terms import Terms, Victory
from wartable.territory.state import borders_enemy

MEAN_SET = 11
WORTH_MOVING = 3
"""So many idle tanks are brought up before the attacks, where the rules allow it."""


class RisikoPlanner(Planner):
    package = "wartable.games.risiko"

    def terms(self, play: Risiko, seat: Seat) -> Terms:
        state, goal, expert = play.state, goals(play), play.rules.options["level"] != "base"
        limited = room.modified(play) and state.reserve > 0
        may_build = limited and may_build_centre(play)
        return Terms(
            battle_dice(play),
            [*map(len, state.hands)],
            MEAN_SET,
            state.conquered,
            least_levy=levy(play, 3) if expert else 0,
            plunder=expert,
            truce=expert and play.round < FIRST_ROUND_OF_ELIMINATION,
            victory=Victory(goal.quadrants, goal.territories or inf, goal.points or inf),
            room=room.for_each(play, range(len(state.owners))) if limited else None,
            depot_price=CENTRE_PRICE if may_build else None,
        )

    def reinforce(self, play: Risiko, seat: Seat, actions: Sequence[Any]) -> Advice:
        if isinstance(actions[0], PlaySet):
            return Advice(actions[0], message("hint.set", amount=set_value(actions[0].cards)))
        if not play.state.reserve:
            return Advice(Done(), message("hint.no-set"))
        staff = self.staff(play, seat)
        choice = staff.search.deploy(play.state.reserve)
        deployment = choice.plan.opening
        if deployment.depot is not None:
            return Advice(Build(deployment.depot), message("hint.build", territory=deployment.depot))
        if deployment.armies:
            return staff.reinforce(choice)
        if sites := [action for action in actions if isinstance(action, Build)]:
            site = max(
                sites,
                key=lambda site: (site.territory in staff.field.front, play.state.armies[site.territory]),
            )
            return Advice(site, message("hint.build", territory=site.territory))
        return Advice(Done(), message("hint.placed"))

    def attack(self, play: Risiko, seat: Seat, actions: Sequence[Any]) -> Advice:
        idle = [
            move
            for move in actions
            if type(move) is Fortify and move.amount >= WORTH_MOVING
            if borders_enemy(play, move.target) and not borders_enemy(play, move.source)
        ]
        if idle and isinstance((early := self.staff(play, seat).fortify(idle)).action, Fortify):
            return early
        return super().attack(play, seat, actions)
