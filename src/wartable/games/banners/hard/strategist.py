"""Turns the plan for a turn into its next action. It plans anew whenever the position has changed."""

from random import Random

from wartable.core.actions import Done, Seat
from wartable.core.messages import message
from wartable.core.strategy import Advice, Strategist
from wartable.games.banners import abilities, combat, movement
from wartable.games.banners.actions import Activate, Attack, Use
from wartable.games.banners.hard import muster
from wartable.games.banners.hard.deeds import aid_of
from wartable.games.banners.hard.orders import Order
from wartable.games.banners.hard.planner import Planner
from wartable.games.banners.hard.reasons import reason_for, reason_to_strike
from wartable.games.banners.judgement import best_use
from wartable.games.banners.roster import roster
from wartable.games.banners.state import NO_UNIT, NOT_SLIPPING, Banners, card_of
from wartable.games.banners.tactics import Tactics
from wartable.games.banners.turn import finish_activation
from wartable.games.banners.vocabulary import Dash


class Captain(Strategist):
    package = "wartable.games.banners"
    _latest: Planner | None = None
    """Activating a unit and moving it follow from the same position, and so from the same plan."""

    def advise(self, play: Banners, seat: Seat, random: Random) -> Advice:
        if play.step.stage.name == "draft":
            return muster.draft(play, seat, random)
        if play.step.stage.name == "deploy":
            return muster.deploy(play, seat)
        planner, own = self._plan(play)
        if advice := (own and _aid(play, planner, own)) or self._ability(play, own):
            return advice
        if own and own.move:
            return Advice(own.move, reason_for(planner, own))
        if own and (strike := own.strike):
            attack = Attack(play.state.at[strike.target], strike.special.name if strike.special else None)
            return Advice(attack, reason_to_strike(planner, own))
        return _next_unit(play, planner)

    def _plan(self, play: Banners) -> tuple[Planner, Order | None]:
        """The plan, and in it the order of the active unit, if that can still move or attack."""
        busy = play.state.active if movement.moves(play) or combat.attacks(play) else NO_UNIT
        play = play.copy()
        state = play.state
        if busy == NO_UNIT:
            finish_activation(play)
        elif state.may_move and not state.dash and play.content.activations is None:
            state.activated = state.activated[:-1]
            state.active, state.may_move, state.may_attack = NO_UNIT, False, False
        planner = self._latest
        if planner is None or _position(planner.play) != _position(play):
            self._latest = planner = Planner(play, self.weights)
        return planner, next((order for order in planner.plan if order.unit == busy), None)

    def _ability(self, play: Banners, own: Order | None) -> Advice | None:
        """Those that are no aid are judged one by one, as `normal` judges them."""
        uses = [use for use in abilities.uses(play) if self._is_open(play, use)]
        route = movement.moves(play)[own.move] if uses and own and own.move else None
        if use := best_use(Tactics(play, play.state.turn), uses, route):
            _, power = abilities.user_of(play, use)
            return Advice(use, message("hint.use", power=power.name, text=power.text))
        return None

    def _is_open(self, play: Banners, use: Use) -> bool:
        """More steps are taken only if they would be used."""
        _, power = abilities.user_of(play, use)
        if len(power.effects) == 1 and isinstance(dash := power.effects[0], Dash):
            trial = play.copy()
            trial.state.dash += dash.amount
            _, order = self._plan(trial)
            return bool(order and order.move)
        return not aid_of(power)


def _position(play: Banners) -> object:
    return play.rules, play.content, play.round, play.state


def _aid(play: Banners, planner: Planner, own: Order) -> Advice | None:
    """As late as can be: before the attack that it helps, or before a move that would put it out of reach."""
    at, distances = play.state.at, play.content.grid.distances(own.end)
    for source, aid, target in planner.helps:
        if own.move:
            partner = target if own.unit == source else source
            due = own.unit in (source, target) and distances[at[partner]] > aid.within
        else:
            due = own.strike is not None and target in (own.unit, own.strike.target)
        if due and (use := Use(at[source], aid.name, at[target])) in abilities.uses(play):
            key = "hint.spur" if aid.is_for_a_friend else "hint.mark"
            return Advice(
                use, message(key, power=aid.name, other=card_of(play, target).name, dice=abs(aid.dice))
            )
    return None


def _next_unit(play: Banners, planner: Planner) -> Advice:
    state, prizes = play.state, planner.survey.prizes
    helpers = [it.source for it in planner.helps]

    def has_business(order: Order) -> bool:
        unit = order.unit
        must = state.stunned[unit] or state.slipping[unit] != NOT_SLIPPING
        may = unit in helpers or not all(map(aid_of, roster(play)[unit].abilities))
        return (
            unit in planner.waiting
            and unit != state.active
            and bool(order.move or order.strike or must or may)
        )

    def urgency(order: Order) -> tuple[int, ...]:
        """First what strengthens attacks. Then the safest attack, so that the riskiest can be called off."""
        captures = (order.end in prizes) - (state.at[order.unit] in prizes)
        exposed = sum(map(len, order.exposure))
        return order.unit in helpers, captures, bool(order.strike), -exposed if order.strike else exposed

    if order := max(filter(has_business, planner.plan), key=urgency, default=None):
        return Advice(Activate(state.at[order.unit]), reason_for(planner, order))
    return Advice(Done(), message("hint.done"))
