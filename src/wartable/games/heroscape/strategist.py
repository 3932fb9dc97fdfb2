"""The `hard` bot, and the reasons that it gives as hints. foresight.py weighs its places."""

from collections.abc import Callable, Sequence
from functools import partial
from random import Random

from wartable.core.actions import Action, Done
from wartable.core.legality import legal_actions
from wartable.core.messages import message
from wartable.core.strategy import Advice, Strategist, Weights
from wartable.games.heroscape.actions import Attack, Draft, Mark, Put, Select, Use
from wartable.games.heroscape.armies import Taste, are_bonded, suggested_army
from wartable.games.heroscape.cards import Card
from wartable.games.heroscape.draft import draftable, points_left
from wartable.games.heroscape.duels import attack_value
from wartable.games.heroscape.figures import card_of, fallen, standing, unit_card
from wartable.games.heroscape.foresight import Situation, Tactician, rating, turn_value
from wartable.games.heroscape.judgement import dash_turn, led_by, normal, plan_for, sally, use_value
from wartable.games.heroscape.markers import markable
from wartable.games.heroscape.moving import dasher
from wartable.games.heroscape.odds import forecast
from wartable.games.heroscape.state import DEFENDER, MARKERS, NOBODY, Figure, Heroscape, Side, Turn, drafted
from wartable.games.heroscape.steps import movers
from wartable.games.heroscape.tactics import Plan
from wartable.hexgrid.grid import NOWHERE

ARMIES_TRIED = 8
CLONES, CLONES_IN_WATER = 0.3, 0.55
DRAIN_ADDS, DRAIN_FAILS = 0.55 * 0.45, 0.2
"""What a drain adds to the attacks on average, and the chance that it costs them and a Stinger."""


def _advice(action: Action, reason: str, **values: object) -> Advice:
    return Advice(action, message(f"hint.hex.{reason}", **values))


def _strength(weights: Weights, on_walls: bool, card: Card, army: Sequence[Card]) -> float:
    bonded = any(are_bonded(card, other) for other in army)
    shoots_down = on_walls and card.range > 1
    return rating(card, weights) + weights["bond"] * bonded + weights["wall_range"] * shoots_down


def best_army(
    weights: Weights,
    cards: Sequence[Card],
    budget: int,
    held: Sequence[Card],
    random: Random,
    on_walls: bool = False,
) -> tuple[Card, ...]:
    """The strongest of a few armies, so that it does not always field the same. A castle wants shooters."""
    taste = Taste(partial(_strength, weights, on_walls), spread=0.1, tries=ARMIES_TRIED)
    return suggested_army([card for card in cards if card.move], budget, held, random, taste)


def _draft(situation: Situation, random: Random) -> Advice:
    play, side = situation.play, situation.side
    held = drafted(play, side)
    on_walls = side == DEFENDER and bool(play.content.terrain.castle)
    wanted = best_army(
        situation.weights, draftable(play, side), points_left(play, side), held, random, on_walls
    )
    if not wanted:
        return _advice(legal_actions(play, side)[-1], "drafted")
    card = wanted[0]
    partner = next((other.name for other in held if are_bonded(card, other)), "")
    reason = "draft-bond" if partner else "draft"
    return _advice(Draft(card.name), reason, name=card.name, points=card.points, partner=partner)


def _mark(situation: Situation, random: Random) -> Advice:
    """By the time of a later marker, the card's earlier turns and the enemy's have brought them nearer."""
    play, weights = situation.play, situation.weights
    placed, units = play.state.markers[situation.side], markable(play, situation.side)
    if MARKERS[len(placed)] == "X":
        unit = random.choice([unit for unit in units if unit not in placed] or units)
        return _advice(Mark(unit), "bluff", name=unit_card(play, unit).name)
    appeals = {}
    for unit in units:
        card, again = unit_card(play, unit), placed.count(unit)
        head_start = weights["own_start"] * again + weights["enemy_start"] * len(placed)
        value, attacks = turn_value(situation, unit, head_start)
        value += max([turn_value(situation, other, head_start)[0] for other in led_by(play, unit)], default=0)
        lives = sum([card.life - play.state.wounds[figure] for figure in standing(play, unit)])
        survives = 1 - weights["risk"] * attacks / (lives + card.defense / 2 + 1)
        appeals[unit] = (value / (1 + weights["repeat"] * again) * max(0.1, survives) ** len(placed), attacks)
    unit = max(units, key=appeals.__getitem__)
    return _advice(
        Mark(unit), "mark-attack" if appeals[unit][1] else "mark-approach", name=unit_card(play, unit).name
    )


def _reasoned(scout: Tactician, figure: Figure, plan: Plan) -> Advice:
    assert plan.move
    play, terrain = scout.play, scout.atlas.terrain
    here, there = play.state.stances[figure][0], plan.move.to
    target = "" if plan.target == NOBODY else card_of(play, plan.target).name
    if target:
        above = terrain.levels[there[0]] > terrain.levels[play.state.stances[plan.target][0]]
        reason = "move-above" if above else "move-attack" if scout.danger[there[0]] else "move-attack-safely"
    elif plan.move.via != NOWHERE:
        reason = "move-treasure"
    elif any(space in there for space, _ in play.state.glyphs):
        reason = "move-glyph"
    elif scout.foes and scout.danger[there[0]] < scout.danger[here] - 1:
        reason = "move-away"
    elif terrain.levels[there[0]] > terrain.levels[here]:
        reason = "move-up"
    else:
        reason = "move-closer" if scout.foes and scout.danger[there[0]] else "move-safely"
    return _advice(plan.move, reason, at=terrain.name(there), target=target)


