"""The `easy` bot: a beginner who charges at the nearest enemy, one unit at a time."""

from random import Random

from wartable.core.actions import Action, Done, Seat
from wartable.games.banners import abilities, combat, judgement, movement
from wartable.games.banners.actions import Activate, Attack, Draft, Move
from wartable.games.banners.appraisal import approach
from wartable.games.banners.scenario import Portal
from wartable.games.banners.setup import on_offer
from wartable.games.banners.state import Banners, card_of
from wartable.games.banners.tactics import Tactics
from wartable.games.banners.terrain import footing
from wartable.games.banners.turn import waiting_units

RECALL = 0.15
"""The chance, at each step, that it remembers its Abilities."""
FLOURISH = 0.3
"""The chance that it tries a special attack, for better or worse."""


def easy(play: Banners, seat: Seat, random: Random) -> Action:
    """It never counts what can hit back, spreads its attacks, and overlooks crystals and its own Portal."""
    state = play.state
    if play.step.stage.name == "draft":
        return Draft(
            max(on_offer(play, seat), key=lambda name: play.content.cards[name].cost * random.random())
        )
    if play.step.stage.name == "deploy":
        return judgement.normal(play, seat, random)
    if random.random() < RECALL and (
        use := judgement.best_use(Tactics(play, seat), abilities.uses(play), None)
    ):
        return use
    if not movement.must_slide(play) and (attacks := combat.attacks(play)):
        return _nearest_target(play, attacks, random)
    if move := _charge(play, seat, random):
        return move
    waiting = waiting_units(play, seat)
    return Activate(state.at[random.choice(waiting)]) if waiting else Done()


def _nearest_target(play: Banners, attacks: list[Attack], random: Random) -> Attack:
    """Even it sees an enemy on its Portal."""
    distances = play.content.grid.distances(play.state.at[play.state.active])
    home, showy = play.content.portals[play.state.turn], random.random() < FLOURISH
    return min(
        attacks,
        key=lambda it: (it.target != home, distances[it.target], bool(it.special) != showy, random.random()),
    )


def _charge(play: Banners, seat: Seat, random: Random) -> Move | None:
    """Toward the nearest enemy, or onto a Portal within reach. It shuns only the dice of the move."""
    routes, state, content = movement.every_route(play), play.state, play.content
    if not routes:
        return None
    unit, here = state.active, state.at[state.active]
    ground = footing(content.grid, content.terrain, movement.footing_of(play, unit).gait)
    enemies = [state.at[enemy] for enemy in state.enemies(seat)]
    portals = {at for other, at in enumerate(content.portals) if other != seat and other not in state.out}
    portals = portals if Portal() in content.goals else set()
    home = content.portals[seat]
    quarry = home if home in enemies else min(enemies, key=content.grid.distances(here).__getitem__)
    way, reach = approach(ground, quarry), card_of(play, unit).range

    def lack(end: int, dice: int) -> float:
        return abs(way[end] - reach) + 2 * dice - 20 * (end in portals) + random.random()

    move = min(routes, key=lambda move: lack(routes[move].end, routes[move].dice))
    return move if movement.must_slide(play) or here not in portals else None
