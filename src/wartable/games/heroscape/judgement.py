"""The `normal` bot: it drafts, sets its markers, takes height and uses its powers. It reads no secret."""

from collections.abc import Sequence
from random import Random

from wartable.core.actions import Action, Done
from wartable.core.legality import legal_actions
from wartable.games.heroscape.actions import Attack, Deploy, Door, Draft, Give, Lead, Mark, Select, Use
from wartable.games.heroscape.draft import suggestion
from wartable.games.heroscape.duels import at_face_value, attack_value, worth
from wartable.games.heroscape.figures import (
    adjacent,
    army,
    card_of,
    engaged,
    fallen,
    side_of,
    standing,
    unit_card,
    units_of,
)
from wartable.games.heroscape.markers import markable
from wartable.games.heroscape.movement import Mover
from wartable.games.heroscape.moving import dasher
from wartable.games.heroscape.scoring import score
from wartable.games.heroscape.state import NOBODY, Figure, Heroscape, Side, Turn, UnitId
from wartable.games.heroscape.steps import doors, movers, turn_gaits
from wartable.games.heroscape.tactics import Plan, Scout, approach
from wartable.games.heroscape.weapons import weapons_of
from wartable.hexgrid.grid import NOWHERE


def _gaps(play: Heroscape, figures: Sequence[Figure]) -> dict[Figure, int]:
    """How far each of one card's figures is from an enemy: on foot, or as the shot flies."""
    stances, card = play.state.stances, card_of(play, figures[0])
    foes = army(play, 1 - side_of(play, figures[0]))
    if not foes:
        return dict.fromkeys(figures, 0)
    if card.range > 1:
        straight, marks = play.content.terrain.straight, [space for foe in foes for space in stances[foe]]
        return {each: min(map(straight[stances[each][0]].__getitem__, marks)) - 1 for each in figures}
    far = approach(play, card, foes).tolist()
    return {each: min(far[stances[each][0]], far[stances[each][-1]]) for each in figures}


def led_by(play: Heroscape, unit: UnitId) -> list[UnitId]:
    """The cards to which this one may give a turn beside its own."""
    card = unit_card(play, unit)
    if not card.bonds and "hive_mind" not in card.has:
        return []
    others = {other: unit_card(play, other) for other in units_of(play, play.state.units[unit].side)}
    return [
        other
        for other, its in others.items()
        if other != unit and (its.name in card.bonds or ("hive_mind" in card.has and its.species == "Marro"))
    ]


def _promise(play: Heroscape, unit: UnitId, with_others: bool = True) -> float:
    """The dice that a turn with the card would roll, less for each turn that it first needs to close in."""
    card, figures = unit_card(play, unit), standing(play, unit)
    if not figures:
        return 0
    weapons = weapons_of(play, figures[0])
    dice = max(weapon.dice * weapon.shots**0.8 for weapon in weapons)
    dice *= 1.7 if "deadly_strike" in card.has else 1
    reach = card.move + max(weapon.range for weapon in weapons) - 1
    gaps = sorted(_gaps(play, figures).values())[: card.figures]
    promise = sum(dice / (1 + max(0, gap - reach) / max(card.move, 0.1)) for gap in gaps)
    promise *= 1 + worth(card) / 300
    if with_others:
        promise += max([_promise(play, other, with_others=False) for other in led_by(play, unit)], default=0)
    return float(promise)


def _mark(play: Heroscape, side: Side, random: Random) -> Action:
    """Markers are spread a little, since those on a card that dies are lost. The bluff goes anywhere."""
    placed, units = play.state.markers[side], markable(play, side)
    if len(placed) == 3 or len(units) == 1:
        return Mark(random.choice(units))
    appeal = {
        unit: _promise(play, unit) * 0.8 ** placed.count(unit) * random.uniform(0.9, 1.1) for unit in units
    }
    return Mark(max(units, key=appeal.__getitem__))


def sally(play: Heroscape, turn: Turn) -> Door | None:
    """A defender who is behind opens the door, once nothing has happened for a while."""
    if play.state.shut and play.round - play.state.last_wound > 2:
        for door in doors(play, turn):
            if door.space in play.state.shut and score(play, turn.side) < score(play, 1 - turn.side):
                return door
    return None