def _move(situation: Situation, random: Random) -> Advice:
    """Of a pool of figures, those act that gain most by it."""
    play, turn = situation.play, situation.play.locals
    if not situation.can_wait and (door := sally(play, turn)):
        return _advice(door, "sally")
    figures = movers(play, turn)
    scout = Tactician(situation, min(figures), turn)
    chosen = fresh = sorted(figure for figure in figures if figure not in turn.active)
    if len(turn.active) + len(fresh) > turn.quota:
        hopes = dict(zip(fresh, scout.hopes(fresh), strict=True))
        chosen = sorted(fresh, key=lambda figure: -hopes[figure])[: turn.quota - len(turn.active)]
    for figure in figures:
        if (figure in chosen or figure in turn.active) and (plan := plan_for(scout, turn, figure)).move:
            if figure == figures[0]:
                return _reasoned(scout, figure, plan)
            stance = play.state.stances[figure]
            return _advice(Select(stance[0]), "select", at=play.content.terrain.name(stance))
    return _advice(Done(), "stay")


def _dash(situation: Situation, random: Random) -> Advice:
    play = situation.play
    scout = Tactician(situation, play.locals.figure, dash_turn(play, situation.side))
    plan = scout.best(*dasher(play, play.locals))
    return _reasoned(scout, play.locals.figure, plan) if plan.move else _advice(Done(), "stay")


def _power_value(situation: Situation, use: Use, attacks: dict[Action, float], volley: float) -> float:
    """`volley` is what all the turn's attacks would bring."""
    play, turn = situation.play, situation.play.locals
    figures = standing(play, turn.unit)
    own = situation.fighters[figures[0]].worth
    if use.power == "stinger_drain":
        return DRAIN_ADDS * volley - DRAIN_FAILS * (volley + own)
    if use.power == "water_clone":
        wet = [play.state.stances[figure][0] in play.content.terrain.water for figure in figures]
        clones = sum([CLONES_IN_WATER if in_water else CLONES for in_water in wet])
        return min(clones, 0.9 * len(fallen(play, turn.unit))) * own - volley
    if use.unit != NOBODY and use.power != "master_manipulator":
        return 1 + turn_value(situation, use.unit, 0)[0]
    return use_value(play, turn, use, attacks)


def _attack_advice(play: Heroscape, attack: Attack) -> Advice:
    if attack.target == NOWHERE:
        return _advice(attack, "stomp")
    if (target := play.state.occupants[attack.target]) == NOBODY:
        return _advice(attack, "door")
    odds = forecast(play, attack)
    reason = "destroy" if 2 * odds["destroy"] >= odds["wound"] else "wound"
    return _advice(attack, reason, target=card_of(play, target).name, chance=round(100 * odds[reason]))


def _act(situation: Situation, random: Random) -> Advice:
    """A figure with other good targets attacks later, when it is known which still stand."""
    play, turn = situation.play, situation.play.locals
    actions, sized = legal_actions(play, situation.side), situation.fighters.__getitem__
    attacks = {each: attack_value(play, turn, each, sized) for each in actions if isinstance(each, Attack)}
    volley = {attack.source: value for attack, value in sorted(attacks.items(), key=lambda item: item[1])}
    uses = [action for action in actions if isinstance(action, Use)]
    whole = sum(sorted(volley.values())[-turn.quota :])
    powers = {use: _power_value(situation, use, dict(attacks.items()), whole) for use in uses}
    if powers and powers[use := max(powers, key=powers.__getitem__)] > 0:
        return _advice(use, "power" if use.unit == NOBODY else "extra-turn", power=use.power)
    best = [attack for attack, value in attacks.items() if value > 0 and value == volley[attack.source]]
    if not best:
        return _advice(Done(), "no-attack" if attacks else "no-power")
    if turn.shots:  # a figure that is interrupted loses its other shots
        firing = [attack for attack in best if play.state.occupants[attack.source] == turn.shots[-1].figure]
        best = firing or best

    def regret(attack: Attack) -> float:
        others = [
            v for each, v in attacks.items() if each.source == attack.source and each.target != attack.target
        ]
        return attacks[attack] - max([0, *others])

    return _attack_advice(play, max(best, key=regret))


def _revive(situation: Situation, random: Random) -> Advice:
    play = situation.play
    levels, puts = play.content.terrain.levels, legal_actions(play, situation.side)
    merits = {
        put: (unit_card(play, put.unit).points, levels[put.to[0]]) for put in puts if isinstance(put, Put)
    }
    return _advice(max(merits, key=merits.__getitem__), "revive")


def _sacrifice(situation: Situation, random: Random) -> Advice:
    """The figure whose place is worth least."""
    play, unit = situation.play, situation.play.locals.unit
    figures = standing(play, unit)
    scout = Tactician(situation, figures[0], Turn(unit, situation.side))
    spaces = [play.state.stances[figure][0] for figure in figures]
    return _advice(Select(min(spaces, key=(scout.ground + scout.gains).tolist().__getitem__)), "sacrifice")


JUDGES: dict[str, Callable[[Situation, Random], Advice]] = {
    "hex-draft": _draft,
    "hex-markers": _mark,
    "hex-move": _move,
    "hex-dash": _dash,
    "hex-open": _act,
    "hex-attack": _act,
    "hex-close": _act,
    "hex-revive": _revive,
    "hex-sacrifice": _sacrifice,
}
"""At any other stage it does as `normal` does."""


class BattleStrategist(Strategist):
    package = "wartable.games.heroscape"

    def advise(self, play: Heroscape, seat: Side, random: Random) -> Advice:
        stage = play.step.stage.name
        if stage in JUDGES:
            return JUDGES[stage](Situation(play, seat, self.weights), random)
        return _advice(normal(play, seat, random), stage.removeprefix("hex-"))