def plan_for(scout: Scout, turn: Turn, figure: Figure) -> Plan:
    mover = Mover(scout.play, figure, scout.seen)
    return scout.best(mover, turn_gaits(scout.play, turn, mover), leaps="super_leap" in mover.powers)


def march(play: Heroscape, turn: Turn, kind: type[Scout] = Scout) -> Action:
    """Of a pool of figures, those nearest the enemy act."""
    figures = movers(play, turn)
    chosen = fresh = [figure for figure in figures if figure not in turn.active]
    if len(turn.active) + len(fresh) > turn.quota:
        gaps = _gaps(play, fresh)
        chosen = sorted(fresh, key=lambda figure: (gaps[figure], figure))[: turn.quota - len(turn.active)]
    acting = [figure for figure in figures if figure in chosen or figure in turn.active]
    scout = kind(play, min(figures), turn)
    for figure in acting:
        if move := plan_for(scout, turn, figure).move:
            return move if figure == figures[0] else Select(play.state.stances[figure][0])
    return Done()


def use_value(play: Heroscape, turn: Turn, use: Use, attacks: dict[Action, float]) -> float:
    """Above zero, the power is worth using."""
    figure = standing(play, turn.unit)[0]
    if use.unit != NOBODY:
        given_up = _promise(play, turn.unit) if use.power == "master_manipulator" else 0
        return _promise(play, use.unit) - given_up
    if use.target != NOWHERE:
        return worth(card_of(play, play.state.occupants[use.target]))
    if use.power == "dust_of_death":
        near = adjacent(play, figure)
        return sum(
            worth(card_of(play, each)) * (-1 if side_of(play, each) == turn.side else 1) for each in near
        )
    if use.power == "water_clone":
        clones = min(len(fallen(play, turn.unit)), 0.3 * len(standing(play, turn.unit)))
        return clones * worth(card_of(play, figure)) - max(attacks.values(), default=0) * len(turn.active)
    if use.power == "stinger_drain":
        return max(attacks.values(), default=0) - worth(card_of(play, figure)) / 2
    life_left = card_of(play, figure).life - play.state.wounds[figure]
    if use.power == "overextend":
        return life_left > 2 and bool(engaged(play, figure))
    if use.power == "potion_of_healing":
        return play.state.wounds[figure] >= 3 or life_left <= 2
    return 1


def _act(play: Heroscape, turn: Turn, actions: Sequence[Action]) -> Action:
    sized = at_face_value(play)
    attacks: dict[Action, float] = {
        action: attack_value(play, turn, action, sized) for action in actions if isinstance(action, Attack)
    }
    uses: dict[Action, float] = {
        action: use_value(play, turn, action, attacks) for action in actions if isinstance(action, Use)
    }
    for values in (uses, attacks):
        if values and max(values.values()) > 0:
            return max(values, key=values.__getitem__)
    return Done()


def dash_turn(play: Heroscape, side: Side) -> Turn | None:
    """An attack follows only a tunnel."""
    dash = play.locals
    return Turn(play.state.unit_of[dash.figure], side) if dash.power.endswith("tunnel") else None


def normal(play: Heroscape, side: Side, random: Random) -> Action:
    stage = play.step.stage.name
    if stage == "hex-move":
        return sally(play, play.locals) or march(play, play.locals)
    if stage == "hex-markers":
        return _mark(play, side, random)
    if stage == "hex-place":
        return Deploy()
    if stage == "hex-lead":
        return Lead(1 - side)
    actions = legal_actions(play, side)
    if stage == "hex-draft":
        wanted = suggestion(play, side, random)
        return Draft(wanted[0].name) if wanted else actions[-1]
    if stage == "hex-give":
        return max(actions, key=lambda give: isinstance(give, Give) and unit_card(play, give.unit).points)
    if stage == "hex-dash":
        scout = Scout(play, play.locals.figure, dash_turn(play, side))
        return scout.best(*dasher(play, play.locals)).move or Done()
    if isinstance(play.locals, Turn):
        return _act(play, play.locals, actions)
    return actions[0] if stage == "hex-revive" else actions[-1]
